//! A path or a reference, which must never lead out of the project.
#![no_main]

use footlight::ProjectPath;
use footlight_fuzz::path;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for found in [ProjectPath::new(text), path("ui/a.rml").resolve(text)].into_iter().flatten() {
        assert!(found.as_str().split('/').all(|name| !["", ".", ".."].contains(&name) && !name.contains(['\\', ':'])));
        assert_eq!(ProjectPath::new(found.as_str()).unwrap().as_str(), found.as_str());
    }
});
