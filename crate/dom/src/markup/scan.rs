//! Cuts RML into tags and text, borrowing from it.
//!
//! RML is not XML: `{{ a < b }}`, a bare `&&` and unquoted attributes are all in use. Every step moves forward, so
//! scanning takes linear time whatever the input. Comments, `<?xml?>` and `<!DOCTYPE>` give no token.

use footlight_project::{Atom, Diagnostics, Location, ProjectPath};
use memchr::{memchr, memchr2, memmem};

use crate::DomError;

/// The most attributes on one tag.
const MAX_ATTRIBUTES: usize = 256;

/// One piece of markup.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A start tag. Its attributes are in [`Scanner::attributes`] until the next one.
    Open { tag: Atom, self_closing: bool },
    /// An end tag, as written.
    Close(&'a str),
    /// Text, with its entities still encoded.
    Text(&'a str),
    /// Text to take as it stands: a CDATA section, or the content of `<style>`, `<script>` or `<svg>`.
    Raw(&'a str),
}

/// A position in markup.
pub(super) struct Scanner<'a> {
    text: &'a str,
    position: usize,
    /// The latest start tag's attributes, with their entities still encoded.
    pub(super) attributes: Vec<(Atom, &'a str)>,
    /// Where the latest token began.
    pub(super) location: Location,
    line_start: usize,
    /// Columns count characters. Unless the text is all ASCII, this is the byte that they have been counted up to.
    counted: Option<usize>,
    /// The first line feed from `line_start` on, or `usize::MAX`.
    line_end: usize,
    /// The tag whose content comes next and is not markup.
    raw_tag: Option<Atom>,
    /// Cleared once a `{{` has found no `}}`, so that the next does not search again.
    expressions_close: bool,
    /// Set by each text with a `{{ }}`, for the reader to clear.
    pub(super) passed_expression: bool,
}

impl<'a> Scanner<'a> {
    /// Starts at the beginning of `text`, which is the content of `file`.
    pub(super) fn new(text: &'a str, file: ProjectPath) -> Self {
        Self {
            text,
            position: 0,
            attributes: Vec::new(),
            location: Location::new(file, 1, 1),
            line_start: 0,
            counted: (!text.is_ascii()).then_some(0),
            line_end: memchr(b'\n', text.as_bytes()).unwrap_or(usize::MAX),
            raw_tag: None,
            expressions_close: true,
            passed_expression: false,
        }
    }

    /// The next token, or `None` at the end.
    pub(super) fn next(&mut self, diagnostics: &mut Diagnostics) -> Option<Token<'a>> {
        loop {
            self.locate();
            if let Some(tag) = self.raw_tag.take() {
                return Some(Token::Raw(self.raw_content(tag)));
            }
            match self.rest() {
                [] => return None,
                [b'<', b'/', ..] => {
                    return self.enclosed("</", ">", diagnostics).map(|tag| Token::Close(tag.trim_ascii()));
                }
                [b'<', b'!', b'-', b'-', ..] => self.enclosed("<!--", "-->", diagnostics)?,
                [b'<', b'!', rest @ ..] if rest.starts_with(b"[CDATA[") => {
                    return self.enclosed("<![CDATA[", "]]>", diagnostics).map(Token::Raw);
                }
                [b'<', b'!' | b'?', ..] => self.enclosed("<", ">", diagnostics)?,
                &[b'<', first, ..] if starts_name(first) => return self.start_tag(diagnostics),
                [b'<', ..] => {
                    diagnostics.warning("stray-bracket", self.location, "this `<` starts no tag; write it as `&lt;`");
                    return Some(Token::Text(self.take(1)));
                }
                _ => return Some(Token::Text(self.text_run(diagnostics))),
            };
        }
    }

    /// An attribute of the latest start tag, decoded.
    pub(super) fn attribute(&self, name: Atom) -> Option<String> {
        let (_, value) = self.attributes.iter().rfind(|(own, _)| *own == name)?;
        let mut decoded = String::new();
        super::entity::decode_into(&mut decoded, value);
        Some(decoded)
    }

    /// At least as many as the start and end tags that are still to come.
    pub(super) fn tags_left(&self) -> usize {
        memchr::memchr_iter(b'<', self.rest()).count()
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    /// Consumes `length` bytes. Every caller stops at an ASCII byte or the end, and so between characters.
    #[inline]
    fn take(&mut self, length: usize) -> &'a str {
        self.position += length;
        &self.text[self.position - length..self.position]
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest().iter().position(|&byte| !belongs(byte)).unwrap_or(self.rest().len()))
    }

    fn skip_space(&mut self) {
        self.position += self.rest().iter().take_while(|byte| byte.is_ascii_whitespace()).count();
    }

    fn locate(&mut self) {
        while self.line_end < self.position {
            self.location.line += 1;
            self.line_start = self.line_end + 1;
            let rest = &self.text.as_bytes()[self.line_start..];
            self.line_end = memchr(b'\n', rest).map_or(usize::MAX, |at| self.line_start + at);
        }
        self.location.column = match &mut self.counted {
            None => (self.position - self.line_start + 1) as u32,
            Some(counted) => {
                let from = std::mem::replace(counted, self.position);
                let (from, column) =
                    if from < self.line_start { (self.line_start, 1) } else { (from, self.location.column) };
                column + self.text[from..self.position].chars().count() as u32
            }
        };
    }

    /// Consumes `open`, which is next, and all up to and with `close`. Returns what is between.
    #[inline]
    fn enclosed(&mut self, open: &str, close: &str, diagnostics: &mut Diagnostics) -> Option<&'a str> {
        self.position += open.len();
        let length = match close.as_bytes() {
            &[close] => self.rest().iter().position(|&byte| byte == close),
            close => memmem::find(self.rest(), close),
        };
        let Some(length) = length else { return self.unterminated(open, close, diagnostics) };
        let inside = self.take(length);
        self.position += close.len();
        Some(inside)
    }

    #[cold]
    fn unterminated<T>(&mut self, open: &str, close: &str, diagnostics: &mut Diagnostics) -> Option<T> {
        let message = format!("`{open}` has no `{close}`, so the rest of the markup is lost");
        diagnostics.error("unterminated-markup", self.location, message);
        self.position = self.text.len();
        None
    }

    /// Text up to the next `<` that is outside a `{{ }}` expression.
    fn text_run(&mut self, diagnostics: &mut Diagnostics) -> &'a str {
        let rest = self.rest();
        let mut length = 0;
        while let Some(at) = memchr2(b'<', b'{', &rest[length..]) {
            length += at;
            length += match &rest[length..] {
                [b'<', ..] => return self.take(length),
                [b'{', b'{', expression @ ..] if self.expressions_close => {
                    let end = memmem::find(expression, b"}}");
                    if end.is_none() {
                        self.expressions_close = false;
                        diagnostics.warning("unterminated-expression", self.location, "`{{` has no `}}`");
                    }
                    self.passed_expression |= end.is_some();
                    end.map_or(2, |end| end + 4)
                }
                _ => 1,
            };
        }
        self.take(rest.len())
    }

    /// All up to the end tag of `tag`, in any letter case. Only `<svg>` can hold others of its kind.
    fn raw_content(&mut self, tag: Atom) -> &'a str {
        let (rest, name) = (self.rest(), tag.as_str().as_bytes());
        let is_named = |at: usize| rest[at..].get(..name.len()).is_some_and(|text| text.eq_ignore_ascii_case(name));
        let mut depth = 1;
        let closes = |&at: &usize| {
            if rest.get(at + 1) == Some(&b'/') {
                depth -= usize::from(is_named(at + 2));
            } else if tag == Atom::SVG && is_named(at + 1) {
                let end = memchr2(b'<', b'>', &rest[at + 1..]);
                depth += usize::from(end.is_some_and(|end| rest[at + end] != b'/'));
            }
            depth == 0
        };
        self.take(memchr::memchr_iter(b'<', rest).find(closes).unwrap_or(rest.len()))
    }

    fn start_tag(&mut self, diagnostics: &mut Diagnostics) -> Option<Token<'a>> {
        self.position += 1;
        let tag = Atom::lowercase(self.take_while(is_in_name));
        self.attributes.clear();
        let self_closing = loop {
            self.skip_space();
            match self.rest() {
                [] => return self.unterminated(&format!("<{tag}"), ">", diagnostics),
                [b'>', ..] | [b'/', b'>', ..] => {
                    let self_closing = self.rest()[0] == b'/';
                    self.position += 1 + usize::from(self_closing);
                    break self_closing;
                }
                [b'<', ..] => {
                    diagnostics.warning("malformed-tag", self.location, format!("`<{tag}` has no `>`"));
                    break false;
                }
                &[first, ..] if is_in_name(first) => self.read_attribute(tag, diagnostics)?,
                _ => {
                    let message = format!("a stray `{}` in `<{tag}>`", self.take(1));
                    diagnostics.warning("malformed-tag", self.location, message);
                }
            }
        };
        self.raw_tag = matches!(tag, Atom::STYLE | Atom::SCRIPT | Atom::SVG if !self_closing).then_some(tag);
        Some(Token::Open { tag, self_closing })
    }

    fn read_attribute(&mut self, tag: Atom, diagnostics: &mut Diagnostics) -> Option<()> {
        let name = self.take_while(is_in_name);
        self.skip_space();
        let mut value = "";
        if self.rest().first() == Some(&b'=') {
            self.position += 1;
            self.skip_space();
            value = match self.rest().first() {
                Some(b'"') => self.enclosed("\"", "\"", diagnostics)?,
                Some(b'\'') => self.enclosed("'", "'", diagnostics)?,
                _ => self.unquoted_value(),
            };
        }
        if self.attributes.len() < MAX_ATTRIBUTES {
            self.attributes.push((attribute_name(name), value));
        } else {
            let message = format!("`<{tag}>` has more than {MAX_ATTRIBUTES} attributes; the rest are ignored");
            diagnostics.error("too-many-attributes", self.location, message);
        }
        Some(())
    }

    fn unquoted_value(&mut self) -> &'a str {
        let value = self.take_while(|byte| byte != b'>' && !byte.is_ascii_whitespace());
        match value.strip_suffix('/') {
            Some(value) if self.rest().first() == Some(&b'>') => {
                self.position -= 1;
                value
            }
            _ => value,
        }
    }
}

/// An attribute's name keeps its case, which bindings rely on, unless it is one of ours written in capitals.
fn attribute_name(name: &str) -> Atom {
    let shouted = name.bytes().all(|byte| byte.is_ascii_uppercase());
    let folded = shouted.then(|| Atom::lowercase(name)).filter(|folded| folded.is_well_known());
    folded.unwrap_or_else(|| Atom::new(name))
}

fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || !byte.is_ascii()
}

fn is_in_name(byte: u8) -> bool {
    byte > b'>' || byte > b' ' && !matches!(byte, b'<' | b'>' | b'/' | b'=' | b'"' | b'\'')
}

/// Refuses the name of a tag or attribute that, written out, would read back as something else.
pub(crate) fn check_name(name: &str) -> Result<(), DomError> {
    let valid = name.bytes().next().is_some_and(starts_name) && name.bytes().all(is_in_name);
    if valid { Ok(()) } else { Err(DomError::InvalidName(name.into())) }
}
