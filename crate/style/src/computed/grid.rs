//! The computed values of the grid properties.

use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

use footlight_project::Atom;

use super::{AlignItems, AlignSelf, Length, List};

/// What a grid container and a grid item are given. Pairs are for columns, then rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GridStyle {
    /// `grid-template-columns` and `grid-template-rows`.
    pub template: [List<TrackEntry>; 2],
    /// `grid-template-areas`
    pub areas: Areas,
    /// `grid-auto-columns` and `grid-auto-rows`. With none, a track is `auto`.
    pub auto_tracks: [List<Track>; 2],
    /// `grid-auto-flow`
    pub flow: AutoFlow,
    /// `grid-column-start` and `grid-row-start`.
    pub start: [GridLine; 2],
    /// `grid-column-end` and `grid-row-end`.
    pub end: [GridLine; 2],
    /// `justify-items`
    pub justify_items: AlignItems,
    /// `justify-self`
    pub justify_self: AlignSelf,
}

/// A member of a track list.
#[derive(Clone, Debug, PartialEq)]
pub enum TrackEntry {
    /// One name of the line at this place.
    Name(Atom),
    /// One track.
    Track(Track),
    /// `repeat()`, which holds no other.
    Repeat(Repetition, List<TrackEntry>),
}

/// How often `repeat()` repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Repetition {
    Times(u16),
    AutoFill,
    AutoFit,
}

/// The least and the greatest size of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Track {
    pub min: Breadth,
    pub max: Breadth,
}

/// One limit of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Breadth {
    /// A length, or `auto`.
    Length(Length),
    /// `fr`
    Fraction(f32),
    MinContent,
    MaxContent,
    FitContent(Length),
}

/// Named rectangles of cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Areas {
    /// The number of columns and of rows, the unnamed ones included.
    pub counts: [u16; 2],
    /// Each name with its columns and rows, counted from 0.
    pub named: List<(Atom, [Range<u16>; 2])>,
}

/// How items with no place of their own are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AutoFlow {
    /// Whether they fill columns in place of rows.
    pub by_column: bool,
    /// Whether they go back to fill holes.
    pub dense: bool,
}

/// One edge of a grid item. The default is `auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridLine {
    /// Whether it is counted from the opposite edge.
    pub is_span: bool,
    /// 0 if none is given.
    pub number: i16,
    /// Empty if none is given.
    pub name: Atom,
}

/// `aspect-ratio`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AspectRatio {
    /// Width over height; positive and finite.
    pub ratio: f32,
    /// Whether `auto` came with it: an image's own ratio then wins, and the ratio is of the content box.
    pub is_fallback: bool,
}

/// Properties that few elements set. All the others share one copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rare<T>(Rc<T>);

impl<T> Deref for Rare<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Rare<T> {
    fn deref_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}
