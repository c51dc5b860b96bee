//! A face at one size, with what has been learnt of its glyphs so far.

use footlight_project::Feature;
use rustc_hash::FxHashMap;
use skrifa::{HintOptions, ScalerFont};

use crate::face::Face;
use crate::metrics::Scale;
use crate::{FontMetrics, GlyphKey, raster};

/// The characters from space to `~`.
const PRINTABLE: usize = 95;
/// The row of [`SizedFace::steps`] for a character that is not kerned against another.
const UNKERNED: usize = PRINTABLE;
const UNKNOWN: i16 = i16::MIN;
/// The most steps that are remembered for characters past ASCII. A full table starts afresh.
const MAX_OTHER_STEPS: usize = 3000;

/// The glyph that stands for a character, from whichever face has one.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub key: GlyphKey,
    pub advance: i32,
    /// What the target would need to draw it.
    pub lacking: Option<Feature>,
}

pub(crate) struct SizedFace {
    pub face: usize,
    pub size: u16,
    pub scaler: ScalerFont,
    pub scale: Scale,
    pub metrics: FontMetrics,
    /// Whether `COLR` version 1 glyphs are drawn. A size is made anew when that changes, as its pictures differ.
    pub paints_graphs: bool,
    ascii: [Option<Glyph>; PRINTABLE],
    glyphs: FxHashMap<char, Glyph>,
    advances: FxHashMap<u16, i32>,
    /// Kerning plus advance, by the ASCII character before and the one in hand: one read measures a character.
    steps: Vec<[i16; PRINTABLE]>,
    other_steps: FxHashMap<(Option<char>, char), i32>,
}

impl SizedFace {
    pub fn new(index: usize, face: &Face, size: u16, paints_graphs: bool) -> Self {
        let scaler = ScalerFont::hinted(face.font.clone(), size.into(), HintOptions::default());
        let metrics = FontMetrics::of(face, &scaler, size);
        let (scale, (glyphs, advances, steps)) = (Scale::new(face, size), Default::default());
        Self {
            face: index,
            size,
            scaler,
            scale,
            metrics,
            paints_graphs,
            ascii: [None; PRINTABLE],
            glyphs,
            advances,
            steps,
            other_steps: FxHashMap::default(),
        }
    }

    pub fn advance(&mut self, glyph: u16) -> i32 {
        *self.advances.entry(glyph).or_insert_with(|| raster::advance(&self.scaler, glyph))
    }

    #[inline]
    pub fn known_glyph(&self, character: char) -> Option<Glyph> {
        column_of(character).map_or_else(|| self.glyphs.get(&character).copied(), |column| self.ascii[column])
    }

    pub fn remember_glyph(&mut self, character: char, glyph: Glyph) {
        match column_of(character) {
            Some(column) => self.ascii[column] = Some(glyph),
            None => _ = self.glyphs.insert(character, glyph),
        }
    }

    /// Forgets which glyph each character has, since a new fallback font may have a missing one.
    pub fn forget_glyphs(&mut self) {
        self.ascii = [None; PRINTABLE];
        self.glyphs.clear();
        self.steps.clear();
        self.other_steps.clear();
    }

    /// The width of a text, without letter spacing, if it is all printable ASCII whose steps are known.
    #[inline]
    pub fn known_width(&self, text: &str, prior: Option<char>, kerned: bool) -> Option<i64> {
        let mut row = row_of(prior.filter(|_| kerned))?;
        let mut width = 0;
        for byte in text.bytes() {
            let column = usize::from(byte.wrapping_sub(b' '));
            width += i64::from(self.step_at(row, column)?);
            row = if kerned { column } else { UNKERNED };
        }
        Some(width)
    }

    /// Kerning plus advance for `character` after `prior`, if it has been remembered.
    #[inline]
    pub fn known_step(&self, prior: Option<char>, character: char) -> Option<i32> {
        match row_of(prior).zip(column_of(character)) {
            Some((row, column)) => self.step_at(row, column).map(i32::from),
            None => self.other_steps.get(&(prior, character)).copied(),
        }
    }

    pub fn remember_step(&mut self, prior: Option<char>, character: char, step: i32) {
        if let (Some(row), Some(column), Ok(step)) = (row_of(prior), column_of(character), i16::try_from(step)) {
            self.steps.resize(UNKERNED + 1, [UNKNOWN; PRINTABLE]);
            self.steps[row][column] = step;
        } else {
            if self.other_steps.len() >= MAX_OTHER_STEPS {
                self.other_steps.clear();
            }
            self.other_steps.insert((prior, character), step);
        }
    }

    #[inline]
    fn step_at(&self, row: usize, column: usize) -> Option<i16> {
        self.steps.get(row)?.get(column).copied().filter(|&step| step != UNKNOWN)
    }
}

#[inline]
fn column_of(character: char) -> Option<usize> {
    (character as usize).checked_sub(usize::from(b' ')).filter(|&column| column < PRINTABLE)
}

#[inline]
fn row_of(prior: Option<char>) -> Option<usize> {
    prior.map_or(Some(UNKERNED), column_of)
}
