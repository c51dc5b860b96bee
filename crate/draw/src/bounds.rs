//! Where each subtree can draw, so that a walk finds what is in view without visiting the rest.
//!
//! Bounds may be too large, never too small. They are relative to a box's origin, so moving or scrolling a box
//! touches none below it. The children of a large element are summed in a tree of groups, which makes both finding
//! one and updating one logarithmic. A stale node's ancestors, and the groups between them, are stale too.

use std::ops::Range;

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::Geometry;
use footlight_paint::{Mat4, Projection, Rect, Vec2};
use footlight_style::{Clip, ComputedStyle, Position, Visibility};

use crate::clip::{clips_content, is_scrollbar};
use crate::effects::Effects;
use crate::paint::ink;
use crate::scene::{Record, Scene, Sources};
use crate::space::{has_transform, is_flat, own_transform};

/// How many children, or groups, make a group.
pub(crate) const FAN_OUT: usize = 16;
/// Room around a transformed box, within which it can be animated at no cost to the bounds above it.
const TRANSFORM_SLACK: f32 = 32.0;
/// Room for snapping to pixels and for anti-aliasing.
const SNAP_SLACK: f32 = 2.0;

pub(crate) struct Bounds {
    /// The box's origin when these were computed.
    pub origin: Option<NodeId>,
    /// The box and what it holds, from its own corner, before its transform.
    pub own: Rect,
    /// The same after its transform, from its origin's corner.
    placed: Rect,
    /// The absolute boxes inside it whose containing block is outside it, from that block's corner.
    escaped: Rect,
    /// Something in it evades the scrolling or clipping of its ancestors, and so could be anywhere.
    pub unbounded: bool,
    transformed: bool,
    pub clips: bool,
    /// Whether any child is a text node.
    pub has_text: bool,
    pub scroll: Vec2,
    pub groups: Option<Box<Groups>>,
    stale: bool,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            origin: None,
            own: Rect::NOTHING,
            placed: Rect::NOTHING,
            escaped: Rect::NOTHING,
            unbounded: false,
            transformed: false,
            clips: false,
            has_text: false,
            scroll: Vec2::ZERO,
            groups: None,
            stale: true,
        }
    }
}

impl Bounds {
    /// Whether these still hold if the box has `transform`.
    #[inline]
    pub fn allow(&self, transform: Option<&Mat4>, geometry: &Geometry) -> bool {
        transform.map_or(!self.transformed, |transform| {
            self.transformed && self.placed.encloses(place(self.own, transform, geometry))
        })
    }

    /// Whether these need no update for a box that now draws over `ink`: so too if one is due, or the box is hidden.
    #[inline]
    pub fn hold(&self, ink: impl FnOnce() -> Rect) -> bool {
        self.stale || self.own.is_empty() || self.own.encloses(ink())
    }

    /// Most transformed boxes are drawn whole, so that animating them needs no walk. A huge one, like a map, is not.
    #[inline]
    pub fn culls_under_transform(&self, viewport: Vec2) -> bool {
        self.own.size().cmpgt(viewport * 2.0).any()
    }

    /// What this box adds to its parent's children.
    #[inline]
    pub fn summary(&self, parent: &Parent) -> Summary {
        let mut summary = Summary { unbounded: self.unbounded, ..Summary::NOTHING };
        *if parent.contains_absolute { &mut summary.content } else { &mut summary.escaped } = self.escaped;
        let area = match self.origin {
            origin if origin == parent.node => &mut summary.content,
            origin if origin == parent.origin => &mut summary.flow,
            _ => &mut summary.escaped,
        };
        *area = area.union(self.placed);
        summary
    }
}

/// A plain box with nothing in it, such as an icon, is veiled rather than left out, so it comes and goes with no walk.
pub(crate) fn keeps_place_when_hidden(node: &Node, style: &ComputedStyle) -> bool {
    is_leaf(node) && !Effects::are_in(&style.paint)
}

pub(crate) fn is_leaf(node: &Node) -> bool {
    node.rendered_children().is_empty() && node.parts().is_empty()
}

fn place(own: Rect, transform: &Mat4, geometry: &Geometry) -> Rect {
    // What leaves the plane lands where the perspective of the ancestors puts it.
    let area = if is_flat(transform) { Projection::new(transform).bounds(own) } else { Rect::EVERYTHING };
    area.translate(geometry.offset).intersect(Rect::EVERYTHING)
}

/// What decides which part of a [`Summary`] a child belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Parent {
    node: Option<NodeId>,
    origin: Option<NodeId>,
    pub contains_absolute: bool,
}

impl Parent {
    /// The parent of documents.
    pub const VIEWPORT: Self = Self { node: None, origin: None, contains_absolute: true };

    #[inline]
    pub fn new(node: NodeId, geometry: &Geometry) -> Self {
        Self { node: Some(node), origin: geometry.origin, contains_absolute: geometry.holds_absolutes }
    }
}

/// The bounds of some children of one element, by which box they lie in.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// In the element itself, unscrolled.
    pub content: Rect,
    /// In the element's origin, as an inline element's or a table row's children do.
    pub flow: Rect,
    /// In a containing block further up.
    pub escaped: Rect,
    pub unbounded: bool,
    has_text: bool,
}

impl Summary {
    const NOTHING: Self =
        Self { content: Rect::NOTHING, flow: Rect::NOTHING, escaped: Rect::NOTHING, unbounded: false, has_text: false };

    pub fn is_empty(&self) -> bool {
        self.content.is_empty() && self.flow.is_empty() && self.escaped.is_empty()
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.content = self.content.union(other.content);
        self.flow = self.flow.union(other.flow);
        self.escaped = self.escaped.union(other.escaped);
        self.unbounded |= other.unbounded;
        self.has_text |= other.has_text;
    }
}

/// Level 0 sums children, each level above sums the one below, and the last is one group. `None` is stale.
pub(crate) struct Groups {
    parent: Parent,
    children: usize,
    pub levels: Vec<Vec<Option<Summary>>>,
}

impl Groups {
    fn new(parent: Parent, children: usize) -> Self {
        let sizes = std::iter::successors(Some(children), |&size| (size > 1).then(|| size.div_ceil(FAN_OUT)));
        Self { parent, children, levels: sizes.skip(1).map(|size| vec![None; size]).collect() }
    }

    /// What a group is made of: groups of the level below, or at level 0 children.
    pub fn members(&self, level: usize, group: usize) -> Range<usize> {
        let below = level.checked_sub(1).map_or(self.children, |below| self.levels[below].len());
        group * FAN_OUT..below.min((group + 1) * FAN_OUT)
    }

    fn mark_stale(&mut self, mut index: usize) {
        for level in &mut self.levels {
            index /= FAN_OUT;
            if let Some(group) = level.get_mut(index) {
                *group = None;
            }
        }
    }
}

impl Scene {
    /// Marks a node's bounds, and all that include them. `regroup` says that its list of children may have changed.
    pub(crate) fn stale_bounds(&mut self, dom: &Dom, mut id: NodeId, regroup: bool) {
        let Some(mut record) = self.records.get_mut(id) else { return };
        if regroup {
            record.bounds.groups = None;
        }
        while !std::mem::replace(&mut record.bounds.stale, true) {
            let Some((node, parent)) = dom.get(id).and_then(|node| Some((node, node.parent()?))) else { return };
            let Some(above) = self.records.get_mut(parent) else { return };
            if let Some(groups) = above.bounds.groups.as_mut().filter(|_| !node.is_part()) {
                groups.mark_stale(dom.rendered_index(node));
            }
            (id, record) = (parent, above);
        }
    }

    /// Brings a subtree's bounds up to date, and says what they add to `parent`.
    pub(crate) fn refresh_bounds(&mut self, sources: &Sources, id: NodeId, parent: &Parent) -> Summary {
        let Some(node) = sources.dom.get(id) else { return Summary::NOTHING };
        let has_text = node.is_text();
        let groups = match self.records.get_mut(id) {
            Some(Record { bounds, .. }) if !bounds.stale => return Summary { has_text, ..bounds.summary(parent) },
            record => record.and_then(|record| record.bounds.groups.take()),
        };
        let bounds = Bounds { stale: false, ..self.measure(sources, id, node, groups) };
        let summary = Summary { has_text, ..bounds.summary(parent) };
        match self.records.get_mut(id) {
            Some(record) => record.bounds = bounds,
            None => _ = self.records.insert(id, Record { bounds, ..Record::default() }),
        }
        summary
    }

    fn measure(&mut self, sources: &Sources, id: NodeId, node: &Node, groups: Option<Box<Groups>>) -> Bounds {
        let Some(geometry) = sources.layout.geometry(id) else { return Bounds::default() };
        let mut own = ink(sources, id, node, geometry).expand(SNAP_SLACK);
        let Some(style) = node.own_style() else {
            return Bounds {
                origin: geometry.origin,
                own,
                placed: own.translate(geometry.offset),
                ..Bounds::default()
            };
        };
        if style.paint.visibility == Visibility::Hidden && !keeps_place_when_hidden(node, style) {
            return Bounds::default();
        }

        let parent = Parent::new(id, geometry);
        let children = node.rendered_children();
        let mut groups = groups.filter(|groups| groups.parent == parent && groups.children == children.len());
        let mut inside = if children.len() > FAN_OUT {
            let groups = groups.get_or_insert_with(|| Box::new(Groups::new(parent, children.len())));
            self.refresh_group(sources, children, groups, groups.levels.len() - 1, 0)
        } else {
            self.refresh_each(sources, children, &parent)
        };
        for &part in node.parts() {
            let summary = self.refresh_bounds(sources, part, &parent);
            if is_scrollbar(sources.dom, part) {
                own = own.union(summary.content);
            }
            inside.add(&summary);
        }

        // What a box clips is taken to fill it, which holds however it is scrolled.
        let clips = clips_content(style, geometry);
        if !clips {
            own = own.union(inside.content.translate(-node.scroll()));
        }
        own = own.union(inside.flow.translate(-geometry.offset));
        let transform = has_transform(style).then(|| own_transform(sources.dom, id, geometry)).flatten();
        let evades = match style.paint.clip {
            Clip::Auto | Clip::Always => style.layout.position == Position::Fixed,
            // Its owner has counted it in.
            Clip::Number(1) if node.is_part() => !is_scrollbar(sources.dom, id),
            Clip::None | Clip::Number(_) => true,
        };
        Bounds {
            origin: geometry.origin,
            own,
            placed: transform.map_or(own.translate(geometry.offset), |transform| {
                place(own, &transform, geometry).expand(TRANSFORM_SLACK)
            }),
            escaped: inside.escaped,
            unbounded: inside.unbounded || evades,
            transformed: transform.is_some(),
            clips,
            has_text: inside.has_text,
            scroll: node.scroll(),
            groups,
            stale: false,
        }
    }

    #[inline]
    fn refresh_each(&mut self, sources: &Sources, children: &[NodeId], parent: &Parent) -> Summary {
        let mut sum = Summary::NOTHING;
        children.iter().for_each(|&child| sum.add(&self.refresh_bounds(sources, child, parent)));
        sum
    }

    fn refresh_group(
        &mut self,
        sources: &Sources,
        children: &[NodeId],
        groups: &mut Groups,
        level: usize,
        group: usize,
    ) -> Summary {
        if let Some(sum) = groups.levels[level][group] {
            return sum;
        }
        let mut sum = Summary::NOTHING;
        let members = groups.members(level, group);
        match level.checked_sub(1) {
            None => sum = self.refresh_each(sources, &children[members], &groups.parent),
            Some(below) => {
                members.for_each(|group| sum.add(&self.refresh_group(sources, children, groups, below, group)))
            }
        }
        *groups.levels[level][group].insert(sum)
    }
}
