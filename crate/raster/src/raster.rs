//! Draws a picture: only its damaged parts, and a group on a surface that covers only what can be seen of it.
//!
//! All work is counted, so no picture draws for long.

use footlight_paint::{Rect, Vec2};
use tiny_skia_path::{PathSegment, Transform};

use crate::blend::{self, Pixel, Surface, combine, fade, lesser, over, rounded, scale};
use crate::coverage::{Coverage, MAX_SIZE, Run};
use crate::damage::Damage;
use crate::grid::{Area, SIDE, columns};
use crate::lanes::Lanes;
use crate::picture::{Item, each_point, transformed};
use crate::shading::{Shading, Source, premultiplied};
use crate::stroke::{Nodes, Stroker};
use crate::{Brush, Canvas, FillRule, Group, Mark, Picture, Stroke, Style};

/// The most work in one picture, in units of about one blended pixel.
const MAX_WORK: f32 = 1e9;
/// The most pixels in all the surfaces that are open at once.
const MAX_SURFACE_PIXELS: f32 = (1 << 25) as f32;
/// A canvas with more blocks is drawn in bands, so that its surfaces stay small.
const BAND_BLOCKS: usize = 1 << 16;
/// The work of an edge, and of each block that it crosses.
const EDGE_WORK: f32 = 32.0;
/// The work of a dash, beside that of its pixels.
const DASH_WORK: f32 = 10_000.0;
/// How far from the canvas a path may reach, in pixels. Further off, the square of a length overflows.
const MAX_REACH: f32 = 1e18;
const MAX_TILE_SIZE: f32 = 2048.0;
/// The most pixels across a picture whose strokes are measured.
const MEASURE_SIZE: f32 = 2048.0;

/// Its memory serves one picture after another.
#[derive(Default)]
pub struct Raster {
    work_left: f32,
    pixels_left: f32,
    to_pixels: Transform,
    damage: Damage,
    coverage: Coverage,
    nodes: Nodes,
    /// Around the strokes that were outlined, in pixels.
    stroked: Rect,
    /// Those that are not open, the next to open last.
    surfaces: Vec<Surface>,
    shades: Vec<Pixel>,
}

impl Raster {
    /// Makes `canvas` show the part `view` of `root`, and says whether it was finished.
    pub fn draw(&mut self, picture: &Picture, root: &Group, view: Rect, canvas: Canvas) -> bool {
        let [width, height] = canvas.size;
        let is_drawable = width.min(height) > 0 && width.max(height) <= MAX_SIZE;
        if !is_drawable || canvas.pixels.len() != width as usize * height as usize * 4 {
            return false;
        }
        let scale = Vec2::new(width as f32, height as f32) / view.size();
        self.to_pixels = Transform::from_scale(scale.x, scale.y).pre_translate(-view.min.x, -view.min.y);
        (self.work_left, self.pixels_left) = (MAX_WORK, MAX_SURFACE_PIXELS);
        self.fill(picture, root, canvas)
    }

    /// Around the strokes of `root`, but for those that only cut.
    pub fn around_strokes(&mut self, picture: &Picture, root: &Group) -> Rect {
        // A scale that is a power of two, and a whole offset, round no coordinate.
        let scale = (MEASURE_SIZE / root.bounds().size().max_element()).log2().floor().exp2();
        let corner = (root.bounds().min * scale).floor();
        self.to_pixels = Transform::from_row(scale, 0.0, 0.0, scale, -corner.x, -corner.y);
        (self.work_left, self.stroked) = (MAX_WORK, Rect::NOTHING);
        self.outline_strokes(picture, root);
        self.to_pixels.invert().map_or(Rect::NOTHING, |back| transformed(self.stroked, back))
    }

    fn outline_strokes(&mut self, picture: &Picture, group: &Group) -> Option<()> {
        let area = Area::of_size([MEASURE_SIZE as u32 + 1; 2]);
        for item in picture.items(group) {
            match item {
                Item::Group(group) if !group.blend.cuts() => self.outline_strokes(picture, group)?,
                Item::Mark(mark @ Mark { style: Style::Stroke(_), .. }) => {
                    self.spend(mark.path.segments.len() as f32 * 1000.0)?;
                    if let Some(rule) = self.placed(mark).and_then(|placed| self.outline(picture, mark, placed, area)) {
                        self.coverage.sweep(rule, false, |_| {});
                    }
                }
                _ => {}
            }
        }
        Some(())
    }

    fn fill(&mut self, picture: &Picture, root: &Group, mut canvas: Canvas) -> bool {
        let whole = Area::of_size(canvas.size);
        self.damage.everything(whole);
        if let Some(known) = canvas.hashes() {
            self.damage.find(picture, root, self.to_pixels, whole, known);
        }
        let (mut surface, band) = (self.surfaces.pop().unwrap_or_default(), BAND_BLOCKS / whole.right);
        for top in whole.rows().step_by(band) {
            if let Some(area) = self.damage.within(Area { top, bottom: whole.bottom.min(top + band), ..whole }) {
                surface.place(area);
                self.items(picture, root, &mut surface);
                canvas.take(&mut surface, &self.damage);
            }
        }
        self.surfaces.push(surface);
        let is_finished = self.work_left >= 0.0;
        if let Some(known) = canvas.hashes().filter(|_| !is_finished) {
            known.fill(u64::MAX);
        }
        is_finished
    }

    fn spend(&mut self, work: f32) -> Option<()> {
        self.work_left -= work;
        (self.work_left >= 0.0).then_some(())
    }

    /// Pays for a surface of this size, and returns its pixels, which are to go back to `pixels_left`.
    fn reserve(&mut self, size: Vec2) -> Option<f32> {
        let pixels = size.element_product();
        self.spend(if pixels <= self.pixels_left { 4.0 * pixels + 1000.0 } else { f32::INFINITY })?;
        self.pixels_left -= pixels;
        Some(pixels)
    }

    fn items(&mut self, picture: &Picture, group: &Group, target: &mut Surface) {
        for item in picture.items(group) {
            match item {
                Item::Mark(mark) => self.mark(picture, mark, target),
                Item::Group(group) => self.group(picture, group, target),
            };
        }
    }

    /// The blocks of `target` that are to be drawn, within bounds in the picture's space.
    fn seen(&self, bounds: Rect, target: &Surface) -> Option<Area> {
        self.damage.within(target.area.under(transformed(bounds, self.to_pixels))?)
    }

    fn group(&mut self, picture: &Picture, group: &Group, target: &mut Surface) -> Option<()> {
        let area = if group.blend.erases_outside() { target.area } else { self.seen(group.bounds(), target)? };
        let pixels = self.reserve(area.pixels().size())?;
        let mut surface = self.surfaces.pop().unwrap_or_default();
        surface.place(area);
        self.items(picture, group, &mut surface);
        blend::composite(&mut surface, target, group);
        self.surfaces.push(surface);
        self.pixels_left += pixels;
        Some(())
    }

    /// From a mark's space to pixels, unless it is too far off to draw.
    fn placed(&self, mark: &Mark) -> Option<Transform> {
        let is_near = Rect::ZERO.expand(MAX_REACH).encloses(transformed(mark.bounds, self.to_pixels));
        Some(self.to_pixels.pre_concat(mark.transform)).filter(|transform| transform.is_finite() && is_near)
    }

    fn mark(&mut self, picture: &Picture, mark: &Mark, target: &mut Surface) -> Option<()> {
        let (area, transform) = (self.seen(mark.bounds, target)?, self.placed(mark)?);
        let pixel_work = match mark.brush {
            Brush::Solid(_) => 0.25,
            Brush::Gradient(_) => 2.0,
            Brush::Image(_) | Brush::Pattern { .. } => 8.0,
        };
        let size = area.pixels().size();
        let edge_work = 1000.0 + 8.0 * size.element_sum();
        self.spend(size.element_product() * pixel_work + mark.path.segments.len() as f32 * edge_work)?;

        let mut tile;
        let (source, placed) = match &mark.brush {
            Brush::Solid(color) => {
                let rule = self.outline(picture, mark, transform, area)?;
                self.cover(rule, mark.is_smooth, premultiplied(*color, mark.opacity), target);
                return Some(());
            }
            Brush::Gradient(gradient) => {
                let scale = scale_of(transform.pre_concat(gradient.transform)).max_element();
                gradient.sample(&picture.stops[gradient.stops.clone()], scale, &mut self.shades)?;
                self.spend(16.0 * self.shades.len() as f32)?;
                (Source::Gradient(gradient), gradient.transform)
            }
            Brush::Image(whole) => {
                let copy = whole.for_scale(scale_of(transform).max_element());
                let stretch = whole.size() / copy.size();
                let source = Source::Image { pixels: copy.pixels(), size: copy.size(), repeats: false };
                (source, Transform::from_scale(stretch.x, stretch.y))
            }
            Brush::Pattern { content, tile: rect, transform: own } => {
                let size = rect.size() * scale_of(transform.pre_concat(*own));
                let size = size.round().max(Vec2::ONE).min(Vec2::splat(MAX_TILE_SIZE));
                let (scale, pixels) = (size / rect.size(), self.reserve(size)?);
                tile = vec![0; pixels as usize * 4];
                let (work_left, pixels_left) = (self.work_left, self.pixels_left - pixels);
                let to_pixels = Transform::from_scale(scale.x, scale.y);
                let mut inner = Self { work_left, pixels_left, to_pixels, ..Self::default() };
                inner.fill(picture, content, Canvas { pixels: &mut tile, size: size.as_uvec2().into(), redrawn: None });
                (self.work_left, self.pixels_left) = (inner.work_left, self.pixels_left + pixels);
                let placed = own.pre_translate(rect.min.x, rect.min.y).pre_scale(1.0 / scale.x, 1.0 / scale.y);
                (Source::Image { pixels: tile.as_chunks().0, size, repeats: true }, placed)
            }
        };
        let back = transform.pre_concat(placed).invert()?;
        let rule = self.outline(picture, mark, transform, area)?;
        let (shading, opacity) = (Shading { source, back, shades: &self.shades }, lesser(mark.opacity, 1.0));
        self.coverage.sweep(rule, mark.is_smooth, |run| {
            shade(
                &shading,
                rounded(opacity * 255.0),
                Run { bits: run.bits & self.damage.bits(run.y, run.word), ..run },
                target,
            );
        });
        Some(())
    }

    /// Sweeps with one colour.
    #[inline(never)]
    fn cover(&mut self, rule: FillRule, is_smooth: bool, color: Pixel, target: &mut Surface) {
        self.coverage.sweep(
            rule,
            is_smooth,
            #[inline(always)]
            |Run { y, word, bits, alphas }| {
                let (mut row, bits) = (target.row(y), bits & self.damage.bits(y, word));
                *row.bits(word) |= bits;
                let mut colors = [Lanes::splat(color); SIDE];
                match alphas {
                    None if color >> 24 == 255 => return columns(word, bits).for_each(|x| *row.cell(x) = colors),
                    None => {}
                    Some(alphas) => combine(&mut colors, alphas, |alpha, color| scale(color, alpha)),
                }
                columns(word, bits).for_each(|x| combine(row.cell(x), &colors, over));
            },
        );
    }

    /// Hands the edges of a mark to `coverage`, and says how to sweep them.
    fn outline(&mut self, picture: &Picture, mark: &Mark, transform: Transform, area: Area) -> Option<FillRule> {
        let segments = &picture.segments[mark.path.segments.clone()];
        self.coverage.begin(area, transform, (self.work_left / EDGE_WORK) as usize);
        let rule = match &mark.style {
            Style::Fill(rule) => {
                segments.iter().for_each(|&segment| self.coverage.add(segment));
                *rule
            }
            Style::Stroke(stroke) => {
                let (dashes, scale) = (self.dashes(picture, stroke, segments)?, scale_of(transform));
                let reach = stroke.reach() * scale.length() + 1.0;
                let mut stroker = Stroker::new(&mut self.coverage, stroke, dashes, scale.max_element());
                stroker.trace(segments, reach, &mut self.nodes);
                self.stroked = self.stroked.union(stroker.extent);
                FillRule::Winding
            }
        };
        // Even if that was too much, the edges must be swept away.
        self.work_left -= self.coverage.effort as f32 * EDGE_WORK;
        Some(rule)
    }

    /// Pays for a stroke's dashes. Those that make no pattern are ignored.
    fn dashes<'a>(&mut self, picture: &'a Picture, stroke: &Stroke, segments: &[PathSegment]) -> Option<&'a [f32]> {
        let dashes = &picture.dashes[stroke.dashes.clone()];
        let period: f32 = dashes.iter().sum();
        if !(period > 0.0 && (2.0 * period + stroke.dash_offset).is_finite()) || dashes.iter().any(|&dash| dash < 0.0) {
            return Some(&[]);
        }
        let (mut length, mut last) = (0.0, None);
        each_point(segments, |point| length += last.replace(point).map_or(0.0, |last| last.distance(point)));
        let contours = segments.iter().filter(|segment| matches!(segment, PathSegment::MoveTo(_))).count() as f32;
        // A closing line is no longer than the rest of its contour.
        self.spend((2.0 * length / period + contours) * dashes.len() as f32 / 2.0 * DASH_WORK)?;
        Some(dashes)
    }
}

#[inline(never)]
fn shade(shading: &Shading, opacity: u32, Run { y, word, bits, alphas }: Run, target: &mut Surface) {
    let mut row = target.row(y);
    *row.bits(word) |= bits;
    for x in columns(word, bits) {
        let mut colors = shading.shade(Vec2::new((x * SIDE) as i32 as f32, (y * SIDE) as i32 as f32));
        fade(&mut colors, opacity);
        if let Some(alphas) = alphas {
            combine(&mut colors, alphas, |alpha, color| scale(color, alpha));
        }
        match blend::is_opaque(&colors) {
            true => *row.cell(x) = colors,
            false => combine(row.cell(x), &colors, over),
        }
    }
}

fn scale_of(transform: Transform) -> Vec2 {
    Vec2::new(Vec2::new(transform.sx, transform.ky).length(), Vec2::new(transform.kx, transform.sy).length())
}
