//! The built command, on a real wgpu device.
#![cfg(test)]

mod showcase;
#[cfg(target_os = "linux")]
mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use footlight::paint::Image;
use serde_json::{Value, json};

const COMMAND: &str = env!("CARGO_BIN_EXE_footlight-desktop");
const DOCUMENT: &str = "<rml><head><style>
    body { font-family: Open Sans; font-size: 30px; color: white; }
    #box { display: block; width: 20px; height: 10px; background-color: #ff000080; }
</style></head><body><div id='box'/>H</body></rml>";

/// A fresh folder with the document in `project/`.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(folder.join("project")).unwrap();
    fs::write(folder.join("project/page.rml"), DOCUMENT).unwrap();
    folder
}

fn scenario(steps: Value) -> String {
    json!({"format": "UiScenario", "version": 1, "root": "project", "document": "page.rml", "viewport": [64, 48], "steps": steps})
        .to_string()
}

/// The exit status, and what was printed.
fn capture(folder: &Path, scenarios: &[(&str, String)]) -> (Option<i32>, String) {
    let mut command = Command::new(COMMAND);
    command.current_dir(folder).args(["capture", "--out", "out"]);
    for (name, content) in scenarios {
        fs::write(folder.join(name), content).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_scenario_writes_its_picture_and_measure() {
    let folder = folder("writes");
    let steps = json!([{"action": "snapshot", "name": "shot"}, {"action": "measure", "name": "time", "frames": 2, "cycle": [[]]}]);
    let (status, printed) = capture(&folder, &[("page.scenario.json", scenario(steps))]);
    assert_eq!(status, Some(0), "{printed}");
    let picture = Image::decode(&fs::read(folder.join("out/page.shot.png")).unwrap()).unwrap();
    assert_eq!([picture.width(), picture.height()], [64, 48]);
    assert!(matches!(picture.pixel(5, 5), Some([127..=129, 0, 0, 255])));
    assert_eq!(picture.pixel(60, 5), Some([0, 0, 0, 255]));
    assert!(picture.pixels().chunks(4).any(|pixel| pixel == [255; 4]), "the default font drew no text");
    let measure: Value = serde_json::from_slice(&fs::read(folder.join("out/page.time.json")).unwrap()).unwrap();
    assert_eq!(measure["drawCalls"], 1);
}

#[test]
fn a_failing_scenario_is_reported_and_the_rest_still_run() {
    let folder = folder("failing");
    let good = scenario(json!([{"action": "snapshot", "name": "shot"}]));
    let bad = scenario(json!([{"action": "text", "target": "ghost", "value": ""}]));
    let (status, printed) =
        capture(&folder, &[("bad.json", bad), ("good.json", good.clone()), ("good.twin.json", good)]);
    assert_eq!(status, Some(1));
    for expected in
        ["bad.json: failed: step 1 (text):", "ghost", "would overwrite those of good.json", "2 of 3 scenarios failed"]
    {
        assert!(printed.contains(expected), "{printed}");
    }
    assert!(folder.join("out/good.shot.json").exists());
}

#[test]
fn what_cannot_be_done_is_said_and_exits_with_1() {
    let folder = folder("refused");
    fs::create_dir(folder.join("empty")).unwrap();
    let foreign = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    for (arguments, expected) in [
        (&["view", "nowhere"][..], "can't open nowhere"),
        (&["view", "empty"], "no .rml or .hui documents"),
        (&["view", "project", "ghost.rml"], "ghost.rml"),
        (&["capture", "--backend", foreign, "--out", "out", "any.json"], "this build has no"),
    ] {
        let output = Command::new(COMMAND).current_dir(&folder).args(arguments).output().unwrap();
        let printed = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && printed.contains(expected), "{arguments:?}: {printed}");
    }
}
