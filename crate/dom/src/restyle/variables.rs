//! Fills in `var()`, and finds the elements to restyle when a variable changes.
//!
//! Variables are no part of a computed style, so a change to one leaves alone every element that does not read it. An
//! element keeps only those that it declares, and a reader looks among its ancestors. Each element also sums up the
//! names that were ever read in its subtree, so a change is carried down only the branches that lead to readers.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostics};
use footlight_style::{CustomProperties, Declarations};

use super::sharing::SharedStyles;
use crate::Dom;

/// A set of variables' names, which may seem to have more than it was given.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Names(u32);

impl Names {
    pub fn of(names: impl IntoIterator<Item = Atom>) -> Self {
        Self(names.into_iter().fold(0, |bits, name| bits | 1 << (name.index() % u32::BITS)))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What declarations come to at an element. Like elements share one.
pub(super) struct Substituted {
    /// What the matching rules declare, as written.
    pub matched: Rc<Declarations>,
    /// The same, and the inline values that have `var()`, with that filled in.
    pub plain: Rc<Declarations>,
    pub custom: CustomProperties,
    pub reads: Names,
}

impl Dom {
    /// The value of a custom property at an element, as of the last restyle.
    pub fn variable(&self, id: NodeId, name: Atom) -> Option<Rc<str>> {
        let declared = |id| self.get(id)?.restyle.variables.as_ref()?.custom.get(name);
        self.self_and_ancestors(id).find_map(declared)?.clone()
    }

    /// `declarations` with the variables of an element filled in.
    pub(crate) fn substitute_at(&self, id: NodeId, written: &Declarations, report: &mut Diagnostics) -> Declarations {
        written.substitute(&mut |name| self.variable(id, name), self.dialect(), report)
    }

    /// Says that an element reads `names`.
    pub(crate) fn note_reader(&mut self, id: NodeId, names: &[Atom]) {
        let (names, mut next) = (Names::of(names.iter().copied()), Some(id));
        // An ancestor that has them may have moved, so its own ancestors may not.
        while let Some(node) = next.and_then(|id| self.nodes.get_mut(id)).filter(|_| !names.is_empty()) {
            node.restyle.read_within = node.restyle.read_within.union(names);
            next = node.parent;
        }
    }

    /// What `matched` and the inline style come to at an element. `None` if neither has variables.
    pub(super) fn substitute(
        &mut self,
        id: NodeId,
        matched: &Rc<Declarations>,
        shared: &mut SharedStyles,
        diagnostics: &mut Diagnostics,
    ) -> Option<Rc<Substituted>> {
        let node = self.get(id)?;
        let inline = node.restyle.inline.as_deref().filter(|inline| inline.has_variables());
        if inline.is_none() && !matched.has_variables() {
            return None;
        }
        let merged = inline.map(|inline| {
            let mut merged = Declarations::clone(matched);
            merged.merge_variables(inline);
            merged
        });
        let written = merged.as_ref().unwrap_or(matched);
        let reads = written.variables_read();
        let inherited = |name| self.variable(node.parent?, name);
        let mut substitute = || {
            let custom = written.custom_properties(&mut |name| inherited(name));
            let mut lookup = |name| custom.get(name).map_or_else(|| inherited(name), Clone::clone);
            let plain = written.substitute(&mut lookup, self.dialect(), diagnostics);
            // Keeping the address says that the element need not be computed again.
            let same = [Some(matched), node.restyle.rules.as_ref()].into_iter().flatten().find(|old| ***old == plain);
            let plain = same.cloned().unwrap_or_else(|| Rc::new(plain));
            Rc::new(Substituted { matched: matched.clone(), plain, custom, reads: Names::of(reads.iter().copied()) })
        };
        let substituted = match merged {
            Some(_) => substitute(),
            None => shared.substituted(matched, reads.iter().map(|&name| inherited(name)).collect(), substitute),
        };
        self.restyler.inline_uses_viewport |= substituted.plain.uses_viewport();
        self.note_reader(id, &reads);
        Some(substituted)
    }
}

/// The variables that an element passes on with another value than before.
pub(super) fn changed(old: Option<&Substituted>, new: Option<&Substituted>) -> Names {
    let none = CustomProperties::default();
    let [old, new] = [old, new].map(|each| each.map_or(&none, |each| &each.custom));
    Names::of(old.differences(new))
}
