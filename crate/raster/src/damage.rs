//! Which parts of a canvas must be drawn again.
//!
//! Each tile gets a hash of all the marks that may touch it, in order, and of the groups that they are in. One whose
//! hash is as it was in the last frame has the same pixels, and is left alone.

use tiny_skia_path::{PathSegment, Point, Transform};

use crate::grid::{Area, WORD};
use crate::picture::{Item, transformed};
use crate::{Brush, Gradient, Group, Mark, Picture, Ramp, Style};

/// The blocks along a tile's side.
const TILE: usize = 4;

#[derive(Default)]
pub(crate) struct Damage {
    hashes: Vec<u64>,
    /// Tiles, and words, in a row.
    columns: usize,
    words: usize,
    /// For each row of tiles, a bit for each column of blocks.
    bits: Vec<u64>,
}

impl Damage {
    /// How many hashes a canvas has.
    pub fn tile_count(canvas: Area) -> usize {
        canvas.right.div_ceil(TILE) * canvas.bottom.div_ceil(TILE)
    }

    pub fn everything(&mut self, canvas: Area) {
        (self.columns, self.words) = (canvas.right.div_ceil(TILE), canvas.words().len());
        self.bits.clear();
        self.bits.resize(self.words * canvas.bottom.div_ceil(TILE), u64::MAX);
    }

    /// Keeps only the tiles whose hashes are not the `known` ones, and brings those up to date.
    pub fn find(&mut self, picture: &Picture, root: &Group, to_pixels: Transform, canvas: Area, known: &mut [u64]) {
        self.hashes.clear();
        self.hashes.resize(known.len(), 0);
        self.group(picture, root, to_pixels, Hash(1).transform(to_pixels), canvas);
        self.bits.fill(0);
        let rows = self.hashes.chunks(self.columns).zip(known.chunks(self.columns));
        for ((new, old), bits) in rows.zip(self.bits.chunks_mut(self.words)) {
            for (column, (new, old)) in new.iter().zip(old).enumerate() {
                bits[column * TILE / WORD] |= (u64::from(new != old) * ((1 << TILE) - 1)) << (column * TILE % WORD);
            }
        }
        known.copy_from_slice(&self.hashes);
    }

    /// `context` stands for how the group is blended, and where it is among the others.
    fn group(&mut self, picture: &Picture, group: &Group, to_pixels: Transform, context: Hash, area: Area) {
        let mut inner = context;
        for item in picture.items(group) {
            match item {
                Item::Mark(mark) => {
                    if let Some(area) = whole_tiles(area).under(transformed(mark.bounds, to_pixels)) {
                        self.stir(area, context.mark(picture, mark));
                    }
                }
                Item::Group(group) => {
                    inner = inner.word(0);
                    let context = inner.blending(group);
                    if group.blend.erases_outside() {
                        self.stir(area, context);
                    }
                    if let Some(area) = area.under(transformed(group.bounds(), to_pixels)) {
                        self.group(picture, group, to_pixels, context, area);
                    }
                }
            }
        }
    }

    fn stir(&mut self, area: Area, Hash(hash): Hash) {
        for row in area.top / TILE..area.bottom.div_ceil(TILE) {
            for tile in &mut self.hashes[row * self.columns..][area.left / TILE..area.right.div_ceil(TILE)] {
                *tile = (tile.rotate_left(29) ^ hash).wrapping_mul(Hash::ODD);
            }
        }
    }

    /// The blocks of a row that are to be drawn.
    #[inline(always)]
    pub fn bits(&self, y: usize, word: usize) -> u64 {
        self.bits[y / TILE * self.words + word]
    }

    /// Around the blocks of `area` that are to be drawn, if there are any.
    pub fn within(&self, area: Area) -> Option<Area> {
        let mut found = Area { left: usize::MAX, top: usize::MAX, right: 0, bottom: 0 };
        for word in area.words() {
            let (mask, mut all) = (area.mask(word), 0);
            for y in (area.top / TILE..area.bottom.div_ceil(TILE)).map(|row| row * TILE) {
                let bits = self.bits(y, word) & mask;
                if bits != 0 {
                    (found.top, found.bottom, all) = (found.top.min(y), found.bottom.max(y + TILE), all | bits);
                }
            }
            if all != 0 {
                found.left = found.left.min(word * WORD + all.trailing_zeros() as usize);
                found.right = (word + 1) * WORD - all.leading_zeros() as usize;
            }
        }
        (found.right > 0).then(|| Area { top: found.top.max(area.top), bottom: found.bottom.min(area.bottom), ..found })
    }
}

/// A tile that sees any of a group's marks must see all that touch it, wherever in it the group's bounds end.
fn whole_tiles(Area { left, top, right, bottom }: Area) -> Area {
    let (down, up) = (|side| side / TILE * TILE, |side: usize| side.next_multiple_of(TILE));
    Area { left: down(left), top: down(top), right: up(right), bottom: up(bottom) }
}

#[derive(Clone, Copy)]
struct Hash(u64);

impl Hash {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

    #[inline(always)]
    fn word(self, word: u32) -> Self {
        let product = (self.0 ^ u64::from(word)).wrapping_mul(Self::ODD);
        Self(product ^ product >> 29)
    }

    fn floats(self, numbers: impl AsRef<[f32]>) -> Self {
        numbers.as_ref().iter().fold(self, |hash, number| hash.word(number.to_bits()))
    }

    fn transform(self, Transform { sx, kx, ky, sy, tx, ty }: Transform) -> Self {
        self.floats([sx, kx, ky, sy, tx, ty])
    }

    fn mark(self, picture: &Picture, mark: &Mark) -> Self {
        let point = |hash: Self, Point { x, y }| hash.word(x.to_bits()).word(y.to_bits());
        let hash = picture.segments[mark.path.segments.clone()].iter().fold(self, |hash, segment| match *segment {
            PathSegment::MoveTo(end) => point(hash.word(1), end),
            PathSegment::LineTo(end) => point(hash.word(2), end),
            PathSegment::QuadTo(handle, end) => point(point(hash.word(3), handle), end),
            PathSegment::CubicTo(out, into, end) => point(point(point(hash.word(4), out), into), end),
            PathSegment::Close => hash.word(5),
        });
        let hash = hash.transform(mark.transform).floats([mark.opacity]).word(mark.is_smooth.into());
        let hash = match &mark.style {
            Style::Fill(rule) => hash.word(*rule as u32),
            Style::Stroke(stroke) => (hash.word(stroke.cap as u32).word(stroke.join as u32))
                .floats([stroke.width, stroke.miter_limit, stroke.dash_offset])
                .floats(&picture.dashes[stroke.dashes.clone()]),
        };
        match &mark.brush {
            Brush::Solid(color) => hash.floats(color.to_array()),
            Brush::Gradient(Gradient { start, end, ramp, stops, spread, transform }) => {
                let hash = match ramp {
                    Ramp::Linear => hash,
                    Ramp::Radial(radii) => hash.word(1).floats(radii),
                    Ramp::Swept(angles) => hash.word(2).floats(angles),
                };
                let hash = hash.floats([start.x, start.y, end.x, end.y]).word(*spread as u32).transform(*transform);
                let stops = picture.stops[stops.clone()].iter();
                stops.fold(hash, |hash, stop| hash.floats([stop.offset]).floats(stop.color.to_array()))
            }
            Brush::Image(texture) => hash.word(texture.id() as u32),
            Brush::Pattern { content, tile, transform } => {
                hash.floats(tile.to_array()).transform(*transform).items(picture, content)
            }
        }
    }

    fn items(self, picture: &Picture, group: &Group) -> Self {
        let hash = self.blending(group);
        let hash = picture.items(group).fold(hash, |hash, item| match item {
            Item::Mark(mark) => hash.mark(picture, mark),
            Item::Group(group) => hash.items(picture, group),
        });
        hash.word(0)
    }

    fn blending(self, group: &Group) -> Self {
        self.word(group.blend as u32).word(group.is_luminance.into()).floats([group.opacity])
    }
}
