//! Gamepads, which winit does not read. Threads block on them, so a loop that sleeps need not wake to poll.

#[cfg(target_os = "linux")]
#[path = "evdev.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "gilrs.rs"]
mod platform;

use footlight::{GamepadButton, Input, Vec2};

/// From now on, calls `send` on another thread with the input of every gamepad, those plugged in later too.
///
/// Where gamepads can't be read, as for want of permission, nothing comes.
///
/// ```no_run
/// # use footlight_desktop::{footlight::Input, watch_gamepads, winit::event_loop::EventLoop};
/// let event_loop = EventLoop::<Input>::with_user_event().build()?;
/// let proxy = event_loop.create_proxy();
/// // `user_event` then passes each to `Bridge::forward_gamepad`.
/// watch_gamepads(move |input| _ = proxy.send_event(input));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn watch_gamepads(send: impl Fn(Input) + Clone + Send + 'static) {
    std::thread::spawn(move || platform::watch(send));
}

/// What one gamepad holds, so that it can be let go of when the pad is unplugged.
#[derive(Default)]
struct Pad {
    held: Vec<GamepadButton>,
    stick: Vec2,
}

impl Pad {
    fn set_button(&mut self, button: GamepadButton, pressed: bool, send: &impl Fn(Input)) {
        if self.held.contains(&button) != pressed {
            self.held.retain(|&other| other != button);
            self.held.extend(pressed.then_some(button));
            send(Input::GamepadButton { button, pressed });
        }
    }

    fn set_stick(&mut self, stick: Vec2, send: &impl Fn(Input)) {
        if std::mem::replace(&mut self.stick, stick) != stick {
            send(Input::GamepadStick(stick));
        }
    }

    fn unplug(mut self, send: &impl Fn(Input)) {
        self.set_stick(Vec2::ZERO, send);
        self.held.into_iter().for_each(|button| send(Input::GamepadButton { button, pressed: false }));
    }
}
