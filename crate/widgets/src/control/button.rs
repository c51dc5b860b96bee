//! Submit and button inputs, which are ordinary boxes that show their `value` as text.

use footlight_dom::{Dom, NodeId};
use footlight_project::Atom;

use super::attribute;

/// The first value goes in front of the element's own content, and each later one replaces it all. `shown` is the
/// value that the element was last given.
pub(crate) fn set_up(dom: &mut Dom, input: NodeId, shown: &mut Option<String>) -> Option<()> {
    let value = attribute(dom, input, Atom::VALUE).unwrap_or_default().into_owned();
    match shown.replace(value.clone()) {
        Some(before) if before != value => dom.set_text(input, &value).ok(),
        // A copy of a button has its caption already.
        None if !dom.text(input).starts_with(&value) => {
            let scratch = dom.create_element(input, Atom::SPAN.as_str()).ok()?;
            _ = dom.set_text(scratch, &value);
            let caption = dom.children(scratch).first().copied();
            caption.map(|caption| dom.insert(input, caption, dom.children(input).first().copied()));
            dom.remove(scratch).ok()
        }
        _ => Some(()),
    }
}
