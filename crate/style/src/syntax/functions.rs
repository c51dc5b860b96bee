//! The signatures of transforms, filters, font effects and decorators, and the properties that list them.

use std::rc::Rc;

use footlight_project::ProjectPath;

use super::refusals::{check_decorator, check_font_effect, check_inline_decorator};
use super::{Grammar, Slot, Types, Word, WordKind, between_commas, box_sides, words};
use crate::computed::Keyword;
use crate::error::{Parsed, StyleError};
use crate::{ImageFit, ImageOrientation, PaintArea, RadialExtent, Value};

/// A function's name and its parameters, which commas separate.
#[derive(Debug)]
pub struct Signature {
    pub(crate) name: &'static str,
    pub(crate) parameters: &'static [Slot],
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub(super) const fn function(name: &'static str, parameters: &'static [Slot]) -> Signature {
    Signature { name, parameters }
}

const fn spaced(name: &'static str, slots: &'static [Slot]) -> Slot {
    Slot::required(name, Grammar::Sequence(slots))
}

const fn length(name: &'static str, initial: &'static str) -> Slot {
    Slot::optional(name, Grammar::LENGTH, initial)
}

const fn color(name: &'static str, initial: &'static str) -> Slot {
    Slot::optional(name, Grammar::COLOR, initial)
}

const fn keyword(name: &'static str, keywords: &'static [&'static str]) -> Slot {
    Slot::optional(name, Grammar::keywords(keywords), "")
}

const NUMBER: Slot = Slot::required("number", Grammar::NUMBER);
const LENGTH: Slot = Slot::required("length", Grammar::LENGTH);
const OFFSET: Slot = Slot::required("offset", Grammar::LENGTH_PERCENTAGE);
const ANGLE: Slot = Slot::required("angle", Grammar::ANGLE);

static TRANSFORMS: &[Signature] = &[
    function("translate", &[OFFSET, OFFSET]),
    function("translateX", &[OFFSET]),
    function("translateY", &[OFFSET]),
    function("translateZ", &[LENGTH]),
    function("translate3d", &[OFFSET, OFFSET, LENGTH]),
    function("scale", &[NUMBER, Slot::optional("number", Grammar::NUMBER, "")]),
    function("scaleX", &[NUMBER]),
    function("scaleY", &[NUMBER]),
    function("scaleZ", &[NUMBER]),
    function("scale3d", &[NUMBER; 3]),
    function("rotate", &[ANGLE]),
    function("rotateX", &[ANGLE]),
    function("rotateY", &[ANGLE]),
    function("rotateZ", &[ANGLE]),
    function("rotate3d", &[NUMBER, NUMBER, NUMBER, ANGLE]),
    function("skew", &[ANGLE, ANGLE]),
    function("skewX", &[ANGLE]),
    function("skewY", &[ANGLE]),
    function("perspective", &[LENGTH]),
    function("matrix", &[NUMBER; 6]),
    function("matrix3d", &[NUMBER; 16]),
];

const fn amount(initial: &'static str) -> Slot {
    Slot::optional("amount", Grammar::One(&[], Types::NUMBER.union(Types::PERCENTAGE)), initial)
}

const OFFSET_X: Slot = length("offset-x", "0");
const OFFSET_Y: Slot = length("offset-y", "0");

static FILTERS: &[Signature] = &[
    function("blur", &[length("sigma", "0")]),
    function("brightness", &[amount("1")]),
    function("contrast", &[amount("1")]),
    function("drop-shadow", &[spaced("", &[color("color", "black"), OFFSET_X, OFFSET_Y, length("sigma", "0")])]),
    function("grayscale", &[amount("0")]),
    function("hue-rotate", &[Slot::optional("angle", Grammar::ANGLE, "0")]),
    function("invert", &[amount("0")]),
    function("opacity", &[amount("1")]),
    function("saturate", &[amount("1")]),
    function("sepia", &[amount("0")]),
];

const TINT: Slot = color("color", "white");

static FONT_EFFECTS: &[Signature] = &[
    function("blur", &[spaced("", &[length("width", "1px"), TINT])]),
    function("glow", &[spaced("", &[length("outline", "1px"), length("blur", "-1px"), OFFSET_X, OFFSET_Y, TINT])]),
    function("outline", &[spaced("", &[length("width", "1px"), TINT])]),
    function("shadow", &[spaced("", &[OFFSET_X, OFFSET_Y, TINT])]),
];

const BOX_SHADOW: Grammar = Grammar::Sequence(&[
    color("color", "black"),
    Slot::required("horizontal offset", Grammar::LENGTH),
    Slot::required("vertical offset", Grammar::LENGTH),
    length("blur", "0"),
    length("spread", "0"),
    keyword("inset", &["inset"]),
]);

const SOURCE: Slot = Slot::optional("src", Grammar::NAME, "");
const ORIENTATION: Slot = keyword("orientation", ImageOrientation::NAMES);
const ALIGN_X: Slot = Slot::optional("align-x", Grammar::POSITION_X, "center");
const ALIGN_Y: Slot = Slot::optional("align-y", Grammar::POSITION_Y, "center");
const START_COLOR: Slot = color("start-color", "white");
const STOP_COLOR: Slot = color("stop-color", "white");
const AT: Slot = keyword("at", &["at"]);
const CENTER_X: Slot = Slot { name: "position-x", ..ALIGN_X };
const CENTER_Y: Slot = Slot { name: "position-y", ..ALIGN_Y };
const STOPS: Slot = Slot::required("color-stops", Grammar::Custom(color_stops));

const fn tile(name: &'static str) -> Slot {
    spaced(name, &[SOURCE, ORIENTATION])
}

const DIRECTION: &[Slot] = &[
    Slot::optional("angle", Grammar::ANGLE, ""),
    keyword("to", &["to"]),
    keyword("x", &["left", "right"]),
    keyword("y", &["top", "bottom"]),
];
const LINEAR: &[Slot] = &[Slot::optional("direction", Grammar::Sequence(DIRECTION), "180deg"), STOPS];
const RADIAL_SHAPE: &[Slot] = &[
    keyword("ending-shape", &["circle", "ellipse"]),
    Slot::optional("size-x", Grammar::One(RadialExtent::NAMES, Types::LENGTH_PERCENTAGE), "farthest-corner"),
    Slot::optional("size-y", Grammar::LENGTH_PERCENTAGE, ""),
    Slot { initial: Some("at"), ..AT },
    CENTER_X,
    CENTER_Y,
];
const CONIC_SHAPE: &[Slot] = &[
    Slot::optional("from", Grammar::keywords(&["from"]), "from"),
    Slot::optional("angle", Grammar::ANGLE, "0"),
    Slot { initial: Some("at"), ..AT },
    CENTER_X,
    CENTER_Y,
];
const RADIAL: &[Slot] = &[spaced("shape", RADIAL_SHAPE), STOPS];
const CONIC: &[Slot] = &[spaced("shape", CONIC_SHAPE), STOPS];
const TEXT_COLOR: Slot = Slot::optional("color", Grammar::One(&["inherit-color"], Types::COLOUR), "inherit-color");

static DECORATORS: &[Signature] = &[
    function("image", &[spaced("image", &[SOURCE, ORIENTATION, keyword("fit", ImageFit::NAMES), ALIGN_X, ALIGN_Y])]),
    function("tiled-horizontal", &[tile("left-image"), tile("center-image"), tile("right-image")]),
    function("tiled-vertical", &[tile("top-image"), tile("center-image"), tile("bottom-image")]),
    function(
        "tiled-box",
        &[
            tile("top-left-image"),
            tile("top-image"),
            tile("top-right-image"),
            tile("left-image"),
            tile("center-image"),
            tile("right-image"),
            tile("bottom-left-image"),
            tile("bottom-image"),
            tile("bottom-right-image"),
        ],
    ),
    function(
        "ninepatch",
        &[
            Slot::required("outer", Grammar::NAME),
            Slot::required("inner", Grammar::NAME),
            Slot::optional("edge", Grammar::Custom(ninepatch_edges), "0"),
        ],
    ),
    function("horizontal-gradient", &[spaced("", &[START_COLOR, STOP_COLOR])]),
    function("vertical-gradient", &[spaced("", &[START_COLOR, STOP_COLOR])]),
    function("gradient", &[spaced("", &[keyword("direction", &["horizontal", "vertical"]), START_COLOR, STOP_COLOR])]),
    function("linear-gradient", LINEAR),
    function("repeating-linear-gradient", LINEAR),
    function("radial-gradient", RADIAL),
    function("repeating-radial-gradient", RADIAL),
    function("conic-gradient", CONIC),
    function("repeating-conic-gradient", CONIC),
    function("shader", &[Slot::required("value", Grammar::NAME)]),
    function(
        "text",
        &[spaced("", &[Slot::required("text", Grammar::Custom(crate::content::label)), TEXT_COLOR, ALIGN_X, ALIGN_Y])],
    ),
    function("svg", &[spaced("", &[SOURCE, keyword("crop", &["crop-none", "crop-to-content"])])]),
];

fn find(signatures: &'static [Signature], kind: &str, name: &str) -> Parsed<&'static Signature> {
    let found = signatures.iter().find(|signature| signature.name == name);
    let code = if kind == "transform" { "invalid-value" } else { StyleError::UNSUPPORTED };
    let hint = || footlight_project::did_you_mean(name, signatures.iter().map(|signature| signature.name));
    found.ok_or_else(|| StyleError::new(code, format!("there is no {kind} named `{name}`{}", hint())))
}

pub(super) fn call(signatures: &'static [Signature], kind: &str, word: &Word, base: ProjectPath) -> Parsed<Value> {
    let WordKind::Function { name, arguments } = word.kind else { return Err(word.unexpected()) };
    let signature = find(signatures, kind, name)?;
    let arguments = signature.arguments(&words(arguments), base)?;
    match (kind, &arguments[..]) {
        ("decorator", arguments) => check_inline_decorator(name, arguments)?,
        ("font effect", [arguments]) => check_font_effect(name, arguments)?,
        _ => {}
    }
    Ok(Value::Call(signature, arguments))
}

impl Signature {
    fn arguments(&self, words: &[Word], base: ProjectPath) -> Parsed<Rc<[Value]>> {
        let mut given = between_commas(words);
        if let [shape, stops @ Slot { name: "color-stops", .. }] = self.parameters {
            let first = given.next().unwrap_or_default();
            let (shape, rest) = match shape.grammar.parse(first, base) {
                Ok(shape) => (shape, words.get(first.len() + 1..).unwrap_or_default()),
                Err(_) => (shape.fallback()?, words),
            };
            return Ok([shape, stops.grammar.parse(rest, base)?].into());
        }
        let argument = |slot: &Slot| match given.next() {
            None | Some([]) => slot.fallback(),
            Some(words) => slot.grammar.parse(words, base),
        };
        let arguments = self.parameters.iter().map(argument).collect::<Parsed<_>>()?;
        match given.next() {
            None => Ok(arguments),
            Some(_) => Err(StyleError::value(format!("`{}` has too many arguments", self.name))),
        }
    }
}

fn color_stops(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    const POSITION: Grammar = Grammar::One(&[], Types::LENGTH_PERCENTAGE.union(Types::ANGLE));
    let mut stops = Vec::new();
    for stop in between_commas(words) {
        let Some((color, positions @ ([] | [_] | [_, _]))) = stop.split_at_checked(1) else {
            return Err(StyleError::value("expected a colour stop: a colour and up to two positions"));
        };
        let color = Grammar::COLOR.parse(color, base)?;
        if positions.is_empty() {
            stops.push(Value::Spaced([color.clone(), Value::Absent].into()));
        }
        for position in positions.chunks(1) {
            stops.push(Value::Spaced([color.clone(), POSITION.parse(position, base)?].into()));
        }
    }
    Ok(Value::Commas(stops.into()))
}

fn ninepatch_edges(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    let edge = Grammar::One(&[], Types::LENGTH_PERCENTAGE.union(Types::NUMBER));
    box_sides(words)?.iter().map(|side| edge.parse(&[*side], base)).collect::<Parsed<_>>().map(Value::Spaced)
}

/// Reads each run of `items`, unless the value is `none`.
pub(super) fn list<'w, 'a: 'w>(
    words: &[Word],
    items: &mut dyn Iterator<Item = &'w [Word<'a>]>,
    read: &dyn Fn(&[Word]) -> Parsed<Value>,
) -> Parsed<Rc<[Value]>> {
    match words {
        [] => Err(StyleError::value("the value is missing")),
        [word] if word.is("none") => Ok(Rc::default()),
        _ => items.map(read).collect(),
    }
}

pub(crate) fn transforms(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    list(words, &mut words.chunks(1), &|item| call(TRANSFORMS, "transform", &item[0], base)).map(Value::Spaced)
}

pub(crate) fn filters(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    list(words, &mut words.chunks(1), &|item| call(FILTERS, "filter", &item[0], base)).map(Value::Spaced)
}

pub(crate) fn font_effects(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    let effect = |item: &[Word]| match item {
        [word] => call(FONT_EFFECTS, "font effect", word, base),
        _ => Err(StyleError::value("expected font effects with commas between them")),
    };
    list(words, &mut between_commas(words), &effect).map(Value::Commas)
}

pub(crate) fn box_shadows(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    list(words, &mut between_commas(words), &|item| BOX_SHADOW.parse(item, base)).map(Value::Commas)
}

/// Each layer is a call or the name of an `@decorator`, and then its paint area.
pub(crate) fn decorators(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    let layer = |item: &[Word]| {
        let (first, area) = item.split_first().ok_or_else(|| StyleError::value("a decorator is missing"))?;
        let decorator = match first.kind {
            WordKind::Function { .. } => call(DECORATORS, "decorator", first, base)?,
            _ => Grammar::NAME.parse(&[*first], base)?,
        };
        let area =
            if area.is_empty() { Value::Absent } else { Grammar::keywords(PaintArea::NAMES).parse(area, base)? };
        Ok(Value::Spaced([decorator, area].into()))
    };
    list(words, &mut between_commas(words), &layer).map(Value::Commas)
}

/// The body of an `@decorator` rule, which gives a decorator's arguments by name.
pub(crate) struct NamedArguments {
    signature: &'static Signature,
    values: Vec<Option<Value>>,
}

impl NamedArguments {
    pub fn of_decorator(name: &str) -> Parsed<Self> {
        let signature = find(DECORATORS, "decorator", name)?;
        Ok(Self { signature, values: vec![None; signature.parameters.len()] })
    }

    /// Sets all the arguments (`decorator`), one of them (`left-image`) or a part of one (`left-image-src`).
    pub fn set(&mut self, name: &str, text: &str, base: ProjectPath) -> Parsed<()> {
        if name == "decorator" {
            self.values = self.signature.arguments(&words(text), base)?.iter().cloned().map(Some).collect();
            return Ok(());
        }
        for (parameter, value) in self.signature.parameters.iter().zip(&mut self.values) {
            if parameter.name == name {
                *value = Some(parameter.grammar.parse_text(text, base)?);
                return Ok(());
            }
            let Grammar::Sequence(slots) = parameter.grammar else { continue };
            let part = name.strip_prefix(parameter.name).and_then(|rest| rest.strip_prefix('-')).unwrap_or(name);
            if let Some(index) = slots.iter().position(|slot| slot.name == part) {
                let mut parts: Vec<_> = match value {
                    Some(value) => value.items().to_vec(),
                    None => slots.iter().map(|slot| slot.fallback().unwrap_or(Value::Absent)).collect(),
                };
                parts[index] = slots[index].grammar.parse_text(text, base)?;
                *value = Some(Value::Spaced(parts.into()));
                return Ok(());
            }
        }
        Err(StyleError::new("unknown-property", format!("`{}` has no such property", self.signature.name)))
    }

    pub fn finish(self) -> Parsed<Value> {
        let slots = self.values.into_iter().zip(self.signature.parameters);
        let arguments = slots.map(|(value, slot)| value.map_or_else(|| slot.fallback(), Ok));
        let arguments: Rc<[Value]> = arguments.collect::<Parsed<_>>()?;
        check_decorator(self.signature.name, &arguments)?;
        Ok(Value::Call(self.signature, arguments))
    }
}
