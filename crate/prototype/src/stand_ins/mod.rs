//! Guesses at what the absent game would have done. Each guess is the same every time, and leaves a note.

mod classes;
mod inventor;
mod samples;
mod specimen;
mod values;

use footlight::standing_in::Name;
use footlight::{Location, ProjectPath, Runtime};

pub(crate) use self::classes::Classes;
pub use self::classes::Toggle;
pub(crate) use self::inventor::SharedInventor;
pub(crate) use self::specimen::{is_asset, specimen};
use crate::fonts::SUBSTITUTE;
use crate::session::Session;

/// The tags that RmlUi gives a meaning, and those of HTML that its documents commonly style.
const USUAL_TAGS: &str = "body div span p br hr a b i u s em strong small sub sup code pre blockquote h1 h2 h3 h4 h5 h6 \
    ul ol li dl dt dd header footer main nav section article aside figure figcaption img svg lottie handle form label \
    button input textarea select option progress progressbar tabset tabs tab panels panel table thead tbody tfoot tr td \
    th col colgroup template script kbd mark abbr cite q time caption fieldset legend details summary menu dialog";

/// The names that the first document of a game tends to have, the likeliest first.
const ENTRY_NAMES: [&str; 9] = ["mainmenu", "index", "main", "title", "titlescreen", "home", "menu", "start", "demo"];

/// Something that was stood in for. It is information, and no fault of the project's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What kind of thing.
    pub kind: NoteKind,
    /// Where it was first needed.
    pub location: Location,
    /// What was done, in a sentence.
    pub message: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// A family of fonts that is missing.
    Font,
    /// The folder that references from the root lead into.
    Root,
    /// Variables that were invented.
    Data,
    /// A transform function of the game's.
    Transform,
    /// A tag of the game's.
    Tag,
    /// A class that reveals a document.
    Class,
}

impl NoteKind {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["font", "root", "data", "transform", "tag", "class"][self as usize]
    }
}

pub(crate) fn notes(session: &Session, ui: &mut Runtime) -> Vec<Note> {
    let mut notes = Vec::new();
    for family in ui.substituted_fonts() {
        let missing = if family.is_empty() { "text with no `font-family`".into() } else { format!("`{family}`") };
        let message = format!("{SUBSTITUTE} stands in for {missing}");
        notes.push(Note { kind: NoteKind::Font, location: Location::default(), message });
    }
    for &(root, reference) in &ui.roots().found {
        let message = format!("`/{reference}` was found in `{root}`, so that folder is taken as a root");
        notes.push(Note { kind: NoteKind::Root, location: Location::of_file(ui.roots().near), message });
    }
    notes.extend(session.data.inventor.borrow().notes.iter().cloned());
    let mut tags = Vec::new();
    for layer in &session.stage.layers {
        notes.extend(session.classes.note(layer.path));
        for element in ui.outline(layer.document).unwrap_or_default() {
            if let Some(&Name::Tag(tag)) = element.names.first()
                && !tags.contains(&tag)
            {
                tags.push(tag);
                let is_it = |known: &str| {
                    known.strip_suffix('*').map_or(known == tag.as_str(), |start| tag.as_str().starts_with(start))
                };
                if !USUAL_TAGS.split(' ').chain(session.settings.tags.iter().map(String::as_str)).any(is_it) {
                    let message = format!("`<{tag}>` may be the game's own; it is shown as a plain element");
                    notes.push(Note { kind: NoteKind::Tag, location: element.location, message });
                }
            }
        }
    }
    notes.iter_mut().for_each(|note| note.location.file = ui.locate_file(note.location.file));
    notes
}

/// The document that a player would likely see first: by its name, and then the nearest to the root.
pub(crate) fn likely_entry(documents: &[ProjectPath]) -> Option<ProjectPath> {
    documents.iter().copied().min_by_key(|document| {
        let stem = document.file_name().split('.').next().unwrap_or_default();
        let name: String =
            stem.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect();
        let is_template = document.as_str().to_ascii_lowercase().contains("template") || name == "window";
        let rank = ENTRY_NAMES.iter().position(|likely| *likely == name).unwrap_or(ENTRY_NAMES.len());
        (is_template, rank, document.as_str().matches('/').count())
    })
}
