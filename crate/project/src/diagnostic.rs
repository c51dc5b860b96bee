//! Reports of bad content: where, and why. Reporting never stops the work, and never grows without bound.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::ProjectPath;

/// A place in a project's file. Lines and columns count from 1; 0 means unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Location {
    /// The file, or [`ProjectPath::NONE`] for text that was handed to the API.
    pub file: ProjectPath,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl Location {
    /// A line and column of `file`.
    pub const fn new(file: ProjectPath, line: u32, column: u32) -> Self {
        Self { file, line, column }
    }

    /// The file as a whole.
    pub const fn of_file(file: ProjectPath) -> Self {
        Self::new(file, 0, 0)
    }

    /// The place of a byte of `text`, which begins here.
    pub fn within(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let (column, last_line) = before.rsplit_once('\n').map_or((self.column.max(1), before), |(_, line)| (1, line));
        let line = self.line.max(1) + before.matches('\n').count() as u32;
        Self::new(self.file, line, column + last_line.chars().count() as u32)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.file == ProjectPath::NONE { "<api>" } else { self.file.as_str() })?;
        [self.line, self.column].iter().take_while(|&&n| n > 0).try_for_each(|n| write!(formatter, ":{n}"))
    }
}

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Something was ignored or repaired.
    Warning,
    /// Something that was asked for is missing from the result.
    Error,
}

/// One problem with a project's content.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// The kind of problem, as a stable kebab-case name such as `unclosed-tag`.
    pub code: &'static str,
    /// Where it is.
    pub location: Location,
    /// The cause, in a sentence.
    pub message: String,
}

impl Diagnostic {
    /// The code for an effect that is not drawn: an unknown filter or shader, or a layer too deep.
    pub const UNSUPPORTED: &'static str = "unsupported-feature";
    /// The code for a feature that the runtime's [`Target`](crate::Target) lacks.
    pub const NOT_IN_TARGET: &'static str = "not-in-target";

    /// A diagnostic of [`Severity::Error`].
    pub fn error(code: &'static str, location: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, location, message: message.into() }
    }

    /// A diagnostic of [`Severity::Warning`].
    pub fn warning(code: &'static str, location: Location, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, code, location, message: message.into() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(formatter, "{}: {severity}: {} [{}]", self.location, self.message, self.code)
    }
}

impl std::error::Error for Diagnostic {}

/// Collects diagnostics until the host takes them, dropping repeats.
#[derive(Debug, Default)]
pub struct Diagnostics {
    unread: Vec<Diagnostic>,
    seen: FxHashSet<Diagnostic>,
    unsupported: usize,
}

impl Diagnostics {
    /// The most that wait to be taken. One more says that the rest were dropped.
    pub const LIMIT: usize = 1000;

    /// Adds a diagnostic, unless it was reported before.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.unread.len() > Self::LIMIT || self.seen.contains(&diagnostic) {
            return;
        }
        if self.unread.len() == Self::LIMIT {
            let message = format!("more than {} problems; the rest are not listed", Self::LIMIT);
            self.unread.push(Diagnostic::warning("too-many-diagnostics", diagnostic.location, message));
            return;
        }
        if self.seen.len() >= 4 * Self::LIMIT {
            self.seen.clear();
        }
        self.unsupported += usize::from(diagnostic.code == Diagnostic::UNSUPPORTED);
        self.seen.insert(diagnostic.clone());
        self.unread.push(diagnostic);
    }

    /// Reports an error.
    pub fn error(&mut self, code: &'static str, location: Location, message: impl Into<String>) {
        self.report(Diagnostic::error(code, location, message));
    }

    /// Reports a warning.
    pub fn warning(&mut self, code: &'static str, location: Location, message: impl Into<String>) {
        self.report(Diagnostic::warning(code, location, message));
    }

    /// How many with the code [`Diagnostic::UNSUPPORTED`] were ever reported, repeats apart.
    pub fn unsupported_count(&self) -> usize {
        self.unsupported
    }

    /// Those not yet taken, oldest first.
    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.unread
    }

    /// Whether there is nothing to take.
    pub fn is_empty(&self) -> bool {
        self.unread.is_empty()
    }

    /// Hands over what was reported since the last call. Repeats of these are still dropped.
    pub fn take(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.unread)
    }

    /// Lets problems that were already taken be reported again, as a reload should.
    pub fn forget_taken(&mut self) {
        self.seen = self.unread.iter().cloned().collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagnostic_prints_file_line_and_cause() {
        let location = Location::new(ProjectPath::new("ui/menu.rml").unwrap(), 3, 0);
        assert_eq!(Diagnostic::error("bad", location, "why").to_string(), "ui/menu.rml:3: error: why [bad]");
    }

    #[test]
    fn repeats_are_dropped_until_forgotten() {
        let mut diagnostics = Diagnostics::default();
        let mut report_twice = |forget| {
            if forget {
                diagnostics.forget_taken();
            }
            (0..2).for_each(|_| diagnostics.warning("bad", Location::default(), "why"));
            diagnostics.take().len()
        };
        assert_eq!([report_twice(false), report_twice(false), report_twice(true)], [1, 0, 1]);
    }

    #[test]
    fn a_flood_is_cut_short_and_says_so() {
        let mut diagnostics = Diagnostics::default();
        (0..5000).for_each(|n| diagnostics.warning("bad", Location::default(), n.to_string()));
        assert_eq!(diagnostics.as_slice().len(), Diagnostics::LIMIT + 1);
        assert_eq!(diagnostics.as_slice()[Diagnostics::LIMIT].code, "too-many-diagnostics");
    }
}
