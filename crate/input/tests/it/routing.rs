//! Layers, bubbling, consumption, hover and focus.

use footlight_input::{Button, Input, Key, Modifiers, Pointer, PointerKind, WheelDelta};
use footlight_paint::Vec2;

use crate::stage::*;

#[test]
fn layers_are_asked_in_order_and_the_deepest_hit_wins() {
    let mut stage = Stage::consumed_by(&["window", "button", "panel", "turret", "ship", FALLBACK]);
    for position in [ON_WINDOW, ON_BUTTON, ON_PANEL, ON_TURRET, ON_SHIP, ON_NOTHING] {
        stage.send(Input::mouse_move(position));
    }
    assert_eq!(stage.heard(), "window Move, button Move, panel Move, turret Move, ship Move, fallback Move");
}

#[test]
fn what_is_not_consumed_bubbles_and_ends_at_the_fallback() {
    let mut stage = Stage::default();
    assert!(!stage.send(Input::mouse_move(ON_TURRET)));
    assert_eq!(stage.heard(), "turret Move, ship Move, fallback Move");

    stage.consumers.push("ship");
    assert!(stage.send(Input::mouse_move(ON_TURRET)));
    assert_eq!(stage.heard(), "turret Move, ship Move");
}

#[test]
fn a_hit_on_interface_keeps_the_event_from_lower_layers() {
    let mut stage = Stage::default();
    assert!(stage.send(Input::mouse_down(ON_BUTTON, Button::Left)));
    assert_eq!(stage.heard(), "button Down(Left), panel Down(Left)");
}

#[test]
fn a_wheel_that_nothing_wants_is_not_consumed() {
    let mut stage = Stage::default();
    let wheel = Input::Wheel { position: ON_PANEL, delta: WheelDelta::Lines(Vec2::Y), modifiers: Modifiers::empty() };
    assert!(!stage.send(wheel.clone()));
    stage.consumers.push("panel");
    assert!(stage.send(wheel));
}

#[test]
fn a_disabled_target_consumes_nothing() {
    let mut stage = Stage::consumed_by(&["button", "panel"]);
    stage.objects.disabled.push("button");
    stage.click(ON_BUTTON, Button::Left);
    assert_eq!(stage.heard(), "panel Down(Left), panel Up(Left), panel Click(Left)");
    assert_eq!(stage.router.focused(), Some("panel"));
}

#[test]
fn bubbling_outlives_a_target_that_its_handler_removes() {
    let mut stage = Stage::default();
    stage.send(Input::mouse_move(ON_TURRET));
    stage.log.clear();
    let mut route = stage.router.route(&stage.objects, Input::mouse_move(ON_TURRET), 0.0);
    assert_eq!(route.next(&stage.objects).unwrap().current, Some("turret"));
    stage.objects.removed.push("turret");
    stage.walk(route);
    assert_eq!(stage.heard(), "ship Move, fallback Move");
}

#[test]
fn hover_leaves_deepest_first_and_enters_outermost_first() {
    let mut stage = Stage::default();
    stage.send(Input::mouse_move(ON_BUTTON));
    stage.send(Input::mouse_move(ON_TURRET));
    stage.send(Input::mouse_move(ON_SHIP));
    stage.send(Input::PointerLeave { pointer: Pointer::MOUSE });
    assert_eq!(
        stage.describe(is_chain_change),
        "panel Enter, button Enter, button Leave, panel Leave, ship Enter, turret Enter, turret Leave, ship Leave"
    );
}

#[test]
fn hover_follows_a_scene_that_changes_under_a_resting_pointer() {
    let mut stage = Stage::default();
    stage.send(Input::mouse_move(ON_PANEL));
    stage.objects.removed.push("panel");
    let route = stage.router.refresh_hover(&stage.objects);
    stage.walk(route);
    assert_eq!(stage.router.hovered(), Some("ship"));
}

#[test]
fn a_finger_hovers_only_while_it_touches() {
    let mut stage = Stage::default();
    let pointer = Pointer { id: 7, kind: PointerKind::Touch };
    let (position, button, modifiers) = (ON_PANEL, Button::Left, Modifiers::empty());
    stage.send(Input::PointerDown { pointer, position, button, modifiers });
    assert_eq!(stage.router.hovered(), Some("panel"));
    stage.send(Input::PointerUp { pointer, position, button, modifiers });
    assert_eq!(stage.heard(), "panel Down(Left), panel Up(Left), panel Click(Left)");
    assert!(stage.router.refresh_hover(&stage.objects).is_empty());
    assert_eq!(stage.router.hovered(), None);
}

#[test]
fn keys_go_to_the_focus_wherever_the_pointer_is_and_bubble_to_the_fallback() {
    let mut stage = Stage::default();
    stage.click(ON_BUTTON, Button::Left);
    stage.send(Input::mouse_move(ON_SHIP));
    stage.log.clear();
    assert!(!stage.send(Input::key_up(Key::Escape)));
    assert_eq!(stage.heard(), "button KeyUp(Escape), panel KeyUp(Escape), fallback KeyUp(Escape)");
}

#[test]
fn only_the_left_button_moves_the_focus() {
    let mut stage = Stage::default();
    stage.click(ON_BUTTON, Button::Left);
    stage.click(ON_PANEL, Button::Right);
    assert_eq!(stage.router.focus_chain(), ["button", "panel"]);
}

#[test]
fn the_focus_of_a_removed_target_passes_to_its_parent() {
    let mut stage = Stage::default();
    stage.click(ON_BUTTON, Button::Left);
    stage.objects.removed.push("button");
    stage.log.clear();
    stage.send(Input::Text("a".into()));
    assert_eq!(stage.heard(), r#"panel Text("a"), fallback Text("a")"#);
}

#[test]
fn keys_keep_the_names_that_browsers_give_them() {
    for name in ["a", "F", " ", "é", "F12", "ArrowLeft", "Enter"] {
        assert_eq!(Key::from_name(name).to_string(), name);
    }
    assert_eq!(Key::from_name("F5"), Key::Function(5));
    assert_eq!(Key::from_name("FnLock"), Key::Unidentified);
    assert_eq!(Key::from_name(""), Key::Unidentified);
}

#[test]
fn keys_still_held_come_up_when_the_window_loses_focus() {
    let mut stage = Stage::default();
    for letter in ['w', 'w', 'a'] {
        stage.send(Input::key_down(Key::Character(letter)));
    }
    stage.send(Input::key_up(Key::Character('A')));
    stage.heard();
    stage.send(Input::WindowBlur);
    stage.send(Input::WindowBlur);
    assert_eq!(stage.heard(), "fallback KeyUp(Character('w'))");
}
