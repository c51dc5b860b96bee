//! The expected numbers are what RmlUi 6.2 measures with the same font files.

use footlight_project::Atom;
use skrifa::raw::FontRef;

use crate::face::Face;
use crate::{FontError, FontId, Fonts, GlyphBitmap, GlyphPixels, MAX_FONT_SIZE};

const REGULAR: &[u8] = include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf");
const BOLD: &[u8] = include_bytes!("../../../assets/fonts/OpenSans-Bold.ttf");
const ITALIC: &[u8] = include_bytes!("../../../assets/fonts/OpenSans-Italic.ttf");

fn fonts(files: &[&[u8]]) -> Fonts {
    let mut fonts = Fonts::default();
    files.iter().for_each(|file| fonts.load(file, false).unwrap());
    fonts
}

fn face(fonts: &Fonts, weight: u16, italic: bool, size: f32) -> Option<FontId> {
    fonts.resolve(Atom::new("open SANS"), weight, italic, size)
}

fn regular(size: f32) -> (Fonts, FontId) {
    let fonts = fonts(&[REGULAR]);
    let font = face(&fonts, 400, false, size).unwrap();
    (fonts, font)
}

fn picture(fonts: &Fonts, font: FontId, text: &str) -> Option<GlyphBitmap> {
    fonts.rasterize(fonts.glyphs(font, text, 0.0).next().unwrap().key)
}

/// A copy of `font` whose character maps lack everything from the last segment that starts at or before `from`.
fn without_characters_from(font: &[u8], from: u16) -> Vec<u8> {
    let u16_at = |at: usize| usize::from(u16::from_be_bytes([font[at], font[at + 1]]));
    let u32_at = |at: usize| u16_at(at) << 16 | u16_at(at + 2);
    let cmap = u32_at((12..).step_by(16).find(|&record| &font[record..record + 4] == b"cmap").unwrap() + 8);
    let mut copy = font.to_vec();
    for subtable in (0..u16_at(cmap + 2)).map(|index| cmap + u32_at(cmap + 8 + index * 8)).filter(|&at| u16_at(at) == 4)
    {
        let bytes = u16_at(subtable + 6);
        for end in (subtable + 14..subtable + 14 + bytes).step_by(2).filter(|&end| u16_at(end) >= usize::from(from)) {
            copy[end..end + 2].fill(0xff);
            copy[end + bytes + 2..end + bytes + 4].fill(0xff);
        }
    }
    copy
}

/// `font`, a table at a time, after `start` bytes of something else and with `extra` tables added.
fn rebuilt(font: &[u8], start: usize, extra: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let font = FontRef::new(font).unwrap();
    let own = font.table_directory().table_records().iter().map(|record| record.tag());
    let mut tables: Vec<_> = own.map(|tag| (tag.to_be_bytes(), font.table_data(tag).unwrap().as_bytes())).collect();
    tables.extend(extra.iter().map(|(tag, data)| (**tag, &data[..])));
    tables.sort();
    let (mut directory, mut body) = (words(&[1, 0, tables.len() as u16, 0, 0, 0]), Vec::new());
    for (tag, data) in &tables {
        let offset = start + 12 + 16 * tables.len() + body.len();
        directory.extend([*tag, [0; 4], (offset as u32).to_be_bytes(), (data.len() as u32).to_be_bytes()].concat());
        body.extend(*data);
    }
    [directory, body].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

#[test]
fn a_collection_gives_its_first_font() {
    let collection = [b"ttcf".to_vec(), words(&[1, 0, 0, 1, 0, 16]), rebuilt(ITALIC, 16, &[])].concat();
    assert!(face(&fonts(&[&collection]), 400, true, 16.0).is_some());
}

#[test]
fn a_variable_font_gives_a_face_for_each_named_weight() {
    let axis = [b"wght".to_vec(), words(&[300, 0, 400, 0, 800, 0, 0, 256])].concat();
    let instances = [300, 400, 400, 800].map(|weight| words(&[2, 0, weight, 0])).concat();
    let fvar = [words(&[1, 0, 16, 2, 1, 20, 4, 8]), axis, instances].concat();
    let fonts = fonts(&[&rebuilt(REGULAR, 0, &[(b"fvar", fvar)])]);
    assert_eq!(fonts.families().count(), 3);
    let [light, normal, bold, heavy] = [300, 400, 700, 800].map(|weight| face(&fonts, weight, false, 16.0));
    assert!(light != normal && normal != bold && bold == heavy);
}

#[test]
fn colour_layers_blend_in_order_into_premultiplied_pixels() {
    let glyph = Face::read_all(REGULAR.into(), None).unwrap()[0].glyph('L').unwrap();
    let colr = words(&[0, 1, 0, 14, 0, 20, 2, glyph, 0, 2, glyph, 0, glyph, 1]);
    let red_then_half_green = vec![0, 0, 255, 255, 0, 255, 0, 128];
    let cpal = [words(&[0, 2, 1, 2, 0, 14, 0]), red_then_half_green].concat();
    let fonts = fonts(&[&rebuilt(REGULAR, 0, &[(b"COLR", colr), (b"CPAL", cpal)])]);
    let GlyphPixels::Color(pixels) = picture(&fonts, face(&fonts, 400, false, 32.0).unwrap(), "L").unwrap().pixels
    else {
        panic!("the glyph has no colour")
    };
    assert!(pixels.chunks(4).any(|pixel| pixel == [127, 128, 0, 255]));
    assert!(pixels.chunks(4).all(|pixel| pixel[..3].iter().all(|&channel| channel <= pixel[3])));
}

#[test]
fn metrics_and_widths_are_freetypes() {
    for (size, expected) in [
        (9.0, [82.0, 10.0, 3.0, 5.0]),
        (13.0, [117.0, 14.0, 4.0, 7.0]),
        (16.0, [144.0, 18.0, 5.0, 9.0]),
        (24.0, [208.0, 26.0, 8.0, 13.0]),
        (48.0, [423.0, 52.0, 15.0, 26.0]),
    ] {
        let (fonts, font) = regular(size);
        let metrics = fonts.metrics(font);
        let width = fonts.width(font, "AVATAR To Wa y. LT", 0.0, None);
        assert_eq!([width, metrics.ascent, metrics.descent, metrics.x_height], expected, "at {size} px");
    }
}

#[test]
fn size_and_letter_spacing_are_truncated() {
    let (fonts, font) = regular(16.0);
    assert_eq!(face(&fonts, 400, false, 16.9), Some(font));
    let plain = fonts.width(font, "abc", 0.0, None);
    assert_eq!(
        [1.9, -1.9, -99.0].map(|spacing| fonts.width(font, "abc", spacing, None)),
        [plain + 3.0, plain - 3.0, 0.0]
    );
}

#[test]
fn absurd_sizes_are_clamped() {
    let fonts = fonts(&[REGULAR]);
    let size = |asked| fonts.metrics(face(&fonts, 400, false, asked).unwrap()).size;
    assert_eq!([f32::NAN, -3.0, 0.0, f32::INFINITY].map(size), [1.0, 1.0, 1.0, f32::from(MAX_FONT_SIZE)]);
}

#[test]
fn kerning_spans_the_prior_character_and_can_be_turned_off() {
    let (fonts, font) = regular(40.0);
    let [a, v, pair] = ["A", "V", "AV"].map(|text| fonts.width(font, text, 0.0, None));
    assert!(pair < a + v);
    assert_eq!(fonts.width(font, "V", 0.0, Some('A')), pair - a);
    assert_eq!(fonts.width(font.with_kerning(false), "AV", 0.0, Some('V')), a + v);
}

#[test]
fn pairs_past_an_overflowed_kern_length_are_not_kerned() {
    let (fonts, font) = regular(16.0);
    assert_eq!(fonts.width(font, "ŁT ŁV Tę Vą ГА Та", 0.0, None), 127.0);
}

#[test]
fn remembered_widths_and_pen_positions_agree_with_the_first_measure() {
    let (fonts, font) = regular(23.0);
    for text in ["Wave, AVATAR~ ", "tab\there\u{7f}", "Tö中y"] {
        let first = fonts.width(font, text, 2.0, None);
        assert_eq!(fonts.width(font, text, 2.0, None), first);
        assert_eq!(fonts.glyphs(font, &format!("{text}|"), 2.0).last().unwrap().x, first);
    }
}

#[test]
fn control_characters_take_no_room() {
    let (fonts, font) = regular(40.0);
    assert_eq!(fonts.width(font, "A\n\tV", 3.0, None), fonts.width(font, "AV", 3.0, None));
}

#[test]
fn the_nearest_weight_wins_and_a_tie_goes_to_the_first_loaded() {
    let fonts = fonts(&[BOLD, REGULAR]);
    let [regular, bold] = [400, 700].map(|weight| face(&fonts, weight, false, 16.0));
    assert_ne!(regular, bold);
    assert_eq!([1, 549, 550, 1000].map(|weight| face(&fonts, weight, false, 16.0)), [regular, regular, bold, bold]);
}

#[test]
fn a_missing_style_or_family_has_no_font_until_it_is_loaded() {
    let (mut fonts, upright) = regular(16.0);
    assert_eq!(fonts.resolve(Atom::new("Other"), 400, false, 16.0), None);
    assert_eq!(face(&fonts, 400, true, 16.0), None);
    fonts.load(ITALIC, false).unwrap();
    assert!(face(&fonts, 400, true, 16.0).is_some_and(|italic| italic != upright));
    assert_eq!(fonts.generation(), 2);
}

#[test]
fn a_fallback_font_supplies_what_was_missing() {
    let mut fonts = fonts(&[&without_characters_from(REGULAR, 0x400)]);
    let font = face(&fonts, 400, false, 30.0).unwrap();
    let mark = picture(&fonts, font, "中");
    assert_eq!(picture(&fonts, font, "Ж"), mark);
    fonts.load(BOLD, true).unwrap();
    let bold = face(&fonts, 700, false, 30.0).unwrap();
    assert_ne!(picture(&fonts, font, "Ж"), mark);
    assert_eq!(picture(&fonts, font, "Ж"), picture(&fonts, bold, "Ж"));
    assert_ne!(picture(&fonts, font, "a"), picture(&fonts, bold, "a"));
}

#[test]
fn a_missing_character_and_u_fffd_are_a_hollow_box() {
    let (fonts, font) = regular(9.0);
    let rows = [[221, 221, 221], [221, 0, 221], [221, 0, 221], [221, 0, 221], [221, 0, 221], [221, 221, 221]];
    let mark = GlyphBitmap { left: 1, top: 6, width: 3, height: 6, pixels: GlyphPixels::Coverage(rows.concat()) };
    for text in ["中", "\u{fffd}"] {
        assert_eq!(picture(&fonts, font, text).as_ref(), Some(&mark));
        assert_eq!(fonts.width(font, text, 0.0, None), 5.0);
    }
}

#[test]
fn a_glyph_stands_upright_on_the_baseline_and_a_space_has_no_ink() {
    let (fonts, font) = regular(32.0);
    let GlyphBitmap { top, width, height, pixels: GlyphPixels::Coverage(pixels), .. } =
        picture(&fonts, font, "L").unwrap()
    else {
        panic!("an outline has no colour")
    };
    assert_eq!((top, pixels.len() as u32), (height as i32, width * height));
    let ink: Vec<usize> = pixels.chunks(width as usize).map(|row| row.iter().filter(|&&a| a == 255).count()).collect();
    assert!(ink[0] > 0 && ink[ink.len() - 1] > 3 * ink[0], "{ink:?}");
    assert_eq!(picture(&fonts, font, " "), None);
}

#[test]
fn what_is_not_a_font_is_refused() {
    let mut fonts = Fonts::default();
    for bytes in [&b""[..], b"<rml></rml>", &REGULAR[..200]] {
        assert_eq!(fonts.load(bytes, true), Err(FontError::NotAFont));
    }
    assert_eq!(fonts.generation(), 0);
}
