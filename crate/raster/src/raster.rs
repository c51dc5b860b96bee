//! Draws a picture. tiny-skia-path turns strokes into outlines; every outline is filled here, run by run.
//!
//! A group's surface covers only what can be seen of it. All work is counted, so no picture draws for long.

use footlight_paint::{Rect, Vec2};
use tiny_skia_path::{Path, PathBuilder, PathSegment, PathStroker, StrokeDash, Transform};

use crate::blend::{self, Pixel, Surface};
use crate::coverage::Coverage;
use crate::picture::{Item, transformed};
use crate::shading::{Shading, Source, premultiplied};
use crate::{Brush, FillRule, Group, Mark, Picture, Stroke, Style};

/// The most work in one picture, in units of about one blended pixel.
const MAX_WORK: f32 = 1e9;
/// The most pixels in all the surfaces that are open at once.
const MAX_SURFACE_PIXELS: f32 = (1 << 25) as f32;
/// The work of a dash, beside that of its pixels.
const DASH_WORK: f32 = 10_000.0;
/// How far from the surface a path may reach, in pixels. Further off, floats lose the pixel that an edge crosses.
const MAX_REACH: f32 = 1e6;
const MAX_TILE_SIZE: f32 = 2048.0;

/// Its memory serves one picture after another.
#[derive(Default)]
pub struct Raster {
    work_left: f32,
    pixels_left: f32,
    coverage: Coverage,
    stroker: PathStroker,
    builder: PathBuilder,
    /// The pixels of the surfaces that are not open, the next to open last.
    surfaces: Vec<Vec<Pixel>>,
    shades: Vec<Pixel>,
    run: Vec<Pixel>,
}

/// Pixels to draw on.
pub struct Canvas<'a> {
    /// Top row first.
    pub pixels: &'a mut [u8],
    /// Width and height.
    pub size: [u32; 2],
    /// Outside this they are transparent, before drawing and after.
    pub painted: &'a mut Rect,
}

impl Raster {
    /// Replaces what is on `canvas` with the part `view` of `root`, and says whether it was finished.
    pub fn draw(&mut self, picture: &Picture, root: &Group, view: Rect, canvas: Canvas) -> bool {
        let (pixels, [width, height]) = (canvas.pixels.as_chunks_mut().0, canvas.size);
        if pixels.is_empty() || pixels.len() as u64 != u64::from(width) * u64::from(height) {
            return false;
        }
        let mut target = Surface { pixels, size: Vec2::new(width as f32, height as f32) };
        if let Some(stale) = target.under(*canvas.painted) {
            target.rows(stale).for_each(|row| row.as_flattened_mut().fill(0));
        }
        let scale = target.size / view.size();
        let to_pixels = Transform::from_scale(scale.x, scale.y).pre_translate(-view.min.x, -view.min.y);
        (self.work_left, self.pixels_left) = (MAX_WORK, MAX_SURFACE_PIXELS);
        *canvas.painted = self.items(picture, root, to_pixels, &mut target);
        self.work_left >= 0.0
    }

    fn spend(&mut self, work: f32) -> Option<()> {
        self.work_left -= work;
        (self.work_left >= 0.0).then_some(())
    }

    /// Returns the area that it may have painted.
    fn items(&mut self, picture: &Picture, group: &Group, to_pixels: Transform, target: &mut Surface) -> Rect {
        let areas = picture.items(group).filter_map(|item| match item {
            Item::Mark(mark) => self.mark(picture, mark, to_pixels, target),
            Item::Group(group) => self.group(picture, group, to_pixels, target),
        });
        areas.fold(Rect::NOTHING, Rect::union)
    }

    /// Draws a group's items on a surface of their own, which is to go back to `surfaces`.
    fn surface(&mut self, picture: &Picture, group: &Group, to_pixels: Transform, size: Vec2) -> Option<Vec<Pixel>> {
        let area = size.element_product();
        self.spend(if area <= self.pixels_left { 4.0 * area + 1000.0 } else { f32::INFINITY })?;
        let mut pixels = self.surfaces.pop().unwrap_or_default();
        pixels.clear();
        pixels.resize(size.x as usize * size.y as usize, [0; 4]);
        self.pixels_left -= area;
        self.items(picture, group, to_pixels, &mut Surface { pixels: &mut pixels, size });
        self.pixels_left += area;
        Some(pixels)
    }

    fn group(&mut self, picture: &Picture, group: &Group, to_pixels: Transform, target: &mut Surface) -> Option<Rect> {
        let reach =
            if group.blend.erases_outside() { Rect::EVERYTHING } else { transformed(group.bounds(), to_pixels) };
        let area = target.under(reach)?;
        let mut pixels =
            self.surface(picture, group, to_pixels.post_translate(-area.min.x, -area.min.y), area.size())?;
        target.composite(&mut pixels, area, group);
        self.surfaces.push(pixels);
        Some(area)
    }

    fn mark(&mut self, picture: &Picture, mark: &Mark, to_pixels: Transform, target: &mut Surface) -> Option<Rect> {
        let (bounds, transform) = (transformed(mark.bounds(), to_pixels), to_pixels.pre_concat(mark.transform));
        let area = target.under(bounds)?;
        if !transform.is_finite() || !Rect::ZERO.expand(MAX_REACH).encloses(bounds) {
            return None;
        }
        let pixel_work = match mark.brush {
            Brush::Solid(_) => 0.25,
            Brush::Gradient(_) => 2.0,
            Brush::Image(_) | Brush::Pattern { .. } => 8.0,
        };
        let edge_work = 1000.0 + 8.0 * area.size().element_sum();
        self.spend(area.size().element_product() * pixel_work + mark.path.segments.len() as f32 * edge_work)?;

        let transform = transform.post_translate(-area.min.x, -area.min.y);
        let stride = target.size.x as usize;
        let pixels = &mut target.pixels[area.min.y as usize * stride + area.min.x as usize..];
        let tile;
        let (source, placed) = match &mark.brush {
            Brush::Solid(color) => {
                let color = premultiplied(*color, mark.opacity);
                let rule = self.outline(picture, mark, transform, area.size())?;
                self.coverage.sweep(rule, mark.is_smooth, |y, start, end, alpha| {
                    blend::cover(&mut pixels[y * stride + start..y * stride + end], color, alpha);
                });
                return Some(area);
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
                let scale = size / rect.size();
                tile = self.surface(picture, content, Transform::from_scale(scale.x, scale.y), size)?;
                let placed = own.pre_translate(rect.min.x, rect.min.y).pre_scale(1.0 / scale.x, 1.0 / scale.y);
                (Source::Image { pixels: &tile, size, repeats: true }, placed)
            }
        };
        let back = transform.pre_concat(placed).invert()?;
        let rule = self.outline(picture, mark, transform, area.size())?;
        let shading = Shading { source, back, shades: &self.shades };
        let opacity = (mark.opacity.min(1.0) * 255.0).round() as u32;
        self.run.resize(area.width() as usize, [0; 4]);
        self.coverage.sweep(rule, mark.is_smooth, |y, start, end, alpha| {
            let colors = &mut self.run[start..end];
            shading.shade(Vec2::new(start as f32, y as f32), colors);
            let alpha = (u32::from(alpha) * opacity + 127) / 255;
            blend::overlay(&mut pixels[y * stride + start..y * stride + end], colors, alpha as u8);
        });
        Some(area)
    }

    /// Hands the edges of a mark to `coverage`, and says how to sweep them.
    fn outline(&mut self, picture: &Picture, mark: &Mark, transform: Transform, size: Vec2) -> Option<FillRule> {
        let segments = &picture.segments[mark.path.segments.clone()];
        match &mark.style {
            Style::Fill(rule) => {
                self.coverage.begin(size, transform);
                segments.iter().for_each(|&segment| self.coverage.add(segment));
                Some(*rule)
            }
            Style::Stroke(stroke) => {
                let path = path_of(segments, std::mem::take(&mut self.builder))?;
                let outline = self.stroke(&path, stroke, &picture.dashes[stroke.dashes.clone()], transform);
                self.builder = path.clear();
                let outline = outline?;
                self.coverage.begin(size, transform);
                outline.segments().for_each(|segment| self.coverage.add(segment));
                Some(FillRule::Winding)
            }
        }
    }

    /// Dashes that make no pattern are ignored.
    fn stroke(&mut self, path: &Path, stroke: &Stroke, dashes: &[f32], transform: Transform) -> Option<Path> {
        let scale = PathStroker::compute_resolution_scale(&transform);
        let (width, miter_limit, line_cap, line_join) = (stroke.width, stroke.miter_limit, stroke.cap, stroke.join);
        let pen = tiny_skia_path::Stroke { width, miter_limit, line_cap, line_join, dash: None };
        let Some(dash) = StrokeDash::new(dashes.repeat(1 + dashes.len() % 2), stroke.dash_offset) else {
            return self.stroker.stroke(path, &pen, scale);
        };
        let length: f32 = path.points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let length = length + path.bounds().width() + path.bounds().height();
        self.spend(length * dashes.len() as f32 / dashes.iter().sum::<f32>() * DASH_WORK)?;
        self.stroker.stroke(&path.dash(&dash, scale)?, &pen, scale)
    }
}

fn path_of(segments: &[PathSegment], mut builder: PathBuilder) -> Option<Path> {
    for segment in segments {
        match *segment {
            PathSegment::MoveTo(point) => builder.move_to(point.x, point.y),
            PathSegment::LineTo(end) => builder.line_to(end.x, end.y),
            PathSegment::QuadTo(handle, end) => builder.quad_to(handle.x, handle.y, end.x, end.y),
            PathSegment::CubicTo(out, into, end) => builder.cubic_to(out.x, out.y, into.x, into.y, end.x, end.y),
            PathSegment::Close => builder.close(),
        }
    }
    builder.finish()
}

fn scale_of(transform: Transform) -> Vec2 {
    Vec2::new(Vec2::new(transform.sx, transform.ky).length(), Vec2::new(transform.kx, transform.sy).length())
}
