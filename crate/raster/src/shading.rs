//! The colours of gradients and images, a run of pixels at a time.

use std::ops::Range;

use footlight_paint::{Vec2, Vec4};
use tiny_skia_path::Transform;

use crate::apply;
use crate::blend::{Pixel, mix, pixel_of};
use crate::coverage::{lesser, rounded};

/// The most colours that a gradient is sampled at. A short one takes fewer.
const MAX_SHADES: f32 = 2048.0;

/// Colours that change with an offset, which is 0 at `start` and 1 at `end`.
#[derive(Clone)]
pub struct Gradient {
    /// In its own space.
    pub start: Vec2,
    /// In its own space.
    pub end: Vec2,
    /// How the offset follows from a point.
    pub ramp: Ramp,
    /// Among the picture's, by rising offset.
    pub stops: Range<usize>,
    /// Past its ends.
    pub spread: Spread,
    /// To the path's space.
    pub transform: Transform,
}

/// The shape of a gradient.
#[derive(Clone, Copy)]
pub enum Ramp {
    /// Along the line.
    Linear,
    /// From a circle of the first radius around the start, to one of the second around the end.
    Radial([f32; 2]),
    /// Around the start, between two angles in degrees from x towards y.
    Swept([f32; 2]),
}

/// What a gradient shows past its ends.
#[derive(Clone, Copy)]
pub enum Spread {
    /// The colour of the nearer end.
    Pad,
    /// Itself again.
    Repeat,
    /// Itself, every other time backwards.
    Reflect,
}

/// One colour of a gradient.
#[derive(Clone, Copy)]
pub struct Stop {
    /// From 0 to 1.
    pub offset: f32,
    /// As a [solid brush](crate::Brush::Solid) has it.
    pub color: Vec4,
}

#[inline(always)]
pub(crate) fn premultiplied(color: Vec4, opacity: f32) -> Pixel {
    pixel_of(color.with_w(1.0) * color.w * lesser(opacity, 1.0))
}

/// Colours that vary from pixel to pixel.
pub(crate) struct Shading<'a> {
    pub source: Source<'a>,
    /// From pixels to the source's space.
    pub back: Transform,
    /// A gradient's colours, at even steps.
    pub shades: &'a [Pixel],
}

pub(crate) enum Source<'a> {
    Gradient(&'a Gradient),
    Image { pixels: &'a [Pixel], size: Vec2, repeats: bool },
}

impl Gradient {
    /// Replaces `shades` with enough of its colours for a size of `scale` pixels to the unit.
    pub(crate) fn sample(&self, stops: &[Stop], scale: f32, shades: &mut Vec<Pixel>) -> Option<()> {
        let length = match self.ramp {
            Ramp::Linear => self.start.distance(self.end),
            Ramp::Radial([first, last]) => self.start.distance(self.end) + (last - first).abs(),
            Ramp::Swept(_) => f32::MAX,
        };
        let steps = if length > 0.0 { lesser(4.0 * length * scale + 16.0, MAX_SHADES).floor() } else { 1.0 };
        let (mut before, mut later) = (*stops.first()?, stops);
        shades.clear();
        shades.extend((0..=steps as u32).map(|step| {
            // With no length, its last colour shows.
            let offset = if length > 0.0 { step as f32 / steps } else { 1.0 };
            while let Some(stop) = later.first().filter(|stop| stop.offset <= offset && step > 0 || length <= 0.0) {
                (before, later) = (*stop, &later[1..]);
            }
            let after = later.first().unwrap_or(&before);
            let span = after.offset - before.offset;
            let progress = if span > 0.0 { ((offset - before.offset) / span).clamp(0.0, 1.0) } else { 0.0 };
            premultiplied(before.color + (after.color - before.color) * progress, 1.0)
        }));
        Some(())
    }

    /// Each step is a loop of its own, so that all but the last use SIMD. Until then a pixel holds its offset.
    fn shade(&self, shades: &[Pixel], first: Vec2, step: Vec2, run: &mut [Pixel]) {
        let (first, axis) = (first - self.start, self.end - self.start);
        match self.ramp {
            Ramp::Linear => {
                let [first, step] = [first, step].map(|vector| vector.dot(axis) / axis.length_squared());
                update(run, |index, _| first + step * index);
            }
            Ramp::Swept([from, to]) => update(run, |index, _| {
                let angle = (first + step * index).to_angle().to_degrees();
                (if angle < 0.0 { angle + 360.0 } else { angle } - from) / (to - from).max(1e-6)
            }),
            // The largest offset whose circle passes through the pixel: a root of `a t² - 2 b t + c`.
            Ramp::Radial([radius, last]) => {
                let growth = last - radius;
                let a = axis.length_squared() - growth * growth;
                let terms = move |index: f32| {
                    let point = first + step * index;
                    (point.dot(axis) + radius * growth, point.length_squared() - radius * radius)
                };
                if a < -1e-3 * growth * growth {
                    update(run, |index, _| {
                        let (b, c) = terms(index);
                        (b - (b * b - a * c).abs().sqrt()) * a.recip()
                    });
                } else {
                    // The circles sweep a cone, and nothing is painted outside it.
                    update(run, |index, _| {
                        let (b, c) = terms(index);
                        let sum = b + (b * b - a * c).sqrt().copysign(b);
                        let real = |offset: f32| offset.is_finite() && radius + growth * offset >= 0.0;
                        let [one, other] = [sum / a, c / sum].map(|root| if real(root) { root } else { f32::MIN });
                        if one > other { one } else { other }
                    });
                }
            }
        }
        match self.spread {
            Spread::Pad => {}
            Spread::Repeat => update(run, |_, t| if t == f32::MIN { t } else { t - t.floor() }),
            Spread::Reflect => {
                update(run, |_, t| if t == f32::MIN { t } else { (t - 2.0 * (t / 2.0).round_ties_even()).abs() });
            }
        }
        let steps = (shades.len() - 1) as f32;
        for pixel in &mut *run {
            let offset = lesser(f32::from_ne_bytes(*pixel), 1.0);
            let index = rounded(if offset > 0.0 { offset } else { 0.0 } * steps);
            *pixel = if offset == f32::MIN { u32::MAX } else { index }.to_ne_bytes();
        }
        for pixel in run {
            *pixel = shades.get(u32::from_ne_bytes(*pixel) as usize).copied().unwrap_or_default();
        }
    }
}

/// Replaces the number in each pixel, given its index too.
#[inline(always)]
fn update(run: &mut [Pixel], next: impl Fn(f32, f32) -> f32) {
    for (index, pixel) in run.iter_mut().enumerate() {
        *pixel = next(index as i32 as f32, f32::from_ne_bytes(*pixel)).to_ne_bytes();
    }
}

impl Shading<'_> {
    /// Fills `run` with the colours from the pixel at `corner` rightwards.
    pub fn shade(&self, corner: Vec2, run: &mut [Pixel]) {
        let (first, step) = (apply(self.back, corner + 0.5), Vec2::new(self.back.sx, self.back.ky));
        let (pixels, size, repeats) = match self.source {
            Source::Gradient(gradient) => return gradient.shade(self.shades, first, step, run),
            Source::Image { pixels, size, repeats } => (pixels, size, repeats),
        };
        // In fixed point, with 32 bits of fraction.
        let fixed = |vector: Vec2| (vector * (1_u64 << 32) as f32).as_i64vec2();
        let (mut point, step, size) = (fixed(first - 0.5), fixed(step), size.as_ivec2());
        // The two texels around a coordinate, and how far it is from the first, in 256ths.
        let around = |coordinate: i64, count: i32| {
            let (texel, next) = ((coordinate >> 32) as i32, ((coordinate >> 32) as i32).wrapping_add(1));
            let texels = match texel {
                _ if (texel as u32) < count as u32 - 1 => [texel, next],
                _ if repeats => [texel.rem_euclid(count), next.rem_euclid(count)],
                ..0 => [0; 2],
                _ => [count - 1; 2],
            };
            (texels, coordinate as u32 >> 24)
        };
        for pixel in run {
            let (([left, right], across), ([top, bottom], down)) = (around(point.x, size.x), around(point.y, size.y));
            let texel = |x, y: i32| pixels.get((y * size.x + x) as usize).map_or(0, |&texel| u32::from_le_bytes(texel));
            let (a, b, c, d) = (texel(left, top), texel(right, top), texel(left, bottom), texel(right, bottom));
            let is_flat = (a ^ b) | (a ^ c) | (a ^ d) == 0;
            *pixel = if is_flat { a } else { mix(mix(a, b, across), mix(c, d, across), down) }.to_le_bytes();
            point = point.wrapping_add(step);
        }
    }
}
