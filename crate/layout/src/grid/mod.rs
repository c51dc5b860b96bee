//! Grid containers, as CSS defines them. Taffy sizes the tracks and aligns the items of one container; whatever it
//! asks about an item is answered through our own cache.

mod solver;
mod styles;

use footlight_paint::{Edges, Vec2};
use footlight_style::Display;
use taffy::{AvailableSpace, Direction, LayoutInput, RequestedAxis, RunMode, Size, Style};

use self::solver::Solver;
use self::styles::Formulas;
use crate::cache::{Baseline, Source};
use crate::model::{Containing, Limits, is_absolute};
use crate::pass::{Filled, Mode, Pass, Space};
use crate::{BoxModel, Content, NodeId, leaves};

/// How deep grids nest. Each takes several times the stack that another box does, and a browser's stack is small.
const MAX_DEPTH: usize = 32;

struct Item<'a> {
    holds: Holds<'a>,
    style: Style,
    /// The grid area, as far as it is known.
    area: Containing,
    /// The content size that it came to with an auto height, if fixing it at that size would change nothing.
    measured: Option<Vec2>,
    /// The border box, from the container's content corner.
    corner: Vec2,
    size: Vec2,
    margin: Edges<f32>,
}

#[derive(Clone, Copy)]
enum Holds<'a> {
    Element(NodeId),
    /// A run of text and breaks, which is an item with no box of its own.
    Text(&'a [NodeId]),
}

impl<'a> Pass<'a> {
    pub(crate) fn grid(&mut self, space: &Space) -> Filled {
        let is_intrinsic = space.mode == Mode::Intrinsic;
        if let Some(max_content) = space.fixed_width().filter(|_| is_intrinsic) {
            return Filled { max_content, ..Filled::default() };
        }
        let lineage = std::iter::successors(Some(space.node), |&node| self.tree.parent(node));
        let is_grid =
            |&node: &NodeId| matches!(self.tree.style(node).layout.display, Display::Grid | Display::InlineGrid);
        if lineage.filter(is_grid).count() > MAX_DEPTH {
            for &child in self.tree.children(space.node) {
                self.refuse(space, child, "grids nest too deep");
            }
            return Filled::default();
        }
        let model = &space.query.model;
        let mut formulas = Formulas::default();
        let limits = if space.inner.height.is_some() { Limits::default() } else { model.height_limits };
        let is_mirrored = self.is_mirrored(space);
        let direction = if is_mirrored { Direction::Rtl } else { Direction::Ltr };
        let style = Style { direction, ..formulas.container(space.style, limits) };
        let mut items = self.grid_items(space, &mut formulas);
        let size = Solver { pass: self, space, style, formulas, items: &mut items }.solve(taffy_input(space));
        if is_intrinsic {
            return Filled { max_content: space.limit_max_content(size.x), ..Filled::default() };
        }
        if is_mirrored {
            let shift = space.shift_into_reach(items.iter().map(|item| item.corner.x));
            items.iter_mut().for_each(|item| item.corner.x += shift);
        }
        let height = size.y + space.scrollbars.y;
        let size = Vec2::new(model.width, model.used_height(height));
        let mut filled = Filled { height: height - space.scrollbars.y, size: Some(size), ..Filled::default() };
        items.iter().for_each(|item| self.place_grid_item(space, item, &mut filled));
        filled
    }

    fn grid_items(&mut self, space: &Space, formulas: &mut Formulas) -> Vec<Item<'a>> {
        let tree = self.tree;
        let is_text = |node| matches!(tree.content(node), Content::Text(_) | Content::LineBreak);
        let is_blank =
            |&node: &NodeId| matches!(tree.content(node), Content::Text(text) if text.trim_ascii().is_empty());
        let children = tree.children(space.node);
        let mut items = Vec::with_capacity(children.len());
        for run in children.chunk_by(|&a, &b| is_text(a) && is_text(b)) {
            let (first, style) = (run[0], &tree.style(run[0]).layout);
            let (holds, style) = if is_text(first) && !run.iter().all(is_blank) {
                (Holds::Text(run), Style::DEFAULT)
            } else if is_text(first) || style.display == Display::None {
                run.iter().for_each(|&node| self.omit(space, node));
                continue;
            } else if is_absolute(style) {
                // It rests in the padding box if that is its containing block.
                let holds_it = tree.style(space.node).contains_absolute();
                self.defer_absolute(
                    space,
                    first,
                    if holds_it { space.query.model.border.top_left() } else { space.corner },
                );
                continue;
            } else {
                (Holds::Element(first), formulas.item(style, tree.content(first), space.style))
            };
            let (corner, size, margin) = (Vec2::ZERO, Vec2::ZERO, Edges::ZERO);
            items.push(Item { holds, style, area: space.inner, measured: None, corner, size, margin });
        }
        items
    }

    fn place_grid_item(&mut self, space: &Space, item: &Item, filled: &mut Filled) {
        let offset = space.corner + item.corner;
        match item.holds {
            Holds::Element(node) => {
                let specified = self.specified(node, item.area);
                let content = (item.size - (specified.style.border + specified.padding).size()).max(Vec2::ZERO);
                let model = BoxModel { margin: item.margin, ..specified.with_size(content, item.measured) };
                let answer = self.format_in(node, &model, &specified, space.mode);
                self.adopt_item(space, node, &answer, offset, item.margin, filled);
            }
            Holds::Text(run) => {
                let text = self.flow_text(space, run, offset, item.size.x, space.mode);
                filled.reach = filled.reach.max(text.reach);
                filled.baseline =
                    filled.baseline.or(text.baseline.map(|line| Baseline { source: Source::Item, ..line }));
            }
        }
    }

    /// Puts a run of the container's text on lines of its own.
    fn flow_text(&mut self, space: &Space, run: &[NodeId], corner: Vec2, width: f32, mode: Mode) -> Filled {
        let inner = Containing { width, height: None };
        self.flow_over(&Space { corner, inner, mode, give_up_below: f32::INFINITY, ..*space }, run)
    }
}

fn taffy_input(space: &Space) -> LayoutInput {
    let is_intrinsic = space.mode == Mode::Intrinsic;
    let known = Size { width: Some(space.inner.width).filter(|_| !is_intrinsic), height: space.inner.height };
    let unknown = if space.wants_min_content() { AvailableSpace::MinContent } else { AvailableSpace::MaxContent };
    let whole = leaves::input(known, unknown);
    if is_intrinsic {
        LayoutInput { run_mode: RunMode::ComputeSize, axis: RequestedAxis::Horizontal, ..whole }
    } else {
        whole
    }
}
