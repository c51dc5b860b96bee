//! The fuzz targets, run on their seeds, so that neither rots between runs of the fuzzer.

use std::fs;
use std::path::Path;

#[path = "../../../../tests/fuzz/src/lib.rs"]
mod targets;

macro_rules! named {
    ($($target:ident),*) => { [$((stringify!($target), targets::$target as fn(&[u8]) -> bool)),*] };
}

#[test]
fn every_seed_gets_past_its_targets_first_checks() {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fuzz");
    let all = named![
        document,
        expression,
        font,
        hui,
        image,
        lottie,
        motion,
        path,
        rcss,
        rml,
        scenario,
        settings,
        svg,
        translations,
        zip
    ];
    assert_eq!(fs::read_dir(fuzz.join("targets")).unwrap().count(), all.len());
    for (name, target) in all {
        let program = fs::read_to_string(fuzz.join(format!("targets/{name}.rs"))).unwrap();
        assert!(program.contains(&format!("footlight_fuzz::{name}(")), "{name}");
        let folder = match name {
            "font" => fuzz.join("../../crate/text/tests/fonts"),
            "image" => fuzz.join("../../crate/footlight/tests/it/ordinary/images"),
            _ => fuzz.join("seeds").join(name),
        };
        let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for seed in files.filter(|path| !path.ends_with("LICENSE.txt")) {
            assert!(target(&fs::read(&seed).unwrap()), "{}", seed.display());
        }
        assert!(!target(b"\0"), "{name}");
    }
}

#[test]
fn replacing_a_number_leaves_json_whole() {
    let json = br#"{"a-b": [-1.5, 20], "c": 3}"#;
    let mutate = |seed| {
        let mut data = [&json[..], &[0; 20]].concat();
        let size = targets::replace_number(&mut data, json.len(), json.len() + 20, seed)?;
        Some(serde_json::from_slice::<serde_json::Value>(&data[..size]).unwrap().to_string())
    };
    assert!(std::collections::BTreeSet::from_iter((0..200).filter_map(mutate)).len() > 20);
}
