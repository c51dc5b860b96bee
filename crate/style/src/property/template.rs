//! The text of a value, with holes where it has `var()`.

use std::rc::Rc;

use footlight_project::Atom;

use crate::error::{Parsed, StyleError};
use crate::syntax::{calls, find_outermost};

/// How deep `var()` can lie in the fallbacks of others.
const MAX_NESTING: usize = 16;
/// The longest that a value can grow. Variables that each use the last one twice would otherwise double without end.
const MAX_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub(super) struct Template {
    /// As written.
    pub text: Rc<str>,
    holes: Vec<Hole>,
}

#[derive(Debug, PartialEq)]
struct Hole {
    /// Where the `var()` is in the text.
    place: std::ops::Range<usize>,
    name: Atom,
    fallback: Option<Template>,
}

/// Gives a variable's value, if it has one.
pub(super) type Lookup<'a> = &'a mut dyn FnMut(Atom) -> Option<Rc<str>>;

/// Where the arguments of the first `var()` begin.
pub(super) fn find_var(text: &str) -> Option<usize> {
    calls(text).find(|(name, _)| name.eq_ignore_ascii_case("var")).map(|(_, start)| start)
}

/// The name of a custom property.
pub(super) fn custom_name(name: &str) -> Parsed<Atom> {
    let is_name = |rest: &str| rest.chars().all(|c| !c.is_ascii() || c.is_alphanumeric() || c == '-' || c == '_');
    match name.strip_prefix("--") {
        Some(rest) if !rest.is_empty() && is_name(rest) => Ok(Atom::new(name)),
        _ => Err(StyleError::value(format!("expected a name such as `--accent`, found `{name}`"))),
    }
}

impl Template {
    pub fn parse(text: &str) -> Parsed<Self> {
        Self::nested(text, 0)
    }

    fn nested(text: &str, depth: usize) -> Parsed<Self> {
        let (text, mut holes, mut end) = (text.trim_ascii(), Vec::new(), 0);
        while let Some(start) = find_var(&text[end..]).map(|start| end + start) {
            if depth == MAX_NESTING {
                return Err(StyleError::value(format!("`var()` nests at most {MAX_NESTING} deep")));
            }
            let length = find_outermost(&text[start..], b")").ok_or_else(|| StyleError::value("a `)` is missing"))?;
            let arguments = &text[start..start + length];
            let (name, fallback) = match arguments.split_once(',') {
                Some((name, fallback)) => (name, Some(Self::nested(fallback, depth + 1)?)),
                None => (arguments, None),
            };
            end = start + length + 1;
            holes.push(Hole { place: start - "var(".len()..end, name: custom_name(name.trim_ascii())?, fallback });
        }
        Ok(Self { text: text.into(), holes })
    }

    /// Calls `visit` with each variable that it names, in fallbacks too.
    pub fn names(&self, visit: &mut dyn FnMut(Atom)) {
        for hole in &self.holes {
            visit(hole.name);
            hole.fallback.iter().for_each(|fallback| fallback.names(visit));
        }
    }

    /// The text with its holes filled.
    pub fn fill(&self, lookup: Lookup) -> Parsed<Rc<str>> {
        if self.holes.is_empty() {
            return Ok(self.text.clone());
        }
        let (mut filled, mut copied) = (String::new(), 0);
        for Hole { place, name, fallback } in &self.holes {
            let value = match (lookup(*name), fallback) {
                (Some(value), _) => value,
                (None, Some(fallback)) => fallback.fill(lookup)?,
                (None, None) => return Err(StyleError::new("missing-variable", format!("`{name}` has no value"))),
            };
            append(&mut filled, &self.text[copied..place.start]);
            append(&mut filled, &value);
            copied = place.end;
            if filled.len() > MAX_BYTES {
                return Err(StyleError::new("too-large", format!("the value grows past {} KiB", MAX_BYTES >> 10)));
            }
        }
        append(&mut filled, &self.text[copied..]);
        Ok(filled.trim_ascii().into())
    }
}

/// Keeps apart what would otherwise join into one word: `var(--n)px` is no length.
fn append(text: &mut String, more: &str) {
    if !text.ends_with([' ', '(']) && more.starts_with(|first| !matches!(first, ' ' | ',' | ')')) {
        text.push(' ');
    }
    text.push_str(more);
}
