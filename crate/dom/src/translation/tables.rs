//! The strings of each language, and how the tokens in a text, such as `[hud.coins count=3]`, are replaced by them.
//!
//! What a table or a binding gives is never read again for tokens or placeholders.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// In a bound text these enclose each value, so that nothing in one can start or end a token. Unicode keeps them for
/// a program's own use.
pub const VALUE_MARKS: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];

/// The most placeholders that one token can fill.
const MAX_ARGUMENTS: usize = 16;

/// The languages that are written from right to left.
const RIGHT_TO_LEFT: [&str; 11] = ["ar", "ckb", "dv", "fa", "he", "iw", "ps", "sd", "ug", "ur", "yi"];

/// One language's strings, by key.
pub type Table = FxHashMap<String, String>;

/// Every table, and the language in use.
#[derive(Clone, Default)]
pub struct Translations {
    /// In the order that they were first named. The first stands in for what the others lack.
    tables: Vec<(String, Table)>,
    chosen: Option<String>,
}

struct Token<'a> {
    key: String,
    arguments: SmallVec<[(&'a str, &'a str); 2]>,
    /// The text after it.
    rest: &'a str,
}

/// Whether markup could hold a token, now or once its bindings are filled in.
pub(crate) fn may_hold_token(text: &str) -> bool {
    text.as_bytes()
        .windows(2)
        .any(|pair| pair[0] == b'[' && (pair[1].is_ascii_alphabetic() || b"_{".contains(&pair[1])))
}

impl Translations {
    /// Adds a language's table, or replaces it.
    pub fn set_table(&mut self, language: &str, table: Table) {
        match self.tables.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(language)) {
            Some((_, own)) => *own = table,
            None => self.tables.push((language.into(), table)),
        }
    }

    /// The languages that have a table.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|(language, _)| language.as_str())
    }

    /// The language in use: the one chosen, else the first table's; empty with no table.
    pub fn language(&self) -> &str {
        self.chosen.as_deref().or(self.languages().next()).unwrap_or_default()
    }

    /// Chooses a language, unless neither it nor a parent has a table. Says whether it did.
    pub fn choose(&mut self, language: &str) -> bool {
        let is_known = self.tables_for(language).next().is_some();
        if is_known {
            self.chosen = Some(language.into());
        }
        is_known
    }

    pub(crate) fn is_right_to_left(&self) -> bool {
        let primary = self.language().split(['-', '_']).next().unwrap_or_default();
        RIGHT_TO_LEFT.iter().any(|own| own.eq_ignore_ascii_case(primary))
    }

    /// Those of `zh-Hans-CN`, `zh-Hans` and `zh`.
    fn tables_for<'a>(&'a self, language: &'a str) -> impl Iterator<Item = &'a Table> {
        let tags = std::iter::successors(Some(language), |tag| Some(&tag[..tag.rfind(['-', '_'])?]));
        tags.filter_map(|tag| self.tables.iter().find(|(own, _)| own.eq_ignore_ascii_case(tag))).map(|(_, table)| table)
    }

    /// `text` with each token replaced. `lack` hears of each key that the language in use has no string for.
    pub fn translate(&self, text: &str, lack: &mut dyn FnMut(&str)) -> String {
        let (mut shown, mut rest, mut in_value) = (String::with_capacity(text.len()), text, false);
        while let Some(character) = rest.chars().next() {
            rest = &rest[character.len_utf8()..];
            if VALUE_MARKS.contains(&character) {
                in_value = character == VALUE_MARKS[0];
            } else if let Some(token) = (character == '[' && !in_value).then(|| Token::parse(rest)).flatten()
                && let Some(string) = self.string_for(&token, lack)
            {
                token.fill(string, &mut shown);
                rest = token.rest;
            } else {
                shown.push(character);
            }
        }
        shown
    }

    fn string_for(&self, token: &Token, lack: &mut dyn FnMut(&str)) -> Option<&str> {
        let (first, key) = (&self.tables.first()?.1, &token.key);
        let forms = token.argument("count").map(|count| [format!("{key}.{count}"), format!("{key}.other")]);
        let find = |table: &'_ Table| -> Option<&String> {
            let Some([exact, other]) = &forms else { return Some(key).filter(|&key| table.contains_key(key)) };
            [exact, key, other].into_iter().find(|&form| table.contains_key(form))
        };
        let own = self.tables_for(self.language()).find_map(|table| table.get(find(table)?));
        let string = own.or_else(|| {
            lack(key);
            first.get(find(first)?)
        });
        string.map(String::as_str)
    }
}

impl<'a> Token<'a> {
    /// `text` follows the opening bracket.
    fn parse(text: &'a str) -> Option<Self> {
        let is_in_name = |each: char| each.is_ascii_alphanumeric() || matches!(each, '_' | '.' | '-');
        let (key, mut rest) = split_outside_values(text, |each| !is_in_name(each));
        let key = key.replace(VALUE_MARKS, "");
        if key.len() < 2 || !key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            return None;
        }
        let mut arguments = SmallVec::new();
        while arguments.len() <= MAX_ARGUMENTS {
            if let Some(rest) = rest.trim_ascii_start().strip_prefix(']') {
                return Some(Self { key, arguments, rest });
            }
            let (name, after) = split_outside_values(rest.trim_ascii_start(), |each| !is_in_name(each));
            let after = after.strip_prefix('=')?;
            let value;
            (value, rest) = match after.chars().next()? {
                quote @ ('"' | '\'') => {
                    let (value, rest) = split_outside_values(&after[1..], |each| each == quote);
                    (value, rest.strip_prefix(quote)?)
                }
                _ => split_outside_values(after, |each| matches!(each, '[' | ']') || each.is_ascii_whitespace()),
            };
            arguments.push((name, value));
        }
        None
    }

    fn argument(&self, name: &str) -> Option<String> {
        self.arguments.iter().find(|(own, _)| *own == name).map(|(_, value)| value.replace(VALUE_MARKS, ""))
    }

    /// Appends `string` with its placeholders filled in. Braces around any other name are text.
    fn fill(&self, string: &str, shown: &mut String) {
        let mut pieces = string.split('{');
        shown.extend(pieces.next());
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, after)| Some((self.argument(name)?, after))) {
                Some((value, after)) => shown.extend([&value, after]),
                None => shown.extend(["{", piece]),
            }
        }
    }
}

/// Splits before the first character that `ends` the front part and is not in a bound value.
fn split_outside_values(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let mut in_value = false;
    let end = text.find(|character| {
        let is_inside = in_value || character == VALUE_MARKS[0];
        in_value = is_inside && character != VALUE_MARKS[1];
        !is_inside && ends(character)
    });
    text.split_at(end.unwrap_or(text.len()))
}
