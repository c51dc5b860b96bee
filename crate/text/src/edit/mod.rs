//! Text that is being edited: its caret, selection, provisional input and history. It knows no font and no device.
//!
//! Invariant: the caret and the anchor are byte offsets between characters (see `boundary`), whatever is asked for.

mod boundary;
mod history;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use boundary::{Step, character_ends};
pub use history::MAX_UNDO_STEPS;
use history::{History, Replacement};

/// How long a caret is lit, and then dark, in seconds.
pub const CARET_BLINK: f64 = 0.7;

/// An editable string.
#[derive(Clone, Debug, Default)]
pub struct EditBuffer {
    /// Whether line breaks can be entered.
    pub multiline: bool,
    /// The most code points that entering text can bring it to.
    pub max_length: Option<usize>,
    text: String,
    /// The end of the selection that stays put.
    anchor: usize,
    caret: usize,
    composition: String,
    history: History,
}

impl EditBuffer {
    /// The text, without any [`composition`](Self::composition).
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the text from outside, which can't be undone. The selection keeps its place as far as it can.
    pub fn set_text(&mut self, text: &str) {
        if self.text != text {
            text.clone_into(&mut self.text);
            self.history = History::default();
            self.select(self.anchor, self.caret);
        }
    }

    /// Where text is entered.
    pub fn caret(&self) -> usize {
        self.caret
    }

    /// What is selected; empty at the caret if nothing is.
    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// The text that is selected.
    pub fn selected_text(&self) -> &str {
        &self.text[self.selection()]
    }

    /// Selects from `anchor` to `caret`. An offset inside a character, or past the end, stands for that end.
    pub fn select(&mut self, anchor: usize, caret: usize) {
        self.place(anchor, caret);
        self.history.end_step();
    }

    /// Selects the word at the caret.
    pub fn select_word(&mut self) {
        let word = boundary::word_at(&self.text, self.caret);
        self.select(word.start, word.end);
    }

    /// Moves the caret, and with `extend` the selection's end.
    pub fn move_to(&mut self, offset: usize, extend: bool) {
        self.select(if extend { self.anchor } else { offset }, offset);
    }

    /// Moves the caret by a step. One character's step out of a selection only goes to that end of it.
    pub fn step(&mut self, step: Step, extend: bool) {
        let collapses = !extend && self.anchor != self.caret;
        let offset = match step {
            Step::Back if collapses => self.selection().start,
            Step::Forward if collapses => self.selection().end,
            _ => step.from(&self.text, self.caret),
        };
        self.move_to(offset, extend);
    }

    /// Types over the selection and the composition. Control characters, and whole characters that would pass
    /// `max_length`, are left out.
    pub fn insert(&mut self, text: &str) {
        self.composition.clear();
        let mut text = self.admit(text);
        if let Some(limit) = self.max_length {
            let room = limit.saturating_sub(self.text.chars().count() - self.selected_text().chars().count());
            let cut = text.char_indices().nth(room).map_or(text.len(), |(cut, _)| cut);
            text.truncate(character_ends(&text).take_while(|&end| end <= cut).last().unwrap_or(0));
        }
        if !text.is_empty() {
            self.replace(self.selection(), text);
        }
    }

    /// As [`insert`](Self::insert), as an undo step of its own.
    pub fn paste(&mut self, text: &str) {
        self.history.end_step();
        self.insert(text);
        self.history.end_step();
    }

    /// Deletes the selection, or else as far as `step` goes.
    pub fn delete(&mut self, step: Step) {
        let other = if self.anchor == self.caret { step.from(&self.text, self.caret) } else { self.anchor };
        if other != self.caret {
            self.replace(other.min(self.caret)..other.max(self.caret), String::new());
        }
    }

    /// What an input method has put together so far. It is shown at the caret, and is not yet part of the text.
    pub fn composition(&self) -> &str {
        &self.composition
    }

    /// Replaces the composition, and the selection with it. [`insert`](Self::insert) commits; `""` cancels.
    pub fn compose(&mut self, text: &str) {
        if !text.is_empty() && self.anchor != self.caret {
            self.delete(Step::Back);
        }
        self.composition = self.admit(text);
    }

    /// Takes back the last step, and restores the selection that it was made on.
    pub fn undo(&mut self) {
        if let Some(Replacement { at, removed, inserted, selection }) = self.history.undo() {
            self.text.replace_range(*at..at + inserted.len(), removed);
            let (anchor, caret) = *selection;
            self.place(anchor, caret);
        }
    }

    /// Makes again the step that was last undone.
    pub fn redo(&mut self) {
        if let Some(Replacement { at, removed, inserted, .. }) = self.history.redo() {
            self.text.replace_range(*at..at + removed.len(), inserted);
            let end = at + inserted.len();
            self.place(end, end);
        }
    }

    /// `text` without what can't be entered here, and with each line break as `\n`.
    fn admit(&self, text: &str) -> String {
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        text.retain(|each| !each.is_control() || self.multiline && matches!(each, '\n' | '\t'));
        text
    }

    fn replace(&mut self, range: Range<usize>, inserted: String) {
        let (at, end) = (range.start, range.start + inserted.len());
        let removed = self.text[range.clone()].to_owned();
        self.text.replace_range(range, &inserted);
        self.history.record(Replacement { at, removed, inserted, selection: (self.anchor, self.caret) });
        self.place(end, end);
    }

    /// An edit can join its neighbours into one character, so every new place is snapped.
    fn place(&mut self, anchor: usize, caret: usize) {
        [self.anchor, self.caret] = [anchor, caret].map(|offset| boundary::snap(&self.text, offset));
        self.composition.clear();
    }
}
