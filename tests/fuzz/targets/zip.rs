//! A zip, its manifest and each of its files.
#![no_main]

use footlight::Source;
use footlight::project::Zip;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(zip) = Zip::new(bytes.to_vec()) {
        zip.manifest().ok();
        zip.list().into_iter().flatten().for_each(|path| drop(zip.read(path)));
    }
});
