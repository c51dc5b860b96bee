//! A `COLR` version 1 glyph: outlines filled with gradients, transformed and blended.

use footlight_paint::{Rect, Vec2, Vec4};
use footlight_raster::{
    BlendMode, Brush, Canvas, FillRule, Gradient, Group, Mark, Picture, Ramp, Raster, Spread, Stop, Style, Transform,
};
use skrifa::font::glyph::color::{self, ColorVersion, CompositeMode, Extend, PaintSink};
use skrifa::raw::types::{BoundingBox, Matrix};
use skrifa::{GlyphId, ScalerFont};

use crate::raster::{Frame, Outline};
use crate::{GlyphBitmap, GlyphPixels};

pub(crate) fn has_graph(scaler: &ScalerFont, glyph: u16) -> bool {
    scaler.font().color_glyphs().get_with_version(glyph.into(), ColorVersion::V1).is_some()
}

pub(crate) fn rasterize(scaler: &ScalerFont, glyph: u16) -> Option<GlyphBitmap> {
    let font = scaler.font();
    let graph = font.color_glyphs().get_with_version(glyph.into(), ColorVersion::V1)?;
    let (scale, extents) = (scaler.ppem()? / f32::from(font.units_per_em()), graph.extents().ok()?);
    let (left, top) = (extents.x_bearing, extents.y_bearing);
    let sides = [left, top - extents.height.abs(), left + extents.width, top];
    let frame = Frame::around(Rect::from_array(sides.map(|side| side * scale)))?;
    let mut painter = Painter {
        outlines: ScalerFont::unhinted(font.clone(), None),
        pixels: Rect::from_xywh(0.0, 0.0, frame.width as f32, frame.height as f32),
        picture: Picture::default(),
        transforms: vec![frame.placement().pre_scale(scale, scale)],
        group: Group::default(),
        outer: Vec::new(),
    };
    graph.paint(&mut painter).ok()?;
    let mut pixels = vec![0; frame.area() * 4];
    let canvas = Canvas { pixels: &mut pixels, size: [frame.width, frame.height], redrawn: None };
    Raster::default().draw(&painter.picture, &painter.group, painter.pixels, canvas);
    Some(frame.with(GlyphPixels::Color(pixels)))
}

struct Painter {
    /// In font units.
    outlines: ScalerFont,
    pixels: Rect,
    picture: Picture,
    transforms: Vec<Transform>,
    /// Of the innermost clip or layer.
    group: Group,
    /// The groups around it, each with the shape of the clip that was opened in it.
    outer: Vec<(Group, Option<Mark>)>,
}

impl Painter {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn open(&mut self, clip: Option<Mark>) {
        self.outer.push((std::mem::take(&mut self.group), clip));
    }

    /// Ends a layer, or with no `blend` a clip.
    fn close(&mut self, blend: Option<BlendMode>) {
        let Some((outer, clip)) = self.outer.pop() else { return };
        let mut inner = std::mem::replace(&mut self.group, outer);
        (inner.blend, inner.is_isolated) = (blend.unwrap_or_default(), true);
        if blend.is_none() {
            let mut shape = Group::blended(BlendMode::DestinationIn);
            shape.paint(clip, &mut self.picture);
            inner.add(shape, &mut self.picture);
        }
        self.group.add(inner, &mut self.picture);
    }

    fn glyph(&mut self, glyph: GlyphId, brush: Brush) -> Option<Mark> {
        let outline = Outline::of(&self.outlines, glyph.to_u32().try_into().ok()?)?;
        let path = self.picture.path(|segments| segments.extend(outline.path))?;
        Some(Mark::new(path, self.transform(), Style::Fill(FillRule::Winding), brush, 1.0))
    }

    /// The text's own colour, which a glyph may ask for, is black here as in version 0.
    fn color(&self, index: u16, alpha: f32) -> Vec4 {
        let record =
            self.outlines.font().palettes().get(0).and_then(|all| all.colors().get(usize::from(index)).copied());
        let channels = record.map_or([0, 0, 0, 255], |own| [own.red, own.green, own.blue, own.alpha]);
        (Vec4::from(channels.map(f32::from)) / 255.0 * Vec4::ONE.with_w(alpha)).saturate()
    }

    /// `transform` leads from the brush's space to the path's.
    fn brush(&mut self, brush: color::Brush, mut transform: Transform) -> Brush {
        let (ends, ramp, stops, extend) = match brush {
            color::Brush::Solid { palette_index, alpha } => return Brush::Solid(self.color(palette_index, alpha)),
            color::Brush::LinearGradient { p0, p1, color_stops, extend } => {
                ([p0, p1], Ramp::Linear, color_stops, extend)
            }
            color::Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                ([c0, c1], Ramp::Radial([r0, r1]), color_stops, extend)
            }
            // Its angles are clockwise, and the font's y points up.
            color::Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                transform = transform.pre_concat(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * c0.y));
                ([c0; 2], Ramp::Swept([start_angle, end_angle]), color_stops, extend)
            }
        };
        let spread = match extend {
            Extend::Repeat => Spread::Repeat,
            Extend::Reflect => Spread::Reflect,
            _ => Spread::Pad,
        };
        let ([start, end], first) = (ends.map(|point| Vec2::new(point.x, point.y)), self.picture.stops.len());
        for stop in stops {
            self.picture.stops.push(Stop { offset: stop.offset, color: self.color(stop.palette_index, stop.alpha) });
        }
        Brush::Gradient(Gradient { start, end, ramp, stops: first..self.picture.stops.len(), spread, transform })
    }
}

impl PaintSink for Painter {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        self.transforms.push(self.transform().pre_concat(transform_of(matrix)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let shape = self.glyph(glyph, Brush::OPAQUE);
        self.open(shape);
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let rect = Rect::from_array([x_min, y_min, x_max, y_max]);
        let shape = self.picture.rectangle(rect, self.transform(), Brush::OPAQUE);
        self.open(shape);
    }

    fn pop_clip(&mut self) {
        self.close(None);
    }

    fn fill(&mut self, brush: color::Brush<'_>) {
        let brush = self.brush(brush, self.transform());
        self.group.paint(self.picture.rectangle(self.pixels, Transform::identity(), brush), &mut self.picture);
    }

    fn fill_glyph(&mut self, glyph: GlyphId, placement: Option<Matrix<f32>>, brush: color::Brush<'_>) {
        let brush = self.brush(brush, placement.map(transform_of).unwrap_or_default());
        let mark = self.glyph(glyph, brush);
        self.group.paint(mark, &mut self.picture);
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open(None);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        self.close(Some(BlendMode::COLR.get(mode as usize).copied().unwrap_or_default()));
    }
}

fn transform_of(Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) -> Transform {
    Transform::from_row(xx, yx, xy, yy, dx, dy)
}
