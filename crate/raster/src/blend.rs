//! Arithmetic on premultiplied pixels, in loops simple enough for the compiler to use SIMD.

use footlight_paint::{Rect, Vec2, Vec4};

use crate::coverage::rounded;
use crate::{BlendMode, Group};

pub(crate) type Pixel = [u8; 4];

/// Whole rows of pixels.
pub(crate) struct Surface<'a> {
    pub pixels: &'a mut [Pixel],
    pub size: Vec2,
}

impl Surface<'_> {
    /// The whole pixels that `bounds` may touch.
    pub fn under(&self, bounds: Rect) -> Option<Rect> {
        let area = Rect::new(bounds.min.floor(), bounds.max.ceil()).intersect(Rect::new(Vec2::ZERO, self.size));
        (!area.is_empty()).then_some(area)
    }

    /// The rows of an area that [`under`](Self::under) gave.
    pub fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [Pixel]> {
        let [left, top, right, bottom] = area.to_array().map(|side| side as usize);
        self.pixels.chunks_mut(self.size.x as usize).take(bottom).skip(top).map(move |row| &mut row[left..right])
    }

    /// Blends the pixels of `group`, which fill `area`.
    pub fn composite(&mut self, source: &mut [Pixel], area: Rect, group: &Group) {
        if group.is_luminance {
            for pixel in &mut *source {
                let luma = 54 * u32::from(pixel[0]) + 183 * u32::from(pixel[1]) + 19 * u32::from(pixel[2]);
                *pixel = [0, 0, 0, (luma >> 8) as u8];
            }
        }
        for (below, above) in self.rows(area).zip(source.chunks_mut(area.width() as usize)) {
            fade(above, (group.opacity * 255.0).round() as u8);
            match group.blend {
                BlendMode::SourceOver => combine(below, above, over),
                BlendMode::DestinationIn => combine(below, above, |above, below| scale(below, above >> 24)),
                BlendMode::DestinationOut => combine(below, above, |above, below| scale(below, !above >> 24)),
                BlendMode::SourceAtop => combine(below, above, atop),
                mode => below.iter_mut().zip(above).for_each(|(below, above)| *below = mode.apply(*above, *below)),
            }
        }
    }
}

/// Of premultiplied channels from 0 to 1.
#[inline(always)]
pub(crate) fn pixel_of(color: Vec4) -> Pixel {
    (color * 255.0).to_array().map(|channel| rounded(channel) as u8)
}

/// Paints `alpha` / 255 of a premultiplied colour over a run.
#[inline(always)]
pub fn cover(run: &mut [[u8; 4]], color: [u8; 4], alpha: u8) {
    let color = scale(u32::from_le_bytes(color), alpha.into());
    // Most runs are one pixel of an edge.
    if let [below] = run {
        *below = over(color, u32::from_le_bytes(*below)).to_le_bytes();
    } else if color >> 24 == 255 {
        run.fill(color.to_le_bytes());
    } else {
        run.iter_mut().for_each(|below| *below = over(color, u32::from_le_bytes(*below)).to_le_bytes());
    }
}

/// Paints `colors` over a run.
pub(crate) fn overlay(run: &mut [Pixel], colors: &mut [Pixel], alpha: u8) {
    fade(colors, alpha);
    combine(run, colors, over);
}

fn fade(run: &mut [Pixel], alpha: u8) {
    if alpha < 255 {
        run.iter_mut().for_each(|pixel| *pixel = scale(u32::from_le_bytes(*pixel), alpha.into()).to_le_bytes());
    }
}

#[inline(always)]
fn combine(below: &mut [Pixel], above: &[Pixel], blend: impl Fn(u32, u32) -> u32) {
    for (below, &above) in below.iter_mut().zip(above) {
        *below = blend(u32::from_le_bytes(above), u32::from_le_bytes(*below)).to_le_bytes();
    }
}

#[inline(always)]
fn over(above: u32, below: u32) -> u32 {
    above.wrapping_add(scale(below, !above >> 24))
}

#[inline(always)]
fn atop(above: u32, below: u32) -> u32 {
    scale(above, below >> 24).wrapping_add(scale(below, !above >> 24))
}

/// Every other byte. Two bytes share a multiplication.
const PAIR: u32 = 0x00ff_00ff;

/// Each byte of `pixel` times `factor` / 255, to within one, and exactly at 0 and 255.
#[inline(always)]
fn scale(pixel: u32, factor: u32) -> u32 {
    ((pixel & PAIR) * factor + PAIR) >> 8 & PAIR | ((pixel >> 8 & PAIR) * factor + PAIR) & !PAIR
}

/// The pixel `progress` / 256 of the way between two.
#[inline(always)]
pub(crate) fn mix(from: u32, to: u32, progress: u32) -> u32 {
    let pair = |from: u32, to: u32| (from & PAIR) * (256 - progress) + (to & PAIR) * progress + 0x0080_0080;
    pair(from, to) >> 8 & PAIR | pair(from >> 8, to >> 8) & !PAIR
}
