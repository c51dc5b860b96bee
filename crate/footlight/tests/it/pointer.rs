//! Hover, press, click and capture on documents.

use footlight::{Button, Input, Interactivity, Modifiers, Pointer, PointerKind, Vec2, Wake};

use crate::game::Game;

const PAIR: &str = "<div id='a'/><div id='b'/>";
const ON_A: Vec2 = Vec2::new(5.0, 5.0);
const ON_B: Vec2 = Vec2::new(5.0, 25.0);
const OUTSIDE: Vec2 = Vec2::new(900.0, 5.0);

impl Game {
    /// The ids of the elements in the body, and of the body, that have a pseudo-class.
    pub fn with(&self, pseudo_class: &str) -> String {
        let body = self.get("body");
        let all = [body].into_iter().chain(self.query_selector_all(body, "*").unwrap());
        let matching = all.filter(|&element| self.has_pseudo_class(element, pseudo_class).unwrap());
        matching.map(|element| self.id_of(Some(element))).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_click_raises_events_in_order_and_styles_follow() {
    let mut game = Game::new("#a:hover { width: 110px } #a:active { width: 120px }", PAIR);
    game.record(&[]);
    assert!(game.send(Input::mouse_move(ON_A)));
    assert_eq!((game.with("hover").as_str(), game.size_of("a").x), ("body a", 110.0));
    assert!(game.send(Input::mouse_down(ON_A, Button::Left)));
    assert_eq!((game.with("active").as_str(), game.size_of("a").x), ("body a", 120.0));
    assert!(game.send(Input::mouse_up(ON_A, Button::Left)));
    assert!(!game.send(Input::mouse_move(OUTSIDE)));
    assert_eq!([game.with("hover"), game.with("active"), game.with("focus")], ["", "", "body a"]);
    assert_eq!(
        game.log.take(),
        "mouseover body, mouseover a, mousemove a, focus a, mousedown a, mouseup a, click a, mouseout a, mouseout body"
    );
}

#[test]
fn a_press_that_ends_elsewhere_or_is_cancelled_is_no_click() {
    let mut game = Game::new("", PAIR);
    game.record(&["mouseup", "click"]);
    for ending in
        [Input::mouse_up(ON_B, Button::Left), Input::WindowBlur, Input::PointerCancel { pointer: Pointer::MOUSE }]
    {
        game.send(Input::mouse_down(ON_A, Button::Left));
        game.send(ending);
        assert_eq!(game.with("active"), "");
    }
    game.send(Input::mouse_down(ON_A, Button::Left));
    game.ui.remove(game.get("a")).unwrap();
    game.frame(0.0);
    assert_eq!((game.with("active").as_str(), game.log.take().as_str()), ("", "mouseup b"));
}

#[test]
fn a_quick_second_click_adds_dblclick_and_other_buttons_give_auxclick() {
    let mut game = Game::new("", PAIR);
    game.record(&["click", "dblclick", "auxclick"]);
    game.set_double_click_time(0.5);
    for (time, button) in [(0.0, Button::Left), (0.4, Button::Left), (0.5, Button::Right)] {
        game.time = time;
        game.click_at(ON_A, button);
    }
    assert_eq!(game.log.take(), "click a, click a, dblclick a, auxclick a");
}

#[test]
fn clicks_pass_through_or_up_from_what_takes_none() {
    let mut game = Game::new(
        "#glass { position: absolute; top: 0; pointer-events: none } #icon { focus: none }",
        "<div id='a'><div id='icon'/></div><div id='glass'/><div id='row'><button id='off' disabled><div/></button></div>",
    );
    game.record(&["click"]);
    game.click_on("glass");
    game.click_on("off");
    game.ui.click(game.get("off")).unwrap();
    assert_eq!(game.log.take(), "click a, click row");
}

#[test]
fn hits_go_through_transforms_and_clips() {
    let mut game = Game::new(
        "#moved { transform: translateX(200px) } #frame { overflow: hidden } #long { height: 90px }",
        "<div id='moved'/><div id='frame'><div id='long'/></div>",
    );
    let mut id_at = |x, y| {
        let element = game.element_at(Vec2::new(x, y));
        game.id_of(element)
    };
    assert_eq!(
        [id_at(5.0, 5.0), id_at(205.0, 5.0), id_at(5.0, 30.0), id_at(5.0, 50.0)],
        ["body", "moved", "long", "body"]
    );
}

#[test]
fn hover_is_found_anew_when_something_moves_under_a_resting_pointer() {
    let mut game = Game::new("", PAIR);
    game.send(Input::mouse_move(ON_A));
    game.ui.set_style(game.get("a"), "display", "none").unwrap();
    game.frame(0.0);
    assert_eq!(game.with("hover"), "body b");
    game.frame(0.0);
    game.frame(0.0);
    assert_eq!(game.next_wake(), Wake::Never);

    game.send(Input::PointerLeave { pointer: Pointer::MOUSE });
    game.ui.remove_style(game.get("a"), "display").unwrap();
    game.frame(0.0);
    assert_eq!(game.with("hover"), "");
}

#[test]
fn hover_follows_pointer_events_but_a_change_of_colour_needs_no_second_look() {
    let mut game = Game::new("#a:hover { background-color: red }", PAIR);
    game.send(Input::mouse_move(ON_A));
    assert!(game.complete_frame());
    assert_eq!(game.next_wake(), Wake::Never);

    game.ui.set_style(game.get("a"), "pointer-events", "none").unwrap();
    game.frame(0.0);
    assert_eq!(game.with("hover"), "body");
}

#[test]
fn hiding_a_document_ends_its_hover_and_its_press() {
    let mut game = Game::new("", PAIR);
    game.send(Input::mouse_down(ON_A, Button::Left));
    game.ui.hide(game.main).unwrap();
    game.frame(0.0);
    assert_eq!([game.with("hover"), game.with("active"), game.with("focus")], ["", "", ""]);
    assert!(!game.send(Input::mouse_down(ON_A, Button::Left)));
}

#[test]
fn an_element_is_made_inert_alone_or_with_its_subtree() {
    let mut game = Game::new("#a { height: 40px }", "<div id='a'><div id='b'/></div>");
    let [a, b] = ["a", "b"].map(|id| game.get(id));
    for (interactivity, hits, focus) in [
        (Interactivity::Interactive, ["b", "a"], "b"),
        (Interactivity::Inert, ["b", "body"], "b"),
        (Interactivity::InertSubtree, ["body", "body"], "body"),
    ] {
        game.focus(b).unwrap();
        game.set_interactivity(a, interactivity).unwrap();
        let found = [ON_A, ON_B].map(|point| game.element_at(point)).map(|element| game.id_of(element));
        assert_eq!((found, game.focus_id()), (hits.map(String::from), focus.into()));
    }
}

#[test]
fn an_element_that_captures_the_pointer_hears_it_everywhere_until_the_release() {
    let mut game = Game::new("", PAIR);
    game.ui.add_listener(game.get("a"), "mousedown", false, |ui, event| ui.capture_pointer(event.target)).unwrap();
    game.record(&["mousemove", "mouseup"]);
    game.send(Input::mouse_down(ON_A, Button::Left));
    assert!(game.send(Input::mouse_move(ON_B)) && game.send(Input::mouse_move(-OUTSIDE)));
    game.send(Input::mouse_up(ON_B, Button::Left));
    game.send(Input::mouse_move(ON_B));
    assert_eq!(game.log.take(), "mousemove a, mousemove a, mouseup a, mousemove b");
}

#[test]
fn a_finger_held_on_the_world_neither_moves_a_slider_nor_keeps_it_pressed() {
    let mut game = Game::new(
        "input, slidertrack { display: block; height: 20px } input { width: 110px } sliderbar { width: 10px; height: 20px }",
        "<input id='volume' type='range' value='0'/>",
    );
    let (pointer, modifiers) = (Pointer { id: 1, kind: PointerKind::Touch }, Modifiers::empty());
    game.send(Input::PointerDown { pointer, position: OUTSIDE, button: Button::Left, modifiers });
    game.send(Input::mouse_down(ON_A, Button::Left));
    game.send(Input::mouse_move(ON_A + Vec2::new(50.0, -500.0)));
    game.send(Input::PointerMove { pointer, position: OUTSIDE * 2.0, modifiers });
    assert_eq!(game.value(game.get("volume")).unwrap().parse(), Ok(50.0));
    game.send(Input::mouse_up(ON_A + Vec2::new(50.0, -500.0), Button::Left));
    assert_eq!(game.with("active"), "");
}

#[test]
fn input_that_is_not_a_number_is_ignored() {
    let mut game = Game::new("", PAIR);
    game.send(Input::mouse_move(ON_A));
    assert!(!game.send(Input::mouse_move(Vec2::NAN)) && !game.send(Input::GamepadStick(Vec2::NAN)));
    assert_eq!(game.with("hover"), "body a");
}
