//! The kinds of font file, and the names that they are given.

use footlight_project::Atom;
use footlight_text::{FaceAlias, Fonts};

use crate::{LATIN, Setter, file};

#[test]
fn aliased_files_with_ranges_act_as_one_face() {
    let (mut fonts, family) = (Fonts::default(), Atom::new("game"));
    let alias = |range| FaceAlias { family, ranges: vec![range], ..FaceAlias::default() };
    fonts.load_as(LATIN, &alias([0, 0x7f])).unwrap();
    fonts.load_as(&file("Hebrew.ttf"), &alias([0x590, 0x5ff])).unwrap();
    let (font, plain) = (fonts.resolve(family, 400, false, 40.0).unwrap(), Setter::new(&["Hebrew.ttf"]));
    assert_eq!(fonts.width(font, "aאב", 0.0, None), plain.width("aאב"));
    assert_eq!(fonts.take_shortfall(), None);
    fonts.width(font, "é", 0.0, None);
    assert_eq!(fonts.take_shortfall().unwrap().missing, Some('é'));
}

#[test]
fn the_chinese_font_has_cff_outlines_a_full_em_wide() {
    let setter = Setter::new(&["../../../../assets/fonts/NotoSansSC-Regular.otf"]);
    assert_eq!(setter.width("彗星。ー"), 160.0);
    assert!(setter.fonts.rasterize(setter.glyphs("彗")[0].key).unwrap().width > 30);
}

#[test]
#[cfg(feature = "woff2")]
fn woff_files_draw_as_the_plain_font_and_damaged_ones_never_panic() {
    let pictures = |name| {
        let setter = Setter::new(&[name]);
        setter.glyphs("שָׁלוֹם").iter().map(|glyph| (glyph.x, setter.fonts.rasterize(glyph.key))).collect::<Vec<_>>()
    };
    let mut random = fastrand::Rng::with_seed(2);
    for name in ["Hebrew.woff", "Hebrew.woff2"] {
        assert_eq!(pictures(name), pictures("Hebrew.ttf"));
        let whole = file(name);
        let refusal = Fonts::default().load(&whole[..whole.len() / 2], false).unwrap_err();
        assert_eq!(refusal, footlight_text::FontError::BrokenWoff);
        for _ in 0..200 {
            let mut damaged = whole.clone();
            damaged[random.usize(..whole.len().min(400))] = random.u8(..);
            _ = Fonts::default().load(&damaged, false);
        }
    }
}
