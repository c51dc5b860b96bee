//! Lottie: a model of the file (`property`, `shape`, `layer`), and its picture at one frame (`compose`, `contents`).
//!
//! Reading is lenient, as exporters leave out what they like: a missing or mistyped field takes its default.

mod archive;
mod compose;
mod contents;
mod layer;
mod outline;
mod paint;
mod path;
mod property;
mod shape;
mod transform;

use std::collections::HashMap;
use std::rc::Rc;

use footlight_paint::Vec2;
use footlight_raster::Texture;
use serde_json::Value;

use self::archive::Archive;
use self::layer::Layer;
use self::property::Property;
use crate::graphic::Content;
use crate::{Graphic, Marker, Reading, Timeline};

const ADVISED_SIZE: f32 = 512.0;
const ADVISED_RATE: f64 = 30.0;
const ADVISED_SECONDS: f64 = 3.0;
const MAX_RATE: f64 = 1000.0;

/// A whole file.
pub(crate) struct Animation {
    pub timeline: Timeline,
    size: Vec2,
    /// From front to back, like every list in the format.
    layers: Vec<Layer>,
    assets: Vec<Asset>,
}

enum Asset {
    Composition(Vec<Layer>),
    /// With the size of the box that it is fitted into.
    Image(Rc<Texture>, Vec2),
    Missing,
}

/// What reading any part of a file needs.
struct Context<'a, 'b> {
    reading: &'a mut Reading<'b>,
    assets: &'a [Value],
    /// Values and images that stand in for whatever has their name as its `sid`. Each is read once.
    slots: &'a Value,
    slot_values: HashMap<&'a str, Property>,
    slot_images: HashMap<&'a str, Option<Rc<Texture>>>,
    /// Before version 4.1.9, colours ran to 255.
    color_scale: f32,
    /// Of the layer being read, for diagnostics.
    layer_name: String,
}

pub(crate) fn read(reading: &mut Reading, bytes: &[u8]) -> Option<Graphic> {
    let archive = if bytes.starts_with(b"PK") { Some(Archive::open(reading, bytes)?) } else { None };
    let text = reading.text(archive.as_ref().map_or(bytes, |archive| &archive.animation))?;
    let json = serde_json::from_str::<Value>(&text);
    let json = json.map_err(|error| reading.bad_json("invalid-lottie", &text, &error)).ok()?;
    let size = size_of(&json, "w", "h");
    let timeline = timeline_of(&json).filter(|_| size.min_element() > 0.0 && json["layers"].is_array());
    let Some(timeline) = timeline else {
        return reading.fail(
            "invalid-lottie",
            0,
            "a Lottie needs `layers`, `w` and `h` above 0, `fr` from 0 to 1000, and `op` above `ip`",
        );
    };
    advise(reading, size, &timeline);

    let version = json["v"].as_str().map(|version| version.split('.').map(|part| part.parse().unwrap_or(0_u32)));
    let color_scale = if version.is_some_and(|version| version.lt([4, 1, 9])) { 1.0 / 255.0 } else { 1.0 };
    let mut context = Context {
        reading,
        assets: list(&json["assets"]),
        slots: &json["slots"],
        slot_values: HashMap::new(),
        slot_images: HashMap::new(),
        color_scale,
        layer_name: String::new(),
    };
    for (id, slot) in context.slots.as_object().into_iter().flatten().filter(|(_, slot)| !slot["p"]["k"].is_null()) {
        let value = context.property(&slot["p"]);
        context.slot_values.insert(id, value);
    }
    let assets = context.assets.iter().map(|asset| context.asset(asset, archive.as_ref())).collect();
    let layers = context.layers(&json["layers"]);
    Some(Graphic::new(size, Content::Animated(Animation { timeline, size, layers, assets })))
}

fn timeline_of(json: &Value) -> Option<Timeline> {
    let frame = |value| f64::from(number(value, 0.0));
    let marker = |marker: &Value| {
        let start = f64::from(number(&marker["tm"], 0.0));
        let frames = start..start + f64::from(number(&marker["dr"], 0.0)).max(0.0);
        Some(Marker { name: marker["cm"].as_str()?.trim().into(), frames })
    };
    let timeline = Timeline {
        rate: json["fr"].as_f64().filter(|&rate| rate > 0.0 && rate <= MAX_RATE)?,
        // Exporters write 60 as 60.0000024.
        frames: frame(&json["ip"]).round()..frame(&json["op"]).round(),
        markers: list(&json["markers"]).iter().filter_map(marker).collect(),
    };
    (!timeline.frames.is_empty()).then_some(timeline)
}

fn advise(reading: &mut Reading, size: Vec2, &Timeline { rate, ref frames, .. }: &Timeline) {
    let seconds = (frames.end - frames.start) / rate;
    let mut warn = |is_over: bool, fact: String, advice: String| {
        if is_over {
            reading.warn("lottie-budget", 0, format!("the animation {fact}; at most {advice} is advised"));
        }
    };
    warn(
        size.max_element() > ADVISED_SIZE,
        format!("is {}x{}", size.x, size.y),
        format!("{ADVISED_SIZE}x{ADVISED_SIZE}"),
    );
    warn(rate > ADVISED_RATE + 0.01, format!("has {rate:.0} fps"), format!("{ADVISED_RATE} fps"));
    warn(seconds > ADVISED_SECONDS + 0.01, format!("lasts {seconds:.2} s"), format!("{ADVISED_SECONDS} s"));
}

impl<'a> Context<'a, '_> {
    /// What stands in for `json`, or else itself.
    fn slotted<'c>(&self, json: &'c Value) -> &'c Value
    where
        'a: 'c,
    {
        json["sid"].as_str().and_then(|id| self.slots.get(id)?.get("p")).unwrap_or(json)
    }

    fn asset(&mut self, json: &'a Value, archive: Option<&Archive>) -> Asset {
        if json["layers"].is_array() {
            return Asset::Composition(self.layers(&json["layers"]));
        }
        let (source, id) = (self.slotted(json), json["sid"].as_str().filter(|id| self.slots.get(id).is_some()));
        let image = id.and_then(|id| self.slot_images.get(id).cloned()).unwrap_or_else(|| self.image(source, archive));
        self.slot_images.extend(id.map(|id| (id, image.clone())));
        image.map_or(Asset::Missing, |image| {
            let size =
                [source, json].map(|json| size_of(json, "w", "h")).into_iter().find(|size| size.min_element() > 0.0);
            Asset::Image(image.clone(), size.unwrap_or(image.size()))
        })
    }

    fn image(&mut self, json: &Value, archive: Option<&Archive>) -> Option<Rc<Texture>> {
        let [folder, name] = ["u", "p"].map(|key| json[key].as_str().unwrap_or_default());
        let stands_alone = name.starts_with("data:") || name.contains("://");
        let file = match archive.and_then(|archive| archive.image(name)) {
            Some(file) => Some(file.into()),
            None => self.reading.image_file(&[if stands_alone { "" } else { folder }, name].concat(), 0),
        };
        self.reading.decode_image(&file?, 0)
    }
}

/// A finite number, bare or first in a list.
fn number(json: &Value, default: f32) -> f32 {
    let number = json.get(0).unwrap_or(json).as_f64().map(|number| number as f32);
    number.filter(|number| number.is_finite()).unwrap_or(default)
}

/// One of the format's numbered choices; 0 if there is none.
fn choice(json: &Value) -> u32 {
    number(json, 0.0) as u32
}

/// `true` or 1.
fn flag(json: &Value) -> bool {
    json.as_bool().unwrap_or_else(|| choice(json) != 0)
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn size_of(json: &Value, width: &str, height: &str) -> Vec2 {
    Vec2::new(number(&json[width], 0.0), number(&json[height], 0.0))
}
