//! What there is to paint of a field: its text, the selection behind it, the composition's line, and the caret.

use std::ops::Range;

use footlight_dom::{Dom, NodeId};
use footlight_paint::{Color, Rect, Vec2};
use footlight_project::Atom;
use footlight_style::Property;
use footlight_text::{Fonts, Run};

use super::Field;

/// How wide the end of a line shows when it is selected, in ems.
const LINE_BREAK_EMS: f32 = 0.4;

/// One thing to paint, from the corner of the field's text.
pub enum Mark<'a> {
    /// A run of text in the field's font.
    Text {
        /// What it says.
        text: &'a str,
        /// Whether it runs from right to left.
        rtl: bool,
        /// The bytes whose glyphs are to be painted. A run is shaped whole, even if only some of it is selected.
        part: Range<usize>,
        /// The left end of its baseline.
        baseline: Vec2,
        /// Its colour.
        color: Color,
    },
    /// A plain rectangle.
    Fill(Rect, Color),
}

impl Field {
    /// Hands `paint` the marks of the lines in view, back to front.
    pub fn marks(&self, dom: &Dom, fonts: &Fonts, element: NodeId, paint: &mut dyn FnMut(Mark)) {
        let style = &dom.style(element).text;
        let Some((font, node)) = style.font.zip(dom.get(element)) else { return };
        let (metrics, height) = (fonts.metrics(font), self.lines.line_height());
        let ascent = metrics.ascent + (height - metrics.ascent - metrics.descent) / 2.0;
        let (selected_color, highlight) = selection_colors(dom, element);
        let Range { start, end } = self.buffer.selection();
        let selection = self.shown_length(&self.buffer.text()[..start])..self.shown_length(&self.buffer.text()[..end]);
        let composition = self.composition();

        // Lines show in the padding too.
        let padding = dom.style(element).layout.padding.map(|side| side.resolve_or_zero(self.room.x));
        let [first, last] = [-padding.top - height, self.room.y + padding.bottom + height]
            .map(|edge| self.lines.row_at(node.scroll().y + edge));
        let rows = || self.lines.all().iter().enumerate().take(last + 1).skip(first);
        for (row, line) in rows() {
            let mut fill = |[left, right]: [f32; 2], top: f32, height: f32, color| {
                paint(Mark::Fill(Rect::from_xywh(left, top, right - left, height), color));
            };
            let top = row as f32 * height;
            let mut selected = self.lines.stretches(fonts, line, &selection);
            if selection.contains(&line.range.end) {
                let (x, width) = (self.lines.end_x(fonts, line), (LINE_BREAK_EMS * style.font_size).trunc());
                match selected.last_mut() {
                    Some([_, right]) if *right == x && !line.rtl => *right += width,
                    _ => selected.push(if line.rtl { [x - width, x] } else { [x, x + width] }),
                }
            }
            selected.into_iter().for_each(|stretch| fill(stretch, top, height, highlight));
            for stretch in self.lines.stretches(fonts, line, &composition) {
                fill(stretch, top + ascent + metrics.underline_position, self.caret_width, style.color);
            }
        }
        let parts_of = |run: &Range<usize>| {
            let [start, end] = [selection.start, selection.end].map(|offset| offset.clamp(run.start, run.end));
            let parts = [(run.start..start, style.color), (start..end, selected_color), (end..run.end, style.color)];
            parts.into_iter().filter(|(part, _)| !part.is_empty())
        };
        for (row, line) in rows() {
            let baseline = |x| Vec2::new(x, row as f32 * height + ascent);
            for (part, color) in parts_of(&line.range).filter(|_| line.is_simple()) {
                let Some(text) = self.lines.text.get(part.clone()) else { continue };
                // Measured back from its end, a part keeps its kerning with the one before.
                let x = self.lines.simple_x(fonts, line, part.end) - self.lines.width(fonts, text);
                paint(Mark::Text { text, rtl: false, part: 0..text.len(), baseline: baseline(x), color });
            }
            for (Run { range, rtl }, x) in self.lines.runs(fonts, line) {
                for (part, color) in parts_of(&range) {
                    let (text, part) =
                        (&self.lines.text[range.clone()], part.start - range.start..part.end - range.start);
                    paint(Mark::Text { text, rtl, part, baseline: baseline(x), color });
                }
            }
        }
        if self.caret_is_lit && selection.is_empty() {
            paint(Mark::Fill(self.caret(fonts), style.caret_color.unwrap_or(style.color)));
        }
    }
}

/// The colours of selected text and of what is behind it: the `selection` part's own, or else each the inverse of the
/// colour before.
fn selection_colors(dom: &Dom, element: NodeId) -> (Color, Color) {
    let inverse = |Color { r, g, b, a }| Color { r: !r, g: !g, b: !b, a };
    let declaring = |property| dom.part(element, Atom::SELECTION).filter(|&part| dom.declares(part, property));
    let text =
        declaring(Property::Color).map_or(inverse(dom.style(element).text.color), |part| dom.style(part).text.color);
    (text, declaring(Property::BackgroundColor).map_or(inverse(text), |part| dom.style(part).paint.background_color))
}
