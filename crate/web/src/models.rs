//! The one call on models that is not a plain forward: a transform function.
//!
//! A view needs its result in the middle of a frame, so this calls JavaScript from within the core. The
//! TypeScript refuses every call on the runtime meanwhile.

use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::argument::from_json;
use crate::convert::to_json;

#[wasm_bindgen]
impl Core {
    /// `transform` takes the array of arguments, and throws nothing but the text of its failure.
    pub fn set_transform(&mut self, name: &str, transform: Function) {
        self.runtime.set_transform(name, move |arguments| {
            let result = transform.call1(&JsValue::UNDEFINED, &to_json(&arguments));
            let result = result.map_err(|thrown| thrown.as_string().unwrap_or_default())?;
            from_json(&result).map_err(|_| "its result is not JSON".into())
        });
    }
}
