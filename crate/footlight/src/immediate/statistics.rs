//! The statistics overlay.
//!
//! Its figures are renewed four times a second: so they can be read, and the overlay adds little to what it measures.

use std::fmt;

use footlight_immediate::{Align, Font, Part, Spacing, StyleChange, Ui, Window, WindowStatus};
use footlight_paint::{Color, Rect};
use web_time::Instant;

use crate::documents::Documents;
use crate::{FrameStats, Input, Key, Runtime};

const NAME: &str = "footlight-statistics";
const WIDTH: f32 = 290.0;
const HEIGHT: f32 = 600.0;
const MARGIN: f32 = 12.0;
const SPACING: Spacing = Spacing { padding: 12.0, gap: 1.0, row_height: 20.0, indent: 16.0 };
const LINE: f32 = 16.0;
const DIM: Color = Color::rgb(154, 162, 184);

const CHART_FRAMES: usize = 120;
/// The seconds of presentation time between renewals.
const PERIOD: f64 = 0.25;
const PHASES: [&str; 5] = ["Bindings", "Animation", "Style", "Layout", "Paint"];
const PASSES: [&str; 5] = ["Backdrop copy", "UI", "Composite", "Offscreen copy", "Overlay"];

/// What a renderer says of the last frame that it drew.
#[derive(Clone, Copy, Default)]
struct Drawn {
    draw_calls: u32,
    quads: u32,
    uploads: u32,
    upload_bytes: u64,
    textures: u32,
    texture_bytes: u64,
    cpu_ms: Option<[f64; 5]>,
    gpu_ms: Option<[f64; 5]>,
}

/// What was measured over one period.
#[derive(Clone, Copy)]
struct Figures {
    /// The milliseconds between frames, oldest first.
    frame_ms: [f32; CHART_FRAMES],
    frames: u32,
    /// Summed over the frames.
    phase_ms: [f64; 5],
    drawn: Drawn,
    list_bytes: usize,
}

pub(super) struct Statistics {
    shown: Figures,
    gathered: Figures,
    last_frame: Option<Instant>,
    next_renewal: f64,
}

impl Statistics {
    fn new() -> Self {
        let frame_ms = [f32::NAN; CHART_FRAMES];
        let none = Figures { frame_ms, frames: 0, phase_ms: [0.0; 5], drawn: Drawn::default(), list_bytes: 0 };
        Self { shown: none, gathered: none, last_frame: None, next_renewal: 0.0 }
    }

    fn gather(&mut self, frame: FrameStats, list_bytes: usize, time: f64) {
        let (figures, now) = (&mut self.gathered, Instant::now());
        figures.frame_ms.rotate_left(1);
        let interval = self.last_frame.replace(now).map(|last| (now - last).as_secs_f32() * 1000.0);
        figures.frame_ms[CHART_FRAMES - 1] = interval.unwrap_or(f32::NAN);
        let phases = [frame.binding_ms, frame.animation_ms, frame.style_ms, frame.layout_ms, frame.paint_ms];
        figures.phase_ms.iter_mut().zip(phases).for_each(|(sum, ms)| *sum += ms);
        figures.frames += 1;
        if time >= self.next_renewal {
            self.shown = Figures { list_bytes, ..*figures };
            (figures.frames, figures.phase_ms, self.next_renewal) = (0, [0.0; 5], time + PERIOD);
        }
    }
}

/// The statistics overlay.
impl Runtime {
    /// Shows or hides a window with a frame-time chart, the time of each phase and pass, draw calls, uploads, memory,
    /// the running timeline and the screen stack.
    pub fn show_statistics(&mut self, shown: bool) {
        if shown != self.shows_statistics() {
            self.windows.statistics = shown.then(|| Box::new(Statistics::new()));
        }
    }

    /// Whether it shows. A host then has its renderer time the passes.
    pub fn shows_statistics(&self) -> bool {
        self.windows.statistics.is_some()
    }

    /// Has a key, with no modifier, show and hide the overlay. Nothing else then hears of its presses.
    pub fn set_statistics_key(&mut self, key: Option<Key>) {
        self.windows.statistics_key = key;
    }

    /// Tells the overlay what a frame cost the renderer.
    #[cfg(feature = "gpu")]
    pub fn report_render_stats(&mut self, stats: &footlight_gpu::RenderStats) {
        let footlight_gpu::RenderStats { draw_calls, quads, uploads, upload_bytes, textures, texture_bytes, .. } =
            *stats;
        let [cpu_ms, gpu_ms] = [stats.cpu_ms, stats.gpu_ms]
            .map(|times| times.map(|ms| [ms.backdrop_copy, ms.ui, ms.composite, ms.offscreen_copy, ms.overlay]));
        if let Some(statistics) = &mut self.windows.statistics {
            statistics.gathered.drawn =
                Drawn { draw_calls, quads, uploads, upload_bytes, textures, texture_bytes, cpu_ms, gpu_ms };
        }
    }

    /// Says whether the event was the overlay's key.
    pub(crate) fn toggle_statistics(&mut self, event: &Input) -> bool {
        let &Input::KeyDown { key, modifiers, repeat } = event else { return false };
        let is_its_key = Some(key) == self.windows.statistics_key && modifiers.is_empty();
        self.show_statistics(self.shows_statistics() ^ (is_its_key && !repeat));
        is_its_key
    }

    pub(super) fn draw_statistics(&mut self) {
        let (frame, environment) = (self.stats(), self.window_environment());
        let (Some(statistics), list) = (&mut self.windows.statistics, self.view.scene.display_list()) else { return };
        let list_bytes = size_of_val(list.primitives().storage()) + size_of_val(list.order().storage());
        statistics.gather(frame, list_bytes, environment.time);

        let screen = environment.viewport / environment.dp_ratio;
        let rect = Rect::from_xywh(screen.x - WIDTH - MARGIN, MARGIN, WIDTH, HEIGHT.min(screen.y - 2.0 * MARGIN));
        let window = Window::new(NAME, rect).title("Statistics");
        let mut windows = self.windows.context.get_or_insert_default().frame(&self.view.fonts, environment);
        // The game may have left a window open.
        windows.end_window().ok();
        windows.push_style(StyleChange::Spacing(SPACING));
        if windows.window(window, |ui| draw(ui, &statistics.shown, &self.documents)) == Ok(WindowStatus::Closed) {
            windows.set_window_status(NAME, WindowStatus::Open).ok();
            self.windows.statistics = None;
        }
    }
}

fn draw(ui: &mut Ui, figures: &Figures, documents: &Documents) {
    ui.push_style(StyleChange::Font(Font { size: 12.0, ..ui.style().font }));
    draw_frame_times(ui, figures);
    section(ui, "Phases, per frame", |ui| {
        for (phase, sum) in PHASES.into_iter().zip(figures.phase_ms) {
            line(ui, phase, format_args!("{:.2} ms", sum / f64::from(figures.frames.max(1))));
        }
    });
    let drawn = figures.drawn;
    section(ui, "Passes, CPU / GPU", |ui| {
        for (index, pass) in PASSES.into_iter().enumerate() {
            match (drawn.cpu_ms, drawn.gpu_ms) {
                (Some(cpu), Some(gpu)) => line(ui, pass, format_args!("{:.2} / {:.2} ms", cpu[index], gpu[index])),
                (Some(cpu), None) => line(ui, pass, format_args!("{:.2} ms / -", cpu[index])),
                (None, _) => line(ui, pass, format_args!("-")),
            }
        }
    });
    section(ui, "Last frame drawn", |ui| {
        line(ui, "Draw calls", format_args!("{}", drawn.draw_calls));
        line(ui, "Quads", format_args!("{}", drawn.quads));
        line(ui, "Uploads", format_args!("{}, {}", drawn.uploads, Bytes(drawn.upload_bytes)));
    });
    section(ui, "Memory", |ui| {
        line(ui, "Textures", format_args!("{}, {}", drawn.textures, Bytes(drawn.texture_bytes)));
        line(ui, "Display list", format_args!("{}", Bytes(figures.list_bytes as u64)));
        #[cfg(target_arch = "wasm32")]
        line(ui, "Wasm memory", format_args!("{}", Bytes(core::arch::wasm32::memory_size::<0>() as u64 * 65536)));
    });
    section(ui, "Motion", |ui| draw_directors(ui, documents));
}

fn draw_frame_times(ui: &mut Ui, figures: &Figures) {
    let known = || figures.frame_ms.iter().copied().filter(|ms| ms.is_finite());
    let (mean, worst) =
        (known().fold(0.0, |sum, ms| sum + ms) / known().count().max(1) as f32, known().fold(0.0, f32::max));
    ui.row_ratios(22.0, &[0.3, 0.7]);
    ui.styled(StyleChange::Font(Font { size: 16.0, weight: 700, ..ui.style().font }), |ui| {
        ui.label_with(Align::Left, format_args!("{:.0} fps", if mean > 0.0 { 1000.0 / mean } else { 0.0 }));
    });
    ui.label_with(Align::Right, format_args!("{mean:.1} ms, worst {worst:.1} ms"));
    ui.row_dynamic(4.0, 1);
    ui.space();
    ui.row_dynamic(56.0, 1);
    ui.chart(&figures.frame_ms, Some(0.0..=worst.max(2.0 * mean)));
}

fn draw_directors(ui: &mut Ui, documents: &Documents) {
    let mut directors = documents.iter().filter_map(|each| Some(&each.direction.as_ref()?.director)).peekable();
    if directors.peek().is_none() {
        line(ui, "Timeline", format_args!("no director"));
    }
    for director in directors {
        match director.running_timeline() {
            Some((name, progress)) => line(ui, "Timeline", format_args!("{name}, {:.0}%", progress * 100.0)),
            None => line(ui, "Timeline", format_args!("none")),
        }
        for (depth, screen) in director.stack().enumerate() {
            line(ui, if depth == 0 { "Screens" } else { "" }, format_args!("{screen}"));
        }
    }
}

fn section(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    ui.row_dynamic(3.0, 1);
    ui.space();
    let bold = StyleChange::Font(Font { weight: 700, ..ui.style().font });
    if ui.styled(bold, |ui| ui.begin_tree(title, true)) {
        ui.row_ratios(LINE, &[0.42, 0.58]);
        content(ui);
        ui.end_tree().ok();
    }
}

fn line(ui: &mut Ui, name: &str, value: fmt::Arguments) {
    let mut dimmed = ui.style()[Part::Window].clone();
    dimmed.text = DIM;
    ui.styled(StyleChange::Look(Part::Window, dimmed), |ui| ui.label(name));
    ui.label_with(Align::Right, value);
}

struct Bytes(u64);

impl fmt::Display for Bytes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            bytes @ ..1024 => write!(out, "{bytes} B"),
            bytes @ ..0x10_0000 => write!(out, "{:.1} KiB", bytes as f64 / 1024.0),
            bytes => write!(out, "{:.1} MiB", bytes as f64 / f64::from(0x10_0000)),
        }
    }
}
