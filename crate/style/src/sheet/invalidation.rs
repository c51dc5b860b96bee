//! Which elements may match other rules once an element gains or loses a feature.
//!
//! The answer may name too many elements, never too few.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::selector::{Feature, Part, Selector, names};

/// Where the affected elements are, from the one that changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Reach {
    Itself,
    Descendants,
    LaterSiblings,
    DescendantsOfLaterSiblings,
}

/// One way in which a feature matters to a selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Invalidation {
    /// Where to look.
    pub reach: Reach,
    /// Only elements with this name are affected.
    pub target: Option<Feature>,
    /// Nothing is affected unless the element that changed has this name. It keeps `.row:hover .name` from
    /// searching the whole document when the body is hovered.
    pub guard: Option<Feature>,
}

/// For each feature of one sort, its invalidations in order and each once.
#[derive(Debug)]
pub(super) struct Invalidations {
    /// Whether they are those of ids and classes, or those of the other features.
    of_names: bool,
    lists: FxHashMap<Feature, SmallVec<[Invalidation; 1]>>,
}

impl Invalidations {
    pub fn new(of_names: bool) -> Self {
        Self { of_names, lists: FxHashMap::default() }
    }

    pub fn get(&self, feature: Feature) -> &[Invalidation] {
        self.lists.get(&feature).map_or(&[], |list| list)
    }

    pub fn add(&mut self, selector: &Selector) {
        let is_name =
            |part: &Part| matches!(part, Part::Combinator(_)) || matches!(part, Part::Has(has) if has.is_name());
        if self.of_names || !selector.0.iter().all(is_name) {
            self.add_from(selector, Reach::Itself, selector.key());
        }
    }

    fn add_from(&mut self, selector: &Selector, mut reach: Reach, target: Option<Feature>) {
        for (combinator, tests) in selector.compounds() {
            reach = match (combinator.map(|combinator| combinator.is_sibling()), reach) {
                (None, _) => reach,
                (Some(false), _) => Reach::Descendants,
                (Some(true), Reach::Itself | Reach::LaterSiblings) => Reach::LaterSiblings,
                (Some(true), _) => Reach::DescendantsOfLaterSiblings,
            };
            let target_here = target.filter(|_| reach != Reach::Itself);
            for test in tests {
                let feature = match test {
                    Part::Has(Feature::Tag(_)) => continue,
                    Part::Has(feature) => *feature,
                    Part::AttributeValue(test) => Feature::Attribute(test.0),
                    Part::Not(list) | Part::Is { list, .. } => {
                        list.0.iter().for_each(|inner| self.add_from(inner, reach, target));
                        continue;
                    }
                    _ => continue,
                };
                if feature.is_name() != self.of_names {
                    continue;
                }
                // Several classes can go at once, so one cannot guard another.
                let guard = names(tests).max().filter(|_| !feature.is_name());
                let invalidation = Invalidation { reach, target: target_here, guard };
                let list = self.lists.entry(feature).or_default();
                if let Err(index) = list.binary_search(&invalidation) {
                    list.insert(index, invalidation);
                }
            }
        }
    }
}
