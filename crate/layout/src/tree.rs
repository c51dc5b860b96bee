//! What layout needs to know of a tree. It never changes the tree.

use footlight_paint::Vec2;
use footlight_style::ComputedStyle;
use footlight_text::Direction;

slotmap::new_key_type! {
    /// A node of the tree. It carries a generation, so the id of a removed node never names another.
    pub struct NodeId;
}

/// A styled tree of nodes. Layout asks only about nodes that it reached from a root or was told of.
pub trait Tree {
    /// The node's parent. A generated part's parent is its owner; a root or a removed node has none.
    fn parent(&self, node: NodeId) -> Option<NodeId>;

    /// The node's style and what it holds.
    fn node(&self, node: NodeId) -> Styled<'_>;

    /// The node's style alone.
    fn style(&self, node: NodeId) -> &ComputedStyle;

    /// How many nodes it has room for. A table by id that has as much never needs to grow.
    fn capacity(&self) -> usize;

    /// The way that the node's text runs, which it may inherit.
    fn direction(&self, node: NodeId) -> Direction;

    /// The direction that the node itself is given, which sets its text apart from that around it.
    fn own_direction(&self, node: NodeId) -> Option<Direction>;

    /// The styled part that serves as the node's scrollbar along `axis`. Layout reads its thickness.
    fn scrollbar(&self, node: NodeId, axis: Axis) -> Option<NodeId>;

    /// How many table tracks the node says that it covers: along X its `colspan` (a column's `span`), along Y its `rowspan`.
    fn span(&self, node: NodeId, axis: Axis) -> Option<usize>;
}

/// A node as layout reads it.
#[derive(Clone, Copy)]
pub struct Styled<'a> {
    /// Which node it is.
    pub id: NodeId,
    /// Its style. A text node has its parent's.
    pub style: &'a ComputedStyle,
    /// What it holds, beyond its children.
    pub content: Content<'a>,
    /// Its children in document order, without generated parts.
    pub children: &'a [NodeId],
}

impl Styled<'_> {
    pub(crate) fn is_text(&self) -> bool {
        matches!(self.content, Content::Text(_))
    }

    pub(crate) fn intrinsic(&self) -> Option<Intrinsic> {
        if let Content::Replaced(intrinsic) = self.content { Some(intrinsic) } else { None }
    }
}

/// What a node holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content<'a> {
    /// An ordinary element: only its children.
    Children,
    /// Text, with its entities decoded and its white space as written.
    Text(&'a str),
    /// A `<br>`.
    LineBreak,
    /// Something with a size of its own, such as an image or a form control.
    Replaced(Intrinsic),
}

/// The size that a replaced element takes when its style gives none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intrinsic {
    /// The content size in pixels.
    pub size: Vec2,
    /// Width over height, where one should follow the other.
    pub ratio: Option<f32>,
}

/// A direction. It indexes a `Vec2` as `vector[axis as usize]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Horizontal.
    X,
    /// Vertical.
    Y,
}

impl Axis {
    /// The axis at right angles to this one.
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}
