//! Hot reloading, and the property table for an editor.

use std::task::Poll;

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{IntoJs, Result, to_json};

#[wasm_bindgen]
impl Core {
    pub fn files_changed(&mut self, paths: Vec<String>) -> Result<()> {
        self.runtime.files_changed(&paths).into_js()
    }

    /// `null` while files are awaited.
    pub fn edit_outcome(&self) -> JsValue {
        if let Poll::Ready(outcome) = self.runtime.edit_outcome() { to_json(outcome) } else { JsValue::NULL }
    }

    pub fn properties(&self) -> JsValue {
        let describe = |property: footlight::PropertyInfo| {
            let footlight::PropertyInfo { name, keywords, takes_color, inherited, initial, longhands } = property;
            json!({
                "name": name, "keywords": keywords, "takesColor": takes_color,
                "inherited": inherited, "initial": initial, "longhands": longhands,
            })
        };
        to_json(&serde_json::Value::from_iter(footlight::properties().into_iter().map(describe)))
    }
}
