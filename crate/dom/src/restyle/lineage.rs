//! Lets the elements of one restyle share their matching.
//!
//! An element's *lineage* is its tag, id, classes and pseudo-classes, and those of each ancestor. Most selectors ask for
//! nothing else, so they are tried once for each lineage: the thousand rows of a list have a handful.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_style::{AncestorFilter, Declarations, Feature, Matches, RuleSet};
use rustc_hash::FxHashMap;

use crate::{Dom, Node};

/// How many lineages' worth of memory is kept between restyles.
const KEPT: usize = 256;

/// Names a lineage, until the table is cleared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LineageId(u32);

/// What holds for every element of a lineage.
#[derive(Default)]
pub(super) struct Lineage {
    /// Its own names too.
    pub names: AncestorFilter,
    pub candidates: Option<Matches>,
    /// What its rules declare, if they are the same for every such element.
    pub declared: Option<Rc<Declarations>>,
}

/// The lineages met in one document.
#[derive(Default)]
pub(super) struct Lineages {
    /// A trie: each lineage is a shorter one and one more feature. Each element starts with its tag.
    longer: FxHashMap<(Option<LineageId>, Feature), LineageId>,
    all: Vec<Lineage>,
    /// The last that was traced from the root. Siblings tend to be restyled together.
    traced: Option<(NodeId, LineageId)>,
}

impl Lineages {
    pub fn clear(&mut self) {
        self.longer.clear();
        self.all.clear();
        self.traced = None;
        if self.all.capacity() > KEPT {
            *self = Self::default();
        }
    }

    pub fn get(&mut self, id: LineageId) -> &mut Lineage {
        &mut self.all[id.0 as usize]
    }

    /// The lineage of an element, given that of its parent if it is at hand. A generated box has its element's.
    pub fn of(&mut self, dom: &Dom, node: &Node, parent: Option<LineageId>, rules: &RuleSet) -> LineageId {
        let parent = parent.or_else(|| self.of_id(dom, node.parent?, rules));
        if let Some(parent) = parent.filter(|_| node.is_generated()) {
            return parent;
        }
        let mut lineage = self.extend(parent, Feature::Tag(node.tag));
        if !node.id.is_empty() && rules.tests_id(node.id) {
            lineage = self.extend(Some(lineage), Feature::Id(node.id));
        }
        for &class in node.classes() {
            lineage = self.extend(Some(lineage), Feature::Class(class));
        }
        for &name in node.pseudo_classes() {
            lineage = self.extend(Some(lineage), Feature::PseudoClass(name));
        }
        lineage
    }

    fn of_id(&mut self, dom: &Dom, id: NodeId, rules: &RuleSet) -> Option<LineageId> {
        if self.traced.is_none_or(|(traced, _)| traced != id) {
            self.traced = Some((id, self.of(dom, dom.get(id)?, None, rules)));
        }
        self.traced.map(|(_, lineage)| lineage)
    }

    fn extend(&mut self, shorter: Option<LineageId>, feature: Feature) -> LineageId {
        if let Some(&known) = self.longer.get(&(shorter, feature)) {
            return known;
        }
        let mut names = shorter.map(|shorter| self.get(shorter).names).unwrap_or_default();
        names.insert(feature);
        let id = LineageId(self.all.len() as u32);
        self.all.push(Lineage { names, ..Lineage::default() });
        self.longer.insert((shorter, feature), id);
        id
    }
}
