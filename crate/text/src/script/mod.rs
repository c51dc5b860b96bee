//! What Unicode's rules ask of text beyond one glyph for each character from left to right.

pub(crate) mod bidi;
pub(crate) mod breaks;
pub(crate) mod class;
pub(crate) mod joining;
pub(crate) mod shaper;
mod thai;
