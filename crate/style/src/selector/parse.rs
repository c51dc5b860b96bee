//! Reads selectors. A name is any run of ordinary characters, so ids and classes may start with a digit.

use std::borrow::Cow;

use footlight_project::{Atom, Diagnostic, Feature as Needed, Target};

use super::{Combinator, Feature, Operator, Part, PseudoElement, Selector, SelectorList, Sibling};
use crate::dialect::require;
use crate::error::{Parsed, StyleError};
use crate::syntax::find_outermost;

/// Matching recurses once for each combinator and each `:not()`, `:is()` or `:where()`, so both are limited.
const MAX_PARTS: usize = 128;
const MAX_NESTING: u32 = 8;

impl SelectorList {
    /// Reads selectors separated by commas.
    pub fn parse(text: &str) -> Result<Self, StyleError> {
        Self::parse_in(text, Target::default())
    }

    /// [`SelectorList::parse`] for some target. What that lacks is an error.
    pub fn parse_in(text: &str, target: Target) -> Result<Self, StyleError> {
        Self::read_strictly(text, target, Atom::new)
    }

    /// [`SelectorList::parse_in`] for one search of the tree as it is now. Its ids and classes are not interned.
    pub fn parse_query(text: &str, target: Target) -> Result<Self, StyleError> {
        Self::read_strictly(text, target, |name| Atom::find(name).unwrap_or(Atom::UNKNOWN))
    }

    fn read_strictly(text: &str, target: Target, atom: fn(&str) -> Atom) -> Parsed<Self> {
        let mut lack = None;
        let list = Self::read(text, target, atom, &mut |warning| {
            lack = lack.take().or(Some(warning).filter(|warning| warning.code == Diagnostic::NOT_IN_TARGET));
        })?;
        lack.map_or(Ok(list), Err)
    }

    /// `warn` hears of what is wrong in a list that is read all the same.
    fn read(text: &str, target: Target, atom: fn(&str) -> Atom, warn: &mut dyn FnMut(StyleError)) -> Parsed<Self> {
        let mut reader = Reader { rest: text, target, atom, warnings: Vec::new() };
        let list = reader.list(0).and_then(|list| if reader.rest.is_empty() { Ok(list) } else { reader.unexpected() });
        let place = |error: StyleError| error.within(format_args!("{text}"));
        list.map_err(place).inspect(|_| reader.warnings.into_iter().map(place).for_each(warn))
    }

    /// Like [`SelectorList::parse`], but a selector that cannot be read is reported and the others are kept.
    pub(crate) fn parse_forgiving(text: &str, target: Target, report: &mut dyn FnMut(StyleError)) -> Self {
        Self::read(text, target, Atom::new, report).unwrap_or_else(|_| {
            let mut depth = 0;
            let pieces = text.split(|character| {
                depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
                character == ',' && depth <= 0
            });
            let lists = pieces.filter_map(|piece| {
                Self::read(piece.trim_ascii(), target, Atom::new, report).map_err(&mut *report).ok()
            });
            Self(lists.flat_map(|list| list.0).collect())
        })
    }
}

struct Reader<'a> {
    rest: &'a str,
    target: Target,
    /// Gives the atom of an id or class.
    atom: fn(&str) -> Atom,
    warnings: Vec<StyleError>,
}

fn invalid<T>(message: impl Into<String>) -> Parsed<T> {
    Err(StyleError::new("invalid-selector", message))
}

fn is_name_byte(byte: u8) -> bool {
    byte > b']' && byte != b'~'
        || !matches!(
            byte,
            0..=b' ' | b'(' | b')' | b'[' | b']' | b',' | b'.' | b'#' | b':' | b'>' | b'+' | b'~' | b'*' | b'\\'
        )
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<u8> {
        self.rest.bytes().next()
    }

    /// Takes `byte`, which is ASCII, if it is next.
    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_ascii_start();
    }

    fn unexpected<T>(&self) -> Parsed<T> {
        if self.rest.is_empty() {
            invalid("the selector is incomplete")
        } else {
            invalid(format!("cannot read `{}`", self.rest))
        }
    }

    fn list(&mut self, nesting: u32) -> Parsed<SelectorList> {
        let mut selectors = Vec::with_capacity(1 + usize::from(self.rest.contains(',')));
        selectors.push(self.selector(nesting)?);
        while self.take(b',') {
            selectors.push(self.selector(nesting)?);
        }
        Ok(SelectorList(selectors))
    }

    fn selector(&mut self, nesting: u32) -> Parsed<Selector> {
        let mut parts = Vec::with_capacity(8);
        loop {
            self.skip_spaces();
            let start = parts.len();
            self.compound(&mut parts, nesting)?;
            // The whole selector is reversed at the end, and a compound's names should be tested first.
            parts[start..].reverse();
            if parts.len() > MAX_PARTS {
                return invalid(format!("a selector can have at most {MAX_PARTS} parts"));
            }
            self.skip_spaces();
            parts.push(Part::Combinator(match self.peek() {
                None | Some(b',' | b')') => break,
                _ if self.take(b'>') => Combinator::Child,
                _ if self.take(b'+') => Combinator::NextSibling,
                _ if self.take(b'~') => Combinator::LaterSibling,
                _ => Combinator::Descendant,
            }));
        }
        parts.reverse();
        Ok(Selector(parts))
    }

    fn compound(&mut self, parts: &mut Vec<Part>, nesting: u32) -> Parsed<()> {
        let before = self.rest.len();
        if !self.take(b'*') && self.peek().is_some_and(is_name_byte) {
            parts.push(Part::Has(Feature::Tag(Atom::lowercase(&self.name()?))));
        }
        loop {
            parts.push(match () {
                () if self.take(b'.') => Part::Has(Feature::Class((self.atom)(&self.name()?))),
                () if self.take(b'#') => Part::Has(Feature::Id((self.atom)(&self.name()?))),
                () if self.take(b':') => self.pseudo_class(nesting)?,
                () if self.take(b'[') => attribute(self.until(']')?)?,
                () if self.rest.len() == before => return self.unexpected(),
                () => return Ok(()),
            });
        }
    }

    /// A backslash makes the character after it ordinary.
    fn name(&mut self) -> Parsed<Cow<'a, str>> {
        let mut name = Cow::Borrowed("");
        loop {
            let (run, rest) = self.rest.split_at(self.rest.bytes().take_while(|&byte| is_name_byte(byte)).count());
            self.rest = rest;
            if name.is_empty() && !run.is_empty() && !rest.starts_with('\\') {
                return Ok(run.into());
            }
            name += run;
            let mut characters = rest.chars();
            let (Some('\\'), Some(escaped)) = (characters.next(), characters.next()) else { break };
            name.to_mut().push(escaped);
            self.rest = characters.as_str();
        }
        if name.is_empty() { self.unexpected() } else { Ok(name) }
    }

    /// The text before the next `end` that is not in quotes.
    fn until(&mut self, end: char) -> Parsed<&'a str> {
        let mut quote = None;
        let found = self.rest.split_once(|character| {
            match quote {
                None if matches!(character, '"' | '\'') => quote = Some(character),
                Some(open) if open == character => quote = None,
                _ => {}
            }
            quote.is_none() && character == end
        });
        let Some((inside, rest)) = found else { return invalid(format!("a `{end}` is missing")) };
        self.rest = rest;
        Ok(inside)
    }

    /// Whether the target has `feature`, with a warning if not.
    fn has(&mut self, feature: Needed) -> bool {
        require(self.target, feature).map_err(|lack| self.warnings.push(lack)).is_ok()
    }

    fn pseudo_element(&mut self, which: PseudoElement, nesting: u32) -> Parsed<Part> {
        if nesting == 0 && matches!(self.rest.trim_ascii_start().bytes().next(), None | Some(b',')) {
            Ok(Part::Generated(which))
        } else {
            invalid(format!("`{}` must be the end of a whole selector", which.name()))
        }
    }

    /// Reads past the closing parenthesis. A selector that cannot be read is left out.
    fn forgiving_list(&mut self, nesting: u32) -> Parsed<SelectorList> {
        let mut selectors = Vec::new();
        loop {
            let Some(length) = find_outermost(self.rest, b",)") else { return invalid("a `)` is missing") };
            let (piece, rest) = self.rest.split_at(length);
            self.rest = piece;
            match self.selector(nesting) {
                Ok(selector) => selectors.push(selector),
                Err(error) => self.warnings.push(error),
            }
            self.rest = &rest[1..];
            if rest.starts_with(')') {
                return Ok(SelectorList(selectors));
            }
        }
    }

    fn pseudo_class(&mut self, nesting: u32) -> Parsed<Part> {
        let (has_two_colons, name) = (self.take(b':'), self.name()?);
        let generated = PseudoElement::ALL.into_iter().find(|which| which.name()[2..].eq_ignore_ascii_case(&name));
        // In all that it lacks, RmlUi sees a pseudo-class that a host might set.
        match generated {
            Some(which) if self.has(Needed::PseudoElements) => return self.pseudo_element(which, nesting),
            None if has_two_colons => return invalid("the only pseudo-elements are `::before` and `::after`"),
            _ => {}
        }
        let counting = Sibling { from_end: name.contains("last-"), of_type: name.ends_with("-of-type") };
        Ok(match (&*name, self.take(b'(')) {
            ("not" | "is" | "where", true) if nesting == MAX_NESTING => {
                return invalid(format!("`:{name}()` is nested too deeply"));
            }
            ("is" | "where", true) if !self.has(Needed::IsWhere) => {
                let Some(length) = find_outermost(self.rest, b")") else { return invalid("a `)` is missing") };
                self.rest = &self.rest[length + 1..];
                Part::Has(Feature::PseudoClass(Atom::new(&format!("{name}()"))))
            }
            ("is" | "where", true) => {
                Part::Is { list: Box::new(self.forgiving_list(nesting + 1)?), has_weight: name == "is" }
            }
            ("not", true) => {
                let list = self.list(nesting + 1)?;
                if self.take(b')') { Part::Not(Box::new(list)) } else { return invalid("a `)` is missing") }
            }
            ("nth-child" | "nth-last-child" | "nth-of-type" | "nth-last-of-type", true) => {
                let mut formula = cssparser::Parser::new(self.until(')')?);
                match cssparser::parse_nth(&mut formula) {
                    Ok((step, offset)) if formula.is_exhausted() => Part::Nth { step, offset, counting },
                    _ => return invalid("expected `odd`, `even` or a formula such as `2n+1`"),
                }
            }
            (_, true) => return invalid(format!("RCSS has no `:{name}()`")),
            ("first-child" | "last-child" | "first-of-type" | "last-of-type", _) => {
                Part::Nth { step: 0, offset: 1, counting }
            }
            ("only-child" | "only-of-type", _) => Part::Only { of_type: counting.of_type },
            ("empty", _) => Part::Empty,
            ("scope", _) => Part::Scope,
            ("root", _) if self.has(Needed::Variables) => Part::Root,
            _ => Part::Has(Feature::PseudoClass(Atom::new(&name))),
        })
    }
}

fn attribute(text: &str) -> Parsed<Part> {
    let Some((name, value)) = text.split_once('=') else {
        return Ok(Part::Has(Feature::Attribute(Atom::new(text.trim_ascii()))));
    };
    let operator = match name.bytes().last() {
        Some(b'~') => Operator::HasWord,
        Some(b'|') => Operator::HasLanguage,
        Some(b'^') => Operator::StartsWith,
        Some(b'$') => Operator::EndsWith,
        Some(b'*') => Operator::Contains,
        Some(_) => Operator::Equals,
        None => return invalid("the attribute's name is missing"),
    };
    let name = Atom::new(name.trim_end_matches(['~', '|', '^', '$', '*']).trim_ascii());
    let value = value.trim_ascii();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
    Ok(Part::AttributeValue(Box::new((name, operator, unquoted.unwrap_or(value).to_owned()))))
}
