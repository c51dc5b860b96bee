#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    footlight_fuzz::document(bytes);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    footlight_fuzz::replace_number(data, size, max_size, seed)
        .unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, max_size))
});
