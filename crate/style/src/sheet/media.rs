//! `@media` queries, and the state that they ask about.

use std::cmp::Ordering;

use footlight_paint::Vec2;
use footlight_project::{Atom, ProjectPath};

use crate::error::{Parsed, StyleError};
use crate::syntax::{Grammar, Types, find_outermost};
use crate::{Units, Value};

/// What documents are shown on.
#[derive(Clone, Debug, PartialEq)]
pub struct Media {
    /// The size that documents are laid out in, in pixels.
    pub viewport: Vec2,
    /// Pixels for each `dp`.
    pub dp_ratio: f32,
    /// The active themes.
    pub themes: Vec<Atom>,
}

impl Default for Media {
    fn default() -> Self {
        Self { viewport: Vec2::ZERO, dp_ratio: 1.0, themes: Vec::new() }
    }
}

impl Media {
    /// The units of an element with the initial font size.
    pub fn units(&self) -> Units {
        Units { dp_ratio: self.dp_ratio, viewport: self.viewport, ..Units::default() }
    }
}

/// Conditions that must all hold. With none, it always matches.
#[derive(Debug, Default)]
pub(super) struct MediaQuery {
    negated: bool,
    conditions: Vec<Condition>,
}

#[derive(Debug)]
enum Condition {
    /// The measure equals the limit, or lies to the given side of it.
    Range(Measure, Ordering),
    Landscape(bool),
    Theme(Atom),
}

#[derive(Debug)]
enum Measure {
    Width(Value),
    Height(Value),
    Resolution(Value),
    AspectRatio([Value; 2]),
}

fn invalid(message: impl Into<String>) -> StyleError {
    StyleError::new("invalid-media-query", message)
}

impl MediaQuery {
    /// As in RmlUi, the query ends before the first value that `is_known` refuses.
    pub fn parse(text: &str, is_known: &mut dyn FnMut(&str) -> bool) -> Parsed<Self> {
        let malformed = || invalid("expected conditions such as `(min-width: 640px) and (theme: dark)`");
        let mut query = Self::default();
        let mut rest = text;
        while query.conditions.is_empty() || !rest.is_empty() {
            let (joiner, inside) = rest.split_once('(').ok_or_else(malformed)?;
            let length = find_outermost(inside, b")").ok_or_else(malformed)?;
            let condition = &inside[..length];
            rest = &inside[length + 1..];
            match (joiner.trim_ascii().to_ascii_lowercase().as_str(), query.conditions.is_empty()) {
                ("not", true) => query.negated = true,
                ("" | "screen and" | "all and", true) | ("and", false) => {}
                _ => return Err(malformed()),
            }
            let (name, value) = condition.split_once(':').ok_or_else(malformed)?;
            if !is_known(value) {
                break;
            }
            query.conditions.push(Condition::parse(&name.trim_ascii().to_ascii_lowercase(), value.trim_ascii())?);
        }
        Ok(query)
    }

    pub fn matches(&self, media: &Media) -> bool {
        self.conditions.iter().all(|condition| condition.holds(media)) != self.negated
    }
}

impl Condition {
    fn parse(name: &str, text: &str) -> Parsed<Self> {
        let read = |grammar: Grammar, text| grammar.parse_text(text, ProjectPath::NONE);
        let (side, measure) = match name.split_once('-') {
            Some(("min", measure)) => (Ordering::Greater, measure),
            Some(("max", measure)) => (Ordering::Less, measure),
            _ => (Ordering::Equal, name),
        };
        let measure = match (measure, side) {
            ("width", _) => Measure::Width(read(Grammar::LENGTH, text)?),
            ("height", _) => Measure::Height(read(Grammar::LENGTH, text)?),
            ("resolution", _) => Measure::Resolution(read(Grammar::One(&[], Types::RESOLUTION), text)?),
            ("aspect-ratio", _) => {
                let (width, height) =
                    text.split_once('/').ok_or_else(|| invalid("expected a ratio such as `16 / 9`"))?;
                Measure::AspectRatio([read(Grammar::NUMBER, width)?, read(Grammar::NUMBER, height)?])
            }
            ("orientation", Ordering::Equal) => {
                let orientation = read(Grammar::keywords(&["landscape", "portrait"]), text)?;
                return Ok(Self::Landscape(orientation.keyword() == "landscape"));
            }
            ("theme", Ordering::Equal) => return Ok(Self::Theme(Atom::new(text))),
            _ => return Err(invalid(format!("RCSS has no media feature `{name}`"))),
        };
        Ok(Self::Range(measure, side))
    }

    fn holds(&self, media: &Media) -> bool {
        let (units, Vec2 { x: width, y: height }) = (media.units(), media.viewport);
        match self {
            Self::Range(measure, side) => {
                let (actual, limit) = match measure {
                    Measure::Width(limit) => (width, units.scalar(limit)),
                    Measure::Height(limit) => (height, units.scalar(limit)),
                    Measure::Resolution(limit) => (media.dp_ratio, units.scalar(limit)),
                    Measure::AspectRatio([x, y]) => (width * units.scalar(y), height * units.scalar(x)),
                };
                actual == limit || actual.partial_cmp(&limit) == Some(*side)
            }
            Self::Landscape(landscape) => (width > height) == *landscape,
            Self::Theme(theme) => media.themes.contains(theme),
        }
    }
}
