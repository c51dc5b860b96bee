//! `footlight.json`. Settings that exist are valid, and every path in them is a path from the project's root.

mod read;
mod read_flows;
mod write;

use footlight::project::Target;
use footlight::{Design, Diagnostic, Location, ProjectPath, Value};

use crate::Glob;
use crate::flows::{Flow, is_document};

/// The variables of one model.
pub(crate) type Variables = serde_json::Map<String, Value>;

/// What a project's `footlight.json` says. The default is what holds without one.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The file, if there is one.
    pub path: Option<ProjectPath>,
    /// The runtime that the documents must work on.
    pub target: Target,
    /// The folders in which files are looked for first, the uppermost first.
    pub roots: Vec<ProjectPath>,
    /// The documents that show at the start, from back to front.
    pub entry: Vec<ProjectPath>,
    /// The fonts to load. `None` stands for all that the project has.
    pub fonts: Option<Vec<Font>>,
    /// How the dp ratio follows the viewport.
    pub scale: Option<Design>,
    /// Whether `rgba()` reads a fractional alpha as CSS does, if the file says.
    pub fractional_alpha: Option<bool>,
    /// The data of each model.
    pub models: Vec<(String, Data)>,
    /// Named sets of data, each of which is laid over the models.
    pub sets: Vec<(String, Vec<(String, Data)>)>,
    /// What holds for some documents only.
    pub documents: Vec<DocumentSettings>,
    /// The sounds that timelines and flows can name.
    pub sounds: Vec<Sound>,
    /// Each language and its table. The first is the one that the others fall back on.
    pub translations: Vec<(String, ProjectPath)>,
    /// The language to start in.
    pub language: Option<String>,
    /// The game's own tags. One that ends in `*` stands for all that start like it.
    pub tags: Vec<String>,
    /// The game's own properties.
    pub properties: Vec<String>,
    /// The game's own decorators.
    pub decorators: Vec<String>,
    /// The game's own transform functions, each with the text that stands in for its result.
    pub transforms: Vec<(String, String)>,
    /// Files that belong in a cooked package though nothing refers to them.
    pub include: Vec<Glob>,
    /// The codes of the diagnostics that a check leaves out.
    pub silence: Vec<String>,
    pub(crate) flows: Vec<Flow>,
    named_files: Vec<(ProjectPath, Location)>,
    /// As it was read.
    text: String,
}

/// A font to load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font {
    /// Its file.
    pub file: ProjectPath,
    /// Whether it supplies the glyphs that others lack.
    pub fallback: bool,
}

/// The variables of a model.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// They are written in the settings.
    Inline(Variables),
    /// They are the object in this JSON file.
    File(ProjectPath),
}

/// What holds for the documents that fit a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct DocumentSettings {
    /// Which documents.
    pub pattern: Glob,
    /// Selectors, each with the classes that its elements gain, or with `!` lose.
    pub classes: Vec<(String, String)>,
    /// The timelines of its director.
    pub motion: Option<ProjectPath>,
    /// The screens of its director.
    pub screens: Vec<Screen>,
}

/// A screen, named by the id of its element.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    /// That id.
    pub name: String,
    /// Whether it starts on the stack.
    pub visible: bool,
    /// Whether it keeps the pointer and the focus inside it.
    pub modal: bool,
    /// Where the settings name it.
    pub location: Location,
}

/// A sound, which a host plays if it can.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// What timelines and flows call it.
    pub name: String,
    /// Its file.
    pub file: ProjectPath,
    /// From 0 to 1.
    pub volume: f64,
    /// Whether it repeats until it is stopped.
    pub looping: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (path, roots, entry, fonts, scale, fractional_alpha, models, sets, documents) = Default::default();
        let (sounds, translations, language, tags, properties, decorators, transforms) = Default::default();
        let (include, silence, flows, named_files, text) = Default::default();
        Self {
            target: Target::OF_PROJECTS,
            path,
            roots,
            entry,
            fonts,
            scale,
            fractional_alpha,
            models,
            sets,
            documents,
            sounds,
            translations,
            language,
            tags,
            properties,
            decorators,
            transforms,
            include,
            silence,
            flows,
            named_files,
            text,
        }
    }
}

impl Settings {
    /// The file's name.
    pub const FILE_NAME: &'static str = "footlight.json";
    /// The version that is written, and the latest that can be read.
    pub const VERSION: u32 = 1;
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads and validates a file. The error is its first fault, with the line and the field.
    pub fn parse(path: ProjectPath, bytes: &[u8]) -> Result<Self, Diagnostic> {
        read::settings(path, bytes)
    }

    /// Each file that it names, and where.
    pub fn named_files(&self) -> Vec<(ProjectPath, Location)> {
        self.named_files.clone()
    }

    /// Patterns for the documents that flows name only in part, such as `menus/$1.rml`.
    pub fn document_globs(&self) -> Vec<Glob> {
        let subjects = self.flows.iter().flat_map(|flow| &flow.actions).filter_map(|action| action.place());
        let patterns = subjects.filter(|subject| is_document(subject)).map(crate::flows::as_glob);
        let globs = patterns.filter_map(|pattern| Glob::new(self.base(), &pattern).ok());
        globs.filter(|glob| glob.as_path().is_none()).collect()
    }

    /// What holds for one document, in the order of the file.
    pub fn of_document(&self, path: ProjectPath) -> impl Iterator<Item = &DocumentSettings> {
        self.documents.iter().filter(move |each| each.pattern.matches(path))
    }

    /// The motion file that a document is given, or else the one beside it, if that `exists`.
    pub fn motion_of(&self, document: ProjectPath, exists: &dyn Fn(ProjectPath) -> bool) -> Option<ProjectPath> {
        let stem = document.as_str().rsplit_once('.')?.0;
        let beside = || ProjectPath::new(&format!("{stem}.uimotion.json")).ok().filter(|&file| exists(file));
        self.of_document(document).filter_map(|each| each.motion).last().or_else(beside)
    }

    /// The screens of a document.
    pub fn screens_of(&self, document: ProjectPath) -> impl Iterator<Item = &Screen> {
        self.of_document(document).flat_map(|each| &each.screens)
    }

    /// What its paths are relative to.
    pub(crate) fn base(&self) -> ProjectPath {
        self.path.unwrap_or_default()
    }

    /// The data files of every model and set.
    pub(crate) fn data_files(&self) -> impl Iterator<Item = ProjectPath> {
        let all = self.models.iter().chain(self.sets.iter().flat_map(|(_, models)| models));
        all.filter_map(|(_, data)| if let Data::File(file) = data { Some(*file) } else { None })
    }
}

pub(crate) use write::{Findings, with_variables};
