//! Colours as authors write them. Channels are display-encoded, and are blended as they are.

use bytemuck::{Pod, Zeroable};

/// Eight bits a channel, with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Transparent black.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Whether drawing with it changes nothing.
    pub const fn is_transparent(self) -> bool {
        self.a == 0
    }

    /// Red, green and blue multiplied by alpha, then alpha: what textures and targets hold.
    pub fn premultiplied(self) -> [u8; 4] {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(self.a) + 127) / 255) as u8;
        [scale(self.r), scale(self.g), scale(self.b), self.a]
    }
}
