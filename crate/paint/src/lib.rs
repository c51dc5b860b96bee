//! Geometry, colour, images, the atlas and the display list: what is drawn, in terms of no graphics API.

mod atlas;
mod color;
mod filter;
mod geometry;
mod image;
mod list;
mod projection;

pub use atlas::{Atlas, Bitmap, Page, Patch, Redrawn, Region, SurfaceKey, Texels, Texture, Tile};
pub use color::Color;
pub use filter::Filter;
pub use footlight_codec::ImageError;
pub use geometry::{Corners, Edges, Rect};
pub use glam::{BVec2, Mat4, Vec2, Vec3, Vec4};
pub use image::Image;
pub use list::{
    BoxShape, Clip, Command, DisplayList, Placement, Primitive, Quad, ResolvedQuad, Revision, Shape, Span, Table,
};
pub use list::{Effect, Filtered, Quality, Reveal, Shadow, Transition};
pub use list::{Fill, GradientLine, RoundedRect, Shader, Stop};
pub use projection::Projection;
