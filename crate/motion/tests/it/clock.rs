use footlight_motion::Clock;
use footlight_motion::FrameTime::{self, Fixed, Real};

use crate::fixture::*;

fn deltas<const N: usize>(clock: &mut Clock, frames: [FrameTime; N]) -> [f64; N] {
    frames.map(|time| {
        clock.begin_frame(time);
        clock.delta()
    })
}

#[test]
fn the_first_delta_is_zero_and_time_is_the_sum_of_the_rest() {
    let mut clock = Clock::default();
    assert_eq!(deltas(&mut clock, [Real(50.0), Real(50.0625), Real(50.125)]), [0.0, 0.0625, 0.0625]);
    assert_eq!(clock.time(), 0.125);
}

#[test]
fn a_late_frame_is_capped() {
    assert_eq!(
        deltas(&mut Clock::default(), [Real(0.0), Real(3.0), Real(3.0625), Fixed(1.0)]),
        [0.0, 0.1, 0.0625, 0.1]
    );
}

#[test]
fn a_capture_dictates_the_delta_and_never_sleeps() {
    let mut clock = Clock::default();
    assert_eq!(deltas(&mut clock, [Fixed(0.02), Fixed(0.02), Fixed(0.0)]), [0.0, 0.02, 0.0]);
    clock.sleep(f64::INFINITY);
    assert!(!clock.is_asleep());
}

#[test]
fn a_broken_reading_does_not_move_time() {
    let frames = [Real(5.0), Real(4.0), Real(f64::NAN), Real(f64::INFINITY), Fixed(-1.0), Fixed(f64::NAN)];
    assert_eq!(deltas(&mut Clock::default(), frames), [0.0; 6]);
}

#[test]
fn no_time_passes_while_hidden_and_nothing_jumps_on_return() {
    let mut clock = Clock::default();
    clock.begin_frame(Real(0.0));
    clock.set_visible(false);
    assert_eq!(deltas(&mut clock, [Real(1.0), Fixed(0.05), Real(2.0)]), [0.0; 3]);
    clock.sleep(f64::INFINITY);
    clock.set_visible(true);
    assert_eq!(deltas(&mut clock, [Real(60.0), Real(60.0625)]), [0.0, 0.0625]);
}

#[test]
fn time_slept_on_purpose_counts_in_full_and_oversleeping_does_not() {
    let mut clock = Clock::default();
    clock.begin_frame(Real(0.0));
    clock.sleep(f64::INFINITY);
    assert_eq!(deltas(&mut clock, [Real(10.0), Real(20.0)]), [10.0, 0.1]);
    clock.sleep(0.5);
    assert_eq!(deltas(&mut clock, [Real(30.0)]), [0.6]);
}

#[test]
fn a_timeline_started_after_ten_seconds_asleep_plays_whole() {
    let mut game = Game::new(standard());
    game.clock.sleep(f64::INFINITY);
    game.push("map", "replace");
    let mut frames = 0;
    while game.director.is_transitioning() {
        game.frame(Real(10.0 + f64::from(frames) / 60.0));
        assert_eq!(game.cues.len(), usize::from(frames >= 12) + usize::from(frames >= 24), "frame {frames}");
        frames += 1;
    }
    assert_eq!(frames, 31);
}
