//! The loaded fonts: choosing a face, and measuring and placing text in it.
//!
//! Faces and sizes are only ever added, so a [`FontId`] or [`GlyphKey`] never goes stale.

use std::cell::RefCell;

use footlight_paint::{Atlas, Bitmap, Region, Vec2};
use footlight_project::Atom;
use rustc_hash::FxHashMap;

use crate::face::Face;
use crate::raster::{self, MissingMark};
use crate::sized::{Glyph, SizedFace};
use crate::{FontMetrics, GlyphBitmap, GlyphKey, GlyphPixels, PlacedGlyph, Spread};

/// Text is never larger than this many pixels.
pub const MAX_FONT_SIZE: u16 = 1024;

/// A face at one size, kerned or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontId {
    sized: u32,
    kerned: bool,
}

impl FontId {
    /// The same font with kerning on (`font-kerning: auto` and `normal`) or off (`none`).
    pub fn with_kerning(self, kerned: bool) -> Self {
        Self { kerned, ..self }
    }
}

/// Why a font file was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// The bytes are in no format that can be read.
    #[error("this is not a TrueType or OpenType font")]
    NotAFont,
    /// Characters can't be mapped to glyphs.
    #[error("the font has no Unicode character map")]
    NoUnicode,
    /// No style sheet could name the font.
    #[error("the font has no family name")]
    NoFamily,
}

/// Every loaded font.
#[derive(Default)]
pub struct Fonts {
    faces: Vec<Face>,
    fallbacks: Vec<usize>,
    generation: u32,
    chosen: RefCell<FxHashMap<(Atom, u16, bool), Option<usize>>>,
    sizes: RefCell<Sizes>,
}

#[derive(Default)]
struct Sizes {
    all: Vec<SizedFace>,
    by_face_and_size: FxHashMap<(usize, u16), u32>,
}

impl Fonts {
    /// Adds the faces in a font file. A `fallback` font also supplies the characters that any other lacks; the one
    /// loaded first is asked first.
    pub fn load(&mut self, bytes: &[u8], fallback: bool) -> Result<(), FontError> {
        for face in Face::read_all(bytes.to_vec())? {
            if fallback {
                self.fallbacks.push(self.faces.len());
            }
            self.faces.push(face);
        }
        if fallback {
            self.sizes.get_mut().all.iter_mut().for_each(SizedFace::forget_glyphs);
        }
        self.chosen.get_mut().clear();
        self.generation += 1;
        Ok(())
    }

    /// Rises with each load. Whatever was resolved or measured before may then come out differently.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// The family name of each loaded face, in order of loading and with repeats.
    pub fn families(&self) -> impl Iterator<Item = &str> {
        self.faces.iter().map(|face| face.family.as_str())
    }

    /// The face of `family` (in any letter case) that has this style and the nearest weight, with kerning on.
    /// As in RmlUi, an upright face never stands in for an italic one.
    pub fn resolve(&self, family: Atom, weight: u16, italic: bool, size_px: f32) -> Option<FontId> {
        let choose = || self.nearest_face(family.as_str(), weight, italic);
        let face = (*self.chosen.borrow_mut().entry((family, weight, italic)).or_insert_with(choose))?;
        let size = (size_px as u16).clamp(1, MAX_FONT_SIZE);
        let sized = self.sized(&mut self.sizes.borrow_mut(), face, size);
        Some(FontId { sized, kerned: true })
    }

    /// The font's vertical measures.
    pub fn metrics(&self, font: FontId) -> FontMetrics {
        self.sizes.borrow().all.get(font.sized as usize).map(|sized| sized.metrics).unwrap_or_default()
    }

    /// The width of `text` in whole pixels, never negative. `prior` is the character before it, for kerning.
    #[inline]
    pub fn width(&self, font: FontId, text: &str, letter_spacing: f32, prior: Option<char>) -> f32 {
        let known = self
            .sizes
            .borrow()
            .all
            .get(font.sized as usize)
            .and_then(|sized| sized.known_width(text, prior, font.kerned));
        match known {
            Some(width) => (width as f32 + text.len() as f32 * whole_pixels(letter_spacing)).max(0.0),
            None => self.width_by_glyph(font, text, letter_spacing, prior),
        }
    }

    /// The glyphs of `text` from left to right, spaces included.
    pub fn glyphs(&self, font: FontId, text: &str, letter_spacing: f32) -> impl Iterator<Item = PlacedGlyph> {
        let mut pen = Pen { fonts: self, font, spacing: whole_pixels(letter_spacing), prior: None, x: 0.0 };
        text.chars().filter_map(move |character| pen.write(character))
    }

    /// A glyph's picture, or `None` if it has no ink. Nothing is cached: that is the atlas's job.
    pub fn rasterize(&self, key: GlyphKey) -> Option<GlyphBitmap> {
        let sizes = self.sizes.borrow();
        let sized = sizes.all.get(key.sized as usize)?;
        match key.glyph {
            Some(glyph) => raster::rasterize(&sized.scaler, glyph),
            None => MissingMark { size: sized.size }.rasterize(),
        }
    }

    /// Where `atlas` holds a glyph's picture, which is stored first if need be.
    #[inline]
    pub fn store(&self, atlas: &mut Atlas, key: GlyphKey, spread: Spread) -> Option<Region> {
        atlas.bitmap(spread.key(key), || self.bitmap(key, spread))
    }

    #[cold]
    fn bitmap(&self, key: GlyphKey, spread: Spread) -> Option<Bitmap> {
        let GlyphBitmap { left, top, width, height, pixels } = spread.apply(self.rasterize(key)?);
        let (GlyphPixels::Coverage(pixels) | GlyphPixels::Color(pixels)) = pixels;
        Some(Bitmap { width, height, offset: Vec2::new(left as f32, -top as f32), pixels })
    }

    fn width_by_glyph(&self, font: FontId, text: &str, letter_spacing: f32, prior: Option<char>) -> f32 {
        let mut pen = Pen { fonts: self, font, spacing: whole_pixels(letter_spacing), prior, x: 0.0 };
        for character in text.chars() {
            pen.write(character);
        }
        pen.x.max(0.0)
    }

    /// Of faces equally near, the one loaded first.
    fn nearest_face(&self, family: &str, weight: u16, italic: bool) -> Option<usize> {
        let faces = self.faces.iter().enumerate();
        let candidates = faces.filter(|(_, face)| face.italic == italic && face.family.eq_ignore_ascii_case(family));
        candidates.min_by_key(|(_, face)| face.weight.abs_diff(weight)).map(|(index, _)| index)
    }

    fn sized(&self, sizes: &mut Sizes, face: usize, size: u16) -> u32 {
        *sizes.by_face_and_size.entry((face, size)).or_insert_with(|| {
            sizes.all.push(SizedFace::new(face, &self.faces[face], size));
            sizes.all.len() as u32 - 1
        })
    }

    fn glyph(&self, sizes: &mut Sizes, font: FontId, character: char) -> Option<Glyph> {
        let own = sizes.all.get(font.sized as usize)?;
        if let Some(&glyph) = own.glyphs.get(&character) {
            return Some(glyph);
        }
        let size = own.size;
        let mut faces = std::iter::once(own.face).chain(self.fallbacks.iter().copied());
        let found = faces.find_map(|face| Some((face, self.faces[face].glyph(character)?)));
        let glyph = match found.filter(|_| !is_always_missing(character)) {
            Some((face, glyph)) => {
                let sized = self.sized(sizes, face, size);
                let advance = raster::advance(&sizes.all[sized as usize].scaler, glyph);
                Glyph { key: GlyphKey { sized, glyph: Some(glyph) }, advance }
            }
            None => Glyph { key: GlyphKey { sized: font.sized, glyph: None }, advance: MissingMark { size }.advance() },
        };
        sizes.all[font.sized as usize].glyphs.insert(character, glyph);
        Some(glyph)
    }
}

/// Places characters one after another.
struct Pen<'a> {
    fonts: &'a Fonts,
    font: FontId,
    spacing: f32,
    prior: Option<char>,
    x: f32,
}

impl Pen<'_> {
    /// Control characters have no glyph and take no room.
    fn write(&mut self, character: char) -> Option<PlacedGlyph> {
        if character < ' ' {
            return None;
        }
        let sizes = &mut *self.fonts.sizes.borrow_mut();
        let glyph = self.fonts.glyph(sizes, self.font, character)?;
        let sized = &mut sizes.all[self.font.sized as usize];
        let prior = self.prior.replace(character).filter(|_| self.font.kerned);
        let step = sized.known_step(prior, character).unwrap_or_else(|| {
            let units = prior.map_or(0, |prior| self.fonts.faces[sized.face].kerning(prior, character));
            let step = glyph.advance.saturating_add(sized.scale.kerning(units));
            sized.remember_step(prior, character, step);
            step
        });
        let x = self.x + step as f32 - glyph.advance as f32;
        self.x += step as f32 + self.spacing;
        Some(PlacedGlyph { key: glyph.key, x })
    }
}

/// RmlUi draws its own mark for U+FFFD, even in a font that has a glyph for it.
fn is_always_missing(character: char) -> bool {
    character == char::REPLACEMENT_CHARACTER
}

fn whole_pixels(letter_spacing: f32) -> f32 {
    letter_spacing as i32 as f32
}
