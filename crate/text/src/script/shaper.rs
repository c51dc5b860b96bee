//! Turns one word into glyphs with HarfRust: a face for each cluster, then each run of one face and script in turn.
//!
//! Glyphs keep their hinted advances, and what the font adds to those is rounded, so a word is a whole number of pixels.

use std::ops::Range;
use std::rc::Rc;

use harfrust::{Buffer, BufferFlags, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::bidi::is_right_to_left_letter;
use super::class::{Class, is_invisible, is_simple};
use crate::pen::Pen;
use crate::{FontId, Fonts, GlyphKey, PlacedGlyph};

/// The most words that are remembered. A full cache starts afresh.
const MAX_CACHED_WORDS: usize = 8192;
/// A longer word is not remembered.
const MAX_CACHED_BYTES: usize = 512;

/// A word's glyphs from left to right, without letter spacing.
#[derive(Default)]
pub(crate) struct Word {
    /// Each with the number of letter spacings before it.
    pub glyphs: Vec<(PlacedGlyph, f32)>,
    pub width: f32,
    pub spacings: f32,
    /// A character that no font has.
    pub missing: Option<char>,
}

#[derive(Default)]
pub(crate) struct Shaper {
    words: FxHashMap<FontId, FxHashMap<Box<str>, Rc<Word>>>,
    word_count: usize,
    plans: Vec<(Style, ShapePlan)>,
    buffer: Buffer,
}

/// What the clusters of a run have in common.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    face: usize,
    script: Script,
    rtl: bool,
}

impl Shaper {
    pub fn word(&mut self, fonts: &Fonts, font: FontId, text: &str) -> Rc<Word> {
        if let Some(known) = self.words.get(&font).and_then(|words| words.get(text)) {
            return known.clone();
        }
        let mut runs = itemize(fonts, font, text);
        if font.rtl {
            runs.reverse();
        }
        let mut word = Word::default();
        for (range, style) in runs {
            match style {
                Some(style) => self.shape(fonts, font, text, range, style, &mut word),
                None => write_simply(fonts, font, text, range, &mut word),
            }
        }
        let word = Rc::new(word);
        if text.len() <= MAX_CACHED_BYTES {
            if self.word_count == MAX_CACHED_WORDS {
                self.words.clear();
                self.word_count = 0;
            }
            self.word_count += 1;
            self.words.entry(font).or_default().insert(text.into(), word.clone());
        }
        word
    }

    fn shape(&mut self, fonts: &Fonts, font: FontId, text: &str, range: Range<usize>, style: Style, word: &mut Word) {
        let face = fonts.face(style.face);
        let direction = if style.rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let known = self.plans.iter().position(|(own, _)| *own == style);
        let plan = known.unwrap_or_else(|| {
            self.plans.push((style, ShapePlan::new(&face.font, direction, Some(style.script), None, &[])));
            self.plans.len() - 1
        });
        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.push_str(&text[range.clone()]);
        buffer.set_pre_context(&text[..range.start]);
        buffer.set_post_context(&text[range.end..]);
        buffer.set_direction(direction);
        buffer.set_script(Some(style.script));
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        let shaper = ShaperFont::new(&face.font);
        if harfrust::shape(&shaper, buffer, ShapeOptions::new().plan(Some(&self.plans[plan].1))).is_err() {
            return write_simply(fonts, font, text, range, word);
        }

        let scale = fonts.metrics(font).size / f32::from(face.font.units_per_em());
        let pixels = |units: i32| (units as f32 * scale).round();
        let (glyphs, places) = (buffer.glyph_infos(), buffer.glyph_positions());
        for (index, (glyph, place)) in glyphs.iter().zip(places).enumerate() {
            let cluster = range.start + glyph.cluster as usize;
            let id = u16::try_from(glyph.glyph_id).ok().filter(|&id| id != 0);
            if id.is_none() {
                let lacks = |&each: &char| !is_invisible(each) && face.glyph(each).is_none();
                word.missing = word.missing.or_else(|| text.get(cluster..)?.chars().find(lacks));
            }
            let (key, hinted) = fonts.glyph_by_id(font, style.face, id);
            let (x, y) = (word.width + pixels(place.x_offset), -pixels(place.y_offset));
            word.push(key, x, y, cluster);
            if place.x_advance != 0 || id.is_none() {
                let adjustment = place.x_advance.saturating_sub(shaper.glyph_h_advance(glyph.glyph_id.into()));
                word.width += hinted as f32 + pixels(adjustment);
            }
            // Spacing would tear joined letters apart.
            let ends_cluster = glyphs.get(index + 1).is_none_or(|next| next.cluster != glyph.cluster);
            word.spacings += f32::from(ends_cluster && style.script != Script::ARABIC);
        }
    }
}

impl Word {
    fn push(&mut self, key: GlyphKey, x: f32, y: f32, cluster: usize) {
        self.glyphs.push((PlacedGlyph { key, x, y, pen: self.width, cluster }, self.spacings));
    }
}

fn write_simply(fonts: &Fonts, font: FontId, text: &str, range: Range<usize>, word: &mut Word) {
    let mut pen = Pen::new(fonts, font, 0.0, None);
    pen.x = word.width;
    for (offset, character) in text[range.clone()].char_indices() {
        if let Some(glyph) = pen.write(character, range.start + offset) {
            word.missing = word.missing.or(glyph.key.missing(character));
            word.glyphs.push((glyph, word.spacings));
            word.spacings += 1.0;
        }
    }
    word.width = pen.x;
}

/// Splits a word into runs, in reading order. One with no style needs no shaping.
fn itemize(fonts: &Fonts, font: FontId, text: &str) -> Vec<(Range<usize>, Option<Style>)> {
    let mut runs: Vec<(Range<usize>, Option<Style>)> = Vec::new();
    for (start, cluster) in text.grapheme_indices(true).filter(|(_, cluster)| !cluster.chars().all(is_invisible)) {
        let first = cluster.chars().find(|&each| !is_invisible(each)).unwrap_or_default();
        // Where text runs leftwards, even punctuation is shaped, since brackets turn round.
        let style = (font.rtl || !is_simple(cluster)).then(|| Style {
            face: choose_face(fonts, font, cluster, first),
            script: harfrust::unicode::script(first.into()),
            rtl: font.rtl || is_right_to_left_letter(first),
        });
        let end = start + cluster.len();
        match runs.last_mut() {
            Some((range, last)) if range.end == start && *last == style => range.end = end,
            _ => runs.push((start..end, style)),
        }
    }
    runs
}

/// The first face that has the whole cluster, or else its first character. An emoji looks first among colour faces,
/// unless the text's own face has it; a variation selector asks for colour or for none outright.
fn choose_face(fonts: &Fonts, font: FontId, cluster: &str, first: char) -> usize {
    let selector = cluster.chars().find(|each| matches!(each, '\u{fe0e}' | '\u{fe0f}'));
    let is_emoji = cluster.chars().any(|each| each >= '\u{1f000}' && Class::of(each) != Class::Mark);
    let own = fonts.face_of(font);
    let rank = |&index: &usize| {
        let face = fonts.face(index);
        let lacks = |character| !is_invisible(character) && face.glyph(character).is_none();
        let is_unsuited = match selector {
            Some(selector) => face.has_color != (selector == '\u{fe0f}'),
            None => is_emoji && index != own && !face.has_color,
        };
        (lacks(first), cluster.chars().any(lacks), is_unsuited)
    };
    fonts.faces_for(own).min_by_key(rank).unwrap_or(own)
}
