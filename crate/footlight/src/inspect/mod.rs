//! Looking into a running UI: its elements, their boxes and rules, and states that are forced on them.
//!
//! Answers are worked out when they are asked for, so a runtime that is not inspected pays nothing.

mod boxes;
mod forcing;
mod rules;

use footlight_dom::{Node, NodeId};
use footlight_paint::Vec2;
use footlight_project::{Atom, Location};
use footlight_style::Display;
use serde::Serialize;

pub use self::boxes::BoxModel;
pub(crate) use self::forcing::Forced;
pub use self::rules::{Declaration, MatchedRule, Origin, Standing};
use crate::{ElementId, Result, Runtime};

/// The most characters of an element's text that a [`Description`] holds.
const MAX_TEXT: usize = 80;

/// An element as a tree shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    /// Its tag.
    pub tag: &'static str,
    /// Its id, or `""`.
    pub id: &'static str,
    /// Its classes.
    pub classes: Vec<&'static str>,
    /// The pseudo-classes that are set on it, forced or not.
    pub pseudo_classes: Vec<&'static str>,
    /// Those that are forced.
    pub forced: Vec<&'static str>,
    /// Its other attributes' names and values.
    pub attributes: Vec<(&'static str, String)>,
    /// The start of the text that is right in it.
    pub text: String,
    /// Whether a widget made it, as one does a scrollbar.
    pub is_generated: bool,
    /// Whether neither it nor anything around it is `display: none`.
    pub is_displayed: bool,
    /// Where it is written.
    pub location: Location,
}

fn names(atoms: &[Atom]) -> Vec<&'static str> {
    atoms.iter().map(|atom| atom.as_str()).collect()
}

/// Inspection.
impl Runtime {
    /// The element that shows at a point of the viewport, even if it takes no pointer events or a modal shuts it out.
    pub fn pick(&mut self, point: Vec2) -> Option<ElementId> {
        self.refresh();
        let found = self.view.scene.pick(&self.view.dom, &self.view.layout, point)?;
        // A field's text is styled through the field.
        let text = self.view.dom.get(found).filter(|node| node.tag() == Atom::FIELDTEXT);
        Some(ElementId(text.and_then(Node::parent).unwrap_or(found)))
    }

    /// An element's child elements, and then the parts that a widget gave it.
    pub fn inspected_children(&mut self, element: ElementId) -> Result<Vec<ElementId>> {
        self.view.restyle();
        let dom = &self.view.dom;
        let node = dom.node(element.0)?;
        let is_element = |id: &NodeId| dom.get(*id).is_some_and(|node| !node.is_text());
        Ok(node.children().iter().chain(node.parts()).copied().filter(is_element).map(ElementId).collect())
    }

    /// What an element is.
    pub fn describe(&mut self, element: ElementId) -> Result<Description> {
        self.view.restyle();
        let dom = &self.view.dom;
        let node = dom.node(element.0)?;
        let words =
            node.children().iter().filter_map(|&child| dom.get(child)).map(Node::text).flat_map(str::split_whitespace);
        Ok(Description {
            tag: node.tag().as_str(),
            id: node.id().as_str(),
            classes: names(node.classes()),
            pseudo_classes: names(node.pseudo_classes()),
            forced: self.view.forced.on(element.0).map(Atom::as_str).collect(),
            attributes: node.plain_attributes().map(|(name, value)| (name.as_str(), value.into())).collect(),
            text: words.flat_map(|word| " ".chars().chain(word.chars())).skip(1).take(MAX_TEXT).collect(),
            is_generated: node.is_part(),
            is_displayed: dom.self_and_ancestors(element.0).all(|id| dom.style(id).layout.display != Display::None),
            location: self.located(node.location()),
        })
    }

    /// The value in effect of every property, by name.
    pub fn computed_values(&mut self, element: ElementId) -> Result<Vec<(&'static str, String)>> {
        self.view.restyle();
        let longhands = footlight_style::properties().into_iter().filter(|property| property.longhands.is_empty());
        longhands.map(|property| Ok((property.name, self.view.dom.property(element.0, property.name)?))).collect()
    }
}
