//! Seeded runs of random input over a scene that keeps changing.

use std::collections::HashMap;

use fastrand::Rng;
use footlight_input::{Button, Input, Modifiers, Pointer, PointerKind, Scene, Signal};
use footlight_paint::Vec2;

use crate::stage::*;

const POINTERS: [Pointer; 3] =
    [Pointer::MOUSE, Pointer { id: 1, kind: PointerKind::Touch }, Pointer { id: 1, kind: PointerKind::Pen }];

fn toggle(names: &mut Vec<Name>, name: Name) {
    match names.iter().position(|&each| each == name) {
        Some(index) => drop(names.remove(index)),
        None => names.push(name),
    }
}

/// Changes the scene or gives an input.
fn random_step(rng: &mut Rng, stage: &mut Stage) -> Input {
    let pointer = POINTERS[rng.usize(..POINTERS.len())];
    let name = OBJECTS[rng.usize(..OBJECTS.len())].0;
    match rng.u8(..24) {
        0 => toggle(&mut stage.objects.removed, name),
        1 => toggle(&mut stage.objects.disabled, name),
        2 => toggle(&mut stage.objects.draggable, name),
        3 => toggle(&mut stage.objects.draggable, FALLBACK),
        4 => stage.router.capture(pointer, name),
        _ => {}
    }
    let spot = [ON_WINDOW, ON_BUTTON, ON_PANEL, ON_TURRET, ON_NOTHING][rng.usize(..5)];
    let position = spot + Vec2::new(rng.f32() * 6.0 - 3.0, 0.0);
    let (button, modifiers) = (Button::from_index(rng.u8(..3)), Modifiers::empty());
    match rng.u8(..32) {
        0 => Input::WindowBlur,
        1 => Input::PointerCancel { pointer },
        2 => Input::PointerLeave { pointer },
        3..13 => Input::PointerDown { pointer, position, button, modifiers },
        13..27 => Input::PointerUp { pointer, position, button, modifiers },
        _ => Input::PointerMove { pointer, position, modifiers },
    }
}

#[test]
fn every_press_ends_as_exactly_one_click_drag_or_cancel_and_nothing_outlives_its_target() {
    let (mut clicks, mut drags, mut cancels) = (0, 0, 0);
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        // With everyone consuming, each signal is delivered once.
        let mut stage = Stage::consumed_by(&["window", "panel", "button", "ship", "turret", FALLBACK]);
        // The presses under way, and whether each is a drag.
        let mut open = HashMap::new();
        for step in 0..=200 {
            let input = if step == 200 { Input::WindowBlur } else { random_step(&mut rng, &mut stage) };
            stage.send(input.clone());
            for delivery in stage.log.drain(..) {
                let pointer = delivery.devices.pointer;
                match delivery.signal {
                    Signal::DragStart(button) => assert_eq!(open.insert((pointer, button), true), Some(false)),
                    Signal::Click(button) => {
                        assert_eq!(open.remove(&(pointer, button)), Some(false), "seed {seed}");
                        clicks += 1;
                    }
                    Signal::DragEnd(button) => {
                        assert_eq!(open.remove(&(pointer, button)), Some(true), "seed {seed}");
                        drags += 1;
                    }
                    Signal::Cancel(button) => {
                        assert!(open.remove(&(pointer, button)).is_some(), "seed {seed}");
                        cancels += 1;
                    }
                    _ => {}
                }
            }
            match input {
                Input::PointerDown { pointer, button, .. } => {
                    assert_eq!(open.insert((pointer, button), false), None, "seed {seed}");
                }
                Input::PointerUp { pointer, button, .. } => {
                    assert!(!open.contains_key(&(pointer, button)), "seed {seed}")
                }
                _ => {}
            }
            let captors = POINTERS.iter().filter_map(|&pointer| stage.router.captor(pointer));
            for held in captors.chain(stage.router.focused()).chain(stage.router.hovered()) {
                assert!(stage.objects.layer(held).is_some(), "seed {seed}: {held} is gone");
            }
        }
        assert!(open.is_empty(), "seed {seed}");
    }
    assert!(clicks > 300 && drags > 300 && cancels > 300, "{clicks} clicks, {drags} drags, {cancels} cancels");
}
