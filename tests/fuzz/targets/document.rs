//! A document from its bytes to its display list, with some input.
#![no_main]

use footlight_fuzz::{play, runtime};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut ui = runtime(&[("a.rml", bytes)]);
    if let Ok(document) = ui.load("a.rml") {
        play(&mut ui, document);
    }
});
