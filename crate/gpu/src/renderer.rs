//! A frame: plan its steps, upload what is pending, record the steps, submit once.

use crate::pipeline::Pipelines;
use crate::plan::{Plan, Planner, Request, Scene};
use crate::pool::Pool;
use crate::record::Targets;
use crate::tables::Tables;
use crate::textures::Textures;
use crate::timer::GpuTimer;
use crate::{Capabilities, GpuError, Pass, RenderStats};
use footlight_paint::{Color, DisplayList, Image, Quality, Revision, Vec2};
use wgpu::TextureUsages;

/// Where a frame is drawn. The list's viewport is stretched over all of it.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// A single-sampled colour attachment that allows blending. The renderer does not keep it.
    pub view: &'a wgpu::TextureView,
    /// The view's format. An sRGB texture needs a view without that suffix.
    pub format: wgpu::TextureFormat,
    /// The view's width and height.
    pub size: [u32; 2],
    /// What to fill it with first; `None` draws over what is there: the host's scene. For backdrops and copies to
    /// hold that scene, its texture needs the usage `TEXTURE_BINDING` or `COPY_SRC`.
    pub clear: Option<Color>,
}

impl Target<'_> {
    fn checked_size(&self) -> Result<Vec2, GpuError> {
        let ([width, height], texture) = (self.size, self.view.texture());
        if !(1..=texture.width()).contains(&width) || !(1..=texture.height()).contains(&height) {
            return Err(GpuError::TargetSize(width, height));
        }
        if self.format.has_srgb_suffix() {
            return Err(GpuError::SrgbTarget(self.format));
        }
        if texture.format().remove_srgb_suffix() != self.format || !allows(texture, TextureUsages::RENDER_ATTACHMENT) {
            return Err(GpuError::UnsuitableTarget);
        }
        Ok(Vec2::new(width as f32, height as f32))
    }

    fn scene(&self) -> Scene {
        let usage = self.view.texture().usage();
        match self.clear {
            Some(color) => Scene::Color(color),
            None if usage.contains(TextureUsages::TEXTURE_BINDING) => Scene::Sampled,
            None if usage.contains(TextureUsages::COPY_SRC) => Scene::Copied(self.format),
            None => Scene::Unreadable,
        }
    }
}

/// Whether it has `usage`, and is of the kind that every device can filter and blend.
fn allows(texture: &wgpu::Texture, usage: TextureUsages) -> bool {
    texture.usage().contains(usage)
        && (texture.dimension(), texture.sample_count()) == (wgpu::TextureDimension::D2, 1)
        && texture.format().sample_type(None, None) == Some(wgpu::TextureSampleType::Float { filterable: true })
}

/// A second picture of a frame, as for an editor's viewport: the scene and the documents, without the overlay.
#[derive(Clone, Copy, Debug)]
pub struct OffscreenCopy<'a> {
    /// All of it is overwritten, so its `clear` means nothing. It may have any size.
    pub target: Target<'a>,
    /// An offscreen-only frame: the scene is copied, and no UI is drawn anywhere.
    pub only: bool,
}

/// Draws display lists on one device. It is cheapest when given the same list each time.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Pipelines,
    pub(crate) tables: Tables,
    pub(crate) textures: Textures,
    pub(crate) pool: Pool,
    pub(crate) plan: Plan,
    pub(crate) frame_bindings: Option<wgpu::BindGroup>,
    pub(crate) is_timing: bool,
    pub(crate) timer: Option<GpuTimer>,
    /// What the tables and textures are a copy of.
    revision: Option<Revision>,
    stats: RenderStats,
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
        let pipelines = Pipelines::new(device);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            tables: Tables::new(device),
            textures: Textures::new(device, &pipelines),
            pipelines,
            pool: Pool::default(),
            plan: Plan::default(),
            frame_bindings: None,
            is_timing: false,
            timer: None,
            revision: None,
            stats: RenderStats::default(),
        }
    }

    /// Draws `list` and submits the frame. Submit whatever lies under it first.
    pub fn render(&mut self, list: &mut DisplayList, target: &Target) -> Result<RenderStats, GpuError> {
        self.submit(list, target, None, |_| {})
    }

    /// The same, and fills `copy` too.
    pub fn render_with_copy(
        &mut self,
        list: &mut DisplayList,
        target: &Target,
        copy: &OffscreenCopy,
    ) -> Result<RenderStats, GpuError> {
        self.submit(list, target, Some(copy), |_| {})
    }

    /// Gives an [external](Image::external) image its texture, or takes that away. Its texels are premultiplied and
    /// display-encoded, so an sRGB texture needs a view without that suffix.
    pub fn set_texture(&mut self, image: &Image, view: Option<&wgpu::TextureView>) -> Result<(), GpuError> {
        let size = wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 };
        let suits = |texture: &wgpu::Texture| allows(texture, TextureUsages::TEXTURE_BINDING) && texture.size() == size;
        if !image.is_external() || view.is_some_and(|view| !suits(view.texture())) {
            return Err(GpuError::HostTexture);
        }
        self.textures.external.retain(|(each, _)| each != image);
        self.textures.external.extend(view.map(|view| (image.clone(), self.pipelines.bind_tile(&self.device, view))));
        Ok(())
    }

    /// Starts or stops timing each pass. It is off at first, since it adds calls to every frame.
    pub fn set_timing(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.is_timing, enabled) != enabled {
            self.timer = enabled.then(|| GpuTimer::new(&self.device)).flatten();
        }
    }

    /// What the last frame cost.
    pub fn stats(&self) -> RenderStats {
        self.stats
    }

    /// What it draws at a quality.
    pub fn capabilities(&self, quality: Quality) -> Capabilities {
        Capabilities::of(&self.device, quality == Quality::High)
    }

    /// Draws `list`, then records whatever `finish` adds, and submits both.
    pub(crate) fn submit(
        &mut self,
        list: &mut DisplayList,
        target: &Target,
        copy: Option<&OffscreenCopy>,
        finish: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<RenderStats, GpuError> {
        if copy.is_some_and(|copy| copy.target.view == target.view) {
            return Err(GpuError::UnsuitableTarget);
        }
        let request = Request {
            size: target.checked_size()?,
            scene: target.scene(),
            copy_size: copy.map(|copy| copy.target.checked_size()).transpose()?,
            draws_ui: copy.is_none_or(|copy| !copy.only),
        };
        let mut stats = self.prepare(list, &request)?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        if let Some(timer) = &mut self.timer {
            timer.begin_frame(&self.queue);
        }
        self.textures.patch(&mut encoder);
        let targets = Targets { main: target, copy: copy.map(|copy| &copy.target), atlas: &list.atlas };
        self.record(&mut encoder, &targets, &mut stats);
        if let Some(timer) = &mut self.timer {
            timer.end_frame(&mut encoder);
        }
        finish(&mut encoder);
        self.queue.submit([encoder.finish()]);

        self.revision = Some(list.mark_uploaded());
        self.plan.uniforms.mark_uploaded();
        self.pool.end();
        let sizes = || self.textures.sizes().chain(self.pool.slots.iter().map(|slot| slot.texture.bytes()));
        self.stats = RenderStats {
            textures: sizes().count() as u32,
            texture_bytes: sizes().sum(),
            layer_targets: self.pool.slots.len() as u32,
            target_cache_generation: self.pool.generation,
            gpu_ms: self.timer.as_ref().and_then(|timer| timer.latest),
            ..stats
        };
        Ok(self.stats)
    }

    /// If this fails there is no revision, so the next frame trusts nothing that this one left.
    fn prepare(&mut self, list: &DisplayList, request: &Request) -> Result<RenderStats, GpuError> {
        let Self { device, queue, pipelines, plan, pool, frame_bindings, .. } = self;
        let everything = self.revision.take() != Some(list.revision());
        let mut stats = RenderStats::default();
        let is_plain = list.is_plain();
        Planner { plan, pool, device, pipelines, list, request, stats: &mut stats, is_plain, pass: Pass::Ui }
            .run(!everything);
        let mut upload = Upload { device, queue, everything, frame_bindings, stats };
        self.tables.upload(&mut upload, list, &plan.uniforms)?;
        self.textures.upload(&mut upload, pipelines, list);
        Ok(upload.stats)
    }
}
