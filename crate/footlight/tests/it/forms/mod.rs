//! Form controls, worked by pointer and keys. Where a number is RmlUi 6.2's, it was measured there.

mod choices;
mod dragging;
mod random_use;
mod selects;
mod text;

use footlight::{Button, Input, Key, Modifiers, Vec2};

use crate::game::Game;

const STYLE: &str = "input, select, textarea, label, progress, tabset, tabs, panels, panel, handle { display: block }
    tab { display: inline-block; width: 40px } option { height: 20px }
    scrollbarvertical { width: 10px } scrollbarhorizontal { height: 10px } sliderarrowdec, sliderarrowinc { width: 10px; height: 10px }";

/// A page that logs each `change` as `ID=VALUE`.
fn form(style: &str, body: &str) -> Game {
    let mut game = Game::new(&format!("{STYLE} {style}"), body);
    let log = game.log.clone();
    game.on_ui_event_ex(move |_, event| {
        if event.kind == "change" {
            let enter = if event.linebreak { " (enter)" } else { "" };
            log.add(format!("{}={}{enter}", event.target_id, event.value.as_deref().unwrap()));
        }
        Ok(())
    });
    game
}

impl Game {
    /// Presses keys written as `Control+a Home`, and says whether the last was consumed.
    pub fn keys(&mut self, keys: &str) -> bool {
        keys.split(' ').fold(false, |_, chord| {
            let mut modifiers = Modifiers::empty();
            modifiers.set(Modifiers::SHIFT, chord.contains("Shift+"));
            modifiers.set(Modifiers::CONTROL, chord.contains("Control+"));
            let key = Key::from_name(&chord.rsplit('+').next().unwrap().replace("Space", " "));
            self.send(Input::KeyDown { key, modifiers, repeat: false })
        })
    }

    pub fn enter_text(&mut self, text: &str) -> bool {
        self.send(Input::Text(text.into()))
    }

    pub fn value_of(&self, id: &str) -> String {
        self.value(self.get(id)).unwrap()
    }

    fn hold_at(&mut self, x: f32, y: f32) {
        self.time += 1.0;
        self.send(Input::mouse_down(Vec2::new(x, y), Button::Left));
    }

    fn let_go_at(&mut self, x: f32, y: f32) {
        self.send(Input::mouse_move(Vec2::new(x, y)));
        self.send(Input::mouse_up(Vec2::new(x, y), Button::Left));
    }

    fn tap_at(&mut self, x: f32, y: f32) {
        self.hold_at(x, y);
        self.let_go_at(x, y);
    }

    fn bounds_of(&mut self, id: &str) -> [f32; 4] {
        let bounds = self.ui.element_box(self.get(id)).unwrap();
        [bounds.min.x, bounds.min.y, bounds.width(), bounds.height()]
    }

    fn has_state(&mut self, id: &str, state: &str) -> bool {
        self.update();
        self.has_pseudo_class(self.get(id), state).unwrap()
    }
}
