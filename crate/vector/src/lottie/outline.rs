//! The shapes that make paths. Where each starts and which way it runs shows once it is trimmed or dashed.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use footlight_paint::Vec2;
use serde_json::Value;

use super::path::{ARC_HANDLE, Contours, Vertex};
use super::property::Property;
use super::{Context, choice, flag};

const MAX_STAR_POINTS: f32 = 1000.0;

pub(super) struct Outline {
    form: Form,
    center: Property,
    is_reversed: bool,
}

enum Form {
    Path {
        points: Property,
        is_closed: bool,
    },
    Rectangle {
        size: Property,
        radius: Property,
    },
    Ellipse {
        size: Property,
    },
    /// A polygon has one ring of points, and a star two.
    Star {
        points: Property,
        rotation: Property,
        rings: Vec<Ring>,
    },
}

struct Ring {
    radius: Property,
    roundness: Property,
}

impl Context<'_, '_> {
    pub(super) fn outline(&mut self, json: &Value) -> Option<Outline> {
        let form = match json["ty"].as_str()? {
            "sh" => return Some(self.path(&json["ks"], &json["closed"])),
            "rc" => Form::Rectangle { size: self.property(&json["s"]), radius: self.property(&json["r"]) },
            "el" => Form::Ellipse { size: self.property(&json["s"]) },
            "sr" => {
                let keys = [("or", "os"), ("ir", "is")].into_iter().take(if choice(&json["sy"]) == 2 { 1 } else { 2 });
                let ring = |(radius, roundness)| Ring {
                    radius: self.property(&json[radius]),
                    roundness: self.property(&json[roundness]),
                };
                let rings = keys.map(ring).collect();
                Form::Star { points: self.property(&json["pt"]), rotation: self.property(&json["r"]), rings }
            }
            _ => return None,
        };
        Some(Outline { form, center: self.property(&json["p"]), is_reversed: choice(&json["d"]) == 3 })
    }

    /// Older files say whether a path is `closed` beside its property, not in it.
    pub(super) fn path(&mut self, property: &Value, closed: &Value) -> Outline {
        let source = self.slotted(property);
        let is_closed = [closed, &source["k"]["c"], &source["k"][0]["s"][0]["c"]].into_iter().any(flag);
        Outline {
            form: Form::Path { points: self.property(property), is_closed },
            center: Property::default(),
            is_reversed: false,
        }
    }
}

impl Outline {
    /// Adds its one contour.
    pub fn at(&self, frame: f32, contours: &mut Contours) -> Range<usize> {
        let contour = match &self.form {
            Form::Path { points, is_closed } => {
                let mut numbers = points.at(frame);
                let mut pair = || Some(Vec2::new(numbers.next()?, numbers.next()?));
                let vertices = std::iter::from_fn(|| Some(Vertex { point: pair()?, into: pair()?, out: pair()? }));
                contours.add(vertices, *is_closed)
            }
            Form::Rectangle { size, radius } => {
                rectangle(size.point(frame, Vec2::ZERO) / 2.0, radius.number(frame, 0.0), contours)
            }
            Form::Ellipse { size } => contours.add(ellipse(size.point(frame, Vec2::ZERO) / 2.0), true),
            Form::Star { points, rotation, rings } => {
                let count = points.number(frame, 0.0).round().min(MAX_STAR_POINTS) as usize * rings.len();
                contours.add(star(count, rotation.number(frame, 0.0).to_radians(), rings, frame), true)
            }
        };
        let (vertices, center) = (contours.vertices_mut(contour), self.center.point(frame, Vec2::ZERO));
        vertices.iter_mut().for_each(|vertex| vertex.point += center);
        // It runs the other way round from the same vertex.
        if self.is_reversed {
            vertices.iter_mut().for_each(|vertex| std::mem::swap(&mut vertex.into, &mut vertex.out));
            vertices.get_mut(1..).unwrap_or_default().reverse();
        }
        contour..contour + 1
    }
}

/// Clockwise from the top of the right side.
fn rectangle(half: Vec2, radius: f32, contours: &mut Contours) -> usize {
    let corners =
        [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|signs| Vertex::corner(half * Vec2::from(signs)));
    let (contour, radius) = (contours.add(corners.into_iter(), true), radius.min(half.min_element()));
    if radius > 0.0 {
        contours.round_corners(contour, radius);
        contours.vertices_mut(contour).rotate_left(1);
    }
    contour
}

/// Clockwise from the top.
fn ellipse(radii: Vec2) -> impl Iterator<Item = Vertex> {
    let vertex = |direction: Vec2| {
        let out = direction.perp() * radii * ARC_HANDLE;
        Vertex { point: direction * radii, into: -out, out }
    };
    [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(vertex).into_iter()
}

/// Clockwise from the top, taking the rings in turn.
fn star(count: usize, rotation: f32, rings: &[Ring], frame: f32) -> impl Iterator<Item = Vertex> {
    let step = TAU / count as f32;
    let vertex = move |(index, ring): (usize, &Ring)| {
        let point = Vec2::from_angle(rotation - FRAC_PI_2 + step * index as f32) * ring.radius.number(frame, 0.0);
        // At full roundness a handle is a quarter of the arc between two points of its ring.
        let out = point.perp() * step * rings.len() as f32 / 4.0 * ring.roundness.number(frame, 0.0) / 100.0;
        Vertex { point, into: -out, out }
    };
    (0..count).zip(rings.iter().cycle()).map(vertex)
}
