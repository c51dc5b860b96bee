//! What the router may ask about elements.

use footlight_dom::{Node, NodeId};
use footlight_input::{Button, Layer, Scene};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::Focus;

use crate::documents::Documents;
use crate::view::View;

/// Whether the element is one of those that a player operates.
pub(crate) fn is_control(node: &Node) -> bool {
    matches!(node.tag(), Atom::BUTTON | Atom::INPUT | Atom::SELECT | Atom::TEXTAREA)
}

/// The elements of the documents that show.
pub(crate) struct DocumentLayer<'a> {
    pub view: &'a View,
    pub documents: &'a Documents,
}

impl DocumentLayer<'_> {
    /// The open modal that shuts `node` (or, with `None`, what is under every document) out: the front-most one in
    /// the node's document or in front of it, unless the node is inside it.
    pub fn modal_over(&self, node: Option<NodeId>) -> Option<NodeId> {
        let dom = &self.view.dom;
        let own_root = node.and_then(|node| dom.get(node)).map(Node::root);
        for &root in self.view.shown().iter().rev() {
            if let Some(modal) = self.documents.owner(dom, root).and_then(|document| document.modal(dom)) {
                let is_inside = node.is_some_and(|node| dom.self_and_ancestors(node).any(|each| each == modal));
                return (!is_inside).then_some(modal);
            }
            if own_root == Some(root) {
                break;
            }
        }
        None
    }
}

impl Scene for DocumentLayer<'_> {
    type Target = NodeId;

    /// As with the backdrop of an HTML dialog, a pointer outside a modal is on the modal's own element.
    fn hit(&self, layer: Layer, position: Vec2) -> Option<NodeId> {
        if layer != Layer::Documents {
            return None;
        }
        let hit = self.view.hit_test(position);
        self.modal_over(hit).or(hit)
    }

    fn layer(&self, target: NodeId) -> Option<Layer> {
        let dom = &self.view.dom;
        let shows = dom.get(target)?.is_connected() && self.documents.owner(dom, target)?.visible;
        shows.then_some(Layer::Documents)
    }

    fn parent(&self, target: NodeId) -> Option<NodeId> {
        self.view.dom.parent(target)
    }

    /// No element is dragged, so a press that ends on the element where it began is a click, however far it went.
    fn takes_drags(&self, _: Option<NodeId>, _: Button) -> bool {
        false
    }

    fn takes_focus(&self, target: NodeId) -> bool {
        self.takes_clicks(target) && !self.is_disabled(target)
    }

    /// In RmlUi, `focus: none` also hands an element's clicks to its parent. So does a part, to its owner.
    fn takes_clicks(&self, target: NodeId) -> bool {
        let dom = &self.view.dom;
        dom.style(target).text.focus != Focus::None && dom.get(target).is_some_and(|node| !node.is_part())
    }

    fn is_disabled(&self, target: NodeId) -> bool {
        let dom = &self.view.dom;
        let mut lineage = dom.self_and_ancestors(target).filter_map(|each| dom.get(each));
        lineage.any(|node| is_control(node) && node.attribute(Atom::DISABLED).is_some())
    }
}
