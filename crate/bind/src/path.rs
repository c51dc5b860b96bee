//! Where a value lies: as views remember it, and as hosts write it.

use std::borrow::Cow;
use std::fmt::Write;

use footlight_project::Atom;
use serde_json::Value;
use smallvec::SmallVec;

use crate::operand::Operand;

/// One step into an array or an object. Indices sort first, so an array's tail and its length are one range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Index(u32),
    Member(Atom),
    /// An array's length. Unlike the member `size`, no object has it.
    Length,
}

/// The steps to a value. The first is its model's name.
pub(crate) type Path = SmallVec<[Key; 4]>;

/// What a path leads to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Found<'a> {
    Value(&'a Value),
    Length(usize),
}

impl From<Found<'_>> for Operand {
    fn from(found: Found) -> Self {
        match found {
            Found::Value(value) => value.into(),
            Found::Length(length) => Self::Number(length as f64),
        }
    }
}

pub(crate) fn follow<'a>(start: &'a Value, keys: &[Key]) -> Option<Found<'a>> {
    keys.iter().try_fold(Found::Value(start), |found, key| match (found, *key) {
        (Found::Value(Value::Array(items)), Key::Index(index)) => items.get(index as usize).map(Found::Value),
        (Found::Value(Value::Array(items)), Key::Length | Key::Member(Atom::SIZE)) => Some(Found::Length(items.len())),
        (Found::Value(Value::Object(members)), Key::Member(name)) => members.get(name.as_str()).map(Found::Value),
        _ => None,
    })
}

/// A path within its model, as markup would write it: `bag[2].name`.
pub(crate) fn address(path: &[Key]) -> String {
    let mut text = String::new();
    for key in path.iter().skip(1) {
        let dot = if text.is_empty() { "" } else { "." };
        match key {
            Key::Index(index) => write!(text, "[{index}]").ok(),
            Key::Member(name) => write!(text, "{dot}{name}").ok(),
            Key::Length => None,
        };
    }
    text
}

/// The steps of a host's path, which is an address (`bag[2].name`) or a JSON Pointer (`/bag/2/name`).
pub(crate) fn steps(path: &str) -> Option<SmallVec<[Cow<'_, str>; 4]>> {
    if let Some(pointer) = path.strip_prefix('/') {
        return Some(pointer.split('/').map(unescape).collect());
    }
    let mut steps = SmallVec::new();
    for member in path.split('.').filter(|_| !path.is_empty()) {
        let mut pieces = member.split('[');
        for step in pieces.next().map(Some).into_iter().chain(pieces.map(|index| index.strip_suffix(']'))) {
            steps.push(step.filter(|step| !step.is_empty() && !step.contains(']'))?.into());
        }
    }
    Some(steps)
}

fn unescape(token: &str) -> Cow<'_, str> {
    if token.contains('~') { token.replace("~1", "/").replace("~0", "~").into() } else { token.into() }
}
