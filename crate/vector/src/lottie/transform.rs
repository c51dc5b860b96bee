//! The placement and opacity of a layer, a group or a repeater's copies.

use std::cell::Cell;

use footlight_paint::Vec2;
use footlight_raster::Transform;
use serde_json::Value;

use super::property::Property;
use super::{Context, flag};

#[derive(Default)]
pub(super) struct Placement {
    anchor: Property,
    position: Property,
    /// If the two are animated apart, `position` holds only x.
    position_y: Option<Property>,
    scale: Property,
    rotation: Property,
    /// About the x and y axes. With no camera, that only foreshortens.
    tilt: [Property; 2],
    skew: Property,
    skew_axis: Property,
    pub opacity: Property,
    /// Whether it also turns to face the way that it moves.
    pub faces_forward: bool,
    /// The last frame that was asked for, as each of its children and copies asks again.
    last: Cell<Option<(f32, Transform)>>,
}

impl Context<'_, '_> {
    pub(super) fn placement(&mut self, json: &Value) -> Placement {
        let is_split = flag(&json["p"]["s"]);
        Placement {
            anchor: self.property(&json["a"]),
            position: self.property(if is_split { &json["p"]["x"] } else { &json["p"] }),
            position_y: is_split.then(|| self.property(&json["p"]["y"])),
            scale: self.property(&json["s"]),
            rotation: self.property(json.get("r").unwrap_or(&json["rz"])),
            tilt: ["rx", "ry"].map(|key| self.property(&json[key])),
            skew: self.property(&json["sk"]),
            skew_axis: self.property(&json["sa"]),
            opacity: self.property(&json["o"]),
            faces_forward: false,
            last: Cell::new(None),
        }
    }
}

impl Placement {
    pub fn at(&self, frame: f32) -> Transform {
        let known = self.last.get().filter(|&(last, _)| last == frame);
        let transform = known.map_or_else(|| self.evaluate(frame), |(_, transform)| transform);
        self.last.set(Some((frame, transform)));
        transform
    }

    fn evaluate(&self, frame: f32) -> Transform {
        let (anchor, position) = (self.anchor.point(frame, Vec2::ZERO), self.position(frame));
        let [height, width] = self.tilt.each_ref().map(|tilt| tilt.number(frame, 0.0).to_radians().cos());
        let mut transform = Transform::from_row(width, 0.0, 0.0, height, position.x, position.y)
            .pre_rotate(self.rotation.number(frame, 0.0) + self.heading(frame));
        let skew = self.skew.number(frame, 0.0);
        if skew != 0.0 {
            let (shear, axis) =
                (Transform::from_skew(-skew.to_radians().tan(), 0.0), self.skew_axis.number(frame, 0.0));
            transform = transform.pre_rotate(-axis).pre_concat(shear).pre_rotate(axis);
        }
        let scale = self.scale(frame);
        transform.pre_scale(scale.x, scale.y).pre_translate(-anchor.x, -anchor.y)
    }

    /// A repeater's: each part is applied `times` over, and about the anchor.
    pub fn repeated(&self, frame: f32, times: f32) -> Transform {
        let anchor = self.anchor.point(frame, Vec2::ZERO);
        let position = self.position(frame) * times + anchor;
        let power =
            |scale: f32| scale.abs().powf(times) * if scale < 0.0 && times.round() % 2.0 != 0.0 { -1.0 } else { 1.0 };
        let scale = self.scale(frame).map(power);
        let turned =
            Transform::from_translate(position.x, position.y).pre_rotate(self.rotation.number(frame, 0.0) * times);
        turned.pre_scale(scale.x, scale.y).pre_translate(-anchor.x, -anchor.y)
    }

    fn position(&self, frame: f32) -> Vec2 {
        let position = self.position.point(frame, Vec2::ZERO);
        self.position_y.as_ref().map_or(position, |y| position.with_y(y.number(frame, 0.0)))
    }

    fn scale(&self, frame: f32) -> Vec2 {
        self.scale.point(frame, Vec2::splat(100.0)) / 100.0
    }

    /// In degrees. Before and after the motion it is that of the nearer end.
    fn heading(&self, frame: f32) -> f32 {
        const STEP: f32 = 0.05;
        if !self.faces_forward {
            return 0.0;
        }
        let [first, last] = self.position.span();
        let frame = frame.min(last).max(first + STEP);
        (self.position(frame) - self.position(frame - STEP)).to_angle().to_degrees()
    }
}
