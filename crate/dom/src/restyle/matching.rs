//! The tree as selectors see it.
//!
//! While restyling, each question about the order or number of children is noted on their parent. Inserting or
//! removing a child then rematches only where some selector has asked.

use std::borrow::Cow;
use std::cell::RefCell;

use footlight_layout::NodeId;
use footlight_project::Atom;
use footlight_style::{Element, Feature, Outcome, SelectorList, Sibling, SiblingSearch};
use rustc_hash::FxHashMap;

use crate::{Dom, Node};

bitflags::bitflags! {
    /// What matching has asked about an element's children, and for whose sake.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Structure: u8 {
        const ORDER_FOR_CHILDREN = 1;
        const ORDER_FOR_DESCENDANTS = 1 << 1;
        const EMPTY_FOR_ITSELF = 1 << 2;
        const EMPTY_FOR_OTHERS = 1 << 3;
    }
}

/// What matching has learnt of siblings. It is good only while the tree and the selectors stay the same.
#[derive(Default)]
pub(super) struct SiblingMemo {
    /// Each element's place among the siblings with its tag, from the start and from the end.
    positions: RefCell<FxHashMap<NodeId, [u32; 2]>>,
    /// Where a search last began among a parent's children, and how it ended.
    searches: RefCell<FxHashMap<(SiblingSearch, NodeId), (NodeId, Outcome)>>,
    /// Whether the list at an address, in `:is()`, `:where()` or `:not()`, matches an element.
    nested: RefCell<FxHashMap<(usize, NodeId), bool>>,
}

impl SiblingMemo {
    /// All of a parent's children are counted at the first question.
    fn type_position(&self, dom: &Dom, parent: &Node, id: NodeId) -> Option<[u32; 2]> {
        let mut positions = self.positions.borrow_mut();
        if !positions.contains_key(&id) {
            let children = || parent.children.iter().filter_map(|&child| Some((child, dom.get(child)?.tag)));
            let mut counts = FxHashMap::<Atom, (u32, u32)>::default();
            children().for_each(|(_, tag)| counts.entry(tag).or_default().1 += 1);
            for (child, tag) in children() {
                let (seen, total) = counts.entry(tag).or_default();
                positions.insert(child, [*seen + 1, *total - *seen]);
                *seen += 1;
            }
        }
        positions.get(&id).copied()
    }
}

/// What stays the same while one element is matched.
pub(super) struct Matcher<'a> {
    pub dom: &'a Dom,
    pub memo: &'a SiblingMemo,
    /// The element being restyled; `None` in a query.
    pub subject: Option<&'a Node>,
    pub scope: Option<NodeId>,
}

impl Matcher<'_> {
    pub fn element(&self, id: NodeId) -> Option<Candidate<'_>> {
        Some(Candidate { matcher: self, id, node: self.dom.get(id).filter(|node| !node.is_text())? })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    matcher: &'a Matcher<'a>,
    id: NodeId,
    node: &'a Node,
}

impl<'a> Candidate<'a> {
    /// The parent among whose children this element has a place, noting that the place matters.
    fn ordering_parent(self) -> Option<&'a Node> {
        let parent = self.matcher.dom.get(self.node.parent.filter(|_| !self.node.is_part())?)?;
        if let Some(subject) = self.matcher.subject {
            let direct = subject.parent == self.node.parent;
            parent.note(if direct { Structure::ORDER_FOR_CHILDREN } else { Structure::ORDER_FOR_DESCENDANTS });
        }
        Some(parent)
    }
}

impl Element for Candidate<'_> {
    #[inline]
    fn has(self, feature: Feature) -> bool {
        self.node.has_feature(feature)
    }

    #[inline]
    fn names(self, visit: impl FnMut(Feature)) {
        self.node.for_each_name(visit);
    }

    fn attribute(&self, name: Atom) -> Option<Cow<'_, str>> {
        self.node.attribute(name)
    }

    #[inline]
    fn parent(self) -> Option<Self> {
        self.matcher.element(self.node.parent?)
    }

    fn previous_sibling(self) -> Option<Self> {
        // Parts are siblings of each other, as in `slidertrack:hover + sliderbar`.
        let siblings = match self.node.parent {
            Some(owner) if self.node.is_part() => self.matcher.dom.parts(owner),
            _ => &self.ordering_parent()?.children,
        };
        let earlier = siblings.get(..self.node.index())?;
        earlier.iter().rev().find_map(|&sibling| self.matcher.element(sibling))
    }

    fn position(self, Sibling { from_end, of_type }: Sibling) -> Option<u32> {
        let (dom, parent) = (self.matcher.dom, self.ordering_parent()?);
        Some(match (of_type, from_end) {
            (true, _) => self.matcher.memo.type_position(dom, parent, self.id)?[usize::from(from_end)],
            (false, false) => self.node.element_index + 1,
            (false, true) => dom.element_count(self.node.parent?) as u32 - self.node.element_index,
        })
    }

    fn is_empty(self) -> bool {
        if let Some(subject) = self.matcher.subject {
            let own = std::ptr::eq(subject, self.node);
            self.node.note(if own { Structure::EMPTY_FOR_ITSELF } else { Structure::EMPTY_FOR_OTHERS });
        }
        self.node.children.is_empty()
    }

    fn is_scope(self) -> bool {
        self.matcher.scope == Some(self.id)
    }

    fn remember(self, search: SiblingSearch, outcome: Outcome) {
        let Some(parent) = self.node.parent else { return };
        self.matcher.memo.searches.borrow_mut().insert((search, parent), (self.id, outcome));
    }

    fn recall(self, search: SiblingSearch) -> Option<Outcome> {
        let (start, outcome) = *self.matcher.memo.searches.borrow().get(&(search, self.node.parent?))?;
        (start == self.id).then_some(outcome)
    }

    fn once(self, list: &SelectorList, matches: &dyn Fn() -> bool) -> bool {
        let (nested, key) = (&self.matcher.memo.nested, (std::ptr::from_ref(list).addr(), self.id));
        let known = nested.borrow().get(&key).copied();
        let found = known.unwrap_or_else(matches);
        nested.borrow_mut().insert(key, found);
        found
    }
}

impl Node {
    #[inline]
    pub(super) fn has_feature(&self, feature: Feature) -> bool {
        match feature {
            Feature::Tag(tag) => self.tag == tag,
            Feature::Id(id) => self.id == id,
            Feature::Class(class) => self.has_class(class),
            Feature::PseudoClass(name) => self.has_pseudo_class(name),
            Feature::Attribute(name) => self.attribute(name).is_some(),
        }
    }

    #[inline]
    pub(super) fn for_each_name(&self, mut visit: impl FnMut(Feature)) {
        visit(Feature::Tag(self.tag));
        if !self.id.is_empty() {
            visit(Feature::Id(self.id));
        }
        self.classes.iter().for_each(|&class| visit(Feature::Class(class)));
    }

    fn note(&self, question: Structure) {
        self.restyle.structure.update(|asked| asked | question);
    }
}

impl Dom {
    /// Whether any of `selectors` matches an element. `:scope` matches `scope`.
    pub fn matches(&self, element: NodeId, selectors: &SelectorList, scope: NodeId) -> bool {
        self.matches_among(element, selectors, scope, &SiblingMemo::default())
    }

    /// The elements inside `scope` that any of `selectors` matches, in document order.
    pub fn select(&self, scope: NodeId, selectors: &SelectorList) -> impl Iterator<Item = NodeId> {
        let memo = SiblingMemo::default();
        self.descendants(scope).filter(move |&id| self.matches_among(id, selectors, scope, &memo))
    }

    fn matches_among(&self, id: NodeId, selectors: &SelectorList, scope: NodeId, memo: &SiblingMemo) -> bool {
        let matcher = Matcher { dom: self, memo, subject: None, scope: Some(scope) };
        matcher.element(id).is_some_and(|element| selectors.matches(element))
    }
}
