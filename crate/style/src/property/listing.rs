//! The property table as data for an editor.

use super::{Name, Property, SHORTHANDS, table};
use crate::syntax::{Grammar, Types};

/// A property or a shorthand that RCSS has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PropertyInfo {
    /// Its name.
    pub name: &'static str,
    /// The keywords that its value may hold.
    pub keywords: Vec<&'static str>,
    /// Whether its value may hold a colour.
    pub takes_color: bool,
    /// Whether an element that does not declare it takes its parent's value.
    pub inherited: bool,
    /// Its value where nothing declares it; empty for a shorthand.
    pub initial: &'static str,
    /// The properties that a shorthand sets.
    pub longhands: Vec<&'static str>,
}

/// Every property, and then every shorthand.
pub fn properties() -> Vec<PropertyInfo> {
    let longhands = table::ALL.iter().map(|&row| describe(row.name(), Name::Longhand(row), row.definition().initial));
    longhands.chain(SHORTHANDS.iter().map(|row| describe(row.name, Name::Shorthand(row), ""))).collect()
}

fn describe(name: &'static str, meaning: Name, initial: &'static str) -> PropertyInfo {
    let properties = meaning.properties();
    let mut info = PropertyInfo {
        name,
        keywords: Vec::new(),
        takes_color: false,
        inherited: properties.iter().copied().all(Property::is_inherited),
        initial,
        longhands: properties.iter().map(|property| property.name()).filter(|&longhand| longhand != name).collect(),
    };
    for property in properties {
        info.add(property.grammar());
        // A grammar that is a function lists nothing, but takes at least the initial value.
        info.add_keywords(["none", "auto"].into_iter().filter(|&keyword| keyword == property.definition().initial));
    }
    info
}

impl PropertyInfo {
    fn add(&mut self, grammar: &Grammar) {
        match *grammar {
            Grammar::One(keywords, types) => {
                self.add_keywords(keywords.iter().copied());
                self.takes_color |= types.contains(Types::COLOUR);
            }
            Grammar::Sequence(slots) => slots.iter().for_each(|slot| self.add(&slot.grammar)),
            _ => {}
        }
    }

    fn add_keywords(&mut self, keywords: impl Iterator<Item = &'static str>) {
        for keyword in keywords {
            if !self.keywords.contains(&keyword) {
                self.keywords.push(keyword);
            }
        }
    }
}
