//! A UiMotion file.
#![no_main]

use footlight::Accessibility;
use footlight::motion::Motion;
use footlight_fuzz::path;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(motion) = Motion::parse(path("a.uimotion.json"), bytes) {
        motion.charts(Accessibility::default());
    }
});
