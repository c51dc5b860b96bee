//! Rectangles, and values that come one per side or per corner. Lengths are pixels; y grows downwards.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use std::ops::Add;

/// An axis-aligned rectangle. It is empty unless `min` is less than `max` on both axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The empty rectangle at the origin.
    pub const ZERO: Self = Self::new(Vec2::ZERO, Vec2::ZERO);
    /// Contains no point, and leaves a [`union`](Self::union) unchanged.
    pub const NOTHING: Self = Self::new(Vec2::INFINITY, Vec2::NEG_INFINITY);
    /// Leaves an [`intersect`](Self::intersect) unchanged. It is finite, so that shaders can compute with it.
    pub const EVERYTHING: Self = Self::new(Vec2::splat(-1e9), Vec2::splat(1e9));

    /// The rectangle between two corners.
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The rectangle of a given size whose top left corner is `min`.
    #[inline]
    pub fn from_min_size(min: Vec2, size: Vec2) -> Self {
        Self::new(min, min + size)
    }

    /// The rectangle at (`x`, `y`) of the given width and height.
    pub const fn from_xywh(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(Vec2::new(x, y), Vec2::new(x + width, y + height))
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The horizontal extent.
    #[inline]
    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The vertical extent.
    #[inline]
    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// The point in the middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether it has no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether `point` is inside. The top and left edges are; the bottom and right ones are not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// The area in both, which may be empty.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The smallest rectangle around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// Moved by `offset`.
    #[inline]
    pub fn translate(self, offset: Vec2) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// With each side moved inwards.
    #[inline]
    pub fn inset(self, edges: Edges<f32>) -> Self {
        Self::new(self.min + edges.top_left(), self.max - edges.bottom_right())
    }

    /// With each side moved outwards.
    #[inline]
    pub fn outset(self, edges: Edges<f32>) -> Self {
        Self::new(self.min - edges.top_left(), self.max + edges.bottom_right())
    }

    /// With every side moved outwards by `margin`.
    #[inline]
    pub fn expand(self, margin: f32) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// The four corners as points.
    #[inline]
    pub fn corners(self) -> Corners<Vec2> {
        Corners::from([self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)])
    }

    /// Left, top, right and bottom.
    pub const fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }

    /// From left, top, right and bottom.
    pub const fn from_array([left, top, right, bottom]: [f32; 4]) -> Self {
        Self::new(Vec2::new(left, top), Vec2::new(right, bottom))
    }
}

/// One value for each side of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Edges<T> {
    pub top: T,
    pub right: T,
    pub bottom: T,
    pub left: T,
}

impl<T> Edges<T> {
    /// The same value on every side.
    pub const fn all(value: T) -> Self
    where
        T: Copy,
    {
        Self { top: value, right: value, bottom: value, left: value }
    }

    /// Converts each side.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Edges<U> {
        self.to_array().map(convert).into()
    }

    /// Clockwise from the top, as in a shorthand.
    pub fn to_array(self) -> [T; 4] {
        [self.top, self.right, self.bottom, self.left]
    }
}

impl<T> From<[T; 4]> for Edges<T> {
    fn from([top, right, bottom, left]: [T; 4]) -> Self {
        Self { top, right, bottom, left }
    }
}

impl Edges<f32> {
    /// Nothing on any side.
    pub const ZERO: Self = Self::all(0.0);

    /// Left plus right.
    #[inline]
    pub fn horizontal(self) -> f32 {
        self.left + self.right
    }

    /// Top plus bottom.
    #[inline]
    pub fn vertical(self) -> f32 {
        self.top + self.bottom
    }

    /// What the sides add to a width and a height.
    #[inline]
    pub fn size(self) -> Vec2 {
        Vec2::new(self.horizontal(), self.vertical())
    }

    /// Left and top.
    #[inline]
    pub fn top_left(self) -> Vec2 {
        Vec2::new(self.left, self.top)
    }

    /// Right and bottom.
    #[inline]
    pub fn bottom_right(self) -> Vec2 {
        Vec2::new(self.right, self.bottom)
    }
}

impl Add for Edges<f32> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        [self.top + other.top, self.right + other.right, self.bottom + other.bottom, self.left + other.left].into()
    }
}

/// One value for each corner of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Corners<T> {
    pub top_left: T,
    pub top_right: T,
    pub bottom_right: T,
    pub bottom_left: T,
}

impl<T> Corners<T> {
    /// The same value at every corner.
    pub const fn all(value: T) -> Self
    where
        T: Copy,
    {
        Self { top_left: value, top_right: value, bottom_right: value, bottom_left: value }
    }

    /// Converts each corner.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Corners<U> {
        self.to_array().map(convert).into()
    }

    /// Clockwise from the top left, as in a shorthand.
    pub fn to_array(self) -> [T; 4] {
        [self.top_left, self.top_right, self.bottom_right, self.bottom_left]
    }
}

impl<T> From<[T; 4]> for Corners<T> {
    fn from([top_left, top_right, bottom_right, bottom_left]: [T; 4]) -> Self {
        Self { top_left, top_right, bottom_right, bottom_left }
    }
}

impl Corners<f32> {
    /// Square corners.
    pub const ZERO: Self = Self::all(0.0);
}
