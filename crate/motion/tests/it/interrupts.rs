//! What a new timeline does to the running one.

use footlight_motion::Director;
use footlight_motion::ScreenState::*;
use footlight_motion::StackOperation::Replace;

use crate::fixture::*;

/// `map` has been pushed for this long; it commits at 0.2.
fn pushing_map_for(seconds: f64) -> Game {
    let mut game = Game::new(standard());
    game.push("map", "cancel");
    game.wait(seconds);
    game
}

#[test]
fn cancel_refuses_the_new_timeline() {
    let mut game = pushing_map_for(0.45);
    assert_eq!(game.push("options", "cancel"), 0);
    game.wait(0.05);
    assert_eq!(game.stack(), "menu map");
    assert_eq!(game.push("options", "cancel"), 2);
}

#[test]
fn safe_complete_waits_with_the_lock_for_the_old_one_to_end() {
    let mut game = pushing_map_for(0.1);
    assert_eq!(game.push("options", "safe_complete"), 2);
    game.wait(0.39);
    assert_eq!(game.cues, ["1 marker switch", "1 marker ready"]);
    assert_eq!((game.states(["map", "options"]), game.director.is_input_locked()), ([Entering, Hidden], true));
    game.wait(0.01);
    assert_eq!(game.states(["map", "options"]), [Exiting, PreEntering]);
    game.wait(0.5);
    assert_eq!(game.stack(), "menu map options");
}

#[test]
fn only_so_many_timelines_wait() {
    let mut game = pushing_map_for(0.0);
    let request = |_| game.call(|director| director.play_transition("safe_complete", "map", "options", Replace));
    assert_eq!((0..100).map(request).filter(|ticket| *ticket != Ok(0)).count(), Director::MAX_WAITING);
    game.cancel();
    assert!(game.is_at_rest());
}

#[test]
fn replace_and_reverse_roll_back_an_uncommitted_timeline() {
    for interrupt in ["replace", "reverse"] {
        let mut game = pushing_map_for(0.15);
        assert_eq!(game.classes("menu"), "exit");
        game.push("options", interrupt);
        assert_eq!(game.classes("menu"), "");
        assert_eq!(game.states(["menu", "map", "options"]), [Exiting, Hidden, PreEntering]);
        game.wait(0.5);
        assert_eq!(game.stack(), "menu options");
        assert_eq!(game.cues, ["2 marker switch", "2 marker ready"]);
    }
}

#[test]
fn replace_and_reverse_complete_a_committed_timeline_without_callbacks() {
    for interrupt in ["replace", "reverse"] {
        let mut game = pushing_map_for(0.25);
        game.push("options", interrupt);
        assert_eq!([game.classes("map"), game.stack()], ["enter", "menu map"]);
        game.wait(0.5);
        assert_eq!(game.stack(), "menu map options");
        assert_eq!(game.cues, ["1 marker switch", "2 marker switch", "2 marker ready"]);
    }
}

#[test]
fn reverse_plays_the_opposite_timeline_from_its_start() {
    for seconds in [0.1, 0.3] {
        let mut game = pushing_map_for(seconds);
        assert_eq!(game.call(|director| director.pop_screen("reverse")), Ok(2));
        game.wait(0.19);
        assert_eq!(game.states(["map", "menu"]), [Exiting, PreEntering]);
        game.wait(0.31);
        assert_eq!([game.stack(), game.shown()], ["menu", "menu"]);
        assert!(game.is_at_rest());
    }
}
