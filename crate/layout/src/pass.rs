//! One pass over the tree: asks boxes about their content through the cache.

use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use footlight_paint::{Edges, Vec2};
use footlight_style::{Display, Float, LayoutStyle};
use footlight_text::Fonts;

use crate::cache::{Answer, Baseline, Escaping, Query, Settled};
use crate::flow::{FloatBox, Line};
use crate::model::{Containing, Limits, Specified, content_size, may_scroll};
use crate::{Axis, BoxModel, Content, Geometry, Layout, NodeId, Pieces, Role, Scrollbars, State, Tree};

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

pub(crate) struct Pass<'a> {
    pub layout: &'a mut Layout,
    pub tree: &'a dyn Tree,
    pub fonts: &'a Fonts,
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
    pub lines: Vec<Line>,
}

/// The space that a container gives its content.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub node: NodeId,
    pub style: &'a LayoutStyle,
    pub query: &'a Query,
    pub mode: Mode,
    /// The content box's corner, from the border box's.
    pub corner: Vec2,
    /// The content box less the scrollbars.
    pub inner: Containing,
    /// The room that the scrollbars take.
    pub scrollbars: Vec2,
    /// The floats from outside that reach into the box.
    pub intruding: &'a [FloatBox],
    /// Content that reaches this far down needs a scrollbar, so the rest of it is not worth measuring.
    pub give_up_below: f32,
}

/// What a container's content came to. Positions are from the corner of its border box.
#[derive(Default)]
pub(crate) struct Filled {
    /// The content height that an auto height stands for.
    pub height: f32,
    /// The content size, where the algorithm overrules the box model.
    pub size: Option<Vec2>,
    pub reach: Vec2,
    pub baseline: Option<Baseline>,
    pub max_content: f32,
    /// Whether any height of the container leaves it as it is.
    pub ignores_height: bool,
    /// Whether it is only unbroken lines from the left edge, which any width that holds them leaves as they are.
    pub ignores_width: bool,
    pub floats: Vec<FloatBox>,
}

impl Filled {
    fn content_size(&self, model: &BoxModel) -> Vec2 {
        self.size.unwrap_or(Vec2::new(model.width, model.used_height(self.height)))
    }
}

impl Space<'_> {
    /// The container's own content width, which is its max-content width too, unless it is auto or a percentage.
    pub fn fixed_width(&self) -> Option<f32> {
        content_size(self.style, self.style.width, None, self.query.model.edges().horizontal())
    }

    /// A container's own width overrules its content's, unless it is a percentage. Percentage limits count as 0.
    pub fn limit_max_content(&self, content: f32) -> f32 {
        let edges = self.query.model.edges().horizontal();
        Limits::of(self.style, Axis::X, Some(0.0), edges).clamp(self.fixed_width().unwrap_or(content))
    }

    /// Whether the container is asked for its min-content width, which only a grid needs.
    pub fn wants_min_content(&self) -> bool {
        self.mode == Mode::Intrinsic && self.query.model.width == 0.0
    }
}

impl<'a> Pass<'a> {
    pub fn begin(layout: &'a mut Layout, tree: &'a dyn Tree, fonts: &'a Fonts) -> Self {
        layout.now += 1;
        Self { layout, tree, fonts }
    }

    pub fn state(&mut self, node: NodeId) -> &mut State {
        if !self.layout.nodes.contains_key(node) {
            self.layout.nodes.insert(node, State::default());
        }
        &mut self.layout.nodes[node]
    }

    pub fn specified(&mut self, node: NodeId, containing: Containing) -> Specified<'a> {
        self.specified_with_base(node, containing, Some(containing.width))
    }

    /// `base` is what percentages in the width and its limits are of. With none, they are `auto`.
    pub fn specified_with_base(&mut self, node: NodeId, containing: Containing, base: Option<f32>) -> Specified<'a> {
        let intrinsic = match self.tree.content(node) {
            Content::Replaced(intrinsic) => Some(intrinsic),
            _ => None,
        };
        let mut specified = Specified::with_base(&self.tree.style(node).layout, containing, base, intrinsic);
        if specified.style.aspect_ratio.is_some() && intrinsic.is_none() {
            self.widen_ratio_for_content(node, &mut specified);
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
        if matches!(specified.style.display, Display::Flex | Display::InlineFlex) {
            query.outer_height = specified.containing.height.filter(|_| model.height.is_none());
            if mode != Mode::Intrinsic {
                query.extra_width = specified.limits[0].clamp(model.width) - model.width;
            }
        }
        self.format(node, query, mode)
    }

    pub fn format(&mut self, node: NodeId, query: Query, mode: Mode) -> Answer {
        let now = self.layout.now;
        let cache = &mut self.state(node).cache;
        if let Some(answer) = cache.get(&query, mode, now).or_else(|| cache.estimate(&query, mode, now)) {
            return answer;
        }
        let ((answer, settled), mode) = match cache.get_settled(&query, mode, now) {
            Some((settled @ Settled { height, reach, .. }, baseline, mode)) => {
                let filled = Filled { height, reach, baseline, ignores_height: true, ..Filled::default() };
                let answer = self.enclose(node, &query.model, mode, &filled, Scrollbars::default());
                ((answer, Some(settled)), mode)
            }
            None => {
                let mode = if mode == Mode::Likely { Mode::Place } else { mode };
                (self.compute(node, &query, mode, &[]), mode)
            }
        };
        self.state(node).cache.insert(query, mode, answer.clone(), settled, now);
        answer
    }

    /// Lays out a block that floats from outside reach into. They are no part of a query, so nothing is cached.
    pub fn format_among(&mut self, node: NodeId, query: Query, mode: Mode, floats: &[FloatBox]) -> Answer {
        let cache = &mut self.state(node).cache;
        cache.bypassed = true;
        if mode == Mode::Place {
            cache.unplace();
        }
        self.compute(node, &query, mode, floats).0
    }

    fn compute(
        &mut self,
        node: NodeId,
        query: &Query,
        mode: Mode,
        intruding: &[FloatBox],
    ) -> (Answer, Option<Settled>) {
        self.layout.boxes_laid_out += 1;
        let style = self.tree.style(node);
        let has_ratio = style.layout.aspect_ratio.is_some() && mode != Mode::Intrinsic;
        let with_ratio = if has_ratio { self.with_height_from_ratio(node, query) } else { None };
        let query = with_ratio.as_ref().unwrap_or(query);
        let (first_absolute, first_position) =
            (self.layout.scratch.absolutes.len(), self.layout.scratch.positions.len());
        let (mut filled, scrollbars) = self.fill_with_scrollbars(node, query, mode, intruding);
        filled.ignores_height &= !may_scroll(&style.layout);

        let mut answer = self.enclose(node, &query.model, mode, &filled, scrollbars);
        if mode == Mode::Place {
            self.settle_positions(first_position, node, filled.content_size(&query.model));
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

    /// Puts a box around its content.
    fn enclose(
        &mut self,
        node: NodeId,
        model: &BoxModel,
        mode: Mode,
        filled: &Filled,
        scrollbars: Scrollbars,
    ) -> Answer {
        let (style, content) = (self.tree.style(node), filled.content_size(model));
        let size = content + model.edges().size();
        if mode == Mode::Place {
            let client = content + model.padding.size() - scrollbars.size();
            let scroll_size = client.max(filled.reach - model.border.top_left());
            let (border, padding) = (model.border, model.padding);
            let holds_absolutes = style.contains_absolute() || self.stands_alone(node);
            self.set_shape(
                node,
                Geometry { size, border, padding, scroll_size, scrollbars, holds_absolutes, ..Geometry::default() },
            );
            self.state(node).pieces = Pieces::None;
        }
        Answer {
            size,
            reach: if style.layout.hides_overflow() { size } else { size.max(filled.reach) },
            baseline: filled.baseline,
            max_content: if mode == Mode::Intrinsic { filled.max_content } else { 0.0 },
            ignores_height: filled.ignores_height,
            escaping: None,
        }
    }

    /// Queues the absolute boxes from `first` on if the box contains them, and gives what is left for its ancestors.
    fn hand_up(&mut self, node: NodeId, mode: Mode, first: usize, floats: Vec<FloatBox>) -> Option<Rc<Escaping>> {
        let holds_absolutes = self.tree.style(node).contains_absolute() || self.stands_alone(node);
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
            _ if matches!(self.tree.content(space.node), Content::Replaced(_)) => {
                self.flow(space);
                Filled { max_content: space.query.model.width, ..Filled::default() }
            }
            Display::Flex | Display::InlineFlex => self.flex(space),
            Display::Grid | Display::InlineGrid => self.grid(space),
            Display::Table | Display::InlineTable => self.table(space),
            _ => self.flow(space),
        }
    }

    /// Whether the node is a root or a part: nothing in it escapes.
    fn stands_alone(&self, node: NodeId) -> bool {
        self.layout.nodes.get(node).is_some_and(|state| matches!(state.role, Role::Root | Role::Part))
    }
}
