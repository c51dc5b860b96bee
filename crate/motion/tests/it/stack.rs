//! The screen stack, modals, and `display` agreeing with them.

use footlight_motion::DirectorError;
use footlight_motion::ScreenState::*;

use crate::fixture::*;

#[test]
fn registering_makes_display_agree_with_the_state() {
    let mut game = Game::without_screens(standard());
    game.element("menu").inline_display = Some("none".into());
    game.element("map").hidden_by_sheet = true;
    for name in SCREENS {
        game.register(name, name != "options").unwrap();
    }
    assert_eq!(game.states(SCREENS), [Active, Active, Hidden, Active]);
    let displays = SCREENS.map(|name| game.element(name).inline_display.clone());
    assert_eq!(displays, [None, Some("block".into()), Some("none".into()), None]);
}

#[test]
fn a_screen_registered_during_a_timeline_survives_its_rollback() {
    let mut game = Game::without_screens(standard());
    game.register("map", false).unwrap();
    game.push("map", "bare");
    game.register("menu", true).unwrap();
    game.cancel();
    assert_eq!(game.stack(), "menu");
}

#[test]
fn push_suspends_replace_hides_and_pop_returns() {
    let mut game = Game::new(standard());
    game.push("map", "bare");
    game.wait(0.5);
    assert_eq!((game.states(["menu", "map"]), game.shown()), ([Suspended, Active], "map".into()));
    game.call(|director| director.replace_screen("options", "bare")).unwrap();
    game.wait(0.5);
    assert_eq!((game.states(SCREENS), game.shown()), ([Suspended, Hidden, Active, Hidden], "options".into()));
    game.call(|director| director.pop_screen("bare")).unwrap();
    game.wait(0.5);
    assert_eq!((game.states(SCREENS), game.shown()), ([Active, Hidden, Hidden, Hidden], "menu".into()));
    assert_eq!(game.director.pop_screen("bare"), Err(DirectorError::PopOnRoot));
}

#[test]
fn a_screen_comes_back_with_the_display_it_had() {
    let mut game = Game::new(standard());
    game.element("menu").inline_display = Some("table".into());
    game.push("map", "replace");
    game.wait(0.5);
    game.call(|director| director.pop_screen("bare")).unwrap();
    game.wait(0.5);
    assert_eq!(game.element("menu").inline_display.as_deref(), Some("table"));
}

#[test]
fn a_screen_shows_under_a_modal_even_if_a_track_hid_it() {
    let mut game = Game::new(standard());
    game.call(|director| director.show_modal("options", "replace")).unwrap();
    assert_eq!(game.director.modal_element_id(), None);
    game.wait(0.5);
    assert_eq!((game.states(["menu", "options"]), game.shown()), ([Suspended, Active], "menu options".into()));
    assert_eq!(game.director.modal_element_id(), Some("options-screen"));
    game.call(|director| director.close_modal("bare")).unwrap();
    game.wait(0.5);
    assert_eq!((game.shown().as_str(), game.director.modal_element_id()), ("menu", None));
}

#[test]
fn a_screen_registered_as_modal_is_one_however_it_opens() {
    let mut game = Game::new(standard());
    game.push("dialog", "bare");
    game.wait(0.5);
    assert_eq!(game.director.modal_element_id(), Some("dialog-screen"));
}

#[test]
fn showing_or_closing_a_modal_again_restarts_nothing() {
    let mut game = Game::new(standard());
    for frame in 0..6 {
        assert_eq!(game.call(|director| director.show_modal("dialog", "replace")), Ok(u32::from(frame == 0)));
        game.wait(0.1);
    }
    for frame in 0..6 {
        assert_eq!(game.call(|director| director.close_modal("replace")), Ok(if frame == 0 { 2 } else { 0 }));
        game.wait(0.1);
    }
    assert_eq!((game.cues.len(), game.stack().as_str()), (4, "menu"));
}

#[test]
fn a_modal_can_close_while_it_opens_and_open_while_it_closes() {
    let mut game = Game::new(standard());
    game.call(|director| director.show_modal("dialog", "bare")).unwrap();
    assert_eq!(game.call(|director| director.close_modal("bare")), Ok(2));
    game.wait(0.5);
    assert_eq!(game.shown(), "menu");
    game.call(|director| director.show_modal("dialog", "bare")).unwrap();
    game.wait(0.5);
    game.call(|director| director.close_modal("bare")).unwrap();
    assert_eq!(game.call(|director| director.show_modal("dialog", "bare")), Ok(5));
    game.wait(0.5);
    assert_eq!([game.stack(), game.shown()], ["menu dialog"; 2]);
}

#[test]
fn reset_cancels_and_leaves_one_active_screen() {
    let mut game = Game::new(standard());
    game.push("map", "replace");
    game.wait(0.3);
    game.director.reset_to_screen(&mut game.document, "options").unwrap();
    assert!(game.is_at_rest());
    assert_eq!(game.states(SCREENS), [Hidden, Hidden, Active, Hidden]);
    assert_eq!([game.stack(), game.shown(), game.classes("map")], ["options", "options", ""]);
}
