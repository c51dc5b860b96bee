//! Showing, hiding and activating documents. All three may be asked for before a document has loaded.

use footlight_dom::NodeId;
use footlight_project::Atom;

use crate::{Details, DocumentId, ElementId, Result, Runtime};

/// Which documents show.
impl Runtime {
    /// Shows a document in front of others with its `z-index`, and focuses its `autofocus` element, else its body.
    pub fn show(&mut self, document: DocumentId) -> Result<()> {
        let entry = self.documents.get_mut(document)?;
        entry.visible = true;
        if let Some(root) = entry.root {
            self.documents.raise(root);
            self.present(root, true);
            self.run();
        }
        Ok(())
    }

    /// Hides a document. If it had the focus, that goes to the front-most one that still shows.
    pub fn hide(&mut self, document: DocumentId) -> Result<()> {
        self.withdraw(document)?;
        self.refocus();
        self.run();
        Ok(())
    }

    /// Shows and focuses one document, and hides the others.
    pub fn set_active(&mut self, document: DocumentId) -> Result<()> {
        self.documents.get(document)?;
        let others: Vec<_> = self.documents.iter().map(|each| each.id).filter(|&id| id != document).collect();
        others.into_iter().try_for_each(|other| self.withdraw(other))?;
        self.documents.active = Some(document);
        self.show(document)?;
        self.refocus();
        self.run();
        Ok(())
    }

    /// The document last given to [`set_active`](Self::set_active), until it is hidden or unloaded.
    pub fn active_document(&self) -> Option<DocumentId> {
        self.documents.active
    }

    /// Whether a document has been shown, and not hidden since.
    pub fn is_visible(&self, document: DocumentId) -> Result<bool> {
        Ok(self.documents.get(document)?.visible)
    }

    /// Every document that has loaded, visible or not, back to front.
    pub fn documents(&self) -> Vec<DocumentId> {
        let mut loaded: Vec<_> = self.documents.iter().filter(|document| document.root.is_some()).collect();
        let dom = &self.view.dom;
        loaded.sort_by(|one, other| one.z_index(dom).total_cmp(&other.z_index(dom)));
        loaded.iter().map(|document| document.id).collect()
    }

    /// The path that a document was loaded from.
    pub fn document_path(&self, document: DocumentId) -> Result<&str> {
        Ok(self.documents.get(document)?.path.as_str())
    }

    /// The text of a document's `<title>`.
    pub fn title(&self, document: DocumentId) -> Result<&str> {
        Ok(self.view.dom.document(self.documents.root(document)?).map_or("", |document| document.title()))
    }

    /// A document's `body` element.
    pub fn body(&self, document: DocumentId) -> Result<ElementId> {
        self.documents.root(document).map(ElementId)
    }

    /// The events of a body that has come to show.
    pub(super) fn present(&mut self, root: NodeId, takes_focus: bool) {
        self.view.restack();
        if takes_focus {
            self.autofocus(root);
        }
        self.raise(root, Atom::SHOW, Details::default());
    }

    pub(super) fn withdraw(&mut self, document: DocumentId) -> Result<()> {
        self.documents.active.take_if(|active| *active == document);
        let entry = self.documents.get_mut(document)?;
        if let Some(root) = entry.root.filter(|_| entry.visible) {
            self.view.restack();
            self.raise(root, Atom::HIDE, Details::default());
        }
        self.documents.get_mut(document)?.visible = false;
        Ok(())
    }

    /// If no visible element has the focus, gives it to the front-most body.
    pub(super) fn refocus(&mut self) {
        if self.focused().is_none() {
            let heir =
                self.documents.front(&self.view.dom).and_then(|front| front.modal(&self.view.dom).or(front.root));
            self.move_focus(heir, false);
        }
    }
}
