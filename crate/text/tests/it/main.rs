//! The world's scripts against Unicode's rules. Glyphs are told by the names that their fonts give them.
#![cfg(test)]
#![cfg(feature = "complex-text")]

mod breaks;
mod emoji;
mod files;
mod order;
mod shaping;

use footlight_project::Atom;
use footlight_text::{FontId, Fonts, PlacedGlyph};

const LATIN: &[u8] = include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf");

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fonts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Open Sans at 40 px, with fallbacks.
struct Setter {
    fonts: Fonts,
    font: FontId,
}

impl Setter {
    fn new(fallbacks: &[&str]) -> Self {
        let mut fonts = Fonts::default();
        fonts.load(LATIN, false).unwrap();
        fallbacks.iter().for_each(|name| fonts.load(&file(name), true).unwrap());
        Self { font: fonts.resolve(Atom::new("Open Sans"), 400, false, 40.0).unwrap(), fonts }
    }

    fn glyphs(&self, text: &str) -> Vec<PlacedGlyph> {
        self.fonts.glyphs(self.font, text, 0.0).collect()
    }

    fn width(&self, text: &str) -> f32 {
        self.fonts.width(self.font, text, 0.0, None)
    }
}
