//! A project's files, as the core sees them.
//!
//! Nothing here waits. Asking for a file that has not arrived lists it as wanted, once; the host takes that list,
//! reads in its own time, and supplies the bytes or the failure.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Diagnostic, Diagnostics, Location, ProjectPath};

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// No root has it.
    #[error("no such file")]
    NotFound,
    /// A symbolic link on its path leads out of the root.
    #[error("a symbolic link leads out of the project")]
    LeavesRoot,
    /// It is larger than [`Files::MAX_BYTES`].
    #[error("the file is larger than {} MiB", Files::MAX_BYTES >> 20)]
    TooLarge,
    /// Any other cause, in the host's words.
    #[error("{0}")]
    Other(String),
}

/// What is known of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileState {
    /// Its content.
    Ready(Rc<[u8]>),
    /// The host has yet to supply it.
    Pending,
    /// The host could not read it.
    Failed(FileError),
}

/// The files that have been asked for, and what became of them.
#[derive(Debug, Default)]
pub struct Files {
    states: FxHashMap<ProjectPath, FileState>,
    wanted: Vec<ProjectPath>,
}

impl Files {
    /// The size of the largest file.
    pub const MAX_BYTES: usize = 256 << 20;

    /// The file as it stands. The first call for a path lists it as wanted.
    pub fn get(&mut self, path: ProjectPath) -> FileState {
        let request = || {
            self.wanted.push(path);
            FileState::Pending
        };
        self.states.entry(path).or_insert_with(request).clone()
    }

    /// The files that were first asked for since the last call. The host owes a [`supply`](Self::supply) for each.
    pub fn take_wanted(&mut self) -> Vec<ProjectPath> {
        std::mem::take(&mut self.wanted)
    }

    /// Hands over a file's content or the cause of its failure, whether or not it was asked for.
    pub fn supply(&mut self, path: ProjectPath, result: Result<Vec<u8>, FileError>) {
        let state = match result {
            Ok(bytes) if bytes.len() > Self::MAX_BYTES => FileState::Failed(FileError::TooLarge),
            Ok(bytes) => FileState::Ready(bytes.into()),
            Err(error) => FileState::Failed(error),
        };
        self.wanted.retain(|&wanted| wanted != path);
        self.states.insert(path, state);
    }

    /// Supplies every wanted file from `source`. Returns whether there was any.
    pub fn supply_from(&mut self, source: &dyn Source) -> bool {
        let wanted = self.take_wanted();
        wanted.iter().for_each(|&path| self.supply(path, source.read(path)));
        !wanted.is_empty()
    }

    /// Drops a file's content or failure, so that the next [`get`](Self::get) asks the host again.
    pub fn forget(&mut self, path: ProjectPath) {
        if self.states.get(&path).is_some_and(|state| !matches!(state, FileState::Pending)) {
            self.states.remove(&path);
        }
    }

    /// Whether the host still owes any file.
    pub fn has_pending(&self) -> bool {
        self.states.values().any(|state| matches!(state, FileState::Pending))
    }
}

/// Somewhere that files can be read from at once.
pub trait Source {
    /// The whole content of one file.
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError>;
}

/// A project that is held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(FxHashMap<ProjectPath, Vec<u8>>);

impl MemoryFiles {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: ProjectPath, content: impl Into<Vec<u8>>) {
        self.0.insert(path, content.into());
    }
}

impl Source for MemoryFiles {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        self.0.get(&path).cloned().ok_or(FileError::NotFound)
    }
}

/// A text file's content: UTF-8, less any byte-order mark, with U+FFFD for each malformed sequence.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

/// Reports the first byte of a text file that is not UTF-8. One that is wrong from its first character on, as UTF-16
/// is, has nothing worth reading, and is refused.
pub fn check_text(path: ProjectPath, bytes: &[u8], diagnostics: &mut Diagnostics) -> Result<(), Diagnostic> {
    const MESSAGE: &str = "the file is not UTF-8; save it with that encoding";
    if matches!(bytes, [0 | 0xFE | 0xFF, ..] | [_, 0, ..]) {
        return Err(Diagnostic::error("not-utf8", Location::new(path, 1, 0), MESSAGE));
    }
    if let Err(error) = str::from_utf8(bytes) {
        let breaks = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        diagnostics.warning("not-utf8", Location::new(path, breaks as u32 + 1, 0), MESSAGE);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_wanted_once_and_again_after_it_is_forgotten() {
        let (mut files, path) = (Files::default(), ProjectPath::new("a.rml").unwrap());
        assert_eq!([files.get(path), files.get(path)], [FileState::Pending, FileState::Pending]);
        assert_eq!(files.take_wanted(), [path]);
        assert!(files.has_pending());

        files.supply(path, Ok(b"text".into()));
        assert_eq!(files.get(path), FileState::Ready(b"text"[..].into()));
        assert!(!files.has_pending());

        files.forget(path);
        assert_eq!(files.get(path), FileState::Pending);
        assert!(files.supply_from(&MemoryFiles::default()));
        assert_eq!(files.get(path), FileState::Failed(FileError::NotFound));
    }

    #[test]
    fn text_loses_its_byte_order_mark() {
        assert_eq!(decode_text(b"\xEF\xBB\xBFa\xFF"), "a\u{fffd}");
    }
}
