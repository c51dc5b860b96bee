//! Showing a change to a project's files without starting over.
//!
//! Only what uses a changed file is redone, and what it showed stays until its replacement has been read and found
//! sound. So a broken edit changes nothing but the diagnostics.

mod carry;
mod documents;
mod outline;

use std::task::Poll;

use footlight_dom::NodeId;
use footlight_project::{Diagnostic, ProjectPath};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::documents::{Gathering, Step};
use crate::{DocumentId, ElementId, Result, Runtime};

/// What came of the changes that were named to [`Runtime::files_changed`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EditOutcome {
    /// The documents whose markup changed. Their elements are new: see [`Runtime::successor`].
    pub rebuilt: Vec<DocumentId>,
    /// The files whose diagnostics have been reported anew, so that earlier ones about them are out of date.
    pub reread: Vec<ProjectPath>,
    /// Why something still shows as it last did. These are among the diagnostics too.
    pub refused: Vec<Diagnostic>,
}

#[derive(Default)]
pub(crate) struct Edits {
    /// Whether anything that a change called for is still to come.
    is_open: bool,
    documents: Vec<(DocumentId, Box<Gathering>)>,
    outcome: EditOutcome,
    /// The elements of rebuilt documents, from the old to the new.
    successors: FxHashMap<NodeId, NodeId>,
}

impl Edits {
    fn note_reread(&mut self, paths: &[ProjectPath]) {
        for path in paths {
            if !self.outcome.reread.contains(path) {
                self.outcome.reread.push(*path);
            }
        }
    }
}

/// Hot reloading.
impl Runtime {
    /// Says that these files were changed, created or deleted. What uses them reads them again.
    ///
    /// A style sheet, image, SVG, Lottie, font or motion file is replaced under the elements, which stay. Changed
    /// markup rebuilds its document, with no `load` or `show` event, and keeps its scroll offsets, focus, control
    /// values, screen stack, and the classes that were set or removed since it was loaded.
    pub fn files_changed(&mut self, paths: &[impl AsRef<str>]) -> Result<()> {
        let mut paths = paths.iter().map(|path| ProjectPath::new(path.as_ref())).collect::<Result<Vec<_>, _>>()?;
        paths.extend(Vec::from_iter(paths.iter().flat_map(|&path| self.view.files.roots.aliases(path))));
        self.begin_edit(&paths);
        self.advance_loads();
        self.run();
        Ok(())
    }

    /// What came of [`files_changed`](Self::files_changed), once its files are in. Calls that overlap share one.
    pub fn edit_outcome(&self) -> Poll<&EditOutcome> {
        if self.edits.is_open { Poll::Pending } else { Poll::Ready(&self.edits.outcome) }
    }

    /// `element` if it still exists, else the one that the latest edit built in its place.
    pub fn successor(&self, element: ElementId) -> Option<ElementId> {
        let line = std::iter::successors(Some(element.0), |old| self.edits.successors.get(old).copied());
        line.map(ElementId).find(|each| self.view.dom.get(each.0).is_some())
    }

    fn begin_edit(&mut self, paths: &[ProjectPath]) {
        if !std::mem::replace(&mut self.edits.is_open, true) {
            self.edits.outcome = EditOutcome::default();
            self.edits.successors.clear();
        }
        self.view.diagnostics.forget_taken();
        self.edits.note_reread(paths);
        let mut was_lacking = false;
        for &path in paths {
            self.view.files.outdate(path);
            self.assets.reread(path);
            self.languages.reread(path);
            was_lacking |= self.view.widgets.reread(&self.view.dom, path);
        }
        // Any document may have reported the lack, and has to say whether it still does.
        self.regather(|files| was_lacking || files.iter().any(|file| paths.contains(file)));
        self.view.expect_files();
    }

    /// Takes the edit as far as the files allow.
    pub(crate) fn advance_edit(&mut self) {
        if !self.edits.is_open {
            return;
        }
        self.advance_edited_documents();
        let are_assets_in = self.advance_edited_assets();
        if are_assets_in && self.edits.documents.is_empty() && self.view.has_all_images() {
            self.edits.outcome.refused.extend(self.view.widgets.take_refusals());
            self.lay_out();
            self.view.free_unused_images();
            self.edits.is_open = false;
            self.agenda.defer(Step::Edited);
        }
    }

    /// Says whether no font or motion file is left to read.
    fn advance_edited_assets(&mut self) -> bool {
        let are_in = self.assets.advance_rereads(&mut self.view, &mut self.edits.outcome.refused);
        for direction in self.documents.iter_mut().filter_map(|document| document.direction.as_mut()) {
            if let Poll::Ready(Ok(motion)) = self.assets.motion(direction.motion) {
                direction.director.set_motion(motion.clone());
            }
        }
        are_in
    }
}
