//! The GPU's copy of an atlas: one array texture for its pages, and a texture for each tile, made when first drawn.

use crate::owned::{FORMAT, OwnedTexture};
use crate::patches::{Patcher, Patches};
use crate::pipeline::Pipelines;
use crate::renderer::Upload;
use footlight_paint::{Atlas, Command, DisplayList, Image, Page, Texels};
use wgpu::TextureUsages;

const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

impl OwnedTexture {
    fn write(&self, upload: &mut Upload, layer: u32, texels: Texels) {
        let Texels { bytes, bytes_per_row, origin: [x, y], size: [width, height] } = texels;
        upload.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: layer }, ..self.0.as_image_copy() },
            &bytes[..(height as usize - 1) * bytes_per_row as usize + width as usize * 4],
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        upload.count(width as usize * height as usize * 4);
    }
}

struct BoundTile {
    texture: OwnedTexture,
    bindings: wgpu::BindGroup,
    /// Of the texels that it holds.
    stamp: Option<u64>,
    patches: Option<Patches>,
}

impl BoundTile {
    fn new(device: &wgpu::Device, pipelines: &Pipelines, size: [u32; 2], is_patched: bool) -> Self {
        let mut usage = SAMPLED;
        usage.set(TextureUsages::STORAGE_BINDING, is_patched);
        let texture = OwnedTexture::new(device, size, None, usage, FORMAT);
        Self { bindings: pipelines.bind_tile(device, &texture.view()), texture, stamp: None, patches: None }
    }
}

pub(crate) struct Textures {
    pages: OwnedTexture,
    tiles: Vec<Option<BoundTile>>,
    /// Bound for a batch that samples no tile.
    no_tile: BoundTile,
    /// The host's textures, with the images that stand for them.
    pub external: Vec<(Image, wgpu::BindGroup)>,
    patcher: Patcher,
    generation: u32,
}

impl Textures {
    pub fn new(device: &wgpu::Device, pipelines: &Pipelines) -> Self {
        let pages = OwnedTexture::new(device, [Page::SIZE; 2], Some(1), SAMPLED, FORMAT);
        Self {
            pages,
            tiles: Vec::new(),
            no_tile: BoundTile::new(device, pipelines, [1, 1], false),
            external: Vec::new(),
            patcher: Patcher::default(),
            generation: 0,
        }
    }

    pub fn pages(&self) -> &wgpu::Texture {
        &self.pages.0
    }

    /// An external image with no texture is transparent.
    pub fn tile_bindings(&self, atlas: &Atlas, tile: Option<u32>) -> &wgpu::BindGroup {
        let image = tile.and_then(|tile| atlas.tiles().get(tile as usize)?.external());
        if let Some((_, bindings)) = self.external.iter().find(|(each, _)| Some(each) == image) {
            return bindings;
        }
        &tile.and_then(|tile| self.tiles.get(tile as usize)?.as_ref()).unwrap_or(&self.no_tile).bindings
    }

    /// The size in bytes of each texture.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.tiles.iter().flatten().map(|tile| &tile.texture).chain([&self.pages]).map(OwnedTexture::bytes)
    }

    pub fn upload(&mut self, upload: &mut Upload, pipelines: &Pipelines, list: &DisplayList) {
        let atlas = &list.atlas;
        if std::mem::replace(&mut self.generation, atlas.generation()) != atlas.generation() || upload.everything {
            self.tiles.clear();
        }
        self.upload_pages(upload, atlas);
        self.tiles.resize_with(atlas.tiles().len(), || None);
        // A surface keeps its texture until it is resized or freed.
        for (slot, tile) in self.tiles.iter_mut().zip(atlas.tiles()) {
            slot.take_if(|bound| bound.texture.size() != tile.texels().size);
        }
        for command in list.commands() {
            if let Command::Draw { tile: Some(index), .. } = *command
                && let Some((slot, tile)) = self.tiles.get_mut(index as usize).zip(atlas.tiles().get(index as usize))
                && tile.external().is_none()
            {
                let bound = slot.get_or_insert_with(|| {
                    BoundTile::new(upload.device, pipelines, tile.texels().size, tile.is_surface())
                });
                match bound.stamp.replace(tile.stamp()).and_then(|stamp| tile.patches_since(stamp)) {
                    Some([]) => {}
                    Some(patches) => self.patcher.upload(upload, &mut bound.patches, &bound.texture, patches),
                    None => bound.texture.write(upload, 0, tile.texels()),
                }
            }
        }
    }

    /// Finishes the upload, before anything is drawn.
    pub fn patch(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.patcher.record(encoder, self.tiles.iter_mut().flatten().filter_map(|tile| tile.patches.as_mut()));
    }

    fn upload_pages(&mut self, upload: &mut Upload, atlas: &Atlas) {
        let layers = atlas.pages().len().next_power_of_two() as u32;
        let resized = layers != self.pages.0.depth_or_array_layers();
        if resized {
            self.pages = OwnedTexture::new(upload.device, [Page::SIZE; 2], Some(layers), SAMPLED, FORMAT);
            *upload.frame_bindings = None;
        }
        for (layer, page) in (0..).zip(atlas.pages()) {
            if let Some(texels) = if resized || upload.everything { page.texels() } else { page.pending() } {
                self.pages.write(upload, layer, texels);
            }
        }
    }
}
