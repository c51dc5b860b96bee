//! The folder being viewed: what is in it, which of its files were asked for, and when they change.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use footlight::project::Folders;
use footlight::{FileError, ProjectPath, Source};
use notify::event::{MetadataKind, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::{DirEntry, WalkDir};

use super::Result;

pub const FONTS: &[&str] = &["ttf", "otf", "ttc"];

/// Clones share their record of what was asked for.
#[derive(Clone)]
pub struct Project {
    root: PathBuf,
    folders: Folders,
    /// Missing files too, since one may yet be made.
    asked_for: Rc<RefCell<HashSet<PathBuf>>>,
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { folders: Folders::open([folder])?, root: folder.canonicalize()?, asked_for: Rc::default() })
    }

    /// The project paths of the files with one of `extensions`, in order.
    pub fn list(&self, extensions: &[&str]) -> Vec<String> {
        let is_listed = |entry: &DirEntry| entry.depth() == 0 || !is_passed_over(entry.file_name());
        let entries = WalkDir::new(&self.root).into_iter().filter_entry(is_listed).flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir() && has_extension(entry.path(), extensions));
        let relative = |file: DirEntry| Some(file.path().strip_prefix(&self.root).ok()?.to_str()?.replace('\\', "/"));
        let mut paths: Vec<_> = files.filter_map(relative).collect();
        paths.sort();
        paths
    }

    /// A `.hui` sorts before the `.rml` that it generated.
    pub fn first_document(&self) -> Result<String> {
        let first = self.list(&["hui", "rml"]).into_iter().next();
        Ok(first.ok_or_else(|| format!("{} has no .rml or .hui documents", self.root.display()))?)
    }

    /// Whether a change to this file or folder could show.
    pub fn depends_on(&self, changed: &Path) -> bool {
        has_extension(changed, FONTS) || self.asked_for.borrow().iter().any(|file| file.starts_with(changed))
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
        self.asked_for.borrow_mut().extend(file.canonicalize().into_iter().chain([file]));
        self.folders.read(path)
    }
}

fn is_passed_over(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "node_modules"
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| extensions.iter().any(|wanted| actual.eq_ignore_ascii_case(wanted)))
}
