//! A document's direction at one moment, for the transport to return to.

use footlight_motion::{Bookmark, Ticket};

use super::focus::FocusTrail;
use crate::events::Handler;
use crate::{DocumentId, Runtime};

pub(crate) struct SavedDirection {
    pub bookmark: Bookmark,
    callbacks: Vec<(Ticket, Handler)>,
    trail: FocusTrail,
}

impl Runtime {
    pub(crate) fn save_direction(&mut self, id: DocumentId) -> Option<SavedDirection> {
        let bookmark = self.with_director(id, |director, stage| director.bookmark(stage)).ok()?;
        let direction = self.direction(id).ok()?;
        Some(SavedDirection { bookmark, callbacks: direction.callbacks.clone(), trail: direction.trail.clone() })
    }

    pub(crate) fn restore_direction(&mut self, id: DocumentId, saved: &SavedDirection) -> Option<()> {
        self.with_director(id, |director, stage| director.return_to(&saved.bookmark, stage)).ok()?;
        let direction = self.direction_mut(id).ok()?;
        (direction.callbacks, direction.trail) = (saved.callbacks.clone(), saved.trail.clone());
        Some(())
    }
}
