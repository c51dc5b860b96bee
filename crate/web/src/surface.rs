//! A graphics device, and the canvases that it draws on.

use std::sync::Mutex;

use footlight::{Color, DisplayList};
use footlight_gpu::{Gpu, OffscreenCopy, Renderer, Target};
use futures_channel::oneshot;
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture;

use crate::convert::{Failure, Result};

/// What any number of canvases are drawn with.
#[wasm_bindgen]
pub struct Device {
    instance: wgpu::Instance,
    gpu: Gpu,
}

#[wasm_bindgen]
pub struct Surface {
    surface: wgpu::Surface<'static>,
    /// Its size is zero until the first [`resize`](Self::resize), and till then the canvas is left as it was.
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub(crate) renderer: Renderer,
    /// Where each frame is copied to, and whether it is drawn only there.
    pub(crate) copy: Option<(wgpu::TextureView, bool)>,
    is_blank: bool,
    is_timing: bool,
}

fn unavailable(cause: impl std::fmt::Display) -> Failure {
    // wgpu goes on to list each back end that it was built without.
    let cause = cause.to_string();
    let cause = cause.split(';').next().unwrap_or_default();
    let message = "Footlight draws with WebGPU, but this browser gave it nothing to draw with. Turn on graphics acceleration in its settings, or update the graphics driver.";
    Failure::new("no-webgpu", format!("{message} ({cause})"))
}

fn whole(view: &wgpu::TextureView, clear: Option<Color>) -> Target<'_> {
    let texture = view.texture();
    Target { view, format: texture.format(), size: [texture.width(), texture.height()], clear }
}

#[wasm_bindgen]
impl Device {
    /// Asks the browser for one.
    pub async fn open() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::request(&instance, None).await.map_err(unavailable)?;
        Ok(Self { instance, gpu })
    }

    /// Resolves when the device is lost, or freed.
    pub fn lost(&self) -> Promise {
        let (sender, dropped) = oneshot::channel::<()>();
        let sender = Mutex::new(Some(sender));
        self.gpu.device.set_device_lost_callback(move |_, _| drop(sender.lock().map(|mut sender| sender.take())));
        wasm_bindgen_futures::future_to_promise(async { Ok(dropped.await.is_err().into()) })
    }

    /// Readies `canvas` to be drawn on with this device.
    pub fn surface(&self, canvas: HtmlCanvasElement) -> Result<Surface> {
        let Gpu { adapter, device, queue } = &self.gpu;
        let surface = self.instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)).map_err(|cause| {
            Failure::new("no-webgpu", format!("The canvas has another kind of context. Use a new one. ({cause})"))
        })?;
        let configuration = wgpu::SurfaceConfiguration {
            alpha_mode: wgpu::CompositeAlphaMode::PreMultiplied,
            // A backdrop reads the scene that a host has drawn here.
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            ..surface.get_default_config(adapter, 0, 0).ok_or_else(|| unavailable("no canvas format"))?
        };
        let (renderer, device, queue) = (Renderer::new(device, queue), device.clone(), queue.clone());
        Ok(Surface { surface, configuration, device, queue, renderer, copy: None, is_blank: true, is_timing: false })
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
        &self.device
    }

    pub fn is_timing(&self) -> bool {
        self.is_timing
    }

    pub fn set_timing(&mut self, enabled: bool) {
        self.is_timing = enabled;
        self.renderer.set_timing(enabled);
    }

    /// Wraps a `GPUTexture` that the game has made on this device, and still owns.
    pub fn adopt(&self, texture: JsValue) -> Result<wgpu::Texture> {
        let refused = || {
            let formats = "rgba8unorm, bgra8unorm or rgba16float";
            Failure::new("invalid-argument", format!("a texture must be a single-sampled 2D GPUTexture of {formats}"))
        };
        let texture: wgpu::webgpu::GpuTexture = texture.dyn_into().map_err(|_| refused())?;
        let name = |value: JsValue| value.as_string().unwrap_or_default();
        let format = match name(texture.format().into()).as_str() {
            _ if name(texture.dimension().into()) != "2d" => return Err(refused()),
            _ if (texture.sample_count(), texture.depth_or_array_layers()) != (1, 1) => return Err(refused()),
            "rgba8unorm" => wgpu::TextureFormat::Rgba8Unorm,
            "bgra8unorm" => wgpu::TextureFormat::Bgra8Unorm,
            "rgba16float" => wgpu::TextureFormat::Rgba16Float,
            _ => return Err(refused()),
        };
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: texture.width(), height: texture.height(), depth_or_array_layers: 1 },
            mip_level_count: texture.mip_level_count(),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::from_bits_truncate(texture.usage()),
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        Ok(self.device.create_texture_from_webgpu_handle(texture, &descriptor, None))
    }

    pub fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        if size != self.size() {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.device, &self.configuration);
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
        let drawn = match &self.copy {
            Some((copy, only)) => {
                let copy = OffscreenCopy { target: whole(copy, None), only: *only };
                self.renderer.render_with_copy(list, &whole(view, clear), &copy)
            }
            None => self.renderer.render(list, &whole(view, clear)),
        };
        self.queue.present(frame);
        drawn.map(drop).map_err(|cause| Failure::new("draw-failed", cause))
    }
}

/// On the web, dropping a device frees none of its memory.
impl Drop for Device {
    fn drop(&mut self) {
        self.gpu.device.destroy();
    }
}
