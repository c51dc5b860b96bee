//! The showcase against its goldens, and the walk in `docs/new-screen.md`, both through the built command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use footlight::Source;
use footlight::project::Folders;
use footlight_prototype::WithHostFonts;
use footlight_tools::{Project, check, golden};

use crate::{COMMAND, folder};

/// The files in a folder whose names end so, sorted.
fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let names = fs::read_dir(folder).unwrap().map(|entry| PathBuf::from(entry.unwrap().file_name()));
    let mut names = Vec::from_iter(names.filter(|name| name.to_string_lossy().ends_with(ending)));
    names.sort();
    names
}

/// Plays the scenarios in `tests`, which must pass with no diagnostic.
fn capture(tests: &Path, out: &Path) {
    let mut command = Command::new(COMMAND);
    command.current_dir(tests).args(["capture", "--out"]).arg(out).args(files(tests, ".scenario.json"));
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && !printed.contains(']'), "{printed}");
}

#[test]
fn the_showcase_matches_its_goldens() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/tests");
    let (goldens, out) = (tests.join("goldens"), folder("showcase").join("out"));
    capture(&tests, &out);
    assert_eq!(files(&out, ".png").len(), 7 * 2 * 3, "each screen, in each language, at each size");
    assert_eq!(files(&out, ""), files(&goldens, ""));
    let differences = files(&out, "").into_iter().filter_map(|name| {
        let [golden, actual] = [&goldens, &out].map(|folder| fs::read(folder.join(&name)).unwrap());
        let name = name.to_string_lossy();
        Some(format!("{name}: {}", golden::compare(&name, &golden, &actual)?.summary))
    });
    assert_eq!(Vec::from_iter(differences), [""; 0], "the new pictures are in {}", out.display());
}

#[test]
fn the_walk_to_a_new_screen_gives_a_project_that_passes_its_check_and_scenario() {
    let root = folder("walk").join("empty");
    // Each file is a code block under a line that names it.
    let page = include_str!("../../../../docs/new-screen.md").replace('\r', "");
    for [before, block] in page.split("```").collect::<Vec<_>>().as_chunks().0 {
        let Some((_, name)) = before.strip_suffix("`:\n\n").and_then(|line| line.rsplit_once('`')) else { continue };
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), block.split_once('\n').unwrap().1).unwrap();
    }

    let source = Folders::open([&root]).unwrap();
    let names = source.list().unwrap().iter().map(|path| path.as_str().into()).collect();
    let checked = check(&Project::new(WithHostFonts(source), names), &[], &mut |_, _, _| {});
    assert_eq!(checked.report.to_text(""), "");

    let goldens = root.join("tests/goldens");
    capture(&root.join("tests"), &goldens);
    assert_eq!(files(&goldens, ".png").len(), 6);
}
