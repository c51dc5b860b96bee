//! Seeded runs of random calls, made at the top and from inside every kind of handler.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use fastrand::Rng;
use footlight::{Button, Callback, DocumentId, FrameTime, Input, Result, Runtime, ScreenState, Vec2, Wake};

use crate::directing::menu;

const SCREENS: [&str; 3] = ["home", "map", "ask"];

#[derive(Clone)]
struct Monkey {
    rng: Rc<RefCell<Rng>>,
    /// How many more calls handlers may make before the next call from the top.
    budget: Rc<Cell<u32>>,
    document: DocumentId,
}

impl Monkey {
    fn roll(&self, sides: usize) -> usize {
        self.rng.borrow_mut().usize(..sides)
    }

    /// A failure of the call is a failure of the handler.
    fn in_handler(&self, ui: &mut Runtime) -> Result<()> {
        if self.budget.get() == 0 || self.roll(3) > 0 {
            return Ok(());
        }
        self.budget.set(self.budget.get() - 1);
        self.call(ui)
    }

    fn call(&self, ui: &mut Runtime) -> Result<()> {
        let (document, monkey) = (self.document, self.clone());
        let callback = Callback::new(move |ui, _| monkey.in_handler(ui));
        let (screen, timeline) = (SCREENS[self.roll(3)], ["open", "cut"][self.roll(2)]);
        let element = ui.element(document, ["go", "back", "yes", "no", "home", "ask"][self.roll(6)]);
        let position = [Vec2::ONE, Vec2::new(210.0, 110.0), Vec2::splat(600.0)][self.roll(3)];
        let input = |ui: &mut Runtime, input| _ = ui.input(input, 0.0);
        match self.roll(24) {
            0 => _ = ui.push_screen(document, screen, timeline, callback)?,
            1 => _ = ui.replace_screen(document, screen, timeline, callback)?,
            2 => _ = ui.pop_screen(document, timeline, callback)?,
            3 => _ = ui.show_modal(document, "ask", timeline, callback)?,
            4 => _ = ui.close_modal(document, timeline, callback)?,
            5 => ui.cancel_transition(document)?,
            6 => ui.skip_transition(document)?,
            7 => ui.reset_to_screen(document, screen)?,
            8 => ui.reload(document)?,
            9 => ui.hide(document)?,
            10..13 => ui.show(document)?,
            13 => ui.remove(element?)?,
            14 => ui.click(element?)?,
            15 => _ = ui.focus(element?)?,
            16 => input(ui, Input::mouse_move(position)),
            17 => input(ui, Input::mouse_down(position, Button::Left)),
            18 => input(ui, Input::mouse_up(position, Button::Left)),
            19 => ui.stop_propagation(),
            _ => {
                ui.begin_frame(FrameTime::Fixed(0.1));
                ui.complete_frame();
            }
        }
        Ok(())
    }
}

#[test]
fn whatever_handlers_do_the_runtime_comes_to_rest_unlocked_and_consistent() {
    for seed in 0..150 {
        let mut game = menu();
        let main = game.main;
        let monkey = Monkey { rng: Rc::new(RefCell::new(Rng::with_seed(seed))), budget: Rc::default(), document: main };
        let (simple, full) = (monkey.clone(), monkey.clone());
        game.on_ui_event(move |ui, _| simple.in_handler(ui));
        game.on_ui_event_ex(move |ui, _| full.in_handler(ui));
        for _ in 0..60 {
            monkey.budget.set(6);
            monkey.call(&mut game).ok();
        }
        monkey.budget.set(0);
        game.send(Input::WindowBlur);
        for _ in 0..100 {
            game.frame(0.1);
        }

        assert_eq!((game.is_input_locked(main), game.next_wake()), (Ok(false), Wake::Never), "seed {seed}");
        for screen in SCREENS {
            let state = game.screen_state(main, screen).unwrap();
            assert!(matches!(state, ScreenState::Hidden | ScreenState::Active | ScreenState::Suspended), "seed {seed}");
        }
        let body = game.get("body");
        for (pseudo_class, tip) in [("hover", game.hovered()), ("focus", game.focused()), ("active", None)] {
            let chain: Vec<_> = std::iter::successors(tip, |&element| game.parent(element).unwrap()).collect();
            for element in game.query_selector_all(body, "*").unwrap().into_iter().chain([body]) {
                let is_set = game.has_pseudo_class(element, pseudo_class).unwrap();
                assert_eq!(is_set, chain.contains(&element), "seed {seed}: :{pseudo_class}");
            }
        }
    }
}
