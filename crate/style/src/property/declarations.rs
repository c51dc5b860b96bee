//! A block of declarations: a rule's body, a keyframe, or an element's inline style.

use footlight_project::{Diagnostic, Diagnostics, Feature, Location, ProjectPath};

use super::template::find_var;
use super::variables::Variables;
use super::{Name, Property, PropertySet};
use crate::dialect::lists;
use crate::error::{Parsed, StyleError};
use crate::syntax::Scanner;
use crate::{Dialect, Unit, Value};

/// At most one value for each property, in the table's order. Shorthands are expanded. Values with `var()` are
/// kept apart, and count only once they are [substituted](Declarations::substitute).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declarations {
    pub(super) entries: Vec<(Property, Value)>,
    pub(super) variables: Option<Box<Variables>>,
}

impl Declarations {
    /// Reads `name: value; ...`, which begins at `start`. What cannot be read is reported and left out.
    /// Paths in `text` are relative to `base`.
    pub fn parse(text: &str, start: Location, base: ProjectPath, diagnostics: &mut Diagnostics) -> Self {
        Self::parse_in(text, start, base, diagnostics, &Dialect::default())
    }

    /// [`Declarations::parse`] in some dialect.
    pub fn parse_in(text: &str, at: Location, base: ProjectPath, report: &mut Diagnostics, dialect: &Dialect) -> Self {
        Self::default().scan_from(&mut Scanner::new(text, at, report), base, dialect)
    }

    /// Reads up to the end of a block.
    pub(crate) fn scan(scanner: &mut Scanner, dialect: &Dialect) -> Self {
        let base = scanner.file();
        // A rule with one shorthand and anything else outgrows the four that a list starts with.
        Self { entries: Vec::with_capacity(8), variables: None }.scan_from(scanner, base, dialect)
    }

    fn scan_from(mut self, scanner: &mut Scanner, base: ProjectPath, dialect: &Dialect) -> Self {
        scanner.located_declarations(&mut |name, value, scanner| {
            self.declare(name, value, base, dialect, &mut || scanner.location())?
        });
        self
    }

    /// One property or shorthand. Paths in `value` are relative to `base`.
    pub fn single(name: &str, value: &str, base: ProjectPath) -> Result<Self, StyleError> {
        Self::single_in(name, value, base, &Dialect::default())
    }

    /// [`Declarations::single`] in some dialect.
    pub fn single_in(name: &str, value: &str, base: ProjectPath, dialect: &Dialect) -> Result<Self, StyleError> {
        let mut declarations = Self::default();
        match declarations.declare(name, value, base, dialect, &mut || Location::of_file(base)) {
            Ok(_warning) => Ok(declarations),
            Err(error) => Err(error.within(format_args!("{name}: {value}"))),
        }
    }

    /// The outer error is a refusal. The inner one is a warning about what was declared all the same.
    fn declare(
        &mut self,
        name: &str,
        value: &str,
        base: ProjectPath,
        dialect: &Dialect,
        locate: &mut dyn FnMut() -> Location,
    ) -> Parsed<Parsed<()>> {
        let is_read = || dialect.check_property(name).is_ok() && Name::find(name).is_ok();
        if lists(&dialect.properties, name) && !is_read() {
            return Ok(Ok(()));
        }
        dialect.check_property(name)?;
        if value.trim_ascii_end().ends_with("!important") {
            Name::find(name).map(drop).or_else(|unknown| name.starts_with("--").then_some(()).ok_or(unknown))?;
            return Err(StyleError::value("RCSS has no `!important`"));
        }
        if name.starts_with("--") {
            self.declare_custom(name, value).map(Ok)
        } else if value.contains('(') && dialect.target.has(Feature::Variables) && find_var(value).is_some() {
            self.declare_waiting(name, value, base, locate()).map(Ok)
        } else {
            self.declare_plain(name, value, base, dialect)
        }
    }

    pub(super) fn declare_plain(
        &mut self,
        name: &str,
        value: &str,
        base: ProjectPath,
        dialect: &Dialect,
    ) -> Parsed<Parsed<()>> {
        let found = Name::find(name)?;
        let (value, alphas) = dialect.read_alphas(value);
        let (words, lack) = dialect.words(name, &value);
        let declared = match found {
            Name::Longhand(property) => property.grammar().parse(&words, base).map(|value| self.set(property, value)),
            Name::Shorthand(shorthand) => shorthand.expand(&words, base, self),
        };
        match declared {
            Ok(()) => Ok(lack.and(alphas)),
            Err(error) => Err(lack.err().unwrap_or(error)),
        }
    }

    /// Makes the edits that turned `before` into `edited`, and gives the reason for each that `dialect` refuses.
    pub fn repeat_edits(
        &mut self,
        before: &Self,
        edited: &Self,
        base: ProjectPath,
        dialect: &Dialect,
    ) -> Vec<StyleError> {
        let is_gone = |&p: &Property| before.declares(p) && !edited.declares(p);
        PropertySet::ALL.iter().filter(is_gone).for_each(|property| _ = self.remove(property));
        let gone = before.variable_texts().filter(|old| edited.variable_texts().all(|new| new.0 != old.0));
        gone.for_each(|(name, _)| _ = self.remove_custom(name));

        let mut refusals = Vec::new();
        for (name, text) in edited.variable_texts().filter(|new| before.variable_texts().all(|old| old != *new)) {
            refusals.extend(Self::single_in(name.as_str(), text, base, dialect).map(|set| self.merge(&set)).err());
        }
        for (property, value) in edited.iter().filter(|&(property, value)| before.get(property) != Some(value)) {
            match Self::single_in(property.name(), &value.to_string(), base, dialect) {
                Err(refusal) if refusal.code == Diagnostic::NOT_IN_TARGET => refusals.push(refusal),
                _ => self.set(property, value.clone()),
            }
        }
        refusals
    }

    /// Whether it gives `property` a value, with or without `var()`.
    pub fn declares(&self, property: Property) -> bool {
        self.get(property).is_some() || self.waits_for(property)
    }

    fn position(&self, property: Property) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&property, |(property, _)| *property)
    }

    /// The value of `property`, if it is declared.
    pub fn get(&self, property: Property) -> Option<&Value> {
        self.position(property).ok().map(|index| &self.entries[index].1)
    }

    /// Declares `property`, in place of any earlier value.
    pub fn set(&mut self, property: Property, value: Value) {
        self.variables.iter_mut().for_each(|variables| _ = variables.stop_waiting(property));
        match self.position(property) {
            Ok(index) => self.entries[index].1 = value,
            Err(index) => self.entries.insert(index, (property, value)),
        }
    }

    /// Takes away the declaration of `property`, and says whether there was one.
    pub fn remove(&mut self, property: Property) -> bool {
        self.position(property).map(|index| self.entries.remove(index)).is_ok()
            || self.variables.as_mut().is_some_and(|variables| variables.stop_waiting(property))
    }

    /// Declares all that `later` does.
    pub fn merge(&mut self, later: &Self) {
        later.iter().for_each(|(property, value)| self.set(property, value.clone()));
        self.merge_variables(later);
    }

    /// Each declaration.
    pub fn iter(&self) -> impl Iterator<Item = (Property, &Value)> + Clone {
        self.entries.iter().map(|(property, value)| (*property, value))
    }

    /// Whether nothing is declared.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && !self.has_variables()
    }

    /// Whether any value is in `vw` or `vh`.
    pub fn uses_viewport(&self) -> bool {
        self.iter().any(|(_, value)| value.uses_viewport())
    }
}

impl Value {
    pub(crate) fn uses_viewport(&self) -> bool {
        let is_of_viewport = |unit| matches!(unit, Unit::Vw | Unit::Vh);
        match self {
            Self::Number(_, unit) => is_of_viewport(*unit),
            Self::Math(math) => math.has_unit(is_of_viewport),
            _ => self.items().iter().any(Self::uses_viewport),
        }
    }
}
