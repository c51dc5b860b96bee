//! What a tool needs in order to stand in for a game: the project's files, a turn whenever something may have
//! happened, and a look at what documents expect of their host. None of it costs anything until it is used.
//!
//! These are for `footlight-prototype` and the tools, and no part of the API: hosts use a `Prototype`.

use std::rc::Rc;
use std::task::Poll;

pub use footlight_bind::{Models, Role, Survey, Surveyor, Test, Transforms, Use, Way, check_expression};
pub use footlight_dom::encode_xml;
use footlight_project::{Atom, FileState, Roots};
pub use footlight_style::{ClassTest, Feature as Name};
use footlight_text::FontError;
pub use footlight_widgets::Control;

use crate::events::{Handler, Topic};
use crate::{
    Diagnostic, DocumentId, ElementId, FileError, ListenerId, Location, ModelCall, ProjectPath, Result, Runtime, Value,
};

/// Is given a turn after each file that is supplied, and as each frame begins.
pub type Attendant = Rc<dyn Fn(&mut Runtime)>;

#[derive(Default)]
pub(crate) struct Attendance {
    attendant: Option<Attendant>,
    /// The presentation time at which the attendant needs a frame.
    pub alarm: Option<f64>,
}

/// What a document's markup says of one element.
pub struct Outline {
    /// Its tag, id and classes.
    pub names: Vec<Name>,
    /// The classes that its `data-class-` attributes set.
    pub bound_classes: Vec<Atom>,
    /// Where it was written.
    pub location: Location,
}

/// Says what is wrong with an RCSS selector.
pub fn check_selector(text: &str) -> Result<(), String> {
    footlight_style::SelectorList::parse(text).map(drop).map_err(|cause| cause.to_string())
}

/// Standing in for a game.
#[doc(hidden)]
impl Runtime {
    /// Sets the one attendant, in place of any other and its alarm.
    pub fn set_attendant(&mut self, attendant: Option<Attendant>) {
        self.attendance = Attendance { attendant, alarm: None };
    }

    /// Asks for a frame at this presentation time, in place of any earlier request.
    pub fn set_alarm(&mut self, time: Option<f64>) {
        self.attendance.alarm = time;
    }

    pub(crate) fn attend(&mut self) {
        if let Some(attendant) = self.attendance.attendant.clone() {
            attendant(self);
        }
    }

    /// The files of the [source](Self::set_source), if there is one and it can list them.
    pub fn list_files(&self) -> Option<Vec<ProjectPath>> {
        self.view.source.as_ref()?.list()
    }

    /// A file's content, which is wanted from the host if need be, and kept until it is [forgotten](Self::forget_file).
    pub fn read_file(&mut self, path: ProjectPath) -> Poll<Result<Rc<[u8]>, FileError>> {
        loop {
            match self.view.files.get(path) {
                FileState::Ready(bytes) => return Poll::Ready(Ok(bytes)),
                FileState::Failed(cause) => return Poll::Ready(Err(cause)),
                FileState::Pending if self.view.read_wanted() => {}
                FileState::Pending => return Poll::Pending,
            }
        }
    }

    /// Lets go of a file, so that it is read anew when it is next needed.
    pub fn forget_file(&mut self, path: ProjectPath) {
        self.view.files.forget(path);
    }

    /// Makes `path` name this content from now on, whatever the project holds.
    pub fn provide_file(&mut self, path: ProjectPath, content: &[u8]) {
        self.view.files.provide(path, content);
    }

    /// The folders in which files are looked for.
    pub fn roots(&self) -> &Roots {
        &self.view.files.roots
    }

    /// The same, to change. Files that have been read are not read again.
    pub fn roots_mut(&mut self) -> &mut Roots {
        &mut self.view.files.roots
    }

    /// Where the file that documents know as `path` really is.
    pub fn locate_file(&self, path: ProjectPath) -> ProjectPath {
        self.view.files.locate(path)
    }

    /// Loads a font as the upright, regular face of the family `alias`, and gives the name of its own family.
    pub fn add_font_as(&mut self, bytes: &[u8], alias: &str) -> Result<String, FontError> {
        self.view.fonts.load_renamed(bytes, alias)
    }

    /// Whether a font of any family that this `font-family` offers is loaded.
    pub fn has_font_family(&self, family: Atom) -> bool {
        let fonts = &self.view.fonts;
        fonts.choices(family).any(|name| fonts.families().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// Warns of a byte of a text file that is not UTF-8, and refuses a file that is wholly in another encoding.
    pub fn check_text(&mut self, path: ProjectPath, bytes: &[u8]) -> Result<(), Diagnostic> {
        footlight_project::check_text(path, bytes, &mut self.view.diagnostics)
    }

    /// Adds a diagnostic of the host's own.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.view.diagnostics.report(diagnostic);
    }

    /// Lets every diagnostic that has been taken be reported again.
    pub fn forget_diagnostics(&mut self) {
        self.view.diagnostics.forget_taken();
    }

    /// Leaves in [`substituted_fonts`](Self::substituted_fonts) only what the documents that are loaded need.
    pub fn forget_substitutions(&mut self) {
        self.view.fonts.renew();
    }

    /// Has `surveyor` hear what markup asks of its models, before that is bound.
    pub fn set_surveyor(&mut self, surveyor: Option<Surveyor>) {
        self.view.bindings.set_surveyor(surveyor);
    }

    /// Answers each event callback that has no [handler of its own](Self::on_model_call).
    pub fn on_other_model_call(
        &mut self,
        handler: impl FnMut(&mut Self, &ModelCall) -> Result<()> + 'static,
    ) -> ListenerId {
        self.listeners.add_global(Topic::ModelCall(Atom::EMPTY, Atom::EMPTY), Handler::closure(handler))
    }

    /// The value of a binding expression whose first names are models. `event` gives `ev.name`.
    pub fn evaluate(&self, expression: &str, event: &dyn Fn(&str) -> Option<Value>) -> Result<Value, String> {
        self.view.bindings.evaluate(expression, event)
    }

    /// Every element that a document's markup made, in order.
    pub fn outline(&self, document: DocumentId) -> Result<Vec<Outline>> {
        let (dom, mut outlines) = (&self.view.dom, Vec::new());
        let mut unvisited = vec![self.documents.root(document)?];
        while let Some(node) = unvisited.pop().and_then(|id| dom.get(id)) {
            unvisited.extend(node.children().iter().chain(node.parts()).rev());
            if !node.is_text() && !node.is_part() {
                let id = Some(Name::Id(node.id())).filter(|_| !node.id().is_empty());
                let classes = node.classes().iter().copied().map(Name::Class);
                let bound = node.plain_attributes().filter_map(|(name, _)| name.as_str().strip_prefix("data-class-"));
                outlines.push(Outline {
                    names: [Name::Tag(node.tag())].into_iter().chain(id).chain(classes).collect(),
                    bound_classes: bound.map(Atom::new).collect(),
                    location: node.location(),
                });
            }
        }
        Ok(outlines)
    }

    /// Every class that a document's rules test.
    pub fn class_tests(&self, document: DocumentId) -> Result<Vec<ClassTest>> {
        Ok(self.view.dom.class_tests(self.documents.root(document)?))
    }

    /// How many texts, pictures and controls a document's rules let be seen once nothing moves, and the outermost
    /// elements that they hide. It restyles nothing, so a class that is set and removed around it leaves no trace.
    pub fn sight(&self, document: DocumentId) -> Result<(usize, Vec<ElementId>)> {
        let sight = self.view.dom.sight(self.documents.root(document)?);
        Ok((sight.shown, sight.hidden.into_iter().map(ElementId).collect()))
    }

    /// Where an element was written.
    pub fn written_at(&self, ElementId(node): ElementId) -> Location {
        self.located(self.view.location(node))
    }

    /// The screen on top of a document's stack.
    pub fn top_screen(&self, document: DocumentId) -> Option<&str> {
        self.documents.get(document).ok()?.direction.as_ref()?.director.stack().last()
    }

    /// Whether the top screen of a document is a modal.
    pub fn has_modal(&self, document: DocumentId) -> bool {
        self.documents.get(document).is_ok_and(|document| document.modal(&self.view.dom).is_some())
    }

    /// A location with the path that its file really has, which may be in another root than the one it was named in.
    pub(crate) fn located(&self, location: Location) -> Location {
        Location { file: self.locate_file(location.file), ..location }
    }
}
