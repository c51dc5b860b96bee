//! The `image` decorator, and the one way in which an element draws a sprite or an image.

use footlight_paint::{BVec2, Image, Primitive, Rect, Vec2};
use footlight_style::{ImageFit, ImageOrientation, Length, Tile};
use footlight_widgets::Cutout;

use super::resolve;
use crate::paint::{Painter, snap, snapped_box};

/// A cutout's natural size.
pub(super) fn natural_size(cutout: &Cutout) -> Vec2 {
    cutout.rect.size().abs() * cutout.scale
}

impl<'a> Painter<'a> {
    /// What a tile shows. Its rectangle runs backwards on each axis on which it is mirrored.
    pub(super) fn cutout(&self, tile: Tile) -> Option<Cutout<'a>> {
        let cutout = self.sources.widgets.cutout(self.sources.dom, self.node, tile.source)?;
        let flips = |own| tile.orientation == own || tile.orientation == ImageOrientation::Rotate180;
        let flips = BVec2::new(flips(ImageOrientation::FlipHorizontal), flips(ImageOrientation::FlipVertical));
        let Rect { min, max } = cutout.rect;
        Some(Cutout { rect: Rect::new(Vec2::select(flips, max, min), Vec2::select(flips, min, max)), ..cutout })
    }

    pub(super) fn fitted_image(&mut self, area: Rect, tile: Tile, fit: ImageFit, align: [Length; 2]) -> Option<()> {
        let cutout = self.cutout(tile)?;
        let (room, natural) = (area.size(), natural_size(&cutout));
        let to_fill = room / natural;
        let (size, copies) = match fit {
            ImageFit::Fill => (room, None),
            _ if natural.min_element() <= 0.0 => return None,
            ImageFit::Contain => (natural * to_fill.min_element(), None),
            ImageFit::Cover => (natural * to_fill.max_element(), None),
            ImageFit::ScaleNone => (natural, None),
            ImageFit::ScaleDown => (natural * to_fill.min_element().min(1.0), None),
            ImageFit::Repeat => (room, Some(to_fill)),
            ImageFit::RepeatX => (room.with_y(natural.y), Some(to_fill.with_y(1.0))),
            ImageFit::RepeatY => (room.with_x(natural.x), Some(to_fill.with_x(1.0))),
        };
        if copies.is_some() && cutout.is_sprite {
            return None;
        }
        let is_aligned = !matches!(fit, ImageFit::Fill | ImageFit::Repeat);
        let offset = if is_aligned { snap(resolve(align, room - size)) } else { Vec2::ZERO };
        let placed = Rect::from_min_size(area.min + offset, size);
        let seen = placed.intersect(area);
        let texel_at = |point: Vec2| {
            (cutout.rect.min + (point - placed.min) / size * cutout.rect.size()) * copies.unwrap_or(Vec2::ONE)
        };
        self.stretch(seen, cutout.image, Rect::new(texel_at(seen.min), texel_at(seen.max)), None);
        Some(())
    }

    /// Stretches the `source` pixels of an image over the whole pixels nearest `rect`, tinted by `image-color`. If it
    /// is a piece of a larger picture, `whole` is around that.
    pub(crate) fn stretch(&mut self, rect: Rect, image: &Image, source: Rect, whole: Option<Rect>) {
        let rect = snapped_box(rect, Vec2::ZERO);
        if rect.is_empty() {
            return;
        }
        let (tint, regions) = (self.sources.dom.style(self.node).paint.image_color, self.atlas.image(image));
        let join = |quad: Primitive| quad.piece_of(whole.unwrap_or(rect));
        let is_plain = !source.is_empty() && Rect::new(Vec2::ZERO, image.size()).expand(0.01).encloses(source);
        if is_plain && !(regions.len() == 1 && blends_opposite_edges(image.size(), source, rect.size())) {
            self.primitives.extend(Primitive::image(rect, regions, source, tint).map(join));
        } else {
            self.primitives.extend(Primitive::pattern(rect, regions, source, tint).map(join));
        }
    }
}

/// RmlUi's textures wrap, so where an image's edge is magnified, its outer half pixel blends with the opposite edge.
fn blends_opposite_edges(image_size: Vec2, source: Rect, size: Vec2) -> bool {
    let at_edge = source.min.cmplt(Vec2::splat(0.5)) | source.max.cmpgt(image_size - 0.5);
    (at_edge & size.cmpgt(source.size() + 0.5)).any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_magnified_edge_blends_with_the_opposite_one() {
        let blends = |source, size| blends_opposite_edges(Vec2::splat(10.0), source, size);
        let left = Rect::from_xywh(0.0, 2.0, 4.0, 4.0);
        assert!(blends(left, Vec2::new(8.0, 4.0)));
        assert!(!blends(left, Vec2::new(4.0, 8.0)));
        assert!(!blends(left.translate(Vec2::X), Vec2::splat(8.0)));
    }
}
