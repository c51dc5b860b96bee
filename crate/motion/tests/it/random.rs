//! Random timelines under random requests, cancels, failing callbacks and reloads.

use std::cell::RefCell;

use fastrand::Rng;
use footlight_motion::StackOperation::*;
use footlight_motion::{Accessibility, Director, FrameTime, ScreenState};
use serde_json::{Value, json};

use crate::fixture::*;

const TIMELINES: [&str; 5] = ["a", "b", "c", "d", "e"];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn random_timeline(rng: &mut Rng) -> Value {
    let tenths = rng.u8(..5);
    let interrupt = pick(rng, &["cancel", "replace", "reverse", "safe_complete"]);
    let tracks = Vec::from_iter((0..rng.u8(..10)).map(|_| {
        let at = f64::from(rng.u8(..=tenths)) / 10.0;
        let target = if rng.u8(..30) == 0 { "ghost" } else { pick(rng, &["$source", "$target", "map", "badge"]) };
        let mut track = match rng.u8(..4) {
            0 => json!({"at": at, "action": "class", "target": target, "name": pick(rng, &["x", "y"]), "enabled": rng.bool()}),
            1 => display(at, target, pick(rng, &["none", "block", "flex"])),
            _ => cue(at, pick(rng, &["marker", "marker", "event"]), pick(rng, &["switch", "complete", "other"])),
        };
        if rng.u8(..5) == 0 {
            track["reduceMotion"] = json!("skip");
        }
        track
    }));
    json!({"duration": f64::from(tenths) / 10.0, "interrupt": interrupt, "tracks": tracks})
}

fn random_game(rng: &mut Rng) -> Game {
    Game::new(TIMELINES.iter().map(|&name| (name, random_timeline(rng))).collect())
}

/// Returns the ticket, or 0 for a refusal or an error.
fn random_request(game: &mut Game, rng: &mut Rng) -> u32 {
    let (timeline, screen, other) = (pick(rng, &TIMELINES), pick(rng, &SCREENS), pick(rng, &SCREENS));
    let request = |director: &mut Director| match rng.u8(..6) {
        0 => director.push_screen(screen, timeline),
        1 => director.replace_screen(screen, timeline),
        2 => director.show_modal(screen, timeline),
        3 => director.pop_screen(timeline),
        4 => director.close_modal(timeline),
        _ => director.play_transition(timeline, screen, other, pick(rng, &[Push, Replace, Pop, Modal])),
    };
    game.call(request).unwrap_or(0)
}

fn random_call(game: &mut Game, rng: &mut Rng) {
    match rng.u8(..12) {
        0 => game.cancel(),
        1 => game.reload(),
        2 => game.director.reset_to_screen(&mut game.document, pick(rng, &SCREENS)).unwrap(),
        kind => {
            match kind {
                3 => game.call(Director::skip),
                4 => game.director.set_accessibility(Accessibility { reduce_motion: rng.bool(), reduce_flash: false }),
                _ => drop(random_request(game, rng)),
            }
            return;
        }
    }
    assert!(game.is_at_rest());
}

/// Random calls from the host and from callbacks, then enough quiet time for all that waits to end.
fn stir(game: &mut Game, rng: &mut Rng) {
    let callback_rng = RefCell::new(rng.fork());
    game.on_cue(move |game, _| {
        let rng = &mut callback_rng.borrow_mut().fork();
        (0..rng.u8(..8).saturating_sub(5)).for_each(|_| random_call(game, rng));
        if rng.u8(..10) == 0 { Err("boom".into()) } else { Ok(()) }
    });
    for _ in 0..rng.u8(..30) {
        random_call(game, rng);
        (0..rng.u8(..3)).for_each(|_| game.frame(FrameTime::Fixed(rng.f64() / 10.0)));
    }
    game.on_cue(|_, _| Ok(()));
    (0..5 * (Director::MAX_WAITING + 1)).for_each(|_| game.frame(FrameTime::Fixed(0.1)));
}

#[test]
fn the_lock_is_always_released_and_display_agrees_with_the_stack() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let mut game = random_game(rng);
        stir(&mut game, rng);
        assert!(game.is_at_rest(), "seed {seed}");
        let (stack, shown) = (game.stack(), game.shown());
        for (name, state) in SCREENS.into_iter().zip(game.states(SCREENS)) {
            let agrees = match (state, stack.matches(name).count()) {
                (ScreenState::Hidden, 0) => !shown.contains(name),
                (ScreenState::Active, 1) => shown.contains(name),
                (ScreenState::Suspended, 1) => true,
                _ => false,
            };
            assert!(agrees, "seed {seed}: {name} is {state:?}, with the stack {stack:?} and {shown:?} shown");
        }
    }
}

#[test]
fn a_rollback_restores_the_document_exactly() {
    let mut changes_undone = 0;
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let mut game = random_game(rng);
        stir(&mut game, rng);
        let (before, writes, reports) = (game.observed(), game.document.writes, game.document.reports.len());
        let failing_cue = game.cues.len() + rng.usize(1..6);
        game.on_cue(move |game, _| if game.cues.len() == failing_cue { Err("boom".into()) } else { Ok(()) });
        random_request(&mut game, rng);
        game.wait(rng.f64() * 0.3);
        let rolled_back = game.director.is_transitioning() || game.document.reports.len() > reports;
        game.cancel();
        if rolled_back {
            assert_eq!(game.observed(), before, "seed {seed}");
            changes_undone += usize::from(game.document.writes > writes);
        }
    }
    assert!(changes_undone > 100, "only {changes_undone} seeds had anything to undo");
}
