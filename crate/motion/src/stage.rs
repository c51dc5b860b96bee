//! A document, as far as a director needs to know it.

use footlight_project::Diagnostic;

/// An element, in whatever numbering the [`Stage`] likes. A key must not be reused for another element.
pub type ElementKey = u64;

/// The document that a director works on. Keys may be of elements that have since gone: writing to one does nothing.
pub trait Stage {
    /// The element with this id.
    fn find(&self, id: &str) -> Option<ElementKey>;

    /// Whether the element has the class.
    fn has_class(&self, element: ElementKey, name: &str) -> bool;

    /// Adds or removes a class.
    fn set_class(&mut self, element: ElementKey, name: &str, enabled: bool);

    /// The `display` keyword in the element's inline style, in lower case.
    fn inline_display(&self, element: ElementKey) -> Option<String>;

    /// Sets `display` in the element's inline style, or removes it.
    fn set_inline_display(&mut self, element: ElementKey, display: Option<&str>);

    /// Whether the element's own `display`, with styles up to date, is `none`.
    fn is_display_none(&mut self, element: ElementKey) -> bool;

    /// Receives the reason why a timeline failed.
    fn report(&mut self, diagnostic: Diagnostic);
}
