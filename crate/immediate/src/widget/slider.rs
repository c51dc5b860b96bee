//! A value along a track: the slider, which is set, and the progress bar, which is only read.

use std::ops::RangeInclusive;

use footlight_paint::{Rect, Vec2};

use super::fraction;
use crate::drawing::{Pen, centered, narrowed, split_left};
use crate::pointer::Sense;
use crate::{Part, Ui};

const THUMB: f32 = 14.0;
const RAIL: f32 = 4.0;
const BAR: f32 = 10.0;

impl Ui<'_> {
    /// A press or a drag sets `value` within `range`, to a whole number of `step`s from its start; a step of 0 allows
    /// any value. Says whether it changed.
    pub fn slider(&mut self, value: &mut f32, range: RangeInclusive<f32>, step: f32) -> bool {
        let cell = self.cell();
        let sense = self.sense(Part::Slider, cell);
        let (path, (min, max)) = (narrowed(cell, THUMB / 2.0), range.into_inner());
        let pointed = sense.held.then(|| value_at(fraction(sense.position.x, path.min.x, path.max.x), min, max, step));
        let changed = pointed.filter(|new| new.is_finite() && new != value).map(|new| *value = new).is_some();
        if let Some(pen) = self.pen(Part::Slider, cell) {
            draw_slider(pen, cell, path.min.x + path.width() * fraction(*value, min, max), sense);
        }
        changed
    }

    /// A bar that is filled from 0 to 1.
    pub fn progress(&mut self, done: f32) {
        let cell = self.cell();
        let sense = self.sense(Part::Progress, cell);
        if let Some(mut pen) = self.pen(Part::Progress, cell) {
            let track = centered(cell.center(), cell.size().with_y(cell.height().min(BAR)));
            pen.background(track, sense);
            pen.accent(split_left(track, track.width() * fraction(done, 0.0, 1.0)).0, sense);
        }
    }
}

fn value_at(fraction: f32, min: f32, max: f32, step: f32) -> f32 {
    let offset = (max - min) * fraction;
    let value = min + if step > 0.0 { (offset / step).round() * step } else { offset };
    value.max(min.min(max)).min(max.max(min))
}

fn draw_slider(mut pen: Pen, cell: Rect, x: f32, sense: Sense) {
    let rail = centered(cell.center(), cell.size().with_y(RAIL));
    pen.background(rail, sense);
    pen.rect(split_left(rail, x - rail.min.x).0, pen.accent_color(Sense::default()), pen.look.radius);
    pen.accent(centered(cell.center().with_x(x), Vec2::splat(THUMB)), sense);
}
