//! Puts text, inline elements and atomic boxes on lines, and writes down each line as it ends.

use footlight_paint::{Edges, Rect, Vec2};
use footlight_style::{Display, TextStyle, VerticalAlign, WhiteSpace};
use footlight_text::{has_right_to_left, is_inseparable};

use super::Flow;
use super::line::{Extent, Item, Kind, Span, Strut};
use super::words::{Room, Words};
use crate::cache::{Baseline, Source};
use crate::geometry::TextLines;
use crate::pass::Mode;
use crate::{Fragment, Geometry, NodeId, Pieces, Styled, TextLine};

/// An inline element's content height, in font sizes, whatever its line height. It is centred on the glyphs.
const SPAN_HEIGHT: f32 = 1.2;

impl<'f, 'a> Flow<'f, 'a> {
    fn text_style(&self) -> &'f TextStyle {
        &self.space.node.style.text
    }

    pub(super) fn line_height(&self) -> f32 {
        self.text_style().line_height.px
    }

    /// After a block, the spans that it split wait on a line that isn't open until something is added to it.
    pub(super) fn has_open_line(&self) -> bool {
        self.in_lines && !self.line.is_empty()
    }

    fn wraps(&self) -> bool {
        self.text_style().white_space != WhiteSpace::Nowrap
    }

    /// Moves the open line to the first gap between the floats that is as wide and as tall as it needs.
    pub(super) fn fit_line(&mut self, least_width: f32, least_height: f32) {
        self.line.least_height = self.line.least_height.max(least_height).max(self.line_height());
        self.line.gap = self.full_width(self.cursor);
        if !self.floats.boxes.is_empty() {
            let width = if self.wraps() { least_width.max(self.line.cursor) } else { f32::NEG_INFINITY };
            self.line.gap = self.floats.find_gap(self.line.gap, Vec2::new(width, self.line.least_height));
        }
    }

    /// A line that holds only spans carried over from the last one has no place yet.
    fn ensure_line_fitted(&mut self) {
        if self.line.least_height == 0.0 {
            self.fit_line(0.0, 0.0);
        }
    }

    fn resume_lines(&mut self) {
        (self.last_margin, self.in_lines) = (None, true);
    }

    /// Offers lines to `add` until it returns that it is done. Each comes with its room, and whether passing it
    /// up can lead to more. The open line is offered to what `sticks` to it even if it is full.
    fn offer_lines(&mut self, height: f32, mut sticks: bool, mut add: impl FnMut(&mut Self, f32, bool) -> bool) {
        self.resume_lines();
        let (mut least_width, full_width) = (0.0, self.space.inner.width);
        loop {
            self.fit_line(least_width, height);
            let narrowed = self.line.gap.width() + 0.5 < full_width && least_width < full_width;
            let may_defer = self.wraps() && (self.line.has_content || narrowed);
            let room = if self.wraps() { self.line.room() } else { f32::INFINITY };
            if (std::mem::take(&mut sticks) || !(room < 0.0 && may_defer)) && add(self, room.max(0.0), may_defer) {
                return;
            }
            least_width = if self.line.has_content { 0.0 } else { least_width.max(self.line.gap.width()) + 1.0 };
            self.end_line(false);
        }
    }

    pub(super) fn add_text(&mut self, node: NodeId, text: &str, style: &TextStyle) {
        if self.space.mode == Mode::Place {
            let state = self.pass.state(node);
            match &mut state.pieces {
                Pieces::Text(lines) => lines.clear(),
                pieces => *pieces = Pieces::Text(TextLines::default()),
            }
            let change = state.reshape(&Geometry::default());
            self.pass.report(node, change);
            self.pass.position(self.space, node, Vec2::ZERO, Edges::ZERO);
        }
        let text = &*self.pass.layout.shown_text(text);
        let is_special = self.pass.fonts.breaks_unspaced_text() && !text.is_ascii();
        if is_special && self.paragraphs.is_none() && self.pass.fonts.shapes() && has_right_to_left(text) {
            self.find_levels();
        }
        // Such as a full stop after an inline element: it overflows rather than start a line.
        let last = self.line.text.chars().next_back().filter(|last| is_special || !last.is_ascii());
        let mut sticks = last.zip(text.chars().next()).is_some_and(|(last, first)| {
            let follows_text = self.line.items.iter().rfind(|item| !matches!(item.kind, Kind::Span(_)));
            let follows_text = follows_text.is_some_and(|item| matches!(item.kind, Kind::Text { .. }));
            follows_text && self.pass.fonts.breaks_unspaced_text() && is_inseparable(last, first)
        });
        let mut words = style.font.map(|font| Words::new(text, style, self.pass.fonts, font));
        self.offer_lines(0.0, sticks, |flow, width, may_defer| {
            let may_defer = !std::mem::take(&mut sticks) && may_defer;
            let source = words.as_ref().map_or(0, |words| text.len() - words.remaining());
            let line = &mut flow.line;
            let room = Room { width, closing: line.closing_width(), at_start: !line.has_content, may_defer };
            let start = line.text.len();
            let (width, continues) = words.as_mut().map_or((0.0, false), |words| {
                let taken = words.take_line(&room, &mut line.text);
                (taken.width, taken.continues)
            });
            if !(continues && may_defer && line.text.len() == start) {
                let kind = Kind::Text { range: start..line.text.len(), source, rtl: false };
                line.push(node, kind, width, VerticalAlign::Baseline, Extent::default());
            }
            !continues
        });
        self.pass.layout.note_shortfall(self.pass.fonts, node);
    }

    pub(super) fn add_span(&mut self, element: &Styled<'a>) {
        let Styled { id: node, style, children, .. } = *element;
        let specified = self.pass.specified(element, self.space.inner);
        let strut = Strut::new(&style.text, self.pass.fonts);
        let (margin, border, padding) = (specified.margin, style.layout.border, specified.padding);
        let span = Span { strut, margin, border, padding, continued: false, continues: false, has_content: false };
        if self.paragraphs.is_none() && self.pass.fonts.shapes() && self.pass.tree.own_direction(node).is_some() {
            self.find_levels();
        }
        if self.space.mode == Mode::Place {
            // It may have been a box with answers of its own.
            self.pass.state(node).cache.clear();
        }
        self.offer_lines(0.0, false, |flow, room, may_defer| {
            let fits = !may_defer || flow.line.closing_width() <= room + span.spacing().left;
            if fits {
                flow.line.push(node, Kind::Span(span), 0.0, style.layout.vertical_align, strut.extent);
            }
            fits
        });
        self.add_children(children);
        self.resume_lines();
        self.ensure_line_fitted();
        self.line.close_span();
    }

    pub(super) fn add_atom(&mut self, element: &Styled<'a>) {
        let (node, style) = (element.id, &element.style.layout);
        let (answer, margin) = self.format_alone(element);
        let size = answer.size + margin.size();
        let baseline = answer.baseline.filter(|_| style.display != Display::InlineBlock || !style.hides_overflow());
        // With no line in it, a flex container or table hangs from the baseline, and anything else stands on it.
        let hangs = matches!(style.display, Display::InlineFlex | Display::InlineTable);
        let above = baseline.map_or(if hangs { margin.top } else { size.y }, |baseline| margin.top + baseline.y);
        let extent = Extent { above, below: size.y - above };
        self.offer_lines(size.y, false, |flow, room, may_defer| {
            let fits = !may_defer || size.x + flow.line.closing_width() <= room;
            if fits {
                flow.line.push(node, Kind::Atom { margin }, size.x, style.vertical_align, extent);
            }
            fits
        });
    }

    pub(super) fn add_break(&mut self, node: NodeId) {
        self.pass.omit(self.space, node);
        if self.has_open_line() {
            self.end_lines();
        } else {
            self.cursor += self.line_height();
        }
    }

    /// Ends the open line, if there is one, at a break, a block or the end of the container.
    pub(super) fn end_lines(&mut self) {
        if self.has_open_line() {
            self.ensure_line_fitted();
            self.end_line(true);
        }
        self.place_waiting();
    }

    /// A blank line takes no height, even in preformatted text.
    fn end_line(&mut self, split_all: bool) {
        self.line.split(split_all);
        let style = self.text_style();
        let extent = self.line.align(&Strut::new(style, self.pass.fonts));
        let (measured, rtl) = (self.line.cursor, self.reorder_line());
        let corner = self.line.corner(style.text_align.share(rtl), rtl && !self.space.scrolls_sideways());
        if !self.line.is_blank() {
            self.cursor = corner.y + extent.above + extent.below;
        }
        let filled = &mut self.filled;
        filled.baseline = Some(Baseline { y: corner.y + extent.above, source: Source::Line });
        filled.reach = filled.reach.max(Vec2::new(corner.x + self.line.cursor, self.cursor));
        filled.max_content = filled.max_content.max(measured);
        filled.ignores_width &= split_all && !rtl && style.text_align.share(rtl) == 0.0;
        if self.space.mode == Mode::Place {
            (0..self.line.items.len()).for_each(|index| self.write_item(index, corner));
        }
        self.line.restart();
        self.place_waiting();
    }

    fn write_item(&mut self, index: usize, corner: Vec2) {
        let Item { node, ref kind, x, width, extent, baseline, .. } = self.line.items[index];
        let start = corner + Vec2::new(x, baseline);
        match kind {
            Kind::Text { range, rtl, .. } => {
                if let (Pieces::Text(lines), false) = (&mut self.pass.state(node).pieces, range.is_empty()) {
                    lines.push(TextLine { text: &self.line.text[range.clone()], baseline: start, width, rtl: *rtl });
                }
            }
            Kind::Atom { margin } => {
                let offset = start - Vec2::new(0.0, extent.above) + margin.top_left();
                self.pass.position(self.space, node, offset, *margin);
            }
            Kind::Span(Span { has_content: false, .. }) => {}
            &Kind::Span(span) => self.write_fragment(node, &span, start, width),
        }
    }

    fn write_fragment(&mut self, node: NodeId, span: &Span, start: Vec2, width: f32) {
        let Span { strut: Strut { font, .. }, margin, border, padding, .. } = *span;
        let height = font.size * SPAN_HEIGHT;
        let above = (height + font.ascent - font.descent) / 2.0;
        let corner = start + Vec2::new(margin.left, -above - border.top - padding.top);
        let size = Vec2::new(width, height) + (border + padding).size();
        if !span.continued {
            let state = self.pass.state(node);
            match &mut state.pieces {
                Pieces::Fragments(fragments) => fragments.clear(),
                pieces => *pieces = Pieces::Fragments(Vec::with_capacity(1)),
            }
            let scroll_size = size - border.size();
            let change = state.reshape(&Geometry { size, border, padding, scroll_size, ..Geometry::default() });
            self.pass.report(node, change);
            self.pass.position(self.space, node, corner, margin);
        }
        let first = self.pass.position_of(node).unwrap_or(corner);
        if let Pieces::Fragments(fragments) = &mut self.pass.state(node).pieces {
            fragments.push(Fragment { rect: Rect::from_min_size(corner - first, size), border, padding });
        }
    }
}
