//! The display list as plain data: the TypeScript's `DisplayQuad`s.

use footlight::Color;
use footlight::paint::{ResolvedQuad, Shape};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{as_box, to_json};

#[wasm_bindgen]
impl Core {
    pub fn display_list(&self) -> JsValue {
        to_json(&self.runtime.display_list().resolve().iter().map(quad).collect::<Value>())
    }
}

fn quad(quad: &ResolvedQuad) -> Value {
    let clips = quad.clips.iter().map(|(clip, transform)| {
        json!({ "box": as_box(clip.rect), "transform": transform.to_cols_array(), "inverse": clip.inverse != 0 })
    });
    json!({
        "box": as_box(quad.rect),
        "shape": shape(&quad.shape),
        "transform": quad.transform.to_cols_array(),
        "opacity": quad.opacity,
        "clips": clips.collect::<Value>(),
        "effects": quad.effects.iter().map(|&(area, _)| as_box(area)).collect::<Value>(),
        "isMask": quad.is_mask,
    })
}

fn shape(shape: &Shape) -> Value {
    let channels = |Color { r, g, b, a }: Color| [r, g, b, a];
    match *shape {
        Shape::Box(shape) => json!({
            "kind": "box",
            "color": channels(shape.background),
            "radii": shape.radii.to_array(),
            "borderWidths": shape.border.to_array(),
            "borderColors": shape.border_colors.to_array().map(channels),
        }),
        Shape::Image { source, tint, .. } => {
            json!({ "kind": "image", "color": channels(tint), "source": as_box(source) })
        }
        Shape::Shadow(_) => json!({ "kind": "shadow" }),
        Shape::Window(_) => json!({ "kind": "backdrop" }),
        _ => json!({ "kind": "fill" }),
    }
}
