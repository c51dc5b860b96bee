//! Fonts, text measurement and glyphs.
//!
//! Everything is hinted and in whole pixels, so that text is exactly as wide and as tall as FreeType makes it for
//! RmlUi. Work is lazy: a size is prepared when first asked for, and a glyph when first met.

mod edit;
mod effect;
mod face;
mod fonts;
mod glyph;
mod metrics;
mod raster;
mod sized;
#[cfg(test)]
mod tests;

pub use edit::{EditBuffer, MAX_UNDO_STEPS, Step, character_ends};
pub use effect::Spread;
pub use fonts::{FontError, FontId, Fonts, MAX_FONT_SIZE};
pub use glyph::{GlyphBitmap, GlyphKey, GlyphPixels, PlacedGlyph};
pub use metrics::FontMetrics;
