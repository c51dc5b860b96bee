//! From usvg's tree to a picture.

use std::rc::Rc;

use footlight_paint::{Rect, Vec2, Vec4};
use footlight_raster::{
    BlendMode, Brush, FillRule, Gradient, Group, Mark, Picture, Ramp, Spread, Stop, Stroke, Style, Texture,
};
use usvg::{BaseGradient, ImageKind, Node, Paint, PaintOrder, Transform, Tree};

use super::regions::{Region, Regions};
use crate::Reading;

/// The most path points in a picture. Masks and patterns are shared in the tree, and copied here.
const MAX_POINTS: usize = 1 << 21;

pub(super) fn picture(reading: &mut Reading, tree: &Tree, regions: &Regions) -> (Picture, Group) {
    let mut converter = Converter { reading, regions, picture: Picture::default(), points: 0, images: Vec::new() };
    let mut root = Group::default();
    root.add(converter.group(tree.root(), Transform::identity()), &mut converter.picture);
    let Converter { picture, points, .. } = converter;
    if points > MAX_POINTS {
        reading.error("too-large", 0, format!("it has more than {MAX_POINTS} points; the rest are not drawn"));
    }
    (picture, root)
}

struct Converter<'a, 'b> {
    reading: &'a mut Reading<'b>,
    regions: &'a Regions<'a>,
    picture: Picture,
    points: usize,
    /// Each file, decoded once.
    images: Vec<(&'a [u8], Option<Rc<Texture>>)>,
}

impl<'a> Converter<'a, '_> {
    fn group(&mut self, source: &'a usvg::Group, outer: Transform) -> Group {
        let transform = outer.pre_concat(source.transform());
        let mut group = Group::blended(blend_of(source.blend_mode()));
        (group.opacity, group.is_isolated) = (source.opacity().get(), source.isolate());
        for child in source.children() {
            self.points += 16;
            match child {
                _ if self.points > MAX_POINTS => break,
                Node::Group(child) => group.add(self.group(child, transform), &mut self.picture),
                Node::Path(path) if path.is_visible() => self.path(path, transform, &mut group),
                Node::Image(image) if image.is_visible() => {
                    group.paint(self.image(image, transform), &mut self.picture)
                }
                _ => {}
            }
        }
        for clip in std::iter::successors(source.clip_path(), |clip| clip.clip_path()) {
            let mut shape = self.group(clip.root(), transform.pre_concat(clip.transform()));
            shape.blend = BlendMode::DestinationIn;
            group.add(shape, &mut self.picture);
        }
        for mask in std::iter::successors(source.mask(), |mask| mask.mask()) {
            let placed = self.region(mask.id()).mask(rect_of_area(mask.rect()), || source.bounding_box().map(rect_of));
            let mut shape = placed.map_or_else(Group::default, |(rect, content)| {
                let mut shape = self.group(mask.root(), transform.pre_concat(content));
                shape.clip(rect, transform, Rect::EVERYTHING, &mut self.picture);
                shape
            });
            (shape.blend, shape.is_luminance) = (BlendMode::DestinationIn, mask.kind() == usvg::MaskType::Luminance);
            group.add(shape, &mut self.picture);
        }
        group
    }

    fn path(&mut self, path: &'a usvg::Path, transform: Transform, group: &mut Group) {
        let fill = path.fill().map(|fill| {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::Winding };
            (Style::Fill(rule), fill.paint(), fill.opacity())
        });
        let stroke = path.stroke().map(|stroke| {
            let first = self.picture.dashes.len();
            self.picture.dashes.extend(stroke.dasharray().unwrap_or_default());
            let (pen, dashes) = (stroke.to_tiny_skia(), first..self.picture.dashes.len());
            let (width, miter_limit, cap, join) = (pen.width, pen.miter_limit, pen.line_cap, pen.line_join);
            let pen = Stroke { width, cap, join, miter_limit, dashes, dash_offset: stroke.dashoffset() };
            (Style::Stroke(pen), stroke.paint(), stroke.opacity())
        });
        let order = if path.paint_order() == PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        for (style, paint, opacity) in order.into_iter().flatten() {
            self.points += path.data().points().len();
            let outline = self.picture.path(|segments| segments.extend(path.data().segments()));
            let mark = outline.and_then(|outline| {
                let mut mark = Mark::new(outline, transform, style, self.brush(paint, path)?, opacity.get());
                mark.is_smooth = path.rendering_mode().use_shape_antialiasing();
                Some(mark)
            });
            group.paint(mark, &mut self.picture);
        }
    }

    fn region(&self, id: &str) -> Region {
        self.regions.get(id).copied().unwrap_or_default()
    }

    fn brush(&mut self, paint: &'a Paint, path: &usvg::Path) -> Option<Brush> {
        Some(match paint {
            Paint::Color(color) => Brush::Solid(color_of(*color, 255)),
            Paint::LinearGradient(line) => {
                self.gradient(line, [line.x1(), line.y1(), line.x2(), line.y2()], Ramp::Linear)
            }
            Paint::RadialGradient(disc) => self.gradient(
                disc,
                [disc.fx(), disc.fy(), disc.cx(), disc.cy()],
                Ramp::Radial([disc.fr().get(), disc.r().get()]),
            ),
            Paint::Pattern(pattern) => {
                let bounds = || path.bounding_box().map(rect_of);
                let (tile, content) = self.region(pattern.id()).tile(rect_of_area(pattern.rect()), bounds)?;
                Brush::Pattern { content: self.group(pattern.root(), content), tile, transform: pattern.transform() }
            }
        })
    }

    fn gradient(&mut self, source: &BaseGradient, [x1, y1, x2, y2]: [f32; 4], ramp: Ramp) -> Brush {
        let first = self.picture.stops.len();
        self.points += source.stops().len();
        self.picture.stops.extend(
            source.stops().iter().map(|stop| Stop {
                offset: stop.offset().get(),
                color: color_of(stop.color(), stop.opacity().to_u8()),
            }),
        );
        let (start, end, stops) = (Vec2::new(x1, y1), Vec2::new(x2, y2), first..self.picture.stops.len());
        Brush::Gradient(Gradient { start, end, ramp, stops, spread: spread_of(source), transform: source.transform() })
    }

    fn image(&mut self, image: &'a usvg::Image, transform: Transform) -> Option<Mark> {
        let ImageKind::PNG(file) = image.kind() else { return None };
        let index = self.images.iter().position(|(known, _)| known == &file.as_slice()).unwrap_or_else(|| {
            self.images.push((file, self.reading.decode_image(file, 0)));
            self.images.len() - 1
        });
        let decoded = self.images[index].1.clone()?;
        self.picture.rectangle(Rect::new(Vec2::ZERO, decoded.size()), transform, Brush::Image(decoded))
    }
}

pub(super) fn rect_of(rect: usvg::Rect) -> Rect {
    Rect::from_array([rect.left(), rect.top(), rect.right(), rect.bottom()])
}

/// Not through usvg's `to_rect`, which panics on one that nearly overflows.
fn rect_of_area(rect: usvg::NonZeroRect) -> Rect {
    Rect::from_array([rect.left(), rect.top(), rect.right(), rect.bottom()])
}

fn color_of(color: usvg::Color, alpha: u8) -> Vec4 {
    Vec4::from([color.red, color.green, color.blue, alpha].map(f32::from)) / 255.0
}

fn spread_of(gradient: &BaseGradient) -> Spread {
    match gradient.spread_method() {
        usvg::SpreadMethod::Pad => Spread::Pad,
        usvg::SpreadMethod::Reflect => Spread::Reflect,
        usvg::SpreadMethod::Repeat => Spread::Repeat,
    }
}

fn blend_of(mode: usvg::BlendMode) -> BlendMode {
    // usvg lists the modes in the order of CSS.
    BlendMode::CSS.get(mode as usize).copied().unwrap_or_default()
}
