//! Which boxes clip, and which clips apply to a box. Clips pass from origin to origin, not from parent to child.

use footlight_dom::{Dom, Node, NodeId};
use footlight_layout::Geometry;
use footlight_paint::{Corners, Vec2};
use footlight_project::Atom;
use footlight_style::{Clip, ComputedStyle};

use crate::paint::{fitted_radii, snap, snapped_box};

/// RmlUi leaves a square box unclipped unless layout found it overflowing, so what only a transform or an absolute
/// child puts outside it shows.
#[inline]
pub(crate) fn clips_content(style: &ComputedStyle, geometry: &Geometry) -> bool {
    let overflows = || geometry.max_scroll().max_element() > 0.5;
    style.paint.clip == Clip::Always
        || style.layout.hides_overflow() && (style.paint.border_radius != Corners::ZERO || overflows())
}

/// A scrollbar is not scrolled by its owner. Nor is it clipped by it, having `clip: 1`.
pub(crate) fn is_scrollbar(dom: &Dom, part: NodeId) -> bool {
    let tag = dom.get(part).map(|part| part.tag());
    matches!(tag, Some(Atom::SCROLLBARVERTICAL | Atom::SCROLLBARHORIZONTAL | Atom::SCROLLBARCORNER))
}

/// RmlUi clips the text of an input to its content box, as if its padding were border.
pub(crate) fn clipping_edges(node: &Node, geometry: &Geometry) -> Geometry {
    let is_field = node.tag() == Atom::INPUT && !node.parts().is_empty();
    Geometry { border: if is_field { geometry.border + geometry.padding } else { geometry.border }, ..*geometry }
}

/// The padding box of a box at `position`, with the curves of its border's inner edge.
pub(crate) fn padding_clip(style: &ComputedStyle, geometry: &Geometry, position: Vec2) -> footlight_paint::Clip {
    let rect =
        snapped_box(geometry.border_box(), position - snap(position)).translate(snap(position)).inset(geometry.border);
    let outer = fitted_radii(style.paint.border_radius, rect.size()).to_array();
    let border = geometry.border;
    let widths = [
        (border.left, border.top),
        (border.right, border.top),
        (border.right, border.bottom),
        (border.left, border.bottom),
    ];
    let radii = std::array::from_fn(|corner| (outer[corner] - Vec2::from(widths[corner])).max(Vec2::ZERO));
    footlight_paint::Clip { rect, radii, ..footlight_paint::Clip::NONE }
}

/// The clips in force somewhere. The default is none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clipping {
    /// A row of the display list's clips.
    pub row: u32,
    /// The nearest gate that counts.
    gate: Option<u32>,
    /// How many nearer ones an ancestor has ignored.
    ignored: u32,
}

/// A gate is a box that hides its overflow, whether or not it has any: what `clip: <number>` counts. Each is kept as
/// the clipping outside it.
#[derive(Default)]
pub(crate) struct Gates(Vec<Clipping>);

impl Gates {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn enter(&mut self, outside: Clipping) -> Clipping {
        self.0.push(outside);
        Clipping { row: outside.row, gate: Some(self.0.len() as u32 - 1), ignored: 0 }
    }

    /// What is left of `clipping` for a box whose `clip` property is `rule`, if the rule takes anything away.
    #[inline]
    pub fn evade(&self, mut clipping: Clipping, rule: Clip) -> Option<Clipping> {
        let count = match rule {
            Clip::Auto | Clip::Always => return None,
            Clip::None => return Some(Clipping::default()),
            Clip::Number(count) => u32::from(count),
        };
        while clipping.ignored < count {
            let Some(gate) = clipping.gate else { return Some(Clipping::default()) };
            let outside = self.0[gate as usize];
            clipping = Clipping { ignored: clipping.ignored + 1 + outside.ignored, ..outside };
        }
        Some(clipping)
    }
}
