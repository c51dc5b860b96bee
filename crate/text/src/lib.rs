//! Fonts, text measurement and glyphs, and the rules of the world's scripts.
//!
//! Everything is hinted and in whole pixels, so that text is exactly as wide and as tall as FreeType makes it for
//! RmlUi. Work is lazy: a size is prepared when first asked for, and a glyph when first met.

mod cell;
mod edit;
mod effect;
mod face;
mod fonts;
mod glyph;
mod metrics;
mod paint_graph;
mod pen;
mod pseudo;
mod raster;
mod script;
mod sized;
#[cfg(test)]
mod tests;
mod woff;

pub use cell::Cell;
pub use edit::{CARET_BLINK, EditBuffer, MAX_UNDO_STEPS, Step, character_ends};
pub use effect::Spread;
pub use face::FaceAlias;
pub use fonts::{FontError, FontId, Fonts, MAX_FONT_SIZE, Shortfall};
pub use glyph::{GlyphBitmap, GlyphKey, GlyphPixels, PlacedGlyph};
pub use metrics::FontMetrics;
pub use pseudo::lengthen;
pub use script::bidi::{Direction, Levels, Run, has_right_to_left, reorder};
pub use script::breaks::{is_inseparable, unbreakable_length};
pub use script::joining::excerpt;
