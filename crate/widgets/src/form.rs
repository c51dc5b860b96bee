//! `<form>` and `<label>`: which controls they stand for.

use footlight_dom::{Dom, Node, NodeId};
use footlight_project::Atom;

use crate::control::{Control, attribute, value};

/// The form that a control is in.
pub fn around(dom: &Dom, control: NodeId) -> Option<NodeId> {
    dom.self_and_ancestors(control).find(|&each| dom.get(each).map(Node::tag) == Some(Atom::FORM))
}

/// The names and values that a form submits, in document order after those of the `button` that was pressed.
///
/// Left out are controls that are disabled, unnamed or unchecked. The values of one name are joined by `", "`.
pub fn values(dom: &Dom, form: NodeId, button: Option<NodeId>) -> Vec<(String, String)> {
    let text = |id, name| attribute(dom, id, name).filter(|text| !text.is_empty()).map(String::from);
    let name = button.and_then(|button| text(button, Atom::NAME)).unwrap_or_else(|| "submit".into());
    let mut values = vec![(name, button.and_then(|button| text(button, Atom::VALUE)).unwrap_or_default())];
    for id in dom.descendants(form).filter(|&id| dom.get(id).is_some_and(is_submitted)) {
        let Some((name, value)) = text(id, Atom::NAME).zip(value(dom, id).ok()) else { continue };
        match values.iter_mut().find(|(known, _)| *known == name) {
            Some((_, earlier)) => *earlier = format!("{earlier}, {value}"),
            None => values.push((name, value)),
        }
    }
    values
}

fn is_submitted(node: &Node) -> bool {
    let counts = match Control::of(node) {
        None | Some(Control::Progress | Control::Input(Atom::SUBMIT | Atom::BUTTON)) => false,
        Some(Control::Input(Atom::CHECKBOX | Atom::RADIO)) => node.attribute(Atom::CHECKED).is_some(),
        Some(_) => true,
    };
    counts && node.attribute(Atom::DISABLED).is_none() && node.attribute(Atom::DATA_FOR).is_none()
}

/// The element that a label passes its clicks and hover to: the one that `for` names, else the first control in it.
pub fn label_target(dom: &Dom, label: NodeId) -> Option<NodeId> {
    let is_control = |node: &Node| node.tag() == Atom::BUTTON || Control::of(node).is_some();
    match attribute(dom, label, Atom::FOR).filter(|id| !id.is_empty()) {
        Some(id) => dom.element_by_id(label, &id),
        None => dom.descendants(label).find(|&inside| dom.get(inside).is_some_and(is_control)),
    }
}
