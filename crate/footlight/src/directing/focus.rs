//! Keeps the focus on the top screen: it enters a modal, leaves a screen that hides, and returns to where it was.

use footlight_dom::NodeId;
use rustc_hash::FxHashMap;

use super::Direction;
use crate::interaction::{is_displayed, is_within};
use crate::{DocumentId, Runtime};

/// Screens are known here by their element ids.
#[derive(Clone, Default)]
pub(super) struct FocusTrail {
    /// The top screen as of the last look, and whether it was a modal.
    top: Option<(String, bool)>,
    /// Where the focus was when each screen was covered.
    covered: Vec<(String, NodeId)>,
    /// The focus is still in a modal that has left the stack.
    must_leave: bool,
}

impl Direction {
    /// The focus will return to the successors of the elements that had it.
    pub fn follow_rebuild(&mut self, successors: &FxHashMap<NodeId, NodeId>) {
        self.trail.covered.iter_mut().for_each(|(_, node)| *node = *successors.get(node).unwrap_or(node));
    }
}

impl Runtime {
    pub(super) fn follow_top_screen(&mut self, id: DocumentId) -> Option<()> {
        self.restyle();
        let focused = self.focused().map(|focused| focused.0);
        let dom = &self.view.dom;
        let document = self.documents.get_mut(id).ok()?;
        let (root, direction) = (document.root?, document.direction.as_mut()?);
        let (director, trail) = (&direction.director, &mut direction.trail);
        let top_id = director.stack_element_ids().last()?;

        if trail.top.as_ref().is_none_or(|(known, _)| known != top_id) {
            let earlier = trail.top.replace((top_id.into(), director.modal_element_id().is_some()));
            let is_stacked = |screen: &str| director.stack_element_ids().any(|each| each == screen);
            trail.must_leave = earlier.as_ref().is_some_and(|(screen, was_modal)| *was_modal && !is_stacked(screen));
            trail.covered.extend(earlier.map(|(screen, _)| screen).zip(focused));
            trail.covered.retain(|(screen, _)| is_stacked(screen));
            self.interaction.notice_movement();
        }

        // A screen's `display` track may come after its commit.
        let top = dom.element_by_id(root, top_id).filter(|&top| document.visible && is_displayed(dom, top))?;
        let remembered = trail.covered.iter().rfind(|(screen, _)| screen == top_id).map(|&(_, node)| node);
        let is_lost = |node| is_within(dom, node, root) && (trail.must_leave || !is_displayed(dom, node));
        if !focused.is_some_and(is_lost) && !self.is_shut_out_by(top) {
            return None;
        }
        self.direction_mut(id).ok()?.trail.must_leave = false;
        match remembered.filter(|&node| self.may_focus(node) && is_displayed(&self.view.dom, node)) {
            Some(node) => self.move_focus(Some(node), true),
            None => self.autofocus(top),
        }
        Some(())
    }
}
