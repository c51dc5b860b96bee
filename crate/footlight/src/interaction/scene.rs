//! What the router may ask about elements and world objects.

use footlight_dom::{Dom, Node, NodeId};
use footlight_input::{Button, DragRule, Layer, Pointer, PointerKind, Scene};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::{Drag, Focus};
use rustc_hash::FxHashMap;

use super::scrolling::wheel_range;
use super::{ObjectId, World};
use crate::ElementId;
use crate::documents::Documents;
use crate::view::View;

/// Something that takes input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventTarget {
    /// An element of a document.
    Element(ElementId),
    /// An object of the host's [`World`].
    Object(ObjectId),
    /// An immediate-mode window.
    #[cfg(feature = "immediate")]
    Window(footlight_immediate::WindowId),
}

impl From<ElementId> for EventTarget {
    fn from(element: ElementId) -> Self {
        Self::Element(element)
    }
}

impl From<ObjectId> for EventTarget {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

impl EventTarget {
    pub(crate) fn of_node(node: NodeId) -> Self {
        Self::Element(ElementId(node))
    }

    pub(crate) fn node(self) -> Option<NodeId> {
        if let Self::Element(element) = self { Some(element.0) } else { None }
    }

    #[cfg(feature = "immediate")]
    pub(crate) fn window(self) -> Option<footlight_immediate::WindowId> {
        if let Self::Window(window) = self { Some(window) } else { None }
    }

    pub(crate) fn object(self) -> Option<ObjectId> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }
}

/// Whether an element takes the pointer and the focus, whatever its style says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interactivity {
    /// As its style says.
    #[default]
    Interactive,
    /// The pointer goes through it, though not through its descendants.
    Inert,
    /// The pointer goes through it and all that is in it.
    InertSubtree,
}

/// What the host has said about who takes input.
#[derive(Default)]
pub(crate) struct InputRules {
    pub world: Option<Box<dyn World>>,
    pub fallback_drags: Vec<Button>,
    pub inert: FxHashMap<NodeId, Interactivity>,
}

impl InputRules {
    pub fn sweep(&mut self, dom: &Dom) {
        self.inert.retain(|&node, _| dom.get(node).is_some());
    }
}

/// Whether the element is one of those that a player operates.
pub(crate) fn is_control(node: &Node) -> bool {
    matches!(node.tag(), Atom::BUTTON | Atom::INPUT | Atom::SELECT | Atom::TEXTAREA)
}

/// Windows, over the documents that show, over the host's world.
pub(crate) struct Layers<'a> {
    pub view: &'a View,
    pub documents: &'a Documents,
    pub rules: &'a InputRules,
    #[cfg(feature = "immediate")]
    pub windows: Option<&'a footlight_immediate::Context>,
}

impl Layers<'_> {
    /// The open modal that shuts `node` (or, with `None`, what is under every document) out: the front-most one in
    /// the node's document or in front of it, unless the node is inside it.
    pub fn modal_over(&self, node: Option<NodeId>) -> Option<NodeId> {
        let dom = &self.view.dom;
        let own_root = node.and_then(|node| dom.get(node)).map(Node::root);
        for &root in self.view.shown().iter().rev() {
            if let Some(modal) = self.documents.owner(dom, root).and_then(|document| document.modal(dom)) {
                return (!node.is_some_and(|node| is_within(dom, node, modal))).then_some(modal);
            }
            if own_root == Some(root) {
                break;
            }
        }
        None
    }

    /// The top-most element at `position`, apart from `ignored` and all in it. As with the backdrop of an HTML dialog,
    /// a pointer outside a modal is on the modal's own element.
    pub fn element_at(&self, position: Vec2, ignored: Option<NodeId>) -> Option<NodeId> {
        let is_ignored = |node| ignored.is_some_and(|top| is_within(&self.view.dom, node, top));
        let hit = self.view.hits(position).find(|&node| self.shows(node) && !self.is_inert(node) && !is_ignored(node));
        self.modal_over(hit).or(hit)
    }

    /// Whether the element is connected to a visible document.
    pub fn shows(&self, node: NodeId) -> bool {
        let dom = &self.view.dom;
        dom.get(node).is_some_and(Node::is_connected)
            && self.documents.owner(dom, node).is_some_and(|each| each.visible)
    }

    pub fn is_inert(&self, node: NodeId) -> bool {
        let inert = &self.rules.inert;
        let covers_subtree = |each| inert.get(&each) == Some(&Interactivity::InertSubtree);
        !inert.is_empty() && (inert.contains_key(&node) || self.view.dom.self_and_ancestors(node).any(covers_subtree))
    }

    /// A finger or pen also drags any box that a wheel could scroll.
    fn element_drag_rule(&self, node: NodeId, pointer: Pointer) -> DragRule {
        match self.view.dom.style(node).input.drag {
            Drag::Block => DragRule::Block,
            Drag::None if pointer.kind == PointerKind::Mouse || wheel_range(self.view, node) == Vec2::ZERO => {
                DragRule::Pass
            }
            _ => DragRule::Take,
        }
    }

    fn world_says(&self, ask: impl FnOnce(&dyn World) -> bool) -> bool {
        self.rules.world.as_deref().is_some_and(ask)
    }
}

pub(crate) fn is_within(dom: &Dom, node: NodeId, top: NodeId) -> bool {
    dom.self_and_ancestors(node).any(|each| each == top)
}

impl Scene for Layers<'_> {
    type Target = EventTarget;

    fn hit(&self, layer: Layer, position: Vec2) -> Option<EventTarget> {
        match layer {
            #[cfg(feature = "immediate")]
            Layer::Windows => self.windows?.window_at(position).map(EventTarget::Window),
            #[cfg(not(feature = "immediate"))]
            Layer::Windows => None,
            Layer::Documents => self.element_at(position, None).map(EventTarget::of_node),
            Layer::World => self.rules.world.as_ref()?.hit(position).map(EventTarget::Object),
        }
    }

    fn layer(&self, target: EventTarget) -> Option<Layer> {
        match target {
            EventTarget::Element(element) => self.shows(element.0).then_some(Layer::Documents),
            EventTarget::Object(object) => self.world_says(|world| world.exists(object)).then_some(Layer::World),
            #[cfg(feature = "immediate")]
            EventTarget::Window(window) => self.windows?.shows(window).then_some(Layer::Windows),
        }
    }

    fn parent(&self, target: EventTarget) -> Option<EventTarget> {
        match target {
            EventTarget::Element(element) => self.view.dom.parent(element.0).map(EventTarget::of_node),
            EventTarget::Object(object) => self.rules.world.as_ref()?.parent(object).map(EventTarget::Object),
            #[cfg(feature = "immediate")]
            EventTarget::Window(_) => None,
        }
    }

    fn drag_rule(&self, target: Option<EventTarget>, pointer: Pointer, button: Button) -> DragRule {
        let takes = match target {
            Some(EventTarget::Element(element)) if button == Button::Left => {
                return self.element_drag_rule(element.0, pointer);
            }
            Some(EventTarget::Element(_)) => false,
            Some(EventTarget::Object(object)) => self.world_says(|world| world.takes_drags(object, button)),
            #[cfg(feature = "immediate")]
            Some(EventTarget::Window(_)) => button == Button::Left,
            None => self.rules.fallback_drags.contains(&button),
        };
        if takes { DragRule::Take } else { DragRule::Pass }
    }

    fn takes_focus(&self, target: EventTarget) -> bool {
        let is_willing = target.node().is_some()
            || target.object().is_some_and(|object| self.world_says(|world| world.takes_focus(object)));
        is_willing && self.takes_clicks(target) && !self.is_disabled(target)
    }

    /// In RmlUi, `focus: none` also hands an element's clicks to its parent.
    fn takes_clicks(&self, target: EventTarget) -> bool {
        let dom = &self.view.dom;
        target.node().is_none_or(|node| dom.style(node).text.focus != Focus::None && !self.is_inert(node))
    }

    fn is_disabled(&self, target: EventTarget) -> bool {
        match target {
            EventTarget::Element(element) => {
                let dom = &self.view.dom;
                let mut lineage = dom.self_and_ancestors(element.0).filter_map(|each| dom.get(each));
                lineage.any(|node| is_control(node) && node.attribute(Atom::DISABLED).is_some())
            }
            EventTarget::Object(object) => self.world_says(|world| world.is_disabled(object)),
            #[cfg(feature = "immediate")]
            EventTarget::Window(_) => false,
        }
    }
}
