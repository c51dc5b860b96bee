//! The playhead of one `<lottie>`. It starts when the element is first painted, and keeps time whether seen or not.

use std::cell::Cell;
use std::ops::Range;

use footlight_dom::Node;
use footlight_project::{Atom, Diagnostics};
use footlight_vector::{Playback, Timeline};

/// The attributes that set how an animation plays.
const SETTINGS: [&str; 4] = ["loop", "speed", "segment", "autoplay"];

/// The greatest speed, forwards or backwards.
pub const MAX_LOTTIE_SPEED: f64 = 1000.0;

#[derive(Clone)]
pub(super) struct Player {
    pub playback: Playback,
    /// The frame that was last painted.
    pub painted: Cell<Option<f64>>,
    /// Whether it was started or moved since the last frame, so that a sleep before then is no time for it.
    pub is_fresh: bool,
    /// The values of [`SETTINGS`]. Only a change is applied, so that other edits don't undo what calls have set.
    pub settings: [Option<String>; 4],
}

impl Player {
    pub fn new(timeline: &Timeline) -> Self {
        let mut playback = Playback::new(timeline.rate, timeline.frames.clone());
        playback.play();
        Self { playback, painted: Cell::new(None), is_fresh: true, settings: Default::default() }
    }

    pub fn follow_attributes(&mut self, node: &Node, timeline: &Timeline, diagnostics: &mut Diagnostics) {
        for (name, applied) in SETTINGS.into_iter().zip(&mut self.settings) {
            let value = Atom::find(name).and_then(|name| node.attribute(name));
            if value.as_deref() != applied.as_deref() {
                *applied = value.map(String::from);
                if let Err(expected) = apply(&mut self.playback, timeline, name, applied.as_deref()) {
                    let message =
                        format!("`{name}` must be {expected}, not {:?}", applied.as_deref().unwrap_or_default());
                    diagnostics.warning("invalid-attribute", node.location(), message);
                }
            }
        }
    }

    /// Under reduced motion or flash, a loop holds still.
    pub fn is_moving(&self, is_calm: bool) -> bool {
        self.painted.get().is_some() && self.playback.is_playing() && !(is_calm && self.playback.is_looping)
    }

    /// Whether what was painted is not the frame that is due.
    pub fn is_behind(&self) -> bool {
        self.painted.get().is_some_and(|painted| painted != self.playback.frame())
    }
}

/// An error says what the value should have been.
fn apply(playback: &mut Playback, timeline: &Timeline, name: &str, value: Option<&str>) -> Result<(), &'static str> {
    let is_on = !matches!(value, Some("false" | "0"));
    match name {
        "loop" => playback.is_looping = is_on,
        "speed" => {
            let speed = value.map_or(Some(1.0), |text| text.trim().parse::<f64>().ok());
            playback.speed =
                speed.filter(|speed| speed.abs() <= MAX_LOTTIE_SPEED).ok_or("a number from -1000 to 1000")?;
        }
        "segment" => {
            let frames = value.map_or(Some(timeline.frames.clone()), |text| segment(timeline, text));
            playback.set_segment(frames.ok_or("a marker's name, or two frames of the animation")?);
        }
        _ if is_on => playback.play(),
        _ => playback.pause(),
    }
    Ok(())
}

fn segment(timeline: &Timeline, text: &str) -> Option<Range<f64>> {
    timeline.marked(text).or_else(|| {
        let (start, end) = text.trim().split_once(' ')?;
        timeline.within(start.parse().ok()?..end.trim().parse().ok()?)
    })
}
