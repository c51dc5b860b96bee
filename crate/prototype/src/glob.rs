//! Patterns of paths.

use std::fmt;

use footlight::ProjectPath;
use footlight::project::PathError;

/// A path in which `*` stands for any part of a name, `?` for one letter, and `**` for any run of folders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glob(String);

/// No path may hold a wildcard, so each is a private-use character while the path is checked.
const WILDCARDS: [(&str, &str); 2] = [("*", "\u{f8f0}"), ("?", "\u{f8f1}")];

impl Glob {
    /// The pattern that `written` is inside the file `base`.
    pub fn new(base: ProjectPath, written: &str) -> Result<Self, PathError> {
        let masked = WILDCARDS.iter().fold(written.to_owned(), |text, (wildcard, mask)| text.replace(wildcard, mask));
        let path = base.resolve(&masked).map_err(|error| PathError { path: written.into(), ..error })?;
        Ok(Self(WILDCARDS.iter().fold(path.as_str().into(), |text, (wildcard, mask)| text.replace(mask, wildcard))))
    }

    /// Whether a file fits it.
    pub fn matches(&self, path: ProjectPath) -> bool {
        // These mean more to the library, and are ordinary in a file's name.
        let pattern = ["[", "]", "{", "}", "!"]
            .iter()
            .fold(self.0.clone(), |text, sign| text.replace(sign, &format!("\\{sign}")));
        fast_glob::glob_match(pattern.as_str(), path.as_str())
    }

    /// The one file that it names, if it has no wildcard.
    pub fn as_path(&self) -> Option<ProjectPath> {
        ProjectPath::new(&self.0).ok()
    }
}

impl fmt::Display for Glob {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
