//! The cascade of one element, spelt out: each rule as it is written, and which of its declarations win.

use footlight_dom::{Dom, NodeId, SheetSource};
use footlight_project::{Atom, Location};
use footlight_style::{Declarations, Property, PropertySet, WrittenRule};
use serde::Serialize;

use crate::{ElementId, Result, Runtime};

/// What a [`MatchedRule`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    /// The present values of transitions and animations.
    Animation,
    /// The `style` attribute, with what was set or removed since.
    Inline,
    /// One of the runtime's own, which beat those of sheets.
    BuiltIn,
    /// One of the document's.
    Sheet,
}

/// What became of a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Standing {
    /// It gives at least one property its value.
    Applied,
    /// Stronger ones set all that it does.
    Overridden,
    /// It could not be read.
    Invalid,
}

/// One line of a [`MatchedRule`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Declaration {
    /// A property or a shorthand.
    pub name: String,
    /// As it is written.
    pub value: String,
    /// Whether it wins.
    pub standing: Standing,
    /// Where it is written.
    pub location: Location,
}

/// Declarations that reach an element.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchedRule {
    /// What it is.
    pub origin: Origin,
    /// How many levels above the element it applies. Above 0, only what is inherited is listed.
    pub levels_up: usize,
    /// Its selectors, if it is a rule.
    pub selector: String,
    /// The head of the `@media` rule around it, or `""`.
    pub media: String,
    /// Where it starts.
    pub location: Location,
    /// In their written order.
    pub declarations: Vec<Declaration>,
}

/// Inspection of styles.
impl Runtime {
    /// All that styles an element, from the strongest to the weakest, and then what it inherits from each ancestor.
    pub fn matched_rules(&mut self, element: ElementId) -> Result<Vec<MatchedRule>> {
        let node = self.node(element)?;
        self.view.restyle();
        let dom = &self.view.dom;
        let built = self.documents.owner(dom, node).and_then(|document| document.built.as_ref());
        let sheets = built.map_or(&[][..], |built| built.load.sheets());
        let (mut rules, mut taken) = (Vec::new(), Vec::new());
        for (levels_up, id) in dom.self_and_ancestors(node).enumerate() {
            for (origin, WrittenRule { selector, media, location, declarations }) in layers(dom, id, sheets) {
                let judged = declarations.into_iter().rev().filter_map(|(name, value, location)| {
                    let standing = judge(dom, (&name, &value, location), levels_up > 0, &mut taken)?;
                    Some(Declaration { name, value, standing, location: self.located(location) })
                });
                let mut declarations = Vec::from_iter(judged);
                declarations.reverse();
                if !declarations.is_empty() || origin == Origin::Sheet && levels_up == 0 {
                    let location = self.located(location);
                    rules.push(MatchedRule { origin, levels_up, selector, media, location, declarations });
                }
            }
        }
        Ok(rules)
    }
}

fn parse(dom: &Dom, name: &str, value: &str, location: Location) -> Option<Declarations> {
    Declarations::single_in(name, value, location.file, dom.dialect()).ok()
}

/// Adds the properties that a declaration sets to those that stronger ones have `taken`. `None` if it is an ancestor's,
/// and sets nothing that is inherited.
fn judge(dom: &Dom, written: (&str, &str, Location), is_above: bool, taken: &mut Vec<String>) -> Option<Standing> {
    let (name, value, location) = written;
    let Some(parsed) = parse(dom, name, value, location) else { return (!is_above).then_some(Standing::Invalid) };
    let declared = PropertySet::ALL.iter().filter(|&property| parsed.declares(property));
    let mut names =
        Vec::from_iter(declared.filter(|property| !is_above || property.is_inherited()).map(Property::name));
    // A custom property, or one of the game's own, is in no table.
    if names.is_empty() && (!is_above || name.starts_with("--")) {
        names.push(name);
    }
    names.first()?;
    names.retain(|name| !taken.iter().any(|other| other == name));
    taken.extend(names.iter().map(|&name| name.to_owned()));
    Some(if names.is_empty() { Standing::Overridden } else { Standing::Applied })
}

/// One element's own declarations, the strongest first.
fn layers(dom: &Dom, id: NodeId, sheets: &[SheetSource]) -> Vec<(Origin, WrittenRule)> {
    let animated = dom.animated_properties().filter(|&(node, _)| node == id).map(|(_, property)| property.name());
    let declarations =
        animated.filter_map(|name| Some((name.into(), dom.property(id, name).ok()?, Location::default())));
    let animation = WrittenRule { declarations: declarations.collect(), ..WrittenRule::default() };
    let rules = dom.matched_rules(id).into_iter().map(|place| match sheets.get(place.sheet) {
        Some(sheet) => (Origin::Sheet, WrittenRule::read(place, &sheet.text, sheet.location)),
        None => (Origin::BuiltIn, WrittenRule::read(place, footlight_widgets::BUILTIN_RCSS, Location::default())),
    });
    [(Origin::Animation, animation), (Origin::Inline, inline_rule(dom, id))].into_iter().chain(rules).collect()
}

/// What still holds of the `style` attribute, as it is written, and then what else the inline style has.
fn inline_rule(dom: &Dom, id: NodeId) -> WrittenRule {
    let Some(node) = dom.get(id) else { return WrittenRule::default() };
    let mut rule = WrittenRule::inline(&node.attribute(Atom::STYLE).unwrap_or_default(), node.location());
    let inline = dom.inline_style(id).cloned().unwrap_or_default();
    let mut unlisted = inline.clone();
    rule.declarations.retain(|(name, value, location)| {
        let Some(parsed) = parse(dom, name, value, *location) else { return true };
        let held = parsed.iter().filter(|&(property, value)| inline.get(property) == Some(value));
        held.map(|(property, _)| unlisted.remove(property)).count() > 0 || parsed.is_empty()
    });
    let variables = inline.variable_texts().map(|(name, text)| (name.as_str(), text.to_owned()));
    let others = unlisted.iter().map(|(property, value)| (property.name(), value.to_string())).chain(variables);
    rule.declarations.extend(others.map(|(name, value)| (name.into(), value, Location::default())));
    rule
}
