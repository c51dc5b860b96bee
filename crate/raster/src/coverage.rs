//! How much of each pixel a path covers, by exact area.
//!
//! Each edge adds to the blocks that it crosses, four rows at once, so that the sum along a row is the coverage. A sweep
//! visits only those blocks and hands on the even runs between them, so the work follows the outline, not the area.
//!
//! What is added is rounded so that the sums are exact. So a pixel's coverage is the same whichever area is drawn.

use footlight_paint::{Rect, Vec2, Vec4};
use tiny_skia_path::{PathSegment, Point, Transform};

use crate::apply;
use crate::blend::{greater, lesser, rounded};
use crate::grid::{Area, Block, Grid, SIDE, WORD, columns};
use crate::lanes::Lanes;

/// The greatest width and height of what is drawn on, in pixels.
pub const MAX_SIZE: u32 = 16_000;
/// How far a curve's straight pieces may stray from it, in pixels.
pub(crate) const TOLERANCE: f32 = 0.05;
/// A curve that needs more is halved, so that its parts out of sight are skipped.
const MAX_PIECES: f32 = 64.0;
const MAX_HALVINGS: u32 = 16;
/// Adding this rounds a coordinate to 512ths of a pixel, which the sum's low bits then count.
const SNAP: f32 = 16384.0;
/// Adding this rounds a coverage to 4096ths.
const QUANTIZE: Vec4 = Vec4::splat(3072.0);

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
    /// How much more of each pixel is covered than of the one to its left.
    steps: Grid<[Vec4; SIDE]>,
    pub(crate) pixels: Rect,
    pub(crate) transform: Transform,
    /// Where the present contour began, and where it has got to, in pixels.
    start: Vec2,
    pen: Vec2,
    /// The edges and blocks that this path has taken. Past `max_effort` it takes no more edges.
    pub(crate) effort: usize,
    max_effort: usize,
}

/// Blocks of one row that are covered alike.
pub(crate) struct Run<'a> {
    pub y: usize,
    pub word: usize,
    pub bits: u64,
    /// From 0 to 255; `None` if they are wholly covered.
    pub alphas: Option<&'a Block>,
}

impl Coverage {
    /// A byte for each pixel, of the path that `trace` adds. `transform` leads from the path to the pixels.
    pub fn mask(size: [u32; 2], transform: Transform, trace: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut coverage = Self::default();
        coverage.begin(Area::of_size(size.map(|side| side.min(MAX_SIZE))), transform, 1 << 24);
        trace(&mut coverage);
        coverage.into_mask(size.map(|side| side as usize))
    }

    fn into_mask(mut self, [width, height]: [usize; 2]) -> Vec<u8> {
        let mut mask = vec![0; width * height];
        self.sweep(FillRule::Winding, true, |Run { y, word, bits, alphas }| {
            let rows = alphas.map_or([u32::MAX; SIDE], |&[a, b, c, d]| (a | b << 8 | c << 16 | d << 24).to_array());
            for (pixels, row) in mask[y * SIDE * width..].chunks_mut(width).zip(rows.map(u32::to_le_bytes)) {
                for x in columns(word, bits) {
                    match pixels[x * SIDE..].first_chunk_mut() {
                        Some(whole) => *whole = row,
                        None => pixels[x * SIDE..].iter_mut().zip(row).for_each(|(pixel, alpha)| *pixel = alpha),
                    }
                }
            }
        });
        mask
    }

    /// A [sweep](Self::sweep) must follow.
    pub(crate) fn begin(&mut self, area: Area, transform: Transform, max_effort: usize) {
        self.steps.place(area);
        (self.pixels, self.transform, self.effort, self.max_effort) = (area.pixels(), transform, 0, max_effort);
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.effort > self.max_effort
    }

    /// A contour that is left open is closed by a line.
    pub fn add(&mut self, segment: PathSegment) {
        let (transform, pen) = (self.transform, self.pen);
        let place = |point: Point| apply(transform, Vec2::new(point.x, point.y));
        match segment {
            PathSegment::MoveTo(point) => self.move_to(place(point)),
            PathSegment::LineTo(end) => self.line_to(place(end)),
            PathSegment::QuadTo(handle, end) => self.parabola([pen, place(handle), place(end)]),
            PathSegment::CubicTo(out, into, end) => self.curve([pen, place(out), place(into), place(end)], 0),
            PathSegment::Close => self.line_to(self.start),
        }
    }

    pub(crate) fn move_to(&mut self, point: Vec2) {
        self.line_to(self.start);
        (self.start, self.pen) = (point, point);
    }

    /// In as many pieces as FreeType makes, so that a glyph's pixels are its too.
    fn parabola(&mut self, [start, handle, end]: [Vec2; 3]) {
        let (bend, mut pieces) = (start - 2.0 * handle + end, 1.0);
        while bend.abs().max_element() > pieces * pieces / 4.0 && pieces < 4.0 * MAX_PIECES {
            pieces *= 2.0;
        }
        for piece in 1..pieces as u32 {
            let t = piece as f32 / pieces;
            self.line_to(start + t * (2.0 * (handle - start) + t * bend));
        }
        self.line_to(end);
    }

    fn curve(&mut self, points @ [start, out, into, end]: [Vec2; 4], halvings: u32) {
        if may_cross(points, self.pixels) && !self.is_exhausted() {
            let pieces = pieces_of(points);
            if pieces > MAX_PIECES && halvings < MAX_HALVINGS {
                return halves(points).into_iter().for_each(|half| self.curve(half, halvings + 1));
            }
            let (pieces, early, late) = (lesser(pieces, MAX_PIECES), start - 2.0 * out + into, out - 2.0 * into + end);
            let step = pieces.recip();
            for piece in 1..rounded(pieces) {
                let t = piece as i32 as f32 * step;
                self.line_to(start + t * (3.0 * (out - start) + t * (3.0 * early + t * (late - early))));
            }
        }
        self.line_to(end);
    }

    pub(crate) fn line_to(&mut self, to: Vec2) {
        let [from, to] = [std::mem::replace(&mut self.pen, to), to].map(|end| end.with_y(end.y + SNAP - SNAP));
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let Rect { min, max } = self.pixels;
        let (first, last) = (greater(top.y, min.y), lesser(bottom.y, max.y));
        self.effort += 1;
        if first >= last || lesser(top.x, bottom.x) >= max.x || self.is_exhausted() {
            return;
        }
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let block_at = |pixel: f32| ((pixel + SNAP).to_bits() & 0x7f_ffff) as usize / (512 * SIDE);
        let column_at = |x: f32| block_at(lesser(greater(x, min.x), max.x - 1.0));
        for y in block_at(first)..block_at(last - 1.0 / 512.0) + 1 {
            // Where the edge enters and leaves each of four rows.
            let rows = Vec4::new(0.0, 1.0, 2.0, 3.0) + (y * SIDE) as i32 as f32;
            let [above, below] = [rows, rows + 1.0].map(|y| y.max(Vec4::splat(first)).min(Vec4::splat(last)));
            let [entry, exit] = [above, below].map(|y| top.x + (y - top.y) * slope);
            let (left, right, height) = (entry.min(exit), entry.max(exit), (below - above) * sign);
            let (width, mut row) = (right - left, self.steps.row(y));
            let half_rate = 0.5 / width.max(Vec4::splat(1e-9));
            let blocks = column_at(lesser(entry.x, exit.w))..column_at(greater(entry.x, exit.w) + 1.0) + 1;
            self.effort += blocks.len();

            let passed_at = |x: Vec4| (x - left).max(Vec4::ZERO).min(width);
            let mut x = Vec4::splat((blocks.start * SIDE) as i32 as f32);
            let (mut passed, mut covered) = (passed_at(x), QUANTIZE);
            for block in blocks {
                *row.bits(block / WORD) |= 1 << (block % WORD);
                for step in row.cell(block) {
                    x += 1.0;
                    let (before, passed) = (std::mem::replace(&mut passed, passed_at(x)), passed);
                    // A trapezium where the edge crosses the pixel, and a rectangle to the right of that.
                    let share =
                        (passed - before) * (passed + before) * half_rate + (x - right).max(Vec4::ZERO).min(Vec4::ONE);
                    let next = share * height + QUANTIZE;
                    *step += next - std::mem::replace(&mut covered, next);
                }
            }
        }
    }

    /// Ends the path.
    #[inline(always)]
    pub(crate) fn sweep(&mut self, rule: FillRule, is_smooth: bool, mut paint: impl FnMut(Run)) {
        self.move_to(Vec2::ZERO);
        let area = self.steps.area;
        let cover = |winding: Vec4| {
            let folded = match rule {
                FillRule::Winding => winding,
                FillRule::EvenOdd => winding - 2.0 * (winding * 0.5 + 12_582_912.0 - 12_582_912.0),
            };
            let covered = folded.abs().min(Vec4::ONE);
            if is_smooth { covered } else { Vec4::select(covered.cmplt(Vec4::splat(0.5)), Vec4::ZERO, Vec4::ONE) }
        };
        for y in area.rows() {
            let (mut row, mut winding) = (self.steps.row(y), Vec4::ZERO);
            for word in area.words() {
                let (mut edges, mut left) = (std::mem::take(row.bits(word)), area.mask(word));
                loop {
                    // The blocks before the next edge, or all the rest.
                    let edge = edges & edges.wrapping_neg();
                    let bits = left & edge.wrapping_sub(1);
                    if (bits != 0) & (winding != Vec4::ZERO) {
                        let even = cover(winding);
                        let alphas = [Lanes::rounded(even * 255.0); SIDE];
                        paint(Run { y, word, bits, alphas: (even != Vec4::ONE).then_some(&alphas) });
                    }
                    if edge == 0 {
                        break;
                    }
                    let steps = std::mem::take(row.cell(word * WORD + edge.trailing_zeros() as usize));
                    let mut alphas = Block::default();
                    for (column, step) in alphas.iter_mut().zip(steps) {
                        winding += step;
                        *column = Lanes::rounded(cover(winding) * 255.0);
                    }
                    paint(Run { y, word, bits: edge, alphas: Some(&alphas) });
                    (edges, left) = (edges ^ edge, left & !(bits | edge));
                }
            }
        }
    }
}

/// How many straight pieces a cubic needs, by Wang's formula.
pub(crate) fn pieces_of([start, out, into, end]: [Vec2; 4]) -> f32 {
    let bend = greater((start - 2.0 * out + into).length_squared(), (out - 2.0 * into + end).length_squared()).sqrt();
    (0.75 / TOLERANCE * bend).sqrt().ceil()
}

/// The two halves of a cubic.
pub fn halves([start, out, into, end]: [Vec2; 4]) -> [[Vec2; 4]; 2] {
    let [a, b, c] = [start.midpoint(out), out.midpoint(into), into.midpoint(end)];
    let [d, e] = [a.midpoint(b), b.midpoint(c)];
    [[start, a, d, d.midpoint(e)], [d.midpoint(e), e, c, end]]
}

/// Whether a cubic may pass through `rect`.
pub(crate) fn may_cross([start, out, into, end]: [Vec2; 4], rect: Rect) -> bool {
    start.max(out).max(into).max(end).cmpgt(rect.min).all() && start.min(out).min(into).min(end).cmplt(rect.max).all()
}
