//! The loaded fonts: choosing a face for a style, and a glyph for a character.
//!
//! Faces and sizes are only ever added, so a [`FontId`] or [`GlyphKey`] never goes stale.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::rc::Rc;

use footlight_paint::{Atlas, Bitmap, Region, Vec2};
use footlight_project::{Atom, Feature, Target};
use rustc_hash::FxHashMap;

use crate::face::Face;
use crate::raster::{self, MissingMark};
use crate::script::shaper::{Shaper, Word};
use crate::sized::{Glyph, SizedFace};
use crate::{FaceAlias, FontMetrics, GlyphBitmap, GlyphKey, GlyphPixels, Spread, paint_graph, woff};

/// Text is never larger than this many pixels.
pub const MAX_FONT_SIZE: u16 = 1024;

/// A face at one size, kerned or not, and the way that its text runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontId {
    sized: u32,
    pub(crate) kerned: bool,
    pub(crate) rtl: bool,
}

impl FontId {
    /// The same font with kerning on (`font-kerning: auto` and `normal`) or off (`none`).
    pub fn with_kerning(self, kerned: bool) -> Self {
        Self { kerned, ..self }
    }

    /// The same font for a run that is known to go from right to left, punctuation and all, or is not.
    pub fn right_to_left(self, rtl: bool) -> Self {
        Self { rtl, ..self }
    }
}

/// Why some text can't be shown as it is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shortfall {
    /// The first character that no font has.
    pub missing: Option<char>,
    /// What it needs that the target lacks.
    pub lacking: Option<Feature>,
}

/// Why a font file was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FontError {
    /// The bytes are in no format that can be read.
    #[error("this is not a TrueType, OpenType or WOFF font")]
    NotAFont,
    /// It starts as a WOFF or WOFF2 file, but can't be unpacked.
    #[error("the WOFF file is damaged, or unpacks to too much")]
    BrokenWoff,
    /// This build lacks the `woff2` feature.
    #[error("this build reads no WOFF2; convert the font to TrueType")]
    NoWoff2,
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
    target: Target,
    substitute: Atom,
    chosen: RefCell<FxHashMap<(Atom, u16, bool), Option<usize>>>,
    sizes: RefCell<Sizes>,
    shaper: RefCell<Shaper>,
    shortfall: Cell<Shortfall>,
}

#[derive(Default)]
struct Sizes {
    all: Vec<SizedFace>,
    by_face_and_size: FxHashMap<(usize, u16, bool), u32>,
}

impl Fonts {
    /// Adds the faces in a font file. A `fallback` font also supplies the characters that any other lacks; the one
    /// loaded first is asked first.
    pub fn load(&mut self, bytes: &[u8], fallback: bool) -> Result<(), FontError> {
        let (first, faces) = (self.faces.len(), Face::read_all(woff::unpack(bytes)?, None)?);
        self.faces.extend(faces);
        if fallback {
            self.fallbacks.extend(first..self.faces.len());
        }
        self.choose_anew(fallback);
        Ok(())
    }

    /// Adds the faces in a font file under another description. Faces that differ only in their ranges act as one.
    pub fn load_as(&mut self, bytes: &[u8], alias: &FaceAlias) -> Result<(), FontError> {
        self.faces.extend(Face::read_all(woff::unpack(bytes)?, Some(alias))?);
        self.choose_anew(!alias.ranges.is_empty());
        Ok(())
    }

    /// Adds a file's faces as upright ones of `family`, under any target, and gives the family that they had.
    pub fn load_renamed(&mut self, bytes: &[u8], family: &str) -> Result<String, FontError> {
        let first = self.faces.len();
        self.load(bytes, false)?;
        let own = self.families().nth(first).unwrap_or_default().into();
        self.faces[first..].iter_mut().for_each(|face| (face.family, face.italic) = (family.into(), false));
        Ok(own)
    }

    /// Puts the faces in a font file in the place of those from `first` on, of which there were `count`.
    pub fn replace(&mut self, first: usize, count: usize, bytes: &[u8]) -> Result<(), FontError> {
        for (old, new) in self.faces.iter_mut().skip(first).take(count).zip(Face::read_all(woff::unpack(bytes)?, None)?)
        {
            *old = new;
        }
        self.sizes.get_mut().by_face_and_size.clear();
        self.choose_anew(true);
        Ok(())
    }

    /// Sets which of shaping, line breaking and colour glyphs apply.
    pub fn set_target(&mut self, target: Target) {
        if std::mem::replace(&mut self.target, target) != target {
            self.choose_anew(true);
        }
    }

    /// Makes `family` stand in wherever a family or its italic has no face.
    pub fn set_substitute(&mut self, family: Atom) {
        if std::mem::replace(&mut self.substitute, family) != family {
            self.choose_anew(false);
        }
    }

    /// Has all text resolved and measured again, so that what is wrong with it is noted again.
    pub fn renew(&mut self) {
        self.choose_anew(false);
    }

    fn choose_anew(&mut self, glyphs_too: bool) {
        if glyphs_too {
            self.sizes.get_mut().all.iter_mut().for_each(SizedFace::forget_glyphs);
            self.shaper.take();
        }
        self.chosen.get_mut().clear();
        self.generation += 1;
    }

    /// Whether text is shaped and reordered.
    #[inline]
    pub fn shapes(&self) -> bool {
        cfg!(feature = "complex-text") && self.target.has(Feature::Shaping)
    }

    /// Whether lines break between the characters of scripts that have no spaces.
    #[inline]
    pub fn breaks_unspaced_text(&self) -> bool {
        self.target.has(Feature::LineBreaking)
    }

    /// Notes what is wrong with the text in hand. A feature that the target has is no fault.
    pub fn note(&self, missing: Option<char>, needed: Option<Feature>) {
        let known = self.shortfall.get();
        let lacking = needed.filter(|&feature| !self.target.has(feature));
        self.shortfall.set(Shortfall { missing: known.missing.or(missing), lacking: known.lacking.or(lacking) });
    }

    /// What was wrong with the text that was measured or placed since the last call, if anything.
    #[inline]
    pub fn take_shortfall(&self) -> Option<Shortfall> {
        Some(self.shortfall.take()).filter(|shortfall| *shortfall != Shortfall::default())
    }

    /// The family that stands in for `family` in this style, if one does.
    pub fn substitute_for(&self, family: Atom, italic: bool) -> Option<Atom> {
        let is_lacking = || self.nearest_face(family, 400, italic).is_none();
        (!self.substitute.is_empty() && is_lacking()).then_some(self.substitute)
    }

    /// The families that a substitute has stood in for since fonts last changed, in no order and with repeats.
    pub fn substituted(&self) -> Vec<Atom> {
        let is_substituted = |&&(family, _, italic): &&_| self.substitute_for(family, italic).is_some();
        self.chosen.borrow().keys().filter(is_substituted).map(|key| key.0).filter(|name| !name.is_empty()).collect()
    }

    /// Rises with each load. Whatever was resolved or measured before may then come out differently.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Whether any loaded face has a glyph for `character`.
    pub fn has_character(&self, character: char) -> bool {
        self.faces.iter().any(|face| face.glyph(character).is_some())
    }

    /// The family name of each loaded face, in order of loading and with repeats.
    pub fn families(&self) -> impl Iterator<Item = &str> {
        self.faces.iter().map(|face| face.family.as_str())
    }

    /// The face of `family` (in any letter case) that has this style and the nearest weight, with kerning on.
    /// As in RmlUi, an upright face never stands in for an italic one.
    pub fn resolve(&self, family: Atom, weight: u16, italic: bool, size_px: f32) -> Option<FontId> {
        let styles = [(family, italic), (self.substitute, italic), (self.substitute, false)];
        let choose = || styles.into_iter().find_map(|(family, italic)| self.nearest_face(family, weight, italic));
        let face = (*self.chosen.borrow_mut().entry((family, weight, italic)).or_insert_with(choose))?;
        let size = (size_px as u16).clamp(1, MAX_FONT_SIZE);
        let sized = self.sized(&mut self.sizes.borrow_mut(), face, size);
        Some(FontId { sized, kerned: true, rtl: false })
    }

    /// The font's vertical measures.
    pub fn metrics(&self, font: FontId) -> FontMetrics {
        self.sizes.borrow().all.get(font.sized as usize).map(|sized| sized.metrics).unwrap_or_default()
    }

    /// A glyph's picture, or `None` if it has no ink. Nothing is cached: that is the atlas's job.
    pub fn rasterize(&self, key: GlyphKey) -> Option<GlyphBitmap> {
        let sizes = self.sizes.borrow();
        let sized = sizes.all.get(key.sized as usize)?;
        match key.glyph {
            Some(glyph) if cfg!(feature = "complex-text") && sized.paints_graphs => {
                paint_graph::rasterize(&sized.scaler, glyph).or_else(|| raster::rasterize(&sized.scaler, glyph))
            }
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

    /// The families that a `font-family` offers, the first choice first.
    pub fn choices(&self, family: Atom) -> impl Iterator<Item = &'static str> {
        let is_list = self.target.has(Feature::FontLists) && family.as_str().contains(',');
        let listed = family.as_str().split(',').filter(move |_| is_list).map(str::trim);
        std::iter::once(family.as_str()).chain(listed)
    }

    fn nearest_face(&self, family: Atom, weight: u16, italic: bool) -> Option<usize> {
        self.choices(family).find_map(|family| self.nearest_face_of(family, weight, italic))
    }

    /// Of faces equally near, the one loaded first; but an aliased one wins, and of those the last.
    fn nearest_face_of(&self, family: &str, weight: u16, italic: bool) -> Option<usize> {
        let faces = self.faces.iter().enumerate();
        let candidates = faces.filter(|(_, face)| face.italic == italic && face.family.eq_ignore_ascii_case(family));
        let candidates = candidates.filter(|(_, face)| !face.is_aliased || self.target.has(Feature::FontFace));
        let rank =
            |&(index, face): &(usize, &Face)| (face.weight.abs_diff(weight), Reverse(face.is_aliased.then_some(index)));
        candidates.min_by_key(rank).map(|(index, _)| index)
    }

    fn sized(&self, sizes: &mut Sizes, face: usize, size: u16) -> u32 {
        let paints_graphs = self.faces[face].has_color && self.target.has(Feature::ColorEmoji);
        *sizes.by_face_and_size.entry((face, size, paints_graphs)).or_insert_with(|| {
            sizes.all.push(SizedFace::new(face, &self.faces[face], size, paints_graphs));
            sizes.all.len() as u32 - 1
        })
    }

    pub(crate) fn face(&self, index: usize) -> &Face {
        &self.faces[index]
    }

    pub(crate) fn face_of(&self, font: FontId) -> usize {
        self.sizes.borrow().all.get(font.sized as usize).map_or(0, |sized| sized.face)
    }

    /// The faces to ask for a character, in order: one's own, those that cover its other ranges, and the fallbacks.
    pub(crate) fn faces_for(&self, own: usize) -> impl Iterator<Item = usize> {
        let like_own = move |&index: &usize| {
            let [face, own] = [index, own].map(|index| &self.faces[index]);
            let is_split = !(face.ranges.is_empty() && own.ranges.is_empty());
            is_split && (&face.family, face.weight, face.italic) == (&own.family, own.weight, own.italic)
        };
        std::iter::once(own).chain((0..self.faces.len()).filter(like_own)).chain(self.fallbacks.iter().copied())
    }

    pub(crate) fn shaped(&self, font: FontId, word: &str) -> Rc<Word> {
        self.shaper.borrow_mut().word(self, font, word)
    }

    /// The width of `text` without letter spacing, if it is all ASCII that has been measured before.
    #[inline]
    pub(crate) fn known_width(&self, font: FontId, text: &str, prior: Option<char>) -> Option<i64> {
        self.sizes.borrow().all.get(font.sized as usize).filter(|_| !font.rtl)?.known_width(text, prior, font.kerned)
    }

    /// The glyph for `character`, and its advance with the kerning after `prior`.
    #[inline]
    pub(crate) fn step(&self, font: FontId, prior: Option<char>, character: char) -> Option<(Glyph, i32)> {
        let known = |sized: &SizedFace| sized.known_glyph(character).zip(sized.known_step(prior, character));
        let known = self.sizes.borrow().all.get(font.sized as usize).and_then(known);
        known.or_else(|| self.find_step(font, prior, character))
    }

    #[inline(never)]
    fn find_step(&self, font: FontId, prior: Option<char>, character: char) -> Option<(Glyph, i32)> {
        let sizes = &mut *self.sizes.borrow_mut();
        let glyph = self.glyph(sizes, font, character)?;
        let sized = &mut sizes.all[font.sized as usize];
        let step = sized.known_step(prior, character).unwrap_or_else(|| {
            let units = prior.map_or(0, |prior| self.faces[sized.face].kerning(prior, character));
            let step = glyph.advance.saturating_add(sized.scale.kerning(units));
            // A missing glyph is to be noticed each time.
            if glyph.key.glyph.is_some() {
                sized.remember_step(prior, character, step);
            }
            step
        });
        Some((glyph, step))
    }

    fn glyph(&self, sizes: &mut Sizes, font: FontId, character: char) -> Option<Glyph> {
        let own = sizes.all.get(font.sized as usize)?;
        if let Some(glyph) = own.known_glyph(character) {
            return Some(glyph);
        }
        let found = self.faces_for(own.face).find_map(|face| Some((face, self.faces[face].glyph(character)?)));
        // RmlUi draws its own mark for U+FFFD, even in a font that has a glyph for it.
        let glyph = self.glyph_in(sizes, font, found.filter(|_| character != char::REPLACEMENT_CHARACTER));
        sizes.all[font.sized as usize].remember_glyph(character, glyph);
        Some(glyph)
    }

    /// The key and advance of a face's glyph at the size of `font`, or of the mark for a missing one.
    pub(crate) fn glyph_by_id(&self, font: FontId, face: usize, id: Option<u16>) -> (GlyphKey, i32) {
        let glyph = self.glyph_in(&mut self.sizes.borrow_mut(), font, id.map(|id| (face, id)));
        (glyph.key, glyph.advance)
    }

    fn glyph_in(&self, sizes: &mut Sizes, font: FontId, face_and_id: Option<(usize, u16)>) -> Glyph {
        let size = sizes.all.get(font.sized as usize).map_or(1, |sized| sized.size);
        let Some((face, id)) = face_and_id else {
            let key = GlyphKey { sized: font.sized, glyph: None };
            return Glyph { key, advance: MissingMark { size }.advance(), lacking: None };
        };
        let index = self.sized(sizes, face, size);
        let sized = &mut sizes.all[index as usize];
        let lacking = paint_graph::has_graph(&sized.scaler, id).then_some(Feature::ColorEmoji);
        Glyph { key: GlyphKey { sized: index, glyph: Some(id) }, advance: sized.advance(id), lacking }
    }
}
