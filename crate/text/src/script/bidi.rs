//! The order of text that runs both ways, by the Unicode Bidirectional Algorithm (UAX #9).
//!
//! A character's *level* is even if it runs rightwards and odd if leftwards. Levels are found for whole paragraphs,
//! and then each line is reordered by them. Offsets are in bytes.

use std::ops::Range;

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

use super::class::Class;

/// The way that a paragraph runs: the `dir` attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// From left to right.
    #[default]
    Ltr,
    /// From right to left.
    Rtl,
    /// As its first letter does.
    Auto,
}

impl Direction {
    /// The characters that set text of this direction apart from what is around it.
    pub fn isolates(self) -> [char; 2] {
        let opening = match self {
            Self::Ltr => '\u{2066}',
            Self::Rtl => '\u{2067}',
            Self::Auto => '\u{2068}',
        };
        [opening, '\u{2069}']
    }
}

/// Whether anything in `text` could be out of order in a paragraph that runs from left to right.
#[inline]
pub fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let turns = |each| Class::of(each) == Class::Script && matches!(bidi_class(each), R | AL | AN | RLE | RLO | RLI);
    cfg!(feature = "complex-text") && !text.is_ascii() && text.chars().any(turns)
}

pub(crate) fn is_right_to_left_letter(character: char) -> bool {
    matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
}

/// The levels of a text of one or more paragraphs.
#[derive(Default)]
pub struct Levels {
    /// For each byte.
    levels: Vec<u8>,
    /// Where each paragraph starts, and its own level.
    paragraphs: Vec<(usize, u8)>,
}

/// A part of a line that runs one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Where it is in the text.
    pub range: Range<usize>,
    /// Whether it runs from right to left.
    pub rtl: bool,
}

impl Levels {
    /// A line break in `text` starts a new paragraph.
    pub fn new(text: &str, direction: Direction) -> Self {
        if !cfg!(feature = "complex-text") {
            return Self::default();
        }
        let level = match direction {
            Direction::Ltr => Some(Level::ltr()),
            Direction::Rtl => Some(Level::rtl()),
            Direction::Auto => None,
        };
        let info = BidiInfo::new(text, level);
        let mut paragraphs: Vec<_> =
            info.paragraphs.iter().map(|each| (each.range.start, each.level.number())).collect();
        if text.is_empty() || text.ends_with('\n') {
            paragraphs.push((text.len(), u8::from(direction == Direction::Rtl)));
        }
        let mut found = Self { levels: info.levels.iter().map(Level::number).collect(), paragraphs };
        // A tab and the spaces before it keep their places in the paragraph.
        for (tab, _) in text.match_indices('\t') {
            let (start, level) = (text[..tab].trim_end_matches(' ').len(), found.of_paragraph(tab));
            found.levels[start..=tab].fill(level);
        }
        found
    }

    /// The level of the character at `offset`.
    pub fn at(&self, offset: usize) -> u8 {
        self.levels.get(offset).copied().unwrap_or_else(|| self.of_paragraph(offset))
    }

    /// The level of the paragraph that holds `offset`: 1 if it runs from right to left, else 0.
    pub fn of_paragraph(&self, offset: usize) -> u8 {
        let after = self.paragraphs.partition_point(|&(start, _)| start <= offset);
        self.paragraphs.get(after.saturating_sub(1)).map_or(0, |&(_, level)| level)
    }

    /// The runs of one line of `text`, from left to right. Spaces that end it go to the paragraph's end.
    pub fn runs(&self, text: &str, line: Range<usize>) -> Vec<Run> {
        let inked = line.start + text.get(line.clone()).unwrap_or_default().trim_end().len();
        let mut runs: Vec<(u8, Range<usize>)> = Vec::new();
        for offset in line {
            let level = if offset < inked { self.at(offset) } else { self.of_paragraph(offset) };
            match runs.last_mut() {
                Some((last, range)) if *last == level => range.end = offset + 1,
                _ => runs.push((level, offset..offset + 1)),
            }
        }
        reorder(&mut runs);
        runs.into_iter().map(|(level, range)| Run { range, rtl: level % 2 == 1 }).collect()
    }
}

/// Puts the pieces of a line, each with its level, in order from left to right.
pub fn reorder<T>(pieces: &mut [(u8, T)]) {
    let highest = pieces.iter().map(|&(level, _)| level).max().unwrap_or(0);
    for level in (1..=highest).rev() {
        pieces.split_mut(|&(own, _)| own < level).for_each(<[_]>::reverse);
    }
}
