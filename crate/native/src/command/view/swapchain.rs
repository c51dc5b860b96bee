//! A window's surface, with a device of its own. Both are opened again if either is lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use footlight::{Color, DisplayList};
use footlight_gpu::{Gpu, RenderStats, Renderer, Target};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::Result;
use crate::graphics::Graphics;

pub struct Swapchain {
    window: Arc<Window>,
    graphics: Graphics,
    /// `None` once lost: a window can't have a new surface while it has the old.
    connection: Option<Connection>,
}

struct Connection {
    surface: wgpu::Surface<'static>,
    /// Its size is zero while the surface needs configuring.
    configuration: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    renderer: Renderer,
    is_timed: bool,
    is_lost: Arc<AtomicBool>,
}

impl Swapchain {
    pub fn open(window: Arc<Window>, graphics: Graphics) -> Result<Self> {
        Ok(Self { connection: Some(Connection::open(&window, graphics)?), window, graphics })
    }

    /// Draws over black and presents. `None` if the window can't take a frame now; another is then asked for if need be.
    pub fn draw(&mut self, list: &mut DisplayList, is_timed: bool) -> Result<Option<RenderStats>> {
        self.connection.take_if(|connection| connection.is_lost.load(Ordering::Relaxed));
        match &mut self.connection {
            Some(connection) => connection,
            lost => lost.insert(Connection::open(&self.window, self.graphics)?),
        }
        .draw(&self.window, list, is_timed)
    }
}

impl Connection {
    fn open(window: &Arc<Window>, graphics: Graphics) -> Result<Self> {
        let instance = graphics.instance()?;
        // Without a driver it is this step that fails.
        let surface = instance
            .create_surface(window.clone())
            .map_err(|error| format!("no graphics adapter was found for the window: {error}"))?;
        let gpu = graphics.open(&instance, Some(&surface))?;
        let mut configuration = surface.get_default_config(&gpu.adapter, 0, 0).ok_or("the window can't be drawn on")?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        // Colours are encoded already, so the target must not be sRGB. Where every format is, a view takes it off.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        match [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm].into_iter().find(|plain| formats.contains(plain)) {
            Some(plain) => configuration.format = plain,
            None => configuration.view_formats.push(configuration.format.remove_srgb_suffix()),
        }

        let is_lost = Arc::new(AtomicBool::new(false));
        let (flag, window) = (is_lost.clone(), Arc::downgrade(window));
        gpu.device.set_device_lost_callback(move |_, _| {
            flag.store(true, Ordering::Relaxed);
            window.upgrade().inspect(|window| window.request_redraw());
        });
        // wgpu's own answer is to panic, even at a window that changed size while it was being configured.
        gpu.device.on_uncaptured_error(Arc::new(|error| eprintln!("warning: {error}")));
        let renderer = Renderer::new(&gpu.device, &gpu.queue);
        Ok(Self { surface, configuration, gpu, renderer, is_timed: false, is_lost })
    }

    fn draw(&mut self, window: &Window, list: &mut DisplayList, is_timed: bool) -> Result<Option<RenderStats>> {
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.min(longest));
        if size.contains(&0) {
            return Ok(None);
        }
        let Some(frame) = self.acquire(window, size)? else { return Ok(None) };
        if std::mem::replace(&mut self.is_timed, is_timed) != is_timed {
            self.renderer.set_timing(is_timed);
        }
        let format = self.configuration.format.remove_srgb_suffix();
        let view =
            &frame.texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let stats = self.renderer.render(list, &Target { view, format, size, clear: Some(Color::BLACK) })?;
        window.pre_present_notify();
        self.gpu.queue.present(frame);
        Ok(Some(stats))
    }

    fn acquire(&mut self, window: &Window, size: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>> {
        if size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.gpu.device, &self.configuration);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.configuration.width = 0;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated => self.configuration.width = 0,
            CurrentSurfaceTexture::Lost => self.is_lost.store(true, Ordering::Relaxed),
            CurrentSurfaceTexture::Validation if self.is_lost.load(Ordering::Relaxed) => {}
            CurrentSurfaceTexture::Validation => return Err("the window gave no texture to draw on".into()),
        }
        window.request_redraw();
        Ok(None)
    }
}
