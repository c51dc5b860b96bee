//! Tells the page of a panic. That ends the wasm instance, and with it every runtime, so the page must hear first.

use std::cell::OnceCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;

thread_local! {
    static LISTENER: OnceCell<Function> = const { OnceCell::new() };
}

/// Has `listener` called with the message of a panic. It must not call the wasm.
#[wasm_bindgen]
pub fn on_panic(listener: Function) {
    LISTENER.with(|first| drop(first.set(listener)));
    std::panic::set_hook(Box::new(|panic| {
        // Only here is the stack still that of the panic.
        console_error_panic_hook::hook(panic);
        LISTENER.with(|listener| listener.get().map(|each| each.call1(&JsValue::UNDEFINED, &panic.to_string().into())));
    }));
}
