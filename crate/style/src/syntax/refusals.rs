//! Decorators and font effects whose arguments each read well, but which together mean nothing. RmlUi draws none of them.

use footlight_paint::Vec2;

use crate::error::{Parsed, StyleError};
use crate::{Unit, Units, Value};

/// The most colour stops in one gradient. Each pixel may have to look at all of them.
const MAX_STOPS: usize = 256;

fn refuse_if(wrong: bool, cause: &str) -> Parsed<()> {
    if wrong { Err(StyleError::value(cause)) } else { Ok(()) }
}

/// Checks the arguments in a decorator's parentheses, where no image may be left out.
pub(super) fn check_inline_decorator(name: &str, arguments: &[Value]) -> Parsed<()> {
    let lacks_image = name.starts_with("tiled-") && arguments.iter().any(|tile| *tile.item(0) == Value::Absent);
    refuse_if(lacks_image, "an image is missing; `auto` mirrors the opposite one")?;
    check_decorator(name, arguments)
}

/// Checks a decorator's arguments, however they were given.
pub(super) fn check_decorator(name: &str, arguments: &[Value]) -> Parsed<()> {
    match (name.trim_start_matches("repeating-"), arguments) {
        ("tiled-horizontal" | "tiled-vertical" | "tiled-box", tiles) => check_tiles(tiles),
        ("linear-gradient", [_, stops]) => check_stops(stops, Unit::is_angle, "a stop can't be at an angle"),
        ("radial-gradient", [shape, stops]) => {
            let is_circle = shape.item(0).keyword() == "circle";
            let wrong = match (shape.item(1), shape.item(2)) {
                (Value::Number(_, Unit::Percent), Value::Absent) => is_circle || *shape.item(0) == Value::Absent,
                (_, Value::Number(..)) => is_circle,
                _ => false,
            };
            refuse_if(wrong, "a circle's size is one length, and no percentage")?;
            check_stops(stops, Unit::is_angle, "a stop can't be at an angle")
        }
        ("conic-gradient", [_, stops]) => check_stops(stops, Unit::is_length, "a stop can't be at a length"),
        _ => Ok(()),
    }
}

/// The opposite of a tile is as far from the last as it is from the first, so the centre is its own.
fn check_tiles(tiles: &[Value]) -> Parsed<()> {
    let is_corner = |index: usize| tiles.len() == 9 && index.is_multiple_of(2);
    let mut pairs = tiles.iter().zip(tiles.iter().rev()).enumerate();
    let lacks_image =
        pairs.any(|(index, (own, opposite))| !names_image(own) && (is_corner(index) || !names_image(opposite)));
    refuse_if(lacks_image, "the centre, each corner, and one of each two opposite sides must have an image")
}

/// Whether a tile has an image of its own, rather than `auto` or nothing.
pub(crate) fn names_image(tile: &Value) -> bool {
    matches!(tile.item(0), Value::Text(source) if !matches!(source.name.as_str(), "" | "auto"))
}

fn check_stops(stops: &Value, is_wrong: fn(Unit) -> bool, cause: &str) -> Parsed<()> {
    if stops.items().len() > MAX_STOPS {
        return Err(StyleError::value(format!("a gradient has at most {MAX_STOPS} colour stops")));
    }
    let is_misplaced = |stop: &Value| matches!(*stop.item(1), Value::Number(at, unit) if at != 0.0 && is_wrong(unit));
    refuse_if(stops.items().iter().any(is_misplaced), cause)
}

/// Checks the arguments in a font effect's parentheses.
pub(super) fn check_font_effect(name: &str, arguments: &Value) -> Parsed<()> {
    // An expression is judged with a viewport large enough for any `vw` to count.
    let units = Units { viewport: Vec2::splat(Units::LIMIT), ..Units::default() };
    let [first, second] = [0, 1].map(|index| arguments.item(index).whole_number(&units));
    match name {
        "outline" | "blur" => refuse_if(first < 1.0, "the width must be at least 1, in any unit"),
        "glow" => refuse_if(first < 0.0 || first.max(second) < 1.0, "a width must be at least 1, in any unit"),
        _ => Ok(()),
    }
}
