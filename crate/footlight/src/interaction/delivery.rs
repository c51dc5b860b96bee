//! The router's signals as RmlUi's events and pseudo-classes.
//!
//! A pseudo-class is set from the router's present state, not from the signal, which a handler may have overtaken.

use footlight_dom::NodeId;
use footlight_input::{Button, Delivery, Route, Signal};
use footlight_paint::Vec2;
use footlight_project::Atom;

use super::scene::DocumentLayer;
use crate::events::Task;
use crate::{Details, Runtime};

/// How far one notch of a wheel scrolls, as in RmlUi.
const WHEEL_NOTCH_DP: f32 = 80.0;

/// A route that is being delivered.
pub(crate) struct Routing {
    route: Route<NodeId>,
    /// Whether the host waits to hear if it was consumed.
    is_input: bool,
    /// Whether the focus that it gives is to be shown.
    focus_visible: bool,
    /// The default action of the event under way: scrolling from an element by so many pixels.
    wheel: Option<(NodeId, Vec2)>,
}

impl Routing {
    pub(super) fn of_input(route: Route<NodeId>) -> Self {
        Self { route, is_input: true, focus_visible: false, wheel: None }
    }

    pub(super) fn of_change(route: Route<NodeId>, focus_visible: bool) -> Self {
        Self { route, is_input: false, focus_visible, wheel: None }
    }
}

impl Runtime {
    /// Delivers signals until one is an event.
    pub(crate) fn step_route(&mut self, mut routing: Routing) {
        while let Some(delivery) = routing.route.next(&DocumentLayer { view: &self.view, documents: &self.documents }) {
            let Some(element) = delivery.current else { continue };
            // The event has its own way up.
            routing.route.skip_ancestors();
            match delivery.signal {
                Signal::Down(Button::Left) => self.press(element),
                Signal::Click(Button::Left) => self.release(),
                Signal::Wheel(delta) => routing.wheel = Some((element, delta.pixels(self.wheel_notch()))),
                Signal::Enter | Signal::Leave => self.match_hover(element),
                Signal::Focus | Signal::Blur => self.match_focus(element, routing.focus_visible),
                _ => {}
            }
            if let Some((kind, details)) = event_of(delivery, self.wheel_notch()) {
                return self.raise_for(routing, element, kind, details);
            }
        }
        // A press whose element is gone ends at the fallback.
        if !self.interaction.router.is_pressed(Button::Left) {
            self.release();
        }
        if routing.is_input {
            self.interaction.consumed = routing.route.is_consumed();
        }
    }

    /// The event of the last delivery is over: takes its default action unless it was `handled`, and goes on.
    pub(crate) fn finish_delivery(&mut self, mut routing: Routing, handled: bool) {
        let wheel = routing.wheel.take();
        if handled || wheel.is_some_and(|(element, distance)| self.scroll_by_wheel(element, distance)) {
            routing.route.consume();
        }
        self.agenda.push_first(Task::Route(routing));
    }

    fn wheel_notch(&self) -> f32 {
        WHEEL_NOTCH_DP * self.dp_ratio()
    }

    fn match_hover(&mut self, element: NodeId) {
        let hovered = self.interaction.router.hover_chain().contains(&element);
        self.view.set_state(element, Atom::HOVER, hovered);
    }

    fn match_focus(&mut self, element: NodeId, visibly: bool) {
        let focused = self.interaction.router.focus_chain().contains(&element);
        self.view.set_state(element, Atom::FOCUS, focused);
        self.view.set_state(element, Atom::FOCUS_VISIBLE, focused && visibly);
    }

    /// A press makes its element and all around it `:active`, and raises a document that has no `z-index`.
    fn press(&mut self, element: NodeId) {
        if self.is_locked_out(element, Atom::MOUSEDOWN) {
            return;
        }
        self.release();
        self.interaction.pressed.extend(self.view.dom.self_and_ancestors(element));
        for &pressed in &self.interaction.pressed {
            self.view.set_state(pressed, Atom::ACTIVE, true);
        }
        if let Some(&body) = self.interaction.pressed.last()
            && self.view.dom.style(body).paint.z_index.is_none()
        {
            self.documents.raise(body);
            self.view.restack();
        }
    }

    fn release(&mut self) {
        for pressed in self.interaction.pressed.drain(..) {
            self.view.set_state(pressed, Atom::ACTIVE, false);
        }
    }
}

/// The event that a signal is to a document, if any. As on the web, only the left button's click is a `click`.
fn event_of(Delivery { signal, devices, .. }: Delivery<NodeId>, wheel_notch: f32) -> Option<(Atom, Details)> {
    let keyboard = Details { modifiers: devices.modifiers, ..Details::default() };
    let pointer = Details { position: Some(devices.position), ..keyboard.clone() };
    Some(match signal {
        Signal::Enter => (Atom::MOUSEOVER, pointer),
        Signal::Leave => (Atom::MOUSEOUT, pointer),
        Signal::Move => (Atom::MOUSEMOVE, pointer),
        Signal::Down(button) => (Atom::MOUSEDOWN, Details { button: Some(button), ..pointer }),
        Signal::Up(button) => (Atom::MOUSEUP, Details { button: Some(button), ..pointer }),
        Signal::Click(Button::Left) => (Atom::CLICK, Details { button: Some(Button::Left), ..pointer }),
        Signal::Click(button) => (Atom::AUXCLICK, Details { button: Some(button), ..pointer }),
        Signal::DoubleClick(button) => (Atom::DBLCLICK, Details { button: Some(button), ..pointer }),
        Signal::Wheel(delta) => {
            (Atom::MOUSESCROLL, Details { wheel_delta: Some(delta.pixels(wheel_notch) / wheel_notch), ..pointer })
        }
        Signal::Focus => (Atom::FOCUS, Details::default()),
        Signal::Blur => (Atom::BLUR, Details::default()),
        Signal::KeyDown { key, .. } => (Atom::KEYDOWN, Details { key: Some(key), ..keyboard }),
        Signal::KeyUp(key) => (Atom::KEYUP, Details { key: Some(key), ..keyboard }),
        Signal::Text(text) => (Atom::TEXTINPUT, Details { text: Some(text), ..keyboard }),
        Signal::DragStart(_) | Signal::Drag(_) | Signal::DragEnd(_) | Signal::Cancel(_) => return None,
    })
}
