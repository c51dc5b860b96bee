//! The rasteriser of glyphs, SVG and Lottie.
//!
//! [`Coverage`] fills one path, which is all that a plain glyph needs or links. [`Raster`] draws a whole [`Picture`]:
//! a tree of painted paths and blended groups. Pixels are premultiplied RGBA8.
//!
//! A drawing finds what has changed (`damage`); turns each path there into edges (`stroke`) and those into `coverage`;
//! paints that on sparse surfaces (`grid`, `shading`, `blend`); and moves the result to the `canvas`.

mod blend;
mod canvas;
mod coverage;
mod damage;
mod grid;
mod lanes;
mod modes;
mod picture;
mod raster;
mod shading;
mod stroke;
mod texture;

pub use blend::covered;
pub use canvas::Canvas;
pub use coverage::{Coverage, FillRule, halves};
pub use modes::BlendMode;
pub use picture::{Brush, Group, Mark, Path, Picture, Stroke, Style, apply, bounds_of, point_of};
pub use raster::Raster;
pub use shading::{Gradient, Ramp, Spread, Stop};
pub use texture::Texture;
pub use tiny_skia_path::{LineCap, LineJoin, PathSegment, Point, Transform};
