use footlight::{GamepadButton, Input, Vec2};

use super::form;
use crate::game::Game;

const SELECT: &str = "<select id='s'><option id='a' value='1'>A</option><option id='b' value='2' disabled>B</option>
    <option id='c' value='3'>C</option></select>";

fn is_open(game: &mut Game) -> bool {
    game.size_of("a") != Vec2::ZERO
}

#[test]
fn a_click_opens_the_box_and_one_on_an_option_chooses_it() {
    let mut game = form("", SELECT);
    assert_eq!((game.value_of("s"), is_open(&mut game)), ("1".into(), false));
    game.click_on("s");
    assert_eq!(game.bounds_of("c"), [0.0, 56.0, 128.0, 20.0]);
    game.click_on("b");
    assert!(is_open(&mut game));
    game.click_on("c");
    assert_eq!((game.log.take(), is_open(&mut game), game.focus_id()), ("s=3".into(), false, "s".into()));
    assert!(game.has_state("c", "checked") && !game.has_state("a", "checked"));
}

#[test]
fn the_box_closes_when_the_focus_leaves_or_the_select_scrolls() {
    let mut game =
        form("#o { overflow: auto; height: 50px; width: 200px }", &format!("<div id='o'>{SELECT}<div/><div/></div>"));
    game.click_on("s");
    game.tap_at(390.0, 290.0);
    assert!(!is_open(&mut game));
    game.click_on("s");
    assert!(is_open(&mut game));
    game.ui.scroll(game.get("o"), Vec2::Y).unwrap();
    assert!(!is_open(&mut game));
}

#[test]
fn arrows_skip_disabled_options_and_give_way_to_navigation_while_closed() {
    let mut game = form("", &format!("{SELECT}<input id='i'/>"));
    game.keys("Tab ArrowDown ArrowDown ArrowUp");
    assert_eq!(game.log.take(), "s=3, s=1");
    game.ui.set_style(game.get("s"), "nav", "auto").unwrap();
    game.keys("Enter ArrowDown Enter ArrowDown");
    assert_eq!((game.log.take(), game.focus_id()), ("s=3".into(), "i".into()));
}

#[test]
fn a_gamepad_opens_chooses_and_backs_out() {
    let mut game = form("", SELECT);
    game.keys("Tab");
    for button in [GamepadButton::Down, GamepadButton::A, GamepadButton::Down, GamepadButton::B] {
        _ = [true, false].map(|pressed| game.send(Input::GamepadButton { button, pressed }));
    }
    assert_eq!((game.log.take(), is_open(&mut game)), ("s=3".into(), false));
}

#[test]
fn the_box_opens_upwards_or_scrolls_where_it_does_not_fit() {
    let mut game = form("select { margin-top: 690px }", SELECT);
    game.click_on("s");
    assert_eq!(game.bounds_of("a")[1], 630.0);

    let options = "<option/>".repeat(50);
    let mut game = form("", &format!("<select id='s'>{options}<option id='a' selected/>{options}</select>"));
    game.click_on("s");
    assert_eq!(game.bounds_of("a"), [0.0, 358.0, 118.0, 20.0]);
}

#[test]
fn the_game_chooses_by_value_or_by_attribute_and_may_replace_the_options() {
    let mut game = form("", SELECT);
    let select = game.get("s");
    game.set_value(select, "3").unwrap();
    assert!(game.has_state("c", "checked"));
    game.ui.set_attribute(game.get("a"), "selected", "").unwrap();
    assert_eq!(game.value_of("s"), "1");
    game.update();
    game.set_value(select, "9").unwrap();
    game.update();
    game.set_inner_rml(select, "<option value='8'/><option id='n' value='9'/>").unwrap();
    assert!(game.has_state("n", "checked"));
    assert_eq!(game.children(select).unwrap().len(), 2);
    game.ui.remove(game.get("n")).unwrap();
    assert_eq!((game.value_of("s"), game.log.take()), ("8".into(), String::new()));
}

#[test]
fn the_shown_value_follows_the_chosen_options_content() {
    let mut game = form("", SELECT);
    game.ui.set_text(game.get("a"), "Renamed").unwrap();
    let shown = game.element_at(Vec2::splat(5.0)).unwrap();
    assert_eq!((game.tag(shown).unwrap(), &*game.text(shown).unwrap()), ("selectvalue", "Renamed"));
    game.ui.set_text(game.get("a"), " ").unwrap();
    game.update();
    assert_eq!(game.text(shown).unwrap(), "");
}

#[test]
fn selects_nested_in_options_do_not_multiply() {
    let mut game = form("", &format!("{}{}", "<select><option>".repeat(30), "</option></select>".repeat(30)));
    assert_eq!(game.diagnostics(), "");
    assert!(game.stats().elements_restyled < 5000);
}

#[test]
fn an_option_that_opens_under_the_pointer_is_hovered() {
    let mut game = form("selectbox { margin-top: -16px }", SELECT);
    game.tap_at(5.0, 5.0);
    game.frame(0.0);
    assert!(game.has_state("a", "hover"));
}
