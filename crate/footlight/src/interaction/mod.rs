//! Documents and the host's world as layers of the input router: what is hit, hovered, pressed, dragged and focused,
//! and the events that follow.

mod cursor;
mod defaults;
mod delivery;
mod dragging;
mod driving;
mod focus;
mod gliding;
mod navigation;
mod scene;
mod scrolling;
mod world;

pub(crate) use cursor::CursorSettings;
pub use cursor::{Cursor, CursorImage};
pub(crate) use delivery::{Cause, Routing};
pub use driving::{Movement, Obstacle};
pub(crate) use focus::{is_displayed, shows};
use footlight_dom::{DomError, NodeId};
use footlight_input::{HeldKeys, Input, Pointer, Route, Router, Scene, WheelDelta};
use footlight_paint::Vec2;
pub use scene::{EventTarget, Interactivity};
use scene::{InputRules, Layers};
pub(crate) use scene::{is_control, is_within};
pub(crate) use scrolling::wheel_range;
pub use world::{ObjectId, World, WorldEvent};

use crate::events::Task;
use crate::{ElementId, Error, Result, Runtime};

/// What lasts between input events.
#[derive(Default)]
pub(crate) struct Interaction {
    pub router: Router<EventTarget>,
    pub rules: InputRules,
    /// The elements that are `:active`, and the pointer that last made any so.
    pressed: Vec<NodeId>,
    presser: Pointer,
    dragging: Option<dragging::Dragging>,
    scrolls: gliding::Scrolls,
    /// The keys whose press reached the world or the fallback.
    keys_below: HeldKeys,
    /// Whether Tab leaves the last element for the host's page, and not for the first.
    tab_leaves: bool,
    /// Whether the last input was consumed.
    consumed: bool,
    /// Something has moved since the pointer was last hit tested.
    hover_is_stale: bool,
}

impl Interaction {
    pub fn notice_movement(&mut self) {
        self.hover_is_stale |= self.router.has_pointer();
    }
}

/// Input.
impl Runtime {
    /// Routes a raw event, runs its handlers, and says whether it was consumed: if not, it is the game's or the page's.
    ///
    /// `time` is in seconds from any origin, and tells double clicks and the speed of a fling. An event with a number
    /// that is not finite is ignored.
    pub fn input(&mut self, event: Input, time: f64) -> bool {
        self.interaction.consumed = false;
        if !is_finite(&event) {
            return false;
        }
        #[cfg(feature = "immediate")]
        if self.toggle_statistics(&event) {
            self.interaction.consumed = true;
            return true;
        }
        self.refresh();
        match event {
            Input::PointerMove { pointer, position, .. }
                if pointer == self.interaction.presser && !self.interaction.pressed.is_empty() =>
            {
                self.move_grip(position)
            }
            Input::WindowBlur => self.stop_autoscroll(),
            _ => {}
        }
        let route = self.route(|router, layers| router.route(layers, event, time));
        self.agenda.push(Task::Route(Routing::new(route, Cause::Input)));
        self.run();
        self.interaction.consumed
    }

    /// What [`input`](Self::input) would have returned had it not stopped for a [`HostCall`](crate::HostCall).
    pub fn input_consumed(&self) -> bool {
        self.interaction.consumed
    }

    /// Sets the most seconds between the two clicks of a double click: 0.3 at first.
    pub fn set_double_click_time(&mut self, seconds: f64) {
        self.interaction.router.double_click_time = seconds;
    }

    /// Sends every move of the pointer that was used last, and its release, to `target`, wherever they happen.
    ///
    /// The release ends this, as do a cancel, the loss of window focus and the target's removal.
    pub fn capture_pointer(&mut self, target: impl Into<EventTarget>) -> Result<()> {
        let target = target.into();
        if target.node().is_some_and(|node| self.view.dom.get(node).is_none()) {
            return Err(DomError::Stale.into());
        }
        self.layers().layer(target).ok_or(Error::InvalidArgument("only what shows can capture the pointer"))?;
        self.interaction.router.capture(self.interaction.router.devices().pointer, target);
        Ok(())
    }

    /// Ends the capture of the pointer that was used last.
    pub fn release_pointer(&mut self) {
        self.interaction.router.release_capture(self.interaction.router.devices().pointer);
    }

    /// Who has captured the pointer that was used last.
    pub fn pointer_captor(&self) -> Option<EventTarget> {
        let captor = self.interaction.router.captor(self.interaction.router.devices().pointer);
        captor.filter(|&captor| self.layers().layer(captor).is_some())
    }

    /// Makes an element, alone or with its subtree, let the pointer through and refuse the focus; or undoes that.
    pub fn set_interactivity(&mut self, element: ElementId, interactivity: Interactivity) -> Result<()> {
        let node = self.node(element)?;
        match interactivity {
            Interactivity::Interactive => self.interaction.rules.inert.remove(&node),
            _ => self.interaction.rules.inert.insert(node, interactivity),
        };
        self.interaction.notice_movement();
        self.restyle();
        if let Some(ElementId(focused)) = self.focused().filter(|focused| !self.may_focus(focused.0)) {
            self.pass_focus_up(focused);
        }
        self.run();
        Ok(())
    }

    /// The element under the pointer.
    pub fn hovered(&self) -> Option<ElementId> {
        self.first_living(self.interaction.router.hover_chain())
    }

    /// The element that a pointer at `point` would hit.
    pub fn element_at(&mut self, point: Vec2) -> Option<ElementId> {
        self.refresh();
        self.layers().element_at(point, None).map(ElementId)
    }

    /// Lets the frame's time pass for what input set going. Time slept came before that input.
    pub(crate) fn advance_input(&mut self) {
        let seconds = if self.frames.clock.woke() { 0.0 } else { self.presentation_delta() };
        self.advance_scrolling(seconds as f32);
        let repeats = self.interaction.router.tick(seconds);
        self.deliver(repeats, Cause::Other);
    }

    /// Whether input has left anything for the next frame to do.
    pub(crate) fn is_input_busy(&self) -> bool {
        self.interaction.hover_is_stale || self.interaction.router.is_ticking() || self.is_scrolling()
    }

    /// Finds anew what is under the pointer, if anything has moved, and lets go of targets that are gone.
    pub(crate) fn update_hover(&mut self) {
        if self.interaction.router.has_pointer() {
            self.refresh();
        }
        let route = if std::mem::take(&mut self.interaction.hover_is_stale) {
            self.route(|router, layers| router.refresh_hover(layers))
        } else {
            self.route(|router, layers| router.prune(layers))
        };
        self.deliver(route, Cause::Other);
    }

    /// Whether the element is a disabled control, or inside one.
    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.layers().is_disabled(EventTarget::of_node(node))
    }

    /// Whether the node is in a document that shows, and not under a modal.
    pub(crate) fn is_within_reach(&self, node: NodeId) -> bool {
        self.layers().shows(node) && self.layers().modal_over(Some(node)).is_none()
    }

    /// Whether the host has made the pointer go through the element.
    pub(crate) fn is_inert(&self, node: NodeId) -> bool {
        self.layers().is_inert(node)
    }

    fn first_living(&self, chain: &[EventTarget]) -> Option<ElementId> {
        chain.iter().filter_map(|target| target.node()).find(|&node| self.layers().shows(node)).map(ElementId)
    }

    fn layers(&self) -> Layers<'_> {
        Layers {
            view: &self.view,
            documents: &self.documents,
            rules: &self.interaction.rules,
            #[cfg(feature = "immediate")]
            windows: self.windows.context.as_deref(),
        }
    }

    pub(crate) fn route(
        &mut self,
        ask: impl FnOnce(&mut Router<EventTarget>, &Layers<'_>) -> Route<EventTarget>,
    ) -> Route<EventTarget> {
        let Interaction { router, rules, .. } = &mut self.interaction;
        ask(
            router,
            &Layers {
                view: &self.view,
                documents: &self.documents,
                rules,
                #[cfg(feature = "immediate")]
                windows: self.windows.context.as_deref(),
            },
        )
    }

    pub(crate) fn deliver(&mut self, route: Route<EventTarget>, cause: Cause) {
        if !route.is_empty() {
            self.agenda.push(Task::Route(Routing::new(route, cause)));
        }
    }
}

fn is_finite(event: &Input) -> bool {
    match *event {
        Input::PointerMove { position, .. }
        | Input::PointerDown { position, .. }
        | Input::PointerUp { position, .. }
        | Input::GamepadStick(position) => position.is_finite(),
        Input::Wheel { position, delta: WheelDelta::Lines(delta) | WheelDelta::Pixels(delta), .. } => {
            position.is_finite() && delta.is_finite()
        }
        _ => true,
    }
}
