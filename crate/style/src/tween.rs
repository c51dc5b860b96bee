//! Tweening functions: Robert Penner's easing curves, each played in, out, or in and then out; and those of CSS.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt;

use crate::easing::Easing;
use crate::syntax::Word;

/// Maps an animation's linear progress to the progress that is shown. The default is `linear-in-out`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tween(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Penner(Curve, Direction),
    Css(Easing),
}

impl Default for Kind {
    fn default() -> Self {
        Self::Penner(Curve::default(), Direction::default())
    }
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
        Some(Self(Kind::Penner(
            CURVES.iter().find(|(name, _)| name.eq_ignore_ascii_case(curve))?.1,
            DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction))?.1,
        )))
    }

    pub(crate) fn parse(word: &Word) -> Option<Self> {
        Self::named(word.text).or_else(|| Some(Self(Kind::Css(Easing::parse(word)?))))
    }

    /// The shown progress at linear progress `t`, from 0 to 1. Some curves overshoot.
    #[inline]
    pub fn apply(self, t: f32) -> f32 {
        let (curve, direction) = match self.0 {
            Kind::Penner(curve, direction) => (curve, direction),
            Kind::Css(easing) => return easing.apply(t),
        };
        match direction {
            Direction::In => curve.ease_in(t),
            Direction::Out => 1.0 - curve.ease_in(1.0 - t),
            Direction::InOut if t < 0.5 => 0.5 * curve.ease_in(2.0 * t),
            Direction::InOut => 1.0 - 0.5 * curve.ease_in(2.0 - 2.0 * t),
        }
    }
}

impl fmt::Display for Tween {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Penner(curve, way) => write!(f, "{}-{}", CURVES[curve as usize].0, DIRECTIONS[way as usize].0),
            Kind::Css(easing) => easing.fmt(f),
        }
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
