//! Where a node is, from its parent. So a box that scrolls or moves changes one node, and not those in it.
//!
//! Layout places a box from its origin, which need not be its parent. Such a node reads the boxes between the two.

use footlight_dom::{Node as DomNode, NodeId};
use footlight_paint::{Mat4, Projection, Rect, Vec2};

use super::describe::Describer;
use super::tree::Source;
use super::{Node, Scroll};

/// How much of a line's height is taken to lie above its baseline.
const ABOVE_BASELINE: f32 = 0.75;

fn shift(by: Vec2) -> Mat4 {
    Mat4::from_translation(by.extend(0.0))
}

impl Describer<'_> {
    /// Gives a node its size, transform and scrolling.
    pub fn place(&mut self, id: NodeId, parent: Option<NodeId>, told: &mut Node) {
        let area = self.area(id);
        told.size = area.size();
        told.transform = flatten(&(self.within_parent(id, parent) * shift(area.min)), told.size);
        let max = self.runtime.view.layout.geometry(id).map_or(Vec2::ZERO, |geometry| geometry.max_scroll());
        let (offset, clips) = (self.scroll(id), self.dom.style(id).layout.hides_overflow());
        told.scroll = (offset != Vec2::ZERO || clips && max != Vec2::ZERO).then_some(Scroll { offset, max });
    }

    /// Around a node's boxes or lines, from its own corner.
    fn area(&self, id: NodeId) -> Rect {
        let layout = &self.runtime.view.layout;
        let height = self.dom.style(id).text.line_height.px;
        let lines = layout.text_lines(id).map(|line| {
            Rect::from_min_size(line.baseline - Vec2::new(0.0, height * ABOVE_BASELINE), Vec2::new(line.width, height))
        });
        let pieces = layout.fragments(id).iter().map(|fragment| fragment.rect).chain(lines).reduce(Rect::union);
        pieces.or(layout.geometry(id).map(|geometry| geometry.border_box())).unwrap_or(Rect::ZERO)
    }

    fn within_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Mat4 {
        let Some(parent) = parent else { return self.up_to(id, None) };
        // Both are measured from the node's origin, unless the parent's own way up passes that by.
        let mut way_up = std::iter::successors(Some(parent), |&each| self.origin(each));
        let anchor = self.origin(id).filter(|&origin| way_up.any(|each| each == origin));
        let own = self.up_to(id, anchor);
        if anchor == Some(parent) {
            return own;
        }
        self.sources.push(Source::Place(parent));
        let content = self.up_to(parent, anchor) * shift(self.area(parent).min - self.scroll(parent));
        if content.determinant().is_normal() { content.inverse() * own } else { own }
    }

    /// From a node's box to the unscrolled content of `anchor`, which is one of its origins, or else to the viewport.
    fn up_to(&mut self, id: NodeId, anchor: Option<NodeId>) -> Mat4 {
        let view = &self.runtime.view;
        let (mut each, mut matrix) = (id, Mat4::IDENTITY);
        while let Some(geometry) = view.layout.geometry(each) {
            let own = footlight_draw::own_transform(self.dom, each, geometry).unwrap_or(Mat4::IDENTITY);
            matrix = shift(geometry.offset) * own * matrix;
            let Some(origin) = geometry.origin else { break };
            let (is_last, scrolls) = (Some(origin) == anchor, view.scrolls_with_origin(each));
            if !(is_last && scrolls) {
                self.sources.push(Source::Place(origin));
                let scrolled = f32::from(!scrolls) - f32::from(!is_last);
                matrix = shift(self.scroll(origin) * scrolled) * matrix;
            }
            if is_last {
                break;
            }
            each = origin;
        }
        matrix
    }

    fn origin(&self, id: NodeId) -> Option<NodeId> {
        self.runtime.view.layout.geometry(id)?.origin
    }

    fn scroll(&self, id: NodeId) -> Vec2 {
        self.dom.get(id).map_or(Vec2::ZERO, DomNode::scroll)
    }
}

/// The flat transform that takes three corners of a box where `matrix` does. What has no place is given no size.
fn flatten(matrix: &Mat4, size: Vec2) -> [f32; 6] {
    let (projection, size) = (Projection::new(matrix), size.max(Vec2::ONE));
    let flat = match [Vec2::ZERO, size * Vec2::X, size * Vec2::Y].map(|corner| projection.point(corner)) {
        // Without perspective the matrix is exact, where differences of points would not be.
        _ if (matrix.x_axis.w, matrix.y_axis.w, matrix.w_axis.w) == (0.0, 0.0, 1.0) => {
            [matrix.x_axis, matrix.y_axis, matrix.w_axis].map(|axis| Vec2::new(axis.x, axis.y))
        }
        [Some(corner), Some(right), Some(below)] => [(right - corner) / size.x, (below - corner) / size.y, corner],
        _ => [Vec2::ZERO; 3],
    };
    let [x, y, corner] = if flat.iter().all(|axis| axis.is_finite()) { flat } else { [Vec2::ZERO; 3] };
    [x.x, x.y, y.x, y.y, corner.x, corner.y]
}
