//! Paths that can't leave the project.
//!
//! Every [`ProjectPath`] is relative to the root, separated by `/`, free of `.` and `..`, and a legal file name on
//! every platform. Sources can therefore join it to their root with no further check of its text.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::Atom;

/// The longest path or reference, in bytes.
const MAX_LENGTH: usize = 1024;

/// A file's place under the project's root.
#[derive(Clone, Copy, Default)]
pub struct ProjectPath {
    name: Atom,
    /// Handed on to every file that this one refers to. It is no part of the path's identity.
    under_hui: bool,
    /// Whether it, or the file that referred to it, was written from the root. No part of its identity either.
    from_root: bool,
}

/// A path that was refused, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the path {path:?} {cause}")]
pub struct PathError {
    /// The path as it was written.
    pub path: String,
    /// What is wrong with it.
    pub cause: Refusal,
}

/// What is wrong with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It names nothing.
    #[error("is empty")]
    Empty,
    /// It is too long.
    #[error("is longer than {MAX_LENGTH} bytes")]
    TooLong,
    /// It starts with a separator.
    #[error("is absolute; give it relative to the project's root")]
    Absolute,
    /// It starts with two separators.
    #[error("is a network (UNC) path; give it relative to the project's root")]
    Unc,
    /// It starts like `C:`.
    #[error("has a drive letter; give it relative to the project's root")]
    DriveLetter,
    /// It starts with a scheme.
    #[error("is a URL; only the project's own files can be used")]
    Url,
    /// It was given to the API and has a `..` segment.
    #[error("contains `..`")]
    Parent,
    /// It is a reference that climbs this many folders above the root.
    #[error("leaves the project; open the folder `{}` (from the present root) instead", "../".repeat(*.0))]
    LeavesRoot(usize),
    /// It has a control character or one of `<>:"|?*`.
    #[error("contains the character {0:?}")]
    Character(char),
    /// Windows would drop the last character of a segment.
    #[error("has a segment that ends in a dot or space")]
    TrailingDotOrSpace,
    /// A segment names a device on Windows.
    #[error("uses a name that Windows reserves")]
    ReservedName,
}

impl ProjectPath {
    /// No file: the origin of text handed to the API. References from it are relative to the root.
    pub const NONE: Self = Self { name: Atom::EMPTY, under_hui: false, from_root: false };

    /// Checks a path given to the API. `\` reads as `/`, and `./` is dropped.
    pub fn new(path: &str) -> Result<Self, PathError> {
        let checked = with_forward_slashes(path).and_then(|path| {
            if path.starts_with('/') {
                Err(Refusal::Absolute)
            } else if path.split('/').any(|segment| segment == "..") {
                Err(Refusal::Parent)
            } else {
                join("", &path)
            }
        });
        Self::NONE.with_name(checked, path)
    }

    /// The file that a reference inside this one names.
    ///
    /// It is relative to this file, or to the root if it starts with `/` (or, under a `.hui`, with `Assets/`), and
    /// may use `..` while it stays under the root.
    pub fn resolve(self, reference: &str) -> Result<Self, PathError> {
        let mut from_root = false;
        let checked = with_forward_slashes(reference).and_then(|path| {
            from_root = path.starts_with('/') || (self.under_hui && path.starts_with("Assets/"));
            join(if from_root { "" } else { self.folder() }, &path)
        });
        Self { from_root: from_root || self.from_root, ..self }.with_name(checked, reference)
    }

    /// Whether every reference names the same from both. Two equal paths may have been reached by different rules.
    pub fn resolves_like(self, other: Self) -> bool {
        (self.name, self.under_hui, self.from_root) == (other.name, other.under_hui, other.from_root)
    }

    /// Whether it came from a reference that starts at the root, and so depends on which folder that is.
    pub fn is_from_root(self) -> bool {
        self.from_root
    }

    fn with_name(self, checked: Result<Atom, Refusal>, written: &str) -> Result<Self, PathError> {
        checked.map(|name| Self { name, ..self }).map_err(|cause| PathError { path: written.into(), cause })
    }

    /// The same path, whose references, and theirs in turn, follow the rules of a `.hui` project.
    pub fn under_hui(self) -> Self {
        Self { under_hui: true, ..self }
    }

    /// The path from the root, such as `ui/menu.rml`.
    pub fn as_str(self) -> &'static str {
        self.name.as_str()
    }

    /// All before the last `/`; empty for a file in the root.
    pub fn folder(self) -> &'static str {
        self.as_str().rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// All after the last `/`.
    pub fn file_name(self) -> &'static str {
        self.as_str().rsplit('/').next().unwrap_or_default()
    }

    /// Whether the file's name ends in a dot and `extension`, in any letter case.
    pub fn has_extension(self, extension: &str) -> bool {
        self.file_name().rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// Whether it is named as a PNG, JPEG, TGA or WebP image.
    pub fn is_raster(self) -> bool {
        ["png", "jpg", "jpeg", "tga", "webp"].iter().any(|extension| self.has_extension(extension))
    }
}

/// Refuses what names another machine, drive or protocol.
fn with_forward_slashes(path: &str) -> Result<String, Refusal> {
    if path.len() > MAX_LENGTH {
        return Err(Refusal::TooLong);
    }
    let path = path.replace('\\', "/");
    let is_scheme = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    match path.split_once(':') {
        _ if path.is_empty() => Err(Refusal::Empty),
        _ if path.starts_with("//") => Err(Refusal::Unc),
        Some((scheme, _)) if is_scheme(scheme) && scheme.len() == 1 => Err(Refusal::DriveLetter),
        Some((scheme, _)) if is_scheme(scheme) => Err(Refusal::Url),
        _ => Ok(path),
    }
}

fn join(folder: &str, path: &str) -> Result<Atom, Refusal> {
    let mut segments = Vec::new();
    let mut above_root = 0;
    for segment in folder.split('/').chain(path.split('/')) {
        match segment {
            "" | "." => {}
            ".." => above_root += usize::from(segments.pop().is_none()),
            _ => segments.push(check_segment(segment)?),
        }
    }
    let joined = segments.join("/");
    match above_root {
        0 if joined.is_empty() => Err(Refusal::Empty),
        // A host hands a wanted path back through `new`, which must take it.
        0 if joined.len() > MAX_LENGTH => Err(Refusal::TooLong),
        0 => Ok(Atom::new(&joined)),
        levels => Err(Refusal::LeavesRoot(levels)),
    }
}

fn check_segment(segment: &str) -> Result<&str, Refusal> {
    match segment.chars().find(|&c| c.is_control() || "<>:\"|?*".contains(c)) {
        Some(character) => Err(Refusal::Character(character)),
        None if segment.ends_with(['.', ' ']) => Err(Refusal::TrailingDotOrSpace),
        None if is_reserved_on_windows(segment) => Err(Refusal::ReservedName),
        None => Ok(segment),
    }
}

/// Windows ignores the extension and any spaces before it, and reads superscript digits as digits.
fn is_reserved_on_windows(segment: &str) -> bool {
    let stem = segment.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    let port = stem.strip_suffix(|c| matches!(c, '1'..='9' | '¹' | '²' | '³'));
    matches!(port, Some("COM" | "LPT")) || matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
}

impl PartialEq for ProjectPath {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for ProjectPath {}

impl Hash for ProjectPath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Display for ProjectPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.name, formatter)
    }
}

impl fmt::Debug for ProjectPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.name, formatter)
    }
}

impl serde::Serialize for ProjectPath {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_paths_are_cleaned() {
        for (written, clean) in [
            (r".\ui\menu.rml", "ui/menu.rml"),
            ("ui/./a//b.png", "ui/a/b.png"),
            ("菜单/a b..c.rml", "菜单/a b..c.rml"),
            ("console/com10.png", "console/com10.png"),
        ] {
            assert_eq!(ProjectPath::new(written).unwrap().as_str(), clean);
        }
    }

    #[test]
    fn a_reference_is_too_long_if_it_is_with_its_folder() {
        let base = ProjectPath::new("ui/a.rml").unwrap();
        let cause = |length| base.resolve(&"a".repeat(length)).err().map(|error| error.cause);
        assert_eq!([MAX_LENGTH - 3, MAX_LENGTH - 2].map(cause), [None, Some(Refusal::TooLong)]);
    }

    #[test]
    fn each_refusal_names_its_cause() {
        for (written, cause) in [
            ("", Refusal::Empty),
            ("./", Refusal::Empty),
            (&"a".repeat(MAX_LENGTH + 1), Refusal::TooLong),
            ("/ui/a.rml", Refusal::Absolute),
            (r"\\server\share\a.rml", Refusal::Unc),
            (r"C:\a.rml", Refusal::DriveLetter),
            ("c:a.rml", Refusal::DriveLetter),
            ("https://example.com/a.rml", Refusal::Url),
            ("data:text/plain,a", Refusal::Url),
            ("ui/../a.rml", Refusal::Parent),
            ("a\n.rml", Refusal::Character('\n')),
            ("ui/a.rml:stream", Refusal::Character(':')),
            ("a?.rml", Refusal::Character('?')),
            ("ui./a.rml", Refusal::TrailingDotOrSpace),
            ("a.rml ", Refusal::TrailingDotOrSpace),
            ("ui/Nul.tar.gz", Refusal::ReservedName),
            ("conout$/a.rml", Refusal::ReservedName),
            ("lpt9 .png", Refusal::ReservedName),
        ] {
            assert_eq!(ProjectPath::new(written).unwrap_err().cause, cause, "{written:?}");
        }
    }

    #[test]
    fn references_are_relative_to_their_file_or_the_root() {
        let menu = ProjectPath::new("ui/screens/menu.rml").unwrap();
        let resolve = |from: ProjectPath, reference| from.resolve(reference).unwrap().as_str();
        assert_eq!(resolve(menu, r"..\art\a.png"), "ui/art/a.png");
        assert_eq!(resolve(menu, "/art/a.png"), "art/a.png");
        assert_eq!(resolve(menu, "Assets/a.png"), "ui/screens/Assets/a.png");
        let sheet = menu.under_hui().resolve("menu.rcss").unwrap();
        assert_eq!(resolve(sheet, "Assets/a.png"), "Assets/a.png");
    }

    #[test]
    fn a_reference_that_leaves_the_root_says_which_folder_to_open() {
        let menu = ProjectPath::new("ui/menu.rml").unwrap();
        assert!(menu.resolve("../../../art/a.png").unwrap_err().to_string().contains("open the folder `../../`"));
        assert_eq!(menu.resolve("//example.com/a.png").unwrap_err().cause, Refusal::Unc);
    }
}
