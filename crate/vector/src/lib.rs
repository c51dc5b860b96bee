//! SVG and Lottie, drawn into bitmaps.
//!
//! Each format has a reader that yields a picture for `footlight_raster` to draw. An SVG becomes a picture once; a
//! Lottie, once for each frame that is drawn.
//!
//! Nothing here reads a file or makes a request: images that a file names come from the project's [`Files`].
//!
//! [`Files`]: footlight_project::Files

// With a format left out, what only it needs is unused.
#![cfg_attr(not(all(feature = "svg", feature = "lottie")), allow(unused))]

mod graphic;
#[cfg(feature = "lottie")]
mod lottie;
mod playback;
mod reading;
#[cfg(feature = "svg")]
mod svg;

pub use graphic::{Format, Graphic, Marker, Timeline};
pub use playback::Playback;
pub use reading::{MAX_FILE_BYTES, Reading};
