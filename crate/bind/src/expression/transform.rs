//! The functions that expressions call: the host's, and RmlUi's four.

use footlight_project::Atom;
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::operand::{Operand, decimals};

/// The most decimals that `format` writes.
const MAX_PRECISION: f64 = 32.0;

type Function = Box<dyn Fn(&[Value]) -> Result<Value, String>>;

/// The host's transform functions, by name.
#[derive(Default)]
pub struct Transforms(FxHashMap<Atom, Function>);

impl Transforms {
    /// Adds a function, in place of any other of that name, even a built-in one.
    pub fn insert(&mut self, name: &str, function: impl Fn(&[Value]) -> Result<Value, String> + 'static) {
        self.0.insert(Atom::new(name), Box::new(function));
    }

    /// Whether there is a function of this name, built in or added.
    pub fn has(&self, name: Atom) -> bool {
        self.0.contains_key(&name) || built_in(name.as_str(), &[]).is_some()
    }

    /// Gives `None` if there is no such function.
    pub(super) fn call(&self, name: Atom, arguments: &[Operand]) -> Option<Result<Operand, String>> {
        let Some(function) = self.0.get(&name) else { return built_in(name.as_str(), arguments) };
        let arguments: Vec<_> = arguments.iter().cloned().map(Operand::into_value).collect();
        Some(function(&arguments).map(|result| Operand::from(&result)))
    }
}

fn built_in(name: &str, arguments: &[Operand]) -> Option<Result<Operand, String>> {
    Some(match (name, arguments) {
        ("to_upper", [text]) => Ok(change_ascii_case(text, str::make_ascii_uppercase)),
        ("to_lower", [text]) => Ok(change_ascii_case(text, str::make_ascii_lowercase)),
        ("round", [number]) => Ok(Operand::Number(round_half_up(number.to_number()))),
        ("format", [number, precision]) => format(number, precision, false),
        ("format", [number, precision, trimmed]) => format(number, precision, trimmed.to_bool()),
        ("to_upper" | "to_lower" | "round", _) => Err("it takes one value".into()),
        ("format", _) => Err("it takes a value, a precision and optionally whether to drop trailing zeros".into()),
        _ => return None,
    })
}

/// RmlUi leaves letters beyond ASCII as they are.
fn change_ascii_case(text: &Operand, change: fn(&mut str)) -> Operand {
    let mut text = text.clone().into_text();
    change(&mut text);
    Operand::Text(text)
}

/// In RmlUi -2.5 rounds to -2.
fn round_half_up(number: f64) -> f64 {
    (number + 0.5).floor()
}

fn format(number: &Operand, precision: &Operand, trimmed: bool) -> Result<Operand, String> {
    let precision = precision.to_number().trunc();
    if !(0.0..=MAX_PRECISION).contains(&precision) {
        return Err(format!("the precision must be from 0 to {MAX_PRECISION}"));
    }
    Ok(Operand::Text(decimals(number.to_number(), precision as usize, trimmed)))
}
