//! The contents of a shape layer, as the file lists them.

use std::rc::Rc;

use serde_json::Value;

use super::outline::Outline;
use super::paint::Paint;
use super::property::Property;
use super::transform::Placement;
use super::{Context, choice, flag, list};

/// All but outlines and groups act on the outlines listed before them, in groups too.
pub(super) enum Shape {
    Outline(Outline),
    Paint(Rc<Paint>),
    Group(Vec<Shape>, Box<Placement>),
    Trim(Trim),
    RoundCorners(Property),
    Pucker(Property),
    Repeater(Box<Repeater>),
}

pub(super) struct Trim {
    pub start: Property,
    pub end: Property,
    pub offset: Property,
    /// Whether the outlines are trimmed as one long path, not each alike.
    pub is_sequential: bool,
}

/// Copies of the shapes that were listed before it.
pub(super) struct Repeater {
    pub shapes: Vec<Shape>,
    pub copies: Property,
    pub offset: Property,
    pub step: Placement,
    /// Of the first copy and the last.
    pub opacities: [Property; 2],
    pub last_is_in_front: bool,
}

/// Each repeater holds those before it, so a long list of them is a deep one.
const MAX_REPEATERS: usize = 8;

impl Context<'_, '_> {
    pub(super) fn shapes(&mut self, json: &Value) -> Vec<Shape> {
        let (mut shapes, mut repeaters) = (Vec::new(), 0);
        for item in list(json).iter().filter(|item| !flag(&item["hd"])) {
            let shape = if item["ty"] == "rp" && repeaters < MAX_REPEATERS {
                repeaters += 1;
                Some(self.repeater(item, std::mem::take(&mut shapes)))
            } else {
                self.shape(item)
            };
            shapes.extend(shape);
        }
        shapes
    }

    fn shape(&mut self, json: &Value) -> Option<Shape> {
        let kind = json["ty"].as_str()?;
        if choice(&json["bm"]) != 0 {
            self.ignored("a blend mode on a shape");
        }
        match kind {
            "gr" => {
                let placement = list(&json["it"]).iter().rfind(|item| item["ty"] == "tr");
                let placement = placement.map(|placement| self.placement(placement)).unwrap_or_default();
                Some(Shape::Group(self.shapes(&json["it"]), Box::new(placement)))
            }
            "tm" => {
                let [start, end, offset] = ["s", "e", "o"].map(|key| self.property(&json[key]));
                Some(Shape::Trim(Trim { start, end, offset, is_sequential: choice(&json["m"]) == 2 }))
            }
            "rd" => Some(Shape::RoundCorners(self.property(&json["r"]))),
            "pb" => Some(Shape::Pucker(self.property(&json["a"]))),
            "tr" => None,
            // Outlines under one paint are merged anyway.
            "mm" if choice(&json["mm"]) <= 1 => None,
            _ => {
                let shape =
                    self.outline(json).map(Shape::Outline).or_else(|| self.paint(json).map(Rc::new).map(Shape::Paint));
                if shape.is_none() {
                    self.ignored(&if kind == "mm" {
                        "a merge of paths".into()
                    } else {
                        format!("a shape of type {kind:?}")
                    });
                }
                shape
            }
        }
    }

    fn repeater(&mut self, json: &Value, shapes: Vec<Shape>) -> Shape {
        Shape::Repeater(Box::new(Repeater {
            shapes,
            copies: self.property(&json["c"]),
            offset: self.property(&json["o"]),
            step: self.placement(&json["tr"]),
            opacities: ["so", "eo"].map(|key| self.property(&json["tr"][key])),
            last_is_in_front: choice(&json["m"]) == 2,
        }))
    }
}
