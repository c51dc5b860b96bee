//! One pass over the tree: asks boxes about their content through the cache.

use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use footlight_paint::{Edges, Vec2};
use footlight_style::{Display, Float, Position};
use footlight_text::Fonts;

use crate::cache::{Answer, Entry, Escaping, Query, Settled};
use crate::flex::Precedents;
use crate::flow::{FloatBox, Line};
use crate::model::{Containing, Specified, arranges_items, is_flex, may_scroll};
use crate::space::{Filled, Space};
use crate::{Axis, BoxModel, Content, Fault, Geometry, Layout, NodeId, Pieces, Scrollbars, State, Styled, Tree};

/// The width at which RmlUi lays a box out to find how wide it wants to be. Percentages inside are of this.
pub(crate) const UNBOUNDED_WIDTH: f32 = 10_000.0;

/// What a box is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The width of its widest line: its max-content width if it is given plenty of room, its min-content width if none.
    Intrinsic,
    /// Its size. Nothing is written.
    Measure,
    /// Its size, for a query that will probably be the final one: if it must be worked out, it is placed at once.
    Likely,
    /// Its size, with the geometry of everything in it written down.
    Place,
}

impl Mode {
    /// How a container in this mode measures a child, given whether the child will probably keep that size.
    pub fn measuring(self, likely_final: bool) -> Self {
        if likely_final && matches!(self, Self::Place | Self::Likely) { Self::Likely } else { Self::Measure }
    }
}

pub(crate) struct Pass<'a> {
    pub layout: &'a mut Layout,
    pub tree: &'a dyn Tree,
    pub fonts: &'a Fonts,
    /// How many grids are being laid out, one within another.
    pub open_grids: u8,
    /// Whether some box around this one is finding out if it needs scrollbars.
    pub is_in_trial: bool,
    pub precedents: Precedents,
    /// How many boxes with `position: relative` have been met. Most containers have none to shift.
    relatives: usize,
    has_estimated: bool,
}

/// Working lists, empty between passes and kept for their capacity.
#[derive(Default)]
pub(crate) struct Scratch {
    /// Boxes to check, by depth.
    pub suspects: BinaryHeap<(usize, NodeId)>,
    /// Absolute boxes whose containing block is ready.
    pub unplaced: VecDeque<NodeId>,
    /// A stack of the absolute boxes met in the containers being laid out.
    pub absolutes: Vec<NodeId>,
    /// A stack of the positions that wait for their container's final size.
    pub positions: Vec<(NodeId, Vec2, Edges<f32>)>,
    /// The questions of the box being checked.
    pub asked: Vec<Entry>,
    #[expect(clippy::vec_box, reason = "each container takes one and gives it back")]
    pub lines: Vec<Box<Line>>,
}

impl<'a> Pass<'a> {
    pub fn begin(layout: &'a mut Layout, tree: &'a dyn Tree, fonts: &'a Fonts) -> Self {
        layout.now += 1;
        let precedents = Precedents::default();
        Self { layout, tree, fonts, open_grids: 0, is_in_trial: false, precedents, relatives: 0, has_estimated: false }
    }

    #[inline]
    pub fn state(&mut self, node: NodeId) -> &mut State {
        if !self.layout.nodes.contains_key(node) {
            self.add_state(node);
        }
        &mut self.layout.nodes[node]
    }

    #[inline(never)]
    fn add_state(&mut self, node: NodeId) {
        self.layout.nodes.insert(node, State::default());
    }

    pub fn specified(&mut self, node: &Styled<'a>, containing: Containing) -> Specified<'a> {
        self.specified_with_base(node, containing, Some(containing.width))
    }

    /// `base` is what percentages in the width and its limits are of. With none, they are `auto`.
    pub fn specified_with_base(
        &mut self,
        node: &Styled<'a>,
        containing: Containing,
        base: Option<f32>,
    ) -> Specified<'a> {
        let intrinsic = node.intrinsic();
        self.relatives += usize::from(node.style.layout.position == Position::Relative);
        let mut specified = Specified::with_base(&node.style.layout, containing, base, intrinsic);
        if specified.style.aspect_ratio.is_some() && intrinsic.is_none() {
            self.widen_ratio_for_content(node.id, &mut specified);
        }
        specified
    }

    /// Resolves the box of anything but a flex item or a part of a table.
    pub fn resolve(&mut self, node: NodeId, specified: &Specified) -> BoxModel {
        let style = specified.style;
        let shrinks = style.float != Float::None
            || matches!(style.display, Display::InlineBlock | Display::InlineFlex | Display::InlineGrid)
            || (specified.absolute && !specified.is_pinned(Axis::X));
        if shrinks && specified.size[0].is_none() {
            specified.finish(self.shrink_to_fit(node, specified))
        } else {
            specified.fill()
        }
    }

    /// The max-content width, or the room that there is if that is less. Unlike CSS, there is no min-content floor.
    pub fn shrink_to_fit(&mut self, node: NodeId, specified: &Specified) -> f32 {
        let wanted = self.intrinsic_width(node, specified, UNBOUNDED_WIDTH);
        wanted.min((specified.containing.width - specified.spacing().x).max(0.0))
    }

    /// The width of the box's widest line when it is laid out at `width`.
    pub fn intrinsic_width(&mut self, node: NodeId, specified: &Specified, width: f32) -> f32 {
        self.format_in(node, &specified.with_width(width), specified, Mode::Intrinsic).max_content
    }

    /// Lays out a box that was resolved from `specified`.
    pub fn format_in(&mut self, node: NodeId, model: &BoxModel, specified: &Specified, mode: Mode) -> Answer {
        let mut query = Query::new(model);
        if is_flex(specified.style) {
            query.outer_height = specified.containing.height.filter(|_| model.height.is_none());
            if mode != Mode::Intrinsic {
                query.extra_width = specified.limits[0].clamp(model.width) - model.width;
            }
        }
        self.format(node, query, mode)
    }

    pub fn format(&mut self, node: NodeId, query: Query, mode: Mode) -> Answer {
        let (now, grids_around) = (self.layout.now, self.open_grids);
        let state = self.state(node);
        state.grids_around = grids_around;
        if let Some(answer) = state.cache.get(&query, mode, now) {
            return answer;
        }
        if let Some(estimate) = state.cache.estimate(&query, mode, now) {
            if !std::mem::replace(&mut self.has_estimated, true) {
                self.layout.faults.push((node, Fault::Estimated));
            }
            return estimate;
        }
        let (known, node) = (state.cache.get_settled(&query, mode, now), &self.tree.node(node));
        let ((answer, settled), mode) = match known {
            Some((settled @ Settled { height, reach, .. }, baseline, mode)) => {
                let filled = Filled { height, reach, baseline, ignores_height: true, ..Filled::default() };
                let answer = self.enclose(node, &query.model, mode, &filled, Scrollbars::default());
                ((answer, Some(settled)), mode)
            }
            None if mode != Mode::Intrinsic && is_empty_block(node) => {
                // There is nothing to work out, and so nothing to remember.
                let filled = Filled { ignores_height: true, ..Filled::default() };
                return self.enclose(node, &query.model, mode, &filled, Scrollbars::default());
            }
            None => {
                let mode = if mode == Mode::Likely { Mode::Place } else { mode };
                (self.compute(node, &query, mode, &[]), mode)
            }
        };
        self.state(node.id).cache.insert(query, mode, answer.clone(), settled, now);
        answer
    }

    /// Lays out a block that floats from outside reach into. They are no part of a query, so nothing is cached.
    pub fn format_among(&mut self, node: &Styled<'a>, query: Query, mode: Mode, floats: &[FloatBox]) -> Answer {
        let cache = &mut self.state(node.id).cache;
        cache.bypassed = true;
        if mode == Mode::Place {
            cache.unplace();
        }
        self.compute(node, &query, mode, floats).0
    }

    fn compute(
        &mut self,
        node: &Styled<'a>,
        query: &Query,
        mode: Mode,
        intruding: &[FloatBox],
    ) -> (Answer, Option<Settled>) {
        self.layout.boxes_laid_out += 1;
        let style = &node.style.layout;
        let has_ratio = style.aspect_ratio.is_some() && mode != Mode::Intrinsic;
        let with_ratio = if has_ratio { self.with_height_from_ratio(node, query) } else { None };
        let query = with_ratio.as_ref().unwrap_or(query);
        let Scratch { absolutes, positions, .. } = &self.layout.scratch;
        let (first_absolute, first_position, relatives) = (absolutes.len(), positions.len(), self.relatives);
        let (filled, scrollbars) = self.fill_box(node, query, mode, intruding);

        let mut answer = self.enclose(node, &query.model, mode, &filled, scrollbars);
        if mode == Mode::Place {
            if self.relatives != relatives {
                self.shift_positions(first_position, node.id, filled.content_size(&query.model));
            }
            self.settle_positions(first_position, node.id);
        }
        if self.layout.scratch.absolutes.len() > first_absolute || !filled.floats.is_empty() {
            answer.escaping = self.hand_up(node, mode, first_absolute, filled.floats);
            return (answer, None);
        }
        // Text breaks at the whole pixel below its room.
        let enough = Some(filled.max_content + 1.0).filter(|&width| filled.ignores_width && width <= query.model.width);
        let settled =
            Settled { height: filled.height, reach: filled.reach, from_width: enough.unwrap_or(f32::INFINITY) };
        (answer, (filled.ignores_height && !has_ratio).then_some(settled))
    }

    /// Lays out a container's content, and says which scrollbars that takes.
    pub fn fill_box(
        &mut self,
        node: &Styled,
        query: &Query,
        mode: Mode,
        intruding: &[FloatBox],
    ) -> (Filled, Scrollbars) {
        let (style, model) = (&node.style.layout, &query.model);
        let space = Space {
            node,
            style,
            query,
            mode,
            corner: model.edges().top_left(),
            inner: Containing { width: model.width.max(0.0), height: model.height.map(|height| height.max(0.0)) },
            scrollbars: Vec2::ZERO,
            intruding,
            give_up_below: query.give_up_below,
        };
        if may_scroll(style) { self.fill_with_scrollbars(&space) } else { (self.fill(&space), Scrollbars::default()) }
    }

    /// Puts a box around its content.
    fn enclose(
        &mut self,
        node: &Styled,
        model: &BoxModel,
        mode: Mode,
        filled: &Filled,
        scrollbars: Scrollbars,
    ) -> Answer {
        let (style, content) = (node.style, filled.content_size(model));
        let size = content + model.edges().size();
        if mode == Mode::Place {
            let client = content + model.padding.size() - scrollbars.size();
            let scroll_size = client.max(filled.reach - model.border.top_left());
            let (border, padding, state) = (model.border, model.padding, self.state(node.id));
            let holds_absolutes = style.contains_absolute() || state.stands_alone();
            let shape =
                Geometry { size, border, padding, scroll_size, scrollbars, holds_absolutes, ..Geometry::default() };
            let change = state.reshape(&shape);
            state.pieces = Pieces::None;
            self.report(node.id, change);
        }
        Answer {
            size,
            reach: if style.layout.hides_overflow() { size } else { size.max(filled.reach) },
            baseline: filled.baseline,
            max_content: if mode == Mode::Intrinsic { filled.max_content } else { 0.0 },
            ignores_height: filled.ignores_height || filled.fits_own_height,
            escaping: None,
        }
    }

    /// Queues the absolute boxes from `first` on if the box contains them, and gives what is left for its ancestors.
    fn hand_up(&mut self, node: &Styled, mode: Mode, first: usize, floats: Vec<FloatBox>) -> Option<Rc<Escaping>> {
        let holds_absolutes = node.style.contains_absolute() || self.state(node.id).stands_alone();
        let Scratch { absolutes, unplaced, .. } = &mut self.layout.scratch;
        if holds_absolutes && mode == Mode::Place {
            unplaced.extend(&absolutes[first..]);
        }
        let escaped = if holds_absolutes { Vec::new() } else { absolutes[first..].to_vec() };
        absolutes.truncate(first);
        (!escaped.is_empty() || !floats.is_empty()).then(|| Rc::new(Escaping { floats, absolutes: escaped }))
    }

    /// Lays out a container's children by the algorithm that its `display` names.
    pub fn fill(&mut self, space: &Space) -> Filled {
        match space.style.display {
            _ if space.node.intrinsic().is_some() => {
                self.flow(space);
                Filled { max_content: space.query.model.width, ..Filled::default() }
            }
            Display::Flex | Display::InlineFlex => self.flex(space),
            Display::Grid | Display::InlineGrid => self.grid(space),
            Display::Table | Display::InlineTable => self.table(space),
            _ => self.flow(space),
        }
    }
}

fn is_empty_block(node: &Styled) -> bool {
    let style = &node.style.layout;
    node.children.is_empty()
        && matches!(node.content, Content::Children)
        && !(arranges_items(style) || may_scroll(style) || style.aspect_ratio.is_some())
}
