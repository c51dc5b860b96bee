//! Measuring text and placing its glyphs.
//!
//! Simple characters go one by one, as in RmlUi. Where the target shapes text, a word with any other character is
//! shaped whole. No word affects another across a space, so a line is as wide as its words together.

use unicode_segmentation::UnicodeSegmentation;

use crate::script::class::{Class, is_simple};
use crate::{Cell, Direction, FontId, Fonts, Levels, PlacedGlyph, has_right_to_left};

impl Fonts {
    /// The width of `text` in whole pixels, never negative. `prior` is the character before it, for kerning.
    #[inline]
    pub fn width(&self, font: FontId, text: &str, letter_spacing: f32, prior: Option<char>) -> f32 {
        match self.known_width(font, text, prior) {
            Some(width) => (width as f32 + text.len() as f32 * whole_pixels(letter_spacing)).max(0.0),
            None => self.width_by_glyph(font, text, letter_spacing, prior),
        }
    }

    fn width_by_glyph(&self, font: FontId, text: &str, letter_spacing: f32, prior: Option<char>) -> f32 {
        let mut pen = Pen::new(self, font, letter_spacing, prior);
        if self.must_shape(font, text) {
            pen.write_words(text, 0, &mut |_| {});
        } else {
            text.chars().for_each(|character| _ = pen.write(character, 0));
        }
        pen.x.max(0.0)
    }

    /// The glyphs of `text` from left to right, spaces included. Unless the font is
    /// [turned](FontId::right_to_left), text that runs both ways is ordered as a paragraph of its own.
    pub fn glyphs(&self, font: FontId, text: &str, letter_spacing: f32) -> impl Iterator<Item = PlacedGlyph> {
        let (simple, shaped) = match self.must_shape(font, text) {
            true => ("", self.shaped_glyphs(font, text, letter_spacing)),
            false => (text, Vec::new()),
        };
        let mut pen = Pen::new(self, font, letter_spacing, None);
        simple.char_indices().filter_map(move |(offset, character)| pen.write(character, offset)).chain(shaped)
    }

    /// Whether `text` is more here than a glyph for each character, from left to right.
    #[inline]
    pub fn must_shape(&self, font: FontId, text: &str) -> bool {
        self.shapes() && (font.rtl || !is_simple(text))
    }

    fn shaped_glyphs(&self, font: FontId, text: &str, letter_spacing: f32) -> Vec<PlacedGlyph> {
        let (mut pen, mut glyphs) = (Pen::new(self, font, letter_spacing, None), Vec::with_capacity(text.len() / 2));
        let mut keep = |glyph| glyphs.push(glyph);
        if font.rtl || !has_right_to_left(text) {
            pen.write_words(text, 0, &mut keep);
        } else {
            for run in Levels::new(text, Direction::Auto).runs(text, 0..text.len()) {
                pen.font = font.right_to_left(run.rtl);
                pen.write_words(&text[run.range.clone()], run.range.start, &mut keep);
            }
        }
        glyphs
    }

    /// Where each character of a run lies, from left to right. Characters in one ligature share its width.
    pub fn cells(&self, font: FontId, text: &str, letter_spacing: f32) -> Vec<Cell> {
        let cell = |(start, each): (usize, &str)| Cell::new(start..start + each.len(), font.rtl);
        let mut cells: Vec<Cell> = text.grapheme_indices(true).map(cell).collect();
        let mut glyphs = self.glyphs(font, text, letter_spacing).peekable();
        let width = self.width(font, text, letter_spacing, None);
        while let Some(glyph) = glyphs.next() {
            let index = cells.partition_point(|cell| cell.range.end <= glyph.cluster);
            if let Some(cell) = cells.get_mut(index) {
                cell.cover(glyph.pen, glyphs.peek().map_or(width, |next| next.pen));
            }
        }
        Cell::share_ligatures(&mut cells, text, if font.rtl { width } else { 0.0 });
        if font.rtl {
            cells.reverse();
        }
        cells
    }
}

/// Places characters and words one after another.
pub(crate) struct Pen<'a> {
    fonts: &'a Fonts,
    font: FontId,
    spacing: f32,
    prior: Option<char>,
    pub x: f32,
}

impl<'a> Pen<'a> {
    pub fn new(fonts: &'a Fonts, font: FontId, letter_spacing: f32, prior: Option<char>) -> Self {
        Self { fonts, font, spacing: whole_pixels(letter_spacing), prior, x: 0.0 }
    }

    /// Control characters have no glyph and take no room.
    #[inline]
    pub fn write(&mut self, character: char, cluster: usize) -> Option<PlacedGlyph> {
        if character < ' ' {
            return None;
        }
        let prior = self.prior.replace(character).filter(|_| self.font.kerned && !self.font.rtl);
        let (glyph, step) = self.fonts.step(self.font, prior, character)?;
        if !character.is_ascii() || glyph.key.glyph.is_none() {
            let lacking = Class::of(character).feature().or(glyph.lacking);
            self.fonts.note(glyph.key.missing(character), lacking);
        }
        let x = self.x + step as f32 - glyph.advance as f32;
        self.x += step as f32 + self.spacing;
        Some(PlacedGlyph { key: glyph.key, x, y: 0.0, pen: x, cluster })
    }

    /// Writes text that runs one way, and starts at `offset` in what the glyphs are to refer to.
    fn write_words(&mut self, text: &str, offset: usize, keep: &mut dyn FnMut(PlacedGlyph)) {
        let mut pieces = text.split_inclusive(' ').flat_map(|piece| {
            let word = piece.strip_suffix(' ').unwrap_or(piece);
            [word, &piece[word.len()..]]
        });
        while let Some(piece) = if self.font.rtl { pieces.next_back() } else { pieces.next() } {
            let start = offset + (piece.as_ptr().addr() - text.as_ptr().addr());
            if matches!(piece, "" | " ") || !self.fonts.must_shape(self.font, piece) {
                piece.char_indices().filter_map(|(at, each)| self.write(each, start + at)).for_each(&mut *keep);
                continue;
            }
            let word = self.fonts.shaped(self.font, piece);
            self.fonts.note(word.missing, None);
            for &(glyph, spacings) in &word.glyphs {
                let shift = self.x + spacings * self.spacing;
                keep(PlacedGlyph {
                    x: glyph.x + shift,
                    pen: glyph.pen + shift,
                    cluster: start + glyph.cluster,
                    ..glyph
                });
            }
            self.x += word.width + word.spacings * self.spacing;
            self.prior = piece.chars().next_back();
        }
    }
}

fn whole_pixels(letter_spacing: f32) -> f32 {
    letter_spacing as i32 as f32
}
