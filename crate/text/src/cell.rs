//! The room that one character takes on a line: what a caret moves across and a selection covers.

use std::ops::Range;

use crate::script::class::is_invisible;

/// One character (a grapheme cluster) on a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its left edge, in pixels.
    pub left: f32,
    /// Its right edge.
    pub right: f32,
    /// Whether it starts at its right edge.
    pub rtl: bool,
}

impl Cell {
    /// A cell that no glyph covers yet.
    pub(crate) fn new(range: Range<usize>, rtl: bool) -> Self {
        Self { range, left: f32::INFINITY, right: f32::NEG_INFINITY, rtl }
    }

    /// The edge that comes before it in reading order.
    pub fn start_x(&self) -> f32 {
        if self.rtl { self.right } else { self.left }
    }

    /// The edge that comes after it.
    pub fn end_x(&self) -> f32 {
        if self.rtl { self.left } else { self.right }
    }

    pub(crate) fn cover(&mut self, left: f32, right: f32) {
        (self.left, self.right) = (self.left.min(left), self.right.max(right));
    }

    /// A character with no glyph of its own is part of the one before, and gets an equal share of it unless it is
    /// invisible. The cells are in reading order from `origin`.
    pub(crate) fn share_ligatures(cells: &mut [Self], text: &str, origin: f32) {
        let weight = |cell: &Self| f32::from(!text[cell.range.clone()].chars().all(is_invisible));
        for group in cells.chunk_by_mut(|_, next| next.left.is_infinite()) {
            let first = &group[0];
            let [start, end] = if first.left.is_finite() { [first.start_x(), first.end_x()] } else { [origin; 2] };
            let (total, mut passed) = (group.iter().map(weight).sum::<f32>().max(1.0), 0.0);
            for cell in group {
                let edges = [passed, passed + weight(cell)];
                let [from, to] = edges.map(|share| (start + (end - start) * share / total).round());
                (cell.left, cell.right, passed) = (from.min(to), from.max(to), edges[1]);
            }
        }
    }
}
