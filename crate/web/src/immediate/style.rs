//! The TypeScript's style changes, which name only what differs from the present style.

use footlight::immediate::{Fill, Font, Look, Part, Spacing, States, Style, StyleChange};
use footlight::project::Atom;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::argument::{Given, from_json};
use crate::convert::{Result, invalid};
use crate::rendering::{Images, image_at};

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

fn states(new: Given, old: &States, images: &Images) -> Result<States> {
    new.only(&["normal", "hover", "active"])?;
    let fill = |name, old: &Fill| match new.at(name).unless_null() {
        Some(given) if let Some(path) = given.as_text() => image_at(images, path).map(Fill::Image),
        Some(given) => given.color().map(Fill::Color),
        None => Ok(old.clone()),
    };
    Ok(States {
        normal: fill("normal", &old.normal)?,
        hover: fill("hover", &old.hover)?,
        active: fill("active", &old.active)?,
    })
}

fn look(new: Given, old: &Look, images: &Images) -> Result<Look> {
    new.only(&["background", "accent", "text", "border", "radius"])?;
    Ok(Look {
        background: states(new.at("background"), &old.background, images)?,
        accent: states(new.at("accent"), &old.accent, images)?,
        text: new.or("text", old.text, Given::color)?,
        border: new.or("border", old.border, Given::color)?,
        radius: new.or("radius", old.radius, Given::number)?,
    })
}

fn font(new: Given, old: Font) -> Result<Font> {
    new.only(&["family", "weight", "size"])?;
    Ok(Font {
        family: new.or("family", old.family, |family| Ok(Some(Atom::new(family.text()?))))?,
        weight: new.or("weight", old.weight, Given::whole)?,
        size: new.or("size", old.size, Given::number)?,
    })
}

fn spacing(new: Given, old: Spacing) -> Result<Spacing> {
    new.only(&["padding", "gap", "rowHeight", "indent"])?;
    Ok(Spacing {
        padding: new.or("padding", old.padding, Given::number)?,
        gap: new.or("gap", old.gap, Given::number)?,
        row_height: new.or("rowHeight", old.row_height, Given::number)?,
        indent: new.or("indent", old.indent, Given::number)?,
    })
}

fn change(name: &str, new: Given, style: &Style, images: &Images) -> Result<StyleChange> {
    match (name, PARTS.iter().find(|(each, _)| *each == name)) {
        (_, Some(&(_, part))) => Ok(StyleChange::Look(part, look(new, &style[part], images)?)),
        ("font", _) => font(new, style.font).map(StyleChange::Font),
        ("spacing", _) => spacing(new, style.spacing).map(StyleChange::Spacing),
        _ => Err(invalid(format!("{name:?} is not a part of the style"))),
    }
}

#[wasm_bindgen]
impl Core {
    pub fn im_change_style(&mut self, name: &str, new: &JsValue, lasts: bool) -> Result<()> {
        let mut windows = self.runtime.immediate();
        let change = change(name, Given::new(&from_json(new)?), windows.style_mut(), &self.images)?;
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
