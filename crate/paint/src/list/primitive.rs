//! The rows of a display list's tables, laid out as a shader reads them.

use super::fill::{FIRST_FILL, Fill, TILE_PATTERN};
use crate::atlas::{Region, Texture, Tile};
use crate::{Color, Corners, Edges, Rect};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// One quad, in the coordinates of whatever owns it. [`shape`](Self::shape) says what fills it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Primitive {
    pub(super) rect: Rect,
    /// A box's corner radii, or the texels that an image stretches over the quad.
    pub(super) first: [f32; 4],
    /// A box's border widths, or the texels that an image's filtering stays within.
    pub(super) second: [f32; 4],
    pub(super) border_colors: [Color; 4],
    pub(super) color: Color,
    pub(super) kind: u32,
    pub(super) texture: u32,
    /// One bit a side, clockwise from the top, and then [`IS_GLYPH`] and [`HAS_OWN_COLORS`].
    pub(super) seams: u32,
}

const IS_GLYPH: u32 = 16;
const HAS_OWN_COLORS: u32 = 32;

const BOX: u32 = 0;
const PAGE: u32 = 1;
const TILE: u32 = 2;
const WINDOW: u32 = 3;
pub(super) const OUTER_SHADOW: u32 = 4;
pub(super) const INSET_SHADOW: u32 = 5;

/// What fills a [`Primitive`]'s rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A background and the border around it.
    Box(BoxShape),
    /// A gradient, a built-in shader or a repeated image.
    Fill(Fill),
    /// A box's shadow.
    Shadow(super::Shadow),
    /// The result of an [`Effect`](super::Effect), where it lies on the screen, within corners of these radii.
    Window(Corners<f32>),
    /// A glyph or a picture.
    Image {
        /// Where its texels are.
        texture: Texture,
        /// The texels that are stretched over the rectangle.
        source: Rect,
        /// The texels that filtering may read.
        limit: Rect,
        /// Multiplies them.
        tint: Color,
        /// The sides where another primitive continues the picture, which must not be anti-aliased.
        seams: Edges<bool>,
    },
}

/// A rounded box with a border. Two sides' colours meet on the diagonal of a square corner, and blend around a
/// round one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoxShape {
    /// Fills what the border encloses, and does not show through it.
    pub background: Color,
    /// Of the outer edge. Two on one side add up to no more than its length.
    pub radii: Corners<f32>,
    /// The border's widths.
    pub border: Edges<f32>,
    /// The border's colours.
    pub border_colors: Edges<Color>,
}

impl Primitive {
    /// A plain rectangle.
    pub fn fill(rect: Rect, color: Color) -> Self {
        Self { rect, color, kind: BOX, ..Self::zeroed() }
    }

    /// A box whose outer edge is `rect`.
    pub fn boxed(rect: Rect, shape: BoxShape) -> Self {
        let (first, second) = (shape.radii.to_array(), shape.border.to_array());
        Self { first, second, border_colors: shape.border_colors.to_array(), ..Self::fill(rect, shape.background) }
    }

    /// Whether it is a glyph or a small image, as most are.
    #[inline]
    pub(super) fn is_from_page(&self) -> bool {
        self.kind == PAGE
    }

    /// A rounded box that a backdrop shows through.
    pub fn window(rect: Rect, radii: Corners<f32>) -> Self {
        Self { first: radii.to_array(), kind: WINDOW, ..Self::fill(rect, Color::WHITE) }
    }

    /// A glyph at its own size. One with colours of its own takes only the alpha of `color`.
    #[inline]
    pub fn glyph(pen: Vec2, region: &Region, color: Color) -> Self {
        let seams = if region.is_mask { IS_GLYPH } else { IS_GLYPH | HAS_OWN_COLORS };
        let rect = Rect::from_min_size(pen + region.offset, region.texels.size());
        let mut glyph = Self { seams, ..Self::textured(rect, region, region.texels, color) };
        glyph.recolor(color);
        glyph
    }

    #[inline]
    pub(super) fn recolor(&mut self, color: Color) {
        self.color = if self.seams & HAS_OWN_COLORS == 0 { color } else { Color { a: color.a, ..Color::WHITE } };
    }

    /// The quads that stretch the `source` pixels of an image over `rect`, given all the image's `regions`.
    pub fn image(rect: Rect, regions: &[Region], source: Rect, tint: Color) -> impl Iterator<Item = Self> {
        let image_size = regions.last().map_or(Vec2::ZERO, |last| last.offset + last.texels.size());
        regions.iter().filter_map(move |region| {
            let Rect { min, max } = Rect::from_min_size(region.offset, region.texels.size());
            let continues = Edges::from([min.y > 0.0, max.x < image_size.x, max.y < image_size.y, min.x > 0.0]);
            // The outer regions also draw what is asked for beyond the image, by repeating its edge.
            let inset = continues.map(|continues| if continues { Tile::OVERLAP as f32 / 2.0 } else { -1e9 });
            let part = Rect::new(min, max).inset(inset).intersect(source);
            let place = |pixel: Vec2| rect.min + (pixel - source.min) / source.size() * rect.size();
            let texels = part.translate(region.texels.min - region.offset);
            let cut = [
                part.min.y > source.min.y,
                part.max.x < source.max.x,
                part.max.y < source.max.y,
                part.min.x > source.min.x,
            ];
            let seams = cut.iter().rev().fold(0, |bits, &cut| bits << 1 | u32::from(cut));
            let quad = Self::textured(Rect::new(place(part.min), place(part.max)), region, texels, tint);
            (!part.is_empty()).then_some(Self { seams, ..quad })
        })
    }

    #[inline]
    fn textured(rect: Rect, region: &Region, source: Rect, color: Color) -> Self {
        let (kind, texture) = match region.texture {
            Texture::Page(index) => (PAGE, index),
            Texture::Tile(index) => (TILE, index),
        };
        Self {
            rect,
            first: source.to_array(),
            second: region.texels.to_array(),
            color,
            kind,
            texture,
            ..Self::zeroed()
        }
    }

    /// The quad.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What fills it.
    pub fn shape(&self) -> Shape {
        match self.kind {
            WINDOW => return Shape::Window(self.first.into()),
            OUTER_SHADOW | INSET_SHADOW => return Shape::Shadow(self.as_shadow()),
            FIRST_FILL.. => return Shape::Fill(self.as_fill()),
            _ => {}
        }
        if self.kind == BOX {
            let (radii, border, border_colors) = (self.first.into(), self.second.into(), self.border_colors.into());
            return Shape::Box(BoxShape { background: self.color, radii, border, border_colors });
        }
        Shape::Image {
            texture: self.tile().map_or(Texture::Page(self.texture), Texture::Tile),
            source: Rect::from_array(self.first),
            limit: Rect::from_array(self.second),
            tint: self.color,
            seams: [1, 2, 4, 8].map(|bit| self.seams & bit != 0).into(),
        }
    }

    pub(super) fn is_rich(&self) -> bool {
        let blends =
            || self.first != [0.0; 4] && self.second != [0.0; 4] && self.border_colors != [self.border_colors[0]; 4];
        self.kind > WINDOW || self.kind == BOX && blends()
    }

    pub(super) fn tile(&self) -> Option<u32> {
        matches!(self.kind, TILE | TILE_PATTERN).then_some(self.texture)
    }
}

/// Where and how a group of primitives shows. Index 0 of each table changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    /// Added to their coordinates, before the transform.
    pub offset: Vec2,
    /// A row of the transforms.
    pub transform: u32,
    /// A row of the clips.
    pub clip: u32,
    /// A row of the opacities.
    pub opacity: u32,
}

/// A rounded rectangle outside which nothing shows.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Clip {
    /// Its edges, before the transform.
    pub rect: Rect,
    /// The two radii of each elliptical corner, clockwise from the top left.
    pub radii: [Vec2; 4],
    /// A row of the transforms.
    pub transform: u32,
    /// An earlier row of the clips, which applies too.
    pub parent: u32,
    /// 1 to hide what is inside instead, else 0. Its width pads the row as shaders need.
    pub inverse: u64,
}

impl Clip {
    /// Hides nothing.
    pub const NONE: Self = Self { rect: Rect::EVERYTHING, radii: [Vec2::ZERO; 4], transform: 0, parent: 0, inverse: 0 };
}

/// One step of the paint order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// A row of the primitives.
    pub primitive: u32,
    /// A row of the placements.
    pub placement: u32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_takes_only_the_alpha_of_a_new_colour() {
        let faint_red = Color { r: 255, g: 0, b: 0, a: 9 };
        for (is_mask, expected) in [(true, faint_red), (false, Color { a: 9, ..Color::WHITE })] {
            let region = Region { texture: Texture::Page(0), texels: Rect::ZERO, offset: Vec2::ZERO, is_mask };
            let mut glyph = Primitive::glyph(Vec2::ZERO, &region, Color::WHITE);
            glyph.recolor(faint_red);
            assert_eq!(glyph.color, expected);
        }
    }
}
