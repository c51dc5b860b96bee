//! What layout works out for each node. Nothing here is rounded: painting snaps to pixels.

use std::ops::Range;

use bitflags::bitflags;
use compact_str::CompactString;
use footlight_paint::{Edges, Rect, Vec2};

use crate::NodeId;

/// Where a box is and how large. An inline element's is its first fragment; a text node's has no size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Geometry {
    /// The box that this one is positioned in, scrolled by (unless it is `fixed` or a scrollbar) and clipped by.
    /// It is the nearest ancestor that is not inline (for a cell, row or column, the table; for an absolute box, its
    /// containing block). A root has none.
    pub origin: Option<NodeId>,
    /// From the corner of the origin's border box to this one's, unscrolled.
    pub offset: Vec2,
    /// The size of the border box.
    pub size: Vec2,
    /// The used margins.
    pub margin: Edges<f32>,
    /// The used border widths.
    pub border: Edges<f32>,
    /// The used padding.
    pub padding: Edges<f32>,
    /// The size of what can be scrolled through, from the padding box's corner; at least [`Self::client_size`].
    pub scroll_size: Vec2,
    /// The scrollbars that show.
    pub scrollbars: Scrollbars,
    /// Whether it is the containing block of the absolute boxes in it. An inline element or a table row never is.
    pub holds_absolutes: bool,
}

impl Geometry {
    /// The border box, from its own corner.
    pub fn border_box(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.size)
    }

    /// The padding box, from the border box's corner.
    pub fn padding_box(&self) -> Rect {
        self.border_box().inset(self.border)
    }

    /// The content box, from the border box's corner. Scrollbars are not taken off.
    pub fn content_box(&self) -> Rect {
        self.padding_box().inset(self.padding)
    }

    /// The size of the padding box less its scrollbars: how much of the content shows at once.
    pub fn client_size(&self) -> Vec2 {
        self.padding_box().size() - self.scrollbars.size()
    }

    /// The largest scroll offset.
    pub fn max_scroll(&self) -> Vec2 {
        (self.scroll_size - self.client_size()).max(Vec2::ZERO)
    }
}

/// The thickness of each scrollbar that shows, with its margins. An unstyled one has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scrollbars {
    /// The width of the bar at the right.
    pub vertical: Option<f32>,
    /// The height of the bar at the bottom.
    pub horizontal: Option<f32>,
}

impl Scrollbars {
    /// The room that they take from the content.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.vertical.unwrap_or(0.0), self.horizontal.unwrap_or(0.0))
    }
}

/// The part of an inline element that lies on one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fragment {
    /// Its border box, from the element's [`Geometry::offset`].
    pub rect: Rect,
    /// Its border widths: none on a side where the element was split.
    pub border: Edges<f32>,
    /// Its padding: none on a side where the element was split.
    pub padding: Edges<f32>,
}

/// The part of a text node that lies on one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextLine<'a> {
    /// What to draw, after `white-space` and `text-transform`.
    pub text: &'a str,
    /// The left end of its baseline, from the node's [`Geometry::offset`].
    pub baseline: Vec2,
    /// Its advance.
    pub width: f32,
    /// Whether it runs from right to left. Text that runs both ways has a part for each run.
    pub rtl: bool,
}

/// The fields of a [`TextLine`], with a range for its text.
type StoredLine = (Range<usize>, Vec2, f32, bool);

/// A text node's lines, which share one string.
#[derive(Debug, Default)]
pub(crate) struct TextLines {
    text: CompactString,
    lines: smallvec::SmallVec<[StoredLine; 1]>,
}

impl TextLines {
    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
    }

    pub fn push(&mut self, line: TextLine<'_>) {
        let start = self.text.len();
        self.text.push_str(line.text);
        self.lines.push((start..self.text.len(), line.baseline, line.width, line.rtl));
    }

    pub fn iter(&self) -> impl Iterator<Item = TextLine<'_>> {
        self.lines.iter().map(|(range, baseline, width, rtl)| TextLine {
            text: &self.text[range.clone()],
            baseline: *baseline,
            width: *width,
            rtl: *rtl,
        })
    }
}

bitflags! {
    /// How a node's box differs from before. A new box has every flag but `GONE`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Change: u8 {
        /// Its `offset` or `origin`. Boxes that lie in it moved along, and are not reported.
        const MOVED = 1;
        /// Its size, edges, fragments or text lines.
        const SHAPE = 2;
        /// Its `scroll_size` or `scrollbars`.
        const SCROLL = 4;
        /// It had a box and has none now.
        const GONE = 8;
    }
}
