//! From the blocks of the outermost surface to rows of pixels, and to patches for the GPU's copy of them.

use std::mem::take;

use bytemuck::cast;
use footlight_paint::{Mat4, Patch, Redrawn};

use crate::blend::Surface;
use crate::damage::Damage;
use crate::grid::{Area, Block, SIDE, columns};
use crate::lanes::Lanes;

/// Pixels to draw on.
pub struct Canvas<'a> {
    /// Top row first. They are transparent at first, and then as the last drawing left them.
    pub pixels: &'a mut [u8],
    /// Width and height.
    pub size: [u32; 2],
    /// What the last drawing left for this one, if there may be more than one.
    pub redrawn: Option<&'a mut Redrawn>,
}

impl Canvas<'_> {
    /// The hash of each tile in the last drawing. In the notes, a bit follows for each block that it painted.
    pub(crate) fn hashes(&mut self) -> Option<&mut [u64]> {
        let (area, notes) = (Area::of_size(self.size), &mut self.redrawn.as_mut()?.notes);
        notes.resize(Damage::tile_count(area) + area.words().len() * area.bottom, 0);
        Some(&mut notes[..Damage::tile_count(area)])
    }

    /// Moves what is damaged out of `surface`.
    pub(crate) fn take(&mut self, surface: &mut Surface, damage: &Damage) {
        let (whole, area, [width, height]) =
            (Area::of_size(self.size), surface.area, self.size.map(|side| side as usize));
        let (first, words) = (Damage::tile_count(whole), whole.words().len());
        for y in area.rows() {
            let (mut row, rows) = (surface.row(y), SIDE.min(height - y * SIDE));
            let pixels = &mut self.pixels.as_chunks_mut().0[y * SIDE * width..];
            for word in area.words() {
                let mut bits = take(row.bits(word));
                if let Some(Redrawn { notes, .. }) = &mut self.redrawn {
                    let (painted, damaged) = (&mut notes[first + y * words + word], damage.bits(y, word));
                    (bits, *painted) = (bits | *painted & damaged, bits | *painted & !damaged);
                }
                for x in columns(word, bits) {
                    let texels = by_rows(take(row.cell(x)));
                    let (pixels, across) = (&mut pixels[x * SIDE..], SIDE.min(width - x * SIDE));
                    let is_changed = match across * rows == SIDE * SIDE {
                        true => replace(pixels, width, &texels, [SIDE; 2]),
                        false => replace(pixels, width, &texels, [across, rows]),
                    };
                    if let Some(redrawn) = self.redrawn.as_mut().filter(|_| is_changed) {
                        redrawn.add(Patch::new(x as u32, y as u32, cast(texels)));
                    }
                }
            }
        }
    }
}

/// A matrix's shuffles move the bits, whatever they are.
#[inline(always)]
fn by_rows(block: Block) -> Block {
    cast(cast::<_, Mat4>(block).transpose())
}

/// Says whether any pixel was different.
#[inline(always)]
fn replace(pixels: &mut [[u8; 4]], stride: usize, rows: &Block, [width, height]: [usize; 2]) -> bool {
    let mut difference = Lanes::default();
    for (y, &new) in rows.iter().take(height).enumerate() {
        let (place, mut old) = (&mut pixels[y * stride..][..width], cast::<_, [[u8; 4]; SIDE]>(new));
        old[..width].copy_from_slice(place);
        place.copy_from_slice(&cast::<_, [[u8; 4]; SIDE]>(new)[..width]);
        difference = difference | cast::<_, Lanes>(old) ^ new;
    }
    !difference.is_zero()
}
