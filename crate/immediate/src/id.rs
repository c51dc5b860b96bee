//! Recognises a widget from one frame to the next, by its window, the trees around it, its kind and its name.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Part, WindowId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(u64);

/// The ids that one window has given out in this frame.
#[derive(Default)]
pub(crate) struct Ids {
    /// The window, and then each open tree.
    scopes: Vec<Id>,
    /// Widgets that are otherwise alike are told apart by their order.
    counts: FxHashMap<u64, u32>,
}

impl Ids {
    pub fn restart(&mut self, window: WindowId) {
        self.counts.clear();
        self.scopes.clear();
        self.scopes.push(Id(FxBuildHasher.hash_one(window)));
    }

    pub fn next(&mut self, part: Part, name: &str) -> Id {
        let likeness = FxBuildHasher.hash_one((self.scopes.last(), part, name));
        let count = self.counts.entry(likeness).or_default();
        *count += 1;
        Id(likeness ^ u64::from(*count).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn enter(&mut self, tree: Id) {
        self.scopes.push(tree);
    }

    /// Says whether there was a tree to leave.
    pub fn leave(&mut self) -> bool {
        self.scopes.len() > 1 && self.scopes.pop().is_some()
    }
}
