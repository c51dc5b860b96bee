//! Geometry, colour, images, the atlas and the display list.
