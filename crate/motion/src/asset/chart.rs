//! A timeline as plain data, for a tool to draw.

use footlight_project::Location;
use serde::Serialize;

use super::{Action, Edit, Motion, Timeline};
use crate::Accessibility;
use crate::render_transition::Segment;

/// A timeline under some accessibility settings. Times are in its own seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    /// Its name.
    pub name: String,
    /// How long it runs.
    pub duration: f64,
    /// How many of its seconds pass in one of the clock's: more than 1 under reduced motion.
    pub speed: f64,
    /// When it lets go of the input lock.
    pub unlock_at: f64,
    /// When it changes the screen stack.
    pub commit_at: f64,
    /// By time.
    pub tracks: Vec<ChartTrack>,
    /// By time.
    pub render_transitions: Vec<Segment>,
}

/// One track of a [`Chart`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChartTrack {
    /// When it runs.
    pub at: f64,
    /// `class`, `display`, `marker`, `sound` or `event`.
    pub action: &'static str,
    /// The screen or element that it changes, or nothing.
    pub target: String,
    /// The cue's name, the `display` keyword, or the class after a `+` or `-`.
    pub value: String,
    /// Whether the settings leave it out.
    pub skipped: bool,
    /// Where it is written.
    pub location: Location,
}

impl Motion {
    /// Every timeline, in alphabetical order.
    pub fn charts(&self, settings: Accessibility) -> Vec<Chart> {
        self.timelines.values().map(|timeline| timeline.chart(settings)).collect()
    }
}

impl Timeline {
    pub fn chart(&self, settings: Accessibility) -> Chart {
        let tracks = self.tracks.iter().map(|track| {
            let (action, target, value) = match &track.action {
                Action::Cue { action, name } => (*action, "", name.clone()),
                Action::Edit { target, edit: Edit::Class { name, enabled } } => {
                    ("class", &**target, [if *enabled { "+" } else { "-" }, name].concat())
                }
                Action::Edit { target, edit: Edit::Display(display) } => {
                    ("display", &**target, display.clone().unwrap_or_default())
                }
            };
            let (skipped, location) = (track.is_skipped(settings), track.location);
            ChartTrack { at: track.at, action, target: target.into(), value, skipped, location }
        });
        let unlock =
            self.tracks.iter().find(|track| track.is_marker(&self.unlock_marker) && !track.is_skipped(settings));
        Chart {
            name: self.name.clone(),
            duration: self.duration,
            speed: settings.speed(),
            unlock_at: unlock.map_or(self.duration, |track| track.at),
            commit_at: self.commit_marker(settings).map_or(self.duration, |(_, at)| at),
            tracks: tracks.collect(),
            render_transitions: self.segments.clone(),
        }
    }
}
