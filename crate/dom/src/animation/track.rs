//! One property of one element, moving through its keys.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::{List, Property, TransformBlend, TransformOp, Tween, Units, Value};

use super::AnimationEvent;
use super::clock::Clock;

/// Two or more keys, from time 0 to time 1. Like elements share them.
pub(super) struct Keys {
    times: Box<[f32]>,
    stretches: Stretches,
}

enum Stretches {
    /// One value for each time.
    Values(Box<[Value]>),
    /// One blend for each pair of neighbouring times.
    Transforms(Box<[TransformBlend]>),
}

impl Keys {
    pub fn of_values(times: Vec<f32>, values: Vec<Value>) -> Self {
        Self { times: times.into(), stretches: Stretches::Values(values.into()) }
    }

    /// `None` if they cannot be blended.
    pub fn of_transforms(times: Vec<f32>, transforms: &[List<TransformOp>]) -> Option<Self> {
        Some(Self { times: times.into(), stretches: Stretches::Transforms(TransformBlend::between(transforms)?) })
    }
}

#[derive(Clone)]
pub(super) struct Track {
    pub property: Property,
    /// The name of its `@keyframes`; `None` for a transition.
    pub animation: Option<Atom>,
    keys: Rc<Keys>,
    /// Applies to each stretch between two keys, not to the whole.
    tween: Tween,
    clock: Clock,
    /// The key that it has passed, and the tweened progress towards the next. `None` while it shows nothing.
    position: Option<(usize, f32)>,
}

impl Track {
    /// A transition shows its first value throughout its delay. An animation shows nothing until time has passed.
    pub fn new(property: Property, animation: Option<Atom>, keys: Keys, tween: Tween, clock: Clock) -> Self {
        let position = animation.is_none().then_some((0, 0.0));
        Self { property, animation, keys: Rc::new(keys), tween, clock, position }
    }

    /// Goes on from where it is, through the keys of `other`.
    pub fn take_keys(&mut self, other: &Self) {
        if self.keys.times == other.keys.times {
            self.keys = other.keys.clone();
        }
    }

    /// Returns whether it has something new to show.
    #[inline]
    pub fn advance(&mut self, now: f64) -> bool {
        if !self.clock.advance(now) || self.is_finished() {
            return false;
        }
        let (times, progress) = (&self.keys.times, self.clock.progress());
        let key = times[1..times.len() - 1].iter().take_while(|&&time| time < progress).count();
        let linear = (progress - times[key]) / (times[key + 1] - times[key]);
        self.position = Some((key, self.tween.apply(linear.clamp(0.0, 1.0))));
        true
    }

    /// Takes the position that it will have at the time `then`, while its clock stays as it is.
    pub fn peek(&mut self, then: f64) -> bool {
        let clock = self.clock;
        let has_moved = self.advance(then);
        self.clock = clock;
        has_moved
    }

    #[inline]
    pub fn is_shown(&self) -> bool {
        self.position.is_some()
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        self.clock.is_finished()
    }

    /// The tweened progress between the two nearest keys.
    pub fn progress(&self) -> f32 {
        self.position.map_or(0.0, |(_, t)| t)
    }

    pub fn value(&self, units: &Units) -> Option<Value> {
        let (Stretches::Values(values), Some((key, t))) = (&self.keys.stretches, self.position) else { return None };
        Some(self.property.interpolate(&values[key], &values[key + 1], t, units))
    }

    #[inline]
    pub fn opacity(&self) -> Option<f32> {
        let (Stretches::Values(values), Some((key, t))) = (&self.keys.stretches, self.position) else { return None };
        let [Value::Number(from, _), Value::Number(to, _), ..] = values[key..] else { return None };
        Some(from + (to - from) * t)
    }

    #[inline]
    pub fn transform(&self) -> Option<(&TransformBlend, f32)> {
        let (Stretches::Transforms(blends), Some((key, t))) = (&self.keys.stretches, self.position) else {
            return None;
        };
        Some((&blends[key], t))
    }

    /// When it next needs a frame, given the time of the last one.
    pub fn next_time(&self, is_seen: bool, now: f64) -> Option<f64> {
        if is_seen { Some(self.clock.next_step(now)) } else { self.clock.end(now) }
    }

    pub fn end_event(&self, node: NodeId) -> Option<AnimationEvent> {
        let Self { property, animation, .. } = *self;
        self.is_finished().then(|| AnimationEvent { node, property, animation, elapsed: self.clock.played() })
    }
}
