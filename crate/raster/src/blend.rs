//! Arithmetic on premultiplied pixels, four at a time.

use std::mem::take;

use footlight_paint::Vec4;

use crate::grid::{Block, Grid, columns};
use crate::lanes::Lanes;
use crate::{BlendMode, Group};

/// Red in the lowest byte, and alpha in the highest.
pub(crate) type Pixel = u32;

pub(crate) type Surface = Grid<Block>;

/// Blends the surface of `group` into one that encloses it, or is its equal if the group erases outside itself.
pub(crate) fn composite(source: &mut Surface, target: &mut Surface, group: &Group) {
    let (area, opacity) = (source.area, rounded(lesser(group.opacity, 1.0) * 255.0));
    let only_alters =
        matches!(group.blend, BlendMode::DestinationIn | BlendMode::DestinationOut | BlendMode::SourceAtop);
    for y in area.rows() {
        let (mut source, mut target) = (source.row(y), target.row(y));
        for word in area.words() {
            let (own, mut under) = (take(source.bits(word)), *target.bits(word));
            if group.blend.erases_outside() {
                columns(word, under & !own).for_each(|x| *target.cell(x) = Block::default());
                under &= own;
            }
            let blended = if only_alters { own & under } else { own };
            *target.bits(word) = under | blended;
            columns(word, own & !blended).for_each(|x| *source.cell(x) = Block::default());
            for x in columns(word, blended) {
                let (mut above, below) = (take(source.cell(x)), target.cell(x));
                if group.is_luminance {
                    above.iter_mut().for_each(|pixels| *pixels = luminance(*pixels));
                }
                fade(&mut above, opacity);
                match group.blend {
                    BlendMode::SourceOver => combine(below, &above, over),
                    BlendMode::DestinationIn => combine(below, &above, |above, below| scale(below, above >> 24)),
                    BlendMode::DestinationOut => combine(below, &above, |above, below| scale(below, clearness(above))),
                    BlendMode::SourceAtop => combine(below, &above, atop),
                    mode => mode.apply(&above, below),
                }
            }
        }
    }
}

/// `below`, under `alpha` / 255 of a premultiplied colour.
pub fn covered(below: [u8; 4], color: [u8; 4], alpha: u8) -> [u8; 4] {
    let [below, color] = [below, color].map(|pixel| Lanes::splat(u32::from_le_bytes(pixel)));
    over(scale(color, Lanes::splat(alpha.into())), below).to_array()[0].to_le_bytes()
}

#[inline(always)]
pub(crate) fn fade(block: &mut Block, alpha: u32) {
    if alpha < 255 {
        block.iter_mut().for_each(|pixels| *pixels = scale(*pixels, Lanes::splat(alpha)));
    }
}

#[inline(always)]
pub(crate) fn combine(below: &mut Block, above: &Block, blend: impl Fn(Lanes, Lanes) -> Lanes) {
    for (below, &above) in below.iter_mut().zip(above) {
        *below = blend(above, *below);
    }
}

#[inline(always)]
pub(crate) fn over(above: Lanes, below: Lanes) -> Lanes {
    above + scale(below, clearness(above))
}

#[inline(always)]
fn atop(above: Lanes, below: Lanes) -> Lanes {
    scale(above, below >> 24) + scale(below, clearness(above))
}

#[inline(always)]
pub(crate) fn is_opaque(&[a, b, c, d]: &Block) -> bool {
    clearness(a & b & c & d).is_zero()
}

/// 255 less alpha.
#[inline(always)]
fn clearness(pixels: Lanes) -> Lanes {
    pixels >> 24 ^ Lanes::splat(255)
}

/// Black, with their brightness for alpha.
#[inline(always)]
fn luminance(pixels: Lanes) -> Lanes {
    let weighted = (pixels & PAIR) * Lanes::splat(19 << 16 | 54) + (pixels >> 8 & PAIR) * Lanes::splat(183);
    (weighted + (weighted << 16)) & Lanes::splat(255 << 24)
}

/// Every other byte: the low one of each half of a lane.
const PAIR: Lanes = Lanes::splat(0x00ff_00ff);

/// The high bytes of what `scaled` makes of red and blue, and of green and alpha.
#[inline(always)]
fn by_pairs(scaled: impl Fn(u32) -> Lanes) -> Lanes {
    scaled(0) >> 8 & PAIR | scaled(8) & PAIR << 8
}

/// Each byte times `factor` / 255, to within one, and exactly at 0 and 255.
#[inline(always)]
pub(crate) fn scale(pixels: Lanes, factor: Lanes) -> Lanes {
    by_pairs(|shift| (pixels >> shift & PAIR) * (factor | factor << 16) + PAIR)
}

/// The pixels `progress` / 256 of the way between two.
#[inline(always)]
pub(crate) fn mix(from: Lanes, to: Lanes, progress: Lanes) -> Lanes {
    let progress = progress | progress << 16;
    let rest = (progress ^ PAIR) + Lanes::splat(0x0001_0001);
    by_pairs(|shift| (from >> shift & PAIR) * rest + (to >> shift & PAIR) * progress + Lanes::splat(0x0080_0080))
}

/// Of premultiplied channels from 0 to 1.
#[inline(always)]
pub(crate) fn pixel_of(color: Vec4) -> Pixel {
    u32::from_le_bytes((color * 255.0).to_array().map(|channel| rounded(channel) as u8))
}

/// Of a number from 0 to 2^22. A cast must also check the range, which is slow and keeps a loop from using SIMD.
#[inline(always)]
pub(crate) fn rounded(number: f32) -> u32 {
    (number + (1 << 23) as f32).to_bits() & 0x3f_ffff
}

/// `limit` if `number` is NaN. In wasm, `f32::min` is a call.
#[inline(always)]
pub(crate) fn lesser(number: f32, limit: f32) -> f32 {
    if number < limit { number } else { limit }
}

/// `limit` if `number` is NaN.
#[inline(always)]
pub(crate) fn greater(number: f32, limit: f32) -> f32 {
    if number > limit { number } else { limit }
}
