//! Tags that the host draws, such as a crosshair or a minimap. What it draws is stored like any element's
//! primitives, so it is scrolled, clipped, faded and filtered with the rest.

use footlight_dom::NodeId;
use footlight_paint::{BoxShape, Color, Image, Primitive, Rect, Vec2};
use footlight_project::Atom;
use footlight_style::Damage;

use super::{Painter, fitted_radii, snapped_box};
use crate::scene::Scene;

/// One thing that a host's tag draws, from the corner of the element's content box and within the element.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A rectangle, a rounded one, a circle or a ring.
    Box(Rect, BoxShape),
    /// A part of an image.
    Image {
        /// Where it goes.
        rect: Rect,
        /// The image.
        image: Image,
        /// Its pixels that are stretched over `rect`.
        source: Rect,
        /// Multiplies them.
        tint: Color,
    },
}

/// Gives an element's figures, back to front, for the size of its content box.
pub type TagPainter = Box<dyn FnMut(NodeId, Vec2) -> Vec<Figure>>;

#[derive(Default)]
pub(crate) struct HostTags(Vec<(Atom, TagPainter)>);

impl Scene {
    /// Has `painter` draw every element with this tag, over its background and decorators. `None` ends that.
    pub fn set_tag_painter(&mut self, tag: Atom, painter: Option<TagPainter>) {
        self.host_tags.0.retain(|(each, _)| *each != tag);
        self.host_tags.0.extend(painter.map(|painter| (tag, painter)));
        for index in 0..self.shown.len() {
            self.invalidate(self.shown[index].node, Damage::PAINT);
        }
    }
}

impl Painter<'_> {
    pub(super) fn host_tag(&mut self, tag: Atom, tags: &mut HostTags) {
        let Some((_, painter)) = tags.0.iter_mut().find(|(each, _)| *each == tag) else { return };
        let content = snapped_box(self.geometry.content_box(), self.fraction);
        for figure in painter(self.node, content.size()) {
            let (Figure::Box(rect, _) | Figure::Image { rect, .. }) = figure;
            let rect = rect.translate(content.min);
            match figure {
                _ if rect.is_empty() || !rect.size().is_finite() => {}
                Figure::Box(_, shape) => {
                    let radii = fitted_radii(shape.radii, rect.size());
                    self.primitives.push(Primitive::boxed(rect, BoxShape { radii, ..shape }));
                }
                Figure::Image { image, source, tint, .. } => {
                    self.primitives.extend(Primitive::image(rect, self.atlas.image(&image), source, tint));
                }
            }
        }
    }
}
