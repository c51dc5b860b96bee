//! Decoded pictures. Pixels are premultiplied RGBA8, top row first, and never change; clones share them.

use crate::Color;
use footlight_codec::{Decoded, ImageError, area};
use glam::Vec2;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

static NEXT_ID: AtomicU64 = AtomicU64::new(0);

/// A picture in memory.
#[derive(Clone)]
pub struct Image {
    id: u64,
    width: u32,
    height: u32,
    pixels: Arc<Vec<u8>>,
}

impl Image {
    /// The most pixels in one image: 256 MiB of them.
    pub const MAX_PIXELS: u64 = footlight_codec::MAX_PIXELS;

    /// Reads a PNG, JPEG or TGA file, or with the `webp` feature a WebP, whatever its name says.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let Decoded { size: [width, height], mut pixels } = footlight_codec::decode(bytes)?;
        for pixel in pixels.as_chunks_mut().0 {
            *pixel = bytemuck::cast::<[u8; 4], Color>(*pixel).premultiplied();
        }
        Self::from_premultiplied(width, height, pixels)
    }

    /// Takes premultiplied RGBA8 pixels, top row first.
    pub fn from_premultiplied(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, ImageError> {
        if pixels.len() != area([width, height])? * 4 {
            return Err(ImageError::Length(pixels.len(), width, height));
        }
        Ok(Self::new(width, height, pixels))
    }

    /// Stands for a texture of the host's own, which a back end is given apart. It has a size, and no pixels here.
    pub fn external(width: u32, height: u32) -> Result<Self, ImageError> {
        area([width, height])?;
        Ok(Self::new(width, height, Vec::new()))
    }

    fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), width, height, pixels: Arc::new(pixels) }
    }

    /// Whether it was made by [`external`](Self::external).
    pub fn is_external(&self) -> bool {
        self.pixels.is_empty()
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// Premultiplied RGBA8, top row first.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The premultiplied pixel at (`x`, `y`), if that is inside.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.pixels.as_chunks().0.chunks(self.width as usize).nth(y as usize)?.get(x as usize).copied()
    }

    /// A PNG file of it, with straight alpha as that format requires.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let straight = |&[r, g, b, a]: &[u8; 4]| {
            let scale = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a.max(1))).min(255);
            [scale(r) as u8, scale(g) as u8, scale(b) as u8, a]
        };
        let pixels: Vec<[u8; 4]> = self.pixels.as_chunks().0.iter().map(straight).collect();
        footlight_codec::encode_png([self.width, self.height], pixels.as_flattened())
    }

    /// Makes it a new image, in the same memory unless a clone shares that.
    pub(crate) fn pixels_mut(&mut self) -> &mut [u8] {
        self.id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Arc::make_mut(&mut self.pixels).as_mut_slice()
    }

    /// Shared by clones, and by no other image.
    pub fn id(&self) -> u64 {
        self.id
    }
}

/// Clones are equal; images made apart are not, whatever their pixels.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An uncompressed 32-bit TGA, bottom row first.
    fn tga(width: u16, height: u16, bgra: &[u8]) -> Vec<u8> {
        [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &width.to_le_bytes(), &height.to_le_bytes(), &[32, 8], bgra]
            .concat()
    }

    #[test]
    fn a_tga_is_flipped_and_premultiplied() {
        let image = Image::decode(&tga(1, 2, &[255, 0, 0, 255, 0, 0, 255, 128])).unwrap();
        assert_eq!(image.pixels(), [128, 0, 0, 128, 0, 0, 255, 255]);
    }

    #[test]
    fn a_png_survives_the_round_trip() {
        let image = Image::from_premultiplied(3, 1, vec![10, 20, 30, 255, 64, 0, 128, 128, 0, 0, 0, 0]).unwrap();
        assert_eq!(Image::decode(&image.to_png().unwrap()).unwrap().pixels(), image.pixels());
    }

    #[test]
    fn bad_files_are_refused() {
        assert!(matches!(Image::decode(b"<svg/>"), Err(ImageError::Unreadable(_))));
        assert!(matches!(Image::decode(&tga(4, 4, &[0; 7])), Err(ImageError::Unreadable(_))));
        assert!(matches!(Image::decode(&tga(60_000, 60_000, &[])), Err(ImageError::Size(60_000, 60_000))));
        assert!(matches!(Image::from_premultiplied(2, 2, vec![0; 4]), Err(ImageError::Length(4, 2, 2))));
    }
}
