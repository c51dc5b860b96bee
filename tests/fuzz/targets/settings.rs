//! `footlight.json`.
#![no_main]

use footlight_fuzz::path;
use footlight_prototype::Settings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(settings) = Settings::parse(path("footlight.json"), bytes) {
        settings.document_globs();
    }
});
