//! Draws a picture with tiny-skia.
//!
//! A group's surface covers only what can be seen of it. All work is counted, so no picture draws for long.

use footlight_paint::{Rect, Vec2};
use tiny_skia::{
    BlendMode, FilterQuality, Paint, Pattern, Pixmap, PixmapMut, PixmapPaint, PixmapRef, Shader, SpreadMode, Transform,
};

use super::{Brush, Group, Item, Mark, Style, rect_of, transformed};

/// The most work in one picture, in units of about one blended pixel.
const MAX_WORK: f32 = 1e9;
/// The most pixels in all the surfaces that are open at once.
const MAX_SURFACE_PIXELS: f32 = (1 << 25) as f32;
/// The work of a dash, beside that of its pixels.
const DASH_WORK: f32 = 10_000.0;
/// How far from the surface a path may reach, in pixels. tiny-skia's fixed-point edges overflow at some distance.
const MAX_REACH: f32 = 1e6;
const MAX_TILE_SIZE: f32 = 2048.0;

/// Replaces `pixels` with the part `view` of `picture`, and says whether it was finished.
pub(crate) fn draw(picture: &Group, view: Rect, [width, height]: [u32; 2], pixels: &mut [u8]) -> bool {
    pixels.fill(0);
    let Some(mut target) = PixmapMut::from_bytes(pixels, width, height) else { return false };
    let mut raster = Raster { work_left: MAX_WORK, pixels_left: MAX_SURFACE_PIXELS };
    let scale = size_of(&target) / view.size();
    raster.items(picture, Transform::from_scale(scale.x, scale.y).pre_translate(-view.min.x, -view.min.y), &mut target);
    raster.work_left >= 0.0
}

struct Raster {
    work_left: f32,
    pixels_left: f32,
}

fn size_of(target: &PixmapMut) -> Vec2 {
    Vec2::new(target.width() as f32, target.height() as f32)
}

/// The whole pixels of `target` that `bounds` may touch.
fn pixels_under(bounds: Rect, target: &PixmapMut) -> Rect {
    Rect::new(bounds.min.floor(), bounds.max.ceil()).intersect(Rect::new(Vec2::ZERO, size_of(target)))
}

impl Raster {
    fn spend(&mut self, work: f32) -> Option<()> {
        self.work_left -= work;
        (self.work_left >= 0.0).then_some(())
    }

    fn items(&mut self, group: &Group, to_pixels: Transform, target: &mut PixmapMut) {
        for item in &group.items {
            match item {
                Item::Mark(mark) => self.mark(mark, to_pixels, target),
                Item::Group(group) => self.group(group, to_pixels, target),
            };
        }
    }

    /// Draws a group's items on a surface of their own.
    fn surface(&mut self, group: &Group, to_pixels: Transform, size: Vec2) -> Option<Pixmap> {
        let area = size.element_product();
        self.spend(if area <= self.pixels_left { 4.0 * area + 1000.0 } else { f32::INFINITY })?;
        let mut surface = Pixmap::new(size.x as u32, size.y as u32)?;
        self.pixels_left -= area;
        self.items(group, to_pixels, &mut surface.as_mut());
        self.pixels_left += area;
        Some(surface)
    }

    fn group(&mut self, group: &Group, to_pixels: Transform, target: &mut PixmapMut) -> Option<()> {
        // What keeps the pixels under it also erases all others.
        let reach = if group.blend == BlendMode::DestinationIn {
            Rect::EVERYTHING
        } else {
            transformed(group.bounds, to_pixels)
        };
        let area = Some(pixels_under(reach, target)).filter(|area| !area.is_empty())?;
        let mut surface = self.surface(group, to_pixels.post_translate(-area.min.x, -area.min.y), area.size())?;
        if group.is_luminance {
            for pixel in surface.data_mut().as_chunks_mut::<4>().0 {
                let luma = 54 * u32::from(pixel[0]) + 183 * u32::from(pixel[1]) + 19 * u32::from(pixel[2]);
                *pixel = [0, 0, 0, (luma >> 8) as u8];
            }
        }
        composite(&surface, area.min, group, target);
        Some(())
    }

    fn mark(&mut self, mark: &Mark, to_pixels: Transform, target: &mut PixmapMut) -> Option<()> {
        let bounds = transformed(mark.bounds(), to_pixels);
        let (area, transform) = (pixels_under(bounds, target), to_pixels.pre_concat(mark.transform));
        if area.is_empty() || !transform.is_finite() || !Rect::ZERO.expand(MAX_REACH).encloses(bounds) {
            return None;
        }
        // Each row keeps its edges in order, which at worst takes the square of their number.
        let edges = mark.path.points().len() as f32;
        let pixel_work = match mark.brush {
            Brush::Shader(Shader::SolidColor(_)) => 0.25,
            Brush::Shader(_) => 2.0,
            Brush::Image(_) | Brush::Pattern { .. } => 8.0,
        };
        self.spend(area.height() * (area.width() * pixel_work + edges) + edges * (200.0 + edges / 8.0))?;

        let surface;
        let mut shader = match &mark.brush {
            Brush::Shader(shader) => shader.clone(),
            Brush::Image(whole) => {
                let copy = whole.for_scale(scale_of(transform).max_element());
                let stretch = whole.size() / copy.size();
                textured(copy.pixmap()?, SpreadMode::Pad, Transform::from_scale(stretch.x, stretch.y))
            }
            Brush::Pattern { content, tile, transform: own } => {
                let size = tile.size() * scale_of(transform.pre_concat(*own));
                let size = size.round().max(Vec2::ONE).min(Vec2::splat(MAX_TILE_SIZE));
                let scale = size / tile.size();
                surface = self.surface(content, Transform::from_scale(scale.x, scale.y), size)?;
                let placed = own.pre_translate(tile.min.x, tile.min.y).pre_scale(1.0 / scale.x, 1.0 / scale.y);
                textured(surface.as_ref(), SpreadMode::Repeat, placed)
            }
        };
        shader.apply_opacity(mark.opacity);
        let paint = Paint { shader, anti_alias: mark.is_smooth, ..Paint::default() };
        match &mark.style {
            Style::Fill(rule) => target.fill_path(&mark.path, &paint, *rule, transform, None),
            Style::Stroke { stroke, dash_length } => {
                if let Some(dash_length) = dash_length {
                    let length: f32 = mark.path.points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
                    self.spend((length + rect_of(mark.path.bounds()).size().length()) / dash_length * DASH_WORK)?;
                }
                target.stroke_path(&mark.path, &paint, stroke, transform, None);
            }
        }
        Some(())
    }
}

/// tiny-skia samples a surface as it would any image, in floats. The three blends of nearly every group are bytewise.
fn composite(surface: &Pixmap, corner: Vec2, group: &Group, target: &mut PixmapMut) {
    let opacity = (group.opacity.min(1.0) * 255.0).round() as u8;
    let alpha = |pixel: u32| (scale(pixel, opacity) >> 24) as u8;
    match group.blend {
        BlendMode::SourceOver => {
            combine(surface, corner, target, |above, below| {
                scale(above, opacity).wrapping_add(scale(below, !alpha(above)))
            });
        }
        BlendMode::DestinationIn => combine(surface, corner, target, |above, below| scale(below, alpha(above))),
        BlendMode::DestinationOut => combine(surface, corner, target, |above, below| scale(below, !alpha(above))),
        blend_mode => {
            let paint = PixmapPaint { opacity: group.opacity.min(1.0), blend_mode, ..PixmapPaint::default() };
            target.draw_pixmap(corner.x as i32, corner.y as i32, surface.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

/// Each byte of `pixel` times `factor` / 255, rounded. Two bytes share a multiplication.
#[inline(always)]
fn scale(pixel: u32, factor: u8) -> u32 {
    const PAIR: u32 = 0x00ff_00ff;
    let even = (pixel & PAIR) * u32::from(factor) + 0x0080_0080;
    let odd = (pixel >> 8 & PAIR) * u32::from(factor) + 0x0080_0080;
    (even + (even >> 8 & PAIR)) >> 8 & PAIR | (odd + (odd >> 8 & PAIR)) & !PAIR
}

fn combine(surface: &Pixmap, corner: Vec2, target: &mut PixmapMut, blend: impl Fn(u32, u32) -> u32) {
    let width = target.width() as usize;
    let rows = target.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(corner.y as usize);
    for (row, source) in rows.zip(surface.data().as_chunks::<4>().0.chunks(surface.width() as usize)) {
        for (below, &above) in row[corner.x as usize..].iter_mut().zip(source) {
            *below = blend(u32::from_le_bytes(above), u32::from_le_bytes(*below)).to_le_bytes();
        }
    }
}

fn scale_of(transform: Transform) -> Vec2 {
    Vec2::new(transform.sx.hypot(transform.ky), transform.kx.hypot(transform.sy))
}

fn textured(source: PixmapRef, spread: SpreadMode, transform: Transform) -> Shader {
    Pattern::new(source, spread, FilterQuality::Bilinear, 1.0, transform)
}
