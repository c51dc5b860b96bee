//! The classes that rules test, for tools that must guess which of them a game would set.

use footlight_project::Atom;

use crate::selector::{Feature, Selector, names};
use crate::{Declarations, Property};

/// One place where a selector asks for a class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassTest {
    /// The class.
    pub class: Atom,
    /// The other names that the element with the class must have.
    pub bearer: Vec<Feature>,
    /// The names of the element that the rule styles, if that is another one.
    pub subject: Option<Vec<Feature>>,
    /// Whether the rule has a say in what can be seen at all.
    pub decides_sight: bool,
}

impl Selector {
    pub(super) fn class_tests(&self, declared: &Declarations, tests: &mut Vec<ClassTest>) {
        let deciders = [Property::Display, Property::Visibility, Property::Opacity, Property::Animation];
        let decides_sight = deciders.into_iter().any(|property| declared.get(property).is_some());
        let mut subject = None;
        for (_, parts) in self.compounds() {
            for name in names(parts) {
                if let Feature::Class(class) = name {
                    let bearer = names(parts).filter(|&other| other != name).collect();
                    tests.push(ClassTest { class, bearer, subject: subject.clone(), decides_sight });
                }
            }
            subject.get_or_insert_with(|| names(parts).collect());
        }
    }
}
