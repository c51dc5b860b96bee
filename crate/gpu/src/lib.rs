//! Draws a display list with wgpu: on a host's device and target, or offscreen into an image.
//!
//! Nothing here is the only copy of anything. After a device is lost, a new [`Renderer`] draws the same list.

mod capture;
mod device;
mod offscreen;
mod owned;
mod patches;
mod pipeline;
mod plan;
mod pool;
mod record;
mod renderer;
mod stats;
mod tables;
mod textures;
mod timer;

pub use capture::Capture;
pub use device::Gpu;
pub use offscreen::Offscreen;
pub use renderer::{OffscreenCopy, Renderer, Target};
use stats::Pass;
pub use stats::{Capabilities, PassTimes, RenderStats};
pub use wgpu;

/// Why a frame could not be drawn or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// wgpu was built without a back end for this platform.
    #[error("no wgpu back end is compiled in; enable one of wgpu's features, such as `vulkan`, `dx12` or `webgpu`")]
    NoBackend,
    /// No adapter suits.
    #[error("no graphics adapter was found: {0}")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The adapter gave no device.
    #[error("the graphics device could not be opened: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The target would encode the colours a second time.
    #[error(
        "the target's format is {0:?}; draw through a view without the sRGB suffix, as colours are already encoded"
    )]
    SrgbTarget(wgpu::TextureFormat),
    /// Nothing can be blended onto the target.
    #[error(
        "a target must be a single-sampled render attachment of the format given, which must allow blending, and no copy of itself"
    )]
    UnsuitableTarget,
    /// The target has no pixels, or more than the device allows.
    #[error("this device cannot draw a {0}x{1} picture")]
    TargetSize(u32, u32),
    /// One of the display list's tables is larger than the device's storage buffers.
    #[error("the display list needs a buffer of {0} bytes, more than this device allows")]
    ListSize(u64),
    /// A texture does not suit the image that it is given for.
    #[error("a host's texture must be 2D, single-sampled, filterable, bindable, and the size of an external image")]
    HostTexture,
    /// The pixels did not come back, as when the device is lost.
    #[error("the picture could not be read back: {0}")]
    ReadBack(String),
}
