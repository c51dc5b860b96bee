//! The router against a small scene of named rectangles.

mod gamepad;
mod gestures;
mod random_input;
mod routing;
mod stage;
