//! The value of `content`: what `::before` and `::after` show.

use cssparser::Parser;
use footlight_project::{Atom, ProjectPath};

use crate::cascade::Context;
use crate::error::{Parsed, StyleError};
use crate::syntax::{Word, WordKind, words};
use crate::{List, Value};

/// One piece of generated text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ContentPiece {
    /// A string, with its escapes decoded.
    Text(Atom),
    /// `attr()`: an attribute of the element, and what stands in if it has none.
    Attribute(Atom, Atom),
}

fn string(word: &Word) -> Option<Atom> {
    Parser::new(word.text).expect_string().ok().map(|text| Atom::new(text))
}

fn piece(word: &Word) -> Option<ContentPiece> {
    let WordKind::Function { name: "attr", arguments } = word.kind else { return string(word).map(ContentPiece::Text) };
    let (name, fallback) = match words(arguments)[..] {
        [name] => (name, Atom::EMPTY),
        [name, Word { kind: WordKind::Comma, .. }, fallback] => (name, string(&fallback)?),
        _ => return None,
    };
    (name.kind == WordKind::Bare).then(|| ContentPiece::Attribute(Atom::new(name.text), fallback))
}

pub(crate) fn parse(words: &[Word], _: ProjectPath) -> Parsed<Value> {
    let pieces = match words {
        [] => None,
        [word] if word.is("none") || word.is("normal") => Some(List::default()),
        _ => words.iter().map(piece).collect(),
    };
    pieces.map(Value::Content).ok_or_else(|| StyleError::value("expected strings in quotes, `attr(name)` or `none`"))
}

pub(crate) fn compute(value: &Value, _: &Context) -> List<ContentPiece> {
    if let Value::Content(pieces) = value { pieces.clone() } else { List::default() }
}

impl std::fmt::Display for ContentPiece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Text(text) => cssparser::serialize_string(text.as_str(), f),
            Self::Attribute(name, Atom::EMPTY) => write!(f, "attr({name})"),
            Self::Attribute(name, fallback) => write!(f, "attr({name}, {})", Self::Text(fallback)),
        }
    }
}
