//! A Lottie, bare or in an archive.
#![no_main]

use footlight_vector::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    footlight_fuzz::draw(Format::Lottie, bytes);
});
