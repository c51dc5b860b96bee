//! Values that change with time. Each is a list of numbers, be it an angle, a colour, a gradient or a path.

use std::rc::Rc;

use footlight_paint::Vec2;
use serde_json::Value;

use super::path::{Cubic, Ruler};
use super::{Context, flag, list, number};

/// With no keyframes, it has no numbers, and readers take their defaults.
#[derive(Clone, Default)]
pub(super) struct Property {
    /// Shared by all that name one slot.
    keyframes: Rc<[Keyframe]>,
}

/// From one time to the next keyframe's.
#[derive(Default)]
struct Keyframe {
    time: f32,
    start: Vec<f32>,
    /// Empty if it holds its start.
    end: Vec<f32>,
    /// Progress against time: for each number, or one for all.
    easing: Vec<Cubic>,
    /// The curve that a position moves along, at an even pace.
    route: Option<Box<Ruler>>,
}

impl Context<'_, '_> {
    /// An expression is not run, so a property that has one keeps the value under it.
    pub(super) fn property(&mut self, json: &Value) -> Property {
        if let Some(shared) = json["sid"].as_str().and_then(|id| self.slot_values.get(id)) {
            return shared.clone();
        }
        if json["x"].is_string() {
            self.unsupported("an After Effects expression, which is not run");
        }
        let frames = list(&json["k"]);
        if !frames.first().is_some_and(|first| first["t"].is_number()) {
            let start = numbers(json.get("k").unwrap_or(json));
            return Property { keyframes: Rc::new([Keyframe { start, ..Keyframe::default() }]) };
        }
        let mut keyframes: Vec<Keyframe> = Vec::with_capacity(frames.len());
        for (index, frame) in frames.iter().enumerate() {
            // Older files give each keyframe its end, and the last one only a time.
            let start = match keyframes.last().filter(|_| frame["s"].is_null()) {
                Some(before) if before.end.is_empty() => before.start.clone(),
                Some(before) => before.end.clone(),
                None => numbers(&frame["s"]),
            };
            let next = frames.get(index + 1).filter(|_| !flag(&frame["h"]));
            let end = next.map(|next| numbers(next.get("s").unwrap_or(&frame["e"]))).unwrap_or_default();
            let route = route(&start, &end, frame);
            keyframes.push(Keyframe { time: number(&frame["t"], 0.0), start, end, easing: easing(frame), route });
        }
        Property { keyframes: keyframes.into() }
    }
}

/// A path is six numbers for each vertex: its point, and its handles in and out.
fn numbers(json: &Value) -> Vec<f32> {
    let first = json.get(0).unwrap_or(json);
    if first.is_object() {
        let vertex = |index| ["v", "i", "o"].map(|key| [0, 1].map(|axis| number(&first[key][index][axis], 0.0)));
        return (0..list(&first["v"]).len()).flat_map(vertex).flatten().collect();
    }
    let all = if json.is_number() { std::slice::from_ref(json) } else { list(json) };
    all.iter().map(|each| number(each, 0.0)).collect()
}

fn point(numbers: &[f32]) -> Option<Vec2> {
    numbers.first_chunk().copied().map(Vec2::from)
}

fn easing(frame: &Value) -> Vec<Cubic> {
    let [out_x, out_y, in_x, in_y] =
        [("o", "x"), ("o", "y"), ("i", "x"), ("i", "y")].map(|(side, axis)| numbers(&frame[side][axis]));
    let handles = out_x.iter().zip(out_y).zip(in_x.iter().zip(in_y));
    let handle = |(x, y): (&f32, f32)| Vec2::new(x.clamp(0.0, 1.0), y);
    let mut all: Vec<_> =
        handles.map(|(out, into)| Cubic([Vec2::ZERO, handle(out), handle(into), Vec2::ONE])).collect();
    if all.iter().all(|each| *each == all[0]) {
        all.truncate(1);
    }
    all
}

fn route(start: &[f32], end: &[f32], frame: &Value) -> Option<Box<Ruler>> {
    let (start, end) = (point(start)?, point(end)?);
    let (out, into) = (point(&numbers(&frame["to"]))?, point(&numbers(&frame["ti"]))?);
    // A straight route is left to the easing, which may overshoot its ends.
    let is_along = |handle: Vec2| start != end && (end - start).perp_dot(handle).abs() < 0.001 || handle == Vec2::ZERO;
    (!is_along(out) || !is_along(into)).then(|| Box::new(Ruler::new(Cubic([start, start + out, end + into, end]))))
}

impl Property {
    /// Its numbers at a frame.
    #[inline]
    pub fn at(&self, frame: f32) -> Numbers<'_> {
        match &self.keyframes[..] {
            [] => Numbers::default(),
            [only] => Numbers { start: &only.start, ..Numbers::default() },
            _ => self.moving_at(frame),
        }
    }

    fn moving_at(&self, frame: f32) -> Numbers<'_> {
        let index = self.keyframes.partition_point(|keyframe| keyframe.time <= frame).saturating_sub(1);
        let Keyframe { time, start, end, easing, route } = &self.keyframes[index];
        let progress = self.keyframes.get(index + 1).map_or(0.0, |next| (frame - time) / (next.time - time));
        if !(progress > 0.0 && progress <= 1.0) || end.is_empty() {
            return Numbers { start, ..Numbers::default() };
        }
        let shared = easing.first().map_or(progress, |easing| easing.height_at(progress));
        let on_route = route.as_ref().map(|route| route.cubic.point(route.parameter_at(shared * route.length())));
        Numbers { start, end, easing, on_route, progress, shared, index: 0 }
    }

    pub fn number(&self, frame: f32, default: f32) -> f32 {
        self.at(frame).next().unwrap_or(default)
    }

    /// A percentage, as a fraction; all of it by default.
    pub fn fraction(&self, frame: f32) -> f32 {
        self.number(frame, 100.0) / 100.0
    }

    pub fn point(&self, frame: f32, default: Vec2) -> Vec2 {
        let mut numbers = self.at(frame);
        numbers.next().map_or(default, |x| Vec2::new(x, numbers.next().unwrap_or(x)))
    }

    /// From its first keyframe to its last.
    pub fn span(&self) -> [f32; 2] {
        [self.keyframes.first(), self.keyframes.last()].map(|keyframe| keyframe.map_or(0.0, |keyframe| keyframe.time))
    }
}

/// A property's numbers at one frame.
#[derive(Default)]
pub(super) struct Numbers<'a> {
    start: &'a [f32],
    end: &'a [f32],
    easing: &'a [Cubic],
    on_route: Option<Vec2>,
    /// From one keyframe to the next: in time, and by the first easing.
    progress: f32,
    shared: f32,
    index: usize,
}

impl Iterator for Numbers<'_> {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        let (index, &start) = (self.index, self.start.get(self.index)?);
        self.index += 1;
        let Some(end) = self.end.get(index) else { return Some(start) };
        Some(match (self.on_route, self.easing.get(index)) {
            (Some(point), _) if index < 2 => point[index],
            (_, Some(own)) if index > 0 => start + (end - start) * own.height_at(self.progress),
            _ => start + (end - start) * self.shared,
        })
    }
}
