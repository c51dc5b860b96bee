//! Diagnostics as a person or a program wants them: in order, each once, with the source line and a likely fix.

use std::fmt::Write;

use footlight::project::decode_text;
use footlight::{Diagnostic, Location, ProjectPath, Severity};
use serde_json::{Value, json};

use crate::Project;

/// The most characters of a source line that are shown on each side of the fault.
const CONTEXT: usize = 100;

/// What usually mends each kind of problem, for the messages that offer nothing better.
const USUAL_FIXES: &[(&str, &str)] = &[
    ("invalid-binding", "correct the expression, or quote text as 'text'"),
    ("invalid-font", "use a TrueType, OpenType or WOFF file"),
    ("invalid-lottie", "export the animation again"),
    ("invalid-motion", "correct that field"),
    ("invalid-svg", "export the picture again, as plain SVG"),
    ("invalid-value", "correct the value, or remove the declaration"),
    ("missing-decorator", "define it, or link the sheet that does"),
    ("missing-font", "add the font's file to the project, or name a family that it has"),
    ("missing-glyph", "add a font that has it, as a fallback"),
    ("missing-keyframes", "define them, or link the sheet that does"),
    ("no-body", "put the content in `<rml><body>` and `</body></rml>`"),
    ("rcss-syntax", "look for a missing `;`, `{` or `}` here or just before"),
    ("stray-end-tag", "remove it, or add its start tag"),
    ("unknown-property", "remove it, or if the game adds it, list it in footlight.json under `game.properties`"),
    ("unknown-sprite", "define it in a `@spritesheet`, or link the sheet that does"),
    ("unreadable-file", "add the file, or correct the path"),
    ("unreadable-image", "add the image or save it again, or correct the path"),
    ("unsupported-feature", "remove it, or if it is a decorator of the game's, list it under `game.decorators`"),
    ("unsupported-vector", "bake or remove it in the tool that made the file"),
];

/// One diagnostic, ready to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// Its kind, by which it can be silenced.
    pub code: &'static str,
    /// Where it is. The line and the column are at least 1.
    pub location: Location,
    /// What is wrong.
    pub cause: String,
    /// What will likely mend it.
    pub fix: Option<String>,
    /// The source line around it, and how many of those characters come before it.
    pub excerpt: Option<(String, usize)>,
}

/// The problems of a project, by file and line.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Each once.
    pub problems: Vec<Problem>,
}

impl Report {
    pub(crate) fn new(project: &Project, mut diagnostics: Vec<Diagnostic>) -> Self {
        let place = |at: Location| (at.file.as_str(), at.line, at.column);
        diagnostics.sort_unstable_by(|a, b| (place(a.location), &a.message).cmp(&(place(b.location), &b.message)));
        diagnostics.dedup();
        let mut problems = Vec::new();
        for of_file in diagnostics.chunk_by(|a, b| a.location.file == b.location.file) {
            let has_lines = of_file.iter().any(|diagnostic| diagnostic.location.line > 0);
            let bytes = has_lines.then(|| project.read(of_file[0].location.file).ok()).flatten().unwrap_or_default();
            let text = decode_text(&bytes);
            let lines: Vec<_> = text.lines().collect();
            problems.extend(of_file.iter().map(|diagnostic| Problem::new(diagnostic, &lines)));
        }
        Self { problems }
    }

    /// How many problems have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    /// Every problem and a blank line after it. `prefix` leads each path, so that it can be opened from the shell.
    pub fn to_text(&self, prefix: &str) -> String {
        let mut text = String::new();
        for Problem { severity, code, location, cause, fix, excerpt } in &self.problems {
            let severity = if *severity == Severity::Error { "error" } else { "warning" };
            let place =
                if location.file == ProjectPath::NONE { String::new() } else { format!("{prefix}{location}: ") };
            _ = writeln!(text, "{place}{severity}: {} [{code}]", printable(cause));
            if let Some((line, before)) = excerpt {
                let line = printable(line);
                let indent: String = line.chars().take(*before).map(blank_as_wide_as).collect();
                _ = writeln!(text, "{:5} | {line}\n      | {indent}^", location.line);
            }
            if let Some(fix) = fix {
                _ = writeln!(text, "  fix: {}", printable(fix));
            }
            text.push('\n');
        }
        text
    }

    /// Every problem, as an array of objects.
    pub fn to_json(&self) -> Value {
        let describe = |problem: &Problem| {
            let Problem { severity, code, location, cause, fix, excerpt } = problem;
            json!({
                "file": location.file.as_str(), "line": location.line, "column": location.column,
                "severity": severity, "code": code, "message": cause, "fix": fix,
                "source": excerpt.as_ref().map(|(line, _)| line),
            })
        };
        self.problems.iter().map(describe).collect()
    }
}

impl Problem {
    fn new(&Diagnostic { severity, code, location, ref message }: &Diagnostic, lines: &[&str]) -> Self {
        let line = (location.line as usize).checked_sub(1).and_then(|index| lines.get(index));
        let indent = || line.map_or(0, |line| line.chars().take_while(|character| character.is_whitespace()).count());
        let before = (location.column as usize).checked_sub(1).unwrap_or_else(indent);
        let skipped = before.saturating_sub(CONTEXT);
        let (cause, fix) = split_fix(message);
        let usual_fix = || USUAL_FIXES.iter().find(|(kind, _)| *kind == code).map(|(_, fix)| *fix);
        Self {
            severity,
            code,
            location: Location::new(location.file, location.line.max(1), before as u32 + 1),
            cause: cause.into(),
            fix: fix.or_else(usual_fix).map(String::from),
            excerpt: line.map(|line| (line.chars().skip(skipped).take(2 * CONTEXT).collect(), before - skipped)),
        }
    }
}

/// A message offers its fix after a semicolon, which is outside any quoted text.
fn split_fix(message: &str) -> (&str, Option<&str>) {
    let mut quote = None;
    for (index, character) in message.char_indices() {
        match (character, quote) {
            ('`' | '"', None) => quote = Some(character),
            (';', None) => return (&message[..index], Some(message[index + 1..].trim_start())),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    (message, None)
}

/// A project's text must not steer the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|character| if character.is_control() && character != '\t' { ' ' } else { character }).collect()
}

fn blank_as_wide_as(character: char) -> char {
    match character {
        '\t' => '\t',
        '\u{2e80}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}' | '\u{1f300}'..='\u{3ffff}' => '\u{3000}',
        _ => ' ',
    }
}
