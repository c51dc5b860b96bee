//! Frames: when one is wanted, and getting it onto the canvas.

use footlight::{Color, FrameTime, Vec2, Wake};
use gloo_timers::callback::Timeout;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{FromJs, IntoJs, Result};
use crate::surface::Surface;

/// `setTimeout` fires at once for a longer delay.
const LONGEST_DELAY_MS: f64 = i32::MAX as f64;

#[wasm_bindgen]
impl Core {
    /// Whether the next frame is needed. If only a later one is, `wake` will be called when it is due.
    /// `slept` is the seconds since the last frame, so that asking again does not put that off.
    pub fn wants_frame(&mut self, wake: Function, slept: f64) -> bool {
        let next = self.runtime.next_wake();
        self.alarm = match next {
            Wake::After(seconds) => {
                let delay = ((seconds - slept) * 1000.0).ceil().min(LONGEST_DELAY_MS) as u32;
                Some(Timeout::new(delay, move || drop(wake.call0(&JsValue::UNDEFINED))))
            }
            Wake::NextFrame | Wake::Never => None,
        };
        matches!(next, Wake::NextFrame) || self.surface.is_blank() || self.has_scene
    }

    /// The seconds until the runtime needs a frame, if it ever does.
    pub fn next_wake(&self) -> Option<f64> {
        match self.runtime.next_wake() {
            Wake::NextFrame => Some(0.0),
            Wake::After(seconds) => Some(seconds),
            Wake::Never => None,
        }
    }

    pub fn begin_real_frame(&mut self, seconds: f64) {
        self.runtime.begin_frame(FrameTime::Real(seconds));
    }

    pub fn begin_fixed_frame(&mut self, delta: f64) {
        self.runtime.begin_frame(FrameTime::Fixed(delta));
    }

    /// Finishes the frame, and draws it unless the canvas already shows it. Returns whether it drew.
    pub fn complete_frame(&mut self) -> Result<bool> {
        let must_draw = self.runtime.complete_frame() || self.surface.is_blank() || self.has_scene;
        if must_draw {
            #[cfg(feature = "immediate")]
            self.surface.renderer.set_timing(self.surface.is_timing() || self.runtime.shows_statistics());
            self.surface.draw(self.runtime.display_list_mut(), (!self.has_scene).then_some(Color::TRANSPARENT))?;
            #[cfg(feature = "immediate")]
            self.runtime.report_render_stats(&self.surface.renderer.stats());
        }
        Ok(must_draw)
    }

    /// Says whether the host draws a scene on the canvas before each `complete_frame`.
    pub fn set_has_scene(&mut self, has_scene: bool) {
        self.has_scene = has_scene;
        self.surface.mark_blank();
    }

    /// The `GPUDevice` that the UI is drawn with.
    pub fn device(&self) -> JsValue {
        self.surface.device().as_webgpu().map_or(JsValue::NULL, JsValue::from)
    }

    /// Gives the canvas this many pixels, or as many as the device allows.
    pub fn resize_canvas(&mut self, size: JsValue) -> Result<()> {
        let size = Vec2::from_js(size)?
            .round()
            .min(Vec2::splat(self.surface.device().limits().max_texture_dimension_2d as f32));
        self.runtime.set_render_size(Some(size)).into_js()?;
        self.surface.resize(size.to_array().map(|side| side as u32));
        Ok(())
    }

    /// Goes on with another surface, after the first one's device was lost.
    pub fn replace_surface(&mut self, mut surface: Surface) {
        surface.resize(self.surface.size());
        surface.set_timing(self.surface.is_timing());
        self.surface = surface;
    }
}
