//! What a screen reader is told: one tree of [`Node`]s for every host, kept up to date by [`Update`]s.
//!
//! Nothing is kept, and no change is noticed, until a host first asks with [`Runtime::reader_update`].
//!
//! ```
//! # use footlight::{ProjectPath, Runtime, project::MemoryFiles};
//! use footlight::reader::{Action, Role};
//! # let mut files = MemoryFiles::default();
//! # files.insert(ProjectPath::new("menu.rml")?, r#"<rml><body><button aria-label="Play"/></body></rml>"#);
//! # let mut ui = Runtime::new();
//! # ui.set_source(files);
//! # let menu = ui.load("menu.rml")?;
//! # ui.show(menu)?;
//!
//! for change in ui.reader_update(usize::MAX).map_or(Vec::new(), |update| update.changed) {
//!     if ui.reader_node(change.id).is_some_and(|node| node.role == Role::Button && node.name == "Play") {
//!         assert!(ui.reader_action(change.id, Action::Activate));
//!     }
//! }
//! # Ok::<(), footlight::Error>(())
//! ```

mod actions;
mod describe;
mod names;
mod node;
mod place;
mod roles;
mod tree;

pub use actions::Action;
use footlight_dom::NodeId;
pub use node::{Id, Live, Node, Range, Scroll, Toggle};
pub use roles::Role;
pub(crate) use tree::Tree;

use crate::Runtime;
use crate::interaction::is_displayed;

/// How the tree differs from what the updates so far have told. Apply `removed` first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Update {
    /// Every node that has left its place. One that was only moved is in `changed` too, as a new one.
    pub removed: Vec<Id>,
    /// The nodes that are new or differ, each once. [`Runtime::reader_node`] gives them.
    pub changed: Vec<Change>,
    /// The documents that show, back to front. An open modal stands in for its own and for those under it.
    pub roots: Vec<Id>,
    /// The node that has the focus.
    pub focus: Option<Id>,
    /// If not, the limit was reached: some children are yet to be told of, and the next update goes on.
    pub is_complete: bool,
    /// How many nodes were looked at, those in a list of children or in a name included.
    pub visited: usize,
}

/// A node that is new or differs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// Which.
    pub id: Id,
    /// Whether its children may differ too. A long list that scrolls keeps its own.
    pub has_new_children: bool,
}

/// Screen readers.
impl Runtime {
    /// What has changed for a screen reader since the last call, which at first is everything. `None` if nothing has.
    ///
    /// At most `limit` nodes are described besides the roots, so that a host can spread a large change over time.
    pub fn reader_update(&mut self, limit: usize) -> Option<Update> {
        self.lay_out();
        self.view.stack(&self.documents);
        self.view.dom.log_edits(true);
        let mut tree = self.view.reader.take().unwrap_or_default();
        tree.notice_edits(&mut self.view.dom, &self.view.layout);
        let (roots, modal) = self.reader_roots();
        tree.set_roots(roots, modal);
        let update = tree.update(self, limit);
        self.view.reader = Some(tree);
        update
    }

    /// A node as of the last update.
    pub fn reader_node(&self, id: Id) -> Option<&Node> {
        self.view.reader.as_ref()?.node(id.node())
    }

    /// Forgets the tree and stops following changes. The next update tells everything again.
    pub fn stop_reader(&mut self) {
        self.view.reader = None;
        self.view.dom.log_edits(false);
    }

    fn reader_roots(&self) -> (Vec<NodeId>, Option<NodeId>) {
        let dom = &self.view.dom;
        let (mut roots, mut modal) = (Vec::new(), None);
        for &root in self.view.shown() {
            // A drag's clone belongs to no document.
            let Some(document) = self.documents.owner(dom, root) else { continue };
            let own_modal = document.modal(dom);
            if own_modal.is_some() {
                (roots, modal) = (Vec::new(), own_modal);
            }
            roots.push(own_modal.unwrap_or(root));
        }
        roots.retain(|&root| is_displayed(dom, root) && describe::is_exposed(dom, &self.view.layout, root));
        (roots, modal)
    }
}
