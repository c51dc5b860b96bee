//! From usvg's tree to a picture.

use std::rc::Rc;

use footlight_paint::{Rect, Vec2};
use tiny_skia::{BlendMode, Color, FillRule, GradientStop, LinearGradient, Point, RadialGradient, Shader, SpreadMode};
use usvg::{BaseGradient, ImageKind, Node, Paint, PaintOrder, Transform, Tree};

use crate::Reading;
use crate::picture::{Brush, Group, Mark, Style, Texture, rect_of};

/// The most path points in a picture. Masks and patterns are shared in the tree, and copied here.
const MAX_POINTS: usize = 1 << 21;

pub(super) fn picture(reading: &mut Reading, tree: &Tree) -> Group {
    let mut converter = Converter { reading, points: 0, images: Vec::new() };
    let mut picture = Group::default();
    picture.add(converter.group(tree.root(), Transform::identity()));
    if converter.points > MAX_POINTS {
        reading.error("too-large", 0, format!("it has more than {MAX_POINTS} points; the rest are not drawn"));
    }
    picture
}

struct Converter<'a, 'b> {
    reading: &'a mut Reading<'b>,
    points: usize,
    /// Each file, decoded once.
    images: Vec<(&'a [u8], Option<Rc<Texture>>)>,
}

impl<'a> Converter<'a, '_> {
    fn group(&mut self, source: &'a usvg::Group, outer: Transform) -> Group {
        let transform = outer.pre_concat(source.transform());
        let mut group = Group::blended(blend_of(source.blend_mode()));
        group.opacity = source.opacity().get();
        for child in source.children() {
            self.points += 16;
            match child {
                _ if self.points > MAX_POINTS => break,
                Node::Group(child) => group.add(self.group(child, transform)),
                Node::Path(path) if path.is_visible() => self.path(path, transform, &mut group),
                Node::Image(image) if image.is_visible() => group.paint(self.image(image, transform)),
                _ => {}
            }
        }
        for clip in std::iter::successors(source.clip_path(), |clip| clip.clip_path()) {
            let mut shape = self.group(clip.root(), transform.pre_concat(clip.transform()));
            shape.blend = BlendMode::DestinationIn;
            group.add(shape);
        }
        for mask in std::iter::successors(source.mask(), |mask| mask.mask()) {
            let mut shape = self.group(mask.root(), transform);
            shape.clip(rect_of(mask.rect().to_rect()), transform, Rect::EVERYTHING);
            (shape.blend, shape.is_luminance) = (BlendMode::DestinationIn, mask.kind() == usvg::MaskType::Luminance);
            group.add(shape);
        }
        group
    }

    fn path(&mut self, path: &'a usvg::Path, transform: Transform, group: &mut Group) {
        let fill = path.fill().map(|fill| {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::Winding };
            (Style::Fill(rule), fill.paint(), fill.opacity())
        });
        let stroke = path.stroke().map(|stroke| {
            let style =
                Style::stroke(stroke.to_tiny_skia(), stroke.dasharray().unwrap_or_default(), stroke.dashoffset());
            (style, stroke.paint(), stroke.opacity())
        });
        let order = if path.paint_order() == PaintOrder::FillAndStroke { [fill, stroke] } else { [stroke, fill] };
        for (style, paint, opacity) in order.into_iter().flatten() {
            self.points += path.data().points().len();
            group.paint(self.brush(paint).map(|brush| Mark {
                is_smooth: path.rendering_mode().use_shape_antialiasing(),
                ..Mark::new(path.data().clone(), transform, style, brush, opacity.get())
            }));
        }
    }

    fn brush(&mut self, paint: &'a Paint) -> Option<Brush> {
        Some(Brush::Shader(match paint {
            Paint::Color(color) => Shader::SolidColor(color_of(*color, 255)),
            Paint::LinearGradient(line) => {
                let (start, end) = (Point::from_xy(line.x1(), line.y1()), Point::from_xy(line.x2(), line.y2()));
                LinearGradient::new(start, end, stops_of(line), spread_of(line), line.transform())?
            }
            Paint::RadialGradient(disc) => {
                let (focus, center) = (Point::from_xy(disc.fx(), disc.fy()), Point::from_xy(disc.cx(), disc.cy()));
                let (stops, spread) = (stops_of(disc), spread_of(disc));
                RadialGradient::new(focus, disc.fr().get(), center, disc.r().get(), stops, spread, disc.transform())?
            }
            Paint::Pattern(pattern) => {
                let content = Rc::new(self.group(pattern.root(), Transform::identity()));
                let tile = rect_of(pattern.rect().to_rect());
                return Some(Brush::Pattern { content, tile, transform: pattern.transform() });
            }
        }))
    }

    fn image(&mut self, image: &'a usvg::Image, transform: Transform) -> Option<Mark> {
        let ImageKind::PNG(file) = image.kind() else { return None };
        let index = self.images.iter().position(|(known, _)| known == &file.as_slice()).unwrap_or_else(|| {
            self.images.push((file, self.reading.decode_image(file, 0)));
            self.images.len() - 1
        });
        let decoded = self.images[index].1.clone()?;
        Mark::rectangle(Rect::new(Vec2::ZERO, decoded.size()), transform, Brush::Image(decoded))
    }
}

fn color_of(color: usvg::Color, alpha: u8) -> Color {
    Color::from_rgba8(color.red, color.green, color.blue, alpha)
}

fn stops_of(gradient: &BaseGradient) -> Vec<GradientStop> {
    let stops = gradient.stops().iter();
    stops.map(|stop| GradientStop::new(stop.offset().get(), color_of(stop.color(), stop.opacity().to_u8()))).collect()
}

fn spread_of(gradient: &BaseGradient) -> SpreadMode {
    match gradient.spread_method() {
        usvg::SpreadMethod::Pad => SpreadMode::Pad,
        usvg::SpreadMethod::Reflect => SpreadMode::Reflect,
        usvg::SpreadMethod::Repeat => SpreadMode::Repeat,
    }
}

fn blend_of(mode: usvg::BlendMode) -> BlendMode {
    // usvg lists the modes in the order of CSS.
    crate::picture::BLEND_MODES.get(mode as usize).copied().unwrap_or_default()
}
