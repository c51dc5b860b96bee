//! Every texel that a display list samples, kept on the CPU so that any GPU copy can be made again.
//!
//! Glyphs and small images are appended to square pages, the layers of one texture, so they share a draw call. A
//! larger image is a texture of its own, or several. Nothing is freed alone: past its budget the owner clears the
//! atlas and paints again, which brings back only what is in use.

mod page;
mod patch;
mod surfaces;
mod tile;

pub use page::Page;
pub use patch::{Patch, Redrawn};
pub use surfaces::SurfaceKey;
pub use tile::Tile;

use self::surfaces::Surfaces;
use crate::{Image, Rect};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

/// Pixels to be copied into the atlas, top row first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bitmap {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Where its top left corner is drawn, from the pen of a glyph.
    pub offset: Vec2,
    /// One byte of coverage for each pixel, or four of premultiplied RGBA.
    pub pixels: Vec<u8>,
}

/// Which texture holds some texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    /// An index into [`Atlas::pages`].
    Page(u32),
    /// An index into [`Atlas::tiles`].
    Tile(u32),
}

/// A stored bitmap, or a part of a stored image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    /// Where it is stored.
    pub texture: Texture,
    /// Its texels there.
    pub texels: Rect,
    /// Where the first texel belongs: from a glyph's pen, or from an image's corner.
    pub offset: Vec2,
    /// Whether it is coverage, stored as white for a colour to tint.
    pub is_mask: bool,
}

/// A rectangle of premultiplied RGBA8 texels within a larger buffer.
#[derive(Clone, Copy)]
pub struct Texels<'a> {
    /// Starts at the rectangle's first texel.
    pub bytes: &'a [u8],
    /// From one row to the next.
    pub bytes_per_row: u32,
    /// Where the rectangle goes in its texture.
    pub origin: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl<'a> Texels<'a> {
    /// The part `area` of a texture that is `width` texels wide.
    fn within(pixels: &'a [u8], width: u32, area: Rect) -> Self {
        let origin = area.min.as_uvec2();
        let bytes = &pixels[((origin.y * width + origin.x) * 4) as usize..];
        Self { bytes, bytes_per_row: width * 4, origin: origin.into(), size: area.size().as_uvec2().into() }
    }
}

/// The store of glyphs and images.
pub struct Atlas {
    pages: Vec<Page>,
    tiles: Vec<Tile>,
    surfaces: Surfaces,
    bitmaps: FxHashMap<u64, Option<Region>>,
    images: FxHashMap<u64, Vec<Region>>,
    generation: u32,
    bytes: usize,
    budget: usize,
    /// Whether something was left out for lack of room.
    has_refused: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        let (pages, tiles, surfaces, bitmaps, images) = Default::default();
        Self {
            pages,
            tiles,
            surfaces,
            bitmaps,
            images,
            generation: 0,
            bytes: 0,
            budget: Self::BUDGET,
            has_refused: false,
        }
    }
}

impl Atlas {
    /// The bytes of texels at which a rebuild is due, unless more than half as many are in use.
    pub const BUDGET: usize = 96 << 20;
    /// The bytes of texels past which nothing more is stored.
    pub const MAX_BYTES: usize = 1 << 30;
    /// The most pages; what does not fit in them gets a tile.
    pub const MAX_PAGES: usize = 64;
    /// Anything wider or taller than this gets tiles.
    const MAX_SHARED_SIZE: u32 = 512;

    /// The bitmap stored under `key`, made first if need be. `None`, which is remembered too, if there is nothing to
    /// draw, or if the bitmap is malformed or larger than a tile.
    #[inline]
    pub fn bitmap(&mut self, key: u64, make: impl FnOnce() -> Option<Bitmap>) -> Option<Region> {
        if let Some(&region) = self.bitmaps.get(&key) {
            return region;
        }
        let region = self.has_room().then(make).flatten().and_then(|bitmap| self.store_bitmap(bitmap));
        self.bitmaps.insert(key, region);
        region
    }

    /// The regions that together hold `image`, stored first if need be.
    pub fn image(&mut self, image: &Image) -> &[Region] {
        if !self.images.contains_key(&image.id()) {
            let size = UVec2::new(image.width(), image.height());
            let shared = self.has_room().then(|| self.append(size, image.pixels(), false));
            let regions = shared.map(|shared| shared.map_or_else(|| self.tile(image), |region| vec![region]));
            let regions = regions.unwrap_or_default();
            self.images.insert(image.id(), regions);
        }
        &self.images[&image.id()]
    }

    /// The layers of the shared texture.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The textures of large images. Within a generation this list only grows.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Rises with each [`clear`](Self::clear).
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Whether it is time to [`clear`](Self::clear) it and paint everything again.
    pub fn is_over_budget(&self) -> bool {
        self.bytes > self.budget
    }

    /// Makes it [over budget](Self::is_over_budget), because it holds texels that will never be drawn again.
    pub fn expire(&mut self) {
        self.budget = 0;
    }

    /// Forgets everything: each region given out is void.
    pub fn clear(&mut self) {
        *self = Self { generation: self.generation.wrapping_add(1), ..Self::default() };
    }

    /// Says that all it holds is in use, so that a scene larger than the budget is not rebuilt on every frame.
    pub fn fit_budget(&mut self) {
        self.budget = Self::BUDGET.max(self.bytes.saturating_mul(2));
    }

    /// Whether anything was left out for lack of room since the last call.
    pub fn take_refusal(&mut self) -> bool {
        std::mem::take(&mut self.has_refused)
    }

    /// A full atlas expires, since a rebuild may find that much of it is no longer in use.
    fn has_room(&mut self) -> bool {
        if self.bytes >= Self::MAX_BYTES {
            self.has_refused = true;
            self.expire();
        }
        self.bytes < Self::MAX_BYTES
    }

    pub(crate) fn mark_uploaded(&mut self) {
        self.pages.iter_mut().for_each(Page::mark_uploaded);
    }

    fn store_bitmap(&mut self, Bitmap { width, height, offset, pixels }: Bitmap) -> Option<Region> {
        let size = UVec2::new(width, height);
        if size.min_element() == 0 || size.max_element() > Tile::MAX_SIZE {
            return None;
        }
        let area = size.element_product() as usize;
        let is_mask = pixels.len() == area;
        if !is_mask && pixels.len() != area * 4 {
            return None;
        }
        let region = self.append(size, &pixels, is_mask).or_else(|| {
            let pixels = if is_mask { pixels.iter().flat_map(|&coverage| [coverage; 4]).collect() } else { pixels };
            self.tile(&Image::from_premultiplied(width, height, pixels).ok()?).pop()
        })?;
        Some(Region { offset, is_mask, ..region })
    }

    fn append(&mut self, size: UVec2, pixels: &[u8], is_mask: bool) -> Option<Region> {
        if size.max_element() > Self::MAX_SHARED_SIZE || pixels.is_empty() {
            return None;
        }
        (0..Self::MAX_PAGES).find_map(|index| {
            if index == self.pages.len() {
                self.pages.push(Page::new());
                self.bytes += Page::BYTES;
            }
            let texels = self.pages[index].append(size, pixels, is_mask)?;
            Some(Region { texture: Texture::Page(index as u32), texels, offset: Vec2::ZERO, is_mask })
        })
    }

    fn tile(&mut self, image: &Image) -> Vec<Region> {
        let longest = if image.is_external() { u32::MAX } else { Tile::MAX_SIZE };
        let starts =
            |length: u32| (0..length.saturating_sub(Tile::OVERLAP).max(1)).step_by((longest - Tile::OVERLAP) as usize);
        let mut regions = Vec::new();
        for corner in starts(image.height()).flat_map(|y| starts(image.width()).map(move |x| UVec2::new(x, y))) {
            let size = (UVec2::new(image.width(), image.height()) - corner).min(UVec2::splat(longest));
            let (texture, texels) = (Texture::Tile(self.tiles.len() as u32), Rect::new(Vec2::ZERO, size.as_vec2()));
            regions.push(Region { texture, texels, offset: corner.as_vec2(), is_mask: false });
            self.tiles.push(Tile { image: image.clone(), corner, size, redrawn: None });
        }
        self.bytes = self.bytes.saturating_add(image.pixels().len());
        regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(side: u32) -> Option<Bitmap> {
        Some(Bitmap { width: side, height: side, offset: Vec2::ONE, pixels: vec![200; (side * side) as usize] })
    }

    #[test]
    fn a_full_atlas_takes_nothing_more_until_it_is_rebuilt() {
        let mut atlas = Atlas::default();
        // Zeroed memory that is never touched costs nothing.
        (0..4).for_each(|_| assert!(!atlas.image(&blank(8192, 8192)).is_empty()));
        atlas.fit_budget();
        assert!(!atlas.take_refusal() && !atlas.is_over_budget());
        assert!(atlas.image(&blank(1, 1)).is_empty() && atlas.bitmap(1, || panic!("made in vain")).is_none());
        assert!(atlas.take_refusal() && atlas.is_over_budget());
        atlas.clear();
        assert!(atlas.bitmap(1, || mask(8)).is_some());
    }

    #[test]
    fn surfaces_are_limited_until_some_are_freed() {
        let mut atlas = Atlas::default();
        let has_surface = |atlas: &mut Atlas, owner| atlas.surface((owner, 0), [2048; 2], [0; 2], |_, _| {}).is_some();
        assert_eq!((0..40).filter(|&owner| has_surface(&mut atlas, owner)).count(), 32);
        assert!(atlas.take_refusal() && has_surface(&mut atlas, 0));
        atlas.retain_surfaces(|owner| owner > 0);
        assert!(has_surface(&mut atlas, 39));
    }

    fn blank(width: u32, height: u32) -> Image {
        Image::from_premultiplied(width, height, vec![0; (width * height * 4) as usize]).unwrap()
    }

    #[test]
    fn a_bitmap_is_made_once_and_only_new_texels_are_pending() {
        let mut atlas = Atlas::default();
        let first = atlas.bitmap(1, || mask(8));
        atlas.mark_uploaded();
        assert_eq!(atlas.bitmap(1, || panic!("made twice")), first);
        assert!(atlas.pages()[0].pending().is_none());

        let second = atlas.bitmap(2, || mask(5)).unwrap();
        assert!(!second.texels.overlaps(first.unwrap().texels));
        let pending = atlas.pages()[0].pending().unwrap();
        assert_eq!((pending.size, &pending.bytes[..4]), ([5, 5], &[200; 4][..]));
    }

    #[test]
    fn a_huge_glyph_gets_a_tile_and_a_malformed_one_nothing() {
        let mut atlas = Atlas::default();
        let huge = atlas.bitmap(1, || mask(600)).unwrap();
        assert_eq!((huge.texture, huge.is_mask, huge.offset), (Texture::Tile(0), true, Vec2::ONE));
        assert_eq!(atlas.bitmap(2, || mask(0)), None);
        assert_eq!(atlas.bitmap(3, || Some(Bitmap { width: 2, height: 2, pixels: vec![0; 5], ..mask(1)? })), None);
    }

    #[test]
    fn a_long_strip_is_cut_into_tiles_that_reach_its_end() {
        let mut atlas = Atlas::default();
        let regions = atlas.image(&blank(4, 28_544));
        assert!(regions.iter().all(|region| region.texels.height() <= Tile::MAX_SIZE as f32));
        assert_eq!(regions.last().map(|last| last.offset.y + last.texels.height()), Some(28_544.0));
        assert_eq!(atlas.image(&blank(4, Tile::MAX_SIZE)).len(), 1);
    }

    #[test]
    fn the_budget_grows_to_fit_what_is_in_use() {
        let mut atlas = Atlas::default();
        atlas.image(&blank(8192, 4096));
        assert!(atlas.is_over_budget());
        atlas.fit_budget();
        assert!(!atlas.is_over_budget());
        atlas.clear();
        assert_eq!((atlas.tiles().len(), atlas.generation()), (0, 1));
    }
}
