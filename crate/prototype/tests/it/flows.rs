use footlight::{Accessibility, Button, FrameTime, GamepadButton, Input, Key, Wake, json};
use footlight_prototype::Happening;

use crate::{NONE, Open, page};

fn menu(handlers: &[&str]) -> String {
    let button = |(index, code)| format!(r#"<button id="b{index}" onclick="{code}">Go</button>"#);
    page("", &handlers.iter().enumerate().map(button).collect::<String>())
}

fn one_page(style: &str, body: &str, settings: &str) -> Open {
    Open::new(&[("a.rml", &page(style, body)), ("footlight.json", &format!(r#"{{"version": 1, {settings}}}"#))])
}

#[test]
fn a_few_flows_make_a_games_menus_clickable() {
    let settings = r#"{"version": 1, "entry": ["sky.rml", "menus/main.rml"], "flows": [
        {"call": "navigate($1)", "do": {"push": "menus/$1.rml"}},
        {"call": "swap $1", "do": {"replace": "menus/$1.rml"}},
        {"call": "close()", "do": {"pop": true}},
        {"call": "start('new', *)", "do": [{"close": "sky.rml"}, {"reset": "hud.rml"}, {"open": "chat.rml"}]},
        {"key": "Escape", "in": "hud.rml", "do": {"modal": "menus/options.rml"}},
        {"key": "Escape", "do": {"pop": true}}]}"#;
    let passive = page("body { pointer-events: none; focus: none; }", "<p>Hi</p>");
    let mut open = Open::new(&[
        ("footlight.json", settings),
        ("sky.rml", &passive),
        ("chat.rml", &passive),
        ("hud.rml", &menu(&["hud()"])),
        ("menus/main.rml", &menu(&["log('a;b'); navigate('options')", "start('new', 1, 2)", "navigate('ghost')"])),
        ("menus/options.rml", &menu(&["close()", "swap sound", "navigate('main')"])),
        ("menus/sound.rml", &menu(&["close()"])),
    ]);
    let mut click = |selector: &str, expected: &[&str]| {
        if selector == "Escape" {
            assert!(open.press(Key::Escape))
        } else {
            open.click(selector)
        }
        open.run(0.1);
        assert_eq!(open.shown(), expected, "{selector}");
    };
    click("Escape", &["sky.rml", "menus/main.rml"]);
    click("#b0", &["sky.rml", "menus/options.rml"]);
    click("#b1", &["sky.rml", "menus/sound.rml"]);
    click("Escape", &["sky.rml", "menus/main.rml"]);
    click("#b0", &["sky.rml", "menus/options.rml"]);
    click("#b2", &["sky.rml", "menus/main.rml"]);
    click("#b2", &["sky.rml", "menus/main.rml"]);
    click("#b1", &["hud.rml", "chat.rml"]);
    click("Escape", &["hud.rml", "chat.rml", "menus/options.rml"]);
    click("#b0", &["hud.rml", "chat.rml"]);
    assert_eq!(open.ui.documents().len(), 2);

    let call = |each| if let Happening::Call { text, handled, .. } = each { Some((text, handled)) } else { None };
    let calls: Vec<_> = open.prototype.take_happenings().into_iter().filter_map(call).collect();
    assert_eq!(calls[..2], [(r#"log("a;b")"#.into(), false), (r#"navigate("options")"#.into(), true)]);
    assert!(open.diagnostics().iter().any(|each| each.starts_with("footlight.json:2:") && each.contains("ghost.rml")));
}

const SCREENS: &str = r#"<div id="title"><button id="play"><b>Play</b></button></div><div id="loading">…</div>
    <div id="map">Map</div><div id="options"><input/></div>"#;

#[test]
fn a_sequence_of_screens_plays_its_timelines_cues_and_sounds() {
    let motion = json!({"format": "UiMotion", "version": 1, "timelines": {"wipe": {"duration": 0.5, "tracks": [
        {"at": 0, "action": "sound", "name": "whoosh"}, {"at": 0.2, "action": "event", "name": "half"}]}}});
    let settings = r##"{"version": 1, "sounds": {"whoosh": {"file": "w.wav", "volume": 0.5}}, "models": {"game": {"n": 0}},
        "documents": {"*.rml": {"screens": {"title": "visible", "loading": "hidden", "map": "hidden", "options": "modal"}}},
        "flows": [
            {"on": "click", "at": "#play", "do": {"push": "loading", "timeline": "wipe"}},
            {"cue": "half", "do": {"add": "game.n", "by": 1}},
            {"enter": "loading", "do": [{"wait": 1}, {"replace": "map", "timeline": "wipe"}, {"modal": "options"}]},
            {"key": "o", "do": {"reset": "title"}},
            {"key": "Escape", "do": {"pop": true}}]}"##;
    let mut open = Open::new(&[
        ("a.rml", &page("", SCREENS)),
        ("a.uimotion.json", &motion.to_string()),
        ("footlight.json", settings),
    ]);
    open.click("#play");
    open.press(Key::Escape);
    open.run(1.0);
    assert_eq!((open.screens(), open.value("n")), (vec!["title".into(), "loading".into()], json!(1)));
    assert!(matches!(open.ui.next_wake(), Wake::After(seconds) if seconds < 1.0));
    open.run(1.5);
    assert_eq!((open.screens()[1..].join(" "), open.value("n")), ("map options".into(), json!(2)));
    let whoosh =
        Happening::Sound { name: "whoosh".into(), file: Some(crate::path("w.wav")), volume: 0.5, looping: false };
    assert_eq!(open.prototype.take_happenings(), [whoosh.clone(), whoosh]);

    open.click("input");
    open.press(Key::Character('o'));
    assert_eq!(open.screens().len(), 3, "a key that was typed triggered a flow");
    open.ui.input(Input::GamepadButton { button: GamepadButton::B, pressed: true }, 0.0);
    assert_eq!(open.screens(), ["title", "map"]);
    open.press(Key::Character('O'));
    assert_eq!(open.screens(), ["title"]);

    // Leaving a screen ends what waits in it.
    open.click("#play");
    open.run(0.8);
    open.press(Key::Escape);
    open.run(2.0);
    assert_eq!((open.screens(), open.ui.next_wake(), open.diagnostics()), (vec!["title".into()], Wake::Never, vec![]));
}

#[test]
fn a_wait_starts_when_the_host_wakes_and_can_repeat() {
    let flows = r#""models": {"game": {"n": 0}}, "flows": [
        {"on": "click", "do": [{"wait": 1}, {"add": "game.n", "by": 2, "max": 3}, {"repeat": true}]}]"#;
    let mut open = one_page("", "<button/>", flows);
    let frame = |open: &mut Open, time| {
        open.ui.begin_frame(FrameTime::Real(time));
        open.ui.complete_frame();
        open.value("n")
    };
    frame(&mut open, 0.0);
    open.click("button");
    assert_eq!([60.0, 60.5, 61.01, 61.02, 62.1].map(|time| frame(&mut open, time)), [0, 0, 2, 2, 3]);
}

#[test]
fn values_come_from_calls_attributes_and_expressions_and_typed_text_stays_text() {
    let body =
        r#"<button id="buy" price="30" data-event-click="buy(stock[0], note)"/><button id="bad" onclick="bad"/>"#;
    let settings = r#""models": {"game": {"gold": 40, "bag": [], "stock": [{"n": 1}], "note": "{{ 1 }} $id", "on": false}},
        "flows": [
            {"call": "buy($1, $2)", "if": "game.gold >= $price", "do": [{"set": "game.gold", "to": "{{ game.gold - $price }}"},
                {"set": "game.bag[-]", "to": {"item": "$1", "says": "$$${id}: {{ $2 }}"}}, {"class": "~sold"}]},
            {"call": "buy(*)", "do": [{"toggle": "game.on"}, {"remove": "game.stock[0]"}, {"theme": "poor"}]},
            {"call": "bad", "do": [{"add": "game.glod", "by": 1}, {"toggle": "game.on"}]}]"#;
    let mut open = one_page("", body, settings);
    open.click("#buy");
    assert_eq!(open.value("bag"), json!([{"item": {"n": 1}, "says": "$buy: {{ 1 }} $id"}]));
    assert_eq!((open.value("gold"), open.all(".sold").len()), (json!(10), 1));
    open.click("#buy");
    open.click("#bad");
    assert_eq!(json!(["gold", "on", "stock"].map(|name| open.value(name))), json!([10, true, []]));
    assert!(open.ui.has_theme("poor"));
    assert!(
        matches!(&open.diagnostics()[..], [only] if only.starts_with("footlight.json:6:") && only.contains("glod"))
    );
}

#[test]
fn an_item_is_dropped_on_a_slot() {
    let body = r#"<button class="slot" data-for="slots" data-attr-slot="it_index">{{ it }}</button><button id="bin"/>"#;
    let settings = r##""models": {"game": {"slots": ["axe", "bow"]}}, "flows": [
        {"on": "dragdrop", "at": ".slot", "do": {"swap": "game.slots[$slot]", "with": "game.slots[${drag.slot}]"}},
        {"on": "dragdrop", "at": "#bin", "do": {"move": true}}]"##;
    let mut open = one_page(".slot { drag: clone; }", body, settings);
    let mut drag = |to: &str| {
        let [from, to] = ["[slot='0']", to].map(|selector| open.centre(selector));
        for input in [
            Input::mouse_down(from, Button::Left),
            Input::mouse_move(from.midpoint(to)),
            Input::mouse_move(to),
            Input::mouse_up(to, Button::Left),
        ] {
            open.ui.input(input, 0.0);
            open.run(0.1);
        }
    };
    drag("[slot='1']");
    drag("#bin");
    assert_eq!((open.value("slots"), open.texts("#bin .slot")), (json!(["bow", "axe"]), vec!["bow".into()]));
}

#[test]
fn the_players_settings_go_both_ways() {
    let body =
        r#"<p>[hi]</p><input id="calm" type="checkbox" data-model="footlight" data-checked="reduceMotion"/><button/>"#;
    let settings = r#"{"version": 1, "translations": {"en": "en.json", "de": "de.json"}, "flows": [
        {"on": "click", "at": "button", "do": [{"language": "de"}, {"mute": true}, {"reduceFlash": "{{ footlight.reduceMotion }}"}]}]}"#;
    let a = page("input { width: 20px; height: 20px; }", body);
    let mut open = Open::new(&[
        ("a.rml", &a),
        ("footlight.json", settings),
        ("en.json", r#"{"hi": "Hi"}"#),
        ("de.json", r#"{"hi": "Tag"}"#),
    ]);
    open.click("#calm");
    open.run(0.1);
    open.click("button");
    assert_eq!(open.ui.accessibility(), Accessibility { reduce_motion: true, reduce_flash: true });
    assert_eq!(open.texts("p"), ["Tag"]);
    assert_eq!(open.prototype.take_happenings(), [Happening::Loudness { muted: true, volume: 1.0 }]);

    open.ui.set_accessibility(Accessibility::default());
    open.ui.set_model_value("footlight", "language", json!("en")).unwrap();
    open.run(0.1);
    assert_eq!((open.all("#calm[checked]").len(), open.texts("p")), (0, vec!["Hi".into()]));
    assert_eq!(open.diagnostics(), NONE);
}

#[test]
fn flows_that_trigger_each_other_are_stopped() {
    let settings = r#""documents": {"a.rml": {"screens": {"title": "visible", "map": "hidden"}}}, "flows": [
        {"enter": "title", "do": {"replace": "map"}}, {"enter": "map", "do": {"replace": "title"}}]"#;
    let mut open = one_page("", SCREENS, settings);
    assert!(matches!(&open.diagnostics()[..], [only] if only.contains("without end")));
    assert_eq!(open.ui.next_wake(), Wake::Never);
}

#[test]
fn a_flow_works_elements_data_sets_and_its_own_document() {
    let settings = r##"{"version": 1, "entry": ["toast.rml", "a.rml"], "sounds": {"hum": "hum.wav"},
        "models": {"game": {"n": 1}}, "sets": {"more": {"game": {"n": 2}}}, "flows": [
        {"enter": "toast.rml", "do": [{"wait": 0.5}, {"close": true}]},
        {"on": "click", "at": "button", "do": [{"data": "more"}, {"focus": "input"}, {"restart": "lottie"},
            {"class": "lit", "at": "p"}, {"stop": "hum"}, {"play": "flash"}]},
        {"cue": "peak", "do": {"add": "game.n", "by": 10}}]}"##;
    let motion = json!({"format": "UiMotion", "version": 1, "timelines": {"flash": {"duration": 0, "tracks": [
        {"at": 0, "action": "marker", "name": "peak"}]}}});
    let mut open = Open::new(&[
        ("footlight.json", settings),
        ("a.rml", &page("", r#"<button/><input/><p/><p/><lottie src="l.json" loop="false"/>"#)),
        ("a.uimotion.json", &motion.to_string()),
        ("toast.rml", &page("", "Saved")),
        ("l.json", r#"{"v": "5.7.0", "fr": 30, "ip": 0, "op": 9, "w": 10, "h": 10, "layers": []}"#),
    ]);
    assert_eq!(open.shown(), ["toast.rml", "a.rml"]);
    open.run(1.0);
    assert_eq!(open.shown(), ["a.rml"]);
    let lottie = open.all("lottie")[0];
    assert!(open.ui.lottie_state(lottie).unwrap().frame > 0.0);
    open.click("button");
    assert_eq!((open.value("n"), open.all("p.lit, input:focus").len()), (json!(12), 3));
    assert_eq!(open.ui.lottie_state(lottie).unwrap().frame, 0.0);
    assert_eq!(open.prototype.take_happenings(), [Happening::Stop { name: "hum".into() }]);
    assert_eq!(open.diagnostics(), NONE);
}
