//! RCSS from text to computed values, through the public API.
#![allow(clippy::unwrap_used)]

mod effects;
mod grid;
mod motion;
mod sheets;
mod values;

use footlight_project::ProjectPath;
use footlight_style::{ComputedStyle, Declarations, Value, value_text};
use footlight_text::Fonts;

/// The style that a block gives a child of an element with the initial style.
fn computed(block: &str) -> ComputedStyle {
    child(&ComputedStyle::default(), block)
}

fn child(parent: &ComputedStyle, block: &str) -> ComputedStyle {
    ComputedStyle::from_rcss(block, parent, &Fonts::default())
}

/// The value of a property that is not a shorthand.
fn value(name: &str, text: &str) -> Value {
    Declarations::single(name, text, ProjectPath::NONE).unwrap().iter().next().unwrap().1.clone()
}

/// A declaration read and printed again, or why it was refused.
fn reprinted(name: &str, text: &str) -> Result<String, String> {
    let declarations = Declarations::single(name, text, ProjectPath::NONE).map_err(|error| error.message)?;
    Ok(value_text(name, &|property| declarations.get(property).cloned().unwrap_or(Value::Absent)).unwrap())
}
