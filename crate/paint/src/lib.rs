//! Geometry, colour, images, the atlas and the display list: what is drawn, in terms of no graphics API.

mod color;
mod geometry;

pub use color::Color;
pub use geometry::{Corners, Edges, Rect};
pub use glam::{Mat4, Vec2, Vec3, Vec4};
