//! Joins each document to its director: runs the tracks, calls the callbacks, and enforces the lock and modals.

mod focus;
mod requests;
#[cfg(feature = "inspect")]
mod saving;
mod stage;

use footlight_dom::NodeId;
use footlight_motion::{Cue, Director, Stage, Ticket};
use footlight_project::Atom;

#[cfg(feature = "inspect")]
pub(crate) use self::saving::SavedDirection;
use self::stage::DocumentStage;
use crate::events::{Handler, Task};
use crate::{Argument, DocumentId, Error, HostHandler, MotionId, Result, Runtime};

/// Who hears a timeline's `marker`, `sound` and `event` tracks. If it fails, the timeline is rolled back.
#[derive(Default)]
pub struct Callback(Recipient);

#[derive(Default)]
enum Recipient {
    #[default]
    Nobody,
    Closure(Handler),
    Host(HostHandler),
}

impl Callback {
    /// Nobody does.
    pub const NONE: Self = Self(Recipient::Nobody);

    /// A closure does.
    pub fn new(callback: impl FnMut(&mut Runtime, &Cue) -> Result<()> + 'static) -> Self {
        Self(Recipient::Closure(Handler::closure(callback)))
    }

    /// A function that the host keeps does.
    pub fn host(handler: HostHandler) -> Self {
        Self(Recipient::Host(handler))
    }
}

/// A document's director, with what the runtime keeps for it.
pub(crate) struct Direction {
    pub director: Director,
    /// Where its timelines come from.
    pub motion: MotionId,
    /// Of the tickets that the director still holds.
    callbacks: Vec<(Ticket, Handler)>,
    trail: focus::FocusTrail,
    is_shut_down: bool,
}

impl Runtime {
    /// Lets `act` work a document's director, and queues whatever that made due.
    pub(crate) fn direct<T>(
        &mut self,
        id: DocumentId,
        act: impl FnOnce(&mut Director, &mut dyn Stage) -> T,
    ) -> Result<T> {
        let result = self.with_director(id, act)?;
        self.agenda.push(Task::Direct(id));
        Ok(result)
    }

    pub(crate) fn advance_directors(&mut self) {
        for document in self.documents.iter_mut() {
            if let Some(direction) = document.direction.as_mut().filter(|each| each.director.is_transitioning()) {
                direction.director.advance(&self.frames.clock);
                self.agenda.push(Task::Direct(document.id));
            }
        }
    }

    /// Runs the tracks that are due, up to the first that has someone to call.
    pub(crate) fn step_director(&mut self, id: DocumentId) {
        while let Ok(Some(cue)) = self.with_director(id, |director, stage| director.next_cue(stage)) {
            let callbacks = self.direction(id).map_or(&[][..], |direction| &direction.callbacks);
            match callbacks.iter().find(|(ticket, _)| *ticket == cue.ticket && !self.is_scrubbing()) {
                Some((_, callback)) => return self.call(callback.clone(), Argument::Cue(cue), Task::Direct(id)),
                None => self.answer_cue(id, Ok(())),
            }
        }
        if let Ok(Direction { director, callbacks, .. }) = self.direction_mut(id) {
            callbacks.retain(|&(ticket, _)| director.holds(ticket));
        }
        self.follow_top_screen(id);
    }

    pub(crate) fn answer_cue(&mut self, id: DocumentId, outcome: Result<()>) {
        self.with_director(id, |director, stage| director.resume(stage, outcome.map_err(|error| error.to_string())))
            .ok();
    }

    pub(crate) fn is_directing(&self) -> bool {
        self.documents.iter().filter_map(|each| each.direction.as_ref()).any(|each| each.director.is_transitioning())
    }

    /// Whether the input lock of the element's document drops this type of event.
    pub(crate) fn is_locked_out(&self, element: NodeId, kind: Atom) -> bool {
        let direction = || self.documents.owner(&self.view.dom, element)?.direction.as_ref();
        matches!(kind, Atom::CLICK | Atom::AUXCLICK | Atom::DBLCLICK | Atom::MOUSEDOWN | Atom::SUBMIT)
            && direction().is_some_and(|direction| direction.director.is_input_locked())
    }

    fn with_director<T>(&mut self, id: DocumentId, act: impl FnOnce(&mut Director, &mut dyn Stage) -> T) -> Result<T> {
        let (director, mut stage) = self.director_and_stage(id)?;
        Ok(act(director, &mut stage))
    }

    /// Out of line, or each closure that is given a director would bring a copy.
    #[inline(never)]
    fn director_and_stage(&mut self, id: DocumentId) -> Result<(&mut Director, DocumentStage<'_>)> {
        let root = self.documents.root(id)?;
        let direction = self.documents.get_mut(id)?.direction.as_mut().ok_or(Error::NoDirector(id))?;
        Ok((&mut direction.director, DocumentStage { view: &mut self.view, root }))
    }

    fn direction(&self, id: DocumentId) -> Result<&Direction> {
        self.documents.get(id)?.direction.as_ref().ok_or(Error::NoDirector(id))
    }

    fn direction_mut(&mut self, id: DocumentId) -> Result<&mut Direction> {
        self.documents.get_mut(id)?.direction.as_mut().ok_or(Error::NoDirector(id))
    }
}
