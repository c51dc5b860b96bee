//! The wasm of the command line, in Node and in its headless browser. It is apart from `footlight-web` so that no page
//! downloads it.

#![cfg(target_arch = "wasm32")]

mod project;
mod scenario;

use wasm_bindgen::prelude::*;

/// As in a page, so that a scenario's times are a page's.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
