//! Textures that hold one picture each: a large image, a part of one, or a surface.

use super::Texels;
use crate::{Image, Patch, Redrawn};
use glam::UVec2;

/// A large image, or a part of one, that is a texture of its own.
pub struct Tile {
    pub(super) image: Image,
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
    /// A surface's last drawing, and the stamp that it had until then.
    pub(super) redrawn: Option<(Redrawn, u64)>,
}

impl Tile {
    /// The greatest width and height: what every device allows.
    pub const MAX_SIZE: u32 = 2048;
    /// Neighbours share two texels, so that filtering is seamless when each draws up to the middle of them.
    pub(crate) const OVERLAP: u32 = 2;

    /// Differs whenever the texels do, which only a [surface](super::Atlas::surface)'s can.
    pub fn stamp(&self) -> u64 {
        self.image.id()
    }

    /// The host's image that it stands for, if it has no texels here.
    pub fn external(&self) -> Option<&Image> {
        self.image.is_external().then_some(&self.image)
    }

    /// The whole texture.
    pub fn texels(&self) -> Texels<'_> {
        let bytes = &self.image.pixels()[(self.corner.y * self.image.width() + self.corner.x) as usize * 4..];
        Texels { bytes, bytes_per_row: self.image.width() * 4, origin: [0, 0], size: self.size.into() }
    }

    /// Whether its texels may change.
    pub fn is_surface(&self) -> bool {
        self.redrawn.is_some()
    }

    /// What a copy that was made at `stamp` lacks, if that is known.
    pub fn patches_since(&self, stamp: u64) -> Option<&[Patch]> {
        if stamp == self.stamp() {
            return Some(&[]);
        }
        self.redrawn.as_ref().filter(|(_, before)| *before == stamp)?.0.patches()
    }
}
