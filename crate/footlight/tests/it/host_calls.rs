//! Handlers that a host keeps in another language, and calls when the runtime stops for them.

use footlight::{Argument, Callback, HostHandler, Input, Key, Runtime, ScreenState};

use crate::directing::menu;
use crate::game::Game;

/// Takes the next call, which must be to `handler`.
#[track_caller]
fn expect(ui: &mut Runtime, handler: u32) -> Argument {
    let call = ui.next_call().expect("a call");
    assert_eq!(call.handler, HostHandler(handler));
    call.argument
}

#[test]
fn a_call_made_inside_a_handler_gives_only_its_own_handlers() {
    let mut game = Game::new("", "<div id='a'/><div id='b'/>");
    let [body, a, b] = ["body", "a", "b"].map(|id| game.get(id));
    for (element, handler) in [(a, 1), (b, 2), (body, 3)] {
        game.add_listener_host(element, "click", false, HostHandler(handler)).unwrap();
    }
    game.click(a).unwrap();
    expect(&mut game, 1);
    assert!(game.next_call().is_none());

    game.click(b).unwrap();
    expect(&mut game, 2);
    game.stop_propagation();
    game.resume(Err("thrown".into()));
    assert!(game.next_call().is_none());

    game.resume(Ok(()));
    assert!(matches!(expect(&mut game, 3), Argument::Event(event) if event.target == a));
    game.resume(Ok(()));
    assert!(game.next_call().is_none());
    assert!(game.diagnostics().contains("thrown"));
}

#[test]
fn whether_input_was_consumed_is_known_after_the_calls() {
    let mut game = Game::new("", "");
    game.on_ui_event_host(HostHandler(1));
    game.send(Input::key_down(Key::Enter));
    expect(&mut game, 1);
    game.prevent_default();
    game.resume(Ok(()));
    assert!(game.next_call().is_none() && game.input_consumed());
}

#[test]
fn closures_and_host_handlers_mix() {
    let mut game = Game::new("", "<div id='a'/><div id='b'/>");
    let [a, b] = ["a", "b"].map(|id| game.get(id));
    game.add_listener(a, "click", false, move |ui, _| ui.click(b)).unwrap();
    game.add_listener_host(b, "click", false, HostHandler(1)).unwrap();
    game.record(&["click"]);
    game.click(a).unwrap();
    expect(&mut game, 1);
    game.resume(Ok(()));
    assert_eq!(game.log.take(), "click b, click a");
}

#[test]
fn a_handler_is_released_once_it_can_never_be_called() {
    let mut game = Game::new("", "<div id='a'><div id='b'/></div>");
    let (main, [a, b]) = (game.main, ["a", "b"].map(|id| game.get(id)));
    let global = game.on_inline_handler_host(HostHandler(1));
    game.add_listener_host(b, "click", false, HostHandler(2)).unwrap();
    game.add_listener_host(a, "click", false, HostHandler(3)).unwrap();
    game.ui.insert(game.get("body"), a, None).unwrap();
    game.frame(0.0);
    assert_eq!(game.take_released_handlers(), []);

    game.remove_listener(global);
    game.set_text(a, "").unwrap();
    game.frame(0.0);
    game.unload(main).unwrap();
    game.add_listener_host(a, "click", false, HostHandler(4)).unwrap_err();
    assert_eq!(game.take_released_handlers(), [1, 2, 3, 4].map(HostHandler));
}

#[test]
fn a_cue_that_throws_rolls_its_timeline_back() {
    let mut game = menu();
    let main = game.main;
    let ticket = game.push_screen(main, "map", "open", Callback::host(HostHandler(1))).unwrap();
    assert!(matches!(expect(&mut game, 1), Argument::Cue(cue) if cue.name == "whoosh" && cue.ticket == ticket));
    game.resume(Err("no speaker".into()));
    assert!(game.next_call().is_none());
    assert_eq!((game.is_input_locked(main), game.screen_state(main, "map")), (Ok(false), Ok(ScreenState::Hidden)));
    assert_eq!(game.take_released_handlers(), [HostHandler(1)]);
    assert!(game.diagnostics().contains("no speaker"));
}
