//! Lengths that compare a percentage with something, such as `min(50%, 200px)`.
//!
//! A [`Length`](super::Length) is small and `Copy`, so it holds only the name of such an expression: a hash of it.
//! The expression lasts as long as some style holds its [`Formula`].

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Math, Units};

/// The name of an expression in pixels and percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FormulaId([u32; 2]);

/// Keeps the expression that a [`FormulaId`] names.
#[derive(Debug, PartialEq)]
pub struct Formula(FormulaId);

thread_local! {
    /// Each expression, and how many [`Formula`]s keep it.
    static EXPRESSIONS: RefCell<FxHashMap<FormulaId, (Rc<Math>, usize)>> = RefCell::default();
}

impl Formula {
    pub(crate) fn new(math: Math) -> Self {
        let mut hasher = DefaultHasher::new();
        math.hash(&mut hasher);
        let hash = hasher.finish();
        let id = FormulaId([hash as u32, (hash >> 32) as u32]);
        EXPRESSIONS.with_borrow_mut(|all| all.entry(id).or_insert_with(|| (Rc::new(math), 0)).1 += 1);
        Self(id)
    }

    pub(crate) fn id(&self) -> FormulaId {
        self.0
    }
}

impl Drop for Formula {
    fn drop(&mut self) {
        // The table may have gone first, if the thread is ending.
        let _ = EXPRESSIONS.try_with(|all| {
            let mut all = all.borrow_mut();
            let Some((_, keepers)) = all.get_mut(&self.0) else { return };
            *keepers -= 1;
            if *keepers == 0 {
                all.remove(&self.0);
            }
        });
    }
}

impl FormulaId {
    pub(crate) fn math(self) -> Option<Rc<Math>> {
        EXPRESSIONS.with_borrow(|all| all.get(&self).map(|(math, _)| math.clone()))
    }

    #[cold]
    pub(crate) fn resolve(self, base: f32) -> f32 {
        self.math().map_or(0.0, |math| math.evaluate(&Units::default(), base))
    }
}

#[cfg(test)]
mod tests {
    use footlight_text::Fonts;

    use super::*;
    use crate::ComputedStyle;

    #[test]
    fn an_expression_goes_with_the_last_style_that_has_it() {
        let style = || ComputedStyle::from_rcss("width: min(50%, 2em)", &ComputedStyle::default(), &Fonts::default());
        let (first, second) = (style(), style());
        assert_eq!(first, second);
        drop(first);
        assert_eq!([10.0, 100.0].map(|base| second.layout.width.resolve_or_zero(base)), [5.0, 24.0]);
        drop(second);
        assert_eq!(EXPRESSIONS.with_borrow(FxHashMap::len), 0);
    }
}
