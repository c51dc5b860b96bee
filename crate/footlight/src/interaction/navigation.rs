//! Moving the focus by key or gamepad, and activating what has it. Both stay within a modal, else within the document.

use footlight_dom::{Dom, NodeId};
use footlight_input::{Key, Modifiers};
use footlight_paint::{Rect, Vec2};
use footlight_style::{Focus, Nav, TabIndex};

use super::focus::{is_displayed, shows};
use super::scene::is_within;
use crate::{Details, Runtime};

/// Keyboard and gamepad navigation.
impl Runtime {
    /// Sets whether Tab goes round from the last element to the first, as at first it does.
    ///
    /// If not, it focuses the body and is not consumed, so that a page can move its own focus on. It always goes round
    /// in a modal and from a gamepad.
    pub fn set_tab_wraps(&mut self, wraps: bool) {
        self.interaction.tab_leaves = !wraps;
    }

    /// The default action of `keydown` at `from`. A shortcut is left to the game or the browser.
    pub(super) fn navigate(&mut self, from: NodeId, key: &Details) -> bool {
        if key.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT | Modifiers::META) {
            return false;
        }
        self.lay_out();
        let from = outside_parts(&self.view.dom, from);
        let Some(document) = self.documents.owner(&self.view.dom, from) else { return false };
        let modal = document.modal(&self.view.dom);
        let Some(scope) = modal.or(document.root) else { return false };
        let next = match key.key {
            Some(Key::Enter | Key::Character(' ')) => return !self.is_typing() && self.activate(from, key.repeat),
            Some(Key::Tab) => {
                let wraps = !self.interaction.tab_leaves || modal.is_some() || key.gamepad;
                let next = self.next_in_tab_order(scope, from, !key.modifiers.contains(Modifiers::SHIFT), wraps);
                if next.is_none() && !wraps {
                    self.move_focus(Some(scope), false);
                }
                next
            }
            Some(Key::ArrowUp) => self.neighbour(scope, from, Vec2::NEG_Y, key.gamepad),
            Some(Key::ArrowDown) => self.neighbour(scope, from, Vec2::Y, key.gamepad),
            Some(Key::ArrowLeft) => self.neighbour(scope, from, Vec2::NEG_X, key.gamepad),
            Some(Key::ArrowRight) => self.neighbour(scope, from, Vec2::X, key.gamepad),
            _ => return false,
        };
        if let Some(next) = next {
            self.move_focus(Some(next), true);
            self.reveal(next);
        }
        next.is_some() || modal.is_some() && key.key == Some(Key::Tab)
    }

    /// Whether Tab can reach an element, given that it is displayed.
    pub(super) fn is_tab_stop(&self, node: NodeId) -> bool {
        let dom = &self.view.dom;
        dom.style(node).input.tab_index == TabIndex::Auto
            && dom.get(node).is_some_and(|node| !node.is_text())
            && self.may_focus(node)
    }

    /// A key that is held clicks only once, lest it go on to click whatever the first click brought up.
    fn activate(&mut self, node: NodeId, is_repeat: bool) -> bool {
        let is_usable = self.is_tab_stop(node) && is_displayed(&self.view.dom, node);
        if is_usable && !is_repeat {
            self.raise_click(node);
        }
        is_usable
    }

    fn next_in_tab_order(&self, scope: NodeId, from: NodeId, forwards: bool, wraps: bool) -> Option<NodeId> {
        let dom = &self.view.dom;
        let mut order = Vec::new();
        list_as_rmlui_tabs(dom, scope, forwards, &mut order);
        let start = order.iter().position(|&each| each == from).map_or(0, |index| index + 1);
        // Going backwards, an element's descendants are behind it; the scope has nothing else to offer.
        let is_behind = |&each: &NodeId| !forwards && from != scope && is_within(dom, each, from);
        let onwards = order[start..].iter().copied().skip_while(is_behind);
        let round = order.iter().copied().take(if wraps { order.len() } else { 0 });
        onwards.chain(round).find(|&each| self.is_tab_stop(each) && is_reachable(dom, each))
    }

    /// Where an arrow leads. A gamepad has nothing else to move by, so for it an element with no `nav` has `auto`.
    fn neighbour(&self, scope: NodeId, from: NodeId, direction: Vec2, is_gamepad: bool) -> Option<NodeId> {
        let dom = &self.view.dom;
        let mut lineage = dom.self_and_ancestors(from).take_while(|&each| each != scope);
        let source = lineage.find(|&each| self.is_tab_stop(each) && is_displayed(dom, each));
        let nav = dom.style(source.or(dom.get(scope).map(|scope| scope.root()))?).input.nav;
        let rule = match direction.to_array() {
            _ if is_gamepad && nav.to_array() == [Nav::None; 4] => Nav::Auto,
            [_, ..0.0] => nav.top,
            [..0.0, _] => nav.left,
            [0.0, _] => nav.bottom,
            _ => nav.right,
        };
        match (rule, source) {
            (Nav::None, _) => None,
            (Nav::Horizontal, _) if direction.x == 0.0 => None,
            (Nav::Vertical, _) if direction.y == 0.0 => None,
            (Nav::Id(id), _) => dom.element_by_id(scope, id.as_str()).filter(|&named| self.may_focus(named)),
            (_, Some(source)) => self.nearest(scope, source, direction),
            (_, None) => self.next_in_tab_order(scope, scope, direction.element_sum() > 0.0, true),
        }
    }

    /// The nearest tab stop in the same scroll container; of equals, the first in the document.
    fn nearest(&self, scope: NodeId, source: NodeId, direction: Vec2) -> Option<NodeId> {
        let dom = &self.view.dom;
        let container =
            dom.self_and_ancestors(source).skip(1).find(|&each| each == scope || contains_scroll(dom, each))?;
        let mut stops = Vec::new();
        self.list_stops_in_reach(container, source, &mut stops);
        let origin = self.view.border_box(source);
        let gap_to = |stop| Some((gap(origin, self.view.border_box(stop), direction)?, stop));
        stops.into_iter().filter_map(gap_to).min_by_key(|&(gap, _)| gap).map(|(_, stop)| stop)
    }

    /// RmlUi leads into a scroll container only if that is a tab stop itself, and never into the source.
    fn list_stops_in_reach(&self, parent: NodeId, source: NodeId, stops: &mut Vec<NodeId>) {
        let dom = &self.view.dom;
        for &child in dom.children(parent).iter().filter(|&&child| child != source && lets_focus_in(dom, child)) {
            let is_stop = self.is_tab_stop(child);
            stops.extend(is_stop.then_some(child));
            if is_stop || !contains_scroll(dom, child) {
                self.list_stops_in_reach(child, source, stops);
            }
        }
    }
}

/// A press can focus a generated part, for which its owner then stands.
fn outside_parts(dom: &Dom, node: NodeId) -> NodeId {
    let parts = dom.self_and_ancestors(node).filter_map(|each| dom.get(each)).filter(|each| each.is_part());
    parts.last().and_then(|outermost| outermost.parent()).unwrap_or(node)
}

/// Backwards, RmlUi reverses each list of children but still puts a parent before them.
fn list_as_rmlui_tabs(dom: &Dom, node: NodeId, forwards: bool, order: &mut Vec<NodeId>) {
    order.push(node);
    let children = dom.children(node);
    for index in 0..children.len() {
        list_as_rmlui_tabs(dom, children[if forwards { index } else { children.len() - 1 - index }], forwards, order);
    }
}

/// How far `to` is from `from`, in whole pixels: first to the side, so that what lies in line always wins, then ahead.
/// There is none unless all of it lies ahead.
fn gap(from: Rect, to: Rect, direction: Vec2) -> Option<(i32, i32)> {
    let (beyond, before) = (to.min - from.max, from.min - to.max);
    let ahead = if direction.element_sum() > 0.0 { beyond } else { before }.dot(direction.abs()) as i32;
    let aside = beyond.max(before).max(Vec2::ZERO).dot(direction.perp().abs()) as i32;
    (ahead >= 0).then_some((aside, ahead))
}

fn contains_scroll(dom: &Dom, node: NodeId) -> bool {
    dom.style(node).layout.hides_overflow()
}

fn lets_focus_in(dom: &Dom, node: NodeId) -> bool {
    shows(dom, node) && dom.style(node).text.focus != Focus::None
}

/// Whether neither the element nor anything around it is hidden or `focus: none`.
pub(super) fn is_reachable(dom: &Dom, node: NodeId) -> bool {
    dom.self_and_ancestors(node).all(|each| lets_focus_in(dom, each))
}
