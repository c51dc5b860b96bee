//! Finding elements, and changing what they hold.

use footlight_dom::{DomError, NodeId};
use footlight_project::Atom;
use footlight_style::SelectorList;

use crate::{DocumentId, ElementId, Error, Result, Runtime};

/// Elements and their content.
impl Runtime {
    /// The element with this id.
    pub fn element(&self, document: DocumentId, id: &str) -> Result<ElementId> {
        let found = self.view.dom.element_by_id(self.documents.root(document)?, id);
        found.map(ElementId).ok_or_else(|| Error::NoSuchElement(id.into()))
    }

    /// The first descendant of `element` that matches an RCSS selector.
    pub fn query_selector(&self, element: ElementId, selector: &str) -> Result<Option<ElementId>> {
        Ok(self.view.dom.select(self.node(element)?, &parse(selector, self.target())?).next().map(ElementId))
    }

    /// Every descendant of `element` that matches an RCSS selector, in document order.
    pub fn query_selector_all(&self, element: ElementId, selector: &str) -> Result<Vec<ElementId>> {
        Ok(self.view.dom.select(self.node(element)?, &parse(selector, self.target())?).map(ElementId).collect())
    }

    /// Whether an element matches an RCSS selector.
    pub fn matches(&self, element: ElementId, selector: &str) -> Result<bool> {
        Ok(self.view.dom.matches(self.node(element)?, &parse(selector, self.target())?, element.0))
    }

    /// The document that owns an element.
    pub fn document_of(&self, element: ElementId) -> Result<DocumentId> {
        Ok(self.documents.owner(&self.view.dom, element.0).ok_or(DomError::Stale)?.id)
    }

    /// An element's tag, in lower case.
    pub fn tag(&self, element: ElementId) -> Result<&str> {
        Ok(self.view.dom.node(element.0)?.tag().as_str())
    }

    /// An element's parent. A body and a detached element have none.
    pub fn parent(&self, element: ElementId) -> Result<Option<ElementId>> {
        Ok(self.view.dom.node(element.0)?.parent().map(ElementId))
    }

    /// An element's children, without text and generated parts.
    pub fn children(&self, element: ElementId) -> Result<Vec<ElementId>> {
        let dom = &self.view.dom;
        let is_element = |child: &NodeId| dom.get(*child).is_some_and(|child| !child.is_text());
        Ok(dom.node(self.content_of(element))?.children().iter().copied().filter(is_element).map(ElementId).collect())
    }

    /// All the text inside an element.
    pub fn text(&self, element: ElementId) -> Result<String> {
        Ok(self.view.dom.text(self.node(element)?))
    }

    /// Replaces an element's content with text, which is never read as markup.
    pub fn set_text(&mut self, element: ElementId, text: &str) -> Result<()> {
        if self.view.dom.node(element.0)?.tag() == Atom::TEXTAREA {
            self.set_value(element, text)?;
        }
        self.view.dom.set_text(self.content_of(element), text)?;
        self.view.bindings.forget_text(&self.view.dom, element.0);
        Ok(())
    }

    /// An element's content as markup.
    pub fn inner_rml(&self, element: ElementId) -> Result<String> {
        self.node(element)?;
        Ok(self.view.dom.inner_rml(self.content_of(element)))
    }

    /// Replaces an element's content with markup. Faults in it are diagnostics, and the rest still shows.
    pub fn set_inner_rml(&mut self, element: ElementId, rml: &str) -> Result<()> {
        let holder = self.content_of(element);
        self.view.dom.set_inner_rml(holder, rml, &mut self.view.diagnostics)?;
        self.view.bindings.bind_content(&mut self.view.dom, holder, &mut self.view.diagnostics);
        Ok(())
    }

    /// Makes an element, which is detached until it is [inserted](Self::insert).
    pub fn create_element(&mut self, document: DocumentId, tag: &str) -> Result<ElementId> {
        Ok(ElementId(self.view.dom.create_element(self.documents.root(document)?, tag)?))
    }

    /// Puts `child` into `parent`, in front of `before` or else last. A child that has a place already is moved.
    pub fn insert(&mut self, parent: ElementId, child: ElementId, before: Option<ElementId>) -> Result<()> {
        let was_connected = self.view.dom.node(child.0)?.is_connected();
        self.view.dom.insert(self.content_of(parent), child.0, before.map(|before| before.0))?;
        if !was_connected {
            self.view.bindings.bind(&mut self.view.dom, child.0, &mut self.view.diagnostics);
        }
        Ok(())
    }

    /// Destroys an element and all that is in it. A body goes only with [`unload`](Self::unload).
    pub fn remove(&mut self, element: ElementId) -> Result<()> {
        let node = self.view.dom.node(element.0)?;
        if node.root() == element.0 {
            return Err(Error::InvalidArgument("a body can't be removed: unload its document"));
        }
        if node.is_part() {
            return Err(DomError::NotAnElement.into());
        }
        self.view.notice_removal();
        Ok(self.view.dom.remove(element.0)?)
    }

    /// A select keeps its options in a generated part.
    fn content_of(&self, element: ElementId) -> NodeId {
        footlight_widgets::content_holder(&self.view.dom, element.0)
    }
}

fn parse(selector: &str, target: crate::Target) -> Result<SelectorList> {
    Ok(SelectorList::parse_query(selector, target).map_err(DomError::Style)?)
}
