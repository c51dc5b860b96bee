//! A player in front of a project that runs on its `footlight.json` alone. Only raw input goes in.

use std::collections::BTreeSet;
use std::task::Poll;

use footlight::{
    Button, DocumentId, ElementId, FrameTime, GamepadButton, Input, Key, Modifiers, Pointer, PointerKind, Runtime,
    Source, Value, Vec2, Wake,
};
use footlight_prototype::{Happening, Prototype};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Mouse,
    Touch,
    Keyboard,
    Gamepad,
}

const DIRECTIONS: [(Key, GamepadButton); 4] = [
    (Key::ArrowUp, GamepadButton::Up),
    (Key::ArrowRight, GamepadButton::Right),
    (Key::ArrowDown, GamepadButton::Down),
    (Key::ArrowLeft, GamepadButton::Left),
];

pub struct Player {
    pub ui: Runtime,
    pub prototype: Prototype,
    pub document: DocumentId,
    pub device: Device,
    /// Says after each frame what is worth noting in it.
    pub watch: fn(&mut Self) -> Vec<String>,
    /// All that `watch` has said.
    pub seen: BTreeSet<String>,
    time: f64,
}

impl Player {
    pub fn open(project: impl Source + 'static, size: Vec2, device: Device) -> Self {
        let mut ui = Runtime::new();
        ui.set_size(size).unwrap();
        ui.set_source(project);
        let prototype = Prototype::open(&mut ui, "", None).unwrap();
        assert!(matches!(prototype.status(), Poll::Ready(Ok(()))), "{:?}", ui.take_diagnostics());
        let document = prototype.shown(&ui)[0].1;
        let mut player =
            Self { ui, prototype, document, device, watch: |_| Vec::new(), seen: BTreeSet::new(), time: 0.0 };
        player.frame();
        player
    }

    pub fn all(&self, selector: &str) -> Vec<ElementId> {
        self.ui.query_selector_all(self.ui.body(self.document).unwrap(), selector).unwrap()
    }

    pub fn get(&self, id: &str) -> ElementId {
        self.ui.element(self.document, id).unwrap()
    }

    pub fn style(&mut self, element: ElementId, property: &str) -> String {
        self.ui.style(element, property).unwrap().unwrap_or_default()
    }

    pub fn value(&self, path: &str) -> &Value {
        self.ui.model_value("game", path).unwrap()
    }

    pub fn stack(&self) -> Vec<String> {
        self.ui.screen_stack(self.document).unwrap()
    }

    pub fn top(&self) -> String {
        self.stack().pop().unwrap()
    }

    /// The sounds that were played since the last call.
    pub fn sounds(&self) -> Vec<String> {
        let name = |happening| if let Happening::Sound { name, .. } = happening { Some(name) } else { None };
        self.prototype.take_happenings().into_iter().filter_map(name).collect()
    }

    /// Runs a twentieth of a second.
    pub fn frame(&mut self) {
        self.time += 0.05;
        self.ui.begin_frame(FrameTime::Fixed(0.05));
        self.ui.complete_frame();
        let seen = (self.watch)(self);
        self.seen.extend(seen);
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..100 {
            self.frame();
            if is_done(self) {
                return;
            }
        }
        panic!("still waiting after 5 s, on {:?} with {:?}", self.stack(), self.device);
    }

    pub fn wait_for(&mut self, screen: &str) {
        self.wait_until(|player| player.top() == screen && !player.ui.is_transitioning(player.document).unwrap());
    }

    pub fn wait_for_stillness(&mut self) {
        self.wait_until(|player| player.ui.next_wake() == Wake::Never);
    }

    /// Clicks or taps an element, or moves the focus there and confirms.
    pub fn choose(&mut self, id: &str) {
        if self.pointer().is_some() {
            self.drag(id, id);
        } else {
            self.move_focus(id);
            self.press((Key::Character(' '), GamepadButton::A));
        }
    }

    /// Chooses an element that leads to a screen.
    pub fn go(&mut self, id: &str, screen: &str) {
        self.choose(id);
        self.wait_for(screen);
    }

    /// Goes back to a screen: by Escape or B, or else with a button.
    pub fn back(&mut self, button: &str, screen: &str) {
        match self.pointer() {
            Some(_) => self.choose(button),
            None => self.press((Key::Escape, GamepadButton::B)),
        }
        self.wait_for(screen);
    }

    /// Presses on one element, and lets go on another.
    pub fn drag(&mut self, from: &str, to: &str) {
        let (pointer, button, modifiers) = (self.pointer().unwrap(), Button::Left, Modifiers::empty());
        let [from, to] = [from, to].map(|id| self.ui.element_box(self.get(id)).unwrap().center());
        self.send(Input::PointerDown { pointer, position: from, button, modifiers });
        for position in [from.midpoint(to), to] {
            self.send(Input::PointerMove { pointer, position, modifiers });
        }
        self.send(Input::PointerUp { pointer, position: to, button, modifiers });
        self.send(Input::PointerLeave { pointer });
        self.frame();
    }

    pub fn pointer(&self) -> Option<Pointer> {
        match self.device {
            Device::Mouse => Some(Pointer::MOUSE),
            Device::Touch => Some(Pointer { id: 1, kind: PointerKind::Touch }),
            Device::Keyboard | Device::Gamepad => None,
        }
    }

    /// Wanders with the arrows or the pad alone, always taking the way out that it has tried least.
    fn move_focus(&mut self, id: &str) {
        let mut visited = Vec::new();
        while self.ui.focused() != Some(self.get(id)) {
            assert!(visited.len() < 2000, "{:?} can't reach #{id}", self.device);
            let visits = visited.iter().filter(|&&element| element == self.ui.focused()).count();
            visited.push(self.ui.focused());
            self.send_button(DIRECTIONS[visits % 4]);
        }
    }

    fn press(&mut self, button: (Key, GamepadButton)) {
        self.send_button(button);
        self.frame();
    }

    fn send_button(&mut self, (key, button): (Key, GamepadButton)) {
        for pressed in [true, false] {
            self.send(match self.device {
                Device::Gamepad => Input::GamepadButton { button, pressed },
                _ if pressed => Input::key_down(key),
                _ => Input::key_up(key),
            });
        }
    }

    fn send(&mut self, input: Input) {
        self.ui.input(input, self.time);
    }
}
