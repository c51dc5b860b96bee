//! A document's files on their way in, with the problems that are found in them.
//!
//! Those are kept apart from all others, so that an edit can tell the problems that it adds from those that were there.

use std::task::Poll;

use footlight_dom::DocumentLoad;
use footlight_project::{Diagnostic, Diagnostics, ProjectPath};

use super::Step;
use crate::{DocumentId, Runtime};

pub(crate) struct Gathering {
    pub load: DocumentLoad,
    pub found: Diagnostics,
}

/// A gathering that a document was made from.
pub(crate) struct Built {
    pub load: DocumentLoad,
    pub problems: Vec<Diagnostic>,
}

impl Gathering {
    pub fn new(path: ProjectPath) -> Box<Self> {
        Box::new(Self { load: DocumentLoad::new(path), found: Diagnostics::default() })
    }

    /// Reports what has been found so far.
    pub fn report(&self, diagnostics: &mut Diagnostics) {
        self.found.as_slice().iter().for_each(|problem| diagnostics.report(problem.clone()));
    }

    pub fn conclude(mut self, diagnostics: &mut Diagnostics) -> Built {
        self.report(diagnostics);
        Built { load: self.load, problems: self.found.take() }
    }
}

impl Runtime {
    /// Is ready when the document's files and fonts are in, and no handler may be using its old elements.
    pub(crate) fn poll_gathering(&mut self, id: DocumentId, gathering: &mut Gathering) -> Poll<Result<(), Diagnostic>> {
        let Gathering { load, found } = gathering;
        let gathered = load.poll(&mut self.view.files, found);
        for &font in load.fonts() {
            self.assets.want_font(font, false);
        }
        let fonts_are_in = self.assets.advance_fonts(&mut self.view);
        let Ok(document) = self.documents.get_mut(id) else { return Poll::Pending };
        document.files = load.files().to_vec();
        match gathered {
            Poll::Ready(Ok(())) if !fonts_are_in => Poll::Pending,
            Poll::Ready(Ok(())) if document.root.is_some() && self.agenda.is_in_handler() => {
                self.agenda.defer(Step::Resume);
                Poll::Pending
            }
            _ => gathered,
        }
    }
}
