//! The order of text that runs both ways. The rules are those of UAX #9; capitals stand for Hebrew letters.

use footlight_text::Direction::{self, Auto, Ltr, Rtl};
use footlight_text::Levels;

use crate::Setter;

fn shift(text: &str, from: char, to: char) -> String {
    let moved =
        |each: char| char::from_u32(u32::from(each).checked_sub(from.into()).filter(|&at| at < 26)? + u32::from(to));
    text.chars().map(|each| moved(each).unwrap_or(each)).collect()
}

/// The lines of one paragraph, which are divided by bars, from left to right.
fn shown(lines: &str, direction: Direction) -> String {
    let lines = shift(lines, 'A', 'א');
    let text = lines.replace('|', "");
    let (levels, mut start) = (Levels::new(&text, direction), 0);
    let lines = lines.split('|').map(|line| {
        start += line.len();
        let runs = levels.runs(&text, start - line.len()..start).into_iter();
        runs.map(|run| if run.rtl { text[run.range].chars().rev().collect() } else { text[run.range].to_owned() })
            .collect()
    });
    shift(&lines.collect::<Vec<String>>().join("|"), 'א', 'A')
}

#[test]
fn runs_turn_round_and_neutrals_follow_their_neighbours() {
    assert_eq!(shown("car means CAR.", Ltr), "car means RAC."); // N2
    assert_eq!(shown("car MEANS CAR.", Rtl), ".RAC SNAEM car");
    assert_eq!(shown("a AB, CD b", Ltr), "a DC ,BA b"); // N1
    assert_eq!(shown("AB 12.5% CD", Ltr), "DC 12.5% BA"); // W4, W5, I2
    assert_eq!(shown("AB(CD[&ef]!)gh", Rtl), "gh)!]ef&[DC(BA"); // N0, before mirroring
    assert_eq!(shown("AB \u{2066}c++\u{2069} CD", Rtl), "DC \u{2069}c++\u{2066} BA"); // X5b
}

#[test]
fn an_automatic_paragraph_runs_as_its_first_letter() {
    assert_eq!(shown("1. AB cd", Auto), "cd BA .1"); // P2, P3
    assert_eq!(shown("1. cd AB", Auto), "1. cd BA");
    let levels = Levels::new("a\nא\n", Auto);
    assert_eq!([0, 2, 5].map(|offset| levels.of_paragraph(offset)), [0, 1, 0]);
}

#[test]
fn a_line_keeps_the_levels_of_its_paragraph_but_for_its_last_spaces() {
    assert_eq!(shown("a AB, |- CD", Ltr), "a ,BA |DC -"); // L1
    assert_eq!(shown("AB \tCD", Ltr), "BA \tDC");
}

#[test]
fn hebrew_glyphs_go_leftwards_with_numbers_kept_and_brackets_mirrored() {
    let setter = Setter::new(&["Hebrew.ttf"]);
    let ids = |text: &str| setter.glyphs(text).iter().map(|glyph| glyph.key).collect::<Vec<_>>();
    let singly = |text: &str| text.chars().flat_map(|each| ids(&each.to_string())).collect::<Vec<_>>();
    assert_eq!(ids("אב (גד) 12 ה"), singly("ה 12 (דג) בא")); // L2, L4
    assert!(setter.glyphs("אב (גד) 12 ה").is_sorted_by(|left, right| left.x < right.x));
}
