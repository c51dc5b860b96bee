//! Inspection and the transport.

use footlight::{ElementId, MotionId};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::calls::forward;
use crate::convert::{FromJs, IntoJs, Result, to_json};

forward! {
    fn pick(point: JsValue) -> Option<u64>;
    fn inspected_children(element: u64) -> Vec<u64>;
    fn force_pseudo_class(element: u64, name: &str, is_forced: bool) -> ();
    fn engage_transport(is_engaged: bool) -> ();
    fn set_transport_playing(is_playing: bool) -> ();
    fn set_transport_speed(speed: f64) -> ();
    fn scrub(seconds: f64) -> ();
}

fn answer(result: footlight::Result<impl Serialize>) -> Result<JsValue> {
    Ok(to_json(&result?))
}

#[wasm_bindgen]
impl Core {
    pub fn describe(&mut self, element: u64) -> Result<JsValue> {
        answer(self.runtime.describe(ElementId::from_bits(element)))
    }

    pub fn box_model(&mut self, element: u64) -> Result<JsValue> {
        answer(self.runtime.box_model(ElementId::from_bits(element)))
    }

    pub fn matched_rules(&mut self, element: u64) -> Result<JsValue> {
        answer(self.runtime.matched_rules(ElementId::from_bits(element)))
    }

    pub fn computed_values(&mut self, element: u64) -> Result<JsValue> {
        answer(self.runtime.computed_values(ElementId::from_bits(element)))
    }

    pub fn timelines(&self, motion: u32) -> Result<JsValue> {
        answer(self.runtime.timelines(MotionId(motion)))
    }

    pub fn lottie_markers(&mut self, element: u64) -> Result<JsValue> {
        answer(self.runtime.lottie_markers(ElementId::from_bits(element)))
    }

    pub fn transport_state(&self) -> JsValue {
        to_json(&self.runtime.transport_state())
    }

    pub fn stages(&self) -> JsValue {
        to_json(&self.runtime.stages())
    }
}
