//! Draws a frame offscreen and reads it back. Reading is asynchronous, since a browser cannot wait for the GPU.

use crate::owned::{FORMAT, OwnedBuffer, OwnedTexture};
use crate::{GpuError, OffscreenCopy, RenderStats, Renderer, Target};
use footlight_paint::{Color, DisplayList, Image};
use futures_channel::oneshot;
use wgpu::BufferUsages;

/// A submitted frame, on its way back. It borrows nothing, so other frames can be drawn meanwhile.
pub struct Capture {
    /// What drawing it cost.
    pub stats: RenderStats,
    device: wgpu::Device,
    buffer: OwnedBuffer,
    size: [u32; 2],
}

impl Renderer {
    /// Draws `list` over `background` into a picture of `size` pixels.
    pub fn capture(&mut self, list: &mut DisplayList, size: [u32; 2], background: Color) -> Result<Capture, GpuError> {
        self.capture_with(list, size, |_, _, _| Ok(Some(background)))
    }

    /// Draws `list` over a copy of the host's scene, which must not have the UI on it yet and is left as it is.
    pub fn capture_over(&mut self, list: &mut DisplayList, scene: &Target) -> Result<Capture, GpuError> {
        self.capture_with(list, scene.size, |renderer, list, target| {
            renderer.render_with_copy(list, scene, &OffscreenCopy { target, only: true }).map(|_| None)
        })
    }

    /// `prepare` fills the target, or gives the colour to clear it to.
    fn capture_with(
        &mut self,
        list: &mut DisplayList,
        size: [u32; 2],
        prepare: impl FnOnce(&mut Self, &mut DisplayList, Target) -> Result<Option<Color>, GpuError>,
    ) -> Result<Capture, GpuError> {
        let [width, height] = size;
        let bytes = bytes_per_row(width).saturating_mul(height.into());
        if bytes > self.device.limits().max_buffer_size.min(Image::MAX_PIXELS * 4) {
            return Err(GpuError::TargetSize(width, height));
        }
        let texture = OwnedTexture::target(&self.device, size)?;
        let buffer = OwnedBuffer::new(&self.device, bytes, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut capture = Capture { stats: RenderStats::default(), device: self.device.clone(), buffer, size };
        let view = &texture.view();
        let target = Target { view, format: FORMAT, size, clear: None };
        let clear = prepare(self, list, target)?;
        capture.stats = self.submit(list, &Target { clear, ..target }, None, |encoder| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row(width) as u32), ..Default::default() };
            let destination = wgpu::TexelCopyBufferInfo { buffer: &capture.buffer.0, layout };
            encoder.copy_texture_to_buffer(texture.0.as_image_copy(), destination, texture.0.size());
        })?;
        Ok(capture)
    }
}

impl Capture {
    /// The picture. Natively this blocks until the GPU has drawn it.
    pub async fn read(self) -> Result<Image, GpuError> {
        let (sender, mapped) = oneshot::channel();
        self.buffer.0.map_async(wgpu::MapMode::Read, .., |result| drop(sender.send(result)));
        wait_for(&self.device, mapped).await?.map_err(failed)?;

        let [width, height] = self.size;
        let padded = self.buffer.0.get_mapped_range(..).map_err(failed)?;
        let rows: Vec<_> = padded.chunks(bytes_per_row(width) as usize).map(|row| &row[..width as usize * 4]).collect();
        Image::from_premultiplied(width, height, rows.concat()).map_err(failed)
    }
}

fn bytes_per_row(width: u32) -> u64 {
    (u64::from(width) * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into())
}

/// Waits for what one of wgpu's callbacks sends. A browser calls it from its event loop; natively, polling does.
pub(crate) async fn wait_for<T>(device: &wgpu::Device, callback: oneshot::Receiver<T>) -> Result<T, GpuError> {
    if cfg!(not(target_family = "wasm")) {
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
    }
    callback.await.map_err(failed)
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::ReadBack(cause.to_string())
}
