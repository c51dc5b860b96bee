//! The dialect that RCSS is read in. When it changes, all RCSS is read again and no element is replaced.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostics, Target};
use footlight_style::{Declarations, Dialect};

use super::Stale;
use crate::Dom;

impl Dom {
    /// How RCSS is read.
    pub fn dialect(&self) -> &Dialect {
        &self.restyler.dialect
    }

    /// The dialect's target.
    pub fn target(&self) -> Target {
        self.restyler.dialect.target
    }

    /// Changes how RCSS is read, in the documents that are loaded too.
    pub fn set_dialect(&mut self, dialect: Dialect, diagnostics: &mut Diagnostics) {
        let old = std::mem::replace(&mut self.restyler.dialect, Rc::new(dialect));
        for root in Vec::from_iter(self.roots()) {
            let sheets = self.document(root).map(|document| document.style.sources.clone()).unwrap_or_default();
            self.on_document_created(root, &sheets, diagnostics);
            self.mark_stale(root, Stale::MATCH_ALL | Stale::COMPUTE_ALL | Stale::REFRESH);
        }
        for id in Vec::from_iter(self.nodes.keys()) {
            self.read_inline_again(id, &old, diagnostics);
        }
    }

    /// Carries an inline style over from the `old` dialect. What has been set since the `style` attribute stays, unless
    /// the target lacks it.
    pub(crate) fn read_inline_again(&mut self, id: NodeId, old: &Dialect, diagnostics: &mut Diagnostics) -> Option<()> {
        let node = self.get(id)?;
        let text = node.attribute(Atom::STYLE);
        if text.is_none() && node.restyle.inline.is_none() {
            return None;
        }
        let (text, base) = (text.unwrap_or_default(), self.base_of(node));
        let before = Declarations::parse_in(&text, node.location, base, &mut Diagnostics::default(), old);
        let mut after = Declarations::parse_in(&text, node.location, base, diagnostics, self.dialect());
        let edited = node.restyle.inline.as_deref().cloned().unwrap_or_default();
        for refusal in after.repeat_edits(&before, &edited, base, self.dialect()) {
            diagnostics.report(refusal.at(node.location));
        }
        self.replace_inline(id, after)
    }
}
