//! What handlers are told. Each is plain data.

use footlight_input::{Button, Key, Modifiers, Pointer, PointerKind};
use footlight_paint::Vec2;

use crate::{DocumentId, ElementId, Value};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// On the way down from the body.
    Capture,
    /// At the target.
    Target,
    /// On the way back up.
    Bubble,
}

/// An event as a game usually wants it: which control, and what happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UiEvent {
    /// The document that it happened in.
    pub document: DocumentId,
    /// The nearest `button`, `input`, `select` or `textarea` with an id, else the nearest element with one.
    pub element_id: String,
    /// The event's type, such as `click`.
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

impl Event {
    /// The object that scripts get.
    pub fn payload(&self) -> Value {
        let phase = match self.phase {
            Phase::Capture => "capture",
            Phase::Target => "target",
            Phase::Bubble => "bubble",
        };
        let mut payload = self.details.payload(self.kind);
        payload["documentId"] = self.document.0.into();
        for (name, text) in [
            ("targetElementId", &*self.target_id),
            ("currentElementId", &self.current_id),
            ("property", &self.property),
            ("phase", phase),
        ] {
            payload[name] = text.into();
        }
        payload
    }
}

impl Details {
    /// An object with the event's type and those of these that apply. A flag is there only if it is set.
    pub(crate) fn payload(&self, kind: &str) -> Value {
        let mut payload = Value::Null;
        let key = self.key.map(|key| key.to_string());
        let pointer_type = self.pointer.map(|pointer| match pointer.kind {
            PointerKind::Mouse => "mouse",
            PointerKind::Touch => "touch",
            PointerKind::Pen => "pen",
        });
        for (name, text) in [
            ("eventType", Some(kind)),
            ("animationName", self.animation_name.as_deref()),
            ("key", key.as_deref()),
            ("text", self.text.as_deref()),
            ("value", self.value.as_deref()),
            ("pointerType", pointer_type),
            ("dragElementId", self.drag_element_id.as_deref()),
        ] {
            text.inspect(|&text| payload[name] = text.into());
        }
        for (x, y, point) in [
            ("x", "y", self.position),
            ("wheelDeltaX", "wheelDeltaY", self.wheel_delta),
            ("handleX", "handleY", self.handle_position),
            ("movementX", "movementY", self.movement),
        ] {
            point.inspect(|point| (payload[x], payload[y]) = (shortest(point.x), shortest(point.y)));
        }
        for (name, whole) in [
            ("button", self.button.map(|button| button.index().into())),
            ("tabIndex", self.tab_index),
            ("pointerId", self.pointer.map(|pointer| pointer.id as usize)),
        ] {
            whole.inspect(|&whole| payload[name] = whole.into());
        }
        let held = |modifier| (self.position.is_some() || key.is_some()).then(|| self.modifiers.contains(modifier));
        for (name, flag) in [
            ("checked", self.checked),
            ("linebreak", self.linebreak.then_some(true)),
            ("autoscroll", self.autoscroll.then_some(true)),
            ("repeat", self.repeat.then_some(true)),
            ("gamepad", self.gamepad.then_some(true)),
            ("focusVisible", self.focus_visible.then_some(true)),
            ("shiftKey", held(Modifiers::SHIFT)),
            ("ctrlKey", held(Modifiers::CONTROL)),
            ("altKey", held(Modifiers::ALT)),
            ("metaKey", held(Modifiers::META)),
        ] {
            flag.inspect(|&flag| payload[name] = flag.into());
        }
        self.elapsed_time.inspect(|&seconds| payload["elapsedTime"] = shortest(seconds));
        if let Some(values) = &self.values {
            payload["values"] = Value::Object(Default::default());
            values.iter().for_each(|(name, value)| payload["values"][name] = value.as_str().into());
        }
        payload
    }
}

/// A number as it prints: 0.3, where widening it would give 0.30000001192.
fn shortest(number: f32) -> Value {
    number.to_string().parse::<f64>().ok().into()
}
