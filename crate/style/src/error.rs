//! Why a piece of RCSS was refused.

use footlight_project::{Diagnostic, Location};

/// A property, value, selector or query that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct StyleError {
    /// The kind of problem, as a diagnostic's code.
    pub code: &'static str,
    /// The cause, in a sentence.
    pub message: String,
}

impl StyleError {
    /// The code for a filter, decorator or font effect that is not built in.
    pub const UNSUPPORTED: &'static str = footlight_project::Diagnostic::UNSUPPORTED;

    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn value(message: impl Into<String>) -> Self {
        Self::new("invalid-value", message)
    }

    /// The same error, as part of `whole`.
    pub(crate) fn within(self, whole: std::fmt::Arguments) -> Self {
        Self { message: format!("in `{whole}`: {}", self.message), ..self }
    }

    /// The diagnostic that reports this at `location`.
    pub fn at(self, location: Location) -> Diagnostic {
        Diagnostic::warning(self.code, location, self.message)
    }
}

pub(crate) type Parsed<T> = Result<T, StyleError>;
