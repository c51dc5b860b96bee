//! What a tool needs of a director: a view of it, and a way back to an earlier moment.

use super::Director;
use super::playback::apply;
use crate::asset::{Action, Edit};
use crate::render_transition::sample;
use crate::{Chart, RenderTransition, ScreenState, Stage};

/// A director at one moment, with all that its timelines were still to change in the document.
pub struct Bookmark {
    director: Director,
    /// By element id, so that it outlasts a rebuild.
    undo: Vec<(String, Edit)>,
}

impl Bookmark {
    /// The timeline that was requested last, if any was running or waiting.
    pub fn timeline(&self) -> Option<Chart> {
        Some(self.director.requests().last()?.timeline.chart(self.director.settings))
    }
}

impl Director {
    /// Notes this moment. The bookmark holds until the next request or command.
    pub fn bookmark(&self, stage: &dyn Stage) -> Bookmark {
        let mut undo = Vec::new();
        let mut save = |id: &str, edit: &Edit| {
            undo.extend(stage.find(id).map(|element| (id.to_owned(), edit.undoing(stage, element))));
        };
        self.screens.iter().for_each(|screen| save(&screen.element_id, &Edit::Display(None)));
        for request in self.requests() {
            for track in &request.timeline.tracks {
                if let Action::Edit { target, edit } = &track.action {
                    self.element_id(request.change, target).inspect(|id| save(id, edit)).ok();
                }
            }
        }
        Bookmark { director: Self { calling: None, ..self.clone() }, undo }
    }

    /// Goes back to a bookmark. It keeps its present settings and timelines, and what was waiting will play those.
    pub fn return_to(&mut self, bookmark: &Bookmark, stage: &mut dyn Stage) {
        let Self { motion, settings, last_ticket, .. } = self;
        *self = Self {
            motion: motion.clone(),
            settings: *settings,
            last_ticket: *last_ticket,
            ..bookmark.director.clone()
        };
        for request in &mut self.waiting {
            request.timeline = self.motion.timeline(&request.timeline.name).unwrap_or(request.timeline.clone());
        }
        for (id, edit) in &bookmark.undo {
            stage.find(id).inspect(|&element| apply(stage, element, edit));
        }
    }

    /// What [`render_transition`](Self::render_transition) would be after `seconds` more of the clock.
    pub fn render_transition_after(&self, seconds: f64) -> Option<RenderTransition> {
        let run = self.running.as_ref()?;
        let elapsed = run.elapsed + seconds * self.settings.speed();
        Some(sample(&run.request.timeline.segments, elapsed)?.under(self.settings))
    }

    /// Each screen's name and state, and whether it was registered as a modal, in the order of registration.
    pub fn screens(&self) -> impl Iterator<Item = (&str, ScreenState, bool)> {
        self.screens
            .iter()
            .filter_map(|screen| Some((&*screen.name, self.screen_state(&screen.name).ok()?, screen.modal)))
    }
}
