//! The floats that a block's content must flow around.

use footlight_paint::{Rect, Vec2};
use footlight_style::{Clear, Float};

/// How many floats are searched before those wholly above the cursor are passed over for good.
const SEARCH_WINDOW: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FloatBox {
    pub side: Float,
    /// The margin box.
    pub rect: Rect,
    /// How far the border box and its visible overflow reach.
    pub reach: Vec2,
}

impl FloatBox {
    pub fn translate(&self, by: Vec2) -> Self {
        Self { side: self.side, rect: self.rect.translate(by), reach: self.reach + by }
    }
}

/// A horizontal strip that is free of floats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gap {
    pub top: f32,
    pub left: f32,
    pub right: f32,
}

impl Gap {
    pub fn width(&self) -> f32 {
        (self.right - self.left).max(0.0)
    }
}

#[derive(Default)]
pub(crate) struct Floats {
    pub boxes: Vec<FloatBox>,
    /// Floats before this index are behind the cursor.
    passed: usize,
    /// A height, and an index before which all floats end above it. It follows the newest float, which may be far
    /// below the cursor.
    newest: (f32, usize),
}

impl Floats {
    pub fn new(boxes: Vec<FloatBox>) -> Self {
        Self { boxes, passed: 0, newest: (0.0, 0) }
    }

    pub fn push(&mut self, float: FloatBox) {
        let (top, above) = &mut self.newest;
        *top = top.max(float.rect.min.y);
        *above += self.boxes[*above..].iter().take_while(|earlier| earlier.rect.max.y <= *top).count();
        self.boxes.push(float);
    }

    /// Keeps a long run of floats from costing its square.
    pub fn pass(&mut self, cursor: f32) {
        while self.boxes.len() - self.passed > SEARCH_WINDOW && self.boxes[self.passed].rect.max.y <= cursor {
            self.passed += 1;
        }
    }

    /// The floats that end below `y`.
    pub fn below(&self, y: f32) -> impl Iterator<Item = &FloatBox> {
        let (top, above) = self.newest;
        self.boxes[self.passed.max(if y >= top { above } else { 0 })..].iter().filter(move |float| float.rect.max.y > y)
    }

    /// The first height from `y` down that is past the floats on the sides that `clear` names.
    pub fn clearance(&self, y: f32, clear: Clear) -> f32 {
        let spared = match clear {
            Clear::None => return y,
            Clear::Left => Float::Right,
            Clear::Right => Float::Left,
            Clear::Both => Float::None,
        };
        self.below(y).filter(|float| float.side != spared).fold(y, |y, float| y.max(float.rect.max.y))
    }

    /// The first strip from `within.top` down that has room for `size`, or that no float narrows.
    pub fn find_gap(&self, mut within: Gap, size: Vec2) -> Gap {
        loop {
            let (mut gap, mut next_top) = (within, f32::INFINITY);
            for float in self.below(within.top).filter(|float| float.rect.min.y < within.top + size.y) {
                let Rect { min, max } = float.rect;
                match float.side {
                    Float::Left if max.x > within.left => gap.left = gap.left.max(max.x),
                    Float::Right if min.x < within.right => gap.right = gap.right.min(min.x),
                    _ => continue,
                }
                next_top = next_top.min(max.y);
            }
            if size.x <= gap.right - gap.left || !next_top.is_finite() {
                return gap;
            }
            within.top = next_top;
        }
    }
}
