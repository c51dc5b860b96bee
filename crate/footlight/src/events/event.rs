//! What handlers are told. Each is plain data, and serialises to the payload that scripts get.

use footlight_input::{Button, Key, Modifiers, Pointer, PointerKind};
use footlight_paint::Vec2;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{DocumentId, ElementId};

/// An event at one element on its path.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The document that it happened in.
    pub document: DocumentId,
    /// Its type, such as `click`.
    pub kind: &'static str,
    /// The element that it happened to.
    pub target: ElementId,
    /// The element whose listener is called; the body for [`on_ui_event_ex`](crate::Runtime::on_ui_event_ex).
    pub current: ElementId,
    /// The target's `id` attribute, or `""`.
    pub target_id: String,
    /// The current element's `id` attribute, or `""`.
    pub current_id: String,
    /// Where on its path the event is.
    pub phase: Phase,
    /// What this type of event has to say.
    pub details: Details,
}

impl std::ops::Deref for Event {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.details
    }
}

/// The parameters of an [`Event`], which reads as them: `event.position`. Each is set only where it applies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// The property whose animation or transition ended, or `""`.
    pub property: String,
    /// The `@keyframes` that ended.
    pub animation_name: Option<String>,
    /// How many seconds the animation or transition ran.
    pub elapsed_time: Option<f32>,
    /// The pointer, in layout pixels.
    pub position: Option<Vec2>,
    /// The button that was pressed, released or clicked.
    pub button: Option<Button>,
    /// How far the wheel turned, in notches; positive is right and down.
    pub wheel_delta: Option<Vec2>,
    /// The key that went down or up.
    pub key: Option<Key>,
    /// The text that was entered.
    pub text: Option<String>,
    /// A control's new value.
    pub value: Option<String>,
    /// A checkbox's or radio button's new state.
    pub checked: Option<bool>,
    /// Whether a `change` is Enter in a one-line field, which changes nothing.
    pub linebreak: bool,
    /// The names and values that a form submits.
    pub values: Option<Vec<(String, String)>>,
    /// A tabset's new active tab.
    pub tab_index: Option<usize>,
    /// The corner of a handle that was dragged.
    pub handle_position: Option<Vec2>,
    /// The mouse, finger or pen.
    pub pointer: Option<Pointer>,
    /// How far the pointer came since the last `mousemove`, or the last `drag`.
    pub movement: Option<Vec2>,
    /// The element that is being dragged.
    pub drag_element: Option<ElementId>,
    /// Its `id` attribute, or `""`.
    pub drag_element_id: Option<String>,
    /// Whether the wheel turned by notches, rather than a touchpad by pixels.
    pub notched: bool,
    /// Whether a `mousescroll` is the middle button's start of an autoscroll.
    pub autoscroll: bool,
    /// Whether a `keydown` comes from the key being held.
    pub repeat: bool,
    /// Whether the key is really a gamepad's button.
    pub gamepad: bool,
    /// Whether a `focus` is to be shown, as `:focus-visible`.
    pub focus_visible: bool,
    /// The modifier keys held.
    pub modifiers: Modifiers,
}

/// The three legs of an event's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// On the way down from the body.
    Capture,
    /// At the target.
    Target,
    /// On the way back up.
    Bubble,
}

/// An event as a game usually wants it: which control, and what happened.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UiEvent {
    /// The document that it happened in.
    #[serde(rename = "documentId")]
    pub document: DocumentId,
    /// The nearest `button`, `input`, `select` or `textarea` with an id, else the nearest element with one.
    pub element_id: String,
    /// The event's type, such as `click`.
    #[serde(rename = "type")]
    pub kind: &'static str,
}

/// An `on...` attribute whose event has come. The runtime gives its text no meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct InlineHandler {
    /// The attribute's value.
    pub code: String,
    /// The event, at the element that has the attribute.
    pub event: Event,
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut payload = serializer.serialize_map(None)?;
        payload.serialize_entry("documentId", &self.document)?;
        payload.serialize_entry("eventType", self.kind)?;
        payload.serialize_entry("targetElementId", &self.target_id)?;
        payload.serialize_entry("currentElementId", &self.current_id)?;
        payload.serialize_entry("property", &self.property)?;
        payload.serialize_entry("phase", &self.phase)?;
        self.details.add_to(&mut payload)?;
        payload.end()
    }
}

impl Details {
    /// Writes those that apply. A flag is written only if it is set.
    pub(crate) fn add_to<M: SerializeMap>(&self, payload: &mut M) -> Result<(), M::Error> {
        macro_rules! entries {
            ($($name:literal: $value:expr,)*) => {$(
                if let Some(value) = $value {
                    payload.serialize_entry($name, &value)?;
                }
            )*};
        }
        let from_device = self.position.is_some() || self.key.is_some();
        let held = |modifier| from_device.then(|| self.modifiers.contains(modifier));
        entries! {
            "animationName": &self.animation_name,
            "elapsedTime": self.elapsed_time,
            "x": self.position.map(|position| position.x),
            "y": self.position.map(|position| position.y),
            "button": self.button.map(Button::index),
            "wheelDeltaX": self.wheel_delta.map(|delta| delta.x),
            "wheelDeltaY": self.wheel_delta.map(|delta| delta.y),
            "key": self.key.map(|key| key.to_string()),
            "text": &self.text,
            "value": &self.value,
            "checked": self.checked,
            "linebreak": self.linebreak.then_some(true),
            "values": self.values.as_deref().map(AsObject),
            "tabIndex": self.tab_index,
            "handleX": self.handle_position.map(|position| position.x),
            "handleY": self.handle_position.map(|position| position.y),
            "pointerId": self.pointer.map(|pointer| pointer.id),
            "pointerType": self.pointer.map(|pointer| match pointer.kind {
                PointerKind::Mouse => "mouse",
                PointerKind::Touch => "touch",
                PointerKind::Pen => "pen",
            }),
            "movementX": self.movement.map(|movement| movement.x),
            "movementY": self.movement.map(|movement| movement.y),
            "dragElementId": &self.drag_element_id,
            "autoscroll": self.autoscroll.then_some(true),
            "repeat": self.repeat.then_some(true),
            "gamepad": self.gamepad.then_some(true),
            "focusVisible": self.focus_visible.then_some(true),
            "shiftKey": held(Modifiers::SHIFT),
            "ctrlKey": held(Modifiers::CONTROL),
            "altKey": held(Modifiers::ALT),
            "metaKey": held(Modifiers::META),
        }
        Ok(())
    }
}

/// Pairs that serialise as the members of an object.
struct AsObject<'a>(&'a [(String, String)]);

impl Serialize for AsObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
