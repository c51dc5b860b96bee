//! What a game adds to the picture (images, textures and tags of its own), and what it asks of the renderer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use footlight::paint::{BoxShape, Corners, Edges};
use footlight::{Color, Figure, Image, ProjectPath, Quality, Rect, Vec2};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::argument::{Given, from_json};
use crate::convert::{IntoJs, Result, invalid, to_json};

/// The game's own images by path. Its tags' painters share them.
pub type Images = Rc<RefCell<HashMap<ProjectPath, Image>>>;

pub fn image_at(images: &Images, path: &str) -> Result<Image> {
    let image = images.borrow().get(&ProjectPath::new(path).map_err(invalid)?).cloned();
    image.ok_or_else(|| invalid(format!("the image {path:?} was not given to setImage")))
}

/// The TypeScript's `Figure`.
fn figure(given: Given, images: &Images) -> Result<Figure> {
    given.only(&["x", "y", "width", "height", "color", "radius", "borderWidth", "borderColor", "image", "source"])?;
    let length = |name| given.or(name, 0.0, Given::number);
    let rect = Rect::from_xywh(length("x")?, length("y")?, length("width")?, length("height")?);
    let Some(path) = given.at("image").unless_null() else {
        let shape = BoxShape {
            background: given.or("color", Color::TRANSPARENT, Given::color)?,
            radii: Corners::all(length("radius")?.max(0.0)),
            border: Edges::all(length("borderWidth")?.max(0.0)),
            border_colors: Edges::all(given.or("borderColor", Color::TRANSPARENT, Given::color)?),
        };
        return Ok(Figure::Box(rect, shape));
    };
    let image = image_at(images, path.text()?)?;
    let source = given.or("source", Rect::new(Vec2::ZERO, image.size()), |source| {
        let [x, y, width, height] = source.four()?;
        Ok(Rect::from_xywh(x.number()?, y.number()?, width.number()?, height.number()?))
    })?;
    Ok(Figure::Image { rect, image, source, tint: given.or("color", Color::WHITE, Given::color)? })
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
            let figures = from_json(&answer.unwrap_or_default())
                .and_then(|answer| Given::new(&answer).items()?.map(|given| figure(given, &images)).collect());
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
