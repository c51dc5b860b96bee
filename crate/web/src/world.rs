//! The host's world objects, asked about through JavaScript.
//!
//! These calls are made while the runtime is borrowed. The TypeScript catches what they throw, and
//! refuses calls to the runtime from inside them.

use footlight::{Button, ElementId, EventTarget, ObjectId, Vec2, World};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{IntoJs, Result};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "WorldQuestions")]
    pub type Questions;
    #[wasm_bindgen(method)]
    fn hit(this: &Questions, x: f32, y: f32) -> Option<u32>;
    #[wasm_bindgen(method)]
    fn parent(this: &Questions, object: u32) -> Option<u32>;
    #[wasm_bindgen(method)]
    fn exists(this: &Questions, object: u32) -> bool;
    #[wasm_bindgen(method, js_name = takesDrags)]
    fn takes_drags(this: &Questions, object: u32, button: u8) -> bool;
    #[wasm_bindgen(method, js_name = takesFocus)]
    fn takes_focus(this: &Questions, object: u32) -> bool;
    #[wasm_bindgen(method, js_name = isDisabled)]
    fn is_disabled(this: &Questions, object: u32) -> bool;
}

#[wasm_bindgen(typescript_custom_section)]
const QUESTIONS: &str = "
export interface WorldQuestions {
    hit(x: number, y: number): number | undefined;
    parent(object: number): number | undefined;
    exists(object: number): boolean;
    takesDrags(object: number, button: number): boolean;
    takesFocus(object: number): boolean;
    isDisabled(object: number): boolean;
}";

struct ScriptWorld(Questions);

impl World for ScriptWorld {
    fn hit(&self, position: Vec2) -> Option<ObjectId> {
        self.0.hit(position.x, position.y).map(ObjectId)
    }

    fn parent(&self, object: ObjectId) -> Option<ObjectId> {
        self.0.parent(object.0).map(ObjectId)
    }

    fn exists(&self, object: ObjectId) -> bool {
        self.0.exists(object.0)
    }

    fn takes_drags(&self, object: ObjectId, button: Button) -> bool {
        self.0.takes_drags(object.0, button.index())
    }

    fn takes_focus(&self, object: ObjectId) -> bool {
        self.0.takes_focus(object.0)
    }

    fn is_disabled(&self, object: ObjectId) -> bool {
        self.0.is_disabled(object.0)
    }
}

#[wasm_bindgen]
impl Core {
    pub fn set_world(&mut self, world: Option<Questions>) {
        self.runtime.set_world(world.map(|world| Box::new(ScriptWorld(world)) as _));
    }

    pub fn set_fallback_drags(&mut self, buttons: &[u8]) {
        self.runtime.set_fallback_drags(&Vec::from_iter(buttons.iter().copied().map(Button::from_index)));
    }

    /// An element's handle, an object's number or nothing.
    pub fn pointer_captor(&self) -> JsValue {
        match self.runtime.pointer_captor() {
            Some(EventTarget::Element(element)) => element.to_bits().into(),
            Some(EventTarget::Object(object)) => object.0.into(),
            _ => JsValue::NULL,
        }
    }

    pub fn capture_pointer_for_element(&mut self, element: u64) -> Result<()> {
        self.runtime.capture_pointer(ElementId::from_bits(element)).into_js()
    }

    pub fn capture_pointer_for_object(&mut self, object: u32) -> Result<()> {
        self.runtime.capture_pointer(ObjectId(object)).into_js()
    }
}
