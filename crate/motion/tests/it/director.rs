//! One timeline from request to end: tracks, the commit, the lock, callbacks and rollback.

use footlight_motion::ScreenState::*;
use footlight_motion::{Director, DirectorError, FrameTime, StackOperation};
use serde_json::{Value, json};

use crate::fixture::*;

fn with_tracks(tracks: Value) -> Game {
    Game::new(json!({"go": {"duration": 0.5, "unlockMarker": "ready", "tracks": tracks}}))
}

#[test]
fn the_standard_flow_is_lock_confirm_exit_switch_enter_ready() {
    let mut game = Game::new(standard());
    let ticket = game.call(|director| director.play_transition("replace", "menu", "map", StackOperation::Push));
    assert_eq!(ticket, Ok(1));
    assert_eq!(game.classes("badge"), "confirm");
    for (states, locked, menu, map, shown) in [
        ([Exiting, PreEntering], true, "", "", "menu"),
        ([Exiting, PreEntering], true, "exit", "", "menu"),
        ([Suspended, Entering], true, "exit", "", "map"),
        ([Suspended, Entering], true, "exit", "enter", "map"),
        ([Suspended, Entering], false, "exit", "enter", "map"),
        ([Suspended, Active], false, "exit", "enter", "map"),
    ] {
        assert_eq!((game.states(["menu", "map"]), game.director.is_input_locked()), (states, locked));
        assert_eq!([game.classes("menu"), game.classes("map"), game.shown()], [menu, map, shown]);
        assert_eq!(game.director.is_transitioning(), states[1] != Active);
        assert_eq!(game.director.holds(1), states[1] != Active);
        game.wait(0.1);
    }
    assert_eq!(game.cues, ["1 marker switch", "1 marker ready"]);
}

#[test]
fn tracks_run_by_time_and_ties_in_file_order() {
    let mut game = with_tracks(json!([cue(0.02, "event", "c"), cue(0.01, "sound", "z"), cue(0.01, "marker", "a")]));
    game.push("map", "go");
    game.frame(FrameTime::Fixed(0.1));
    assert_eq!(game.cues, ["1 sound z", "1 marker a", "1 event c"]);
}

#[test]
fn a_class_track_can_remove_a_class() {
    let mut game =
        with_tracks(json!([{"at": 0, "action": "class", "target": "badge", "name": "lit", "enabled": false}]));
    game.element("badge").classes.insert("lit".into());
    game.push("map", "go");
    assert_eq!(game.classes("badge"), "");
}

#[test]
fn a_target_is_a_screen_or_an_id_found_when_the_track_runs() {
    let mut game =
        with_tracks(json!([class(0.0, "options", "a"), class(0.0, "options-screen", "b"), class(0.1, "late", "c")]));
    game.push("map", "go");
    game.element("badge").id = "late".into();
    game.wait(0.1);
    assert_eq!([game.classes("options"), game.classes("late")], ["a b", "c"]);
}

#[test]
fn nothing_is_written_between_tracks() {
    let mut game = with_tracks(json!([class(0.0, "badge", "a"), class(0.4, "badge", "b")]));
    game.push("map", "go");
    let writes = game.document.writes;
    game.wait(0.39);
    assert_eq!(game.document.writes, writes);
}

#[test]
fn without_a_switch_the_unlock_marker_commits_or_else_the_end() {
    for (tracks, commit) in [(json!([cue(0.3, "marker", "ready")]), 0.3), (json!([cue(0.1, "sound", "switch")]), 0.5)] {
        let mut game = with_tracks(tracks);
        game.push("map", "go");
        game.wait(commit - 0.01);
        assert_eq!((game.stack().as_str(), game.director.is_input_locked()), ("menu", true));
        game.wait(0.01);
        assert_eq!((game.stack().as_str(), game.director.is_input_locked()), ("menu map", false));
    }
}

#[test]
fn an_early_unlock_marker_leaves_the_commit_to_the_switch() {
    let mut game = Game::new(
        json!({"go": {"duration": 1, "tracks": [cue(0.0, "marker", "complete"), cue(0.1, "marker", "switch")]}}),
    );
    game.push("map", "go");
    assert_eq!((game.stack().as_str(), game.director.is_input_locked()), ("menu", false));
}

#[test]
fn a_timeline_of_no_length_ends_within_its_request() {
    let mut game = Game::new(json!({"cut": {"duration": 0}}));
    assert_eq!([game.push("map", "cut"), game.push("options", "cut")], [1, 2]);
    assert!(game.is_at_rest());
    assert_eq!(game.shown(), "options");
}

#[test]
fn every_failure_rolls_back_to_the_elements_real_state() {
    let endings: [(&str, Ending); 4] = [
        ("cancel", Game::cancel),
        ("shutdown", |game| game.director.shutdown(&mut game.document)),
        ("callback", |game| game.on_cue(|_, _| Err("boom".into()))),
        ("target", |game| game.element("options").id = "renamed".into()),
    ];
    for (name, end) in endings {
        let mut game = with_tracks(json!([
            class(0.0, "badge", "had"),
            class(0.0, "badge", "new"),
            display(0.0, "badge", "none"),
            display(0.1, "badge", "block"),
            cue(0.1, "marker", "switch"),
            display(0.1, "$target", "flex"),
            cue(0.3, "event", "late"),
            class(0.3, "options", "late"),
        ]));
        game.element("badge").classes.insert("had".into());
        game.element("badge").inline_display = Some("inline-block".into());
        let before = game.observed();
        game.push("map", "go");
        game.wait(0.2);
        assert_ne!(game.observed(), before);
        end(&mut game);
        game.wait(0.1);
        game.document.elements[2].id = "options-screen".into();
        assert_eq!(game.observed(), before, "{name}");
        assert!(game.is_at_rest(), "{name}");
    }
}

#[test]
fn a_failure_is_reported_with_its_timeline_and_track() {
    let mut game = with_tracks(json!([class(0.1, "ghost", "a"), cue(0.0, "sound", "ding")]));
    game.push("map", "go");
    game.wait(0.1);
    game.on_cue(|_, _| Err("boom".into()));
    game.push("map", "go");
    assert_eq!(
        Vec::from_iter(game.document.reports.iter().map(|report| &report.message)),
        [
            r#"timeline "go", track 0: there is no element with the id "ghost""#,
            r#"timeline "go", track 1: the callback failed: boom"#
        ]
    );
}

#[test]
fn a_reload_rolls_back_and_displays_the_new_elements_as_the_stack_says() {
    let mut game = Game::new(standard());
    game.push("map", "bare");
    game.wait(0.5);
    game.push("options", "replace");
    game.wait(0.3);
    game.reload();
    assert!(game.is_at_rest());
    assert_eq!([game.stack(), game.shown(), game.classes("badge")], ["menu map", "map", ""]);
}

#[test]
fn skipping_runs_the_remaining_tracks_at_once() {
    let mut game = Game::new(standard());
    game.push("map", "replace");
    game.call(Director::skip);
    assert!(game.is_at_rest());
    assert_eq!(game.cues, ["1 marker switch", "1 marker ready"]);
    assert_eq!([game.classes("map"), game.stack()], ["enter", "menu map"]);
}

#[test]
fn a_request_from_a_callback_has_its_ticket_and_lock_at_once_and_starts_after_the_dispatch() {
    let mut game = Game::new(json!({
        "first": {"duration": 1, "unlockMarker": "switch", "tracks": [
            cue(0.0, "marker", "switch"), class(0.0, "$target", "old"), cue(0.0, "event", "after"),
        ]},
        "second": {"duration": 1, "tracks": [class(0.0, "$source", "new"), cue(0.0, "event", "started")]},
    }));
    game.on_cue(|game, cue| {
        if cue.name == "switch" {
            assert!(!game.director.is_input_locked());
            assert_eq!(game.push("options", "second"), 2);
            assert!(game.director.is_input_locked());
            assert_eq!((game.states(["options"]), game.cues.len()), ([Hidden], 1));
        }
        Ok(())
    });
    game.push("map", "first");
    assert_eq!(game.cues, ["1 marker switch", "1 event after", "2 event started"]);
    assert_eq!([game.classes("map"), game.classes("options")], ["new old", ""]);
}

#[test]
fn shutdown_drops_a_pending_ticket_and_refuses_new_ones() {
    let mut game = Game::new(standard());
    game.on_cue(|game, _| {
        game.push("options", "replace");
        game.director.shutdown(&mut game.document);
        Ok(())
    });
    game.push("map", "replace");
    game.wait(1.0);
    assert_eq!((game.cues.len(), game.director.holds(2), game.push("map", "bare")), (1, false, 0));
    assert!(game.is_at_rest());
}

#[test]
fn callbacks_that_request_for_ever_do_not_hang_the_frame() {
    let mut game = Game::new(json!({"again": {"duration": 0, "tracks": [cue(0.0, "event", "e")]}}));
    let again = |director: &mut Director| director.play_transition("again", "", "", StackOperation::Push).unwrap();
    game.on_cue(move |game, _| game.call(|director| (again(director) > 0).then_some(()).ok_or("refused".into())));
    game.call(again);
    assert_eq!(game.cues.len(), Director::MAX_CHAIN);
    game.wait(0.01);
    assert_eq!(game.cues.len(), 2 * Director::MAX_CHAIN);
}

#[test]
fn misuse_is_an_error_that_takes_no_ticket() {
    use DirectorError::*;
    let mut game = Game::new(standard());
    assert_eq!(game.director.push_screen("map", "nope"), Err(NoSuchTimeline("nope".into())));
    assert_eq!(game.director.push_screen("nope", "bare"), Err(NoSuchScreen("nope".into())));
    assert_eq!(game.director.push_screen("menu", "bare"), Err(AlreadyOnStack("menu".into())));
    assert_eq!(
        game.director.play_transition("bare", "map", "map", StackOperation::Pop),
        Err(AlreadyOnStack("map".into()))
    );
    assert_eq!(game.register("menu", false), Err(BadScreenName("menu".into())));
    assert_eq!(game.register("nope", false), Err(NoSuchElement("nope-screen".into())));
    assert_eq!(game.push("map", "bare"), 1);
}
