//! Draws a display list with wgpu.
