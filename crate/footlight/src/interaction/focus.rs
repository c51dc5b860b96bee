//! Who has the focus. As in RmlUi, the focused element's ancestors are `:focus` too, and hear `focus` and `blur`.

use footlight_dom::{Dom, NodeId};
use footlight_input::Scene;
use footlight_project::Atom;
use footlight_style::{Display, Visibility};

use super::navigation::is_reachable;
use super::{Cause, EventTarget};
use crate::{ElementId, Result, Runtime};

/// The focus.
impl Runtime {
    /// Gives `element` the focus. Says `false` if it can't have it: it is disabled, inert, `focus: none`, detached, in a
    /// hidden document, or outside an open modal.
    pub fn focus(&mut self, element: ElementId) -> Result<bool> {
        let node = self.node(element)?;
        self.restyle();
        let accepted = self.may_focus(node);
        if accepted {
            self.move_focus(Some(node), false);
            self.run();
        }
        Ok(accepted)
    }

    /// Passes the focus to the parent of `element`, if `element` has it.
    pub fn blur(&mut self, element: ElementId) -> Result<()> {
        let node = self.node(element)?;
        if self.focused() == Some(element) {
            self.restyle();
            self.pass_focus_up(node);
            self.run();
        }
        Ok(())
    }

    /// The element that gets the keys.
    pub fn focused(&self) -> Option<ElementId> {
        self.first_living(self.interaction.router.focus_chain())
    }

    /// Focuses the `autofocus` element within `scope` and scrolls to it, else `scope` itself.
    pub(crate) fn autofocus(&mut self, scope: NodeId) {
        self.restyle();
        let dom = &self.view.dom;
        let scope = self.layers().modal_over(Some(scope)).unwrap_or(scope);
        let chosen = dom.descendants(scope).find(|&node| self.wants_autofocus(node));
        self.move_focus(chosen.or(Some(scope)), true);
        if let Some(chosen) = chosen {
            self.reveal_at_bottom(chosen);
        }
    }

    /// In RmlUi an element loses the focus when it is hidden itself, though not when an ancestor is.
    pub(crate) fn drop_hidden_focus(&mut self) {
        if let Some(ElementId(node)) = self.focused().filter(|focused| !shows(&self.view.dom, focused.0)) {
            self.pass_focus_up(node);
        }
    }

    pub(crate) fn may_focus(&self, node: NodeId) -> bool {
        let layer = self.layers();
        layer.shows(node) && layer.takes_focus(EventTarget::of_node(node)) && layer.modal_over(Some(node)).is_none()
    }

    pub(crate) fn move_focus(&mut self, node: Option<NodeId>, visibly: bool) {
        let route = self.route(|router, layer| router.focus(layer, node.map(EventTarget::of_node)));
        self.deliver(route, if visibly { Cause::VisibleFocus } else { Cause::Other });
    }

    /// Whether `modal` is an open modal that the focus, if there is any, is not allowed to stay outside of.
    pub(crate) fn is_shut_out_by(&self, modal: NodeId) -> bool {
        self.layers().modal_over(self.focused().map(|focused| focused.0)) == Some(modal)
    }

    /// RmlUi looks for `autofocus` only along the tab order.
    fn wants_autofocus(&self, node: NodeId) -> bool {
        let dom = &self.view.dom;
        dom.get(node).and_then(|node| node.attribute(Atom::AUTOFOCUS)).is_some()
            && self.is_tab_stop(node)
            && is_reachable(dom, node)
    }

    pub(super) fn pass_focus_up(&mut self, node: NodeId) {
        let heir = self.view.dom.self_and_ancestors(node).skip(1).find(|&each| self.may_focus(each));
        if heir.is_some() {
            self.move_focus(heir, false);
        }
    }
}

/// Whether neither the element nor anything around it is hidden.
pub(crate) fn is_displayed(dom: &Dom, node: NodeId) -> bool {
    dom.self_and_ancestors(node).all(|each| shows(dom, each))
}

pub(crate) fn shows(dom: &Dom, node: NodeId) -> bool {
    let style = dom.style(node);
    style.layout.display != Display::None && style.paint.visibility == Visibility::Visible
}
