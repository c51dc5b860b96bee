//! A `.lottie` file: a zip of a manifest, animations and their images, in the folders of version 1 or 2.

use footlight_project::{ProjectPath, Source, Zip, decode_text};
use serde_json::Value;

use crate::Reading;

pub(super) struct Archive {
    zip: Zip,
    /// The JSON of the animation that the manifest starts with, or else lists first.
    pub animation: Vec<u8>,
}

impl Archive {
    pub fn open(reading: &mut Reading, bytes: &[u8]) -> Option<Self> {
        let zip =
            Zip::new(bytes.to_vec()).map_err(|cause| reading.error("invalid-lottie", 0, cause.to_string())).ok()?;
        let manifest = find(&zip, &[""], "manifest.json").filter(|manifest| manifest.len() <= crate::MAX_FILE_BYTES);
        let manifest: Value =
            manifest.and_then(|bytes| serde_json::from_str(&decode_text(&bytes)).ok()).unwrap_or_default();
        let ids = [&manifest["initial"]["animation"], &manifest["activeAnimationId"], &manifest["animations"][0]["id"]];
        let mut names = ids.into_iter().filter_map(Value::as_str).map(|id| format!("{id}.json"));
        let Some(animation) = names.find_map(|name| find(&zip, &["a/", "animations/"], &name)) else {
            return reading.fail(
                "invalid-lottie",
                0,
                "the archive has no manifest.json that names one of its animations",
            );
        };
        reading.check_size(&animation)?;
        Some(Self { zip, animation })
    }

    pub fn image(&self, name: &str) -> Option<Vec<u8>> {
        find(&self.zip, &["i/", "images/"], name.rsplit('/').next().filter(|_| !name.starts_with("data:"))?)
    }
}

fn find(zip: &Zip, folders: &[&str], name: &str) -> Option<Vec<u8>> {
    folders.iter().find_map(|folder| zip.read(ProjectPath::new(&[folder, name].concat()).ok()?).ok())
}
