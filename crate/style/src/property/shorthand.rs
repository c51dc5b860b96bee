//! Shorthands. Unlike those of CSS, all but `flex` and the grid's leave alone the properties that they give no value for.

use footlight_project::ProjectPath;

use super::Property::{self, *};
use crate::error::{Parsed, StyleError};
use crate::syntax::{Word, box_sides, grid};
use crate::{Declarations, Unit, Value};

pub(super) struct Shorthand {
    pub name: &'static str,
    shape: Shape,
    pub properties: &'static [Property],
}

/// How the words of a value are shared out.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// One to four values, clockwise.
    Sides,
    /// Each word goes to the next property that takes it.
    InOrder,
    /// The last word stands for the remaining properties too.
    Repeat,
    /// A width and a colour, for each pair of properties.
    Borders,
    Flex,
    /// Grid lines between slashes.
    Placement,
    /// Rows, a slash and columns.
    Grid,
}

const fn shorthand(name: &'static str, shape: Shape, properties: &'static [Property]) -> Shorthand {
    Shorthand { name, shape, properties }
}

#[rustfmt::skip]
pub(super) static SHORTHANDS: &[Shorthand] = &[
    shorthand("margin", Shape::Sides, &[MarginTop, MarginRight, MarginBottom, MarginLeft]),
    shorthand("padding", Shape::Sides, &[PaddingTop, PaddingRight, PaddingBottom, PaddingLeft]),
    shorthand("inset", Shape::Sides, &[Top, Right, Bottom, Left]),
    shorthand("border-width", Shape::Sides, &[BorderTopWidth, BorderRightWidth, BorderBottomWidth, BorderLeftWidth]),
    shorthand("border-color", Shape::Sides, &[BorderTopColor, BorderRightColor, BorderBottomColor, BorderLeftColor]),
    shorthand("border-radius", Shape::Sides, &[
        BorderTopLeftRadius, BorderTopRightRadius, BorderBottomRightRadius, BorderBottomLeftRadius,
    ]),
    shorthand("border-top", Shape::Borders, &[BorderTopWidth, BorderTopColor]),
    shorthand("border-right", Shape::Borders, &[BorderRightWidth, BorderRightColor]),
    shorthand("border-bottom", Shape::Borders, &[BorderBottomWidth, BorderBottomColor]),
    shorthand("border-left", Shape::Borders, &[BorderLeftWidth, BorderLeftColor]),
    shorthand("border", Shape::Borders, &[
        BorderTopWidth, BorderTopColor, BorderRightWidth, BorderRightColor,
        BorderBottomWidth, BorderBottomColor, BorderLeftWidth, BorderLeftColor,
    ]),
    shorthand("background", Shape::InOrder, &[BackgroundColor]),
    shorthand("font", Shape::InOrder, &[FontStyle, FontWeight, FontSize, FontFamily]),
    shorthand("overflow", Shape::Repeat, &[OverflowX, OverflowY]),
    shorthand("gap", Shape::Repeat, &[RowGap, ColumnGap]),
    shorthand("grid-gap", Shape::Repeat, &[RowGap, ColumnGap]),
    shorthand("nav", Shape::Sides, &[NavUp, NavRight, NavDown, NavLeft]),
    shorthand("flex", Shape::Flex, &[FlexGrow, FlexShrink, FlexBasis]),
    shorthand("flex-flow", Shape::InOrder, &[FlexDirection, FlexWrap]),
    shorthand("place-items", Shape::Repeat, &[AlignItems, JustifyItems]),
    shorthand("place-self", Shape::Repeat, &[AlignSelf, JustifySelf]),
    shorthand("place-content", Shape::Repeat, &[AlignContent, JustifyContent]),
    shorthand("grid-row", Shape::Placement, &[GridRowStart, GridRowEnd]),
    shorthand("grid-column", Shape::Placement, &[GridColumnStart, GridColumnEnd]),
    shorthand("grid-area", Shape::Placement, &[GridRowStart, GridColumnStart, GridRowEnd, GridColumnEnd]),
    shorthand("grid-template", Shape::Grid, &[GridTemplateRows, GridTemplateColumns, GridTemplateAreas]),
    shorthand("grid", Shape::Grid, &[
        GridTemplateRows, GridTemplateColumns, GridTemplateAreas, GridAutoRows, GridAutoColumns, GridAutoFlow,
    ]),
    shorthand("transform-origin", Shape::InOrder, &[TransformOriginX, TransformOriginY, TransformOriginZ]),
    shorthand("perspective-origin", Shape::InOrder, &[PerspectiveOriginX, PerspectiveOriginY]),
];

impl Shorthand {
    /// Sets the properties that `words` give values for. On an error those before it stay set, as in RmlUi.
    pub fn expand(&self, words: &[Word], base: ProjectPath, into: &mut Declarations) -> Parsed<()> {
        let properties = self.properties;
        let Some(last) = words.last() else { return Err(StyleError::value("the value is missing")) };
        match self.shape {
            Shape::Sides => {
                for (&property, word) in properties.iter().zip(box_sides(words)?) {
                    into.set(property, property.grammar().parse(&[word], base)?);
                }
            }
            Shape::InOrder => in_order(properties, words, base, into)?,
            Shape::Borders => {
                let results = properties.chunks(2).map(|side| in_order(side, words, base, into));
                results.fold(Ok(()), Result::and)?;
            }
            Shape::Repeat if words.len() > properties.len() => return Err(last.unexpected()),
            Shape::Repeat => {
                for (index, &property) in properties.iter().enumerate() {
                    into.set(property, property.grammar().parse(&[*words.get(index).unwrap_or(last)], base)?);
                }
            }
            Shape::Placement => into.merge(&grid::placement(properties, words, base)?),
            Shape::Grid => into.merge(&grid::whole_grid(properties, words, base)?),
            Shape::Flex => {
                let none = words[0].is("none");
                let factor = Value::Number(if none { 0.0 } else { 1.0 }, Unit::None);
                into.set(FlexGrow, factor.clone());
                into.set(FlexShrink, factor);
                into.set(FlexBasis, if none { Value::Keyword("auto") } else { Value::Number(0.0, Unit::Px) });
                in_order(properties, &words[usize::from(none)..], base, into)?;
            }
        }
        Ok(())
    }

    /// The shorthand's value as RCSS; empty if it cannot express these values.
    pub fn collapse(&self, value_of: &dyn Fn(Property) -> Value) -> String {
        let values: Vec<_> = self.properties.iter().map(|&property| value_of(property)).collect();
        let repeats = |period: usize| values.chunks(period).all(|chunk| chunk == &values[..period]);
        let count = match self.shape {
            Shape::Sides | Shape::Repeat if repeats(1) => 1,
            Shape::Sides | Shape::Borders if repeats(2) => 2,
            Shape::Grid if values[2..].iter().zip(&self.properties[2..]).all(|(value, of)| *value == of.initial()) => {
                return format!("{} / {}", values[0], values[1]);
            }
            Shape::Placement => return values.iter().map(Value::to_string).collect::<Vec<_>>().join(" / "),
            Shape::Borders | Shape::Grid => return String::new(),
            _ => values.len(),
        };
        Value::Spaced(values[..count].into()).to_string()
    }
}

fn in_order(properties: &[Property], words: &[Word], base: ProjectPath, into: &mut Declarations) -> Parsed<()> {
    if let Some(extra) = words.get(properties.len()) {
        let hint = words.iter().find(|word| word.is("solid")).unwrap_or(extra);
        return Err(hint.unexpected());
    }
    let mut remaining = properties.iter();
    for word in words {
        let taken = remaining.find_map(|&property| Some((property, property.grammar().accept(word, base)?)));
        let (property, value) = taken.ok_or_else(|| word.unexpected())?;
        into.set(property, value);
    }
    Ok(())
}
