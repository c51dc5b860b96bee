//! Scrolling, and the styled scrollbars of any box whose overflow is `auto` or `scroll`.
//!
//! Such a box has its scrollbar parts from the style phase on, whether or not they show, so that layout can read
//! their thickness and decide. Those that it shows are placed here.

use footlight_dom::{Dom, Node, NodeId, NodeKind};
use footlight_layout::{Axis, Geometry, Layout, Tree};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::{LayoutStyle, Overflow};

use crate::part::{PartBox, Placer, Rail, add_rail};

/// Scrolls an element as near to `offset` as its laid-out content allows. Returns whether it moved.
pub fn scroll_to(dom: &mut Dom, layout: &Layout, element: NodeId, offset: Vec2) -> bool {
    let Some(geometry) = layout.geometry(element) else { return false };
    !offset.is_nan() && dom.set_scroll(element, offset.round().min(geometry.max_scroll()).max(Vec2::ZERO)) == Ok(true)
}

/// Scrolls back if the content has shrunk. A hidden element keeps its offset for when it shows again.
pub(crate) fn keep_offset_in_bounds(dom: &mut Dom, layout: &Layout, element: NodeId) {
    if let (Some(node), Some(geometry)) = (dom.get(element), layout.geometry(element)) {
        _ = dom.set_scroll(element, node.scroll().min(geometry.max_scroll()));
    }
}

/// Adds and removes scrollbar parts to agree with an element's overflow. Returns whether it added any.
pub(crate) fn provide(dom: &mut Dom, element: NodeId) -> bool {
    let Some(node) = dom.get(element).filter(|node| can_scroll(node)) else { return false };
    let style = &dom.style(element).layout;
    let [x, y] = [style.overflow_x, style.overflow_y].map(Overflow::scrolls);
    if !(x || y) && node.parts().is_empty() {
        return false;
    }
    let mut added = false;
    for (tag, wanted) in [(Atom::SCROLLBARVERTICAL, y), (Atom::SCROLLBARHORIZONTAL, x), (Atom::SCROLLBARCORNER, x && y)]
    {
        match dom.part(element, tag) {
            Some(part) if !wanted => _ = dom.remove(part),
            None if wanted => {
                let part = dom.add_part(element, tag).ok();
                part.filter(|_| tag != Atom::SCROLLBARCORNER).and_then(|scrollbar| add_rail(dom, scrollbar));
                added = true;
            }
            _ => {}
        }
    }
    added
}

/// Of controls and parts, only a text area and the box of a select have scrollbars.
fn can_scroll(node: &Node) -> bool {
    match node.tag() {
        Atom::INPUT | Atom::SELECT | Atom::PROGRESS => false,
        tag => node.kind() == NodeKind::Element || tag == Atom::SELECTBOX,
    }
}

/// Places the scrollbars that layout shows on `owner`, and hides the others.
pub(crate) fn place(placer: &mut Placer, owner: NodeId, geometry: &Geometry) {
    let shown = geometry.scrollbars;
    for (axis, shows) in [(Axis::X, shown.horizontal.is_some()), (Axis::Y, shown.vertical.is_some())] {
        match placer.dom.scrollbar(owner, axis) {
            Some(scrollbar) if shows => place_scrollbar(placer, owner, geometry, scrollbar, axis),
            Some(scrollbar) => placer.hide(scrollbar),
            None => {}
        }
    }
    match placer.dom.part(owner, Atom::SCROLLBARCORNER) {
        Some(corner) if shown.horizontal.is_some() && shown.vertical.is_some() => {
            let mut corner = placer.measure(corner, geometry.padding_box().size());
            corner.content = shown.size();
            placer.place(&corner, geometry.padding_box().max - shown.size() + corner.margin_start());
        }
        Some(corner) => placer.hide(corner),
        None => {}
    }
}

/// A scrollbar lies along the far edge of the padding box, and stops short of the corner or its `scrollbar-margin`.
fn place_scrollbar(placer: &mut Placer, owner: NodeId, geometry: &Geometry, node: NodeId, axis: Axis) {
    let (along, across) = (axis as usize, axis.other() as usize);
    let area = geometry.padding_box();
    let mut scrollbar = placer.measure(node, area.size());
    let gap = geometry.scrollbars.size()[along].max(placer.dom.style(node).layout.scrollbar_margin);
    scrollbar.fill(axis, area.size()[along] - gap);
    let mut corner = area.min;
    corner[across] = area.max[across] - scrollbar.outer_size()[across];
    placer.place(&scrollbar, corner + scrollbar.margin_start());

    let Some(Rail { mut bar, track, start }) = placer.rail(node, axis, scrollbar.content) else { return };
    let room = track.content[along];
    let visible = fraction(geometry.client_size()[along], geometry.scroll_size[along]).unwrap_or(1.0);
    let style = &placer.dom.style(bar.node).layout;
    size_bar(&mut bar, style, axis, room, visible);

    let scroll = placer.dom.get(owner).map_or(Vec2::ZERO, |owner| owner.scroll());
    let scrolled = fraction(scroll[along], geometry.max_scroll()[along]).unwrap_or(0.0);
    // Unlike a range input's bar, this one runs to the ends of the track whatever its margins.
    let mut offset = bar.margin_start();
    offset[along] = (start + scrolled * (room - bar.size()[along])).round();
    placer.place(&bar, offset);
}

/// A bar of no set length is the visible fraction of its track, within its own limits and the track's length.
fn size_bar(bar: &mut PartBox, style: &LayoutStyle, axis: Axis, room: f32, visible: f32) {
    let (length, min, max) = match axis {
        Axis::X => (style.width, style.min_width, style.max_width),
        Axis::Y => (style.height, style.min_height, style.max_height),
    };
    if length.is_auto() {
        bar.fill(axis, room);
        let content = &mut bar.content[axis as usize];
        let limited = (*content * visible).max(min.resolve_or_zero(room)).min(max.resolve(room).unwrap_or(room));
        *content = limited.min(room).round();
    }
}

fn fraction(part: f32, whole: f32) -> Option<f32> {
    (whole > 0.0).then(|| (part / whole).clamp(0.0, 1.0))
}
