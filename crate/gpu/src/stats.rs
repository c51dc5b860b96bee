//! What a renderer can do, and what a frame cost it.

use footlight_paint::{DisplayList, Image};
use serde::Serialize;

/// A stage of a frame. One with nothing to do is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    BackdropCopy,
    Ui,
    Composite,
    OffscreenCopy,
    Overlay,
}

/// Milliseconds for each stage of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PassTimes {
    /// Copying the scene out of a target that cannot be sampled. The GPU gives no time for a copy.
    pub backdrop_copy: f64,
    /// The documents, with their layers and filters.
    pub ui: f64,
    /// The transition, and putting the UI over the scene.
    pub composite: f64,
    /// Filling the offscreen copy.
    pub offscreen_copy: f64,
    /// What is drawn over the documents.
    pub overlay: f64,
}

impl PassTimes {
    pub(crate) fn add(&mut self, pass: Pass, milliseconds: f64) {
        *match pass {
            Pass::BackdropCopy => &mut self.backdrop_copy,
            Pass::Ui => &mut self.ui,
            Pass::Composite => &mut self.composite,
            Pass::OffscreenCopy => &mut self.offscreen_copy,
            Pass::Overlay => &mut self.overlay,
        } += milliseconds;
    }
}

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RenderStats {
    /// Batches, and the steps of effects.
    pub draw_calls: u32,
    /// How many quads they drew.
    pub quads: u32,
    /// Writes to buffers and textures.
    pub uploads: u32,
    /// The bytes written.
    pub upload_bytes: u64,
    /// The textures that the renderer holds, layer targets included.
    pub textures: u32,
    /// Their size.
    pub texture_bytes: u64,
    /// The offscreen targets that it holds.
    pub layer_targets: u32,
    /// Layers and backdrops that were drawn, not having been saved from the frame before.
    pub layers_drawn: u32,
    /// How deep the layers nest that were drawn, or shown as saved.
    pub peak_layer_depth: u32,
    /// Steps of filters.
    pub filter_passes: u32,
    /// Rises whenever an offscreen target is made or freed.
    pub target_cache_generation: u64,
    /// 1 if the scene was needed and the target allows neither sampling nor copying.
    pub unsupported_feature_requests: u32,
    /// The time spent recording each pass, while [timing](crate::Renderer::set_timing) is on.
    pub cpu_ms: Option<PassTimes>,
    /// The GPU's time for each pass of a recent frame, while timing is on and if the device has timestamps.
    pub gpu_ms: Option<PassTimes>,
}

/// What a renderer draws, and its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    /// Rectangular clips.
    pub scissor: bool,
    /// 2D and 3D transforms.
    pub transform: bool,
    /// Rounded, transformed, nested and inverse clips.
    pub clip_mask: bool,
    /// Offscreen layers. Not at low quality.
    pub layers: bool,
    /// Filters and backdrop filters. Not at low quality.
    pub filters: bool,
    /// `mask-image`. Not at low quality.
    pub mask_image: bool,
    /// Gradient decorators.
    pub gradients: bool,
    /// The built-in shaders of the `shader` decorator. Markup can supply no others.
    pub custom_shaders: bool,
    /// Whether [`RenderStats::gpu_ms`] can be had.
    pub timestamps: bool,
    /// How deep layers nest.
    pub max_layer_depth: u32,
    /// The longest side of a target or of a host's texture.
    pub max_texture_size: u32,
    /// The most pixels in an image.
    pub max_image_pixels: u32,
}

impl Capabilities {
    pub(crate) fn of(device: &wgpu::Device, has_layers: bool) -> Self {
        Self {
            scissor: true,
            transform: true,
            clip_mask: true,
            layers: has_layers,
            filters: has_layers,
            mask_image: has_layers,
            gradients: true,
            custom_shaders: true,
            timestamps: device.features().contains(wgpu::Features::TIMESTAMP_QUERY),
            max_layer_depth: if has_layers { DisplayList::MAX_LAYER_DEPTH as u32 } else { 0 },
            max_texture_size: device.limits().max_texture_dimension_2d,
            max_image_pixels: Image::MAX_PIXELS as u32,
        }
    }
}
