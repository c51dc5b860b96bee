//! Footlight in a browser: the runtime and a canvas to draw on, for the TypeScript in `web/`.
//!
//! No call on [`Core`] runs a handler. They are handed over one at a time through `next_call`, so
//! nothing is borrowed while one runs, and it may call anything.

#![cfg(target_arch = "wasm32")]

mod archive;
mod argument;
mod calls;
mod convert;
mod crash;
mod display_list;
mod driving;
mod edits;
mod frames;
mod handlers;
#[cfg(feature = "immediate")]
mod immediate;
mod input;
#[cfg(feature = "inspect")]
mod inspect;
mod lottie;
mod models;
mod prototype;
mod reader;
mod rendering;
mod surface;
#[cfg(test)]
mod tests;
mod world;

use footlight::Runtime;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;

use crate::surface::Surface;

/// Faster and smaller than the standard one, which a rebuilt list asks for thousands of blocks.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// One runtime, and the canvas that it draws on.
#[wasm_bindgen]
pub struct Core {
    runtime: Runtime,
    prototype: Option<footlight_prototype::Prototype>,
    surface: Surface,
    images: rendering::Images,
    /// The host draws a scene on the canvas in every frame, and the UI goes over it.
    has_scene: bool,
    /// Wakes the host for the next thing due, while it asks for no frames.
    alarm: Option<Timeout>,
}

#[wasm_bindgen]
impl Core {
    /// A runtime with no fonts or documents.
    #[wasm_bindgen(constructor)]
    pub fn new(surface: Surface) -> Self {
        Self {
            runtime: Runtime::new(),
            prototype: None,
            surface,
            images: Default::default(),
            has_scene: false,
            alarm: None,
        }
    }
}
