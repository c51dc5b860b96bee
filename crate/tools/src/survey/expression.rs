//! What can be told of a binding's text without its data.

/// Stands for a part of a path that only the game knows. It is legal in a path, and no real name has it.
pub(super) const UNKNOWN: char = '\u{e000}';
/// The most texts that one expression is taken to give.
const MAX_OUTCOMES: usize = 64;
const MAX_DEPTH: usize = 16;

/// The texts that an expression can give, with [`UNKNOWN`] for each part that is not a literal.
pub(super) fn outcomes(expression: &str) -> Vec<String> {
    outcomes_at(expression, 0)
}

fn outcomes_at(expression: &str, depth: usize) -> Vec<String> {
    let expression = expression.trim();
    let unknown = || vec![UNKNOWN.to_string()];
    if depth > MAX_DEPTH || split(expression, '|').len() > 1 && split(expression, '?').len() == 1 {
        return unknown();
    }
    let branches = split(expression, ':');
    if branches.len() > 1 {
        // What comes before a `?` is a condition.
        let results = branches.iter().filter_map(|branch| split(branch, '?').pop());
        return results.flat_map(|result| outcomes_at(result, depth + 1)).take(MAX_OUTCOMES).collect();
    }
    let terms = split(expression, '+');
    if terms.len() > 1 {
        return terms.iter().fold(vec![String::new()], |starts, term| {
            let ends = outcomes_at(term, depth + 1);
            starts
                .iter()
                .flat_map(|start| ends.iter().map(move |end| format!("{start}{end}")))
                .take(MAX_OUTCOMES)
                .collect()
        });
    }
    let between = |open, close| expression.strip_prefix(open)?.strip_suffix(close);
    match (between('\'', '\''), between('(', ')')) {
        (Some(literal), _) if !literal.contains('\'') => vec![literal.replace("\\\\", "\\")],
        (_, Some(inner)) => outcomes_at(inner, depth + 1),
        _ => unknown(),
    }
}

/// Cuts at each `separator` that is outside quotes and brackets.
fn split(expression: &str, separator: char) -> Vec<&str> {
    let (mut is_quoted, mut depth) = (false, 0_i32);
    let separates = |character| {
        match character {
            '\'' => is_quoted = !is_quoted,
            '(' | '[' if !is_quoted => depth += 1,
            ')' | ']' if !is_quoted => depth -= 1,
            _ => {}
        }
        character == separator && !is_quoted && depth == 0
    };
    expression.split(separates).collect()
}

/// Whether `path` is what `pattern` becomes for some value of its unknown parts.
pub(super) fn fits(pattern: &str, path: &str) -> bool {
    let Some((start, rest)) = pattern.split_once(UNKNOWN) else { return pattern == path };
    let (middle, end) = rest.rsplit_once(UNKNOWN).unwrap_or(("", rest));
    let inner = path.strip_prefix(start).and_then(|path| path.strip_suffix(end));
    inner.and_then(|inner| middle.split(UNKNOWN).try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_survive_choices_and_sums() {
        for (expression, expected) in [
            ("'a.png'", "a.png"),
            ("kind == 'x:y' || b ? 'a.png' : c ? 'b.png' : it.icon", "a.png b.png *"),
            ("'icons/' + (on ? 'lit' : 'dim') + '-' + it.name + '.png'", "icons/lit-*.png icons/dim-*.png"),
            ("'a.png' | to_upper", "*"),
            ("icon('a')", "*"),
        ] {
            assert_eq!(outcomes(expression).join(" ").replace(UNKNOWN, "*"), expected);
        }
    }

    #[test]
    fn a_pattern_fits_what_it_can_become() {
        let pattern = "icons/*-*.png".replace('*', &UNKNOWN.to_string());
        let paths = ["icons/a-b.png", "icons/ab.png", "art/a-b.png", "icons/a-b.svg"];
        assert_eq!(paths.map(|path| fits(&pattern, path)), [true, false, false, false]);
    }
}
