//! A zip file as one of a project's roots.

use footlight::ProjectPath;
use footlight::project::{FileError, Source, Zip};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Archive(Zip);

#[wasm_bindgen]
impl Archive {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(Zip::new(bytes)?))
    }

    /// The path of every file, in no order.
    pub fn list(&self) -> Vec<String> {
        self.0.list().into_iter().flatten().map(|path| path.as_str().into()).collect()
    }

    /// A file's content, or nothing if the archive lacks it.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, JsError> {
        match self.0.read(ProjectPath::new(path)?) {
            Err(FileError::NotFound) => Ok(None),
            content => Ok(Some(content?)),
        }
    }
}
