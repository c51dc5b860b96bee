//! How a project's RCSS is read: its target, its alphas, and the names that its game adds.
//!
//! Grammars know nothing of this. A declaration's text and words are adapted here before they see it.

use std::borrow::Cow;

use footlight_project::{Diagnostic, Feature, Target};

use crate::easing::Easing;
use crate::error::{Parsed, StyleError};
use crate::math::is_math;
use crate::syntax::{Word, WordKind, Words, between_commas, calls, words};
use crate::value::CSS_UNITS;
use crate::{PropertySet, Tween};

/// The properties that need a feature, by how their names begin.
const PROPERTIES: &[(&str, Feature)] = &[
    ("--", Feature::Variables),
    ("content", Feature::PseudoElements),
    ("aspect-ratio", Feature::AspectRatio),
    ("grid", Feature::Grid),
    ("justify-items", Feature::Grid),
    ("justify-self", Feature::Grid),
    ("place-", Feature::Grid),
];

/// The keywords that need a feature, after how the names of their properties begin.
const KEYWORDS: &[(&str, &[&str], Feature)] = &[
    ("display", &["grid", "inline-grid"], Feature::Grid),
    ("align-", &["start", "end", "normal"], Feature::Grid),
    ("justify-content", &["start", "end", "normal", "stretch"], Feature::Grid),
    ("min-", &["auto"], Feature::Grid),
    ("text-align", &["start", "end"], Feature::Shaping),
];

/// What decides how RCSS is read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    /// What it lacks is dropped as RmlUi drops it, with a diagnostic.
    pub target: Target,
    /// Whether an alpha of up to 1 in `rgba()` is a fraction as in CSS, and not a part of 255 as in RmlUi.
    pub fractional_alpha: bool,
    /// The game's own properties, which are accepted and ignored.
    pub properties: Vec<String>,
    /// The game's own decorators, which are accepted and not drawn.
    pub decorators: Vec<String>,
    /// The game's own transform functions, which are accepted and move nothing.
    pub transforms: Vec<String>,
}

impl From<Target> for Dialect {
    fn from(target: Target) -> Self {
        Self { target, ..Self::default() }
    }
}

/// Fails unless `target` has `feature`.
pub(crate) fn require(target: Target, feature: Feature) -> Parsed<()> {
    if target.has(feature) { Ok(()) } else { Err(StyleError::new(Diagnostic::NOT_IN_TARGET, target.lack_of(feature))) }
}

/// Whether a number in `text` has a unit that RmlUi lacks. Text with a string in it is taken to have none.
fn has_css_unit(text: &str) -> bool {
    let has_unit = |piece: &str| {
        let (number, suffix) = piece.split_at(piece.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len());
        number.ends_with(|last: char| last.is_ascii_digit() || last == '.')
            && CSS_UNITS.iter().any(|(name, ..)| name.eq_ignore_ascii_case(suffix))
            && number.parse::<f32>().is_ok()
    };
    text.split(|c: char| c.is_ascii_whitespace() || matches!(c, '(' | ')' | ',')).any(has_unit)
        && !text.contains(['"', '\''])
}

/// RmlUi takes the CSS ease that starts `words` for an animation's name, and the last name wins.
fn explain_ease(words: &[Word], lack: StyleError) -> Parsed<()> {
    let Some((ease, rest)) = words.split_first() else { return Err(lack) };
    let is_name = |word: &Word| {
        let is_keyword = ["infinite", "alternate", "paused"].iter().any(|keyword| word.is(keyword));
        word.kind == WordKind::Bare && !is_keyword && Tween::named(word.text).is_none()
    };
    match rest.iter().take_while(|word| word.kind != WordKind::Comma).any(is_name) {
        // Nothing is lost: that is the default.
        true if ease.is("linear") => Ok(()),
        true => Err(lack),
        false => {
            let message = format!(
                "RmlUi has no ease `{}` and takes it for the name of the `@keyframes`; \
                 use one such as `cubic-out`, or set `target` to `footlight`",
                ease.text
            );
            Err(StyleError { message, ..lack })
        }
    }
}

impl Dialect {
    /// Fails if the target lacks the property or shorthand `name`.
    pub(crate) fn check_property(&self, name: &str) -> Parsed<()> {
        let needed = PROPERTIES.iter().find(|(start, feature)| !self.target.has(*feature) && name.starts_with(start));
        // A name that no target has is unknown, and no reason to change the target.
        let needed = needed.filter(|_| name.starts_with("--") || PropertySet::named(name).is_ok());
        needed.map_or(Ok(()), |&(_, feature)| require(self.target, feature))
    }

    /// Fails if `text` calls a function or has a unit that the target lacks.
    pub(crate) fn check_functions(&self, text: &str) -> Parsed<()> {
        calls(text).try_for_each(|(name, _)| match name {
            _ if name.eq_ignore_ascii_case("var") => require(self.target, Feature::Variables),
            _ if is_math(name) => require(self.target, Feature::Math),
            "cubic-bezier" | "steps" => require(self.target, Feature::Easing),
            _ => Ok(()),
        })?;
        if !self.target.has(Feature::Units) && has_css_unit(text) {
            require(self.target, Feature::Units)
        } else {
            Ok(())
        }
    }

    fn check_word(&self, property: &str, word: &Word) -> Parsed<()> {
        if matches!(property, "transition" | "animation") && Easing::parse(word).is_some() {
            require(self.target, Feature::Easing)?;
        }
        let needed = KEYWORDS.iter().find(|(start, keywords, _)| {
            property.starts_with(start) && keywords.iter().any(|keyword| word.is(keyword))
        });
        needed.map_or_else(|| self.check_functions(word.text), |&(.., feature)| require(self.target, feature))
    }

    /// The words of a value of `property`, less the game's own functions. Those that the target lacks are made
    /// [foreign](WordKind::Foreign), and the first of them gives the error.
    pub(crate) fn words<'a>(&self, property: &str, value: &'a str) -> (Words<'a>, Parsed<()>) {
        let mut words = self.without_own_functions(property, words(value));
        let mut lack = Ok(());
        if self.target != Target::Footlight {
            for index in 0..words.len() {
                if let Err(error) = self.check_word(property, &words[index]) {
                    let is_ease = property == "animation" && words[index].kind == WordKind::Bare;
                    lack = lack.and(if is_ease { explain_ease(&words[index..], error) } else { Err(error) });
                    words[index].kind = WordKind::Foreign;
                }
            }
        }
        (words, lack)
    }

    fn without_own_functions<'a>(&self, property: &str, all: Words<'a>) -> Words<'a> {
        let own = match property {
            "transform" => &self.transforms,
            "decorator" | "mask-image" => &self.decorators,
            _ => return all,
        };
        let is_own = |word: &Word| matches!(word.kind, WordKind::Function { name, .. } if lists(own, name));
        if !all.iter().any(is_own) {
            return all;
        }
        let mut kept = Words::new();
        if property == "transform" {
            kept.extend(all.iter().copied().filter(|word| !is_own(word)));
        } else {
            for layer in between_commas(&all).filter(|layer| !layer.iter().any(is_own)) {
                kept.extend_from_slice(layer);
                kept.push(Word { text: ",", kind: WordKind::Comma });
            }
            kept.pop();
        }
        if kept.is_empty() { words("none") } else { kept }
    }

    /// `value` with each fractional alpha as a part of 255, if they are read as in CSS; or else a warning of one.
    pub(crate) fn read_alphas<'a>(&self, value: &'a str) -> (Cow<'a, str>, Parsed<()>) {
        let (mut adapted, mut copied) = (String::new(), 0);
        for (_, start) in calls(value).filter(|(name, _)| *name == "rgba") {
            let arguments = value[start..].split(['(', ')']).next().unwrap_or_default();
            let Some(written) = arguments.splitn(4, ',').nth(3) else { continue };
            let Ok(alpha @ 0.0..=1.0) = written.trim_ascii().parse::<f32>() else { continue };
            if self.fractional_alpha {
                let end = start + arguments.len();
                adapted += &value[copied..end - written.len()];
                adapted += &((alpha * 255.0).round() as u8).to_string();
                copied = end;
            } else if alpha > 0.0 && written.contains('.') {
                let percent = (alpha * 100.0).round() as u8;
                let message = format!("the alpha of `rgba()` runs from 0 to 255, so this is clear; write `{percent}%`");
                return (value.into(), Err(StyleError::new("fractional-alpha", message)));
            }
        }
        (if copied == 0 { value.into() } else { (adapted + &value[copied..]).into() }, Ok(()))
    }
}

/// Whether `name` is among the game's own `names`.
pub(crate) fn lists(names: &[String], name: &str) -> bool {
    names.iter().any(|own| own == name)
}
