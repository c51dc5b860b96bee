//! Cuts a value into words. Tokens that touch form one word, since RCSS takes `../art/1.png` without quotes.

use std::borrow::Cow;

use cssparser::{ParseError, Parser, Token};
use smallvec::SmallVec;

use crate::math::is_math;
use crate::{Math, Unit, Units};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    /// As written.
    pub text: &'a str,
    pub kind: WordKind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WordKind<'a> {
    Number(f32, Unit),
    Quoted,
    Function {
        name: &'a str,
        arguments: &'a str,
    },
    Comma,
    Bare,
    /// What the target lacks. As in RmlUi, it fits only where any name does.
    Foreign,
}

pub(crate) type Words<'a> = SmallVec<[Word<'a>; 4]>;

pub(crate) fn words(text: &str) -> Words<'_> {
    let mut parser = Parser::new(text);
    let mut words = Words::new();
    // Where the last word began, while another token could still join it.
    let mut open = None;
    loop {
        let start = parser.position();
        let Ok(token) = parser.next_including_whitespace_and_comments() else { return words };
        let kind = match token {
            Token::WhiteSpace(_) | Token::Comment(_) => {
                open = None;
                continue;
            }
            Token::Comma => WordKind::Comma,
            Token::QuotedString(_) => WordKind::Quoted,
            Token::Number { value, .. } => number((*value, Unit::None)),
            Token::Percentage { unit_value, .. } => number((*unit_value, Unit::Percent)),
            Token::Dimension { value, unit, .. } => Unit::measure(*value, unit).map_or(WordKind::Bare, number),
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                // This fails on any content, and either way leaves the parser after the block.
                let _ = parser.parse_nested_block(|_| Ok::<_, ParseError<()>>(()));
                function(parser.slice_from(start))
            }
            _ => WordKind::Bare,
        };
        match (open, words.last_mut(), kind) {
            (Some(first), Some(last), _) if kind != WordKind::Comma => {
                *last = Word { text: parser.slice_from(first), kind: WordKind::Bare };
            }
            // `image (a.png)`
            (None, Some(last @ Word { kind: WordKind::Bare, .. }), WordKind::Function { name: "", arguments }) => {
                last.kind = WordKind::Function { name: last.text, arguments };
            }
            _ => {
                words.push(Word { text: parser.slice_from(start), kind });
                open = matches!(kind, WordKind::Number(..) | WordKind::Bare).then_some(start);
            }
        }
    }
}

fn number((value, unit): (f32, Unit)) -> WordKind<'static> {
    if value.is_nan() { WordKind::Bare } else { WordKind::Number(value.clamp(-Units::LIMIT, Units::LIMIT), unit) }
}

fn function(text: &str) -> WordKind<'_> {
    let call = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let Some((name, arguments)) = call else { return WordKind::Bare };
    match is_math(name).then(|| Math::parse(text)?.constant()).flatten() {
        Some((number, unit)) => WordKind::Number(number, unit),
        None => WordKind::Function { name, arguments },
    }
}

/// The runs of words that commas separate.
pub(crate) fn between_commas<'w, 'a>(words: &'w [Word<'a>]) -> impl Iterator<Item = &'w [Word<'a>]> + Clone {
    words.split(|word| word.kind == WordKind::Comma)
}

impl<'a> Word<'a> {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword) && self.kind != WordKind::Foreign
    }

    /// The text without its quotes. Only a quote or a backslash can be escaped, so Windows paths survive.
    pub fn unquoted(&self) -> Cow<'a, str> {
        let (WordKind::Quoted, Some((quote, rest))) = (self.kind, self.text.split_at_checked(1)) else {
            return self.text.into();
        };
        let inner = rest.strip_suffix(quote).unwrap_or(rest);
        if !inner.contains('\\') {
            return inner.into();
        }
        let mut characters = inner.chars().peekable();
        let unescape = || {
            let character = characters.next()?;
            Some(characters.next_if(|next| character == '\\' && "\\\"'".contains(*next)).unwrap_or(character))
        };
        std::iter::from_fn(unescape).collect()
    }
}
