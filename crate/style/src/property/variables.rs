//! Custom properties, and the declarations that wait for them.
//!
//! A value with `var()` is kept as text. Once an element's variables are known it is filled in and read like any
//! other, so nothing after the cascade knows of variables.

use std::rc::Rc;

use footlight_project::{Atom, Diagnostics, Location, ProjectPath};

use super::template::{Lookup, Template, custom_name};
use super::{Declarations, Name, Property};
use crate::Dialect;
use crate::error::{Parsed, StyleError};
use crate::syntax::{Grammar, Types, words};

/// The longest chain of one element's variables that each use the next.
const MAX_CHAIN: usize = 64;

/// What a block says about variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Variables {
    /// In the order of their names.
    custom: Vec<(Atom, Rc<Template>)>,
    /// None of these properties has a plain value in the block.
    waiting: Vec<(Property, Rc<Waiting>)>,
}

/// A declaration with `var()`. A shorthand's properties share one.
#[derive(Debug, PartialEq)]
struct Waiting {
    name: Atom,
    value: Template,
    base: ProjectPath,
    location: Location,
}

/// The values of the custom properties that one element declares. An invalid one is `None`, and hides its ancestors'.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CustomProperties(Vec<(Atom, Option<Rc<str>>)>);

impl CustomProperties {
    /// `None` if the element does not declare `name`.
    pub fn get(&self, name: Atom) -> Option<&Option<Rc<str>>> {
        self.0.binary_search_by_key(&name, |own| own.0).ok().map(|index| &self.0[index].1)
    }

    /// The names that have another value in `other`, or that only one of the two declares.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Atom> {
        self.0.iter().chain(&other.0).map(|own| own.0).filter(|&name| self.get(name) != other.get(name))
    }
}

impl Variables {
    pub fn is_empty(&self) -> bool {
        self.custom.is_empty() && self.waiting.is_empty()
    }

    /// Says whether the property was waiting.
    pub fn stop_waiting(&mut self, property: Property) -> bool {
        self.waiting.extract_if(.., |waiting| waiting.0 == property).count() > 0
    }

    fn position(&self, name: Atom) -> Result<usize, usize> {
        self.custom.binary_search_by_key(&name, |own| own.0)
    }

    fn set_custom(&mut self, name: Atom, value: Rc<Template>) {
        match self.position(name) {
            Ok(index) => self.custom[index].1 = value,
            Err(index) => self.custom.insert(index, (name, value)),
        }
    }
}

impl Declarations {
    pub(super) fn declare_custom(&mut self, name: &str, value: &str) -> Parsed<()> {
        let (name, value) = (custom_name(name)?, Template::parse(value)?);
        self.variables.get_or_insert_default().set_custom(name, Rc::new(value));
        Ok(())
    }

    pub(super) fn declare_waiting(&mut self, name: &str, value: &str, base: ProjectPath, at: Location) -> Parsed<()> {
        let waiting = Rc::new(Waiting { name: Atom::new(name), value: Template::parse(value)?, base, location: at });
        Name::find(name)?.properties().iter().for_each(|&property| self.wait(property, &waiting));
        Ok(())
    }

    fn wait(&mut self, property: Property, waiting: &Rc<Waiting>) {
        self.remove(property);
        self.variables.get_or_insert_default().waiting.push((property, waiting.clone()));
    }

    /// Declares the custom properties of `later`, and its values that have `var()`.
    pub fn merge_variables(&mut self, later: &Self) {
        let Some(later) = &later.variables else { return };
        later.waiting.iter().for_each(|(property, waiting)| self.wait(*property, waiting));
        let own = self.variables.get_or_insert_default();
        later.custom.iter().for_each(|(name, value)| own.set_custom(*name, value.clone()));
    }

    /// Whether it declares or reads any custom property.
    pub fn has_variables(&self) -> bool {
        self.variables.as_ref().is_some_and(|variables| !variables.is_empty())
    }

    /// Each custom property, and each property or shorthand whose value has `var()`, with its value as written.
    pub fn variable_texts(&self) -> impl Iterator<Item = (Atom, &str)> {
        self.variables.iter().flat_map(|variables| {
            let custom = variables.custom.iter().map(|(name, value)| (*name, &*value.text));
            let runs = variables.waiting.chunk_by(|a, b| Rc::ptr_eq(&a.1, &b.1));
            custom.chain(runs.map(|run| (run[0].1.name, &*run[0].1.value.text)))
        })
    }

    /// Whether the value of `property` has `var()`.
    pub fn waits_for(&self, property: Property) -> bool {
        self.variables.iter().flat_map(|variables| &variables.waiting).any(|waiting| waiting.0 == property)
    }

    /// Takes away a custom property, and says whether it was declared.
    pub fn remove_custom(&mut self, name: Atom) -> bool {
        let Some(variables) = &mut self.variables else { return false };
        variables.position(name).map(|index| variables.custom.remove(index)).is_ok()
    }

    /// The variables that its values read, each once.
    pub fn variables_read(&self) -> Vec<Atom> {
        let mut names = Vec::new();
        let Some(variables) = &self.variables else { return names };
        let custom = variables.custom.iter().map(|custom| &*custom.1);
        let values = custom.chain(variables.waiting.iter().map(|waiting| &waiting.1.value));
        values.for_each(|value| value.names(&mut |name| names.push(name)));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The values of its custom properties, given those that are `inherited`.
    pub fn custom_properties(&self, inherited: Lookup) -> CustomProperties {
        let Some(variables) = &self.variables else { return CustomProperties::default() };
        let count = variables.custom.len();
        let mut resolver =
            Resolver { variables, inherited, values: vec![None; count], cyclic: vec![false; count], chain: Vec::new() };
        let own = variables.custom.iter().filter(|(_, value)| !inherits(value));
        CustomProperties(own.map(|&(name, _)| (name, resolver.value(name))).collect())
    }

    /// The plain declarations, and those that had `var()` with it filled in. One that is then invalid is reported and
    /// left out, so that its property is inherited or initial.
    pub fn substitute(&self, lookup: Lookup, dialect: &Dialect, diagnostics: &mut Diagnostics) -> Self {
        let mut plain = Self { entries: self.entries.clone(), variables: None };
        let waiting = self.variables.as_ref().map_or(&[][..], |variables| &variables.waiting);
        for run in waiting.chunk_by(|a, b| Rc::ptr_eq(&a.1, &b.1)) {
            let Waiting { name, value, location, .. } = &*run[0].1;
            let mut filled = Self::default();
            let note = run[0].1.read(&mut filled, lookup, dialect).unwrap_or_else(|error| {
                filled.entries.clear();
                Err(error)
            });
            if let Err(error) = note {
                diagnostics.report(error.within(format_args!("{name}: {}", value.text)).at(*location));
            }
            filled.entries.retain(|entry| run.iter().any(|waiting| waiting.0 == entry.0));
            plain.merge(&filled);
        }
        plain
    }
}

impl Waiting {
    fn read(&self, into: &mut Declarations, lookup: Lookup, dialect: &Dialect) -> Parsed<Parsed<()>> {
        let (text, name) = (self.value.fill(lookup)?, self.name.as_str());
        // RmlUi's way of making one number out of several words is no reason to accept them from a variable.
        let takes_one_word = matches!(Name::find(name)?, Name::Longhand(property)
            if matches!(property.grammar(), Grammar::One(_, types) if !types.contains(Types::NAME)));
        let read = match words(&text).get(1) {
            Some(extra) if takes_one_word => Err(extra.unexpected()),
            _ => into.declare_plain(name, &text, self.base, dialect),
        };
        read.map_err(|error| StyleError { message: format!("it comes to `{text}`: {error}"), ..error })
    }
}

fn inherits(value: &Template) -> bool {
    ["inherit", "unset"].iter().any(|keyword| keyword.eq_ignore_ascii_case(&value.text))
}

/// Works out one element's custom properties, which may use each other.
struct Resolver<'a, 'b> {
    variables: &'a Variables,
    inherited: Lookup<'b>,
    values: Vec<Option<Option<Rc<str>>>>,
    /// Which are in a cycle. They are invalid whatever their fallbacks.
    cyclic: Vec<bool>,
    /// Those being worked out, each for the sake of the one before it.
    chain: Vec<usize>,
}

impl Resolver<'_, '_> {
    fn value(&mut self, name: Atom) -> Option<Rc<str>> {
        let custom = &self.variables.custom;
        let Some(index) = self.variables.position(name).ok().filter(|&index| !inherits(&custom[index].1)) else {
            return (self.inherited)(name);
        };
        if let Some(known) = &self.values[index] {
            return known.clone();
        }
        let too_long = (self.chain.len() == MAX_CHAIN).then_some(0);
        if let Some(first) = self.chain.iter().position(|&link| link == index).or(too_long) {
            self.chain[first..].iter().for_each(|&link| self.cyclic[link] = true);
            return None;
        }
        self.chain.push(index);
        let filled = custom[index].1.fill(&mut |name| self.value(name)).ok();
        self.chain.pop();
        let value = filled.filter(|text| !self.cyclic[index] && !text.eq_ignore_ascii_case("initial"));
        self.values[index].insert(value).clone()
    }
}
