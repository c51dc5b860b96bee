//! Brings a surface's texture up to date from its patches, with one write to a buffer and one dispatch.
//!
//! Writing to the texture would take a call for each piece, or else the whole rows between them: a browser copies a
//! write's full stride.

use crate::owned::{OwnedBuffer, OwnedTexture};
use crate::renderer::Upload;
use footlight_paint::Patch;
use wgpu::BufferUsages;

/// The patches of one surface.
pub(crate) struct Patches {
    buffer: OwnedBuffer,
    bindings: wgpu::BindGroup,
    /// How many are yet to be applied.
    pending: u32,
}

/// Its pipeline is built when first needed.
#[derive(Default)]
pub(crate) struct Patcher(Option<wgpu::ComputePipeline>);

impl Patcher {
    /// `slot` belongs to `texture`.
    pub fn upload(&mut self, upload: &mut Upload, slot: &mut Option<Patches>, texture: &OwnedTexture, new: &[Patch]) {
        let (device, bytes) = (upload.device, bytemuck::cast_slice::<_, u8>(new));
        let pipeline = self.0.get_or_insert_with(|| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some("patches"),
                layout: None,
                module: &device.create_shader_module(wgpu::include_wgsl!("patches.wgsl")),
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        });
        slot.take_if(|patches| patches.buffer.0.size() < bytes.len() as u64);
        let patches = slot.get_or_insert_with(|| {
            let size = bytes.len().next_power_of_two() as u64;
            let (buffer, view) =
                (OwnedBuffer::new(device, size, BufferUsages::STORAGE | BufferUsages::COPY_DST), texture.view());
            let entries = &[
                wgpu::BindGroupEntry { binding: 0, resource: buffer.0.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&view) },
            ];
            let layout = &pipeline.get_bind_group_layout(0);
            let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
            Patches { buffer, bindings, pending: 0 }
        });
        upload.queue.write_buffer(&patches.buffer.0, 0, bytes);
        upload.count(bytes.len());
        patches.pending = new.len() as u32;
    }

    /// Applies all that was uploaded, in one pass.
    pub fn record<'a>(&self, encoder: &mut wgpu::CommandEncoder, all: impl Iterator<Item = &'a mut Patches>) {
        let mut all = all.filter(|patches| patches.pending > 0).peekable();
        let Some(pipeline) = self.0.as_ref().filter(|_| all.peek().is_some()) else { return };
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        for patches in all {
            pass.set_bind_group(0, &patches.bindings, &[]);
            pass.dispatch_workgroups(std::mem::take(&mut patches.pending), 1, 1);
        }
    }
}
