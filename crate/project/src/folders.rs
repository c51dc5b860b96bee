//! A project on the local disk: one folder, or several laid over each other.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::{FileError, Files, ProjectPath, Source};

/// Folders that together make a project. A file comes from the first that has it.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Canonical, so that a canonical path under a root starts with it.
    roots: Vec<PathBuf>,
}

impl Folders {
    /// Opens `roots`, the uppermost first. Fails if one of them is not a folder.
    pub fn open(roots: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let open = |root: &Path| match root.canonicalize() {
            Ok(canonical) if canonical.is_dir() => Ok(canonical),
            Ok(_) => Err(io::Error::new(ErrorKind::NotADirectory, format!("{} is not a folder", root.display()))),
            Err(error) => Err(io::Error::new(error.kind(), format!("can't open {}: {error}", root.display()))),
        };
        Ok(Self { roots: roots.into_iter().map(|root| open(root.as_ref())).collect::<io::Result<_>>()? })
    }
}

impl Source for Folders {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let mut attempts = self.roots.iter().map(|root| read_under(root, path));
        attempts.find(|attempt| !matches!(attempt, Err(FileError::NotFound))).unwrap_or(Err(FileError::NotFound))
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
        assert!(Folders::open([&scratch]).unwrap_err().to_string().contains("footlight-folders"));
    }
}
