//! What changed in a surface when it was last drawn, in a form that costs little to upload.

use bytemuck::{Pod, Zeroable};

/// A square of new texels, repeated to the right.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Patch {
    /// From the lowest bit: 12 for its column and 12 for its row, in squares, and 8 for how many copies follow it.
    place: u32,
    /// Premultiplied RGBA8, top row first.
    texels: [u32; Patch::SIDE * Patch::SIDE],
}

impl Patch {
    /// Its width and height.
    pub const SIDE: usize = 4;
    /// The most in one drawing: what a GPU takes in one dispatch.
    const MAX_COUNT: usize = 65_535;

    /// The one at this column and row, counted in squares.
    #[inline]
    pub fn new(column: u32, row: u32, texels: [u32; Self::SIDE * Self::SIDE]) -> Self {
        Self { place: row << 12 | column, texels }
    }
}

/// What one drawing of a surface leaves for the next, and for the renderer.
#[derive(Default)]
pub struct Redrawn {
    /// The rasteriser's own. Empty while the surface is new.
    pub notes: Vec<u64>,
    patches: Vec<Patch>,
}

impl Redrawn {
    /// Starts another drawing.
    pub fn begin(&mut self) {
        self.patches.clear();
    }

    /// Notes that some texels changed.
    #[inline]
    pub fn add(&mut self, patch: Patch) {
        let differs =
            |last: &Patch| last.texels.iter().zip(patch.texels).fold(0, |all, (old, new)| all | old ^ new) != 0;
        let is_next = |place: u32| place >> 24 < 255 && (place & 0xff_ffff) + (place >> 24) + 1 == patch.place;
        if let Some(last) = self.patches.last_mut().filter(|last| is_next(last.place) & !differs(last)) {
            last.place += 1 << 24;
        } else if self.patches.len() <= Patch::MAX_COUNT {
            self.patches.push(patch);
        }
    }

    /// All that changed, unless it was too much to list.
    pub fn patches(&self) -> Option<&[Patch]> {
        (self.patches.len() <= Patch::MAX_COUNT).then_some(&self.patches)
    }
}
