//! Paths of cubic curves, and the two things that Lottie does to them: trimming, and rounding corners.

use footlight_paint::Vec2;
use tiny_skia::{PathBuilder, Transform};

use crate::picture::apply;

/// The length of the handles of a quarter circle of radius 1.
pub(super) const ARC_HANDLE: f32 = 0.5519;
/// How many straight pieces a curve is measured by.
const PIECES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Cubic(pub [Vec2; 4]);

impl Cubic {
    /// The polar form: the point at `t` for three equal arguments, and a part's handles for mixed ones.
    fn blossom(&self, [first, second, third]: [f32; 3]) -> Vec2 {
        let [a, b, c, d] = self.0;
        let [a, b, c] = [a.lerp(b, first), b.lerp(c, first), c.lerp(d, first)];
        a.lerp(b, second).lerp(b.lerp(c, second), third)
    }

    pub fn point(&self, t: f32) -> Vec2 {
        self.blossom([t; 3])
    }

    fn part(&self, from: f32, to: f32) -> Self {
        Self([[from; 3], [from, from, to], [from, to, to], [to; 3]].map(|arguments| self.blossom(arguments)))
    }

    /// Its y at `x`, given that its x never falls.
    pub fn height_at(&self, x: f32) -> f32 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..20 {
            let middle = (low + high) / 2.0;
            *(if self.point(middle).x < x { &mut low } else { &mut high }) = middle;
        }
        self.point((low + high) / 2.0).y
    }
}

/// A curve with its distances marked.
pub(super) struct Ruler {
    pub cubic: Cubic,
    /// From the start to the end of each piece.
    distances: [f32; PIECES],
}

impl Ruler {
    pub fn new(cubic: Cubic) -> Self {
        let (mut distance, mut last) = (0.0, cubic.0[0]);
        let distances = std::array::from_fn(|piece| {
            let point = cubic.point((piece + 1) as f32 / PIECES as f32);
            distance += std::mem::replace(&mut last, point).distance(point);
            distance
        });
        Self { cubic, distances }
    }

    pub fn length(&self) -> f32 {
        self.distances[PIECES - 1]
    }

    pub fn parameter_at(&self, distance: f32) -> f32 {
        let piece = self.distances.partition_point(|&end| end < distance).min(PIECES - 1);
        let start = piece.checked_sub(1).map_or(0.0, |before| self.distances[before]);
        let within = (distance - start) / (self.distances[piece] - start).max(f32::MIN_POSITIVE);
        (piece as f32 + within.clamp(0.0, 1.0)) / PIECES as f32
    }
}

/// A point of a path, with its handles measured from it.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: Vec2,
    pub into: Vec2,
    pub out: Vec2,
}

impl Vertex {
    pub fn corner(point: Vec2) -> Self {
        Self { point, into: Vec2::ZERO, out: Vec2::ZERO }
    }
}

/// An unbroken path.
#[derive(Clone, Default)]
pub(super) struct Contour {
    pub vertices: Vec<Vertex>,
    pub is_closed: bool,
}

impl Contour {
    /// From a path property's numbers.
    pub fn from_numbers(mut numbers: impl Iterator<Item = f32>, is_closed: bool) -> Self {
        let mut pair = || Some(Vec2::new(numbers.next()?, numbers.next()?));
        let vertices = std::iter::from_fn(|| Some(Vertex { point: pair()?, into: pair()?, out: pair()? })).collect();
        Self { vertices, is_closed }
    }

    /// Runs the other way round from the same vertex.
    pub fn reverse(&mut self) {
        self.vertices.iter_mut().for_each(|vertex| std::mem::swap(&mut vertex.into, &mut vertex.out));
        self.vertices.get_mut(1..).unwrap_or_default().reverse();
    }

    fn cubics(&self) -> impl Iterator<Item = Cubic> {
        let ends = self.vertices.iter().skip(1).chain(self.vertices.first().filter(|_| self.is_closed));
        let cubic =
            |(from, to): (&Vertex, &Vertex)| Cubic([from.point, from.point + from.out, to.point + to.into, to.point]);
        self.vertices.iter().zip(ends).map(cubic)
    }

    fn push(&mut self, Cubic([start, out, into, end]): Cubic) {
        let last = self.vertices.pop().unwrap_or(Vertex::corner(start));
        self.vertices.extend([Vertex { out: out - start, ..last }, Vertex { into: into - end, ..Vertex::corner(end) }]);
    }

    pub fn trace(&self, transform: Transform, builder: &mut PathBuilder) {
        let Some(first) = self.vertices.first().map(|first| apply(transform, first.point)) else { return };
        builder.move_to(first.x, first.y);
        for Cubic(points) in self.cubics() {
            let [start, out, into, end] = points.map(|point| apply(transform, point));
            if start == out && into == end {
                builder.line_to(end.x, end.y);
            } else {
                builder.cubic_to(out.x, out.y, into.x, into.y, end.x, end.y);
            }
        }
        if self.is_closed {
            builder.close();
        }
    }

    /// Cuts each corner between straight handles back by `radius`, or by half of a shorter side.
    pub fn round_corners(&mut self, radius: f32) {
        let old = std::mem::take(&mut self.vertices);
        let count = old.len();
        for (index, &vertex) in old.iter().enumerate() {
            let is_end = !self.is_closed && (index == 0 || index == count - 1);
            if is_end || vertex.into != Vec2::ZERO || vertex.out != Vec2::ZERO {
                self.vertices.push(vertex);
                continue;
            }
            let [back, on] = [index + count - 1, index + 1].map(|neighbour| {
                let side = old[neighbour % count].point - vertex.point;
                side.normalize_or_zero() * radius.min(side.length() / 2.0)
            });
            self.vertices.push(Vertex { out: -back * ARC_HANDLE, ..Vertex::corner(vertex.point + back) });
            self.vertices.push(Vertex { into: -on * ARC_HANDLE, ..Vertex::corner(vertex.point + on) });
        }
    }
}

/// Keeps a stretch of `shapes`, taken end to end: `share` of their length, from `start` (under 1) and round the end.
pub(super) fn trim(shapes: &mut [&mut Vec<Contour>], start: f32, share: f32) {
    let measure = |contour: &Contour| (contour.cubics().map(Ruler::new).collect::<Vec<_>>(), contour.is_closed);
    let measured: Vec<Vec<_>> = shapes.iter().map(|contours| contours.iter().map(measure).collect()).collect();
    let total: f32 = measured.iter().flatten().flat_map(|(rulers, _)| rulers).map(Ruler::length).sum();
    let mut passed = 0.0;
    for (contours, measured) in shapes.iter_mut().zip(measured) {
        contours.clear();
        for (rulers, is_closed) in measured {
            let length: f32 = rulers.iter().map(Ruler::length).sum();
            let [from, to] = [start, start + share].map(|fraction| fraction * total - passed);
            passed += length;
            let mut kept = Contour::default();
            keep(&rulers, from, to, &mut kept);
            // Only a loop goes on unbroken from its end to its start.
            if !is_closed {
                contours.push(std::mem::take(&mut kept));
            }
            keep(&rulers, from - total, to - total, &mut kept);
            contours.push(kept);
        }
        contours.retain(|contour| !contour.vertices.is_empty());
    }
}

fn keep(rulers: &[Ruler], mut from: f32, mut to: f32, kept: &mut Contour) {
    for ruler in rulers {
        if from < ruler.length() && to > 0.0 {
            kept.push(ruler.cubic.part(ruler.parameter_at(from), ruler.parameter_at(to)));
        }
        (from, to) = (from - ruler.length(), to - ruler.length());
    }
}
