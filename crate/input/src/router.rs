//! Turns raw events into routes, and holds what lasts between them: hover, focus, presses, captures and keys.
//!
//! The router's own state is final when a call returns, so a handler on the route may call it again.

use footlight_paint::Vec2;

use crate::chain::Chain;
use crate::gamepad::Gamepad;
use crate::press::Press;
use crate::scene::{click_target, is_interface, top_hit};
use crate::{
    Button, Devices, DragRule, GamepadButton, HeldKeys, Input, Key, Modifiers, Pointer, PointerKind, Route, Scene,
    Signal,
};

/// How far a press travels before it is a drag, in dp.
pub const DRAG_THRESHOLD_DP: f32 = 4.0;

/// The one router for every layer. `T` is a [`Scene::Target`].
#[derive(Debug)]
pub struct Router<T> {
    /// Pixels in a dp.
    pub dp_ratio: f32,
    /// The most seconds between the two clicks of a double click.
    pub double_click_time: f64,
    /// As of the latest event. Hover follows the pointer that was used last.
    devices: Devices,
    pointer_is_inside: bool,
    hover: Chain<T>,
    focus: Chain<T>,
    presses: Vec<Press<T>>,
    captures: Vec<(Pointer, T)>,
    last_click: Option<Click<T>>,
    keys: HeldKeys,
    gamepad: Gamepad,
}

#[derive(Debug)]
struct Click<T> {
    target: Option<T>,
    button: Button,
    time: f64,
}

impl<T: Copy + Eq> Default for Router<T> {
    fn default() -> Self {
        Self {
            dp_ratio: 1.0,
            double_click_time: 0.3,
            devices: Devices::default(),
            pointer_is_inside: false,
            hover: Chain::new(Signal::Enter, Signal::Leave),
            focus: Chain::new(Signal::Focus, Signal::Blur),
            presses: Vec::new(),
            captures: Vec::new(),
            last_click: None,
            keys: HeldKeys::default(),
            gamepad: Gamepad::default(),
        }
    }
}

impl<T: Copy + Eq> Router<T> {
    /// Routes one raw event that happened at `time`, in seconds from any origin.
    pub fn route(&mut self, scene: &impl Scene<Target = T>, input: Input, time: f64) -> Route<T> {
        self.devices.time = time;
        let mut route = self.prune(scene);
        match input {
            Input::PointerMove { pointer, position, modifiers } => {
                self.move_pointer(scene, Devices { pointer, position, modifiers, ..self.devices }, &mut route);
            }
            Input::PointerDown { pointer, position, button, modifiers } => {
                self.press(scene, Devices { pointer, position, modifiers, ..self.devices }, button, &mut route);
            }
            Input::PointerUp { pointer, position, button, modifiers } => {
                self.release(scene, Devices { pointer, position, modifiers, ..self.devices }, button, &mut route);
            }
            Input::PointerCancel { pointer } => {
                self.cancel(scene, Some(pointer), &mut route);
                self.leave(scene, pointer, &mut route);
            }
            Input::PointerLeave { pointer } => self.leave(scene, pointer, &mut route),
            Input::WindowBlur => {
                self.cancel(scene, None, &mut route);
                self.devices.modifiers = Modifiers::empty();
                for key in std::mem::take(&mut self.keys).0 {
                    route.send(Signal::KeyUp(key), self.devices, self.focused());
                }
                self.change_gamepad(&|gamepad| *gamepad = Gamepad::default(), &mut route);
            }
            Input::GamepadButton { button, pressed } => {
                self.change_gamepad(&|gamepad| gamepad.set_button(button, pressed), &mut route);
            }
            Input::GamepadStick(position) => self.change_gamepad(&|gamepad| gamepad.set_stick(position), &mut route),
            Input::Wheel { position, delta, modifiers } => {
                let hit = self.point(scene, Devices { position, modifiers, ..self.devices }, &mut route);
                route.send(Signal::Wheel(delta), self.devices, hit);
            }
            Input::KeyDown { key, modifiers, repeat } => {
                self.devices.modifiers = modifiers;
                self.keys.press(key);
                route.send(Signal::KeyDown { key, repeat }, self.devices, self.focused());
            }
            Input::KeyUp { key, modifiers } => {
                self.devices.modifiers = modifiers;
                self.keys.release(key);
                route.send(Signal::KeyUp(key), self.devices, self.focused());
            }
            Input::Text(text) => route.send(Signal::Text(text), self.devices, self.focused()),
        }
        route
    }

    /// Lets `seconds` pass, in which a gamepad's held direction may repeat.
    pub fn tick(&mut self, seconds: f64) -> Route<T> {
        let mut route = Route::default();
        if let Some(direction) = self.gamepad.repeat(seconds) {
            self.send_gamepad(direction, |key| Signal::KeyDown { key, repeat: true }, &mut route);
        }
        route
    }

    /// Whether [`tick`](Self::tick) has anything to wait for.
    pub fn is_ticking(&self) -> bool {
        self.gamepad.direction().is_some()
    }

    /// The devices as of the latest event.
    pub fn devices(&self) -> Devices {
        self.devices
    }

    /// Finds anew what is under a pointer at rest. Call it when the scene has moved.
    pub fn refresh_hover(&mut self, scene: &impl Scene<Target = T>) -> Route<T> {
        let mut route = self.prune(scene);
        if self.pointer_is_inside {
            self.point(scene, self.devices, &mut route);
        }
        route
    }

    /// Lets go of removed targets: their presses are cancelled, their captures end, hover and focus pass to an ancestor.
    pub fn prune(&mut self, scene: &impl Scene<Target = T>) -> Route<T> {
        let mut route = Route::default();
        let is_gone = |target| scene.layer(target).is_none();
        for press in self.presses.extract_if(.., |press| press.target.is_some_and(is_gone)) {
            press.cancel(scene, self.devices, &mut route);
        }
        self.captures.retain(|&(_, captor)| !is_gone(captor));
        self.hover.prune(scene, self.devices, &mut route);
        self.focus.prune(scene, self.devices, &mut route);
        route
    }

    /// Gives the keys to `target`, or to the fallback alone.
    pub fn focus(&mut self, scene: &impl Scene<Target = T>, target: Option<T>) -> Route<T> {
        let mut route = Route::default();
        self.focus.move_to(scene, target, self.devices, &mut route);
        route
    }

    /// Sends every move of `pointer`, and its release, to `target`, wherever they happen.
    pub fn capture(&mut self, pointer: Pointer, target: T) {
        self.release_capture(pointer);
        self.captures.push((pointer, target));
    }

    /// Ends a capture before the release does.
    pub fn release_capture(&mut self, pointer: Pointer) {
        self.captures.retain(|&(captured, _)| captured != pointer);
    }

    /// Who has captured `pointer`.
    pub fn captor(&self, pointer: Pointer) -> Option<T> {
        self.captures.iter().find(|&&(captured, _)| captured == pointer).map(|&(_, captor)| captor)
    }

    /// Who gets the keys.
    pub fn focused(&self) -> Option<T> {
        self.focus.tip()
    }

    /// The focused target and its ancestors, deepest first.
    pub fn focus_chain(&self) -> &[T] {
        self.focus.members()
    }

    /// What is under the pointer.
    pub fn hovered(&self) -> Option<T> {
        self.hover.tip()
    }

    /// The hovered target and its ancestors, deepest first.
    pub fn hover_chain(&self) -> &[T] {
        self.hover.members()
    }

    /// Whether there is a pointer over the canvas, whose hover the scene could change.
    pub fn has_pointer(&self) -> bool {
        self.pointer_is_inside
    }

    /// Whether `pointer` holds `button` down.
    pub fn is_pressed(&self, pointer: Pointer, button: Button) -> bool {
        self.presses.iter().any(|press| (press.start.pointer, press.button) == (pointer, button))
    }

    /// Puts the pointer at a place, and gives what it hits there.
    fn point(&mut self, scene: &impl Scene<Target = T>, devices: Devices, route: &mut Route<T>) -> Option<T> {
        self.devices = devices;
        self.pointer_is_inside = true;
        let hit = top_hit(scene, devices.position);
        self.hover.move_to(scene, hit, devices, route);
        hit
    }

    fn move_pointer(&mut self, scene: &impl Scene<Target = T>, devices: Devices, route: &mut Route<T>) {
        let continues = self.pointer_is_inside && self.devices.pointer == devices.pointer;
        let movement = if continues { devices.position - self.devices.position } else { Vec2::ZERO };
        let hit = self.point(scene, devices, route);
        let captor = self.captor(devices.pointer);
        for press in self.presses.iter_mut().filter(|press| press.start.pointer == devices.pointer) {
            press.travel(scene, devices, DRAG_THRESHOLD_DP * self.dp_ratio, route);
        }
        route.send(Signal::Move, Devices { movement, ..devices }, captor.or(hit));
        route.claim_if(captor.is_some() || is_interface(scene, hit));
    }

    fn press(&mut self, scene: &impl Scene<Target = T>, devices: Devices, button: Button, route: &mut Route<T>) {
        let hit = self.point(scene, devices, route);
        // The host lost a release.
        if let Some(stale) = self.take_press(devices.pointer, button) {
            stale.cancel(scene, devices, route);
        }
        let target = self.captor(devices.pointer).or(hit);
        let focusable = click_target(scene, target).filter(|&each| scene.takes_focus(each));
        if button == Button::Left && focusable.is_some() {
            self.focus.move_to(scene, focusable, devices, route);
        }
        self.presses.push(Press::begin(scene, target, button, devices, route));
        // The answer of a world object or the fallback comes too late for this event, and a browser that is left the
        // press opens its menu or pans the page at once.
        route.claim_if(target.is_some() || scene.drag_rule(None, devices.pointer, button) == DragRule::Take);
    }

    fn release(&mut self, scene: &impl Scene<Target = T>, devices: Devices, button: Button, route: &mut Route<T>) {
        let pointer = devices.pointer;
        let hit = self.point(scene, devices, route);
        let captor = self.captor(pointer);
        if let Some(mut press) = self.take_press(pointer, button) {
            if press.has_not_seen(devices.position) {
                press.travel(scene, devices, DRAG_THRESHOLD_DP * self.dp_ratio, route);
            }
            match press.release(scene, hit, captor, devices, route) {
                Some(target) => self.count_click(Click { target, button, time: devices.time }, route),
                None => self.last_click = None,
            }
        } else if captor.is_some() || is_interface(scene, hit) {
            route.send(Signal::Up(button), devices, captor.or(hit));
        }
        route.claim_if(captor.is_some() || is_interface(scene, hit));
        if !self.presses.iter().any(|press| press.start.pointer == pointer) {
            self.release_capture(pointer);
        }
        if pointer.kind == PointerKind::Touch {
            self.leave(scene, pointer, route);
        }
    }

    /// A third quick click starts a new pair.
    fn count_click(&mut self, click: Click<T>, route: &mut Route<T>) {
        let pairs = self.last_click.take().is_some_and(|last| {
            (last.target, last.button) == (click.target, click.button)
                && (0.0..=self.double_click_time).contains(&(click.time - last.time))
        });
        if pairs {
            route.send(Signal::DoubleClick(click.button), self.devices, click.target);
        } else {
            self.last_click = Some(click);
        }
    }

    fn cancel(&mut self, scene: &impl Scene<Target = T>, only: Option<Pointer>, route: &mut Route<T>) {
        let concerns = |pointer| only.is_none_or(|only| only == pointer);
        for press in self.presses.extract_if(.., |press| concerns(press.start.pointer)) {
            press.cancel(scene, self.devices, route);
        }
        self.captures.retain(|&(pointer, _)| !concerns(pointer));
    }

    fn leave(&mut self, scene: &impl Scene<Target = T>, pointer: Pointer, route: &mut Route<T>) {
        if pointer == self.devices.pointer {
            self.pointer_is_inside = false;
            self.hover.move_to(scene, None, self.devices, route);
        }
    }

    fn change_gamepad(&mut self, change: &dyn Fn(&mut Gamepad), route: &mut Route<T>) {
        let (before, direction) = (self.gamepad.held(), self.gamepad.direction());
        change(&mut self.gamepad);
        if self.gamepad.direction() != direction {
            self.gamepad.restart_repeat();
        }
        let after = self.gamepad.held();
        for &button in before.iter().filter(|button| !after.contains(button)) {
            self.send_gamepad(button, Signal::KeyUp, route);
        }
        for &button in after.iter().filter(|button| !before.contains(button)) {
            self.send_gamepad(button, |key| Signal::KeyDown { key, repeat: false }, route);
        }
    }

    fn send_gamepad(&self, button: GamepadButton, signal: fn(Key) -> Signal, route: &mut Route<T>) {
        let (key, modifiers) = button.key();
        route.send(signal(key), Devices { modifiers, gamepad: true, ..self.devices }, self.focused());
    }

    fn take_press(&mut self, pointer: Pointer, button: Button) -> Option<Press<T>> {
        let index = self.presses.iter().position(|press| (press.start.pointer, press.button) == (pointer, button))?;
        Some(self.presses.remove(index))
    }
}
