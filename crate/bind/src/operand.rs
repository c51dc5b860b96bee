//! What expressions compute with, and RmlUi's conversions between its kinds. No conversion fails.

use std::fmt::Write;

use compact_str::{CompactString, format_compact};
use serde_json::Value;

/// The value of an expression.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Operand {
    /// `null`, or what could not be found.
    #[default]
    Nothing,
    Bool(bool),
    Number(f64),
    Text(CompactString),
    /// An array or an object. Only the host's functions can look inside; to operators it is nothing.
    Tree(Value),
}

impl Operand {
    /// Of all texts, only `1` and `true` are true.
    pub fn to_bool(&self) -> bool {
        match self {
            Self::Text(text) => text == "1" || text.eq_ignore_ascii_case("true"),
            _ => self.to_number() != 0.0,
        }
    }

    pub fn to_number(&self) -> f64 {
        match *self {
            Self::Nothing | Self::Tree(_) => 0.0,
            Self::Bool(value) => f64::from(u8::from(value)),
            Self::Number(number) => number,
            Self::Text(ref text) => leading_number(text),
        }
    }

    /// `true` is written as `1`, and a number with up to three decimals.
    pub fn into_text(self) -> CompactString {
        match self {
            Self::Nothing | Self::Tree(_) => CompactString::default(),
            Self::Text(text) => text,
            _ => decimals(self.to_number(), 3, true),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    /// Whole numbers become integers, as a host expects of a count. JSON has no infinities: they become `null`.
    pub fn into_value(self) -> Value {
        match self {
            Self::Nothing => Value::Null,
            Self::Bool(value) => value.into(),
            Self::Number(number) if number as i64 as f64 == number => (number as i64).into(),
            Self::Number(number) => number.into(),
            Self::Text(text) => text.into_string().into(),
            Self::Tree(value) => value,
        }
    }

    /// What assigning this to `variable` stores: a variable keeps its type, unless it is `null`.
    pub fn converted_like(self, variable: &Value) -> Result<Value, &'static str> {
        match (variable, &self) {
            (Value::Array(_) | Value::Object(_), _) | (_, Self::Tree(_)) => Err("only scalars can be assigned"),
            (Value::Number(_), _) if !self.to_number().is_finite() => Err("the number is not finite"),
            (Value::Number(_), _) => Ok(Self::Number(self.to_number()).into_value()),
            (Value::Bool(_), _) => Ok(self.to_bool().into()),
            (Value::String(_), _) => Ok(Self::Text(self.into_text()).into_value()),
            (Value::Null, _) => Ok(self.into_value()),
        }
    }
}

impl From<&Value> for Operand {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Nothing,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or_default()),
            Value::String(text) => Self::Text(text.into()),
            Value::Array(_) | Value::Object(_) => Self::Tree(value.clone()),
        }
    }
}

/// A number with `precision` decimals, or with `trimmed` up to that many.
pub(crate) fn decimals(number: f64, precision: usize, trimmed: bool) -> CompactString {
    if number.is_nan() {
        return "nan".into();
    }
    let mut text = CompactString::default();
    if trimmed && number != 0.0 && number as i32 as f64 == number {
        // The usual case, and many times faster than printing a float.
        return format_compact!("{}", number as i32);
    }
    write!(text, "{number:.precision$}").ok();
    if trimmed && text.contains('.') {
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }
    text
}

/// The decimal number that a text starts with, or 0: `12px` is 12.
fn leading_number(text: &str) -> f64 {
    /// More than a float's digits, and a bound on the search below.
    const LONGEST: usize = 64;
    let text = text.trim_ascii_start();
    let length = text.bytes().take(LONGEST).take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
    (1..=length).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(0.0)
}
