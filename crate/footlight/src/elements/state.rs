//! An element's attributes, classes, inline style and value.

use footlight_dom::NodeId;
use footlight_input::Button;
use footlight_project::Atom;

use crate::{Details, ElementId, Result, Runtime};

/// Attributes, classes and styles.
impl Runtime {
    /// An attribute's value.
    pub fn attribute(&self, element: ElementId, name: &str) -> Result<Option<String>> {
        let node = self.view.dom.node(element.0)?;
        Ok(Atom::find(name).and_then(|name| node.attribute(name)).map(String::from))
    }

    /// Sets an attribute. `id`, `class` and `style` take effect as they do in markup.
    pub fn set_attribute(&mut self, element: ElementId, name: &str, value: &str) -> Result<()> {
        Ok(self.view.dom.set_attribute(element.0, Atom::new(name), value, &mut self.view.diagnostics)?)
    }

    /// Removes an attribute, if the element has it.
    pub fn remove_attribute(&mut self, element: ElementId, name: &str) -> Result<()> {
        Ok(self.view.dom.remove_attribute(element.0, Atom::new(name))?)
    }

    /// Whether an element has a class.
    pub fn has_class(&self, element: ElementId, name: &str) -> Result<bool> {
        let node = self.view.dom.node(element.0)?;
        Ok(Atom::find(name).is_some_and(|class| node.has_class(class)))
    }

    /// Adds or removes a class.
    pub fn set_class(&mut self, element: ElementId, name: &str, enabled: bool) -> Result<()> {
        let class = self.view.dom.class_named(name);
        Ok(self.view.dom.set_class(element.0, class, enabled)?)
    }

    /// Whether a pseudo-class such as `hover` is set on an element.
    pub fn has_pseudo_class(&self, element: ElementId, name: &str) -> Result<bool> {
        let node = self.view.dom.node(element.0)?;
        Ok(Atom::find(name).is_some_and(|name| node.has_pseudo_class(name)))
    }

    /// Sets or clears a pseudo-class, which may be one of the game's own.
    pub fn set_pseudo_class(&mut self, element: ElementId, name: &str, enabled: bool) -> Result<()> {
        Ok(self.view.dom.set_pseudo_class(element.0, Atom::new(name), enabled)?)
    }

    /// The value of a property as it is in effect, in RCSS; `None` if there is no such property.
    pub fn style(&mut self, element: ElementId, name: &str) -> Result<Option<String>> {
        let node = self.node(element)?;
        self.restyle();
        Ok(self.view.dom.property(node, name).ok())
    }

    /// Sets a property or shorthand in an element's inline style.
    pub fn set_style(&mut self, element: ElementId, name: &str, value: &str) -> Result<()> {
        Ok(self.view.dom.set_property(element.0, name, value)?)
    }

    /// Takes a property or shorthand out of an element's inline style.
    pub fn remove_style(&mut self, element: ElementId, name: &str) -> Result<()> {
        Ok(self.view.dom.remove_property(element.0, name)?)
    }

    /// A control's value.
    pub fn value(&self, element: ElementId) -> Result<String> {
        Ok(footlight_widgets::value(&self.view.dom, element.0)?)
    }

    /// Sets a control's value.
    pub fn set_value(&mut self, element: ElementId, value: &str) -> Result<()> {
        Ok(footlight_widgets::set_value(&mut self.view.dom, element.0, value)?)
    }

    /// Sends `click` to an element, at its centre. As with a pointer, a disabled control or a locked document gets none.
    pub fn click(&mut self, element: ElementId) -> Result<()> {
        self.raise_click(self.node(element)?);
        self.run();
        Ok(())
    }

    pub(crate) fn raise_click(&mut self, node: NodeId) {
        if !self.is_disabled(node) {
            self.lay_out();
            let position = Some(self.view.border_box(node).center());
            self.raise(node, Atom::CLICK, Details { position, button: Some(Button::Left), ..Details::default() });
        }
    }
}
