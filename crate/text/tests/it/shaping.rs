//! The glyphs of each script: their forms, their order, and the cells that a caret moves across.

use footlight_project::{Feature, Target};
use footlight_text::{EditBuffer, Shortfall, Step, excerpt};
use skrifa::raw::{FontRef, TableProvider};

use crate::{Setter, file};

/// The names of a word's glyphs, from left to right.
fn names(font: &str, word: &str) -> String {
    let bytes = file(font);
    let post = FontRef::new(&bytes).unwrap().post().unwrap();
    let glyphs = Setter::new(&[font]).glyphs(word).into_iter();
    glyphs.map(|glyph| post.glyph_name(glyph.key.id().unwrap().into()).unwrap()).collect::<Vec<_>>().join(" ")
}

/// The names are the code points of the presentation forms: final, medial, initial, and lam with alef.
#[test]
fn arabic_letters_join_and_go_leftwards() {
    assert_eq!(names("Arabic.ttf", "كتب"), "uniFE90 uniFE98 uniFEDB");
    assert_eq!(names("Arabic.ttf", "سلام"), "uni0645 uniFEFC uniFEB3");
    assert_eq!(names("Arabic.ttf", "ب\u{200c}ب"), "uni0628 uni0628");
    assert_eq!(names("Arabic.ttf", "بـب"), "uniFE90 uni0640 uniFE91");
    assert_eq!(names("Arabic.ttf", "ب١٢٣"), "uni0661 uni0662 uni0663 uni0628");
}

#[test]
fn part_of_an_arabic_word_keeps_its_forms() {
    let whole = names("Arabic.ttf", "مرحبا");
    let parts = [8..10, 6..8, 4..6, 2..4, 0..2].map(|part| names("Arabic.ttf", &excerpt("مرحبا", part)));
    assert_eq!(parts.join(" "), whole);
}

#[test]
fn marks_take_no_room_and_stack() {
    let setter = Setter::new(&["Arabic.ttf", "Hebrew.ttf", "Thai.ttf"]);
    for (marked, bare) in [("كَتَّبَ", "كتب"), ("שָׁלוֹם", "שלום"), ("ที่", "ท"), ("e\u{301}", "é")]
    {
        assert_eq!(setter.width(marked), setter.width(bare), "{marked}");
    }
    let top = |text, index: usize| {
        let glyph = setter.glyphs(text)[index];
        setter.fonts.rasterize(glyph.key).unwrap().top as f32 - glyph.y
    };
    assert!(top("ที่", 2) > top("ที่", 1) && top("ที่", 2) > top("ท่", 1));
    assert_eq!(setter.fonts.take_shortfall(), None);
}

#[test]
fn thai_sara_am_splits_around_a_tone_mark() {
    assert_eq!(names("Thai.ttf", "น้ำ"), "uni0E19 uni0E4D uni0E49.small uni0E32");
}

#[test]
fn indic_vowels_and_reph_are_reordered_and_conjuncts_formed() {
    assert_eq!(names("Devanagari.ttf", "कि"), "ivowelsign03deva kadeva");
    assert_eq!(names("Devanagari.ttf", "कर्म"), "kadeva madeva rephdeva");
    assert_eq!(names("Devanagari.ttf", "क्ष"), "kassadeva");
    assert_eq!(names("Tamil.ttf", "கொ"), "evowelsigntamil katamil aavowelsigntamil");
}

#[test]
fn cells_tile_a_run_one_for_each_character() {
    let setter = Setter::new(&["Arabic.ttf", "Devanagari.ttf", "Thai.ttf", "EmojiBitmaps.ttf"]);
    for (rtl, expected) in [(true, "م|ا|ل|س"), (false, "हि|न्दी| |कि"), (false, "น้ำ|ที่"), (false, "a|👩\u{200d}🚀|🇯🇵|b")]
    {
        let characters = expected.split('|');
        let text: String = if rtl { characters.rev().collect() } else { characters.collect() };
        let font = setter.font.right_to_left(rtl);
        let cells = setter.fonts.cells(font, &text, 0.0);
        assert_eq!(cells.iter().map(|cell| &text[cell.range.clone()]).collect::<Vec<_>>().join("|"), expected);
        let end = cells.iter().fold(0.0, |x, cell| {
            assert!(cell.left == x && cell.right > x, "{cells:?}");
            cell.right
        });
        assert_eq!(end, setter.width(&text));
    }
}

#[test]
fn letter_spacing_parts_clusters_but_not_joined_letters() {
    let setter = Setter::new(&["Arabic.ttf", "Thai.ttf"]);
    let added = |text| setter.fonts.width(setter.font, text, 3.0, None) - setter.width(text);
    assert_eq!([added("كتب"), added("ที่มี"), added("ab ที่")], [0.0, 6.0, 12.0]);
}

#[test]
fn backspace_takes_one_sign_from_a_syllable_but_an_emoji_whole() {
    let erased = |text: &str| {
        let mut buffer = EditBuffer::default();
        buffer.insert(text);
        buffer.delete(Step::BackByMark);
        buffer.text().to_owned()
    };
    assert_eq!(["कि", "ที่", "كَ", "a👩\u{200d}🚀", "a🇯🇵", "a❤\u{fe0f}"].map(erased), ["क", "ที", "ك", "a", "a", "a"]);
}

#[test]
fn rmlui_draws_each_character_alone_and_that_is_noted() {
    let mut setter = Setter::new(&["Arabic.ttf"]);
    setter.fonts.set_target(Target::RmlUi62);
    let keys = |text| setter.glyphs(text).iter().map(|glyph| glyph.key).collect::<Vec<_>>();
    assert_eq!(keys("كتب"), [keys("ك"), keys("ت"), keys("ب")].concat());
    assert_eq!(setter.fonts.take_shortfall(), Some(Shortfall { missing: None, lacking: Some(Feature::Shaping) }));
}

#[test]
fn a_missing_character_is_noted_each_time_and_an_invisible_one_never() {
    let setter = Setter::new(&["Arabic.ttf"]);
    for (text, missing) in
        [("a好", Some('好')), ("بش", Some('ش')), ("a\u{200b}\u{200f}\u{2067}b\u{fe0f}", None)].repeat(2)
    {
        setter.width(text);
        assert_eq!(setter.fonts.take_shortfall().and_then(|shortfall| shortfall.missing), missing);
    }
}

#[test]
fn random_text_has_a_width_and_cells_within_it() {
    let setter = Setter::new(&["Arabic.ttf", "Hebrew.ttf", "Devanagari.ttf", "Thai.ttf", "EmojiGradients.ttf"]);
    let alphabet: Vec<char> =
        "a (1سلاَ١אָकि्षน้ำเ好👩🚀🏽🇯\t\n\u{200d}\u{200c}\u{fe0f}\u{202e}\u{2067}\u{2069}\u{301}".chars().collect();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..1000 {
        let text: String = (0..random.usize(..12)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let font = setter.font.right_to_left(random.bool());
        let cells = setter.fonts.cells(font, &text, 1.0);
        assert_eq!(cells.iter().map(|cell| cell.range.len()).sum::<usize>(), text.len());
        assert!(cells.iter().all(|cell| cell.left.is_finite() && cell.left <= cell.right), "{text:?}: {cells:?}");
    }
}
