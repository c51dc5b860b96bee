//! Markup, as a document and as a template, and written out again.
#![no_main]

use footlight_fuzz::runtime;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let user = b"<rml><head><link type=\"text/template\" href=\"a.rml\"/></head><body template=\"a\"/></rml>";
    let mut ui = runtime(&[("a.rml", bytes), ("b.rml", user)]);
    for name in ["a.rml", "b.rml"] {
        let Ok(body) = ui.load(name).and_then(|document| ui.body(document)) else { continue };
        let written = ui.inner_rml(body).unwrap();
        ui.set_inner_rml(body, &written).ok();
    }
});
