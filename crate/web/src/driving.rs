//! Where a test should point. An element crosses as text, since JSON has no number wide enough.

use footlight::{ElementId, Obstacle, json};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{IntoJs, Result, to_json};

#[wasm_bindgen]
impl Core {
    /// The TypeScript's `Point` or `Obstacle`.
    pub fn aim_at(&mut self, element: u64) -> Result<JsValue> {
        let (obstacle, element) = match self.runtime.aim_at(ElementId::from_bits(element))? {
            Ok(point) => return point.into_js(),
            Err(Obstacle::NotShown) => ("not-shown", None),
            Err(Obstacle::NotDisplayed(element)) => ("not-displayed", Some(element)),
            Err(Obstacle::Invisible) => ("invisible", None),
            Err(Obstacle::IgnoresPointers) => ("ignores-pointers", None),
            Err(Obstacle::Inert) => ("inert", None),
            Err(Obstacle::Locked) => ("locked", None),
            Err(Obstacle::OutOfSight) => ("out-of-sight", None),
            Err(Obstacle::Covered(element)) => ("covered", Some(element)),
        };
        Ok(to_json(&json!({ "obstacle": obstacle, "element": element.map(|id| id.to_bits().to_string()) })))
    }
}
