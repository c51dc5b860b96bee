//! A renderer with a device and a target of its own, for tools that have no window.

use footlight_paint::{Color, DisplayList};

use crate::capture::wait_for;
use crate::owned::{FORMAT, OwnedTexture};
use crate::{Gpu, GpuError, RenderStats, Renderer, Target};

/// Draws frames as a window would, to a texture that nobody sees.
pub struct Offscreen {
    /// For [captures](Renderer::capture), too.
    pub renderer: Renderer,
    target: Option<OwnedTexture>,
}

impl Offscreen {
    /// Opens a [headless](Gpu::headless) device.
    pub async fn open() -> Result<Self, GpuError> {
        Ok(Self::new(&Gpu::headless().await?))
    }

    /// Draws on a device that is already open.
    pub fn new(gpu: &Gpu) -> Self {
        Self { renderer: Renderer::new(&gpu.device, &gpu.queue), target: None }
    }

    /// Submits a frame of `size` pixels over black, without waiting for it.
    pub fn draw(&mut self, list: &mut DisplayList, size: [u32; 2]) -> Result<RenderStats, GpuError> {
        let kept = self.target.take().filter(|target| target.size() == size);
        let target = kept.map_or_else(|| OwnedTexture::target(&self.renderer.device, size), Ok)?;
        let view = &self.target.insert(target).view();
        self.renderer.render(list, &Target { view, format: FORMAT, size, clear: Some(Color::BLACK) })
    }

    /// Waits until all that was submitted has been drawn.
    pub async fn finish(&self) -> Result<(), GpuError> {
        let (sender, done) = futures_channel::oneshot::channel();
        self.renderer.queue.on_submitted_work_done(move || _ = sender.send(()));
        wait_for(&self.renderer.device, done).await
    }
}
