//! Turns a display list's commands into steps, each one draw to one target. No wgpu command is recorded here.
//!
//! A plain UI is one step, straight to the host's target. The UI gets a texture of its own only for a backdrop, a
//! transition or an offscreen copy, and is then composited over the scene, which is never changed otherwise.

mod filters;
mod hashes;
mod layers;

use crate::owned::FORMAT;
use crate::pipeline::{Pipelines, Program};
use crate::pool::Pool;
use crate::{Pass, RenderStats};
use bytemuck::{Pod, Zeroable};
use footlight_paint::{Color, Command, DisplayList, Mat4, Quality, Rect, Table, Vec2};
use std::ops::Range;

/// What a step draws to, or samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// The host's target. Sampled, it is the scene.
    Target,
    OffscreenCopy,
    Pooled(usize),
    /// One of the atlas's tiles, or none of them.
    Tile(Option<u32>),
}

/// Where a texture's texels lie on the target. Its texture may be larger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Grid {
    pub origin: Vec2,
    pub size: Vec2,
    /// The target's pixels in one texel.
    pub scale: Vec2,
    padding: Vec2,
}

impl Grid {
    fn new(origin: Vec2, size: Vec2, scale: Vec2) -> Self {
        Self { origin, size, scale, padding: Vec2::ZERO }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub surface: Surface,
    pub grid: Grid,
}

/// The shader's `Frame`, padded to the alignment of a dynamic offset.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Uniforms {
    layout_size: Vec2,
    pixel: Vec2,
    canvas: Grid,
    source: Grid,
    color: Mat4,
    arguments: [f32; 4],
    padding: [f32; 24],
}

pub(crate) struct Step {
    pub pass: Pass,
    pub canvas: Picture,
    pub action: Action,
}

pub(crate) enum Action {
    Clear(Color),
    Draw {
        program: Program,
        source: Surface,
        uniforms: u32,
        vertices: Range<u32>,
        scissor: Rect,
    },
    /// Copies the host's target, which cannot be sampled.
    CopyScene,
}

/// What lies under the UI.
#[derive(Clone, Copy)]
pub(crate) enum Scene {
    Color(Color),
    Sampled,
    /// In a target of this format that can only be copied from.
    Copied(wgpu::TextureFormat),
    Unreadable,
}

/// What a frame is asked for.
pub(crate) struct Request {
    pub size: Vec2,
    pub scene: Scene,
    pub copy_size: Option<Vec2>,
    pub draws_ui: bool,
}

/// Kept from frame to frame for its memory, and so that uniforms that stay the same are not uploaded.
#[derive(Default)]
pub(crate) struct Plan {
    pub steps: Vec<Step>,
    pub uniforms: Table<Uniforms>,
    hashes: hashes::Hashes,
}

pub(crate) struct Planner<'a> {
    pub plan: &'a mut Plan,
    pub pool: &'a mut Pool,
    pub device: &'a wgpu::Device,
    pub pipelines: &'a Pipelines,
    pub list: &'a DisplayList,
    pub request: &'a Request,
    pub stats: &'a mut RenderStats,
    pub is_plain: bool,
    /// That of the next step.
    pub pass: Pass,
}

/// Where quads are being drawn.
#[derive(Clone, Copy)]
struct Canvas {
    picture: Picture,
    /// What shows through it to a backdrop: a colour, and over that the host's scene.
    under: (Color, Option<Picture>),
    opacity: f32,
    depth: usize,
}

impl Planner<'_> {
    /// `keeps_layers` says that layers saved by the last frame were drawn from this list's textures.
    pub fn run(mut self, keeps_layers: bool) {
        let Self { list, request, .. } = self;
        self.plan.steps.clear();
        self.plan.uniforms.clear();
        let commands = if request.draws_ui { list.commands() } else { &[] };
        let overlay = commands.iter().position(|command| *command == Command::BeginOverlay).unwrap_or(commands.len());
        let progress = list.transition.map_or(1.0, |transition| transition.progress);
        let documents = if progress > 0.0 { 0..overlay } else { 0..0 };
        let is_high = list.quality == Quality::High;

        let has_backdrop =
            self.plan.hashes.compute(list, if is_high { &commands[documents.clone()] } else { &[] }, request);
        self.pool.begin(|hash| keeps_layers && self.plan.hashes.contains(hash));
        let target = Picture { surface: Surface::Target, grid: Grid::new(Vec2::ZERO, request.size, Vec2::ONE) };
        let direct = Canvas { picture: target, under: (Color::TRANSPARENT, None), opacity: 1.0, depth: 0 };
        if request.copy_size.is_some() || has_backdrop || is_high && progress < 1.0 && !documents.is_empty() {
            self.composite(documents, target, has_backdrop);
        } else {
            self.clear_target(target);
            self.commands(documents, Canvas { opacity: progress.min(1.0), ..direct });
        }
        self.pass = Pass::Overlay;
        self.batches(overlay..commands.len(), direct);
    }

    fn composite(&mut self, documents: Range<usize>, target: Picture, has_backdrop: bool) {
        let Self { list, request, .. } = *self;
        let needs_scene = has_backdrop || request.copy_size.is_some();
        let under = if needs_scene { self.scene(target) } else { (Color::TRANSPARENT, None) };
        self.pass = Pass::Ui;
        let ui = (!documents.is_empty()).then(|| {
            let picture = self.blank(target.grid, Color::TRANSPARENT);
            self.commands(documents, Canvas { picture, under, opacity: 1.0, depth: 0 });
            picture
        });
        let (reveal, progress) = match list.transition.filter(|transition| transition.progress < 1.0) {
            Some(transition) if list.quality == Quality::High => (transition.reveal as u8, transition.progress),
            transition => (0, transition.map_or(1.0, |transition| transition.progress)),
        };
        let show_ui = |planner: &mut Self, canvas| {
            if let Some(ui) = ui {
                planner.cover(Program::Reveal, canvas, ui, Mat4::IDENTITY, [f32::from(reveal), progress, 0.0, 0.0]);
            }
        };
        // The copy comes first, while the target still holds the scene alone.
        if let Some(size) = request.copy_size {
            self.pass = Pass::OffscreenCopy;
            let copy =
                Picture { surface: Surface::OffscreenCopy, grid: Grid::new(Vec2::ZERO, size, request.size / size) };
            self.step(copy, Action::Clear(under.0));
            under.1.into_iter().for_each(|scene| self.copy(copy, scene));
            show_ui(self, copy);
        }
        if request.draws_ui {
            self.pass = Pass::Composite;
            self.clear_target(target);
            show_ui(self, target);
        }
    }

    fn scene(&mut self, target: Picture) -> (Color, Option<Picture>) {
        let picture = match self.request.scene {
            Scene::Color(color) => return (color, None),
            Scene::Sampled => Some(target),
            Scene::Copied(format) => {
                let size = target.grid.size.as_uvec2().into();
                let copy = Picture {
                    surface: Surface::Pooled(self.pool.lend(self.device, self.pipelines, size, format)),
                    ..target
                };
                self.pass = Pass::BackdropCopy;
                self.step(copy, Action::CopyScene);
                Some(copy)
            }
            Scene::Unreadable => {
                self.stats.unsupported_feature_requests += 1;
                None
            }
        };
        (Color::TRANSPARENT, picture)
    }

    fn clear_target(&mut self, target: Picture) {
        if let Scene::Color(color) = self.request.scene {
            self.step(target, Action::Clear(color));
        }
    }

    fn step(&mut self, canvas: Picture, action: Action) {
        self.plan.steps.push(Step { pass: self.pass, canvas, action });
    }

    /// A pooled target, cleared.
    fn blank(&mut self, grid: Grid, color: Color) -> Picture {
        let index = self.pool.lend(self.device, self.pipelines, grid.size.as_uvec2().into(), FORMAT);
        let picture = Picture { surface: Surface::Pooled(index), grid };
        self.step(picture, Action::Clear(color));
        picture
    }

    fn release(&mut self, picture: Picture) {
        if let Surface::Pooled(index) = picture.surface {
            self.pool.release(index);
        }
    }

    fn uniforms(&mut self, canvas: Grid, source: Grid, color: Mat4, arguments: [f32; 4]) -> u32 {
        let (layout_size, pixel) = (self.list.size, self.list.size / self.request.size);
        let uniforms = Uniforms { layout_size, pixel, canvas, source, color, arguments, padding: [0.0; 24] };
        let rows = &mut self.plan.uniforms;
        if rows.last() == Some(&uniforms) { rows.len() as u32 - 1 } else { rows.push(uniforms) }
    }

    /// Runs a program over all of `canvas`.
    fn cover(&mut self, program: Program, canvas: Picture, source: Picture, color: Mat4, arguments: [f32; 4]) {
        let uniforms = self.uniforms(canvas.grid, source.grid, color, arguments);
        let scissor = Rect::new(Vec2::ZERO, canvas.grid.size);
        self.step(canvas, Action::Draw { program, source: source.surface, uniforms, vertices: 0..3, scissor });
    }

    fn copy(&mut self, canvas: Picture, source: Picture) {
        self.cover(Program::Recolor, canvas, source, Mat4::IDENTITY, [0.0; 4]);
    }
}
