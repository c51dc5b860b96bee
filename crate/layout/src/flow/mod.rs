//! Normal flow: blocks stacked downwards, lines between them, and floats beside both.
//!
//! Where RmlUi departs from CSS: margins collapse only between adjacent siblings, and a block that keeps its floats
//! to itself goes below other floats instead of beside them.

mod align;
mod floats;
mod inline;
mod line;
mod reorder;
mod words;

use footlight_paint::{Edges, Rect, Vec2};
use footlight_style::{Clear, Display, Float, LayoutStyle, Length, Position};
use footlight_text::Direction;

pub(crate) use self::floats::FloatBox;
use self::floats::{Floats, Gap};
pub(crate) use self::line::Line;
use self::reorder::Paragraphs;
use crate::cache::{Answer, Baseline, Query, Source};
use crate::model::{Specified, is_absolute, is_flex, reads_containing_height};
use crate::pass::{Mode, Pass};
use crate::space::{Filled, Space};
use crate::{Content, NodeId, Styled};

/// A block container part-way through its children. Positions are from the corner of its border box.
struct Flow<'f, 'a> {
    pass: &'f mut Pass<'a>,
    space: &'f Space<'f>,
    children: &'f [NodeId],
    /// Only if lines are to be reordered.
    paragraphs: Option<Box<Paragraphs>>,
    /// The bottom of what has been stacked so far.
    cursor: f32,
    /// The bottom margin of the last child, if that was a block.
    last_margin: Option<f32>,
    /// Whether the last child was put on a line.
    in_lines: bool,
    /// Whether a block that is narrower or wider than the container keeps to its right edge.
    is_mirrored: bool,
    floats: Floats,
    /// Floats that found no room beside the open line, and go below it.
    waiting: Vec<Floating>,
    line: Box<Line>,
    /// Whether what is laid out so far is already past [`Space::give_up_below`].
    has_overflowed: bool,
    filled: Filled,
}

/// A float that is laid out but not yet positioned.
struct Floating {
    node: NodeId,
    side: Float,
    clear: Clear,
    answer: Answer,
    margin: Edges<f32>,
}

impl Pass<'_> {
    pub(crate) fn flow(&mut self, space: &Space) -> Filled {
        let mut filled = self.flow_over(space, space.node.children);
        if space.mode == Mode::Intrinsic {
            filled.max_content = space.limit_max_content(filled.max_content);
        }
        filled
    }

    /// Stacks some of a container's children in its space.
    pub(crate) fn flow_over(&mut self, space: &Space, children: &[NodeId]) -> Filled {
        let mut filled = Filled { ignores_height: true, ignores_width: true, ..Filled::default() };
        if !children.is_empty() {
            let line = self.layout.scratch.lines.pop().unwrap_or_default();
            let direction = if self.fonts.shapes() { self.tree.direction(space.node.id) } else { Direction::Ltr };
            let mut flow = Flow {
                is_mirrored: direction == Direction::Rtl && space.mode != Mode::Intrinsic,
                pass: self,
                space,
                children,
                paragraphs: None,
                cursor: space.corner.y,
                last_margin: None,
                in_lines: false,
                floats: Floats::new(space.intruding.to_vec()),
                waiting: Vec::new(),
                line,
                has_overflowed: false,
                filled,
            };
            if direction != Direction::Ltr {
                flow.find_levels();
            }
            flow.add_children(children);
            filled = flow.finish();
        }
        filled
    }
}

impl<'a> Flow<'_, 'a> {
    /// Adds the children of the container, or of an inline element in it.
    fn add_children(&mut self, children: &[NodeId]) {
        for &child in children {
            if self.has_overflowed || self.cursor > self.space.give_up_below {
                return;
            }
            let node = &self.pass.tree.node(child);
            if let Content::Text(text) = node.content {
                self.add_text(child, text, &node.style.text);
            } else {
                self.add_element(node);
            }
        }
    }

    fn add_element(&mut self, node: &Styled<'a>) {
        let (child, layout) = (node.id, &node.style.layout);
        self.filled.ignores_height &= !(is_flex(layout) || reads_containing_height(layout));
        self.filled.ignores_width &=
            node.content == Content::LineBreak || layout.display == Display::None || only_lengthens_line(node);
        match (node.content, layout.display) {
            (Content::LineBreak, _) => self.add_break(child),
            (_, Display::None) => self.pass.omit(self.space, child),
            (_, Display::Table | Display::InlineTable) if layout.hides_overflow() => {
                self.pass.refuse(self.space, child, "a table's overflow must be visible")
            }
            _ if is_absolute(layout) => {
                let rest = self.resting_place(layout.display);
                self.pass.defer_absolute(self.space, child, rest);
            }
            _ if layout.float != Float::None => self.add_float(node),
            (_, Display::Block | Display::FlowRoot | Display::Flex | Display::Grid | Display::Table) => {
                self.add_block(node)
            }
            (Content::Children, Display::Inline) => self.add_span(node),
            (
                _,
                Display::Inline
                | Display::InlineBlock
                | Display::InlineFlex
                | Display::InlineGrid
                | Display::InlineTable,
            ) => self.add_atom(node),
            _ => self.pass.refuse(self.space, child, "a part of a table must be in an element with `display: table`"),
        }
    }

    fn add_block(&mut self, node: &Styled<'a>) {
        let (child, style) = (node.id, &node.style.layout);
        self.end_lines();
        self.in_lines = false;
        let specified = self.pass.specified(node, self.space.inner);
        let mut model = specified.fill();
        let isolated = style.display != Display::Block || style.hides_overflow() || node.intrinsic().is_some();
        if style.display == Display::Table && style.margin.to_array().iter().any(|side| side.is_auto()) {
            // A table may not come out at the size that it was given.
            let size = self.pass.format_in(child, &model, &specified, Mode::Measure).size - model.edges().size();
            model.margin = Specified { size: size.to_array().map(Some), ..specified }.fill().margin;
        }
        let uncollapsed = self.cursor + model.margin.top;
        let cleared = self.floats.clearance(uncollapsed, if isolated { Clear::Both } else { style.clear });
        let top = match self.last_margin {
            Some(above) if cleared == uncollapsed => self.cursor - above + collapse(above, model.margin.top),
            _ => cleared,
        };
        let mut offset = Vec2::new(self.space.corner.x + model.margin.left, top);
        if self.is_mirrored {
            let slack = self.space.inner.width - model.width - (model.margin + model.edges()).horizontal();
            offset.x += slack + self.space.shift_into_reach([slack].into_iter());
        }

        let give_up_below = if style.hides_overflow() { f32::INFINITY } else { self.space.give_up_below - top };
        let sharing = Query { shares_floats: true, give_up_below, ..Query::new(&model) };
        // A trial's question to a plain block is never the final one, since it says where to give up.
        let plainly = if self.space.mode == Mode::Likely { Mode::Measure } else { self.space.mode };
        let answer = if matches!(style.display, Display::Table | Display::Grid) {
            self.pass.format(child, Query { shares_floats: false, ..sharing }, self.space.mode)
        } else if isolated {
            self.pass.format_in(child, &model, &specified, self.space.mode)
        } else if self.floats.below(top).next().is_none() {
            self.pass.format(child, sharing, plainly)
        } else {
            let intruding: Vec<_> = self.floats.below(top).map(|float| float.translate(-offset)).collect();
            self.pass.format_among(node, sharing, plainly, &intruding)
        };
        self.pass.adopt(self.space, child, &answer, offset, model.margin);
        if let Some(escaping) = &answer.escaping {
            self.floats.boxes.extend(escaping.floats.iter().map(|float| float.translate(offset)));
        }
        self.cursor = top + answer.size.y + model.margin.bottom;
        self.last_margin = Some(model.margin.bottom);
        self.floats.pass(self.cursor);

        let filled = &mut self.filled;
        filled.reach = filled.reach.max(offset + answer.reach);
        let from_ratio = specified.size[0].filter(|_| style.aspect_ratio.is_some() && style.width.is_auto());
        filled.max_content = filled
            .max_content
            .max(from_ratio.unwrap_or(answer.max_content) + (model.margin + model.edges()).horizontal());
        filled.baseline = match answer.last_line() {
            Some(Baseline { y, source: Source::Line }) if !isolated => {
                Some(Baseline { y: top + y, source: Source::Line })
            }
            Some(Baseline { y, .. }) => Some(Baseline { y, source: Source::IsolatedLine }),
            None => filled.baseline,
        };
    }

    /// Lays out a child that sizes itself: a float, or an atomic box on a line.
    fn format_alone(&mut self, node: &Styled<'a>) -> (Answer, Edges<f32>) {
        let child = node.id;
        let specified = self.pass.specified(node, self.space.inner);
        let model = if self.space.wants_min_content() && specified.size[0].is_none() {
            specified.finish(self.pass.intrinsic_width(child, &specified, 0.0))
        } else {
            self.pass.resolve(child, &specified)
        };
        // Here even a max-content width is made of real sizes.
        let mode = if self.space.mode == Mode::Intrinsic { Mode::Measure } else { self.space.mode };
        let answer = self.pass.format_in(child, &model, &specified, mode);
        self.pass.adopt_absolutes(&answer);
        (answer, model.margin)
    }

    fn add_float(&mut self, node: &Styled<'a>) {
        let (answer, margin) = self.format_alone(node);
        let LayoutStyle { float: side, clear, .. } = node.style.layout;
        let float = Floating { node: node.id, side, clear, answer, margin };
        if !self.in_lines {
            return self.place_float(float, self.cursor);
        }
        let (top, size) = (self.cursor, float.answer.size + margin.size());
        let gap = self.gap_for(&float, top);
        let fits_beside = gap.top < top + self.line.least_height && size.x + self.line.cursor <= gap.width();
        if self.has_open_line() && self.waiting.is_empty() && fits_beside {
            self.place_float(float, top);
            self.fit_line(0.0, 0.0);
        } else {
            self.waiting.push(float);
        }
    }

    fn place_waiting(&mut self) {
        if !self.waiting.is_empty() {
            std::mem::take(&mut self.waiting).into_iter().for_each(|float| self.place_float(float, self.cursor));
        }
        self.floats.pass(self.cursor);
    }

    fn gap_for(&self, float: &Floating, top: f32) -> Gap {
        // No float starts above an earlier one.
        let top = self.floats.boxes.last().map_or(top, |last| top.max(last.rect.min.y));
        let top = self.floats.clearance(top, float.clear);
        self.floats.find_gap(self.full_width(top), float.answer.size + float.margin.size())
    }

    fn full_width(&self, top: f32) -> Gap {
        Gap { top, left: self.space.corner.x, right: self.space.corner.x + self.space.inner.width }
    }

    fn place_float(&mut self, float: Floating, top: f32) {
        let (gap, size) = (self.gap_for(&float, top), float.answer.size + float.margin.size());
        let side = float.side;
        let corner = Vec2::new(if side == Float::Left { gap.left } else { gap.right - size.x }, gap.top);
        let offset = corner + float.margin.top_left();
        let reach = offset + float.answer.reach;
        self.has_overflowed |= reach.y.min(corner.y + size.y) > self.space.give_up_below;
        self.floats.push(FloatBox { side, rect: Rect::from_min_size(corner, size), reach });
        self.pass.position(self.space, float.node, offset, float.margin);
    }

    /// Where an absolute box would have gone in the flow.
    fn resting_place(&self, display: Display) -> Vec2 {
        let inline = matches!(display, Display::Inline | Display::InlineBlock);
        let corner = Vec2::new(self.space.corner.x, self.cursor);
        match self.has_open_line() {
            true if inline => corner + Vec2::new(self.line.cursor, 0.0),
            true => corner + Vec2::new(0.0, self.line_height()),
            false => corner,
        }
    }

    fn finish(mut self) -> Filled {
        self.end_lines();
        let Self { pass, space, cursor, mut floats, line, mut filled, .. } = self;
        pass.layout.scratch.lines.push(line);
        filled.height = cursor - space.corner.y;
        filled.reach.y = filled.reach.y.max(cursor);
        if floats.boxes.len() == space.intruding.len() {
            return filled;
        }
        let own = floats.boxes.split_off(space.intruding.len());
        if space.query.shares_floats {
            return Filled { floats: own, ..filled };
        }
        // The floats on each side are given room beside the widest content, whether or not they are level with it.
        let (mut left, mut right) = (0f32, 0f32);
        for float in own {
            filled.height = filled.height.max(float.rect.max.y - space.corner.y);
            filled.reach = filled.reach.max(float.reach);
            match float.side {
                Float::Left => left = left.max(float.rect.max.x - space.corner.x),
                _ => right = right.max(space.corner.x + space.inner.width - float.rect.min.x),
            }
        }
        filled.max_content += left + right;
        filled
    }
}

/// Whether the element only lengthens its line, by a size and edges that owe nothing to the container's width: a
/// plain span, or an icon.
fn only_lengthens_line(node: &Styled) -> bool {
    let style = &node.style.layout;
    let is_fixed = |edges: Edges<Length>| edges.to_array().iter().all(|side| matches!(side, Length::Px(0.0..)));
    let has_own_width = || {
        (node.intrinsic().is_some() || !style.width.is_auto())
            && ![style.width, style.min_width, style.max_width].into_iter().any(Length::has_percent)
    };
    let is_rigid = match (node.content, style.display) {
        (Content::Children, Display::Inline) => true,
        (_, Display::Inline | Display::InlineBlock) => has_own_width(),
        _ => false,
    };
    is_rigid
        && (style.position, style.float) == (Position::Static, Float::None)
        && is_fixed(style.margin)
        && is_fixed(style.padding)
}

/// The space between two adjacent margins.
fn collapse(above: f32, below: f32) -> f32 {
    above.max(below).max(0.0) + above.min(below).min(0.0)
}
