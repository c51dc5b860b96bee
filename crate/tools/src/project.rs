//! A project as the tools see it: a list of files whose letter case counts, whatever the file system thinks.

use std::fmt::Display;
use std::rc::Rc;
use std::task::Poll;

use footlight::project::{PathError, check_content, decode_text, nearest};
use footlight::{Diagnostic, Error, FileError, Location, ProjectPath, Runtime, Source};
use footlight_prototype::{Prototype, Settings};
use rustc_hash::{FxHashMap, FxHashSet};

/// Is told of each document as work on it begins, with how many are done and how many there are.
pub type Progress<'a> = &'a mut dyn FnMut(ProjectPath, usize, usize);

/// How the cause of a failed read begins when only the letter case was wrong.
pub(crate) const WRONG_CASE: &str = "its letter case differs from the file's";

/// The files that [`check`](crate::check) and [`cook`](crate::cook) work on. Clones share them.
#[derive(Clone)]
pub struct Project(Rc<Listing>);

struct Listing {
    source: Box<dyn Source>,
    /// In the order of their names.
    files: Vec<ProjectPath>,
    listed: FxHashSet<ProjectPath>,
    by_lower_case: FxHashMap<String, ProjectPath>,
    refused: Vec<PathError>,
}

impl Project {
    /// The files with these `names`, read from `source`, which also answers for the host's own fonts.
    pub fn new(source: impl Source + 'static, mut names: Vec<String>) -> Self {
        names.sort_unstable();
        let (mut files, mut refused) = (Vec::new(), Vec::new());
        for name in &names {
            ProjectPath::new(name).map_or_else(|error| refused.push(error), |path| files.push(path));
        }
        let by_lower_case = files.iter().map(|path| (path.as_str().to_lowercase(), *path)).collect();
        let listed = files.iter().copied().collect();
        Self(Rc::new(Listing { source: Box::new(source), files, listed, by_lower_case, refused }))
    }

    pub(crate) fn files(&self) -> &[ProjectPath] {
        &self.0.files
    }

    pub(crate) fn has(&self, path: ProjectPath) -> bool {
        self.0.listed.contains(&path)
    }

    /// The files whose names are not safe paths.
    pub(crate) fn refused(&self) -> &[PathError] {
        &self.0.refused
    }

    /// The file that a system which ignores letter case would open for `path`.
    pub(crate) fn respell(&self, path: ProjectPath) -> ProjectPath {
        if self.has(path) { path } else { *self.0.by_lower_case.get(&path.as_str().to_lowercase()).unwrap_or(&path) }
    }

    /// A file's content. The cause of a failure names the file that was likely meant.
    pub fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let actual = self.respell(path);
        if actual != path {
            return Err(FileError::Other(format!("{WRONG_CASE}, which fails on Linux and the web; write `{actual}`")));
        }
        let bytes = self.0.source.read(path).map_err(|error| match self.likely_meant(path) {
            Some(meant) if error == FileError::NotFound => {
                FileError::Other(format!("{error}; did you mean `{meant}`?"))
            }
            _ => error,
        })?;
        check_content(path, &bytes).map(|()| bytes)
    }

    /// Every document that can be shown by itself.
    pub fn documents(&self) -> Result<Vec<ProjectPath>, Diagnostic> {
        let (_, prototype) = self.open("")?;
        Ok(prototype.documents().into_iter().filter(|&path| !self.is_template(path)).collect())
    }

    pub(crate) fn is_template(&self, path: ProjectPath) -> bool {
        let text = decode_text(&self.read(path).unwrap_or_default()).to_ascii_lowercase();
        text.split("<body").next().is_some_and(|head| head.contains("<template"))
    }

    /// A file beside it with nearly its name, or else one elsewhere with just its name.
    fn likely_meant(&self, missing: ProjectPath) -> Option<ProjectPath> {
        let stem = |path: ProjectPath| path.file_name().split('.').next().unwrap_or_default();
        let beside = self.files().iter().copied().filter(|path| path.folder() == missing.folder());
        let similar = nearest(stem(missing), beside.clone().map(stem));
        let is_same_kind = |path: ProjectPath| path.as_str().rsplit('.').next() == missing.as_str().rsplit('.').next();
        let elsewhere = || self.files().iter().copied().find(|path| path.file_name() == missing.file_name());
        beside.clone().find(|&path| Some(stem(path)) == similar && is_same_kind(path)).or_else(elsewhere).or_else(
            || beside.clone().find(|&path| stem(path) == stem(missing) && path.is_raster() && missing.is_raster()),
        )
    }

    /// Opens one of its folders as every host does, standing in for the game. Only unusable settings fail that.
    pub(crate) fn open(&self, folder: &str) -> Result<(Runtime, Prototype), Diagnostic> {
        let mut ui = Runtime::new();
        ui.set_source(Lenient(self.clone()));
        let prototype = Prototype::open(&mut ui, folder, Some(self.files().to_vec())).map_err(refusal)?;
        match prototype.status() {
            Poll::Ready(Err(Error::Load(fault)))
                if prototype.settings().path.is_none() && fault.location.file.file_name() == Settings::FILE_NAME =>
            {
                Err(fault)
            }
            _ => Ok((ui, prototype)),
        }
    }
}

/// The error for a path that the caller gave.
pub(crate) fn refusal(cause: impl Display) -> Diagnostic {
    Diagnostic::error("refused-path", Location::default(), cause.to_string())
}

/// What a runtime reads when the survey reports on files. A wrong case is forgiven, so that it causes no further
/// diagnostics, and images are not decoded a second time.
struct Lenient(Project);

impl Source for Lenient {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        if path.is_raster() { Err(FileError::NotFound) } else { self.0.0.source.read(self.0.respell(path)) }
    }
}
