//! Takes one line's worth from a text node, by its `white-space`, `word-break` and `text-transform`.
//!
//! Lines break at ASCII white space and, if the target allows, within scripts that have none. Where white space
//! collapses, a word carries the one space before it, and the last word also the one after it, which so counts in its
//! width even at the end of a line.

use footlight_project::Feature;
use footlight_style::{TextStyle, TextTransform, WhiteSpace, WordBreak};
use footlight_text::{FontId, Fonts, character_ends, unbreakable_length};

/// In bytes. A longer text seldom fits its line, and would be measured twice.
const LONGEST_LABEL: usize = 96;

/// The room on a line.
pub(super) struct Room {
    pub width: f32,
    /// What must also fit after the end of the text.
    pub closing: f32,
    /// Whether nothing is on the line yet, so that leading white space is dropped.
    pub at_start: bool,
    /// Whether a first word that doesn't fit may go to the next line. If not, it overflows.
    pub may_defer: bool,
}

/// What was put on a line.
pub(super) struct Taken {
    pub width: f32,
    /// Whether the text goes on in a new line.
    pub continues: bool,
}

pub(super) struct Words<'a> {
    rest: &'a str,
    style: &'a TextStyle,
    fonts: &'a Fonts,
    font: FontId,
    collapses: bool,
    wraps: bool,
    keeps_newlines: bool,
    breaks_unspaced: bool,
}

/// The smallest thing that a line takes whole.
struct Token<'a> {
    space_before: bool,
    /// A word, or a run of white space that is kept.
    body: &'a str,
    space_after: bool,
    ends_line: bool,
    rest: &'a str,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, style: &'a TextStyle, fonts: &'a Fonts, font: FontId) -> Self {
        let (collapses, wraps, keeps_newlines) = match style.white_space {
            WhiteSpace::Normal => (true, true, false),
            WhiteSpace::Nowrap => (true, false, false),
            WhiteSpace::Pre => (false, false, true),
            WhiteSpace::PreWrap => (false, true, true),
            WhiteSpace::PreLine => (true, true, true),
        };
        let breaks_unspaced = wraps && fonts.breaks_unspaced_text();
        Self { rest: text, style, fonts, font, collapses, wraps, keeps_newlines, breaks_unspaced }
    }

    /// How many bytes are not yet on a line.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// Appends to `line` as much of the remaining text as fits.
    pub fn take_line(&mut self, room: &Room, line: &mut String) -> Taken {
        if let Some(width) = self.take_label(room, line) {
            return Taken { width, continues: false };
        }
        let (start, mut width) = (line.len(), 0.0);
        // Of a word that may be split, no more is read than could fill the line, or a long one would cost its square.
        let may_split = self.wraps && self.style.word_break != WordBreak::Normal;
        let longest = if may_split { (room.width as usize).saturating_add(64) } else { usize::MAX };
        while !self.rest.is_empty() {
            let (mark, prior) = (line.len(), line[start..].chars().next_back());
            let token = self.next_token(room.at_start && prior.is_none(), longest);
            self.write(&token, token.body, line);
            let token_width = self.measure(&line[mark..], prior);
            let is_last = self.skip_spaces(token.rest).is_empty();
            let limit = (room.width - width - if is_last { room.closing } else { 0.0 }).floor();
            if self.wraps && token_width > limit {
                let may_defer = room.may_defer || prior.is_some();
                let splits = match self.style.word_break {
                    WordBreak::Normal => false,
                    WordBreak::BreakAll => true,
                    WordBreak::BreakWord => prior.is_none(),
                };
                if !splits && !token.body.is_ascii() && unbreakable_length(token.body) < token.body.len() {
                    self.fonts.note(None, Some(Feature::LineBreaking));
                }
                if splits || may_defer {
                    line.truncate(mark);
                    let part = if splits { self.take_part(&token, limit, prior, may_defer, line) } else { 0.0 };
                    return Taken { width: width + part, continues: true };
                }
            }
            width += token_width;
            self.rest = token.rest;
            if token.ends_line {
                return Taken { width, continues: true };
            }
        }
        Taken { width, continues: false }
    }

    /// Takes all that is left in one step, if it is short, plain, needs no tidying and fits, as most labels do.
    fn take_label(&mut self, room: &Room, line: &mut String) -> Option<f32> {
        // The space at which the last line broke is dropped.
        let trimmed = self.rest.strip_prefix(' ').filter(|rest| room.at_start && self.collapses && !rest.is_empty());
        let (text, style) = (trimmed.unwrap_or(self.rest), self.style);
        if text.len() > LONGEST_LABEL || style.text_transform != TextTransform::None || style.letter_spacing < 0.0 {
            return None;
        }
        let is_tidy = |prior, byte: u8| (byte.is_ascii_graphic() || byte == b' ' && prior != b' ').then_some(byte);
        text.bytes().try_fold(b' ', is_tidy)?;
        let width = Some(self.measure(text, None)).filter(|&width| width <= (room.width - room.closing).floor())?;
        line.push_str(text);
        self.rest = "";
        Some(width)
    }

    /// Appends the characters of a word that fit in `limit`, or one that doesn't if the line can't be left empty.
    fn take_part(
        &mut self,
        token: &Token<'a>,
        limit: f32,
        prior: Option<char>,
        may_defer: bool,
        line: &mut String,
    ) -> f32 {
        let start = line.len();
        let (mut width, mut taken) = (0.0, 0);
        while let Some(length) = self.first_character(&token.body[taken..]) {
            let (mark, index, end) = (line.len(), taken, taken + length);
            let before = line[start..].chars().next_back().or(prior);
            let piece = Token { space_before: token.space_before && index == 0, space_after: false, ..*token };
            self.write(&piece, &token.body[index..end], line);
            let step = self.measure(&line[mark..], before);
            if width + step > limit && (may_defer || index > 0) {
                line.truncate(mark);
                break;
            }
            (width, taken) = (width + step, end);
        }
        if taken > 0 || token.body.is_empty() {
            let body_start = token.body.as_ptr().addr() - self.rest.as_ptr().addr();
            self.rest = if token.body.is_empty() { token.rest } else { &self.rest[body_start + taken..] };
        }
        width
    }

    /// The length of the least that a word can be split into. RmlUi splits an accent from its letter.
    fn first_character(&self, text: &str) -> Option<usize> {
        if self.fonts.shapes() { character_ends(text).next() } else { text.chars().next().map(char::len_utf8) }
    }

    fn next_token(&self, trim: bool, longest: usize) -> Token<'a> {
        let text = if self.collapses { self.skip_spaces(self.rest) } else { self.rest };
        let spaces = text.bytes().next().is_some_and(is_space);
        let ends_body = |byte| is_space(byte) != spaces || (self.keeps_newlines && byte == b'\n');
        let window = &text[..text.ceil_char_boundary(longest)];
        let is_unspaced = |byte: u8| !byte.is_ascii() && !spaces && self.breaks_unspaced;
        let length = match window.bytes().position(|byte| ends_body(byte) || is_unspaced(byte)) {
            Some(at) if is_unspaced(window.as_bytes()[at]) => unbreakable_length(window),
            end => end.unwrap_or(window.len()),
        };
        let (body, mut rest) = text.split_at(length);
        let ends_line = self.keeps_newlines && rest.starts_with('\n');
        let space_after = self.collapses && !ends_line && !rest.is_empty() && self.skip_spaces(rest).is_empty();
        if ends_line {
            rest = &rest[1..];
        }
        let space_before = !trim && text.len() < self.rest.len() && !body.is_empty();
        Token { space_before, body, space_after, ends_line, rest }
    }

    /// Skips white space, up to a line end that is kept.
    fn skip_spaces(&self, text: &'a str) -> &'a str {
        let skipped = text.bytes().take_while(|&byte| is_space(byte) && !(self.keeps_newlines && byte == b'\n'));
        &text[skipped.count()..]
    }

    fn write(&self, token: &Token, body: &str, line: &mut String) {
        if token.space_before {
            line.push(' ');
        }
        let start = line.len();
        if body.bytes().next().is_some_and(is_space) {
            line.extend(std::iter::repeat_n(' ', body.len()));
        } else {
            line.push_str(body);
        }
        // RmlUi changes the case of ASCII letters only, and leaves `capitalize` without effect.
        match self.style.text_transform {
            TextTransform::Uppercase => line[start..].make_ascii_uppercase(),
            TextTransform::Lowercase => line[start..].make_ascii_lowercase(),
            TextTransform::None | TextTransform::Capitalize => {}
        }
        if token.space_after {
            line.push(' ');
        }
    }

    fn measure(&self, text: &str, prior: Option<char>) -> f32 {
        self.fonts.width(self.font, text, self.style.letter_spacing, prior)
    }
}
