//! Following every reference of a project, whether or not anything shows it now.
//!
//! A runtime asks only for what its present elements need. This reads the same files with the same parsers, but
//! before any binding and in every rule, so it finds all that any state of the game could ask for.

mod expression;
mod markup;
mod names;
mod pictures;
mod styles;

use std::fmt::Display;
use std::rc::Rc;

use footlight::project::{Atom, Diagnostics, FileState, Files, decode_text};
use footlight::{Diagnostic, Dialect, FileError, Location, ProjectPath, Runtime};
use footlight_prototype::Settings;
use footlight_vector::Format;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::markup::Markup;
use self::names::Names;
use self::pictures::Picture;
use self::styles::Sheet;
use crate::Project;
use crate::project::WRONG_CASE;

pub(crate) struct Survey<'a> {
    project: &'a Project,
    dialect: Dialect,
    files: Files,
    diagnostics: Diagnostics,
    /// Each sheet, by where it begins.
    sheets: FxHashMap<Location, Rc<Sheet>>,
    /// What sheets and elements name, to be followed once all sprites are known.
    pictures: Vec<Picture>,
    sprites: FxHashSet<Atom>,
    /// The strings of the project's own data, which a bound path may turn out to be.
    data: Vec<String>,
    followed: FxHashSet<(ProjectPath, Option<Format>)>,
    /// Whether images are decoded, to see that they can be.
    pub decodes_images: bool,
    pub found: Found,
}

/// What a survey has come to.
#[derive(Default)]
pub(crate) struct Found {
    /// Each file that was read, under the path where it really is.
    pub files: FxHashSet<ProjectPath>,
    /// The documents and templates that elements were built from.
    pub built: FxHashSet<ProjectPath>,
    /// The font families that are named, in lower case.
    pub families: FxHashSet<String>,
    /// Those beyond ASCII, in any text.
    pub characters: FxHashSet<char>,
    /// Whether there is a text field, in which any other character may come to be shown.
    pub takes_typing: bool,
    /// Those of the host's fonts that showing the project may ask for.
    pub host_fonts: Vec<ProjectPath>,
    /// Where a binding gives a path that nothing in the project accounts for.
    pub unknown_paths: Vec<Location>,
    pub names: Names,
    pub problems: Vec<Diagnostic>,
}

impl<'a> Survey<'a> {
    /// Reads `project` with the dialect and the roots of `ui`, which has opened it.
    pub fn new(project: &'a Project, ui: &mut Runtime) -> Self {
        let (diagnostics, sheets, pictures, sprites, data, followed, found) = Default::default();
        let (dialect, mut files) = (ui.dialect().clone(), Files::default());
        files.roots = ui.roots_mut().clone();
        Self {
            project,
            dialect,
            files,
            diagnostics,
            sheets,
            pictures,
            sprites,
            data,
            followed,
            decodes_images: false,
            found,
        }
    }

    /// Reads `footlight.json` and each file that it names, and returns the documents among them.
    pub fn settings(&mut self, settings: &Settings) -> Vec<ProjectPath> {
        let own = settings.path.map(|path| (path, Location::of_file(path)));
        let mut documents = Vec::new();
        for (path, location) in settings.named_files().into_iter().chain(own) {
            let Some(bytes) = self.need(path, location) else { continue };
            if is_document(path) {
                documents.push(path);
            } else if path.has_extension("json") {
                self.take_strings(&decode_text(&bytes).parse().unwrap_or_default());
            }
        }
        documents
    }

    /// Follows a sheet, an SVG or a Lottie that nothing has led to, and says whether the file is one of those.
    pub fn lone_file(&mut self, path: ProjectPath) -> bool {
        let is_lottie = || {
            let bytes = self.project.read(path).unwrap_or_default();
            let text = decode_text(&bytes);
            path.as_str().to_ascii_lowercase().ends_with(".lottie.json")
                || ["\"layers\"", "\"fr\"", "\"op\""].iter().all(|field| text.contains(field))
        };
        match Format::of(path).filter(|_| !path.has_extension("json") || is_lottie()) {
            None if path.has_extension("rcss") => self.lone_sheet(path),
            None => return false,
            format => {
                let followed = self.follow_file(path, format, Location::of_file(path));
                self.found.problems.extend(followed.err());
            }
        }
        true
    }

    /// Whether `path` leads to a file, through any root.
    pub fn has(&self, path: ProjectPath) -> bool {
        self.project.has(self.files.locate(path))
    }

    fn take_strings(&mut self, value: &serde_json::Value) {
        match value {
            serde_json::Value::String(text) => {
                self.take_characters(text);
                self.data.extend(text.contains('.').then(|| text.clone()));
            }
            serde_json::Value::Array(items) => items.iter().for_each(|item| self.take_strings(item)),
            serde_json::Value::Object(fields) => fields.values().for_each(|field| self.take_strings(field)),
            _ => {}
        }
    }

    fn take_characters(&mut self, text: &str) {
        self.found.characters.extend(text.chars().filter(|character| !character.is_ascii()));
    }

    /// The content of a file that is named at `location`. A failure is reported there.
    pub fn need(&mut self, path: ProjectPath, location: Location) -> Option<Rc<[u8]>> {
        let content = self.fetch(path).map_err(|cause| unreadable("unreadable-file", path, location, &cause));
        content.map_err(|fault| self.found.problems.push(fault)).ok()
    }

    fn fetch(&mut self, path: ProjectPath) -> Result<Rc<[u8]>, FileError> {
        loop {
            match self.files.get(path) {
                FileState::Ready(bytes) => return Ok(bytes),
                FileState::Failed(cause) => return Err(cause),
                FileState::Pending => _ = self.supply_wanted(),
            }
        }
    }

    /// Supplies what has been asked for, and says whether there was anything.
    fn supply_wanted(&mut self) -> bool {
        let wanted = self.files.take_wanted();
        for &path in &wanted {
            // A file that is named in the wrong case is still not an unused one.
            self.found.files.insert(self.project.respell(path));
            self.files.supply(path, self.project.read(path));
        }
        !wanted.is_empty()
    }

    /// Follows what is left, and gives the result.
    pub fn finish(mut self) -> Found {
        self.follow_pictures();
        self.found.problems.extend(self.diagnostics.take());
        for problem in &mut self.found.problems {
            problem.location.file = self.files.locate(problem.location.file);
            if problem.message.contains(WRONG_CASE) {
                *problem = Diagnostic::error("path-case", problem.location, &problem.message);
            }
        }
        self.found
    }
}

fn unreadable(code: &'static str, path: ProjectPath, location: Location, cause: &dyn Display) -> Diagnostic {
    Diagnostic::error(code, location, format!("can't read `{path}`: {cause}"))
}

/// Whether it says that a file which is named can't be had.
pub(crate) fn is_about_a_file(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code, "unreadable-file" | "unreadable-image" | "refused-path" | "path-case")
}

pub(crate) fn is_document(path: ProjectPath) -> bool {
    path.has_extension("rml") || path.has_extension("hui")
}

/// The errors for those of `files` that could not stand side by side on Windows or macOS.
pub(crate) fn case_collisions(files: &[ProjectPath]) -> Vec<Diagnostic> {
    let mut by_lower_case = FxHashMap::default();
    let collide = |&path: &ProjectPath| {
        let other: ProjectPath = by_lower_case.insert(path.as_str().to_lowercase(), path)?;
        let message = format!("its name differs from `{other}` only in letter case; rename one of them");
        Some(Diagnostic::error("case-collision", Location::of_file(path), message))
    };
    files.iter().filter_map(collide).collect()
}

/// The errors for the project's documents whose own names are not safe paths.
pub(crate) fn refused_documents(project: &Project) -> impl Iterator<Item = Diagnostic> {
    let documents = project.refused().iter().filter(|error| error.path.to_ascii_lowercase().ends_with(".rml"));
    documents.map(|error| Diagnostic::error("refused-path", Location::default(), format!("{error}; rename the file")))
}
