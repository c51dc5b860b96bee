//! Checkboxes and radio buttons. The `checked` attribute is their state, and `:checked` follows it.

use footlight_dom::{Dom, Node, NodeId};
use footlight_project::Atom;

use super::{Control, attribute, set_flag};
use crate::form;

/// Checks a radio button or toggles a checkbox, as a click does. Returns the new state if it changed.
pub fn activate(dom: &mut Dom, input: NodeId) -> Option<bool> {
    let was_checked = attribute(dom, input, Atom::CHECKED).is_some();
    if was_checked && is_radio(dom.get(input)?) {
        return None;
    }
    set_flag(dom, input, Atom::CHECKED, !was_checked);
    set_up(dom, input);
    Some(!was_checked)
}

/// A radio button that has just been checked unchecks the others of its name, in its form or else in no form. As in
/// RmlUi, those with no name are a group too.
pub(crate) fn set_up(dom: &mut Dom, input: NodeId) -> Option<()> {
    let node = dom.get(input)?;
    let checked = node.attribute(Atom::CHECKED).is_some();
    let name = node.attribute(Atom::NAME);
    if checked && is_radio(node) && !node.has_pseudo_class(Atom::CHECKED) {
        let owner = form::around(dom, input);
        let is_rival = |&other: &NodeId| {
            let same_group = |other: &Node| is_radio(other) && other.attribute(Atom::NAME) == name;
            dom.get(other).is_some_and(|other| other.has_pseudo_class(Atom::CHECKED) && same_group(other))
                && form::around(dom, other) == owner
        };
        for rival in Vec::from_iter(dom.descendants(owner.unwrap_or(node.root())).filter(is_rival)) {
            set_flag(dom, rival, Atom::CHECKED, false);
            _ = dom.set_pseudo_class(rival, Atom::CHECKED, false);
        }
    }
    dom.set_pseudo_class(input, Atom::CHECKED, checked).ok()
}

fn is_radio(node: &Node) -> bool {
    Control::of(node) == Some(Control::Input(Atom::RADIO))
}
