//! Lets the rows of a list share one run of Taffy.
//!
//! What Taffy makes of a container follows from a few numbers for each item, and from the cross size that each item
//! then comes to. The latest results are kept until the pass ends, for any container that has the same numbers.

use std::rc::Rc;

use footlight_paint::Vec2;
use footlight_style::AlignItems;

use super::item::{Container, Item, Measures};
use super::solver::{self, Row};
use crate::pass::Pass;

/// Enough for a few kinds of row, and the containers within them.
const KEPT: usize = 8;

/// The latest is last.
#[derive(Default)]
pub(crate) struct Precedents(Vec<Rc<Precedent>>);

struct Precedent {
    row: Row,
    items: Vec<Solved>,
    cross_size: f32,
}

struct Solved {
    terms: Terms,
    natural: Option<Vec2>,
    corner: Vec2,
    size: Vec2,
}

/// All that Taffy is told of an item.
type Terms = ([f32; 3], AlignItems, Measures, Measures);

fn terms(item: &Item) -> Terms {
    ([item.basis, item.grow, item.shrink], item.align, item.main, item.cross)
}

impl Pass<'_> {
    /// Sets each item's `corner` and `size`, and returns the cross size of all the lines.
    pub(super) fn solve(&mut self, row: &Row, items: &mut [Item], container: &Container) -> f32 {
        // Measuring an item may add others.
        for index in (0..self.precedents.0.len()).rev() {
            let known = &self.precedents.0[index];
            let is_alike = known.row == *row
                && known.items.len() == items.len()
                && known.items.iter().zip(&*items).all(|(solved, item)| solved.terms == terms(item));
            if let Some(known) = is_alike.then(|| known.clone())
                && self.follow(&known, items, container)
            {
                return known.cross_size;
            }
        }
        let cross_size = solver::solve(row, items, &mut |item, size| self.outer_cross_size(item, container, size));
        let solved =
            |item: &Item| Solved { terms: terms(item), natural: item.natural, corner: item.corner, size: item.size };
        let kept = &mut self.precedents.0;
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push(Rc::new(Precedent { row: *row, items: items.iter().map(solved).collect(), cross_size }));
        cross_size
    }

    /// Asks the items what Taffy asked those of `known`, and gives them the same boxes for as long as they answer alike.
    fn follow(&mut self, known: &Precedent, items: &mut [Item], container: &Container) -> bool {
        known.items.iter().zip(items).all(|(solved, item)| {
            (item.corner, item.size) = (solved.corner, solved.size);
            solved.natural.is_none_or(|natural| self.outer_cross_size(item, container, natural.x) == natural.y)
        })
    }

    fn outer_cross_size(&mut self, item: &mut Item, container: &Container, main_size: f32) -> f32 {
        self.natural_cross_size(item, container, main_size) + item.cross.edges
    }
}
