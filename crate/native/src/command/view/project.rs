//! The folder being viewed: which of its files were asked for, and when they change.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight::project::Folders;
use footlight::{FileError, ProjectPath, Source};
use notify::event::{MetadataKind, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Result;

/// The kinds of file that count as soon as they exist, though nothing has asked for them.
const FOUND_BY_NAME: [&str; 6] = ["json", "ttf", "otf", "ttc", "woff", "woff2"];

/// Clones share their record of what was asked for.
#[derive(Clone)]
pub struct Project {
    root: PathBuf,
    folders: Folders,
    /// Missing files too, since one may yet be made.
    asked_for: Rc<RefCell<HashSet<(PathBuf, ProjectPath)>>>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { folders: Folders::open([folder])?, root: folder.canonicalize()?, asked_for: Rc::default() })
    }

    /// The project's files that may show otherwise after a change to this file or folder.
    pub fn affected_by(&self, changed: &Path) -> Vec<ProjectPath> {
        let asked_for = self.asked_for.borrow();
        let known = asked_for.iter().filter(|(file, _)| file.starts_with(changed)).map(|&(_, path)| path);
        let own = changed.strip_prefix(&self.root).ok().and_then(|path| ProjectPath::new(path.to_str()?).ok());
        known.chain(own.filter(|path| FOUND_BY_NAME.iter().any(|extension| path.has_extension(extension)))).collect()
    }

    /// Calls `changed` on another thread, until the result is dropped.
    pub fn watch(&self, changed: impl Fn(Vec<PathBuf>) + Send + 'static) -> notify::Result<RecommendedWatcher> {
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and to reload for it would never end.
            let is_read = |kind| {
                matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)))
            };
            if let Some(event) = event.ok().filter(|event| !is_read(event.kind)) {
                // Windows calls a folder modified whenever a file in it is, wanted or not.
                let is_renamed = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
                let counts = |path: &PathBuf| !event.kind.is_modify() || is_renamed || !path.is_dir();
                changed(event.paths.iter().filter(|path| counts(path)).cloned().collect());
            }
        })?;
        watcher.watch(&self.root, RecursiveMode::Recursive)?;
        Ok(watcher)
    }
}

impl Source for Project {
    fn read(&self, path: ProjectPath) -> std::result::Result<Vec<u8>, FileError> {
        // Changes are reported under a file's real name, which a link or another case hides.
        let file = path.as_str().split('/').fold(self.root.clone(), |folder, name| folder.join(name));
        self.asked_for.borrow_mut().extend(file.canonicalize().into_iter().chain([file]).map(|file| (file, path)));
        self.folders.read(path)
    }

    fn list(&self) -> Option<Vec<ProjectPath>> {
        self.folders.list()
    }
}
