//! Joins a window to a runtime. One layout pixel is one physical pixel, and one `dp` is one logical pixel.

mod cursor;
mod keys;
mod pointer;
mod reader;
mod typing;

use std::sync::Arc;
use std::time::{Duration, Instant};

use footlight::{FrameTime, Input, Modifiers, Runtime, Source, Vec2, Wake};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// Frames may come this much sooner than the monitor's period, so that vsync sets the pace wherever it works.
const EARLIEST: f64 = 0.9;

/// Carries a window's events to a [`Runtime`], and its cursor, caret and screen readers' tree back.
///
/// ```no_run
/// # use footlight_desktop::{Bridge, footlight, winit};
/// # use winit::{event::WindowEvent, event_loop::ActiveEventLoop};
/// # fn each(bridge: &mut Bridge, ui: &mut footlight::Runtime, event: WindowEvent, event_loop: &ActiveEventLoop) {
/// # let files = footlight::project::MemoryFiles::default();
/// // For each of the window's events:
/// if !bridge.forward(ui, &event) {
///     // It is the game's.
/// }
///
/// // For each frame:
/// bridge.begin_frame(ui);
/// ui.complete_frame();
/// bridge.update_window(ui, event_loop, &files);
/// # }
/// ```
pub struct Bridge {
    window: Arc<Window>,
    origin: Instant,
    last_frame: Instant,
    frame_interval: Duration,
    is_occluded: bool,
    is_visible: bool,
    modifiers: Modifiers,
    pointers: pointer::Pointers,
    typing: typing::Typing,
    cursors: cursor::Cursors,
    reader: Option<reader::Reader>,
}

impl Bridge {
    /// Gives `ui` the size and the scale of `window`, connects that to screen readers, and shows it.
    ///
    /// Create the window with `with_visible(false)`: one that shows already can no longer be connected.
    pub fn new(window: Arc<Window>, event_loop: &ActiveEventLoop, ui: &mut Runtime) -> Self {
        let reader = reader::Reader::new(event_loop, &window);
        window.set_visible(true);
        let now = Instant::now();
        let mut bridge = Self {
            frame_interval: frame_interval(&window),
            window,
            origin: now,
            last_frame: now,
            is_occluded: false,
            is_visible: true,
            modifiers: Modifiers::empty(),
            pointers: Default::default(),
            typing: Default::default(),
            cursors: Default::default(),
            reader,
        };
        bridge.adopt(ui);
        bridge
    }

    /// Goes on with another runtime in the same window.
    pub fn adopt(&mut self, ui: &mut Runtime) {
        self.cursors.forget_images();
        self.reader.iter_mut().for_each(reader::Reader::start_over);
        _ = ui.set_dp_ratio(self.window.scale_factor() as f32);
        self.follow_size(ui);
        self.follow_visibility(ui);
    }

    /// Hands over one of the window's events, and says whether the UI consumed it. If not, it is the game's.
    pub fn forward(&mut self, ui: &mut Runtime, event: &WindowEvent) -> bool {
        let seconds = self.seconds();
        self.reader.iter_mut().for_each(|reader| reader.forward(&self.window, event));
        match event {
            // A synthetic key was pressed in another window, as the Tab of Alt+Tab is.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return self.typing.key(ui, &keys::Stroke::new(event, self.modifiers), seconds);
            }
            WindowEvent::Ime(event) => return typing::compose(ui, event, seconds),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = keys::modifiers(modifiers.state()),
            WindowEvent::Focused(false) => _ = ui.input(Input::WindowBlur, seconds),
            WindowEvent::Resized(_) => self.follow_size(ui),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => _ = ui.set_dp_ratio(*scale_factor as f32),
            WindowEvent::Moved(_) => self.frame_interval = frame_interval(&self.window),
            WindowEvent::Occluded(true) => self.is_occluded = true,
            // A new window's surface can refuse a frame as occluded before winit has said that it is.
            WindowEvent::Occluded(false) => {
                self.is_occluded = false;
                self.window.request_redraw();
            }
            _ => {}
        }
        // winit has no event for minimising or restoring: these come with it.
        if !self.is_visible
            || matches!(event, WindowEvent::Focused(_) | WindowEvent::Occluded(_) | WindowEvent::Resized(_))
        {
            self.follow_visibility(ui);
        }
        self.pointers.translate(event, self.modifiers).is_some_and(|input| ui.input(input, seconds))
    }

    /// Hands over what [`watch_gamepads`](crate::watch_gamepads) gave, and says whether the UI consumed it. A gamepad
    /// belongs to no window, so it is ignored while this one lacks the focus.
    pub fn forward_gamepad(&self, ui: &mut Runtime, input: Input) -> bool {
        self.window.has_focus() && ui.input(input, self.seconds())
    }

    /// Starts a frame at the real time. While the window is minimised or covered, none passes.
    pub fn begin_frame(&mut self, ui: &mut Runtime) {
        self.follow_visibility(ui);
        self.last_frame = Instant::now();
        ui.begin_frame(FrameTime::Real((self.last_frame - self.origin).as_secs_f64()));
    }

    /// Shows the UI's cursor, and puts the input method at its caret. A cursor's picture is read from `files`.
    ///
    /// Also does what screen readers have asked for, so handlers may run, and tells them what has changed.
    pub fn update_window(&mut self, ui: &mut Runtime, event_loop: &ActiveEventLoop, files: &dyn Source) {
        self.reader.iter_mut().for_each(|reader| reader.exchange(ui, &self.window));
        self.typing.follow_caret(ui, &self.window);
        self.cursors.show(ui.cursor(), &self.window, event_loop, files);
    }

    /// When the next frame is due, for a loop that sleeps. `None` is not before another event.
    pub fn next_frame(&self, ui: &Runtime) -> Option<Instant> {
        let wait = match ui.next_wake() {
            _ if !self.is_visible => return None,
            Wake::Never => return None,
            Wake::NextFrame => Duration::ZERO,
            Wake::After(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        };
        self.last_frame.checked_add(wait.max(self.frame_interval))
    }

    /// Whether screen readers can reach the window, which they can't if it showed before [`new`](Self::new).
    pub fn reaches_screen_readers(&self) -> bool {
        self.reader.is_some()
    }

    /// Whether anything drawn could be seen.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    fn seconds(&self) -> f64 {
        self.origin.elapsed().as_secs_f64()
    }

    /// Windows gives a minimised window no area. The layout keeps its own, and with it what is scrolled.
    fn follow_size(&self, ui: &mut Runtime) {
        let size = Vec2::from_array(self.window.inner_size().into());
        if size.min_element() > 0.0 {
            _ = ui.set_size(size.min(Vec2::splat(footlight::MAX_SIZE)));
        }
    }

    fn follow_visibility(&mut self, ui: &mut Runtime) {
        let is_visible = !self.is_occluded && self.window.is_minimized() != Some(true);
        if is_visible && !self.is_visible {
            self.window.request_redraw();
        }
        self.is_visible = is_visible;
        ui.set_window_visible(is_visible);
    }
}

fn frame_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs_f64(EARLIEST * 1000.0 / f64::from(millihertz.filter(|&rate| rate > 0).unwrap_or(60_000)))
}
