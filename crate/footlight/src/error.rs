//! Why a call was refused. Faults in content that leave something to show are diagnostics instead.

use footlight_bind::ModelError;
use footlight_dom::DomError;
use footlight_motion::DirectorError;
use footlight_project::{Diagnostic, PathError};

use crate::{DocumentId, FontLoadId, MAX_HANDLER_DEPTH, MotionId};

/// The result of a call, and of a handler.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A misuse of the API, a file that could not be loaded, or a handler's own failure.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path is not one that a project may hold.
    #[error(transparent)]
    Path(#[from] PathError),
    /// A document, font or motion file is missing or unusable.
    #[error("{}: {}", .0.location, .0.message)]
    Load(Diagnostic),
    /// The document was never loaded, or has been unloaded.
    #[error("there is no document {0}")]
    NoSuchDocument(DocumentId),
    /// The document's files have not arrived, or it failed to load.
    #[error("the document {0} has not loaded")]
    NotLoaded(DocumentId),
    /// No element in the document has this id.
    #[error("there is no element with the id {0:?}")]
    NoSuchElement(String),
    /// The element is gone, the tree can't take this change, or a selector, property or value is not RCSS.
    #[error(transparent)]
    Tree(#[from] DomError),
    /// A data model does not exist, or can't take this call.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// No font was asked for with this id.
    #[error("there is no font {0}")]
    NoSuchFont(FontLoadId),
    /// No motion asset has loaded with this id.
    #[error("the motion asset {0} has not loaded")]
    NoSuchMotion(MotionId),
    /// The document has no director yet.
    #[error("the document {0} has no director")]
    NoDirector(DocumentId),
    /// The document has a director that has not been shut down.
    #[error("the document {0} has a director already")]
    SecondDirector(DocumentId),
    /// The director refused.
    #[error(transparent)]
    Director(#[from] DirectorError),
    /// An immediate-mode call was out of place.
    #[cfg(feature = "immediate")]
    #[error(transparent)]
    Immediate(#[from] footlight_immediate::Misuse),
    /// An argument is outside what the call takes.
    #[error("{0}")]
    InvalidArgument(&'static str),
    /// Handlers went on raising events that called handlers.
    #[error("handlers nest more than {MAX_HANDLER_DEPTH} deep")]
    HandlersTooDeep,
    /// A handler's own failure, in its words. `"text".into()` makes one.
    #[error("{0}")]
    Handler(String),
}

impl Error {
    /// A stable kebab-case name for the kind of error. A failed load has its diagnostic's code.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Path(_) => "unsafe-path",
            Self::Load(diagnostic) => diagnostic.code,
            Self::NoSuchDocument(_) => "no-such-document",
            Self::NotLoaded(_) => "not-loaded",
            Self::NoSuchElement(_) | Self::Director(DirectorError::NoSuchElement(_)) => "no-such-element",
            Self::Tree(DomError::Stale) => "stale-element",
            Self::Tree(DomError::Style(_)) => "invalid-style",
            Self::Tree(_) => "invalid-edit",
            Self::Model(ModelError::NoSuchModel(_)) => "no-such-model",
            Self::Model(ModelError::NoSuchValue(_)) => "no-such-value",
            Self::Model(ModelError::Exists(_)) => "second-model",
            Self::Model(_) => "invalid-argument",
            Self::NoSuchFont(_) => "no-such-font",
            Self::NoSuchMotion(_) => "no-such-motion",
            Self::NoDirector(_) => "no-director",
            Self::SecondDirector(_) => "second-director",
            Self::Director(DirectorError::NoSuchTimeline(_)) => "no-such-timeline",
            Self::Director(DirectorError::NoSuchScreen(_)) => "no-such-screen",
            Self::Director(_) => "invalid-screen-operation",
            #[cfg(feature = "immediate")]
            Self::Immediate(_) => "immediate-misuse",
            Self::InvalidArgument(_) => "invalid-argument",
            Self::HandlersTooDeep => "handlers-too-deep",
            Self::Handler(_) => "handler-failed",
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(failure: Diagnostic) -> Self {
        Self::Load(failure)
    }
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Handler(message)
    }
}

impl From<&str> for Error {
    fn from(message: &str) -> Self {
        Self::Handler(message.into())
    }
}
