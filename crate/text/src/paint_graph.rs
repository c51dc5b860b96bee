//! A `COLR` version 1 glyph: outlines filled with gradients, transformed and blended, drawn with tiny-skia.

use skrifa::font::glyph::color::{Brush, ColorStop, ColorVersion, CompositeMode, Extend, PaintSink};
use skrifa::raw::types::{BoundingBox, Matrix};
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    Point, RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use crate::raster::Frame;
use crate::{GlyphBitmap, GlyphPixels};

pub(crate) fn has_graph(scaler: &ScalerFont, glyph: u16) -> bool {
    scaler.font().color_glyphs().get_with_version(glyph.into(), ColorVersion::V1).is_some()
}

pub(crate) fn rasterize(scaler: &ScalerFont, glyph: u16) -> Option<GlyphBitmap> {
    let font = scaler.font();
    let graph = font.color_glyphs().get_with_version(glyph.into(), ColorVersion::V1)?;
    let (scale, extents) = (scaler.ppem()? / f32::from(font.units_per_em()), graph.extents().ok()?);
    let (left, top) = ((extents.x_bearing * scale).floor(), (extents.y_bearing * scale).ceil());
    let right = ((extents.x_bearing + extents.width) * scale).ceil();
    let bottom = ((extents.y_bearing - extents.height.abs()) * scale).floor();
    let frame = Frame::new(left, top, right - left, top - bottom)?;
    let mut canvas = Canvas {
        outlines: ScalerFont::unhinted(font.clone(), None),
        frame,
        transforms: vec![Transform::from_row(scale, 0.0, 0.0, -scale, -left, top)],
        clips: Vec::new(),
        layers: vec![Pixmap::new(frame.width, frame.height)],
    };
    graph.paint(&mut canvas).ok()?;
    Some(frame.with(GlyphPixels::Color(canvas.layers.pop()??.take())))
}

struct Canvas {
    /// In font units.
    outlines: ScalerFont,
    frame: Frame,
    transforms: Vec<Transform>,
    clips: Vec<Option<Mask>>,
    layers: Vec<Option<Pixmap>>,
}

impl Canvas {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// With no path, everything is clipped away.
    fn push_clip(&mut self, path: Option<Path>) {
        let transform = self.transform();
        let mut mask = Mask::new(self.frame.width, self.frame.height);
        match (path, &mut mask, self.clips.last()) {
            (Some(path), Some(mask), Some(Some(outer))) => {
                mask.clone_from(outer);
                mask.intersect_path(&path, FillRule::Winding, true, transform);
            }
            (Some(path), Some(mask), _) => mask.fill_path(&path, FillRule::Winding, true, transform),
            _ => {}
        }
        self.clips.push(mask);
    }

    /// The text's own colour, which a glyph may ask for, is black here as in version 0.
    fn color(&self, index: u16, alpha: f32) -> Color {
        let record =
            self.outlines.font().palettes().get(0).and_then(|all| all.colors().get(usize::from(index)).copied());
        let mut color = record.map_or(Color::BLACK, |own| Color::from_rgba8(own.red, own.green, own.blue, own.alpha));
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush) -> Option<Shader<'static>> {
        let stop = |stop: &ColorStop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha));
        let stops = |stops: &[ColorStop]| stops.iter().map(stop).collect();
        let point = |point: skrifa::raw::types::Point<f32>| Point::from_xy(point.x, point.y);
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        let transform = self.transform();
        match brush {
            Brush::Solid { palette_index, alpha } => Some(Shader::SolidColor(self.color(palette_index, alpha))),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (stops, mode) = (stops(color_stops), spread(extend));
                RadialGradient::new(point(c0), r0.max(0.0), point(c1), r1.max(0.0), stops, mode, transform)
            }
            // Its angles are clockwise, and the font's y points up.
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let (center, flipped) = (Point::from_xy(c0.x, -c0.y), transform.pre_scale(1.0, -1.0));
                SweepGradient::new(center, start_angle, end_angle, stops(color_stops), spread(extend), flipped)
            }
        }
    }
}

impl PaintSink for Canvas {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.transforms.push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let mut path = Outline(PathBuilder::new());
        let drawn = self.outlines.outline(glyph).and_then(|outline| outline.draw(DrawMemory::Scratch, &mut path).ok());
        self.push_clip(drawn.and(path.0.finish()));
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.push_clip(Rect::from_ltrb(x_min, y_min, x_max, y_max).map(PathBuilder::from_rect));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let all = Rect::from_xywh(0.0, 0.0, self.frame.width as f32, self.frame.height as f32);
        if let (Some(shader), Some(all), Some(Some(layer))) = (self.shader(brush), all, self.layers.last_mut()) {
            let (paint, clip) = (Paint { shader, ..Paint::default() }, self.clips.last().and_then(Option::as_ref));
            layer.fill_rect(all, &paint, Transform::identity(), clip);
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.push(Pixmap::new(self.frame.width, self.frame.height));
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        if let (Some(Some(above)), Some(Some(below))) = (self.layers.pop(), self.layers.last_mut()) {
            let paint = PixmapPaint { blend_mode: blend_mode(mode), ..PixmapPaint::default() };
            below.draw_pixmap(0, 0, above.as_ref(), &paint, Transform::identity(), None);
        }
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    /// In the order of the `COLR` table's numbers.
    const MODES: [BlendMode; 28] = [
        Clear,
        Source,
        Destination,
        SourceOver,
        DestinationOver,
        SourceIn,
        DestinationIn,
        SourceOut,
        DestinationOut,
        SourceAtop,
        DestinationAtop,
        Xor,
        Plus,
        Screen,
        Overlay,
        Darken,
        Lighten,
        ColorDodge,
        ColorBurn,
        HardLight,
        SoftLight,
        Difference,
        Exclusion,
        Multiply,
        Hue,
        Saturation,
        Color,
        Luminosity,
    ];
    MODES.get(mode as usize).copied().unwrap_or(SourceOver)
}

struct Outline(PathBuilder);

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, cy, x, y);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.cubic_to(cx0, cy0, cx1, cy1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
