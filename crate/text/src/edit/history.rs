//! Undo and redo: the replacements that were made, each with the selection before it.

use std::collections::VecDeque;

/// How many steps can be undone.
pub const MAX_UNDO_STEPS: usize = 200;

/// `removed` gave way to `inserted` at a byte offset.
#[derive(Clone, Debug)]
pub(super) struct Replacement {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    /// The anchor and caret before it.
    pub selection: (usize, usize),
}

impl Replacement {
    /// Takes in `next` if it goes on with the same word, or with the same run of deletions.
    fn absorb(&mut self, next: &Self) -> bool {
        let ends_word = self.inserted.ends_with(char::is_whitespace) && !next.inserted.starts_with(char::is_whitespace);
        let deletes = self.inserted.is_empty() && next.inserted.is_empty();
        if next.removed.is_empty()
            && !self.inserted.is_empty()
            && next.at == self.at + self.inserted.len()
            && !ends_word
        {
            self.inserted += &next.inserted;
        } else if deletes && next.at == self.at {
            self.removed += &next.removed;
        } else if deletes && next.at + next.removed.len() == self.at {
            self.at = next.at;
            self.removed.insert_str(0, &next.removed);
        } else {
            return false;
        }
        true
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    done: VecDeque<Replacement>,
    undone: Vec<Replacement>,
    /// Whether the last step may still grow.
    open: bool,
}

impl History {
    pub fn record(&mut self, replacement: Replacement) {
        self.undone.clear();
        if !(self.open && self.done.back_mut().is_some_and(|last| last.absorb(&replacement))) {
            if self.done.len() == MAX_UNDO_STEPS {
                self.done.pop_front();
            }
            self.done.push_back(replacement);
        }
        self.open = true;
    }

    /// Makes the next replacement a step of its own.
    pub fn end_step(&mut self) {
        self.open = false;
    }

    pub fn undo(&mut self) -> Option<&Replacement> {
        self.end_step();
        self.undone.push(self.done.pop_back()?);
        self.undone.last()
    }

    pub fn redo(&mut self) -> Option<&Replacement> {
        self.end_step();
        self.done.push_back(self.undone.pop()?);
        self.done.back()
    }
}
