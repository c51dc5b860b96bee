//! A scenario file.
#![no_main]

use footlight_tools::Scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Scenario::parse("a.scenario.json", bytes).ok();
});
