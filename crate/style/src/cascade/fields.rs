//! Computes the fields that hold a single value. The grammar has already checked each value's type.

use footlight_paint::Color;
use footlight_project::Atom;

use super::Context;
use crate::computed::Keyword;
use crate::{
    Animation, Clip, ImageSource, Length, LineHeight, List, Nav, TextOverflow, Transition, Unit, Units, Value,
    VerticalAlign,
};

pub(crate) fn keyword<K: Keyword>(value: &Value, _: &Context) -> K {
    keyword_index(K::NAMES, value).map(|index| K::VARIANTS[index]).unwrap_or_default()
}

fn keyword_index(names: &[&str], value: &Value) -> Option<usize> {
    names.iter().position(|name| *name == value.keyword())
}

pub(crate) fn length(value: &Value, context: &Context) -> Length {
    context.units.length_kept_by(value, &mut |formula| context.formulas.borrow_mut().push(formula.into()))
}

/// A negative maximum is the old way to write `none`.
pub(crate) fn maximum(value: &Value, context: &Context) -> Length {
    if matches!(value, Value::Number(..0.0, _)) { Length::Auto } else { extent(value, context) }
}

/// A length that no expression can make negative.
pub(crate) fn extent(value: &Value, context: &Context) -> Length {
    match (value, length(value, context)) {
        (Value::Math(_), Length::Px(px)) => Length::Px(px.max(0.0)),
        (Value::Math(math), length) if length.resolve_or_zero(0.0).min(length.resolve_or_zero(Units::LIMIT)) < 0.0 => {
            self::length(&Value::Math(math.at_least_zero().into()), context)
        }
        (_, length) => length,
    }
}

pub(crate) fn scalar(value: &Value, context: &Context) -> f32 {
    context.units.scalar(value)
}

pub(crate) fn optional_scalar(value: &Value, context: &Context) -> Option<f32> {
    matches!(value, Value::Number(..) | Value::Math(_)).then(|| scalar(value, context))
}

pub(crate) fn optional_color(value: &Value, _: &Context) -> Option<Color> {
    if let Value::Color(color) = value { Some(*color) } else { None }
}

pub(crate) fn color(value: &Value, context: &Context) -> Color {
    optional_color(value, context).unwrap_or_default()
}

pub(crate) fn image(value: &Value, _: &Context) -> Option<ImageSource> {
    if let Value::Text(source) = value { Some(*source).filter(|source| !source.name.is_empty()) } else { None }
}

pub(crate) fn name(value: &Value, context: &Context) -> Atom {
    image(value, context).map(|source| source.name).unwrap_or_default()
}

pub(crate) fn family(value: &Value, context: &Context) -> Atom {
    Atom::lowercase(name(value, context).as_str())
}

/// `context` has the parent's font size.
pub(crate) fn font_size(value: &Value, context: &Context) -> f32 {
    length(value, context).resolve_or_zero(context.units.font_size).clamp(0.0, Units::LIMIT)
}

pub(crate) fn weight(value: &Value, context: &Context) -> u16 {
    match value.keyword() {
        "normal" => 400,
        "bold" => 700,
        _ => scalar(value, context).clamp(1.0, 1000.0) as u16,
    }
}

/// A percentage is inherited as a factor, like a number; CSS would inherit the length.
pub(crate) fn line_height(value: &Value, context: &Context) -> LineHeight {
    let font_size = context.units.font_size;
    match *value {
        Value::Number(factor, Unit::None | Unit::Percent) => {
            LineHeight { px: factor * font_size, factor: Some(factor) }
        }
        _ => LineHeight { px: extent(value, context).resolve_or_zero(font_size), factor: None },
    }
}

/// Borders are whole pixels, and one that is wider than zero never vanishes.
pub(crate) fn border_width(value: &Value, context: &Context) -> f32 {
    let width = scalar(value, context);
    if width > 0.0 { width.round().max(1.0) } else { 0.0 }
}

/// Radii lose their fraction.
pub(crate) fn radius(value: &Value, context: &Context) -> f32 {
    scalar(value, context).max(0.0).trunc()
}

pub(crate) fn perspective(value: &Value, context: &Context) -> Option<f32> {
    optional_scalar(value, context).filter(|distance| *distance > 0.0)
}

pub(crate) fn vertical_align(value: &Value, context: &Context) -> VerticalAlign {
    match value.keyword() {
        "baseline" => VerticalAlign::Baseline,
        "middle" => VerticalAlign::Middle,
        "sub" => VerticalAlign::Sub,
        "super" => VerticalAlign::Super,
        "text-top" => VerticalAlign::TextTop,
        "text-bottom" => VerticalAlign::TextBottom,
        "top" => VerticalAlign::Top,
        "center" => VerticalAlign::Center,
        "bottom" => VerticalAlign::Bottom,
        _ => VerticalAlign::Length(length(value, context).resolve_or_zero(context.line_height)),
    }
}

pub(crate) fn text_overflow(value: &Value, context: &Context) -> TextOverflow {
    match value.keyword() {
        "clip" => TextOverflow::Clip,
        "ellipsis" => TextOverflow::Ellipsis,
        _ => TextOverflow::String(name(value, context)),
    }
}

pub(crate) fn clip(value: &Value, context: &Context) -> Clip {
    match (value.keyword(), scalar(value, context) as u8) {
        ("none", _) => Clip::None,
        ("always", _) => Clip::Always,
        (_, 0) => Clip::Auto,
        (_, count) => Clip::Number(count),
    }
}

pub(crate) fn nav(value: &Value, context: &Context) -> Nav {
    match value.keyword() {
        "none" => Nav::None,
        "auto" => Nav::Auto,
        "horizontal" => Nav::Horizontal,
        "vertical" => Nav::Vertical,
        _ => Nav::Id(Atom::new(name(value, context).as_str().trim_start_matches('#'))),
    }
}

pub(crate) fn transitions(value: &Value, _: &Context) -> List<Transition> {
    if let Value::Transitions(list) = value { list.clone() } else { List::default() }
}

pub(crate) fn animations(value: &Value, _: &Context) -> List<Animation> {
    if let Value::Animations(list) = value { list.clone() } else { List::default() }
}
