//! Choosing one of a select's options, or one of a range input's steps.

use footlight_dom::NodeId;
use footlight_input::Key;
use footlight_layout::Axis;
use footlight_project::Atom;
use footlight_style::Nav;
use footlight_widgets::select::OpenSelect;
use footlight_widgets::{range, select};

use crate::interaction::is_within;
use crate::{Details, Runtime};

impl Runtime {
    /// A click in the box chooses an option, and any other opens or closes the box.
    pub(super) fn click_select(&mut self, element: NodeId, target: NodeId) {
        let dom = &self.view.dom;
        let selectbox = dom.part(element, Atom::SELECTBOX);
        let member = dom.self_and_ancestors(target).find(|&each| dom.parent(each) == selectbox);
        match member {
            Some(option) if select::is_available(dom, option) => {
                self.choose(element, option);
                self.close_select();
                if self.may_focus(element) {
                    self.move_focus(Some(element), false);
                }
            }
            Some(_) => {}
            None if Some(target) == selectbox => {}
            None if self.view.widgets.controls.open_select() == Some(element) => self.close_select(),
            None => _ = self.open_select(element),
        }
    }

    /// Up and down choose the next option, unless the box is closed and they move the focus.
    pub(super) fn press_select(&mut self, element: NodeId, key: Key, details: &Details) -> bool {
        let (dom, is_open) = (&self.view.dom, self.view.widgets.controls.open_select() == Some(element));
        let nav = dom.style(element).input.nav;
        let (nav, mut options) = match key {
            Key::ArrowUp => (nav.top, Vec::from_iter(select::options(dom, element).rev())),
            Key::ArrowDown => (nav.bottom, Vec::from_iter(select::options(dom, element))),
            Key::ArrowLeft | Key::ArrowRight => return is_open,
            Key::Escape if is_open && details.gamepad => {
                self.close_select();
                return true;
            }
            _ => return false,
        };
        if !is_open && (details.gamepad || !matches!(nav, Nav::None | Nav::Horizontal)) {
            return false;
        }
        let chosen = select::chosen(dom, element);
        options.drain(..options.iter().position(|&option| Some(option) == chosen).map_or(0, |place| place + 1));
        if let Some(next) = options.into_iter().find(|&option| select::is_available(dom, option)) {
            self.choose(element, next);
            self.scroll_to_choice(element, |over, under| over.min(0.0) + under.max(0.0));
        }
        true
    }

    pub(crate) fn choose(&mut self, element: NodeId, option: NodeId) {
        if select::chosen(&self.view.dom, element) != Some(option) {
            select::choose(&mut self.view.dom, element, option);
            self.raise_change(element, Details::default());
        }
    }

    /// The box stays open only while the select has the focus, so opening takes that.
    fn open_select(&mut self, select: NodeId) -> Option<()> {
        if self.focused().and_then(|focused| self.control_around(focused.0)).map(|(control, _)| control) != Some(select)
        {
            self.may_focus(select).then(|| self.move_focus(Some(select), false))?;
        }
        self.lay_out();
        let bounds = self.view.border_box(select);
        let open = OpenSelect { select, above: bounds.min.y, below: self.size().y - bounds.max.y };
        self.view.widgets.controls.set_open_select(&mut self.view.dom, Some(open));
        self.scroll_to_choice(select, |over, under| (over + under) / 2.0)
    }

    pub(super) fn close_select(&mut self) {
        self.view.widgets.controls.set_open_select(&mut self.view.dom, None);
    }

    /// A select that is scrolled away with what is around it closes.
    pub(super) fn close_select_around(&mut self, scrolled: NodeId) {
        let open = self.view.widgets.controls.open_select();
        if open.is_some_and(|open| is_within(&self.view.dom, open, scrolled)) {
            self.close_select();
        }
    }

    /// `distance` says how far to scroll, from how far the option's top and bottom are below those of the box.
    fn scroll_to_choice(&mut self, element: NodeId, distance: fn(f32, f32) -> f32) -> Option<()> {
        self.lay_out();
        let dom = &self.view.dom;
        self.reveal_in(dom.part(element, Atom::SELECTBOX)?, select::chosen(dom, element)?, distance);
        Some(())
    }

    /// The arrows along a range input move it by a step.
    pub(super) fn press_range(&mut self, input: NodeId, key: Key) -> bool {
        let steps = match (self.view.dom.get(input).map(range::axis), key) {
            (Some(Axis::X), Key::ArrowLeft) | (Some(Axis::Y), Key::ArrowUp) => -1.0,
            (Some(Axis::X), Key::ArrowRight) | (Some(Axis::Y), Key::ArrowDown) => 1.0,
            _ => return false,
        };
        self.slide(input, |scale| scale.stepped(steps));
        true
    }

    pub(crate) fn slide(&mut self, input: NodeId, slide: impl FnOnce(range::Scale) -> range::Scale) {
        let Some(before) = self.view.dom.get(input).map(range::Scale::of) else { return };
        let after = slide(before);
        if after != before && footlight_widgets::set_value(&mut self.view.dom, input, &after.value_text()).is_ok() {
            self.raise_change(input, Details::default());
        }
    }
}
