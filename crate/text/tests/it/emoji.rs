//! Colour glyphs, and the sequences of UTS #51.

use footlight_project::{Atom, Feature, Target};
use footlight_text::GlyphPixels;

use crate::Setter;

const FONTS: [&str; 2] = ["EmojiBitmaps.ttf", "EmojiGradients.ttf"];

/// The red, green and blue in the middle of the one glyph that `text` makes, if it has colours.
fn middle(setter: &Setter, text: &str) -> Option<[u8; 3]> {
    let [glyph] = setter.glyphs(text)[..] else { panic!("{text} is not one glyph") };
    let picture = setter.fonts.rasterize(glyph.key)?;
    let GlyphPixels::Color(pixels) = picture.pixels else { return None };
    let at = 4 * (picture.height / 2 * picture.width + picture.width / 2) as usize;
    Some([pixels[at], pixels[at + 1], pixels[at + 2]])
}

#[test]
fn a_sequence_is_one_glyph_in_its_own_colours() {
    for font in FONTS {
        let setter = Setter::new(&[font]);
        let is_red = |[r, g, b]: [u8; 3]| r > 170 && g < 90 && b < 90;
        assert!(is_red(middle(&setter, "🇯🇵").unwrap()) && is_red(middle(&setter, "❤\u{fe0f}").unwrap()), "{font}");
        let ([_, yellow, _], [_, brown, _]) = (middle(&setter, "👍").unwrap(), middle(&setter, "👍🏽").unwrap());
        assert!(yellow > 170 && brown < 150, "{font}: {yellow}, {brown}");
        assert!(middle(&setter, "👩\u{200d}🚀").is_some());
        assert_eq!(setter.width("👩\u{200d}🚀"), setter.width("😀"));
        assert_eq!(setter.fonts.take_shortfall(), None);
    }
}

#[test]
fn an_sbix_bitmap_is_drawn() {
    assert_eq!(middle(&Setter::new(&["HeartSbix.ttf"]), "❤\u{fe0f}"), Some([200, 10, 20]));
}

#[test]
fn a_variation_selector_chooses_between_a_plain_font_and_a_coloured_one() {
    for fonts in [["Heart.ttf", FONTS[0]], [FONTS[0], "Heart.ttf"]] {
        let setter = Setter::new(&fonts);
        assert!(middle(&setter, "❤\u{fe0f}").is_some() && middle(&setter, "❤\u{fe0e}").is_none());
    }
}

/// As RmlUi 6.2 was seen to draw these fonts.
#[test]
fn rmlui_draws_single_bitmaps_but_no_sequence_and_no_gradient() {
    for (font, lacking) in FONTS.into_iter().zip([None, Some(Feature::ColorEmoji)]) {
        let mut setter = Setter::new(&[font]);
        assert!(middle(&setter, "😀").is_some());
        setter.fonts.set_target(Target::RmlUi62);
        setter.font = setter.fonts.resolve(Atom::new("Open Sans"), 400, false, 40.0).unwrap();
        assert_eq!(middle(&setter, "😀").is_some(), lacking.is_none());
        assert_eq!(setter.fonts.take_shortfall().and_then(|shortfall| shortfall.lacking), lacking);
        assert_eq!(setter.glyphs("👍🏽").len(), 2);
        assert_eq!(setter.fonts.take_shortfall().unwrap().lacking, Some(Feature::ColorEmoji));
    }
}
