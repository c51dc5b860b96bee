//! Scrolling by wheel, middle button and finger.

use footlight::{Accessibility, Button, Input, Modifiers, Pointer, PointerKind, Vec2, Wake, WheelDelta};

use crate::game::Game;

const STYLE: &str = "#list, #shelf { overflow: auto } #list { width: 200px; height: 200px } #shelf { height: 150px }
    #wide { width: 900px } #tall { height: 5000px } scrollbarvertical { width: 5px } scrollbarhorizontal { height: 5px }";
const ON_SHELF: Vec2 = Vec2::new(80.0, 100.0);
const ON_LIST: Vec2 = Vec2::new(150.0, 100.0);
const FINGER: Pointer = Pointer { id: 3, kind: PointerKind::Touch };

/// A list that scrolls down, which starts with a shelf that scrolls sideways.
fn shop(style: &str) -> Game {
    Game::new(
        &format!("{STYLE} {style}"),
        "<div id='list'><div id='shelf'><div id='wide'/></div><div id='tall'/></div>",
    )
}

impl Game {
    fn offset(&mut self, id: &str) -> Vec2 {
        self.ui.scroll_offset(self.get(id)).unwrap()
    }

    fn turn_wheel(&mut self, position: Vec2, delta: WheelDelta) -> bool {
        self.send(Input::Wheel { position, delta, modifiers: Modifiers::empty() })
    }

    /// Moves a finger by `step` in each of ten hundredths of a second, rests, and lifts it.
    fn swipe(&mut self, mut position: Vec2, step: Vec2, rest: f64) {
        let (pointer, button, modifiers) = (FINGER, Button::Left, Modifiers::empty());
        self.send(Input::PointerDown { pointer, position, button, modifiers });
        for _ in 0..10 {
            (self.time, position) = (self.time + 0.01, position + step);
            self.send(Input::PointerMove { pointer, position, modifiers });
        }
        self.time += rest;
        self.send(Input::PointerUp { pointer, position, button, modifiers });
    }
}

#[test]
fn notches_add_up_and_glide_while_pixels_jump() {
    let mut game = shop("");
    game.set_dp_ratio(2.0).unwrap();
    assert!(game.turn_wheel(ON_LIST, WheelDelta::Lines(Vec2::Y)));
    game.frame(0.02);
    assert!((1.0..159.0).contains(&game.offset("list").y));
    game.turn_wheel(ON_LIST, WheelDelta::Lines(Vec2::Y));
    game.wait(0.5);
    assert_eq!((game.offset("list").y, game.next_wake()), (320.0, Wake::Never));
    game.turn_wheel(ON_LIST, WheelDelta::Pixels(Vec2::new(0.0, -10.0)));
    assert_eq!(game.offset("list").y, 310.0);
}

#[test]
fn a_glide_gives_way_to_the_api_to_a_setting_and_to_reduced_motion() {
    let mut game = shop("");
    game.turn_wheel(ON_LIST, WheelDelta::Lines(Vec2::Y));
    game.ui.scroll(game.get("list"), Vec2::Y).unwrap();
    game.wait(0.5);
    game.set_accessibility(Accessibility { reduce_motion: true, reduce_flash: false });
    game.turn_wheel(ON_LIST, WheelDelta::Lines(Vec2::Y));
    game.set_accessibility(Accessibility::default());
    game.set_smooth_scrolling(false);
    game.turn_wheel(ON_LIST, WheelDelta::Lines(Vec2::Y));
    assert_eq!(game.offset("list").y, 161.0);
}

#[test]
fn the_wheel_goes_up_to_the_nearest_scrollbar_unless_it_is_contained_or_stopped() {
    let turn = WheelDelta::Pixels(Vec2::splat(10.0));
    for (style, list, shelf) in [
        ("", Vec2::ZERO, Vec2::new(10.0, 0.0)),
        ("#shelf { overflow: hidden }", Vec2::new(0.0, 10.0), Vec2::ZERO),
        ("#wide { width: 9px } #shelf { overscroll-behavior: contain }", Vec2::ZERO, Vec2::ZERO),
    ] {
        let mut game = shop(style);
        assert!(game.turn_wheel(ON_SHELF, turn));
        assert_eq!((game.offset("list"), game.offset("shelf")), (list, shelf), "{style}");
    }
    let mut game = shop("");
    assert!(!game.turn_wheel(Vec2::new(300.0, 5.0), turn));
    let stopper = game.ui.add_listener(game.get("list"), "mousescroll", false, |ui, event| {
        assert_eq!(event.wheel_delta, Some(Vec2::splat(0.125)));
        ui.stop_propagation();
        Ok(())
    });
    assert!(stopper.is_ok() && game.turn_wheel(ON_LIST, turn));
    assert_eq!(game.offset("list"), Vec2::ZERO);
}

#[test]
fn a_held_middle_button_scrolls_until_it_is_released() {
    let mut game = shop("");
    game.send(Input::mouse_down(ON_LIST, Button::Middle));
    assert_eq!((game.cursor().name, game.cursor().css_name()), ("rmlui-scroll-idle", "all-scroll"));
    game.send(Input::mouse_move(ON_LIST + Vec2::new(9.0, 30.0)));
    game.wait(1.0);
    assert_eq!((game.offset("list").y, game.cursor().name), (160.0, "rmlui-scroll-down"));
    game.send(Input::mouse_up(ON_LIST + Vec2::Y * 30.0, Button::Middle));
    game.wait(1.0);
    assert_eq!((game.offset("list").y, game.cursor().name), (160.0, ""));
}

#[test]
fn a_middle_click_scrolls_until_the_next_press_which_clicks_nothing() {
    let mut game = shop("");
    game.record(&["mousescroll", "click"]);
    game.click_at(ON_LIST, Button::Middle);
    game.send(Input::mouse_move(ON_LIST + Vec2::Y * 30.0));
    game.wait(0.5);
    game.click_at(ON_LIST, Button::Left);
    game.wait(0.5);
    assert_eq!((game.offset("list").y, game.log.take().as_str()), (80.0, "mousescroll list"));
}

#[test]
fn a_finger_pans_the_nearest_box_that_scrolls_its_way_and_clicks_nothing() {
    let mut game = shop("");
    game.record(&["click"]);
    game.swipe(ON_SHELF, Vec2::new(-3.0, -1.0), 1.0);
    game.swipe(ON_SHELF, Vec2::new(-1.0, -3.0), 1.0);
    game.wait(1.0);
    assert_eq!((game.offset("shelf"), game.offset("list")), (Vec2::new(30.0, 0.0), Vec2::new(0.0, 30.0)));
    assert_eq!((game.log.take(), game.with("active")), (String::new(), String::new()));
}

#[test]
fn neither_a_mouse_nor_a_finger_on_something_draggable_pans() {
    let mut game = shop("#shelf { drag: drag }");
    game.send(Input::mouse_down(ON_LIST, Button::Left));
    game.send(Input::mouse_up(ON_LIST - Vec2::Y * 50.0, Button::Left));
    game.swipe(ON_SHELF, Vec2::new(0.0, -3.0), 0.0);
    game.wait(1.0);
    assert_eq!(game.offset("list"), Vec2::ZERO);
}

#[test]
fn a_fling_slows_to_a_stop_and_a_tap_that_catches_it_is_no_click() {
    let mut game = shop("");
    game.swipe(ON_LIST, Vec2::new(0.0, -10.0), 0.0);
    let offsets = [0.0, 0.25, 0.25, 4.0].map(|seconds| {
        game.wait(seconds);
        game.offset("list").y
    });
    assert!(offsets[0] == 100.0 && offsets[1] - offsets[0] > offsets[2] - offsets[1], "{offsets:?}");
    assert!((380.0..=425.0).contains(&offsets[3]) && game.next_wake() == Wake::Never, "{offsets:?}");

    game.record(&["click"]);
    game.swipe(ON_LIST, Vec2::new(0.0, -10.0), 0.0);
    game.swipe(ON_LIST, Vec2::ZERO, 1.0);
    game.wait(1.0);
    assert_eq!((game.offset("list").y, game.log.take().as_str()), (offsets[3] + 100.0, ""));
    game.swipe(ON_LIST, Vec2::ZERO, 1.0);
    assert_eq!(game.log.take(), "click list");
}
