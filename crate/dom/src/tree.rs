//! The arena that holds every document's nodes, and the ways to read it.
//!
//! Invariants: a node's parent, children and parts exist and point back at it; no node lies deeper than
//! [`Dom::MAX_DEPTH`] plus a widget's few levels of parts, so walks may recurse. Reading with a stale id gives
//! nothing, never a panic.

use std::rc::Rc;

use footlight_layout::{Axis, Content, NodeId, Styled, Tree};
use footlight_project::{Atom, PassingNames};
use footlight_style::{ComputedStyle, StyleError};
use footlight_text::Direction;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use crate::restyle::Restyler;
use crate::translation::Translator;
use crate::{Document, Node};

/// Every document of a runtime, and all their nodes.
#[derive(Default)]
pub struct Dom {
    pub(crate) nodes: SlotMap<NodeId, Node>,
    /// By root.
    pub(crate) documents: FxHashMap<NodeId, Document>,
    pub(crate) damaged: Vec<NodeId>,
    pub(crate) removed: Vec<NodeId>,
    pub(crate) watched_tags: Vec<Atom>,
    pub(crate) watched: Vec<NodeId>,
    /// `None` unless edits are logged.
    pub(crate) edited: Option<rustc_hash::FxHashSet<NodeId>>,
    /// What a node has until it is styled.
    pub(crate) initial_style: Rc<ComputedStyle>,
    pub(crate) restyler: Restyler,
    pub(crate) translator: Translator,
    /// Where the ids and classes of nodes come from.
    pub(crate) names: PassingNames,
    /// Whether any element has ever had a `dir`.
    pub(crate) has_directions: bool,
}

/// A call that the tree refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DomError {
    /// The id names no node.
    #[error("the element no longer exists")]
    Stale,
    /// The node is text or a generated part, where an element is needed.
    #[error("the node is not an ordinary element")]
    NotAnElement,
    /// A root can't be put anywhere.
    #[error("a document's body can't be moved")]
    Root,
    /// The new parent is the element itself, or inside it.
    #[error("an element can't be put inside itself")]
    Cycle,
    /// The sibling to insert before has another parent.
    #[error("the element to insert before is not a child of that parent")]
    NotAChild,
    /// The result would pass [`Dom::MAX_DEPTH`].
    #[error("elements can't be nested more than {} deep", Dom::MAX_DEPTH)]
    TooDeep,
    /// The result would pass [`Dom::MAX_NODES`].
    #[error("a runtime holds at most {} nodes", Dom::MAX_NODES)]
    TooManyNodes,
    /// The name of a tag, attribute or class could not be written in markup.
    #[error("{0:?} is not a valid name")]
    InvalidName(String),
    /// A property, value or selector could not be read.
    #[error(transparent)]
    Style(#[from] StyleError),
}

impl Dom {
    /// The most ancestors that an element can have.
    pub const MAX_DEPTH: usize = 200;
    /// The most elements and texts in all documents together.
    pub const MAX_NODES: usize = 1_000_000;

    /// The node, unless it has been removed.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id)
    }

    /// The node, or [`DomError::Stale`].
    pub fn node(&self, id: NodeId) -> Result<&Node, DomError> {
        self.get(id).ok_or(DomError::Stale)
    }

    /// How many nodes there are, parts and detached ones included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The document that owns a node.
    pub fn document(&self, node: NodeId) -> Option<&Document> {
        self.documents.get(&self.get(node)?.root)
    }

    /// The root of each document, in no particular order.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.documents.keys().copied()
    }

    /// The node's parent; for a part, its owner.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.get(id)?.parent
    }

    /// The node's elements and texts in document order, without parts.
    #[inline]
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self.get(id).map_or(&[], Node::children)
    }

    /// How many of the node's children are elements.
    pub fn element_count(&self, id: NodeId) -> usize {
        self.elements_among(self.children(id)) as usize
    }

    /// How many elements there are among a node's first few children, which the last of them knows.
    #[inline]
    pub(crate) fn elements_among(&self, first_children: &[NodeId]) -> u32 {
        let last = first_children.last().and_then(|&last| self.get(last));
        last.map_or(0, |last| last.element_index + u32::from(!last.is_text()))
    }

    /// The node's generated parts.
    #[inline]
    pub fn parts(&self, id: NodeId) -> &[NodeId] {
        self.get(id).map_or(&[], Node::parts)
    }

    /// The node's generated part with this tag.
    pub fn part(&self, owner: NodeId, tag: Atom) -> Option<NodeId> {
        self.parts(owner).iter().copied().find(|&part| self.get(part).is_some_and(|part| part.tag == tag))
    }

    /// The node's style as of the last restyle. A text node has its parent's.
    #[inline]
    pub fn style(&self, id: NodeId) -> &Rc<ComputedStyle> {
        let styled = self.get(id).and_then(|node| if node.is_text() { self.get(node.parent?) } else { Some(node) });
        styled.map_or(&self.initial_style, |node| &node.style)
    }

    /// The node, its parent, and so on up.
    pub fn self_and_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.get(id).map(|_| id), |&id| self.parent(id))
    }

    /// The elements and texts inside a node, in document order, without parts.
    pub fn descendants(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.children(top).first().copied(), move |&id| self.next_within(id, top))
    }

    /// The node after `id` in document order, while that is inside `top`.
    fn next_within(&self, id: NodeId, top: NodeId) -> Option<NodeId> {
        let (mut holder, mut node, mut next) = (id, self.get(id)?, 0);
        while next >= node.children.len() {
            (holder, next) = (node.parent.filter(|_| holder != top)?, node.index() + 1);
            node = self.get(holder)?;
        }
        Some(node.children[next])
    }

    /// The connected element with this id in the document that owns `node`.
    pub fn element_by_id(&self, node: NodeId, id: &str) -> Option<NodeId> {
        match &self.document(node)?.ids.get(&Atom::find(id)?)?[..] {
            &[only] => Some(only),
            several => self.first_breadth_first(several),
        }
    }

    /// RmlUi searches level by level, so of two elements with one id the shallower wins, and then the earlier.
    fn first_breadth_first(&self, candidates: &[NodeId]) -> Option<NodeId> {
        candidates.iter().copied().min_by_key(|&candidate| {
            let mut path: Vec<_> = self.self_and_ancestors(candidate).map(|id| self.get(id).map(Node::index)).collect();
            path.reverse();
            (path.len(), path)
        })
    }

    /// All the text inside a node, joined.
    pub fn text(&self, id: NodeId) -> String {
        let nodes = std::iter::once(id).chain(self.descendants(id)).filter_map(|id| self.get(id));
        let is_source = |node: &Node| node.parent().is_some_and(|parent| self.holds_source(parent));
        nodes
            .map(|node| if is_source(node) { crate::decode_entities(node.text()) } else { node.text().into() })
            .collect()
    }
}

impl Tree for Dom {
    #[inline]
    fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.parent(node)
    }

    fn node(&self, id: NodeId) -> Styled<'_> {
        let Some(node) = self.get(id) else {
            return Styled { id, style: &self.initial_style, content: Content::Children, children: &[] };
        };
        if node.is_text() {
            return Styled { id, style: self.style(id), content: Content::Text(&node.text), children: &[] };
        }
        let content = match node.tag {
            Atom::BR => Content::LineBreak,
            _ => node.intrinsic().map_or(Content::Children, Content::Replaced),
        };
        // The text in an `<svg>` is its source.
        let children = if node.tag == Atom::SVG { &[] } else { node.rendered_children() };
        Styled { id, style: &node.style, content, children }
    }

    fn style(&self, node: NodeId) -> &ComputedStyle {
        self.style(node)
    }

    fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    #[inline]
    fn direction(&self, node: NodeId) -> Direction {
        self.direction(node)
    }

    fn own_direction(&self, node: NodeId) -> Option<Direction> {
        self.own_direction(node)
    }

    fn scrollbar(&self, node: NodeId, axis: Axis) -> Option<NodeId> {
        self.part(node, if axis == Axis::X { Atom::SCROLLBARHORIZONTAL } else { Atom::SCROLLBARVERTICAL })
    }

    fn span(&self, node: NodeId, axis: Axis) -> Option<usize> {
        let span = self.get(node).filter(|node| node.extras.is_some()).and_then(|node| match axis {
            Axis::X => node.number_attribute(Atom::COLSPAN).or_else(|| node.number_attribute(Atom::SPAN)),
            Axis::Y => node.number_attribute(Atom::ROWSPAN),
        });
        span.map(|span| span as usize)
    }
}
