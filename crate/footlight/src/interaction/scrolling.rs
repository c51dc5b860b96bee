//! Scrolling by the wheel, by the API, and to bring an element into view.

use footlight_dom::{Node, NodeId};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_style::{Overflow, OverscrollBehavior};

use crate::{Details, ElementId, Error, Result, Runtime};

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

    /// Gives the wheel to the nearest box that has a scrollbar, even one at its end, or that contains overscroll.
    /// Says whether there was one.
    pub(super) fn scroll_by_wheel(&mut self, from: NodeId, distance: Vec2) -> bool {
        self.lay_out();
        let takes_wheel = |&node: &NodeId| {
            let style = self.view.dom.style(node);
            let range = self.view.layout.geometry(node).map_or(Vec2::ZERO, |geometry| geometry.max_scroll());
            let scrolls = |overflow, range| matches!(overflow, Overflow::Auto | Overflow::Scroll) && range > 0.0;
            scrolls(style.layout.overflow_x, range.x)
                || scrolls(style.layout.overflow_y, range.y)
                || style.input.overscroll_behavior == OverscrollBehavior::Contain
        };
        let Some(scroller) = self.view.dom.self_and_ancestors(from).find(takes_wheel) else { return false };
        self.scroll_to(scroller, self.offset_of(scroller) + distance);
        true
    }

    /// As RmlUi does for `autofocus`: in every box around it, to the bottom edge and the nearest side.
    pub(super) fn scroll_into_view(&mut self, node: NodeId) {
        self.lay_out();
        let mut ancestor = self.view.dom.parent(node);
        while let Some(scroller) = ancestor {
            if let Some(geometry) = self.view.layout.geometry(scroller)
                && self.view.dom.style(scroller).layout.overflow_y != Overflow::Visible
            {
                let corner = self.view.border_box(scroller).min + geometry.border.top_left();
                let wanted = self.view.border_box(node).translate(-corner);
                let past_end = wanted.max - geometry.client_size();
                let sideways = 0.0_f32.max(past_end.x).min(wanted.min.x);
                self.scroll_to(scroller, self.offset_of(scroller) + Vec2::new(sideways, past_end.y));
            }
            ancestor = self.view.dom.parent(scroller);
        }
    }

    fn offset_of(&self, node: NodeId) -> Vec2 {
        self.view.dom.get(node).map_or(Vec2::ZERO, Node::scroll)
    }

    fn scroll_to(&mut self, node: NodeId, offset: Vec2) {
        if footlight_widgets::scroll_to(&mut self.view.dom, &self.view.layout, node, offset) {
            self.raise(node, Atom::SCROLL, Details::default());
        }
    }
}
