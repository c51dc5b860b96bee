//! An empty document that shares another's rules, as a place for elements that are outside it but look like its own.

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::Damage;

use super::DocumentStyle;
use crate::{Document, Dom, DomError, Node, NodeKind};

impl Dom {
    /// Makes an empty document with the path and style sheets of the one that owns `node`, and returns its root.
    pub fn create_document_styled_like(&mut self, node: NodeId) -> Result<NodeId, DomError> {
        self.check_room()?;
        let model = self.document(node).ok_or(DomError::Stale)?;
        let (rules, sources) = (model.style.rules.clone(), model.style.sources.clone());
        let style = DocumentStyle { rules, sources, ..DocumentStyle::default() };
        let document = Document { path: model.path, style, ..Document::default() };
        let body = self.new_node(NodeKind::Element, Atom::BODY, NodeId::default(), self.node(node)?.location);
        let root = self.nodes.insert_with_key(|root| Node { root, connected: true, ..body });
        self.documents.insert(root, document);
        self.damage(root, Damage::all());
        self.on_inserted(root);
        Ok(root)
    }
}
