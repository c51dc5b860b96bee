//! A gamepad as the keys that do the same, so that whatever works from a keyboard works from it.
//!
//! The stick and the pad together hold at most one direction, which repeats as a held key does.

use footlight_paint::Vec2;

use crate::{Key, Modifiers};

/// Seconds that a direction is held before it repeats.
pub const GAMEPAD_REPEAT_DELAY: f64 = 0.4;
/// Seconds between repeats.
pub const GAMEPAD_REPEAT_INTERVAL: f64 = 0.1;

/// The stick takes a direction further out than it lets go of it, so that a shaky thumb does not stutter.
const STICK_PRESS: f32 = 0.5;
const STICK_RELEASE: f32 = 0.35;

/// The buttons that work a user interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GamepadButton {
    /// The bottom face button, as Enter.
    A,
    /// The right face button, as Escape.
    B,
    Up,
    Down,
    Left,
    Right,
    /// As Shift and Tab.
    LeftShoulder,
    /// As Tab.
    RightShoulder,
}

const DIRECTIONS: [(GamepadButton, Vec2); 4] = [
    (GamepadButton::Up, Vec2::NEG_Y),
    (GamepadButton::Down, Vec2::Y),
    (GamepadButton::Left, Vec2::NEG_X),
    (GamepadButton::Right, Vec2::X),
];

impl GamepadButton {
    pub(crate) fn key(self) -> (Key, Modifiers) {
        let key = match self {
            Self::A => Key::Enter,
            Self::B => Key::Escape,
            Self::Up => Key::ArrowUp,
            Self::Down => Key::ArrowDown,
            Self::Left => Key::ArrowLeft,
            Self::Right => Key::ArrowRight,
            Self::LeftShoulder | Self::RightShoulder => Key::Tab,
        };
        (key, if self == Self::LeftShoulder { Modifiers::SHIFT } else { Modifiers::empty() })
    }

    fn axis(self) -> Option<Vec2> {
        DIRECTIONS.iter().find(|&&(button, _)| button == self).map(|&(_, axis)| axis)
    }
}

/// What is held.
#[derive(Debug, Default)]
pub(crate) struct Gamepad {
    /// The last pressed is last.
    buttons: Vec<GamepadButton>,
    stick: Option<GamepadButton>,
    until_repeat: f64,
}

impl Gamepad {
    /// The buttons that count as down: all but the directions, and one of those.
    pub fn held(&self) -> Vec<GamepadButton> {
        self.buttons.iter().copied().filter(|button| button.axis().is_none()).chain(self.direction()).collect()
    }

    pub fn direction(&self) -> Option<GamepadButton> {
        self.buttons.iter().copied().rfind(|button| button.axis().is_some()).or(self.stick)
    }

    pub fn set_button(&mut self, button: GamepadButton, pressed: bool) {
        if !pressed {
            self.buttons.retain(|&other| other != button);
        } else if !self.buttons.contains(&button) {
            self.buttons.push(button);
        }
    }

    pub fn set_stick(&mut self, position: Vec2) {
        let reach = |button: GamepadButton| button.axis().map_or(0.0, |axis| axis.dot(position));
        if self.stick.is_none_or(|held| reach(held) < STICK_RELEASE) {
            let reached = DIRECTIONS.iter().map(|&(button, _)| button).filter(|&button| reach(button) >= STICK_PRESS);
            self.stick = reached.max_by(|&one, &other| reach(one).total_cmp(&reach(other)));
        }
    }

    pub fn restart_repeat(&mut self) {
        self.until_repeat = GAMEPAD_REPEAT_DELAY;
    }

    /// Lets time pass, and gives the direction if it is due again. A late frame repeats only once.
    pub fn repeat(&mut self, seconds: f64) -> Option<GamepadButton> {
        let direction = self.direction()?;
        self.until_repeat -= seconds;
        if self.until_repeat > 0.0 {
            return None;
        }
        self.until_repeat = GAMEPAD_REPEAT_INTERVAL + self.until_repeat % GAMEPAD_REPEAT_INTERVAL;
        Some(direction)
    }
}
