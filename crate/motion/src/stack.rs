//! The screen stack as a plain value: copying it is how a rollback restores it, and how a request looks ahead.

use serde::{Deserialize, Serialize};

/// A screen's place in the order of registration.
pub(crate) type ScreenId = usize;

/// Where a screen is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum ScreenState {
    /// Not on the stack.
    Hidden,
    /// The target of a timeline that has not committed.
    PreEntering,
    /// The target of a timeline that has committed.
    Entering,
    /// On the stack, and not covered.
    Active,
    /// The source of a timeline that has not committed.
    Exiting,
    /// On the stack, under a pushed screen or a modal.
    Suspended,
}

/// What a timeline does to the stack when it commits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StackOperation {
    /// The target covers the source, which is not displayed meanwhile.
    Push,
    /// The target takes the source's place.
    Replace,
    /// The source leaves, and the target is uncovered.
    Pop,
    /// The target opens over the source, which still shows.
    Modal,
}

/// A stack operation with its two screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub operation: StackOperation,
    pub source: Option<ScreenId>,
    pub target: Option<ScreenId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub screen: ScreenId,
    /// The push or modal that suspended it.
    pub covered_by: Option<StackOperation>,
    pub opened_as_modal: bool,
}

/// Root first. No screen is on it twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stack(pub Vec<Entry>);

impl Stack {
    pub fn entry(&self, screen: ScreenId) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.screen == screen)
    }

    /// The screen with `depth` others above it.
    pub fn at_depth(&self, depth: usize) -> Option<ScreenId> {
        self.0.iter().rev().nth(depth).map(|entry| entry.screen)
    }

    /// The state of a screen that no timeline is moving.
    pub fn resting_state(&self, screen: ScreenId) -> ScreenState {
        match self.entry(screen) {
            None => ScreenState::Hidden,
            Some(Entry { covered_by: None, .. }) => ScreenState::Active,
            Some(_) => ScreenState::Suspended,
        }
    }

    pub fn displays(&self, screen: ScreenId) -> bool {
        self.entry(screen).is_some_and(|entry| entry.covered_by != Some(StackOperation::Push))
    }

    /// Puts a screen on top, uncovered.
    pub fn raise(&mut self, screen: ScreenId, opened_as_modal: bool) {
        self.remove(Some(screen));
        self.0.push(Entry { screen, covered_by: None, opened_as_modal });
    }

    /// Any two screens may be named, on the stack or not; the target ends on top.
    pub fn commit(&mut self, Change { operation, source, target }: Change) {
        match (operation, source) {
            (StackOperation::Push | StackOperation::Modal, Some(source)) => self.cover(source, operation),
            _ => self.remove(source),
        }
        let Some(target) = target else { return };
        match self.position(target) {
            Some(index) if operation == StackOperation::Pop => {
                self.0.truncate(index + 1);
                self.0[index].covered_by = None;
            }
            _ => self.raise(target, operation == StackOperation::Modal),
        }
    }

    fn cover(&mut self, screen: ScreenId, by: StackOperation) {
        match self.position(screen) {
            Some(index) => self.0[index].covered_by = Some(by),
            None => self.0.push(Entry { screen, covered_by: Some(by), opened_as_modal: false }),
        }
    }

    fn position(&self, screen: ScreenId) -> Option<usize> {
        self.0.iter().position(|entry| entry.screen == screen)
    }

    fn remove(&mut self, screen: Option<ScreenId>) {
        self.0.retain(|entry| Some(entry.screen) != screen);
    }
}
