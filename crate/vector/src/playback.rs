//! Which frame of an animation is due, and for how long.
//!
//! Only whole frames are shown, so a 24 fps animation is drawn 24 times a second on any display.

use std::ops::Range;

/// Sums of frame times fall a rounding error short of whole frames.
const SLACK: f64 = 1e-4;

/// A playhead.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// Frames per second at a speed of 1.
    rate: f64,
    segment: Range<f64>,
    /// Within the segment, both ends included.
    position: f64,
    is_playing: bool,
    /// A multiple of the animation's own speed. Below zero it plays backwards.
    pub speed: f64,
    /// Whether it starts again after the segment's last frame, or stops there.
    pub is_looping: bool,
}

impl Playback {
    /// Paused on the first of `frames`, and set to loop.
    pub fn new(rate: f64, frames: Range<f64>) -> Self {
        Self { rate, position: frames.start, segment: frames, is_playing: false, speed: 1.0, is_looping: true }
    }

    /// The frame to show.
    pub fn frame(&self) -> f64 {
        let last = (self.length() - SLACK).floor().max(0.0);
        self.segment.start + (self.position - self.segment.start + SLACK).floor().clamp(0.0, last)
    }

    /// The frames that it plays.
    pub fn segment(&self) -> Range<f64> {
        self.segment.clone()
    }

    /// False once paused, or after the end of a segment that does not loop.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Goes on from where it is, or starts again if it is at the end.
    pub fn play(&mut self) {
        if self.is_at_end() {
            self.rewind();
        }
        self.is_playing = true;
    }

    /// Stays on the frame that it shows.
    pub fn pause(&mut self) {
        self.is_playing = false;
    }

    /// Moves to a frame, or to the nearer end of the segment.
    pub fn seek(&mut self, frame: f64) {
        self.position = frame.max(self.segment.start).min(self.segment.end);
    }

    /// Plays only these frames from now on, starting with the first in the direction of play.
    pub fn set_segment(&mut self, frames: Range<f64>) {
        self.segment = frames;
        self.rewind();
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f64) {
        if !self.is_playing || self.length() <= 0.0 {
            self.is_playing &= self.is_looping;
            return;
        }
        let position = self.position + seconds * self.velocity();
        if self.is_looping {
            self.seek(self.segment.start + (position - self.segment.start + SLACK).rem_euclid(self.length()) - SLACK);
        } else {
            self.seek(position);
            self.is_playing = !self.is_at_end();
        }
    }

    /// The seconds until it shows another frame or stops, if it ever will.
    pub fn time_to_next_frame(&self) -> Option<f64> {
        if !self.is_playing || self.speed == 0.0 || self.is_looping && self.length() <= 1.0 {
            return None;
        }
        let next =
            if self.speed > 0.0 { (self.frame() + 1.0).min(self.segment.end) } else { self.frame() - 2.0 * SLACK };
        Some(((next - self.position) / self.velocity()).max(0.0))
    }

    fn length(&self) -> f64 {
        self.segment.end - self.segment.start
    }

    fn velocity(&self) -> f64 {
        self.rate * self.speed
    }

    fn is_at_end(&self) -> bool {
        if self.speed < 0.0 { self.position <= self.segment.start } else { self.position >= self.segment.end - SLACK }
    }

    fn rewind(&mut self) {
        self.seek(if self.speed < 0.0 { self.segment.end - 2.0 * SLACK } else { self.segment.start });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames that a host sees if it sleeps for as long as it is told to.
    fn frames(speed: f64, is_looping: bool) -> Vec<f64> {
        let mut playback = Playback { speed, is_looping, ..Playback::new(30.0, 0.0..60.0) };
        playback.set_segment(10.0..13.0);
        playback.play();
        let mut seen = vec![playback.frame()];
        while let Some(wait) = playback.time_to_next_frame().filter(|_| seen.len() < 5) {
            playback.advance(wait);
            seen.push(playback.frame());
        }
        seen
    }

    #[test]
    fn each_wake_brings_the_next_frame_or_the_end() {
        assert_eq!(frames(1.0, true), [10.0, 11.0, 12.0, 10.0, 11.0]);
        assert_eq!(frames(-0.5, true), [12.0, 11.0, 10.0, 12.0, 11.0]);
        assert_eq!(frames(2.0, false), [10.0, 11.0, 12.0, 12.0]);
        assert_eq!(frames(-1.0, false), [12.0, 11.0, 10.0, 10.0]);
        assert_eq!(frames(0.0, true), [10.0]);
    }

    #[test]
    fn playing_after_the_end_starts_again() {
        let mut playback = Playback { is_looping: false, ..Playback::new(30.0, 0.0..30.0) };
        playback.play();
        playback.advance(5.0);
        assert_eq!((playback.frame(), playback.is_playing()), (29.0, false));
        playback.play();
        assert_eq!((playback.frame(), playback.is_playing()), (0.0, true));
    }
}
