//! Reading the objects that JavaScript passes. One reader serves them all, where a derive would add one for each.

use footlight::{Color, Value, Vec2};
use js_sys::JSON;
use serde::de::DeserializeOwned;
use serde::de::value::{Error as KeywordError, StrDeserializer};
use wasm_bindgen::JsValue;

use crate::convert::{Failure, Result, invalid};

/// A value of JavaScript's, as JSON has it: `undefined`, a function and a number that is not finite are `null`.
pub fn from_json(value: &JsValue) -> Result<Value> {
    let text =
        JSON::stringify(value).map_err(|_| invalid("the value has a cycle or a BigInt, which JSON can't hold"))?;
    text.as_string().map_or(Ok(Value::Null), |text| text.parse().map_err(invalid))
}

/// An argument or a part of one, with the name that errors call it by.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    value: &'a Value,
    name: &'a str,
}

impl<'a> Given<'a> {
    pub fn new(value: &'a Value) -> Self {
        Self { value, name: "the argument" }
    }

    /// A member, which is `null` if it is left out.
    pub fn at(self, name: &'a str) -> Self {
        Self { value: &self.value[name], name }
    }

    /// What `read` makes of a member, or `default` if that is left out.
    pub fn or<T>(self, name: &'a str, default: T, read: fn(Self) -> Result<T>) -> Result<T> {
        self.at(name).unless_null().map_or(Ok(default), read)
    }

    pub fn unless_null(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    /// Refuses all but an object with no other members than these, or `null`.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        match self.value {
            Value::Null => Ok(self),
            Value::Object(members) if members.keys().all(|name| known.contains(&name.as_str())) => Ok(self),
            _ => Err(self.refusal(&format!("an object with only {}", known.join(", ")))),
        }
    }

    pub fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.refusal("true or false"))
    }

    pub fn double(self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.refusal("a finite number"))
    }

    pub fn number(self) -> Result<f32> {
        Ok(self.double()? as f32)
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Result<T> {
        self.value
            .as_i64()
            .and_then(|whole| whole.try_into().ok())
            .ok_or_else(|| self.refusal("a whole number in range"))
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.as_str()
    }

    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.refusal("a string"))
    }

    pub fn texts(self) -> Result<Vec<String>> {
        self.items()?.map(|item| item.text().map(String::from)).collect()
    }

    /// The variant of an enum that it names.
    pub fn keyword<T: DeserializeOwned>(self) -> Result<T> {
        T::deserialize(StrDeserializer::<KeywordError>::new(self.text()?)).map_err(invalid)
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>> {
        let items = self.value.as_array().ok_or_else(|| self.refusal("an array"))?;
        Ok(items.iter().map(move |value| Self { value, ..self }))
    }

    pub fn four(self) -> Result<[Self; 4]> {
        let items =
            self.value.as_array().and_then(|items| items.as_array()).ok_or_else(|| self.refusal("four numbers"))?;
        Ok(items.each_ref().map(|value| Self { value, ..self }))
    }

    pub fn color(self) -> Result<Color> {
        let [r, g, b, a] = self.four()?;
        Ok(Color::rgba(r.whole()?, g.whole()?, b.whole()?, a.whole()?))
    }

    pub fn point(self) -> Result<Vec2> {
        Ok(Vec2::new(self.at("x").number()?, self.at("y").number()?))
    }

    fn refusal(self, expected: &str) -> Failure {
        invalid(format_args!("{} must be {expected}, not {}", self.name, self.value))
    }
}
