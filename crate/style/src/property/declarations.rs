//! A block of declarations: a rule's body, a keyframe, or an element's inline style.

use footlight_project::{Diagnostics, Location, ProjectPath};

use super::{Name, Property};
use crate::error::{Parsed, StyleError};
use crate::syntax::{Scanner, words};
use crate::{Unit, Value};

/// At most one value for each property, in the table's order. Shorthands are expanded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declarations {
    entries: Vec<(Property, Value)>,
}

impl Declarations {
    /// Reads `name: value; ...`, which begins at `start`. What cannot be read is reported and left out.
    /// Paths in `text` are relative to `base`.
    pub fn parse(text: &str, start: Location, base: ProjectPath, diagnostics: &mut Diagnostics) -> Self {
        Self::scan_from(&mut Scanner::new(text, start, diagnostics), base)
    }

    /// Reads up to the end of a block.
    pub(crate) fn scan(scanner: &mut Scanner) -> Self {
        let base = scanner.file();
        Self::scan_from(scanner, base)
    }

    fn scan_from(scanner: &mut Scanner, base: ProjectPath) -> Self {
        let mut declarations = Self::default();
        scanner.declarations(&mut |name, value| declarations.declare(name, value, base));
        declarations
    }

    /// One property or shorthand. Paths in `value` are relative to `base`.
    pub fn single(name: &str, value: &str, base: ProjectPath) -> Result<Self, StyleError> {
        let mut declarations = Self::default();
        declarations.declare(name, value, base).map_err(|error| error.within(format_args!("{name}: {value}")))?;
        Ok(declarations)
    }

    fn declare(&mut self, name: &str, value: &str, base: ProjectPath) -> Parsed<()> {
        let (name, words) = (Name::find(name)?, words(value));
        if words.last().is_some_and(|word| word.text.ends_with("!important")) {
            return Err(StyleError::value("RCSS has no `!important`"));
        }
        match name {
            Name::Longhand(property) => self.set(property, property.grammar().parse(&words, base)?),
            Name::Shorthand(shorthand) => shorthand.expand(&words, base, self)?,
        }
        Ok(())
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
        match self.position(property) {
            Ok(index) => self.entries[index].1 = value,
            Err(index) => self.entries.insert(index, (property, value)),
        }
    }

    /// Takes away the declaration of `property`, and says whether there was one.
    pub fn remove(&mut self, property: Property) -> bool {
        self.position(property).map(|index| self.entries.remove(index)).is_ok()
    }

    /// Declares all that `later` does.
    pub fn merge(&mut self, later: &Self) {
        later.iter().for_each(|(property, value)| self.set(property, value.clone()));
    }

    /// Each declaration.
    pub fn iter(&self) -> impl Iterator<Item = (Property, &Value)> + Clone {
        self.entries.iter().map(|(property, value)| (*property, value))
    }

    /// Whether nothing is declared.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether any value is in `vw` or `vh`.
    pub fn uses_viewport(&self) -> bool {
        self.iter().any(|(_, value)| value.uses_viewport())
    }
}

impl Value {
    pub(crate) fn uses_viewport(&self) -> bool {
        matches!(self, Self::Number(_, Unit::Vw | Unit::Vh)) || self.items().iter().any(Self::uses_viewport)
    }
}
