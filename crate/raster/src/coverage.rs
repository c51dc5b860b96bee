//! How much of each pixel a path covers, by exact area.
//!
//! Each edge adds to the cells that it crosses, so that the sum along a row is the coverage. A sweep visits only those
//! cells and hands on the even runs between them, so the work follows the outline, not the area. It leaves all cells 0.

use footlight_paint::Vec2;
use tiny_skia_path::{PathSegment, Point, Transform};

use crate::apply;

/// How far a curve's straight pieces may stray from it, in pixels.
const TOLERANCE: f32 = 0.05;
const MAX_PIECES: f32 = 128.0;
const WORD: usize = u64::BITS as usize;

/// Which of the areas that a path encloses are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// Those that it winds round more often one way than the other.
    Winding,
    /// Those that it winds round an odd number of times.
    EvenOdd,
}

/// Takes the edges of one path after another.
#[derive(Default)]
pub struct Coverage {
    size: Vec2,
    /// The cells in a row: whole words of them, with at least two to spare.
    stride: usize,
    cells: Vec<f32>,
    /// A bit for each cell that an edge has added to.
    touched: Vec<u64>,
    transform: Transform,
    /// Where the present contour began, and where it has got to.
    start: Vec2,
    pen: Vec2,
}

impl Coverage {
    /// Begins a path on this many pixels, to which `transform` leads. A [sweep](Self::sweep) must follow.
    pub fn begin(&mut self, size: Vec2, transform: Transform) {
        (self.size, self.transform) = (size, transform);
        self.stride = (size.x as usize + 2).next_multiple_of(WORD);
        let count = self.cells.len().max(self.stride * size.y as usize);
        self.cells.resize(count, 0.0);
        self.touched.resize(count / WORD, 0);
    }

    /// A contour that is left open is closed by a line.
    pub fn add(&mut self, segment: PathSegment) {
        let (transform, pen) = (self.transform, self.pen);
        let place = |point: Point| apply(transform, Vec2::new(point.x, point.y));
        match segment {
            PathSegment::MoveTo(point) => {
                self.line_to(self.start);
                (self.start, self.pen) = (place(point), place(point));
            }
            PathSegment::LineTo(end) => self.line_to(place(end)),
            PathSegment::QuadTo(handle, end) => self.parabola([pen, place(handle), place(end)]),
            PathSegment::CubicTo(out, into, end) => self.curve([pen, place(out), place(into), place(end)]),
            PathSegment::Close => self.line_to(self.start),
        }
    }

    /// In as many pieces as FreeType makes, so that a glyph's pixels are its too.
    fn parabola(&mut self, [start, handle, end]: [Vec2; 3]) {
        let (bend, mut pieces) = (start - 2.0 * handle + end, 1.0);
        while bend.abs().max_element() > pieces * pieces / 4.0 && pieces < MAX_PIECES {
            pieces *= 2.0;
        }
        for piece in 1..pieces as u32 {
            let t = piece as f32 / pieces;
            self.line_to(start + t * (2.0 * (handle - start) + t * bend));
        }
        self.line_to(end);
    }

    fn curve(&mut self, [start, out, into, end]: [Vec2; 4]) {
        let (min, max) = (start.min(out).min(into).min(end), start.max(out).max(into).max(end));
        if max.min_element() > 0.0 && min.cmplt(self.size).all() {
            let (early, late) = (start - 2.0 * out + into, out - 2.0 * into + end);
            // Wang's formula.
            let bend = early.length_squared().max(late.length_squared()).sqrt();
            let pieces = (0.75 / TOLERANCE * bend).sqrt().ceil().min(MAX_PIECES);
            for piece in 1..pieces as u32 {
                let t = piece as f32 / pieces;
                self.line_to(start + t * (3.0 * (out - start) + t * (3.0 * early + t * (late - early))));
            }
        }
        self.line_to(end);
    }

    fn line_to(&mut self, to: Vec2) {
        let from = std::mem::replace(&mut self.pen, to);
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let (mut y, last) = (if top.y > 0.0 { top.y } else { 0.0 }, lesser(bottom.y, self.size.y));
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        if y >= last || !slope.is_finite() {
            return;
        }
        let (mut row, mut x) = (y as usize * self.stride, top.x + (y - top.y) * slope);
        let mut floor = y.floor();
        while y < last {
            floor += 1.0;
            let next_y = lesser(floor, last);
            let next_x = top.x + (next_y - top.y) * slope;
            let (left, right) = if x < next_x { (x, next_x) } else { (next_x, x) };
            self.cross(row, left, right, (next_y - y) * sign);
            (row, x, y) = (row + self.stride, next_x, next_y);
        }
    }

    /// Adds the part of an edge that lies in the row from this cell on, and falls by `height` between two x.
    #[inline(always)]
    fn cross(&mut self, row: usize, mut left: f32, right: f32, height: f32) {
        if left >= self.size.x {
            return;
        }
        if right <= 0.0 {
            return self.deposit(row, height, 0.0);
        }
        let column = left.floor();
        if right <= column + 1.0 {
            return self.deposit(row + rounded(column) as usize, height, (left + right) / 2.0 - column);
        }
        let (rate, right) = (height / (right - left), lesser(right, self.size.x));
        if left < 0.0 {
            self.deposit(row, -left * rate, 0.0);
            left = 0.0;
        }
        let (mut cell, mut column) = (row + rounded(left.floor()) as usize, left.floor());
        while left < right {
            let next = lesser(column + 1.0, right);
            self.deposit(cell, (next - left) * rate, (left + next) / 2.0 - column);
            (cell, column, left) = (cell + 1, column + 1.0, next);
        }
    }

    /// `height` covers the part of `cell` to the right of `x`, and the whole of those after it.
    #[inline(always)]
    fn deposit(&mut self, cell: usize, height: f32, x: f32) {
        if let Some([own, next]) = self.cells.get_mut(cell..cell + 2) {
            *own += height - height * x;
            *next += height * x;
            self.touched[cell / WORD] |= 1 << (cell % WORD);
            self.touched[(cell + 1) / WORD] |= 1 << ((cell + 1) % WORD);
        }
    }

    /// Ends the path. `paint` gets each run's row, its first column and the one after its last, and its coverage.
    pub fn sweep(&mut self, rule: FillRule, is_smooth: bool, mut paint: impl FnMut(usize, usize, usize, u8)) {
        self.line_to(self.start);
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let rows = self.cells.chunks_mut(self.stride).zip(self.touched.chunks_mut(self.stride / WORD));
        for (y, (cells, touched)) in rows.take(height).enumerate() {
            let (mut winding, mut start, mut alpha) = (0.0_f32, 0, 0);
            for (index, word) in touched.iter_mut().enumerate() {
                while *word != 0 {
                    let x = index * WORD + word.trailing_zeros() as usize;
                    *word &= *word - 1;
                    winding += std::mem::take(&mut cells[x]);
                    let next = alpha_of(winding, rule, is_smooth);
                    if next != alpha && x < width {
                        if alpha > 0 {
                            paint(y, start, x, alpha);
                        }
                        (start, alpha) = (x, next);
                    }
                }
            }
            if alpha > 0 {
                paint(y, start, width, alpha);
            }
        }
    }
}

#[inline(always)]
fn alpha_of(winding: f32, rule: FillRule, is_smooth: bool) -> u8 {
    let covered = match rule {
        FillRule::Winding => winding,
        FillRule::EvenOdd => winding - 2.0 * (winding / 2.0).round_ties_even(),
    };
    let alpha = rounded(lesser(covered.abs(), 1.0) * 255.0) as u8;
    if is_smooth { alpha } else { alpha / 128 * 255 }
}

/// Of a number from 0 to 2^22. A cast must also check the range, which is slow and keeps a loop from using SIMD.
#[inline(always)]
pub(crate) fn rounded(number: f32) -> u32 {
    (number + (1 << 23) as f32).to_bits() & 0x3f_ffff
}

/// `limit` if `number` is NaN. In wasm, `f32::min` is a call.
#[inline(always)]
pub(crate) fn lesser(number: f32, limit: f32) -> f32 {
    if number < limit { number } else { limit }
}
