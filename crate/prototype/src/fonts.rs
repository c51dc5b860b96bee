//! The fonts of a project, and those that its host brings for text that has none.
//!
//! A host's fonts are asked for like any file, so they arrive beside the project's and nothing waits twice.

use footlight::{ProjectPath, Runtime};

use crate::Font;

/// The folder whose files come from the host and not from the project.
pub const HOST_FOLDER: &str = ".footlight/";
/// The most fonts that are loaded merely for being in the project.
const MAX_FOUND_FONTS: usize = 64;

pub(crate) const SUBSTITUTE: &str = "Open Sans";
const SUBSTITUTE_FILES: [&str; 4] =
    ["OpenSans-Regular.ttf", "OpenSans-Italic.ttf", "OpenSans-Bold.ttf", "OpenSans-BoldItalic.ttf"];
const LAST_RESORT_FILE: &str = "NotoSansSC-Regular.otf";

pub(crate) fn is_font(path: ProjectPath) -> bool {
    ["ttf", "otf", "ttc", "woff", "woff2"].iter().any(|extension| path.has_extension(extension))
}

/// The fonts among `files`. The game may use any as a fallback, so each is one.
pub(crate) fn find(files: &[ProjectPath]) -> Vec<Font> {
    let fonts = files.iter().filter(|&&file| is_font(file)).take(MAX_FOUND_FONTS);
    fonts.map(|&file| Font { file, fallback: true }).collect()
}

/// Starts to load `fonts`, and after them the host's, since the first of two like faces wins. Failures are diagnostics.
pub(crate) fn load(ui: &mut Runtime, fonts: &[Font]) {
    for font in fonts {
        ui.load_font(font.file.as_str(), font.fallback).ok();
    }
    let is_in_project = |name: &str| fonts.iter().any(|font| font.file.file_name() == name);
    for name in SUBSTITUTE_FILES.into_iter().filter(|name| !is_in_project(name)) {
        ui.load_font(&host_path(name), false).ok();
    }
    ui.load_font_when_needed(&last_resort_file()).ok();
    ui.set_substitute_font(SUBSTITUTE);
}

/// The paths of the host's Open Sans, for a tool that loads a document without a prototype.
pub fn substitute_files() -> impl Iterator<Item = String> {
    SUBSTITUTE_FILES.into_iter().map(host_path)
}

/// The path of the host's font for the characters that no other has.
pub fn last_resort_file() -> String {
    host_path(LAST_RESORT_FILE)
}

fn host_path(name: &str) -> String {
    format!("{HOST_FOLDER}fonts/{name}")
}

/// A source that also answers for the [host's fonts](HOST_FOLDER), which are built into the program.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone)]
pub struct WithHostFonts<S>(pub S);

#[cfg(not(target_arch = "wasm32"))]
impl<S: footlight::Source> footlight::Source for WithHostFonts<S> {
    fn read(&self, path: ProjectPath) -> Result<Vec<u8>, footlight::FileError> {
        const CONTENTS: [&[u8]; 5] = [
            include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf"),
            include_bytes!("../../../assets/fonts/OpenSans-Italic.ttf"),
            include_bytes!("../../../assets/fonts/OpenSans-Bold.ttf"),
            include_bytes!("../../../assets/fonts/OpenSans-BoldItalic.ttf"),
            include_bytes!("../../../assets/fonts/NotoSansSC-Regular.otf"),
        ];
        let mut fonts = SUBSTITUTE_FILES.into_iter().chain([LAST_RESORT_FILE]).zip(CONTENTS);
        let own = fonts.find(|(name, _)| path.file_name() == *name && path.as_str() == host_path(name));
        own.map_or_else(|| self.0.read(path), |(_, content)| Ok(content.into()))
    }

    fn list(&self) -> Option<Vec<ProjectPath>> {
        self.0.list()
    }
}
