//! A box's shadow as one primitive. Its blur is worked out for each pixel, so it needs no layer and breaks no batch.

use super::Primitive;
use super::primitive::{INSET_SHADOW, OUTER_SHADOW};
use crate::{Color, Corners, Edges, Rect, Vec2};

/// The shadow of a rounded box. An outer one is not drawn inside the border box, nor an inset one outside the
/// padding box. As in RmlUi, it is cut there before it is blurred, too: one that is neither moved nor spread is not seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadow {
    /// Its colour where it is solid.
    pub color: Color,
    /// How far it is moved.
    pub offset: Vec2,
    /// How much larger it is than the box, or for an inset one how much smaller its hole is. Round corners follow.
    pub spread: f32,
    /// The standard deviation of its Gaussian blur.
    pub sigma: f32,
    /// Whether it falls inside the box.
    pub inset: bool,
    /// The radii of the border box.
    pub radii: Corners<f32>,
    /// From the primitive's rectangle in to the border box; for an inset one, whose rectangle is the padding box, out.
    pub edges: Edges<f32>,
}

impl Primitive {
    /// The shadow of a box with a `border`. `shadow.edges` is worked out here.
    pub fn shadow(border_box: Rect, border: Edges<f32>, shadow: Shadow) -> Self {
        let Shadow { color, offset, spread, sigma, inset, radii, .. } = shadow;
        let (rect, edges, kind) = if inset {
            (border_box.inset(border), border, INSET_SHADOW)
        } else {
            let rect = border_box.translate(offset).expand(spread + 3.0 * sigma + 1.0);
            let (before, after) = (border_box.min - rect.min, rect.max - border_box.max);
            (rect, [before.y, after.x, after.y, before.x].into(), OUTER_SHADOW)
        };
        let border_colors = bytemuck::cast([offset.x, offset.y, spread, sigma]);
        Self { first: radii.to_array(), second: edges.to_array(), border_colors, kind, ..Self::fill(rect, color) }
    }

    pub(super) fn as_shadow(&self) -> Shadow {
        let [x, y, spread, sigma]: [f32; 4] = bytemuck::cast(self.border_colors);
        let (radii, edges, inset) = (self.first.into(), self.second.into(), self.kind == INSET_SHADOW);
        Shadow { color: self.color, offset: Vec2::new(x, y), spread, sigma, inset, radii, edges }
    }
}
