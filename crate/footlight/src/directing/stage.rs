//! One document as its director sees it. An element that is gone takes no edit, and that is no fault.

use footlight_dom::NodeId;
use footlight_motion::{ElementKey, Stage};
use footlight_project::{Atom, Diagnostic};
use footlight_style::Display;

use crate::ElementId;
use crate::view::View;

pub(super) struct DocumentStage<'a> {
    pub view: &'a mut View,
    pub root: NodeId,
}

fn node(element: ElementKey) -> NodeId {
    ElementId::from_bits(element).0
}

impl Stage for DocumentStage<'_> {
    fn find(&self, id: &str) -> Option<ElementKey> {
        self.view.dom.element_by_id(self.root, id).map(|found| ElementId(found).to_bits())
    }

    fn has_class(&self, element: ElementKey, name: &str) -> bool {
        self.view.dom.get(node(element)).zip(Atom::find(name)).is_some_and(|(node, class)| node.has_class(class))
    }

    fn set_class(&mut self, element: ElementKey, name: &str, enabled: bool) {
        self.view.dom.set_class(node(element), Atom::new(name), enabled).ok();
    }

    fn inline_display(&self, element: ElementKey) -> Option<String> {
        self.view.dom.inline_property(node(element), "display")
    }

    fn set_inline_display(&mut self, element: ElementKey, display: Option<&str>) {
        match display {
            Some(keyword) => self.view.dom.set_property(node(element), "display", keyword).ok(),
            None => self.view.dom.remove_property(node(element), "display").ok(),
        };
    }

    fn is_display_none(&mut self, element: ElementKey) -> bool {
        self.view.restyle();
        self.view.dom.style(node(element)).layout.display == Display::None
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.view.diagnostics.report(diagnostic);
    }
}
