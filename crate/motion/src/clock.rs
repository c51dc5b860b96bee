//! The presentation clock: the one time that everything animated reads. No pause or time scale of a game touches it.

/// The most, in seconds, that a late frame moves the clock.
pub const MAX_DELTA: f64 = 0.1;

/// Where a frame's time comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameTime {
    /// A reading of the host's monotonic clock, in seconds from any origin.
    Real(f64),
    /// The seconds since the last frame, as a capture dictates them.
    Fixed(f64),
}

/// Presentation time, in seconds. In play it moves only in [`begin_frame`](Self::begin_frame), and never backwards.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    time: f64,
    delta: f64,
    started: bool,
    hidden: bool,
    /// The host's reading at the last frame, if the next can be measured from it.
    base: Option<f64>,
    /// How long the host means to sleep since the last frame.
    sleep: Option<f64>,
    woke: bool,
}

impl Clock {
    /// The time of the current frame.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The time from the frame before to the current one.
    pub fn delta(&self) -> f64 {
        self.delta
    }

    /// Moves to a new frame.
    pub fn begin_frame(&mut self, time: FrameTime) {
        let (passed, base) = match time {
            FrameTime::Real(now) => (self.base.map_or(0.0, |base| now - base), Some(now)),
            FrameTime::Fixed(delta) => (delta, None),
        };
        let sleep = self.sleep.take().filter(|_| base.is_some());
        let counts = self.started && !self.hidden && passed.is_finite();
        self.delta = if counts { passed.clamp(0.0, sleep.unwrap_or(0.0) + MAX_DELTA) } else { 0.0 };
        self.time += self.delta;
        self.base = base.filter(|_| !self.hidden);
        self.woke = sleep.is_some();
        self.started = true;
    }

    /// Goes back to the time of an earlier frame, for a tool that scrubs.
    pub fn return_to(&mut self, time: f64) {
        self.time = time;
    }

    /// Says that the host asks for no frame for `seconds` (infinite if nothing is due), so that this time counts in
    /// full. A fixed clock never sleeps.
    pub fn sleep(&mut self, seconds: f64) {
        self.sleep = self.base.map(|_| seconds.max(0.0));
    }

    /// Whether [`time`](Self::time) is stale because the host sleeps. What starts now starts at the next frame's time.
    pub fn is_asleep(&self) -> bool {
        self.sleep.is_some()
    }

    /// Whether the current frame ended a sleep.
    pub fn woke(&self) -> bool {
        self.woke
    }

    /// No time passes while the window is hidden or minimised, and none is made up for afterwards.
    pub fn set_visible(&mut self, visible: bool) {
        if self.hidden == visible {
            self.hidden = !visible;
            self.base = None;
        }
    }
}
