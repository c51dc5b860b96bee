//! Reads the text of inline handlers as calls, whatever language the game meant: `navigate('map')`, `goto map`.

use std::fmt;

use footlight::Value;

use super::text::typed;

/// A name and its arguments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub name: String,
    pub arguments: Vec<Value>,
}

impl Statement {
    /// Statements end at a `;` or, outside brackets, a line break. Brackets, commas and spaces only part their words.
    pub fn read_all(code: &str) -> Vec<Self> {
        let (mut statements, mut current) = (Vec::new(), None::<Self>);
        let (mut rest, mut depth) = (code, 0_i32);
        while let Some(first) = rest.chars().next() {
            let (word, after) = match first {
                '\'' | '"' => quoted(&rest[1..], first),
                _ if is_separator(first) => {
                    depth += i32::from(first == '(') - i32::from(first == ')');
                    statements.extend(current.take_if(|_| first == ';' || first == '\n' && depth <= 0));
                    rest = &rest[first.len_utf8()..];
                    continue;
                }
                _ => {
                    let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
                    (typed(word), after)
                }
            };
            match &mut current {
                Some(statement) => statement.arguments.push(word),
                None => current = Some(Self { name: super::text::plain(&word), arguments: Vec::new() }),
            }
            rest = after;
        }
        statements.extend(current);
        statements
    }

    /// If `call` fits this pattern, the values of `$1`, `$2` and so on.
    pub fn capture(&self, call: &Self) -> Option<Vec<Value>> {
        let (patterns, takes_more) = match self.arguments.split_last() {
            Some((last, patterns)) if last == "*" => (patterns, true),
            _ => (&self.arguments[..], false),
        };
        let count = call.arguments.len();
        if self.name != call.name || count < patterns.len() || count > patterns.len() && !takes_more {
            return None;
        }
        let mut captured = Vec::new();
        for (pattern, argument) in patterns.iter().zip(&call.arguments) {
            match pattern.as_str().map(str::as_bytes) {
                Some(&[b'$', digit @ b'1'..=b'9']) => {
                    let index = usize::from(digit - b'1');
                    captured.resize(captured.len().max(index + 1), Value::Null);
                    captured[index] = argument.clone();
                }
                _ if super::text::plain(pattern) == super::text::plain(argument) => {}
                _ => return None,
            }
        }
        Some(captured)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let arguments: Vec<_> = self.arguments.iter().map(Value::to_string).collect();
        write!(formatter, "{}({})", self.name, arguments.join(", "))
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || "(),;".contains(character)
}

/// The text up to the closing quote, and what follows that.
fn quoted(text: &str, quote: char) -> (Value, &str) {
    let (mut content, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next().filter(|&character| character != quote) {
        content.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    (content.into(), characters.as_str())
}
