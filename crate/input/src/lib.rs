//! The input router: layers, bubbling, gestures, capture and focus.
//!
//! A host forwards raw [`Input`] to the [`Router`], which asks a [`Scene`] what is where and answers with a [`Route`]:
//! the [`Signal`]s to deliver, in order. Nothing subscribes to a key or a button, and the router calls no handler, so it
//! serves immediate-mode windows, documents and a game's world alike.

mod chain;
mod gamepad;
mod key;
mod press;
mod raw;
mod route;
mod router;
mod scene;

pub use gamepad::{GAMEPAD_REPEAT_DELAY, GAMEPAD_REPEAT_INTERVAL, GamepadButton};
pub use key::{HeldKeys, Key};
pub use raw::{Button, Input, Modifiers, Pointer, PointerKind, WheelDelta};
pub use route::{Delivery, Devices, Route, Signal};
pub use router::{DRAG_THRESHOLD_DP, Router};
pub use scene::{DragRule, Layer, Scene};
