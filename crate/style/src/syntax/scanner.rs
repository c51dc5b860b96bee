//! Cuts RCSS into statements at braces and semicolons.
//!
//! Unlike a CSS tokenizer it does not pair parentheses, so one that is left open spoils a single declaration
//! and not the rest of the sheet.

use std::borrow::Cow;

use footlight_project::{Diagnostics, Location, ProjectPath};

use super::{WordKind, words};
use crate::error::{Parsed, StyleError};

pub(crate) struct Scanner<'a> {
    text: &'a str,
    position: usize,
    /// Where the statement that was read last begins.
    statement: usize,
    /// A byte offset and its location. Lines are counted only as far as a diagnostic needs.
    located: (usize, Location),
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, start: Location, diagnostics: &'a mut Diagnostics) -> Self {
        let start = Location::new(start.file, start.line.max(1), start.column.max(1));
        Self { text: text.trim_start_matches('\u{feff}'), position: 0, statement: 0, located: (0, start), diagnostics }
    }

    pub fn file(&self) -> ProjectPath {
        self.located.1.file
    }

    /// The trimmed text up to the next `{`, `}` or `;`, without comments, and which of those ended it.
    pub fn statement(&mut self) -> (Cow<'a, str>, Option<u8>) {
        let bytes = self.text.as_bytes();
        let mut before_comments = String::new();
        let mut start = self.skip_blanks();
        self.statement = start;
        let end = loop {
            let is_notable = |byte: &u8| matches!(byte, b'{' | b'}' | b';' | b'"' | b'\'' | b'/');
            let rest = &bytes[self.position..];
            self.position += rest.iter().position(is_notable).unwrap_or(rest.len());
            let Some(&byte) = bytes.get(self.position) else { break None };
            match byte {
                b'{' | b'}' | b';' => break Some(byte),
                b'"' | b'\'' => self.position += quoted_length(&bytes[self.position..]).unwrap_or(1),
                b'/' if bytes.get(self.position + 1) == Some(&b'*') => {
                    before_comments.push_str(&self.text[start..self.position]);
                    self.skip_comment();
                    start = self.position;
                }
                _ => self.position += 1,
            }
        };
        let last = &self.text[start..self.position];
        self.position += usize::from(end.is_some());
        if before_comments.is_empty() {
            return (last.trim_ascii().into(), end);
        }
        ((before_comments + last).trim_ascii().to_owned().into(), end)
    }

    fn skip_blanks(&mut self) -> usize {
        loop {
            let rest = self.text[self.position..].trim_ascii_start();
            self.position = self.text.len() - rest.len();
            if !rest.starts_with("/*") {
                return self.position;
            }
            self.skip_comment();
        }
    }

    fn skip_comment(&mut self) {
        if let Some(length) = self.text[self.position + 2..].find("*/") {
            self.position += length + 4;
        } else {
            self.statement = self.position;
            self.position = self.text.len();
            self.report(StyleError::new("rcss-syntax", "this comment is never closed"));
        }
    }

    /// Hands each `name: value` to `declare` up to the end of the block, and reports those that it refuses.
    pub fn declarations(&mut self, declare: &mut dyn FnMut(&str, &str) -> Parsed<()>) {
        self.located_declarations(&mut |name, value, _| declare(name, value));
    }

    /// The same, for a caller that may ask the scanner where a declaration is.
    pub fn located_declarations(&mut self, declare: &mut dyn FnMut(&str, &str, &mut Self) -> Parsed<()>) {
        let (is_block, start) = (self.text[..self.position].ends_with('{'), (self.statement, self.located));
        loop {
            let (text, end) = self.statement();
            let result = match text.split_once(':') {
                _ if end == Some(b'{') => {
                    Err(StyleError::new("rcss-syntax", "rules cannot be nested; is a `}` missing before this?"))
                }
                Some((name, value)) => {
                    let declared = declare(name.trim_ascii_end(), value.trim_ascii_start(), self);
                    check_semicolon(name, value).and(declared.map_err(|error| error.within(format_args!("{text}"))))
                }
                None if text.is_empty() => Ok(()),
                None => Err(StyleError::new("rcss-syntax", format!("expected `name: value`, found `{text}`"))),
            };
            if let Err(error) = result {
                self.report(error);
            }
            // A rule that turns up inside a block closes both with its `}`, so a forgotten brace costs one rule.
            match end {
                Some(b'{') => return self.skip_block(),
                Some(b';') => {}
                None if is_block => {
                    (self.statement, self.located) = start;
                    return self.report(StyleError::new("rcss-syntax", "this block is never closed; add a `}`"));
                }
                _ => return,
            }
        }
    }

    /// Moves past the `}` that closes the block just opened.
    pub fn skip_block(&mut self) {
        let mut depth = 1;
        while depth > 0 {
            match self.statement().1 {
                Some(b'{') => depth += 1,
                Some(b'}') => depth -= 1,
                Some(_) => {}
                None => return,
            }
        }
    }

    /// The byte offset of the statement that was read last.
    pub fn offset(&self) -> usize {
        self.statement
    }

    /// Goes on from an [`offset`](Self::offset) further on in the same text.
    pub fn move_to(&mut self, offset: usize) {
        self.position = if self.text.is_char_boundary(offset) { offset } else { self.text.len() };
    }

    /// Where the statement that was read last begins.
    pub fn location(&mut self) -> Location {
        let (offset, location) = &mut self.located;
        for character in self.text.get(*offset..self.statement).unwrap_or_default().chars() {
            (location.line, location.column) =
                if character == '\n' { (location.line + 1, 1) } else { (location.line, location.column + 1) };
        }
        *offset = self.statement;
        *location
    }

    /// Reports `error` at the statement that was read last.
    pub fn report(&mut self, error: StyleError) {
        let location = self.location();
        self.report_at(error, location);
    }

    pub fn report_at(&mut self, error: StyleError, location: Location) {
        self.diagnostics.report(error.at(location));
    }
}

/// A second `name:` in a value is the next declaration, which has run into this one.
fn check_semicolon(name: &str, value: &str) -> Parsed<()> {
    if !value.contains(':') || name.starts_with("--") {
        return Ok(());
    }
    let words = words(value);
    let mut bare = words.iter().skip(1).filter(|word| word.kind == WordKind::Bare);
    let Some((next, _)) = bare.find_map(|word| word.text.split_once(':')) else { return Ok(()) };
    Err(StyleError::new("rcss-syntax", format!("`{name}` runs into the next declaration; add a `;` before `{next}`")))
}

/// The length of the string that `bytes` starts with, if it is closed on the same line.
pub(super) fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut index = 1;
    loop {
        match *bytes.get(index)? {
            b'\n' => return None,
            b'\\' => index += 2,
            byte if byte == bytes[0] => return Some(index + 1),
            _ => index += 1,
        }
    }
}
