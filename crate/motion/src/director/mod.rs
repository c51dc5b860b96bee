//! The director: plays one timeline at a time on a document, and keeps its screen stack.
//!
//! It never calls anyone. A request is only queued; [`Director::next_cue`] does the work, and stops at each callback,
//! which may then use any method here before [`Director::resume`]. The input lock is not stored but follows from what
//! is running and queued, so nothing can leave it held.

mod bookmark;
mod playback;
mod requests;

use std::collections::VecDeque;
use std::rc::Rc;

pub use self::bookmark::Bookmark;
use self::playback::Run;
use crate::asset::Timeline;
use crate::screen::Screen;
use crate::stack::{Change, ScreenId, Stack};
use crate::{Accessibility, Motion, RenderTransition, ScreenOptions, ScreenState, Stage};

/// Names one request for a timeline. Tickets rise from 1; 0 means that the request was refused.
pub type Ticket = u32;

/// A `marker`, `sound` or `event` track, for the callback of the request that has this ticket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cue {
    /// `marker`, `sound` or `event`.
    pub action: &'static str,
    /// The track's name.
    pub name: String,
    /// The request that the track belongs to.
    pub ticket: Ticket,
}

/// A misuse of a [`Director`]. It changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DirectorError {
    /// The motion file has no timeline of this name.
    #[error("there is no timeline {0:?}")]
    NoSuchTimeline(String),
    /// No screen was registered with this name.
    #[error("there is no screen {0:?}")]
    NoSuchScreen(String),
    /// The document has no element with this id.
    #[error("there is no element with the id {0:?}")]
    NoSuchElement(String),
    /// The name is empty, or another screen has it.
    #[error("a screen needs a name of its own, which {0:?} is not")]
    BadScreenName(String),
    /// The screen would cover or replace itself.
    #[error("the screen {0:?} is already on the stack")]
    AlreadyOnStack(String),
    /// Nothing is under the top screen.
    #[error("the root screen can't be popped")]
    PopOnRoot,
}

/// A timeline that has been granted a ticket.
#[derive(Clone)]
struct Request {
    ticket: Ticket,
    timeline: Rc<Timeline>,
    change: Change,
}

/// One document's timelines and screens.
///
/// After a request, [`advance`](Self::advance) or [`skip`](Self::skip), drive it:
///
/// ```
/// # use footlight_motion::{Cue, Director, Stage};
/// # fn drive(director: &mut Director, stage: &mut dyn Stage, callback: fn(&Cue) -> Result<(), String>) {
/// while let Some(cue) = director.next_cue(stage) {
///     let result = callback(&cue);
///     director.resume(stage, result);
/// }
/// # }
/// ```
#[derive(Clone)]
pub struct Director {
    motion: Motion,
    settings: Accessibility,
    screens: Vec<Screen>,
    stack: Stack,
    running: Option<Run>,
    waiting: VecDeque<Request>,
    last_ticket: Ticket,
    /// The timeline and track whose callback has not returned.
    calling: Option<(Rc<Timeline>, usize)>,
    /// Timelines started since the director last came to rest.
    chain: usize,
    shut_down: bool,
}

impl Director {
    /// The most requests that wait for their turn; more are refused.
    pub const MAX_WAITING: usize = 16;
    /// The most timelines that callbacks start one from another without time passing. The next waits for a frame.
    pub const MAX_CHAIN: usize = 64;

    /// A director with no screens.
    pub fn new(motion: Motion, settings: Accessibility) -> Self {
        Self {
            motion,
            settings,
            screens: Vec::new(),
            stack: Stack::default(),
            running: None,
            waiting: VecDeque::new(),
            last_ticket: 0,
            calling: None,
            chain: 0,
            shut_down: false,
        }
    }

    /// Takes effect at once, also on the rest of a running timeline.
    pub fn set_accessibility(&mut self, settings: Accessibility) {
        self.settings = settings;
    }

    /// Later requests play these timelines. One that is running or waiting stays as it is.
    pub fn set_motion(&mut self, motion: Motion) {
        self.motion = motion;
    }

    /// Names an element as a screen, and shows or hides it.
    pub fn register_screen(
        &mut self,
        stage: &mut dyn Stage,
        name: &str,
        element_id: &str,
        options: ScreenOptions,
    ) -> Result<(), DirectorError> {
        if name.is_empty() || self.screen(name).is_ok() {
            return Err(DirectorError::BadScreenName(name.into()));
        }
        stage.find(element_id).ok_or_else(|| DirectorError::NoSuchElement(element_id.into()))?;
        if options.visible {
            let before_run = self.running.as_mut().map(|run| &mut run.stack_before);
            before_run.into_iter().chain([&mut self.stack]).for_each(|stack| stack.raise(self.screens.len(), false));
        }
        let mut screen = Screen::new(name, element_id, options.modal);
        screen.display(stage, options.visible);
        self.screens.push(screen);
        Ok(())
    }

    /// Rolls back the running timeline, even one that has committed, and drops those that wait for it.
    pub fn cancel(&mut self, stage: &mut dyn Stage) {
        self.waiting.clear();
        self.roll_back(stage);
    }

    /// Cancels, and leaves this screen alone on the stack, Active.
    pub fn reset_to_screen(&mut self, stage: &mut dyn Stage, name: &str) -> Result<(), DirectorError> {
        let screen = self.screen(name)?;
        self.cancel(stage);
        self.stack = Stack::default();
        self.stack.raise(screen, false);
        self.display_screens(stage);
        Ok(())
    }

    /// Call once a reload has replaced the document's elements: cancels, and displays the new ones as the stack says.
    pub fn reloaded(&mut self, stage: &mut dyn Stage) {
        self.cancel(stage);
        self.display_screens(stage);
    }

    /// Cancels, and refuses every later request.
    pub fn shutdown(&mut self, stage: &mut dyn Stage) {
        self.cancel(stage);
        self.shut_down = true;
    }

    /// Whether a timeline is running or waiting. The host must not sleep meanwhile.
    pub fn is_transitioning(&self) -> bool {
        self.requests().next().is_some()
    }

    /// The name of the timeline that is running, and how far it is, from 0 to 1.
    pub fn running_timeline(&self) -> Option<(&str, f64)> {
        let Run { request: Request { timeline, .. }, elapsed, .. } = self.running.as_ref()?;
        Some((&timeline.name, (elapsed / timeline.duration).min(1.0)))
    }

    /// Whether the document is to get no `click`, `mousedown` or `submit`.
    pub fn is_input_locked(&self) -> bool {
        !self.waiting.is_empty() || self.running.as_ref().is_some_and(|run| !run.unlocked)
    }

    /// Whether this ticket's timeline is running or waiting. If not, its callback is never needed again.
    pub fn holds(&self, ticket: Ticket) -> bool {
        self.requests().any(|request| request.ticket == ticket)
    }

    /// Where a screen is in its life.
    pub fn screen_state(&self, name: &str) -> Result<ScreenState, DirectorError> {
        let screen = self.screen(name)?;
        Ok(match self.running.as_ref().map(|run| (run.request.change, run.committed)) {
            Some((change, false)) if change.source == Some(screen) => ScreenState::Exiting,
            Some((change, false)) if change.target == Some(screen) => ScreenState::PreEntering,
            Some((change, true)) if change.target == Some(screen) => ScreenState::Entering,
            _ => self.stack.resting_state(screen),
        })
    }

    /// The names of the screens on the stack, root first.
    pub fn stack(&self) -> impl Iterator<Item = &str> {
        self.stack.0.iter().map(|entry| self.screens[entry.screen].name.as_str())
    }

    /// The element ids of the screens on the stack, root first.
    pub fn stack_element_ids(&self) -> impl Iterator<Item = &str> {
        self.stack.0.iter().map(|entry| self.screens[entry.screen].element_id.as_str())
    }

    /// The element id of the top screen, if that is a modal: pointer and focus are to stay inside it.
    pub fn modal_element_id(&self) -> Option<&str> {
        self.top_modal(&self.stack).map(|screen| self.screens[screen].element_id.as_str())
    }

    /// The running timeline's full-screen transition, as it is to be drawn.
    pub fn render_transition(&self) -> Option<RenderTransition> {
        self.render_transition_after(0.0)
    }

    /// Running first, then those waiting.
    fn requests(&self) -> impl Iterator<Item = &Request> {
        self.running.iter().map(|run| &run.request).chain(&self.waiting)
    }

    fn screen(&self, name: &str) -> Result<ScreenId, DirectorError> {
        let found = self.screens.iter().position(|screen| screen.name == name);
        found.ok_or_else(|| DirectorError::NoSuchScreen(name.into()))
    }

    fn top_modal(&self, stack: &Stack) -> Option<ScreenId> {
        let top = stack.0.last()?;
        (top.opened_as_modal || self.screens[top.screen].modal).then_some(top.screen)
    }

    fn display_screens(&mut self, stage: &mut dyn Stage) {
        for (id, screen) in self.screens.iter_mut().enumerate() {
            screen.display(stage, self.stack.displays(id));
        }
    }
}
