//! Gradients: where the line lies in the box, and where the stops lie on the line.

use std::f32::consts::SQRT_2;

use footlight_paint::{Color, GradientLine, Primitive, RoundedRect, Stop, Vec2};
use footlight_style::{ColorStop, GradientShape, RadialExtent, RadialSize};
use smallvec::SmallVec;

use super::resolve;
use crate::paint::Painter;

/// As many as a gradient can have, so that animating one allocates nothing.
type Stops = SmallVec<[Stop; 256]>;

impl Painter<'_> {
    pub(super) fn straight_gradient(&mut self, area: RoundedRect, vertical: bool, [start, stop]: [Color; 2]) {
        let end = area.rect.size() * if vertical { Vec2::Y } else { Vec2::X };
        let stops = [Stop { position: 0.0, color: start }, Stop { position: 1.0, color: stop }];
        let line = GradientLine::Straight { start: Vec2::ZERO, end };
        self.primitives.extend(Primitive::gradient(area, line, false, &stops));
    }

    pub(super) fn gradient(&mut self, area: RoundedRect, shape: GradientShape, repeating: bool, stops: &[ColorStop]) {
        let line = line(shape, area.rect.size());
        let (length, pixel) = match line {
            GradientLine::Straight { start, end } | GradientLine::Linear { start, end } => {
                (start.distance(end), start.distance(end).recip())
            }
            GradientLine::Radial { radii, .. } => (radii.x, radii.min_element().recip()),
            GradientLine::Conic { .. } => (1.0, 0.0),
        };
        let mut stops = place_stops(stops, length);
        soften_hard_edges(&mut stops, pixel);
        self.primitives.extend(Primitive::gradient(area, line, repeating, &stops));
    }
}

fn line(shape: GradientShape, size: Vec2) -> GradientLine {
    let clockwise_from_up = |angle: f32| Vec2::new(angle.sin(), -angle.cos());
    // It is just long enough for its ends to be level with two corners.
    let linear = |direction: Vec2| {
        let half = direction * direction.abs().dot(size) / 2.0;
        GradientLine::Linear { start: size / 2.0 - half, end: size / 2.0 + half }
    };
    match shape {
        GradientShape::Linear { angle } => linear(clockwise_from_up(angle)),
        GradientShape::LinearToCorner { right, bottom } => {
            linear(Vec2::new(if right { size.y } else { -size.y }, if bottom { size.x } else { -size.x }).normalize())
        }
        GradientShape::Radial { circle, size: ending, center } => {
            let center = resolve(center, size);
            let radii = match ending {
                RadialSize::Extent(extent) => radii_reaching(extent, circle, center, size),
                RadialSize::Radii(radii) => resolve(radii, size).abs(),
            };
            GradientLine::Radial { center, radii: radii.max(Vec2::ONE) }
        }
        GradientShape::Conic { from, center } => {
            GradientLine::Conic { center: resolve(center, size).round(), from: clockwise_from_up(from) }
        }
    }
}

fn radii_reaching(extent: RadialExtent, circle: bool, center: Vec2, size: Vec2) -> Vec2 {
    let (nearest, farthest) = (center.min(size - center).abs(), center.max(size - center).abs());
    match (extent, circle) {
        (RadialExtent::ClosestSide, true) => Vec2::splat(nearest.min_element()),
        (RadialExtent::FarthestSide, true) => Vec2::splat(farthest.max_element()),
        (RadialExtent::ClosestCorner, true) => Vec2::splat(nearest.length()),
        (RadialExtent::FarthestCorner, true) => Vec2::splat(farthest.length()),
        (RadialExtent::ClosestSide, false) => nearest,
        (RadialExtent::FarthestSide, false) => farthest,
        (RadialExtent::ClosestCorner, false) => nearest.max(Vec2::ONE) * SQRT_2,
        (RadialExtent::FarthestCorner, false) => farthest.max(Vec2::ONE) * SQRT_2,
    }
}

/// As in CSS: the ends default to 0 and 1, no stop comes before an earlier one, and those with no position are spread
/// evenly between their neighbours.
fn place_stops(given: &[ColorStop], length: f32) -> Stops {
    let mut stops = Stops::new();
    for (index, stop) in given.iter().enumerate() {
        let default = if index == 0 { Some(0.0) } else { (index + 1 == given.len()).then_some(1.0) };
        let Some(position) = stop.position.resolve(length).map(|px| px / length).or(default) else { continue };
        let before = stops.last().map_or(position, |before| before.position);
        let (position, run) = (position.max(before), &given[stops.len()..=index]);
        stops.extend(run.iter().zip((0..run.len()).rev()).map(|(stop, steps_left)| Stop {
            position: position - (position - before) * steps_left as f32 / run.len() as f32,
            color: stop.color,
        }));
    }
    stops
}

/// RmlUi anti-aliases a hard edge by moving each inner stop a `pixel` past the one before it, as far as there is room.
fn soften_hard_edges(stops: &mut [Stop], pixel: f32) {
    for index in 1..stops.len().saturating_sub(1) {
        let (before, after) = (stops[index - 1].position, stops[index + 1].position);
        if stops[index].position - before < pixel {
            stops[index].position = (before + pixel).min(before.midpoint(after));
        }
    }
}

#[cfg(test)]
mod tests {
    use footlight_style::Length::{self, Auto, Percent, Px};

    use super::*;

    fn positions(given: &[Length], pixel: f32) -> Vec<f32> {
        let given: Vec<_> = given.iter().map(|&position| ColorStop { color: Color::WHITE, position }).collect();
        let mut stops = place_stops(&given, 200.0);
        soften_hard_edges(&mut stops, pixel);
        stops.iter().map(|stop| stop.position).collect()
    }

    #[test]
    fn stops_without_a_position_are_spread_and_none_goes_back() {
        assert_eq!(
            positions(&[Auto, Auto, Px(100.0), Percent(0.1), Auto, Auto], 0.0),
            [0.0, 0.25, 0.5, 0.5, 0.75, 1.0]
        );
        assert_eq!(positions(&[Percent(2.0), Auto], 0.0), [2.0, 2.0]);
        assert_eq!(positions(&[Auto], 0.0), [0.0]);
    }

    #[test]
    fn a_hard_edge_gets_a_pixel_unless_it_is_the_last_stop() {
        assert_eq!(positions(&[Percent(0.5), Percent(0.5), Auto], 0.125), [0.5, 0.625, 1.0]);
        assert_eq!(positions(&[Percent(0.5), Percent(0.5), Percent(0.625)], 0.125), [0.5, 0.5625, 0.625]);
        assert_eq!(positions(&[Percent(0.5), Percent(0.5)], 0.125), [0.5, 0.5]);
    }

    #[test]
    fn a_line_to_a_corner_has_the_other_two_corners_half_way() {
        let size = Vec2::new(300.0, 100.0);
        let line = line(GradientShape::LinearToCorner { right: true, bottom: false }, size);
        let GradientLine::Linear { start, end } = line else { panic!("{line:?}") };
        let place = |point: Vec2| ((point - start).dot(end - start) / start.distance_squared(end) * 100.0).round();
        assert_eq!([size * Vec2::Y, Vec2::ZERO, size, size * Vec2::X].map(place), [0.0, 50.0, 50.0, 100.0]);
    }
}
