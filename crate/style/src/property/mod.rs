//! Properties, their shorthands, and blocks of declarations.

mod declarations;
mod listing;
mod shorthand;
mod table;
mod template;
mod variables;

use std::sync::LazyLock;

use footlight_project::ProjectPath;
use rustc_hash::FxHashMap;

pub use self::declarations::Declarations;
pub use self::listing::{PropertyInfo, properties};
use self::shorthand::{SHORTHANDS, Shorthand};
pub use self::table::Property;
pub(crate) use self::table::{apply_inherited, apply_own, inherited_damage, own_damage};
pub use self::variables::CustomProperties;
use crate::Value;
use crate::error::{Parsed, StyleError};
use crate::syntax::Grammar;

/// A row of the table, without its computed field.
struct Definition {
    name: &'static str,
    grammar: Grammar,
    initial: &'static str,
    inherited: bool,
    damage: crate::Damage,
    blend: Blend,
}

/// How a property goes from one value to another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blend {
    /// Gradually where the two values allow it, and otherwise half-way.
    Smooth,
    /// Like `Smooth`, but this keyword, which hides the element, holds only at its very end of the way.
    Avoids(&'static str),
    /// It cannot be animated.
    Never,
}

impl Property {
    fn definition(self) -> &'static Definition {
        &table::DEFINITIONS[self as usize]
    }

    /// Its name in RCSS.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Its value where nothing declares it and it is not inherited.
    pub fn initial(self) -> Value {
        self.grammar().parse_text(self.definition().initial, ProjectPath::NONE).unwrap_or(Value::Absent)
    }

    /// Whether an element that does not declare it takes its parent's value.
    pub fn is_inherited(self) -> bool {
        self.is_text_style() || self == Self::Opacity
    }

    /// Whether transitions and keyframes can drive it.
    pub fn is_animatable(self) -> bool {
        self.blend() != Blend::Never
    }

    /// Whether a change to it calls for layout.
    pub fn affects_layout(self) -> bool {
        self.definition().damage.contains(crate::Damage::LAYOUT)
    }

    pub(crate) fn is_text_style(self) -> bool {
        self.definition().inherited
    }

    pub(crate) fn blend(self) -> Blend {
        self.definition().blend
    }

    fn grammar(self) -> &'static Grammar {
        &self.definition().grammar
    }
}

/// What a declaration's name stands for.
#[derive(Clone, Copy)]
enum Name {
    Longhand(Property),
    Shorthand(&'static Shorthand),
}

static NAMES: LazyLock<FxHashMap<&'static str, Name>> = LazyLock::new(|| {
    let longhands = table::ALL.iter().map(|&property| (property.name(), Name::Longhand(property)));
    longhands.chain(SHORTHANDS.iter().map(|shorthand| (shorthand.name, Name::Shorthand(shorthand)))).collect()
});

impl Name {
    fn find(name: &str) -> Parsed<Self> {
        NAMES.get(name).copied().ok_or_else(|| {
            let hint = match name {
                _ if NAMES.contains_key(name.to_ascii_lowercase().as_str()) => "; write it in lower case".into(),
                "background-image" => "; use `decorator: image(...)`".into(),
                "text-shadow" => "; use `font-effect: shadow(...)`".into(),
                "border-style" => "; every border is solid, so remove it".into(),
                _ => footlight_project::did_you_mean(name, NAMES.keys().copied()),
            };
            StyleError::new("unknown-property", format!("RCSS has no property `{name}`{hint}"))
        })
    }

    fn properties(&self) -> &[Property] {
        match self {
            Self::Longhand(property) => std::slice::from_ref(property),
            Self::Shorthand(shorthand) => shorthand.properties,
        }
    }
}

/// The value of a property or shorthand as RCSS, given the value of each property.
pub fn value_text(name: &str, value_of: &dyn Fn(Property) -> Value) -> Result<String, StyleError> {
    Ok(match Name::find(name)? {
        Name::Longhand(property) => value_of(property).to_string(),
        Name::Shorthand(shorthand) => shorthand.collapse(value_of),
    })
}

/// A set of properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PropertySet(u128);

impl PropertySet {
    /// Every property.
    pub const ALL: Self = Self((1 << table::ALL.len()) - 1);

    /// The property of this name, or those that the shorthand of this name sets.
    pub fn named(name: &str) -> Result<Self, StyleError> {
        Ok(Name::find(name)?.properties().iter().copied().collect())
    }

    /// Whether `property` is in the set.
    pub fn contains(self, property: Property) -> bool {
        self.0 >> property as u8 & 1 != 0
    }

    /// Those in either set.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The members, in the table's order.
    pub fn iter(self) -> impl Iterator<Item = Property> {
        table::ALL.iter().copied().filter(move |&property| self.contains(property))
    }
}

impl FromIterator<Property> for PropertySet {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        Self(properties.into_iter().fold(0, |bits, property| bits | 1 << property as u8))
    }
}
