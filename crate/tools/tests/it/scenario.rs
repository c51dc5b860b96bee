//! The scenario player, on a host that keeps its files in memory and draws nothing.

use std::collections::BTreeMap;

use footlight::paint::Image;
use footlight::{Diagnostic, DisplayList, FileError, ProjectPath};
use footlight_tools::{Host, Scenario};
use serde_json::{Value, json};

const FONT: &[u8] = include_bytes!("../../../../assets/fonts/OpenSans-Regular.ttf");
const DOCUMENT: &str = "<rml><head><link type='text/rcss' href='page.rcss'/></head>
<body><div id='a'/><div id='b'><div id='c'/></div><p id='label'/></body></rml>";
const SHEET: &str = "
body { display: block; width: 100%; font-family: Open Sans; font-size: 16px; }
div { display: block; width: 10dp; height: 10px; }
p { display: inline-block; }
#a { tab-index: auto; } #a:hover { width: 20px; } #a:active { width: 30px; }
#b { overflow: hidden; } #c { height: 50px; transition: width 1s linear-in-out; } #c.wide { width: 70px; }";

#[derive(Default)]
struct Memory {
    reads: Vec<ProjectPath>,
    outputs: BTreeMap<String, Vec<u8>>,
    reports: Vec<Diagnostic>,
    submits: usize,
    coarse_clock: bool,
}

impl Host for Memory {
    async fn read(&mut self, path: ProjectPath) -> Result<Vec<u8>, FileError> {
        self.reads.push(path);
        match path.as_str() {
            "page.rml" => Ok(DOCUMENT.into()),
            "page.rcss" => Ok(SHEET.into()),
            _ => Ok(FONT.into()),
        }
    }

    fn list(&self) -> Vec<ProjectPath> {
        Vec::new()
    }

    async fn capture(&mut self, _: &mut DisplayList, [width, height]: [u32; 2]) -> Result<Image, String> {
        Ok(Image::from_premultiplied(width, height, vec![255; (width * height * 4) as usize]).unwrap())
    }

    fn submit(&mut self, _: &mut DisplayList, _: [u32; 2]) -> Result<(), String> {
        self.submits += 1;
        Ok(())
    }

    async fn finish_drawing(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn has_precise_clock(&self) -> bool {
        !self.coarse_clock
    }

    async fn write(&mut self, file_name: &str, content: Vec<u8>) -> Result<(), String> {
        self.outputs.insert(file_name.into(), content);
        Ok(())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.reports.push(diagnostic);
    }
}

impl Memory {
    /// Plays a scenario that has these fields over the usual ones.
    fn play(&mut self, fields: Value) -> Result<(), String> {
        let mut file =
            json!({"format": "UiScenario", "version": 1, "document": "page.rml", "viewport": [100, 80], "steps": []});
        file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        let scenario = Scenario::parse("tests/demo.scenario.json", file.to_string().as_bytes());
        scenario.and_then(|scenario| pollster::block_on(scenario.play(self))).map_err(|error| error.to_string())
    }

    /// Plays `steps`, then takes the snapshot `end`.
    fn after(mut fields: Value, mut steps: Value) -> Self {
        steps.as_array_mut().unwrap().push(json!({"action": "snapshot", "name": "end"}));
        fields["steps"] = steps;
        let mut host = Self::default();
        host.play(fields).unwrap();
        host
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.outputs[&format!("demo.{name}.json")]).unwrap()
    }

    fn bounds(&self, id: &str) -> Option<[f64; 4]> {
        let snapshot = self.json("end");
        let element = snapshot["elements"].as_array().unwrap().iter().find(|element| element["id"] == id)?;
        serde_json::from_value(element["box"].clone()).ok()
    }

    fn width(&self, id: &str) -> f64 {
        self.bounds(id).map_or(0.0, |bounds| bounds[2])
    }
}

fn after(steps: Value) -> Memory {
    Memory::after(json!({}), steps)
}

fn label(action: &str, value: &str) -> Value {
    json!({"action": action, "target": "label", "value": value})
}

#[test]
fn a_snapshot_is_a_picture_and_boxes_at_the_present_size_and_ratio() {
    let host = Memory::after(json!({"dpRatio": 2}), json!([{"action": "resize", "width": 60, "height": 40}]));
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
    assert_eq!((reloaded.width("a"), reloaded.reads.len()), (10.0, 2));
}

#[test]
fn text_is_literal_and_rml_is_markup() {
    let markup = "<div id='new'/>";
    assert_eq!(["text", "rml"].map(|action| after(json!([label(action, markup)])).width("new")), [0.0, 10.0]);
}

#[test]
fn listed_fonts_are_the_only_fonts() {
    let width = |fields| Memory::after(fields, json!([label("text", "Hi")])).width("label");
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
        after(json!([{"action": "measure", "name": "m", "warmup": 2, "frames": 4, "cycle": [[tint, widen], []]}]));
    assert_eq!((host.width("a"), host.submits), (4.0, 3));
    let timings = host.json("m");
    assert_eq!(Vec::from_iter(timings.as_object().unwrap().keys()), ["drawCalls", "medianMs", "p95Ms", "submitMs"]);
    assert!(timings["medianMs"].as_f64() <= timings["p95Ms"].as_f64());
}

#[test]
fn a_measure_refuses_a_coarse_clock() {
    let steps = json!({"steps": [{"action": "measure", "name": "m", "frames": 1, "cycle": [[]]}]});
    let error = Memory { coarse_clock: true, ..Memory::default() }.play(steps).unwrap_err();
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
        (step(json!({"action": "dance"})), "unknown variant `dance`"),
        (step(json!({"action": "reload", "target": "a"})), "unknown field `target`"),
        (step(json!({"action": "wait"})), "missing field `frames`"),
        (step(json!({"action": "down", "button": 3})), "step 1: `button`"),
        (step(json!({"action": "key", "key": "Retrun"})), "Retrun"),
        (step(json!({"action": "class", "target": "ghost", "name": "x"})), "ghost"),
        (step(shot("../up")), "file name"),
        (json!({"steps": [shot("a"), shot("A")]}), "step 2: an earlier step"),
        (measure(0, json!([[]])), "`frames`"),
        (measure(1, json!([])), "`cycle`"),
        (measure(1, json!([[shot("a")]])), "`cycle`"),
    ] {
        let mut host = Memory::default();
        let error = host.play(fields).unwrap_err();
        assert!(error.contains(cause) && host.outputs.is_empty(), "{cause}: {error}");
    }
}
