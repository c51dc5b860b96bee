//! What both formats come down to: painted paths, in groups that are blended as one.
//!
//! There are no clips, masks or mattes. Each is a last child of the group that it cuts, blended to keep or erase
//! what is under it. Every transform leads straight to the picture's own coordinates.
//!
//! A [`Picture`] holds all the parts in a few lists, which the next frame of an animation fills again.

mod blend;
mod coverage;
mod raster;
mod shading;
mod texture;

use std::ops::Range;
use std::rc::Rc;

use footlight_paint::{Rect, Vec2};
use tiny_skia::{BlendMode, Color, FillRule, PathSegment, Point, Transform};

pub(crate) use self::raster::{Canvas, Raster};
pub(crate) use self::shading::{Gradient, Stop};
pub(crate) use self::texture::Texture;

/// The blend modes of CSS, in the order in which both formats number them.
pub(crate) const BLEND_MODES: [BlendMode; 16] = {
    use BlendMode::*;
    [
        SourceOver, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
        Difference, Exclusion, Hue, Saturation, Color, Luminosity,
    ]
};

/// What its groups, paths, gradients and strokes refer to by index.
#[derive(Default)]
pub(crate) struct Picture {
    /// Each with the one in front of it in its group.
    items: Vec<(Item, Option<usize>)>,
    segments: Vec<PathSegment>,
    pub stops: Vec<Stop>,
    pub dashes: Vec<f32>,
}

enum Item {
    Mark(Mark),
    Group(Group),
}

pub(crate) struct Path {
    segments: Range<usize>,
    bounds: Rect,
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
    Stroke(Stroke),
}

pub(crate) struct Stroke {
    /// Without dashes.
    pub pen: tiny_skia::Stroke,
    /// The lengths of dashes and of the gaps between, among the picture's.
    pub dashes: Range<usize>,
    pub dash_offset: f32,
}

pub(crate) enum Brush {
    Solid(Color),
    Gradient(Gradient),
    /// One pixel to each unit of the path's space.
    Image(Rc<Texture>),
    /// `content`, cut to the size of `tile` and repeated from its corner, in the space that `transform` leads from.
    Pattern {
        content: Group,
        tile: Rect,
        transform: Transform,
    },
}

/// Items from back to front.
pub(crate) struct Group {
    /// Its first item and its last.
    ends: Option<[usize; 2]>,
    /// Whether any item must act only on this group, not on what is under that.
    is_cut: bool,
    bounds: Rect,
    pub opacity: f32,
    pub blend: BlendMode,
    /// Whether its brightness stands in for its alpha.
    pub is_luminance: bool,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            ends: None,
            is_cut: false,
            bounds: Rect::NOTHING,
            opacity: 1.0,
            blend: BlendMode::SourceOver,
            is_luminance: false,
        }
    }
}

impl Picture {
    pub fn clear(&mut self) {
        self.items.clear();
        self.segments.clear();
        self.stops.clear();
        self.dashes.clear();
    }

    /// The segments that `trace` adds, if there is more than a move, and all are finite.
    pub fn path(&mut self, trace: impl FnOnce(&mut Vec<PathSegment>)) -> Option<Path> {
        let first = self.segments.len();
        trace(&mut self.segments);
        self.path_from(first)
    }

    fn path_from(&self, first: usize) -> Option<Path> {
        let (mut bounds, mut is_finite) = (Rect::NOTHING, true);
        let mut include = |Point { x, y }| {
            let point = Vec2::new(x, y);
            (bounds, is_finite) = (bounds.union(Rect::new(point, point)), is_finite && point.is_finite());
        };
        for &segment in &self.segments[first..] {
            match segment {
                PathSegment::MoveTo(end) | PathSegment::LineTo(end) => include(end),
                PathSegment::QuadTo(handle, end) => [handle, end].into_iter().for_each(&mut include),
                PathSegment::CubicTo(out, into, end) => [out, into, end].into_iter().for_each(&mut include),
                PathSegment::Close => {}
            }
        }
        let segments = first..self.segments.len();
        (is_finite && segments.len() > 1).then_some(Path { segments, bounds })
    }

    pub fn rectangle(&mut self, rect: Rect, transform: Transform, brush: Brush) -> Option<Mark> {
        let [first, others @ ..] = Some(rect).filter(|rect| !rect.is_empty())?.corners().map(point_of).to_array();
        let path = self.path(|segments| {
            segments.push(PathSegment::MoveTo(first));
            segments.extend(others.map(PathSegment::LineTo));
        });
        Some(Mark::new(path?, transform, Style::Fill(FillRule::Winding), brush, 1.0))
    }

    fn items(&self, group: &Group) -> impl Iterator<Item = &Item> {
        let first = group.ends.map(|[first, _]| &self.items[first]);
        std::iter::successors(first, |(_, next)| next.map(|next| &self.items[next])).map(|(item, _)| item)
    }
}

impl Mark {
    pub fn new(path: Path, transform: Transform, style: Style, brush: Brush, opacity: f32) -> Self {
        Self { path, transform, style, brush, opacity, is_smooth: true }
    }

    /// Around all that it may paint.
    fn bounds(&self) -> Rect {
        let reach = match &self.style {
            Style::Fill(_) => 0.0,
            Style::Stroke(Stroke { pen: stroke, .. }) => {
                let is_mitred = matches!(stroke.line_join, tiny_skia::LineJoin::Miter | tiny_skia::LineJoin::MiterClip);
                stroke.width / 2.0 * if is_mitred { stroke.miter_limit.max(1.5) } else { 1.5 }
            }
        };
        transformed(self.path.bounds.expand(reach), self.transform)
    }
}

impl Brush {
    pub const OPAQUE: Self = Self::Solid(Color::WHITE);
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
        self.ends.is_none()
    }

    pub fn paint(&mut self, mark: Option<Mark>, picture: &mut Picture) {
        if let Some(mark) = mark.filter(|mark| mark.opacity > 0.0) {
            self.bounds = self.bounds.union(mark.bounds());
            self.push(Item::Mark(mark), picture);
        }
    }

    /// Puts `group` in front. It keeps a surface of its own only if the result depends on that.
    pub fn add(&mut self, mut group: Self, picture: &mut Picture) {
        use BlendMode::{DestinationIn, DestinationOut, SourceAtop, SourceOver, Xor};
        if group.opacity <= 0.0 {
            group = Self::blended(group.blend);
        }
        match group.blend {
            DestinationIn if group.is_empty() => return self.clear(),
            DestinationIn => self.bounds = self.bounds.intersect(group.bounds),
            _ if group.is_empty() => return,
            DestinationOut | SourceAtop => {}
            _ => self.bounds = self.bounds.union(group.bounds),
        }
        let plain = group.ends.filter(|_| group.blend == SourceOver && !group.is_luminance && !group.is_cut);
        if let Some([first, last]) = plain
            && let (true, Item::Mark(only)) = (first == last, &mut picture.items[first].0)
        {
            only.opacity *= std::mem::replace(&mut group.opacity, 1.0);
        }
        if let Some(ends) = plain.filter(|_| group.opacity >= 1.0) {
            self.link(ends, picture);
        } else {
            self.is_cut |= matches!(group.blend, DestinationIn | DestinationOut | SourceAtop | Xor);
            self.push(Item::Group(group), picture);
        }
    }

    fn push(&mut self, item: Item, picture: &mut Picture) {
        picture.items.push((item, None));
        self.link([picture.items.len() - 1; 2], picture);
    }

    fn link(&mut self, [first, last]: [usize; 2], picture: &mut Picture) {
        if let Some([_, end]) = self.ends {
            picture.items[end].1 = Some(first);
        }
        self.ends = Some([self.ends.map_or(first, |[own, _]| own), last]);
    }

    /// Keeps only what lies in `rect`, of the space that `transform` leads from.
    pub fn clip(&mut self, rect: Rect, transform: Transform, visible: Rect, picture: &mut Picture) {
        let seen = self.bounds.intersect(visible);
        let is_inside = transform.invert().is_some_and(|back| rect.expand(0.01).encloses(transformed(seen, back)));
        if !self.is_empty() && !is_inside {
            let mut clip = Self::blended(BlendMode::DestinationIn);
            clip.paint(picture.rectangle(rect, transform, Brush::OPAQUE), picture);
            self.add(clip, picture);
        }
    }

    fn clear(&mut self) {
        (self.ends, self.is_cut, self.bounds) = (None, false, Rect::NOTHING);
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
