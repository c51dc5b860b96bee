//! Values as they are declared, before units are resolved.
//!
//! Transforms, filters and decorators are all lists of calls, so one routine prints them and one interpolates them.

use std::f32::consts::PI;
use std::fmt;
use std::rc::Rc;

use footlight_paint::{Color, Vec2};

use crate::syntax::Signature;
use crate::{Animation, ContentPiece, Formula, ImageSource, Length, List, Math, Transition};

/// The declared value of one property. It prints as RCSS.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An optional argument that was left out.
    Absent,
    /// One of the property's keywords.
    Keyword(&'static str),
    /// A number and its unit. 50% is 0.5.
    Number(f32, Unit),
    /// A blend of pixels and a percentage.
    Sum {
        /// The fixed part.
        px: f32,
        /// The part that scales with the base.
        percent: f32,
    },
    /// An expression of lengths or percentages.
    Math(Rc<Math>),
    /// The value of `content`. With no pieces, it is `none`.
    Content(List<ContentPiece>),
    /// A colour.
    Color(Color),
    /// A name, string or path, and the file that it was written in.
    Text(ImageSource),
    /// Values side by side. With none, it is the keyword `none`.
    Spaced(Rc<[Value]>),
    /// Values separated by commas. With none, it is the keyword `none`.
    Commas(Rc<[Value]>),
    /// The names of a grid line, in brackets.
    Names(Rc<[Value]>),
    /// A function, with a value for each of its parameters.
    Call(&'static Signature, Rc<[Value]>),
    /// The value of `transition`.
    Transitions(List<Transition>),
    /// The value of `animation`.
    Animations(List<Animation>),
}

impl Value {
    /// The members of a list or the arguments of a call.
    pub(crate) fn items(&self) -> &[Value] {
        match self {
            Self::Spaced(items) | Self::Commas(items) | Self::Call(_, items) => items,
            _ => &[],
        }
    }

    pub(crate) fn item(&self, index: usize) -> &Value {
        self.items().get(index).unwrap_or(&Self::Absent)
    }

    /// The number as it is written, less its fraction: RmlUi's font effects take that for pixels, whatever the unit.
    pub(crate) fn whole_number(&self, units: &Units) -> f32 {
        if let Self::Number(number, _) = self { *number } else { units.scalar(self) }.trunc()
    }

    /// The keyword, or nothing if this is another kind of value.
    pub(crate) fn keyword(&self) -> &'static str {
        if let Self::Keyword(keyword) = self { keyword } else { "" }
    }
}

impl From<Length> for Value {
    fn from(length: Length) -> Self {
        match length {
            Length::Auto => Self::Keyword("auto"),
            Length::Px(px) => Self::Number(px, Unit::Px),
            Length::Percent(percent) => Self::Number(percent, Unit::Percent),
            Length::Sum { px, percent } => Self::Sum { px, percent },
            Length::Formula(formula) => formula.math().map_or(Self::Absent, Self::Math),
        }
    }
}

/// The unit of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Unit {
    None,
    Percent,
    Px,
    Dp,
    Em,
    Rem,
    Vw,
    Vh,
    In,
    Cm,
    Mm,
    Pt,
    Pc,
    Deg,
    Rad,
    Seconds,
    /// `x`, of a resolution.
    Times,
    /// `fr`, of a grid track.
    Fraction,
}

const SUFFIXES: [(&str, Unit); 18] = [
    ("", Unit::None),
    ("%", Unit::Percent),
    ("px", Unit::Px),
    ("dp", Unit::Dp),
    ("em", Unit::Em),
    ("rem", Unit::Rem),
    ("vw", Unit::Vw),
    ("vh", Unit::Vh),
    ("in", Unit::In),
    ("cm", Unit::Cm),
    ("mm", Unit::Mm),
    ("pt", Unit::Pt),
    ("pc", Unit::Pc),
    ("deg", Unit::Deg),
    ("rad", Unit::Rad),
    ("s", Unit::Seconds),
    ("x", Unit::Times),
    ("fr", Unit::Fraction),
];

/// The units that RmlUi lacks, each with how many of another it is.
pub(crate) const CSS_UNITS: [(&str, f64, Unit); 3] =
    [("ms", 0.001, Unit::Seconds), ("turn", 360.0, Unit::Deg), ("grad", 0.9, Unit::Deg)];

impl Unit {
    /// A number with a suffix, in the unit that it is kept in.
    pub(crate) fn measure(number: f32, suffix: &str) -> Option<(f32, Self)> {
        Self::from_suffix(suffix).map(|unit| (number, unit)).or_else(|| {
            let &(_, factor, unit) = CSS_UNITS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(suffix))?;
            Some(((f64::from(number) * factor) as f32, unit))
        })
    }

    pub(crate) fn from_suffix(suffix: &str) -> Option<Self> {
        SUFFIXES.iter().find(|(name, _)| name.eq_ignore_ascii_case(suffix)).map(|&(_, unit)| unit)
    }

    pub(crate) fn is_length(self) -> bool {
        (Self::Px as u8..=Self::Pc as u8).contains(&(self as u8))
    }

    pub(crate) fn is_angle(self) -> bool {
        matches!(self, Self::Deg | Self::Rad)
    }
}

/// What relative units measure, at one element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    /// The size of `1em`.
    pub font_size: f32,
    /// The size of `1rem`.
    pub root_font_size: f32,
    /// The size of `1dp`.
    pub dp_ratio: f32,
    /// The size of `100vw` and `100vh`.
    pub viewport: Vec2,
}

impl Units {
    /// The initial `font-size`.
    pub const INITIAL_FONT_SIZE: f32 = 12.0;
    /// Numbers are kept within this of zero, so that sums and products of them stay finite.
    pub const LIMIT: f32 = 1e9;

    /// A length in pixels, an angle in radians, and any other number as it is.
    pub(crate) fn scalar(&self, value: &Value) -> f32 {
        let (number, unit) = match value {
            &Value::Number(number, unit) => (number, unit),
            Value::Math(math) => return math.evaluate(self, 0.0),
            _ => return 0.0,
        };
        let inch = 96.0 * self.dp_ratio;
        let scalar = match unit {
            Unit::None | Unit::Percent | Unit::Px | Unit::Rad | Unit::Seconds | Unit::Times | Unit::Fraction => number,
            Unit::Dp => number * self.dp_ratio,
            Unit::Em => number * self.font_size,
            Unit::Rem => number * self.root_font_size,
            Unit::Vw => number * self.viewport.x / 100.0,
            Unit::Vh => number * self.viewport.y / 100.0,
            Unit::In => number * inch,
            Unit::Cm => number * inch / 2.54,
            Unit::Mm => number * inch / 25.4,
            Unit::Pt => number * inch / 72.0,
            Unit::Pc => number * inch / 6.0,
            Unit::Deg => number * (PI / 180.0),
        };
        scalar.clamp(-Self::LIMIT, Self::LIMIT)
    }

    /// A length or percentage; the keywords of a position as percentages; and anything else as `auto`.
    pub fn length(&self, value: &Value) -> Length {
        // With no style to own it, a formula stays for good. Equal ones are stored once.
        self.length_kept_by(value, &mut std::mem::forget)
    }

    /// The same, handing to `keep` what a [`Length::Formula`] depends on.
    #[inline]
    pub(crate) fn length_kept_by(&self, value: &Value, keep: &mut dyn FnMut(Formula)) -> Length {
        match *value {
            Value::Math(ref math) => math.linear(self).unwrap_or_else(|| {
                let formula = Formula::new(math.in_pixels(self));
                let length = Length::Formula(formula.id());
                keep(formula);
                length
            }),
            Value::Number(percent, Unit::Percent) => Length::Percent(percent),
            Value::Number(..) => Length::Px(self.scalar(value)),
            Value::Sum { px, percent } => Length::Sum { px, percent },
            Value::Keyword("left" | "top") => Length::Percent(0.0),
            Value::Keyword("center") => Length::Percent(0.5),
            Value::Keyword("right" | "bottom") => Length::Percent(1.0),
            _ => Length::Auto,
        }
    }
}

impl Default for Units {
    fn default() -> Self {
        let font_size = Self::INITIAL_FONT_SIZE;
        Self { font_size, root_font_size: font_size, dp_ratio: 1.0, viewport: Vec2::ZERO }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => Ok(()),
            Self::Keyword(keyword) => f.write_str(keyword),
            &Self::Number(number, unit) => {
                let number = f64::from(number) * if unit == Unit::Percent { 100.0 } else { 1.0 };
                // Adding zero drops the sign of a negative zero.
                write!(f, "{}{}", (number * 1e4).round() / 1e4 + 0.0, SUFFIXES[unit as usize].0)
            }
            &Self::Sum { px, percent } => {
                write!(f, "calc({} + {})", Self::Number(px, Unit::Px), Self::Number(percent, Unit::Percent))
            }
            Self::Math(math) => math.fmt(f),
            Self::Content(pieces) => write_list(f, &mut pieces.iter().map(|piece| piece as _), " ", "none"),
            Self::Color(Color { r, g, b, a: 255 }) => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            Self::Color(Color { r, g, b, a }) => write!(f, "#{r:02x}{g:02x}{b:02x}{a:02x}"),
            Self::Text(ImageSource { name, .. }) => {
                let text = name.as_str();
                if text.chars().all(|c| c.is_alphanumeric() || "-_./#".contains(c)) {
                    f.write_str(text)
                } else {
                    write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
                }
            }
            Self::Spaced(items) => write_list(f, &mut present(items), " ", "none"),
            Self::Names(names) => write!(f, "[{}]", Self::Spaced(names.clone())),
            Self::Commas(items) => write_list(f, &mut present(items), ", ", "none"),
            Self::Call(signature, arguments) => {
                write!(f, "{}(", signature.name)?;
                write_list(f, &mut present(arguments), ", ", "")?;
                f.write_str(")")
            }
            Self::Transitions(list) => write_list(f, &mut list.iter().map(|entry| entry as _), ", ", "none"),
            Self::Animations(list) => write_list(f, &mut list.iter().map(|entry| entry as _), ", ", "none"),
        }
    }
}

fn present(values: &[Value]) -> impl Iterator<Item = &dyn fmt::Display> {
    values.iter().filter(|value| **value != Value::Absent).map(|value| value as _)
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    items: &mut dyn Iterator<Item = &dyn fmt::Display>,
    separator: &str,
    if_empty: &str,
) -> fmt::Result {
    let Some(first) = items.next() else { return f.write_str(if_empty) };
    first.fmt(f)?;
    for item in items {
        write!(f, "{separator}{item}")?;
    }
    Ok(())
}
