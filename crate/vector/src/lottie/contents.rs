//! The picture of a shape layer at one frame.
//!
//! A trim changes outlines that a paint listed before it has already claimed. So the first pass makes and modifies
//! every outline, noting which ones each paint covers, and only the second traces them.

use std::ops::Range;
use std::rc::Rc;

use footlight_raster::{Group, Picture, Transform};

use super::compose::Fuel;
use super::paint::Paint;
use super::path::Contours;
use super::shape::{Repeater, Shape, Trim};

const MAX_COPIES: f32 = 1000.0;

pub(super) struct Contents<'a> {
    pub frame: f32,
    pub fuel: &'a mut Fuel,
    pub picture: &'a mut Picture,
    pub drafts: &'a mut Drafts,
}

/// What the first pass leaves for the second.
#[derive(Default)]
pub(super) struct Drafts {
    contours: Contours,
    /// The contours of each, in its own space, with the transform from there to the picture's.
    outlines: Vec<(Range<usize>, Transform)>,
    steps: Vec<Step>,
    /// A gradient's, while it is read.
    numbers: Vec<f32>,
}

/// What to draw, from front to back.
#[derive(Clone)]
enum Step {
    Paint(Rc<Paint>, Range<usize>, Transform),
    /// So many of the steps before it, with an opacity.
    Group(usize, f32),
}

impl Drafts {
    pub fn fresh_contours(&mut self) -> &mut Contours {
        self.contours.clear();
        &mut self.contours
    }

    /// Makes a group of the steps from `first` on.
    fn enclose(&mut self, first: usize, opacity: f32) {
        self.steps.push(Step::Group(self.steps.len() - first, opacity));
    }
}

impl Contents<'_> {
    pub fn group(mut self, shapes: &[Shape], transform: Transform) -> Group {
        self.drafts.contours.clear();
        self.drafts.outlines.clear();
        self.gather(shapes, transform);
        let group = self.trace(0..self.drafts.steps.len());
        self.drafts.steps.clear();
        group
    }

    fn gather(&mut self, shapes: &[Shape], transform: Transform) {
        let (first, frame) = (self.drafts.outlines.len(), self.frame);
        if !self.fuel.descend() {
            return;
        }
        for shape in shapes {
            let (outlines, step) = (first..self.drafts.outlines.len(), self.drafts.steps.len());
            match shape {
                _ if !self.fuel.burn(8) => break,
                Shape::Outline(outline) => {
                    let contour = outline.at(frame, &mut self.drafts.contours);
                    self.fuel.burn(self.drafts.contours.vertex_count(contour.clone()));
                    self.drafts.outlines.push((contour, transform));
                }
                Shape::Paint(paint) => self.drafts.steps.push(Step::Paint(paint.clone(), outlines, transform)),
                Shape::Group(shapes, placement) => {
                    self.gather(shapes, transform.pre_concat(placement.at(frame)));
                    self.drafts.enclose(step, placement.opacity.fraction(frame));
                }
                Shape::Repeater(repeater) => self.repeat(repeater, transform),
                Shape::Trim(_) | Shape::RoundCorners(_) | Shape::Pucker(_) if !self.afford(outlines.clone()) => break,
                Shape::Trim(trim) => self.trim(trim, first),
                Shape::RoundCorners(radius) => {
                    self.reshape(first, radius.number(frame, 0.0).max(0.0), Contours::round_corners)
                }
                Shape::Pucker(amount) => self.reshape(first, amount.number(frame, 0.0) / 100.0, Contours::pucker),
            }
        }
        self.fuel.ascend();
    }

    /// Changes each contour of the outlines from `first` on.
    fn reshape(&mut self, first: usize, amount: f32, change: fn(&mut Contours, usize, f32)) {
        let Drafts { contours, outlines, .. } = self.drafts;
        let all = outlines[first..].iter().flat_map(|(contours, _)| contours.clone());
        all.filter(|_| amount != 0.0).for_each(|contour| change(contours, contour, amount));
    }

    /// Pays for one visit to each vertex of these outlines.
    fn afford(&mut self, outlines: Range<usize>) -> bool {
        let cost = |(contours, _): &(Range<usize>, _)| 1 + self.drafts.contours.vertex_count(contours.clone());
        self.fuel.burn(self.drafts.outlines[outlines].iter().map(cost).sum())
    }

    fn repeat(&mut self, repeater: &Repeater, transform: Transform) {
        let frame = self.frame;
        let copies = repeater.copies.number(frame, 1.0).ceil().min(MAX_COPIES);
        let offset = repeater.offset.number(frame, 0.0);
        let [first, last] = repeater.opacities.each_ref().map(|opacity| opacity.fraction(frame));
        let start = self.drafts.steps.len();
        for copy in (0..copies as u32).map(|copy| copy as f32) {
            if !self.fuel.burn(8) {
                break;
            }
            let step = self.drafts.steps.len();
            self.gather(&repeater.shapes, transform.pre_concat(repeater.step.repeated(frame, copy + offset)));
            self.drafts.enclose(step, first + (last - first) * copy / (copies - 1.0).max(1.0));
            if repeater.last_is_in_front {
                self.drafts.steps[step..].reverse();
            }
        }
        // Each copy is reversed twice, so only their order changes.
        if repeater.last_is_in_front {
            self.drafts.steps[start..].reverse();
        }
    }

    fn trim(&mut self, trim: &Trim, first: usize) {
        let frame = self.frame;
        let [start, end] =
            [trim.start.number(frame, 0.0) / 100.0, trim.end.fraction(frame)].map(|end| end.clamp(0.0, 1.0));
        let share = (end - start).abs();
        let start = (start.min(end) + trim.offset.number(frame, 0.0) / 360.0).rem_euclid(1.0);
        let (contours, outlines) = (&mut self.drafts.contours, &mut self.drafts.outlines[first..]);
        // Easing comes only very near its ends, and the least stretch of a stroke still shows its caps.
        if share < 1e-4 {
            outlines.iter_mut().for_each(|(contours, _)| *contours = 0..0);
        } else if share < 1.0 - 1e-4 {
            let together = if trim.is_sequential { usize::MAX } else { 1 };
            outlines.chunks_mut(together).for_each(|outlines| contours.trim(outlines, start, share));
        }
    }

    fn trace(&mut self, mut steps: Range<usize>) -> Group {
        let mut group = Group::default();
        while let Some(index) = steps.next_back() {
            match self.drafts.steps[index].clone() {
                Step::Group(count, opacity) => {
                    steps.end -= count;
                    if opacity > 0.0 {
                        let mut inner = self.trace(steps.end..index);
                        inner.opacity = opacity;
                        group.add(inner, self.picture);
                    }
                }
                // A stroke's width and a gradient's ends are in the paint's space, so the outlines are brought there.
                Step::Paint(paint, outlines, transform) if self.afford(outlines.clone()) => {
                    let Some(back) = transform.invert() else { continue };
                    let path = self.picture.path(|segments| {
                        for (contours, own) in &self.drafts.outlines[outlines] {
                            let relative =
                                if *own == transform { Transform::identity() } else { back.pre_concat(*own) };
                            self.drafts.contours.trace(contours.clone(), relative, segments);
                        }
                    });
                    let numbers = &mut self.drafts.numbers;
                    let mark = path.and_then(|path| paint.mark(self.frame, path, transform, self.picture, numbers));
                    group.paint(mark, self.picture);
                }
                Step::Paint(..) => {}
            }
        }
        group
    }
}
