//! Computes the grid properties and `aspect-ratio`. The grammar has already checked each value's shape.

use std::ops::Range;

use footlight_project::Atom;

use super::Context;
use super::fields::{length, name, scalar};
use crate::{
    Areas, AspectRatio, AutoFlow, Breadth, GridLine, Length, List, Repetition, Track, TrackEntry, Unit, Value,
};

pub(crate) fn template(value: &Value, context: &Context) -> List<TrackEntry> {
    let mut entries = Vec::new();
    for item in value.items() {
        match item {
            Value::Names(names) => entries.extend(names.iter().map(|each| TrackEntry::Name(name(each, context)))),
            Value::Call(signature, _) if signature.name == "repeat" => {
                let count = match item.item(0).keyword() {
                    "auto-fill" => Repetition::AutoFill,
                    "auto-fit" => Repetition::AutoFit,
                    _ => Repetition::Times((scalar(item.item(0), context).round() as u16).max(1)),
                };
                entries.push(TrackEntry::Repeat(count, template(item.item(1), context)));
            }
            _ => entries.push(TrackEntry::Track(track(item, context))),
        }
    }
    entries.into_iter().collect()
}

pub(crate) fn auto_tracks(value: &Value, context: &Context) -> List<Track> {
    value.items().iter().map(|item| track(item, context)).collect()
}

fn track(value: &Value, context: &Context) -> Track {
    const AUTO: Breadth = Breadth::Length(Length::Auto);
    match value.items() {
        [min, max] => Track { min: breadth(min, context), max: breadth(max, context) },
        [limit] => Track { min: AUTO, max: Breadth::FitContent(length(limit, context)) },
        _ => match breadth(value, context) {
            max @ Breadth::Fraction(_) => Track { min: AUTO, max },
            both => Track { min: both, max: both },
        },
    }
}

fn breadth(value: &Value, context: &Context) -> Breadth {
    match *value {
        Value::Keyword("min-content") => Breadth::MinContent,
        Value::Keyword("max-content") => Breadth::MaxContent,
        Value::Number(shares, Unit::Fraction) => Breadth::Fraction(shares.max(0.0)),
        _ => Breadth::Length(length(value, context)),
    }
}

pub(crate) fn areas(value: &Value, context: &Context) -> Areas {
    let rows: Vec<_> = value.items().iter().map(|row| name(row, context).as_str()).collect();
    Areas::from_rows(&rows).unwrap_or_default()
}

impl Areas {
    /// The areas that the strings of `grid-template-areas` draw, or why they draw none.
    pub(crate) fn from_rows(rows: &[&str]) -> Result<Self, String> {
        let mut named: Vec<(Atom, [Range<u16>; 2], usize)> = Vec::new();
        let mut width = 0;
        for (y, row) in (0..).zip(rows) {
            let cells = row.split_ascii_whitespace();
            let count = cells.clone().count();
            if count == 0 || (y > 0 && count != width) {
                return Err("every row must have the same number of cells, and at least one".into());
            }
            if count.max(rows.len()) > GridLine::LIMIT {
                return Err(format!("a template has at most {} rows and columns", GridLine::LIMIT));
            }
            width = count;
            for (x, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.bytes().all(|byte| byte == b'.')) {
                let cell = Atom::new(cell);
                let is_full = named.len() == GridLine::LIMIT;
                match named.iter_mut().rfind(|(known, ..)| *known == cell) {
                    Some((_, [columns, rows], cells)) => {
                        (*columns, rows.end) = (columns.start.min(x)..columns.end.max(x + 1), y + 1);
                        *cells += 1;
                    }
                    None if is_full => {
                        return Err(format!("a template has at most {} areas", GridLine::LIMIT));
                    }
                    None => named.push((cell, [x..x + 1, y..y + 1], 1)),
                }
            }
        }
        if let Some((name, ..)) = named.iter().find(|(_, [columns, rows], cells)| columns.len() * rows.len() != *cells)
        {
            return Err(format!("the area `{name}` is not a rectangle"));
        }
        let named = named.into_iter().map(|(name, cells, _)| (name, cells)).collect();
        Ok(Self { counts: [width as u16, rows.len() as u16], named })
    }
}

pub(crate) fn auto_flow(value: &Value, _: &Context) -> AutoFlow {
    AutoFlow { by_column: value.item(0).keyword() == "column", dense: value.item(1).keyword() == "dense" }
}

pub(crate) fn line(value: &Value, context: &Context) -> GridLine {
    GridLine {
        is_span: value.item(0).keyword() == "span",
        number: scalar(value.item(1), context).round().clamp(-(GridLine::LIMIT as f32), GridLine::LIMIT as f32) as i16,
        name: name(value.item(2), context),
    }
}

impl GridLine {
    /// The greatest line number, span and number of repetitions.
    pub const LIMIT: usize = 1000;
}

/// A ratio with a zero in it is `auto`.
pub(crate) fn aspect_ratio(value: &Value, context: &Context) -> Option<AspectRatio> {
    let ratio = scalar(value.item(1), context) / scalar(value.item(3), context);
    let is_fallback = value.item(0).keyword() == "auto";
    (ratio > 0.0 && ratio.is_finite()).then(|| AspectRatio { ratio: ratio.clamp(1e-6, 1e6), is_fallback })
}
