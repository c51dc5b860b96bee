//! UiMotion v1: a file of named timelines. A [`Motion`] that exists is valid, so the director checks nothing again.

mod chart;
mod mentions;
mod read;

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_project::{Diagnostic, Location, ProjectPath};

pub use self::chart::{Chart, ChartTrack};
pub use self::mentions::{EditTrack, Mentions};
use crate::render_transition::Segment;
use crate::{Accessibility, ElementKey, Stage};

/// The timelines of one `.uimotion.json`. Clones share them.
#[derive(Clone, Debug)]
pub struct Motion {
    timelines: BTreeMap<String, Rc<Timeline>>,
}

impl Motion {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;
    /// The deepest nest of arrays and objects.
    pub const MAX_DEPTH: usize = 64;
    /// The most JSON values in a file.
    pub const MAX_VALUES: usize = 20_000;
    /// The most tracks in a timeline.
    pub const MAX_TRACKS: usize = 256;
    /// The most render transitions in a timeline.
    pub const MAX_RENDER_TRANSITIONS: usize = 8;
    /// The longest timeline, in seconds.
    pub const MAX_DURATION: f64 = 10.0;

    /// Reads and validates a file. The error is the first fault, with its line, timeline, track and field.
    pub fn parse(file: ProjectPath, bytes: &[u8]) -> Result<Self, Diagnostic> {
        read::motion(file, bytes)
    }

    /// The timelines' names, in alphabetical order.
    pub fn timelines(&self) -> impl Iterator<Item = &str> {
        self.timelines.keys().map(String::as_str)
    }

    /// The empty name stands for a cut: a timeline with no tracks that takes no time.
    pub(crate) fn timeline(&self, name: &str) -> Option<Rc<Timeline>> {
        let cut = || {
            let (name, duration, unlock_marker, unlock_location, tracks, segments) = Default::default();
            let interrupt = Interrupt::Replace;
            Rc::new(Timeline { name, duration, interrupt, unlock_marker, unlock_location, tracks, segments })
        };
        if name.is_empty() { Some(cut()) } else { self.timelines.get(name).cloned() }
    }
}

#[derive(Debug)]
pub(crate) struct Timeline {
    pub name: String,
    pub duration: f64,
    pub interrupt: Interrupt,
    pub unlock_marker: String,
    /// Where the file names that marker, if it does.
    pub unlock_location: Option<Location>,
    /// By time, and ties in file order.
    pub tracks: Vec<Track>,
    pub segments: Vec<Segment>,
}

impl Timeline {
    /// The marker that commits the stack operation, as an index and a time. Without one the end does.
    pub fn commit_marker(&self, settings: Accessibility) -> Option<(usize, f64)> {
        let find = |name| self.tracks.iter().position(|track| track.is_marker(name) && !track.is_skipped(settings));
        find("switch").or_else(|| find(&self.unlock_marker)).map(|index| (index, self.tracks[index].at))
    }
}

/// What a timeline does to the one that is running when it is requested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interrupt {
    Cancel,
    Replace,
    Reverse,
    SafeComplete,
}

#[derive(Debug)]
pub(crate) struct Track {
    /// Its place in the file's list, by which errors name it.
    pub index: usize,
    pub location: Location,
    pub at: f64,
    pub action: Action,
    pub skipped_under: Accessibility,
}

impl Track {
    pub fn is_skipped(&self, settings: Accessibility) -> bool {
        self.skipped_under.shares_any(settings)
    }

    pub fn is_marker(&self, wanted: &str) -> bool {
        matches!(&self.action, Action::Cue { action: "marker", name } if name == wanted)
    }
}

#[derive(Debug)]
pub(crate) enum Action {
    Edit { target: String, edit: Edit },
    Cue { action: &'static str, name: String },
}

/// A discrete change to an element. Undoing one is another.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Class { name: String, enabled: bool },
    Display(Option<String>),
}

impl Edit {
    /// The edit that would put back what this one changes.
    pub fn undoing(&self, stage: &dyn Stage, element: ElementKey) -> Self {
        match self {
            Self::Class { name, .. } => Self::Class { name: name.clone(), enabled: stage.has_class(element, name) },
            Self::Display(_) => Self::Display(stage.inline_display(element)),
        }
    }
}
