//! Turns what the shim forwards of a DOM event into the runtime's input.

use footlight::{Button, GamepadButton, Input, Key, Modifiers, Pointer, PointerKind, Vec2, WheelDelta};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{Failure, Result, from_json};

/// The DOM's own field names, but lengths are in layout pixels and `button` is RmlUi's number.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Forwarded {
    r#type: String,
    time_stamp: f64,
    shift_key: bool,
    ctrl_key: bool,
    alt_key: bool,
    meta_key: bool,
    x: f32,
    y: f32,
    pointer_id: i32,
    pointer_type: String,
    button: u8,
    delta_x: f32,
    delta_y: f32,
    in_notches: bool,
    key: String,
    repeat: bool,
    text: String,
    gamepad_button: String,
    pressed: bool,
}

impl Forwarded {
    fn pointer(&self) -> Pointer {
        let id = self.pointer_id.cast_unsigned();
        match self.pointer_type.as_str() {
            "touch" => Pointer { id, kind: PointerKind::Touch },
            "pen" => Pointer { id, kind: PointerKind::Pen },
            _ => Pointer::MOUSE,
        }
    }

    fn modifiers(&self) -> Modifiers {
        let mut held = Modifiers::empty();
        held.set(Modifiers::SHIFT, self.shift_key);
        held.set(Modifiers::CONTROL, self.ctrl_key);
        held.set(Modifiers::ALT, self.alt_key);
        held.set(Modifiers::META, self.meta_key);
        held
    }

    fn gamepad_button(&self) -> Result<GamepadButton> {
        Ok(match self.gamepad_button.as_str() {
            "a" => GamepadButton::A,
            "b" => GamepadButton::B,
            "up" => GamepadButton::Up,
            "down" => GamepadButton::Down,
            "left" => GamepadButton::Left,
            "right" => GamepadButton::Right,
            "left_shoulder" => GamepadButton::LeftShoulder,
            "right_shoulder" => GamepadButton::RightShoulder,
            other => return Err(Failure::new("invalid-argument", format!("{other:?} is not a gamepad's button"))),
        })
    }

    fn into_input(self) -> Result<Input> {
        let (pointer, modifiers, button) = (self.pointer(), self.modifiers(), Button::from_index(self.button));
        let (position, delta) = (Vec2::new(self.x, self.y), Vec2::new(self.delta_x, self.delta_y));
        Ok(match self.r#type.as_str() {
            "move" => Input::PointerMove { pointer, position, modifiers },
            "down" => Input::PointerDown { pointer, position, button, modifiers },
            "up" => Input::PointerUp { pointer, position, button, modifiers },
            "cancel" => Input::PointerCancel { pointer },
            "leave" => Input::PointerLeave { pointer },
            "wheel" if self.in_notches => Input::Wheel { position, delta: WheelDelta::Lines(delta), modifiers },
            "wheel" => Input::Wheel { position, delta: WheelDelta::Pixels(delta), modifiers },
            "keydown" => Input::KeyDown { key: Key::from_name(&self.key), modifiers, repeat: self.repeat },
            "keyup" => Input::KeyUp { key: Key::from_name(&self.key), modifiers },
            "text" => Input::Text(self.text),
            "gamepadbutton" => Input::GamepadButton { button: self.gamepad_button()?, pressed: self.pressed },
            "gamepadstick" => Input::GamepadStick(position),
            "blur" => Input::WindowBlur,
            other => return Err(Failure::new("invalid-argument", format!("{other:?} is not a type of input"))),
        })
    }
}

#[wasm_bindgen]
impl Core {
    /// Routes an event. Once its handlers have run, `input_consumed` says what became of it.
    pub fn input(&mut self, event: &JsValue) -> Result<()> {
        let event: Forwarded = from_json(event)?;
        let seconds = event.time_stamp / 1000.0;
        self.runtime.input(event.into_input()?, seconds);
        Ok(())
    }
}
