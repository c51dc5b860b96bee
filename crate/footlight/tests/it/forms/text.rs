use footlight::{Button, Input, Key, Modifiers, Vec2, Wake};

use super::form;
use crate::game::{Game, assert_near};

fn selected(game: &mut Game) -> std::ops::Range<usize> {
    game.ui.selection(game.get("a")).unwrap()
}

fn caret(game: &mut Game) -> Vec2 {
    game.text_input().unwrap().caret.min
}

#[test]
fn typing_edits_at_the_caret_and_each_edit_is_one_change() {
    let mut game = form("", "<input id='a' value='bc' maxlength='4' autofocus/>");
    assert!(game.enter_text("a"));
    game.keys("End");
    game.enter_text("de");
    game.enter_text("f");
    game.keys("Backspace Home Delete Backspace Enter");
    assert_eq!(game.log.take(), "a=abc, a=abcd, a=abc, a=bc, a=bc (enter)");
}

#[test]
fn a_value_that_the_game_sets_is_shown_and_raises_no_change() {
    let mut game = form("", "<input id='a' value='a long one' autofocus/>");
    game.keys("End");
    game.ui.set_value(game.get("a"), "hi").unwrap();
    assert_eq!((selected(&mut game), game.log.take()), (2..2, String::new()));
    game.keys("Control+z");
    assert_eq!(game.value_of("a"), "hi");
}

#[test]
fn keys_select_words_and_undo_brings_them_back() {
    let mut game = form("", "<input id='a' value='one twö three' autofocus/>");
    game.keys("Control+ArrowRight Control+Shift+ArrowRight");
    assert_eq!(selected(&mut game), 4..8);
    game.keys("Delete End Control+Backspace");
    assert_eq!(game.value_of("a"), "one ");
    game.keys("Control+z Control+z");
    assert_eq!((game.value_of("a"), selected(&mut game)), ("one twö three".into(), 4..8));
    game.keys("Control+Shift+Z Control+y");
    assert_eq!(game.value_of("a"), "one ");
}

#[test]
fn backspace_takes_a_whole_character() {
    let mut game = form("", "<input id='a' type='password' value='ae\u{301}👩‍🚀' autofocus/>");
    game.keys("End Backspace Backspace");
    assert_eq!(game.log.take(), "a=ae\u{301}, a=a");
}

#[test]
fn the_pointer_places_drags_and_double_clicks() {
    let mut game = form("", "<input id='a' value='one two three' autofocus/>");
    let [after_one, in_two] = [3, 6].map(|offset| {
        game.ui.set_selection(game.get("a"), offset..offset).unwrap();
        caret(&mut game).x
    });
    game.hold_at(after_one + 1.0, 5.0);
    assert_eq!(selected(&mut game), 3..3);
    game.let_go_at(900.0, 400.0);
    assert_eq!(selected(&mut game), 3..13);
    game.tap_at(in_two, 5.0);
    game.click_at(Vec2::new(in_two, 5.0), Button::Left);
    assert_eq!(selected(&mut game), 4..7);
    game.tap_at(390.0, 290.0);
    assert_eq!((selected(&mut game), game.text_input()), (7..7, None));
}

#[test]
fn the_clipboard_goes_through_the_host_and_never_holds_a_password() {
    let mut game = form("", "<input id='a' value='abc' autofocus/><input id='b' type='password'/>");
    assert_eq!(game.copy(), None);
    assert!(!game.keys("Control+a Control+x") && !game.keys("Shift+Delete"), "the host must get its cut event");
    assert_eq!((game.copy(), game.cut()), (Some("abc".into()), Some("abc".into())));
    game.keys("Tab");
    assert!(game.paste("x\r\ny"));
    game.keys("Control+a");
    assert_eq!((game.copy(), game.cut(), game.log.take()), (None, None, "a=, b=xy".into()));
}

#[test]
fn a_composition_moves_the_caret_and_is_no_change_until_committed() {
    let mut game = form("", "<input id='a' value='x' autofocus/>");
    assert!(game.compose("ni"));
    assert!(caret(&mut game).x > 5.0);
    game.compose("");
    assert_eq!(caret(&mut game).x, 0.0);
    game.compose("nihao");
    game.enter_text("你好");
    assert_eq!(game.log.take(), "a=你好x");
}

#[test]
fn keys_that_type_are_left_to_the_host_but_kept_from_the_game() {
    let mut game = form("", "<textarea id='a' autofocus/>");
    let log = game.log.clone();
    game.on_fallback_event(move |_, event| {
        log.add(event.details.key.unwrap().to_string());
        Ok(())
    });
    assert_eq!(["w", "Space", "Enter", "Escape"].map(|key| game.keys(key)), [false; 4]);
    assert_eq!(game.log.take(), "Escape");
}

#[test]
fn a_key_held_as_typing_begins_comes_up_in_the_game_and_altgr_types() {
    let mut game = form("", "<input id='a'/>");
    game.record_fallback(&["keydown", "keyup"]);
    let [walk, at] = ['w', '@'].map(Key::Character);
    game.send(Input::key_down(walk));
    game.ui.focus(game.get("a")).unwrap();
    game.send(Input::KeyDown { key: at, modifiers: Modifiers::CONTROL | Modifiers::ALT, repeat: false });
    [at, walk].into_iter().for_each(|key| _ = game.send(Input::key_up(key)));
    assert_eq!(game.log.take(), "keydown w at fallback, keyup w at fallback");
}

#[test]
fn a_listener_can_refuse_text() {
    let mut game = form("", "<input id='a' autofocus/>");
    let digits_only = |ui: &mut footlight::Runtime, event: &footlight::Event| {
        if event.text.as_deref().unwrap().parse::<u32>().is_err() {
            ui.prevent_default();
        }
        Ok(())
    };
    game.ui.add_listener(game.get("a"), "textinput", false, digits_only).unwrap();
    ["1", "x", "2"].into_iter().for_each(|text| _ = game.enter_text(text));
    assert_eq!(game.value_of("a"), "12");
}

#[test]
fn an_arrow_with_nowhere_to_go_moves_the_focus() {
    let mut game = form("input { nav: auto }", "<input id='a' value='x' autofocus/><input id='b'/>");
    assert!(game.keys("ArrowRight"));
    assert!(!game.keys("ArrowRight"));
    game.keys("Control+a ArrowDown");
    assert_eq!(game.focus_id(), "a", "that only dropped the selection");
    game.keys("ArrowDown");
    assert_eq!(game.focus_id(), "b");
}

#[test]
fn a_field_scrolls_to_keep_its_caret_in_view() {
    let mut game =
        form("input { width: 50px; padding: 5px }", "<input id='a' value='far too long to fit in' autofocus/>");
    game.keys("End");
    assert_eq!(caret(&mut game), Vec2::new(54.0, 5.0));
    game.keys("Home");
    assert_eq!(caret(&mut game), Vec2::new(5.0, 5.0));
}

#[test]
fn a_text_area_wraps_and_the_caret_keeps_its_column() {
    let mut game = form("textarea { width: 100px }", "<textarea id='a' autofocus>mmmm mmmm\n\nmmmm</textarea>");
    game.keys("End");
    assert_eq!((selected(&mut game), caret(&mut game).y), (5..5, 0.0));
    game.keys("Home ArrowRight ArrowRight ArrowDown");
    assert_eq!(selected(&mut game), 7..7);
    game.keys("ArrowDown ArrowDown");
    assert_eq!((selected(&mut game), caret(&mut game).y), (13..13, 19.0));
    assert_eq!(game.ui.scroll_offset(game.get("a")).unwrap().y, 38.0);
    game.keys("PageUp");
    game.enter_text("\r\n");
    assert_eq!(game.value_of("a"), "mmmm mm\nmm\n\nmmmm");
}

#[test]
fn a_text_areas_content_is_its_value() {
    let mut game = form("", "<textarea id='a'>a &lt; b</textarea>");
    assert_eq!(game.value_of("a"), "a < b");
    for text in ["new", ""] {
        game.ui.set_text(game.get("a"), text).unwrap();
        game.frame(0.0);
        assert_eq!(game.value_of("a"), text);
    }
}

#[test]
fn the_caret_blinks_on_a_timer_and_a_hidden_one_lets_the_host_sleep() {
    let mut game = form("", "<input id='a' value='x' autofocus/>");
    game.frame(0.0);
    let Wake::After(wait) = game.next_wake() else { panic!("{:?}", game.next_wake()) };
    assert_near(wait, 0.7);
    assert_eq!([0.3, 0.4, 0.1, 0.6].map(|delta| (0..10).filter(|_| game.frame(delta / 10.0)).count()), [0, 1, 0, 1]);
    assert_eq!((game.stats().elements_laid_out, game.stats().elements_restyled), (0, 0));
    game.keys("Control+a");
    game.frame(0.0);
    assert_eq!(game.next_wake(), Wake::Never);
}

#[test]
fn a_field_that_is_disabled_or_removed_takes_no_more_text() {
    let mut game = form("", "<input id='a' autofocus/><input id='b'/>");
    game.ui.set_attribute(game.get("a"), "disabled", "").unwrap();
    assert!(!game.enter_text("x") && !game.paste("x") && game.text_input().is_none());
    game.click_on("b");
    game.ui.remove(game.get("b")).unwrap();
    assert!(!game.compose("x") && game.text_input().is_none());
    assert!(game.ui.selection(game.get("body")).is_err());
}
