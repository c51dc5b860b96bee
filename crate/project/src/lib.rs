//! What every other crate starts from: interned names, diagnostics, and a project's files behind safe paths.

mod atom;
mod diagnostic;
mod files;
#[cfg(not(target_arch = "wasm32"))]
mod folders;
mod hui;
mod path;
mod zip;

pub use atom::Atom;
pub use diagnostic::{Diagnostic, Diagnostics, Location, Severity};
pub use files::{FileError, FileState, Files, MemoryFiles, Source, check_text, decode_text};
#[cfg(not(target_arch = "wasm32"))]
pub use folders::Folders;
pub use hui::Hui;
pub use path::{PathError, ProjectPath, Refusal};
pub use zip::Zip;
