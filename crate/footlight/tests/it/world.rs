//! The host's world and the fallback, under the documents.

use std::cell::Cell;
use std::rc::Rc;

use footlight::{Argument, Button, HostHandler, Input, Key, ObjectId, Vec2, World, WorldEvent};
use serde_json::json;

use crate::game::Game;

pub const SHIP: ObjectId = ObjectId(1);
pub const TURRET: ObjectId = ObjectId(2);
pub const ON_UI: Vec2 = Vec2::new(350.0, 5.0);
pub const ON_SHIP: Vec2 = Vec2::new(450.0, 5.0);
pub const ON_TURRET: Vec2 = Vec2::new(550.0, 5.0);
pub const ON_SEA: Vec2 = Vec2::new(650.0, 5.0);

/// A ship, partly under the body, that the left button drags and focuses, with a turret.
#[derive(Clone, Default)]
pub struct Sea {
    pub sunk: Rc<Cell<bool>>,
}

impl World for Sea {
    fn hit(&self, position: Vec2) -> Option<ObjectId> {
        let object = match position.x {
            300.0..500.0 => SHIP,
            500.0..600.0 => TURRET,
            _ => return None,
        };
        self.exists(object).then_some(object)
    }

    fn parent(&self, object: ObjectId) -> Option<ObjectId> {
        (object == TURRET).then_some(SHIP)
    }

    fn exists(&self, _: ObjectId) -> bool {
        !self.sunk.get()
    }

    fn takes_drags(&self, object: ObjectId, button: Button) -> bool {
        (object, button) == (SHIP, Button::Left)
    }

    fn takes_focus(&self, object: ObjectId) -> bool {
        object == SHIP
    }
}

fn describe(event: &WorldEvent) -> String {
    let place = match event.current {
        Some(SHIP) => "ship",
        Some(_) => "turret",
        None => "fallback",
    };
    format!("{}{} at {place}", event.kind, event.key.map_or(String::new(), |key| format!(" {key}")))
}

impl Game {
    pub fn record_fallback(&mut self, kinds: &'static [&str]) {
        let log = self.log.clone();
        self.on_fallback_event(move |_, event| {
            kinds.contains(&event.kind).then(|| log.add(describe(event)));
            Ok(())
        });
    }
}

/// Logs these events in the world and at the fallback. The ship consumes the left button and Enter.
fn at_sea(kinds: &'static [&str]) -> (Game, Sea) {
    let (mut game, sea) = (Game::new("", ""), Sea::default());
    game.set_world(Some(Box::new(sea.clone())));
    game.record_fallback(kinds);
    let log = game.log.clone();
    game.on_world_event(move |ui, event| {
        kinds.contains(&event.kind).then(|| log.add(describe(event)));
        if event.current == Some(SHIP) && (event.button == Some(Button::Left) || event.key == Some(Key::Enter)) {
            ui.stop_propagation();
        }
        Ok(())
    });
    (game, sea)
}

#[test]
fn a_document_hides_the_world_unless_it_lets_the_pointer_through() {
    let (mut game, _) = at_sea(&["click"]);
    game.click_at(ON_UI, Button::Left);
    assert_eq!(game.log.take(), "");
    game.ui.set_style(game.get("body"), "pointer-events", "none").unwrap();
    game.click_at(ON_UI, Button::Left);
    assert_eq!(game.log.take(), "click at ship");
}

#[test]
fn what_an_object_does_not_consume_goes_to_its_parent_and_then_the_fallback() {
    let (mut game, _) = at_sea(&["click"]);
    game.send(Input::mouse_down(ON_TURRET, Button::Left));
    assert!(game.send(Input::mouse_up(ON_TURRET, Button::Left)));
    assert_eq!(game.log.take(), "click at turret, click at ship");
    game.send(Input::mouse_down(ON_TURRET, Button::Right));
    assert!(!game.send(Input::mouse_up(ON_TURRET, Button::Right)));
    assert_eq!(game.log.take(), "click at turret, click at ship, click at fallback");
}

#[test]
fn the_right_button_pans_when_dragged_and_opens_a_menu_when_clicked() {
    let (mut game, _) = at_sea(&["mousedown", "click", "dragstart", "dragend"]);
    let camera = Rc::new(Cell::new(Vec2::ZERO));
    let panned = camera.clone();
    game.set_fallback_drags(&[Button::Right]);
    game.on_fallback_event(move |_, event| {
        (event.kind == "drag").then(|| panned.set(panned.get() + event.movement.unwrap()));
        Ok(())
    });
    game.send(Input::mouse_down(ON_SEA, Button::Right));
    game.send(Input::mouse_move(ON_SEA + Vec2::X));
    assert_eq!(game.log.take(), "");
    game.send(Input::mouse_move(ON_SHIP));
    game.send(Input::mouse_up(ON_UI, Button::Right));
    assert_eq!(game.log.take(), "mousedown at fallback, dragstart at fallback, dragend at fallback");
    assert_eq!(camera.get(), ON_UI - ON_SEA);
    game.click_at(ON_SEA, Button::Right);
    assert_eq!(game.log.take(), "mousedown at fallback, click at fallback");
}

#[test]
fn a_second_click_on_an_object_adds_a_double_click() {
    let (mut game, _) = at_sea(&["click", "dblclick"]);
    game.click_at(ON_SHIP, Button::Left);
    game.click_at(ON_SHIP, Button::Left);
    assert_eq!(game.log.take(), "click at ship, click at ship, dblclick at ship");
}

#[test]
fn keys_go_to_a_focused_object_or_element_and_what_is_left_to_the_fallback() {
    let (mut game, _) = at_sea(&["keydown"]);
    assert!(!game.send(Input::key_down(Key::Escape)));
    game.click_at(ON_SHIP, Button::Left);
    game.send(Input::mouse_move(ON_UI));
    assert!(game.send(Input::key_down(Key::Enter)));
    assert_eq!((game.log.take().as_str(), game.focused()), ("keydown Escape at fallback, keydown Enter at ship", None));
}

#[test]
fn an_object_that_goes_loses_its_drag_capture_and_hover() {
    let (mut game, sea) = at_sea(&["dragstart", "dragend", "cancel", "mouseout"]);
    game.send(Input::mouse_down(ON_SHIP, Button::Left));
    game.capture_pointer(SHIP).unwrap();
    game.send(Input::mouse_move(ON_SHIP + Vec2::X * 9.0));
    sea.sunk.set(true);
    game.world_moved();
    game.frame(0.0);
    assert_eq!(game.log.take(), "dragstart at ship, cancel at fallback, mouseout at ship");
    assert!(game.pointer_captor().is_none() && game.capture_pointer(SHIP).is_err());
}

#[test]
fn a_world_whose_parents_form_a_ring_does_not_hang() {
    struct Ring;
    impl World for Ring {
        fn hit(&self, _: Vec2) -> Option<ObjectId> {
            Some(SHIP)
        }
        fn parent(&self, object: ObjectId) -> Option<ObjectId> {
            Some(object)
        }
    }
    let mut game = Game::new("", "");
    game.set_world(Some(Box::new(Ring)));
    game.record_fallback(&["click"]);
    game.click_at(ON_SEA, Button::Left);
    assert_eq!(game.log.take(), "click at fallback");
}

#[test]
fn a_host_gets_the_payload_and_can_consume() {
    let mut game = Game::new("", "");
    game.on_fallback_event_host(HostHandler(1));
    game.send(Input::Text("a".into()));
    let Argument::World(event) = game.next_call().unwrap().argument else { panic!() };
    assert_eq!(event.payload(), json!({"eventType": "textinput", "target": null, "current": null, "text": "a"}));
    game.stop_propagation();
    game.resume(Ok(()));
    assert!(game.next_call().is_none() && game.input_consumed());
}
