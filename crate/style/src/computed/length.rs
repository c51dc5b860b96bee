//! Lengths after units are resolved: pixels, and percentages that wait for a base.

use super::FormulaId;

/// A computed length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// `auto`, or `none` for a maximum size.
    #[default]
    Auto,
    /// Pixels.
    Px(f32),
    /// A fraction of a base: 50% is 0.5.
    Percent(f32),
    /// Pixels plus a fraction of a base: from `calc()`, or part-way through an animation from one to the other.
    Sum {
        /// The fixed part.
        px: f32,
        /// The part that scales with the base.
        percent: f32,
    },
    /// A percentage compared with something, by `min()`, `max()` or `clamp()`.
    Formula(FormulaId),
}

impl Length {
    /// No length at all.
    pub const ZERO: Self = Self::Px(0.0);

    /// The length in pixels, with percentages taken of `base`; `None` for `auto`.
    #[inline]
    pub fn resolve(self, base: f32) -> Option<f32> {
        match self {
            Self::Px(px) => Some(px),
            Self::Auto => None,
            _ => Some(self.resolve_percent(base)),
        }
    }

    /// Kept out of line: lengths are resolved in hundreds of places, and most are pixels.
    #[cold]
    #[inline(never)]
    fn resolve_percent(self, base: f32) -> f32 {
        match self {
            Self::Percent(percent) => percent * base,
            Self::Sum { px, percent } => px + percent * base,
            Self::Formula(formula) => formula.resolve(base),
            Self::Auto | Self::Px(_) => 0.0,
        }
    }

    /// The length in pixels, with `auto` as zero.
    #[inline]
    pub fn resolve_or_zero(self, base: f32) -> f32 {
        self.resolve(base).unwrap_or(0.0)
    }

    /// Whether this is `auto`.
    #[inline]
    pub fn is_auto(self) -> bool {
        matches!(self, Self::Auto)
    }

    /// Whether the base matters to [`Length::resolve`].
    #[inline]
    pub fn has_percent(self) -> bool {
        matches!(self, Self::Percent(_) | Self::Sum { .. } | Self::Formula(_))
    }
}
