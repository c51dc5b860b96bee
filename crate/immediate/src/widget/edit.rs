//! A line of text that can be edited, on the same buffer as a document's fields.

use footlight_paint::{Color, Corners, Rect, Vec2};
use footlight_text::{CARET_BLINK, EditBuffer, FontId, Fonts, character_ends};

use super::TEXT_MARGIN;
use crate::drawing::{Pen, narrowed};
use crate::id::Id;
use crate::pointer::Sense;
use crate::typing::{Editor, Ending};
use crate::{Align, Part, Ui};

/// What happened to a text field in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edited {
    /// Its text changed.
    pub changed: bool,
    /// Enter was pressed in it.
    pub submitted: bool,
}

impl Ui<'_> {
    /// A field that edits `text`. It is known by `name`, which it shows while it is empty.
    pub fn edit(&mut self, name: &str, text: &mut String) -> Edited {
        let (cell, id) = (self.cell(), self.id(Part::Edit, name));
        let sense = self.pointer.sense(id, self.reach(cell));
        let mut edited = Edited::default();
        if let Some((mut editor, ending)) = self.typing.take_ended(id) {
            edited = Edited { changed: exchange(&mut editor, text), submitted: ending == Ending::Enter };
        }
        if self.typing.enlist(self.window.id, id) || sense.pressed && self.typing.editor(id).is_none() {
            self.typing.begin(self.window.id, id, text);
        }
        if let Some(editor) = self.typing.editor(id) {
            edited.changed |= exchange(editor, text);
            self.show_editor(id, cell, sense);
        } else if let Some(pen) = self.pen(Part::Edit, cell) {
            draw_at_rest(pen, cell, name, text, sense);
        }
        edited
    }

    /// Points at the text that is being edited, keeps its caret in view, and draws it.
    pub(super) fn show_editor(&mut self, id: Id, cell: Rect, sense: Sense) {
        let (scale, now, visible) = (self.environment.dp_ratio, self.environment.time, self.reach(cell).area);
        let ruler = Ruler { fonts: self.fonts, face: self.style().font.resolve(self.fonts, scale), scale };
        // It is taken out so that a pen can be borrowed beside it.
        let Some(mut editor) = self.typing.current.take_if(|editor| editor.id == id) else { return };
        let inside = narrowed(cell, TEXT_MARGIN);
        if sense.held {
            point(&mut editor.buffer, &ruler, sense, sense.position.x - inside.min.x + editor.scroll);
        }
        if std::mem::take(&mut editor.is_touched) || sense.held {
            editor.still_since = now;
        }
        follow_caret(&mut editor, &ruler, inside);
        editor.area = visible;
        if let Some(pen) = self.pen(Part::Edit, cell) {
            draw_edited(pen, cell, &editor, &ruler, (now - editor.still_since) % (2.0 * CARET_BLINK) < CARET_BLINK);
        }
        self.typing.current = Some(editor);
    }
}

/// Whichever of the two was worked on gives its text to the other. Says whether `text` changed.
fn exchange(editor: &mut Editor, text: &mut String) -> bool {
    let differs = editor.buffer.text() != text;
    match editor.is_touched {
        true if differs => editor.buffer.text().clone_into(text),
        _ => editor.buffer.set_text(text),
    }
    differs && editor.is_touched
}

/// The press may have come in the same frame as the moves after it, so it is placed by itself.
fn point(buffer: &mut EditBuffer, ruler: &Ruler, sense: Sense, x: f32) {
    if sense.pressed {
        buffer.move_to(ruler.offset_at(buffer.text(), x - sense.travel.x), sense.with_shift);
    }
    if sense.double_clicked {
        buffer.select_word();
    } else if sense.dragged {
        buffer.move_to(ruler.offset_at(buffer.text(), x), true);
    }
}

fn follow_caret(editor: &mut Editor, ruler: &Ruler, inside: Rect) {
    let (buffer, composed) = (&editor.buffer, ruler.width(editor.buffer.composition()));
    let caret = ruler.width(&buffer.text()[..buffer.caret()]) + composed;
    let overflow = ruler.width(buffer.text()) + composed - inside.width();
    editor.scroll = editor.scroll.min(overflow).max(caret - inside.width()).min(caret).max(0.0);
    editor.caret =
        Rect::from_xywh(inside.min.x + caret - editor.scroll, inside.min.y + 4.0, 1.0, inside.height() - 8.0);
}

fn draw_at_rest(mut pen: Pen, cell: Rect, name: &str, text: &str, sense: Sense) {
    pen.background(cell, sense);
    let (shown, color) =
        if text.is_empty() { (name, Color { a: 110, ..pen.look.text }) } else { (text, pen.look.text) };
    pen.format(narrowed(cell, TEXT_MARGIN), Align::Left, color, format_args!("{shown}"));
}

fn draw_edited(mut pen: Pen, cell: Rect, editor: &Editor, ruler: &Ruler, is_lit: bool) {
    let (buffer, caret, active) = (&editor.buffer, editor.caret, Sense { held: true, ..Sense::default() });
    let ring = Color { a: 255, ..pen.accent_color(active) };
    pen.fill(cell, &pen.look.background.active, ring, Corners::all(pen.look.radius));
    pen.narrow(narrowed(cell, TEXT_MARGIN - 2.0));

    let (start, selection) = (cell.min.x + TEXT_MARGIN - editor.scroll, buffer.selection());
    let [from, to] = [selection.start, selection.end].map(|offset| start + ruler.width(&buffer.text()[..offset]));
    pen.fill(
        Rect::new(caret.min.with_x(from), caret.max.with_x(to)),
        &pen.look.accent.active,
        Color::TRANSPARENT,
        Corners::ZERO,
    );

    let ((before, after), composition) = (buffer.text().split_at(buffer.caret()), buffer.composition());
    let endless = Rect::new(cell.min.with_x(start), cell.max.with_x(Rect::EVERYTHING.max.x));
    pen.format(endless, Align::Left, pen.look.text, format_args!("{before}{composition}{after}"));
    let underline =
        Rect::new(Vec2::new(caret.min.x - ruler.width(composition), caret.max.y - 1.0), caret.max.with_x(caret.min.x));
    pen.rect(underline, pen.look.text, 0.0);
    if is_lit {
        pen.rect(caret, pen.look.text, 0.0);
    }
}

/// Measures text in dp. With no font, all of it has no width.
struct Ruler<'a> {
    fonts: &'a Fonts,
    face: Option<FontId>,
    scale: f32,
}

impl Ruler<'_> {
    fn width(&self, text: &str) -> f32 {
        self.face.map_or(0.0, |face| self.fonts.width(face, text, 0.0, None) / self.scale)
    }

    /// The place between characters that is nearest to `x`.
    fn offset_at(&self, text: &str, x: f32) -> usize {
        let edges = self.face.into_iter().flat_map(|face| character_edges(self.fonts, face, text));
        let distance = |&(_, edge): &(usize, f32)| (edge / self.scale - x).abs();
        edges.chain([(0, 0.0)]).min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |(offset, _)| offset)
    }
}

/// Where each character ends, in bytes and in pixels.
pub(crate) fn character_edges(fonts: &Fonts, face: FontId, text: &str) -> impl Iterator<Item = (usize, f32)> {
    character_ends(text).scan((0, 0.0), move |edge: &mut (usize, f32), end| {
        let (start, x) = *edge;
        *edge = (end, x + fonts.width(face, &text[start..end], 0.0, text[..start].chars().next_back()));
        Some(*edge)
    })
}
