//! Backgrounds, borders and images.

use footlight_paint::{BoxShape, Corners, Edges, Primitive, Rect, Vec2};
use footlight_style::PaintStyle;

use super::{Painter, snap};

impl Painter<'_> {
    pub(super) fn element(&mut self) {
        let style = &self.sources.dom.style(self.node).paint;
        let fragments = self.sources.layout.fragments(self.node);
        if fragments.is_empty() {
            self.border_box(style, self.geometry.border_box(), self.geometry.border);
        }
        for (index, fragment) in fragments.iter().enumerate() {
            // RmlUi rounds a later fragment's size, and its distance from the first, wherever the first lies.
            let whole = Rect::from_min_size(snap(fragment.rect.min) - self.fraction, snap(fragment.rect.size()));
            self.border_box(style, if index == 0 { fragment.rect } else { whole }, fragment.border);
        }
        if !style.box_shadow.is_empty() {
            if fragments.is_empty() {
                self.box_shadows(style, self.geometry.border_box(), self.geometry.border);
            }
            fragments.iter().for_each(|fragment| self.box_shadows(style, fragment.rect, fragment.border));
        }
        self.decorators(&style.decorator);
        if let Some(artwork) = self.sources.widgets.vectors.artwork(self.node) {
            self.artwork(snapped_box(self.geometry.content_box(), self.fraction), artwork);
        }
        if let Some(picture) = self.sources.widgets.picture(self.node) {
            let rect = snapped_box(self.geometry.content_box(), self.fraction);
            self.stretch(rect, &picture.image, picture.source, None);
        }
    }

    fn border_box(&mut self, style: &PaintStyle, rect: Rect, border: Edges<f32>) {
        let mut sides = border.to_array().into_iter().zip(style.border_color.to_array());
        if style.background_color.is_transparent() && sides.all(|(width, color)| width <= 0.0 || color.is_transparent())
        {
            return;
        }
        let rect = snapped_box(rect, self.fraction);
        if !rect.is_empty() {
            let radii = fitted_radii(style.border_radius, rect.inset(border).size());
            let shape =
                BoxShape { background: style.background_color, radii, border, border_colors: style.border_color };
            self.primitives.push(Primitive::boxed(rect, shape));
        }
    }
}

/// Each edge of `rect`, moved by a `fraction` of a pixel, goes to its own nearest pixel, so boxes that touch leave no gap.
#[inline]
pub(crate) fn snapped_box(rect: Rect, fraction: Vec2) -> Rect {
    Rect::new(snap(fraction + rect.min), snap(fraction + rect.max))
}

/// RmlUi shrinks the outer radii until they fit the padding box, not the border box, then rounds them.
#[inline]
pub(crate) fn fitted_radii(radii: Corners<f32>, padding_size: Vec2) -> Corners<f32> {
    let Corners { top_left, top_right, bottom_right, bottom_left } = radii;
    if radii.to_array().iter().all(|&radius| radius <= 1.0) {
        return Corners::ZERO;
    }
    let across = (top_left + top_right).max(bottom_left + bottom_right);
    let down = (top_left + bottom_left).max(top_right + bottom_right);
    let scale = (padding_size / Vec2::new(across, down)).min_element().clamp(0.0, 1.0);
    radii.map(|radius| (radius * scale + 0.5).floor())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_that_touch_still_do_when_snapped() {
        let third = Rect::from_xywh(0.0, 0.0, 100.0 / 3.0, 1.0);
        let widths = [0.0, 1.0, 2.0].map(|index| snapped_box(third, Vec2::X * index * third.width()).width());
        assert_eq!(widths, [33.0, 34.0, 33.0]);
    }

    #[test]
    fn radii_shrink_together_to_fit_the_padding_box() {
        assert_eq!(
            fitted_radii([100.0, 100.0, 50.0, 0.0].into(), Vec2::new(50.0, 90.0)),
            [25.0, 25.0, 13.0, 0.0].into()
        );
        assert_eq!(fitted_radii(Corners::all(1.0), Vec2::splat(50.0)), Corners::ZERO);
    }
}
