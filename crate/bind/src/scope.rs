//! What a name means at a place in a document: a variable of the model, or what a loop or an alias made of it.

use std::rc::Rc;

use footlight_project::{Atom, Location};
use smallvec::{SmallVec, smallvec};

use crate::Models;
use crate::path::{Key, Path};

/// What a name stands for.
#[derive(Clone)]
pub(crate) enum Target {
    Path(Path),
    /// The number of a loop's row.
    Index(usize),
}

pub(crate) type Aliases = SmallVec<[(Atom, Target); 2]>;

pub(crate) struct Scope {
    pub model: Atom,
    /// Where `data-model` was written.
    pub origin: Location,
    /// How many `data-rml` views have made the markup here.
    pub rml_depth: usize,
    aliases: Aliases,
    outer: Option<Rc<Scope>>,
}

impl Scope {
    /// The scope of an element with `data-model`, which sees no alias from outside.
    pub fn of_model(model: Atom, origin: Location, outside: Option<&Self>) -> Rc<Self> {
        let rml_depth = outside.map_or(0, |outside| outside.rml_depth);
        Rc::new(Self { model, origin, rml_depth, aliases: Aliases::new(), outer: None })
    }

    pub fn with_aliases(self: &Rc<Self>, aliases: Aliases) -> Rc<Self> {
        Rc::new(Self { aliases, outer: Some(self.clone()), ..**self })
    }

    /// The scope of the markup that a `data-rml` makes here.
    pub fn within_rml(self: &Rc<Self>) -> Rc<Self> {
        Rc::new(Self { rml_depth: self.rml_depth + 1, aliases: Aliases::new(), outer: Some(self.clone()), ..**self })
    }

    /// What `name` means. A name that nothing bears is a variable that the model may yet get.
    pub fn resolve(&self, name: Atom, models: &Models) -> Target {
        let variable: Path = smallvec![Key::Member(self.model), Key::Member(name)];
        let scopes = std::iter::successors(Some(self), |scope| scope.outer.as_deref());
        match scopes.flat_map(|scope| &scope.aliases).find(|(alias, _)| *alias == name) {
            Some((_, target)) if !variable_shadows_alias(models, &variable) => target.clone(),
            _ => Target::Path(variable),
        }
    }
}

/// In RmlUi a variable of the model hides an iterator or alias of its name, and not the other way round.
fn variable_shadows_alias(models: &Models, variable: &[Key]) -> bool {
    models.find(variable).is_some()
}
