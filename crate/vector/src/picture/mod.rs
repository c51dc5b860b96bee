//! What both formats come down to: painted paths, in groups that are blended as one.
//!
//! There are no clips, masks or mattes. Each is a last child of the group that it cuts, blended to keep or erase
//! what is under it. Every transform leads straight to the picture's own coordinates.

mod raster;
mod texture;

use std::rc::Rc;

use footlight_paint::{Rect, Vec2};
use tiny_skia::{BlendMode, Color, FillRule, Path, PathBuilder, Point, Shader, Transform};

pub(crate) use self::raster::draw;
pub(crate) use self::texture::Texture;

/// The blend modes of CSS, in the order in which both formats number them.
pub(crate) const BLEND_MODES: [BlendMode; 16] = {
    use BlendMode::*;
    [
        SourceOver, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
        Difference, Exclusion, Hue, Saturation, Color, Luminosity,
    ]
};

enum Item {
    Mark(Box<Mark>),
    Group(Group),
}

/// A path and how it is painted.
pub(crate) struct Mark {
    pub path: Path,
    pub transform: Transform,
    pub style: Style,
    pub brush: Brush,
    pub opacity: f32,
    pub is_smooth: bool,
}

pub(crate) enum Style {
    Fill(FillRule),
    Stroke {
        stroke: tiny_skia::Stroke,
        /// The mean length of a dash or gap, which says how many there will be.
        dash_length: Option<f32>,
    },
}

pub(crate) enum Brush {
    Shader(Shader<'static>),
    /// One pixel to each unit of the path's space.
    Image(Rc<Texture>),
    /// `content`, cut to the size of `tile` and repeated from its corner, in the space that `transform` leads from.
    Pattern {
        content: Rc<Group>,
        tile: Rect,
        transform: Transform,
    },
}

/// Items from back to front.
pub(crate) struct Group {
    items: Vec<Item>,
    bounds: Rect,
    pub opacity: f32,
    pub blend: BlendMode,
    /// Whether its brightness stands in for its alpha.
    pub is_luminance: bool,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            bounds: Rect::NOTHING,
            opacity: 1.0,
            blend: BlendMode::SourceOver,
            is_luminance: false,
        }
    }
}

impl Style {
    /// With dashes of these lengths, and gaps between, unless they make no pattern.
    pub fn stroke(mut stroke: tiny_skia::Stroke, dashes: &[f32], offset: f32) -> Self {
        stroke.dash = tiny_skia::StrokeDash::new(dashes.repeat(1 + dashes.len() % 2), offset);
        let dash_length = stroke.dash.is_some().then(|| dashes.iter().sum::<f32>() / dashes.len() as f32);
        Self::Stroke { stroke, dash_length }
    }
}

impl Mark {
    pub fn new(path: Path, transform: Transform, style: Style, brush: Brush, opacity: f32) -> Self {
        Self { path, transform, style, brush, opacity, is_smooth: true }
    }

    pub fn rectangle(rect: Rect, transform: Transform, brush: Brush) -> Option<Self> {
        let path = PathBuilder::from_rect(tiny_skia::Rect::from_ltrb(rect.min.x, rect.min.y, rect.max.x, rect.max.y)?);
        Some(Self::new(path, transform, Style::Fill(FillRule::Winding), brush, 1.0))
    }

    /// Around all that it may paint.
    fn bounds(&self) -> Rect {
        let reach = match &self.style {
            Style::Fill(_) => 0.0,
            Style::Stroke { stroke, .. } => {
                let is_mitred = matches!(stroke.line_join, tiny_skia::LineJoin::Miter | tiny_skia::LineJoin::MiterClip);
                stroke.width / 2.0 * if is_mitred { stroke.miter_limit.max(1.5) } else { 1.5 }
            }
        };
        transformed(rect_of(self.path.bounds()).expand(reach), self.transform)
    }
}

impl Brush {
    pub const OPAQUE: Self = Self::Shader(Shader::SolidColor(Color::WHITE));
}

impl Group {
    pub fn blended(blend: BlendMode) -> Self {
        Self { blend, ..Self::default() }
    }

    /// Around all that it may paint.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn paint(&mut self, mark: Option<Mark>) {
        if let Some(mark) = mark.filter(|mark| mark.opacity > 0.0) {
            self.bounds = self.bounds.union(mark.bounds());
            self.items.push(Item::Mark(Box::new(mark)));
        }
    }

    /// Puts `group` in front. It keeps a surface of its own only if the result depends on that.
    pub fn add(&mut self, mut group: Self) {
        if group.opacity <= 0.0 {
            group = Self::blended(group.blend);
        }
        match group.blend {
            BlendMode::DestinationIn if group.is_empty() => return self.clear(),
            BlendMode::DestinationIn => self.bounds = self.bounds.intersect(group.bounds),
            _ if group.is_empty() => return,
            BlendMode::DestinationOut | BlendMode::SourceAtop => {}
            _ => self.bounds = self.bounds.union(group.bounds),
        }
        let is_plain = group.blend == BlendMode::SourceOver && !group.is_luminance;
        if let (true, [Item::Mark(only)]) = (is_plain, &mut group.items[..]) {
            only.opacity *= std::mem::replace(&mut group.opacity, 1.0);
        }
        if is_plain && group.opacity >= 1.0 && !group.items.iter().any(Item::cuts) {
            self.items.append(&mut group.items);
        } else {
            self.items.push(Item::Group(group));
        }
    }

    /// Keeps only what lies in `rect`, of the space that `transform` leads from.
    pub fn clip(&mut self, rect: Rect, transform: Transform, visible: Rect) {
        let seen = self.bounds.intersect(visible);
        let is_inside = transform.invert().is_some_and(|back| rect.expand(0.01).encloses(transformed(seen, back)));
        if !self.is_empty() && !is_inside {
            let mut clip = Self::blended(BlendMode::DestinationIn);
            clip.paint(Mark::rectangle(rect, transform, Brush::OPAQUE));
            self.add(clip);
        }
    }

    fn clear(&mut self) {
        self.items.clear();
        self.bounds = Rect::NOTHING;
    }
}

impl Item {
    /// Whether it must act only on its own group, not on what is under that.
    fn cuts(&self) -> bool {
        use BlendMode::{DestinationIn, DestinationOut, SourceAtop, Xor};
        matches!(self, Self::Group(Group { blend: DestinationIn | DestinationOut | SourceAtop | Xor, .. }))
    }
}

pub(crate) fn rect_of(rect: tiny_skia::Rect) -> Rect {
    Rect::from_array([rect.left(), rect.top(), rect.right(), rect.bottom()])
}

pub(crate) fn point_of(point: Vec2) -> Point {
    Point::from_xy(point.x, point.y)
}

pub(crate) fn apply(transform: Transform, Vec2 { x, y }: Vec2) -> Vec2 {
    let Transform { sx, kx, ky, sy, tx, ty } = transform;
    Vec2::new(sx * x + kx * y + tx, ky * x + sy * y + ty)
}

/// Around the image of `rect`.
fn transformed(rect: Rect, transform: Transform) -> Rect {
    if rect.is_empty() {
        return Rect::NOTHING;
    }
    let corners = rect.corners().map(|corner| apply(transform, corner)).to_array();
    corners.into_iter().fold(Rect::NOTHING, |around, corner| around.union(Rect::new(corner, corner)))
}
