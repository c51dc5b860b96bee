//! The values of `transition` and `animation`. Times are in seconds.

use std::fmt;

use footlight_project::{Atom, ProjectPath};

use crate::easing::Easing;
use crate::error::{Parsed, StyleError};
use crate::syntax::{Word, WordKind, between_commas};
use crate::{List, PropertySet, Tween, Unit, Value};

/// When and how fast something plays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Timing {
    /// Of one iteration; more than zero.
    pub duration: f32,
    pub delay: f32,
    pub tween: Tween,
}

/// One entry of `transition`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Transition {
    pub properties: PropertySet,
    pub timing: Timing,
    /// From 0 to 1: how much shorter it is when it replaces one that has only just begun.
    pub reverse_adjustment: f32,
}

/// One entry of `animation`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Animation {
    /// The name of its `@keyframes`.
    pub name: Atom,
    pub timing: Timing,
    /// `None` is `infinite`.
    pub iterations: Option<u32>,
    pub alternate: bool,
    pub paused: bool,
}

impl Timing {
    /// Takes the times and the tween from `words`, in any order, and hands each other word to `other`.
    fn parse(words: &[Word], other: &mut dyn FnMut(&Word) -> Option<()>) -> Parsed<Self> {
        let (mut duration, mut delay, mut tween) = (None, None, Tween::default());
        for word in words {
            match (word.kind, Tween::parse(word)) {
                (WordKind::Number(seconds, Unit::Seconds), _) if duration.is_none() => duration = Some(seconds),
                (WordKind::Number(seconds, Unit::Seconds), _) if delay.is_none() => delay = Some(seconds),
                (_, Some(named)) => tween = named,
                _ => other(word).ok_or_else(|| word.unexpected())?,
            }
        }
        match duration {
            Some(duration) if duration > 0.0 => Ok(Self { duration, delay: delay.unwrap_or(0.0), tween }),
            _ => Err(StyleError::value("expected a duration above zero, in seconds, such as `0.2s`")),
        }
    }
}

fn entries<T>(words: &[Word], entry: fn(&[Word]) -> Parsed<T>) -> Parsed<List<T>> {
    if words.iter().any(|word| word.is("none")) {
        return Ok(List::default());
    }
    between_commas(words).map(entry).collect()
}

pub(crate) fn transitions(words: &[Word], _: ProjectPath) -> Parsed<Value> {
    let entry = |words: &[Word]| {
        let (mut properties, mut reverse_adjustment) = (PropertySet::default(), 0.0);
        let timing = Timing::parse(words, &mut |word| {
            match word.kind {
                WordKind::Number(factor, Unit::None) => reverse_adjustment = factor.clamp(0.0, 1.0),
                _ if word.is("all") => properties = PropertySet::ALL,
                _ => properties = properties.union(PropertySet::named(word.text).ok()?),
            }
            Some(())
        })?;
        if properties == PropertySet::default() {
            return Err(StyleError::value("expected the name of a property, or `all`"));
        }
        Ok(Transition { properties, timing, reverse_adjustment })
    };
    let transitions = entries(words, entry)?;
    if transitions.len() > 1 && transitions.iter().any(|transition| transition.properties == PropertySet::ALL) {
        return Err(StyleError::value("`all` cannot be listed with other transitions"));
    }
    Ok(Value::Transitions(transitions))
}

pub(crate) fn animations(words: &[Word], _: ProjectPath) -> Parsed<Value> {
    let entry = |words: &[Word]| {
        let mut animation = Animation { iterations: Some(1), ..Animation::default() };
        let timing = Timing::parse(words, &mut |word| {
            match word.kind {
                WordKind::Number(count, Unit::None) if count >= 0.5 => {
                    animation.iterations = Some(count.round() as u32)
                }
                WordKind::Number(..) => return None,
                // RmlUi cuts the list at every comma, in parentheses too.
                WordKind::Foreign if word.text.contains(',') => return None,
                WordKind::Function { name: "cubic-bezier" | "steps", .. } => return None,
                _ if word.is("infinite") => animation.iterations = None,
                _ if word.is("alternate") => animation.alternate = true,
                _ if word.is("paused") => animation.paused = true,
                _ => animation.name = Atom::new(word.text),
            }
            Some(())
        })?;
        // RmlUi has no named eases, so there `@keyframes` can bear one's name.
        let is_ease = |word: &&Word| word.kind == WordKind::Bare && Easing::parse(word).is_some();
        if let Some(word) = words.iter().rfind(is_ease).filter(|_| animation.name.is_empty()) {
            let tween = words.iter().find_map(|word| Tween::named(word.text)).unwrap_or_default();
            return Ok(Animation { name: Atom::new(word.text), timing: Timing { tween, ..timing }, ..animation });
        }
        if animation.name.is_empty() {
            return Err(StyleError::value("expected the name of an `@keyframes` rule"));
        }
        Ok(Animation { timing, ..animation })
    };
    entries(words, entry).map(Value::Animations)
}

impl Animation {
    /// Whether its name is that of a CSS ease, which a target without those has already been warned of.
    pub fn is_named_like_an_ease(&self) -> bool {
        crate::syntax::words(self.name.as_str()).first().is_some_and(|word| Easing::parse(word).is_some())
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [duration, delay] = [self.duration, self.delay].map(|time| Value::Number(time, Unit::Seconds));
        write!(f, "{duration} {delay} {}", self.tween)
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.properties == PropertySet::ALL {
            f.write_str("all ")?;
        } else {
            self.properties.iter().try_for_each(|property| write!(f, "{} ", property.name()))?;
        }
        write!(f, "{}", self.timing)?;
        if self.reverse_adjustment > 0.0 {
            write!(f, " {}", Value::Number(self.reverse_adjustment, Unit::None))?;
        }
        Ok(())
    }
}

impl fmt::Display for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.iterations {
            Some(count) => write!(f, "{} {count} ", self.timing)?,
            None => write!(f, "{} infinite ", self.timing)?,
        }
        let flag = |set, word| if set { word } else { "" };
        write!(f, "{}{}{}", flag(self.alternate, "alternate "), flag(self.paused, "paused "), self.name)
    }
}
