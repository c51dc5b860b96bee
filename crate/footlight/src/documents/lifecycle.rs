//! Loading, reloading and unloading.
//!
//! A load gathers its files, builds its elements, and then waits for their images. Elements are never taken from
//! under a running handler: whatever replaces or destroys a document waits until the outermost dispatch has ended.

use std::task::Poll;

use footlight_dom::NodeId;
use footlight_project::{Atom, ProjectPath};

use super::{Built, Document, Gathering};
use crate::events::Task;
use crate::{Details, DocumentId, Error, Result, Runtime};

pub(super) enum Loading {
    /// For markup, sheets and fonts. The old elements, if any, are still in use.
    Gathering(Box<Gathering>),
    /// For the images that the new elements asked for, and the files of `@font-face` rules.
    Images,
    Done(Result<()>),
}

/// A change to a document that waits its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Reload(DocumentId),
    /// Goes on with a reload whose files arrived during a handler.
    Resume,
    /// Follows all that an edit has set off.
    Edited,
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
            loading: Loading::Gathering(Gathering::new(path)),
            files: Vec::new(),
            built: None,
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
                document.loading = Loading::Gathering(Gathering::new(document.path));
                for path in document.files.drain(..) {
                    self.view.files.forget(path);
                    self.view.dom.forget_sheets(path);
                }
                self.view.widgets.images.forget_failures(&mut self.view.files);
                self.view.widgets.vectors.forget_failures(&mut self.view.files);
                self.assets.faces.forget_failures();
                self.view.diagnostics.forget_taken();
                self.advance_loads();
            }
            Step::Resume => self.advance_loads(),
            Step::Edited => self.retake(),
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
            if matches!(document.loading, Loading::Images) && self.view.still_awaits_images() {
                continue;
            }
            let loading = match std::mem::replace(&mut document.loading, Loading::Done(Ok(()))) {
                Loading::Gathering(load) => self.gather(id, load),
                other => other,
            };
            let loading = match loading {
                Loading::Images if self.view.has_all_images() & self.assets.faces.advance(&mut self.view) => {
                    Loading::Done(Ok(()))
                }
                other => other,
            };
            if let Ok(document) = self.documents.get_mut(id) {
                document.loading = loading;
            }
        }
    }

    fn gather(&mut self, id: DocumentId, mut gathering: Box<Gathering>) -> Loading {
        let Poll::Ready(gathered) = self.poll_gathering(id, &mut gathering) else {
            gathering.report(&mut self.view.diagnostics);
            return Loading::Gathering(gathering);
        };
        let (view, Gathering { load, found }) = (&mut self.view, &mut *gathering);
        let root = gathered.and_then(|()| view.dom.create_document(load, found));
        match &root {
            Ok(root) => view.bindings.bind(&mut view.dom, *root, found),
            Err(failure) => {
                // The next try is to read them again.
                load.files().iter().for_each(|&path| view.files.forget(path));
                found.report(failure.clone());
            }
        }
        let built = gathering.conclude(&mut view.diagnostics);
        match root {
            Ok(root) => {
                self.install(id, root, built);
                Loading::Images
            }
            Err(failure) => Loading::Done(Err(failure.into())),
        }
    }

    /// Makes `root` the document's body, and tells of it.
    fn install(&mut self, id: DocumentId, root: NodeId, built: Built) {
        let focus_owner = self.focused().and_then(|focused| self.documents.owner(&self.view.dom, focused.0));
        let focus_is_elsewhere = focus_owner.is_some_and(|owner| owner.id != id);
        let Ok(document) = self.documents.get_mut(id) else { return };
        let (is_first, visible) = (document.built.replace(built).is_none(), document.visible);
        self.swap_body(id, root);
        // What is styled before the focus arrives is what transitions start from, as in RmlUi.
        self.restyle();
        self.raise(root, Atom::LOAD, Details::default());
        if visible {
            self.present(root, is_first || !focus_is_elsewhere);
        }
    }

    /// Makes `root` the document's body, and destroys the one that it had.
    pub(crate) fn swap_body(&mut self, id: DocumentId, root: NodeId) {
        let old = self.documents.get_mut(id).ok().and_then(|document| document.root.replace(root));
        self.drop_body(old);
        if old.is_some() {
            self.direct(id, |director, stage| director.reloaded(stage)).ok();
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
