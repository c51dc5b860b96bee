//! The TypeScript's style changes, which name only what differs from the present style.

use footlight::Color;
use footlight::immediate::{Fill, Font, Look, Part, Spacing, States, Style, StyleChange};
use footlight::project::Atom;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::convert::{Result, from_json};
use crate::rendering::{Images, image_at, invalid};

const PARTS: [(&str, Part); 13] = [
    ("window", Part::Window),
    ("title", Part::Title),
    ("scrollbar", Part::Scrollbar),
    ("button", Part::Button),
    ("option", Part::Option),
    ("checkbox", Part::Checkbox),
    ("slider", Part::Slider),
    ("progress", Part::Progress),
    ("property", Part::Property),
    ("edit", Part::Edit),
    ("combo", Part::Combo),
    ("tree", Part::Tree),
    ("chart", Part::Chart),
];

#[derive(Deserialize)]
#[serde(untagged)]
enum ScriptFill {
    Color([u8; 4]),
    Image(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ScriptStates {
    normal: Option<ScriptFill>,
    hover: Option<ScriptFill>,
    active: Option<ScriptFill>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ScriptLook {
    background: ScriptStates,
    accent: ScriptStates,
    text: Option<[u8; 4]>,
    border: Option<[u8; 4]>,
    radius: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScriptFont {
    family: Option<String>,
    weight: Option<u16>,
    size: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ScriptSpacing {
    padding: Option<f32>,
    gap: Option<f32>,
    row_height: Option<f32>,
    indent: Option<f32>,
}

fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color::rgba(r, g, b, a)
}

fn states(new: ScriptStates, old: &States, images: &Images) -> Result<States> {
    let fill = |new, old: &Fill| match new {
        Some(ScriptFill::Color(rgba)) => Ok(Fill::Color(color(rgba))),
        Some(ScriptFill::Image(path)) => image_at(images, &path).map(Fill::Image),
        None => Ok(old.clone()),
    };
    let (normal, hover, active) =
        (fill(new.normal, &old.normal)?, fill(new.hover, &old.hover)?, fill(new.active, &old.active)?);
    Ok(States { normal, hover, active })
}

fn look(new: ScriptLook, old: &Look, images: &Images) -> Result<Look> {
    Ok(Look {
        background: states(new.background, &old.background, images)?,
        accent: states(new.accent, &old.accent, images)?,
        text: new.text.map_or(old.text, color),
        border: new.border.map_or(old.border, color),
        radius: new.radius.unwrap_or(old.radius),
    })
}

fn font(new: ScriptFont, old: Font) -> Font {
    let family = new.family.as_deref().map(Atom::new).or(old.family);
    Font { family, weight: new.weight.unwrap_or(old.weight), size: new.size.unwrap_or(old.size) }
}

fn spacing(new: ScriptSpacing, old: Spacing) -> Spacing {
    Spacing {
        padding: new.padding.unwrap_or(old.padding),
        gap: new.gap.unwrap_or(old.gap),
        row_height: new.row_height.unwrap_or(old.row_height),
        indent: new.indent.unwrap_or(old.indent),
    }
}

fn change(name: &str, new: &JsValue, style: &Style, images: &Images) -> Result<StyleChange> {
    match (name, PARTS.iter().find(|(each, _)| *each == name)) {
        (_, Some(&(_, part))) => Ok(StyleChange::Look(part, look(from_json(new)?, &style[part], images)?)),
        ("font", _) => Ok(StyleChange::Font(font(from_json(new)?, style.font))),
        ("spacing", _) => Ok(StyleChange::Spacing(spacing(from_json(new)?, style.spacing))),
        _ => Err(invalid(format!("{name:?} is not a part of the style"))),
    }
}

#[wasm_bindgen]
impl Core {
    pub fn im_change_style(&mut self, name: &str, new: &JsValue, lasts: bool) -> Result<()> {
        let mut windows = self.runtime.immediate();
        let change = change(name, new, windows.style_mut(), &self.images)?;
        if lasts {
            windows.style_mut().apply(change);
        } else {
            windows.push_style(change);
        }
        Ok(())
    }

    pub fn im_pop_style(&mut self) -> Result<()> {
        Ok(self.runtime.immediate().pop_style()?)
    }
}
