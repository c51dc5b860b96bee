//! `<tabset>`: its tabs are gathered in `<tabs>` and its panels in `<panels>`, and only one panel shows.
//!
//! The active tab and its panel are `:selected`, which is all the state there is.

use footlight_dom::{Dom, Node, NodeId};
use footlight_project::Atom;

use crate::control::is_item;

/// Each container, with the tag of what it holds.
const GROUPS: [(Atom, Atom); 2] = [(Atom::TABS, Atom::TAB), (Atom::PANELS, Atom::PANEL)];

fn container(dom: &Dom, tabset: NodeId, tag: Atom) -> Option<NodeId> {
    dom.children(tabset).iter().copied().find(|&child| dom.get(child).map(Node::tag) == Some(tag))
}

fn members(dom: &Dom, tabset: NodeId, (holder, tag): (Atom, Atom)) -> impl Iterator<Item = NodeId> {
    let children = container(dom, tabset, holder).map_or(&[][..], |container| dom.children(container));
    children.iter().copied().filter(move |&child| is_item(dom, child, tag))
}

fn is_selected(dom: &Dom, id: NodeId) -> bool {
    dom.get(id).is_some_and(|node| node.has_pseudo_class(Atom::SELECTED))
}

/// How many tabs or panels there are, whichever is more.
pub fn count(dom: &Dom, tabset: NodeId) -> usize {
    GROUPS.into_iter().map(|group| members(dom, tabset, group).count()).max().unwrap_or(0)
}

/// The index of the active tab.
pub fn active(dom: &Dom, tabset: NodeId) -> usize {
    let selected = |group| members(dom, tabset, group).position(|member| is_selected(dom, member));
    GROUPS.into_iter().find_map(selected).unwrap_or(0)
}

/// The tabset that `tab` is a tab of, and its index there.
pub fn place_of(dom: &Dom, tab: NodeId) -> Option<(NodeId, usize)> {
    let tabset = dom.parent(dom.parent(tab)?).filter(|&id| dom.get(id).map(Node::tag) == Some(Atom::TABSET))?;
    Some((tabset, members(dom, tabset, GROUPS[0]).position(|member| member == tab)?))
}

/// Selects the tab at `index`, and hides every panel but its own by an inline `display`.
pub fn activate(dom: &mut Dom, tabset: NodeId, index: usize) {
    for group in GROUPS {
        for (place, member) in Vec::from_iter(members(dom, tabset, group)).into_iter().enumerate() {
            if group.1 == Atom::PANEL && place != index {
                _ = dom.set_property(member, "display", "none");
            } else if group.1 == Atom::PANEL && !is_selected(dom, member) {
                _ = dom.remove_property(member, "display");
            }
            _ = dom.set_pseudo_class(member, Atom::SELECTED, place == index);
        }
    }
}

/// Moves loose tabs and panels into their containers. As in RmlUi, those come first, tabs before panels.
pub(crate) fn set_up(dom: &mut Dom, tabset: NodeId) -> Option<()> {
    for (place, (holder, tag)) in GROUPS.into_iter().enumerate() {
        let container = container(dom, tabset, holder).or_else(|| dom.create_element(tabset, holder.as_str()).ok())?;
        if dom.insert(tabset, container, dom.children(tabset).get(place).copied()).is_err() {
            return dom.remove(container).ok();
        }
        let is_loose = |child: &NodeId| dom.get(*child).map(Node::tag) == Some(tag);
        for loose in Vec::from_iter(dom.children(tabset).iter().copied().filter(is_loose)) {
            _ = dom.insert(container, loose, None);
        }
    }
    activate(dom, tabset, active(dom, tabset));
    Some(())
}
