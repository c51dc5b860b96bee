//! Documents as a layer of the input router: what is hit, hovered, pressed and focused, and the events that follow.

mod cursor;
mod delivery;
mod focus;
mod scene;
mod scrolling;

pub(crate) use cursor::CursorSettings;
pub use cursor::{Cursor, CursorImage};
pub(crate) use delivery::Routing;
use footlight_dom::NodeId;
use footlight_input::{Input, Layer, Route, Router, Scene, WheelDelta};
use footlight_paint::Vec2;
pub(crate) use scene::is_control;

use self::scene::DocumentLayer;
use crate::events::Task;
use crate::{ElementId, Runtime};

/// What lasts between input events.
#[derive(Default)]
pub(crate) struct Interaction {
    pub router: Router<NodeId>,
    /// The elements that are `:active`.
    pressed: Vec<NodeId>,
    /// Whether the last input was consumed.
    consumed: bool,
    /// Something has moved since the pointer was last hit tested.
    hover_is_stale: bool,
}

impl Interaction {
    pub fn notice_movement(&mut self) {
        self.hover_is_stale |= self.router.has_pointer();
    }

    pub fn has_stale_hover(&self) -> bool {
        self.hover_is_stale
    }
}

/// Input.
impl Runtime {
    /// Routes a raw event, runs its handlers, and says whether it was consumed: if not, it is the game's or the page's.
    ///
    /// `time` is in seconds from any origin, and only tells double clicks. An event with a number that is not finite is
    /// ignored.
    pub fn input(&mut self, event: Input, time: f64) -> bool {
        self.interaction.consumed = false;
        if is_finite(&event) {
            self.refresh();
            let route = self.route(|router, layer| router.route(layer, event, time));
            self.agenda.push(Task::Route(Routing::of_input(route)));
            self.run();
        }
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

    /// The element under the pointer.
    pub fn hovered(&self) -> Option<ElementId> {
        self.first_living(self.interaction.router.hover_chain())
    }

    /// The element that a pointer at `point` would hit.
    pub fn element_at(&mut self, point: Vec2) -> Option<ElementId> {
        self.refresh();
        self.document_layer().hit(Layer::Documents, point).map(ElementId)
    }

    /// Finds anew what is under the pointer, if anything has moved, and lets go of elements that are gone.
    pub(crate) fn update_hover(&mut self) {
        if self.interaction.router.has_pointer() {
            self.refresh();
        }
        let route = if std::mem::take(&mut self.interaction.hover_is_stale) {
            self.route(|router, layer| router.refresh_hover(layer))
        } else {
            self.route(|router, layer| router.prune(layer))
        };
        self.deliver(route, false);
    }

    fn first_living(&self, chain: &[NodeId]) -> Option<ElementId> {
        chain.iter().copied().find(|&node| self.document_layer().layer(node).is_some()).map(ElementId)
    }

    pub(crate) fn document_layer(&self) -> DocumentLayer<'_> {
        DocumentLayer { view: &self.view, documents: &self.documents }
    }

    fn route(&mut self, ask: impl FnOnce(&mut Router<NodeId>, &DocumentLayer<'_>) -> Route<NodeId>) -> Route<NodeId> {
        ask(&mut self.interaction.router, &DocumentLayer { view: &self.view, documents: &self.documents })
    }

    fn deliver(&mut self, route: Route<NodeId>, focus_visible: bool) {
        if !route.is_empty() {
            self.agenda.push(Task::Route(Routing::of_change(route, focus_visible)));
        }
    }
}

fn is_finite(event: &Input) -> bool {
    match *event {
        Input::PointerMove { position, .. }
        | Input::PointerDown { position, .. }
        | Input::PointerUp { position, .. } => position.is_finite(),
        Input::Wheel { position, delta: WheelDelta::Lines(delta) | WheelDelta::Pixels(delta), .. } => {
            position.is_finite() && delta.is_finite()
        }
        _ => true,
    }
}
