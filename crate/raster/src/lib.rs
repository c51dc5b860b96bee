//! The rasteriser of glyphs, SVG and Lottie.
//!
//! [`Coverage`] fills one path, which is all that a plain glyph needs or links. [`Raster`] draws a whole [`Picture`]:
//! a tree of painted paths and blended groups. Pixels are premultiplied RGBA8.

mod blend;
mod coverage;
mod modes;
mod picture;
mod raster;
mod shading;
mod texture;

pub use blend::cover;
pub use coverage::{Coverage, FillRule};
pub use modes::BlendMode;
pub use picture::{Brush, Group, Mark, Path, Picture, Stroke, Style, apply, bounds_of, point_of};
pub use raster::{Canvas, Raster};
pub use shading::{Gradient, Ramp, Spread, Stop};
pub use texture::Texture;
pub use tiny_skia_path::{LineCap, LineJoin, PathSegment, Point, Transform};
