//! Keeps Arabic letters joined where a word is cut in two, as by an inline element or an ellipsis.

use std::borrow::Cow;
use std::ops::Range;

const JOINER: &str = "\u{200d}";

/// Whether a letter joins the one before it.
fn joins_back(letter: char) -> bool {
    matches!(u32::from(letter), 0x620 | 0x622..=0x64A | 0x66E..=0x673 | 0x675..=0x6D3 | 0x6D5 | 0x6EE | 0x6EF | 0x750..=0x77F)
}

/// Whether it also joins the one after it.
fn joins_on(letter: char) -> bool {
    let never = matches!(
        u32::from(letter),
        0x622..=0x625 | 0x627 | 0x629 | 0x62F..=0x632 | 0x648 | 0x671..=0x677 | 0x688..=0x699 | 0x6C0 | 0x6C3..=0x6CB
            | 0x6CD | 0x6CF | 0x6D2..=0x6EF | 0x759..=0x75B | 0x76B | 0x76C | 0x771 | 0x773 | 0x774 | 0x778 | 0x779
    );
    joins_back(letter) && !never
}

fn is_joined_at(text: &str, offset: usize) -> bool {
    let is_letter = |each: &char| !matches!(each, '\u{64b}'..='\u{65f}' | '\u{670}');
    let (before, after) = text.split_at(offset);
    before.chars().rfind(is_letter).is_some_and(joins_on) && after.chars().find(is_letter).is_some_and(joins_back)
}

/// A part of `text` that, shaped alone, keeps the forms which its first and last letters have in the whole.
pub fn excerpt(text: &str, part: Range<usize>) -> Cow<'_, str> {
    let joiner = |offset| if !part.is_empty() && is_joined_at(text, offset) { JOINER } else { "" };
    match [part.start, part.end].map(joiner) {
        ["", ""] => text[part].into(),
        [before, after] => [before, &text[part], after].concat().into(),
    }
}
