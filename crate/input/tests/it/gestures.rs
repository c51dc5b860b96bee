//! Clicks, drags, double clicks and capture.

use footlight_input::{Button, Input, Pointer, Signal};
use footlight_paint::Vec2;

use crate::stage::*;

fn is_ending(signal: &Signal) -> bool {
    matches!(signal, Signal::Click(_) | Signal::DoubleClick(_) | Signal::DragEnd(_) | Signal::Cancel(_))
}

/// Presses the button, moves it `distance` pixels and releases it; gives how the press ended.
fn slide(stage: &mut Stage, button: Button, distance: f32) -> String {
    let end = ON_BUTTON + Vec2::new(distance, 0.0);
    stage.time += 1.0;
    stage.send(Input::mouse_down(ON_BUTTON, button));
    stage.send(Input::mouse_move(end));
    stage.send(Input::mouse_up(end, button));
    stage.describe(is_ending)
}

#[test]
fn a_press_of_any_button_is_a_drag_from_four_dp_and_else_a_click() {
    for button in [Button::Left, Button::Right, Button::Middle, Button::Other(4)] {
        let mut stage = Stage::consumed_by(&["button", "panel"]);
        stage.objects.draggable.push("panel");
        stage.router.dp_ratio = 2.0;
        assert_eq!(slide(&mut stage, button, 7.9), format!("button Click({button:?})"));
        assert_eq!(slide(&mut stage, button, 8.0), format!("panel DragEnd({button:?})"));
    }
}

#[test]
fn where_nothing_takes_drags_a_press_is_a_click_until_it_leaves_its_target() {
    let mut stage = Stage::consumed_by(&["button"]);
    stage.objects.draggable.push(FALLBACK);
    assert_eq!(slide(&mut stage, Button::Left, 15.0), "button Click(Left)");
    assert_eq!(slide(&mut stage, Button::Left, 40.0), "button Cancel(Left)");
}

#[test]
fn a_target_can_keep_its_ancestors_from_being_dragged() {
    let mut stage = Stage::consumed_by(&["button", "panel"]);
    stage.objects.draggable.push("panel");
    stage.objects.blocking.push("button");
    assert_eq!(slide(&mut stage, Button::Left, 15.0), "button Click(Left)");
}

#[test]
fn a_drag_reports_its_whole_way_and_its_velocity_unless_it_rested() {
    for (rest, velocity) in [(0.0, 200.0), (0.5, 0.0)] {
        let mut stage = Stage::consumed_by(&["panel"]);
        stage.objects.draggable.push("panel");
        stage.send(Input::mouse_down(ON_PANEL, Button::Left));
        for step in 1..=50 {
            stage.time += 0.01;
            stage.send(Input::mouse_move(ON_PANEL + Vec2::X * 2.0 * step as f32));
        }
        stage.time += rest;
        stage.send(Input::mouse_up(ON_PANEL + Vec2::X * 100.0, Button::Left));
        let drags = stage.log.iter().filter(|each| each.signal == Signal::Drag(Button::Left));
        assert_eq!(drags.map(|each| each.devices.movement.x).sum::<f32>(), 100.0);
        assert_eq!(stage.log.last().unwrap().devices.velocity.x.round(), velocity);
    }
}

#[test]
fn a_drag_that_returns_to_its_start_is_no_click() {
    let mut stage = Stage::consumed_by(&["button"]);
    stage.objects.draggable.push("button");
    stage.send(Input::mouse_down(ON_BUTTON, Button::Left));
    stage.send(Input::mouse_move(ON_NOTHING));
    stage.send(Input::mouse_up(ON_BUTTON, Button::Left));
    assert_eq!(stage.describe(is_ending), "button DragEnd(Left)");
}

#[test]
fn the_right_button_can_both_open_a_menu_and_pan_the_camera() {
    let mut stage = Stage::consumed_by(&[FALLBACK]);
    assert!(!Stage::default().send(Input::mouse_down(ON_NOTHING, Button::Right)));
    stage.objects.draggable.push(FALLBACK);
    assert!(stage.send(Input::mouse_down(ON_NOTHING, Button::Right)), "a browser would open its own menu");
    assert_eq!(stage.heard(), "");
    stage.send(Input::mouse_up(ON_NOTHING, Button::Right));
    assert_eq!(stage.heard(), "fallback Down(Right), fallback Up(Right), fallback Click(Right)");

    stage.send(Input::mouse_down(ON_SHIP, Button::Right));
    assert_eq!(stage.heard(), "");
    stage.send(Input::mouse_move(ON_NOTHING));
    assert_eq!(
        stage.log.iter().find(|each| each.signal == Signal::Down(Button::Right)).unwrap().devices.position,
        ON_SHIP
    );
    assert_eq!(
        stage.heard(),
        "ship Down(Right), fallback Down(Right), fallback DragStart(Right), fallback Drag(Right), fallback Move"
    );
}

#[test]
fn the_world_hears_nothing_of_a_press_that_began_on_interface() {
    let mut stage = Stage::default();
    stage.send(Input::mouse_down(ON_PANEL, Button::Left));
    assert!(stage.send(Input::mouse_up(ON_SHIP, Button::Left)));
    assert_eq!(stage.heard(), "panel Down(Left), panel Up(Left), panel Cancel(Left)");
}

#[test]
fn a_second_click_adds_a_double_click_and_delays_no_click() {
    let mut stage = Stage::consumed_by(&["ship"]);
    let mut click_at = |time| {
        stage.time = time;
        stage.click(ON_SHIP, Button::Left);
        stage.describe(is_ending)
    };
    assert_eq!(click_at(0.0), "ship Click(Left)");
    assert_eq!(click_at(0.3), "ship Click(Left), ship DoubleClick(Left)");
    assert_eq!(click_at(0.4), "ship Click(Left)");
    assert_eq!(click_at(0.71), "ship Click(Left)");
}

#[test]
fn a_double_click_needs_one_button_one_object_and_the_set_time() {
    let doubles = |position: Vec2, button, limit| {
        let mut stage = Stage::default();
        stage.router.double_click_time = limit;
        stage.click(ON_PANEL, Button::Right);
        stage.time = 0.5;
        stage.click(position, button);
        stage.heard().contains("DoubleClick")
    };
    assert!(doubles(ON_PANEL, Button::Right, 0.6));
    assert!(!doubles(ON_PANEL, Button::Right, 0.4));
    assert!(!doubles(ON_PANEL, Button::Left, 0.6));
    assert!(!doubles(ON_BUTTON, Button::Right, 0.6));
}

fn captured() -> Stage {
    let mut stage = Stage::consumed_by(&["button"]);
    stage.send(Input::mouse_down(ON_BUTTON, Button::Left));
    stage.router.capture(Pointer::MOUSE, "button");
    stage.log.clear();
    stage
}

#[test]
fn a_captor_gets_every_move_and_the_release_even_outside_the_canvas() {
    let mut stage = captured();
    stage.send(Input::mouse_move(ON_WINDOW));
    stage.send(Input::PointerLeave { pointer: Pointer::MOUSE });
    stage.send(Input::mouse_move(Vec2::new(-50.0, -50.0)));
    stage.send(Input::mouse_up(ON_WINDOW, Button::Left));
    assert_eq!(stage.heard(), "button Move, button Move, button Up(Left), button Cancel(Left)");
    assert_eq!(stage.router.captor(Pointer::MOUSE), None);
}

#[test]
fn cancel_blur_and_removal_each_end_a_capture() {
    for ending in [Input::PointerCancel { pointer: Pointer::MOUSE }, Input::WindowBlur] {
        let mut stage = captured();
        stage.send(ending);
        stage.send(Input::mouse_move(ON_PANEL));
        assert_eq!(stage.heard(), "button Cancel(Left), panel Move");
    }
    let mut stage = captured();
    stage.objects.removed.push("button");
    stage.send(Input::mouse_move(ON_PANEL));
    assert_eq!(stage.heard(), "fallback Cancel(Left), panel Move");
}
