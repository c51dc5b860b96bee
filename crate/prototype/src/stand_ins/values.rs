//! Chooses one value: of the kind that its uses call for, plausible for its name, and opening the most markup.

use std::cmp::Ordering;

use footlight::project::Atom;
use footlight::standing_in::{Role, Test};
use footlight::{Image, ProjectPath, Runtime, Value};

use super::samples::{Words, color};
use super::specimen::is_image;
use crate::data::number;

/// A chequered square, for a picture whose file only the game knows.
const PLACEHOLDER: &str = "/.footlight/placeholder.png";
/// The most tests of one value that are weighed.
const MAX_TESTS: usize = 64;

/// What a picture could be.
pub(super) struct Pictures<'a> {
    pub files: &'a [ProjectPath],
    pub sprites: &'a [Atom],
    pub document: ProjectPath,
}

/// Where a value is.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub name: &'a str,
    /// The name of what it is a member of.
    pub owner: &'a str,
    /// Which row of a list it is in.
    pub row: Option<usize>,
    pub pictures: &'a Pictures<'a>,
}

pub(super) fn provide_placeholder(ui: &mut Runtime) {
    const SIDE: u32 = 32;
    let shades =
        (0..SIDE * SIDE).map(|index| if (index % SIDE / 8 + index / SIDE / 8).is_multiple_of(2) { 112 } else { 144 });
    if let Ok(image) =
        Image::from_premultiplied(SIDE, SIDE, shades.flat_map(|shade| [shade, shade, shade, 255]).collect())
    {
        ui.set_image(&PLACEHOLDER[1..], image).ok();
    }
}

pub(super) fn choose(roles: &[Role], spot: Spot) -> Value {
    let words = Words::of(spot.name, spot.owner, spot.row);
    let tests: Vec<_> = roles
        .iter()
        .filter_map(|role| if let Role::Test(test) = role { Some(test) } else { None })
        .take(MAX_TESTS)
        .collect();
    let exact = roles.iter().find_map(|role| exact(role, spot, &words));
    let plausible = exact.clone().unwrap_or_else(|| plausible(roles, &tests, spot, &words));
    // A picture or a style that passes a test is worth less than one that can be shown.
    if exact.is_some() && roles.iter().any(|role| matches!(role, Role::Style(_) | Role::Attribute(..))) {
        return plausible;
    }
    let worth = |test: &Test, value: &Value| if passes(test, value) { weight(test, &words) } else { 0 };
    let score = |value: &Value| tests.iter().map(|test| worth(test, value)).sum::<usize>();
    let mut candidates = vec![plausible.clone()];
    candidates.extend(tests.iter().flat_map(|test| passing(test, &plausible)));
    let best = candidates.iter().rev().max_by_key(|value| score(value)).unwrap_or(&plausible);

    // The rows after the first take turns at the tests that the best value fails.
    let mut others: Vec<&Value> = Vec::new();
    for test in tests.iter().filter(|test| weight(test, &words) > 0) {
        if !others.iter().chain([&best]).any(|value| passes(test, value)) {
            others.extend(candidates.iter().find(|value| passes(test, value)));
        }
    }
    spot.row.and_then(|row| others.get(row.checked_sub(1)?)).unwrap_or(&best).to_owned().clone()
}

/// The value for a use that only some values suit.
fn exact(role: &Role, spot: Spot, words: &Words) -> Option<Value> {
    let row = spot.row.unwrap_or(0);
    match role {
        &Role::Slider { min, max, step } => {
            let offset = (max - min) * words.fraction();
            let stepped = if step > 0.0 { (offset / step).round() * step } else { offset };
            Some(number(((min + stepped) * 1000.0).round() / 1000.0))
        }
        Role::Like(value) if value.is_boolean() => Some(row.is_multiple_of(2).into()),
        Role::Like(value) => Some(value.clone()),
        Role::Style(property) => Some(style(property.as_str(), words, row)),
        Role::Attribute(name, before, after) => {
            let middle = |whole: &'static str| whole.strip_prefix(before.as_str())?.strip_suffix(after.as_str());
            let (Pictures { files, sprites, document }, is_whole) =
                (spot.pictures, before.is_empty() && after.is_empty());
            let choices: Vec<_> = match name.as_str() {
                "sprite" => sprites.iter().filter_map(|sprite| middle(sprite.as_str())).collect(),
                "src" if is_whole => vec![PLACEHOLDER],
                "src" => {
                    let start = document.resolve(&format!("{before}_")).ok()?.as_str().strip_suffix('_')?;
                    let rests = files
                        .iter()
                        .filter(|&&file| is_image(file))
                        .filter_map(|file| file.as_str().strip_prefix(start));
                    rests.filter_map(|rest| rest.strip_suffix(after.as_str())).collect()
                }
                "max" if is_whole => return Some(100.into()),
                "min" if is_whole => return Some(0.into()),
                "step" | "colspan" | "rowspan" if is_whole => return Some(1.into()),
                "width" | "height" if is_whole => return Some(64.into()),
                "id" | "class" | "for" | "name" => return Some(format!("{}{row}", spot.name).into()),
                "style" if is_whole => return Some("".into()),
                _ => return None,
            };
            Some((*choices.get(row.checked_rem(choices.len())?)?).into())
        }
        _ => None,
    }
}

fn style(property: &str, words: &Words, row: usize) -> Value {
    let ends = |endings: &[&str]| endings.iter().any(|ending| property.ends_with(ending));
    match property {
        _ if ends(&["color", "background"]) => color(row),
        "opacity" | "z-index" | "flex-grow" | "flex-shrink" | "flex" | "line-height" => 1.into(),
        "display" => "block".into(),
        "visibility" | "overflow" => "visible".into(),
        "text-align" => "left".into(),
        "font-weight" | "font-style" => "normal".into(),
        "font-size" => "1em".into(),
        "font-family" => crate::fonts::SUBSTITUTE.into(),
        "width" | "height" | "max-width" | "max-height" | "flex-basis" => {
            format!("{}%", (words.fraction() * 100.0).round()).into()
        }
        "left" | "top" | "right" | "bottom" => format!("{}dp", 24 + 48 * row).into(),
        _ if ends(&[
            "width", "height", "radius", "gap", "spacing", "margin", "padding", "left", "top", "right", "bottom",
        ]) =>
        {
            "4dp".into()
        }
        _ => "none".into(),
    }
}

/// What the name suggests, among the values of the kind that the uses suggest.
fn plausible(roles: &[Role], tests: &[&Test], spot: Spot, words: &Words) -> Value {
    let literal = tests.iter().find_map(|test| test.literal.as_ref());
    let is_only_tested = !roles.is_empty() && roles.iter().all(|role| matches!(role, Role::Test(_)));
    match literal {
        _ if roles.contains(&Role::Fraction) => number(words.fraction()),
        Some(Value::String(_)) => words.text(),
        Some(Value::Number(_)) => words.number(),
        Some(_) => words.flag().into(),
        None if roles.contains(&Role::Number) => words.number(),
        None if roles.contains(&Role::Index) => {
            words.any().filter(Value::is_string).unwrap_or_else(|| spot.row.unwrap_or(1).into())
        }
        None if is_only_tested => words.flag().into(),
        None if !tests.is_empty() => words.any().filter(Value::is_number).unwrap_or_else(|| words.flag().into()),
        None => words.any().unwrap_or_else(|| words.text()),
    }
}

/// How much it matters that a test is passed.
fn weight(test: &Test, words: &Words) -> usize {
    let is_for_nothing =
        test.wants[1] && !test.wants[2] && test.literal.as_ref().is_some_and(|each| *each == 0 || *each == "");
    match test.weight {
        // "No saves yet" would be untrue beside the rows that are made up.
        _ if is_for_nothing && words.is_count() => 0,
        // Of the classes that stand for a value's states, one should be set.
        0 => usize::from(test.literal.is_some() && test.wants == [false, true, false] && !is_for_nothing),
        nodes => 2 * nodes,
    }
}

fn as_number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::from(u8::from(*value == true)))
}

fn passes(test: &Test, value: &Value) -> bool {
    let order = match &test.literal {
        Some(literal) if literal.is_string() || value.is_string() => {
            Some(if literal == value { Ordering::Equal } else { Ordering::Greater })
        }
        literal => as_number(value).partial_cmp(&literal.as_ref().map_or(0.0, as_number)),
    };
    order.is_some_and(|order| test.wants[(order as i8 + 1) as usize])
}

/// Values near a test's literal that pass it, of the same kind as `like`.
fn passing(test: &Test, like: &Value) -> Vec<Value> {
    let mut values = match &test.literal {
        Some(literal) if let Some(edge) = literal.as_f64() => {
            let distance = if edge.fract() == 0.0 && as_number(like).fract() == 0.0 { 1.0 } else { 0.1 };
            [edge, edge + distance, edge - distance].map(|value| number((value * 1000.0).round() / 1000.0)).into()
        }
        Some(literal) if literal.is_string() => vec![literal.clone()],
        _ if like.is_number() => vec![1.into(), 0.into()],
        _ => vec![true.into(), false.into()],
    };
    values.retain(|value| passes(test, value));
    values
}
