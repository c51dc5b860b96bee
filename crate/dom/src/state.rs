//! Changing one element: its attributes, classes, pseudo-classes, scroll offset and intrinsic size.
//!
//! Setting what is already so does nothing, and so costs the next frame nothing.

use footlight_layout::{Intrinsic, NodeId};
use footlight_paint::Vec2;
use footlight_project::{Atom, Diagnostics};
use footlight_style::Damage;
use smallvec::SmallVec;

use crate::markup::check_name;
use crate::node::parse_classes;
use crate::{Dom, DomError, Node};

impl Dom {
    /// Sets an attribute. `id`, `class` and `style` take effect as they do in markup.
    pub fn set_attribute(
        &mut self,
        element: NodeId,
        name: Atom,
        value: &str,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), DomError> {
        check_name(name.as_str())?;
        self.change_attribute(element, name, Some(value), diagnostics)
    }

    /// Removes an attribute, if the element has it.
    pub fn remove_attribute(&mut self, element: NodeId, name: Atom) -> Result<(), DomError> {
        self.change_attribute(element, name, None, &mut Diagnostics::default())
    }

    fn change_attribute(
        &mut self,
        element: NodeId,
        name: Atom,
        value: Option<&str>,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), DomError> {
        let node = self.styled_node_mut(element)?;
        node.drop_source(name);
        if node.attribute(name).as_deref() == value {
            return Ok(());
        }
        match (name, value) {
            (Atom::ID, _) => {
                let id = self.names.get(value.unwrap_or_default());
                let old = self.replace_id(element, id);
                self.on_id_changed(element, old, id);
            }
            (Atom::CLASS, _) => {
                let new = parse_classes(value.unwrap_or_default(), &mut self.names);
                let old = std::mem::replace(&mut self.styled_node_mut(element)?.classes, new.clone());
                let toggled = old.iter().chain(&new).filter(|class| old.contains(class) != new.contains(class));
                toggled.for_each(|&class| self.on_class_changed(element, class));
            }
            (_, Some(value)) => node.store_attribute(name, value),
            (_, None) => node.extras_mut().attributes.retain(|(own, _)| *own != name),
        }
        match name {
            Atom::STYLE => self.on_style_attribute(element, value.unwrap_or_default(), diagnostics),
            Atom::DIR => self.on_direction_changed(element),
            Atom::COLSPAN | Atom::ROWSPAN | Atom::SPAN => self.damage(element, Damage::LAYOUT),
            _ => {}
        }
        self.on_attribute_changed(element, name);
        self.tell_watcher(element);
        self.note_edit(element);
        Ok(())
    }

    /// Gives an element another id, unannounced, and returns the one it had.
    pub(crate) fn replace_id(&mut self, element: NodeId, id: Atom) -> Atom {
        let Some(node) = self.nodes.get_mut(element) else { return Atom::EMPTY };
        let old = std::mem::replace(&mut node.id, id);
        if let Some(document) = self.documents.get_mut(&node.root).filter(|_| node.connected) {
            document.unregister_id(old, element);
            if !id.is_empty() {
                document.register_id(id, element);
            }
        }
        self.note_edit(element);
        old
    }

    /// The atom for a class that is about to be set. It lasts while a node bears it.
    pub fn class_named(&mut self, name: &str) -> Atom {
        self.names.get(name)
    }

    /// Now and then, lets go of the ids and classes that no node bears any longer.
    pub fn sweep_names(&mut self) {
        self.names.sweep(&mut self.nodes.values().flat_map(|node| node.classes.iter().copied().chain([node.id])));
    }

    /// Adds or removes a class.
    pub fn set_class(&mut self, element: NodeId, class: Atom, enabled: bool) -> Result<(), DomError> {
        let name = class.text();
        if name.is_empty() || name.bytes().any(|byte| byte.is_ascii_whitespace()) {
            return Err(DomError::InvalidName(name.into()));
        }
        if toggle(&mut self.styled_node_mut(element)?.classes, class, enabled) {
            self.on_class_changed(element, class);
            self.on_attribute_changed(element, Atom::CLASS);
        }
        Ok(())
    }

    /// Sets or clears a pseudo-class: one of the runtime's, such as `hover`, or any of the host's own.
    pub fn set_pseudo_class(&mut self, element: NodeId, name: Atom, enabled: bool) -> Result<(), DomError> {
        let node = self.styled_node_mut(element)?;
        if node.has_pseudo_class(name) != enabled {
            toggle(&mut node.extras_mut().pseudo_classes, name, enabled);
            self.on_pseudo_class_changed(element, name);
            if matches!(name, Atom::CHECKED | Atom::SELECTED) {
                self.note_edit(element);
            }
        }
        Ok(())
    }

    /// Stores a scroll offset, which the caller has fitted to the element's box. Returns whether it changed.
    pub fn set_scroll(&mut self, element: NodeId, offset: Vec2) -> Result<bool, DomError> {
        let node = self.styled_node_mut(element)?;
        let changed = node.scroll() != offset && offset.is_finite();
        if changed {
            node.extras_mut().scroll = offset;
            self.damage(element, Damage::TRANSFORM);
        }
        Ok(changed)
    }

    /// Makes an element a replaced one with a size of its own, or with `None` an ordinary one.
    pub fn set_intrinsic(&mut self, element: NodeId, intrinsic: Option<Intrinsic>) -> Result<(), DomError> {
        let node = self.styled_node_mut(element)?;
        if node.intrinsic() != intrinsic {
            node.extras_mut().intrinsic = intrinsic;
            self.damage(element, Damage::LAYOUT | Damage::PAINT);
        }
        Ok(())
    }

    /// An element or a part.
    pub(crate) fn styled_node_mut(&mut self, id: NodeId) -> Result<&mut Node, DomError> {
        match self.nodes.get_mut(id) {
            None => Err(DomError::Stale),
            Some(node) if node.is_text() => Err(DomError::NotAnElement),
            Some(node) => Ok(node),
        }
    }
}

/// Puts `name` in the set or takes it out. Returns whether that changed it.
fn toggle(set: &mut SmallVec<[Atom; 2]>, name: Atom, enabled: bool) -> bool {
    match set.iter().position(|&own| own == name) {
        None if enabled => set.push(name),
        Some(place) if !enabled => drop(set.remove(place)),
        _ => return false,
    }
    true
}
