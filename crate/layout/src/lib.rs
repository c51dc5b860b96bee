//! Block, inline, float, flex, table and absolute layout, as RmlUi does them, and grid layout as CSS does.
//!
//! A parent resolves each child's style to a [`BoxModel`] and asks what the child comes to in it. Answers are cached
//! (`cache`), and a change climbs the tree only while it changes an answer (`dirty`). Offsets are from a box's origin,
//! so a box that moves takes its descendants along untouched. After any run of edits the boxes equal those that a
//! fresh layout would give.

mod absolute;
mod cache;
mod dirty;
mod flex;
mod flow;
mod geometry;
mod grid;
mod leaves;
mod mirror;
mod model;
mod overflow;
mod pass;
mod placing;
mod ratio;
mod space;
mod table;
mod tree;

use std::borrow::Cow;

use footlight_paint::Vec2;
use footlight_style::Display;
use footlight_text::{Fonts, Shortfall, lengthen};
use slotmap::SecondaryMap;

use cache::{Cache, Query};
use geometry::TextLines;
pub use geometry::{Change, Fragment, Geometry, Scrollbars, TextLine};
pub use model::{BoxModel, Limits};
use pass::{Mode, Pass, Scratch};
pub use tree::{Axis, Content, Intrinsic, NodeId, Styled, Tree};

/// The boxes of every document.
#[derive(Default)]
pub struct Layout {
    nodes: SecondaryMap<NodeId, State>,
    invalid: Vec<NodeId>,
    changes: Vec<(NodeId, Change)>,
    faults: Vec<(NodeId, Fault)>,
    shortfalls: Vec<(NodeId, Shortfall)>,
    lengthens_text: bool,
    boxes_laid_out: usize,
    viewport: Vec2,
    font_generation: u32,
    /// Counts passes, to date cached answers.
    now: u64,
    scratch: Scratch,
}

/// Why an element's box is not what its style asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// It is out of place, for this reason, and has no box.
    NoBox(&'static str),
    /// It was asked for too many sizes in one pass, so the boxes around it rest on an estimate.
    Estimated,
}

/// What is kept for a node that layout has reached.
#[derive(Default)]
struct State {
    geometry: Option<Geometry>,
    role: Role,
    /// How many grids it is laid out within.
    grids_around: u8,
    cache: Cache,
    pieces: Pieces,
}

/// Who gives a box its size and place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Role {
    /// Its parent, whose own results depend on it.
    #[default]
    InFlow,
    /// The viewport.
    Root,
    /// Its containing block. It sits at `rest` in `container` on each axis that has no inset.
    Absolute { container: NodeId, rest: Vec2, display: Display },
    /// A widget.
    Part,
}

/// What lines made of a node.
#[derive(Default)]
enum Pieces {
    #[default]
    None,
    Fragments(Vec<Fragment>),
    Text(TextLines),
}

impl Layout {
    /// Notes that the node's style, text, intrinsic size or list of children changed. The work waits for `update`.
    pub fn invalidate(&mut self, node: NodeId) {
        self.invalid.push(node);
    }

    /// Drops what is known of a node that left its document. Call it for each node of the subtree.
    pub fn forget(&mut self, node: NodeId) {
        self.nodes.remove(node);
    }

    /// Brings the boxes under `roots` up to date. With nothing invalid and the same viewport it does nothing.
    pub fn update(&mut self, tree: &dyn Tree, fonts: &Fonts, roots: &[NodeId], viewport: Vec2) {
        let resized = std::mem::replace(&mut self.viewport, viewport) != viewport;
        // A new fallback font changes the width of text whose style stays the same.
        let new_fonts = std::mem::replace(&mut self.font_generation, fonts.generation()) != fonts.generation();
        if new_fonts {
            self.invalid.extend(self.nodes.keys());
        }
        if !resized && self.invalid.is_empty() && roots.iter().all(|&root| self.is_settled_root(tree, root)) {
            return;
        }
        // Growing by doubling would leave up to half of the table unused, and its old copies behind.
        self.nodes.set_capacity(tree.capacity());
        let mut pass = Pass::begin(self, tree, fonts);
        pass.revalidate();
        for &root in roots {
            pass.place_root(root);
        }
        pass.place_absolutes();
    }

    fn is_settled_root(&self, tree: &dyn Tree, root: NodeId) -> bool {
        self.nodes.contains_key(root) || tree.style(root).layout.display == Display::None
    }

    /// Gives a generated part its box, at `offset` from its parent's border corner, and lays out its children.
    pub fn place_part(&mut self, tree: &dyn Tree, fonts: &Fonts, part: NodeId, model: &BoxModel, offset: Vec2) {
        let mut pass = Pass::begin(self, tree, fonts);
        pass.state(part).role = Role::Part;
        pass.format(part, Query::new(model), Mode::Place);
        pass.set_position(part, tree.parent(part), offset, model.margin);
        pass.place_absolutes();
    }

    /// Tells of the overflow of a box whose content a widget lays out. It holds until the box is next laid out.
    pub fn set_overflow(&mut self, node: NodeId, content: Vec2, scrollbars: Scrollbars) {
        let Some(geometry) = self.nodes.get_mut(node).and_then(|state| state.geometry.as_mut()) else { return };
        let before = *geometry;
        geometry.scrollbars = scrollbars;
        geometry.scroll_size = content.max(geometry.client_size());
        if *geometry != before {
            self.changes.push((node, Change::SCROLL));
        }
    }

    /// Takes away the box of a node, and of all in it. Widgets do this for their parts.
    pub fn hide(&mut self, tree: &dyn Tree, node: NodeId) {
        let Some(state) = self.nodes.remove(node) else { return };
        if state.geometry.is_some() {
            self.changes.push((node, Change::GONE));
        }
        for &child in tree.node(node).children {
            self.hide(tree, child);
        }
    }

    /// The boxes that changed since [`Self::clear_changes`]. A node may be listed more than once.
    pub fn changes(&self) -> &[(NodeId, Change)] {
        &self.changes
    }

    /// The faults that were met since [`Self::clear_changes`].
    pub fn faults(&self) -> &[(NodeId, Fault)] {
        &self.faults
    }

    /// The nodes whose text was found, since the last call, not to show as it is meant.
    pub fn take_shortfalls(&mut self) -> Vec<(NodeId, Shortfall)> {
        std::mem::take(&mut self.shortfalls)
    }

    /// Takes what was wrong with the text that has just been measured to be `node`'s.
    #[inline]
    pub fn note_shortfall(&mut self, fonts: &Fonts, node: NodeId) {
        if let Some(shortfall) = fonts.take_shortfall() {
            self.shortfalls.push((node, shortfall));
        }
    }

    /// Turns the pseudo-locale on or off.
    pub fn set_lengthens_text(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.lengthens_text, enabled) != enabled {
            self.invalid.extend(self.nodes.keys());
        }
    }

    /// Whether the pseudo-locale is on.
    pub fn lengthens_text(&self) -> bool {
        self.lengthens_text
    }

    #[inline]
    fn shown_text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.lengthens_text { lengthen(text).into() } else { text.into() }
    }

    /// How many times a box's content was laid out since [`Self::clear_changes`]. An empty block has none.
    pub fn boxes_laid_out(&self) -> usize {
        self.boxes_laid_out
    }

    /// Starts a new list of changes.
    pub fn clear_changes(&mut self) {
        self.changes.clear();
        self.faults.clear();
        self.boxes_laid_out = 0;
    }

    /// The node's box. There is none under `display: none`, or for bare text in a flex container or a table.
    pub fn geometry(&self, node: NodeId) -> Option<&Geometry> {
        self.nodes.get(node)?.geometry.as_ref()
    }

    /// An inline element's fragments; empty for any other node.
    pub fn fragments(&self, node: NodeId) -> &[Fragment] {
        match self.nodes.get(node) {
            Some(State { pieces: Pieces::Fragments(fragments), .. }) => fragments,
            _ => &[],
        }
    }

    /// A text node's lines.
    pub fn text_lines(&self, node: NodeId) -> impl Iterator<Item = TextLine<'_>> {
        let lines = match self.nodes.get(node) {
            Some(State { pieces: Pieces::Text(lines), .. }) => Some(lines),
            _ => None,
        };
        lines.into_iter().flat_map(TextLines::iter)
    }
}
