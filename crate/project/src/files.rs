//! A project's files, as the core sees them.
//!
//! Nothing here waits. Asking for a file that has not arrived lists it as wanted, once; the host takes that list,
//! reads in its own time, and supplies the bytes or the failure.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Diagnostic, Diagnostics, Location, ProjectPath, Roots, check_content};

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
    /// Git left a pointer in its place.
    #[error("it is a Git LFS pointer, not the file itself; run `git lfs pull`")]
    LfsPointer,
    /// A server answered with a page of its own.
    #[error("it is a web server's HTML error page, not the file itself; check its address, or download it again")]
    WebPage,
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
    /// Those that changed while the host was reading them.
    outdated: Vec<ProjectPath>,
    /// Files that no host is asked for.
    provided: FxHashMap<ProjectPath, Rc<[u8]>>,
    /// Where files are looked for. Those that are wanted and supplied go by their real paths.
    pub roots: Roots,
}

impl Files {
    /// The size of the largest file.
    pub const MAX_BYTES: usize = 256 << 20;

    /// The file as it stands. The first call for a path lists it as wanted.
    pub fn get(&mut self, path: ProjectPath) -> FileState {
        if let Some(content) = self.provided.get(&path) {
            return FileState::Ready(content.clone());
        }
        self.roots.discover(path);
        self.get_at(self.locate(path))
    }

    /// The first of a file's places that is not known to lack it.
    pub fn locate(&self, path: ProjectPath) -> ProjectPath {
        let may_have =
            |place: &ProjectPath| !matches!(self.states.get(place), Some(FileState::Failed(FileError::NotFound)));
        self.roots.places(path).into_iter().find(may_have).unwrap_or(path)
    }

    /// Makes `path` name this content from now on.
    pub fn provide(&mut self, path: ProjectPath, content: &[u8]) {
        self.provided.insert(path, content.into());
    }

    fn get_at(&mut self, path: ProjectPath) -> FileState {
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
        if self.outdated.contains(&path) {
            self.outdated.retain(|&outdated| outdated != path);
            return self.wanted.push(path);
        }
        let state = match result.and_then(|bytes| check_content(path, &bytes).map(|()| bytes)) {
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
        for place in self.roots.places(path).into_iter().chain([path]) {
            if self.states.get(&place).is_some_and(|state| !matches!(state, FileState::Pending)) {
                self.states.remove(&place);
            }
        }
    }

    /// Forgets a file that has changed. If the host is reading it, that answer is dropped and it is wanted again.
    pub fn outdate(&mut self, path: ProjectPath) {
        self.forget(path);
        if self.states.contains_key(&path) && !self.wanted.contains(&path) {
            self.outdated.push(path);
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

    /// Every file that it has, in any order, if it can tell.
    fn list(&self) -> Option<Vec<ProjectPath>> {
        None
    }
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

    fn list(&self) -> Option<Vec<ProjectPath>> {
        Some(self.0.keys().copied().collect())
    }
}

/// A text file's content: UTF-8, less any byte-order mark, with U+FFFD for each malformed sequence. If its
/// lines end in carriage returns alone, each is a line feed.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    if !text.contains('\n') && text.contains('\r') { text.replace('\r', "\n").into() } else { text }
}

/// Reports the first byte of a text file that is not UTF-8. One that is wrong from its first character on, as UTF-16
/// is, has nothing worth reading, and is refused.
pub fn check_text(path: ProjectPath, bytes: &[u8], diagnostics: &mut Diagnostics) -> Result<(), Diagnostic> {
    const MESSAGE: &str = "the file is not UTF-8; save it with that encoding";
    if matches!(bytes, [0 | 0xFE | 0xFF, ..] | [_, 0, ..]) {
        return Err(Diagnostic::error("not-utf8", Location::new(path, 1, 0), MESSAGE));
    }
    if let Err(error) = str::from_utf8(bytes) {
        let before = decode_text(&bytes[..error.valid_up_to()]);
        diagnostics.warning("not-utf8", Location::of_file(path).within(&before, before.len()), MESSAGE);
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
