//! The scenario player.

mod golden;
mod host;
mod pointing;
mod project;

use footlight::Image;
use serde_json::{Value, json};

use self::host::Memory;

const SHEET: &str = "
body { display: block; width: 100%; font-family: Open Sans; font-size: 16px; }
div { display: block; width: 10dp; height: 10px; }
p { display: inline-block; }
#a { tab-index: auto; } #a:hover { width: 20px; } #a:active { width: 30px; }
#b { overflow: hidden; } #c { height: 50px; transition: width 1s linear-in-out; } #c.wide { width: 70px; }";

fn page() -> Memory {
    Memory::of_page("<div id='a'/><div id='b'><div id='c'/></div><p id='label'/>", SHEET)
}

fn after(steps: Value) -> Memory {
    page().after(json!({}), steps)
}

fn label(action: &str, value: &str) -> Value {
    json!({"action": action, "target": "label", "value": value})
}

#[test]
fn a_snapshot_is_a_picture_and_boxes_at_the_present_size_and_ratio() {
    let host = page().after(json!({"dpRatio": 2}), json!([{"action": "resize", "width": 60.0, "height": 40}]));
    assert_eq!(Vec::from_iter(host.outputs.keys()), ["demo.end.json", "demo.end.png"]);
    assert_eq!(Image::decode(&host.outputs["demo.end.png"]).unwrap().width(), 60);
    assert_eq!((host.width(""), host.bounds("b")), (60.0, Some([0.0, 10.0, 20.0, 10.0])));
}

#[test]
fn only_waiting_passes_time() {
    let widen = json!({"action": "class", "target": "c", "name": "wide"});
    assert_eq!(after(json!([widen, {"action": "snapshot", "name": "first"}])).width("c"), 10.0);
    assert!((after(json!([widen, {"action": "wait", "frames": 30}])).width("c") - 40.0).abs() < 0.02);
}

#[test]
fn pointer_and_keys_reach_the_document() {
    let (hover, down) = (json!({"action": "move", "x": 5, "y": 5}), json!({"action": "down"}));
    assert_eq!(after(json!([hover])).width("a"), 20.0);
    assert_eq!(after(json!([hover, down])).width("a"), 30.0);
    let clicked = after(json!([hover, down, {"action": "up"}, {"action": "key", "key": "Escape"}]));
    assert_eq!((clicked.width("a"), &clicked.json("end")["focus"]), (20.0, &json!("a")));
}

#[test]
fn edits_apply_until_a_reload() {
    let style = json!({"action": "style", "target": "a", "name": "width", "value": "33px"});
    let edited = after(json!([style, {"action": "scroll", "target": "b", "y": 7}]));
    assert_eq!((edited.width("a"), edited.bounds("c").unwrap()[1]), (33.0, 3.0));
    let reloaded = after(json!([style, {"action": "reload"}]));
    assert_eq!((reloaded.width("a"), reloaded.reads.len()), (10.0, edited.reads.len()));
}

#[test]
fn text_is_literal_and_rml_is_markup() {
    let markup = "<div id='new'/>";
    assert_eq!(["text", "rml"].map(|action| after(json!([label(action, markup)])).width("new")), [0.0, 10.0]);
}

#[test]
fn listed_fonts_are_the_only_fonts() {
    let width = |fields| page().after(fields, json!([label("text", "Hi")])).width("label");
    assert!(width(json!({})) > 0.0);
    assert_eq!(width(json!({"fonts": [{"path": "font.ttf", "fallback": true}]})), width(json!({})));
    assert_eq!(width(json!({"fonts": []})), 0.0);
}

#[test]
fn a_bad_style_is_reported_and_ignored() {
    let host = after(json!([{"action": "style", "target": "a", "name": "width", "value": "wide"}]));
    assert_eq!(host.width("a"), 10.0);
    assert!(host.reports.iter().any(|report| report.message.contains("wide")));
}

#[test]
fn a_measure_numbers_its_frames_from_the_warm_up_and_draws_only_what_changed() {
    let tint = json!({"action": "style", "target": "a", "name": "background-color", "value": "rgb({frame}, 0, 0)"});
    let widen = json!({"action": "style", "target": "a", "name": "width", "value": "{frame}px"});
    let host =
        after(json!([{"action": "measure", "name": "m", "warmup": 4, "frames": 2, "cycle": [[tint, widen], []]}]));
    assert_eq!((host.width("a"), host.submits), (4.0, 3));
    let timings = host.json("m");
    assert_eq!(Vec::from_iter(timings.as_object().unwrap().keys()), ["drawCalls", "medianMs", "p95Ms", "submitMs"]);
    assert_eq!(timings["drawCalls"], 7);
    assert!(timings["medianMs"].as_f64() <= timings["p95Ms"].as_f64());
}

#[test]
fn a_measure_refuses_a_coarse_clock() {
    let steps = json!({"steps": [{"action": "measure", "name": "m", "frames": 1, "cycle": [[]]}]});
    let mut host = page();
    host.coarse_clock = true;
    let error = host.play(steps).unwrap_err();
    assert!(error.contains("crossOriginIsolated"), "{error}");
}

#[test]
fn a_fault_fails_the_scenario_and_says_why() {
    let step = |step: Value| json!({"steps": [step]});
    let shot = |name| json!({"action": "snapshot", "name": name});
    let measure = |frames, cycle| step(json!({"action": "measure", "name": "m", "frames": frames, "cycle": cycle}));
    for (fields, cause) in [
        (json!({"colour": 1}), "unknown field `colour`"),
        (json!({"format": "UiMotion"}), "`format`"),
        (json!({"version": 2}), "`version`"),
        (json!({"viewport": [0, 10]}), "viewport"),
        (json!({"dpRatio": 0}), "`dpRatio`"),
        (json!({"fonts": [{"path": "font.ttf", "bold": true}]}), "a font is a path"),
        (json!({"fonts": ["gone.ttf"]}), "gone.ttf"),
        (json!({"document": "gone.rml"}), "gone.rml"),
        (json!({"document": "../page.rml"}), ".."),
        (step(json!({"action": "dance"})), "unknown action `dance`"),
        (step(json!({"action": "reload", "target": "a"})), "unknown field `target`"),
        (step(json!({"action": "wait"})), "missing field `frames`"),
        (step(json!({"action": "down", "button": 3})), "step 1 (down): `button`"),
        (step(json!({"action": "key", "key": "Retrun"})), "Retrun"),
        (step(json!({"action": "class", "target": "ghost", "name": "x"})), "ghost"),
        (json!({"set": "poor"}), "footlight.json"),
        (json!({"language": "fr"}), "no translations into `fr`"),
        (step(json!({"action": "clik"})), "did you mean `click`?"),
        (step(json!({"action": "click", "traget": "a"})), "did you mean `target`?"),
        (step(json!({"action": "click", "target": "a", "x": 1, "y": 1})), "either `target`, or `x` and `y`"),
        (step(json!({"action": "click", "target": "a["})), "no selector"),
        (step(json!({"action": "touch", "phase": "end"})), "finger 0 is not down"),
        (step(json!({"action": "timeline", "name": "open"})), "footlight.json"),
        (step(json!({"action": "expect", "target": "a"})), "give the target's `text`"),
        (step(json!({"action": "expect", "target": "a", "text": "", "state": "active"})), "unknown field `state`"),
        (step(json!({"action": "expect", "screen": "a", "state": "open"})), "`state` must be one of"),
        (step(json!({"action": "snapshot", "name": "a", "scale": 2})), "`scale`"),
        (step(shot("../up")), "file name"),
        (json!({"steps": [shot("a"), shot("A")]}), "step 2 (snapshot): an earlier step"),
        (measure(0, json!([[]])), "`frames`"),
        (measure(1, json!([])), "`cycle`"),
        (measure(1, json!([[shot("a")]])), "`cycle`"),
    ] {
        let mut host = page();
        let error = host.play(fields).unwrap_err();
        assert!(error.contains(cause) && host.outputs.is_empty(), "{cause}: {error}");
    }
}

#[test]
fn a_file_that_is_no_json_is_refused_with_its_cause() {
    let parse = |bytes: &[u8]| footlight_tools::Scenario::parse("a.scenario.json", bytes);
    for (bytes, cause) in [
        (&b"{\n\"steps\": [],\n}"[..], "line 2: not JSON: a trailing comma"),
        (b"{\r\n\r\n// A note\r\n}", "line 3: not JSON: a comment"),
        (b"\xFF\xFE{\0}\0", "not UTF-8"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    ] {
        let error = parse(bytes).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
