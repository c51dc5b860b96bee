//! A canvas, with a device of its own to draw on it.

use std::sync::Mutex;

use footlight::{Color, DisplayList};
use footlight_gpu::{Gpu, Renderer, Target};
use futures_channel::oneshot;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture;

use crate::convert::{Failure, Result};

#[wasm_bindgen]
pub struct Surface {
    surface: wgpu::Surface<'static>,
    /// Its size is zero until the first [`resize`](Self::resize), and till then the canvas is left as it was.
    configuration: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    is_blank: bool,
}

fn unavailable(cause: impl std::fmt::Display) -> Failure {
    let message =
        "Footlight draws with WebGPU, but this browser gave it nothing to draw with. Is graphics acceleration on?";
    Failure::new("no-webgpu", format!("{message} ({cause})"))
}

#[wasm_bindgen]
impl Surface {
    /// Opens a device for `canvas`.
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::request(&instance, None).await.map_err(unavailable)?;
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)).map_err(unavailable)?;
        let configuration = wgpu::SurfaceConfiguration {
            alpha_mode: wgpu::CompositeAlphaMode::PreMultiplied,
            // A backdrop reads the scene that a host has drawn here.
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            ..surface.get_default_config(&gpu.adapter, 0, 0).ok_or_else(|| unavailable("no canvas format"))?
        };
        let renderer = Renderer::new(&gpu.device, &gpu.queue);
        Ok(Self { surface, configuration, gpu, renderer, is_blank: true })
    }

    /// Resolves when the device is lost, or this surface is freed.
    pub fn lost(&self) -> Promise {
        let (sender, dropped) = oneshot::channel::<()>();
        let sender = Mutex::new(Some(sender));
        self.gpu.device.set_device_lost_callback(move |_, _| drop(sender.lock().map(|mut sender| sender.take())));
        wasm_bindgen_futures::future_to_promise(async { Ok(dropped.await.is_err().into()) })
    }
}

impl Surface {
    /// Whether the canvas has lost its picture since it was last drawn.
    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub fn mark_blank(&mut self) {
        self.is_blank = true;
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.gpu.device
    }

    pub fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        if size != self.size() {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.gpu.device, &self.configuration);
            self.is_blank = true;
        }
    }

    pub fn draw(&mut self, list: &mut DisplayList, clear: Option<Color>) -> Result<()> {
        self.is_blank = false;
        let (CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return Err(Failure::new("draw-failed", "the canvas gave no texture to draw on"));
        };
        let view = &frame.texture.create_view(&Default::default());
        let target = Target { view, format: self.configuration.format, size: self.size(), clear };
        let drawn = self.renderer.render(list, &target);
        self.gpu.queue.present(frame);
        drawn.map(drop).map_err(|cause| Failure::new("draw-failed", cause))
    }
}

/// On the web, dropping a device frees none of its memory.
impl Drop for Surface {
    fn drop(&mut self) {
        self.gpu.device.destroy();
    }
}
