//! The square pages that glyphs and small images share. A page is only ever appended to.

use super::Texels;
use crate::Rect;
use etagere::{BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2};

/// One layer of the shared texture.
pub struct Page {
    allocator: BucketedAtlasAllocator,
    pixels: Vec<u8>,
    used: Rect,
    pending: Rect,
}

impl Page {
    /// The width and height of every page.
    pub const SIZE: u32 = 1024;
    pub(super) const BYTES: usize = (Self::SIZE * Self::SIZE * 4) as usize;

    pub(super) fn new() -> Self {
        let allocator = BucketedAtlasAllocator::new(size2(Self::SIZE as i32, Self::SIZE as i32));
        Self { allocator, pixels: vec![0; Self::BYTES], used: Rect::NOTHING, pending: Rect::NOTHING }
    }

    /// All that has been written.
    pub fn texels(&self) -> Option<Texels<'_>> {
        self.within(self.used)
    }

    /// What has been written since the last upload.
    pub fn pending(&self) -> Option<Texels<'_>> {
        self.within(self.pending)
    }

    pub(super) fn mark_uploaded(&mut self) {
        self.pending = Rect::NOTHING;
    }

    pub(crate) fn within(&self, area: Rect) -> Option<Texels<'_>> {
        (!area.is_empty()).then(|| Texels::within(&self.pixels, Self::SIZE, area))
    }

    pub(super) fn append(&mut self, size: UVec2, pixels: &[u8], is_mask: bool) -> Option<Rect> {
        let corner = self.allocator.allocate(size2(size.x as i32, size.y as i32))?.rectangle.min;
        let rows = self.pixels.as_chunks_mut::<4>().0.chunks_mut(Self::SIZE as usize).skip(corner.y as usize);
        for (row, source) in rows.zip(pixels.chunks(pixels.len() / size.y as usize)) {
            let row = &mut row[corner.x as usize..][..size.x as usize];
            if is_mask {
                row.iter_mut().zip(source).for_each(|(texel, &coverage)| *texel = [coverage; 4]);
            } else {
                row.as_flattened_mut().copy_from_slice(source);
            }
        }
        let area = Rect::from_min_size(Vec2::new(corner.x as f32, corner.y as f32), size.as_vec2());
        self.used = self.used.union(area);
        self.pending = self.pending.union(area);
        Some(area)
    }
}
