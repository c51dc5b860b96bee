//! Reading and writing one element's properties by name.

use footlight_layout::NodeId;
use footlight_paint::Edges;
use footlight_project::{Atom, Diagnostics, ProjectPath};
use footlight_style::{Declarations, Length, Property, PropertySet, Unit, Value, value_text};

use super::Stale;
use crate::{Dom, DomError, Node};

impl Dom {
    /// Sets a property or shorthand in an element's inline style. Paths are relative to its document.
    pub fn set_property(&mut self, element: NodeId, name: &str, value: &str) -> Result<(), DomError> {
        let base = self.document(element).ok_or(DomError::Stale)?.path;
        let declarations = Declarations::single_in(name, value, base, self.dialect())?;
        self.edit_inline(element, |inline| {
            let differs = declarations.iter().any(|(property, value)| inline.get(property) != Some(value));
            let before = (inline.has_variables() || declarations.has_variables()).then(|| inline.clone());
            inline.merge(&declarations);
            before.map_or(Edit::plain(differs), |before| Edit::between(&before, inline))
        })
    }

    /// Takes a property or shorthand out of an element's inline style.
    pub fn remove_property(&mut self, element: NodeId, name: &str) -> Result<(), DomError> {
        if name.starts_with("--") {
            let remove = |inline: &mut Declarations| inline.remove_custom(Atom::new(name));
            return self.edit_inline(element, |inline| Edit { plain: false, variables: remove(inline) });
        }
        let properties = PropertySet::named(name)?;
        self.edit_inline(element, |inline| Edit {
            variables: properties.iter().any(|property| inline.waits_for(property)),
            plain: properties.iter().filter(|&property| inline.remove(property)).count() > 0,
        })
    }

    /// What an element's inline style gives a property or all of a shorthand, as RCSS.
    pub fn inline_property(&self, element: NodeId, name: &str) -> Option<String> {
        let inline = self.get(element)?.restyle.inline.as_ref()?;
        if let Some((_, text)) = inline.variable_texts().find(|(own, _)| own.as_str() == name) {
            return Some(text.into());
        }
        PropertySet::named(name).ok()?.iter().try_for_each(|property| inline.get(property).map(drop))?;
        value_text(name, &|property| inline.get(property).cloned().unwrap_or(Value::Absent)).ok()
    }

    /// The value of a property or shorthand that is in effect as of the last restyle, as RCSS in the units that it
    /// was declared in: animated, inline, from a rule, inherited or initial. A custom property without a value is
    /// empty.
    pub fn property(&self, element: NodeId, name: &str) -> Result<String, DomError> {
        let motion = self.node(element)?.restyle.motion.as_ref();
        if name.starts_with("--") {
            let value = Atom::find(name).and_then(|name| self.variable(element, name));
            return Ok(value.as_deref().unwrap_or_default().into());
        }
        if let Some((blend, t)) = motion.and_then(|motion| motion.transform()).filter(|_| name == "transform") {
            let operations: Vec<_> = blend.operations(t).iter().map(ToString::to_string).collect();
            return Ok(if operations.is_empty() { "none".into() } else { operations.join(" ") });
        }
        Ok(value_text(name, &|property| self.value_in_effect(element, property))?)
    }

    /// Whether a rule, the inline style or an animation gives the element a value of its own for a property.
    pub fn declares(&self, id: NodeId, property: Property) -> bool {
        let from_rules = || self.get(id)?.restyle.rules.as_ref()?.get(property);
        self.local_value(id, property).is_some() || from_rules().is_some()
    }

    /// Reads one to four lengths as `margin` does, in an element's units.
    pub fn parse_edges(&self, element: NodeId, text: &str) -> Result<Edges<Length>, DomError> {
        let margins = Declarations::single_in("margin", text, Default::default(), self.dialect())?;
        let sides = [Property::MarginTop, Property::MarginRight, Property::MarginBottom, Property::MarginLeft];
        let length = |side| self.units_of(element, side).length(margins.get(side).unwrap_or(&Value::Absent));
        Ok(sides.map(length).into())
    }

    pub(crate) fn value_in_effect(&self, id: NodeId, property: Property) -> Value {
        let own =
            self.local_value(id, property).or_else(|| self.get(id)?.restyle.rules.as_ref()?.get(property).cloned());
        own.unwrap_or_else(|| self.undeclared_value(id, property))
    }

    /// The value that an animation or the inline style gives.
    pub(crate) fn local_value(&self, id: NodeId, property: Property) -> Option<Value> {
        let state = &self.get(id)?.restyle;
        let animated = state.motion.as_ref().and_then(|motion| motion.value(property));
        animated.or_else(|| state.inline.as_ref()?.get(property).cloned())
    }

    /// The value that an element has if nothing declares one for it.
    pub(crate) fn undeclared_value(&self, id: NodeId, property: Property) -> Value {
        match self.parent(id).filter(|_| property.is_inherited()) {
            // A relative size would be applied a second time.
            Some(parent) if property == Property::FontSize => {
                Value::Number(self.style(parent).text.font_size, Unit::Px)
            }
            Some(parent) => self.value_in_effect(parent, property),
            None => property.initial(),
        }
    }

    /// The `style` attribute was set, or removed if `text` is empty. It replaces the whole inline style.
    pub(crate) fn on_style_attribute(&mut self, element: NodeId, text: &str, diagnostics: &mut Diagnostics) {
        let Some(node) = self.get(element) else { return };
        let declarations = Declarations::parse_in(text, node.location, self.base_of(node), diagnostics, self.dialect());
        self.replace_inline(element, declarations);
    }

    /// The file that paths in a `style` attribute are relative to.
    pub(super) fn base_of(&self, node: &Node) -> ProjectPath {
        let document = || self.documents.get(&node.root).map(|document| document.path).unwrap_or_default();
        Some(node.location.file).filter(|&file| file != ProjectPath::NONE).unwrap_or_else(document)
    }

    pub(super) fn replace_inline(&mut self, id: NodeId, declarations: Declarations) -> Option<()> {
        self.edit_inline(id, |inline| Edit::between(&std::mem::replace(inline, declarations), inline)).ok()
    }

    fn edit_inline(&mut self, id: NodeId, edit: impl FnOnce(&mut Declarations) -> Edit) -> Result<(), DomError> {
        let node = self.styled_node_mut(id)?;
        let inline = node.restyle.inline.get_or_insert_default();
        let (Edit { plain, variables }, uses_viewport) = (edit(inline), inline.uses_viewport());
        node.restyle.inline.take_if(|inline| inline.is_empty());
        if (plain || variables) && node.restyle.rules.is_some() {
            let mut stale = Stale::empty();
            stale.set(Stale::COMPUTE, plain);
            stale.set(Stale::SUBSTITUTE, variables);
            self.mark_stale(id, stale);
        }
        self.restyler.inline_uses_viewport |= uses_viewport;
        Ok(())
    }
}

/// What an edit changed in an inline style.
struct Edit {
    plain: bool,
    /// A custom property, or a value with `var()`.
    variables: bool,
}

impl Edit {
    fn plain(plain: bool) -> Self {
        Self { plain, variables: false }
    }

    fn between(old: &Declarations, new: &Declarations) -> Self {
        Self {
            plain: !old.iter().eq(new.iter()),
            variables: (old.has_variables() || new.has_variables()) && old != new,
        }
    }
}
