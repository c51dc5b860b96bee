//! Keeps computed styles up to date. The tree calls the `on_` hooks after each change.
#![allow(unused)]

use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostics};

use crate::{Dom, SheetSource};

/// Per node: `Node::restyle`.
#[derive(Default)]
pub(crate) struct NodeStyle {}

/// Per document: `Document::style`.
#[derive(Default)]
pub(crate) struct DocumentStyle {}

/// Per tree: `Dom::restyler`.
#[derive(Default)]
pub(crate) struct Restyler {}

impl Dom {
    /// The root and its `Document` exist; its content is built next, and then `on_inserted(root)` is called.
    pub(crate) fn on_document_created(&mut self, root: NodeId, sheets: &[SheetSource], diagnostics: &mut Diagnostics) {}

    /// An element or part was connected, new or moved, with its whole subtree (children and parts). Styling a node
    /// for the first time must damage it with at least `LAYOUT`: that is how widgets find boxes that may scroll.
    pub(crate) fn on_inserted(&mut self, node: NodeId) {}

    /// A connected element gained or lost children. Not called for parts.
    pub(crate) fn on_children_changed(&mut self, parent: NodeId) {}

    /// The `style` attribute was set (also while building, before `on_inserted`) or removed (empty text).
    pub(crate) fn on_style_attribute(&mut self, element: NodeId, text: &str, diagnostics: &mut Diagnostics) {}

    // These four are also called for elements that are not connected.
    pub(crate) fn on_id_changed(&mut self, element: NodeId, old: Atom, new: Atom) {}
    pub(crate) fn on_class_changed(&mut self, element: NodeId, class: Atom) {}
    pub(crate) fn on_pseudo_class_changed(&mut self, element: NodeId, name: Atom) {}
    /// Any attribute, `id`, `class` and `style` included.
    pub(crate) fn on_attribute_changed(&mut self, element: NodeId, name: Atom) {}
}
