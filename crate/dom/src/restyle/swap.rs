//! Giving a document other style sheets while its elements stay.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Diagnostic, Diagnostics};
use footlight_style::RuleSet;

use super::Stale;
use crate::{DocumentLoad, Dom};

impl Dom {
    /// Styles the document at `root` with the sheets that `load` has gathered, unless `is_sound` refuses what has been
    /// `found` once they are read. Nothing transitions to the new rules. Says whether they were taken.
    pub fn swap_sheets(
        &mut self,
        root: NodeId,
        load: &DocumentLoad,
        found: &mut Diagnostics,
        is_sound: &dyn Fn(&[Diagnostic]) -> bool,
    ) -> bool {
        let Some(old) = self.document_mut(root).map(|document| std::mem::take(&mut document.style)) else {
            return false;
        };
        self.on_document_created(root, load.sheets(), found);
        let Some(document) = self.document_mut(root) else { return false };
        if !is_sound(found.as_slice()) {
            document.style = old;
            return false;
        }
        let new = document.style.rules.clone();
        self.forget_rules(root, [&old.rules, &new], &Rc::default());
        self.mark_stale(root, Stale::MATCH_ALL | Stale::COMPUTE_ALL | Stale::REFRESH);
        true
    }

    /// An element that had no rules starts no transition, and one that had no animations starts its own afresh.
    fn forget_rules(&mut self, id: NodeId, sets: [&RuleSet; 2], none: &Rc<footlight_style::Declarations>) {
        let Some(node) = self.nodes.get_mut(id).filter(|node| node.restyle.rules.is_some()) else { return };
        node.restyle.rules = Some(none.clone());
        let was_edited = |name| {
            let [old, new] = sets.map(|rules| rules.keyframes(name).map(|keyframes| &keyframes.frames));
            old != new
        };
        if node.style.animation.iter().any(|animation| was_edited(animation.name)) {
            Rc::make_mut(&mut node.style).animation = Default::default();
        }
        self.for_each_below(id, |dom, below| dom.forget_rules(below, sets, none));
    }
}
