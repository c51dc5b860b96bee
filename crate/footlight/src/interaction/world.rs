//! What lies under the documents: the host's world, and under that the global fallback.

use footlight_input::{Button, Delivery, Signal};
use footlight_paint::Vec2;

use super::EventTarget;
use crate::{Details, Runtime, Value};

/// One of a [`World`]'s objects, in the host's own numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// The game's own objects, which take the pointer wherever no document does.
///
/// The runtime keeps ids between events, so each method must accept one that no longer [exists](Self::exists).
pub trait World {
    /// The top-most, deepest object that takes the pointer at a point of the viewport.
    fn hit(&self, position: Vec2) -> Option<ObjectId>;

    /// Who hears what `object` does not consume, before the fallback does.
    fn parent(&self, _object: ObjectId) -> Option<ObjectId> {
        None
    }

    /// Once this is `false`, the object's presses are cancelled and it loses hover, focus and capture.
    fn exists(&self, _object: ObjectId) -> bool {
        true
    }

    /// Whether a press of `button` on or within the object becomes its drag.
    fn takes_drags(&self, _object: ObjectId, _button: Button) -> bool {
        false
    }

    /// Whether a left press gives the object the keys.
    fn takes_focus(&self, _object: ObjectId) -> bool {
        false
    }

    /// A disabled object is hit and hovered, but its events go to its parent.
    fn is_disabled(&self, _object: ObjectId) -> bool {
        false
    }
}

/// Input at an object of the world, or at the fallback.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldEvent {
    /// As in documents, except that `click` is for any button, and `cancel` ends a press that no `click` or `dragend` does.
    pub kind: &'static str,
    /// The object that it happened to, if any.
    pub target: Option<ObjectId>,
    /// The object that is asked now; `None` is the fallback.
    pub current: Option<ObjectId>,
    /// What this type of event has to say.
    pub details: Details,
}

impl WorldEvent {
    /// The object that scripts get.
    pub fn payload(&self) -> Value {
        let mut payload = self.details.payload(self.kind);
        payload["target"] = self.target.map(|object| object.0).into();
        payload["current"] = self.current.map(|object| object.0).into();
        payload
    }

    pub(super) fn new(delivery: &Delivery<EventTarget>, details: Details) -> Self {
        let kind = match delivery.signal {
            Signal::Click(_) => "click",
            ref signal => super::delivery::kind_of(signal).map_or("cancel", |kind| kind.as_str()),
        };
        let [target, current] = [delivery.target, delivery.current].map(|each| each.and_then(EventTarget::object));
        Self { kind, target, current, details }
    }
}

impl std::ops::Deref for WorldEvent {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.details
    }
}

/// The world and the fallback.
impl Runtime {
    /// Puts the game's objects under the documents, or takes them away.
    pub fn set_world(&mut self, world: Option<Box<dyn World>>) {
        self.interaction.rules.world = world;
        self.world_moved();
    }

    /// Says that objects have moved, come or gone, so that the next frame finds anew what is under the pointer.
    pub fn world_moved(&mut self) {
        self.interaction.notice_movement();
    }

    /// Sets the buttons whose presses become the fallback's drags if no object wants them: none at first.
    /// A press of one of these is always consumed.
    pub fn set_fallback_drags(&mut self, buttons: &[Button]) {
        self.interaction.rules.fallback_drags = buttons.to_vec();
    }
}
