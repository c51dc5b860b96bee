//! Batches, layers and backdrops. Each effect works in a target cropped to its area, and its result is saved under
//! the hash of all that went into it.

use super::{Action, Canvas, Grid, Picture, Planner, Surface};
use crate::pipeline::Program;
use footlight_paint::{Color, Command, DisplayList, Effect, Mat4, Quality, Rect, Vec2};
use std::ops::Range;

/// The whole pixels of a target of `size` that an effect touches.
pub(super) fn pixels_of(list: &DisplayList, effect: &Effect, size: Vec2) -> Rect {
    let (area, scale) = (list.effect_area(effect), size / list.size);
    Rect::new((area.min * scale).floor(), (area.max * scale).ceil()).intersect(Rect::new(Vec2::ZERO, size))
}

/// Given the commands inside a layer and all after them: where its mask begins, if it has one, and where it ends.
fn split(commands: &[Command], inside: Range<usize>) -> (Option<usize>, usize) {
    let (mut mask, mut depth) = (None, 0);
    for index in inside.clone() {
        match commands[index] {
            Command::BeginLayer { .. } => depth += 1,
            Command::BeginMask if depth == 0 => mask = Some(index),
            Command::EndLayer if depth == 0 => return (mask, index),
            Command::EndLayer => depth -= 1,
            _ => {}
        }
    }
    (mask, inside.end)
}

impl Planner<'_> {
    pub(super) fn commands(&mut self, range: Range<usize>, canvas: Canvas) {
        if self.list.quality == Quality::Low || canvas.depth == DisplayList::MAX_LAYER_DEPTH {
            return self.batches(range, canvas);
        }
        let commands = self.list.commands();
        let mut index = range.start;
        while index < range.end {
            match &commands[index] {
                Command::Backdrop(backdrop) => self.backdrop(index, backdrop, canvas, canvas),
                Command::BeginLayer { layer, backdrop } => {
                    let (mask, end) = split(commands, index + 1..range.end);
                    self.layer(
                        index..mask.unwrap_or(end),
                        mask.map(|mask| mask + 1..end),
                        layer,
                        backdrop.as_ref(),
                        canvas,
                    );
                    index = end;
                }
                _ => self.batches(index..index + 1, canvas),
            }
            index += 1;
        }
    }

    /// Draws only the batches, and of those not the masks'.
    pub(super) fn batches(&mut self, range: Range<usize>, canvas: Canvas) {
        let list = self.list;
        let mut in_mask = false;
        for command in &list.commands()[range] {
            match command {
                Command::Draw { quads, tile } if !in_mask => {
                    let program = if self.is_plain { Program::PlainQuads } else { Program::Quads };
                    let source = Picture { surface: Surface::Tile(*tile), grid: Grid::default() };
                    self.quads(program, quads.clone(), source, Rect::EVERYTHING, canvas);
                }
                Command::BeginMask => in_mask = true,
                Command::EndLayer => in_mask = false,
                _ => {}
            }
        }
    }

    fn quads(&mut self, program: Program, quads: Range<u32>, source: Picture, area: Rect, canvas: Canvas) {
        let grid = canvas.picture.grid;
        let scissor = area.translate(-grid.origin).intersect(Rect::new(Vec2::ZERO, grid.size));
        if !scissor.is_empty() {
            let uniforms = self.uniforms(grid, source.grid, Mat4::IDENTITY, [canvas.opacity, 0.0, 0.0, 0.0]);
            let vertices = quads.start * 6..quads.end * 6;
            self.step(canvas.picture, Action::Draw { program, source: source.surface, uniforms, vertices, scissor });
            self.stats.quads += quads.end - quads.start;
        }
    }

    /// `content` starts with the command that begins the layer.
    fn layer(
        &mut self,
        content: Range<usize>,
        mask: Option<Range<usize>>,
        layer: &Effect,
        backdrop: Option<&Effect>,
        outer: Canvas,
    ) {
        let (begin, depth) = (content.start, outer.depth + 1);
        self.stats.peak_layer_depth = self.stats.peak_layer_depth.max(depth as u32);
        self.effect(self.plan.hashes.layer(begin), layer, outer, |planner, grid| {
            let blank = |planner: &mut Self| Canvas {
                picture: planner.blank(grid, Color::TRANSPARENT),
                under: (Color::TRANSPARENT, None),
                opacity: 1.0,
                depth,
            };
            let inner = blank(planner);
            if let Some(backdrop) = backdrop {
                planner.backdrop(begin, backdrop, outer, inner);
            }
            planner.commands(begin + 1..content.end, inner);
            let filtered = planner.filter(inner.picture, layer);
            let Some(mask) = mask else { return filtered };
            let (masked, alpha) = (planner.at_resolution(filtered, grid), blank(planner));
            planner.batches(mask, alpha);
            planner.cover(Program::Mask, masked, alpha.picture, Mat4::IDENTITY, [0.0; 4]);
            planner.release(alpha.picture);
            masked
        });
    }

    fn backdrop(&mut self, index: usize, backdrop: &Effect, below: Canvas, canvas: Canvas) {
        self.effect(self.plan.hashes.backdrop(index), backdrop, canvas, |planner, grid| {
            let (color, scene) = below.under;
            let picture = planner.blank(grid, color);
            scene.into_iter().chain([below.picture]).for_each(|source| planner.copy(picture, source));
            planner.filter(picture, backdrop)
        });
    }

    /// Shows an effect's result on `canvas`, after making it unless it is saved.
    fn effect(
        &mut self,
        hash: Option<u64>,
        effect: &Effect,
        canvas: Canvas,
        make: impl FnOnce(&mut Self, Grid) -> Picture,
    ) {
        let area = pixels_of(self.list, effect, self.request.size);
        if area.is_empty() {
            return;
        }
        let result = match hash.and_then(|hash| self.pool.saved(hash)) {
            Some((index, picture)) => Picture { surface: Surface::Pooled(index), ..picture },
            None => {
                let picture = make(self, Grid::new(area.min, area.size(), Vec2::ONE));
                self.stats.layers_drawn += 1;
                if let (Some(hash), Surface::Pooled(index)) = (hash, picture.surface) {
                    self.pool.save(index, hash, picture);
                }
                picture
            }
        };
        self.quads(Program::Quads, effect.quad..effect.quad + 1, result, area, canvas);
        self.release(result);
    }
}
