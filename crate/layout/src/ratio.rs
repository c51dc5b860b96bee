//! `aspect-ratio`: an auto size follows the other one.

use footlight_paint::Vec2;
use footlight_style::{BoxSizing, LayoutStyle, Length};

use crate::cache::Query;
use crate::model::{Limits, Specified};
use crate::pass::{Mode, Pass};
use crate::{Axis, Intrinsic, NodeId, Styled};

/// The content size across `axis` that goes with the content size `size` along it, if the box has a ratio.
fn transfer(style: &LayoutStyle, edges: Vec2, axis: Axis, size: f32) -> Option<f32> {
    let aspect = style.aspect_ratio?;
    let edges = if style.box_sizing == BoxSizing::BorderBox && !aspect.is_fallback { edges } else { Vec2::ZERO };
    let factor = if axis == Axis::X { aspect.ratio.recip() } else { aspect.ratio };
    Some(((size + edges[axis as usize]) * factor - edges[axis.other() as usize]).max(0.0))
}

/// Whether the style's ratio overrules that of a replaced element.
pub(crate) fn overrules(style: &LayoutStyle, intrinsic: Intrinsic) -> bool {
    style.aspect_ratio.is_some_and(|aspect| !aspect.is_fallback || intrinsic.ratio.is_none())
}

/// Whether content that needs more room than the ratio gives gets it, along the axis whose minimum is `min`.
fn may_grow(style: &LayoutStyle, min: Length) -> bool {
    min.is_auto() && !style.hides_overflow()
}

impl Specified<'_> {
    /// The content size across `axis` that goes with `size` along it.
    pub fn transfer(&self, axis: Axis, size: f32) -> Option<f32> {
        transfer(self.style, (self.style.border + self.padding).size(), axis, size)
    }

    /// Gives an auto width what the height says of it: its size, or else its limits.
    pub(crate) fn take_width_from_height(&mut self) {
        if self.size[0].is_some() {
            return;
        }
        let [own, vertical] = self.limits;
        let across = |height| self.transfer(Axis::Y, height).map_or(0.0, |width| own.clamp(width));
        match self.size[1].or_else(|| self.pinned_height().map(|height| vertical.clamp(height))) {
            Some(height) => self.size[0] = Some(across(height)),
            None => self.limits[0] = Limits { min: across(vertical.min), max: across(vertical.max) },
        }
    }

    /// Sizes a replaced element by the style's ratio. With neither side given, it keeps its own width.
    pub(crate) fn size_replaced_by_ratio(&mut self, intrinsic: Intrinsic) {
        self.take_width_from_height();
        let width = *self.size[0].get_or_insert(self.limits[0].clamp(intrinsic.size.x.max(0.0)));
        self.size[1] = self.size[1].or(self.transfer(Axis::X, width).map(|height| self.limits[1].clamp(height)));
    }
}

impl Pass<'_> {
    /// A width that comes from the ratio is never below the content's least, if it [may grow](may_grow).
    pub(crate) fn widen_ratio_for_content(&mut self, node: NodeId, specified: &mut Specified) {
        let style = specified.style;
        if let Some(width) = specified.size[0].filter(|_| style.width.is_auto() && may_grow(style, style.min_width)) {
            specified.size[0] = Some(specified.limits[0].clamp(width.max(self.intrinsic_width(node, specified, 0.0))));
        }
    }

    /// The query with an auto height fixed by the box's ratio, or by its content if that is taller and it may grow.
    pub(crate) fn with_height_from_ratio(&mut self, node: &Styled, query: &Query) -> Option<Query> {
        let (style, model) = (&node.style.layout, &query.model);
        let mut height =
            transfer(style, model.edges().size(), Axis::X, model.width).filter(|_| model.height.is_none())?;
        if may_grow(style, style.min_height) {
            let first_absolute = self.layout.scratch.absolutes.len();
            height = height.max(self.fill_box(node, query, Mode::Measure, &[]).0.height);
            self.layout.scratch.absolutes.truncate(first_absolute);
        }
        let mut fixed = *query;
        fixed.model.height = Some(model.height_limits.clamp(height));
        Some(fixed)
    }
}
