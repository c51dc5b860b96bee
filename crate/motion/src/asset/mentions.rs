//! The names that timelines rely on, which only a look at the documents can check.

use footlight_project::Location;

use super::{Action, Edit, Motion};

/// A track that changes an element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EditTrack<'a> {
    /// `$source`, `$target`, a screen's name or an element's id.
    pub target: &'a str,
    /// The class that it adds or removes, unless it sets `display`.
    pub class: Option<&'a str>,
    /// Where the track is.
    pub location: Location,
}

/// What one timeline names.
#[derive(Clone, Debug, PartialEq)]
pub struct Mentions<'a> {
    /// The timeline's name.
    pub timeline: &'a str,
    /// Its `unlockMarker` and where that is, if it gives one.
    pub unlock_marker: Option<(&'a str, Location)>,
    /// The names of its `marker` tracks.
    pub markers: Vec<&'a str>,
    /// In the order that they run.
    pub edits: Vec<EditTrack<'a>>,
}

impl Motion {
    /// What each timeline names.
    pub fn mentions(&self) -> impl Iterator<Item = Mentions<'_>> {
        self.timelines.values().map(|timeline| {
            let (mut markers, mut edits) = (Vec::new(), Vec::new());
            for track in &timeline.tracks {
                match &track.action {
                    Action::Cue { action: "marker", name } => markers.push(name.as_str()),
                    Action::Cue { .. } => {}
                    Action::Edit { target, edit } => {
                        let class = if let Edit::Class { name, .. } = edit { Some(name.as_str()) } else { None };
                        edits.push(EditTrack { target, class, location: track.location });
                    }
                }
            }
            let unlock_marker = timeline.unlock_location.map(|location| (timeline.unlock_marker.as_str(), location));
            Mentions { timeline: &timeline.name, unlock_marker, markers, edits }
        })
    }
}
