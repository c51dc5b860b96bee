//! The picture of a shape layer at one frame.
//!
//! A trim changes outlines that a paint listed before it has already claimed. So the first pass makes and modifies
//! every outline, noting which ones each paint covers, and only the second traces them.

use std::ops::Range;

use tiny_skia::{PathBuilder, Transform};

use super::compose::Fuel;
use super::paint::Paint;
use super::path::{self, Contour};
use super::shape::{Repeater, Shape, Trim};
use crate::picture::Group;

const MAX_COPIES: f32 = 1000.0;

pub(super) fn picture(shapes: &[Shape], frame: f32, transform: Transform, fuel: &mut Fuel) -> Group {
    let mut contents = Contents { frame, outlines: Vec::new(), fuel };
    let steps = contents.gather(shapes, transform);
    contents.trace(&steps)
}

struct Contents<'a> {
    frame: f32,
    /// Each in its own space, with the transform from there to the picture's.
    outlines: Vec<(Vec<Contour>, Transform)>,
    fuel: &'a mut Fuel,
}

/// What to draw, from front to back.
enum Step<'a> {
    Paint(&'a Paint, Range<usize>, Transform),
    Group(Vec<Step<'a>>, f32),
}

impl Contents<'_> {
    fn gather<'s>(&mut self, shapes: &'s [Shape], transform: Transform) -> Vec<Step<'s>> {
        let (first, frame) = (self.outlines.len(), self.frame);
        let mut steps = Vec::new();
        if !self.fuel.descend() {
            return steps;
        }
        for shape in shapes {
            match shape {
                _ if !self.fuel.burn(8) => break,
                Shape::Outline(outline) => {
                    let contour = outline.at(frame);
                    self.fuel.burn(contour.vertices.len());
                    self.outlines.push((vec![contour], transform));
                }
                Shape::Paint(paint) => steps.push(Step::Paint(paint, first..self.outlines.len(), transform)),
                Shape::Group(shapes, placement) => {
                    let inner = self.gather(shapes, transform.pre_concat(placement.at(frame)));
                    steps.push(Step::Group(inner, placement.opacity.fraction(frame)));
                }
                Shape::Repeater(repeater) => steps.push(self.repeat(repeater, transform)),
                Shape::Trim(_) | Shape::RoundCorners(_) if !self.afford(first..self.outlines.len()) => break,
                Shape::Trim(trim) => self.trim(trim, first),
                Shape::RoundCorners(radius) => {
                    let radius = radius.number(frame, 0.0);
                    let contours = self.outlines[first..].iter_mut().flat_map(|(contours, _)| contours);
                    contours.filter(|_| radius > 0.0).for_each(|contour| contour.round_corners(radius));
                }
            }
        }
        self.fuel.ascend();
        steps
    }

    /// Pays for one visit to each vertex of these outlines.
    fn afford(&mut self, outlines: Range<usize>) -> bool {
        let contours = self.outlines[outlines.clone()].iter().flat_map(|(contours, _)| contours);
        self.fuel.burn(outlines.len() + contours.map(|contour| contour.vertices.len()).sum::<usize>())
    }

    fn repeat<'s>(&mut self, repeater: &'s Repeater, transform: Transform) -> Step<'s> {
        let frame = self.frame;
        let copies = repeater.copies.number(frame, 1.0).ceil().min(MAX_COPIES);
        let offset = repeater.offset.number(frame, 0.0);
        let [first, last] = repeater.opacities.each_ref().map(|opacity| opacity.fraction(frame));
        let mut steps = Vec::new();
        for copy in (0..copies as u32).map(|copy| copy as f32) {
            if !self.fuel.burn(8) {
                break;
            }
            let inner =
                self.gather(&repeater.shapes, transform.pre_concat(repeater.step.repeated(frame, copy + offset)));
            steps.push(Step::Group(inner, first + (last - first) * copy / (copies - 1.0).max(1.0)));
        }
        if repeater.last_is_in_front {
            steps.reverse();
        }
        Step::Group(steps, 1.0)
    }

    fn trim(&mut self, trim: &Trim, first: usize) {
        let frame = self.frame;
        let [start, end] =
            [trim.start.number(frame, 0.0) / 100.0, trim.end.fraction(frame)].map(|end| end.clamp(0.0, 1.0));
        let share = (end - start).abs();
        let start = (start.min(end) + trim.offset.number(frame, 0.0) / 360.0).rem_euclid(1.0);
        let mut outlines: Vec<_> = self.outlines[first..].iter_mut().map(|(contours, _)| contours).collect();
        // Easing comes only very near its ends, and the least stretch of a stroke still shows its caps.
        if share < 1e-4 {
            outlines.into_iter().for_each(Vec::clear);
        } else if share < 1.0 - 1e-4 {
            let together = if trim.is_sequential { usize::MAX } else { 1 };
            outlines.chunks_mut(together).for_each(|outlines| path::trim(outlines, start, share));
        }
    }

    fn trace(&mut self, steps: &[Step]) -> Group {
        let mut group = Group::default();
        for step in steps.iter().rev() {
            match step {
                Step::Group(steps, opacity) if *opacity > 0.0 => {
                    let mut inner = self.trace(steps);
                    inner.opacity = *opacity;
                    group.add(inner);
                }
                // A stroke's width and a gradient's ends are in the paint's space, so the outlines are brought there.
                Step::Paint(paint, outlines, transform) if self.afford(outlines.clone()) => {
                    let Some(back) = transform.invert() else { continue };
                    let mut builder = PathBuilder::new();
                    for (contours, own) in &self.outlines[outlines.clone()] {
                        let relative = if own == transform { Transform::identity() } else { back.pre_concat(*own) };
                        contours.iter().for_each(|contour| contour.trace(relative, &mut builder));
                    }
                    group.paint(builder.finish().and_then(|path| paint.mark(self.frame, path, *transform)));
                }
                _ => {}
            }
        }
        group
    }
}
