//! Loading, reloading and unloading.
//!
//! A load gathers its files, builds its elements, and then waits for their images. Elements are never taken from
//! under a running handler: whatever replaces or destroys a document waits until the outermost dispatch has ended.

use std::task::Poll;

use footlight_dom::{DocumentLoad, NodeId};
use footlight_project::{Atom, Diagnostic, ProjectPath};

use super::Document;
use crate::events::Task;
use crate::{Details, DocumentId, Error, Result, Runtime};

pub(super) enum Loading {
    /// For markup, sheets and fonts. The old elements, if any, are still in use.
    Gathering(Box<DocumentLoad>),
    /// For the images that the new elements asked for.
    Images,
    Done(Result<()>),
}

/// A change to a document that waits its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Reload(DocumentId),
    /// Goes on with a reload whose files arrived during a handler.
    Resume,
    Unload(DocumentId),
    /// Follows the `unload` event.
    Destroy(DocumentId),
}

/// Loading and unloading documents.
impl Runtime {
    /// Starts to load a `.rml` or a `.hui`, which stays hidden until it is shown.
    ///
    /// With a [source](Self::set_source) the load is over on return, and its failure is returned here. Otherwise it goes
    /// on as files are [supplied](Self::supply), and [`load_status`](Self::load_status) says how it ended.
    pub fn load(&mut self, path: &str) -> Result<DocumentId> {
        let path = ProjectPath::new(path)?;
        if !path.has_extension("rml") && !path.has_extension("hui") {
            return Err(Error::InvalidArgument("a document's name must end in .rml or .hui"));
        }
        self.documents.last_id += 1;
        let id = DocumentId(self.documents.last_id);
        self.documents.list.push(Document {
            id,
            path,
            root: None,
            visible: false,
            loading: Loading::Gathering(Box::new(DocumentLoad::new(path))),
            files: Vec::new(),
            direction: None,
            cursor: Default::default(),
        });
        self.advance_loads();
        if let Poll::Ready(Err(failure)) = self.load_status(id) {
            self.destroy(id);
            return Err(failure);
        }
        self.run();
        Ok(id)
    }

    /// How the latest load or reload of a document stands. It is ready once its sheets, templates, fonts and images are.
    pub fn load_status(&self, document: DocumentId) -> Poll<Result<()>> {
        let status = self.documents.get(document)?.status();
        if self.agenda.has_deferred(Step::Reload(document)) { Poll::Pending } else { status }
    }

    /// Reads a document, its sheets and its templates again, and builds it anew; if that fails, the old one stays.
    ///
    /// It keeps its id, its visibility and its director, whose timeline is rolled back. Its [`ElementId`](crate::ElementId)s
    /// go stale. Called from a handler, this waits until the outermost dispatch has ended.
    pub fn reload(&mut self, document: DocumentId) -> Result<()> {
        self.documents.get(document)?;
        self.agenda.defer(Step::Reload(document));
        self.run();
        match self.documents.get(document).map(|_| self.load_status(document)) {
            Ok(Poll::Ready(result)) => result,
            _ => Ok(()),
        }
    }

    /// Shuts down a document's director and destroys it. From a handler, this waits as [`reload`](Self::reload) does.
    pub fn unload(&mut self, document: DocumentId) -> Result<()> {
        self.documents.get(document)?;
        self.agenda.defer(Step::Unload(document));
        self.run();
        Ok(())
    }

    pub(crate) fn step_lifecycle(&mut self, step: Step) {
        match step {
            Step::Reload(id) => {
                let Ok(document) = self.documents.get_mut(id) else { return };
                document.loading = Loading::Gathering(Box::new(DocumentLoad::new(document.path)));
                document.files.drain(..).for_each(|path| self.view.files.forget(path));
                self.view.widgets.images.forget_failures(&mut self.view.files);
                self.view.widgets.vectors.forget_failures(&mut self.view.files);
                self.view.diagnostics.forget_taken();
                self.advance_loads();
            }
            Step::Resume => self.advance_loads(),
            Step::Unload(id) => {
                self.direct(id, |director, stage| director.shutdown(stage)).ok();
                if let Ok(root) = self.documents.root(id) {
                    self.raise(root, Atom::UNLOAD, Details::default());
                }
                self.agenda.push(Task::Lifecycle(Step::Destroy(id)));
            }
            Step::Destroy(id) => self.destroy(id),
        }
    }

    /// Takes every document that is loading as far as its files allow.
    pub(crate) fn advance_documents(&mut self) {
        let loading = self.documents.iter().filter(|document| document.status().is_pending());
        let mut ids: Vec<_> = loading.map(|document| document.id).collect();
        ids.sort();
        for id in ids {
            let Ok(document) = self.documents.get_mut(id) else { continue };
            let loading = match std::mem::replace(&mut document.loading, Loading::Done(Ok(()))) {
                Loading::Gathering(load) => self.gather(id, load),
                other => other,
            };
            let loading = match loading {
                Loading::Images if self.view.has_all_images() => Loading::Done(Ok(())),
                other => other,
            };
            if let Ok(document) = self.documents.get_mut(id) {
                document.loading = loading;
            }
        }
    }

    fn gather(&mut self, id: DocumentId, mut load: Box<DocumentLoad>) -> Loading {
        let gathered = load.poll(&mut self.view.files, &mut self.view.diagnostics);
        for &font in load.fonts() {
            self.assets.want_font(font, false);
        }
        let fonts_are_in = self.assets.advance_fonts(&mut self.view);
        let Ok(document) = self.documents.get_mut(id) else { return Loading::Gathering(load) };
        document.files = load.files().to_vec();
        let built = match gathered {
            Poll::Ready(Err(failure)) => Err(failure),
            Poll::Ready(Ok(())) if fonts_are_in && document.root.is_some() && self.agenda.is_in_handler() => {
                self.agenda.defer(Step::Resume);
                return Loading::Gathering(load);
            }
            Poll::Ready(Ok(())) if fonts_are_in => self.view.dom.create_document(&load, &mut self.view.diagnostics),
            _ => return Loading::Gathering(load),
        };
        match built {
            Ok(root) => {
                self.view.bindings.bind(&mut self.view.dom, root, &mut self.view.diagnostics);
                self.install(id, root);
                Loading::Images
            }
            Err(failure) => self.fail(&load, failure),
        }
    }

    /// The files are forgotten, so that the next try reads them again.
    fn fail(&mut self, load: &DocumentLoad, failure: Diagnostic) -> Loading {
        load.files().iter().for_each(|&path| self.view.files.forget(path));
        self.view.diagnostics.report(failure.clone());
        Loading::Done(Err(failure.into()))
    }

    /// Makes `root` the document's body.
    fn install(&mut self, id: DocumentId, root: NodeId) {
        let focus_owner = self.focused().and_then(|focused| self.documents.owner(&self.view.dom, focused.0));
        let focus_is_elsewhere = focus_owner.is_some_and(|owner| owner.id != id);
        let Ok(document) = self.documents.get_mut(id) else { return };
        let (old, visible) = (document.root.replace(root), document.visible);
        self.drop_body(old);
        if old.is_some() {
            self.direct(id, |director, stage| director.reloaded(stage)).ok();
        }
        // What is styled before the focus arrives is what transitions start from, as in RmlUi.
        self.restyle();
        self.raise(root, Atom::LOAD, Details::default());
        if visible {
            self.present(root, old.is_none() || !focus_is_elsewhere);
        }
    }

    fn destroy(&mut self, id: DocumentId) {
        let Some(index) = self.documents.list.iter().position(|document| document.id == id) else { return };
        let document = self.documents.list.remove(index);
        self.documents.active.take_if(|active| *active == id);
        document.files.into_iter().for_each(|path| self.view.files.forget(path));
        self.drop_body(document.root);
        self.refocus();
    }

    fn drop_body(&mut self, root: Option<NodeId>) {
        if let Some(root) = root {
            self.view.dom.remove(root).ok();
            self.listeners.sweep(&self.view.dom);
        }
        self.view.restack();
        self.apply_media();
    }
}
