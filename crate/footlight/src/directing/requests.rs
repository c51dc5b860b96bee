//! The director and its screen stack, as the API offers them.

use std::task::Poll;

use footlight_motion::{Director, DirectorError, ScreenOptions, ScreenState, StackOperation, Stage, Ticket};

use super::{Callback, Direction, Recipient};
use crate::{DocumentId, Error, MotionId, Result, Runtime};

/// Timelines and screens.
///
/// A request for a timeline returns its ticket, or 0 if the director refused it. It takes the document's input lock and
/// runs the tracks at time 0 before it returns; from a timeline's callback, it starts when that dispatch ends.
impl Runtime {
    /// Gives a document its director. It may have only one, unless that has been shut down.
    pub fn create_director(&mut self, document: DocumentId, motion: MotionId) -> Result<()> {
        self.documents.root(document)?;
        let Poll::Ready(asset) = self.assets.motion(motion) else { return Err(Error::NoSuchMotion(motion)) };
        let director = Director::new(asset?.clone(), self.accessibility());
        let slot = &mut self.documents.get_mut(document)?.direction;
        if slot.as_ref().is_some_and(|direction| !direction.is_shut_down) {
            return Err(Error::SecondDirector(document));
        }
        *slot =
            Some(Direction { director, motion, callbacks: Vec::new(), trail: Default::default(), is_shut_down: false });
        self.begin_take(None);
        Ok(())
    }

    /// Names the element with this id as a screen, and shows or hides it.
    pub fn register_screen(
        &mut self,
        document: DocumentId,
        name: &str,
        element_id: &str,
        options: ScreenOptions,
    ) -> Result<()> {
        Ok(self.command(document, |director, stage| director.register_screen(stage, name, element_id, options))??)
    }

    /// Plays a timeline from one screen to another. An empty name stands for no screen.
    pub fn play_transition(
        &mut self,
        document: DocumentId,
        timeline: &str,
        source: &str,
        target: &str,
        operation: StackOperation,
        callback: Callback,
    ) -> Result<Ticket> {
        self.request(document, callback, &|director| director.play_transition(timeline, source, target, operation))
    }

    /// Covers the top screen with another.
    pub fn push_screen(
        &mut self,
        document: DocumentId,
        screen: &str,
        timeline: &str,
        callback: Callback,
    ) -> Result<Ticket> {
        self.request(document, callback, &|director| director.push_screen(screen, timeline))
    }

    /// Puts a screen in the place of the top one.
    pub fn replace_screen(
        &mut self,
        document: DocumentId,
        screen: &str,
        timeline: &str,
        callback: Callback,
    ) -> Result<Ticket> {
        self.request(document, callback, &|director| director.replace_screen(screen, timeline))
    }

    /// Opens a screen over the top one, and keeps the pointer and the focus inside it. Refused if it is already open.
    pub fn show_modal(
        &mut self,
        document: DocumentId,
        screen: &str,
        timeline: &str,
        callback: Callback,
    ) -> Result<Ticket> {
        self.request(document, callback, &|director| director.show_modal(screen, timeline))
    }

    /// Goes back to the screen under the top one. On the root screen this is an error.
    pub fn pop_screen(&mut self, document: DocumentId, timeline: &str, callback: Callback) -> Result<Ticket> {
        self.request(document, callback, &|director| director.pop_screen(timeline))
    }

    /// Closes the top modal, and gives the focus back. Refused if there is none, or it is already exiting.
    pub fn close_modal(&mut self, document: DocumentId, timeline: &str, callback: Callback) -> Result<Ticket> {
        self.request(document, callback, &|director| director.close_modal(timeline))
    }

    /// Rolls back the running timeline.
    pub fn cancel_transition(&mut self, document: DocumentId) -> Result<()> {
        self.command(document, |director, stage| director.cancel(stage))
    }

    /// Runs the running timeline's remaining tracks at once.
    pub fn skip_transition(&mut self, document: DocumentId) -> Result<()> {
        self.command(document, |director, _| director.skip())
    }

    /// Cancels, and leaves this screen alone on the stack, Active.
    pub fn reset_to_screen(&mut self, document: DocumentId, screen: &str) -> Result<()> {
        Ok(self.command(document, |director, stage| director.reset_to_screen(stage, screen))??)
    }

    /// Cancels, drops a pending ticket, and refuses every later request.
    pub fn shutdown_director(&mut self, document: DocumentId) -> Result<()> {
        self.direction_mut(document)?.is_shut_down = true;
        self.command(document, |director, stage| director.shutdown(stage))
    }

    /// Whether a timeline is running, or waits to.
    pub fn is_transitioning(&self, document: DocumentId) -> Result<bool> {
        Ok(self.direction(document)?.director.is_transitioning())
    }

    /// Whether the document's `click`, `mousedown` and `submit` events are being dropped.
    pub fn is_input_locked(&self, document: DocumentId) -> Result<bool> {
        Ok(self.direction(document)?.director.is_input_locked())
    }

    /// Where a screen is in its life.
    pub fn screen_state(&self, document: DocumentId, screen: &str) -> Result<ScreenState> {
        Ok(self.direction(document)?.director.screen_state(screen)?)
    }

    /// The names of the screens on the stack, root first.
    pub fn screen_stack(&self, document: DocumentId) -> Result<Vec<String>> {
        Ok(self.direction(document)?.director.stack().map(String::from).collect())
    }

    fn command<T>(&mut self, document: DocumentId, act: impl FnOnce(&mut Director, &mut dyn Stage) -> T) -> Result<T> {
        let result = self.direct(document, act);
        self.begin_take(None);
        self.run();
        result
    }

    fn request(
        &mut self,
        document: DocumentId,
        callback: Callback,
        ask: &dyn Fn(&mut Director) -> Result<Ticket, DirectorError>,
    ) -> Result<Ticket> {
        // First, so that a host's function is released even if the request fails.
        let handler = match callback.0 {
            Recipient::Nobody => None,
            Recipient::Closure(handler) => Some(handler),
            Recipient::Host(handler) => Some(self.released.lease(handler)),
        };
        let ticket = self.direct(document, |director, _| ask(director))?;
        if let (&Ok(ticket @ 1..), Some(handler)) = (&ticket, handler) {
            self.direction_mut(document)?.callbacks.push((ticket, handler));
        }
        if matches!(ticket, Ok(1..)) {
            self.begin_take(Some(document));
        }
        self.run();
        Ok(ticket?)
    }
}
