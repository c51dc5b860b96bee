//! What handlers are told. Each is plain data, and serialises to the payload that scripts get.

use footlight_input::{Button, Key, Modifiers};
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
            "documentId": Some(self.document),
            "eventType": Some(self.kind),
            "targetElementId": Some(&self.target_id),
            "currentElementId": Some(&self.current_id),
            "property": Some(&self.property),
            "phase": Some(self.phase),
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
            "shiftKey": held(Modifiers::SHIFT),
            "ctrlKey": held(Modifiers::CONTROL),
            "altKey": held(Modifiers::ALT),
            "metaKey": held(Modifiers::META),
        }
        payload.end()
    }
}
