//! Records a plan. Steps that follow one another on one target share a render pass.

use crate::owned::FORMAT;
use crate::plan::{Action, Step, Surface, Uniforms};
use crate::{Pass, PassTimes, RenderStats, Renderer, Target};
use footlight_paint::{Atlas, Color, Rect, Vec2};
use web_time::Instant;

/// What the host lends a frame.
pub(crate) struct Targets<'a> {
    pub main: &'a Target<'a>,
    pub copy: Option<&'a Target<'a>>,
    pub atlas: &'a Atlas,
}

impl Renderer {
    pub(crate) fn record(&mut self, encoder: &mut wgpu::CommandEncoder, targets: &Targets, stats: &mut RenderStats) {
        let steps = std::mem::take(&mut self.plan.steps);
        let reads_scene = |step: &Step| matches!(step.action, Action::Draw { source: Surface::Target, .. });
        let scene = steps.iter().any(reads_scene).then(|| self.pipelines.bind_tile(&self.device, targets.main.view));
        // Stages part only to be timed.
        let is_timing = self.is_timing;
        let share_a_pass = |before: &Step, step: &Step| {
            before.canvas.surface == step.canvas.surface
                && (before.pass == step.pass || !is_timing)
                && matches!(step.action, Action::Draw { .. })
        };
        stats.cpu_ms = is_timing.then(PassTimes::default);
        for run in steps.chunk_by(share_a_pass) {
            let start = is_timing.then(Instant::now);
            match (&run[0].action, run[0].canvas.surface) {
                (Action::CopyScene, Surface::Pooled(index)) => {
                    let [width, height] = targets.main.size;
                    let (from, to) = (targets.main.view.texture(), &self.pool.slots[index].texture.0);
                    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
                    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), size);
                }
                _ => stats.draw_calls += self.render_pass(encoder, run, targets, scene.as_ref()),
            }
            if let Some((times, start)) = stats.cpu_ms.as_mut().zip(start) {
                times.add(run[0].pass, start.elapsed().as_secs_f64() * 1000.0);
            }
        }
        self.plan.steps = steps;
    }

    /// Returns the number of draw calls.
    fn render_pass(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        steps: &[Step],
        targets: &Targets,
        scene: Option<&wgpu::BindGroup>,
    ) -> u32 {
        let Step { pass: stage, canvas, action } = &steps[0];
        let (view, format) = match (canvas.surface, targets.copy) {
            (Surface::Pooled(index), _) => (&self.pool.slots[index].view, FORMAT),
            (Surface::OffscreenCopy, Some(copy)) => (copy.view, copy.format),
            _ => (targets.main.view, targets.main.format),
        };
        let load = if let Action::Clear(color) = *action {
            wgpu::LoadOp::Clear(premultiplied(color))
        } else {
            wgpu::LoadOp::Load
        };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label(*stage)),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.time(*stage)),
            ..Default::default()
        });
        if matches!(canvas.surface, Surface::Pooled(_)) {
            pass.set_viewport(0.0, 0.0, canvas.grid.size.x, canvas.grid.size.y, 0.0, 1.0);
        }
        let bind_frame = || self.pipelines.bind_frame(&self.device, &self.tables, self.textures.pages());
        let frame_bindings = &*self.frame_bindings.get_or_insert_with(bind_frame);

        // On the web each call crosses into JavaScript, so only what differs is set.
        let (mut last_program, mut last_uniforms, mut draws) = (None, None, 0);
        let mut last_scissor = Rect::new(Vec2::ZERO, canvas.grid.size);
        for step in steps {
            let Action::Draw { program, source, uniforms, ref vertices, scissor } = step.action else { continue };
            if last_program.replace(program) != Some(program) {
                pass.set_pipeline(self.pipelines.get(&self.device, program, format));
            }
            if last_uniforms.replace(uniforms) != Some(uniforms) {
                pass.set_bind_group(0, frame_bindings, &[uniforms * size_of::<Uniforms>() as u32]);
            }
            if std::mem::replace(&mut last_scissor, scissor) != scissor {
                pass.set_scissor_rect(
                    scissor.min.x as u32,
                    scissor.min.y as u32,
                    scissor.width() as u32,
                    scissor.height() as u32,
                );
            }
            let sampled = match source {
                Surface::Pooled(index) => Some(&self.pool.slots[index].bindings),
                Surface::Tile(tile) => Some(self.textures.tile_bindings(targets.atlas, tile)),
                Surface::Target | Surface::OffscreenCopy => scene,
            };
            pass.set_bind_group(1, sampled, &[]);
            pass.draw(vertices.clone(), 0..1);
            draws += 1;
        }
        draws
    }
}

fn premultiplied(color: Color) -> wgpu::Color {
    let [r, g, b, a] = color.premultiplied().map(|channel| f64::from(channel) / 255.0);
    wgpu::Color { r, g, b, a }
}

fn label(pass: Pass) -> &'static str {
    match pass {
        Pass::BackdropCopy | Pass::Ui => "footlight ui",
        Pass::Composite => "footlight composite",
        Pass::OffscreenCopy => "footlight offscreen copy",
        Pass::Overlay => "footlight overlay",
    }
}
