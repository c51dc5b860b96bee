//! The line being filled: what is on it so far, in reading order.

use std::ops::Range;

use footlight_paint::{Edges, Vec2};
use footlight_style::{TextStyle, VerticalAlign};
use footlight_text::{FontMetrics, Fonts};

use super::floats::Gap;
use crate::NodeId;

/// The font and line height of an element, which is what its inline children align to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Strut {
    pub font: FontMetrics,
    pub extent: Extent,
}

impl Strut {
    pub fn new(style: &TextStyle, fonts: &Fonts) -> Self {
        let font = style.font.map(|font| fonts.metrics(font)).unwrap_or_default();
        let above = font.ascent + (style.line_height.px - (font.ascent + font.descent)) / 2.0;
        Self { font, extent: Extent { above, below: style.line_height.px - above } }
    }
}

/// How far something reaches above and below a baseline.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub above: f32,
    pub below: f32,
}

#[derive(Clone)]
pub(crate) struct Item {
    pub node: NodeId,
    pub kind: Kind,
    /// The span that it is in.
    pub parent: Option<usize>,
    /// The left of its margin box, from the start of the line.
    pub x: f32,
    /// A span's is that of its content.
    pub width: f32,
    pub align: VerticalAlign,
    pub extent: Extent,
    /// From the top of the line, once the line is aligned.
    pub baseline: f32,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// A range of the line's text, which is that of its node from the offset `source` on.
    Text { range: Range<usize>, source: usize, rtl: bool },
    /// A box that is laid out apart and can't be split.
    Atom { margin: Edges<f32> },
    /// An inline element. Its edges are zero on a side where it is split.
    Span(Span),
}

#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub strut: Strut,
    pub margin: Edges<f32>,
    pub border: Edges<f32>,
    pub padding: Edges<f32>,
    /// Whether a fragment of it lies on an earlier line.
    pub continued: bool,
    /// Whether it goes on in a later line.
    pub continues: bool,
    pub has_content: bool,
}

impl Span {
    pub fn spacing(&self) -> Edges<f32> {
        self.margin + self.border + self.padding
    }

    pub fn edges_mut(&mut self) -> [&mut Edges<f32>; 3] {
        [&mut self.margin, &mut self.border, &mut self.padding]
    }
}

#[derive(Default)]
pub(crate) struct Line {
    pub items: Vec<Item>,
    pub text: String,
    /// Where the line lies between the floats.
    pub gap: Gap,
    pub least_height: f32,
    /// The width taken so far.
    pub cursor: f32,
    pub has_content: bool,
    /// The innermost span that is not yet closed.
    open: Option<usize>,
    /// The left edges of the spans opened since the last content. They go to the next line if their content does.
    pending: f32,
    /// The spans that go on to the next line, innermost first.
    carried: Vec<Item>,
}

impl Line {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The whole pixels left for the next item. Negative once the line overflows.
    pub fn room(&self) -> f32 {
        (self.gap.width() - self.cursor - self.pending).ceil()
    }

    /// The right edges that must still fit after an item which ends its spans.
    pub fn closing_width(&self) -> f32 {
        let open = std::iter::successors(self.open, |&index| self.items[index].parent);
        open.filter_map(|index| self.span(index)).map(|span| span.spacing().right).sum()
    }

    pub fn span(&self, index: usize) -> Option<&Span> {
        match &self.items[index].kind {
            Kind::Span(span) => Some(span),
            _ => None,
        }
    }

    pub fn push(&mut self, node: NodeId, kind: Kind, width: f32, align: VerticalAlign, extent: Extent) {
        let x = self.cursor + self.pending;
        let parent = self.open;
        if let Kind::Span(span) = &kind {
            self.pending += span.spacing().left;
            self.open = Some(self.items.len());
        } else {
            self.fill_open_spans();
            (self.cursor, self.has_content) = (x + width, true);
        }
        self.items.push(Item { node, kind, parent, x, width, align, extent, baseline: 0.0 });
    }

    /// Commits the open spans, and their left edges, to this line.
    fn fill_open_spans(&mut self) {
        self.cursor += std::mem::take(&mut self.pending);
        let mut open = self.open;
        while let Some(Item { kind: Kind::Span(span), parent, .. }) = open.map(|index| &mut self.items[index]) {
            span.has_content = true;
            open = *parent;
        }
    }

    pub fn close_span(&mut self) {
        self.fill_open_spans();
        if let Some(Item { kind: Kind::Span(span), parent, x, width, .. }) =
            self.open.map(|index| &mut self.items[index])
        {
            *width = (self.cursor - *x - span.spacing().left).max(0.0);
            self.cursor += span.spacing().right;
            self.open = *parent;
        }
    }

    /// Ends the open spans at the cursor, to go on in the next line. One with nothing in it yet moves there whole,
    /// unless `split_all`, though it still counts in the height of this one.
    pub fn split(&mut self, split_all: bool) {
        if split_all {
            self.fill_open_spans();
        }
        while let Some(index) = self.open {
            let mut rest = self.items[index].clone();
            self.open = rest.parent;
            if let (Kind::Span(next), Item { kind: Kind::Span(span), x, width, .. }) =
                (&mut rest.kind, &mut self.items[index])
                && span.has_content
            {
                *width = (self.cursor - *x - span.spacing().left).max(0.0);
                span.edges_mut().into_iter().for_each(|edges| edges.right = 0.0);
                next.edges_mut().into_iter().for_each(|edges| edges.left = 0.0);
                span.continues = true;
                (next.continued, next.has_content) = (true, false);
            }
            self.carried.push(rest);
        }
    }

    /// Empties the line but for the spans that were carried over.
    pub fn restart(&mut self) {
        self.items.clear();
        self.text.clear();
        (self.cursor, self.pending, self.least_height, self.has_content) = (0.0, 0.0, 0.0, false);
        while let Some(Item { node, kind, align, extent, .. }) = self.carried.pop() {
            self.push(node, kind, 0.0, align, extent);
        }
    }

    /// Whether nothing on the line takes any room, so that it needs no height.
    pub fn is_blank(&self) -> bool {
        self.items.iter().all(|item| match &item.kind {
            Kind::Text { .. } => item.width <= 0.0,
            Kind::Atom { .. } => false,
            Kind::Span(span) => !span.has_content || (span.spacing().left == 0.0 && span.spacing().right == 0.0),
        })
    }

    /// The corner of the line, once its content is moved over by `share` of the room that is left. One that is too
    /// long sticks out at its right, unless it `overflows_left`.
    pub fn corner(&self, share: f32, overflows_left: bool) -> Vec2 {
        let spare = self.gap.width() - self.cursor;
        let shift = if spare < 0.0 && overflows_left { spare } else { spare.max(0.0) * share };
        Vec2::new(self.gap.left + shift, self.gap.top)
    }
}
