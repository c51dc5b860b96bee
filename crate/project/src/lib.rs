//! What every other crate starts from: interned names, diagnostics, and a project's files behind safe paths.

mod atom;
mod diagnostic;
mod files;
#[cfg(not(target_arch = "wasm32"))]
mod folders;
mod hui;
mod impostor;
mod json;
mod manifest;
mod path;
mod roots;
pub mod strict;
mod suggestion;
mod target;
mod zip;

pub use atom::{Atom, PassingNames};
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
pub use files::{FileError, FileState, Files, MemoryFiles, Source, check_text, decode_text};
#[cfg(not(target_arch = "wasm32"))]
pub use folders::Folders;
pub use hui::Hui;
pub use impostor::check_content;
pub use manifest::Manifest;
pub use path::{PathError, ProjectPath, Refusal};
pub use roots::Roots;
pub use suggestion::{did_you_mean, nearest};
pub use target::{Feature, Target};
pub use zip::Zip;
