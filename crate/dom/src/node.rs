//! One node of the tree, as the rest of the runtime reads it. Only [`Dom`](crate::Dom) changes it.
//!
//! Thousands are built in a frame, so the usual node (a tag, a class or two, a short text) allocates nothing, and
//! what few nodes have is kept in one box apart.

use std::borrow::Cow;
use std::rc::Rc;

use compact_str::CompactString;
use footlight_layout::{Intrinsic, NodeId};
use footlight_paint::Vec2;
use footlight_project::{Atom, Location, PassingNames};
use footlight_style::{ComputedStyle, Damage};
use smallvec::SmallVec;

use crate::generated::Generated;
use crate::restyle::NodeStyle;
use crate::translation::Sources;

/// The classes of one element.
pub(crate) type Classes = SmallVec<[Atom; 2]>;

/// What a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// An element that markup or the host made.
    Element,
    /// An element that a widget generated, such as a scrollbar. Selectors match it and it has a parent, but it is
    /// not among that parent's children.
    Part,
    /// The box of an element's `::before` or `::after`. It has a parent, but is not among that parent's children.
    Generated,
    /// A run of text.
    Text,
}

/// An element, a generated part or a run of text.
pub struct Node {
    pub(crate) kind: NodeKind,
    pub(crate) tag: Atom,
    pub(crate) id: Atom,
    pub(crate) classes: Classes,
    pub(crate) text: CompactString,
    pub(crate) has_expressions: bool,
    pub(crate) location: Location,

    /// The root of the document that owns this node, connected or not.
    pub(crate) root: NodeId,
    pub(crate) connected: bool,
    pub(crate) parent: Option<NodeId>,
    pub(crate) children: SmallVec<[NodeId; 2]>,
    pub(crate) index: u32,
    pub(crate) element_index: u32,

    /// Unused in a text node, which takes its parent's.
    pub(crate) style: Rc<ComputedStyle>,
    pub(crate) restyle: NodeStyle,
    /// Not empty exactly while the node is in the damage queue.
    pub(crate) damage: Damage,
    /// Whether it is in the list of watched elements.
    pub(crate) is_listed: bool,
    pub(crate) extras: Option<Box<Extras>>,
}

/// What most nodes do without.
#[derive(Default)]
pub(crate) struct Extras {
    /// All but `id` and `class`.
    pub(crate) attributes: Vec<(Atom, CompactString)>,
    pub(crate) pseudo_classes: SmallVec<[Atom; 2]>,
    pub(crate) parts: SmallVec<[NodeId; 4]>,
    pub(crate) generated: Option<Box<Generated>>,
    pub(crate) sources: Sources,
    pub(crate) scroll: Vec2,
    pub(crate) intrinsic: Option<Intrinsic>,
}

impl Node {
    /// What the node is.
    pub fn kind(&self) -> NodeKind {
        self.kind
    }

    /// Whether it is a run of text.
    #[inline]
    pub fn is_text(&self) -> bool {
        self.kind == NodeKind::Text
    }

    /// Whether a widget generated it.
    #[inline]
    pub fn is_part(&self) -> bool {
        self.kind == NodeKind::Part
    }

    /// Its tag in lower case, or `#text`.
    #[inline]
    pub fn tag(&self) -> Atom {
        self.tag
    }

    /// Its id; empty if it has none.
    pub fn id(&self) -> Atom {
        self.id
    }

    /// Its classes, each once, in the order they were added.
    #[inline]
    pub fn classes(&self) -> &[Atom] {
        &self.classes
    }

    /// Whether it has a class.
    pub fn has_class(&self, class: Atom) -> bool {
        self.classes.contains(&class)
    }

    /// The pseudo-classes that are set on it, such as `hover`. Structural ones are never among them.
    #[inline]
    pub fn pseudo_classes(&self) -> &[Atom] {
        self.extras.as_ref().map_or(&[], |extras| &extras.pseudo_classes)
    }

    /// Whether a pseudo-class is set on it.
    pub fn has_pseudo_class(&self, name: Atom) -> bool {
        self.pseudo_classes().contains(&name)
    }

    /// An attribute's value, with entities decoded. `id` and `class` give the present id and classes.
    pub fn attribute(&self, name: Atom) -> Option<Cow<'_, str>> {
        match name {
            Atom::ID => (!self.id.is_empty()).then(|| self.id.text()),
            Atom::CLASS => match self.classes[..] {
                [] => None,
                [class] => Some(class.text()),
                _ => Some(self.classes.iter().map(|class| class.text()).collect::<Vec<_>>().join(" ").into()),
            },
            _ => self.plain_attributes().find(|&(own, _)| own == name).map(|(_, value)| value.into()),
        }
    }

    /// An attribute's value as a finite number. Like RmlUi, this ignores what follows the number, such as a unit.
    pub fn number_attribute(&self, name: Atom) -> Option<f32> {
        let value = self.attribute(name)?;
        let value = value.trim_ascii();
        let digits = value.trim_end_matches(|c: char| !c.is_ascii_digit());
        digits.parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// Its attributes other than `id` and `class`, in the order they were first set.
    pub fn plain_attributes(&self) -> impl Iterator<Item = (Atom, &str)> {
        let attributes = self.extras.as_ref().map_or(&[][..], |extras| &extras.attributes);
        attributes.iter().map(|(name, value)| (*name, value.as_str()))
    }

    /// A text node's text, with entities decoded and white space as written; empty for an element.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a text that markup wrote with `{{ }}`. In a text that was set as such, braces mean nothing.
    pub fn has_expressions(&self) -> bool {
        self.has_expressions
    }

    /// Where it was written: in its document, in a template, or in markup handed to the API.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The root (`body`) of the document that owns it.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Whether it is that root or a descendant of it. Only connected nodes are styled and laid out.
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// Its parent; for a part, its owner.
    #[inline]
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Its elements and texts in document order, without parts.
    #[inline]
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Its generated parts, in the order they were added.
    #[inline]
    pub fn parts(&self) -> &[NodeId] {
        self.extras.as_ref().map_or(&[], |extras| &extras.parts)
    }

    /// Its place among its parent's children; for a part, among its owner's parts.
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// How many of the siblings before it are elements; 0 for a part.
    pub fn element_index(&self) -> usize {
        self.element_index as usize
    }

    /// Its style as of the last restyle, unless it is text.
    #[inline]
    pub fn own_style(&self) -> Option<&ComputedStyle> {
        (!self.is_text()).then_some(&self.style)
    }

    /// How far its content is scrolled, in pixels.
    #[inline]
    pub fn scroll(&self) -> Vec2 {
        self.extras.as_ref().map_or(Vec2::ZERO, |extras| extras.scroll)
    }

    /// Its own size, if it is a replaced element.
    #[inline]
    pub fn intrinsic(&self) -> Option<Intrinsic> {
        self.extras.as_ref()?.intrinsic
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Sets an attribute other than `id` and `class`.
    pub(crate) fn store_attribute(&mut self, name: Atom, value: &str) {
        let attributes = &mut self.extras_mut().attributes;
        match attributes.iter_mut().find(|(own, _)| *own == name) {
            Some((_, own)) => *own = value.into(),
            None => attributes.push((name, value.into())),
        }
    }
}

/// The classes that a `class` attribute lists, each once.
pub(crate) fn parse_classes(attribute: &str, names: &mut PassingNames) -> Classes {
    let mut classes = Classes::new();
    for class in attribute.split_ascii_whitespace().map(|name| names.get(name)) {
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    classes
}
