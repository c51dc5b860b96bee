//! What drawing needs to know of a glyph: which it is, where it goes, and its picture.

/// Names one picture: a glyph of one face at one size. It stays valid when more fonts are loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub(crate) sized: u32,
    /// `None` is the mark for a character that no font has.
    pub(crate) glyph: Option<u16>,
}

impl GlyphKey {
    /// A number that no other glyph has, below 2^49.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.sized) << 17 | self.glyph.map_or(1 << 16, u64::from)
    }

    /// `character`, if this is the mark that stands for it because no font has it.
    pub(crate) fn missing(self, character: char) -> Option<char> {
        (self.glyph.is_none() && character != char::REPLACEMENT_CHARACTER).then_some(character)
    }

    /// The glyph's number in its font. `None` is the mark for a character that no font has.
    pub fn id(self) -> Option<u16> {
        self.glyph
    }
}

/// A glyph in a run of text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// What to pass to [`Fonts::rasterize`](crate::Fonts::rasterize).
    pub key: GlyphKey,
    /// Its origin's distance from the left of the run, in whole pixels.
    pub x: f32,
    /// Its origin's distance below the baseline.
    pub y: f32,
    /// The offset in the text of the first character that it stands for.
    pub cluster: usize,
    /// Where the room that it takes begins. An accent is drawn away from there.
    pub(crate) pen: f32,
}

/// A glyph's picture.
#[derive(Clone, Debug, PartialEq)]
pub struct GlyphBitmap {
    /// From the pen rightwards to the picture's left edge.
    pub left: i32,
    /// From the baseline upwards to the picture's top edge.
    pub top: i32,
    /// Never 0.
    pub width: u32,
    /// Never 0.
    pub height: u32,
    /// Rows from the top, without padding.
    pub pixels: GlyphPixels,
}

/// The pixels of a [`GlyphBitmap`].
#[derive(Clone, Debug, PartialEq)]
pub enum GlyphPixels {
    /// One byte a pixel, to be tinted with the text's colour.
    Coverage(Vec<u8>),
    /// Premultiplied RGBA, from a colour font. It takes only the text's alpha.
    Color(Vec<u8>),
}
