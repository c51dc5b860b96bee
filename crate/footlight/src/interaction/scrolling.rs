//! Scrolling by the wheel, by the API, and to bring an element into view.

use footlight_dom::{Node, NodeId};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::{Overflow, OverscrollBehavior};

use crate::view::View;
use crate::{Details, ElementId, Error, Result, Runtime};

/// How far one notch of a wheel scrolls, as in RmlUi.
const WHEEL_NOTCH_DP: f32 = 80.0;

/// How far a player can scroll a box. As in RmlUi, `overflow: hidden` moves only when its offset is set.
pub(crate) fn wheel_range(view: &View, node: NodeId) -> Vec2 {
    let style = &view.dom.style(node).layout;
    let has_bar = [style.overflow_x, style.overflow_y].map(Overflow::scrolls);
    let range = view.layout.geometry(node).map_or(Vec2::ZERO, |geometry| geometry.max_scroll());
    Vec2::select(has_bar.into(), range, Vec2::ZERO)
}

/// Scrolling.
impl Runtime {
    /// Scrolls the content of `element` to `offset`, or as near as it goes.
    pub fn scroll(&mut self, element: ElementId, offset: Vec2) -> Result<()> {
        let node = self.node(element)?;
        if offset.is_nan() {
            return Err(Error::InvalidArgument("a scroll offset must be a number"));
        }
        self.lay_out();
        self.scroll_to(node, offset);
        self.run();
        Ok(())
    }

    /// How far the content of `element` is scrolled.
    pub fn scroll_offset(&mut self, element: ElementId) -> Result<Vec2> {
        let node = self.node(element)?;
        self.lay_out();
        Ok(self.offset_of(node))
    }

    /// Scrolls every box around `element` that has a scrollbar, as little as brings it into view.
    pub fn scroll_into_view(&mut self, element: ElementId) -> Result<()> {
        self.reveal(self.node(element)?);
        self.run();
        Ok(())
    }

    /// Sets whether a wheel's notches scroll smoothly, as at first they do. Under reduced motion they never do.
    pub fn set_smooth_scrolling(&mut self, smooth: bool) {
        self.interaction.scrolls.wheel_is_instant = !smooth;
    }

    /// Says whether any box took the wheel. A touchpad's pixels are smooth already.
    pub(super) fn scroll_by_wheel(&mut self, from: NodeId, wheel: &Details) -> bool {
        let Some(scroller) = self.scroller_around(from, Vec2::ONE) else { return false };
        let distance = wheel.wheel_delta.unwrap_or_default() * self.wheel_notch();
        match wheel.notched {
            true => self.glide_by(scroller, distance),
            false => self.scroll_to(scroller, self.offset_of(scroller) + distance),
        }
        true
    }

    /// The nearest box that has a scrollbar along `axes`, even one at its end, or that contains overscroll.
    pub(super) fn scroller_around(&mut self, from: NodeId, axes: Vec2) -> Option<NodeId> {
        self.lay_out();
        let dom = &self.view.dom;
        dom.self_and_ancestors(from).find(|&node| {
            wheel_range(&self.view, node).dot(axes) > 0.0
                || dom.style(node).input.overscroll_behavior == OverscrollBehavior::Contain
        })
    }

    pub(super) fn wheel_notch(&self) -> f32 {
        WHEEL_NOTCH_DP * self.dp_ratio()
    }

    /// Brings an element into view by the shortest way.
    pub(crate) fn reveal(&mut self, node: NodeId) {
        self.reveal_by(node, least_move);
    }

    /// As RmlUi does for `autofocus`: to the bottom edge, and the nearest side.
    pub(super) fn reveal_at_bottom(&mut self, node: NodeId) {
        self.reveal_by(node, |_, past_end| past_end);
    }

    /// `vertical` gives how far to scroll, from how far the element's top and bottom are below those of the box.
    fn reveal_by(&mut self, node: NodeId, vertical: fn(f32, f32) -> f32) {
        self.lay_out();
        let mut ancestor = self.view.dom.parent(node);
        while let Some(scroller) = ancestor {
            self.reveal_in(scroller, node, vertical);
            ancestor = self.view.dom.parent(scroller);
        }
    }

    /// Scrolls one box. RmlUi adds that box's border where it should take it off.
    pub(crate) fn reveal_in(&mut self, scroller: NodeId, node: NodeId, vertical: fn(f32, f32) -> f32) {
        let can_move = wheel_range(&self.view, scroller).cmpgt(Vec2::ZERO);
        if let Some(geometry) = self.view.layout.geometry(scroller).filter(|_| can_move.any()) {
            let corner = self.view.border_box(scroller).min - geometry.border.top_left();
            let wanted = self.view.border_box(node).translate(-corner);
            let past_end = wanted.max - geometry.client_size();
            let distance = Vec2::new(least_move(wanted.min.x, past_end.x), vertical(wanted.min.y, past_end.y));
            self.scroll_to(scroller, self.offset_of(scroller) + Vec2::select(can_move, distance, Vec2::ZERO));
        }
    }

    pub(super) fn offset_of(&self, node: NodeId) -> Vec2 {
        self.view.dom.get(node).map_or(Vec2::ZERO, Node::scroll)
    }

    pub(super) fn range_of(&self, node: NodeId) -> Vec2 {
        self.view.layout.geometry(node).map_or(Vec2::ZERO, |geometry| geometry.max_scroll())
    }

    /// Jumps to an offset, which ends any glide.
    pub(crate) fn scroll_to(&mut self, node: NodeId, offset: Vec2) {
        self.stop_gliding(node);
        self.set_offset(node, offset);
    }

    pub(super) fn set_offset(&mut self, node: NodeId, offset: Vec2) {
        if footlight_widgets::scroll_to(&mut self.view.dom, &self.view.layout, node, offset) {
            self.raise(node, Atom::SCROLL, Details::default());
        }
    }
}

/// Nothing if the element is in view or fills it, else what aligns its nearer edge.
fn least_move(past_start: f32, past_end: f32) -> f32 {
    0.0_f32.max(past_start.min(past_end)).min(past_start.max(past_end))
}
