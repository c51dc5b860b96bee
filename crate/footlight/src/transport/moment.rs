//! All that time changes, saved so that it can be put back. What the host or the player changes is no part of it.

use footlight_dom::AnimationState;
use footlight_motion::Chart;
use footlight_project::Atom;
use footlight_widgets::Playheads;

use crate::directing::SavedDirection;
use crate::{DocumentId, ElementId, Runtime};

pub(super) struct Moment {
    time: f64,
    directions: Vec<(DocumentId, SavedDirection)>,
    /// Timelines move it. With whether it showed.
    focus: Option<(ElementId, bool)>,
    animations: AnimationState,
    playheads: Playheads,
}

impl Moment {
    /// The timeline that was requested last of a document's director, if that was not at rest.
    pub fn timeline(&self, document: DocumentId) -> Option<Chart> {
        self.directions.iter().find(|(id, _)| *id == document)?.1.bookmark.timeline()
    }

    pub fn forget_running_animations(&mut self) {
        self.animations.forget_running();
    }
}

impl Runtime {
    pub(super) fn moment(&mut self) -> Moment {
        self.view.restyle();
        let documents = Vec::from_iter(self.documents.iter().map(|document| document.id));
        let shows =
            |id: ElementId| self.view.dom.get(id.0).is_some_and(|node| node.has_pseudo_class(Atom::FOCUS_VISIBLE));
        Moment {
            time: self.presentation_time(),
            focus: self.focused().map(|focused| (focused, shows(focused))),
            directions: documents.into_iter().filter_map(|id| Some((id, self.save_direction(id)?))).collect(),
            animations: self.view.dom.animation_state(),
            playheads: self.view.widgets.vectors.playheads(),
        }
    }

    /// Leaves the directors with their work queued.
    pub(super) fn return_to(&mut self, moment: &Moment) {
        self.frames.clock.return_to(moment.time);
        moment.directions.iter().for_each(|(id, saved)| _ = self.restore_direction(*id, saved));
        let focus = moment.focus.and_then(|(element, shows)| Some((self.successor(element)?, shows)));
        if let Some((element, shows)) = focus.filter(|_| self.is_directing()) {
            self.move_focus(Some(element.0), shows);
            self.run();
        }
        // Undoing the tracks has started transitions of its own, which are dropped with the rest.
        self.lay_out();
        self.view.dom.restore_animations(&moment.animations);
        self.view.widgets.vectors.restore(&mut self.view.dom, &moment.playheads, &Some);
        self.view.restyle();
        moment.directions.iter().for_each(|(id, _)| _ = self.direct(*id, |_, _| ()));
    }
}
