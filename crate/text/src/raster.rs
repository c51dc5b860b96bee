//! Glyph pictures: hinted outlines filled by exact coverage, colour layers, and embedded colour bitmaps.

use footlight_paint::{Color, Rect, Vec2};
use footlight_raster::{Coverage, PathSegment, Point, Transform, bounds_of, covered, halves, point_of};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Rgba};
use skrifa::font::glyph::bitmap::{BitmapGlyph, Origin, Pixels};
use skrifa::raw::TableProvider;
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont};

use crate::{GlyphBitmap, GlyphPixels, MAX_FONT_SIZE};

/// A picture with a longer side comes from a broken font, and is not drawn.
const MAX_SIDE: f32 = 4.0 * MAX_FONT_SIZE as f32;
/// Nor is one further from the pen. Floats there are too coarse for a curve ever to seem straight.
const MAX_BEARING: f32 = 65536.0;

/// An outline, from the pen and with y upwards.
pub(crate) struct Outline {
    pub path: Vec<PathSegment>,
    advance: Option<f32>,
}

impl Outline {
    pub fn of(scaler: &ScalerFont, glyph: u16) -> Option<Self> {
        let mut outline = Self { path: Vec::with_capacity(32), advance: None };
        outline.advance = scaler.outline(glyph.into())?.draw(DrawMemory::Scratch, &mut outline).ok()?.h_advance;
        Some(outline)
    }

    /// The number of pixel rows that the outline touches.
    pub fn height(&self) -> f32 {
        bounds_of(&self.path).and_then(Frame::around).map_or(0.0, |frame| frame.height as f32)
    }
}

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(PathSegment::MoveTo(Point { x, y }));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(PathSegment::LineTo(Point { x, y }));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.push(PathSegment::QuadTo(Point::from_xy(cx, cy), Point { x, y }));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.push(PathSegment::CubicTo(Point::from_xy(cx0, cy0), Point::from_xy(cx1, cy1), Point { x, y }));
    }

    fn close(&mut self) {
        self.path.push(PathSegment::Close);
    }
}

/// The whole pixels that a picture covers.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    left: f32,
    top: f32,
    pub width: u32,
    pub height: u32,
}

impl Frame {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Option<Self> {
        let drawable = |side| (1.0..=MAX_SIDE).contains(&side);
        (drawable(width) && drawable(height)).then_some(Self { left, top, width: width as u32, height: height as u32 })
    }

    /// `bounds` has y upwards.
    pub fn around(bounds: Rect) -> Option<Self> {
        let (min, max) = (bounds.min.floor(), bounds.max.ceil());
        Self::new(min.x, max.y, max.x - min.x, max.y - min.y).filter(|_| min.abs().max_element() <= MAX_BEARING)
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// From the pen, with y upwards, to its own pixels.
    pub fn placement(self) -> Transform {
        Transform::from_row(1.0, 0.0, 0.0, -1.0, -self.left, self.top)
    }

    /// How much of each pixel `path` covers.
    fn fill(self, path: &[PathSegment]) -> Vec<u8> {
        let (mut pen, place) = (Vec2::ZERO, |Point { x, y }| Vec2::new(x, y));
        Coverage::mask([self.width, self.height], self.placement(), |coverage| {
            for &segment in path {
                match segment {
                    PathSegment::CubicTo(out, into, end) => {
                        flatten([pen, place(out), place(into), place(end)], coverage);
                        pen = place(end);
                        continue;
                    }
                    PathSegment::MoveTo(end) | PathSegment::LineTo(end) | PathSegment::QuadTo(_, end) => {
                        pen = place(end)
                    }
                    PathSegment::Close => {}
                }
                coverage.add(segment);
            }
        })
    }

    pub fn with(self, pixels: GlyphPixels) -> GlyphBitmap {
        GlyphBitmap { left: self.left as i32, top: self.top as i32, width: self.width, height: self.height, pixels }
    }
}

/// Adds a cubic as the lines that FreeType makes of it, which are coarser than the rasteriser's own.
fn flatten(points @ [start, out, into, end]: [Vec2; 4], coverage: &mut Coverage) {
    let strays = |handle: Vec2, chord: Vec2| (chord - 3.0 * handle).abs().max_element() > 0.5;
    if !strays(out - start, end - start) && !strays(into - end, start - end) {
        return coverage.add(PathSegment::LineTo(point_of(end)));
    }
    halves(points).into_iter().for_each(|half| flatten(half, coverage));
}

/// How far a glyph moves the pen, in whole pixels. Hinting can change that, so the outline has to be drawn.
pub(crate) fn advance(scaler: &ScalerFont, glyph: u16) -> i32 {
    if let Some((bitmap, scale)) = embedded_bitmap(scaler, glyph) {
        return (bitmap.h_advance().unwrap_or(bitmap.width()) as f32 * scale) as i32;
    }
    let hinted = Outline::of(scaler, glyph).and_then(|outline| outline.advance);
    hinted.unwrap_or_else(|| scaler.linear_glyph_metrics().h_advance(glyph.into())).round() as i32
}

/// A glyph's picture, or `None` if it has no ink.
pub(crate) fn rasterize(scaler: &ScalerFont, glyph: u16) -> Option<GlyphBitmap> {
    color_layers(scaler, glyph).or_else(|| color_bitmap(scaler, glyph)).or_else(|| {
        let path = Outline::of(scaler, glyph)?.path;
        let frame = Frame::around(bounds_of(&path)?)?;
        Some(frame.with(GlyphPixels::Coverage(frame.fill(&path))))
    })
}

/// A `COLR` version 0 glyph: outlines in flat colours, one over another.
fn color_layers(scaler: &ScalerFont, glyph: u16) -> Option<GlyphBitmap> {
    let table = scaler.font().tables().colr().ok()?;
    let palette = scaler.font().palettes().get(0)?;
    let layers: Vec<_> = table
        .v0_base_glyph(GlyphId::from(glyph))?
        .filter_map(|index| {
            let (glyph, color) = table.v0_layer(index)?;
            let color = palette.colors().get(usize::from(color));
            let rgba = color.map_or([0, 0, 0, 255], |color| [color.red, color.green, color.blue, color.alpha]);
            Some((Outline::of(scaler, glyph.to_u16())?.path, premultiply(rgba)))
        })
        .collect();
    let bounds = layers.iter().try_fold(Rect::NOTHING, |all, (path, _)| Some(all.union(bounds_of(path)?)));
    let frame = Frame::around(bounds?)?;
    let mut pixels = vec![0; frame.area() * 4];
    for (path, color) in &layers {
        for (pixel, alpha) in pixels.as_chunks_mut().0.iter_mut().zip(frame.fill(path)) {
            *pixel = covered(*pixel, *color, alpha);
        }
    }
    Some(frame.with(GlyphPixels::Color(pixels)))
}

/// A `CBDT` or `sbix` glyph from the nearest size that the font holds, and the scale to draw it at. RmlUi fits the
/// font's whole line into the font size, rather than its em.
fn embedded_bitmap(scaler: &ScalerFont, glyph: u16) -> Option<(BitmapGlyph<'_>, f32)> {
    let font = scaler.font();
    let bitmap = font.bitmap_strikes().select_bitmap(glyph.into(), scaler.ppem())?;
    let line = font.metrics().scaled_f32(bitmap.ppem().into()).h_line()?;
    let scale = scaler.ppem()? / (line.ascender - line.descender).round().max(1.0);
    matches!(bitmap.pixels(), Pixels::Png(_)).then_some((bitmap, scale))
}

fn color_bitmap(scaler: &ScalerFont, glyph: u16) -> Option<GlyphBitmap> {
    let (bitmap, scale) = embedded_bitmap(scaler, glyph)?;
    let Pixels::Png(png) = bitmap.pixels() else { return None };
    let decoded = footlight_paint::Image::decode(png).ok()?;
    let image = ImageBuffer::<Rgba<u8>, _>::from_raw(decoded.width(), decoded.height(), decoded.pixels())?;
    let top = match bitmap.origin() {
        Origin::TopLeft => bitmap.inner_y_bearing() as f32,
        Origin::BottomLeft => bitmap.inner_y_bearing() as f32 + image.height() as f32,
    };
    let [left, top, width, height] =
        [bitmap.inner_x_bearing() as f32, top, image.width() as f32, image.height() as f32]
            .map(|length| (length * scale).trunc());
    let frame = Frame::new(left, top, width, height)?;
    let scaled = imageops::resize(&image, frame.width, frame.height, FilterType::Triangle);
    Some(frame.with(GlyphPixels::Color(scaled.into_raw())))
}

fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    Color { r, g, b, a }.premultiplied()
}

/// RmlUi's mark for a character that no font has: a hollow box on the baseline, a pixel clear of its neighbours.
pub(crate) struct MissingMark {
    pub size: u16,
}

impl MissingMark {
    const INK: u8 = 221;

    pub fn advance(&self) -> i32 {
        i32::from(self.size / 3) + 2
    }

    pub fn rasterize(&self) -> Option<GlyphBitmap> {
        let height = f32::from(self.size * 2 / 3);
        let frame = Frame::new(1.0, height, f32::from(self.size / 3), height)?;
        let on_edge = |at, side| at == 0 || at == side - 1;
        let row = |y| {
            (0..frame.width).map(move |x| Self::INK * u8::from(on_edge(x, frame.width) || on_edge(y, frame.height)))
        };
        Some(frame.with(GlyphPixels::Coverage((0..frame.height).flat_map(row).collect())))
    }
}
