//! A project on the local disk: one folder or zip file, or several laid over each other.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::{DirEntry, WalkDir};

use crate::{FileError, Files, ProjectPath, Source, Zip};

/// Folders that together make a project. A file comes from the first that has it. A zip file, such as a cooked
/// package, can stand for a folder.
#[derive(Clone)]
pub struct Folders {
    roots: Vec<Rc<dyn Source>>,
}

/// Canonical, so that a canonical path under it starts with it.
struct Folder(PathBuf);

impl Folders {
    /// Opens `roots`, the uppermost first. Fails if one of them is neither a folder nor a zip file.
    pub fn open(roots: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let open = |root: &Path| {
            open_root(root)
                .map_err(|error| io::Error::new(error.kind(), format!("can't open {}: {error}", root.display())))
        };
        Ok(Self { roots: roots.into_iter().map(|root| open(root.as_ref())).collect::<io::Result<_>>()? })
    }
}

fn open_root(root: &Path) -> io::Result<Rc<dyn Source>> {
    let canonical = root.canonicalize()?;
    if canonical.is_dir() {
        return Ok(Rc::new(Folder(canonical)));
    }
    let bytes = if canonical.is_file() { std::fs::read(canonical)? } else { Vec::new() };
    if !bytes.starts_with(b"PK") {
        return Err(io::Error::new(ErrorKind::NotADirectory, "it is not a folder or a zip file"));
    }
    Ok(Rc::new(Zip::new(bytes).map_err(io::Error::other)?))
}

impl Source for Folders {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let mut attempts = self.roots.iter().map(|root| root.read(path));
        attempts.find(|attempt| !matches!(attempt, Err(FileError::NotFound))).unwrap_or(Err(FileError::NotFound))
    }

    fn list(&self) -> Option<Vec<ProjectPath>> {
        let mut paths: Vec<_> = self.roots.iter().filter_map(|root| root.list()).flatten().collect();
        paths.sort_by_key(|path| path.as_str());
        paths.dedup();
        Some(paths)
    }
}

impl Source for Folder {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        read_under(&self.0, path)
    }

    /// Hidden files, installed packages, the player of an exported site and linked folders are left out.
    fn list(&self) -> Option<Vec<ProjectPath>> {
        let is_hidden = |name: &str| {
            name.starts_with('.')
                || name.starts_with("footlight-player-")
                || matches!(name, "node_modules" | "__MACOSX")
        };
        let is_listed = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
        let entries = WalkDir::new(&self.0).into_iter().filter_entry(is_listed).flatten();
        let relative = |file: DirEntry| ProjectPath::new(file.path().strip_prefix(&self.0).ok()?.to_str()?).ok();
        Some(entries.filter(|entry| entry.path().is_file()).filter_map(relative).collect())
    }
}

fn read_under(root: &Path, path: ProjectPath) -> Result<Vec<u8>, FileError> {
    let file = root.join(path.as_str()).canonicalize()?;
    if !file.starts_with(root) {
        return Err(FileError::LeavesRoot);
    }
    match file.metadata()? {
        metadata if !metadata.is_file() => Err(FileError::NotFound),
        metadata if metadata.len() > Files::MAX_BYTES as u64 => Err(FileError::TooLarge),
        _ => Ok(std::fs::read(file)?),
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::NotFound,
            _ => Self::Other(error.to_string()),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn roots_overlay_and_links_stay_inside_them() {
        let scratch = std::env::temp_dir().join(format!("footlight-folders-{}", std::process::id()));
        for (file, content) in [("mod/a", "mod"), ("base/a", "base"), ("base/b", "base"), ("outside", "outside")] {
            fs::create_dir_all(scratch.join(file).parent().unwrap()).unwrap();
            fs::write(scratch.join(file), content).unwrap();
        }
        symlink("b", scratch.join("base/inner")).unwrap();
        symlink("..", scratch.join("base/up")).unwrap();

        let folders = Folders::open([scratch.join("mod"), scratch.join("base")]).unwrap();
        let read = ["a", "b", "inner", "up/outside", "c"].map(|path| folders.read(ProjectPath::new(path).unwrap()));
        fs::remove_dir_all(&scratch).unwrap();

        let found = |content: &str| Ok(content.into());
        assert_eq!(
            read,
            [found("mod"), found("base"), found("base"), Err(FileError::LeavesRoot), Err(FileError::NotFound)]
        );
        assert!(Folders::open([&scratch]).err().unwrap().to_string().contains("footlight-folders"));
    }
}
