//! A game that owns its window, its device and its loop, with Footlight drawn over its scene.
//!
//! `cargo run -p footlight-desktop --example embed -- assets/fonts/OpenSans-Regular.ttf`
//!
//! [`Hud`] is all that Footlight adds. The rest is what any wgpu game has.

use std::sync::Arc;
use std::time::Instant;

use footlight::project::MemoryFiles;
use footlight::{ProjectPath, Runtime, json};
use footlight_desktop::gpu::{Renderer, Target};
use footlight_desktop::{Bridge, footlight, wgpu, winit};
use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
use winit::application::ApplicationHandler;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const DOCUMENT: &str = r#"<rml><head><style>
    body { font-family: Open Sans; font-size: 20dp; color: white; width: 260dp; margin: 32dp; padding: 20dp;
           background-color: #000a; border-radius: 12dp; }
    button { display: block; margin-top: 12dp; padding: 10dp; text-align: center; cursor: pointer;
             background-color: #36c; border-radius: 6dp; }
    button:hover { background-color: #58e; }
</style></head><body data-model="game">
    Shots fired: {{shots}}
    <button data-event-click="paused = !paused">{{paused ? 'Resume' : 'Pause'}}</button>
</body></rml>"#;

struct Hud {
    ui: Runtime,
    files: MemoryFiles,
    bridge: Bridge,
    renderer: Renderer,
}

impl Hud {
    fn new(
        window: Arc<Window>,
        event_loop: &ActiveEventLoop,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        font: &[u8],
    ) -> Result<Self> {
        let (mut ui, mut files) = (Runtime::new(), MemoryFiles::default());
        files.insert(ProjectPath::new("hud.rml")?, DOCUMENT);
        ui.set_source(files.clone());
        ui.add_font(font, false)?;
        ui.create_model("game", json!({ "shots": 0, "paused": false }))?;
        let document = ui.load("hud.rml")?;
        ui.show(document)?;
        Ok(Self { bridge: Bridge::new(window, event_loop, &mut ui), renderer: Renderer::new(device, queue), ui, files })
    }

    /// Says whether the UI took the event.
    fn forward(&mut self, event: &WindowEvent) -> bool {
        self.bridge.forward(&mut self.ui, event)
    }

    /// Says whether the player has paused.
    fn update(&mut self, event_loop: &ActiveEventLoop, shots: u32) -> Result<bool> {
        self.bridge.begin_frame(&mut self.ui);
        self.ui.set_model_value("game", "shots", shots.into())?;
        self.ui.complete_frame();
        self.bridge.update_window(&mut self.ui, event_loop, &self.files);
        Ok(self.ui.model_value("game", "paused")? == true)
    }

    fn render(&mut self, view: &wgpu::TextureView, size: [u32; 2]) -> Result {
        self.renderer.render(self.ui.display_list_mut(), &Target { view, format: FORMAT, size, clear: None })?;
        Ok(())
    }
}

/// Footlight's colours are encoded already, so it draws to a view that is not sRGB.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

struct Game {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    hud: Hud,
    last_frame: Instant,
    time_of_day: f64,
    shots: u32,
}

impl Game {
    async fn new(event_loop: &ActiveEventLoop) -> Result<Self> {
        let font = std::fs::read(std::env::args_os().nth(1).ok_or("give the path of OpenSans-Regular.ttf")?)?;
        // The bridge shows the window, once screen readers can reach it.
        let attributes = Window::default_attributes().with_title("A game").with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let mut configuration = surface.get_default_config(&adapter, 0, 0).ok_or("the window can't be drawn on")?;
        (configuration.format, configuration.present_mode) = (FORMAT, wgpu::PresentMode::AutoVsync);
        let hud = Hud::new(window.clone(), event_loop, &device, &queue, &font)?;
        Ok(Self {
            window,
            surface,
            configuration,
            device,
            queue,
            hud,
            last_frame: Instant::now(),
            time_of_day: 0.0,
            shots: 0,
        })
    }

    fn handle(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result {
        match event {
            _ if self.hud.forward(event) => {}
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } => self.shots += 1,
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let passed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
                if !self.hud.update(event_loop, self.shots)? {
                    self.time_of_day += passed.as_secs_f64();
                }
                self.draw()?;
                self.window.request_redraw();
            }
            _ => {}
        }
        Ok(())
    }

    fn draw(&mut self) -> Result {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1));
        if size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.device, &self.configuration);
        }
        let (Success(frame) | Suboptimal(frame)) = self.surface.get_current_texture() else {
            self.configuration.width = 0;
            return Ok(());
        };
        let view = frame.texture.create_view(&Default::default());
        self.draw_sky(&view);
        self.hud.render(&view, size)?;
        self.queue.present(frame);
        Ok(())
    }

    fn draw_sky(&self, view: &wgpu::TextureView) {
        let light = 0.6 + 0.4 * self.time_of_day.cos();
        let sky = wgpu::Color { r: 0.4 * light, g: 0.7 * light, b: light, a: 1.0 };
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(sky), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.queue.submit([encoder.finish()]);
    }
}

struct App(Option<Game>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| or_exit(pollster::block_on(Game::new(event_loop))));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(game) = &mut self.0 {
            or_exit(game.handle(event_loop, &event));
        }
    }
}

fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(1)
    })
}

fn main() -> Result {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
