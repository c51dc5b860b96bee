//! Tiles that are drawn again in place, for pictures that change from frame to frame.
//!
//! Unlike everything else in an atlas they are freed one by one, and a freed one's tile is used again.

use crate::{Atlas, Image, Rect, Redrawn, Region, Texture, Tile};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

/// The most bytes of texels in all surfaces.
const MAX_BYTES: usize = 512 << 20;

/// Its owner's id, and which of the owner's surfaces it is.
pub type SurfaceKey = (u64, u32);

#[derive(Default)]
pub(super) struct Surfaces {
    /// The index of each one's tile, and the version that it holds.
    live: FxHashMap<SurfaceKey, (usize, [u64; 2])>,
    free: Vec<usize>,
}

impl Atlas {
    /// The surface under `key`. If it is new or its size or `version` differs, `draw` first changes its
    /// premultiplied RGBA, which starts transparent, and lists the changes. `None` if it would be empty or larger than
    /// a tile, or there is no room.
    pub fn surface(
        &mut self,
        key: SurfaceKey,
        size: [u32; 2],
        version: [u64; 2],
        draw: impl FnOnce(&mut [u8], &mut Redrawn),
    ) -> Option<Region> {
        let size =
            Some(UVec2::from(size)).filter(|size| size.min_element() > 0 && size.max_element() <= Tile::MAX_SIZE)?;
        let known = self.surfaces.live.get(&key).copied();
        if known.is_none_or(|(index, _)| self.tiles[index].size != size) {
            let others = self.surfaces.live.iter().filter(|(other, _)| **other != key);
            let bytes: usize = others.map(|(_, &(index, _))| self.tiles[index].image.pixels().len()).sum();
            if bytes + size.element_product() as usize * 4 > MAX_BYTES {
                self.has_refused = true;
                return None;
            }
        }
        let index = known.map(|(index, _)| index).or_else(|| self.surfaces.free.pop()).unwrap_or(self.tiles.len());
        let is_resized = self.tiles.get(index).is_none_or(|tile| tile.size != size);
        if is_resized {
            self.put_tile(index, size)?;
        }
        if is_resized || known != Some((index, version)) {
            let Tile { image, redrawn, .. } = &mut self.tiles[index];
            let (redrawn, before) = redrawn.get_or_insert_default();
            *before = image.id();
            redrawn.begin();
            draw(image.pixels_mut(), redrawn);
            self.surfaces.live.insert(key, (index, version));
        }
        let texels = Rect::new(Vec2::ZERO, size.as_vec2());
        Some(Region { texture: Texture::Tile(index as u32), texels, offset: Vec2::ZERO, is_mask: false })
    }

    /// Frees the surfaces of each owner that `is_drawn` denies.
    pub fn retain_surfaces(&mut self, is_drawn: impl Fn(u64) -> bool) {
        let unused: Vec<_> = self.surfaces.live.extract_if(|&(owner, _), _| !is_drawn(owner)).collect();
        for (_, (index, _)) in unused {
            self.put_tile(index, UVec2::ONE);
            self.surfaces.free.push(index);
        }
    }

    fn put_tile(&mut self, index: usize, size: UVec2) -> Option<()> {
        let image = Image::from_premultiplied(size.x, size.y, vec![0; size.element_product() as usize * 4]).ok()?;
        let tile = Tile { image, corner: UVec2::ZERO, size, redrawn: Some(Default::default()) };
        match self.tiles.get_mut(index) {
            Some(old) => *old = tile,
            None => self.tiles.push(tile),
        }
        Some(())
    }
}
