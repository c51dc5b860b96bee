//! Reading a JSON object field by field, with errors that name the field, and no field left unread.

use std::ops::RangeInclusive;

use footlight::project::did_you_mean;
use serde_json::{Map, Value};

pub(super) type Result<T> = std::result::Result<T, String>;

/// What a field may hold.
pub(super) trait Field: Sized {
    /// Completes "must be".
    const DESCRIPTION: &str;
    fn from_json(value: &Value) -> Option<Self>;
}

macro_rules! fields {
    ($($kind:ty: $description:literal, $read:expr;)*) => {$(
        impl Field for $kind {
            const DESCRIPTION: &str = $description;
            fn from_json(value: &Value) -> Option<Self> {
                let read: fn(&Value) -> Option<Self> = $read;
                read(value)
            }
        }
    )*};
}

fields! {
    bool: "true or false", Value::as_bool;
    u32: "a whole number from 0", |value| value.as_f64().filter(|&n| f64::from(n as u32) == n).map(|n| n as u32);
    f32: "a number", |value| Some(value.as_f64()? as f32).filter(|number| number.is_finite());
    String: "a string", |value| value.as_str().map(String::from);
    Vec<String>: "a list of strings", |value| value.as_array()?.iter().map(String::from_json).collect();
    Vec<Value>: "a list", |value| value.as_array().cloned();
    Map<String, Value>: "an object", |value| value.as_object().cloned();
    Value: "JSON", |value| Some(value.clone());
}

pub(super) struct Fields<'a> {
    object: &'a Map<String, Value>,
    /// The names that have been asked for.
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    /// `what` names the value, should it be no object.
    pub fn of(value: &'a Value, what: &str) -> Result<Self> {
        Ok(Self { object: value.as_object().ok_or(format!("{what} must be an object"))?, known: Vec::new() })
    }

    pub fn optional<T: Field>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let read = |value| T::from_json(value).ok_or_else(|| format!("`{name}` must be {}", T::DESCRIPTION));
        self.object.get(name).map(read).transpose()
    }

    pub fn or<T: Field>(&mut self, name: &'static str, default: T) -> Result<T> {
        Ok(self.optional(name)?.unwrap_or(default))
    }

    pub fn required<T: Field>(&mut self, name: &'static str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| format!("missing field `{name}`"))
    }

    /// Without a `default` the field is required.
    pub fn within(&mut self, name: &'static str, range: RangeInclusive<u32>, default: Option<u32>) -> Result<u32> {
        let number = match default {
            Some(default) => self.or(name, default)?,
            None => self.required(name)?,
        };
        require(range.contains(&number), &format!("`{name}` must be from {} to {}", range.start(), range.end()))?;
        Ok(number)
    }

    /// Refuses a field that was never asked for.
    pub fn finish(&self) -> Result<()> {
        match self.object.keys().find(|name| !self.known.contains(&name.as_str())) {
            Some(name) => Err(format!("unknown field `{name}`{}", did_you_mean(name, self.known.iter().copied()))),
            None => Ok(()),
        }
    }
}

pub(super) fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
