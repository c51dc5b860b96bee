//! The languages that text is shown in, and the fonts that stand in for others.

mod spare_fonts;
mod translations;

pub(crate) use spare_fonts::SpareFonts;
pub(crate) use translations::Languages;
