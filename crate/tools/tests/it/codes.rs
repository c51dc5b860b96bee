//! The table of diagnostic codes in the docs is the set of codes in the source.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// What comes just before a code where one is made.
const MAKERS: [&str; 11] = [
    "error(",
    "warning(",
    "warn(",
    "fail(",
    "_json(",
    "StyleError::new(",
    "UNSUPPORTED: &'static str =",
    "TARGET: &'static str =",
    "INVALID: &str =",
    "Self::new(",
    "code:",
];

fn codes_in(source: &str) -> impl Iterator<Item = String> {
    let source = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let literals = MAKERS.iter().flat_map(|maker| source.split(maker).skip(1));
    let literals = literals.filter_map(|rest| Some(rest.trim_start().strip_prefix('"')?.split_once('"')?.0));
    let is_code =
        |text: &&str| text.contains('-') && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    literals.filter(is_code).map(String::from)
}

#[test]
fn the_docs_list_every_code_and_no_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = walkdir::WalkDir::new(root.join("crate")).into_iter().map(|entry| entry.unwrap().into_path());
    let is_source =
        |path: &Path| path.extension().is_some_and(|end| end == "rs") && !path.iter().any(|part| part == "tests");
    // The codes of crate/web are those of thrown errors.
    let files =
        files.filter(|path| is_source(path.strip_prefix(&root).unwrap()) && !path.starts_with(root.join("crate/web")));
    let in_source: BTreeSet<_> =
        files.flat_map(|path| codes_in(&fs::read_to_string(path).unwrap()).collect::<Vec<_>>()).collect();

    let page = fs::read_to_string(root.join("docs/diagnostics.md")).unwrap();
    let in_docs: BTreeSet<_> =
        page.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.into())).collect();
    let differing: Vec<_> = in_source.symmetric_difference(&in_docs).collect();
    assert!(differing.is_empty(), "in only one of docs/diagnostics.md and the source: {differing:?}");
}
