//! Footlight in a [winit] window.
//!
//! A [`Bridge`] carries a window's events to a [`Runtime`](footlight::Runtime), and the runtime's cursor and caret back.
//! [`watch_gamepads`] adds the one device that winit lacks. Neither owns the loop, the runtime or the graphics device,
//! and neither has any of the UI's logic. `examples/embed.rs` is a whole game that uses them.
//!
//! The crates that a game must agree with on a version are re-exported, so it can depend on this one alone.

mod bridge;
#[cfg(test)]
mod fixture;
mod gamepad;

pub use bridge::Bridge;
pub use gamepad::watch_gamepads;
pub use {footlight, footlight_gpu as gpu, wgpu, winit};
