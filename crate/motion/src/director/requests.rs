//! Asking for a timeline. Each call returns its ticket, or 0 if it is refused.
//!
//! A stack call finds its source and target on the stack as it will be when the timeline starts, after whatever is
//! now running or waiting has committed or been rolled back.

use super::{Director, DirectorError, Request, Ticket};
use crate::StackOperation::{self, Modal, Pop, Push, Replace};
use crate::asset::Interrupt;
use crate::stack::{Change, ScreenId, Stack};

/// What a new timeline will find.
struct Outlook {
    stack: Stack,
    /// The change that it will roll back.
    undone: Option<Change>,
    interrupt: Interrupt,
}

/// The change that a request makes, or `None` to refuse it.
type Plan = Result<Option<Change>, DirectorError>;

impl Director {
    /// Plays a timeline between two screens. An empty name stands for no screen.
    pub fn play_transition(
        &mut self,
        timeline: &str,
        source: &str,
        target: &str,
        operation: StackOperation,
    ) -> Result<Ticket, DirectorError> {
        let optional = |name: &str| (!name.is_empty()).then(|| self.screen(name)).transpose();
        let change = Change { operation, source: optional(source)?, target: optional(target)? };
        if change.source.is_some() && change.source == change.target {
            return Err(DirectorError::AlreadyOnStack(target.into()));
        }
        self.request(timeline, &|_, _| Ok(Some(change)))
    }

    /// Covers the top screen with another.
    pub fn push_screen(&mut self, screen: &str, timeline: &str) -> Result<Ticket, DirectorError> {
        let screen = self.screen(screen)?;
        self.request(timeline, &|director, outlook| director.open(outlook, screen, Push))
    }

    /// Puts a screen in the place of the top one.
    pub fn replace_screen(&mut self, screen: &str, timeline: &str) -> Result<Ticket, DirectorError> {
        let screen = self.screen(screen)?;
        self.request(timeline, &|director, outlook| director.open(outlook, screen, Replace))
    }

    /// Opens a screen over the top one, which still shows. Refused if it is already entering or active.
    pub fn show_modal(&mut self, screen: &str, timeline: &str) -> Result<Ticket, DirectorError> {
        let screen = self.screen(screen)?;
        self.request(timeline, &|director, outlook| {
            let on_top = outlook.undone.map_or(outlook.stack.at_depth(0), |change| change.target);
            if on_top == Some(screen) { Ok(None) } else { director.open(outlook, screen, Modal) }
        })
    }

    /// Goes back to the screen under the top one. A `reverse` timeline goes back from a push that has not committed.
    pub fn pop_screen(&mut self, timeline: &str) -> Result<Ticket, DirectorError> {
        self.request(timeline, &|_, outlook| {
            let reversed = outlook
                .undone
                .filter(|change| outlook.interrupt == Interrupt::Reverse && matches!(change.operation, Push | Modal));
            let change = reversed.map_or(pop(&outlook.stack), opposite);
            change.target.map(|_| Some(change)).ok_or(DirectorError::PopOnRoot)
        })
    }

    /// Closes the modal that is on top or opening. Refused if there is none, or it is already exiting.
    pub fn close_modal(&mut self, timeline: &str) -> Result<Ticket, DirectorError> {
        self.request(timeline, &|director, outlook| {
            Ok(match outlook.undone {
                Some(change @ Change { operation: Modal, .. }) => Some(opposite(change)),
                Some(Change { operation: Pop, .. }) => None,
                _ => director.top_modal(&outlook.stack).map(|_| pop(&outlook.stack)),
            })
        })
    }

    fn open(&self, outlook: &Outlook, screen: ScreenId, operation: StackOperation) -> Plan {
        let source = match outlook.undone {
            // Back to the screen that is on its way out, from the one that was to follow it.
            Some(change) if change.source == Some(screen) && matches!(change.operation, Pop | Replace) => change.target,
            _ if outlook.stack.entry(screen).is_some() => {
                return Err(DirectorError::AlreadyOnStack(self.screens[screen].name.clone()));
            }
            _ => outlook.stack.at_depth(0),
        };
        Ok(Some(Change { operation, source, target: Some(screen) }))
    }

    fn request(&mut self, name: &str, plan: &dyn Fn(&Self, &Outlook) -> Plan) -> Result<Ticket, DirectorError> {
        let timeline = self.motion.timeline(name).ok_or_else(|| DirectorError::NoSuchTimeline(name.into()))?;
        let yields = timeline.interrupt == Interrupt::Cancel && self.is_transitioning();
        if yields || self.shut_down || self.waiting.len() >= Self::MAX_WAITING {
            return Ok(0);
        }
        let Some(change) = plan(self, &self.outlook(timeline.interrupt))? else { return Ok(0) };
        self.last_ticket = self.last_ticket.checked_add(1).unwrap_or(1);
        self.waiting.push_back(Request { ticket: self.last_ticket, timeline, change });
        Ok(self.last_ticket)
    }

    fn outlook(&self, interrupt: Interrupt) -> Outlook {
        let mut outlook = Outlook { stack: self.stack.clone(), undone: None, interrupt };
        let followers = self.requests().skip(1).map(|request| request.timeline.interrupt).chain([interrupt]);
        for (request, follower) in self.requests().zip(followers) {
            let run = self.running.as_ref().filter(|run| run.request.ticket == request.ticket);
            if run.is_some_and(|run| run.committed) {
                continue;
            }
            let commits_at =
                request.timeline.commit_marker(self.settings).map_or(request.timeline.duration, |(_, at)| at);
            if follower == Interrupt::SafeComplete || run.map_or(commits_at == 0.0, |run| run.has_reached(commits_at)) {
                outlook.stack.commit(request.change);
                outlook.undone = None;
            } else {
                outlook.undone = Some(request.change);
            }
        }
        outlook
    }
}

fn pop(stack: &Stack) -> Change {
    Change { operation: Pop, source: stack.at_depth(0), target: stack.at_depth(1) }
}

fn opposite(opening: Change) -> Change {
    Change { operation: Pop, source: opening.target, target: opening.source }
}
