//! What a game adds to the picture (images, textures and tags of its own), and what it asks of the renderer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use footlight::paint::{BoxShape, Corners, Edges};
use footlight::{Color, Figure, Image, ProjectPath, Quality, Rect, Vec2};
use js_sys::Function;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{Failure, IntoJs, Result, from_json, to_json};

/// The game's own images by path. Its tags' painters share them.
pub type Images = Rc<RefCell<HashMap<ProjectPath, Image>>>;

pub fn invalid(cause: impl ToString) -> Failure {
    Failure::new("invalid-argument", cause)
}

pub fn image_at(images: &Images, path: &str) -> Result<Image> {
    let image = images.borrow().get(&ProjectPath::new(path).map_err(invalid)?).cloned();
    image.ok_or_else(|| invalid(format!("the image {path:?} was not given to setImage")))
}

/// The TypeScript's `Figure`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct ScriptFigure {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    color: Option<[u8; 4]>,
    radius: f32,
    border_width: f32,
    border_color: [u8; 4],
    image: Option<String>,
    source: Option<[f32; 4]>,
}

impl ScriptFigure {
    fn into_figure(self, images: &Images) -> Result<Figure> {
        let rect = Rect::from_xywh(self.x, self.y, self.width, self.height);
        let color = |[r, g, b, a]: [u8; 4]| Color::rgba(r, g, b, a);
        let Some(path) = self.image else {
            let shape = BoxShape {
                background: self.color.map_or(Color::TRANSPARENT, color),
                radii: Corners::all(self.radius.max(0.0)),
                border: Edges::all(self.border_width.max(0.0)),
                border_colors: Edges::all(color(self.border_color)),
            };
            return Ok(Figure::Box(rect, shape));
        };
        let image = image_at(images, &path)?;
        let whole = Rect::new(Vec2::ZERO, image.size());
        let source = self.source.map_or(whole, |[x, y, width, height]| Rect::from_xywh(x, y, width, height));
        Ok(Figure::Image { rect, image, source, tint: self.color.map_or(Color::WHITE, color) })
    }
}

#[wasm_bindgen]
impl Core {
    pub fn set_low_quality(&mut self, is_low: bool) {
        self.runtime.set_render_quality(if is_low { Quality::Low } else { Quality::High });
    }

    pub fn is_low_quality(&self) -> bool {
        self.runtime.render_quality() == Quality::Low
    }

    pub fn set_timing(&mut self, enabled: bool) {
        self.surface.set_timing(enabled);
    }

    pub fn capabilities(&self) -> JsValue {
        to_json(&self.surface.renderer.capabilities(self.runtime.render_quality()))
    }

    /// What the last frame that was drawn cost the renderer.
    pub fn renderer_stats(&self) -> JsValue {
        to_json(&self.surface.renderer.stats())
    }

    /// Has the next frame drawn, whether or not it has changed.
    pub fn redraw(&mut self) {
        self.surface.mark_blank();
    }

    /// `pixels` are RGBA with straight alpha, as in an `ImageData`.
    pub fn set_image_pixels(&mut self, path: &str, width: u32, height: u32, mut pixels: Vec<u8>) -> Result<()> {
        for pixel in pixels.as_chunks_mut().0 {
            let [r, g, b, a] = *pixel;
            *pixel = Color::rgba(r, g, b, a).premultiplied();
        }
        self.set_image(path, Image::from_premultiplied(width, height, pixels).map_err(invalid)?, None)
    }

    pub fn set_image_texture(&mut self, path: &str, texture: JsValue) -> Result<()> {
        let texture = self.surface.adopt(texture)?;
        let image = Image::external(texture.width(), texture.height()).map_err(invalid)?;
        self.set_image(path, image, Some(&texture.create_view(&Default::default())))
    }

    /// Has each frame copied to `texture`, unless that is null.
    pub fn set_offscreen_copy(&mut self, texture: JsValue, only: bool) -> Result<()> {
        let texture = (!texture.is_null_or_undefined()).then(|| self.surface.adopt(texture)).transpose()?;
        if texture.as_ref().is_some_and(|texture| !texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)) {
            return Err(invalid("an offscreen copy needs the usage RENDER_ATTACHMENT"));
        }
        self.surface.copy = texture.map(|texture| (texture.create_view(&Default::default()), only));
        self.surface.mark_blank();
        Ok(())
    }

    /// `painter` gets an element's handle, width and height, and `report` the cause if its answer is not figures.
    pub fn register_tag(&mut self, tag: &str, painter: Function, report: Function) {
        let images = self.images.clone();
        self.runtime.register_tag(tag, move |element, size| {
            let answer = painter.call3(&JsValue::UNDEFINED, &element.to_bits().into(), &size.x.into(), &size.y.into());
            let figures = from_json::<Vec<ScriptFigure>>(&answer.unwrap_or_default())
                .and_then(|figures| figures.into_iter().map(|figure| figure.into_figure(&images)).collect());
            figures.unwrap_or_else(|failure| {
                drop(report.call1(&JsValue::UNDEFINED, &failure.into()));
                Vec::new()
            })
        });
    }
}

impl Core {
    fn set_image(&mut self, path: &str, image: Image, view: Option<&wgpu::TextureView>) -> Result<()> {
        let key = ProjectPath::new(path).map_err(footlight::Error::from)?;
        if view.is_some() {
            self.surface.renderer.set_texture(&image, view).map_err(invalid)?;
        }
        let old = self.images.borrow_mut().insert(key, image.clone());
        if let Some(old) = old.filter(Image::is_external) {
            self.surface.renderer.set_texture(&old, None).map_err(invalid)?;
        }
        self.runtime.set_image(path, image).into_js()
    }
}
