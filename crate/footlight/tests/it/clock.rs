//! The presentation clock, and sleeping.

use footlight::{FrameTime, Input, Runtime, Vec2, Wake};

use crate::game::{Game, assert_near};

const GROW: &str = "#bar { transition: width 1s } #bar.wide { width: 200px }";
const SPIN: &str = "@keyframes grow { from { width: 0px } to { width: 100px } } .growing { animation: 1s grow }";

/// A game whose host reads a real clock, kept awake by an endless animation.
fn busy() -> Game {
    let mut game = Game::new(&format!("{SPIN} div {{ animation: 1s grow infinite }}"), "<div/>");
    game.frame_at(100.0);
    game
}

#[test]
fn time_moves_only_in_begin_frame_and_the_first_delta_is_zero() {
    let mut ui = Runtime::new();
    ui.begin_frame(FrameTime::Real(500.0));
    assert_eq!((ui.presentation_time(), ui.presentation_delta()), (0.0, 0.0));
    ui.complete_frame();
    ui.begin_frame(FrameTime::Real(500.0625));
    ui.input(Input::mouse_move(Vec2::ONE), 900.0);
    ui.update();
    ui.complete_frame();
    assert_eq!((ui.presentation_time(), ui.presentation_delta()), (0.0625, 0.0625));
}

#[test]
fn a_late_frame_is_capped() {
    let mut game = busy();
    assert_eq!(game.next_wake(), Wake::NextFrame);
    game.frame_at(105.0);
    assert_near(game.presentation_delta(), 0.1);
}

#[test]
fn no_time_passes_while_hidden_and_nothing_jumps_on_return() {
    let mut game = busy();
    game.set_window_visible(false);
    game.frame_at(100.05);
    game.set_window_visible(true);
    game.frame_at(160.0);
    assert_eq!(game.presentation_time(), 0.0);
    game.frame_at(160.05);
    assert_near(game.presentation_time(), 0.05);
}

#[test]
fn rcss_reads_the_clock() {
    let mut game = Game::new(GROW, "<div id='bar'/>");
    game.ui.set_class(game.get("bar"), "wide", true).unwrap();
    game.update();
    game.wait(0.25);
    assert_near(game.size_of("bar").x, 125.0);
}

#[test]
fn a_still_ui_sleeps_does_no_work_and_wakes_for_a_change() {
    let mut game = Game::new("div { background-color: red }", "<div id='bar'>text</div>");
    assert!(!game.frame(0.01));
    assert_eq!(game.next_wake(), Wake::Never);
    let stats = game.stats();
    assert_eq!((stats.elements_restyled, stats.elements_laid_out, stats.elements_repainted), (0, 0, 0));

    game.ui.set_style(game.get("bar"), "background-color", "blue").unwrap();
    assert_eq!(game.next_wake(), Wake::NextFrame);
    // Even if the work is done early, the picture is still to be drawn.
    game.element_at(Vec2::ONE);
    assert_eq!(game.next_wake(), Wake::NextFrame);
    assert!(game.frame(0.01));
    assert_eq!((game.stats().elements_laid_out, game.next_wake()), (0, Wake::Never));
}

#[test]
fn the_host_sleeps_until_a_delayed_animation_and_that_time_counts_in_full() {
    let mut game = Game::new(&format!("{SPIN} #bar {{ animation: 1s 5s grow }}"), "<div id='bar'/>");
    game.frame_at(100.0);
    let Wake::After(seconds) = game.next_wake() else { panic!("{:?}", game.next_wake()) };
    assert_near(seconds, 5.0);
    game.frame_at(105.05);
    assert_near(game.presentation_delta(), 5.05);
    assert_near(game.size_of("bar").x, 5.0);
}

#[test]
fn what_starts_while_the_host_sleeps_starts_at_the_next_frame() {
    let mut game = Game::new(&format!("{GROW} {SPIN}"), "<div id='bar'/><div id='other'/>");
    game.frame_at(100.0);
    game.ui.set_class(game.get("bar"), "wide", true).unwrap();
    game.ui.set_class(game.get("other"), "growing", true).unwrap();
    // Reading a box styles the elements, at a time that is ten seconds stale.
    assert_near(game.size_of("bar").x, 100.0);
    game.frame_at(110.0);
    assert_near(game.presentation_time(), 10.0);
    assert_near(game.size_of("bar").x, 100.0);
    game.frame_at(110.1);
    assert_near(game.size_of("bar").x, 110.0);
    assert_near(game.size_of("other").x, 10.0);
}

#[test]
fn an_animation_in_a_hidden_document_lets_the_host_sleep() {
    let mut game = busy();
    game.ui.hide(game.main).unwrap();
    game.frame_at(100.01);
    assert_eq!(game.next_wake(), Wake::Never);
}
