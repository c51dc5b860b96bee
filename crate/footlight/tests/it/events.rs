//! Listeners, what they are told, and what they may do.

use footlight::{Button, Input, Key, ListenerId, MAX_HANDLER_DEPTH, Runtime, Vec2};
use serde_json::json;

use crate::game::Game;

const NEST: &str = "<div id='outer'><div id='inner'/></div>";

impl Game {
    /// Adds a listener that logs `name` and then acts.
    fn hear(&mut self, id: &str, kind: &str, capture: bool, name: &'static str, act: fn(&mut Runtime)) -> ListenerId {
        let log = self.log.clone();
        let listener = self.ui.add_listener(self.get(id), kind, capture, move |ui, event| {
            log.add(format!("{name} {:?} {}", event.phase, event.current_id));
            act(ui);
            Ok(())
        });
        listener.unwrap()
    }

    fn record_simply(&mut self, kinds: &'static [&str]) {
        let log = self.log.clone();
        self.on_ui_event(move |_, event| {
            kinds.contains(&event.kind).then(|| log.add(format!("{} {}", event.kind, event.element_id)));
            Ok(())
        });
    }

    fn record_payloads(&mut self, kind: &'static str) {
        let log = self.log.clone();
        self.on_ui_event_ex(move |_, event| {
            (event.kind == kind).then(|| log.add(event.payload().to_string()));
            Ok(())
        });
    }
}

#[test]
fn an_event_is_captured_reaches_its_target_and_bubbles() {
    let mut game = Game::new("", NEST);
    for (id, capture) in [("outer", false), ("inner", false), ("inner", true), ("outer", true), ("body", true)] {
        game.hear(id, "click", capture, if capture { "down" } else { "up" }, |_| {});
    }
    game.record(&["click"]);
    game.click_on("inner");
    let expected =
        "down Capture body, down Capture outer, up Target inner, down Target inner, up Bubble outer, click inner";
    assert_eq!(game.log.take(), expected);
}

#[test]
fn stopping_finishes_the_element_unless_it_is_immediate() {
    let mut game = Game::new("", NEST);
    game.record(&["click"]);
    game.hear("outer", "click", false, "parent", |_| {});
    game.hear("inner", "click", false, "first", Runtime::stop_propagation);
    let second = game.hear("inner", "click", false, "second", Runtime::stop_immediate_propagation);
    game.hear("inner", "click", false, "third", |_| {});
    game.click_on("inner");
    assert_eq!(game.log.take(), "first Target inner, second Target inner");
    game.remove_listener(second);
    game.click_on("inner");
    assert_eq!(game.log.take(), "first Target inner, third Target inner");
}

#[test]
fn focus_neither_bubbles_nor_stops() {
    let mut game = Game::new("", NEST);
    game.ui.focus(game.get("outer")).unwrap();
    game.hear("outer", "focus", true, "down", Runtime::stop_propagation);
    game.hear("outer", "focus", false, "up", |_| {});
    game.hear("inner", "focus", false, "own", |_| {});
    game.ui.focus(game.get("inner")).unwrap();
    assert_eq!(game.log.take(), "down Capture outer, own Target inner");
}

#[test]
fn ui_events_name_the_nearest_control_with_an_id_else_the_nearest_id() {
    let mut game =
        Game::new("", "<button id='play'><div id='label'/></button><div id='panel'><button><div/></button></div>");
    game.record_simply(&["click"]);
    game.click_on("label");
    game.click_on("panel");
    assert_eq!(game.log.take(), "click play, click panel");
}

#[test]
fn the_payload_has_the_exact_target_and_the_pointer() {
    let mut game = Game::new("", "<button id='play'><div id='label'/></button>");
    game.record_payloads("mousedown");
    game.click_at(Vec2::new(3.0, 4.0), Button::Right);
    let expected = json!({
        "documentId": 1, "eventType": "mousedown", "targetElementId": "label", "currentElementId": "body",
        "property": "", "phase": "bubble", "x": 3.0, "y": 4.0, "button": 1, "pointerId": 0, "pointerType": "mouse",
        "shiftKey": false, "ctrlKey": false, "altKey": false, "metaKey": false,
    });
    assert_eq!(game.log.take(), expected.to_string());
}

#[test]
fn animation_events_say_what_ended_and_are_never_promoted_to_a_button() {
    let mut game = Game::new(
        "@keyframes fade { from { opacity: 0 } to { opacity: 1 } } #icon { animation: 0.5s fade }
         .bar { transition: width 0.25s } .wide { width: 200px }",
        "<button id='play'><div id='icon'/><div class='bar'/></button>",
    );
    game.record_simply(&["animationend", "transitionend"]);
    game.record_payloads("animationend");
    let bar = game.query_selector(game.get("play"), ".bar").unwrap().unwrap();
    game.set_class(bar, "wide", true).unwrap();
    game.wait(1.0);
    let payload = json!({
        "documentId": 1, "eventType": "animationend", "targetElementId": "icon", "currentElementId": "body",
        "property": "opacity", "phase": "bubble", "animationName": "fade", "elapsedTime": 0.5,
    });
    assert_eq!(game.log.take(), format!("transitionend body, animationend icon, {payload}"));
}

#[test]
fn inline_attributes_reach_the_host_as_text() {
    let mut game = Game::new(
        "",
        "<div id='outer' onclick='up(&quot;a&quot;)' onclickcapture='down' onkeyup='no'><div id='inner' onclick='own'/></div>",
    );
    let log = game.log.clone();
    game.on_inline_handler(move |_, inline| {
        log.add(format!("{} at {}", inline.code, inline.event.current_id));
        Ok(())
    });
    game.click_on("inner");
    assert_eq!(game.log.take(), r#"down at outer, own at inner, up("a") at outer"#);
}

#[test]
fn a_failing_handler_is_reported_and_the_event_goes_on() {
    let mut game = Game::new("", NEST);
    game.ui.add_listener(game.get("inner"), "click", false, |_, _| Err("out of gold".into())).unwrap();
    game.record(&["click"]);
    game.click_on("inner");
    game.click_on("inner");
    assert_eq!(game.log.take(), "click inner, click inner");
    let diagnostics = game.diagnostics();
    assert!(diagnostics.contains("main.rml:") && diagnostics.contains("out of gold"), "{diagnostics}");
}

#[test]
fn a_handler_may_remove_its_element_load_a_document_and_run_a_frame() {
    let mut game = Game::new("", NEST);
    game.project.write("other.rml", crate::game::page("", "<div id='new'/>"));
    game.record(&["click"]);
    let listener = game.ui.add_listener(game.get("inner"), "click", false, |ui, event| {
        ui.remove(event.target)?;
        let other = ui.load("other.rml")?;
        ui.set_active(other)?;
        ui.begin_frame(footlight::FrameTime::Fixed(0.1));
        ui.complete_frame();
        ui.click(ui.element(other, "new")?)
    });
    listener.unwrap();
    game.click_on("inner");
    assert_eq!((game.log.take().as_str(), game.diagnostics().as_str()), ("click new, click inner", ""));
}

#[test]
fn a_closure_hears_what_it_caused_as_soon_as_it_returns() {
    let mut game = Game::new("", "<div id='a'/><div id='b'/>");
    let (b, log) = (game.get("b"), game.log.clone());
    game.on_ui_event(move |ui, event| {
        if (event.kind, event.element_id.as_str()) == ("click", "a") {
            ui.focus(b)?;
            ui.click(b)?;
        }
        log.add(format!("{} {}", event.kind, event.element_id));
        Ok(())
    });
    game.ui.click(game.get("a")).unwrap();
    assert_eq!(game.log.take(), "click a, focus b, click b");
}

#[test]
fn handlers_that_never_stop_raising_events_are_cut_off() {
    let mut game = Game::new("", NEST);
    let log = game.log.clone();
    game.on_ui_event_ex(move |ui, event| {
        log.add("again");
        ui.click(event.target)
    });
    game.ui.click(game.get("inner")).unwrap();
    assert_eq!(game.log.take().matches("again").count(), MAX_HANDLER_DEPTH);
    assert!(game.diagnostics().contains("deep"));
}

#[test]
fn keys_and_text_go_to_the_focus_and_are_consumed_only_if_a_handler_says_so() {
    let mut game = Game::new("", NEST);
    game.ui.focus(game.get("inner")).unwrap();
    game.record(&[]);
    game.hear("outer", "keyup", false, "parent", Runtime::prevent_default);
    let inputs = [Input::key_down(Key::Escape), Input::Text("é".into()), Input::key_up(Key::Escape)];
    assert_eq!(inputs.map(|input| game.send(input)), [false, false, true]);
    assert_eq!(game.log.take(), "keydown inner, textinput inner, parent Bubble outer, keyup inner");
}
