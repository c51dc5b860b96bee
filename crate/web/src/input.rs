//! Turns what the shim forwards of a DOM event into the runtime's input.

use footlight::{Button, GamepadButton, Input, Key, Modifiers, Pointer, PointerKind, Vec2, WheelDelta};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::argument::{Given, from_json};
use crate::convert::{Result, invalid};

fn pointer(event: Given) -> Result<Pointer> {
    let id = event.or::<i32>("pointerId", 0, Given::whole)?.cast_unsigned();
    Ok(match event.at("pointerType").as_text() {
        Some("touch") => Pointer { id, kind: PointerKind::Touch },
        Some("pen") => Pointer { id, kind: PointerKind::Pen },
        _ => Pointer::MOUSE,
    })
}

fn gamepad_button(name: &str) -> Result<GamepadButton> {
    Ok(match name {
        "a" => GamepadButton::A,
        "b" => GamepadButton::B,
        "up" => GamepadButton::Up,
        "down" => GamepadButton::Down,
        "left" => GamepadButton::Left,
        "right" => GamepadButton::Right,
        "left_shoulder" => GamepadButton::LeftShoulder,
        "right_shoulder" => GamepadButton::RightShoulder,
        other => return Err(invalid(format!("{other:?} is not a gamepad's button"))),
    })
}

/// `event` has the DOM's own field names, but lengths are in layout pixels and `button` is RmlUi's number.
fn input(event: Given) -> Result<Input> {
    let flag = |name| event.or(name, false, Given::flag);
    let number = |name| event.or(name, 0.0, Given::number);
    let text = |name| event.at(name).as_text().unwrap_or_default();
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, flag("shiftKey")?);
    modifiers.set(Modifiers::CONTROL, flag("ctrlKey")?);
    modifiers.set(Modifiers::ALT, flag("altKey")?);
    modifiers.set(Modifiers::META, flag("metaKey")?);
    let (pointer, button) = (pointer(event)?, Button::from_index(event.or("button", 0, Given::whole)?));
    let (position, delta) = (Vec2::new(number("x")?, number("y")?), Vec2::new(number("deltaX")?, number("deltaY")?));
    Ok(match text("type") {
        "move" => Input::PointerMove { pointer, position, modifiers },
        "down" => Input::PointerDown { pointer, position, button, modifiers },
        "up" => Input::PointerUp { pointer, position, button, modifiers },
        "cancel" => Input::PointerCancel { pointer },
        "leave" => Input::PointerLeave { pointer },
        "wheel" if flag("inNotches")? => Input::Wheel { position, delta: WheelDelta::Lines(delta), modifiers },
        "wheel" => Input::Wheel { position, delta: WheelDelta::Pixels(delta), modifiers },
        "keydown" => Input::KeyDown { key: Key::from_name(text("key")), modifiers, repeat: flag("repeat")? },
        "keyup" => Input::KeyUp { key: Key::from_name(text("key")), modifiers },
        "text" => Input::Text(text("text").into()),
        "gamepadbutton" => {
            Input::GamepadButton { button: gamepad_button(text("gamepadButton"))?, pressed: flag("pressed")? }
        }
        "gamepadstick" => Input::GamepadStick(position),
        "blur" => Input::WindowBlur,
        other => return Err(invalid(format!("{other:?} is not a type of input"))),
    })
}

#[wasm_bindgen]
impl Core {
    /// Routes an event. Once its handlers have run, `input_consumed` says what became of it.
    pub fn input(&mut self, event: &JsValue) -> Result<()> {
        let event = from_json(event)?;
        let event = Given::new(&event);
        self.runtime.input(input(event)?, event.or("timeStamp", 0.0, Given::double)? / 1000.0);
        Ok(())
    }
}
