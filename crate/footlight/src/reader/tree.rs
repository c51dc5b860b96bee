//! The tree as it was last told, and the queue of nodes to look at again.
//!
//! Invariants: an entry's parent has an entry, unless it is a root. A node is queued when it changes itself, or when a
//! [`Source`] does that its description was read from; so the work follows the change, and not the document's size.

use std::collections::VecDeque;

use footlight_dom::{Changes, Dom, Node as DomNode, NodeId};
use footlight_layout::Layout;
use footlight_project::Atom;
use footlight_style::Damage;
use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{Describer, Inside, is_exposed};
use super::{Change, Id, Node, Role, Update};
use crate::Runtime;

/// Something that one node's description reads of others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// A node's text, attributes and list of children, and whether it shows.
    Content(NodeId),
    /// Its box, transform and scroll offset.
    Place(NodeId),
    /// Which labels are `for` this id.
    Labels(Atom),
    /// Which elements have come by this id.
    Id(Atom),
}

/// The labels in the tree, by their `for`.
pub(super) type Labels = FxHashMap<Atom, Vec<NodeId>>;

#[derive(Default)]
struct Entry {
    node: Node,
    parent: Option<NodeId>,
    inside: Inside,
    sources: Vec<Source>,
    label_for: Option<Atom>,
    is_queued: bool,
    /// Its children must be listed again.
    has_stale_children: bool,
    was_described: bool,
    /// What the update under way is to say of it.
    news: Option<Change>,
}

#[derive(Default)]
pub(crate) struct Tree {
    entries: FxHashMap<NodeId, Entry>,
    readers: FxHashMap<Source, FxHashSet<NodeId>>,
    labels: Labels,
    queue: VecDeque<NodeId>,
    roots: Vec<NodeId>,
    modal: Option<NodeId>,
    focus: Option<Id>,
    removed: Vec<Id>,
    has_new_roots: bool,
    visited: usize,
}

/// Noticing changes, which only queues work.
impl Tree {
    /// Takes in what styling and edits did to the tree.
    pub fn notice_damage(&mut self, dom: &Dom, layout: &Layout, changes: &Changes) {
        for &id in &changes.removed {
            self.wake(Source::Content(id));
            self.forget(id);
        }
        for &(id, damage) in &changes.damaged {
            let is_text = dom.get(id).is_some_and(DomNode::is_text);
            let may_appear = damage.intersects(Damage::STACKING | Damage::VISIBILITY);
            if may_appear && damage.contains(Damage::LAYOUT) {
                self.enqueue(id, true);
            }
            if may_appear || is_text {
                self.notice_content(dom, layout, id);
            }
            if damage.intersects(Damage::LAYOUT | Damage::TRANSFORM | Damage::CLIP) {
                self.notice_place(id);
            }
        }
    }

    /// Takes in what layout did.
    pub fn notice_boxes(&mut self, dom: &Dom, layout: &Layout) {
        for &(id, _) in layout.changes() {
            self.notice_place(id);
            self.notice_exposure(dom, layout, id);
        }
    }

    /// Takes in the edits that leave no damage, such as those of attributes.
    pub fn notice_edits(&mut self, dom: &mut Dom, layout: &Layout) {
        for id in dom.take_edits() {
            self.notice_content(dom, layout, id);
        }
    }

    fn notice_content(&mut self, dom: &Dom, layout: &Layout, id: NodeId) {
        self.enqueue(id, false);
        self.wake(Source::Content(id));
        dom.get(id).inspect(|node| self.wake(Source::Id(node.id())));
        self.notice_exposure(dom, layout, id);
    }

    fn notice_place(&mut self, id: NodeId) {
        self.enqueue(id, false);
        self.wake(Source::Place(id));
    }

    /// A node that comes or goes changes its parent's list.
    fn notice_exposure(&mut self, dom: &Dom, layout: &Layout, id: NodeId) {
        let Some(parent) = dom.get(id).filter(|node| !node.is_part()).and_then(DomNode::parent) else { return };
        let is_listing = |entry: &Entry| entry.inside == Inside::Children && !entry.has_stale_children;
        if self.entries.get(&parent).is_some_and(is_listing)
            && is_exposed(dom, layout, id) != self.entries.contains_key(&id)
        {
            self.enqueue(parent, true);
        }
    }

    fn wake(&mut self, source: Source) {
        for reader in self.readers.remove(&source).unwrap_or_default() {
            self.enqueue(reader, false);
        }
    }

    fn enqueue(&mut self, id: NodeId, has_stale_children: bool) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        entry.has_stale_children |= has_stale_children;
        if !std::mem::replace(&mut entry.is_queued, true) {
            self.queue.push_back(id);
        }
    }

    /// Takes a node out, with all that is in it.
    fn forget(&mut self, id: NodeId) {
        self.set_label(id, None);
        self.set_sources(id, Vec::new());
        let Some(entry) = self.entries.remove(&id) else { return };
        self.removed.push(Id::of(id));
        entry.parent.inspect(|&parent| self.enqueue(parent, true));
        self.roots.retain(|&root| root != id);
        self.has_new_roots |= entry.parent.is_none();
        for child in entry.node.children {
            self.forget_child(id, child.node());
        }
    }

    /// A list that is stale may name a node that has since gone to another parent.
    fn forget_child(&mut self, parent: NodeId, child: NodeId) {
        if self.entries.get(&child).is_some_and(|entry| entry.parent == Some(parent)) {
            self.forget(child);
        }
    }
}

/// Bringing the tree up to date.
impl Tree {
    pub(super) fn node(&self, id: NodeId) -> Option<&Node> {
        self.entries.get(&id).filter(|entry| entry.was_described).map(|entry| &entry.node)
    }

    pub(super) fn set_roots(&mut self, roots: Vec<NodeId>, modal: Option<NodeId>) {
        if modal != self.modal {
            [std::mem::replace(&mut self.modal, modal), modal]
                .into_iter()
                .flatten()
                .for_each(|id| self.enqueue(id, false));
        }
        if roots != self.roots {
            self.roots.clone().into_iter().filter(|old| !roots.contains(old)).for_each(|old| self.forget(old));
            roots.iter().for_each(|&root| _ = self.admit(root, None));
            (self.roots, self.has_new_roots) = (roots, true);
        }
        // Nothing announces a document's new title.
        self.roots.clone().into_iter().for_each(|root| self.enqueue(root, false));
    }

    pub(super) fn update(&mut self, runtime: &Runtime, limit: usize) -> Option<Update> {
        let mut described = Vec::new();
        while described.len() < limit.saturating_add(self.roots.len())
            && let Some(id) = self.queue.pop_front()
        {
            described.extend(self.describe(runtime, id));
        }
        let changed = Vec::from_iter(described.iter().filter_map(|id| self.entries.get_mut(id)?.news.take()));
        // A press gives any element the focus, and the nearest that a reader would stop at stands for it.
        let mut around =
            runtime.focused().into_iter().flat_map(|focused| runtime.view.dom.self_and_ancestors(focused.0));
        let focus = around.find(|&id| self.node(id).is_some_and(|node| node.role != Role::Generic)).map(Id::of);
        let has_news = std::mem::take(&mut self.has_new_roots) | (std::mem::replace(&mut self.focus, focus) != focus);
        (has_news || !(changed.is_empty() && self.removed.is_empty() && self.queue.is_empty())).then(|| Update {
            removed: std::mem::take(&mut self.removed),
            changed,
            roots: self.roots.iter().copied().map(Id::of).collect(),
            focus,
            is_complete: self.queue.is_empty(),
            visited: std::mem::take(&mut self.visited),
        })
    }

    /// Gives a node an entry, to be described in its turn. Says whether it had none.
    fn admit(&mut self, id: NodeId, parent: Option<NodeId>) -> bool {
        let is_new = self.entries.get(&id).is_none_or(|entry| entry.parent != parent);
        if is_new {
            self.forget(id);
            self.entries.insert(id, Entry { parent, ..Entry::default() });
            self.enqueue(id, true);
        }
        is_new
    }

    fn describe(&mut self, runtime: &Runtime, id: NodeId) -> Option<NodeId> {
        let dom = &runtime.view.dom;
        let entry = self.entries.get_mut(&id).filter(|entry| entry.is_queued)?;
        entry.is_queued = false;
        let mut describer = Describer { runtime, dom, labels: &self.labels, sources: Vec::new() };
        let (mut node, inside) = describer.describe(id, entry.parent, self.modal == Some(id));
        let sources = describer.sources;

        let is_new = !std::mem::replace(&mut entry.was_described, true);
        let must_list =
            std::mem::take(&mut entry.has_stale_children) | (std::mem::replace(&mut entry.inside, inside) != inside);
        let children = std::mem::take(&mut entry.node.children);
        let differs = node != entry.node;
        node.children = children;
        entry.node = node;

        self.visited += 1 + sources.len();
        self.set_sources(id, sources);
        let label = dom.get(id).filter(|node| node.tag() == Atom::LABEL);
        self.set_label(id, label.and_then(|label| label.attribute(Atom::FOR)).map(|target| Atom::new(&target)));
        let has_new_children = (must_list && self.list_children(runtime, id, inside)) || is_new;
        if differs || has_new_children {
            let news = self.entries.get_mut(&id)?.news.get_or_insert(Change { id: Id::of(id), has_new_children });
            news.has_new_children |= has_new_children;
        }
        Some(id)
    }

    /// Says whether the list differs, or has a node that was told of anew.
    fn list_children(&mut self, runtime: &Runtime, id: NodeId, inside: Inside) -> bool {
        let (dom, layout) = (&runtime.view.dom, &runtime.view.layout);
        let selectbox = dom.part(id, Atom::SELECTBOX);
        let candidates = match inside {
            Inside::Nothing => &[],
            Inside::Children => dom.rendered_children(id),
            Inside::SelectBox => selectbox.as_slice(),
        };
        self.visited += candidates.len();
        let is_listed = |child| match inside {
            Inside::Children => is_exposed(dom, layout, child) && dom.get(child).is_some_and(|node| !node.is_part()),
            _ => candidates.contains(&child),
        };
        let listed = Vec::from_iter(candidates.iter().copied().filter(|&child| is_listed(child)).map(Id::of));
        let Some(entry) = self.entries.get_mut(&id) else { return false };
        let before = std::mem::replace(&mut entry.node.children, listed.clone());
        // Forgetting a child queues its parent, which this one need not be.
        let was_queued = std::mem::replace(&mut entry.is_queued, true);
        before.iter().filter(|child| !is_listed(child.node())).for_each(|child| self.forget_child(id, child.node()));
        let admitted = listed.iter().filter(|child| self.admit(child.node(), Some(id))).count();
        if let Some(entry) = self.entries.get_mut(&id) {
            (entry.is_queued, entry.has_stale_children) = (was_queued, false);
        }
        admitted > 0 || before != listed
    }

    fn set_sources(&mut self, id: NodeId, sources: Vec<Source>) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        for source in std::mem::replace(&mut entry.sources, sources) {
            if self.readers.get_mut(&source).is_some_and(|readers| readers.remove(&id) && readers.is_empty()) {
                self.readers.remove(&source);
            }
        }
        for &source in &entry.sources {
            self.readers.entry(source).or_default().insert(id);
        }
    }

    fn set_label(&mut self, id: NodeId, target: Option<Atom>) {
        let Some(entry) = self.entries.get_mut(&id).filter(|entry| entry.label_for != target) else { return };
        if let Some(old) = std::mem::replace(&mut entry.label_for, target) {
            self.labels.entry(old).or_default().retain(|&label| label != id);
            self.wake(Source::Labels(old));
        }
        if let Some(target) = target {
            self.labels.entry(target).or_default().push(id);
            self.wake(Source::Labels(target));
        }
    }
}
