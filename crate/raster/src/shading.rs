//! The colours of gradients and images, a block at a time.

use std::ops::Range;

use bytemuck::cast;
use footlight_paint::{Vec2, Vec4};
use tiny_skia_path::Transform;

use crate::apply;
use crate::blend::{Pixel, greater, lesser, mix, pixel_of, rounded};
use crate::grid::{Block, SIDE};
use crate::lanes::Lanes;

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
    Image { pixels: &'a [[u8; 4]], size: Vec2, repeats: bool },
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

    /// `first` is the block's first pixel in its space, and `back` leads there.
    #[inline(always)]
    fn shade(&self, shades: &[Pixel], first: Vec2, back: Transform) -> Block {
        let (axis, (x, y)) = (self.end - self.start, points(first - self.start, back));
        let mut offsets = [Vec4::ZERO; SIDE];
        // Which are painted, if not all.
        let mut painted = None;
        match self.ramp {
            Ramp::Linear => {
                let rate = axis * axis.length_squared().recip();
                update(&mut offsets, |column, _| x[column] * rate.x + y[column] * rate.y);
            }
            Ramp::Swept([from, to]) => offsets = each(x, y, &|point| swept(point, from, to)),
            // The largest offset whose circle passes through the point: a root of `a t² - 2 b t + c`.
            Ramp::Radial([radius, last]) => {
                let growth = last - radius;
                let a = axis.length_squared() - growth * growth;
                if a < -1e-3 * growth * growth {
                    let (rate, sign) = (a.recip(), 1_f32.copysign(growth));
                    update(&mut offsets, |column, _| {
                        let (x, y) = (x[column], y[column]);
                        let (b, c) = (x * axis.x + y * axis.y + radius * growth, x * x + y * y - radius * radius);
                        (b - (b * b - a * c).abs().sqrt() * sign) * rate
                    });
                } else {
                    let terms =
                        |point: Vec2| (point.dot(axis) + radius * growth, point.length_squared() - radius * radius);
                    offsets = each(x, y, &|point| in_cone(a, terms(point), radius, growth));
                    painted = Some(offsets.map(|offsets| offsets.cmpgt(Vec4::splat(NOWHERE))));
                }
            }
        }
        match self.spread {
            Spread::Pad => {}
            Spread::Repeat => update(&mut offsets, |_, t| t - t.floor()),
            Spread::Reflect => update(&mut offsets, |_, t| (t - 2.0 * (t * 0.5 + 0.5).floor()).abs()),
        }
        let (mut block, last) = (Block::default(), shades.len() - 1);
        for (column, offsets) in block.iter_mut().zip(offsets) {
            // NaN, which comes of having no length, becomes 1.
            let indices = Lanes::rounded(offsets.min(Vec4::ONE).max(Vec4::ZERO) * last as i32 as f32).to_array();
            let shade = |lane: usize| shades[last.min(indices[lane] as usize)];
            *column = cast([shade(0), shade(1), shade(2), shade(3)]);
        }
        for (column, painted) in block.iter_mut().zip(painted.into_iter().flatten()) {
            column.0 = Vec4::select(painted, column.0, Vec4::ZERO);
        }
        block
    }
}

/// A number for each pixel of a block.
type Floats = [Vec4; SIDE];

/// The offset of a pixel that is left transparent.
const NOWHERE: f32 = f32::MIN;

/// The x and y to which `back` takes the pixels of a block, given where it takes the first.
#[inline(always)]
fn points(first: Vec2, back: Transform) -> (Floats, Floats) {
    let spread = |first: f32, across: f32, down: f32| {
        let column = first + Vec4::new(0.0, 1.0, 2.0, 3.0) * down;
        [column, column + across, column + 2.0 * across, column + 3.0 * across]
    };
    (spread(first.x, back.sx, back.kx), spread(first.y, back.ky, back.sy))
}

/// Replaces each column, given its index too.
#[inline(always)]
fn update(columns: &mut Floats, next: impl Fn(usize, Vec4) -> Vec4) {
    for (index, column) in columns.iter_mut().enumerate() {
        *column = next(index, *column);
    }
}

/// For the rarer ramps, which take their points one by one.
#[inline(never)]
fn each(x: Floats, y: Floats, offset: &dyn Fn(Vec2) -> f32) -> Floats {
    let [x, y] = cast::<_, [[f32; SIDE * SIDE]; 2]>([x, y]);
    cast::<[f32; SIDE * SIDE], _>(std::array::from_fn(|index| offset(Vec2::new(x[index], y[index]))))
}

fn swept(point: Vec2, from: f32, to: f32) -> f32 {
    let angle = point.to_angle().to_degrees();
    (if angle < 0.0 { angle + 360.0 } else { angle } - from) / if to == from { 1e-6 } else { to - from }
}

/// Where neither circle encloses the other they sweep a cone, and nothing is painted outside it.
fn in_cone(a: f32, (b, c): (f32, f32), radius: f32, growth: f32) -> f32 {
    let sum = b + (b * b - a * c).sqrt().copysign(b);
    let real = |offset: f32| offset.is_finite() && radius + growth * offset >= 0.0;
    let [one, other] = [sum / a, c / sum].map(|root| if real(root) { root } else { NOWHERE });
    greater(one, other)
}

impl Shading<'_> {
    /// The colours of the block whose top left is at `corner`.
    #[inline(always)]
    pub fn shade(&self, corner: Vec2) -> Block {
        let first = apply(self.back, corner + 0.5);
        match self.source {
            Source::Gradient(gradient) => gradient.shade(self.shades, first, self.back),
            Source::Image { pixels, size, repeats } => self.filter(pixels, size, repeats, first),
        }
    }

    #[inline(never)]
    fn filter(&self, pixels: &[[u8; 4]], size: Vec2, repeats: bool, first: Vec2) -> Block {
        let ((x, y), mut block) = (points(first - 0.5, self.back), Block::default());
        // The two texels around each coordinate, and how far it is from the first, in 256ths.
        let around = |coordinates: Vec4, count: f32| {
            let (texels, last) = (coordinates.floor(), Vec4::splat(count - 1.0));
            let place = |texels: Vec4| {
                let texels = if repeats { texels - ((texels + 0.5) / count).floor() * count } else { texels };
                Lanes::rounded(texels.max(Vec4::ZERO).min(last)).to_array()
            };
            (
                place(texels),
                place(texels + 1.0),
                Lanes::rounded(((coordinates - texels) * 256.0).min(Vec4::splat(255.0))),
            )
        };
        let width = rounded(size.x);
        let gather = |x: [u32; 4], y: [u32; 4]| {
            let texel = |lane: usize| pixels.get(y[lane].wrapping_mul(width).wrapping_add(x[lane]) as usize);
            cast::<_, Lanes>([0, 1, 2, 3].map(|lane| texel(lane).map_or(0, |&texel| u32::from_le_bytes(texel))))
        };
        for (column, (x, y)) in block.iter_mut().zip(x.into_iter().zip(y)) {
            let ((left, right, across), (top, bottom, down)) = (around(x, size.x), around(y, size.y));
            let row = |y| mix(gather(left, y), gather(right, y), across);
            *column = mix(row(top), row(bottom), down);
        }
        block
    }
}
