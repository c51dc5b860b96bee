//! The GPU's copy of an atlas: one array texture for its pages, and a texture for each tile, made when first drawn.

use crate::pipeline::Pipelines;
use crate::renderer::Upload;
use footlight_paint::{Atlas, Command, DisplayList, Image, Page, Texels};
use wgpu::{TextureUsages, TextureViewDimension};

pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A texture that is freed when dropped, which on the web it otherwise is not. wgpu keeps it for submitted work.
pub(crate) struct OwnedTexture(pub wgpu::Texture);

impl OwnedTexture {
    pub fn new(device: &wgpu::Device, size: [u32; 2], layers: Option<u32>, usage: TextureUsages) -> Self {
        Self::with_format(device, size, layers, usage, FORMAT)
    }

    pub fn with_format(
        device: &wgpu::Device,
        [width, height]: [u32; 2],
        layers: Option<u32>,
        usage: TextureUsages,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self(device.create_texture(&wgpu::TextureDescriptor {
            label: Some("footlight"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers.unwrap_or(1) },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: layers.map(|_| TextureViewDimension::D2Array),
        }))
    }

    fn sampled(device: &wgpu::Device, size: [u32; 2], layers: Option<u32>) -> Self {
        Self::new(device, size, layers, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.0.width()) * u64::from(self.0.height()) * u64::from(self.0.depth_or_array_layers()) * 4
    }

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

impl Drop for OwnedTexture {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

struct BoundTile {
    texture: OwnedTexture,
    bindings: wgpu::BindGroup,
    /// Of the texels that it holds.
    stamp: Option<u64>,
}

impl BoundTile {
    fn new(device: &wgpu::Device, pipelines: &Pipelines, size: [u32; 2]) -> Self {
        let texture = OwnedTexture::sampled(device, size, None);
        Self {
            bindings: pipelines.bind_tile(device, &texture.0.create_view(&Default::default())),
            texture,
            stamp: None,
        }
    }
}

pub(crate) struct Textures {
    pages: OwnedTexture,
    tiles: Vec<Option<BoundTile>>,
    /// Bound for a batch that samples no tile.
    no_tile: BoundTile,
    /// The host's textures, with the images that stand for them.
    pub external: Vec<(Image, wgpu::BindGroup)>,
    generation: u32,
}

impl Textures {
    pub fn new(device: &wgpu::Device, pipelines: &Pipelines) -> Self {
        let pages = OwnedTexture::sampled(device, [Page::SIZE; 2], Some(1));
        Self {
            pages,
            tiles: Vec::new(),
            no_tile: BoundTile::new(device, pipelines, [1, 1]),
            external: Vec::new(),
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
            slot.take_if(|bound| [bound.texture.0.width(), bound.texture.0.height()] != tile.texels().size);
        }
        for command in list.commands() {
            if let Command::Draw { tile: Some(index), .. } = *command
                && let Some((slot, tile)) = self.tiles.get_mut(index as usize).zip(atlas.tiles().get(index as usize))
                && tile.external().is_none()
            {
                let bound = slot.get_or_insert_with(|| BoundTile::new(upload.device, pipelines, tile.texels().size));
                if let Some(texels) = tile.texels_since(bound.stamp.replace(tile.stamp())) {
                    bound.texture.write(upload, 0, texels);
                }
            }
        }
    }

    fn upload_pages(&mut self, upload: &mut Upload, atlas: &Atlas) {
        let layers = atlas.pages().len().next_power_of_two() as u32;
        let resized = layers != self.pages.0.depth_or_array_layers();
        if resized {
            self.pages = OwnedTexture::sampled(upload.device, [Page::SIZE; 2], Some(layers));
            *upload.frame_bindings = None;
        }
        for (layer, page) in (0..).zip(atlas.pages()) {
            if let Some(texels) = if resized || upload.everything { page.texels() } else { page.pending() } {
                self.pages.write(upload, layer, texels);
            }
        }
    }
}
