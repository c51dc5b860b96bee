//! Hands the calls that are due to JavaScript's handlers, one at a time.

use footlight::{Argument, Event, HostCall};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::to_json;

#[derive(Serialize)]
struct Call<'a> {
    handler: u32,
    argument: Payload<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Payload<'a> {
    Event(EventPayload<'a>),
    UiEvent(&'a footlight::UiEvent),
    Inline { code: &'a str, event: EventPayload<'a> },
    Cue(&'a footlight::Cue),
    ModelChange(&'a footlight::ModelChange),
    ModelCall { arguments: &'a [footlight::Value], event: EventPayload<'a> },
    World(&'a footlight::WorldEvent),
}

/// An event with the handles of its elements. They are text, since a JSON number holds only 53 bits.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct EventPayload<'a> {
    #[serde(flatten)]
    event: &'a Event,
    target: String,
    current_target: String,
}

impl<'a> From<&'a Event> for EventPayload<'a> {
    fn from(event: &'a Event) -> Self {
        let [target, current_target] = [event.target, event.current].map(|element| element.to_bits().to_string());
        Self { event, target, current_target }
    }
}

#[wasm_bindgen]
impl Core {
    /// The next `{handler, argument}` to call, if any. [`resume`](Self::resume) must follow it.
    pub fn next_call(&mut self) -> JsValue {
        let Some(HostCall { handler, argument }) = self.runtime.next_call() else { return JsValue::UNDEFINED };
        let argument = match &argument {
            Argument::Event(event) => Payload::Event(event.into()),
            Argument::UiEvent(event) => Payload::UiEvent(event),
            Argument::Inline(inline) => Payload::Inline { code: &inline.code, event: (&inline.event).into() },
            Argument::Cue(cue) => Payload::Cue(cue),
            Argument::ModelChange(change) => Payload::ModelChange(change),
            Argument::ModelCall(call) => Payload::ModelCall { arguments: &call.arguments, event: (&call.event).into() },
            Argument::World(event) => Payload::World(event),
        };
        to_json(&Call { handler: handler.0, argument })
    }

    /// Goes on after a handler has returned, or has thrown `failure`.
    pub fn resume(&mut self, failure: Option<String>) {
        self.runtime.resume(failure.map_or(Ok(()), Err));
    }
}
