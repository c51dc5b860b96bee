//! Playing `<lottie>` elements: the calls that control one, and their place in a frame.

use std::ops::Range;

use footlight_dom::{Dom, NodeId};
use footlight_vector::{Playback, Timeline};
use footlight_widgets::MAX_LOTTIE_SPEED;
use serde::Serialize;

use crate::view::View;
use crate::{ElementId, Error, Result, Runtime};

/// Which frames of an animation to play.
#[derive(Clone, Debug, PartialEq)]
pub enum Segment<'a> {
    /// All of them.
    Whole,
    /// From the first frame given to just before the second.
    Frames(Range<f64>),
    /// Those of the marker with this name. One with no duration runs to the next marker, or the end.
    Marker(&'a str),
}

/// How a `<lottie>` stands. Frames are numbered as in its file, and a range ends just after its last.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LottieState {
    /// The frame that is due.
    pub frame: f64,
    /// False if it is paused or has ended. Holding still for reduced motion does not change this.
    pub playing: bool,
    /// A multiple of its own speed.
    pub speed: f64,
    /// Whether it repeats its segment.
    pub looping: bool,
    /// The frames that it plays.
    pub segment: Range<f64>,
    /// All of its frames.
    pub frames: Range<f64>,
    /// Frames per second.
    pub frame_rate: f64,
    /// The names of its markers.
    pub markers: Vec<String>,
}

/// Lottie. Each call is refused unless the element shows an animation whose file has arrived.
impl Runtime {
    /// Plays from the present frame, or from the start if it has ended.
    pub fn play_lottie(&mut self, element: ElementId) -> Result<()> {
        self.control_lottie(element, &Playback::play)
    }

    /// Stays on the present frame.
    pub fn pause_lottie(&mut self, element: ElementId) -> Result<()> {
        self.control_lottie(element, &Playback::pause)
    }

    /// Moves to a frame, or to the nearer end of the segment. It goes on playing, or stays paused.
    pub fn seek_lottie(&mut self, element: ElementId, frame: f64) -> Result<()> {
        if frame.is_nan() {
            return Err(Error::InvalidArgument("a frame must be a number"));
        }
        self.control_lottie(element, &|playback| playback.seek(frame))
    }

    /// Sets a multiple of the animation's own speed. Below zero it plays backwards.
    pub fn set_lottie_speed(&mut self, element: ElementId, speed: f64) -> Result<()> {
        if !(-MAX_LOTTIE_SPEED..=MAX_LOTTIE_SPEED).contains(&speed) {
            return Err(Error::InvalidArgument("a speed must be from -1000 to 1000"));
        }
        self.control_lottie(element, &|playback| playback.speed = speed)
    }

    /// Sets whether it repeats its segment, or stops on the last frame.
    pub fn set_lottie_loop(&mut self, element: ElementId, looping: bool) -> Result<()> {
        self.control_lottie(element, &|playback| playback.is_looping = looping)
    }

    /// Sets the frames to play, and moves to the first in the direction of play.
    pub fn set_lottie_segment(&mut self, element: ElementId, segment: Segment) -> Result<()> {
        let (timeline, _) = self.lottie(element)?;
        let frames = match segment {
            Segment::Whole => Ok(timeline.frames.clone()),
            Segment::Frames(frames) => {
                timeline.within(frames).ok_or("a segment must hold some of the animation's frames")
            }
            Segment::Marker(name) => {
                timeline.marked(name).ok_or("no marker of that name holds any of the animation's frames")
            }
        };
        let frames = frames.map_err(Error::InvalidArgument)?;
        self.control_lottie(element, &|playback| playback.set_segment(frames.clone()))
    }

    /// Its playhead, and what its file holds.
    pub fn lottie_state(&mut self, element: ElementId) -> Result<LottieState> {
        let (timeline, playback) = self.lottie(element)?;
        Ok(LottieState {
            frame: playback.frame(),
            playing: playback.is_playing(),
            speed: playback.speed,
            looping: playback.is_looping,
            segment: playback.segment(),
            frames: timeline.frames.clone(),
            frame_rate: timeline.rate,
            markers: timeline.markers.iter().map(|marker| marker.name.clone()).collect(),
        })
    }

    /// Its markers, each with the frames that it stands for.
    pub fn lottie_markers(&mut self, element: ElementId) -> Result<Vec<(String, Range<f64>)>> {
        let (timeline, _) = self.lottie(element)?;
        Ok(timeline
            .markers
            .iter()
            .filter_map(|marker| Some((marker.name.clone(), timeline.marked(&marker.name)?)))
            .collect())
    }

    fn lottie(&mut self, element: ElementId) -> Result<(&Timeline, &Playback)> {
        let node = self.node(element)?;
        self.lay_out();
        let refusal = Error::InvalidArgument("the element shows no Lottie animation, or its file has not arrived");
        self.view.widgets.vectors.playback(node).ok_or(refusal)
    }

    fn control_lottie(&mut self, element: ElementId, change: &dyn Fn(&mut Playback)) -> Result<()> {
        self.lottie(element)?;
        self.view.widgets.vectors.control(&mut self.view.dom, element.0, change);
        Ok(())
    }

    pub(crate) fn advance_lotties(&mut self) {
        self.advance_lotties_by(self.frames.clock.delta());
    }

    /// The frames that a scrub passes over are not drawn.
    pub(crate) fn advance_lotties_by(&mut self, seconds: f64) {
        let (woke, is_calm, is_drawn) =
            (self.frames.clock.woke(), self.accessibility().is_calm(), !self.is_scrubbing());
        let View { dom, widgets, scene, .. } = &mut self.view;
        widgets.vectors.advance(dom, seconds, woke, is_calm, &|dom, node| is_drawn && scene.is_seen(dom, node));
    }

    pub(crate) fn review_lotties(&mut self) {
        let is_calm = self.accessibility().is_calm();
        let View { dom, widgets, scene, diagnostics, .. } = &mut self.view;
        widgets.vectors.end_frame(dom, is_calm, &|dom, node| scene.is_seen(dom, node), diagnostics);
    }

    /// The presentation time at which an animation in view next changes.
    pub(crate) fn next_lottie_time(&self) -> Option<f64> {
        let is_seen = |dom: &Dom, node: NodeId| self.view.scene.is_seen(dom, node);
        let wait =
            self.view.widgets.vectors.time_to_next_frame(&self.view.dom, self.accessibility().is_calm(), &is_seen);
        wait.map(|wait| self.presentation_time() + wait)
    }
}
