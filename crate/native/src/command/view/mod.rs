//! The `view` command: a window's loop. It runs a frame only when one is due, and otherwise blocks.

mod preview;
mod project;
mod swapchain;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use footlight::{Input, Runtime, Value, json};
use footlight_desktop::{Bridge, watch_gamepads};
use footlight_gpu::RenderStats;
use preview::Preview;
use project::Project;
use swapchain::Swapchain;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use crate::graphics::{Graphics, print_line};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// An editor saves in several steps, so files are read once they have been left alone this long.
const SETTLE: Duration = Duration::from_millis(100);

/// What other threads wake the loop with.
enum Message {
    Gamepad(Input),
    Changed(Vec<PathBuf>),
}

pub fn run(folder: &Path, document: Option<String>, graphics: Graphics) -> Result {
    let project = Project::open(folder)?;
    let preview = Preview::open(project.clone(), document.unwrap_or_default())?;
    let event_loop = EventLoop::with_user_event().build().map_err(|error| format!("can't open a window: {error}"))?;

    let (pads, files) = (event_loop.create_proxy(), event_loop.create_proxy());
    watch_gamepads(move |input| _ = pads.send_event(Message::Gamepad(input)));
    let _watcher = project
        .watch(move |paths| _ = files.send_event(Message::Changed(paths)))
        .inspect_err(|error| eprintln!("warning: changed files will not be noticed, so press F5 to reload: {error}"));

    let mut app = App { graphics, unshown: Some(preview), viewer: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

/// winit gives a window only once its loop runs, and takes no errors back.
struct App {
    graphics: Graphics,
    unshown: Option<Preview>,
    viewer: Option<Viewer>,
    outcome: Result,
}

impl App {
    fn with_viewer(&mut self, event_loop: &ActiveEventLoop, act: impl FnOnce(&mut Viewer) -> Result) {
        if let Some(Err(error)) = self.viewer.as_mut().map(act) {
            self.fail(event_loop, error);
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Box<dyn Error>) {
        (self.viewer, self.outcome) = (None, Err(error));
        event_loop.exit();
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.unshown.take().map(|preview| Viewer::open(event_loop, preview, self.graphics)) {
            Some(Ok(viewer)) => self.viewer = Some(viewer),
            Some(Err(error)) => self.fail(event_loop, error),
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            self.viewer = None;
            event_loop.exit();
        }
        self.with_viewer(event_loop, |viewer| viewer.handle(&event));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        let Some(Viewer { bridge, preview, reload_at, .. }) = &mut self.viewer else { return };
        match message {
            Message::Gamepad(input) => _ = bridge.forward_gamepad(&mut preview.ui, input),
            Message::Changed(paths) if preview.notice(&paths) => *reload_at = Some(Instant::now() + SETTLE),
            Message::Changed(_) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_viewer(event_loop, |viewer| viewer.do_what_is_due(event_loop));
    }
}

struct Viewer {
    window: Arc<Window>,
    swapchain: Swapchain,
    bridge: Bridge,
    preview: Preview,
    reload_at: Option<Instant>,
    prints_stats: bool,
}

impl Viewer {
    fn open(event_loop: &ActiveEventLoop, mut preview: Preview, graphics: Graphics) -> Result<Self> {
        let size = LogicalSize::new(1280, 720);
        let attributes = Window::default_attributes().with_title(preview.title()).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes.with_visible(false))?);
        let swapchain = Swapchain::open(window.clone(), graphics)?;
        let bridge = Bridge::new(window.clone(), event_loop, &mut preview.ui);
        window.request_redraw();
        Ok(Self { window, swapchain, bridge, preview, reload_at: None, prints_stats: graphics.render_stats })
    }

    fn handle(&mut self, event: &WindowEvent) -> Result {
        self.bridge.forward(&mut self.preview.ui, event);
        match event {
            WindowEvent::RedrawRequested => return self.frame(true),
            WindowEvent::Resized(_) => self.window.request_redraw(),
            WindowEvent::KeyboardInput {
                event:
                    KeyEvent { logical_key: Key::Named(NamedKey::F5), state: ElementState::Pressed, repeat: false, .. },
                is_synthetic: false,
                ..
            } => {
                self.preview.discard();
                self.reload_at = Some(Instant::now());
            }
            _ => {}
        }
        Ok(())
    }

    fn do_what_is_due(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let now = Instant::now();
        if self.reload_at.take_if(|time| *time <= now).is_some() {
            self.preview.reload();
            self.bridge.adopt(&mut self.preview.ui);
            self.window.set_title(&self.preview.title());
            self.window.request_redraw();
        } else if self.bridge.next_frame(&self.preview.ui).is_some_and(|time| time <= now) {
            self.frame(false)?;
        }
        self.bridge.update_window(&mut self.preview.ui, event_loop, &self.preview.project);
        self.preview.print_messages();
        let due = self.bridge.next_frame(&self.preview.ui).into_iter().chain(self.reload_at).min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        Ok(())
    }

    fn frame(&mut self, is_exposed: bool) -> Result {
        let ui = &mut self.preview.ui;
        self.bridge.begin_frame(ui);
        let must_draw = (ui.complete_frame() || is_exposed) && self.bridge.is_visible();
        let is_timed = self.prints_stats || ui.shows_statistics();
        if must_draw && let Some(drawn) = self.swapchain.draw(ui.display_list_mut(), is_timed)? {
            ui.report_render_stats(&drawn);
            if self.prints_stats {
                print_line(&statistics(ui, drawn));
            }
        }
        Ok(())
    }
}

/// The fields of `getRenderStats()`, and the frame's time.
fn statistics(ui: &Runtime, drawn: RenderStats) -> Value {
    let mut line = json!(ui.stats());
    if let (Value::Object(line), Value::Object(drawn)) = (&mut line, json!(drawn)) {
        line.extend(drawn);
    }
    let unsupported = ui.stats().unsupported_feature_requests + drawn.unsupported_feature_requests as usize;
    line["unsupportedFeatureRequests"] = unsupported.into();
    line["presentationTime"] = ui.presentation_time().into();
    line
}
