use footlight_motion::Motion;
use serde_json::{Value, json};

use crate::fixture::*;

fn valid() -> Value {
    let mut file = file(json!({"open": {
        "duration": 1,
        "tracks": [class(0.0, "a", "b"), display(0.5, "a", "flex"), cue(1.0, "sound", "ding")],
        "renderTransitions": [
            {"start": 0, "end": 0.5, "from": 1, "to": 0, "effect": "diagonal_sticker_wipe"},
            {"start": 0.5, "end": 1, "from": 0, "to": 1, "effect": "halftone_dot_reveal"},
        ],
    }}));
    file["budgets"] = json!({"maxActiveTimelines": 1, "maxTracksPerTimeline": 3});
    file
}

/// The message for the valid file with one field set, or with `null` removed.
fn error_with(object: &str, field: &str, value: Value) -> String {
    let mut file = valid();
    let object = file.pointer_mut(object).unwrap().as_object_mut().unwrap();
    if value.is_null() {
        object.remove(field)
    } else {
        object.insert(field.into(), value)
    };
    parse(&file.to_string()).unwrap_err().message
}

const OPEN: &str = "/timelines/open";

#[test]
fn a_valid_file_reads_also_with_a_bom_and_crlf() {
    let text = format!("\u{feff}{:#}", valid()).replace('\n', "\r\n");
    assert_eq!(Vec::from_iter(parse(&text).unwrap().timelines()), ["open"]);
}

#[test]
fn an_error_names_the_file_line_timeline_track_and_field() {
    let text = r#"{"format": "UiMotion", "version": 1, "timelines": {"open": {"duration": 1, "tracks": [
        {"at": 0, "action": "marker", "name": "a"},
        {"at": 2, "action": "marker", "name": "b"}]}}}"#;
    assert_eq!(
        parse(text).unwrap_err().to_string(),
        r#"ui/game.uimotion.json:3:16: error: timeline "open", track 1, field "at" must be from 0 to 1 [invalid-motion]"#
    );
    assert_eq!(parse("{\n\n\"format\": }").unwrap_err().location.line, 3);
}

#[test]
fn an_unknown_field_is_an_error_at_every_level() {
    for object in ["", "/budgets", OPEN, "/timelines/open/tracks/0", "/timelines/open/renderTransitions/0"] {
        assert!(error_with(object, "colour", json!(1)).contains(r#"field "colour" is unknown"#), "{object}");
    }
    assert!(error_with("/timelines/open/tracks/2", "target", json!("a")).contains(r#"field "target" is unknown"#));
}

#[test]
fn each_rule_of_each_field_is_enforced() {
    let (class, display) = ("/timelines/open/tracks/0", "/timelines/open/tracks/1");
    let (sound, second) = ("/timelines/open/tracks/2", "/timelines/open/renderTransitions/1");
    for (object, field, bad_values) in [
        ("", "format", json!([null, "Motion", 1])),
        ("", "version", json!([null, 2, "1"])),
        ("", "timelines", json!([null, {}, []])),
        ("/budgets", "maxActiveTimelines", json!([0, 2])),
        ("/budgets", "maxTracksPerTimeline", json!([0, 257, 3.5])),
        (OPEN, "duration", json!([null, -0.1, 10.1, "1"])),
        (OPEN, "interrupt", json!(["queue", ""])),
        (OPEN, "unlockMarker", json!(["", 3])),
        (OPEN, "tracks", json!([{}, [{}, {}, {}, {}]])),
        (OPEN, "renderTransitions", json!([vec![0; 9]])),
        (class, "at", json!([null, -0.1, 1.1])),
        (class, "action", json!([null, "style"])),
        (class, "target", json!([null, ""])),
        (class, "name", json!([null, "", "two classes"])),
        (class, "enabled", json!([1, "true"])),
        (class, "reduceMotion", json!(["keep", true])),
        (class, "reduceFlash", json!(["keep", true])),
        (display, "value", json!([null, "inline"])),
        (sound, "name", json!([null, ""])),
        (second, "start", json!([null, 0.4, -1])),
        (second, "end", json!([null, 0.5, 1.1])),
        (second, "from", json!([null, -0.1, 1.1])),
        (second, "to", json!([null, -0.1, 1.1])),
        (second, "effect", json!([null, "fade", "swirl"])),
    ] {
        for value in bad_values.as_array().unwrap() {
            let message = error_with(object, field, value.clone());
            assert!(message.contains(&format!("field {field:?} ")), "{field} = {value}: {message}");
        }
    }
    assert_eq!(error_with("/timelines", "", json!({"duration": 1})), r#"timeline "" must have a name"#);
}

#[test]
fn a_repeated_name_is_an_error() {
    let text = r#"{"format": "UiMotion", "version": 1, "timelines": {"a": {"duration": 1}, "a": {"duration": 2}}}"#;
    assert!(parse(text).unwrap_err().message.ends_with(r#""a" is given twice"#));
}

#[test]
fn the_default_budget_is_256_tracks() {
    let with = |tracks| {
        parse(&file(json!({"a": {"duration": 0, "tracks": vec![cue(0.0, "event", "e"); tracks]}})).to_string())
    };
    assert_eq!([with(256).is_ok(), with(257).is_ok()], [true, false]);
}

#[test]
fn size_depth_and_value_count_are_limited() {
    let padded = |bytes: usize| valid().to_string() + &" ".repeat(bytes - valid().to_string().len());
    assert!(parse(&padded(Motion::MAX_BYTES)).is_ok());
    let message = |text: String| parse(&text).unwrap_err().message;
    assert_eq!(message(padded(Motion::MAX_BYTES + 1)), "the file is larger than 1 MiB");
    let nest = |depth| message("[".repeat(depth) + &"]".repeat(depth));
    assert_eq!(nest(64), "the file must be an object");
    assert_eq!([nest(65), nest(2000)], ["the file is more than 64 levels deep"; 2]);
    assert_eq!(message(json!(vec![0; 19_999]).to_string()), "the file must be an object");
    assert_eq!(message(json!(vec![0; 20_000]).to_string()), "the file has more than 20000 values");
}

#[test]
fn the_manuals_example_is_valid() {
    let page = include_str!("../../../../docs/motion.md");
    let example = page.split("```").nth(1).unwrap().strip_prefix("json").unwrap();
    let motion = Motion::parse(footlight_project::ProjectPath::NONE, example.as_bytes()).unwrap();
    assert_eq!(Vec::from_iter(motion.timelines()), ["slide"]);
}
