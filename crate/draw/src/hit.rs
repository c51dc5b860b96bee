//! What is under a point. It reads the same order, transforms and clips as the picture, so the two always agree.

use footlight_dom::{Dom, NodeId};
use footlight_layout::{Geometry, Layout};
use footlight_paint::{Clip, Projection, Rect, Vec2};
use footlight_style::PointerEvents;

use crate::scene::{Scene, Shown};

impl Scene {
    /// Every element that takes pointer events at a point of the viewport, top-most first. Text is never hit, and
    /// `::before` and `::after` stand for their element.
    pub fn hits(&self, dom: &Dom, layout: &Layout, point: Vec2) -> impl Iterator<Item = NodeId> {
        let takes_events = |&node: &NodeId| dom.style(node).text.pointer_events != PointerEvents::None;
        self.boxes_at(dom, layout, point).filter(takes_events).map(|node| dom.originating_element(node))
    }

    /// Every box at a point of the viewport, top-most first.
    pub(crate) fn boxes_at(&self, dom: &Dom, layout: &Layout, point: Vec2) -> impl Iterator<Item = NodeId> {
        let in_viewport = Rect::new(Vec2::ZERO, self.list.size).contains(point);
        // Neighbours mostly share a transform.
        let (mut row, mut local) = (0, Some(point));
        let is_hit = move |shown: &&Shown| {
            if shown.hit_area.is_empty() || !in_viewport {
                return false;
            }
            if row != shown.placement.transform {
                (row, local) = (shown.placement.transform, self.point_in(shown.placement.transform, point));
            }
            local.is_some_and(|local| shown.hit_area.contains(local) && is_on_fragment(layout, shown, local))
                && dom.get(shown.node).is_some()
                && self.shown(shown.node).is_some()
                && self
                    .list
                    .clip_chain(shown.placement.clip)
                    .all(|clip| self.point_in(clip.transform, point).is_some_and(|point| is_inside(clip, point)))
        };
        self.order.back_to_front().rev().map(|index| &self.shown[index]).filter(is_hit).map(|shown| shown.node)
    }

    /// A point of the viewport as seen from the corner of a node's border box, through scrolling and transforms.
    /// `None` if the node is out of view or seen edge on.
    pub fn point_in_box(&self, node: NodeId, point: Vec2) -> Option<Vec2> {
        let shown = self.shown(node)?;
        Some(self.point_in(shown.placement.transform, point)? - shown.position)
    }

    /// Around the points of the viewport at which a node may be hit. Empty if it is out of view, which a node
    /// that has just moved or scrolled away can be while it is still shown.
    pub fn area_in_sight(&self, node: NodeId) -> Rect {
        let Some(Shown { placement, hit_area, .. }) = self.shown(node) else { return Rect::ZERO };
        let in_viewport = |transform: u32, rect| {
            self.list.transforms.get(transform as usize).map_or(rect, |matrix| Projection::new(matrix).bounds(rect))
        };
        let clips = self.list.clip_chain(placement.clip).map(|clip| in_viewport(clip.transform, clip.rect));
        let own = in_viewport(placement.transform, *hit_area).intersect(Rect::new(Vec2::ZERO, self.list.size));
        clips.fold(own, Rect::intersect)
    }

    fn point_in(&self, transform: u32, point: Vec2) -> Option<Vec2> {
        Projection::new(self.list.transforms.get(transform as usize)?).inverse()?.point(point)
    }
}

/// Around a node's border boxes, from its corner. Its own rounded corners do not count.
#[inline]
pub(crate) fn hit_area(layout: &Layout, node: NodeId, geometry: &Geometry) -> Rect {
    layout.fragments(node).iter().fold(geometry.border_box(), |area, fragment| area.union(fragment.rect))
}

fn is_on_fragment(layout: &Layout, shown: &Shown, point: Vec2) -> bool {
    let fragments = layout.fragments(shown.node);
    fragments.is_empty() || fragments.iter().any(|fragment| fragment.rect.contains(point - shown.position))
}

fn is_inside(clip: &Clip, point: Vec2) -> bool {
    let is_cut_off = |(corner, radii): (Vec2, Vec2)| {
        let depth = (point - corner).abs();
        depth.cmplt(radii).all() && (1.0 - depth / radii).length_squared() > 1.0
    };
    clip.rect.contains(point) && !clip.rect.corners().to_array().into_iter().zip(clip.radii).any(is_cut_off)
}
