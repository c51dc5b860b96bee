//! Refuses numbers that usvg cannot bear. It panics if a side of an image rounds to nothing as it is fitted to its
//! box, its sums overflow, and it asserts that a mitre limit is finite.

use svgtypes::{Length, LengthUnit, ViewBox};

/// The most digits before the point in a coordinate, and zeros after it in a size.
const MAX_DIGITS: usize = 10;
/// How many times larger or smaller the relative units of an element and its ancestors may make a size.
const MAX_GROWTH: f64 = 1e8;

/// What the sizes of an element and its ancestors may come to.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// The largest number that any states.
    stated: f64,
    /// What their relative units multiply or divide by.
    growth: f64,
}

impl Sizes {
    /// usvg's default viewport is 100 units square.
    pub const ROOT: Self = Self { stated: 100.0, growth: 1.0 };

    /// As if all were in inches, the largest unit.
    pub fn largest(self) -> f64 {
        96.0 * self.stated * self.growth
    }
}

/// Checks one attribute or declaration of a `tag`, and adds it to `sizes`.
pub(super) fn check(tag: &str, name: &str, value: &str, sizes: &mut Sizes) -> Result<(), String> {
    let Sizes { stated, growth } = sizes;
    let is_font = matches!(name, "font" | "font-size");
    let is_size = is_font || matches!(name, "r" | "rx" | "ry" | "width" | "height");
    // Of these, an image's box can be a part.
    let is_box = is_font || matches!(tag, "image" | "svg" | "symbol" | "use");
    let vanishes = |size: f64| is_box && size > 0.0 && size < 0.1_f64.powi(MAX_DIGITS as i32);
    let mut is_refused = match name {
        "d" => has_huge_number(value),
        "viewBox" => {
            let view = value.parse::<ViewBox>().ok();
            *stated = view.map_or(*stated, |view| stated.max(view.w).max(view.h));
            has_huge_number(value) || view.is_some_and(|view| vanishes(view.w.min(view.h)))
        }
        "stroke-miterlimit" => lengths(value).any(|limit| limit.number > f32::MAX.into()),
        _ => is_size && has_huge_number(value),
    };
    for Length { number, unit } in lengths(if is_size { value } else { "" }).filter(|length| length.number > 0.0) {
        let factor = match unit {
            LengthUnit::Percent => number / 100.0,
            LengthUnit::Em | LengthUnit::Ex => number,
            _ => 1.0,
        };
        *stated = stated.max(number);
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
