//! Strict reading of JSON, where every fault knows its line and the way to it.
//!
//! A value stays a slice of the file until it is asked for, which is how its line is known.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Diagnostic, Location, ProjectPath, did_you_mean};

/// A value, or the first fault.
pub type Result<T> = std::result::Result<T, Diagnostic>;

/// What holds for one kind of file.
#[derive(Clone, Copy)]
pub struct Format {
    /// The code of its diagnostics.
    pub code: &'static str,
    /// The deepest nest of arrays and objects.
    pub max_depth: usize,
    /// The most values in a file.
    pub max_values: usize,
}

/// A JSON value of a file.
#[derive(Clone)]
pub struct Node<'a> {
    format: Format,
    file: ProjectPath,
    text: &'a str,
    raw: &'a RawValue,
    /// How errors name it, such as `timeline "open", track 2, field "at"`.
    label: String,
}

impl<'a> Node<'a> {
    /// The file's one value, if it is well formed and within the limits.
    pub fn root(format: Format, file: ProjectPath, text: &'a str) -> Result<Self> {
        let raw = serde_json::from_str(text).map_err(|error| Diagnostic::of_json(format.code, file, text, &error))?;
        let root = Self { format, file, text, raw, label: String::new() };
        root.check_limits(1, &mut 0)?;
        Ok(root)
    }

    /// The same value, which errors call by this name.
    pub fn labelled(self, label: String) -> Self {
        Self { label, ..self }
    }

    /// Where it starts.
    pub fn location(&self) -> Location {
        Location::of_file(self.file).within(self.text, self.raw.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// A fault of this value. `cause` goes on from its name, as in "must be even".
    pub fn error(&self, cause: impl Display) -> Diagnostic {
        let label = if self.label.is_empty() { "the file" } else { &self.label };
        Diagnostic::error(self.format.code, self.location(), format!("{label} {cause}"))
    }

    /// It as it was written. A value that comes earlier in the file has a lower address.
    pub fn text(&self) -> &'a str {
        self.raw.get()
    }

    /// It, whatever it is.
    pub fn value(&self) -> Result<Value> {
        self.text().parse().map_err(|_| self.error("holds a number that is out of range"))
    }

    /// It as a boolean.
    pub fn flag(&self) -> Result<bool> {
        self.value().ok().and_then(|value| value.as_bool()).ok_or_else(|| self.error("must be true or false"))
    }

    /// It as a string that is not empty.
    pub fn name(&self) -> Result<String> {
        let Ok(Value::String(name)) = self.value() else { return Err(self.error("must be a string")) };
        if name.is_empty() { Err(self.error("must not be empty")) } else { Ok(name) }
    }

    /// It as a number within `range`.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let (min, max) = (range.start(), range.end());
        match self.value().ok().and_then(|value| value.as_f64()).ok_or_else(|| self.error("must be a number"))? {
            number if range.contains(&number) => Ok(number),
            _ if min == max => Err(self.error(format_args!("must be {min}"))),
            _ => Err(self.error(format_args!("must be from {min} to {max}"))),
        }
    }

    /// What the string that it is stands for.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let name = self.name()?;
        choices.iter().find(|(choice, _)| *choice == name).map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(choice, _)| format!("{choice:?}")).collect();
            self.error(format_args!("must be {}, not {name:?}", names.join(" or ")))
        })
    }

    /// Which of these strings it is.
    pub fn keyword(&self, keywords: &[&'static str]) -> Result<&'static str> {
        self.one_of(&keywords.iter().map(|&keyword| (keyword, keyword)).collect::<Vec<_>>())
    }

    /// It as an array.
    pub fn items(&self) -> Result<Vec<Self>> {
        Ok(self.read::<Vec<&RawValue>>("must be an array")?.into_iter().map(|raw| self.child(raw)).collect())
    }

    /// It as an object, in which no name is given twice.
    pub fn object(&self) -> Result<Object<'a>> {
        let mut fields: Vec<_> = self.members()?.into_iter().map(|(name, raw)| (name, self.child(raw))).collect();
        fields.iter_mut().for_each(|(name, field)| field.label = self.field_label(name));
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        match fields.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(pair[1].1.error("is given twice")),
            None => Ok(Object { node: self.clone(), fields }),
        }
    }

    fn field_label(&self, name: &str) -> String {
        format!("{}{}field {name:?}", self.label, if self.label.is_empty() { "" } else { ", " })
    }

    fn child(&self, raw: &'a RawValue) -> Self {
        Self { raw, label: String::new(), ..*self }
    }

    fn read<T: Deserialize<'a>>(&self, otherwise: &str) -> Result<T> {
        serde_json::from_str(self.raw.get()).map_err(|_| self.error(otherwise))
    }

    fn members(&self) -> Result<Vec<(String, &'a RawValue)>> {
        Ok(self.read::<Members>("must be an object")?.0)
    }

    fn check_limits(&self, depth: usize, values: &mut usize) -> Result<()> {
        *values += 1;
        if *values > self.format.max_values {
            return Err(self.error(format_args!("has more than {} values", self.format.max_values)));
        }
        let children = match self.raw.get().as_bytes() {
            [b'[' | b'{', ..] if depth > self.format.max_depth => {
                return Err(self.error(format_args!("is more than {} levels deep", self.format.max_depth)));
            }
            [b'[', ..] => self.items()?,
            [b'{', ..] => self.members()?.into_iter().map(|(_, raw)| self.child(raw)).collect(),
            _ => Vec::new(),
        };
        children.iter().try_for_each(|child| child.check_limits(depth + 1, values))
    }
}

/// A JSON object, with its fields by name.
pub struct Object<'a> {
    node: Node<'a>,
    /// In alphabetical order.
    pub fields: Vec<(String, Node<'a>)>,
}

impl<'a> Object<'a> {
    /// Refuses any other field. Called first, so that a misspelt field is reported as that and not as a missing one.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        match self.fields.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, field)) => {
                let guess = did_you_mean(name, known.iter().copied());
                Err(field.error(format_args!("is unknown; the fields here are {}{guess}", known.join(", "))))
            }
            None => Ok(self),
        }
    }

    /// A field that may be left out.
    pub fn get(&self, name: &str) -> Option<&Node<'a>> {
        self.fields.iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    /// A field that must be there.
    pub fn required(&self, name: &str) -> Result<&Node<'a>> {
        self.get(name).ok_or_else(|| {
            Diagnostic::error(self.node.format.code, self.node.location(), self.node.field_label(name) + " is missing")
        })
    }
}

/// An object's members with their repeats, which a map would silently drop.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
