//! What a property or a function's parameter accepts, as data.

use footlight_project::{Atom, ProjectPath};

use super::{Word, WordKind, color, words};
use crate::error::{Parsed, StyleError};
use crate::math::is_math;
use crate::{ImageSource, Math, Unit, Value};

bitflags::bitflags! {
    /// The kinds of value that are accepted beside keywords.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Types: u8 {
        const NUMBER = 1;
        const LENGTH = 1 << 1;
        const PERCENTAGE = 1 << 2;
        const ANGLE = 1 << 3;
        const RESOLUTION = 1 << 4;
        const COLOUR = 1 << 5;
        const NAME = 1 << 6;
        const ID = 1 << 7;
    }
}

impl Types {
    pub const NONE: Self = Self::empty();
    pub const LENGTH_PERCENTAGE: Self = Self::LENGTH.union(Self::PERCENTAGE);

    fn number(self, number: f32, unit: Unit) -> Option<Value> {
        let wanted = match unit {
            Unit::None if self.contains(Self::NUMBER) => Self::NUMBER,
            Unit::None if number == 0.0 && self.contains(Self::LENGTH) => return Some(Value::Number(0.0, Unit::Px)),
            Unit::None if number == 0.0 && self.contains(Self::ANGLE) => return Some(Value::Number(0.0, Unit::Deg)),
            Unit::Percent => Self::PERCENTAGE,
            Unit::Times => Self::RESOLUTION,
            _ if unit.is_length() => Self::LENGTH,
            _ if unit.is_angle() => Self::ANGLE,
            _ => return None,
        };
        self.contains(wanted).then_some(Value::Number(number, unit))
    }

    fn math(self, text: &str) -> Option<Value> {
        let math = Math::parse(text)?;
        let fits = |wanted, test| self.contains(wanted) || !math.has_unit(test);
        let fits = fits(Self::LENGTH, Unit::is_length as fn(Unit) -> bool)
            && fits(Self::ANGLE, Unit::is_angle)
            && fits(Self::PERCENTAGE, |unit| unit == Unit::Percent);
        fits.then(|| Value::Math(math.into()))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Grammar {
    /// One of these keywords, or one value of these types.
    One(&'static [&'static str], Types),
    /// Words that each fill the next slot that takes them, or else an earlier one that is still free.
    Sequence(&'static [Slot]),
    Custom(fn(&[Word], ProjectPath) -> Parsed<Value>),
}

/// A named part of a value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub name: &'static str,
    pub grammar: Grammar,
    /// What stands in if it is left out: `None` if it is required, and nothing at all if this is empty.
    pub initial: Option<&'static str>,
}

impl Slot {
    pub const fn required(name: &'static str, grammar: Grammar) -> Self {
        Self { name, grammar, initial: None }
    }

    pub const fn optional(name: &'static str, grammar: Grammar, initial: &'static str) -> Self {
        Self { name, grammar, initial: Some(initial) }
    }

    /// The value of a slot that was left out.
    pub fn fallback(&self) -> Parsed<Value> {
        match (self.initial, self.grammar) {
            (Some(""), _) => Ok(Value::Absent),
            (Some(text), _) => self.grammar.parse_text(text, ProjectPath::NONE),
            (None, Grammar::Sequence(_)) => self.grammar.parse(&[], ProjectPath::NONE),
            (None, _) => Err(StyleError::value(format!("the {} is missing", self.name))),
        }
    }
}

impl Grammar {
    pub const NUMBER: Self = Self::One(&[], Types::NUMBER);
    pub const LENGTH: Self = Self::One(&[], Types::LENGTH);
    pub const LENGTH_PERCENTAGE: Self = Self::One(&[], Types::LENGTH_PERCENTAGE);
    pub const ANGLE: Self = Self::One(&[], Types::ANGLE);
    pub const COLOR: Self = Self::One(&[], Types::COLOUR);
    pub const NAME: Self = Self::One(&[], Types::NAME);
    pub const POSITION_X: Self = Self::One(&["left", "center", "right"], Types::LENGTH_PERCENTAGE);
    pub const POSITION_Y: Self = Self::One(&["top", "center", "bottom"], Types::LENGTH_PERCENTAGE);

    pub const fn keywords(keywords: &'static [&'static str]) -> Self {
        Self::One(keywords, Types::NONE)
    }

    pub fn parse_text(&self, text: &str, base: ProjectPath) -> Parsed<Value> {
        self.parse(&words(text), base)
    }

    pub fn parse(&self, words: &[Word], base: ProjectPath) -> Parsed<Value> {
        match *self {
            Self::One(keywords, types) => match words {
                [word] => self.accept(word, base),
                [_, _, ..] if types.contains(Types::NAME) => Some(text(&join(words), base)),
                [first, .., last] => first_number_last_unit(first, last, types),
                [] => None,
            }
            .ok_or_else(|| match words {
                [Word { kind: WordKind::Function { name, .. }, text }]
                    if is_math(name) && Math::parse(text).is_none() =>
                {
                    StyleError::value("expected terms of one type, spaces around `+` and `-`, and a number as a factor")
                }
                _ => expected(keywords, types, words),
            }),
            Self::Sequence(slots) => sequence(slots, words, base),
            Self::Custom(parse) => parse(words, base),
        }
    }

    /// The value of one word, if it fits. This is tried often, so it does not say why not.
    pub fn accept(&self, word: &Word, base: ProjectPath) -> Option<Value> {
        let Self::One(keywords, types) = *self else { return self.parse(&[*word], base).ok() };
        let typed = match word.kind {
            WordKind::Number(number, unit) => types.number(number, unit),
            WordKind::Function { name, .. } if is_math(name) => types.math(word.text),
            WordKind::Comma => return None,
            WordKind::Quoted if !types.contains(Types::NAME) => {
                let inside = word.unquoted();
                return self.parse(&words(&inside.replace(['"', '\''], "")), base).ok();
            }
            _ => keywords.iter().find(|keyword| word.is(keyword)).map(|keyword| Value::Keyword(keyword)),
        };
        let is_name = types.contains(Types::NAME) || (types.contains(Types::ID) && word.text.starts_with('#'));
        typed
            .or_else(|| types.contains(Types::COLOUR).then(|| color::parse(word).map(Value::Color))?)
            .or_else(|| is_name.then(|| text(&word.unquoted(), base)))
    }
}

/// Where one number is wanted and several words are given, as after a forgotten semicolon, RmlUi reads the first
/// word's number with the last word's unit.
fn first_number_last_unit(first: &Word, last: &Word, types: Types) -> Option<Value> {
    let WordKind::Number(number, own_unit) = first.kind else { return None };
    let unit = if let WordKind::Number(_, unit) = last.kind { unit } else { Unit::from_suffix(last.text)? };
    let hundredths = |unit| if unit == Unit::Percent { 100.0 } else { 1.0 };
    types.number(number * hundredths(own_unit) / hundredths(unit), unit)
}

fn text(text: &str, base: ProjectPath) -> Value {
    Value::Text(ImageSource { name: Atom::new(text), base })
}

/// Words as one name, such as a font's family without quotes.
fn join(words: &[Word]) -> String {
    let mut joined = String::new();
    for word in words {
        if !joined.is_empty() && word.kind != WordKind::Comma {
            joined.push(' ');
        }
        joined.push_str(&word.unquoted());
    }
    joined
}

fn expected(keywords: &[&str], types: Types, given: &[Word]) -> StyleError {
    let describe = |(name, _): (&str, _)| match name {
        "ANGLE" => "an angle".to_owned(),
        "ID" => "an #id".to_owned(),
        "LENGTH" => "a length with its unit".to_owned(),
        _ => format!("a {}", name.to_ascii_lowercase()),
    };
    let choices: Vec<_> = types.iter_names().map(describe).chain(keywords.iter().map(|k| format!("`{k}`"))).collect();
    let hint = match given {
        [Word { kind: WordKind::Number(_, Unit::None), text }] if types.contains(Types::LENGTH) => {
            format!("; did you mean `{text}dp`?")
        }
        [word] => {
            let colours = color::names().filter(|_| types.contains(Types::COLOUR));
            footlight_project::did_you_mean(word.text, keywords.iter().copied().chain(colours))
        }
        _ => String::new(),
    };
    StyleError::value(format!("expected {}{hint}", choices.join(" or ")))
}

fn sequence(slots: &[Slot], words: &[Word], base: ProjectPath) -> Parsed<Value> {
    let mut values = vec![None; slots.len()];
    let mut next = 0;
    for word in words {
        let (index, value) = (next..slots.len())
            .chain(0..next)
            .filter(|&index| values[index].is_none())
            .find_map(|index| Some((index, slots[index].grammar.accept(word, base)?)))
            .ok_or_else(|| word.unexpected())?;
        values[index] = Some(value);
        next = index + 1;
    }
    let filled = values.into_iter().zip(slots).map(|(value, slot)| value.map_or_else(|| slot.fallback(), Ok));
    filled.collect::<Parsed<_>>().map(Value::Spaced)
}

/// Spreads one to four words over the top, right, bottom and left.
pub(crate) fn box_sides<'a>(words: &[Word<'a>]) -> Parsed<[Word<'a>; 4]> {
    match *words {
        [all] => Ok([all; 4]),
        [vertical, horizontal] => Ok([vertical, horizontal, vertical, horizontal]),
        [top, horizontal, bottom] => Ok([top, horizontal, bottom, horizontal]),
        [top, right, bottom, left] => Ok([top, right, bottom, left]),
        _ => Err(StyleError::value("expected one to four values")),
    }
}

impl Word<'_> {
    pub(crate) fn unexpected(&self) -> StyleError {
        let hint = match self.kind {
            WordKind::Number(number, Unit::None) if number != 0.0 => "; does it lack a unit?",
            _ if self.is("solid") => "; every border is solid, so remove that word",
            _ => "",
        };
        StyleError::value(format!("`{}` does not belong here{hint}", self.text))
    }
}
