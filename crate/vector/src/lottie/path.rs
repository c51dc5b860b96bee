//! Paths of cubic curves, and what Lottie does to them: trimming, puckering and rounding corners.

use std::ops::Range;

use footlight_paint::Vec2;
use footlight_raster::{PathSegment, Transform, apply, point_of};

/// The length of the handles of a quarter circle of radius 1.
pub(super) const ARC_HANDLE: f32 = 0.5519;
/// How many straight pieces a curve is measured by.
const PIECES: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cubic(pub [Vec2; 4]);

impl Cubic {
    /// The polar form: the point at `t` for three equal arguments, and a part's handles for mixed ones.
    fn blossom(&self, [first, second, third]: [f32; 3]) -> Vec2 {
        let [a, b, c, d] = self.0;
        let [a, b, c] = [a.lerp(b, first), b.lerp(c, first), c.lerp(d, first)];
        a.lerp(b, second).lerp(b.lerp(c, second), third)
    }

    pub fn point(&self, t: f32) -> Vec2 {
        let [start, out, into, end] = self.0;
        start
            + t * (3.0 * (out - start)
                + t * (3.0 * (start - 2.0 * out + into) + t * (end - start + 3.0 * (out - into))))
    }

    fn part(&self, from: f32, to: f32) -> Self {
        Self([[from; 3], [from, from, to], [from, to, to], [to; 3]].map(|arguments| self.blossom(arguments)))
    }

    /// Its y at `x`, given that its x never falls.
    pub fn height_at(&self, x: f32) -> f32 {
        let [start, out, into, end] = self.0.map(|point| point.x);
        let [linear, square, cube] =
            [3.0 * (out - start), 3.0 * (start - 2.0 * out + into), end - start + 3.0 * (out - into)];
        // Newton's method, which halves what is left when it would leave that.
        let (mut low, mut high, mut t) = (0.0, 1.0, x);
        for _ in 0..20 {
            let excess = start + t * (linear + t * (square + t * cube)) - x;
            if excess.abs() < 1e-7 {
                break;
            }
            (low, high) = if excess < 0.0 { (t, high) } else { (low, t) };
            let next = t - excess / (linear + t * (2.0 * square + t * 3.0 * cube));
            t = if low < next && next < high { next } else { (low + high) / 2.0 };
        }
        self.point(t).y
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
#[derive(Clone)]
struct Contour {
    vertices: Range<usize>,
    is_closed: bool,
}

impl Contour {
    fn cubics<'a>(&self, all: &'a [Vertex]) -> impl Iterator<Item = Cubic> + use<'a> {
        let vertices = &all[self.vertices.clone()];
        let ends = vertices.iter().skip(1).chain(vertices.first().filter(|_| self.is_closed));
        let cubic =
            |(from, to): (&Vertex, &Vertex)| Cubic([from.point, from.point + from.out, to.point + to.into, to.point]);
        vertices.iter().zip(ends).map(cubic)
    }
}

/// Contours, known by index. One that changes gets new vertices after all the others.
#[derive(Default)]
pub(super) struct Contours {
    vertices: Vec<Vertex>,
    contours: Vec<Contour>,
    /// One for each curve that is being trimmed.
    rulers: Vec<Ruler>,
}

impl Contours {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.contours.clear();
    }

    /// Returns the index of the new contour.
    pub fn add(&mut self, vertices: impl Iterator<Item = Vertex>, is_closed: bool) -> usize {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        self.contours.push(Contour { vertices: first..self.vertices.len(), is_closed });
        self.contours.len() - 1
    }

    pub fn vertices_mut(&mut self, contour: usize) -> &mut [Vertex] {
        &mut self.vertices[self.contours[contour].vertices.clone()]
    }

    pub fn vertex_count(&self, contours: Range<usize>) -> usize {
        self.contours[contours].iter().map(|contour| contour.vertices.len()).sum()
    }

    pub fn trace(&self, contours: Range<usize>, transform: Transform, segments: &mut Vec<PathSegment>) {
        let place = |point| point_of(apply(transform, point));
        for contour in self.contours[contours].iter().filter(|contour| !contour.vertices.is_empty()) {
            segments.push(PathSegment::MoveTo(place(self.vertices[contour.vertices.start].point)));
            for Cubic(points) in contour.cubics(&self.vertices) {
                let [start, out, into, end] = points.map(place);
                let is_straight = start == out && into == end;
                segments.push(if is_straight {
                    PathSegment::LineTo(end)
                } else {
                    PathSegment::CubicTo(out, into, end)
                });
            }
            segments.extend(contour.is_closed.then_some(PathSegment::Close));
        }
    }

    /// Cuts each corner between straight handles back by `radius`, or by half of a shorter side.
    pub fn round_corners(&mut self, contour: usize, radius: f32) {
        let (Contour { vertices: old, is_closed }, first) = (self.contours[contour].clone(), self.vertices.len());
        let count = old.len();
        for index in 0..count {
            let vertex = self.vertices[old.start + index];
            let is_end = !is_closed && (index == 0 || index == count - 1);
            if is_end || vertex.into != Vec2::ZERO || vertex.out != Vec2::ZERO {
                self.vertices.push(vertex);
                continue;
            }
            let [back, on] = [index + count - 1, index + 1].map(|neighbour| {
                let side = self.vertices[old.start + neighbour % count].point - vertex.point;
                side.normalize_or_zero() * radius.min(side.length() / 2.0)
            });
            self.vertices.push(Vertex { out: -back * ARC_HANDLE, ..Vertex::corner(vertex.point + back) });
            self.vertices.push(Vertex { into: -on * ARC_HANDLE, ..Vertex::corner(vertex.point + on) });
        }
        self.contours[contour].vertices = first..self.vertices.len();
    }

    /// Pulls the vertices `amount` of the way to their mean, and pushes the handles as far from it.
    pub fn pucker(&mut self, contour: usize, amount: f32) {
        let vertices = self.vertices_mut(contour);
        let center = vertices.iter().map(|vertex| vertex.point).sum::<Vec2>() / vertices.len() as f32;
        for vertex in vertices {
            let point = vertex.point.lerp(center, amount);
            let [into, out] =
                [vertex.into, vertex.out].map(|handle| (vertex.point + handle).lerp(center, -amount) - point);
            *vertex = Vertex { point, into, out };
        }
    }

    /// Keeps a stretch of `shapes`, taken end to end: `share` of their length, from `start` (under 1) and round the end.
    pub fn trim(&mut self, shapes: &mut [(Range<usize>, Transform)], start: f32, share: f32) {
        self.rulers.clear();
        for contour in shapes.iter().flat_map(|(contours, _)| &self.contours[contours.clone()]) {
            self.rulers.extend(contour.cubics(&self.vertices).map(Ruler::new));
        }
        let total: f32 = self.rulers.iter().map(Ruler::length).sum();
        let (mut passed, mut rulers) = (0.0, 0..0);
        for (contours, _) in shapes {
            let first = self.contours.len();
            for index in contours.clone() {
                let contour = self.contours[index].clone();
                rulers = rulers.end..rulers.end + contour.cubics(&self.vertices).count();
                let [from, to] = [start, start + share].map(|fraction| fraction * total - passed);
                passed += self.rulers[rulers.clone()].iter().map(Ruler::length).sum::<f32>();
                let has_begun = self.keep(rulers.clone(), from, to, false);
                // Only a loop goes on unbroken from its end to its start.
                self.keep(rulers.clone(), from - total, to - total, contour.is_closed && has_begun);
            }
            *contours = first..self.contours.len();
        }
    }

    /// Adds what lies between two distances along these rulers, as a new contour unless it `continues` the last.
    /// Says whether there is one to continue afterwards.
    fn keep(&mut self, rulers: Range<usize>, mut from: f32, mut to: f32, mut continues: bool) -> bool {
        for ruler in &self.rulers[rulers] {
            if from < ruler.length() && to > 0.0 {
                let Cubic([start, out, into, end]) = ruler.cubic.part(ruler.parameter_at(from), ruler.parameter_at(to));
                let so_far = self.contours.pop_if(|_| continues);
                let last = self.vertices.pop_if(|_| continues).unwrap_or(Vertex::corner(start));
                let first = so_far.map_or(self.vertices.len(), |contour| contour.vertices.start);
                self.vertices.push(Vertex { out: out - start, ..last });
                self.vertices.push(Vertex { into: into - end, ..Vertex::corner(end) });
                self.contours.push(Contour { vertices: first..self.vertices.len(), is_closed: false });
                continues = true;
            }
            (from, to) = (from - ruler.length(), to - ruler.length());
        }
        continues
    }
}
