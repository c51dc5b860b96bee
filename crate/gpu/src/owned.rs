//! Textures and buffers that are freed when dropped, which on the web they otherwise are not until garbage is
//! collected. Work that has been submitted keeps what it uses.

use crate::GpuError;
use wgpu::{TextureUsages, TextureViewDimension};

/// Of the atlas, layers and captures.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct OwnedTexture(pub wgpu::Texture);

impl OwnedTexture {
    /// With `layers` it is an array, even of one.
    pub fn new(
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

    /// To draw a frame on and read it, at a size that a caller has asked for.
    pub fn target(device: &wgpu::Device, size: [u32; 2]) -> Result<Self, GpuError> {
        let sides = 1..=device.limits().max_texture_dimension_2d;
        if !size.iter().all(|side| sides.contains(side)) {
            return Err(GpuError::TargetSize(size[0], size[1]));
        }
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        Ok(Self::new(device, size, None, usage, FORMAT))
    }

    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    pub fn view(&self) -> wgpu::TextureView {
        self.0.create_view(&Default::default())
    }

    pub fn bytes(&self) -> u64 {
        let texel = self.0.format().block_copy_size(None).unwrap_or(4);
        [self.0.width(), self.0.height(), self.0.depth_or_array_layers(), texel].map(u64::from).iter().product()
    }
}

impl Drop for OwnedTexture {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

pub(crate) struct OwnedBuffer(pub wgpu::Buffer);

impl OwnedBuffer {
    pub fn new(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> Self {
        let label = Some("footlight");
        Self(device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false }))
    }
}

impl Drop for OwnedBuffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
