//! The manifest of a cooked package. Every version that was ever written must stay readable.

use serde_json::{Value, json};

use crate::{FileError, ProjectPath};

const FORMAT: &str = "footlight-package";

/// What a cooked package says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// The document that it was cooked from, unless that was a whole folder.
    pub entry: Option<ProjectPath>,
    /// Every file in it but the manifest.
    pub files: Vec<ProjectPath>,
}

impl Manifest {
    /// Its name, at the package's root.
    pub const FILE_NAME: &'static str = "footlight-package.json";
    /// The version that is written, and the latest that can be read.
    pub const VERSION: u64 = 1;

    /// Reads a manifest. Fields that it doesn't know are ignored.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        let damaged = || FileError::Other(format!("the package's `{}` is damaged; cook it again", Self::FILE_NAME));
        let json: Value = crate::decode_text(bytes).parse().map_err(|_| damaged())?;
        let version = json["version"].as_u64().filter(|&version| version > 0 && json["format"] == FORMAT);
        let version = version.ok_or_else(damaged)?;
        if version > Self::VERSION {
            return Err(FileError::Other(format!(
                "the package has format version {version}, and this Footlight reads up to {}; update Footlight",
                Self::VERSION
            )));
        }
        let path = |value: &Value| value.as_str().and_then(|path| ProjectPath::new(path).ok()).ok_or_else(damaged);
        Ok(Self {
            entry: Some(&json["entry"]).filter(|entry| !entry.is_null()).map(path).transpose()?,
            files: json["files"].as_array().ok_or_else(damaged)?.iter().map(path).collect::<Result<_, _>>()?,
        })
    }

    /// The manifest as JSON, one file to a line.
    pub fn to_json(&self) -> String {
        let files: Vec<_> = self.files.iter().map(|path| format!("\n    {}", json!(path.as_str()))).collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {},\n  \"entry\": {},\n  \"files\": [{}\n  ]\n}}\n",
            Self::VERSION,
            json!(self.entry.map(ProjectPath::as_str)),
            files.join(",")
        )
    }
}
