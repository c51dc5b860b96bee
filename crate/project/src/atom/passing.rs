//! Names that are let go once nothing bears them, so that a UI which makes up ids and classes for days stays flat.
//!
//! A passing atom has its top bit set. Its number is used again only after two billion others, so a copy that outlives
//! the name equals nothing, and reads as the empty string.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Atom, table_mut};

const PASSING: u32 = 1 << 31;
/// How many new names one owner keeps for good, which costs less, and the fewest that it holds before it sweeps.
const ALLOWANCE: usize = 4096;

/// The process's passing names.
#[derive(Default)]
pub(super) struct Entries {
    /// Each name, borrowed once it is kept for good, and how many owners hold it.
    names: FxHashMap<Atom, (Cow<'static, str>, u32)>,
    latest: u32,
}

impl Entries {
    pub fn text(&self, atom: Atom) -> Cow<'static, str> {
        self.names.get(&atom).map(|(name, _)| name.clone()).unwrap_or_default()
    }

    pub fn keep(&mut self, atom: Atom) -> &'static str {
        let Some((name, _)) = self.names.get_mut(&atom) else { return "" };
        let kept = match std::mem::take(name) {
            Cow::Borrowed(kept) => kept,
            Cow::Owned(name) => name.leak(),
        };
        *name = kept.into();
        kept
    }

    fn add(&mut self, name: &str) -> Atom {
        loop {
            self.latest = (self.latest + 1) % (PASSING - 1);
            let atom = Atom(PASSING | self.latest);
            if let Entry::Vacant(entry) = self.names.entry(atom) {
                entry.insert((name.to_owned().into(), 0));
                return atom;
            }
        }
    }
}

impl Atom {
    pub(super) const fn is_passing(self) -> bool {
        self.0 >= PASSING
    }
}

/// One owner's hold on the ids and classes that it has met. Those that [`Atom::new`] is also given stay for good.
#[derive(Default)]
pub struct PassingNames {
    held: FxHashSet<Atom>,
    kept_for_good: usize,
    /// How many may be held, beyond the allowance, before the next sweep.
    room: usize,
}

impl PassingNames {
    /// The atom for `name`. It lasts until a [`sweep`](Self::sweep) finds it unused.
    #[inline]
    pub fn get(&mut self, name: &str) -> Atom {
        let is_held = |atom: &Atom| !atom.is_passing() || self.held.contains(atom);
        Atom::find(name).filter(is_held).unwrap_or_else(|| self.hold(name))
    }

    #[cold]
    fn hold(&mut self, name: &str) -> Atom {
        if self.kept_for_good < ALLOWANCE {
            self.kept_for_good += 1;
            return Atom::insert(name);
        }
        let mut table = table_mut();
        let atom = table.atoms.get(name).copied().unwrap_or_else(|| {
            let atom = table.passing.add(name);
            table.atoms.insert(name.to_owned().into(), atom);
            atom
        });
        if let Some((_, holders)) = table.passing.names.get_mut(&atom) {
            *holders += u32::from(self.held.insert(atom));
        }
        atom
    }

    /// Lets go of all but the names `in_use`, if enough have come since the last time to pay for reading those.
    pub fn sweep(&mut self, in_use: &mut dyn Iterator<Item = Atom>) {
        if self.held.len() < ALLOWANCE + self.room {
            return;
        }
        let mut unused = std::mem::take(&mut self.held);
        let mut count = 0;
        for atom in in_use {
            count += 1;
            if unused.remove(&atom) {
                self.held.insert(atom);
            }
        }
        self.room = self.held.len() + count / 8;
        release(&unused);
    }
}

impl Drop for PassingNames {
    fn drop(&mut self) {
        release(&self.held);
    }
}

fn release(atoms: &FxHashSet<Atom>) {
    let table = &mut *table_mut();
    for atom in atoms {
        let Some((name, holders)) = table.passing.names.get_mut(atom) else { continue };
        *holders -= 1;
        if let (Cow::Owned(name), 0) = (name, holders) {
            table.atoms.remove(name.as_str());
            table.passing.names.remove(atom);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn past_its_allowance() -> PassingNames {
        PassingNames { held: FxHashSet::default(), kept_for_good: ALLOWANCE, room: 0 }
    }

    #[test]
    fn a_name_stays_while_it_is_used_held_by_another_or_kept() {
        let (mut names, mut other) = (past_its_allowance(), past_its_allowance());
        let all = ["passing-used", "passing-shared", "passing-kept", "passing-unused"];
        let [used, shared, kept, unused] = all.map(|name| names.get(name));
        assert_eq!([other.get(all[1]), Atom::new(all[2])], [shared, kept]);
        (0..ALLOWANCE).for_each(|index| _ = names.get(&format!("passing-{index}")));
        names.sweep(&mut [used].into_iter());
        assert_eq!(all.map(Atom::find), [Some(used), Some(shared), Some(kept), None]);
        assert_eq!([used, shared, kept, unused].map(Atom::text), [all[0], all[1], all[2], ""]);
        assert_ne!(names.get(all[3]), unused);
        drop((names, other));
        assert_eq!(all.map(Atom::find), [None, None, Some(kept), None]);
    }
}
