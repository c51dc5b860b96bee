//! The router's signals as events and pseudo-classes: RmlUi's for an element, and their like for the world.
//!
//! A pseudo-class is set from the router's present state, not from the signal, which a handler may have overtaken.

use footlight_dom::NodeId;
use footlight_input::{Button, Delivery, Key, Pointer, Route, Signal, WheelDelta};
use footlight_project::Atom;

use super::{EventTarget, WorldEvent};
use crate::events::Task;
use crate::{Argument, Details, ListenerId, Runtime};

/// A route that is being delivered.
pub(crate) struct Routing {
    pub route: Route<EventTarget>,
    pub cause: Cause,
    /// An event below the documents, and those who have yet to hear it.
    below: Option<Box<(WorldEvent, std::vec::IntoIter<ListenerId>)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The host waits to hear whether it was consumed.
    Input,
    /// The focus moves, and is to be shown.
    VisibleFocus,
    Other,
}

impl Routing {
    pub(super) fn new(route: Route<EventTarget>, cause: Cause) -> Box<Self> {
        Box::new(Self { route, cause, below: None })
    }
}

impl Runtime {
    /// Makes one delivery, and queues the rest of the route behind the events that it raises.
    pub(crate) fn step_route(&mut self, mut routing: Box<Routing>) {
        if let Some((event, listeners)) = routing.below.as_deref_mut()
            && let Some(handler) = listeners.find_map(|listener| self.listeners.handler(listener))
        {
            return self.call(handler, Argument::World(event.clone()), Task::Route(routing));
        }
        let Some(delivery) = routing.route.next(&self.layers()) else {
            // A press that is not a click, or whose element is gone, ends here.
            if !self.interaction.router.is_pressed(self.interaction.presser, Button::Left) {
                self.release();
            }
            if routing.cause == Cause::Input {
                self.interaction.consumed = routing.route.is_consumed();
            }
            return;
        };
        let details = self.details_of(&delivery, routing.cause);
        self.steer_scrolling(&delivery);
        self.steer_drag(&delivery, &details);
        #[cfg(feature = "immediate")]
        if self.deliver_to_windows(&delivery, &mut routing.route) {
            return self.agenda.push(Task::Route(routing));
        }
        match delivery.current.and_then(EventTarget::node) {
            Some(element) => {
                // An element's event has its own way up.
                routing.route.skip_ancestors();
                self.deliver_to(element, &delivery.signal, details);
            }
            None if self.is_being_typed(&delivery) => {}
            None => {
                let listeners = self.listeners.below_documents(delivery.current.is_some());
                let event = || WorldEvent::new(&delivery, details);
                routing.below = (!listeners.is_empty()).then(|| Box::new((event(), listeners.into_iter())));
            }
        }
        self.agenda.push(Task::Route(routing));
    }

    /// A key that types in a field is not consumed, since the host has yet to turn it into text, but it is not the
    /// game's either. One that went down before the typing began is still the game's when it comes up.
    fn is_being_typed(&mut self, Delivery { signal, devices, .. }: &Delivery<EventTarget>) -> bool {
        let (&Signal::KeyDown { key, .. } | &Signal::KeyUp(key)) = signal else { return false };
        let types =
            self.is_typing() && matches!(key, Key::Character(_) | Key::Enter) && !devices.modifiers.is_command();
        if matches!(signal, Signal::KeyUp(_)) {
            return !self.interaction.keys_below.release(key) && types;
        }
        if !types {
            self.interaction.keys_below.press(key);
        }
        types
    }

    fn deliver_to(&mut self, element: NodeId, signal: &Signal, details: Details) {
        match signal {
            Signal::Down(_) | Signal::Click(_) | Signal::DoubleClick(_) if self.interaction.scrolls.press_is_spent => {
                return;
            }
            Signal::DragStart(_) | Signal::Drag(_) | Signal::DragEnd(_) => return,
            Signal::Down(Button::Left) => self.press(element, details.pointer.unwrap_or_default()),
            Signal::Click(Button::Left) if details.pointer == Some(self.interaction.presser) => self.release(),
            Signal::Enter | Signal::Leave => self.match_hover(element),
            Signal::Focus | Signal::Blur => self.match_focus(element, details.focus_visible),
            _ => {}
        }
        match (kind_of(signal), signal) {
            // A pointer is consumed by what it hits; these, by what becomes of them.
            (Some(kind), Signal::Wheel(_) | Signal::KeyDown { .. } | Signal::KeyUp(_) | Signal::Text(_)) => {
                self.raise_to_consume(element, kind, details);
            }
            (Some(kind), _) => self.raise(element, kind, details),
            (None, _) => {}
        }
    }

    fn details_of(&self, Delivery { signal, devices, .. }: &Delivery<EventTarget>, cause: Cause) -> Details {
        let keyboard = Details { modifiers: devices.modifiers, gamepad: devices.gamepad, ..Details::default() };
        let pointer =
            || Details { position: Some(devices.position), pointer: Some(devices.pointer), ..keyboard.clone() };
        match *signal {
            Signal::Enter | Signal::Leave => pointer(),
            Signal::Move => Details { movement: Some(devices.movement), ..pointer() },
            Signal::Drag(button) => Details { movement: Some(devices.movement), button: Some(button), ..pointer() },
            Signal::Down(button)
            | Signal::Up(button)
            | Signal::Click(button)
            | Signal::DoubleClick(button)
            | Signal::DragStart(button)
            | Signal::DragEnd(button)
            | Signal::Cancel(button) => Details { button: Some(button), ..pointer() },
            Signal::Wheel(delta) => {
                let wheel_delta = Some(delta.pixels(self.wheel_notch()) / self.wheel_notch());
                Details { wheel_delta, notched: matches!(delta, WheelDelta::Lines(_)), ..pointer() }
            }
            Signal::Focus => Details { focus_visible: cause == Cause::VisibleFocus, ..Details::default() },
            Signal::Blur => Details::default(),
            Signal::KeyDown { key, repeat } => Details { key: Some(key), repeat, ..keyboard },
            Signal::KeyUp(key) => Details { key: Some(key), ..keyboard },
            Signal::Text(ref text) => Details { text: Some(text.clone()), ..keyboard },
        }
    }

    fn match_hover(&mut self, element: NodeId) {
        let hovered = self.interaction.router.hover_chain().contains(&EventTarget::of_node(element));
        self.view.set_state(element, Atom::HOVER, hovered);
    }

    fn match_focus(&mut self, element: NodeId, visibly: bool) {
        let focused = self.interaction.router.focus_chain().contains(&EventTarget::of_node(element));
        self.view.set_state(element, Atom::FOCUS, focused);
        self.view.set_state(element, Atom::FOCUS_VISIBLE, focused && visibly);
    }

    /// A press makes its element and all around it `:active`, and raises a document that has no `z-index`.
    fn press(&mut self, element: NodeId, pointer: Pointer) {
        if self.is_locked_out(element, Atom::MOUSEDOWN) {
            return;
        }
        self.release();
        self.interaction.presser = pointer;
        self.interaction.pressed.extend(self.view.dom.self_and_ancestors(element));
        for &pressed in &self.interaction.pressed {
            self.view.set_state(pressed, Atom::ACTIVE, true);
        }
        if let Some(&body) = self.interaction.pressed.last()
            && self.view.dom.style(body).paint.z_index.is_none()
            && self.view.shown().last() != Some(&body)
        {
            self.documents.raise(body);
            self.view.restack();
        }
    }

    pub(super) fn release(&mut self) {
        if self.interaction.pressed.is_empty() {
            return;
        }
        for pressed in self.interaction.pressed.drain(..) {
            self.view.set_state(pressed, Atom::ACTIVE, false);
        }
        self.release_grip();
    }
}

/// The event that a signal is to a document, if any. As on the web, only the left button's click is a `click`.
pub(super) fn kind_of(signal: &Signal) -> Option<Atom> {
    Some(match signal {
        Signal::Enter => Atom::MOUSEOVER,
        Signal::Leave => Atom::MOUSEOUT,
        Signal::Move => Atom::MOUSEMOVE,
        Signal::Down(_) => Atom::MOUSEDOWN,
        Signal::Up(_) => Atom::MOUSEUP,
        Signal::Click(Button::Left) => Atom::CLICK,
        Signal::Click(_) => Atom::AUXCLICK,
        Signal::DoubleClick(_) => Atom::DBLCLICK,
        Signal::DragStart(_) => Atom::DRAGSTART,
        Signal::Drag(_) => Atom::DRAG,
        Signal::DragEnd(_) => Atom::DRAGEND,
        Signal::Wheel(_) => Atom::MOUSESCROLL,
        Signal::Focus => Atom::FOCUS,
        Signal::Blur => Atom::BLUR,
        Signal::KeyDown { .. } => Atom::KEYDOWN,
        Signal::KeyUp(_) => Atom::KEYUP,
        Signal::Text(_) => Atom::TEXTINPUT,
        Signal::Cancel(_) => return None,
    })
}
