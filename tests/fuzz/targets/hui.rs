//! A `.hui` file.
#![no_main]

use footlight::project::{Diagnostics, Hui};
use footlight_fuzz::path;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Hui::parse(path("Menu.hui"), bytes, &mut Diagnostics::default()).ok();
});
