//! Fonts, text measurement and glyphs.
