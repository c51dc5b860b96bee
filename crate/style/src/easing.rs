//! CSS's easing functions: `cubic-bezier()`, `steps()`, and the names that stand for some of them.

use std::fmt;

use crate::syntax::{Word, WordKind, between_commas, words};
use crate::{Unit, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Easing {
    /// The x and y of the two inner control points.
    Bezier([f32; 4]),
    /// `jumps` says whether there is one at the very start, and at the very end.
    Steps { count: u32, jumps: [bool; 2] },
}

const NAMED: [(&str, Easing); 7] = [
    ("linear", Easing::Bezier([0.0, 0.0, 1.0, 1.0])),
    ("ease", Easing::Bezier([0.25, 0.1, 0.25, 1.0])),
    ("ease-in", Easing::Bezier([0.42, 0.0, 1.0, 1.0])),
    ("ease-out", Easing::Bezier([0.0, 0.0, 0.58, 1.0])),
    ("ease-in-out", Easing::Bezier([0.42, 0.0, 0.58, 1.0])),
    ("step-start", Easing::Steps { count: 1, jumps: [true, false] }),
    ("step-end", Easing::Steps { count: 1, jumps: [false, true] }),
];

const POSITIONS: [(&str, [bool; 2]); 6] = [
    ("start", [true, false]),
    ("end", [false, true]),
    ("jump-start", [true, false]),
    ("jump-end", [false, true]),
    ("jump-both", [true, true]),
    ("jump-none", [false, false]),
];

impl Easing {
    pub fn parse(word: &Word) -> Option<Self> {
        let WordKind::Function { name, arguments } = word.kind else {
            return NAMED.iter().find(|(name, _)| word.is(name)).map(|named| named.1);
        };
        let words = words(arguments);
        let arguments: Vec<_> = between_commas(&words).collect();
        let number = |argument: &[Word]| match argument {
            [Word { kind: WordKind::Number(number, Unit::None), .. }] => Some(*number),
            _ => None,
        };
        match (name, &arguments[..]) {
            ("cubic-bezier", &[x1, y1, x2, y2]) => {
                let x = |argument| number(argument).filter(|x| (0.0..=1.0).contains(x));
                Some(Self::Bezier([x(x1)?, number(y1)?, x(x2)?, number(y2)?]))
            }
            ("steps", &[count, ref position @ ..]) => {
                let jumps = match position {
                    [] => [false, true],
                    [[word]] => POSITIONS.iter().find(|(name, _)| word.is(name))?.1,
                    _ => return None,
                };
                let least = if jumps == [false; 2] { 2.0 } else { 1.0 };
                let count = number(count).filter(|count| count.fract() == 0.0 && *count >= least)?;
                Some(Self::Steps { count: count as u32, jumps })
            }
            _ => None,
        }
    }

    pub fn apply(self, t: f32) -> f32 {
        match self {
            Self::Bezier(_) if t <= 0.0 || t >= 1.0 => t,
            Self::Bezier([x1, y1, x2, y2]) => {
                let along = |a: f32, b: f32, s: f32| 3.0 * s * (1.0 - s) * (a * (1.0 - s) + b * s) + s * s * s;
                // x only ever rises, so each halving finds one more bit.
                let (mut s, mut stride) = (0.5, 0.25);
                for _ in 0..20 {
                    s += if along(x1, x2, s) < t { stride } else { -stride };
                    stride *= 0.5;
                }
                along(y1, y2, s)
            }
            Self::Steps { count, jumps } => {
                let [at_start, at_end] = jumps.map(f32::from);
                (((t * count as f32).floor() + at_start) / (count as f32 - 1.0 + at_start + at_end)).min(1.0)
            }
        }
    }
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|named| named.1 == *self), *self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Bezier(points)) => {
                write!(f, "cubic-bezier({})", Value::Commas(points.map(|n| Value::Number(n, Unit::None)).into()))
            }
            (None, Self::Steps { count, jumps }) => {
                let position = POSITIONS.iter().find(|position| position.1 == jumps).map_or("", |position| position.0);
                write!(f, "steps({count}, {position})")
            }
        }
    }
}
