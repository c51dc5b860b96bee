//! Bindings on a bare tree, through the public API.
#![allow(clippy::unwrap_used)]

mod controllers;
mod expressions;
mod incremental;
mod models;
mod views;

use footlight_bind::{Bindings, Value};
use footlight_dom::{DocumentLoad, Dom, NodeId};
use footlight_project::{Atom, Diagnostics, Files, ProjectPath};

/// A document whose body is bound to the model `m`.
struct Page {
    dom: Dom,
    root: NodeId,
    bindings: Bindings,
    diagnostics: Diagnostics,
}

impl Page {
    fn new(data: Value, body: &str) -> Self {
        let mut page = Self::without_model(body);
        page.bindings.models.create("m", data).unwrap();
        page.update();
        page
    }

    fn without_model(body: &str) -> Self {
        let (mut dom, mut files, mut diagnostics) = (Dom::default(), Files::default(), Diagnostics::default());
        let path = ProjectPath::new("page.rml").unwrap();
        files.supply(path, Ok(format!("<rml><body data-model='m'>{body}</body></rml>").into()));
        let mut load = DocumentLoad::new(path);
        assert!(load.poll(&mut files, &mut diagnostics).is_ready());
        let root = dom.create_document(&load, &mut diagnostics).unwrap();
        let mut bindings = Bindings::default();
        bindings.bind(&mut dom, root, &mut diagnostics);
        Self { dom, root, bindings, diagnostics }
    }

    /// Returns how many views were evaluated.
    fn update(&mut self) -> usize {
        self.bindings.update(&mut self.dom, &mut self.diagnostics)
    }

    fn set(&mut self, path: &str, value: impl Into<Value>) -> usize {
        self.bindings.models.set("m", path, value.into()).unwrap();
        self.update()
    }

    fn get(&self, path: &str) -> &Value {
        self.bindings.models.get("m", path).unwrap()
    }

    fn id(&self, id: &str) -> NodeId {
        self.dom.element_by_id(self.root, id).unwrap()
    }

    fn text(&self) -> String {
        self.dom.text(self.root)
    }

    fn attribute(&self, id: &str, name: &str) -> Option<String> {
        self.dom.get(self.id(id)).unwrap().attribute(Atom::new(name)).map(String::from)
    }

    fn style(&self, id: &str, property: &str) -> Option<String> {
        self.dom.inline_property(self.id(id), property)
    }

    /// Each diagnostic since the last call, as `line code: message`.
    fn problems(&mut self) -> Vec<String> {
        let problems = self.diagnostics.take().into_iter();
        problems.map(|each| format!("{} {}: {}", each.location.line, each.code, each.message)).collect()
    }
}
