//! A table of translations, and text with tokens.
#![no_main]

use footlight::Runtime;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut ui = Runtime::new();
    ui.add_translations("en", r#"{"a": "{b} and {c}"}"#).unwrap();
    ui.add_translations("en", text).ok();
    ui.set_language("en").unwrap();
    ui.translate(text);
});
