//! A gamepad as keys.

use footlight_input::{GamepadButton, Input};
use footlight_paint::Vec2;

use crate::stage::*;

const DOWN: &str = "fallback KeyDown { key: ArrowDown, repeat: false }";

fn button(button: GamepadButton, pressed: bool) -> Input {
    Input::GamepadButton { button, pressed }
}

#[test]
fn the_stick_has_a_dead_zone_and_does_not_stutter_at_its_edge() {
    let mut stage = Stage::default();
    for y in [0.2, 0.49, 0.51, 0.49, 0.51, 0.4] {
        stage.send(Input::GamepadStick(Vec2::new(0.1, y)));
    }
    assert_eq!(stage.heard(), DOWN);
    stage.send(Input::GamepadStick(Vec2::new(-0.9, 0.1)));
    assert_eq!(stage.heard(), "fallback KeyUp(ArrowDown), fallback KeyDown { key: ArrowLeft, repeat: false }");
}

#[test]
fn a_held_direction_repeats_after_a_delay_until_the_window_loses_focus() {
    let mut stage = Stage::default();
    stage.send(button(GamepadButton::Down, true));
    stage.send(Input::GamepadStick(Vec2::Y));
    assert_eq!(stage.heard(), DOWN);
    let repeats: Vec<_> = (1..=21).filter(|_| !stage.router.tick(1.0 / 32.0).is_empty()).collect();
    assert_eq!(repeats, [13, 17, 20]);
    stage.send(Input::WindowBlur);
    assert_eq!((stage.heard().as_str(), stage.router.is_ticking()), ("fallback KeyUp(ArrowDown)", false));
}

#[test]
fn face_buttons_do_not_repeat() {
    let mut stage = Stage::default();
    stage.send(button(GamepadButton::A, true));
    stage.send(button(GamepadButton::A, true));
    assert!(stage.log.iter().all(|each| each.devices.gamepad) && stage.router.tick(9.0).is_empty());
    stage.send(button(GamepadButton::A, false));
    assert_eq!(stage.heard(), "fallback KeyDown { key: Enter, repeat: false }, fallback KeyUp(Enter)");
}
