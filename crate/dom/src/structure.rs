//! Changing the shape of the tree: creating, inserting, moving and removing nodes.
//!
//! A public call checks everything first, so one that fails changes nothing. It then tells restyling and the damage
//! queue, once for each subtree and not for each node.

use compact_str::CompactString;
use footlight_layout::NodeId;
use footlight_project::{Atom, Location};
use footlight_style::Damage;
use smallvec::SmallVec;

use crate::markup::check_name;
use crate::{Document, Dom, DomError, Node, NodeKind};

/// What a change to its children or parts does to an element.
pub(crate) const CHILDREN_CHANGED: Damage = Damage::LAYOUT.union(Damage::PAINT).union(Damage::STACKING);

impl Dom {
    /// Makes an element in the document that owns `node`. It is detached until it is inserted.
    pub fn create_element(&mut self, node: NodeId, tag: &str) -> Result<NodeId, DomError> {
        let root = self.node(node)?.root;
        check_name(tag)?;
        self.check_room()?;
        let element = self.new_node(NodeKind::Element, Atom::lowercase(tag), root, Location::default());
        let element = self.nodes.insert(element);
        self.document_mut(element).ok_or(DomError::Stale)?.detached.push(element);
        Ok(element)
    }

    /// Puts `child` into `parent`, before `before` or else last. A child that has a place already is moved.
    pub fn insert(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) -> Result<(), DomError> {
        self.check_insertion(parent, child, before)?;
        if before == Some(child) {
            return Ok(());
        }
        self.unlink(child);
        self.disconnect(child);

        let index = before.and_then(|before| self.get(before)).map_or(self.children(parent).len(), Node::index);
        let holder = self.nodes.get_mut(parent).ok_or(DomError::Stale)?;
        holder.children.insert(index, child);
        let (root, connected) = (holder.root, holder.connected);
        self.nodes.get_mut(child).ok_or(DomError::Stale)?.parent = Some(parent);
        self.renumber(parent, index);
        self.adopt(child, root, connected);
        self.announce_children(parent, index..index + 1);
        Ok(())
    }

    fn check_insertion(&self, parent: NodeId, child: NodeId, before: Option<NodeId>) -> Result<(), DomError> {
        self.check_element(parent)?;
        let node = self.node(child)?;
        let is_child = |id| self.get(id).is_some_and(|node| node.parent == Some(parent) && !node.is_part());
        if node.is_part() || node.is_generated() {
            Err(DomError::NotAnElement)
        } else if node.root == child {
            Err(DomError::Root)
        } else if !before.is_none_or(is_child) {
            Err(DomError::NotAChild)
        } else if self.self_and_ancestors(parent).any(|ancestor| ancestor == child) {
            Err(DomError::Cycle)
        } else if self.depth(parent) + self.levels_of_elements(child) > Self::MAX_DEPTH {
            Err(DomError::TooDeep)
        } else {
            Ok(())
        }
    }

    /// Destroys a node and all that is in it. Removing a root removes its document.
    pub fn remove(&mut self, id: NodeId) -> Result<(), DomError> {
        self.node(id)?;
        self.unlink(id);
        self.destroy(id);
        for detached in self.documents.remove(&id).map(|document| document.detached).unwrap_or_default() {
            self.destroy(detached);
        }
        Ok(())
    }

    /// Replaces an element's content with literal text.
    pub fn set_text(&mut self, element: NodeId, text: &str) -> Result<(), DomError> {
        if self.holds_source(element) {
            return self.set_only_run(element, &crate::markup::encode_xml(text));
        }
        self.set_only_run(element, text)
    }

    /// Whether the node is an `<svg>`, whose runs of text are SVG markup, kept as it was written.
    pub(crate) fn holds_source(&self, id: NodeId) -> bool {
        self.get(id).is_some_and(|node| node.tag == Atom::SVG)
    }

    /// Makes `text` all of an element's content. A lone text child is rewritten in place.
    pub(crate) fn set_only_run(&mut self, element: NodeId, text: &str) -> Result<(), DomError> {
        self.check_element(element)?;
        if let &[only] = self.children(element)
            && self.get(only).is_some_and(|node| node.is_text() && !text.is_empty())
        {
            return self.set_run(only, text);
        }
        if text.is_empty() && self.children(element).is_empty() {
            return Ok(());
        }
        self.check_room()?;
        self.replace_children(element, |dom| {
            if !text.is_empty() {
                dom.append(element, Atom::TEXT_NODE, text, Location::default());
            }
        });
        Ok(())
    }

    /// Rewrites a run of text in place.
    pub fn set_run(&mut self, run: NodeId, text: &str) -> Result<(), DomError> {
        let node = self.nodes.get_mut(run).filter(|node| node.is_text()).ok_or(DomError::Stale)?;
        node.has_expressions = false;
        node.drop_source(Atom::TEXT_NODE);
        if node.text != text {
            node.text.clear();
            node.text.push_str(text);
            self.damage(run, Damage::LAYOUT | Damage::PAINT);
        }
        Ok(())
    }

    /// Gives `owner` a generated part, after those that it has.
    pub fn add_part(&mut self, owner: NodeId, tag: Atom) -> Result<NodeId, DomError> {
        let holder = self.node(owner)?;
        let part = Node {
            parent: Some(owner),
            connected: holder.connected,
            index: holder.parts().len() as u32,
            ..self.new_node(NodeKind::Part, tag, holder.root, holder.location)
        };
        let part = self.nodes.insert(part);
        let holder = self.nodes.get_mut(owner).ok_or(DomError::Stale)?;
        holder.extras_mut().parts.push(part);
        if holder.connected {
            self.damage(owner, CHILDREN_CHANGED);
            self.on_inserted(part);
        }
        Ok(part)
    }

    /// Destroys the element's children, lets `fill` append others, and announces the change.
    pub(crate) fn replace_children(&mut self, element: NodeId, fill: impl FnOnce(&mut Self)) {
        let Some(node) = self.nodes.get_mut(element) else { return };
        // Slots are reused last freed first, so this order lays the new nodes out as the old ones were.
        for child in std::mem::take(&mut node.children).into_iter().rev() {
            self.destroy(child);
        }
        fill(self);
        self.announce_children(element, 0..self.children(element).len());
    }

    /// Tells restyling and the damage queue that `parent`'s children changed, and which of them are new.
    pub(crate) fn announce_children(&mut self, parent: NodeId, new: std::ops::Range<usize>) {
        self.outdate_rendered_children(parent);
        if !self.get(parent).is_some_and(Node::is_connected) {
            return;
        }
        self.damage(parent, CHILDREN_CHANGED);
        for index in new {
            let child = self.children(parent)[index];
            if self.get(child).is_some_and(|child| !child.is_text()) {
                self.on_inserted(child);
            }
        }
        self.on_children_changed(parent);
        self.tell_watcher(parent);
    }

    /// A node that belongs nowhere yet.
    #[inline]
    pub(crate) fn new_node(&self, kind: NodeKind, tag: Atom, root: NodeId, location: Location) -> Node {
        Node {
            kind,
            tag,
            id: Atom::EMPTY,
            classes: SmallVec::new(),
            text: CompactString::const_new(""),
            has_expressions: false,
            location,
            root,
            connected: false,
            parent: None,
            children: SmallVec::new(),
            index: 0,
            element_index: 0,
            style: self.initial_style.clone(),
            restyle: Default::default(),
            damage: Damage::empty(),
            is_listed: false,
            extras: None,
        }
    }

    /// Adds a last child, unannounced: an element, or with [`Atom::TEXT_NODE`] a run of `text`.
    #[inline]
    pub(crate) fn append(&mut self, parent: NodeId, tag: Atom, text: &str, location: Location) -> Option<NodeId> {
        let holder = self.get(parent)?;
        let kind = if tag == Atom::TEXT_NODE { NodeKind::Text } else { NodeKind::Element };
        let mut node = self.new_node(kind, tag, holder.root, location);
        (node.parent, node.connected, node.text) = (Some(parent), holder.connected, text.into());
        (node.index, node.element_index) = (holder.children.len() as u32, self.elements_among(&holder.children));
        let watched = node.connected && self.watched_tags.contains(&tag);
        node.is_listed = watched;
        let id = self.nodes.insert(node);
        self.nodes.get_mut(parent)?.children.push(id);
        if watched {
            self.watched.push(id);
        }
        Some(id)
    }

    /// Takes a node out of the list that holds it: its parent's, or its document's detached nodes.
    fn unlink(&mut self, id: NodeId) {
        let Some(node) = self.nodes.get_mut(id) else { return };
        let (index, is_part, is_generated) = (node.index(), node.is_part(), node.is_generated());
        let Some((parent, holder)) = node.parent.take().and_then(|parent| Some((parent, self.nodes.get_mut(parent)?)))
        else {
            self.document_mut(id).into_iter().for_each(|document| document.detached.retain(|&other| other != id));
            return;
        };
        if is_generated {
            self.place_generated(parent, index, None);
        } else if is_part {
            holder.extras_mut().parts.remove(index);
            for (index, part) in holder.extras_mut().parts.clone().into_iter().enumerate() {
                self.nodes.get_mut(part).into_iter().for_each(|part| part.index = index as u32);
            }
            self.damage(parent, CHILDREN_CHANGED);
        } else {
            holder.children.remove(index);
            self.renumber(parent, index);
            self.announce_children(parent, 0..0);
        }
    }

    /// Corrects the indices of `parent`'s children from `first` on.
    pub(crate) fn renumber(&mut self, parent: NodeId, first: usize) {
        let mut elements = self.elements_among(&self.children(parent)[..first]);
        for index in first..self.children(parent).len() {
            let child = self.children(parent)[index];
            let Some(child) = self.nodes.get_mut(child) else { continue };
            (child.index, child.element_index) = (index as u32, elements);
            elements += u32::from(!child.is_text());
        }
    }

    /// Frees an unlinked subtree, last node first.
    fn destroy(&mut self, id: NodeId) {
        let Some(node) = self.nodes.get_mut(id) else { return };
        if node.extras.is_some() {
            let (generated, parts) = (node.generated_boxes(), std::mem::take(&mut node.extras_mut().parts));
            generated.into_iter().flatten().for_each(|each| self.destroy(each));
            parts.iter().rev().for_each(|&part| self.destroy(part));
        }
        for index in (0..self.children(id).len()).rev() {
            self.destroy(self.children(id)[index]);
        }
        if let Some(Node { connected: true, root, id: name, .. }) = self.nodes.remove(id) {
            self.report_removed(id, root, name);
        }
    }

    /// Takes an unlinked subtree out of its document, and keeps it.
    fn disconnect(&mut self, id: NodeId) {
        let Some(node) = self.nodes.get_mut(id).filter(|node| node.connected) else { return };
        node.connected = false;
        let (root, name) = (node.root, node.id);
        self.report_removed(id, root, name);
        self.for_each_below(id, Self::disconnect);
    }

    fn report_removed(&mut self, id: NodeId, root: NodeId, name: Atom) {
        if !name.is_empty() {
            self.documents.get_mut(&root).into_iter().for_each(|document| document.unregister_id(name, id));
        }
        self.removed.push(id);
    }

    /// Hands a disconnected subtree to the document at `root`.
    fn adopt(&mut self, id: NodeId, root: NodeId, connected: bool) {
        let Some(node) = self.nodes.get_mut(id) else { return };
        (node.root, node.connected) = (root, connected);
        let name = node.id;
        if connected && !name.is_empty() {
            self.documents.get_mut(&root).into_iter().for_each(|document| document.register_id(name, id));
        }
        self.damage(id, Damage::all());
        self.tell_watcher(id);
        self.for_each_below(id, |dom, below| dom.adopt(below, root, connected));
    }

    /// Visits a node's children, parts and generated boxes, which `visit` must leave in place.
    #[inline]
    pub(crate) fn for_each_below(&mut self, id: NodeId, mut visit: impl FnMut(&mut Self, NodeId)) {
        let Some(node) = self.get(id) else { return };
        let (children, has_extras) = (node.children.len(), node.extras.is_some());
        for index in 0..children {
            visit(self, self.children(id)[index]);
        }
        if has_extras {
            for index in 0..self.parts(id).len() {
                visit(self, self.parts(id)[index]);
            }
            self.get(id).map(Node::generated_boxes).into_iter().flatten().flatten().for_each(|each| visit(self, each));
        }
    }

    /// How many ancestors a node has.
    pub(crate) fn depth(&self, id: NodeId) -> usize {
        self.self_and_ancestors(id).skip(1).count()
    }

    fn levels_of_elements(&self, id: NodeId) -> usize {
        let below = self.children(id).iter().map(|&child| self.levels_of_elements(child)).max();
        usize::from(self.get(id).is_some_and(|node| !node.is_text())) + below.unwrap_or(0)
    }

    pub(crate) fn document_mut(&mut self, node: NodeId) -> Option<&mut Document> {
        self.documents.get_mut(&self.nodes.get(node)?.root)
    }

    /// Of parts, only those of a select hold content as elements do.
    pub(crate) fn check_element(&self, id: NodeId) -> Result<(), DomError> {
        let node = self.node(id)?;
        let holds_content = node.kind == NodeKind::Element || matches!(node.tag, Atom::SELECTBOX | Atom::SELECTVALUE);
        if holds_content { Ok(()) } else { Err(DomError::NotAnElement) }
    }

    pub(crate) fn check_room(&self) -> Result<(), DomError> {
        if self.nodes.len() < Self::MAX_NODES { Ok(()) } else { Err(DomError::TooManyNodes) }
    }
}
