//! Primitives whose colour is computed for each pixel: gradients, the built-in shaders and repeated images.
//!
//! A gradient's stops are stored in the rows that follow it, four to a row. Those rows have no area and draw nothing,
//! so stops need no table or lifetime of their own, and an animated gradient is rewritten in place like any primitive.

use super::primitive::Primitive;
use super::{DisplayList, Span};
use crate::atlas::{Region, Texture};
use crate::{Color, Rect};
use bytemuck::{Zeroable, cast};
use glam::Vec2;

// Kinds of primitive, as the shader numbers them.
pub(super) const FIRST_FILL: u32 = STOPS;
const STOPS: u32 = 16;
const STRAIGHT: u32 = 17;
const LINEAR: u32 = 18;
const RADIAL: u32 = 19;
const CONIC: u32 = 20;
const SHEEN: u32 = 21;
const HALFTONE: u32 = 22;
const PAGE_PATTERN: u32 = 23;
pub(super) const TILE_PATTERN: u32 = 24;

/// Set in the count of a gradient's stops if it repeats.
const REPEATS: u32 = 1 << 31;
const STOPS_PER_ROW: usize = 4;

/// A rectangle with elliptical corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundedRect {
    /// Its edges.
    pub rect: Rect,
    /// The two radii of each corner, clockwise from the top left.
    pub radii: [Vec2; 4],
}

/// A colour at a place on a gradient's line, which runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Stop {
    pub position: f32,
    pub color: Color,
}

/// What takes a point, counted from the primitive's corner, to a place on a gradient's line. Premultiplied colours are
/// blended between stops: evenly in a straight gradient, and by smoothstep in the others.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum GradientLine {
    /// From one point to another.
    Straight { start: Vec2, end: Vec2 },
    /// From one point to another.
    Linear { start: Vec2, end: Vec2 },
    /// From the centre to an ellipse around it.
    Radial { center: Vec2, radii: Vec2 },
    /// Once around the centre, clockwise from the unit vector `from`.
    Conic { center: Vec2, from: Vec2 },
}

/// A built-in shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shader {
    /// Soft bright bands that drift to the bottom right.
    Sheen,
    /// A grid of soft round dots.
    Halftone,
}

impl Shader {
    /// The seconds in which each band of the sheen reaches the place of the next.
    pub const SHEEN_PERIOD: f64 = 2.9;

    /// The shader that `shader(...)` calls by this name.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "he-sheen" => Some(Self::Sheen),
            "he-halftone" => Some(Self::Halftone),
            _ => None,
        }
    }
}

/// What a computed primitive shows. `radii` are as in a [`RoundedRect`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Fill {
    /// [`DisplayList::stops`] gives its colours.
    Gradient { radii: [Vec2; 4], line: GradientLine, repeating: bool },
    /// Nothing: the row holds stops of the gradient before it.
    Stops,
    /// `phase` runs from 0 to 1 in each period of a shader that moves.
    Shader { radii: [Vec2; 4], shader: Shader, phase: f32 },
    /// An image of `period` pixels, repeated without end, of which `source` is stretched over the rectangle. The
    /// primitive draws only the part of each copy that starts at `offset`, and is stored at `limit` in `texture`.
    Pattern { texture: Texture, source: Rect, limit: Rect, offset: Vec2, period: Vec2, tint: Color },
}

impl Primitive {
    /// A gradient and its stops, which must be stored together and in this order. The stops must be in order too.
    pub fn gradient(
        area: RoundedRect,
        line: GradientLine,
        repeating: bool,
        stops: &[Stop],
    ) -> impl Iterator<Item = Self> {
        let (kind, parameters) = match line {
            GradientLine::Straight { start, end } => (STRAIGHT, [start, end]),
            GradientLine::Linear { start, end } => (LINEAR, [start, end]),
            GradientLine::Radial { center, radii } => (RADIAL, [center, radii]),
            GradientLine::Conic { center, from } => (CONIC, [center, from]),
        };
        let texture = stops.len() as u32 | if repeating { REPEATS } else { 0 };
        let head = Self { texture, ..Self::computed(area, kind, parameters) };
        let rows = stops.chunks(STOPS_PER_ROW).map(|stops| {
            let mut row = Self { kind: STOPS, ..Self::zeroed() };
            for (index, stop) in stops.iter().enumerate() {
                (row.first[index], row.border_colors[index]) = (stop.position, stop.color);
            }
            row
        });
        (!stops.is_empty()).then_some(head).into_iter().chain(rows)
    }

    /// A built-in shader, at the start of its period.
    pub fn shader(area: RoundedRect, shader: Shader) -> Self {
        Self::computed(area, if shader == Shader::Sheen { SHEEN } else { HALFTONE }, [Vec2::ZERO; 2])
    }

    /// Like [`image`](Self::image), but the image repeats wherever `source` or its filtering reaches past it, and
    /// `source` may run backwards, to mirror it, or have no extent.
    pub fn pattern(rect: Rect, regions: &[Region], source: Rect, color: Color) -> impl Iterator<Item = Self> {
        let period = regions.last().map_or(Vec2::ZERO, |last| last.offset + last.texels.size());
        regions.iter().map(move |region| {
            let (kind, texture) = match region.texture {
                Texture::Page(index) => (PAGE_PATTERN, index),
                Texture::Tile(index) => (TILE_PATTERN, index),
            };
            let (first, second) = (source.to_array(), region.texels.to_array());
            Self { rect, first, second, border_colors: cast([region.offset, period]), color, kind, texture, seams: 0 }
        })
    }

    /// One of the images that together fill `whole`. Only its sides on the edge of that are anti-aliased, so that no
    /// seam shows under a transform.
    pub fn piece_of(self, whole: Rect) -> Self {
        let (from_start, from_end) = (self.rect.min - whole.min, whole.max - self.rect.max);
        let depths = [from_start.x, from_end.y, from_end.x, from_start.y];
        Self { seams: depths.iter().fold(0, |bits, &depth| bits << 1 | u32::from(depth > 0.01)), ..self }
    }

    fn computed(RoundedRect { rect, radii }: RoundedRect, kind: u32, parameters: [Vec2; 2]) -> Self {
        let (first, second) = (radii.map(|radii| radii.x), radii.map(|radii| radii.y));
        Self { rect, first, second, border_colors: cast(parameters), kind, ..Self::zeroed() }
    }

    pub(super) fn as_fill(&self) -> Fill {
        let radii = std::array::from_fn(|corner| Vec2::new(self.first[corner], self.second[corner]));
        let [one, other]: [Vec2; 2] = cast(self.border_colors);
        let gradient = |line| Fill::Gradient { radii, line, repeating: self.texture & REPEATS != 0 };
        match self.kind {
            STOPS => Fill::Stops,
            STRAIGHT => gradient(GradientLine::Straight { start: one, end: other }),
            LINEAR => gradient(GradientLine::Linear { start: one, end: other }),
            RADIAL => gradient(GradientLine::Radial { center: one, radii: other }),
            CONIC => gradient(GradientLine::Conic { center: one, from: other }),
            SHEEN => Fill::Shader { radii, shader: Shader::Sheen, phase: one.x },
            HALFTONE => Fill::Shader { radii, shader: Shader::Halftone, phase: 0.0 },
            _ => Fill::Pattern {
                texture: self.tile().map_or(Texture::Page(self.texture), Texture::Tile),
                source: Rect::from_array(self.first),
                limit: Rect::from_array(self.second),
                offset: one,
                period: other,
                tint: self.color,
            },
        }
    }
}

impl DisplayList {
    /// The stops of the gradient at a row of the [`primitives`](Self::primitives). Anything else has none.
    pub fn stops(&self, row: u32) -> impl Iterator<Item = Stop> {
        let gradient = self.primitives.get(row as usize).filter(|head| (STRAIGHT..=CONIC).contains(&head.kind));
        let rows = self.primitives.iter().skip(row as usize + 1);
        let stops = rows.flat_map(|row| row.first.into_iter().zip(row.border_colors));
        let count = gradient.map_or(0, |head| head.texture & !REPEATS);
        stops.take(count as usize).map(|(position, color)| Stop { position, color })
    }

    /// Moves each sheen in `span` to where it is after `seconds`. Says whether any moved, or `None` if there is none.
    pub fn move_sheens(&mut self, span: &Span, seconds: f64) -> Option<bool> {
        let border_colors = cast([(seconds / Shader::SHEEN_PERIOD).rem_euclid(1.0) as f32, 0.0, 0.0, 0.0]);
        let mut moved = None;
        for row in span.start..span.start + span.len {
            if let Some(&sheen) = self.primitives.get(row as usize).filter(|primitive| primitive.kind == SHEEN) {
                *moved.get_or_insert(false) |= sheen.border_colors != border_colors;
                self.primitives.set(row, Primitive { border_colors, ..sheen });
            }
        }
        moved
    }
}
