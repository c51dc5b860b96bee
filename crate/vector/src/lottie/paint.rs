//! Fills and strokes, of a colour or a gradient.

use footlight_paint::{Vec2, Vec4};
use footlight_raster::{
    Brush, FillRule, LineCap, LineJoin, Mark, Path, Picture, Ramp, Spread, Stop, Stroke, Style, Transform,
};
use serde_json::Value;

use super::property::Property;
use super::{Context, choice, list, number};

/// The most colours, and the most opacities, in a gradient.
const MAX_STOPS: usize = 256;

pub(super) struct Paint {
    pen: Pen,
    ink: Ink,
    opacity: Property,
}

enum Pen {
    Fill(FillRule),
    Stroke { shape: Stroke, width: Property, miter_limit: Property, dashes: Vec<Property>, dash_offset: Property },
}

enum Ink {
    Color { channels: Property, scale: f32 },
    Gradient(Gradient),
}

struct Gradient {
    start: Property,
    end: Property,
    /// `colors` times an offset, red, green and blue; then any number of times an offset and an alpha.
    stops: Property,
    colors: usize,
    /// 2 if it is radial, and 3 if conic.
    kind: u32,
    /// How far a radial one's focus is from its centre.
    highlight: Property,
    /// Of that focus, or of a conic one's first colour.
    angle: Property,
}

impl Context<'_, '_> {
    pub(super) fn paint(&mut self, json: &Value) -> Option<Paint> {
        let kind = json["ty"].as_str()?;
        let pen = match kind {
            "fl" | "gf" => Pen::Fill(if choice(&json["r"]) == 2 { FillRule::EvenOdd } else { FillRule::Winding }),
            "st" | "gs" => self.stroke(json),
            _ => return None,
        };
        let ink = match kind {
            "fl" | "st" => Ink::Color { channels: self.property(&json["c"]), scale: self.color_scale },
            _ => Ink::Gradient(Gradient {
                start: self.property(&json["s"]),
                end: self.property(&json["e"]),
                stops: self.property(&json["g"]["k"]),
                colors: (choice(&json["g"]["p"]) as usize).min(MAX_STOPS),
                kind: choice(&json["t"]),
                highlight: self.property(&json["h"]),
                angle: self.property(&json["a"]),
            }),
        };
        Some(Paint { pen, ink, opacity: self.property(&json["o"]) })
    }

    fn stroke(&mut self, json: &Value) -> Pen {
        let cap = match choice(&json["lc"]) {
            1 => LineCap::Butt,
            3 => LineCap::Square,
            _ => LineCap::Round,
        };
        let join = match choice(&json["lj"]) {
            1 => LineJoin::Miter,
            3 => LineJoin::Bevel,
            _ => LineJoin::Round,
        };
        let shape =
            Stroke { width: 0.0, cap, join, miter_limit: number(&json["ml"], 4.0), dashes: 0..0, dash_offset: 0.0 };
        let (mut dashes, mut dash_offset) = Default::default();
        for entry in list(&json["d"]).iter().take(MAX_STOPS) {
            match self.property(&entry["v"]) {
                length if entry["n"] == "o" => dash_offset = length,
                length => Vec::push(&mut dashes, length),
            }
        }
        Pen::Stroke {
            shape,
            width: self.property(&json["w"]),
            miter_limit: self.property(&json["ml2"]),
            dashes,
            dash_offset,
        }
    }
}

impl Paint {
    /// `numbers` is room to work in.
    pub fn mark(
        &self,
        frame: f32,
        path: Path,
        transform: Transform,
        picture: &mut Picture,
        numbers: &mut Vec<f32>,
    ) -> Option<Mark> {
        let style = match &self.pen {
            Pen::Fill(rule) => Style::Fill(*rule),
            Pen::Stroke { shape, width, miter_limit, dashes, dash_offset } => {
                let width = Some(width.number(frame, 0.0)).filter(|&width| width > 0.0)?;
                let first = picture.dashes.len();
                picture.dashes.extend(dashes.iter().map(|length| length.number(frame, 0.0)));
                let (dashes, dash_offset) = (first..picture.dashes.len(), dash_offset.number(frame, 0.0));
                let miter_limit = miter_limit.number(frame, shape.miter_limit);
                Style::Stroke(Stroke { width, miter_limit, dashes, dash_offset, ..*shape })
            }
        };
        let brush = match &self.ink {
            Ink::Gradient(gradient) => gradient.brush(frame, &mut picture.stops, numbers)?,
            Ink::Color { channels, scale } => solid(channels, frame, *scale)?,
        };
        Some(Mark::new(path, transform, style, brush, self.opacity.fraction(frame)))
    }
}

impl Gradient {
    fn brush(&self, frame: f32, stops: &mut Vec<Stop>, numbers: &mut Vec<f32>) -> Option<Brush> {
        let (mut start, mut end) = (self.start.point(frame, Vec2::ZERO), self.end.point(frame, Vec2::ZERO));
        let (center, reach, angle) = (start, end - start, self.angle.number(frame, 0.0));
        let (ramp, transform) = match self.kind {
            2 => {
                let share = (self.highlight.number(frame, 0.0) / 100.0).clamp(-0.99, 0.99);
                (start, end) = (center + Vec2::from_angle(angle.to_radians()).rotate(reach) * share, center);
                (Ramp::Radial([0.0, reach.length()]), Transform::identity())
            }
            3 => (Ramp::Swept([0.0, 360.0]), Transform::from_rotate_at(angle, center.x, center.y)),
            _ => (Ramp::Linear, Transform::identity()),
        };
        let first = stops.len();
        numbers.clear();
        numbers.extend(self.stops.at(frame).take(6 * MAX_STOPS));
        self.add_stops(numbers, stops)?;
        let (stops, spread) = (first..stops.len(), Spread::Pad);
        Some(Brush::Gradient(footlight_raster::Gradient { start, end, ramp, stops, spread, transform }))
    }

    /// Colours and opacities have offsets of their own, so there is a stop at each offset of either.
    fn add_stops(&self, numbers: &[f32], stops: &mut Vec<Stop>) -> Option<()> {
        let (colors, alphas) = numbers.split_at_checked(4 * self.colors)?;
        let alpha_at = |offset| sample(alphas, 2, 1, offset).unwrap_or(1.0);
        let color_at = |offset| [1, 2, 3].map(|channel| sample(colors, 4, channel, offset).unwrap_or(0.0));
        let first = stops.len();
        for &[offset, red, green, blue] in colors.as_chunks().0 {
            stops.push(Stop { offset, color: color([red, green, blue], alpha_at(offset))? });
        }
        for &[offset, alpha] in alphas.as_chunks().0 {
            let index = first + stops[first..].partition_point(|earlier| earlier.offset <= offset);
            stops.insert(index, Stop { offset, color: color(color_at(offset), alpha)? });
        }
        Some(())
    }
}

/// An opaque colour, from channels that `scale` brings to between 0 and 1.
pub(super) fn solid(channels: &Property, frame: f32, scale: f32) -> Option<Brush> {
    let mut channels = channels.at(frame);
    color([(); 3].map(|()| channels.next().unwrap_or(0.0) * scale), 1.0).map(Brush::Solid)
}

/// One channel of a ramp whose stops are `stride` numbers each, the offset first.
fn sample(ramp: &[f32], stride: usize, channel: usize, offset: f32) -> Option<f32> {
    let stops = || ramp.chunks_exact(stride);
    let before = stops().rfind(|stop| stop[0] <= offset).or(stops().next())?;
    let after = stops().find(|stop| stop[0] > offset).unwrap_or(before);
    let progress = if after[0] > before[0] { (offset - before[0]) / (after[0] - before[0]) } else { 0.0 };
    Some(before[channel] + (after[channel] - before[channel]) * progress)
}

fn color([red, green, blue]: [f32; 3], alpha: f32) -> Option<Vec4> {
    Some(Vec4::new(red, green, blue, alpha)).filter(|color| !color.is_nan()).map(Vec4::saturate)
}
