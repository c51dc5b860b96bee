//! Sizes a table's columns or rows. Content never widens a column: this is CSS's fixed layout, with flexible tracks.

use std::ops::Range;

use footlight_style::{BoxSizing, LayoutStyle, Length};

use super::grid::Band;
use crate::Axis;
use crate::model::{Limits, sides};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sizing {
    #[default]
    Auto,
    Fixed(f32),
    /// A share of the room that is left. A size of 100% or more asks for this.
    Flexible(f32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    pub sizing: Sizing,
    pub limits: Limits,
    /// Whether it is a row that its cells gave a size.
    pub fitted: bool,
    /// The border and padding of the row or column, before and after its cells.
    edges: [f32; 2],
    /// All the space before and after its cells: those edges, its group's, and every margin.
    spacing: [f32; 2],
    /// Where its cells start, from the table's content edge.
    pub start: f32,
    pub size: f32,
}

pub(super) struct Tracks {
    pub tracks: Vec<Track>,
    axis: Axis,
    /// What percentages are of.
    base: f32,
    gap: f32,
}

impl Tracks {
    pub fn new(axis: Axis, count: usize, base: f32, gap: Length) -> Self {
        Self { tracks: vec![Track::default(); count], axis, base, gap: gap.resolve_or_zero(base) }
    }

    fn margin(&self, style: &LayoutStyle) -> [f32; 2] {
        sides(style.margin, self.axis).map(|side| side.resolve_or_zero(self.base))
    }

    /// Border plus padding.
    fn edges(&self, style: &LayoutStyle) -> [f32; 2] {
        sides(style.padding.map(|side| side.resolve_or_zero(self.base)) + style.border, self.axis)
    }

    /// The sizing and limits that `style` asks of each of `span` tracks, with `adjust` added to its lengths.
    fn request(&self, style: &LayoutStyle, span: usize, adjust: f32) -> (Sizing, Limits) {
        let [size, min, max] = match self.axis {
            Axis::X => [style.width, style.min_width, style.max_width],
            Axis::Y => [style.height, style.min_height, style.max_height],
        };
        let share = |length: Length| length.resolve(self.base).map(|size| (size + adjust).max(0.0) / span as f32);
        let sizing = match size {
            Length::Percent(shares) if shares >= 1.0 => Sizing::Flexible(shares / span as f32),
            size => share(size).map_or(Sizing::Auto, Sizing::Fixed),
        };
        let min = if min == Length::ZERO { None } else { share(min) };
        let limits = Limits { min: min.unwrap_or(0.0), max: share(max).unwrap_or(f32::INFINITY) };
        (if let Sizing::Fixed(size) = sizing { Sizing::Fixed(limits.clamp(size)) } else { sizing }, limits)
    }

    pub fn apply_band(&mut self, band: &Band, style: &LayoutStyle) {
        let (margin, edges) = (self.margin(style), self.edges(style));
        let adjust = if style.box_sizing == BoxSizing::BorderBox { -edges[0] - edges[1] } else { 0.0 };
        let (sizing, limits) = self.request(style, band.tracks.len().max(1), adjust);
        let tracks = &mut self.tracks[band.tracks.clone()];
        for (end, index) in [0, tracks.len().wrapping_sub(1)].into_iter().enumerate() {
            if let Some(track) = tracks.get_mut(index) {
                track.spacing[end] += margin[end] + edges[end];
                if !band.is_group {
                    track.edges[end] = edges[end];
                }
            }
        }
        if !band.is_group {
            tracks.iter_mut().for_each(|track| (track.sizing, track.limits) = (sizing, limits));
        }
    }

    /// Lets a cell of the first row say what its columns leave unsaid.
    pub fn apply_cell(&mut self, range: Range<usize>, style: &LayoutStyle) {
        let adjust = if style.box_sizing == BoxSizing::ContentBox { self.edges(style).iter().sum() } else { 0.0 };
        let (sizing, limits) = self.request(style, range.len(), adjust);
        let margin = self.margin(style);
        self.tracks[range.start].spacing[0] += margin[0];
        self.tracks[range.end - 1].spacing[1] += margin[1];
        for track in &mut self.tracks[range] {
            // A cell can't ask for more than one share.
            if let (Sizing::Auto, Sizing::Fixed(_)) = (track.sizing, sizing) {
                track.sizing = sizing;
            }
            if track.limits.min == 0.0 {
                track.limits.min = limits.min;
            }
            if track.limits.max == f32::INFINITY {
                track.limits.max = limits.max;
            }
        }
    }

    /// Gives every track its size and start, and returns the size of them all. An auto track is flexible.
    pub fn resolve(&mut self, room: f32) -> f32 {
        let share = |track: &Track| match track.sizing {
            Sizing::Auto => Some(1.0),
            Sizing::Flexible(share) => Some(share),
            Sizing::Fixed(_) => None,
        };
        // A flexible track that meets a limit is fixed there, and the others share again.
        let mut unsettled = true;
        while std::mem::take(&mut unsettled) {
            for track in &mut self.tracks {
                track.size = if let Sizing::Fixed(size) = track.sizing { size } else { 0.0 };
            }
            let unit = (room - self.arrange()).max(0.0) / self.tracks.iter().filter_map(share).sum::<f32>();
            for track in &mut self.tracks {
                let Some(size) = share(track).map(|share| share * unit) else { continue };
                track.size = track.limits.clamp(size);
                if track.size != size {
                    (track.sizing, unsettled) = (Sizing::Fixed(track.size), true);
                }
            }
        }
        self.arrange()
    }

    /// Shares `extra` equally among the fitted tracks, each as far as its limit allows.
    pub fn stretch(&mut self, mut extra: f32) -> f32 {
        let headroom = |track: &Track| (track.limits.max - track.size).max(0.0);
        let mut fitted: Vec<_> = self.tracks.iter_mut().filter(|track| track.fitted).collect();
        fitted.sort_by(|a, b| headroom(a).total_cmp(&headroom(b)));
        for (left, track) in (1..=fitted.len()).rev().zip(fitted) {
            let share = headroom(track).min(extra / left as f32);
            track.size += share;
            extra -= share;
        }
        self.arrange()
    }

    fn arrange(&mut self) -> f32 {
        let mut cursor = 0.0;
        for track in &mut self.tracks {
            track.start = cursor + track.spacing[0];
            cursor = track.start + track.size + track.spacing[1] + self.gap;
        }
        if self.tracks.is_empty() { 0.0 } else { cursor - self.gap }
    }

    /// The start and size of the cells' area across `range`.
    pub fn cells(&self, range: &Range<usize>) -> (f32, f32) {
        match &self.tracks[range.clone()] {
            [] => (0.0, 0.0),
            [only] => (only.start, only.size),
            [first, .., last] => (first.start, last.start + last.size - first.start),
        }
    }

    /// The start of a band's border box, and the size of its content.
    pub fn band(&self, band: &Band, style: &LayoutStyle) -> (f32, f32) {
        let (start, size) = self.cells(&band.tracks);
        let tracks = &self.tracks[band.tracks.clone()];
        let [mut before, mut after] = [0.0; 2];
        if let (true, Some(first), Some(last)) = (band.is_group, tracks.first(), tracks.last()) {
            (before, after) = (first.edges[0], last.edges[1]);
        }
        (start - before - self.edges(style)[0], size + before + after)
    }

    /// The size of all the tracks in `range` but the last, going by fixed sizes.
    pub fn before_last(&self, range: &Range<usize>) -> f32 {
        let outer = |track: &Track| {
            let size = if let Sizing::Fixed(size) = track.sizing { size } else { 0.0 };
            size + track.spacing[0] + track.spacing[1] + self.gap
        };
        self.tracks[range.start..range.end - 1].iter().map(outer).sum()
    }
}
