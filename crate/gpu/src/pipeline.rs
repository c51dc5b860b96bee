//! The programs that a draw can run, each made for a target format when first needed, and what they all bind.

use crate::plan::Uniforms;
use crate::tables::Tables;
use wgpu::{BindingResource, BindingType, BufferBindingType, ShaderStages, TextureViewDimension};

const SHADER: &str = concat!(
    include_str!("quads.wgsl"),
    include_str!("fills.wgsl"),
    include_str!("shadows.wgsl"),
    include_str!("layers.wgsl")
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    /// Every primitive.
    Quads,
    /// The same shader with only what a plain UI needs. A software adapter runs every branch for every pixel, and
    /// so draws twice as fast without the rest.
    PlainQuads,
    Recolor,
    /// Multiplies what is there by the picture's alpha.
    Mask,
    Blur,
    Reveal,
}

pub(crate) struct Pipelines {
    shader: wgpu::ShaderModule,
    sampler: wgpu::Sampler,
    /// What a whole frame shares: the uniforms, the tables and the atlas's pages.
    frame_layout: wgpu::BindGroupLayout,
    /// What changes between draws: one tile or layer.
    tile_layout: wgpu::BindGroupLayout,
    made: Vec<(Program, wgpu::TextureFormat, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture = |view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let frame_types = [
            &[buffer(BufferBindingType::Uniform, true)][..],
            &[buffer(BufferBindingType::Storage { read_only: true }, false); Tables::COUNT],
            &[texture(TextureViewDimension::D2Array), BindingType::Sampler(wgpu::SamplerBindingType::Filtering)],
        ];
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        Self {
            shader: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("footlight"), source }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() }),
            frame_layout: layout(device, &frame_types.concat()),
            tile_layout: layout(device, &[texture(TextureViewDimension::D2)]),
            made: Vec::new(),
        }
    }

    pub fn bind_frame(&self, device: &wgpu::Device, tables: &Tables, pages: &wgpu::Texture) -> wgpu::BindGroup {
        let dimension = Some(TextureViewDimension::D2Array);
        let pages = pages.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        let size = wgpu::BufferSize::new(size_of::<Uniforms>() as u64);
        let uniforms = BindingResource::Buffer(wgpu::BufferBinding { buffer: &tables.uniforms.0, offset: 0, size });
        let storage = tables.storage.iter().map(|table| table.0.as_entire_binding());
        let sampled = [BindingResource::TextureView(&pages), BindingResource::Sampler(&self.sampler)];
        let resources = (0..).zip(std::iter::once(uniforms).chain(storage).chain(sampled));
        let entries: Vec<_> = resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        bind(device, &self.frame_layout, &entries)
    }

    pub fn bind_tile(&self, device: &wgpu::Device, tile: &wgpu::TextureView) -> wgpu::BindGroup {
        bind(
            device,
            &self.tile_layout,
            &[wgpu::BindGroupEntry { binding: 0, resource: BindingResource::TextureView(tile) }],
        )
    }

    pub fn get(
        &mut self,
        device: &wgpu::Device,
        program: Program,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        let index = self.made.iter().position(|made| (made.0, made.1) == (program, format)).unwrap_or_else(|| {
            self.made.push((program, format, self.create(device, program, format)));
            self.made.len() - 1
        });
        &self.made[index].2
    }

    fn create(&self, device: &wgpu::Device, program: Program, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let (vertex, fragment) = match program {
            Program::Quads | Program::PlainQuads => ("vertex", "fragment"),
            Program::Recolor | Program::Mask => ("cover", "recolor"),
            Program::Blur => ("cover", "blur"),
            Program::Reveal => ("cover", "reveal"),
        };
        let over = wgpu::BlendComponent::OVER;
        let masked = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Zero,
            dst_factor: wgpu::BlendFactor::SrcAlpha,
            ..over
        };
        let component = if program == Program::Mask { masked } else { over };
        let blend = Some(wgpu::BlendState { color: component, alpha: component });
        let constants: &[_] = if program == Program::PlainQuads { &[("RICH", 0.0)] } else { &[] };

        let bind_group_layouts = &[Some(&self.frame_layout), Some(&self.tile_layout)];
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let module = &self.shader;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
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

fn bind(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, entries: &[wgpu::BindGroupEntry]) -> wgpu::BindGroup {
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
