//! Linux's gamepads, by the codes of the kernel's gamepad specification.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};
use footlight::{GamepadButton, Input, Vec2};
use notify::{RecursiveMode, Watcher};

use super::Pad;

const DEVICES: &str = "/dev/input";

/// Gives each gamepad a thread, which ends when the pad is unplugged.
pub(super) fn watch(send: impl Fn(Input) + Clone + Send + 'static) {
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender);
    _ = watcher.as_mut().map(|watcher| watcher.watch(Path::new(DEVICES), RecursiveMode::NonRecursive));
    let present = Path::new(DEVICES).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    // A new device can be opened only once its permissions have been set, which is a modification.
    let arrivals = changes.into_iter().flatten().filter(|change| change.kind.is_create() || change.kind.is_modify());

    let mut readers = HashMap::<PathBuf, JoinHandle<()>>::new();
    for path in present.chain(arrivals.flat_map(|change| change.paths)) {
        readers.retain(|_, reader| !reader.is_finished());
        if !readers.contains_key(&path)
            && let Ok(device) = Device::open(&path)
            && device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
        {
            let send = send.clone();
            readers.insert(path, thread::spawn(move || read(device, send)));
        }
    }
}

fn read(mut device: Device, send: impl Fn(Input)) {
    let mut decoder = Decoder::default();
    for (axis, range) in device.get_absinfo().into_iter().flatten() {
        decoder.ranges.insert(axis.0, [range.minimum(), range.maximum()]);
    }
    while let Ok(events) = device.fetch_events() {
        events.for_each(|event| decoder.decode(event, &send));
    }
    decoder.pad.unplug(&send);
}

#[derive(Default)]
struct Decoder {
    pad: Pad,
    /// The least and greatest value of each axis.
    ranges: HashMap<u16, [i32; 2]>,
}

impl Decoder {
    fn decode(&mut self, event: InputEvent, send: &impl Fn(Input)) {
        match event.destructure() {
            EventSummary::Key(_, code, value) => {
                button(code).inspect(|&button| self.pad.set_button(button, value != 0, send));
            }
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let (Vec2 { x, y }, reach) = (self.pad.stick, self.reach(axis, value));
                match axis {
                    Axis::ABS_X => self.pad.set_stick(Vec2::new(reach, y), send),
                    Axis::ABS_Y => self.pad.set_stick(Vec2::new(x, reach), send),
                    Axis::ABS_HAT0X => self.tilt_hat([GamepadButton::Left, GamepadButton::Right], value, send),
                    Axis::ABS_HAT0Y => self.tilt_hat([GamepadButton::Up, GamepadButton::Down], value, send),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// From -1 to 1.
    fn reach(&self, axis: Axis, value: i32) -> f32 {
        match self.ranges.get(&axis.0).map(|range| range.map(|end| end as f32)) {
            Some([min, max]) if min < max => ((value as f32 - min) / (max - min) * 2.0 - 1.0).clamp(-1.0, 1.0),
            _ => 0.0,
        }
    }

    /// Most pads report their cross as two axes.
    fn tilt_hat(&mut self, [negative, positive]: [GamepadButton; 2], value: i32, send: &impl Fn(Input)) {
        self.pad.set_button(negative, value < 0, send);
        self.pad.set_button(positive, value > 0, send);
    }
}

fn button(code: KeyCode) -> Option<GamepadButton> {
    Some(match code {
        KeyCode::BTN_SOUTH => GamepadButton::A,
        KeyCode::BTN_EAST => GamepadButton::B,
        KeyCode::BTN_DPAD_UP => GamepadButton::Up,
        KeyCode::BTN_DPAD_DOWN => GamepadButton::Down,
        KeyCode::BTN_DPAD_LEFT => GamepadButton::Left,
        KeyCode::BTN_DPAD_RIGHT => GamepadButton::Right,
        KeyCode::BTN_TL => GamepadButton::LeftShoulder,
        KeyCode::BTN_TR => GamepadButton::RightShoulder,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use evdev::EventType;
    use footlight::{FrameTime, Wake};

    use super::*;
    use crate::fixture::open;

    #[test]
    fn injected_events_move_the_focus_click_and_end_when_unplugged() {
        let (mut ui, document) =
            open(&["a", "b", "c"].map(|id| format!("<input id='{id}' type='checkbox'/>")).concat());
        let [a, b, c] = ["a", "b", "c"].map(|id| ui.element(document, id).unwrap());
        ui.focus(a).unwrap();
        let ui = RefCell::new(ui);
        let send = |input| _ = ui.borrow_mut().input(input, 0.0);
        let mut decoder = Decoder { ranges: [(Axis::ABS_Y.0, [0, 255])].into(), ..Decoder::default() };
        let mut inject = |kind: EventType, code, values: &[i32]| {
            values.iter().for_each(|&value| decoder.decode(InputEvent::new(kind.0, code, value), &send));
            ui.borrow().focused().unwrap()
        };

        assert_eq!(inject(EventType::ABSOLUTE, Axis::ABS_HAT0Y.0, &[1, 0]), b);
        assert_eq!(inject(EventType::ABSOLUTE, Axis::ABS_Y.0, &[120, 140]), b, "a stick at rest moved the focus");
        assert_eq!(inject(EventType::ABSOLUTE, Axis::ABS_Y.0, &[255, 128]), c);
        assert_eq!(inject(EventType::KEY, KeyCode::BTN_TL.0, &[1, 0]), b);
        inject(EventType::KEY, KeyCode::BTN_SOUTH.0, &[1, 2, 0]);
        assert!(ui.borrow().attribute(b, "checked").unwrap().is_some());

        assert_eq!(inject(EventType::KEY, KeyCode::BTN_DPAD_UP.0, &[1]), a);
        decoder.pad.unplug(&send);
        let mut ui = ui.into_inner();
        for _ in 0..2 {
            ui.begin_frame(FrameTime::Fixed(0.1));
            ui.complete_frame();
        }
        assert_eq!(ui.next_wake(), Wake::Never, "the direction still repeats");
    }
}
