//! Grid containers, as CSS defines them. Taffy sizes the tracks and aligns the items of one container; whatever it
//! asks about an item is answered through our own cache.

mod solver;
mod styles;

use footlight_paint::{Edges, Vec2};
use footlight_style::{Breadth, Display, LayoutStyle, Track, TrackEntry};
use taffy::{Direction, Style};

use self::solver::Solver;
use self::styles::Formulas;
use crate::cache::{Baseline, Source};
use crate::model::{Containing, Limits, is_absolute};
use crate::pass::{Mode, Pass};
use crate::space::{Filled, Space};
use crate::{BoxModel, Content, NodeId, Styled};

/// How deep grids nest. Each takes several times the stack that another box does, and a browser's stack is small.
const MAX_DEPTH: u8 = 32;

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
    Element(Styled<'a>),
    /// A run of text and breaks, which is an item with no box of its own.
    Text(&'a [NodeId]),
}

impl<'a> Pass<'a> {
    pub(crate) fn grid(&mut self, space: &Space) -> Filled {
        if let Some(max_content) = space.fixed_width().filter(|_| space.mode == Mode::Intrinsic) {
            return Filled { max_content, ..Filled::default() };
        }
        if self.open_grids >= MAX_DEPTH {
            space.node.children.iter().for_each(|&child| self.refuse(space, child, "grids nest too deep"));
            return Filled::default();
        }
        self.open_grids += 1;
        let filled = self.fill_grid(space);
        self.open_grids -= 1;
        filled
    }

    fn fill_grid(&mut self, space: &Space) -> Filled {
        let model = &space.query.model;
        let mut formulas = Formulas::default();
        let limits = if space.inner.height.is_some() { Limits::default() } else { model.height_limits };
        let is_mirrored = self.is_mirrored(space);
        let direction = if is_mirrored { Direction::Rtl } else { Direction::Ltr };
        let style = Style { direction, ..formulas.container(space.style, limits) };
        let mut items = self.grid_items(space, &mut formulas);
        let mut solver = Solver { pass: self, space, style, formulas, items: &mut items, area_left: f32::INFINITY };
        if space.mode == Mode::Intrinsic {
            return Filled { max_content: space.limit_max_content(solver.solve().x), ..Filled::default() };
        }
        let height = match solver.solve_unless_overflowing() {
            Ok(height) => height,
            Err(height) => return Filled { reach: space.corner + Vec2::Y * height, ..sized(space, height) },
        };
        if is_mirrored {
            let shift = space.shift_into_reach(items.iter().map(|item| item.corner.x));
            items.iter_mut().for_each(|item| item.corner.x += shift);
        }
        let fits_own_height = model.height_limits == Limits::default() && rows_ignore_height(space.style);
        let mut filled = Filled { fits_own_height, ..sized(space, height) };
        items.iter().for_each(|item| self.place_grid_item(space, item, &mut filled));
        filled
    }

    fn grid_items(&mut self, space: &Space, formulas: &mut Formulas) -> Vec<Item<'a>> {
        let tree = self.tree;
        let is_text = |node: &Styled| matches!(node.content, Content::Text(_) | Content::LineBreak);
        let is_blank =
            |&node: &NodeId| matches!(tree.node(node).content, Content::Text(text) if text.trim_ascii().is_empty());
        let children = tree.node(space.node.id).children;
        let mut items = Vec::with_capacity(children.len());
        for run in children.chunk_by(|&a, &b| is_text(&tree.node(a)) && is_text(&tree.node(b))) {
            let (first, node) = (run[0], tree.node(run[0]));
            let style = &node.style.layout;
            let (holds, style) = if is_text(&node) && !run.iter().all(is_blank) {
                (Holds::Text(run), Style::DEFAULT)
            } else if is_text(&node) || style.display == Display::None {
                run.iter().for_each(|&node| self.omit(space, node));
                continue;
            } else if is_absolute(style) {
                // It rests in the padding box if that is its containing block.
                let holds_it = space.node.style.contains_absolute();
                self.defer_absolute(
                    space,
                    first,
                    if holds_it { space.query.model.border.top_left() } else { space.corner },
                );
                continue;
            } else {
                (Holds::Element(node), formulas.item(style, node.content, space.style))
            };
            let (corner, size, margin) = (Vec2::ZERO, Vec2::ZERO, Edges::ZERO);
            items.push(Item { holds, style, area: space.inner, measured: None, corner, size, margin });
        }
        items
    }

    fn place_grid_item(&mut self, space: &Space, item: &Item<'a>, filled: &mut Filled) {
        let offset = space.corner + item.corner;
        match item.holds {
            Holds::Element(node) => {
                let specified = self.specified(&node, item.area);
                let content = (item.size - (specified.style.border + specified.padding).size()).max(Vec2::ZERO);
                let model = BoxModel { margin: item.margin, ..specified.with_size(content, item.measured) };
                let answer = self.format_in(node.id, &model, &specified, space.mode);
                self.adopt_item(space, node.id, &answer, offset, item.margin, filled);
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

/// The result for rows that come to `height`. An auto height makes room for the scrollbar below them.
fn sized(space: &Space, height: f32) -> Filled {
    let model = &space.query.model;
    Filled {
        height,
        size: Some(Vec2::new(model.width, model.used_height(height + space.scrollbars.y))),
        ..Filled::default()
    }
}

/// Whether the rows come out the same whether or not the grid's height is known.
fn rows_ignore_height(style: &LayoutStyle) -> bool {
    let is_plain =
        |track: &Track| track.min == track.max && matches!(track.min, Breadth::Length(size) if !size.has_percent());
    let is_plain_entry = |entry: &TrackEntry| match entry {
        TrackEntry::Name(_) => true,
        TrackEntry::Track(track) => is_plain(track),
        TrackEntry::Repeat(..) => false,
    };
    !style.row_gap.has_percent()
        && style.grid.template[1].iter().all(is_plain_entry)
        && style.grid.auto_tracks[1].iter().all(is_plain)
}
