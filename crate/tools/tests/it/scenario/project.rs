//! Scenarios in a project: what they inherit, what they expect, and the format as it was first published.

use footlight::Image;
use footlight::project::Folders;
use footlight_tools::Scenario;
use serde_json::{Value, json};

use super::host::Memory;
use super::page;

fn folder(path: &str) -> Memory {
    Memory::of(Folders::open([format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))]).unwrap())
}

fn shop() -> Memory {
    folder("tests/fixtures/version-1")
}

fn play(steps: Value) -> Result<(), String> {
    shop().play(json!({"viewport": [200, 200], "steps": steps}))
}

#[test]
fn a_version_1_scenario_with_every_field_still_plays() {
    let mut host = shop();
    host.play_text(include_str!("../../fixtures/version-1/all.scenario.json")).unwrap();
    assert_eq!(host.reports, []);
    assert_eq!(Vec::from_iter(host.outputs.keys()), ["demo.end.json", "demo.end.png", "demo.idle.json"]);
    assert_eq!((Image::decode(&host.outputs["demo.end.png"]).unwrap().width(), host.width("purse")), (60, 7.0));
}

#[test]
fn its_own_fields_are_laid_over_the_settings() {
    let gold = |gold: u32| json!([{"action": "expect", "target": "purse", "text": format!("Gold: {gold}")}]);
    assert_eq!(shop().after(json!({"viewport": [200, 200]}), gold(10)).width("buy"), 100.0);
    assert_eq!(shop().after(json!({"viewport": [200, 200], "dpRatio": 1, "set": "poor"}), gold(1)).width("buy"), 50.0);
    shop().after(json!({"set": "poor", "models": {"game": {"gold": 5}}}), gold(5));
    assert!(shop().play(json!({"set": "por"})).unwrap_err().contains("did you mean `poor`?"));
}

#[test]
fn nothing_is_stood_in_for_without_settings_unless_that_is_asked_for() {
    let invented = json!({"action": "expect", "model": "game", "pointer": "/health", "value": 75});
    let hud = || Memory::of_page("<p data-model='game'>{{ health }}</p>", "");
    assert!(hud().play(json!({"steps": [invented]})).is_err());
    assert_eq!(hud().play(json!({"standIn": true, "steps": [invented]})), Ok(()));
}

#[test]
fn a_document_alone_gives_one_picture() {
    let mut host = page();
    pollster::block_on(Scenario::of_document("page", "page.rml", [30, 20]).unwrap().play(&mut host)).unwrap();
    assert_eq!(Vec::from_iter(host.outputs.keys()), ["page.png"]);
}

#[test]
fn steps_wait_for_locks_and_delays_but_not_for_what_repeats() {
    let click = |target| json!({"action": "click", "target": target});
    let street = |visible| json!({"action": "expect", "document": "street.rml", "visible": visible});
    let (hasty, patient) = (json!({"action": "settle", "delays": false}), json!({"action": "settle"}));
    let gold = json!({"action": "expect", "model": "game", "pointer": "/gold", "value": 10});
    assert_eq!(play(json!([click("pay"), click("leave"), hasty, street(false), patient, street(true), gold])), Ok(()));
    let error = play(json!([click("pay"), patient, click("buy")])).unwrap_err();
    assert!(error.contains("step 3 (click): `buy` can't be reached"), "{error}");
}

#[test]
fn a_failed_expectation_names_the_step_the_expected_and_the_actual() {
    for (mut step, message) in [
        (json!({"target": "purse", "text": "Gold: 9"}), r#"the text of `purse` to be "Gold: 9", but found "Gold: 7""#),
        (json!({"target": "name", "value": 3}), r#"the value of `name` to be 3, but found """#),
        (json!({"target": "buy", "class": "lit"}), "`buy` to have the class `lit`, but found button#buy (shop.rml:"),
        (json!({"target": ".item", "class": "!item"}), "`.item` not to have the class `item`, but found p.item"),
        (json!({"target": "pay", "focus": true}), "`pay` to have the focus, but found the focus on button#buy"),
        (json!({"target": "pay", "checked": true}), "`pay` to be checked, but found it not checked"),
        (json!({"target": "leave", "visible": true}), "`leave` to be visible, but found 0 visible"),
        (json!({"target": ".item", "count": 3}), "3 of `.item`, but found 2"),
        (json!({"screen": "receipt"}), r#"the screen `receipt` to be "active", but found "hidden""#),
        (json!({"document": "street.rml"}), "`street.rml` to show, but found shop.rml"),
        (
            json!({"model": "game", "pointer": "/gold", "value": "7"}),
            r#"`/gold` of the model `game` to be "7", but found 7"#,
        ),
        (
            json!({"event": "click", "target": "pay"}),
            "the event `click` in `pay` at least once, but found it 0 times; the latest",
        ),
        (json!({"call": "buy(-3)", "count": 2}), "the call `buy -3` 2 times, but found it 1 time"),
        (json!({"sound": "bell"}), "the sound `bell` at least once, but found it 0 times"),
    ] {
        step["action"] = "expect".into();
        let error = play(json!([{"action": "click", "target": "buy"}, step])).unwrap_err();
        assert!(error.starts_with(&format!("step 2 (expect): expected {message}")), "{error}");
    }
}

#[test]
fn the_examples_of_the_docs_play_in_the_starter_project() {
    let page = include_str!("../../../../../docs/scenarios.md").replace('\r', "");
    let examples = Vec::from_iter(page.split("```json\n").skip(1).filter_map(|rest| rest.split("```").next()));
    let mut played = 0;
    for example in examples {
        let (json, mut host) = (serde_json::from_str::<Value>(example).unwrap(), folder("../../web/starter"));
        let result = match json {
            Value::Array(_) => host.play(json!({"viewport": [640, 360], "steps": json})),
            _ if json["steps"].is_array() => host.play_text(example),
            _ => continue,
        };
        assert_eq!(result, Ok(()), "{example}");
        played += 1;
    }
    assert!(played >= 3);
}
