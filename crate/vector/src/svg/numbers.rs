//! Refuses numbers that usvg cannot bear. It cuts an arc into more curves the larger it is, without end; it panics if a
//! side of an image rounds to nothing as it is fitted to its box; and it asserts that a mitre limit is finite.

use svgtypes::{Length, LengthUnit, ViewBox};

/// The most digits before the point in a coordinate, and zeros after it in a size.
const MAX_DIGITS: usize = 10;
/// How many times larger or smaller the relative units of an element and its ancestors may make a size.
const MAX_GROWTH: f64 = 1e8;

/// Checks one attribute or declaration of a `tag`. Multiplies `growth` by what it may do to sizes.
pub(super) fn check(tag: &str, name: &str, value: &str, growth: &mut f64) -> Result<(), String> {
    let is_font = matches!(name, "font" | "font-size");
    let is_size = is_font || matches!(name, "r" | "rx" | "ry" | "width" | "height");
    // Of these, an image's box can be a part.
    let is_box = is_font || matches!(tag, "image" | "svg" | "symbol" | "use");
    let vanishes = |size: f64| is_box && size > 0.0 && size < 0.1_f64.powi(MAX_DIGITS as i32);
    let mut is_refused = match name {
        "d" => has_huge_number(value),
        "viewBox" => has_huge_number(value) || value.parse().is_ok_and(|view: ViewBox| vanishes(view.w.min(view.h))),
        "stroke-miterlimit" => lengths(value).any(|limit| limit.number > f32::MAX.into()),
        _ => is_size && has_huge_number(value),
    };
    for Length { number, unit } in lengths(if is_size { value } else { "" }).filter(|length| length.number > 0.0) {
        let factor = match unit {
            LengthUnit::Percent => number / 100.0,
            LengthUnit::Em | LengthUnit::Ex => number,
            _ => 1.0,
        };
        *growth *= factor.max(if is_box { factor.recip() } else { 1.0 });
        is_refused |= vanishes(number) || *growth > MAX_GROWTH;
    }
    if is_refused { Err(format!("the `{name}` of a `<{tag}>` comes to a number with too many digits")) } else { Ok(()) }
}

fn lengths(value: &str) -> impl Iterator<Item = Length> {
    value.split(|each: char| each.is_whitespace() || "/*!".contains(each)).filter_map(|word| word.parse().ok())
}

/// Whether a list of numbers has one with too many digits, written out or by its exponent.
fn has_huge_number(text: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_long = |number: &str| digits(number) > MAX_DIGITS;
    let is_raised = |rest: &str| rest[..digits(rest)].parse::<f32>().is_ok_and(|power| power >= MAX_DIGITS as f32);
    text.split(|each: char| !each.is_ascii_digit() && each != '.').any(is_long)
        || text.split(['e', 'E']).skip(1).any(|rest| is_raised(rest.trim_start_matches('+')))
}
