//! Offscreen targets. One is lent for a step of a frame and then serves the next, unless it is saved as a layer's
//! result. What a frame neither drew to nor showed is freed, so the pool is always the size of the last frame.

use crate::owned::OwnedTexture;
use crate::pipeline::Pipelines;
use crate::plan::Picture;
use wgpu::TextureUsages;

/// Sizes are rounded up to this, so that a layer that grows a little keeps its texture.
const GRAIN: u32 = 64;
/// The most bytes of saved pictures. A layer past it is drawn anew in each frame.
const MAX_SAVED_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy)]
enum State {
    Free,
    Lent,
    /// Holds the picture whose content has this hash.
    Saved(u64, Picture),
}

pub(crate) struct Slot {
    pub texture: OwnedTexture,
    pub view: wgpu::TextureView,
    pub bindings: wgpu::BindGroup,
    state: State,
    is_used: bool,
}

#[derive(Default)]
pub(crate) struct Pool {
    pub slots: Vec<Slot>,
    /// Rises whenever a target is made or freed.
    pub generation: u64,
}

impl Pool {
    /// Starts a frame. Saved pictures that it does not want are the first to be drawn over.
    pub fn begin(&mut self, wants: impl Fn(u64) -> bool) {
        for slot in &mut self.slots {
            slot.is_used = matches!(slot.state, State::Saved(hash, _) if wants(hash));
            if !slot.is_used {
                slot.state = State::Free;
            }
        }
    }

    /// Call it once the frame is submitted.
    pub fn end(&mut self) {
        let before = self.slots.len();
        self.slots.retain(|slot| slot.is_used);
        self.generation += u64::from(self.slots.len() != before);
    }

    pub fn lend(
        &mut self,
        device: &wgpu::Device,
        pipelines: &Pipelines,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> usize {
        let size = size.map(|side| side.next_multiple_of(GRAIN));
        let suits = |Slot { texture, state, .. }: &Slot| {
            matches!(state, State::Free) && texture.size() == size && texture.0.format() == format
        };
        let index = self.slots.iter().position(suits).unwrap_or_else(|| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let texture = OwnedTexture::new(device, size, None, usage, format);
            let view = texture.view();
            let bindings = pipelines.bind_tile(device, &view);
            self.slots.push(Slot { texture, view, bindings, state: State::Free, is_used: false });
            self.generation += 1;
            self.slots.len() - 1
        });
        (self.slots[index].state, self.slots[index].is_used) = (State::Lent, true);
        index
    }

    /// Takes a lent target back. A saved one stays as it is.
    pub fn release(&mut self, index: usize) {
        if matches!(self.slots[index].state, State::Lent) {
            self.slots[index].state = State::Free;
        }
    }

    pub fn save(&mut self, index: usize, hash: u64, picture: Picture) {
        let saved = self.slots.iter().filter(|slot| matches!(slot.state, State::Saved(..)));
        if saved.chain([&self.slots[index]]).map(|slot| slot.texture.bytes()).sum::<u64>() <= MAX_SAVED_BYTES {
            self.slots[index].state = State::Saved(hash, picture);
        }
    }

    /// The index of the target that holds the picture with this hash, and where that picture lies.
    pub fn saved(&self, wanted: u64) -> Option<(usize, Picture)> {
        self.slots.iter().enumerate().find_map(|(index, slot)| match slot.state {
            State::Saved(hash, picture) if hash == wanted => Some((index, picture)),
            _ => None,
        })
    }
}
