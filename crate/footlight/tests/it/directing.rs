//! The director on a real document.

use footlight::{
    Button, Callback, Effect, Error, Event, GamepadButton, Input, Runtime, ScreenOptions, ScreenState, Vec2, Wake,
};

use crate::game::{Game, assert_near};

const STYLE: &str = "#home { transition: width 0.25s } #home.leaving { width: 0px } #map { display: flex }
    #ask { position: absolute; left: 200px; top: 100px; height: 60px } button { tab-index: auto }";

const BODY: &str = "<div id='home'><button id='go'/></div><div id='map'><button id='back'/></div>
    <div id='ask'><button id='yes'/><button id='no' autofocus/></div>";

const MOTION: &str = r#"{"format": "UiMotion", "version": 1, "timelines": {
    "open": {"duration": 1, "unlockMarker": "ready", "tracks": [
        {"at": 0, "action": "class", "target": "$source", "name": "leaving", "reduceMotion": "skip"},
        {"at": 0, "action": "class", "target": "go", "name": "flash", "reduceFlash": "skip"},
        {"at": 0, "action": "sound", "name": "whoosh"},
        {"at": 0.5, "action": "marker", "name": "switch"},
        {"at": 0.5, "action": "display", "target": "$source", "value": "none"},
        {"at": 0.5, "action": "display", "target": "$target", "value": "flex"},
        {"at": 0.75, "action": "marker", "name": "ready"}],
        "renderTransitions": [{"start": 0.5, "end": 1, "from": 0, "to": 1, "effect": "star_petal_reveal"}]},
    "cut": {"duration": 0, "tracks": []}}}"#;

/// The screens `home`, which shows, `map` and the modal `ask`, with the timelines `open` and `cut`.
pub fn menu() -> Game {
    let mut game = Game::new(STYLE, BODY);
    game.project.write("menu.uimotion.json", MOTION);
    let (main, motion) = (game.main, game.load_motion_asset("menu.uimotion.json").unwrap());
    game.create_director(main, motion).unwrap();
    for name in ["home", "map", "ask"] {
        game.register_screen(main, name, name, ScreenOptions { visible: name == "home", modal: name == "ask" })
            .unwrap();
    }
    game.frame(0.0);
    game
}

impl Game {
    /// Pushes `map` with `open`, and logs its cues.
    pub fn open_map(&mut self) {
        let log = self.log.clone();
        let callback = Callback::new(move |_, cue| {
            log.add(format!("{} {}", cue.action, cue.name));
            Ok(())
        });
        self.ui.push_screen(self.main, "map", "open", callback).unwrap();
    }

    fn displays(&mut self) -> [String; 3] {
        ["home", "map", "ask"].map(|id| self.ui.style(self.get(id), "display").unwrap().unwrap())
    }

    fn states(&self) -> [ScreenState; 2] {
        ["home", "map"].map(|screen| self.screen_state(self.main, screen).unwrap())
    }
}

#[test]
fn a_push_runs_from_lock_to_switch_to_ready_to_end() {
    let mut game = menu();
    let main = game.main;
    assert_eq!(game.displays(), ["block", "none", "none"]);
    game.open_map();
    assert_eq!((game.log.take().as_str(), game.has_class(game.get("home"), "leaving")), ("sound whoosh", Ok(true)));
    assert_eq!(
        (game.states(), game.is_input_locked(main)),
        ([ScreenState::Exiting, ScreenState::PreEntering], Ok(true))
    );
    game.wait(0.5);
    assert_eq!(game.states(), [ScreenState::Suspended, ScreenState::Entering]);
    assert_eq!(game.displays(), ["none", "flex", "none"]);
    game.wait(0.25);
    assert_eq!((game.is_input_locked(main), game.is_transitioning(main)), (Ok(false), Ok(true)));
    game.wait(0.25);
    assert_eq!(game.states(), [ScreenState::Suspended, ScreenState::Active]);
    assert_eq!(game.log.take(), "marker switch, marker ready");

    game.pop_screen(main, "cut", Callback::NONE).unwrap();
    assert_eq!(game.displays(), ["block", "none", "none"]);
    assert_eq!(game.screen_stack(main).unwrap(), ["home"]);
    assert!(game.pop_screen(main, "cut", Callback::NONE).is_err());
}

#[test]
fn a_click_after_ten_seconds_asleep_sees_the_whole_transition() {
    let mut game = menu();
    let main = game.main;
    let go = game.get("go");
    let push = game
        .add_listener(go, "click", false, move |ui, _| ui.push_screen(main, "map", "open", Callback::NONE).map(drop));
    push.unwrap();
    game.frame_at(100.0);
    assert_eq!(game.next_wake(), Wake::Never);

    game.click_on("go");
    assert_eq!(game.next_wake(), Wake::NextFrame);
    for frame in 0..=16 {
        game.frame_at(110.0 + f64::from(frame) / 16.0);
        if frame <= 4 {
            assert_near(game.size_of("home").x, 100.0 - 25.0 * f64::from(frame));
        }
        let expected = [ScreenState::PreEntering, ScreenState::Entering, ScreenState::Active][frame as usize / 8];
        assert_eq!(game.states()[1], expected, "frame {frame}");
    }
    assert_near(game.presentation_time(), 11.0);
}

#[test]
fn the_lock_drops_clicks_and_presses_for_its_own_document_only() {
    let mut game = menu();
    let other = game.add("other.rml", "body { left: 500px }", "");
    game.show(other).unwrap();
    game.ui.push_screen(game.main, "map", "open", Callback::NONE).unwrap();
    game.record(&["mousedown", "mouseup", "click", "auxclick", "dblclick"]);
    game.click_at(Vec2::ONE, Button::Right);
    game.click_at(Vec2::ONE, Button::Left);
    game.click_at(Vec2::ONE, Button::Left);
    game.ui.click(game.get("go")).unwrap();
    game.click_at(Vec2::new(510.0, 1.0), Button::Left);
    assert_eq!(game.log.take(), "mouseup go, mouseup go, mouseup go, mousedown body, mouseup body, click body");
    game.wait(0.75);
    game.click_on("back");
    assert_eq!(game.log.take(), "mousedown back, mouseup back, click back");
}

#[test]
fn every_interruption_restores_the_document_and_releases_the_lock() {
    let endings: [fn(&mut Game) -> footlight::Result<()>; 4] = [
        |game| game.ui.cancel_transition(game.main),
        |game| game.ui.reset_to_screen(game.main, "home"),
        |game| game.ui.shutdown_director(game.main),
        |game| game.ui.reload(game.main),
    ];
    for end in endings {
        let mut game = menu();
        let (main, before) = (game.main, game.inner_rml(game.get("body")).unwrap());
        game.open_map();
        game.wait(0.625);
        assert!(game.render_transition().is_some());
        end(&mut game).unwrap();
        assert_eq!(game.inner_rml(game.get("body")).unwrap(), before);
        assert_eq!(game.displays(), ["block", "none", "none"]);
        assert_eq!(game.states(), [ScreenState::Active, ScreenState::Hidden]);
        assert_eq!((game.is_input_locked(main), game.render_transition()), (Ok(false), None));
    }
}

#[test]
fn a_callback_may_request_a_timeline_or_unload_its_document() {
    let mut game = menu();
    let (main, log) = (game.main, game.log.clone());
    let callback = Callback::new(move |ui, cue| {
        if cue.name == "ready" {
            let ticket = ui.pop_screen(main, "open", Callback::new(move |ui, _| ui.unload(main)))?;
            log.add(format!("{} then {ticket}, {:?}", cue.ticket, ui.is_input_locked(main)));
        }
        Ok(())
    });
    game.push_screen(main, "map", "open", callback).unwrap();
    game.wait(1.0);
    assert_eq!(game.log.take(), "1 then 2, Ok(true)");
    assert_eq!((game.documents(), game.next_wake(), game.diagnostics()), (vec![], Wake::Never, String::new()));
}

#[test]
fn skipping_runs_the_remaining_tracks_at_once() {
    let mut game = menu();
    game.open_map();
    game.ui.skip_transition(game.main).unwrap();
    assert_eq!(game.log.take(), "sound whoosh, marker switch, marker ready");
    assert_eq!(game.displays(), ["none", "flex", "none"]);
}

#[test]
fn between_tracks_a_timeline_writes_no_style_and_only_its_render_transition_moves() {
    let mut game = menu();
    game.open_map();
    game.wait(0.625);
    assert!(game.frame(0.0625));
    assert_eq!((game.stats().elements_restyled, game.stats().elements_repainted), (0, 0));
    assert_eq!(
        game.render_transition().map(|each| (each.effect, each.progress)),
        Some((Effect::StarPetalReveal, 0.375))
    );
    game.wait(0.5);
    assert_eq!(game.render_transition(), None);

    game.set_render_transition(Effect::HalftoneDotReveal, 0.5);
    assert!(game.next_wake() == Wake::NextFrame && game.frame(0.0) && !game.frame(0.0));
    game.clear_render_transition();
    assert!(game.frame(0.0) && game.render_transition().is_none());
}

#[test]
fn a_modal_keeps_pointer_and_focus_inside_and_gives_the_focus_back() {
    let mut game = menu();
    let (main, go) = (game.main, game.get("go"));
    game.click_on("go");
    game.record(&["click"]);
    assert_eq!(game.show_modal(main, "ask", "cut", Callback::NONE), Ok(1));
    assert_eq!(game.show_modal(main, "ask", "cut", Callback::NONE), Ok(0));
    assert_eq!((game.displays(), game.focus_id()), (["block", "none", "block"].map(String::from), "no".into()));
    game.frame(0.0);
    assert_eq!((game.has_pseudo_class(go, "hover"), game.focus(go)), (Ok(false), Ok(false)));
    assert!(game.send(Input::mouse_move(Vec2::new(900.0, 600.0))));
    game.click_on("go");
    game.click_on("yes");
    assert_eq!(game.log.take(), "click ask, click yes");

    game.close_modal(main, "cut", Callback::NONE).unwrap();
    assert_eq!(game.focus_id(), "go");
}

#[test]
fn tab_and_the_gamepad_stay_inside_a_modal() {
    let mut game = menu();
    game.set_tab_wraps(false);
    game.ui.show_modal(game.main, "ask", "cut", Callback::NONE).unwrap();
    assert_eq!(game.tour("Tab Tab Tab Shift+Tab"), "yes no yes no");
    game.tap(GamepadButton::Up);
    game.tap(GamepadButton::Up);
    assert_eq!(game.focus_id(), "yes");
}

#[test]
fn the_lock_holds_for_keyboard_and_gamepad() {
    let mut game = menu();
    game.tour("Tab");
    game.record(&["click"]);
    game.ui.push_screen(game.main, "map", "open", Callback::NONE).unwrap();
    game.tour("Enter Space");
    game.tap(GamepadButton::A);
    assert_eq!(game.log.take(), "");
    game.ui.cancel_transition(game.main).unwrap();
    game.tap(GamepadButton::A);
    assert_eq!(game.log.take(), "click go");
}

#[test]
fn the_lock_drops_submit() {
    let mut game = menu();
    let form = "<form id='go'><input id='send' type='submit'/></form>";
    game.ui.set_inner_rml(game.get("home"), form).unwrap();
    game.record(&["submit"]);
    let try_every_way = |game: &mut Game| {
        game.ui.focus(game.get("send")).unwrap();
        game.tour("Enter");
        game.tap(GamepadButton::A);
        game.ui.click(game.get("send")).unwrap();
        game.log.take()
    };
    assert_eq!(try_every_way(&mut game), "submit go, submit go, submit go");
    game.ui.push_screen(game.main, "map", "open", Callback::NONE).unwrap();
    assert_eq!(try_every_way(&mut game), "");

    // A click that takes the lock is itself too late to submit.
    let main = game.main;
    game.cancel_transition(main).unwrap();
    let push = move |ui: &mut Runtime, _: &Event| ui.push_screen(main, "map", "open", Callback::NONE).map(drop);
    game.ui.add_listener(game.get("send"), "click", false, push).unwrap();
    assert_eq!(try_every_way(&mut game), "");
}

#[test]
fn the_focus_leaves_a_screen_that_hides_and_returns_with_it() {
    let mut game = menu();
    game.tour("Tab");
    game.open_map();
    game.wait(1.0);
    assert_eq!((game.focus_id(), game.tour("Tab")), ("map".into(), "back".into()));
    game.ui.pop_screen(game.main, "cut", Callback::NONE).unwrap();
    assert_eq!(game.focus_id(), "go");
}

#[test]
fn misuse_of_a_director_is_an_error() {
    let mut game = menu();
    let (main, other) = (game.main, game.add("other.rml", "", ""));
    let motion = game.load_motion_asset("menu.uimotion.json").unwrap();
    assert_eq!(game.create_director(main, motion), Err(Error::SecondDirector(main)));
    assert_eq!(game.cancel_transition(other), Err(Error::NoDirector(other)));
    assert_eq!(game.push_screen(main, "map", "nope", Callback::NONE).unwrap_err().code(), "no-such-timeline");
    game.project.write("bad.uimotion.json", MOTION.replace("\"sound\"", "\"noise\""));
    assert!(game.load_motion_asset("bad.uimotion.json").unwrap_err().to_string().contains("bad.uimotion.json:5"));

    game.shutdown_director(main).unwrap();
    assert_eq!(game.push_screen(main, "map", "open", Callback::NONE), Ok(0));
    assert_eq!(game.create_director(main, motion), Ok(()));
}
