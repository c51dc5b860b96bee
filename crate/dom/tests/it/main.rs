//! The tree and its markup, through the public API.
#![allow(clippy::unwrap_used)]

mod animation;
mod loading;
mod markup;
mod restyle;
mod styled;
mod tree;

use std::task::Poll;

use footlight_dom::{Changes, DocumentLoad, Dom, NodeId};
use footlight_project::{Diagnostic, Diagnostics, Files, MemoryFiles, ProjectPath, Source};

/// One loaded document.
struct Page {
    dom: Dom,
    root: NodeId,
    diagnostics: Diagnostics,
    /// The files that each round of loading asked for.
    rounds: Vec<Vec<&'static str>>,
}

impl Page {
    /// Loads the first of `project`'s files.
    fn load(project: &[(&str, &str)]) -> Result<Self, Diagnostic> {
        Self::load_bytes(&project.iter().map(|&(path, text)| (path, text.as_bytes())).collect::<Vec<_>>())
    }

    fn load_bytes(project: &[(&str, &[u8])]) -> Result<Self, Diagnostic> {
        let mut source = MemoryFiles::default();
        project.iter().for_each(|&(path, text)| source.insert(ProjectPath::new(path).unwrap(), text));
        let (mut dom, mut files, mut diagnostics) = (Dom::default(), Files::default(), Diagnostics::default());
        let mut load = DocumentLoad::new(ProjectPath::new(project[0].0).unwrap());
        let mut rounds = Vec::new();
        while load.poll(&mut files, &mut diagnostics)? == Poll::Pending {
            let wanted = files.take_wanted();
            assert!(!wanted.is_empty(), "the load waits for nothing");
            wanted.iter().for_each(|&path| files.supply(path, source.read(path)));
            rounds.push(wanted.iter().map(|path| path.as_str()).collect());
        }
        let root = dom.create_document(&load, &mut diagnostics)?;
        Ok(Self { dom, root, diagnostics, rounds })
    }

    fn with_body(body: &str) -> Self {
        Self::load(&[("page.rml", &format!("<rml><head></head><body>{body}</body></rml>"))]).unwrap()
    }

    fn id(&self, id: &str) -> NodeId {
        self.dom.element_by_id(self.root, id).unwrap()
    }

    fn rml(&self) -> String {
        self.dom.inner_rml(self.root)
    }

    /// Each diagnostic as `file:line code`.
    fn problems(&self) -> Vec<String> {
        let brief = |each: &Diagnostic| format!("{}:{} {}", each.location.file, each.location.line, each.code);
        self.diagnostics.as_slice().iter().map(brief).collect()
    }

    fn changes(&mut self) -> Changes {
        let mut changes = Changes::default();
        self.dom.take_changes(&mut changes);
        changes
    }
}
