//! Flex containers. Taffy flexes and aligns; this module makes its input and its result what RmlUi's would be.

mod item;
mod lines;
mod precedent;
mod solver;

use footlight_paint::Vec2;
use footlight_style::{AlignContent, Display, FlexDirection, FlexWrap, Length};

use self::item::{Container, Item};
use self::lines::{longest_line, stretch_by_whole_pixels};
pub(crate) use self::precedent::Precedents;
use self::solver::Row;
use crate::Axis;
use crate::model::{Containing, Limits, is_absolute, is_flex, reads_containing_height, sides};
use crate::pass::{Mode, Pass};
use crate::space::{Filled, Space};

impl<'a> Pass<'a> {
    pub(crate) fn flex(&mut self, space: &Space) -> Filled {
        if let Some(max_content) = space.fixed_width().filter(|_| space.mode == Mode::Intrinsic) {
            return Filled { max_content, ..Filled::default() };
        }
        let (style, limits) = (space.style, space.query.model.height_limits);
        let main = if matches!(style.flex_direction, FlexDirection::Row | FlexDirection::RowReverse) {
            Axis::X
        } else {
            Axis::Y
        };
        // A container that was given a size outside its own limits keeps it, but flexes its items within them.
        let width = (space.inner.width + space.query.extra_width).max(0.0);
        let (inner, limited) =
            (space.inner, Containing { width, height: space.inner.height.map(|height| limits.clamp(height)) });
        let containing = Containing { height: inner.height.or(space.query.outer_height), ..inner };
        let base =
            Vec2::new(if space.mode == Mode::Intrinsic { 0.0 } else { inner.width }, inner.height.unwrap_or(0.0));
        let container = Container {
            style,
            main,
            inner,
            containing,
            base,
            mode: space.mode,
            wants_min_content: space.wants_min_content(),
        };
        let mut items = self.flex_items(space, &container);
        if items.is_empty() {
            return sized(space, 0.0);
        }
        let gap =
            turn(Vec2::new(style.column_gap.resolve_or_zero(base.x), style.row_gap.resolve_or_zero(base.y)), main);
        if space.mode == Mode::Intrinsic {
            return Filled { max_content: self.flex_max_content(&mut items, &container, gap.x), ..Filled::default() };
        }

        let wraps = style.flex_wrap != FlexWrap::Nowrap;
        let main_size = limited.along(main).unwrap_or_else(|| {
            limits.clamp(longest_line(&mut items, gap.x, if wraps { limits.max } else { f32::INFINITY }))
        });
        let reversed = [
            matches!(style.flex_direction, FlexDirection::RowReverse | FlexDirection::ColumnReverse),
            style.flex_wrap == FlexWrap::WrapReverse,
        ];
        let is_mirrored = self.is_mirrored(space);
        let flipped = [reversed[0] ^ (is_mirrored && main == Axis::X), reversed[1] ^ (is_mirrored && main == Axis::Y)];
        for item in &mut items {
            for (measures, _) in [&mut item.main, &mut item.cross].into_iter().zip(flipped).filter(|(_, flips)| *flips)
            {
                measures.margin.reverse();
            }
        }
        let mut row = Row {
            justify_content: style.justify_content,
            align_content: style.align_content,
            reversed,
            wraps,
            main_size,
            cross_size: if wraps { limited } else { inner }.along(main.other()),
            gap,
        };
        let stretches_lines = wraps
            && matches!(style.align_content, AlignContent::Stretch | AlignContent::Normal)
            && row.cross_size.is_some();
        let natural = stretches_lines.then(|| self.solve(&Row { cross_size: None, ..row }, &mut items, &container));
        let mut cross_size = self.solve(&row, &mut items, &container);
        if row.cross_size.is_none() && !wraps && limits.clamp(cross_size) != cross_size {
            row.cross_size = Some(limits.clamp(cross_size));
            cross_size = self.solve(&row, &mut items, &container);
        }
        let line_limit = if wraps { main_size } else { f32::INFINITY };
        if let Some(natural) = natural.filter(|&natural| natural < cross_size) {
            stretch_by_whole_pixels(&mut items, gap.x, line_limit, cross_size - natural);
        }
        self.align_baselines(&mut items, gap.x, line_limit);

        let extent = Vec2::new(main_size, row.cross_size.unwrap_or(limits.clamp(cross_size)));
        let mut filled = sized(space, limits.clamp(turn(extent, main).y));
        for item in &mut items {
            if item.stretches() {
                item.size.y = item.cross.limits.clamp((item.size.y - item.cross.edges).max(0.0)) + item.cross.edges;
            }
            if !wraps && item.cross.margin[0].is_none() {
                // An auto margin never goes below 0.
                item.corner.y = item.corner.y.max(0.0);
            }
            item.corner = Vec2::select(flipped.into(), extent - item.corner - item.size, item.corner);
        }
        if is_mirrored {
            let shift = space.shift_into_reach(items.iter().map(|item| turn(item.corner, main).x));
            items.iter_mut().for_each(|item| item.corner += turn(Vec2::new(shift, 0.0), main));
        }
        filled.fits_own_height = !wraps && limits == Limits::default() && !style.row_gap.has_percent();
        for item in &items {
            self.place_flex_item(space, item, main, &mut filled);
        }
        filled
    }

    fn flex_items(&mut self, space: &Space, container: &Container) -> Vec<Item<'a>> {
        let children = space.node.children;
        let mut items = Vec::with_capacity(children.len());
        for &child in children {
            let node = &self.tree.node(child);
            let style = &node.style.layout;
            if node.is_text() {
                self.omit(space, child);
                items.push(Item::bare_text());
            } else if style.display == Display::None {
                self.omit(space, child);
            } else if is_absolute(style) {
                // It rests at the border corner, whatever the alignment.
                self.defer_absolute(space, child, Vec2::ZERO);
            } else {
                items.push(self.flex_item(node, container));
            }
        }
        items
    }

    fn flex_max_content(&mut self, items: &mut [Item], container: &Container, gap: f32) -> f32 {
        if container.main == Axis::X {
            let wraps = container.wants_min_content && container.style.flex_wrap != FlexWrap::Nowrap;
            return longest_line(items, gap, if wraps { 0.0 } else { f32::INFINITY });
        }
        let width = |item: &mut Item| self.natural_cross_size(item, container, 0.0) + item.cross.spacing();
        items.iter_mut().map(width).fold(0.0, f32::max)
    }

    fn place_flex_item(&mut self, space: &Space, item: &Item, main: Axis, filled: &mut Filled) {
        let Some((node, specified)) = &item.content else { return };
        let content = turn(item.size - Vec2::new(item.main.edges, item.cross.edges), main).max(Vec2::ZERO);
        let model = specified.with_size(content, item.measured);
        let answer = self.format_in(*node, &model, specified, space.mode);
        let style = specified.style;
        filled.fits_own_height &= !(reads_containing_height(style)
            || is_flex(style) && !answer.ignores_height
            || sides(style.padding, Axis::Y).into_iter().chain([style.flex_basis]).any(Length::has_percent)
            || style.aspect_ratio.is_some());
        let offset = space.corner + turn(item.corner, main);
        self.adopt_item(space, *node, &answer, offset, model.margin, filled);
    }
}

/// The result for items that come to `height`. Unlike a block's, an auto height makes room for the scrollbar,
/// and yet the items count as overflowing by its thickness.
fn sized(space: &Space, height: f32) -> Filled {
    let model = &space.query.model;
    let size = Vec2::new(model.width, model.height.unwrap_or(height + space.scrollbars.y));
    Filled { height: height - space.scrollbars.y, size: Some(size), ..Filled::default() }
}

/// Converts between (x, y) and (main, cross).
fn turn(vector: Vec2, main: Axis) -> Vec2 {
    if main == Axis::X { vector } else { Vec2::new(vector.y, vector.x) }
}
