//! The `expect` step. It passes no time, and a failure says what was expected and what was found.

use footlight::{Runtime, Value};
use serde_json::json;

use super::fields::{self, Fields, require};
use super::player::Result;
use super::targets::{describe, find, find_all, shown, with_screen};
use super::witness::Witness;

/// In the order of [`footlight::ScreenState`].
const SCREEN_STATES: [&str; 6] = ["hidden", "preEntering", "entering", "active", "exiting", "suspended"];

#[derive(Debug)]
pub(super) enum Expectation {
    Element(String, Fact),
    /// A screen, and its state.
    Screen(String, &'static str),
    /// A document, and whether it shows.
    Document(String, bool),
    Model {
        model: String,
        pointer: String,
        value: Value,
    },
    /// So many times, or else at least once.
    Happened(Occurrence, Option<u32>),
}

/// What may hold of a target.
#[derive(Debug)]
pub(super) enum Fact {
    Text(String),
    Value(Value),
    /// A class, and whether it is there.
    Class(String, bool),
    Focus(bool),
    Checked(bool),
    Visible(bool),
    Count(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Occurrence {
    /// A type, and a target that it happens in.
    Event(String, Option<String>),
    Call(String),
    Sound(String),
}

impl Occurrence {
    /// Quotes, brackets and spacing don't count: `go('map')` is `go map`.
    pub fn call(text: &str) -> Self {
        Self::Call(collapse(&text.replace(['(', ')', ',', ';', '\'', '"'], " ")))
    }
}

fn collapse(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

impl Expectation {
    /// All that one step expects. Its subject decides which other fields it may have.
    pub fn read_all(fields: &mut Fields) -> fields::Result<Vec<Self>> {
        let happened =
            |occurrence, fields: &mut Fields| Ok(vec![Self::Happened(occurrence, fields.optional("count")?)]);
        if let Some(kind) = fields.optional("event")? {
            happened(Occurrence::Event(kind, fields.optional("target")?), fields)
        } else if let Some(text) = fields.optional::<String>("call")? {
            happened(Occurrence::call(&text), fields)
        } else if let Some(name) = fields.optional("sound")? {
            happened(Occurrence::Sound(name), fields)
        } else if let Some(screen) = fields.optional("screen")? {
            let given = fields.or("state", String::from("active"))?;
            let state = SCREEN_STATES.into_iter().find(|state| state.eq_ignore_ascii_case(&given));
            Ok(vec![Self::Screen(screen, state.ok_or(format!("`state` must be one of {}", SCREEN_STATES.join(", ")))?)])
        } else if let Some(path) = fields.optional("document")? {
            Ok(vec![Self::Document(path, fields.or("visible", true)?)])
        } else if let Some(model) = fields.optional("model")? {
            Ok(vec![Self::Model { model, pointer: fields.required("pointer")?, value: fields.required("value")? }])
        } else if let Some(target) = fields.optional::<String>("target")? {
            Ok(Fact::read_all(fields)?.into_iter().map(|fact| Self::Element(target.clone(), fact)).collect())
        } else {
            Err("give a `target`, `screen`, `document`, `model`, `event`, `call` or `sound`".into())
        }
    }

    pub fn check(&self, ui: &mut Runtime, witness: &Witness) -> Result<()> {
        match self {
            Self::Element(target, fact) => fact.check(ui, target),
            Self::Screen(screen, state) => {
                let actual = SCREEN_STATES[ui.screen_state(with_screen(ui, screen)?, screen)? as usize];
                compare(&format!("the screen `{screen}`"), &json!(state), &json!(actual))
            }
            Self::Document(path, shows) => {
                let paths = Vec::from_iter(shown(ui).into_iter().filter_map(|id| ui.document_path(id).ok()));
                let is_shown =
                    paths.contains(&footlight::ProjectPath::new(path).map_err(footlight::Error::from)?.as_str());
                verdict(is_shown == *shows, &format!("`{path}` {}to show", not(*shows)), &paths.join(", "))
            }
            Self::Model { model, pointer, value } => {
                compare(&format!("`{pointer}` of the model `{model}`"), value, ui.model_value(model, pointer)?)
            }
            Self::Happened(occurrence, expected) => {
                let what = match occurrence {
                    Occurrence::Event(kind, Some(target)) => format!("the event `{kind}` in `{target}`"),
                    Occurrence::Event(kind, None) => format!("the event `{kind}`"),
                    Occurrence::Call(text) => format!("the call `{text}`"),
                    Occurrence::Sound(name) => format!("the sound `{name}`"),
                };
                let count = witness.take(occurrence);
                let holds = expected.map_or(count > 0, |expected| count == expected as usize);
                let times = |count: usize| format!("{count} time{}", if count == 1 { "" } else { "s" });
                let often = expected.map_or("at least once".into(), |expected| times(expected as usize));
                verdict(holds, &format!("{what} {often}"), &format!("it {}{}", times(count), witness.latest()))
            }
        }
    }
}

impl Fact {
    fn read_all(fields: &mut Fields) -> fields::Result<Vec<Self>> {
        let mut facts = Vec::new();
        facts.extend(fields.optional("count")?.map(Self::Count));
        facts.extend(fields.optional("visible")?.map(Self::Visible));
        facts.extend(fields.optional("text")?.map(Self::Text));
        facts.extend(fields.optional("value")?.map(Self::Value));
        facts.extend(fields.optional("checked")?.map(Self::Checked));
        facts.extend(fields.optional("focus")?.map(Self::Focus));
        for name in fields.or("class", String::new())?.split_whitespace() {
            facts.push(Self::Class(name.trim_start_matches('!').into(), !name.starts_with('!')));
        }
        fields.finish()?;
        require(
            !facts.is_empty(),
            "give the target's `text`, `value`, `class`, `focus`, `checked`, `visible` or `count`",
        )?;
        Ok(facts)
    }

    fn check(&self, ui: &mut Runtime, target: &str) -> Result<()> {
        let of_target = |what: &str| format!("{what} of `{target}`");
        match self {
            Self::Count(count) => {
                let actual = count_visible(ui, target)?;
                verdict(actual == *count as usize, &format!("{count} of `{target}`"), &actual.to_string())
            }
            Self::Visible(visible) => {
                let actual = count_visible(ui, target)?;
                let expected = format!("`{target}` {}to be visible", not(*visible));
                verdict((actual > 0) == *visible, &expected, &format!("{actual} visible"))
            }
            Self::Text(text) => {
                let actual = find(ui, target).and_then(|element| Ok(ui.text(element)?))?;
                compare(&of_target("the text"), &json!(collapse(text)), &json!(collapse(&actual)))
            }
            Self::Value(value) => {
                let actual = find(ui, target).and_then(|element| Ok(ui.value(element)?))?;
                let as_number = actual.parse::<f64>().ok().filter(|_| value.is_number());
                compare(&of_target("the value"), value, &as_number.map_or(json!(actual), Value::from))
            }
            Self::Class(name, has) => {
                let (element, expected) =
                    (find(ui, target)?, format!("`{target}` {}to have the class `{name}`", not(*has)));
                verdict(ui.has_class(element, name)? == *has, &expected, &describe(ui, element))
            }
            Self::Checked(checked) => {
                let actual = find(ui, target).and_then(|element| Ok(ui.has_pseudo_class(element, "checked")?))?;
                let expected = format!("`{target}` {}to be checked", not(*checked));
                verdict(actual == *checked, &expected, &format!("it {}checked", not(actual)))
            }
            Self::Focus(has) => {
                let holds = (Some(find(ui, target)?) == ui.focused()) == *has;
                let actual = ui.focused().map_or("no focus".into(), |id| format!("the focus on {}", describe(ui, id)));
                verdict(holds, &format!("`{target}` {}to have the focus", not(*has)), &actual)
            }
        }
    }
}

fn count_visible(ui: &mut Runtime, target: &str) -> Result<usize> {
    let all = find_all(ui, &shown(ui), target)?;
    Ok(all.into_iter().filter(|&element| ui.is_displayed(element) == Ok(true)).count())
}

fn not(holds: bool) -> &'static str {
    if holds { "" } else { "not " }
}

fn verdict(holds: bool, expected: &str, actual: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(format!("expected {expected}, but found {actual}").into()) }
}

fn compare(what: &str, expected: &Value, actual: &Value) -> Result<()> {
    verdict(is_same(expected, actual), &format!("{what} to be {expected}"), &actual.to_string())
}

/// As JSON's equality, but 1 is 1.0.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| is_same(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            let has = |(name, one)| other.get::<String>(name).is_some_and(|other| is_same(one, other));
            one.len() == other.len() && one.iter().all(has)
        }
        _ => one == other,
    }
}
