//! Where a caret may stand, and where each step takes it.
//!
//! A *character* is an extended grapheme cluster: what a reader takes for one, such as a letter with its accents, a
//! flag or a family of emoji. Offsets are in bytes.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use crate::script::class::Class;

/// A move of the caret that needs no knowledge of how the text is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// One character back.
    Back,
    /// As `Back`, but only over the last vowel sign or mark of a script whose writers enter and erase those singly.
    BackByMark,
    /// One character on.
    Forward,
    /// To the start of this word, or of the one before.
    WordBack,
    /// To the start of the next word.
    WordForward,
    /// To the start of the text.
    Start,
    /// To the end of the text.
    End,
}

impl Step {
    /// Where the step leads from `offset`, which is between characters.
    pub(super) fn from(self, text: &str, offset: usize) -> usize {
        let (before, after) = text.split_at(offset);
        let (before, after) = (before.graphemes(true).rev(), after.graphemes(true));
        match self {
            Self::Back => offset - before.take(1).map(str::len).sum::<usize>(),
            Self::BackByMark => match text[..offset].chars().next_back() {
                Some(last) if Class::of(last) == Class::Script => offset - last.len_utf8(),
                _ => Self::Back.from(text, offset),
            },
            Self::Forward => offset + after.take(1).map(str::len).sum::<usize>(),
            Self::WordBack => {
                let word_end = offset - run(before, Some(Kind::Space));
                word_end - run(text[..word_end].graphemes(true).rev(), None)
            }
            Self::WordForward => {
                let word_end = offset + run(after, None);
                word_end + run(text[word_end..].graphemes(true), Some(Kind::Space))
            }
            Self::Start => 0,
            Self::End => text.len(),
        }
    }
}

/// A word is a run of characters of one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Letter,
    Punctuation,
    Space,
    LineBreak,
}

impl Kind {
    fn of(character: &str) -> Self {
        match character.chars().next().unwrap_or_default() {
            '\n' => Self::LineBreak,
            first if first.is_whitespace() => Self::Space,
            first if first.is_ascii_punctuation() && first != '_' => Self::Punctuation,
            '、'..='〃' | '〈'..='】' | '！'..='／' | '：'..='？' | '،' | '؛' | '؟' | '।' => {
                Self::Punctuation
            }
            _ => Self::Letter,
        }
    }
}

/// The length of the leading characters that are of `kind`, or else of the first one's kind.
fn run<'a>(characters: impl Iterator<Item = &'a str>, mut kind: Option<Kind>) -> usize {
    characters
        .take_while(|character| *kind.get_or_insert(Kind::of(character)) == Kind::of(character))
        .map(str::len)
        .sum()
}

/// The word that touches `offset`. Letters on either side win over spaces and punctuation.
pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = (text[..offset].graphemes(true).rev(), text[offset..].graphemes(true));
    let neighbours = [after.clone().next(), before.clone().next()].map(|character| character.map(Kind::of));
    let kind = [Kind::Letter, Kind::Punctuation].into_iter().find(|&kind| neighbours.contains(&Some(kind)));
    let kind = kind.or(Some(Kind::Space));
    offset - run(before, kind)..offset + run(after, kind)
}

/// The first place at or after `offset` that is between characters.
pub(super) fn snap(text: &str, offset: usize) -> usize {
    let offset = text.ceil_char_boundary(offset);
    let mut cursor = GraphemeCursor::new(offset, text.len(), true);
    match cursor.is_boundary(text, 0) {
        Ok(true) => offset,
        _ => cursor.next_boundary(text, 0).ok().flatten().unwrap_or(text.len()),
    }
}

/// The offset at which each character of `text` ends.
pub fn character_ends(text: &str) -> impl Iterator<Item = usize> {
    text.grapheme_indices(true).map(|(start, character)| start + character.len())
}
