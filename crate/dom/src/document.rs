//! What a document has beyond its nodes.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Atom, ProjectPath};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::markup::{MarkupFile, Script};
use crate::restyle::DocumentStyle;

/// A loaded document. It is known by its root, the `body` element.
#[derive(Default)]
pub struct Document {
    pub(crate) path: ProjectPath,
    pub(crate) title: String,
    /// Before it is translated.
    pub(crate) written_title: String,
    pub(crate) scripts: Vec<Script>,
    /// Kept so that markup set later can use them.
    pub(crate) templates: Vec<Rc<MarkupFile>>,
    /// The connected elements that bear each id. No list is empty.
    pub(crate) ids: FxHashMap<Atom, SmallVec<[NodeId; 1]>>,
    /// The tops of the subtrees that it owns but that are not connected, to be removed with it.
    pub(crate) detached: Vec<NodeId>,
    pub(crate) style: DocumentStyle,
}

impl Document {
    /// Its `.rml` file, which references in its elements are relative to, even those from a template.
    pub fn path(&self) -> ProjectPath {
        self.path
    }

    /// The text of its `<title>`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The `<script>`s of its templates' heads and its own. The runtime runs none of them.
    pub fn scripts(&self) -> &[Script] {
        &self.scripts
    }

    pub(crate) fn register_id(&mut self, id: Atom, node: NodeId) {
        self.ids.entry(id).or_default().push(node);
    }

    pub(crate) fn unregister_id(&mut self, id: Atom, node: NodeId) {
        let Some(bearers) = self.ids.get_mut(&id) else { return };
        if let Some(place) = bearers.iter().rposition(|&bearer| bearer == node) {
            bearers.swap_remove(place);
        }
        if bearers.is_empty() {
            self.ids.remove(&id);
        }
    }
}
