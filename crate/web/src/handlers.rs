//! Hands the calls that are due to JavaScript's handlers, one at a time.

use footlight::{Argument, Event, HostCall, Value, json};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::to_json;

/// An event with the handles of its elements. They are text, since a JSON number holds only 53 bits.
fn with_handles(event: &Event) -> Value {
    let mut payload = event.payload();
    payload["target"] = event.target.to_bits().to_string().into();
    payload["currentTarget"] = event.current.to_bits().to_string().into();
    payload
}

/// What a handler is given: an event, or the list of its arguments.
fn payload(argument: Argument) -> Value {
    match argument {
        Argument::Event(event) => with_handles(&event),
        Argument::UiEvent(event) => json!([event.document, event.element_id, event.kind]),
        Argument::Inline(inline) => json!([inline.code, with_handles(&inline.event)]),
        Argument::Cue(cue) => json!([cue.action, cue.name, cue.ticket]),
        Argument::ModelChange(change) => json!([change.path, change.value]),
        Argument::ModelCall(call) => json!([call.arguments, with_handles(&call.event)]),
        Argument::World(event) => event.payload(),
    }
}

#[wasm_bindgen]
impl Core {
    /// The next `[handler, argument]` to call, if any. [`resume`](Self::resume) must follow it.
    pub fn next_call(&mut self) -> JsValue {
        let Some(HostCall { handler, argument }) = self.runtime.next_call() else { return JsValue::UNDEFINED };
        to_json(&Value::Array(vec![handler.0.into(), payload(argument)]))
    }

    /// Goes on after a handler has returned, or has thrown `failure`.
    pub fn resume(&mut self, failure: Option<String>) {
        self.runtime.resume(failure.map_or(Ok(()), Err));
    }
}
