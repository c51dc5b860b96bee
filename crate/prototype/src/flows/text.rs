//! The `$name` and `{{ expression }}` in an action's texts.
//!
//! What a variable holds is always a value. It is never read again as an expression, or searched for variables.

use footlight::standing_in::check_expression;
use footlight::{Runtime, Value};

/// Gives the value of a variable, by its name without the `$`.
pub(super) type Lookup<'a> = &'a dyn Fn(&str) -> Option<Value>;

enum Piece<'a> {
    Literal(&'a str),
    Variable(&'a str),
    Expression(&'a str),
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let between = |open, close| rest.strip_prefix(open)?.split_once(close);
        let name = rest.strip_prefix('$').map(|name| name.split_at(name_length(name)));
        let (piece, after) = if let Some(after) = rest.strip_prefix("$$") {
            (Piece::Literal("$"), after)
        } else if let Some((name, after)) = between("${", "}").or(name.filter(|(name, _)| !name.is_empty())) {
            (Piece::Variable(name), after)
        } else if let Some((expression, after)) = between("{{", "}}") {
            (Piece::Expression(expression), after)
        } else {
            let first = rest.chars().next()?.len_utf8();
            let (literal, after) = rest.split_at(rest[first..].find(['$', '{']).map_or(rest.len(), |at| first + at));
            (Piece::Literal(literal), after)
        };
        rest = after;
        Some(piece)
    })
}

/// A name is one digit, or a word.
fn name_length(text: &str) -> usize {
    let word = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    if text.starts_with(|first: char| first.is_ascii_digit()) { 1 } else { word }
}

/// Whether a text's value is known only when its action runs.
pub(crate) fn is_computed(text: &str) -> bool {
    pieces(text).any(|piece| !matches!(piece, Piece::Literal(_)))
}

/// The pattern of all that a text could become.
pub(crate) fn as_glob(text: &str) -> String {
    pieces(text).map(|piece| if let Piece::Literal(literal) = piece { literal } else { "*" }).collect()
}

/// A word as the number or boolean that it spells exactly, or else as a text.
pub(super) fn typed(word: &str) -> Value {
    let value = word.parse::<Value>().ok();
    value
        .filter(|value| (value.is_number() || value.is_boolean()) && plain(value) == word)
        .unwrap_or_else(|| word.into())
}

/// A value as part of a text.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// As in markup, of texts only `1` and `true` are true.
pub(super) fn is_true(value: &Value) -> bool {
    value.as_f64().map_or_else(|| matches!(plain(value).as_str(), "1" | "true"), |number| number != 0.0)
}

/// An expression with each variable made a parameter of the event, and those variables' names.
fn with_parameters(expression: &str) -> (String, Vec<&str>) {
    let (mut code, mut names) = (String::new(), Vec::new());
    for piece in pieces(expression) {
        match piece {
            Piece::Literal(literal) | Piece::Expression(literal) => code.push_str(literal),
            Piece::Variable(name) => {
                code.push_str(&format!("ev.p{} ", names.len()));
                names.push(name);
            }
        }
    }
    (code, names)
}

pub(crate) fn check_condition(expression: &str) -> Result<(), String> {
    check_expression(&with_parameters(expression).0)
}

fn variable(name: &str, lookup: Lookup) -> Result<Value, String> {
    lookup(name).ok_or_else(|| format!("`${name}` has no value here"))
}

pub(super) fn evaluate(ui: &Runtime, expression: &str, lookup: Lookup) -> Result<Value, String> {
    let (code, names) = with_parameters(expression);
    let values = names.iter().map(|name| variable(name, lookup)).collect::<Result<Vec<_>, _>>()?;
    ui.evaluate(&code, &|parameter| values.get(parameter.strip_prefix('p')?.parse::<usize>().ok()?).cloned())
}

/// A value with every text in it filled in.
pub(super) fn fill_in(ui: &Runtime, value: &Value, lookup: Lookup) -> Result<Value, String> {
    let mut filled = value.clone();
    let mut unvisited = vec![&mut filled];
    while let Some(value) = unvisited.pop() {
        match value {
            Value::String(text) => *value = join(text, lookup, &|expression| evaluate(ui, expression, lookup))?,
            Value::Array(items) => unvisited.extend(items),
            Value::Object(members) => unvisited.extend(members.values_mut()),
            _ => {}
        }
    }
    Ok(filled)
}

/// What stands in for the result of a transform function that was called with `arguments`.
pub(crate) fn fill_in_arguments(text: &str, arguments: &[Value]) -> Result<Value, String> {
    let lookup = |name: &str| Some(argument(arguments, name).unwrap_or_default());
    join(text, &lookup, &|_| Err("only `$1` to `$9` can stand in a transform's text".into()))
}

pub(super) fn argument(arguments: &[Value], name: &str) -> Option<Value> {
    arguments.get(name.parse::<usize>().ok()?.checked_sub(1)?).cloned()
}

/// A text that is one variable or expression keeps that value's type.
fn join(text: &str, lookup: Lookup, evaluate: &dyn Fn(&str) -> Result<Value, String>) -> Result<Value, String> {
    let values = pieces(text).map(|piece| match piece {
        Piece::Literal(literal) => Ok(literal.into()),
        Piece::Variable(name) => variable(name, lookup),
        Piece::Expression(expression) => evaluate(expression),
    });
    Ok(match <[_; 1]>::try_from(values.collect::<Result<Vec<_>, _>>()?) {
        Ok([only]) => only,
        Err(values) => values.iter().map(plain).collect::<String>().into(),
    })
}
