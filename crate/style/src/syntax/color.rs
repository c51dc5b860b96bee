//! Colours: names, hexadecimal, and the `rgb`, `hsl`, `lab`, `lch`, `oklab` and `oklch` functions.

use footlight_paint::Color;
use glam::{Mat3, Vec3};
use smallvec::SmallVec;

use super::{Word, WordKind, find_outermost, words};
use crate::Unit;

const NAMED: [(&str, u32); 19] = [
    ("transparent", 0x00000000),
    ("black", 0x000000ff),
    ("white", 0xffffffff),
    ("silver", 0xc0c0c0ff),
    ("gray", 0x808080ff),
    ("grey", 0x808080ff),
    ("maroon", 0x800000ff),
    ("red", 0xff0000ff),
    ("orange", 0xffa500ff),
    ("purple", 0x800080ff),
    ("fuchsia", 0xff00ffff),
    ("green", 0x008000ff),
    ("lime", 0x00ff00ff),
    ("olive", 0x808000ff),
    ("yellow", 0xffff00ff),
    ("navy", 0x000080ff),
    ("blue", 0x0000ffff),
    ("teal", 0x008080ff),
    ("aqua", 0x00ffffff),
];

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    NAMED.iter().map(|(name, _)| *name)
}

pub(super) fn parse(word: &Word) -> Option<Color> {
    if let Some(digits) = word.text.strip_prefix('#') {
        let (r, g, b, alpha) = cssparser::color::parse_hash_color(digits.as_bytes()).ok()?;
        return Some(Color::rgba(r, g, b, (alpha * 255.0).round() as u8));
    }
    let WordKind::Function { name, arguments } = word.kind else {
        let [r, g, b, a] = NAMED.iter().find(|(name, _)| word.is(name))?.1.to_be_bytes();
        return Some(Color::rgba(r, g, b, a));
    };
    let mut arguments = arguments.to_owned();
    if let Some(slash) = find_outermost(&arguments, b"/") {
        arguments.replace_range(slash..=slash, " ");
    }
    let words = words(&arguments);
    let commas = words.iter().filter(|word| word.kind == WordKind::Comma).count();
    let channels = words.into_iter().filter(|word| word.kind != WordKind::Comma).map(Channel::of);
    let channels: SmallVec<[Channel; 4]> = channels.collect::<Option<_>>()?;
    let (&[x, y, z], alpha @ ([] | [_])) = channels.split_first_chunk()? else { return None };
    let alpha = alpha.first().copied();
    let takes_commas = name.starts_with("rgb") || name.starts_with("hsl");
    if commas != if takes_commas { channels.len() - 1 } else { 0 } {
        return None;
    }
    let rgb = match (name, alpha) {
        ("rgb", None) | ("rgba", Some(_)) => {
            return Some(Color::rgba(x.byte(), y.byte(), z.byte(), alpha.map_or(255, Channel::byte)));
        }
        ("hsl", None) | ("hsla", Some(_)) if y.is_percent && z.is_percent => from_hsl(x.value, y.value, z.value),
        ("lab", _) => from_lab(x.scaled(100.0), (y.scaled(125.0), z.scaled(125.0))),
        ("lch", _) => from_lab(x.scaled(100.0), from_polar(y.scaled(150.0), z.value)),
        ("oklab", _) => from_oklab(x.scaled(1.0), (y.scaled(0.4), z.scaled(0.4))),
        ("oklch", _) => from_oklab(x.scaled(1.0), from_polar(y.scaled(0.4), z.value)),
        _ => return None,
    };
    let [r, g, b, a] = rgb.extend(alpha.map_or(1.0, |alpha| alpha.value)).to_array().map(|unit| (unit * 255.0) as u8);
    Some(Color::rgba(r, g, b, a))
}

#[derive(Clone, Copy)]
struct Channel {
    value: f32,
    is_percent: bool,
}

impl Channel {
    fn of(word: Word) -> Option<Self> {
        match word.kind {
            WordKind::Number(value, unit) => Some(Self { value, is_percent: unit == Unit::Percent }),
            _ => word.is("none").then_some(Self { value: 0.0, is_percent: false }),
        }
    }

    /// The value, with 100% as `full`.
    fn scaled(self, full: f32) -> f32 {
        if self.is_percent { self.value * full } else { self.value }
    }

    /// Alpha too runs from 0 to 255 in `rgba()`, so 0.5 is transparent.
    fn byte(self) -> u8 {
        self.scaled(255.0) as u8
    }
}

fn from_hsl(hue: f32, saturation: f32, lightness: f32) -> Vec3 {
    let reach = saturation * lightness.min(1.0 - lightness);
    Vec3::new(0.0, 8.0, 4.0).map(|offset| {
        let hour = (offset + hue / 30.0).rem_euclid(12.0);
        lightness - reach * (hour - 3.0).min(9.0 - hour).clamp(-1.0, 1.0)
    })
}

fn from_polar(chroma: f32, hue: f32) -> (f32, f32) {
    let (sin, cos) = hue.to_radians().sin_cos();
    (chroma.max(0.0) * cos, chroma.max(0.0) * sin)
}

/// CIELAB under a D65 white, where CSS has D50.
fn from_lab(lightness: f32, (a, b): (f32, f32)) -> Vec3 {
    const WHITE: Vec3 = Vec3::new(0.95047, 1.0, 1.08883);
    const XYZ_TO_RGB: [f32; 9] = [3.24045, -0.96927, 0.05564, -1.53714, 1.87601, -0.20403, -0.49853, 0.04156, 1.05723];
    let y = (lightness.clamp(0.0, 100.0) + 16.0) / 116.0;
    let expand = |f: f32| if f > 6.0 / 29.0 { f * f * f } else { (f - 4.0 / 29.0) * 108.0 / 841.0 };
    encode(Mat3::from_cols_array(&XYZ_TO_RGB) * (Vec3::new(y + a / 500.0, y, y - b / 200.0).map(expand) * WHITE))
}

fn from_oklab(lightness: f32, (a, b): (f32, f32)) -> Vec3 {
    const LAB_TO_LMS: [f32; 9] = [1.0, 1.0, 1.0, 0.396338, -0.105561, -0.089484, 0.215804, -0.063854, -1.291486];
    const LMS_TO_RGB: [f32; 9] =
        [4.076742, -1.268438, -0.004196, -3.307712, 2.609757, -0.703419, 0.23097, -0.341319, 1.707615];
    let cones = Mat3::from_cols_array(&LAB_TO_LMS) * Vec3::new(lightness.clamp(0.0, 1.0), a, b);
    encode(Mat3::from_cols_array(&LMS_TO_RGB) * (cones * cones * cones))
}

/// The sRGB transfer function.
fn encode(linear: Vec3) -> Vec3 {
    linear.map(|light| if light > 0.0031308 { 1.055 * light.powf(1.0 / 2.4) - 0.055 } else { 12.92 * light })
}
