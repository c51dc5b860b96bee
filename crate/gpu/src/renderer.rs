//! A frame: upload what is pending, record one pass, submit once.

use crate::GpuError;
use crate::pipeline::Pipeline;
use crate::tables::Tables;
use crate::textures::Textures;
use footlight_paint::{Color, Command, DisplayList, Revision, Vec2};

/// Where a frame is drawn. The list's viewport is stretched over all of it.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// A single-sampled colour attachment. The renderer does not keep it.
    pub view: &'a wgpu::TextureView,
    /// The view's format. An sRGB texture needs a view without that suffix.
    pub format: wgpu::TextureFormat,
    /// The view's width and height.
    pub size: [u32; 2],
    /// What to fill it with first; `None` draws over what is there.
    pub clear: Option<Color>,
}

/// What a frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderStats {
    /// One for each batch.
    pub draw_calls: u32,
    /// How many quads they drew.
    pub quads: u32,
    /// Writes to buffers and textures.
    pub uploads: u32,
    /// The bytes written.
    pub upload_bytes: u64,
    /// The textures that the renderer holds.
    pub textures: u32,
    /// Their size.
    pub texture_bytes: u64,
}

/// Draws display lists on one device. It is cheapest when given the same list each time.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pipeline: Pipeline,
    tables: Tables,
    textures: Textures,
    frame_bindings: Option<wgpu::BindGroup>,
    /// What the tables and textures are a copy of.
    revision: Option<Revision>,
}

/// The uploads of one frame.
pub(crate) struct Upload<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    /// The copies are not of this list's last revision, so what is pending is not enough.
    pub everything: bool,
    /// Emptied by whoever replaces something that it binds.
    pub frame_bindings: &'a mut Option<wgpu::BindGroup>,
    stats: RenderStats,
}

impl Upload<'_> {
    pub fn count(&mut self, bytes: usize) {
        self.stats.uploads += 1;
        self.stats.upload_bytes += bytes as u64;
    }
}

impl Renderer {
    /// A renderer on a device with WebGPU's default limits or better. It needs no optional feature.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let pipeline = Pipeline::new(device);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            tables: Tables::new(device),
            textures: Textures::new(device, &pipeline),
            pipeline,
            frame_bindings: None,
            revision: None,
        }
    }

    /// Draws `list` and submits the frame. Submit whatever lies under it first.
    pub fn render(&mut self, list: &mut DisplayList, target: &Target) -> Result<RenderStats, GpuError> {
        self.submit(list, target, |_| {})
    }

    /// Draws `list`, then records whatever `finish` adds, and submits both.
    pub(crate) fn submit(
        &mut self,
        list: &mut DisplayList,
        target: &Target,
        finish: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<RenderStats, GpuError> {
        let mut stats = self.upload(list, target)?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.draw(&mut encoder, list, target, &mut stats);
        finish(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.revision = Some(list.mark_uploaded());
        Ok(stats)
    }

    fn upload(&mut self, list: &DisplayList, target: &Target) -> Result<RenderStats, GpuError> {
        let [width, height] = target.size;
        if width == 0 || height == 0 {
            return Err(GpuError::TargetSize(width, height));
        }
        if target.format.has_srgb_suffix() {
            return Err(GpuError::SrgbTarget(target.format));
        }
        let mut upload = Upload {
            device: &self.device,
            queue: &self.queue,
            everything: self.revision.take() != Some(list.revision()),
            frame_bindings: &mut self.frame_bindings,
            stats: RenderStats::default(),
        };
        self.tables.upload(&mut upload, list, Vec2::new(width as f32, height as f32))?;
        self.textures.upload(&mut upload, &self.pipeline, list);
        let (textures, texture_bytes) = (self.textures.sizes().count() as u32, self.textures.sizes().sum());
        Ok(RenderStats { textures, texture_bytes, ..upload.stats })
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DisplayList,
        target: &Target,
        stats: &mut RenderStats,
    ) {
        let load = target.clear.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.premultiplied().map(|channel| f64::from(channel) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment { view: target.view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("footlight ui"),
            color_attachments: &[Some(color)],
            ..Default::default()
        });
        pass.set_pipeline(self.pipeline.for_format(&self.device, target.format));
        let bind_frame = || self.pipeline.bind_frame(&self.device, &self.tables, self.textures.pages());
        pass.set_bind_group(0, &*self.frame_bindings.get_or_insert_with(bind_frame), &[]);
        for command in list.commands() {
            if let Command::Draw { quads, tile } = command {
                pass.set_bind_group(1, self.textures.tile_bindings(*tile), &[]);
                pass.draw(quads.start * 6..quads.end * 6, 0..1);
                stats.draw_calls += 1;
                stats.quads += quads.end - quads.start;
            }
        }
    }
}
