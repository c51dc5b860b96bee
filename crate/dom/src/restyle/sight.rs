//! What a document's rules let be seen, asked without restyling: so a class can be tried and taken off again, and
//! start no transition.

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::{AncestorFilter, ClassTest, Property, RuleSet, Value};

use super::matching::{Matcher, SiblingMemo};
use crate::Dom;

/// The elements that show something with no text in them.
const PICTURES: [&str; 7] = ["img", "svg", "lottie", "input", "select", "textarea", "progress"];

/// What of a document can be seen once its transitions and animations have ended.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The number of its texts, pictures and controls that show.
    pub shown: usize,
    /// The outermost elements that are hidden by `display`, `visibility` or `opacity`.
    pub hidden: Vec<NodeId>,
}

impl Dom {
    /// What the document with this body shows.
    pub fn sight(&self, body: NodeId) -> Sight {
        let (mut sight, memo) = (Sight::default(), SiblingMemo::default());
        if let Some(document) = self.document(body) {
            let matcher = Matcher { dom: self, memo: &memo, subject: None, scope: None };
            look(&matcher, &document.style.rules, body, (AncestorFilter::default(), true), &mut sight);
        }
        sight
    }

    /// Every class that the rules of a node's document test.
    pub fn class_tests(&self, node: NodeId) -> Vec<ClassTest> {
        self.document(node).map(|document| document.style.rules.class_tests()).unwrap_or_default()
    }

    /// The names of the sprites of a node's document, in alphabetical order.
    pub fn sprite_names(&self, node: NodeId) -> Vec<Atom> {
        let mut names = self.document(node).map(|document| document.style.rules.sprite_names()).unwrap_or_default();
        names.sort_by_key(|name| name.as_str());
        names
    }
}

/// `above` holds the ancestors' names, and whether the parent is opaque: an element's own opacity replaces that.
fn look(
    matcher: &Matcher,
    rules: &RuleSet,
    id: NodeId,
    above: (AncestorFilter, bool),
    sight: &mut Sight,
) -> Option<()> {
    let (node, (mut ancestors, inherits_opaque)) = (matcher.dom.get(id)?, above);
    let Some(element) = matcher.element(id) else {
        sight.shown += usize::from(inherits_opaque && !node.text().trim_ascii().is_empty());
        return None;
    };
    let mut declared = rules.cascade(&rules.matching(element, ancestors));
    node.restyle.inline.iter().for_each(|inline| declared.merge(inline));
    let is = |property, keyword| matches!(declared.get(property), Some(Value::Keyword(own)) if *own == keyword);
    let is_animated = matches!(declared.get(Property::Animation), Some(Value::Animations(list)) if !list.is_empty());
    let is_opaque = match declared.get(Property::Opacity) {
        Some(&Value::Number(opacity, _)) => opacity > 0.0 || is_animated,
        _ => inherits_opaque,
    };
    let is_gone = is(Property::Display, "none") || is(Property::Visibility, "hidden");
    if inherits_opaque && (is_gone || !is_opaque) {
        sight.hidden.push(id);
    }
    if !is_gone {
        sight.shown += usize::from(is_opaque && PICTURES.contains(&node.tag().as_str()));
        node.for_each_name(|name| ancestors.insert(name));
        for &child in node.children().iter().chain(node.parts()) {
            look(matcher, rules, child, (ancestors, is_opaque), sight);
        }
    }
    None
}
