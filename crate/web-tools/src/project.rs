//! Checking and cooking, for the command line. Reading files is left to JavaScript, which does it at once.

use footlight::project::{FileError, Manifest, Zip};
use footlight::{ProjectPath, Severity, Source};
use footlight_tools::{Checked, Gathered, Project};
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A project's surroundings.
    #[wasm_bindgen(typescript_type = "ProjectIo")]
    #[derive(Clone)]
    pub type ProjectIo;
    #[wasm_bindgen(method, catch)]
    fn read(this: &ProjectIo, path: &str) -> Result<Option<Uint8Array>, js_sys::Error>;
    #[wasm_bindgen(method)]
    fn progress(this: &ProjectIo, path: &str, done: usize, total: usize);
}

#[wasm_bindgen(typescript_custom_section)]
const IO: &str = "
export interface ProjectIo {
    read(path: string): Uint8Array | undefined;
    progress(path: string, done: number, total: number): void;
}";

struct Outside(ProjectIo);

impl Source for Outside {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        let content = self.0.read(path.as_str()).map_err(|error| FileError::Other(error.message().into()))?;
        content.map(|content| content.to_vec()).ok_or(FileError::NotFound)
    }
}

/// The tools, on one project.
#[wasm_bindgen]
pub struct ProjectTools {
    project: Project,
    io: ProjectIo,
    /// What leads each path in a report for people.
    prefix: String,
}

#[wasm_bindgen]
impl ProjectTools {
    #[wasm_bindgen(constructor)]
    pub fn new(io: ProjectIo, names: Vec<String>, prefix: String) -> Self {
        Self { project: Project::new(Outside(io.clone()), names), io, prefix }
    }

    /// What is wrong with the project, as JSON.
    pub fn check(&self, silenced_codes: Vec<String>) -> String {
        let Checked { report, files, silenced } =
            footlight_tools::check(&self.project, &silenced_codes, &mut self.progress());
        let text = report.to_text(&self.prefix);
        json!({ "text": text, "problems": report.to_json(), "files": files, "silenced": silenced }).to_string()
    }

    /// What a package of the project would hold, as JSON.
    pub fn gather(&self, entry: Option<String>, needs_licence: bool) -> String {
        let Gathered { manifest, host_fonts, report } =
            footlight_tools::gather(&self.project, entry.as_deref(), needs_licence, &mut self.progress());
        let gathered = json!({
            "ok": report.count(Severity::Error) == 0,
            "report": report.to_text(&self.prefix),
            "problems": report.to_json(),
            "files": manifest.files,
            "hostFonts": host_fonts,
            "manifest": manifest.to_json(),
        });
        gathered.to_string()
    }

    /// The package that a manifest describes.
    pub fn pack(&self, manifest: &str) -> Result<Vec<u8>, JsError> {
        Ok(footlight_tools::pack(&self.project, &Manifest::parse(manifest.as_bytes())?, &mut self.progress())?)
    }

    /// Every document that can be shown by itself.
    pub fn documents(&self) -> Result<Vec<String>, JsError> {
        let documents = self.project.documents().map_err(|fault| JsError::new(&fault.to_string()))?;
        Ok(documents.iter().map(ToString::to_string).collect())
    }

    /// One file's content.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, JsError> {
        Ok(self.project.read(ProjectPath::new(path)?)?)
    }

    fn progress(&self) -> impl FnMut(ProjectPath, usize, usize) {
        |path, done, total| self.io.progress(path.as_str(), done, total)
    }
}

/// The candidate that `word` is most likely a slip for.
#[wasm_bindgen]
pub fn nearest(word: &str, candidates: Vec<String>) -> Option<String> {
    footlight::project::nearest(word, candidates.iter().map(String::as_str)).map(String::from)
}

/// Whether a file of this name is a licence.
#[wasm_bindgen(js_name = isLicence)]
pub fn is_licence(name: &str) -> bool {
    footlight_tools::is_licence(name)
}

/// Whether these bytes are a cooked package.
#[wasm_bindgen(js_name = isPackage)]
pub fn is_package(bytes: Vec<u8>) -> bool {
    matches!(Zip::new(bytes).and_then(|zip| zip.manifest()), Ok(Some(_)))
}
