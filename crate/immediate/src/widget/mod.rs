//! The widgets. Each is a behaviour, a drawing, and a method of [`Ui`](crate::Ui) that joins them.

mod button;
mod canvas;
mod chart;
mod combo;
mod edit;
mod label;
mod property;
mod slider;
mod toggle;
mod tree;

pub use canvas::Canvas;
pub(crate) use canvas::Sheet;
pub(crate) use combo::List;
pub use edit::Edited;
pub(crate) use edit::character_edges;

/// Between a widget's edge and its text.
const TEXT_MARGIN: f32 = 8.0;

/// Where `value` lies from `min` (0) to `max` (1). It is 0 if there is no telling.
fn fraction(value: f32, min: f32, max: f32) -> f32 {
    let fraction = (value - min) / (max - min);
    if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) }
}
