//! Pausing, slowing and scrubbing. The picture at a time must not depend on how that time was reached.
#![cfg(all(feature = "inspect", feature = "lottie"))]

use footlight::paint::{ResolvedQuad, Transition};
use footlight::{Accessibility, Callback, ScreenOptions, Wake};

use crate::game::{Game, Project, assert_near, page};

const FRAME: f64 = 1.0 / 60.0;

const STYLE: &str = "#home { background-color: red; transition: width background-color 0.3s cubic-in }
    #home.leaving { width: 10px; background-color: blue } button { tab-index: auto; background-color: gray }
    button:focus { background-color: white; transition: background-color 0.1s }
    @keyframes slide { from { transform: translateX(90px); opacity: 0 } to { transform: none; opacity: 1 } }
    @keyframes pulse { from { height: 5px } to { height: 40px } }
    #map.entering { animation: 0.25s 0.03s back-out slide }
    #lamp { background-color: yellow; decorator: shader(he-sheen); animation: 0.35s infinite alternate pulse }";

const BODY: &str = "<div id='lamp'/><lottie src='fade.json'/><div id='home'><button id='go' autofocus/></div>
    <div id='map' style='opacity: 0.5'><button autofocus/><lottie src='fade.json'/></div>";

const MOTION: &str = r#"{"format": "UiMotion", "version": 1, "timelines": {"open": {"duration": 0.7, "unlockMarker": "ready",
    "tracks": [
        {"at": 0, "action": "class", "target": "$source", "name": "leaving"},
        {"at": 0.1, "action": "sound", "name": "whoosh"},
        {"at": 0.31, "action": "marker", "name": "switch"},
        {"at": 0.31, "action": "display", "target": "$source", "value": "none"},
        {"at": 0.31, "action": "display", "target": "$target", "value": "block"},
        {"at": 0.31, "action": "class", "target": "$target", "name": "entering"},
        {"at": 0.5, "action": "marker", "name": "ready"},
        {"at": 0.7, "action": "class", "target": "$target", "name": "entering", "enabled": false}],
    "renderTransitions": [{"start": 0.2, "end": 0.6, "from": 0, "to": 1, "effect": "star_petal_reveal"}]}}}"#;

const LOTTIE: &str = r##"{"w": 30, "h": 10, "fr": 24, "ip": 0, "op": 20, "markers": [{"cm": "end", "tm": 6, "dr": 3}],
    "layers": [{"ty": 1, "sc": "#ff0000", "sw": 30, "sh": 10, "ks": {"o": {"k": [{"t": 0, "s": [100]}, {"t": 20, "s": [0]}]}}}]}"##;

/// Has just asked for the timeline, a while after its ambient animations began.
fn opening(is_engaged: bool) -> Game {
    let project = Project::default();
    project.write("main.rml", page(STYLE, BODY));
    project.write("fade.json", LOTTIE);
    project.write("m.uimotion.json", MOTION);
    let mut game = Game::of(project);
    let (main, motion) = (game.main, game.load_motion_asset("m.uimotion.json").unwrap());
    game.create_director(main, motion).unwrap();
    for (name, visible) in [("home", true), ("map", false)] {
        game.register_screen(main, name, name, ScreenOptions { visible, modal: false }).unwrap();
    }
    game.frame(0.0);
    game.engage_transport(is_engaged);
    (0..13).for_each(|_| _ = game.frame(FRAME));
    let log = game.log.clone();
    let callback = Callback::new(move |_, cue| {
        log.add(&cue.name);
        Ok(())
    });
    game.push_screen(main, "map", "open", callback).unwrap();
    game.complete_frame();
    game
}

/// All that a player can see or do.
fn picture(game: &mut Game) -> (Vec<ResolvedQuad>, Option<Transition>, String) {
    game.complete_frame();
    let list = game.display_list();
    (list.resolve(), list.transition, format!("{:?} {}", game.stages(), game.focus_id()))
}

fn scrubbed(game: &mut Game, seconds: f64) -> (Vec<ResolvedQuad>, Option<Transition>, String) {
    game.scrub(seconds).unwrap();
    game.frame(FRAME);
    picture(game)
}

#[test]
fn scrubbing_to_a_time_gives_exactly_what_a_game_shows_at_that_time() {
    let mut played = opening(false);
    let mut frames = vec![picture(&mut played)];
    for _ in 0..55 {
        played.frame(FRAME);
        frames.push(picture(&mut played));
    }
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));

    let mut game = opening(true);
    game.record(&[]);
    game.set_transport_playing(false).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    for frame in (0..frames.len()).rev().chain((0..40).map(|_| random.usize(..frames.len()))) {
        assert_eq!(scrubbed(&mut game, frame as f64 * FRAME), frames[frame], "frame {frame}");
    }
    assert_eq!(game.log.take(), "");
}

#[test]
fn slow_motion_on_an_uneven_display_moves_between_frames_and_agrees_with_scrubbing() {
    let (mut played, mut game) = (opening(true), opening(true));
    played.set_transport_speed(0.25).unwrap();
    game.set_transport_playing(false).unwrap();
    let (mut random, mut frames) = (fastrand::Rng::with_seed(3), Vec::new());
    while played.transport_state().unwrap().position < 0.8 {
        played.frame(0.01 + random.f64() * 0.05);
        frames.push((played.transport_state().unwrap().position, picture(&mut played)));
    }
    assert!(frames.windows(2).all(|pair| pair[0].1 != pair[1].1));
    random.shuffle(&mut frames);
    for (position, shown) in frames {
        assert_eq!(scrubbed(&mut game, position), shown, "at {position}");
    }
}

#[test]
fn a_pause_needs_no_frames_and_playing_again_repeats_the_cues() {
    let mut game = opening(true);
    game.wait(1.0);
    assert_eq!(game.log.take(), "whoosh, switch, ready");
    game.set_transport_playing(false).unwrap();
    scrubbed(&mut game, 0.2);
    assert_eq!((game.frame(0.1), game.next_wake()), (false, Wake::Never));
    assert_eq!((game.stages()[0].locked, game.stages()[0].stack.join(" ")), (true, "home".into()));

    game.engage_transport(false);
    game.wait(1.0);
    assert_eq!((game.log.take(), game.stages()[0].stack.join(" ")), ("switch, ready".into(), "home map".into()));
    assert!(game.scrub(0.0).is_err() && game.set_transport_speed(f64::NAN).is_err());
}

#[test]
fn an_edit_while_paused_shows_the_same_moment_of_the_new_files() {
    let mut game = opening(true);
    game.set_transport_playing(false).unwrap();
    scrubbed(&mut game, 0.15);
    assert_near(game.size_of("home").x, 100.0 - 90.0 / 8.0);
    game.edit("main.rml", page(&STYLE.replace("cubic-in", "linear-in"), BODY));
    assert_near(game.size_of("home").x, 55.0);
    game.edit("m.uimotion.json", MOTION.replace(r#""at": 0,"#, r#""at": 0.05,"#));
    assert_near(game.size_of("home").x, 70.0);
    assert_eq!(game.transport_state().unwrap().timeline.unwrap().tracks[0].at, 0.05);
}

#[test]
fn animations_scrub_with_no_timeline_and_a_still_document_sleeps() {
    let mut game =
        Game::new("@keyframes a { from { width: 0px } to { width: 100px } } #it { animation: 1s a }", "<div id='it'/>");
    game.engage_transport(true);
    game.wait(1.5);
    assert_eq!(game.next_wake(), Wake::Never);
    game.scrub(0.25).unwrap();
    assert_near(game.size_of("it").x, 25.0);
}

#[test]
fn a_chart_has_the_tracks_the_lock_and_the_reduced_speed() {
    let mut game = opening(true);
    game.set_accessibility(Accessibility { reduce_motion: true, reduce_flash: false });
    let chart = game.timelines(game.stages()[0].motion).unwrap().remove(0);
    assert_eq!(
        (chart.unlock_at, chart.commit_at, chart.speed, chart.render_transitions.len()),
        (0.5, 0.31, 1.0 / 0.18, 1)
    );
    let last = &chart.tracks[7];
    assert_eq!((last.action, &*last.target, &*last.value, last.location.line), ("class", "$target", "-entering", 10));
    let lottie = game.all("lottie")[0];
    assert_eq!(game.lottie_markers(lottie).unwrap(), [("end".into(), 6.0..9.0)]);
}
