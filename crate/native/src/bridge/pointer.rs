//! The mouse, its wheel and fingers, as the runtime's input.

use footlight::{Button, Input, Modifiers, Pointer, PointerKind, Vec2, WheelDelta};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};

#[derive(Default)]
pub(super) struct Pointers {
    /// winit gives no position with a button or a wheel.
    mouse: Vec2,
}

impl Pointers {
    pub fn translate(&mut self, event: &WindowEvent, modifiers: Modifiers) -> Option<Input> {
        let (pointer, position) = (Pointer::MOUSE, self.mouse);
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = point(position);
                Input::PointerMove { pointer, position: self.mouse, modifiers }
            }
            WindowEvent::CursorLeft { .. } => Input::PointerLeave { pointer },
            WindowEvent::MouseInput { state: ElementState::Pressed, button: pressed, .. } => {
                Input::PointerDown { pointer, position, button: button(pressed)?, modifiers }
            }
            WindowEvent::MouseInput { button: released, .. } => {
                Input::PointerUp { pointer, position, button: button(released)?, modifiers }
            }
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel { position, delta: wheel(delta), modifiers },
            WindowEvent::Touch(touch) => finger(touch, modifiers),
            _ => return None,
        })
    }
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::from_array(position.into())
}

fn button(button: MouseButton) -> Option<Button> {
    Some(match button {
        MouseButton::Left => Button::Left,
        MouseButton::Right => Button::Right,
        MouseButton::Middle => Button::Middle,
        MouseButton::Back => Button::Other(3),
        MouseButton::Forward => Button::Other(4),
        MouseButton::Other(index) => Button::Other(index.try_into().ok().filter(|&index| index > 4)?),
    })
}

/// winit says which way the content moves, and the runtime which way the view does.
fn wheel(delta: MouseScrollDelta) -> WheelDelta {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => WheelDelta::Lines(-Vec2::new(x, y)),
        MouseScrollDelta::PixelDelta(pixels) => WheelDelta::Pixels(-point(pixels)),
    }
}

fn finger(touch: Touch, modifiers: Modifiers) -> Input {
    let pointer = Pointer { id: touch.id as u32, kind: PointerKind::Touch };
    let (position, button) = (point(touch.location), Button::Left);
    match touch.phase {
        TouchPhase::Started => Input::PointerDown { pointer, position, button, modifiers },
        TouchPhase::Moved => Input::PointerMove { pointer, position, modifiers },
        TouchPhase::Ended => Input::PointerUp { pointer, position, button, modifiers },
        TouchPhase::Cancelled => Input::PointerCancel { pointer },
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;
    use crate::fixture::open;

    #[test]
    fn a_tap_clicks_and_a_cancelled_one_does_not() {
        for (end, clicks) in [(TouchPhase::Ended, true), (TouchPhase::Cancelled, false)] {
            let (mut ui, document) = open("<input id='tick' type='checkbox'/>");
            let tick = ui.element(document, "tick").unwrap();
            let location = ui.element_box(tick).unwrap().center().to_array().into();
            for phase in [TouchPhase::Started, end] {
                let touch = Touch { device_id: DeviceId::dummy(), phase, location, force: None, id: 7 };
                ui.input(Pointers::default().translate(&WindowEvent::Touch(touch), Modifiers::empty()).unwrap(), 0.0);
            }
            assert_eq!(ui.attribute(tick, "checked").unwrap().is_some(), clicks);
        }
    }

    #[test]
    fn a_wheel_turned_towards_the_user_scrolls_down_where_the_mouse_is() {
        let (mut pointers, device_id, modifiers) = (Pointers::default(), DeviceId::dummy(), Modifiers::SHIFT);
        pointers.translate(&WindowEvent::CursorMoved { device_id, position: (3.0, 4.0).into() }, modifiers);
        let delta = MouseScrollDelta::LineDelta(0.0, -1.0);
        assert_eq!(
            pointers.translate(&WindowEvent::MouseWheel { device_id, delta, phase: TouchPhase::Moved }, modifiers),
            Some(Input::Wheel { position: Vec2::new(3.0, 4.0), delta: WheelDelta::Lines(Vec2::Y), modifiers })
        );
    }
}
