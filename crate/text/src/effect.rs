//! What font effects do to a glyph's picture: thicken it, then blur it. Only its alpha counts.

use crate::{GlyphBitmap, GlyphKey, GlyphPixels};

/// How far a glyph's ink is spread, in whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    outline: u8,
    blur: u8,
}

impl Spread {
    /// The widest outline, and the widest blur.
    pub const MAX_WIDTH: u8 = 127;

    /// Fractions are dropped, and each width is kept from 0 to [`MAX_WIDTH`](Self::MAX_WIDTH).
    pub fn new(outline: f32, blur: f32) -> Self {
        let [outline, blur] = [outline, blur].map(|width| (width as u8).min(Self::MAX_WIDTH));
        Self { outline, blur }
    }

    /// How much a picture grows on each side.
    pub fn reach(self) -> u8 {
        self.outline + self.blur
    }

    /// A number below 2^63 that no other picture of any glyph has. With no spread it is the glyph's own.
    #[inline]
    pub fn key(self, glyph: GlyphKey) -> u64 {
        u64::from(self.outline) << 56 | u64::from(self.blur) << 49 | glyph.to_bits()
    }

    /// The coverage of `glyph` when spread. With no spread it is the glyph itself, in its own colours if it has any.
    pub fn apply(self, glyph: GlyphBitmap) -> GlyphBitmap {
        if self.reach() == 0 {
            return glyph;
        }
        let alpha = match glyph.pixels {
            GlyphPixels::Coverage(alpha) => alpha,
            GlyphPixels::Color(rgba) => rgba.into_iter().skip(3).step_by(4).collect(),
        };
        let mut ink = Ink { width: glyph.width as usize, height: glyph.height as usize, alpha };
        if self.outline > 0 {
            ink = ink.thickened(self.outline.into());
        }
        if self.blur > 0 {
            let weights = blur_weights(self.blur.into());
            ink = ink.blurred_and_transposed(&weights).blurred_and_transposed(&weights);
        }
        GlyphBitmap {
            left: glyph.left - i32::from(self.reach()),
            top: glyph.top + i32::from(self.reach()),
            width: ink.width as u32,
            height: ink.height as u32,
            pixels: GlyphPixels::Coverage(ink.alpha),
        }
    }
}

struct Ink {
    width: usize,
    height: usize,
    alpha: Vec<u8>,
}

impl Ink {
    fn blank(width: usize, height: usize) -> Self {
        Self { width, height, alpha: vec![0; width * height] }
    }

    /// Each pixel stamps a disc of its own alpha, whose edge fades over one more pixel, and the strongest stamp wins.
    fn thickened(&self, radius: usize) -> Self {
        let side = 2 * radius + 1;
        let distance = |at: usize| ((at % side).abs_diff(radius) as f32).hypot((at / side).abs_diff(radius) as f32);
        let disc: Vec<f32> = (0..side * side).map(|at| (radius as f32 + 1.0 - distance(at)).clamp(0.0, 1.0)).collect();
        let mut thick = Self::blank(self.width + 2 * radius, self.height + 2 * radius);
        for (at, &alpha) in self.alpha.iter().enumerate().filter(|&(_, &alpha)| alpha > 0) {
            let (x, y) = (at % self.width, at / self.width);
            if self.is_surrounded(x, y) {
                thick.alpha[(y + radius) * thick.width + x + radius] = u8::MAX;
                continue;
            }
            for (row, weights) in thick.alpha.chunks_mut(thick.width).skip(y).zip(disc.chunks(side)) {
                for (pixel, weight) in row[x..].iter_mut().zip(weights) {
                    *pixel = (*pixel).max((f32::from(alpha) * weight) as u8);
                }
            }
        }
        thick
    }

    /// Then its neighbours' discs cover its own, so the work follows a glyph's edge rather than its area.
    fn is_surrounded(&self, x: usize, y: usize) -> bool {
        let at = y * self.width + x;
        (1..self.width - 1).contains(&x)
            && (1..self.height - 1).contains(&y)
            && [at - 1, at + 1, at - self.width, at + self.width].iter().all(|&at| self.alpha[at] == u8::MAX)
    }

    /// Blurs along rows and writes them as columns, so doing it twice blurs both ways.
    fn blurred_and_transposed(&self, weights: &[f32]) -> Self {
        let mut blurred = Self::blank(self.height, self.width + weights.len() - 1);
        let mut sums = vec![0.0; blurred.height];
        for (y, row) in self.alpha.chunks(self.width).enumerate() {
            for (x, &alpha) in row.iter().enumerate().filter(|&(_, &alpha)| alpha > 0) {
                sums[x..].iter_mut().zip(weights).for_each(|(sum, weight)| *sum += f32::from(alpha) * weight);
            }
            for (pixel, sum) in blurred.alpha[y..].iter_mut().step_by(self.height).zip(&mut sums) {
                *pixel = std::mem::take(sum) as u8;
            }
        }
        blurred
    }
}

/// They sum to 1. RmlUi's fall off exponentially, to a sixth at the radius, though its manual says Gaussian.
fn blur_weights(radius: usize) -> Vec<f32> {
    let weight = |at: usize| (-1.768 * at.abs_diff(radius) as f32 / radius as f32).exp();
    let total: f32 = (0..=2 * radius).map(weight).sum();
    (0..=2 * radius).map(|at| weight(at) / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(side: u32) -> GlyphBitmap {
        let pixels = GlyphPixels::Coverage(vec![255; (side * side) as usize]);
        GlyphBitmap { left: 1, top: 5, width: side, height: side, pixels }
    }

    fn rows(glyph: &GlyphBitmap) -> Vec<&[u8]> {
        let GlyphPixels::Coverage(alpha) = &glyph.pixels else { panic!("a spread glyph has no colours") };
        alpha.chunks(glyph.width as usize).collect()
    }

    #[test]
    fn an_outline_of_a_dot_is_a_soft_disc_around_it() {
        let disc = Spread::new(2.9, 0.0).apply(square(1));
        assert_eq!((disc.left, disc.top, disc.width, disc.height), (-1, 7, 5, 5));
        assert_eq!(rows(&disc)[..3], [[43, 194, 255, 194, 43], [194, 255, 255, 255, 194], [255; 5]]);
    }

    #[test]
    fn a_solid_glyph_stays_solid_inside_its_outline() {
        assert_eq!(rows(&Spread::new(1.0, 0.0).apply(square(9)))[1..10], [[255; 11]; 9]);
    }

    #[test]
    fn a_blur_is_even_and_keeps_the_amount_of_ink() {
        let blurred = Spread::new(0.0, 3.0).apply(square(6));
        let rows = rows(&blurred);
        let ink: f32 = rows.concat().iter().map(|&alpha| f32::from(alpha) / 255.0).sum();
        assert!((35.0..=36.0).contains(&ink), "{ink}");
        assert!(rows[0][5] == 13 && rows[5][5] > 220 && rows[1][5].abs_diff(rows[5][10]) <= 1);
    }

    #[test]
    fn a_colour_glyph_spreads_its_alpha_and_widths_are_bounded() {
        let emoji = GlyphBitmap { pixels: GlyphPixels::Color(vec![9, 0, 0, 100]), ..square(1) };
        assert_eq!(rows(&Spread::new(1.0, -4.0).apply(emoji.clone()))[1], [100; 3]);
        assert_eq!(Spread::default().apply(emoji.clone()), emoji);
        assert_eq!(Spread::new(1e9, f32::NAN).reach(), Spread::MAX_WIDTH);
    }
}
