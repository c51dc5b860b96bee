//! The documents of a runtime: which there are, which show, and in what order.

mod gathering;
mod lifecycle;
mod visibility;

use std::task::Poll;

use footlight_dom::{Dom, NodeId};
use footlight_project::ProjectPath;
pub(crate) use gathering::{Built, Gathering};
use lifecycle::Loading;
pub(crate) use lifecycle::Step;

use crate::directing::Direction;
use crate::interaction::CursorSettings;
use crate::{DocumentId, Error, Result};

/// What outlasts a reload of a document's elements.
pub(crate) struct Document {
    pub id: DocumentId,
    /// As it was given to `load`.
    pub path: ProjectPath,
    /// The body, once a load has succeeded.
    pub root: Option<NodeId>,
    pub visible: bool,
    loading: Loading,
    /// What the latest load read, other than fonts and images.
    pub files: Vec<ProjectPath>,
    /// What its present elements and rules were made from.
    pub built: Option<Built>,
    pub direction: Option<Direction>,
    pub cursor: CursorSettings,
}

impl Document {
    /// The element of the modal screen that is open.
    pub fn modal(&self, dom: &Dom) -> Option<NodeId> {
        dom.element_by_id(self.root?, self.direction.as_ref()?.director.modal_element_id()?)
    }

    /// Has a load that is unfinished start over, as one must whose files have changed. Says whether there was one.
    pub fn restart_load(&mut self) -> bool {
        let is_unfinished = self.root.is_none() || matches!(self.loading, Loading::Gathering(_));
        if is_unfinished {
            self.loading = Loading::Gathering(Gathering::new(self.path));
        }
        is_unfinished
    }

    fn status(&self) -> Poll<Result<()>> {
        match &self.loading {
            Loading::Done(result) => Poll::Ready(result.clone()),
            _ => Poll::Pending,
        }
    }

    /// Documents are stacked by this first, and then by which was raised last.
    fn z_index(&self, dom: &Dom) -> f32 {
        self.root.and_then(|root| dom.style(root).paint.z_index).unwrap_or(0.0)
    }
}

#[derive(Default)]
pub(crate) struct Documents {
    /// The last raised is last.
    list: Vec<Document>,
    last_id: u32,
    active: Option<DocumentId>,
}

impl Documents {
    pub fn get(&self, id: DocumentId) -> Result<&Document> {
        self.list.iter().find(|document| document.id == id).ok_or(Error::NoSuchDocument(id))
    }

    pub fn get_mut(&mut self, id: DocumentId) -> Result<&mut Document> {
        self.list.iter_mut().find(|document| document.id == id).ok_or(Error::NoSuchDocument(id))
    }

    pub fn root(&self, id: DocumentId) -> Result<NodeId> {
        self.get(id)?.root.ok_or(Error::NotLoaded(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Document> {
        self.list.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.list.iter_mut()
    }

    /// The document that `node` belongs to.
    pub fn owner(&self, dom: &Dom, node: NodeId) -> Option<&Document> {
        let root = dom.get(node)?.root();
        self.list.iter().find(|document| document.root == Some(root))
    }

    /// The visible document that is drawn last.
    pub fn front(&self, dom: &Dom) -> Option<&Document> {
        self.shown().max_by(|one, other| one.z_index(dom).total_cmp(&other.z_index(dom)))
    }

    /// Lists the bodies of the visible documents, back to front.
    pub fn list_shown(&self, dom: &Dom, roots: &mut Vec<NodeId>) {
        roots.clear();
        roots.extend(self.shown().filter_map(|document| document.root));
        let z_index = |root| self.owner(dom, root).map_or(0.0, |document| document.z_index(dom));
        roots.sort_by(|&one, &other| z_index(one).total_cmp(&z_index(other)));
    }

    /// Puts the document with this body in front of others with its `z-index`.
    pub fn raise(&mut self, root: NodeId) {
        if let Some(index) = self.list.iter().position(|document| document.root == Some(root)) {
            self.list[index..].rotate_left(1);
        }
    }

    /// Whether an editor's `.hui` is loaded, which brings its own dp ratio.
    pub fn has_hui(&self) -> bool {
        self.list.iter().any(|document| document.root.is_some() && document.path.has_extension("hui"))
    }

    fn shown(&self) -> impl Iterator<Item = &Document> {
        self.list.iter().filter(|document| document.visible && document.root.is_some())
    }
}
