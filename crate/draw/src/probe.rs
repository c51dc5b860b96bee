//! Questions that an inspector asks of the picture, as of the last update.

use footlight_dom::{Dom, NodeId};
use footlight_layout::Layout;
use footlight_paint::{Projection, Rect, Vec2};
use footlight_style::PointerEvents;

use crate::scene::Scene;

impl Scene {
    /// The element that a person would say is at a point. One that takes no pointer events counts if it shows
    /// something of its own there, so that an empty layer over the whole screen hides nothing.
    pub fn pick(&self, dom: &Dom, layout: &Layout, point: Vec2) -> Option<NodeId> {
        let paints =
            |id: &NodeId| self.records.get(*id).is_some_and(|record| !record.span.is_empty() && !record.is_blank);
        let is_evident = |id: &NodeId| {
            let mut texts =
                dom.children(*id).iter().filter(|&&child| dom.get(child).is_some_and(|node| node.is_text()));
            dom.style(*id).text.pointer_events != PointerEvents::None || paints(id) || texts.any(paints)
        };
        let found = self.boxes_at(dom, layout, point).find(is_evident);
        found.or_else(|| self.boxes_at(dom, layout, point).next()).map(|node| dom.originating_element(node))
    }

    /// Where the corners of `rect`, given from the corner of a node's border box, are in the viewport, clockwise from
    /// its top left. `None` if the node is out of view, or reaches behind the viewer.
    pub fn project(&self, node: NodeId, rect: Rect) -> Option<[Vec2; 4]> {
        let shown = self.shown(node)?;
        let projection = Projection::new(self.list.transforms.get(shown.placement.transform as usize)?);
        let [a, b, c, d] = rect.translate(shown.position).corners().to_array().map(|corner| projection.point(corner));
        Some([a?, b?, c?, d?])
    }
}
