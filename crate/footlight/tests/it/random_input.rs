//! Seeded runs of random input over documents and a world, both of which change under it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use footlight::{
    Button, EventTarget, GamepadButton, Input, Key, Modifiers, Pointer, PointerKind, Vec2, Wake, WheelDelta,
};

use crate::game::Game;
use crate::world::{ON_SEA, ON_SHIP, ON_TURRET, Sea};

const STYLE: &str = "button { tab-index: auto; nav: auto } #clone { drag: clone; background-color: red }
    #drop { drag: drag-drop } #list { overflow: auto; height: 40px } #tall { height: 500px } scrollbarvertical { width: 5px }";
const BODY: &str = "<button id='a'/><div id='clone'/><div id='drop'><button id='b'/></div>
    <div id='list'><button id='c'/><div id='tall'/></div>";
const IDS: [&str; 6] = ["a", "b", "c", "clone", "drop", "list"];
const POINTERS: [Pointer; 2] = [Pointer::MOUSE, Pointer { id: 1, kind: PointerKind::Touch }];

/// The pointer often stays at its `place`, so that presses become clicks.
fn random_input(rng: &mut Rng, place: &mut Vec2) -> Input {
    let on_document = Vec2::new(50.0, 10.0 + 20.0 * f32::from(rng.u8(..5)));
    if rng.u8(..3) == 0 {
        *place = [on_document, on_document, on_document, ON_SHIP, ON_TURRET, ON_SEA][rng.usize(..6)];
    }
    let position = *place;
    let (pointer, modifiers) = (POINTERS[rng.usize(..2)], Modifiers::empty());
    let button = Button::from_index(rng.u8(..6).saturating_sub(3));
    match rng.u8(..32) {
        0 => Input::WindowBlur,
        1 => Input::PointerCancel { pointer },
        2 => Input::Wheel { position, delta: WheelDelta::Lines(Vec2::Y), modifiers },
        3 | 4 => Input::key_down([Key::Tab, Key::ArrowDown, Key::ArrowUp][rng.usize(..3)]),
        5 => Input::GamepadButton { button: GamepadButton::Down, pressed: rng.bool() },
        6..14 => Input::PointerDown { pointer, position, button, modifiers },
        14..26 => Input::PointerUp { pointer, position, button, modifiers },
        _ => Input::PointerMove { pointer, position, modifiers },
    }
}

fn random_change(rng: &mut Rng, game: &mut Game, sea: &Sea) -> footlight::Result<()> {
    let (main, element) = (game.main, game.element(game.main, IDS[rng.usize(..IDS.len())]));
    match rng.u8(..50) {
        0 => game.remove(element?),
        1 => game.reload(main),
        2 => game.hide(main),
        3..8 => game.show(main),
        8 => game.capture_pointer(element?),
        9 => Ok(_ = sea.sunk.replace(rng.bool())),
        10..20 => Ok(_ = game.frame(0.05)),
        _ => Ok(()),
    }
}

/// The endings heard since the last look, by pointer and button.
type Endings = Rc<RefCell<HashMap<(Pointer, Button), Vec<&'static str>>>>;

#[test]
fn no_press_ends_twice_and_no_capture_focus_or_drag_outlives_its_element() {
    let mut seen = HashMap::new();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, sea, endings) = (Game::new(STYLE, BODY), Sea::default(), Endings::default());
        game.set_world(Some(Box::new(sea.clone())));
        game.set_fallback_drags(&[Button::Right]);
        let note = |endings: Endings| {
            move |kind: &'static str, details: &footlight::Details| {
                if let ("click" | "auxclick" | "dragend" | "cancel", Some(press)) =
                    (kind, details.pointer.zip(details.button))
                {
                    endings.borrow_mut().entry(press).or_default().push(kind);
                }
                Ok(())
            }
        };
        let (in_document, at_fallback) = (note(endings.clone()), note(endings.clone()));
        game.on_ui_event_ex(move |_, event| in_document(event.kind, event));
        game.on_fallback_event(move |_, event| at_fallback(event.kind, event));

        // The presses under way, and whether each is below the documents, where even a cancel is heard.
        let mut open = HashMap::new();
        let mut place = ON_SEA;
        for step in 0..=150 {
            random_change(rng, &mut game, &sea).ok();
            let input = if step == 150 { Input::WindowBlur } else { random_input(rng, &mut place) };
            game.send(input.clone());
            for (press, kinds) in endings.take() {
                // An element that leaves the scene mid-drag hears its end as the fallback hears the cancel.
                assert!(open.remove(&press).is_some(), "seed {seed}: {kinds:?} with no press");
                assert!(
                    kinds.len() == 1 || kinds.contains(&"cancel") && kinds.contains(&"dragend"),
                    "seed {seed}: {kinds:?}"
                );
                *seen.entry(kinds[0]).or_insert(0) += 1;
            }
            match input {
                Input::PointerDown { pointer, button, position, .. } => {
                    let is_below = position.x > 400.0 && game.pointer_captor().is_none();
                    assert_ne!(open.insert((pointer, button), is_below), Some(true), "seed {seed}");
                }
                Input::PointerUp { pointer, button, .. } => {
                    assert_ne!(open.remove(&(pointer, button)), Some(true), "seed {seed}")
                }
                _ => {}
            }
            let captor = game
                .pointer_captor()
                .and_then(|each| if let EventTarget::Element(element) = each { Some(element) } else { None });
            for element in [game.focused(), game.hovered(), captor].into_iter().flatten() {
                assert_eq!(game.document_of(element).and_then(|owner| game.is_visible(owner)), Ok(true), "seed {seed}");
            }
        }
        assert!(!open.values().any(|&is_below| is_below), "seed {seed}");
        game.ui.hide(game.main).unwrap();
        (0..40).for_each(|_| _ = game.frame(0.1));
        let rest = (game.display_list().resolve().len(), game.next_wake(), game.with("active"), game.with("focus"));
        assert_eq!(rest, (0, Wake::Never, String::new(), String::new()), "seed {seed}");
    }
    assert!(["click", "auxclick", "dragend", "cancel"].iter().all(|kind| seen.get(kind) > Some(&10)), "{seen:?}");
}
