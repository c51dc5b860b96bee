//! From commands to the display list's overlay.
//!
//! A window's primitives are written again only if its commands changed, and the overlay's order only if a window
//! did or the documents dropped it. The list's tables in turn upload only the rows that differ.

use footlight_paint::{
    BoxShape, Clip, Color, Corners, DisplayList, Edges, Mat4, Placement, Primitive, Rect, Span, Vec2, Vec4,
};
use footlight_text::{FontId, FontMetrics, Fonts, Spread};

use crate::drawing::{Command, Drawing};
use crate::window::Stack;
use crate::{Align, Font, WindowId};

/// Primitives that share a scissor and a transform.
#[derive(Default)]
struct Run {
    span: Span,
    scissor: Rect,
    /// A slanted line is a box along the x axis, turned to a direction and moved to an origin.
    slant: Option<(Vec2, Vec2)>,
}

/// One window's part of the display list.
#[derive(Default)]
pub(crate) struct Picture {
    runs: Vec<Run>,
    pub is_stale: bool,
}

#[derive(Default)]
pub(crate) struct Painter {
    /// What every picture depends on: the generations of the atlas and the fonts, and the dp ratio.
    basis: (u32, u32, f32),
    order: Vec<WindowId>,
    /// Kept for its memory.
    primitives: Vec<Primitive>,
}

impl Painter {
    pub fn paint(&mut self, windows: &mut Stack, list: &mut DisplayList, fonts: &Fonts, scale: f32) -> bool {
        let basis = (list.atlas.generation(), fonts.generation(), scale);
        let is_all_stale = std::mem::replace(&mut self.basis, basis) != basis;
        let mut changed = !windows.shown().eq(self.order.iter().copied());
        for window in windows.all_mut() {
            if std::mem::take(&mut window.picture.is_stale) || is_all_stale {
                let (runs, primitives) = (&mut window.picture.runs, &mut self.primitives);
                let mut writer =
                    Writer { list, fonts, scale, runs, primitives, used: 0, scissor: Rect::ZERO, face: None };
                window.shown_drawings.iter().for_each(|drawing| writer.drawing(drawing));
                writer.finish();
                changed = true;
            }
        }
        if is_all_stale {
            list.atlas.fit_budget();
        }
        if changed || !self.order.is_empty() && !list.has_overlay() {
            self.order.clear();
            self.order.extend(windows.shown());
            list.remove_overlay();
            if !self.order.is_empty() {
                list.begin_overlay();
            }
            self.order.iter().for_each(|&window| draw(&windows.get(window).picture, list));
        }
        changed
    }
}

fn draw(picture: &Picture, list: &mut DisplayList) {
    let mut clip = 0;
    for run in &picture.runs {
        if list.clips[clip as usize].rect != run.scissor {
            clip = list.clips.push(Clip { rect: run.scissor, ..Clip::NONE });
        }
        let transform = run.slant.map_or(0, |(origin, direction)| {
            let [x, y] = [direction, direction.perp()].map(|axis| axis.extend(0.0).extend(0.0));
            list.transforms.push(Mat4::from_cols(x, y, Vec4::Z, origin.extend(0.0).extend(1.0)))
        });
        list.draw(&run.span, Placement { clip, transform, ..Placement::default() });
    }
}

struct Writer<'a> {
    list: &'a mut DisplayList,
    fonts: &'a Fonts,
    scale: f32,
    runs: &'a mut Vec<Run>,
    /// How many of the runs are written; the rest are the last frame's.
    used: usize,
    primitives: &'a mut Vec<Primitive>,
    scissor: Rect,
    /// The font that was used last.
    face: Option<(Font, FontId, FontMetrics)>,
}

impl Writer<'_> {
    fn drawing(&mut self, drawing: &Drawing) {
        for command in &drawing.commands {
            match *command {
                Command::Scissor(scissor) => {
                    self.end_run(None);
                    self.scissor = self.snap(scissor);
                }
                Command::Box { rect, color, border, radii } => {
                    self.boxed(self.snap(rect), color, border, radii.map(|radius| radius * self.scale));
                }
                Command::Line { from, to, width, color } => {
                    self.line(from * self.scale, to * self.scale, width * self.scale, color);
                }
                Command::Text { rect, align, font, color, ref bytes } => {
                    self.text(
                        self.snap(rect),
                        align,
                        font,
                        color,
                        &drawing.text[bytes.start as usize..bytes.end as usize],
                    );
                }
                Command::Image { rect, ref image } => {
                    let (rect, source) = (self.snap(rect), Rect::new(Vec2::ZERO, image.size()));
                    self.primitives.extend(Primitive::image(rect, self.list.atlas.image(image), source, Color::WHITE));
                }
            }
        }
    }

    fn finish(mut self) {
        self.end_run(None);
        for mut run in self.runs.drain(self.used..) {
            self.list.store(&mut run.span, &[]);
        }
    }

    fn snap(&self, rect: Rect) -> Rect {
        Rect::new((rect.min * self.scale + 0.5).floor(), (rect.max * self.scale + 0.5).floor())
    }

    fn end_run(&mut self, slant: Option<(Vec2, Vec2)>) {
        if self.primitives.is_empty() {
            return;
        }
        if self.used == self.runs.len() {
            self.runs.push(Run::default());
        }
        let run = &mut self.runs[self.used];
        (run.scissor, run.slant) = (self.scissor, slant);
        self.list.store(&mut run.span, self.primitives);
        self.primitives.clear();
        self.used += 1;
    }

    fn boxed(&mut self, rect: Rect, background: Color, border: Color, radii: Corners<f32>) {
        let radii = radii.map(|radius| radius.max(0.0).min(rect.size().min_element() / 2.0));
        let width = if border.is_transparent() { 0.0 } else { self.scale.floor().max(1.0) };
        let shape = BoxShape { background, radii, border: Edges::all(width), border_colors: Edges::all(border) };
        if !rect.is_empty() {
            self.primitives.push(Primitive::boxed(rect, shape));
        }
    }

    /// Its ends are round, so that lines join without a notch.
    fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let (direction, length) = (to - from).normalize_and_length();
        let rect = Rect::from_xywh(0.0, 0.0, length, 0.0).expand(width / 2.0);
        self.end_run(None);
        self.boxed(rect, color, Color::TRANSPARENT, Corners::all(width));
        self.end_run(Some((from, direction)));
    }

    fn text(&mut self, rect: Rect, align: Align, font: Font, color: Color, mut text: &str) {
        let fonts = self.fonts;
        if self.face.is_none_or(|(last, ..)| last != font) {
            self.face = font.resolve(fonts, self.scale).map(|face| (font, face, fonts.metrics(face)));
        }
        let Some((_, face, metrics)) = self.face else { return };
        let baseline = (rect.center().y + (metrics.ascent - metrics.descent) / 2.0).floor();
        let spare = rect.width() - fonts.width(face, text, 0.0, None);
        if spare < 0.0 {
            let mark = if metrics.has_ellipsis { "…" } else { "..." };
            text = fitting_start(fonts, face, text, rect.width() - fonts.width(face, mark, 0.0, None));
            self.glyphs(face, Vec2::new(rect.min.x + fonts.width(face, text, 0.0, None), baseline), color, mark);
        }
        let indent = match align {
            Align::Left => 0.0,
            Align::Center => (spare / 2.0).floor(),
            Align::Right => spare,
        };
        self.glyphs(face, Vec2::new(rect.min.x + indent.max(0.0), baseline), color, text);
    }

    fn glyphs(&mut self, face: FontId, start: Vec2, color: Color, text: &str) {
        let (fonts, end) = (self.fonts, self.scissor.max.x);
        for glyph in fonts.glyphs(face, text, 0.0).take_while(|glyph| start.x + glyph.x <= end) {
            if let Some(region) = fonts.store(&mut self.list.atlas, glyph.key, Spread::default()) {
                self.primitives.push(Primitive::glyph(start + Vec2::new(glyph.x, glyph.y), &region, color));
            }
        }
    }
}

/// The longest start of `text` that is no wider than `room`.
fn fitting_start<'a>(fonts: &Fonts, face: FontId, text: &'a str, room: f32) -> &'a str {
    let ends = crate::widget::character_edges(fonts, face, text).take_while(|&(_, x)| x <= room);
    &text[..ends.last().map_or(0, |(end, _)| end)]
}
