//! Runs Taffy's grid algorithm on one container, and measures the items for it.

use footlight_paint::{Edges, Vec2};
use taffy::{
    AvailableSpace, Baselines, CalcHandle, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree, NodeId,
    Rect, RequestedAxis, RunMode, Size, Style,
};

use super::styles::Formulas;
use super::{Holds, Item};
use crate::leaves::{self, items_are_children};
use crate::model::Containing;
use crate::pass::{Mode, Pass, UNBOUNDED_WIDTH};
use crate::space::Space;
use crate::{Axis, Styled};

/// An item's id is its index.
pub(super) struct Solver<'s, 'a> {
    pub pass: &'s mut Pass<'a>,
    pub space: &'s Space<'s>,
    pub style: Style,
    pub formulas: Formulas,
    pub items: &'s mut [Item<'a>],
    /// Once items of this much area have been measured, the rest are taken to have no height.
    pub area_left: f32,
}

impl<'a> Solver<'_, 'a> {
    /// Sets each item's box, and returns the container's content size.
    pub fn solve(&mut self) -> Vec2 {
        let (space, container) = (self.space, NodeId::from(self.items.len()));
        let is_intrinsic = space.mode == Mode::Intrinsic;
        let known = Size { width: Some(space.inner.width).filter(|_| !is_intrinsic), height: space.inner.height };
        let unknown = if space.wants_min_content() { AvailableSpace::MinContent } else { AvailableSpace::MaxContent };
        let mut input = leaves::input(known, unknown);
        if is_intrinsic {
            (input.run_mode, input.axis) = (RunMode::ComputeSize, RequestedAxis::Horizontal);
        }
        let size = taffy::compute_grid_layout(self, container, input).size;
        Vec2::new(size.width, size.height)
    }

    /// Solves the grid and gives its height, unless its first items alone pass [`Space::give_up_below`]: then the error
    /// is how far down they reach.
    pub fn solve_unless_overflowing(&mut self) -> Result<f32, f32> {
        let room = self.space.give_up_below - self.space.corner.y;
        self.area_left = room.max(1.0) * self.space.inner.width.max(1.0);
        let height = self.solve().y;
        if self.area_left >= 0.0 {
            return Ok(height);
        }
        let bottom = self.items.iter().map(|item| item.corner.y + item.size.y).fold(0.0, f32::max);
        let reach = if self.space.inner.height.is_some() { bottom } else { bottom.min(height) };
        if reach > room {
            return Err(reach);
        }
        self.area_left = f32::INFINITY;
        Ok(self.solve().y)
    }

    fn measure_element(&mut self, index: usize, element: &Styled<'a>, input: &LayoutInput) -> (Vec2, Option<f32>) {
        let node = element.id;
        let (pass, item) = (&mut *self.pass, &mut self.items[index]);
        item.area = Containing { width: input.parent_size.width.unwrap_or(0.0), height: input.parent_size.height };
        if let Size { width: Some(width), height: Some(height) } = input.known_dimensions {
            return (Vec2::new(width, height), None);
        }
        // Until the area is known, a percentage of it is as good as none, except that it lets an image shrink away.
        let shrinks_away = element.intrinsic().is_some() && input.available_space.width == AvailableSpace::MinContent;
        let specified =
            pass.specified_with_base(element, item.area, input.parent_size.width.or(shrinks_away.then_some(0.0)));
        let edges = (specified.style.border + specified.padding).size();
        let known = [input.known_dimensions.width, input.known_dimensions.height];
        let [width, height] = [0, 1].map(|axis| known[axis].map(|size| (size - edges[axis]).max(0.0)));
        let width = width.or(specified.size[0]).unwrap_or_else(|| {
            let from_height = height.and_then(|height| specified.transfer(Axis::Y, height));
            let fitted = || fit(input, edges.x, |width| pass.intrinsic_width(node, &specified, width));
            specified.limits[0].clamp(from_height.unwrap_or_else(fitted))
        });
        let wants_baseline = input.run_mode == RunMode::PerformLayout && height.is_none();
        match height.or(specified.size[1].filter(|_| !wants_baseline)) {
            _ if input.axis == RequestedAxis::Horizontal => (Vec2::new(width, 0.0) + edges, None),
            Some(height) => (Vec2::new(width, height) + edges, None),
            None if self.area_left < 0.0 => (Vec2::new(width + edges.x, 0.0), None),
            None => {
                let model = specified.with_width(width);
                let answer = pass.format_in(node, &model, &specified, self.space.mode.measuring(known[0].is_some()));
                self.area_left -= answer.size.x * answer.size.y;
                item.measured = (answer.ignores_height && model.height.is_none()).then_some(answer.size - edges);
                (answer.size, answer.baseline.map(|baseline| baseline.y))
            }
        }
    }

    fn measure_text(&mut self, run: &[crate::NodeId], input: &LayoutInput) -> (Vec2, Option<f32>) {
        let mut flow = |width| self.pass.flow_text(self.space, run, Vec2::ZERO, width, Mode::Measure);
        // Text breaks at the whole pixel below its room.
        let width =
            input.known_dimensions.width.unwrap_or_else(|| fit(input, 0.0, |width| flow(width).max_content.ceil()));
        let text = flow(width);
        (Vec2::new(width, input.known_dimensions.height.unwrap_or(text.height)), text.baseline.map(|line| line.y))
    }
}

/// The content width that suits the room, given how wide the content comes out when it is laid out at some width.
fn fit(input: &LayoutInput, edges: f32, mut laid_out_at: impl FnMut(f32) -> f32) -> f32 {
    match input.available_space.width {
        // To find a baseline Taffy asks for the narrowest layout, but ours is that of the last line.
        AvailableSpace::MinContent if input.run_mode == RunMode::ComputeSize => laid_out_at(0.0),
        AvailableSpace::Definite(room) => match laid_out_at(UNBOUNDED_WIDTH) {
            widest if widest <= room - edges => widest,
            _ => laid_out_at(0.0).max(room - edges),
        },
        _ => laid_out_at(UNBOUNDED_WIDTH),
    }
}

items_are_children!(Solver<'_, '_>);

impl LayoutPartialTree for Solver<'_, '_> {
    type CoreContainerStyle<'s>
        = &'s Style
    where
        Self: 's;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        self.items.get(usize::from(node)).map_or(&self.style, |item| &item.style)
    }

    // Taffy would inline this wherever it reads a length.
    #[cold]
    #[inline(never)]
    fn resolve_calc_value(&self, handle: CalcHandle, base: f32) -> f32 {
        self.formulas.resolve(handle, base)
    }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        let (item, Rect { left, right, top, bottom }) = (&mut self.items[usize::from(node)], layout.margin);
        item.corner = Vec2::new(layout.location.x, layout.location.y);
        item.size = Vec2::new(layout.size.width, layout.size.height);
        item.margin = Edges { top, right, bottom, left };
    }

    #[inline(never)]
    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        let (size, baseline) = match self.items[usize::from(node)].holds {
            Holds::Element(element) => self.measure_element(usize::from(node), &element, &input),
            Holds::Text(run) => self.measure_text(run, &input),
        };
        let output = LayoutOutput::from_outer_size(Size { width: size.x, height: size.y });
        LayoutOutput { baselines: Baselines::from_first(baseline), ..output }
    }
}

impl LayoutGridContainer for Solver<'_, '_> {
    type GridContainerStyle<'s>
        = &'s Style
    where
        Self: 's;
    type GridItemStyle<'s>
        = &'s Style
    where
        Self: 's;

    fn get_grid_container_style(&self, _: NodeId) -> &Style {
        &self.style
    }

    fn get_grid_child_style(&self, node: NodeId) -> &Style {
        &self.items[usize::from(node)].style
    }
}
