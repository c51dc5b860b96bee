use std::task::Poll;

use footlight::{Value, json};

use crate::{Disk, NONE, Open, page};

const BODY: &str = r#"<div id="title"><button>[go]</button></div><div id="map"><p>[go] {{ gold }} {{ gems }} {{ health }}</p></div>
    <div id="extra"/>"#;
const SETTINGS: &str = r#"{"version": 1, "models": {"game": "game.json"}, "translations": {"en": "en.json"},
    "documents": {"a.rml": {"motion": "m.json", "classes": {"p": "old"}, "screens": {"title": "visible", "map": "hidden"}}},
    "flows": [{"on": "click", "at": "button", "do": [{"add": "game.gold", "by": 1}, {"push": "map"}]}]}"#;

fn motion(timeline: &str) -> String {
    json!({"format": "UiMotion", "version": 1, "timelines": {timeline: {"duration": 0}}}).to_string()
}

#[test]
fn changed_files_keep_the_data_and_the_stack_and_faulty_ones_change_nothing() {
    let mut open = Open::new(&[
        ("a.rml", &page("", BODY)),
        ("footlight.json", SETTINGS),
        ("game.json", r#"{"gold": 1, "gems": 1}"#),
        ("en.json", r#"{"go": "Go"}"#),
        ("m.json", "{"),
    ]);
    assert!(open.diagnostics()[0].contains("invalid-motion"));
    open.click("button");
    open.save("m.json", &motion("first"));
    open.prototype.play(&mut open.ui, "first").unwrap();
    open.save("m.json", &motion("second"));
    open.prototype.play(&mut open.ui, "second").unwrap();
    open.save("game.json", r#"{"gold": 1, "gems": 5, "health": 9}"#);
    open.save("en.json", r#"{"go": "Off"}"#);
    open.save(
        "footlight.json",
        &SETTINGS.replace("old", "new").replace(r#""map": "hidden""#, r#""map": "hidden", "extra": "modal""#),
    );
    assert_eq!(
        (open.texts("p.new:not(.old)"), open.screens().join(" ")),
        (vec!["Off 2 5 9".into()], "title map".into())
    );
    assert_eq!(open.diagnostics(), NONE);

    for (file, line) in [("game.json", "game.json:2:"), ("footlight.json", "footlight.json:2:")] {
        open.save(file, "{\n\"version\": 1,}");
        assert!(open.diagnostics().iter().any(|each| each.starts_with(line) && each.contains("trailing comma")));
    }
    open.save("a.rml", &page("", &BODY.replace("[go] ", "{{ ammo }} ")));
    assert_eq!((open.texts("p.new"), open.screens().join(" ")), (vec!["24 2 5 9".into()], "title map".into()));
}

#[test]
fn a_project_that_failed_to_open_shows_once_it_is_mended() {
    let mut open = Open::at("", Disk::with(&[("footlight.json", "[]")]));
    assert!(matches!(open.prototype.status(), Poll::Ready(Err(error)) if error.code() == "invalid-project"));
    open.save("footlight.json", r#"{"version": 1, "entry": "a.rml"}"#);
    assert!(matches!(open.prototype.status(), Poll::Ready(Err(error)) if error.code() == "unreadable-file"));
    open.save("a.rml", &page("", "Hi"));
    assert_eq!((open.prototype.status(), open.shown()), (Poll::Ready(Ok(())), vec!["a.rml"]));
}

#[test]
fn data_sets_are_laid_over_the_start() {
    let settings = r#"{"version": 1, "models": {"game": {"gold": 5}}, "sets": {"hurt": {"game": {"health": 1}}, "poor": {"game": "p.json"}}}"#;
    let mut open = Open::new(&[
        ("a.rml", &page("", "<p>{{ gold }} {{ health }}</p>")),
        ("footlight.json", settings),
        ("p.json", r#"{"gold": 0}"#),
    ]);
    open.ui.set_model_value("game", "gold", json!(99)).unwrap();
    open.prototype.keep_set(&mut open.ui, "rich").unwrap();
    assert_eq!(open.prototype.sets(), ["hurt", "poor", "rich"]);
    for (set, expected) in [("hurt", "5 1"), ("poor", "0 75"), ("rich", "99 75"), ("", "5 75")] {
        open.prototype.use_set(&mut open.ui, set).unwrap();
        assert_eq!(open.texts("p"), [expected]);
    }
    assert!(open.prototype.use_set(&mut open.ui, "ghost").is_err());
}

#[test]
fn what_was_found_is_saved_beside_what_was_written_and_needs_no_stand_in_again() {
    let flows = "[ {\"key\": \"x\",\n   \"do\": {\"pop\": true}} ]";
    let a = page("p { display: none; } .on p { display: block; }", r#"<p data-for="players">{{ it.name }}</p>"#);
    let disk =
        Disk::with(&[("ui/a.rml", &a), ("ui/footlight.json", &format!("{{\"flows\": {flows}, \"version\": 1}}"))]);
    disk.write("fonts/a.ttf", include_bytes!("../../../../assets/fonts/OpenSans-Bold.ttf"));
    let mut open = Open::at("ui", disk.clone());
    open.ui.set_model_value("game", "players[0].name", json!("\"Q\"")).unwrap();
    open.prototype.keep_set(&mut open.ui, "quoted").unwrap();
    let saved = open.prototype.to_json(&open.ui);
    assert!(saved.starts_with(&format!("{{\n  \"flows\": {flows},\n  \"version\": 1,\n")), "{saved}");
    let fields: Value = saved.parse().unwrap();
    assert_eq!((&fields["entry"], &fields["fonts"][0]["file"]), (&json!("a.rml"), &json!("../fonts/a.ttf")));

    open.save("ui/footlight.json", &saved);
    assert_eq!((open.prototype.current_set(), open.texts("p").remove(0)), ("quoted".into(), "\"Q\"".into()));
    assert_eq!(open.prototype.to_json(&open.ui), saved);
    let mut again = Open::at("ui", disk);
    assert_eq!((again.texts("p").len(), again.notes(), again.diagnostics()), (5, vec![], vec![]));
}

#[test]
fn edits_to_a_model_with_its_own_file_are_saved_in_that_file() {
    let mut open = Open::new(&[
        ("a.rml", &page("", "<p>{{ gold }}</p>")),
        ("footlight.json", r#"{"version": 1, "models": {"game": "game.json"}}"#),
        ("game.json", r#"{"pet": null, "gold": 1, "bag": [1,  2]}"#),
    ]);
    assert_eq!(open.prototype.data_to_json(&mut open.ui), []);
    open.ui.set_model_value("game", "gold", json!(7)).unwrap();
    let [(path, text)] = &open.prototype.data_to_json(&mut open.ui)[..] else { panic!("one file has changed") };
    assert_eq!((path.as_str(), &**text), ("game.json", "{\n  \"pet\": null,\n  \"gold\": 7,\n  \"bag\": [1,  2]\n}\n"));
    open.save("game.json", text);
    assert_eq!(open.prototype.data_to_json(&mut open.ui), []);

    open.save("game.json", r#"{"pet": "half typ"#);
    open.ui.set_model_value("game", "gold", json!(8)).unwrap();
    assert_eq!(open.prototype.data_to_json(&mut open.ui), [], "a faulty file is not written over");
}
