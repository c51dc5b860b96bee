//! Lets like elements share their work: those that match the same rules share one cascade, and those that also
//! inherit the same values share one computed style.

use std::rc::Rc;

use footlight_style::{ComputedStyle, Declarations, RuleSet, TextStyle};
use rustc_hash::FxHashMap;

use super::variables::Substituted;

/// The most entries in any table. A full table starts afresh, which costs only sharing.
const CAPACITY: usize = 2048;

/// One document's cascades and styles, good until its rules, fonts or units change.
#[derive(Default)]
pub(super) struct SharedStyles {
    cascades: FxHashMap<Box<[u32]>, Rc<Declarations>>,
    /// The value holds the cascade, so that nothing else can take its address.
    substitutions: FxHashMap<(*const Declarations, VariableValues), Rc<Substituted>>,
    styles: FxHashMap<Addresses, Entry>,
    /// Those styles that inherit from one frame of an animation, and so will be of no use in the next.
    passing: Vec<Addresses>,
}

/// What an element inherits for each variable that it reads.
type VariableValues = Vec<Option<Rc<str>>>;

/// All that a shared style depends on.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub rules: &'a Rc<Declarations>,
    pub inherited: &'a Rc<TextStyle>,
    pub transform_is_animated: bool,
}

type Addresses = (*const Declarations, *const TextStyle, bool);

impl Inputs<'_> {
    fn addresses(self) -> Addresses {
        (Rc::as_ptr(self.rules), Rc::as_ptr(self.inherited), self.transform_is_animated)
    }
}

struct Entry {
    style: Rc<ComputedStyle>,
    /// Held so that nothing else can take the addresses in the key.
    _inputs: (Rc<Declarations>, Rc<TextStyle>),
}

impl SharedStyles {
    pub fn clear(&mut self) {
        self.cascades.clear();
        self.substitutions.clear();
        self.forget_styles();
    }

    pub fn forget_styles(&mut self) {
        self.styles.clear();
    }

    pub fn forget_passing(&mut self) {
        self.passing.drain(..).for_each(|key| _ = self.styles.remove(&key));
    }

    pub fn cascade(&mut self, rules: &RuleSet, matched: &[u32]) -> Rc<Declarations> {
        if let Some(known) = self.cascades.get(matched) {
            return known.clone();
        }
        if self.cascades.len() >= CAPACITY {
            self.cascades.clear();
        }
        self.cascades.entry(matched.into()).or_insert(Rc::new(rules.cascade(matched))).clone()
    }

    pub fn substituted(
        &mut self,
        cascade: &Rc<Declarations>,
        values: VariableValues,
        substitute: impl FnOnce() -> Rc<Substituted>,
    ) -> Rc<Substituted> {
        if self.substitutions.len() >= CAPACITY {
            self.substitutions.clear();
        }
        self.substitutions.entry((Rc::as_ptr(cascade), values)).or_insert_with(substitute).clone()
    }

    pub fn known_style(&self, inputs: Inputs) -> Option<&Rc<ComputedStyle>> {
        self.styles.get(&inputs.addresses()).map(|entry| &entry.style)
    }

    pub fn style(
        &mut self,
        inputs: Inputs,
        is_passing: bool,
        compute: impl FnOnce() -> ComputedStyle,
    ) -> Rc<ComputedStyle> {
        if self.styles.len() >= CAPACITY {
            self.forget_styles();
        }
        let key = inputs.addresses();
        let entry = || {
            self.passing.extend(is_passing.then_some(key));
            Entry { style: compute().shared(), _inputs: (inputs.rules.clone(), inputs.inherited.clone()) }
        };
        self.styles.entry(key).or_insert_with(entry).style.clone()
    }
}
