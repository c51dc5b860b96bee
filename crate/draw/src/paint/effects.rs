//! Box shadows, and the primitives of masks and backdrops.

use footlight_dom::NodeId;
use footlight_paint::{Edges, Primitive, Rect, Shadow, Vec2};
use footlight_style::{BoxShadow, PaintStyle};

use super::{Painter, fitted_radii, snapped_box};
use crate::effects::{Effects, filter};
use crate::hit::hit_area;
use crate::scene::{Scene, Sources};

impl Painter<'_> {
    /// The first shadow is on top. They lie over the background, and under the decorators.
    pub(super) fn box_shadows(&mut self, style: &PaintStyle, rect: Rect, border: Edges<f32>) {
        let rect = snapped_box(rect, self.fraction);
        let radii = fitted_radii(style.border_radius, rect.inset(border).size());
        for &BoxShadow { color, offset, blur, spread, inset } in style.box_shadow.iter().rev() {
            let shadow =
                Shadow { color, offset, spread, sigma: drawn_sigma(blur / 2.0), inset, radii, ..Shadow::default() };
            let primitive = Primitive::shadow(rect, border, shadow);
            if !primitive.rect().is_empty() {
                self.primitives.push(primitive);
            }
        }
    }
}

impl Scene {
    /// Rewrites what the effects of a painted element store. Returns whether it has or had any.
    pub(super) fn paint_effects(&mut self, sources: &Sources, node: NodeId, fraction: Vec2) -> bool {
        let style = &sources.dom.style(node).paint;
        let Some(record) = self.records.get_mut(node) else { return false };
        let Some(geometry) = sources.layout.geometry(node).filter(|_| Effects::are_in(style)) else {
            return record.effects.take().map(|effects| effects.release(&mut self.list)).is_some();
        };
        let effects = record.effects.get_or_insert_default();
        effects.backdrop_area = snapped_box(hit_area(sources.layout, node, geometry), fraction);
        effects.layer_area = with_shadows(style, effects.backdrop_area);
        for (filters, declared) in
            [(&mut effects.filters, &style.filter), (&mut effects.backdrop_filters, &style.backdrop_filter)]
        {
            filters.clear();
            filters.extend(declared.iter().map(filter));
        }
        let window = snapped_box(geometry.border_box(), fraction);
        let radii = fitted_radii(style.border_radius, window.inset(geometry.border).size());
        self.list.store(&mut effects.window, &[Primitive::window(window, radii)]);

        let (atlas, primitives, sheens) = (&mut self.list.atlas, &mut self.spare_primitives, &mut self.sheens);
        primitives.clear();
        Painter { sources, node, geometry, fraction, atlas, primitives, sheens }.decorators(&style.mask_image);
        self.list.store(&mut effects.mask, primitives);
        effects.has_mask = !style.mask_image.is_empty();
        true
    }
}

/// Around a box and its outer shadows.
#[inline]
pub(super) fn with_shadows(style: &PaintStyle, rect: Rect) -> Rect {
    let outer = style.box_shadow.iter().filter(|shadow| !shadow.inset);
    outer.fold(rect, |area, shadow| area.union(rect.translate(shadow.offset).expand(shadow.spread + 1.5 * shadow.blur)))
}

/// The standard deviation that a shadow really has in RmlUi, which halves it to below 3 px and then blurs with only
/// seven taps: up to a third less than was asked for.
fn drawn_sigma(sigma: f32) -> f32 {
    if sigma <= 0.0 {
        return 0.0;
    }
    let scale = (sigma / 1.5).log2().floor().max(0.0).exp2();
    let weight = |tap: f32| (-0.5 * (tap * scale / sigma).powi(2)).exp();
    let taps = [1.0, 2.0, 3.0];
    let total = 1.0 + 2.0 * taps.map(weight).iter().sum::<f32>();
    let variance = 2.0 * taps.map(|tap| tap * tap * weight(tap)).iter().sum::<f32>() / total;
    // Halving and stretching back blur a little too.
    (variance * scale * scale + 0.25 * (scale * scale - 1.0)).sqrt().min(sigma)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shadow_is_as_tight_as_rmluis_blur() {
        for (sigma, measured) in [(1.0, 1.0), (2.0, 0.82), (3.0, 0.97), (5.0, 0.72), (10.0, 0.72), (12.0, 0.97)] {
            assert!((drawn_sigma(sigma) / sigma - measured).abs() < 0.03, "{sigma}");
        }
        assert_eq!(drawn_sigma(0.0), 0.0);
    }
}
