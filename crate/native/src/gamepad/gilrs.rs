//! The gamepads of Windows (XInput) and macOS, through gilrs.

use std::collections::HashMap;

use footlight::{GamepadButton, Input};
use gilrs::{Axis, Button, Event, EventType, GilrsBuilder};

use super::Pad;

pub(super) fn watch(send: impl Fn(Input)) {
    let Ok(mut gilrs) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
    let mut pads = HashMap::<_, Pad>::new();
    loop {
        let Some(Event { id, event, .. }) = gilrs.next_event_blocking(None) else { continue };
        let pad = pads.entry(id).or_default();
        match event {
            EventType::ButtonPressed(which, _) | EventType::ButtonReleased(which, _) => {
                let pressed = matches!(event, EventType::ButtonPressed(..));
                button(which).inspect(|&button| pad.set_button(button, pressed, &send));
            }
            EventType::AxisChanged(Axis::LeftStickX, x, _) => pad.set_stick(pad.stick.with_x(x), &send),
            EventType::AxisChanged(Axis::LeftStickY, up, _) => pad.set_stick(pad.stick.with_y(-up), &send),
            EventType::Disconnected => std::mem::take(pad).unplug(&send),
            _ => {}
        }
    }
}

fn button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::A,
        Button::East => GamepadButton::B,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        // gilrs calls the shoulders triggers, and the triggers `LeftTrigger2` and `RightTrigger2`.
        Button::LeftTrigger => GamepadButton::LeftShoulder,
        Button::RightTrigger => GamepadButton::RightShoulder,
        _ => return None,
    })
}
