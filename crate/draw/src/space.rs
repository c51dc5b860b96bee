//! The tree behind the display list's transforms. Each transformed or scrolled box adds a space inside another.
//!
//! Positions are always from the viewport's corner as if nothing were scrolled or transformed; a space's matrix takes
//! them to where they show. Spaces are numbered in tree order, so those inside one follow it closely.

use footlight_dom::{Dom, NodeId};
use footlight_layout::Geometry;
use footlight_paint::{DisplayList, Mat4, Vec2};
use footlight_style::ComputedStyle;

use crate::paint::snap;

struct Space {
    parent: u32,
    /// The row after the last that may lie inside this one.
    end: u32,
    to_parent: Mat4,
}

/// Row for row with the display list's transforms.
#[derive(Default)]
pub(crate) struct Spaces(Vec<Space>);

impl Spaces {
    /// Leaves only the viewport's.
    pub fn restart(&mut self) {
        self.0.clear();
        self.0.push(Space { parent: 0, end: 1, to_parent: Mat4::IDENTITY });
    }

    pub fn add(&mut self, list: &mut DisplayList, parent: u32, to_parent: Mat4) -> u32 {
        let end = self.0.len() as u32 + 1;
        self.0.push(Space { parent, end, to_parent });
        let mut outer = parent;
        while outer != 0 {
            self.0[outer as usize].end = end;
            outer = self.0[outer as usize].parent;
        }
        list.transforms.push(list.transforms[parent as usize] * to_parent)
    }

    /// Changes one space, and with it those inside it.
    #[inline]
    pub fn set(&mut self, list: &mut DisplayList, row: u32, to_parent: Mat4) {
        self.0[row as usize].to_parent = to_parent;
        for row in row..self.0[row as usize].end {
            let space = &self.0[row as usize];
            list.transforms.set(row, list.transforms[space.parent as usize] * space.to_parent);
        }
    }
}

/// A box's transform and perspective, in its own coordinates. Perspective leaves the box's own plane as it is, so one
/// matrix serves both the box and its descendants. All of those see it, as in RmlUi, not only the children.
#[inline]
pub fn own_transform(dom: &Dom, node: NodeId, geometry: &Geometry) -> Option<Mat4> {
    let style = &Some(dom.style(node)).filter(|style| has_transform(style))?.transform;
    match (dom.transform(node, geometry.size), style.perspective_matrix(geometry.size)) {
        (Some(transform), Some(perspective)) => Some(transform * perspective),
        (transform, perspective) => transform.or(perspective),
    }
}

#[inline]
pub(crate) fn has_transform(style: &ComputedStyle) -> bool {
    style.transform.is_transformed() || style.transform.perspective.is_some()
}

/// Makes a box's own transform act on positions: `translate(position) * transform * translate(-position)`.
#[inline]
pub(crate) fn placed_at(transform: Mat4, position: Vec2) -> Mat4 {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = transform;
    let shift = position.extend(0.0).extend(0.0);
    let w_axis = w_axis - x_axis * position.x - y_axis * position.y;
    let [x_axis, y_axis, z_axis, w_axis] = [x_axis, y_axis, z_axis, w_axis].map(|axis| axis + shift * axis.w);
    Mat4 { x_axis, y_axis, z_axis, w_axis }
}

/// Content scrolls by whole pixels, which keeps it snapped.
pub(crate) fn scrolled_by(offset: Vec2) -> Mat4 {
    Mat4::from_translation(-snap(offset).extend(0.0))
}

/// Whether `transform` keeps a box in its parent's plane.
#[inline]
pub(crate) fn is_flat(transform: &Mat4) -> bool {
    transform.x_axis.z == 0.0 && transform.y_axis.z == 0.0 && transform.w_axis.z == 0.0
}
