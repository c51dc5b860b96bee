//! What SVG, Lottie and colour glyphs come down to: painted paths, in groups that are blended as one.
//!
//! There are no clips, masks or mattes. Each is a last child of the group that it cuts, blended to keep or erase
//! what is under it. Every transform leads straight to the picture's own coordinates.
//!
//! A [`Picture`] holds all the parts in a few lists, which the next frame of an animation fills again.

use std::ops::Range;
use std::rc::Rc;

use footlight_paint::{Rect, Vec2, Vec4};
use tiny_skia_path::{LineCap, LineJoin, PathSegment, Point, Transform};

use crate::{BlendMode, FillRule, Gradient, Stop, Texture};

/// What its groups, paths, gradients and strokes refer to by index.
#[derive(Default)]
pub struct Picture {
    /// Each with the one in front of it in its group.
    items: Vec<(Item, Option<usize>)>,
    pub(crate) segments: Vec<PathSegment>,
    /// Of all its gradients.
    pub stops: Vec<Stop>,
    /// Of all its strokes.
    pub dashes: Vec<f32>,
}

pub(crate) enum Item {
    Mark(Mark),
    Group(Group),
}

/// Some of a picture's segments.
pub struct Path {
    pub(crate) segments: Range<usize>,
    bounds: Rect,
}

/// A path and how it is painted.
pub struct Mark {
    pub(crate) path: Path,
    pub(crate) transform: Transform,
    pub(crate) style: Style,
    pub(crate) brush: Brush,
    pub(crate) opacity: f32,
    /// Around all that it may paint.
    pub(crate) bounds: Rect,
    /// Whether its edges are antialiased.
    pub is_smooth: bool,
}

/// Which pixels of a path are painted.
pub enum Style {
    /// Those inside.
    Fill(FillRule),
    /// Those along it.
    Stroke(Stroke),
}

/// The pen that draws along a path.
#[derive(Clone)]
pub struct Stroke {
    /// In the path's space.
    pub width: f32,
    /// At the ends of open contours, and of dashes.
    pub cap: LineCap,
    /// At corners.
    pub join: LineJoin,
    /// The longest mitre, in widths.
    pub miter_limit: f32,
    /// The lengths of dashes and of the gaps between, among the picture's.
    pub dashes: Range<usize>,
    /// How far into the dashes each contour starts.
    pub dash_offset: f32,
}

/// The colours of a mark.
pub enum Brush {
    /// Red, green, blue and alpha from 0 to 1, not premultiplied.
    Solid(Vec4),
    /// Linear, radial or swept.
    Gradient(Gradient),
    /// One pixel to each unit of the path's space.
    Image(Rc<Texture>),
    /// `content`, cut to the size of `tile` and repeated from its corner, in the space that `transform` leads from.
    #[allow(missing_docs)]
    Pattern { content: Group, tile: Rect, transform: Transform },
}

/// Items from back to front.
pub struct Group {
    /// Its first item and its last.
    ends: Option<[usize; 2]>,
    bounds: Rect,
    /// Whether its items blend only with each other, and not with what is under it.
    pub is_isolated: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// With the items before it.
    pub blend: BlendMode,
    /// Whether its brightness stands in for its alpha.
    pub is_luminance: bool,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            ends: None,
            is_isolated: false,
            bounds: Rect::NOTHING,
            opacity: 1.0,
            blend: BlendMode::SourceOver,
            is_luminance: false,
        }
    }
}

impl Picture {
    /// Keeps its memory.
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
        let segments = first..self.segments.len();
        let bounds = bounds_of(&self.segments[first..]).filter(|_| segments.len() > 1)?;
        Some(Path { segments, bounds })
    }

    /// `None` if it is empty.
    pub fn rectangle(&mut self, rect: Rect, transform: Transform, brush: Brush) -> Option<Mark> {
        let [first, others @ ..] = Some(rect).filter(|rect| !rect.is_empty())?.corners().map(point_of).to_array();
        let path = self.path(|segments| {
            segments.push(PathSegment::MoveTo(first));
            segments.extend(others.map(PathSegment::LineTo));
        });
        Some(Mark::new(path?, transform, Style::Fill(FillRule::Winding), brush, 1.0))
    }

    pub(crate) fn items(&self, group: &Group) -> impl Iterator<Item = &Item> {
        let first = group.ends.map(|[first, _]| &self.items[first]);
        std::iter::successors(first, |(_, next)| next.map(|next| &self.items[next])).map(|(item, _)| item)
    }
}

impl Mark {
    /// `transform` leads from the path's space to the picture's.
    pub fn new(path: Path, transform: Transform, style: Style, brush: Brush, opacity: f32) -> Self {
        let reach = match &style {
            Style::Fill(_) => 0.0,
            Style::Stroke(stroke) => stroke.reach(),
        };
        let bounds = transformed(path.bounds.expand(reach), transform);
        Self { path, transform, style, brush, opacity, bounds, is_smooth: true }
    }
}

impl Stroke {
    /// How far from the path it may paint.
    pub(crate) fn reach(&self) -> f32 {
        let is_mitred = matches!(self.join, LineJoin::Miter | LineJoin::MiterClip);
        self.width / 2.0 * if is_mitred { (self.miter_limit.abs() + 0.5).max(1.5) } else { 1.5 }
    }
}

impl Brush {
    /// For shapes that only cut.
    pub const OPAQUE: Self = Self::Solid(Vec4::ONE);
}

impl Group {
    /// An empty one.
    pub fn blended(blend: BlendMode) -> Self {
        Self { blend, ..Self::default() }
    }

    /// Around all that it may paint.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.ends.is_none()
    }

    /// Puts `mark` in front.
    pub fn paint(&mut self, mark: Option<Mark>, picture: &mut Picture) {
        if let Some(mark) = mark.filter(|mark| mark.opacity > 0.0) {
            self.bounds = self.bounds.union(mark.bounds);
            self.push(Item::Mark(mark), picture);
        }
    }

    /// Puts `group` in front. It keeps a surface of its own only if the result depends on that.
    pub fn add(&mut self, mut group: Self, picture: &mut Picture) {
        use BlendMode::{DestinationIn, DestinationOut, SourceAtop, SourceOver};
        if group.opacity <= 0.0 || group.opacity.is_nan() {
            group = Self::blended(group.blend);
        }
        match group.blend {
            blend if group.is_empty() && blend.erases_outside() => return self.clear(),
            DestinationIn => self.bounds = self.bounds.intersect(group.bounds),
            _ if group.is_empty() => return,
            DestinationOut | SourceAtop => {}
            _ => self.bounds = self.bounds.union(group.bounds),
        }
        let plain = group.ends.filter(|_| group.blend == SourceOver && !group.is_luminance && !group.is_isolated);
        if let Some([first, last]) = plain
            && let (true, Item::Mark(only)) = (first == last, &mut picture.items[first].0)
        {
            only.opacity *= std::mem::replace(&mut group.opacity, 1.0);
        }
        if let Some(ends) = plain.filter(|_| group.opacity >= 1.0) {
            self.link(ends, picture);
        } else {
            self.is_isolated |= group.blend.cuts();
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
        (self.ends, self.bounds) = (None, Rect::NOTHING);
    }
}

/// Around the points and handles of `segments`, if all are finite.
pub fn bounds_of(segments: &[PathSegment]) -> Option<Rect> {
    let (mut bounds, mut is_finite) = (Rect::NOTHING, true);
    each_point(segments, |point| {
        (bounds, is_finite) = (bounds.union(Rect::new(point, point)), is_finite && point.is_finite());
    });
    is_finite.then_some(bounds)
}

/// Visits the handles too.
pub(crate) fn each_point(segments: &[PathSegment], mut visit: impl FnMut(Vec2)) {
    let mut include = |Point { x, y }| visit(Vec2::new(x, y));
    for &segment in segments {
        match segment {
            PathSegment::MoveTo(end) | PathSegment::LineTo(end) => include(end),
            PathSegment::QuadTo(handle, end) => [handle, end].into_iter().for_each(&mut include),
            PathSegment::CubicTo(out, into, end) => [out, into, end].into_iter().for_each(&mut include),
            PathSegment::Close => {}
        }
    }
}

/// The same point, as a segment holds it.
#[inline]
pub fn point_of(point: Vec2) -> Point {
    Point::from_xy(point.x, point.y)
}

/// Where `transform` takes a point.
#[inline]
pub fn apply(transform: Transform, Vec2 { x, y }: Vec2) -> Vec2 {
    let Transform { sx, kx, ky, sy, tx, ty } = transform;
    Vec2::new(sx * x + kx * y + tx, ky * x + sy * y + ty)
}

/// Around the image of `rect`.
pub(crate) fn transformed(rect: Rect, transform: Transform) -> Rect {
    if rect.is_empty() {
        return Rect::NOTHING;
    }
    let corners = rect.corners().map(|corner| apply(transform, corner)).to_array();
    corners.into_iter().fold(Rect::NOTHING, |around, corner| around.union(Rect::new(corner, corner)))
}
