//! Playing, pausing, slowing and scrubbing all that moves: timelines, RCSS animation and Lottie, in step.
//!
//! While the transport is engaged, the UI runs in frames of exactly 1/60 s, whatever the display does, and a time between
//! two frames is only a look ahead that changes nothing. To go back is to return to the start of the *take* and run
//! those frames again. So the picture at a time is the same however that time was reached.

mod moment;
mod report;

use std::rc::Rc;

use footlight_motion::{Chart, Clock, FrameTime, MAX_DELTA};

use self::moment::Moment;
pub use self::report::{Screen, Stage, TransportState};
use crate::{DocumentId, Error, Result, Runtime, Wake};

/// How far into a take one can scrub, in seconds: the longest timeline, and time for what it started to end.
pub const MAX_SCRUB: f64 = 12.0;
/// A take that has no timeline gives way to another after this many seconds.
pub const IDLE_TAKE: f64 = 4.0;

const FRAME: f64 = 1.0 / 60.0;
/// Time moves in ticks, so that slow motion is smooth.
const TICKS_PER_FRAME: u32 = 10;
const TICK: f64 = FRAME / TICKS_PER_FRAME as f64;

pub(crate) struct Transport {
    /// Measures the host's time.
    wall: Clock,
    is_playing: bool,
    speed: f64,
    /// Ticks that playing has earned and not yet spent.
    credit: f64,
    /// Time is passing that no handler is to hear of.
    is_scrubbing: bool,
    take: Take,
    /// How many came before that one.
    takes: u32,
}

/// The time since a director was last told anything.
struct Take {
    start: Rc<Moment>,
    /// What it began by requesting.
    timeline: Option<(DocumentId, Chart)>,
    /// In ticks.
    position: u32,
    /// Files have changed since it began.
    is_outdated: bool,
}

/// The transport, for tools. All but [`engage_transport`](Self::engage_transport) are refused unless it is engaged.
impl Runtime {
    /// Puts time under the transport, playing at full speed, or gives it back to the host's clock.
    pub fn engage_transport(&mut self, is_engaged: bool) {
        if !is_engaged {
            self.transport = None;
        } else if self.transport.is_none() {
            // Wakes the clock, from which nothing sleeps any more.
            self.advance(FrameTime::Fixed(0.0));
            let (wall, take) = (Clock::default(), self.new_take(None));
            let transport =
                Transport { wall, is_playing: true, speed: 1.0, credit: 0.0, is_scrubbing: false, take, takes: 0 };
            self.transport = Some(Box::new(transport));
            self.rest_transport();
        }
    }

    /// Plays or pauses. While it plays, handlers hear of cues and of animations that end, also on a second run.
    pub fn set_transport_playing(&mut self, is_playing: bool) -> Result<()> {
        self.transport_mut().map(|transport| transport.is_playing = is_playing)
    }

    /// Sets a multiple of real time, from 0.01 to 4.
    pub fn set_transport_speed(&mut self, speed: f64) -> Result<()> {
        if !(0.01..=4.0).contains(&speed) {
            return Err(Error::InvalidArgument("a speed must be from 0.01 to 4"));
        }
        self.transport_mut().map(|transport| transport.speed = speed)
    }

    /// Goes to a time in the take, from 0 to [`MAX_SCRUB`] seconds, in either direction. No handler hears of the way.
    pub fn scrub(&mut self, seconds: f64) -> Result<()> {
        if seconds.is_nan() {
            return Err(Error::InvalidArgument("a time must be a number"));
        }
        let target = (seconds.clamp(0.0, MAX_SCRUB) / TICK).round() as u32;
        let transport = self.transport_mut()?;
        (transport.is_scrubbing, transport.credit) = (true, 0.0);
        if target < transport.take.position || transport.take.is_outdated {
            self.rewind();
        }
        self.play_to(target);
        self.transport_mut()?.is_scrubbing = false;
        self.advance_lotties_by(0.0);
        Ok(())
    }

    fn transport_mut(&mut self) -> Result<&mut Transport> {
        self.transport.as_deref_mut().ok_or(Error::InvalidArgument("the transport is not engaged"))
    }

    /// Starts a take here, if the transport is engaged. A director has just been told something: that of `document`,
    /// to play a timeline.
    pub(crate) fn begin_take(&mut self, document: Option<DocumentId>) {
        if self.transport.is_some() {
            let take = self.new_take(document);
            self.transport_mut().map(|transport| (transport.take, transport.takes) = (take, transport.takes + 1)).ok();
        }
    }

    fn new_take(&mut self, document: Option<DocumentId>) -> Take {
        let start = Rc::new(self.moment());
        let timeline = document.and_then(|document| Some((document, start.timeline(document)?)));
        Take { timeline: timeline.filter(|(_, chart)| chart.duration > 0.0), start, position: 0, is_outdated: false }
    }

    fn rewind(&mut self) {
        let Ok(Transport { take, .. }) = self.transport_mut() else { return };
        if let Some(start) = Rc::get_mut(&mut take.start).filter(|_| take.is_outdated) {
            start.forget_running_animations();
        }
        take.position = 0;
        let (start, is_outdated, document) =
            (take.start.clone(), take.is_outdated, take.timeline.as_ref().map(|it| it.0));
        self.return_to(&start);
        if is_outdated {
            self.begin_take(document);
        }
        self.run();
    }

    /// An edit has ended. A paused picture is worked out again, with what the files say now.
    pub(crate) fn retake(&mut self) {
        let Ok(transport) = self.transport_mut() else { return };
        transport.take.is_outdated = true;
        if !transport.is_playing {
            let seconds = f64::from(transport.take.position) * TICK;
            self.scrub(seconds).ok();
        }
    }

    /// Moves forwards tick by tick. It stops short where the host has a handler to call, or one begins another take.
    fn play_to(&mut self, target: u32) {
        self.settle();
        while let Ok(Transport { take, .. }) = self.transport_mut()
            && take.position < target
        {
            take.position += 1;
            let position = take.position;
            if position % TICKS_PER_FRAME != 0 {
                // Only what is between the last frame and the target will be seen.
                if position / TICKS_PER_FRAME == target / TICKS_PER_FRAME {
                    self.view.dom.peek_animations(self.time_past_frame());
                }
                continue;
            }
            self.advance(FrameTime::Fixed(FRAME));
            if self.agenda.is_in_handler() && !self.is_scrubbing()
                || self.transport.as_ref().is_none_or(|it| it.take.position != position)
            {
                return;
            }
            self.settle();
        }
    }

    /// Begins a frame for the host, and says whether the transport is engaged and has seen to that.
    pub(crate) fn begin_transported_frame(&mut self, time: FrameTime) -> bool {
        let Ok(transport) = self.transport_mut() else { return false };
        transport.wall.begin_frame(time);
        if transport.take.timeline.is_none() && transport.is_playing && transport.position() >= IDLE_TAKE {
            self.begin_take(None);
        }
        let Ok(transport) = self.transport_mut() else { return false };
        let earned = if transport.is_playing { transport.wall.delta().min(MAX_DELTA) * transport.speed } else { 0.0 };
        let credit = transport.credit + earned / TICK;
        // A rounding error short of a tick is a tick.
        let ticks = (credit + 1e-6).floor();
        transport.credit = credit - ticks;
        let target = transport.take.position.saturating_add(ticks as u32);
        self.play_to(target);
        true
    }

    /// When a frame is needed for what moves, given when that would be with no transport.
    pub(crate) fn transported_wake(&self, wake: Wake) -> Wake {
        match &self.transport {
            None => wake,
            Some(transport) if transport.is_playing && wake != Wake::Never => Wake::NextFrame,
            Some(_) => Wake::Never,
        }
    }

    /// The host will ask for no frames, and that time is none of the take's.
    pub(crate) fn rest_transport(&mut self) {
        self.transport_mut().map(|transport| transport.wall.begin_frame(FrameTime::Fixed(0.0))).ok();
    }

    /// By how many seconds the picture is ahead of the presentation clock.
    pub(crate) fn time_past_frame(&self) -> f64 {
        self.transport.as_ref().map_or(0.0, |transport| f64::from(transport.take.position % TICKS_PER_FRAME) * TICK)
    }

    pub(crate) fn is_scrubbing(&self) -> bool {
        self.transport.as_ref().is_some_and(|transport| transport.is_scrubbing)
    }
}

impl Transport {
    fn position(&self) -> f64 {
        f64::from(self.take.position) * TICK
    }
}
