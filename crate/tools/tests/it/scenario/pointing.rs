//! Steps that point at a target reach it as a person would, or say why they can't.

use serde_json::{Value, json};

use super::host::Memory;

const SHEET: &str = "body { width: 100%; height: 100%; font-family: Open Sans; font-size: 12px; }
div { display: block; width: 40px; height: 20px; } .over { position: absolute; top: 0; left: 0; }
#box { overflow: auto; } scrollbarvertical { width: 0; }
#slide { transition: transform 0.5s; transform: translateX(-100px); } #slide.in { transform: translateX(0px); }";
const LIST: &str = "<div id='box'><div id='first'/><div/><div id='it'/></div>";

fn play(body: &str, steps: Value) -> Result<(), String> {
    Memory::of_page(body, SHEET).play(json!({"steps": steps}))
}

fn click(target: &str) -> Value {
    json!({"action": "click", "target": target})
}

fn fired(event: &str, target: &str, count: u32) -> Value {
    json!({"action": "expect", "event": event, "target": target, "count": count})
}

#[test]
fn a_click_finds_the_part_of_its_target_that_shows() {
    for body in [
        LIST,
        "<div id='it'><div/></div>",
        "<div id='it' style='transform: translate(50px, 40px) rotate(45deg) scale(0.3)'/>",
        "<div id='it'/><div class='over' style='width: 37px'/>",
        "<div id='it'/><div class='over' style='pointer-events: none'/>",
        "<div id='it' style='width: 9000px; margin-left: -8995px'/>",
        "<div style='overflow: hidden; height: 2px'><div id='it' style='height: 900px'/></div>",
        "<div>xxx <span id='it'>i i</span></div>",
        "<div style='display: none'><it/></div><it style='display: block; height: 5px'/>",
    ] {
        let tap = json!({"action": "touch", "target": "it"});
        assert_eq!(play(body, json!([click("it"), tap, fired("click", "it", 2)])), Ok(()), "{body}");
    }
}

#[test]
fn a_click_that_can_not_land_says_why() {
    for (body, cause) in [
        ("<div/>", "no element has the id or matches the selector `it`"),
        ("<div id='it'/><div id='veil' class='over'/>", "it is covered by div#veil.over (page.rml:1:"),
        ("<div id='it' style='display: none'/>", "it has `display: none`"),
        ("<div id='up' style='display: none'><div id='it'/></div>", "it is in div#up"),
        ("<div id='it' style='visibility: hidden'/>", "`visibility: hidden`"),
        ("<div id='it' style='pointer-events: none'/>", "`pointer-events: none`"),
        ("<div id='it' style='margin-top: 500px'/>", "off screen"),
        ("<div id='it' style='height: 0'/>", "no area"),
        ("<div style='overflow: hidden'><div/><div id='it'/></div>", "clipped"),
    ] {
        let error = play(body, json!([click("it")])).unwrap_err();
        assert!(error.starts_with("step 1 (click): ") && error.contains(cause), "{body}: {error}");
    }
}

#[test]
fn a_click_waits_for_what_is_sliding_in_and_settle_for_its_end() {
    let (body, enter) = ("<div id='slide'/>", json!({"action": "class", "target": "slide", "name": "in"}));
    let (still_moving, settle) = (fired("transitionend", "slide", 0), json!({"action": "settle"}));
    let steps = json!([
        enter,
        click("slide"),
        fired("click", "slide", 1),
        still_moving,
        settle,
        fired("transitionend", "slide", 1)
    ]);
    assert_eq!(play(body, steps), Ok(()));
    let error = play(body, json!([enter, {"action": "settle", "frames": 10}])).unwrap_err();
    assert_eq!(error, "step 2 (settle): a transition or an animation still goes on after 10 frames");
}

#[test]
fn only_a_count_of_two_makes_a_double_click() {
    let double = json!({"action": "click", "target": "it", "count": 2});
    let steps = json!([click("it"), click("it"), fired("dblclick", "it", 0), double, fired("dblclick", "it", 1)]);
    assert_eq!(play("<div id='it'/>", steps), Ok(()));
}

#[test]
fn an_option_is_clicked_once_its_select_is_open() {
    let sheet = "select, option { display: block; width: 40px; height: 20px; } selectbox { width: 40px; }";
    let body = "<select id='size'><option value='s'/><option value='m'/></select>";
    let (option, chosen) = (click("option[value=m]"), json!({"action": "expect", "target": "size", "value": "m"}));
    assert!(Memory::of_page(body, sheet).play(json!({"steps": [option]})).is_err());
    assert_eq!(Memory::of_page(body, sheet).play(json!({"steps": [click("size"), option, chosen]})), Ok(()));
}

#[test]
fn a_wheel_and_a_finger_scroll_and_a_hover_hovers() {
    let top = |steps| Memory::of_page(LIST, SHEET).after(json!({}), steps).bounds("first").unwrap()[1];
    assert_eq!(top(json!([{"action": "wheel", "target": "box", "deltaY": 15}])), -15.0);
    let finger = |phase, y| json!({"action": "touch", "phase": phase, "x": 5, "y": y});
    let lift = json!({"action": "touch", "phase": "end"});
    assert!(
        top(json!([finger("start", 19), finger("move", 5), finger("move", 0), lift, fired("click", "box", 0)])) < 0.0
    );
    let hovered = json!({"action": "expect", "target": "#it:hover", "count": 1});
    assert_eq!(play(LIST, json!([{"action": "hover", "target": "it"}, hovered, fired("click", "it", 0)])), Ok(()));
}

#[test]
fn inline_handlers_are_heard_without_a_project() {
    let called = |call| json!({"action": "expect", "call": call, "count": 1});
    let steps = json!([click("it"), called("go(\"map\", 2)"), called("quit")]);
    assert_eq!(play("<div id='it' onclick=\"go('map',2); quit()\"/>", steps), Ok(()));
}
