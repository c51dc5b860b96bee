//! One node's primitives, from the whole pixel nearest its corner. They know nothing of scrolling, transforms, clips
//! or opacity, so none of those repaints.

mod boxes;
mod controls;
mod decorators;
mod effects;
mod host_tags;
mod text;
mod vector;

use footlight_dom::{Node, NodeId};
use footlight_layout::Geometry;
use footlight_paint::{Atlas, Color, Primitive, Rect, Vec2};
use footlight_project::Atom;
use footlight_style::Visibility;

pub(crate) use self::boxes::{fitted_radii, snapped_box};
pub(crate) use self::decorators::Sheens;
pub(crate) use self::host_tags::HostTags;
pub use self::host_tags::{Figure, TagPainter};
use crate::hit::hit_area;
use crate::scene::{Scene, Sources};

/// What painting one node needs.
struct Painter<'a> {
    sources: &'a Sources<'a>,
    node: NodeId,
    geometry: &'a Geometry,
    /// From that pixel to the node's true corner.
    fraction: Vec2,
    atlas: &'a mut Atlas,
    primitives: &'a mut Vec<Primitive>,
    sheens: &'a mut Sheens,
}

impl Scene {
    /// Rewrites the primitives of a node at `position`. Returns whether the paint order still holds.
    pub(crate) fn paint(&mut self, sources: &Sources, node: NodeId, geometry: &Geometry, position: Vec2) -> bool {
        let Some((record, content)) = self.records.get_mut(node).zip(sources.dom.get(node)) else { return false };
        let primitives = &mut self.spare_primitives;
        primitives.clear();
        let fraction = position - snap(position);
        let mut painter = Painter {
            sources,
            node,
            geometry,
            fraction,
            atlas: &mut self.list.atlas,
            sheens: &mut self.sheens,
            primitives,
        };
        record.is_veiled = content.own_style().is_some_and(|style| style.paint.visibility == Visibility::Hidden);
        if content.is_text() {
            painter.text(content.parent());
        } else if let Some(field) = content.parent().filter(|_| content.tag() == Atom::FIELDTEXT) {
            painter.field_text(field);
        } else if !record.is_veiled {
            painter.element();
            painter.host_tag(content.tag(), &mut self.host_tags);
            if content.tag() == Atom::PROGRESS {
                painter.fill_image(content);
            }
        }
        let is_blank = primitives.is_empty() && !content.is_text();
        if is_blank {
            primitives.push(Primitive::fill(Rect::ZERO, Color::TRANSPARENT));
        }
        let has_place = std::mem::replace(&mut record.is_blank, is_blank) == is_blank || !self.has_layers;
        self.repainted += 1;
        record.painted_at = Some(fraction);
        let order_holds = self.list.store(&mut record.span, primitives) && has_place;
        order_holds & (content.is_text() || !self.paint_effects(sources, node, fraction))
    }
}

/// Around all that a node paints, or that a pointer can hit of it, from its corner.
#[inline]
pub(crate) fn ink(sources: &Sources, id: NodeId, node: &Node, geometry: &Geometry) -> Rect {
    let Some(style) = node.own_style() else { return text::ink(sources, id) };
    let boxes = effects::with_shadows(&style.paint, hit_area(sources.layout, id, geometry));
    if style.paint.decorator.is_empty() { boxes } else { boxes.union(decorators::ink(sources, id, geometry)) }
}

/// The nearest whole pixel. Halves are common, and two sums for one edge can fall a rounding error to either side of
/// one, so the tie is broken a little before it.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    (point + (0.5 + 1.0 / 512.0)).floor()
}
