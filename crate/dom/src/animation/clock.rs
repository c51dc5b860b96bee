//! Where in its iterations a track is.
//!
//! Time within an iteration is summed frame by frame in single precision. That decides on which frame an
//! animation ends, and it is the frame on which RmlUi's does.

use footlight_style::Timing;

/// A negative delay skips no more than this many seconds.
const MAX_HEAD_START: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub duration: f32,
    /// `None` is without end.
    iterations: Option<u32>,
    alternate: bool,
    /// The time that has been accounted for, or at which the delay ends. Until anchored, it is from the start.
    until: f64,
    anchored: bool,
    completed: u32,
    elapsed: f32,
}

impl Clock {
    /// A clock that starts at the first time that it is advanced to.
    pub fn new(timing: Timing, iterations: Option<u32>, alternate: bool) -> Self {
        let until = timing.delay.max(-MAX_HEAD_START).into();
        Self { duration: timing.duration, iterations, alternate, until, anchored: false, completed: 0, elapsed: 0.0 }
    }

    /// Returns whether any of the track's own time passed.
    #[inline]
    pub fn advance(&mut self, now: f64) -> bool {
        if !self.anchored {
            (self.until, self.anchored) = (self.until + now, true);
        }
        let step = (now - self.until) as f32;
        if step <= 0.0 || self.is_finished() {
            return false;
        }
        self.until = now;
        self.elapsed += step;
        if self.elapsed >= self.duration {
            // Wrapping keeps the parity of an endless animation.
            let laps = (self.elapsed / self.duration) as u32;
            self.completed = match self.iterations {
                Some(count) => self.completed.saturating_add(laps).min(count),
                None => self.completed.wrapping_add(laps),
            };
            self.elapsed %= self.duration;
        }
        true
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        self.iterations == Some(self.completed)
    }

    /// From 0 at the first keyframe to 1 at the last.
    #[inline]
    pub fn progress(&self) -> f32 {
        let forwards = self.elapsed / self.duration;
        if self.alternate && self.completed % 2 == 1 { 1.0 - forwards } else { forwards }
    }

    /// Seconds of play in the iterations that are complete.
    pub fn played(&self) -> f32 {
        self.completed as f32 * self.duration
    }

    /// When it next moves, given the time of the last frame.
    pub fn next_step(&self, now: f64) -> f64 {
        if self.anchored { self.until } else { now }
    }

    /// When it finishes, if ever.
    pub fn end(&self, now: f64) -> Option<f64> {
        if !self.anchored {
            return Some(now);
        }
        let remaining = (self.iterations? - self.completed) as f32 * self.duration - self.elapsed;
        Some(self.until + f64::from(remaining))
    }
}
