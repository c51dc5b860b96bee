//! Full-screen transitions: which effect covers the UI, and how far it has got.

use serde::{Deserialize, Serialize};

use crate::Accessibility;

/// The shape in which the UI is revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// A slanted edge crosses from top left to bottom right.
    DiagonalStickerWipe,
    /// A five-petal flower grows from the centre.
    StarPetalReveal,
    /// Dots on a grid swell until they merge.
    HalftoneDotReveal,
    /// What every effect becomes under reduced motion or flash. A UiMotion file can't name it.
    Fade,
}

/// An effect at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RenderTransition {
    /// The shape.
    pub effect: Effect,
    /// 0 hides the UI, and 1 shows it.
    pub progress: f32,
}

impl RenderTransition {
    /// Keeps `progress` within 0 to 1; not a number shows the UI.
    pub fn new(effect: Effect, progress: f32) -> Self {
        Self { effect, progress: if progress.is_nan() { 1.0 } else { progress.clamp(0.0, 1.0) } }
    }

    /// What is drawn for this transition under `settings`.
    pub fn under(self, settings: Accessibility) -> Self {
        if settings.is_calm() { Self { effect: Effect::Fade, ..self } } else { self }
    }
}

/// A stretch of a timeline over which an effect's progress is linear. `start` is before `end`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Segment {
    /// In the timeline's seconds.
    pub start: f64,
    /// Likewise.
    pub end: f64,
    /// The progress at its start.
    pub from: f64,
    /// The progress at its end.
    pub to: f64,
    /// The shape.
    pub effect: Effect,
}

/// The transition at `time`: the first segment's `from` before it, and each one's `to` until the next starts.
pub(crate) fn sample(segments: &[Segment], time: f64) -> Option<RenderTransition> {
    let segment = segments.iter().rfind(|segment| segment.start <= time).or(segments.first())?;
    let share = ((time - segment.start) / (segment.end - segment.start)).clamp(0.0, 1.0);
    Some(RenderTransition::new(segment.effect, (segment.from + (segment.to - segment.from) * share) as f32))
}
