//! Selectors: their parts, how they are read, and how they are matched against any tree.

mod matching;
mod parse;

use footlight_project::Atom;

pub use self::matching::{Element, Outcome, Sibling, SiblingSearch};

/// Something about an element that selectors can test, and that can be looked up by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Feature {
    Attribute(Atom),
    PseudoClass(Atom),
    Tag(Atom),
    Class(Atom),
    Id(Atom),
}

impl Feature {
    /// Whether it is a tag, class or id: what rules are indexed by.
    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Tag(_) | Self::Class(_) | Self::Id(_))
    }
}

/// A box that an element generates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PseudoElement {
    Before,
    After,
}

impl PseudoElement {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::Before, Self::After];

    /// As selectors write it.
    pub fn name(self) -> &'static str {
        ["::before", "::after"][self as usize]
    }
}

/// Selectors separated by commas.
#[derive(Clone, Debug)]
pub struct SelectorList(pub(crate) Vec<Selector>);

/// Compound selectors and the combinators between them, from right to left: the subject's tests come first.
#[derive(Clone, Debug)]
pub(crate) struct Selector(pub Vec<Part>);

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Has(Feature),
    AttributeValue(Box<(Atom, Operator, String)>),
    /// Its position among its siblings is `step * n + offset`.
    Nth {
        step: i32,
        offset: i32,
        counting: Sibling,
    },
    Only {
        of_type: bool,
    },
    Empty,
    Scope,
    Root,
    Not(Box<SelectorList>),
    /// `:is()`, or without weight `:where()`.
    Is {
        list: Box<SelectorList>,
        has_weight: bool,
    },
    /// The rule is for this box of the subject. It is the last part of the subject's compound.
    Generated(PseudoElement),
    Combinator(Combinator),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operator {
    Equals,
    HasWord,
    HasLanguage,
    StartsWith,
    EndsWith,
    Contains,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Combinator {
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

impl Combinator {
    pub fn is_sibling(self) -> bool {
        matches!(self, Self::NextSibling | Self::LaterSibling)
    }
}

impl Selector {
    /// Weights are added up, so unlike in CSS eleven classes beat an id, and eleven tags a class.
    pub fn specificity(&self) -> u32 {
        let weight = |part: &Part| match part {
            Part::Has(Feature::Id(_)) => 100,
            Part::Has(Feature::Tag(_)) | Part::Generated(_) => 1,
            Part::Combinator(_) | Part::Is { has_weight: false, .. } => 0,
            Part::Not(list) | Part::Is { list, .. } => list.0.iter().map(Self::specificity).max().unwrap_or(0),
            _ => 10,
        };
        self.0.iter().map(weight).sum()
    }

    /// Each compound selector from the subject leftwards, with the combinator to its right.
    pub fn compounds(&self) -> impl Iterator<Item = (Option<Combinator>, &[Part])> {
        self.0.chunk_by(|_, next| !matches!(next, Part::Combinator(_))).map(|parts| match parts {
            [Part::Combinator(combinator), tests @ ..] => (Some(*combinator), tests),
            tests => (None, tests),
        })
    }

    /// The box that it styles, if not the subject's own.
    pub fn pseudo_element(&self) -> Option<PseudoElement> {
        self.0.iter().find_map(|part| if let Part::Generated(which) = part { Some(*which) } else { None })
    }

    /// Whether it asks only for the tags, ids, classes and pseudo-classes of its subject and of the subject's ancestors.
    pub fn follows_lineage(&self) -> bool {
        self.0.iter().all(|part| match part {
            Part::Has(feature) => !matches!(feature, Feature::Attribute(_)),
            Part::Combinator(combinator) => !combinator.is_sibling(),
            part => matches!(part, Part::Generated(_)),
        })
    }

    /// The rarest name that the subject must have.
    pub fn key(&self) -> Option<Feature> {
        names(self.0.split(|part| matches!(part, Part::Combinator(_))).next()?).max()
    }
}

/// The tags, classes and ids that a compound selector asks for.
pub(crate) fn names(tests: &[Part]) -> impl Iterator<Item = Feature> {
    tests
        .iter()
        .filter_map(|part| if let Part::Has(feature) = part { Some(*feature) } else { None })
        .filter(|f| f.is_name())
}
