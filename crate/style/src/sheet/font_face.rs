//! `@font-face`: a font file, and the family, weight and style that it is known by.

use cssparser::{Parser, UnicodeRange};
use footlight_project::{Atom, Location, ProjectPath};

use crate::error::{Parsed, StyleError};
use crate::syntax::{Grammar, Scanner, Word, WordKind, between_commas, words};
use crate::{Unit, Value};

/// An `@font-face` rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FontFace {
    /// In lower case.
    pub family: Atom,
    /// The files to try, in order. There is at least one.
    pub sources: Vec<ProjectPath>,
    /// The least and greatest weight that it is for; `None` leaves that to the file.
    pub weight: Option<[u16; 2]>,
    /// `None` leaves it to the file.
    pub italic: Option<bool>,
    /// The first and last code point of each range that it is for; with none it is for all.
    pub ranges: Vec<[u32; 2]>,
    /// Where the rule begins.
    pub location: Location,
}

impl FontFace {
    /// Reads the rule's block. What is wrong with it is reported.
    pub(super) fn scan(scanner: &mut Scanner) -> Option<Self> {
        let mut face = Self { location: scanner.location(), ..Self::default() };
        scanner.declarations(&mut |name, value| face.describe(name, value));
        if face.family.is_empty() || face.sources.is_empty() {
            let error = StyleError::new("rcss-syntax", "an `@font-face` needs a `font-family` and a `src`");
            scanner.report_at(error, face.location);
            return None;
        }
        Some(face)
    }

    fn describe(&mut self, name: &str, value: &str) -> Parsed<()> {
        let words = words(value);
        match name {
            "font-family" => {
                if let Value::Text(family) = Grammar::NAME.parse(&words, ProjectPath::NONE)? {
                    self.family = Atom::lowercase(family.name.as_str());
                }
            }
            "src" => self.sources = sources(&words, self.location.file)?,
            "font-weight" | "font-style" if value.eq_ignore_ascii_case("auto") => {}
            "font-weight" => {
                let (first, last) = match &words[..] {
                    [only] => (weight(only)?, weight(only)?),
                    [first, last] => (weight(first)?, weight(last)?),
                    _ => return Err(StyleError::value("expected one weight, or two")),
                };
                self.weight = Some([first.min(last), first.max(last)]);
            }
            "font-style" => {
                let styles = Grammar::keywords(&["normal", "italic", "oblique"]);
                let style = styles.parse(words.get(..1).unwrap_or_default(), ProjectPath::NONE)?;
                self.italic = Some(style.keyword() != "normal");
            }
            "unicode-range" => self.ranges = value.split(',').map(range).collect::<Parsed<_>>()?,
            // A document always waits for its fonts.
            "font-display" => {}
            _ => return Err(StyleError::new("unknown-property", "`@font-face` has no such descriptor")),
        }
        Ok(())
    }
}

fn weight(word: &Word) -> Parsed<u16> {
    match word.kind {
        WordKind::Number(weight @ 1.0..=1000.0, Unit::None) => Ok(weight as u16),
        _ if word.is("normal") => Ok(400),
        _ if word.is("bold") => Ok(700),
        _ => Err(StyleError::value("expected `normal`, `bold` or a number from 1 to 1000")),
    }
}

fn range(text: &str) -> Parsed<[u32; 2]> {
    let range = UnicodeRange::parse(&mut Parser::new(text));
    range.map(|range| [range.start, range.end]).map_err(|_| StyleError::value("expected ranges such as `U+4E00-9FFF`"))
}

/// As in a browser, installed fonts that aren't there and formats that can't be read are passed over.
fn sources(words: &[Word], base: ProjectPath) -> Parsed<Vec<ProjectPath>> {
    let argument = |word: &Word, function: &str| {
        let (name, rest) = word.text.split_once('(')?;
        let inside = rest.strip_suffix(')')?.trim_ascii().trim_matches(['"', '\'']);
        name.eq_ignore_ascii_case(function).then(|| inside.to_owned())
    };
    let is_readable = |format: String| {
        ["truetype", "opentype", "collection", "woff"]
            .iter()
            .any(|known| format.to_ascii_lowercase().starts_with(known))
    };
    let mut paths = Vec::new();
    for source in between_commas(words) {
        let Some((file, hints)) = source.split_first() else { continue };
        if argument(file, "local").is_none()
            && hints.iter().filter_map(|hint| argument(hint, "format")).all(is_readable)
        {
            let reference = argument(file, "url").unwrap_or_else(|| file.unquoted().into());
            paths.push(base.resolve(&reference).map_err(|error| StyleError::new("refused-path", error.to_string()))?);
        }
    }
    if paths.is_empty() {
        Err(StyleError::value("expected the `url()` of a TrueType, OpenType or WOFF file"))
    } else {
        Ok(paths)
    }
}
