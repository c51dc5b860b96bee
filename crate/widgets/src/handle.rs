//! `<handle>`: dragging it moves one element and sizes another, by their inline styles.
//!
//! A target stays anchored to the sides that it was anchored to, and its border box stays within its containing
//! block's padding box, less the handle's `edge_margin`.

use footlight_dom::{Dom, NodeId};
use footlight_layout::{Geometry, Layout};
use footlight_paint::{Edges, Rect, Vec2};
use footlight_project::{Atom, Diagnostics};
use footlight_style::{BoxSizing, LayoutStyle, Length, Position};

use crate::control::attribute;

/// The properties of each axis: its start inset, its end inset and its size.
const PROPERTIES: [[&str; 3]; 2] = [["left", "right", "width"], ["top", "bottom", "height"]];

/// A drag of a handle that is under way.
pub struct HandleDrag {
    moved: Option<Target>,
    sized: Option<Target>,
}

/// A target as it was when the drag began.
struct Target {
    node: NodeId,
    style: LayoutStyle,
    geometry: Geometry,
    /// The insets that would keep it where it is.
    start: Vec2,
    end: Vec2,
    /// How far its border box can go each way.
    travel: Rect,
    /// The size of its containing block.
    containing: Vec2,
}

impl HandleDrag {
    /// Takes hold of the handle's targets.
    pub fn begin(dom: &Dom, layout: &Layout, handle: NodeId, diagnostics: &mut Diagnostics) -> Self {
        let margin = edge_margin(dom, handle, diagnostics);
        let [moved, sized] = [Atom::MOVE_TARGET, Atom::SIZE_TARGET].map(|name| {
            let node = match &*attribute(dom, handle, name)? {
                "#self" => Some(handle),
                "#parent" => dom.parent(handle),
                "#document" => Some(dom.get(handle)?.root()),
                id => dom.element_by_id(handle, id),
            };
            if node.is_none() {
                diagnostics.warning(
                    "invalid-handle",
                    dom.get(handle)?.location(),
                    format!("`{name}` names no element"),
                );
            }
            Target::new(dom, layout, node?, margin)
        });
        Self { moved, sized }
    }

    /// Moves and sizes the targets for a pointer that is `delta` from where it began.
    pub fn apply(&self, dom: &mut Dom, delta: Vec2) {
        for (axis, [start, end, size]) in PROPERTIES.into_iter().enumerate() {
            if let Some(target) = &self.moved {
                let shift = delta.round().min(target.travel.max).max(target.travel.min)[axis];
                let [has_start, has_end, _] = target.is_set(axis);
                target.set(dom, start, (has_start || !has_end).then_some(target.start[axis] + shift));
                target.set(dom, end, has_end.then_some(target.end[axis] - shift));
            }
            if let Some(target) = &self.sized {
                let (before, [least, most]) = (target.size()[axis], target.size_limits(axis));
                let growth = delta.round().min(target.travel.max)[axis].min(most - before).max(least - before);
                let [has_start, has_end, has_size] = target.is_set(axis);
                target.set(dom, size, (has_size || !(has_start && has_end)).then_some(before + growth));
                target.set(dom, end, has_end.then_some(target.end[axis] - growth));
            }
        }
        [&self.moved, &self.sized].into_iter().flatten().for_each(|target| target.fix_auto_margins(dom));
    }
}

impl Target {
    fn new(dom: &Dom, layout: &Layout, node: NodeId, edge_margin: Option<Edges<Length>>) -> Option<Self> {
        let (geometry, style) = (*layout.geometry(node)?, dom.style(node).layout.clone());
        let origin = geometry.origin.and_then(|origin| layout.geometry(origin));
        let area = origin.map_or(Rect::new(Vec2::ZERO, dom.media().viewport), Geometry::padding_box);
        let own = Rect::from_min_size(geometry.offset, geometry.size);
        let (start, end) = match origin.filter(|_| matches!(style.position, Position::Relative | Position::Static)) {
            Some(origin) => {
                let (base, inset) = (origin.content_box().size(), style.inset);
                let shift =
                    |start: Length, end: Length, base| start.resolve(base).unwrap_or(-end.resolve_or_zero(base));
                let shift = Vec2::new(shift(inset.left, inset.right, base.x), shift(inset.top, inset.bottom, base.y));
                (shift, -shift)
            }
            None => (own.outset(geometry.margin).min - area.min, area.max - own.outset(geometry.margin).max),
        };
        let travel = edge_margin.map_or(Rect::EVERYTHING, |Edges { top, right, bottom, left }| {
            let resolve =
                |x: Length, y: Length| Vec2::new(x.resolve_or_zero(own.width()), y.resolve_or_zero(own.height()));
            Rect::new(area.min + resolve(left, top) - own.min, area.max - resolve(right, bottom) - own.max)
        });
        Some(Self { node, style, geometry, start, end, travel, containing: area.size() })
    }

    /// Which of [`PROPERTIES`] its style gave a value.
    fn is_set(&self, axis: usize) -> [bool; 3] {
        let LayoutStyle { inset, width, height, .. } = self.style;
        [[inset.left, inset.right, width], [inset.top, inset.bottom, height]][axis].map(|length| !length.is_auto())
    }

    /// What its `width` and `height` came to.
    fn size(&self) -> Vec2 {
        if self.style.box_sizing == BoxSizing::BorderBox {
            self.geometry.size
        } else {
            self.geometry.content_box().size()
        }
    }

    fn size_limits(&self, axis: usize) -> [f32; 2] {
        let LayoutStyle { min_width, min_height, max_width, max_height, .. } = self.style;
        let [least, most] = [[min_width, max_width], [min_height, max_height]][axis];
        let (base, empty) = (self.containing[axis], (self.size() - self.geometry.content_box().size())[axis]);
        [least.resolve_or_zero(base).max(empty), most.resolve(base).unwrap_or(f32::INFINITY)]
    }

    /// An `auto` margin would take up part of the drag.
    fn fix_auto_margins(&self, dom: &mut Dom) {
        let margins = self.style.margin.to_array().into_iter().zip(self.geometry.margin.to_array());
        for (name, (written, used)) in
            ["margin-top", "margin-right", "margin-bottom", "margin-left"].into_iter().zip(margins)
        {
            self.set(dom, name, written.is_auto().then_some(used));
        }
    }

    fn set(&self, dom: &mut Dom, name: &str, pixels: Option<f32>) {
        pixels.map(|pixels| dom.set_property(self.node, name, &format!("{pixels}px")));
    }
}

/// `None` sets no bounds.
fn edge_margin(dom: &Dom, handle: NodeId, diagnostics: &mut Diagnostics) -> Option<Edges<Length>> {
    let written = attribute(dom, handle, Atom::EDGE_MARGIN).unwrap_or("0".into());
    if written.trim_ascii() == "none" {
        return None;
    }
    let margin = dom.parse_edges(handle, &written);
    if let Err(error) = &margin {
        diagnostics.warning(
            "invalid-handle",
            dom.get(handle)?.location(),
            format!("can't read `edge_margin`: {error}"),
        );
    }
    Some(margin.unwrap_or([Length::Px(0.0); 4].into()))
}
