//! Decorators: what an element paints between its border and its content, and what a mask is made of.
//!
//! Each becomes ordinary primitives, so none costs a draw call. One whose image has yet to arrive paints nothing.

mod gradient;
mod image;
mod sheen;
mod text;
mod tiles;

use footlight_dom::NodeId;
use footlight_layout::{Fragment, Geometry};
use footlight_paint::{Edges, Rect, RoundedRect, Shader, Vec2};
use footlight_style::{Decorator, DecoratorKind, Length, PaintArea};

pub(crate) use self::sheen::Sheens;
use super::{Painter, fitted_radii, snapped_box};
use crate::scene::Sources;

impl Painter<'_> {
    /// The first layer is on top.
    pub(crate) fn decorators(&mut self, layers: &[Decorator]) {
        for layer in layers.iter().rev() {
            let area = self.paint_area(layer.area);
            if !area.rect.is_empty() || matches!(layer.kind, DecoratorKind::Text { .. }) {
                self.decorator(layer, area);
            }
        }
    }

    /// Gradients and shaders follow rounded corners; as in RmlUi, images and text do not.
    fn decorator(&mut self, layer: &Decorator, area: RoundedRect) -> Option<()> {
        let rect = area.rect;
        match layer.kind {
            DecoratorKind::Image { tile, fit, align } => self.fitted_image(rect, tile, fit, align)?,
            DecoratorKind::TiledHorizontal(tiles) => self.tiled_horizontal(rect, tiles)?,
            DecoratorKind::TiledVertical(tiles) => self.tiled_vertical(self.displaced_by_border(rect), tiles)?,
            DecoratorKind::TiledBox(ref tiles) => self.tiled_box(rect, **tiles)?,
            DecoratorKind::Ninepatch { outer, inner, edges } => self.ninepatch(rect, outer, inner, edges)?,
            DecoratorKind::StraightGradient { vertical, start, stop } => {
                self.straight_gradient(area, vertical, [start, stop]);
            }
            DecoratorKind::Gradient { shape, repeating, ref stops } => self.gradient(area, shape, repeating, stops),
            DecoratorKind::Shader(name) => self.shader(area, Shader::named(name.as_str())?),
            DecoratorKind::Text { .. } => self.label(layer)?,
            DecoratorKind::Svg { source, crop_to_content } => {
                self.artwork(rect, self.sources.widgets.vectors.decorator(source, crop_to_content)?);
            }
        }
        Some(())
    }

    /// RmlUi moves `tiled-vertical` right and down from its paint area, by the border's widths.
    fn displaced_by_border(&self, rect: Rect) -> Rect {
        rect.translate(main_box(self.sources, self.node, self.geometry).border.top_left())
    }

    /// On whole pixels, with what the border and padding leave of the corners' curves.
    fn paint_area(&self, area: PaintArea) -> RoundedRect {
        let main = main_box(self.sources, self.node, self.geometry);
        let inset = inset_of(area, &main);
        let rect = snapped_box(main.rect.inset(inset), self.fraction);
        let radii = self.sources.dom.style(self.node).paint.border_radius;
        let radii = fitted_radii(radii, rect.size()).to_array();
        let Edges { top, right, bottom, left } = inset;
        let depths = [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from);
        RoundedRect { rect, radii: std::array::from_fn(|corner| (radii[corner] - depths[corner]).max(Vec2::ZERO)) }
    }
}

/// Around what an element's decorators paint outside it, which only text can, from its corner.
#[inline]
pub(super) fn ink(sources: &Sources, node: NodeId, geometry: &Geometry) -> Rect {
    let labels = sources.dom.style(node).paint.decorator.iter();
    labels.filter_map(|layer| text::ink(sources, node, geometry, layer)).fold(Rect::NOTHING, Rect::union)
}

/// RmlUi decorates only the first line's box of an inline element.
fn main_box(sources: &Sources, node: NodeId, geometry: &Geometry) -> Fragment {
    let whole = Fragment { rect: geometry.border_box(), border: geometry.border, padding: geometry.padding };
    sources.layout.fragments(node).first().copied().unwrap_or(whole)
}

fn inset_of(area: PaintArea, main: &Fragment) -> Edges<f32> {
    match area {
        PaintArea::BorderBox => Edges::ZERO,
        PaintArea::PaddingBox => main.border,
        PaintArea::ContentBox => main.border + main.padding,
    }
}

/// A horizontal and a vertical length, with percentages taken of `base`.
fn resolve([x, y]: [Length; 2], base: Vec2) -> Vec2 {
    Vec2::new(x.resolve_or_zero(base.x), y.resolve_or_zero(base.y))
}
