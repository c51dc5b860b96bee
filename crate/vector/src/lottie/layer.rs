//! Layers as the file lists them, with references turned into indices.

use std::ops::Range;

use footlight_paint::{Vec2, Vec4};
use footlight_raster::BlendMode;
use serde_json::Value;

use super::outline::Outline;
use super::property::Property;
use super::shape::Shape;
use super::transform::Placement;
use super::{Context, choice, flag, list, number, size_of};

/// The most layers in a composition, and the most assets that a layer can refer to.
const MAX_LAYERS: usize = 2000;

pub(super) struct Layer {
    pub source: Source,
    pub frames: Range<f32>,
    pub placement: Placement,
    pub parent: Option<usize>,
    pub masks: Vec<Mask>,
    pub recolor: Option<Recolor>,
    pub matte: Option<Matte>,
    pub blend: BlendMode,
    /// False if it is hidden, or only another layer's matte.
    pub is_drawn: bool,
}

pub(super) enum Source {
    Nothing,
    Solid(Vec4, Vec2),
    Shapes(Vec<Shape>),
    Image { asset: usize },
    Composition { asset: usize, size: Vec2, clock: Clock },
}

/// How a composition's time follows from that of the one that it is in.
pub(super) enum Clock {
    Shifted {
        start: f32,
        stretch: f32,
    },
    /// To a time in seconds.
    Remapped(Property),
}

pub(super) struct Mask {
    pub outline: Outline,
    pub opacity: Property,
    /// How it combines with the masks before it.
    pub blend: BlendMode,
    pub is_inverted: bool,
}

/// The Fill effect: one colour for all that a layer draws.
pub(super) struct Recolor {
    pub color: Property,
    /// From 0 to 1.
    pub opacity: Property,
}

pub(super) struct Matte {
    pub layer: usize,
    pub is_inverted: bool,
    pub is_luminance: bool,
}

impl Context<'_, '_> {
    pub(super) fn layers(&mut self, json: &Value) -> Vec<Layer> {
        let all = list(json);
        if all.len() > MAX_LAYERS {
            self.reading.error(
                "too-large",
                0,
                format!("a composition has more than {MAX_LAYERS} layers; the rest are not drawn"),
            );
        }
        let ids: Vec<_> = all.iter().take(MAX_LAYERS).map(|layer| layer["ind"].as_f64()).collect();
        let mut layers: Vec<_> = (0..ids.len()).map(|index| self.layer(&all[index], index, &ids)).collect();
        // A matte that is named says itself whether it shows. One that is only the layer in front never does.
        for index in 1..layers.len() {
            layers[index - 1].is_drawn &= layers[index].matte.is_none() || all[index]["tp"].is_number();
        }
        layers
    }

    fn layer(&mut self, json: &Value, index: usize, ids: &[Option<f64>]) -> Layer {
        let find = |key: &str| json[key].as_f64().and_then(|id| ids.iter().position(|&each| each == Some(id)));
        self.layer_name = json["nm"].as_str().unwrap_or_default().chars().take(80).collect();
        if flag(&json["ddd"]) {
            self.unsupported("3D switched on, and 3D layers are drawn without perspective");
        }
        if !list(&json["sy"]).is_empty() {
            self.ignored("a layer style");
        }
        let kind = choice(&json["tt"]);
        let matte = find("tp").or(index.checked_sub(1)).filter(|_| kind != 0);
        let mut placement = self.placement(&json["ks"]);
        placement.faces_forward = flag(&json["ao"]);
        Layer {
            source: self.source(json),
            frames: number(&json["ip"], f32::MIN)..number(&json["op"], f32::MAX),
            placement,
            parent: find("parent"),
            recolor: self.effects(&json["ef"]),
            masks: list(&json["masksProperties"]).iter().filter_map(|mask| self.mask(mask)).collect(),
            matte: matte.map(|layer| Matte { layer, is_inverted: kind.is_multiple_of(2), is_luminance: kind > 2 }),
            blend: match choice(&json["bm"]) as usize {
                16 => BlendMode::Plus,
                mode => BlendMode::CSS.get(mode).copied().unwrap_or_else(|| {
                    self.ignored(&format!("blend mode {mode}"));
                    BlendMode::SourceOver
                }),
            },
            is_drawn: !flag(&json["hd"]) && !flag(&json["td"]),
        }
    }

    fn source(&mut self, json: &Value) -> Source {
        let asset = || self.assets.iter().take(MAX_LAYERS).position(|asset| asset["id"] == json["refId"]);
        match choice(&json["ty"]) {
            kind @ (0 | 2) => match asset() {
                Some(asset) if kind == 2 => return Source::Image { asset },
                Some(asset) => {
                    return Source::Composition { asset, size: size_of(json, "w", "h"), clock: self.clock(json) };
                }
                None => self.unsupported("a `refId` that names no asset"),
            },
            1 => return Source::Solid(hex_color(&json["sc"]), size_of(json, "sw", "sh")),
            3 => {}
            4 => return Source::Shapes(self.shapes(&json["shapes"])),
            5 => self.ignored("text that was not converted to shapes"),
            kind => self.ignored(&format!("content of type {kind}")),
        }
        Source::Nothing
    }

    fn effects(&mut self, json: &Value) -> Option<Recolor> {
        let mut recolor = None;
        for effect in list(json).iter().filter(|effect| effect.get("en").is_none_or(flag)) {
            match choice(&effect["ty"]) {
                // A panel of controls for expressions, which draws nothing.
                5 => {}
                21 => {
                    let [color, opacity] = [2, 6].map(|control| self.property(&effect["ef"][control]["v"]));
                    recolor = Some(Recolor { color, opacity });
                }
                _ => self.ignored("an effect other than Fill"),
            }
        }
        recolor
    }

    fn clock(&mut self, json: &Value) -> Clock {
        if json["tm"].is_object() {
            return Clock::Remapped(self.property(&json["tm"]));
        }
        let stretch = Some(number(&json["sr"], 1.0)).filter(|&stretch| stretch != 0.0).unwrap_or(1.0);
        Clock::Shifted { start: number(&json["st"], 0.0), stretch }
    }

    fn mask(&mut self, json: &Value) -> Option<Mask> {
        let blend = match json["mode"].as_str().unwrap_or("i") {
            "n" => return None,
            "s" => BlendMode::DestinationOut,
            "i" | "d" => BlendMode::DestinationIn,
            "f" => BlendMode::Xor,
            _ => BlendMode::SourceOver,
        };
        for (key, what) in [("f", "a mask's feather"), ("x", "a mask's expansion")] {
            // Exporters write both as 0 on every mask. Keyframes are objects.
            let value = &json[key]["k"];
            let values = if value.is_number() { std::slice::from_ref(value) } else { list(value) };
            if values.iter().any(|value| value.as_f64() != Some(0.0)) {
                self.ignored(what);
            }
        }
        let outline = self.path(&json["pt"], &json["cl"]);
        Some(Mask { outline, opacity: self.property(&json["o"]), blend, is_inverted: flag(&json["inv"]) })
    }

    /// Reports something of the current layer that leaves it looking wrong.
    pub(super) fn unsupported(&mut self, what: &str) {
        self.reading.error("unsupported-vector", 0, format!("the layer {:?} has {what}", self.layer_name));
    }

    /// Reports something of the current layer that other players leave out too.
    pub(super) fn ignored(&mut self, what: &str) {
        self.reading.warn(
            "unsupported-vector",
            0,
            format!("the layer {:?} has {what}, which is ignored", self.layer_name),
        );
    }
}

fn hex_color(json: &Value) -> Vec4 {
    let digits = json.as_str().and_then(|text| text.trim_start_matches('#').get(..6)).unwrap_or_default();
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).unwrap_or(0).to_be_bytes();
    Vec4::from([red, green, blue, 255].map(f32::from)) / 255.0
}
