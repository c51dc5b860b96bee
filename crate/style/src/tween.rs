//! Tweening functions: Robert Penner's easing curves, each played in, out, or in and then out.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt;

/// Maps an animation's linear progress to the progress that is shown. The default is `linear-in-out`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tween {
    curve: Curve,
    direction: Direction,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Curve {
    Back,
    Bounce,
    Circular,
    Cubic,
    Elastic,
    Exponential,
    #[default]
    Linear,
    Quadratic,
    Quartic,
    Quintic,
    Sine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Direction {
    In,
    Out,
    #[default]
    InOut,
}

const CURVES: [(&str, Curve); 11] = [
    ("back", Curve::Back),
    ("bounce", Curve::Bounce),
    ("circular", Curve::Circular),
    ("cubic", Curve::Cubic),
    ("elastic", Curve::Elastic),
    ("exponential", Curve::Exponential),
    ("linear", Curve::Linear),
    ("quadratic", Curve::Quadratic),
    ("quartic", Curve::Quartic),
    ("quintic", Curve::Quintic),
    ("sine", Curve::Sine),
];

const DIRECTIONS: [(&str, Direction); 3] =
    [("in", Direction::In), ("out", Direction::Out), ("in-out", Direction::InOut)];

impl Tween {
    /// The tween of a name such as `cubic-in-out`.
    pub fn named(name: &str) -> Option<Self> {
        let (curve, direction) = name.split_once('-')?;
        Some(Self {
            curve: CURVES.iter().find(|(name, _)| name.eq_ignore_ascii_case(curve))?.1,
            direction: DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction))?.1,
        })
    }

    /// The shown progress at linear progress `t`, from 0 to 1. Some curves overshoot.
    #[inline]
    pub fn apply(self, t: f32) -> f32 {
        match self.direction {
            Direction::In => self.curve.ease_in(t),
            Direction::Out => 1.0 - self.curve.ease_in(1.0 - t),
            Direction::InOut if t < 0.5 => 0.5 * self.curve.ease_in(2.0 * t),
            Direction::InOut => 1.0 - 0.5 * self.curve.ease_in(2.0 - 2.0 * t),
        }
    }
}

impl fmt::Display for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", CURVES[self.curve as usize].0, DIRECTIONS[self.direction as usize].0)
    }
}

impl Curve {
    #[inline]
    fn ease_in(self, t: f32) -> f32 {
        match self {
            Self::Back => t * t * (2.70158 * t - 1.70158),
            Self::Bounce => 1.0 - bounce_out(1.0 - t),
            Self::Circular => 1.0 - (1.0 - t * t).max(0.0).sqrt(),
            Self::Cubic => t * t * t,
            Self::Elastic | Self::Exponential if t <= 0.0 || t >= 1.0 => t,
            Self::Elastic => -(7.24 * (t - 1.0)).exp() * ((t - 1.1) * 2.0 * PI / 0.4).sin(),
            Self::Exponential => (7.24 * (t - 1.0)).exp(),
            Self::Linear => t,
            Self::Quadratic => t * t,
            Self::Quartic => t * t * t * t,
            Self::Quintic => t * t * t * t * t,
            Self::Sine => 1.0 - (t * FRAC_PI_2).cos(),
        }
    }
}

/// A fall and three bounces, each a quarter as high as the one before.
fn bounce_out(t: f32) -> f32 {
    let time = t * 2.75;
    let (apex, depth) = match time {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    (time - apex) * (time - apex) + 1.0 - depth
}
