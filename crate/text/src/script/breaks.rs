//! Where a line may break inside text that has no spaces, by the Unicode Line Breaking Algorithm (UAX #14).
//!
//! Only a break beside a character of such a script counts. Other text breaks at spaces alone, as it does in RmlUi.

use unicode_linebreak::linebreaks;

use super::thai;

/// How much text is read at first. A long paragraph would otherwise be read to its end for each of its words.
const WINDOW_BYTES: usize = 64;
/// How far past a place the rules look.
const LOOKAHEAD_BYTES: usize = 16;

/// Whether a character belongs to text that is written without spaces, or is itself a space of no width.
fn is_unspaced(character: char) -> bool {
    matches!(
        u32::from(character),
        0xE00..=0xFFF | 0x200B | 0x2E80..=0xA4CF | 0xF900..=0xFAFF | 0xFE10..=0xFE1F | 0xFE30..=0xFE6F | 0xFF00..=0xFFEF
            | 0x1B000..=0x1B2FF | 0x1F000..=0x1FAFF | 0x20000..=0x3FFFF
    )
}

/// The length of the start of `text` that a line must take whole: up to the first place to break, or ASCII white space.
pub fn unbreakable_length(text: &str) -> usize {
    let mut size = WINDOW_BYTES;
    loop {
        let window = &text[..text.ceil_char_boundary(size)];
        let word = window.split([' ', '\t', '\n', '\r']).next().unwrap_or_default();
        let is_whole = word.len() < window.len() || window.len() == text.len();
        match first_break(word) {
            Some(length) if is_whole || length + LOOKAHEAD_BYTES <= word.len() => return length,
            None if is_whole => return word.len(),
            _ => size = size.saturating_mul(4),
        }
    }
}

fn first_break(word: &str) -> Option<usize> {
    if !word.chars().any(is_unspaced) {
        return None;
    }
    let counts = |&at: &usize| {
        let neighbours = [word[..at].chars().next_back(), word[at..].chars().next()];
        at < word.len() && neighbours.into_iter().flatten().any(is_unspaced)
    };
    let general = linebreaks(word).map(|(at, _)| at).find(counts);
    thai::first_break(&word[..general.unwrap_or(word.len())]).or(general)
}

/// Whether two characters in different elements must stay on one line. In Latin text, as in RmlUi, they never must.
pub fn is_inseparable(before: char, after: char) -> bool {
    let is_special = |each| is_unspaced(each) || super::class::Class::of(each) == super::class::Class::Script;
    if before == ' ' || after == ' ' || !(is_special(before) || is_special(after)) {
        return false;
    }
    let pair = String::from_iter([before, after]);
    linebreaks(&pair).all(|(at, _)| at == pair.len()) && !thai::may_start_word(after)
}
