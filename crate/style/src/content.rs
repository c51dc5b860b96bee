//! The value of `content`: what `::before` and `::after` show.

use std::rc::Rc;

use cssparser::Parser;
use footlight_project::{Atom, ProjectPath};

use crate::cascade::Context;
use crate::error::{Parsed, StyleError};
use crate::syntax::{Word, WordKind, words};
use crate::{List, Value};

/// One piece of generated text.
#[derive(Clone, Debug, PartialEq)]
pub enum ContentPiece {
    /// A string, with its escapes decoded.
    Text(Rc<str>),
    /// `attr()`: an attribute of the element, and what stands in if it has none.
    Attribute(Atom, Rc<str>),
}

fn string(word: &Word) -> Option<Rc<str>> {
    Parser::new(word.text).expect_string().ok().map(|text| Rc::from(&**text))
}

fn piece(word: &Word) -> Option<ContentPiece> {
    let WordKind::Function { name: "attr", arguments } = word.kind else { return string(word).map(ContentPiece::Text) };
    let (name, fallback) = match words(arguments)[..] {
        [name] => (name, Rc::default()),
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

/// The text of the `text` decorator. Like `content` it may change in every frame, so it is not interned as a name is.
pub(crate) fn label(words: &[Word], _: ProjectPath) -> Parsed<Value> {
    match words {
        [word] if word.kind != WordKind::Comma => {
            Ok(Value::Content([ContentPiece::Text(Rc::from(&*word.unquoted()))].into_iter().collect()))
        }
        _ => Err(StyleError::value("expected a string")),
    }
}

pub(crate) fn compute(value: &Value, _: &Context) -> List<ContentPiece> {
    if let Value::Content(pieces) = value { pieces.clone() } else { List::default() }
}

impl std::fmt::Display for ContentPiece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Text(text) => cssparser::serialize_string(text, f),
            Self::Attribute(name, fallback) if fallback.is_empty() => write!(f, "attr({name})"),
            Self::Attribute(name, fallback) => write!(f, "attr({name}, {})", Self::Text(fallback.clone())),
        }
    }
}
