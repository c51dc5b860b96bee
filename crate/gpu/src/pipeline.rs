//! The one pipeline, made for each target format when first needed, and the layouts of what it binds.

use crate::tables::Tables;
use wgpu::{BindingResource, BindingType, BufferBindingType, ShaderStages, TextureViewDimension};

pub(crate) struct Pipeline {
    shader: wgpu::ShaderModule,
    sampler: wgpu::Sampler,
    /// What a whole frame shares: the tables and the atlas's pages.
    frame_layout: wgpu::BindGroupLayout,
    /// What changes between batches: one tile.
    tile_layout: wgpu::BindGroupLayout,
    by_format: Vec<(wgpu::TextureFormat, wgpu::RenderPipeline)>,
}

impl Pipeline {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture = |view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let frame_types = [
            &[buffer(BufferBindingType::Uniform)][..],
            &[buffer(BufferBindingType::Storage { read_only: true }); Tables::COUNT],
            &[texture(TextureViewDimension::D2Array), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)],
        ];
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        Self {
            shader: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("footlight quads"),
                source: wgpu::ShaderSource::Wgsl(
                    concat!(include_str!("quads.wgsl"), include_str!("fills.wgsl")).into(),
                ),
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() }),
            frame_layout: layout(device, &frame_types.concat()),
            tile_layout: layout(device, &[texture(TextureViewDimension::D2)]),
            by_format: Vec::new(),
        }
    }

    pub fn bind_frame(&self, device: &wgpu::Device, tables: &Tables, pages: &wgpu::Texture) -> wgpu::BindGroup {
        let dimension = Some(TextureViewDimension::D2Array);
        let pages = pages.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        let sampled = [BindingResource::TextureView(&pages), BindingResource::Sampler(&self.sampler)];
        bind(device, &self.frame_layout, tables.buffers().map(wgpu::Buffer::as_entire_binding).chain(sampled))
    }

    pub fn bind_tile(&self, device: &wgpu::Device, tile: &wgpu::Texture) -> wgpu::BindGroup {
        let view = tile.create_view(&Default::default());
        bind(device, &self.tile_layout, std::iter::once(BindingResource::TextureView(&view)))
    }

    pub fn for_format(&mut self, device: &wgpu::Device, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        let index = self.by_format.iter().position(|made| made.0 == format).unwrap_or_else(|| {
            self.by_format.push((format, self.create(device, format)));
            self.by_format.len() - 1
        });
        &self.by_format[index].1
    }

    fn create(&self, device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let bind_group_layouts = &[Some(&self.frame_layout), Some(&self.tile_layout)];
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
        let (module, entry_point) = (&self.shader, None);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("footlight quads"),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState { module, entry_point, compilation_options: Default::default(), buffers: &[] },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: Default::default(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl Iterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
