//! The reduced motion and reduced flash settings, and what follows from them.

use serde::Serialize;

/// The share of its duration that a timeline takes under reduced motion.
const REDUCED_DURATION: f64 = 0.18;

/// What the player has asked to be spared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessibility {
    /// Large or looping movement.
    pub reduce_motion: bool,
    /// Flashes, pulses and sparkle.
    pub reduce_flash: bool,
}

impl Accessibility {
    /// The RCSS theme of each setting, and whether it is active.
    pub fn themes(self) -> [(&'static str, bool); 2] {
        [("reduce_motion", self.reduce_motion), ("reduce_flash", self.reduce_flash)]
    }

    /// Whether either setting is on. Full-screen effects are then fades, and ambient loops hold still.
    pub fn is_calm(self) -> bool {
        self.reduce_motion || self.reduce_flash
    }

    pub(crate) fn shares_any(self, other: Self) -> bool {
        self.reduce_motion && other.reduce_motion || self.reduce_flash && other.reduce_flash
    }

    /// Seconds of a timeline for each second of the clock.
    pub(crate) fn speed(self) -> f64 {
        if self.reduce_motion { 1.0 / REDUCED_DURATION } else { 1.0 }
    }
}
