//! How far a change reaches.
//!
//! A parent reads its children's styles, so an invalid node makes its parent *suspect*. Deepest first, each suspect
//! is asked again all that it had been asked. If every answer stands, the change ends there, however large the
//! document around it; if not, its parent is the next suspect.

use footlight_style::Display;

use crate::cache::Entry;
use crate::model::is_absolute;
use crate::pass::{Mode, Pass};
use crate::{Axis, NodeId, Role};

impl Pass<'_> {
    /// Settles everything in flow that was invalidated, and queues the absolute boxes that may have changed.
    pub(crate) fn revalidate(&mut self) {
        let mut invalid = std::mem::take(&mut self.layout.invalid);
        for node in invalid.drain(..) {
            self.invalidate(node);
        }
        self.layout.invalid = invalid;
        let mut asked = std::mem::take(&mut self.layout.scratch.asked);
        while let Some((_, node)) = self.layout.scratch.suspects.pop() {
            self.check(node, &mut asked);
            asked.clear();
        }
        self.layout.scratch.asked = asked;
        self.open_grids = 0;
    }

    fn invalidate(&mut self, node: NodeId) {
        let parent = self.tree.parent(node);
        let role = self.layout.nodes.get(node).map(|state| state.role);
        let matters_to_parent = match (role, parent) {
            (Some(Role::Absolute { display, .. }), Some(_)) => {
                let style = &self.tree.style(node).layout;
                !is_absolute(style) || style.display != display
            }
            (Some(Role::Part), Some(owner)) => {
                [Axis::X, Axis::Y].into_iter().any(|axis| self.tree.scrollbar(owner, axis) == Some(node))
            }
            _ => true,
        };
        if let Some(parent) = parent.filter(|_| matters_to_parent) {
            self.suspect(parent);
        }
        match role {
            Some(Role::InFlow) => self.state(node).cache.clear(),
            Some(Role::Absolute { .. }) if matters_to_parent => self.state(node).cache.clear(),
            Some(_) => self.suspect(node),
            None => {}
        }
    }

    /// Queues a node to be checked, along with each ancestor whose answers rest on some that can't be checked any
    /// more because they were dropped. A node with no state is new or hidden, and needs nothing.
    fn suspect(&mut self, node: NodeId) {
        let Some(state) = self.layout.nodes.get_mut(node).filter(|state| !state.cache.suspect) else { return };
        state.cache.suspect = true;
        let (mut depth, mut forgotten, mut in_flow) = (0, state.cache.forgotten, state.role == Role::InFlow);
        let (mut ancestor, mut unverifiable) = (node, None);
        while let Some(parent) = self.tree.parent(ancestor) {
            (ancestor, depth) = (parent, depth + 1);
            let Some(state) = self.layout.nodes.get(parent).filter(|_| in_flow) else { continue };
            if state.cache.oldest().is_some_and(|oldest| oldest <= forgotten) {
                unverifiable = Some(parent);
            }
            let inherited = if state.cache.is_complete() { 0 } else { forgotten };
            forgotten = state.cache.forgotten.max(inherited);
            in_flow = state.role == Role::InFlow && unverifiable.is_none();
        }
        self.layout.scratch.suspects.push((depth, node));
        if let Some(ancestor) = unverifiable {
            self.suspect(ancestor);
        }
    }

    fn check(&mut self, node: NodeId, asked: &mut Vec<Entry>) {
        let parent = self.tree.parent(node);
        let parent_state = parent.and_then(|parent| self.layout.nodes.get(parent));
        let parent_will_ask = parent_state.is_some_and(|state| state.cache.suspect);
        let Some(state) = self.layout.nodes.get_mut(node) else { return };
        state.cache.suspect = false;
        let (role, complete) = (state.role, state.cache.is_complete());
        state.cache.take(asked);
        self.open_grids = state.grids_around;
        match (role, parent) {
            (Role::Root, _) | (_, None) => {}
            (Role::Absolute { .. }, _) => self.layout.scratch.unplaced.push_back(node),
            (Role::Part, _) => {
                let shown = self.tree.style(node).layout.display != Display::None;
                if let Some(entry) = asked.iter().find(|entry| shown && entry.mode == Mode::Place) {
                    self.format(node, entry.query, Mode::Place);
                }
            }
            (Role::InFlow, Some(parent)) => {
                // The placed query goes first: if it stands, it is still the one that the descendants reflect.
                let (placed, measured) = (|mode| mode == Mode::Place, |mode| mode != Mode::Place);
                let in_order = asked.iter().filter(|entry| placed(entry.mode));
                let mut in_order = in_order.chain(asked.iter().filter(|entry| measured(entry.mode)));
                let stands = complete
                    && !parent_will_ask
                    && in_order.all(|entry| self.format(node, entry.query, entry.mode) == entry.answer);
                if stands {
                    self.requeue_escaping(asked);
                } else {
                    self.suspect(parent);
                }
            }
        }
    }
}
