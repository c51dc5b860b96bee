//! Text inputs, password inputs and text areas.
//!
//! The `value` attribute is the truth: a [`Field`] follows it, and writes each edit back. Its text lies in one part,
//! which scrolls in the element, and which is painted from [`Field::marks`] and not from nodes.

mod editing;
mod lines;
mod marks;

use std::rc::Rc;

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::{Axis, Geometry, Scrollbars, Tree};
use footlight_paint::{Rect, Vec2};
use footlight_project::Atom;
use footlight_style::{Overflow, TextStyle};
use footlight_text::{Direction, EditBuffer, Fonts};

use self::lines::{Lines, Place};
pub use self::marks::Mark;
use crate::part::Placer;
use crate::scrollbar;

/// Text may stick out this far without raising a scrollbar.
const TOLERANCE: f32 = 0.5;

/// The state of one element that takes text.
#[derive(Default)]
pub struct Field {
    buffer: EditBuffer,
    masked: bool,
    wraps: bool,
    lines: Lines,
    /// What `lines` were arranged for, and the scrollbars that they called for.
    arranged: Option<(Conditions, Scrollbars)>,
    /// Whether the text may have changed since.
    is_stale: bool,
    /// The size of the content box less those scrollbars.
    room: Vec2,
    caret_width: f32,
    /// Where a line wraps, the caret is at the end of the first line and not the start of the next.
    caret_trails: bool,
    /// See [`Place::leads`].
    caret_leads: bool,
    /// Where the caret was when a run of moves up and down began.
    goal_x: Option<f32>,
    must_reveal_caret: bool,
    pub(crate) caret_is_lit: bool,
}

/// All that lines depend on, but for the text.
#[derive(PartialEq)]
struct Conditions {
    style: Rc<TextStyle>,
    direction: Direction,
    wraps: bool,
    caret_width: f32,
    content: Vec2,
    /// Of the scrollbars that can show, and of those that always do.
    scrollbars: [Scrollbars; 2],
    font_generation: u32,
}

/// A text area's content is its value, until the area has been set up and has taken it in.
pub(super) fn content_as_value(dom: &Dom, element: NodeId, node: &Node) -> Option<String> {
    let is_newer = node.attribute(Atom::VALUE).is_none() || !node.parts().is_empty();
    (is_newer && !node.children().is_empty()).then(|| dom.text(element))
}

impl Field {
    /// Its text and selection.
    pub fn buffer(&self) -> &EditBuffer {
        &self.buffer
    }

    /// Whether it is a password's.
    pub fn is_masked(&self) -> bool {
        self.masked
    }

    /// Follows the element's attributes.
    pub(crate) fn set_up(&mut self, dom: &mut Dom, element: NodeId) -> Option<()> {
        let node = dom.get(element)?;
        self.buffer.multiline = node.tag() == Atom::TEXTAREA;
        if self.buffer.multiline {
            content_as_value(dom, element, node).map(|content| crate::set_value(dom, element, &content));
            _ = dom.set_text(element, "");
        }
        if dom.part(element, Atom::FIELDTEXT).is_none() {
            _ = [Atom::FIELDTEXT, Atom::SELECTION].map(|tag| dom.add_part(element, tag));
        }
        let node = dom.get(element)?;
        self.masked = !self.buffer.multiline && node.attribute(Atom::TYPE).as_deref() == Some("password");
        self.wraps = self.buffer.multiline && node.attribute(Atom::WRAP).as_deref() != Some("nowrap");
        let limit = node.number_attribute(Atom::MAXLENGTH).filter(|&limit| limit >= 0.0);
        self.buffer.max_length = limit.map(|limit| limit as usize);
        let mut value = node.attribute(Atom::VALUE).unwrap_or_default().into_owned();
        value.retain(|each| each != '\r' && (self.buffer.multiline || !matches!(each, '\n' | '\t')));
        self.buffer.set_text(&value);
        self.is_stale = true;
        Some(())
    }

    /// Arranges the lines in the element's box, and gives that box its overflow. Returns the scroll offset to take.
    pub(crate) fn format(&mut self, placer: &mut Placer, element: NodeId) -> Option<Vec2> {
        let geometry = *placer.layout.geometry(element)?;
        self.caret_width = placer.dom.media().dp_ratio.round().max(1.0);
        let conditions = Conditions {
            style: placer.dom.style(element).text.clone(),
            direction: placer.dom.direction(element),
            wraps: self.wraps,
            caret_width: self.caret_width,
            content: geometry.content_box().size(),
            scrollbars: possible_scrollbars(placer, element, &geometry),
            font_generation: placer.fonts.generation(),
        };
        let scrollbars = match &self.arranged {
            Some((before, scrollbars)) if *before == conditions && !self.is_stale => *scrollbars,
            Some((before, _)) if *before == conditions => self.arrange(placer.fonts, &conditions),
            _ => {
                self.lines.restyle(conditions.style.clone(), conditions.direction, self.caret_width);
                self.arrange(placer.fonts, &conditions)
            }
        };
        placer.layout.note_shortfall(placer.fonts, element);
        self.arranged = Some((conditions, scrollbars));
        placer.layout.set_overflow(element, self.size() + geometry.padding.size(), scrollbars);

        let scroll = placer.dom.get(element)?.scroll();
        let caret = std::mem::take(&mut self.must_reveal_caret).then(|| self.caret(placer.fonts));
        Some(caret.map_or(scroll, |caret| scroll.max(caret.max - self.room).min(caret.min)))
    }

    /// Each scrollbar that appears leaves less room, which may raise the other.
    fn arrange(&mut self, fonts: &Fonts, conditions: &Conditions) -> Scrollbars {
        (self.lines.text, self.is_stale) = (self.shown_text(), false);
        let [possible, mut shown] = conditions.scrollbars;
        loop {
            self.room = conditions.content - shown.size();
            self.lines.arrange(fonts, self.room.x, self.wraps);
            let (before, overflows) = (shown, self.size().cmpgt(self.room + TOLERANCE));
            shown.horizontal = shown.horizontal.or(possible.horizontal.filter(|_| overflows.x));
            shown.vertical = shown.vertical.or(possible.vertical.filter(|_| overflows.y));
            if shown == before {
                return shown;
            }
        }
    }

    /// Places the text and the scrollbars.
    pub(crate) fn place(&self, placer: &mut Placer, element: NodeId, geometry: &Geometry) {
        if let Some(text) = placer.dom.part(element, Atom::FIELDTEXT) {
            placer.place_bare(text, Rect::from_min_size(geometry.content_box().min, self.size().max(self.room)));
        }
        scrollbar::place(placer, element, geometry);
    }

    fn size(&self) -> Vec2 {
        self.lines.size() + Vec2::X * self.caret_width
    }

    /// Where the caret is, from the corner of the text.
    pub fn caret(&self, fonts: &Fonts) -> Rect {
        let (row, place) = self.caret_place();
        let x = self.lines.all().get(row).map_or(0.0, |line| self.lines.x_of(fonts, line, place));
        Rect::from_xywh(x, row as f32 * self.lines.line_height(), self.caret_width, self.lines.line_height())
    }

    /// The caret's row, and its place in the shown text.
    fn caret_place(&self) -> (usize, Place) {
        let offset = self.composition().end;
        (self.lines.row_of(offset, self.caret_trails), Place { offset, leads: self.caret_leads })
    }

    /// The text with the composition in it, or a mask for that. RmlUi applies no `text-transform`.
    fn shown_text(&self) -> String {
        let (before, after) = self.buffer.text().split_at(self.buffer.caret());
        let text = [before, self.buffer.composition(), after].concat();
        if self.masked { "*".repeat(text.chars().count()) } else { text }
    }

    fn shown_length(&self, text: &str) -> usize {
        if self.masked { text.chars().count() } else { text.len() }
    }

    /// Where the composition is in the shown text. The caret is at its end.
    fn composition(&self) -> std::ops::Range<usize> {
        let start = self.shown_length(&self.buffer.text()[..self.buffer.caret()]);
        start..start + self.shown_length(self.buffer.composition())
    }

    /// The offset in the buffer that one in the shown text stands for.
    fn buffer_offset(&self, shown: usize) -> usize {
        let (text, composition) = (self.buffer.text(), self.composition());
        let offset = shown - (shown.clamp(composition.start, composition.end) - composition.start);
        if self.masked { text.char_indices().nth(offset).map_or(text.len(), |(offset, _)| offset) } else { offset }
    }
}

fn possible_scrollbars(placer: &Placer, element: NodeId, geometry: &Geometry) -> [Scrollbars; 2] {
    let style = &placer.dom.style(element).layout;
    let thickness = |axis: Axis| {
        let scrollbar = placer.measure(placer.dom.scrollbar(element, axis)?, geometry.content_box().size());
        Some(scrollbar.outer_size()[axis.other() as usize].max(0.0))
    };
    let (horizontal, vertical) = (thickness(Axis::X), thickness(Axis::Y));
    let fixed = Scrollbars {
        horizontal: horizontal.filter(|_| style.overflow_x == Overflow::Scroll),
        vertical: vertical.filter(|_| style.overflow_y == Overflow::Scroll),
    };
    [Scrollbars { horizontal, vertical }, fixed]
}
