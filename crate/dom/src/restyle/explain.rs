//! Why an element has the style that it has, for an inspector. Nothing here is kept, or costs a frame anything.

use footlight_layout::NodeId;
use footlight_style::{AncestorFilter, Declarations, RulePlace};

use super::matching::{Matcher, SiblingMemo};
use crate::Dom;

impl Dom {
    /// The rules that match an element, from the strongest to the weakest.
    pub fn matched_rules(&self, id: NodeId) -> Vec<RulePlace> {
        let matcher = Matcher { dom: self, memo: &SiblingMemo::default(), subject: None, scope: None };
        let (Some(element), Some(document)) = (matcher.element(id), self.document(id)) else { return Vec::new() };
        let mut ancestors = AncestorFilter::default();
        for node in self.self_and_ancestors(id).skip(1).filter_map(|up| self.get(up)) {
            node.for_each_name(|name| ancestors.insert(name));
        }
        let (rules, mut places) = (&document.style.rules, Vec::new());
        for place in rules.matching(element, ancestors).iter().rev().filter_map(|&index| rules.place(index)) {
            if !places.contains(&place) {
                places.push(place);
            }
        }
        places
    }

    /// An element's inline style as it now is.
    pub fn inline_style(&self, id: NodeId) -> Option<&Declarations> {
        self.get(id)?.restyle.inline.as_deref()
    }
}
