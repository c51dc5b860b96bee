//! From a stroke to the edges around it.
//!
//! A contour becomes a list of nodes, each with the exact direction there. The edges run along one side of them and
//! back along the other. Overlaps wind twice, which the non-zero rule fills as once.

use std::mem::take;

use footlight_paint::{Rect, Vec2};
use tiny_skia_path::{LineCap, LineJoin, PathSegment, Point, Transform};

use crate::blend::{greater, lesser};
use crate::coverage::{TOLERANCE, halves, may_cross, pieces_of};
use crate::{Coverage, Stroke, apply};

/// A curve that still turns sharply after so many has a cusp.
const MAX_HALVINGS: u32 = 10;
/// The most nodes in a contour. Past it, curves are taken as straight.
const MAX_NODES: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Node {
    point: Vec2,
    /// Of length 1.
    direction: Vec2,
    /// How to turn to it from the node before, if that is at the same point.
    join: Option<LineJoin>,
}

/// Memory that serves one stroke after another.
#[derive(Default)]
pub(crate) struct Nodes {
    contour: Vec<Node>,
    dash: Vec<Node>,
    /// A loop's first dash, which its last may run into.
    first_dash: Vec<Node>,
}

pub(crate) struct Stroker<'a> {
    coverage: &'a mut Coverage,
    stroke: &'a Stroke,
    /// Empty if it is unbroken.
    dashes: &'a [f32],
    /// From a direction to the pen's edge beside the path, in pixels.
    to_side: Transform,
    /// The cosine and sine of the widest turn that one straight edge may stand for.
    turn: Vec2,
    /// A step that is no longer has no direction.
    least_step: f32,
    /// Around its edges so far, in pixels.
    pub extent: Rect,
}

impl<'a> Stroker<'a> {
    /// `scale` is the most pixels to a unit of the path.
    pub fn new(coverage: &'a mut Coverage, stroke: &'a Stroke, dashes: &'a [f32], scale: f32) -> Self {
        let (Transform { sx, kx, ky, sy, .. }, radius) = (coverage.transform, stroke.width / 2.0);
        let to_side = Transform::from_row(kx * radius, sy * radius, -sx * radius, -ky * radius, 0.0, 0.0);
        let cosine = lesser(greater(1.0 - 4.0 * TOLERANCE / (radius * scale), 0.8), 0.9999);
        let turn = Vec2::new(cosine, (1.0 - cosine * cosine).sqrt());
        Self { coverage, stroke, dashes, to_side, turn, least_step: 0.002 / scale, extent: Rect::NOTHING }
    }

    /// `reach` is how far the pen may paint from the path, in pixels.
    pub fn trace(&mut self, segments: &[PathSegment], reach: f32, nodes: &mut Nodes) {
        let place = |Point { x, y }| Vec2::new(x, y);
        nodes.contour.clear();
        let (mut start, mut pen, mut is_drawn) = (Vec2::ZERO, Vec2::ZERO, false);
        // Dashes depend on the length of all that comes before them.
        let reach = if self.dashes.is_empty() { reach } else { f32::INFINITY };
        for &segment in segments.iter().chain(&[PathSegment::MoveTo(Point::zero())]) {
            let (handles, end) = match segment {
                _ if self.coverage.is_exhausted() => return,
                PathSegment::MoveTo(point) => {
                    self.contour(nodes, take(&mut is_drawn).then_some(start), false);
                    (start, pen) = (place(point), place(point));
                    continue;
                }
                PathSegment::LineTo(end) => (None, place(end)),
                PathSegment::Close => (None, start),
                PathSegment::QuadTo(handle, end) => {
                    (Some([pen, place(end)].map(|near| place(handle).lerp(near, 1.0 / 3.0))), place(end))
                }
                PathSegment::CubicTo(out, into, end) => (Some([place(out), place(into)]), place(end)),
            };
            let [out, into] = handles.unwrap_or([end, pen]);
            if let Some(direction) = self.heading([pen, out, into, end]) {
                nodes.contour.push(Node { point: pen, direction, join: Some(self.stroke.join) });
                match handles {
                    Some(_) => self.curve([pen, out, into, end], reach, 0, &mut nodes.contour),
                    None => nodes.contour.push(Node { point: end, direction, join: None }),
                }
                pen = end;
            }
            is_drawn = true;
            if segment == PathSegment::Close {
                self.contour(nodes, take(&mut is_drawn).then_some(start), true);
                pen = start;
            }
        }
    }

    /// Adds the nodes after its start.
    fn curve(&self, points @ [start, out, into, end]: [Vec2; 4], reach: f32, halvings: u32, nodes: &mut Vec<Node>) {
        let (Some(first), Some(back)) = (self.heading(points), self.heading([end, into, out, start])) else { return };
        // A cusp may be just where a curve was halved.
        if nodes.last().is_some_and(|last| last.direction.dot(first) < self.turn.x) {
            nodes.push(Node { point: start, direction: first, join: Some(LineJoin::Round) });
        }
        let pixels = points.map(|point| apply(self.coverage.transform, point));
        let is_seen = nodes.len() < MAX_NODES && may_cross(pixels, self.coverage.pixels.expand(reach));
        let pieces = if is_seen { greater(pieces_of(pixels), 2.0) } else { 1.0 };
        let (early, late, count) = (start - 2.0 * out + into, out - 2.0 * into + end, nodes.len());
        let is_last_try = halvings == MAX_HALVINGS || !is_seen;
        let (mut before, mut is_smooth) = (first, pieces <= 64.0 || is_last_try);
        let pieces = lesser(pieces, 64.0);
        for piece in 1..=pieces as u32 {
            if !is_smooth {
                break;
            }
            let t = piece as f32 / pieces;
            let (point, direction) = if t < 1.0 {
                let point = start + t * (3.0 * (out - start) + t * (3.0 * early + t * (late - early)));
                (point, (out - start + t * (2.0 * early + t * (late - early))).normalize_or(before))
            } else {
                (end, -back)
            };
            let is_sharp = direction.dot(before) < self.turn.x;
            if is_sharp {
                nodes.push(Node { point, direction: before, join: None });
            }
            nodes.push(Node { point, direction, join: is_sharp.then_some(LineJoin::Round) });
            (before, is_smooth) = (direction, !is_sharp || is_last_try);
        }
        if !is_smooth {
            nodes.truncate(count);
            halves(points).into_iter().for_each(|half| self.curve(half, reach, halvings + 1, nodes));
        }
    }

    /// Draws the contour that is in `nodes`, and takes it out. One with no length still has its caps.
    fn contour(&mut self, nodes: &mut Nodes, start: Option<Vec2>, is_closed: bool) {
        let Some(point) = start else { return };
        if nodes.contour.is_empty() {
            self.outline(&[Node { point, direction: Vec2::X, join: None }], false);
        } else if self.dashes.is_empty() {
            self.outline(&nodes.contour, is_closed);
        } else {
            self.dash(nodes, is_closed);
        }
        nodes.contour.clear();
    }

    fn dash(&mut self, Nodes { contour, dash, first_dash }: &mut Nodes, is_closed: bool) {
        // Nodes that fall in a gap make no edge, and would not be counted.
        self.coverage.effort += contour.len();
        let dashes = self.dashes;
        let mut pattern = dashes.iter().copied().cycle().zip([true, false].into_iter().cycle());
        let period = dashes.iter().sum::<f32>() * (1 + dashes.len() % 2) as f32;
        // How much is left of the present dash or gap.
        let (mut left, mut is_on) = (-self.stroke.dash_offset.rem_euclid(period), false);
        for (length, is_dash) in pattern.by_ref().take(4 * dashes.len()) {
            (left, is_on) = (left + length, is_dash);
            if left > 0.0 || left == 0.0 && length == 0.0 {
                break;
            }
        }
        let mut keeps_first = is_closed && is_on;
        dash.push(contour[0]);
        for (from, &to) in contour.iter().zip(&contour[1..]) {
            let length = from.point.distance(to.point);
            // Far along a line, a float would not grow by a short dash.
            let mut along = f64::from(left);
            while along < f64::from(length) {
                let t = along as f32 / length;
                let direction = from.direction.lerp(to.direction, t).normalize_or(to.direction);
                let node = Node { point: from.point.lerp(to.point, t), direction, join: None };
                dash.push(node);
                if take(&mut keeps_first) {
                    std::mem::swap(dash, first_dash);
                } else if is_on {
                    self.outline(dash, false);
                }
                dash.clear();
                dash.push(node);
                let (next, is_dash) = pattern.next().unwrap_or_default();
                (along, is_on) = (along + f64::from(next), is_dash);
            }
            left = (along - f64::from(length)) as f32;
            dash.push(to);
        }
        if !is_on {
            dash.clear();
        }
        dash.append(first_dash);
        self.outline(dash, keeps_first);
        dash.clear();
    }

    fn outline(&mut self, nodes: &[Node], is_closed: bool) {
        let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else { return };
        for (start, end, sign) in [(first, last, 1.0), (last, first, -1.0)] {
            if is_closed || sign > 0.0 {
                self.coverage.move_to(self.beside(start.point, start.direction * sign));
            }
            for index in 1..nodes.len() {
                let index = if sign > 0.0 { index } else { nodes.len() - index };
                let (from, to) = (&nodes[index - 1], &nodes[index]);
                let (join, (from, to)) = (to.join, if sign > 0.0 { (from, to) } else { (to, from) });
                self.side(to.point, from.direction * sign, to.direction * sign, join);
            }
            if is_closed {
                self.side(start.point, end.direction * sign, start.direction * sign, Some(self.stroke.join));
            } else {
                self.cap(end.point, end.direction * sign);
            }
        }
    }

    /// The pixel that the pen's edge is at, when it is at `point` and heads this way.
    #[inline(always)]
    fn beside(&self, point: Vec2, direction: Vec2) -> Vec2 {
        apply(self.coverage.transform, point) + apply(self.to_side, direction)
    }

    fn edge_to(&mut self, point: Vec2, direction: Vec2) {
        let end = self.beside(point, direction);
        self.extent = self.extent.union(Rect::new(end, end));
        self.coverage.line_to(end);
    }

    /// Takes the edge on to `point`, where the path turns from one direction to another.
    fn side(&mut self, point: Vec2, from: Vec2, to: Vec2, join: Option<LineJoin>) {
        let (cosine, limit) = (from.dot(to), self.stroke.miter_limit);
        match join {
            None => {}
            _ if apply(self.to_side, to - from).length_squared() < TOLERANCE * TOLERANCE => {}
            // The inside of a corner goes by the path itself, so that a short side leaves no gap.
            _ if from.perp_dot(to) > 0.0 => self.edge_to(point, Vec2::ZERO),
            Some(LineJoin::Round) => self.arc(point, from, to),
            Some(LineJoin::Miter | LineJoin::MiterClip) if (1.0 + cosine) * limit * limit >= 2.0 => {
                self.edge_to(point, (from + to) / (1.0 + cosine));
            }
            Some(LineJoin::MiterClip) => {
                let [across, along] = [1.0 + cosine, 1.0 - cosine].map(|square| greater(square / 2.0, 0.0).sqrt());
                let length = greater(limit - across, 0.0) / along;
                self.edge_to(point, from - from.perp() * length);
                self.edge_to(point, to + to.perp() * length);
            }
            Some(_) => {}
        }
        self.edge_to(point, to);
    }

    fn cap(&mut self, point: Vec2, direction: Vec2) {
        match self.stroke.cap {
            LineCap::Butt => {}
            LineCap::Round => self.arc(point, direction, -direction),
            LineCap::Square => {
                self.edge_to(point, direction - direction.perp());
                self.edge_to(point, -direction - direction.perp());
            }
        }
        self.edge_to(point, -direction);
    }

    /// All but the last edge of the outside of a turn.
    fn arc(&mut self, point: Vec2, mut from: Vec2, to: Vec2) {
        // Directions are not quite of length 1, so the end might be missed.
        for _ in 0..256 {
            if from.dot(to) >= self.turn.x {
                break;
            }
            from = Vec2::new(self.turn.x, -self.turn.y).rotate(from);
            self.edge_to(point, from);
        }
    }

    /// The way that a cubic sets out, unless it is a single point. A handle that rounding alone sets apart is none.
    fn heading(&self, [start, out, into, end]: [Vec2; 4]) -> Option<Vec2> {
        let least = greater(1e-6 * start.abs().max_element(), self.least_step);
        let mut ways = [out, into, end].into_iter().map(|point| point - start);
        ways.find(|way| way.abs().max_element() > least)?.try_normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Area;

    #[test]
    fn a_curve_that_lies_in_a_gap_is_counted_as_work() {
        let (cap, join) = (LineCap::Butt, LineJoin::Round);
        let stroke = Stroke { width: 1.0, cap, join, miter_limit: 4.0, dashes: 0..2, dash_offset: 2.0 };
        let [start, out, into, end] = [(0.0, 0.0), (1e6, 0.0), (1e6, 1e6), (0.0, 1e6)].map(Point::from);
        let mut coverage = Coverage::default();
        coverage.begin(Area::of_size([16, 16]), Transform::identity(), usize::MAX);
        let curve = [PathSegment::MoveTo(start), PathSegment::CubicTo(out, into, end)];
        Stroker::new(&mut coverage, &stroke, &[1.0, 1e9], 1.0).trace(&curve, 1.0, &mut Nodes::default());
        assert!(coverage.effort > 500, "{}", coverage.effort);
    }
}
