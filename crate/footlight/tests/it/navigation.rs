//! Moving the focus by keyboard and gamepad.

use footlight::{Button, GamepadButton, Input, Key, Modifiers, Vec2, Wake};

use crate::game::Game;

const STOPS: &str = "button { tab-index: auto }";

impl Game {
    pub fn press_key(&mut self, name: &str, modifiers: Modifiers) -> bool {
        let key = Key::from_name(if name == "Space" { " " } else { name });
        let consumed = self.send(Input::KeyDown { key, modifiers, repeat: false });
        self.send(Input::KeyUp { key, modifiers });
        consumed
    }

    /// Presses each key, and gives the id that has the focus after each.
    pub fn tour(&mut self, keys: &str) -> String {
        let visit = |name: &str| {
            let shifted = name.strip_prefix("Shift+");
            self.press_key(shifted.unwrap_or(name), shifted.map_or(Modifiers::empty(), |_| Modifiers::SHIFT));
            self.focus_id()
        };
        keys.split(' ').map(visit).collect::<Vec<_>>().join(" ")
    }

    pub fn tap(&mut self, button: GamepadButton) -> bool {
        [true, false].map(|pressed| self.send(Input::GamepadButton { button, pressed }))[0]
    }
}

/// Buttons at these places, in a body that has `nav: auto`.
fn scattered(style: &str, buttons: &[(&str, u32, u32)]) -> Game {
    let button = |(id, x, y): &(&str, u32, u32)| format!("<button id='{id}' style='left: {x}px; top: {y}px'/>");
    let style = format!("{STOPS} body, button {{ nav: auto }} button {{ position: absolute; width: 20px }} {style}");
    Game::new(&style, &buttons.iter().map(button).collect::<String>())
}

#[test]
fn tab_goes_round_in_document_order_past_what_cannot_take_the_focus() {
    let mut game = Game::new(
        STOPS,
        "<button id='a'/><div><button id='b'/></div><button disabled/><button style='visibility: hidden'/>
         <div style='display: none'><button/></div><div style='focus: none'><button/></div><button id='c'>text</button>",
    );
    assert_eq!(game.tour("Shift+Tab Tab Tab Tab Shift+Tab Shift+Tab Shift+Tab"), "c a b c b a c");
}

#[test]
fn tab_goes_on_from_the_owner_of_a_part_that_was_pressed() {
    let mut game = Game::new(
        &format!("{STOPS} input, slidertrack {{ display: block; height: 20px }}"),
        "<button id='a'/><input id='range' type='range'/><button id='b'/>",
    );
    game.click_on("range");
    assert_eq!((game.focus_id(), game.tour("Tab")), (String::new(), "b".into()));
}

#[test]
fn backwards_a_tab_stop_comes_before_those_inside_it() {
    let mut game = Game::new(STOPS, "<button id='a'/><button id='b'><button id='in'/></button><button id='c'/>");
    assert_eq!(game.tour("Tab Tab Tab Tab Shift+Tab Shift+Tab"), "a b in c b a");
}

#[test]
fn tab_can_leave_for_the_page_and_shortcuts_are_never_taken() {
    let mut game = Game::new(STOPS, "<button id='a'/>");
    game.set_tab_wraps(false);
    assert!(!game.press_key("Tab", Modifiers::CONTROL));
    let mut tab = || (game.press_key("Tab", Modifiers::empty()), game.focus_id());
    assert_eq!([tab(), tab(), tab()], [(true, "a".into()), (false, "body".into()), (true, "a".into())]);
}

#[test]
fn the_focus_is_visible_from_keys_and_not_from_the_pointer() {
    let mut game = Game::new(STOPS, "<button id='a'/><button id='b'/>");
    game.tour("Tab");
    assert_eq!(game.with("focus-visible"), "body a");
    game.click_on("b");
    assert_eq!((game.with("focus-visible").as_str(), game.with("focus").as_str()), ("body", "body b"));
    game.tap(GamepadButton::LeftShoulder);
    assert_eq!(game.with("focus-visible"), "body a");
}

#[test]
fn the_focus_is_scrolled_into_view_by_the_shortest_way() {
    let rows: String = (0..9).map(|row| format!("<button id='r{row}'/>")).collect();
    let mut game = Game::new(
        &format!("{STOPS} #list {{ height: 50px; overflow: hidden auto }}"),
        &format!("<div id='list'>{rows}</div>"),
    );
    let offsets = ["Tab Tab", "Tab Tab", "Shift+Tab", "Shift+Tab"].map(|keys| {
        game.tour(keys);
        game.ui.scroll_offset(game.get("list")).unwrap().y
    });
    assert_eq!(offsets, [0.0, 30.0, 30.0, 20.0]);
    game.ui.set_style(game.get("list"), "overflow", "hidden").unwrap();
    game.ui.scroll_into_view(game.get("r8")).unwrap();
    assert_eq!(game.ui.scroll_offset(game.get("list")).unwrap().y, 20.0);
}

#[test]
fn enter_and_space_click_a_tab_stop_once_unless_it_is_hidden_or_a_listener_objects() {
    let mut game = Game::new(STOPS, "<div id='row'><button id='a'/></div>");
    game.record(&["click"]);
    assert!(!game.press_key("Enter", Modifiers::empty()));
    game.tour("Tab Enter Space");
    assert!(game.send(Input::KeyDown { key: Key::Enter, modifiers: Modifiers::empty(), repeat: true }));
    assert_eq!(game.log.take(), "click a, click a");

    let objection = game.ui.add_listener(game.get("row"), "keydown", false, |ui, _| {
        ui.prevent_default();
        Ok(())
    });
    game.tour("Enter");
    game.remove_listener(objection.unwrap());
    game.ui.set_style(game.get("row"), "display", "none").unwrap();
    game.tour("Enter");
    assert_eq!(game.log.take(), "");
}

#[test]
fn an_arrow_prefers_what_is_in_line_to_what_is_near_and_stops_at_the_edge() {
    let mut game = scattered("", &[("a", 0, 0), ("near", 25, 25), ("far", 10, 200)]);
    assert_eq!(game.tour("ArrowDown ArrowDown ArrowDown ArrowUp ArrowRight ArrowLeft"), "a far far near near a");
    assert!(!game.press_key("ArrowUp", Modifiers::empty()));
}

#[test]
fn nav_can_name_an_element_or_keep_to_an_axis() {
    let mut game = scattered(
        "#a { nav-up: #c } #c { nav: horizontal } #b { nav: none }",
        &[("a", 0, 0), ("b", 0, 50), ("c", 50, 50)],
    );
    assert_eq!(game.tour("Tab ArrowUp ArrowUp ArrowLeft ArrowUp"), "a c c b b");
}

#[test]
fn arrows_stay_within_a_scroll_container() {
    let mut game = Game::new(
        "button { tab-index: auto; nav: auto } div { height: 40px; overflow: hidden }",
        "<button id='a'/><div><button id='in'/><button id='last'/></div><button id='b'/>",
    );
    assert_eq!(game.tour("Tab ArrowDown Shift+Tab ArrowDown ArrowUp ArrowUp"), "a b last last in in");
}

#[test]
fn arrows_lead_into_a_scroll_container_that_is_a_tab_stop() {
    let mut game = Game::new(
        "button { tab-index: auto; nav: auto } #a { width: 10px; margin-left: 50px } #in { width: 10px } #box { overflow: hidden }",
        "<button id='a'/><button id='box'><button id='in'/></button>",
    );
    assert_eq!(game.tour("Tab ArrowLeft"), "a in");
}

#[test]
fn arrows_never_lead_into_their_source_and_from_no_tab_stop_they_start_at_an_end() {
    let mut game = Game::new(
        "body, button { nav: auto } button { tab-index: auto } #in { margin-left: 200px }",
        "<button id='a'><button id='in'/></button><div id='plain'/><button id='z'/>",
    );
    game.click_on("plain");
    assert_eq!(game.tour("ArrowDown ArrowRight"), "a a");
}

#[test]
fn a_gamepad_moves_with_repeat_where_there_is_no_nav_activates_and_goes_back() {
    let rows: String = (0..9).map(|row| format!("<button id='r{row}'/>")).collect();
    let mut game = Game::new(STOPS, &rows);
    game.record(&["click"]);
    game.record_fallback(&["keydown"]);
    game.frame_at(100.0);
    assert!(game.send(Input::GamepadStick(Vec2::Y)));
    assert_eq!(game.next_wake(), Wake::NextFrame);
    // The time slept before the stick moved is no time that it was held.
    game.frame_at(110.0);
    assert_eq!(game.focus_id(), "r0");
    (1..=13).for_each(|frame| game.frame_at(110.0 + 0.051 * f64::from(frame)));
    game.send(Input::GamepadStick(Vec2::ZERO));
    assert_eq!(game.focus_id(), "r3");

    assert!(game.tap(GamepadButton::A) && !game.tap(GamepadButton::B));
    assert_eq!(game.log.take(), "click r3, keydown Escape at fallback");
    game.click_at(Vec2::splat(900.0), Button::Left);
    assert_eq!(game.tour("ArrowDown"), "r3");
}
