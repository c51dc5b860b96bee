//! A document whose markup or sheets have changed: it gets new rules, or new elements, or is left as it is.

use std::task::Poll;

use footlight_dom::NodeId;
use footlight_project::{Diagnostic, ProjectPath};

use super::outline::Outline;
use crate::documents::{Built, Gathering};
use crate::{DocumentId, Runtime};

/// The codes of what a half-typed or half-saved file gives. A name that is merely unknown may be the game's own.
const SYNTAX_FAULTS: [&str; 14] = [
    "invalid-media-query",
    "invalid-selector",
    "invalid-value",
    "malformed-tag",
    "mismatched-end-tag",
    "no-body",
    "rcss-syntax",
    "stray-bracket",
    "stray-end-tag",
    "unclosed-tag",
    "unknown-template",
    "unreadable-file",
    "unterminated-expression",
    "unterminated-markup",
];

/// The syntax faults of each kind that a file has more of than it `had`. Lines don't count, since an edit moves them.
fn new_faults(had: &[Diagnostic], has: &[Diagnostic]) -> Vec<Diagnostic> {
    let is_new = |fault: &&Diagnostic| {
        let is_like = |other: &&Diagnostic| (other.code, other.location.file) == (fault.code, fault.location.file);
        SYNTAX_FAULTS.contains(&fault.code) && has.iter().filter(is_like).count() > had.iter().filter(is_like).count()
    };
    has.iter().filter(is_new).cloned().collect()
}

impl Runtime {
    /// Starts to read again each document whose files `is_affected` picks.
    pub(super) fn regather(&mut self, is_affected: impl Fn(&[ProjectPath]) -> bool) {
        for document in self.documents.iter_mut().filter(|document| is_affected(&document.files)) {
            self.edits.documents.retain(|(id, _)| *id != document.id);
            if !document.restart_load() {
                self.edits.documents.push((document.id, Gathering::new(document.path)));
            }
        }
    }

    pub(super) fn advance_edited_documents(&mut self) {
        for (id, mut gathering) in std::mem::take(&mut self.edits.documents) {
            match self.poll_gathering(id, &mut gathering) {
                Poll::Pending if self.documents.get(id).is_ok() => self.edits.documents.push((id, gathering)),
                Poll::Pending => {}
                Poll::Ready(gathered) => {
                    self.edits.note_reread(gathering.load.files());
                    if let Err(faults) =
                        gathered.map_err(|fault| vec![fault]).and_then(|()| self.edit_document(id, *gathering))
                    {
                        faults.iter().for_each(|fault| self.view.diagnostics.report(fault.clone()));
                        self.edits.outcome.refused.extend(faults);
                    }
                }
            }
        }
    }

    fn edit_document(&mut self, id: DocumentId, gathering: Gathering) -> Result<(), Vec<Diagnostic>> {
        let Ok(document) = self.documents.get_mut(id) else { return Ok(()) };
        let (Some(root), Some(old)) = (document.root, document.built.take()) else { return Ok(()) };
        let new = if gathering.load.has_markup_of(&old.load) {
            self.swap_sheets(root, &old, gathering)
        } else {
            self.rebuild(id, root, &old, gathering)
        };
        let (built, result) = match new {
            Ok(new) => (new, Ok(())),
            Err(faults) => (old, Err(faults)),
        };
        if let Ok(document) = self.documents.get_mut(id) {
            document.built = Some(built);
        }
        result
    }

    fn swap_sheets(&mut self, root: NodeId, old: &Built, mut new: Gathering) -> Result<Built, Vec<Diagnostic>> {
        // The markup is not built again, and has the problems that it had.
        let is_in_markup =
            |problem: &&Diagnostic| new.load.is_markup(problem.location.file) && problem.code != "unreadable-file";
        old.problems.iter().filter(is_in_markup).for_each(|problem| new.found.report(problem.clone()));
        let is_sound = |found: &[Diagnostic]| new_faults(&old.problems, found).is_empty();
        let is_swapped = self.view.dom.swap_sheets(root, &new.load, &mut new.found, &is_sound);
        let new = new.conclude(&mut self.view.diagnostics);
        if !is_swapped {
            return Err(new_faults(&old.problems, &new.problems));
        }
        self.view.widgets.repeat_failures();
        self.view.bindings.repeat_views();
        Ok(new)
    }

    fn rebuild(
        &mut self,
        id: DocumentId,
        from: NodeId,
        old: &Built,
        mut new: Gathering,
    ) -> Result<Built, Vec<Diagnostic>> {
        let view = &mut self.view;
        let root = view.dom.create_document(&new.load, &mut new.found).map_err(|fault| vec![fault])?;
        let faults = new_faults(&old.problems, new.found.as_slice());
        if !faults.is_empty() {
            view.dom.remove(root).ok();
            new.conclude(&mut view.diagnostics);
            return Err(faults);
        }
        let outline = Outline::of(&view.dom, root);
        view.bindings.bind(&mut view.dom, root, &mut new.found);
        view.widgets.repeat_failures();
        // What a timeline has half done is no state to keep.
        self.direct(id, |director, stage| director.cancel(stage)).ok();
        self.replace_body(id, [from, root], &old.load, &outline);
        if !self.edits.outcome.rebuilt.contains(&id) {
            self.edits.outcome.rebuilt.push(id);
        }
        Ok(new.conclude(&mut self.view.diagnostics))
    }
}
