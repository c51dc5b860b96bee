//! The hooks that the tree calls after a change, which mark the elements that may now match other rules.

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::{ContentPiece, Feature, Invalidation, Reach};
use smallvec::SmallVec;

use super::Stale;
use super::matching::Structure;
use crate::{Dom, Node};

impl Dom {
    /// An element or part was connected, new or moved, with its whole subtree.
    pub(crate) fn on_inserted(&mut self, id: NodeId) {
        // Marks left from before it was disconnected would keep it out of the queue.
        if let Some(node) = self.nodes.get_mut(id) {
            node.restyle.stale = Stale::empty();
        }
        // A parent that has never been styled is waiting for that, with all that is in it.
        if self.parent(id).and_then(|parent| self.get(parent)).is_none_or(|parent| parent.restyle.rules.is_some()) {
            self.mark_stale(id, Stale::MATCH_ALL | Stale::COMPUTE_ALL);
        }
    }

    /// A connected element gained or lost children. That matters only where matching has asked about them.
    pub(crate) fn on_children_changed(&mut self, id: NodeId) {
        let Some(node) = self.get(id) else { return };
        let (asked, outer) = (node.restyle.structure.get(), node.parent.unwrap_or(id));
        for (question, element, stale) in [
            (Structure::ORDER_FOR_CHILDREN, id, Stale::MATCH_CHILDREN),
            (Structure::ORDER_FOR_DESCENDANTS, id, Stale::MATCH_BELOW),
            (Structure::EMPTY_FOR_ITSELF, id, Stale::MATCH),
            (Structure::EMPTY_FOR_OTHERS, outer, Stale::MATCH_BELOW),
        ] {
            if asked.contains(question) {
                self.mark_stale(element, stale);
            }
        }
    }

    pub(crate) fn on_id_changed(&mut self, element: NodeId, old: Atom, new: Atom) {
        self.invalidate(element, Feature::Id(old));
        self.invalidate(element, Feature::Id(new));
    }

    pub(crate) fn on_class_changed(&mut self, element: NodeId, class: Atom) {
        self.invalidate(element, Feature::Class(class));
    }

    pub(crate) fn on_pseudo_class_changed(&mut self, element: NodeId, name: Atom) {
        self.invalidate(element, Feature::PseudoClass(name));
    }

    /// Any attribute, `id`, `class` and `style` included.
    pub(crate) fn on_attribute_changed(&mut self, element: NodeId, name: Atom) {
        self.invalidate(element, Feature::Attribute(name));
        for generated in self.get(element).map(Node::generated_boxes).into_iter().flatten().flatten() {
            let is_shown = |piece: &ContentPiece| matches!(*piece, ContentPiece::Attribute(shown, _) if shown == name);
            if self.style(generated).content.iter().any(is_shown) {
                self.mark_stale(generated, Stale::COMPUTE);
            }
        }
    }

    fn invalidate(&mut self, id: NodeId, feature: Feature) {
        // An element that has never been styled is waiting for that, with all that its features can affect: its
        // subtree, and any siblings that ask about order.
        let Some(node) = self.get(id).filter(|node| node.connected && node.restyle.rules.is_some()) else { return };
        let Some(rules) = self.document(id).map(|document| document.style.rules.clone()) else { return };
        let siblings = node.parent.map(|parent| (parent, node.index() + 1));
        let list = if node.is_part() { Self::parts } else { Self::children };

        for group in rules.invalidations(feature).chunk_by(|a, b| a.reach == b.reach) {
            let Some(node) = self.get(id) else { return };
            let applies = |entry: &&Invalidation| entry.guard.is_none_or(|guard| node.has_feature(guard));
            let targets = Targets(group.iter().filter(applies).map(|entry| entry.target).collect());
            match (group[0].reach, siblings) {
                _ if targets.0.is_empty() => {}
                (Reach::Itself, _) => self.mark_stale(id, Stale::MATCH),
                (Reach::Descendants, _) => self.mark_descendants(id, &targets),
                (reach, Some((parent, first))) => {
                    for index in first..list(self, parent).len() {
                        let sibling = list(self, parent)[index];
                        match reach {
                            Reach::LaterSiblings => self.mark_target(sibling, &targets),
                            _ => self.mark_descendants(sibling, &targets),
                        }
                    }
                }
                (_, None) => {}
            }
        }
    }

    fn mark_target(&mut self, id: NodeId, targets: &Targets) {
        if targets.is_any() || self.get(id).is_some_and(|node| targets.name(node)) {
            self.mark_stale(id, Stale::MATCH);
        }
    }

    fn mark_descendants(&mut self, id: NodeId, targets: &Targets) {
        if targets.is_any() {
            return self.mark_stale(id, Stale::MATCH_BELOW);
        }
        let mut found = SmallVec::new();
        self.get(id).inspect(|node| self.find_below(node, targets, &mut found));
        found.into_iter().for_each(|id| self.mark_stale(id, Stale::MATCH));
    }

    /// Generated boxes are left out: they are matched with their element.
    fn find_below(&self, node: &Node, targets: &Targets, found: &mut SmallVec<[NodeId; 8]>) {
        for &id in node.children().iter().chain(node.parts()) {
            if let Some(below) = self.get(id).filter(|below| !below.is_text()) {
                if targets.name(below) {
                    found.push(id);
                }
                self.find_below(below, targets, found);
            }
        }
    }
}

/// The names of the elements that a change can affect, in order. `None` stands for every element.
struct Targets(SmallVec<[Option<Feature>; 8]>);

impl Targets {
    #[inline]
    fn name(&self, node: &Node) -> bool {
        let mut found = false;
        node.for_each_name(|name| found |= self.0.binary_search(&Some(name)).is_ok());
        found
    }

    fn is_any(&self) -> bool {
        self.0.first() == Some(&None)
    }
}
