//! The grammars of the grid properties, their shorthands, and `aspect-ratio`.

use footlight_project::ProjectPath;

use super::functions::{call, function, list};
use super::words::Words;
use super::{Grammar, Signature, Slot, Types, Word, WordKind, words};
use crate::error::{Parsed, StyleError};
use crate::{Areas, Declarations, GridLine, Property, Unit, Value};

const BREADTH: Grammar = Grammar::One(&["auto", "min-content", "max-content"], Types::LENGTH_PERCENTAGE);
const COUNT: Grammar = Grammar::One(&["auto-fill", "auto-fit"], Types::NUMBER);
static SIZES: &[Signature] = &[
    function("minmax", &[Slot::required("minimum", BREADTH), Slot::required("maximum", Grammar::Custom(flexible))]),
    function("fit-content", &[Slot::required("limit", Grammar::LENGTH_PERCENTAGE)]),
];
static REPEAT: &[Signature] =
    &[function("repeat", &[Slot::required("count", COUNT), Slot::required("track list", Grammar::Custom(repeated))])];

/// `grid-auto-flow`
pub(crate) const AUTO_FLOW: Grammar = Grammar::Sequence(&[
    Slot::optional("direction", Grammar::keywords(&["row", "column"]), "row"),
    Slot::optional("dense", Grammar::keywords(&["dense"]), ""),
]);

fn refusal<T>(message: &str) -> Parsed<T> {
    Err(StyleError::value(message))
}

/// A breadth, or a share of what is left.
fn flexible(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    match words {
        &[Word { kind: WordKind::Number(shares, Unit::Fraction), .. }] => Ok(Value::Number(shares, Unit::Fraction)),
        _ => BREADTH.parse(words, base),
    }
}

fn is_call(word: &Word, of: &[Signature]) -> bool {
    matches!(word.kind, WordKind::Function { name, .. } if of.iter().any(|each| name.eq_ignore_ascii_case(each.name)))
}

fn track(word: &Word, base: ProjectPath) -> Parsed<Value> {
    let track = if is_call(word, SIZES) { call(SIZES, "track size", word, base) } else { flexible(&[*word], base) }?;
    let is_negative = |value: &Value| matches!(value, Value::Number(..0.0, _));
    if is_negative(&track) || track.items().iter().any(is_negative) {
        return refusal("a track's size can't be negative");
    }
    Ok(track)
}

/// The names in `[a b]`.
fn line_names<'a>(word: &Word<'a>) -> Option<&'a str> {
    word.text.strip_prefix('[')?.strip_suffix(']')
}

fn name(word: &Word, base: ProjectPath) -> Parsed<Value> {
    let is_name = |c: char| c.is_alphanumeric() || "-_".contains(c) || !c.is_ascii();
    if word.kind != WordKind::Bare || !word.text.chars().all(is_name) || word.is("span") || word.is("auto") {
        return Err(word.unexpected());
    }
    Grammar::NAME.parse(&[*word], base)
}

fn track_or_names(word: &Word, base: ProjectPath) -> Parsed<Value> {
    match line_names(word) {
        Some(names) => words(names).iter().map(|each| name(each, base)).collect::<Parsed<_>>().map(Value::Names),
        None => track(word, base),
    }
}

fn tracks_with(words: &[Word], read: &dyn Fn(&Word) -> Parsed<Value>) -> Parsed<Value> {
    if words.iter().all(|word| line_names(word).is_some()) {
        return refusal("expected at least one track");
    }
    words.iter().map(read).collect::<Parsed<_>>().map(Value::Spaced)
}

fn repeated(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    tracks_with(words, &|word| track_or_names(word, base))
}

/// `grid-template-columns` and `grid-template-rows`
pub(crate) fn template(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    if matches!(words, [word] if word.is("none")) {
        return Ok(Value::Spaced([].into()));
    }
    let entry = |word: &Word| {
        if !is_call(word, REPEAT) {
            return track_or_names(word, base);
        }
        let repeat = call(REPEAT, "track list", word, base)?;
        if let &Value::Number(count, _) = repeat.item(0) {
            check_integer(count, 1.0)?;
        }
        Ok(repeat)
    };
    let template = tracks_with(words, &entry)?;
    let automatic = template.items().iter().filter(|entry| entry.item(0).keyword().starts_with("auto-")).count();
    if automatic > 1 || (automatic == 1 && !is_fixed(&template)) {
        return refusal(
            "with `auto-fill` or `auto-fit`, which may be used once, every track needs a length as a limit",
        );
    }
    Ok(template)
}

/// Whether each track has a length or a percentage for one of its limits.
fn is_fixed(value: &Value) -> bool {
    match value {
        Value::Spaced(entries) => entries.iter().all(is_fixed),
        Value::Call(signature, arguments) if signature.name == "minmax" => arguments.iter().any(is_fixed),
        Value::Call(signature, _) if signature.name == "repeat" => is_fixed(value.item(1)),
        Value::Call(signature, _) if signature.name == "fit-content" => false,
        _ => !matches!(value, Value::Keyword(_) | Value::Number(_, Unit::Fraction)),
    }
}

fn check_integer(number: f32, least: f32) -> Parsed<()> {
    let greatest = GridLine::LIMIT as f32;
    if number.fract() != 0.0 || number == 0.0 || !(least..=greatest).contains(&number) {
        return refusal(&format!("expected a whole number from {least} to {greatest}, and not 0"));
    }
    Ok(())
}

/// `grid-auto-columns` and `grid-auto-rows`
pub(crate) fn auto_tracks(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    tracks_with(words, &|word| track(word, base))
}

/// `grid-template-areas`
pub(crate) fn areas(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    let row = |item: &[Word]| match item[0].kind {
        WordKind::Quoted => Grammar::NAME.parse(item, base),
        _ => refusal("expected a string in quotes for each row"),
    };
    let rows = list(words, &mut words.chunks(1), &row)?;
    let texts: Vec<_> =
        rows.iter().map(|row| if let Value::Text(row) = row { row.name.as_str() } else { "" }).collect();
    Areas::from_rows(&texts).map_err(StyleError::value)?;
    Ok(Value::Spaced(rows))
}

/// One edge of an item: `auto`, or `span`, a number and a name in any order.
pub(crate) fn line(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    const PARTS: Grammar = Grammar::Sequence(&[
        Slot::optional("span", Grammar::keywords(&["span"]), ""),
        Slot::optional("number", Grammar::NUMBER, ""),
        Slot::optional("name", Grammar::Custom(|words, base| name(&words[0], base)), ""),
    ]);
    if matches!(words, [word] if word.is("auto")) {
        return Ok(Value::Keyword("auto"));
    }
    let line = PARTS.parse(words, base)?;
    match line.items() {
        [_, Value::Absent, Value::Absent] => return refusal("expected `auto`, a line's number or name, or a span"),
        &[Value::Absent, Value::Number(number, _), _] => check_integer(number, -(GridLine::LIMIT as f32))?,
        &[_, Value::Number(number, _), _] => check_integer(number, 1.0)?,
        _ => {}
    }
    Ok(line)
}

/// The runs of words that slashes separate, with or without spaces around them.
fn between_slashes<'a>(all: &[Word<'a>]) -> Vec<Words<'a>> {
    let (mut runs, mut run) = (Vec::new(), Words::new());
    for word in all {
        if word.kind != WordKind::Bare {
            run.push(*word);
            continue;
        }
        for (index, piece) in word.text.split('/').enumerate() {
            if index > 0 {
                runs.push(std::mem::take(&mut run));
            }
            run.extend(words(piece));
        }
    }
    runs.push(run);
    runs
}

/// `aspect-ratio`: `auto`, a ratio, or both.
pub(crate) fn aspect_ratio(words: &[Word], base: ProjectPath) -> Parsed<Value> {
    let (auto, ratio) = match words {
        [word] if word.is("auto") => return Ok(Value::Keyword("auto")),
        [word, ratio @ ..] | [ratio @ .., word] if word.is("auto") => (Value::Keyword("auto"), ratio),
        _ => (Value::Absent, words),
    };
    let side = |words: &[Word]| match words {
        [word] => Grammar::NUMBER.accept(word, base).filter(|side| !matches!(side, Value::Number(..0.0, _))),
        _ => None,
    };
    let sides = match between_slashes(ratio).as_slice() {
        [width] => side(width).zip(Some(Value::Number(1.0, Unit::None))),
        [width, height] => side(width).zip(side(height)),
        _ => None,
    };
    let Some((width, height)) = sides else { return refusal("expected `auto`, or a ratio such as `16 / 9`") };
    Ok(Value::Spaced([auto, width, Value::Keyword("/"), height].into()))
}

/// `grid-row`, `grid-column` and `grid-area`, which list the starts and then the ends. One that is left out repeats a
/// name given for its axis, or for the first axis, and is otherwise `auto`.
pub(crate) fn placement(properties: &[Property], words: &[Word], base: ProjectPath) -> Parsed<Declarations> {
    let mut lines = between_slashes(words).iter().map(|words| line(words, base)).collect::<Parsed<Vec<_>>>()?;
    if lines.len() > properties.len() {
        return refusal("there are too many slashes");
    }
    while lines.len() < properties.len() {
        let model = &lines[lines.len().saturating_sub(properties.len() / 2)];
        let is_name = matches!(model.items(), [Value::Absent, Value::Absent, _]);
        lines.push(if is_name { model.clone() } else { Value::Keyword("auto") });
    }
    let mut declarations = Declarations::default();
    properties.iter().zip(lines).for_each(|(&property, line)| declarations.set(property, line));
    Ok(declarations)
}

/// `grid-template` and `grid`, which reset whatever they leave out.
pub(crate) fn whole_grid(properties: &[Property], words: &[Word], base: ProjectPath) -> Parsed<Declarations> {
    use Property::*;
    let mut declarations = Declarations::default();
    properties.iter().for_each(|&property| declarations.set(property, property.initial()));
    let runs = between_slashes(words);
    let has_areas = |run: &[Word]| run.iter().any(|word| word.kind == WordKind::Quoted);
    match runs.as_slice() {
        [only] if matches!(only.as_slice(), [word] if word.is("none")) => return Ok(declarations),
        [rows] if has_areas(rows) => {}
        [_, _] => {}
        _ => return refusal("expected the rows, a slash and the columns"),
    }
    let axes = [("row", GridTemplateRows, GridAutoRows), ("column", GridTemplateColumns, GridAutoColumns)];
    for (run, (direction, explicit, implicit)) in runs.iter().zip(axes) {
        let flow = run.iter().take_while(|word| word.is("auto-flow") || word.is("dense")).count();
        if flow > 0 && properties.contains(&GridAutoFlow) {
            let dense = if flow > 1 { Value::Keyword("dense") } else { Value::Absent };
            declarations.set(GridAutoFlow, Value::Spaced([Value::Keyword(direction), dense].into()));
            if flow < run.len() {
                declarations.set(implicit, auto_tracks(&run[flow..], base)?);
            }
        } else if explicit == GridTemplateRows && has_areas(run) {
            let (strings, sizes) = rows_of_areas(run);
            declarations.set(GridTemplateAreas, areas(&strings, base)?);
            declarations.set(explicit, repeated(&sizes, base)?);
        } else {
            declarations.set(explicit, template(run, base)?);
        }
    }
    Ok(declarations)
}

/// Parts `"a b" 40px "c d"` into its strings and its track list, in which a row with no size is `auto`.
fn rows_of_areas<'a>(run: &[Word<'a>]) -> (Words<'a>, Words<'a>) {
    let (mut strings, mut sizes) = (Words::new(), Words::new());
    for (index, word) in run.iter().enumerate() {
        if word.kind != WordKind::Quoted {
            sizes.push(*word);
            continue;
        }
        strings.push(*word);
        if run.get(index + 1).is_none_or(|next| next.kind == WordKind::Quoted || line_names(next).is_some()) {
            sizes.extend(words("auto"));
        }
    }
    (strings, sizes)
}
