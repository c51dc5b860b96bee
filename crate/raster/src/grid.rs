//! Pixels are handled in blocks of four by four: one cache line, and four SIMD registers.
//!
//! A [`Grid`] has a bit for each block that is not zero, and whoever reads it leaves it all zero again. So nothing is
//! ever cleared or visited for merely lying within some bounds.

use std::ops::Range;

use footlight_paint::{Patch, Rect, Vec2};

use crate::lanes::Lanes;

/// The pixels along a block's side.
pub(crate) const SIDE: usize = Patch::SIDE;
/// The blocks that one word has bits for.
pub(crate) const WORD: usize = u64::BITS as usize;

/// A number for each pixel, column by column.
pub(crate) type Block = [Lanes; SIDE];

/// A rectangle of blocks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub fn of_size([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, right: (width as usize).div_ceil(SIDE), bottom: (height as usize).div_ceil(SIDE) }
    }

    /// The part of it that these pixels may touch.
    pub fn under(self, bounds: Rect) -> Option<Self> {
        let pixels = Some(bounds.intersect(self.pixels())).filter(|pixels| !pixels.is_empty())?;
        let (min, max) = (pixels.min / SIDE as f32, (pixels.max / SIDE as f32).ceil());
        Some(Self { left: min.x as usize, top: min.y as usize, right: max.x as usize, bottom: max.y as usize })
    }

    pub fn pixels(self) -> Rect {
        let corner = |x, y| Vec2::new((x * SIDE) as f32, (y * SIDE) as f32);
        Rect::new(corner(self.left, self.top), corner(self.right, self.bottom))
    }

    pub fn rows(self) -> Range<usize> {
        self.top..self.bottom
    }

    /// Words are numbered from the canvas's left edge, so that those of any two grids line up.
    pub fn words(self) -> Range<usize> {
        self.left / WORD..self.right.div_ceil(WORD)
    }

    /// The bits of one of its [words](Self::words) that stand for its own blocks.
    #[inline(always)]
    pub fn mask(self, word: usize) -> u64 {
        u64::MAX << self.left.saturating_sub(word * WORD) & u64::MAX >> ((word + 1) * WORD).saturating_sub(self.right)
    }
}

/// The blocks of an area, and their bits.
#[derive(Default)]
pub(crate) struct Grid<Cell> {
    pub area: Area,
    cells: Vec<Cell>,
    bits: Vec<u64>,
    /// Odd, so that a column's blocks do not all compete for one set of the cache.
    stride: usize,
    words: usize,
}

/// One row of a grid.
pub(crate) struct Row<'a, Cell> {
    cells: &'a mut [Cell],
    bits: &'a mut [u64],
    left: usize,
}

impl<Cell: Default + Clone> Grid<Cell> {
    /// It must be all zero.
    pub fn place(&mut self, area: Area) {
        (self.area, self.stride, self.words) = (area, (area.right - area.left) | 1, area.words().len());
        self.cells.resize(self.cells.len().max(self.stride * area.rows().len()), Cell::default());
        self.bits.resize(self.bits.len().max(self.words * area.rows().len()), 0);
    }

    #[inline(always)]
    pub fn row(&mut self, y: usize) -> Row<'_, Cell> {
        let y = y - self.area.top;
        Row { cells: &mut self.cells[y * self.stride..], bits: &mut self.bits[y * self.words..], left: self.area.left }
    }
}

impl<Cell> Row<'_, Cell> {
    #[inline(always)]
    pub fn cell(&mut self, x: usize) -> &mut Cell {
        &mut self.cells[x - self.left]
    }

    #[inline(always)]
    pub fn bits(&mut self, word: usize) -> &mut u64 {
        &mut self.bits[word - self.left / WORD]
    }
}

/// The column of each block whose bit is set.
#[inline(always)]
pub(crate) fn columns(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let x = (bits != 0).then_some(word * WORD + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        x
    })
}
