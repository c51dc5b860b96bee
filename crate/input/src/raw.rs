//! Input as a host forwards it. Positions are in layout pixels; nothing here knows a platform.

use bitflags::bitflags;
use footlight_paint::Vec2;

use crate::{GamepadButton, Key};

/// One raw event from a device.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A pointer moved, inside the canvas or outside it.
    PointerMove { pointer: Pointer, position: Vec2, modifiers: Modifiers },
    /// A button went down, or a finger or pen touched.
    PointerDown { pointer: Pointer, position: Vec2, button: Button, modifiers: Modifiers },
    /// A button came up, or a finger or pen lifted.
    PointerUp { pointer: Pointer, position: Vec2, button: Button, modifiers: Modifiers },
    /// The platform took the pointer away: no release will follow.
    PointerCancel { pointer: Pointer },
    /// The pointer left the canvas. Its presses go on.
    PointerLeave { pointer: Pointer },
    /// A wheel turned, or a touchpad scrolled.
    Wheel { position: Vec2, delta: WheelDelta, modifiers: Modifiers },
    /// A key went down, or repeats while held.
    KeyDown { key: Key, modifiers: Modifiers, repeat: bool },
    /// A key came up.
    KeyUp { key: Key, modifiers: Modifiers },
    /// Text was typed, composed or pasted.
    Text(String),
    /// A gamepad's button went down or came up.
    GamepadButton { button: GamepadButton, pressed: bool },
    /// A gamepad's stick moved. Each axis is from -1 to 1; positive is right and down.
    GamepadStick(Vec2),
    /// The window lost focus: no release will follow for any pointer, key or gamepad.
    WindowBlur,
}

impl Input {
    /// The mouse moves, with no modifier held.
    pub fn mouse_move(position: Vec2) -> Self {
        Self::PointerMove { pointer: Pointer::MOUSE, position, modifiers: Modifiers::empty() }
    }

    /// A mouse button goes down, with no modifier held.
    pub fn mouse_down(position: Vec2, button: Button) -> Self {
        Self::PointerDown { pointer: Pointer::MOUSE, position, button, modifiers: Modifiers::empty() }
    }

    /// A mouse button comes up, with no modifier held.
    pub fn mouse_up(position: Vec2, button: Button) -> Self {
        Self::PointerUp { pointer: Pointer::MOUSE, position, button, modifiers: Modifiers::empty() }
    }

    /// A key goes down, with no modifier held.
    pub fn key_down(key: Key) -> Self {
        Self::KeyDown { key, modifiers: Modifiers::empty(), repeat: false }
    }

    /// A key comes up, with no modifier held.
    pub fn key_up(key: Key) -> Self {
        Self::KeyUp { key, modifiers: Modifiers::empty() }
    }
}

/// A mouse, one finger or a pen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pointer {
    /// Tells apart the pointers of one kind that are in use together.
    pub id: u32,
    pub kind: PointerKind,
}

impl Pointer {
    /// The mouse of a host that has only one.
    pub const MOUSE: Self = Self { id: 0, kind: PointerKind::Mouse };
}

/// The device behind a [`Pointer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PointerKind {
    #[default]
    Mouse,
    /// Hovers only while it touches.
    Touch,
    Pen,
}

/// A pointer's button. A finger and a pen's tip are [`Button::Left`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Left,
    Right,
    Middle,
    /// An index from 3 up.
    Other(u8),
}

impl Button {
    /// The button with RmlUi's number: 0 left, 1 right, 2 middle. Browsers swap the last two.
    pub fn from_index(index: u8) -> Self {
        match index {
            0 => Self::Left,
            1 => Self::Right,
            2 => Self::Middle,
            _ => Self::Other(index),
        }
    }

    /// The inverse of [`Button::from_index`].
    pub fn index(self) -> u8 {
        match self {
            Self::Left => 0,
            Self::Right => 1,
            Self::Middle => 2,
            Self::Other(index) => index,
        }
    }
}

/// How far a wheel turned. Positive is right and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WheelDelta {
    /// Notches of a wheel.
    Lines(Vec2),
    /// Layout pixels, as from a touchpad.
    Pixels(Vec2),
}

impl WheelDelta {
    /// The distance in pixels, where a notch goes `line` pixels.
    pub fn pixels(self, line: f32) -> Vec2 {
        match self {
            Self::Lines(lines) => lines * line,
            Self::Pixels(pixels) => pixels,
        }
    }
}

bitflags! {
    /// The modifier keys held during an event.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        const SHIFT = 1;
        const CONTROL = 1 << 1;
        const ALT = 1 << 2;
        /// Command, or the Windows key.
        const META = 1 << 3;
    }
}

impl Modifiers {
    /// Whether a letter is now a command, such as undo. Control with Alt is not: on Windows that is AltGr, and types.
    pub fn is_command(self) -> bool {
        self.contains(Self::META) || self.contains(Self::CONTROL) && !self.contains(Self::ALT)
    }
}
