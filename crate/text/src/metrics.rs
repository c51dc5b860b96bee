//! The vertical measures of a face at one size, rounded as FreeType rounds them.

use skrifa::ScalerFont;
use skrifa::raw::types::F48Dot16;

use crate::face::Face;
use crate::raster::Outline;

/// The vertical measures of a font, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FontMetrics {
    /// The size of the glyphs: the size asked for, truncated.
    pub size: f32,
    /// From the baseline up to the top of the font.
    pub ascent: f32,
    /// From the baseline down to the bottom of the font; positive.
    pub descent: f32,
    /// The font's own distance between baselines.
    pub line_spacing: f32,
    /// The height of an `x`.
    pub x_height: f32,
    /// From the baseline down to an underline.
    pub underline_position: f32,
    /// At least 1.
    pub underline_thickness: f32,
    /// Whether the font has `…`.
    pub has_ellipsis: bool,
}

impl FontMetrics {
    pub(crate) fn of(face: &Face, scaler: &ScalerFont, size: u16) -> Self {
        let scale = Scale::new(face, size);
        let units = F48Dot16::to_i32;
        let line = face.font.metrics().h_line();
        let (ascent, descent, gap) =
            line.map_or((0, 0, 0), |line| (units(line.ascender), -units(line.descender).abs(), units(line.line_gap)));
        let underline = face.font.style_metrics().underline;
        let (top, thickness) = underline.map_or((0, 0), |line| (units(line.position), units(line.thickness)));
        let line_spacing = scale.pixels(ascent - descent + gap).round();
        let x = face.glyph('x').and_then(|glyph| Outline::of(scaler, glyph));
        Self {
            size: f32::from(size),
            ascent: scale.pixels(ascent).ceil(),
            descent: scale.pixels(-descent).ceil(),
            line_spacing,
            x_height: x.map_or(line_spacing / 2.0, |x| x.height()),
            // The font gives the stroke's top, and FreeType its middle.
            underline_position: scale.pixels(thickness / 2 - top),
            underline_thickness: scale.pixels(thickness).max(1.0),
            has_ellipsis: face.glyph('…').is_some(),
        }
    }
}

/// Turns font units into pixels through FreeType's fixed point, whose rounding decides close cases.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// 64ths of a pixel for each unit, in 16.16.
    factor: i64,
    size: i64,
}

impl Scale {
    pub fn new(face: &Face, size: u16) -> Self {
        let size = i64::from(size);
        Self { factor: divide_rounding(size << 22, face.font.units_per_em().into()), size }
    }

    fn sixty_fourths(self, units: i32) -> i64 {
        divide_rounding(i64::from(units).saturating_mul(self.factor), 1 << 16)
    }

    fn pixels(self, units: i32) -> f32 {
        self.sixty_fourths(units) as f32 / 64.0
    }

    /// A kerning value in whole pixels. Below 25 px it is damped, lest rounding pull letters together.
    pub fn kerning(self, units: i32) -> i32 {
        let damped = divide_rounding(self.sixty_fourths(units) * self.size.min(25), 25);
        ((damped + 32) >> 6) as i32
    }
}

/// Rounds halves away from zero.
fn divide_rounding(value: i64, by: i64) -> i64 {
    value.signum() * (value.saturating_abs().saturating_add(by / 2) / by)
}
