//! The ways to combine two pixels, by the formulas of W3C's Compositing and Blending Level 1.

use bytemuck::{cast_slice, cast_slice_mut};
use footlight_paint::{Vec3, Vec4};

use crate::blend::{Pixel, pixel_of};
use crate::grid::Block;

/// How a group combines with what is under it: Porter and Duff's operators, then the blend modes of CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BlendMode {
    Clear,
    Source,
    Destination,
    #[default]
    SourceOver,
    DestinationOver,
    SourceIn,
    DestinationIn,
    SourceOut,
    DestinationOut,
    SourceAtop,
    DestinationAtop,
    Xor,
    Plus,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Multiply,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

use BlendMode::*;

impl BlendMode {
    /// In the order in which CSS lists them, and Lottie numbers them.
    pub const CSS: [Self; 16] = [
        SourceOver, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
        Difference, Exclusion, Hue, Saturation, Color, Luminosity,
    ];

    /// In the order of a font's `COLR` table.
    #[rustfmt::skip]
    pub const COLR: [Self; 28] = [
        Clear, Source, Destination, SourceOver, DestinationOver, SourceIn, DestinationIn, SourceOut, DestinationOut,
        SourceAtop, DestinationAtop, Xor, Plus, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
        SoftLight, Difference, Exclusion, Multiply, Hue, Saturation, Color, Luminosity,
    ];

    /// Whether it erases what is under the parts that the group leaves transparent.
    pub(crate) fn erases_outside(self) -> bool {
        matches!(self, Clear | Source | SourceIn | DestinationIn | SourceOut | DestinationAtop)
    }

    /// Whether it acts on the group that it is in alone, and not on what is under that.
    pub(crate) fn cuts(self) -> bool {
        self != SourceOver && (self as u8) < Plus as u8
    }

    #[inline(never)]
    pub(crate) fn apply(self, above: &Block, below: &mut Block) {
        for (below, &above) in cast_slice_mut(below).iter_mut().zip(cast_slice(above)) {
            *below = self.pixel(above, *below);
        }
    }

    #[inline(never)]
    fn pixel(self, above: Pixel, below: Pixel) -> Pixel {
        let [above, below] = [above, below].map(|pixel| Vec4::from(pixel.to_le_bytes().map(f32::from)) / 255.0);
        let (top, bottom) = (above.w, below.w);
        let (of_above, of_below) = match self {
            Clear => (0.0, 0.0),
            Source => (1.0, 0.0),
            Destination => (0.0, 1.0),
            SourceOver => (1.0, 1.0 - top),
            DestinationOver => (1.0 - bottom, 1.0),
            SourceIn => (bottom, 0.0),
            DestinationIn => (0.0, top),
            SourceOut => (1.0 - bottom, 0.0),
            DestinationOut => (0.0, 1.0 - top),
            SourceAtop => (bottom, 1.0 - top),
            DestinationAtop => (1.0 - bottom, top),
            Plus => (1.0, 1.0),
            _ => (1.0 - bottom, 1.0 - top),
        };
        let mut sum = above * of_above + below * of_below;
        if self as u8 > Plus as u8 && top * bottom > 0.0 {
            sum += self.mix(above.truncate() / top, below.truncate() / bottom).extend(1.0) * top * bottom;
        }
        pixel_of(sum.clamp(Vec4::ZERO, Vec4::splat(sum.w.clamp(0.0, 1.0))))
    }

    /// Of two opaque colours.
    fn mix(self, above: Vec3, below: Vec3) -> Vec3 {
        let (tone, light) = match self {
            Hue => (with_saturation_of(above, below), below),
            Saturation => (with_saturation_of(below, above), below),
            Color => (above, below),
            Luminosity => (below, above),
            _ => return Vec3::from([0, 1, 2].map(|channel| self.mix_channel(above[channel], below[channel]))),
        };
        let luma = |color: Vec3| color.dot(Vec3::new(0.3, 0.59, 0.11));
        let (luma, tint) = (luma(light), tone - luma(tone));
        // The tint is weakened until no channel leaves the range.
        let room = [luma / -tint.min_element(), (1.0 - luma) / tint.max_element()];
        luma + tint * room.into_iter().filter(|&room| room >= 0.0).fold(1.0, f32::min)
    }

    #[inline(never)]
    fn mix_channel(self, above: f32, below: f32) -> f32 {
        let hard_light = |above: f32, below: f32| {
            if above <= 0.5 { 2.0 * above * below } else { 1.0 - 2.0 * (1.0 - above) * (1.0 - below) }
        };
        let dodge = |above: f32, below: f32| if below > 0.0 { (below / (1.0 - above).max(0.0)).min(1.0) } else { 0.0 };
        match self {
            Screen => above + below - above * below,
            Overlay => hard_light(below, above),
            Darken => above.min(below),
            Lighten => above.max(below),
            ColorDodge => dodge(above, below),
            ColorBurn => 1.0 - dodge(1.0 - above, 1.0 - below),
            HardLight => hard_light(above, below),
            SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
            SoftLight => {
                let lit = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
                below + (2.0 * above - 1.0) * (lit - below)
            }
            Difference => (above - below).abs(),
            Exclusion => above + below - 2.0 * above * below,
            _ => above * below,
        }
    }
}

fn with_saturation_of(color: Vec3, other: Vec3) -> Vec3 {
    let [own, wanted] = [color, other].map(|color| color.max_element() - color.min_element());
    if own > 0.0 { (color - color.min_element()) * wanted / own } else { Vec3::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Red over blue: what shows where both are, where only the red is, and where only the blue.
    #[test]
    fn each_operator_keeps_its_own_regions() {
        let (red, blue) = (0xff00_00ff, 0xffff_0000);
        let regions = [
            [0, 0, 0],
            [red, red, 0],
            [blue, 0, blue],
            [red, red, blue],
            [blue, red, blue],
            [red, 0, 0],
            [blue, 0, 0],
            [0, red, 0],
            [0, 0, blue],
            [red, 0, blue],
            [blue, red, 0],
            [0, red, blue],
            [red | blue, red, blue],
        ];
        for (mode, expected) in BlendMode::COLR.into_iter().zip(regions) {
            assert_eq!([mode.pixel(red, blue), mode.pixel(red, 0), mode.pixel(0, blue)], expected, "{mode:?}");
            assert_eq!(mode.erases_outside(), expected[2] == 0, "{mode:?}");
        }
    }
}
