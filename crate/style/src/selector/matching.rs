//! Matches selectors, from the subject leftwards.

use std::borrow::Cow;

use footlight_project::Atom;

use super::{Combinator, Feature, Operator, Part, Selector, SelectorList};

/// Which of an element's siblings count towards its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sibling {
    /// Those after it rather than before.
    pub from_end: bool,
    /// Only those with its tag.
    pub of_type: bool,
}

/// An element, as selectors see it. Text is never a sibling.
pub trait Element: Copy {
    /// Whether it has this tag, id, class, attribute or pseudo-class.
    fn has(self, feature: Feature) -> bool;
    /// Calls `visit` with its tag, its id and each of its classes.
    fn names(self, visit: impl FnMut(Feature));
    /// The value of an attribute.
    fn attribute(&self, name: Atom) -> Option<Cow<'_, str>>;
    /// Its parent, unless it is a root.
    fn parent(self) -> Option<Self>;
    /// The element just before it.
    fn previous_sibling(self) -> Option<Self>;
    /// Its position among its siblings, from 1. A root has none.
    fn position(self, counting: Sibling) -> Option<u32>;
    /// Whether it has no children, text included.
    fn is_empty(self) -> bool;
    /// Whether a query started from it.
    fn is_scope(self) -> bool;
    /// Keeps how `search` ended when it began at this element, for as long as the tree stays the same.
    fn remember(self, search: SiblingSearch, outcome: Outcome);
    /// What was remembered here. It may have been forgotten once a sibling remembered the same search.
    fn recall(self, search: SiblingSearch) -> Option<Outcome>;
    /// What `matches` says of `list` here, asked once for as long as the tree stays the same.
    fn once(self, list: &SelectorList, matches: &dyn Fn() -> bool) -> bool;
}

/// Names one `~` of one selector, by its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SiblingSearch(usize);

impl SelectorList {
    /// Whether any of the selectors matches `element`.
    pub fn matches(&self, element: impl Element) -> bool {
        self.0.iter().any(|selector| selector.matches(element) && selector.pseudo_element().is_none())
    }
}

impl Selector {
    pub fn matches(&self, element: impl Element) -> bool {
        outcome(&self.0, element) == Outcome::Matched
    }
}

/// How matching ended. A failure says how far it reaches, so that no search is repeated and the time stays polynomial.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// The selector holds.
    Matched,
    /// Another element might match.
    FailedHere,
    /// No earlier sibling would match either.
    FailedForSiblings,
    /// No ancestor would match either.
    FailedEverywhere,
}

fn outcome<E: Element>(parts: &[Part], element: E) -> Outcome {
    for (index, part) in parts.iter().enumerate() {
        let passed = match part {
            Part::Has(feature) => element.has(*feature),
            Part::AttributeValue(test) => element.attribute(test.0).is_some_and(|value| test.1.holds(&value, &test.2)),
            Part::Nth { step, offset, counting } => {
                element.position(*counting).is_some_and(|n| is_nth(n, *step, *offset))
            }
            &Part::Only { of_type } => {
                [false, true].into_iter().all(|from_end| element.position(Sibling { from_end, of_type }) == Some(1))
            }
            Part::Empty => element.is_empty(),
            Part::Scope => element.is_scope(),
            Part::Root => element.parent().is_none(),
            Part::Not(list) => !matches_nested(list, element),
            Part::Is { list, .. } => matches_nested(list, element),
            Part::Generated(_) => true,
            Part::Combinator(Combinator::LaterSibling) => return among_earlier(&parts[index + 1..], element),
            Part::Combinator(combinator) => return across(*combinator, &parts[index + 1..], element),
        };
        if !passed {
            return Outcome::FailedHere;
        }
    }
    Outcome::Matched
}

/// A list that looks at other elements is asked about each just once, or the time would be exponential in nesting.
fn matches_nested<E: Element>(list: &SelectorList, element: E) -> bool {
    let looks_around =
        list.0.iter().flat_map(|selector| &selector.0[..]).any(|part| matches!(part, Part::Combinator(_)));
    if looks_around { element.once(list, &|| list.matches(element)) } else { list.matches(element) }
}

/// Stops where the last search began, so that matching all of a parent's children takes linear time.
fn among_earlier<E: Element>(rest: &[Part], element: E) -> Outcome {
    let search = SiblingSearch(rest.as_ptr().addr());
    let mut next = element.previous_sibling();
    let mut found = element.recall(search);
    while let (None, Some(sibling)) = (found, next) {
        found = Some(outcome(rest, sibling)).filter(|&here| here != Outcome::FailedHere);
        found = found.or_else(|| sibling.recall(search));
        next = sibling.previous_sibling();
    }
    let found = found.unwrap_or(Outcome::FailedForSiblings);
    element.remember(search, found);
    found
}

fn across<E: Element>(combinator: Combinator, rest: &[Part], mut element: E) -> Outcome {
    loop {
        element = match if combinator.is_sibling() { element.previous_sibling() } else { element.parent() } {
            Some(next) => next,
            None if combinator.is_sibling() => return Outcome::FailedForSiblings,
            None => return Outcome::FailedEverywhere,
        };
        match (outcome(rest, element), combinator) {
            (Outcome::FailedHere | Outcome::FailedForSiblings, Combinator::Descendant) => {}
            (Outcome::FailedHere, Combinator::Child) => return Outcome::FailedForSiblings,
            (outcome, _) => return outcome,
        }
    }
}

fn is_nth(position: u32, step: i32, offset: i32) -> bool {
    let (distance, step) = (i64::from(position) - i64::from(offset), i64::from(step));
    if step == 0 { distance == 0 } else { distance % step == 0 && distance / step >= 0 }
}

impl Operator {
    fn holds(self, value: &str, wanted: &str) -> bool {
        match self {
            Self::Equals => value == wanted,
            Self::HasWord => value.split_ascii_whitespace().any(|word| word == wanted),
            Self::HasLanguage => {
                value.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
            }
            Self::StartsWith => value.starts_with(wanted),
            Self::EndsWith => value.ends_with(wanted),
            Self::Contains => value.contains(wanted),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Siblings of which only the one at index 500 has any feature.
    #[derive(Default)]
    struct Row {
        questions: Cell<usize>,
        last: Cell<Option<(usize, Outcome)>>,
    }

    impl Element for (&Row, usize) {
        fn has(self, _: Feature) -> bool {
            self.0.questions.update(|count| count + 1);
            self.1 == 500
        }
        fn names(self, _: impl FnMut(Feature)) {}
        fn attribute(&self, _: Atom) -> Option<Cow<'_, str>> {
            None
        }
        fn parent(self) -> Option<Self> {
            None
        }
        fn previous_sibling(self) -> Option<Self> {
            Some((self.0, self.1.checked_sub(1)?))
        }
        fn position(self, _: Sibling) -> Option<u32> {
            None
        }
        fn is_empty(self) -> bool {
            true
        }
        fn is_scope(self) -> bool {
            false
        }
        fn once(self, _: &SelectorList, matches: &dyn Fn() -> bool) -> bool {
            matches()
        }
        fn remember(self, _: SiblingSearch, outcome: Outcome) {
            self.0.last.set(Some((self.1, outcome)));
        }
        fn recall(self, _: SiblingSearch) -> Option<Outcome> {
            self.0.last.get().filter(|&(index, _)| index == self.1).map(|(_, outcome)| outcome)
        }
    }

    #[test]
    fn a_later_sibling_selector_asks_about_each_sibling_once() {
        let (row, selector) = (Row::default(), SelectorList::parse(".x ~ *").unwrap());
        assert!((0..1000).filter(|&index| selector.matches((&row, index))).eq(501..1000));
        assert_eq!(row.questions.get(), 999);
    }
}
