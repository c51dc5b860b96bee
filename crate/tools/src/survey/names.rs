//! The fonts, keyframes and decorators that rules name. A runtime misses one only once a rule applies.

use footlight::project::{Atom, did_you_mean};
use footlight::{Diagnostic, Location, Runtime};
use footlight_style::{Property, StyleSheet, Value};

use super::expression::UNKNOWN;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Font,
    Keyframes,
    Decorator,
}

/// What a project's sheets define and use. Any sheet's definition will do, since a shared one can't know its company.
#[derive(Default)]
pub(crate) struct Names {
    defined: Vec<(Kind, Atom)>,
    /// The first use of each.
    used: Vec<(Kind, Atom, Location)>,
}

impl Names {
    pub(super) fn learn(&mut self, sheet: &StyleSheet) {
        self.defined.extend(sheet.font_faces().map(|face| (Kind::Font, face.family)));
        self.defined.extend(sheet.keyframes_names().map(|name| (Kind::Keyframes, name)));
        self.defined.extend(sheet.decorators().map(|&(name, _)| (Kind::Decorator, name)));
    }

    pub(super) fn note(&mut self, property: Property, value: &Value, location: Location) {
        let mut note = |kind, name: Atom| {
            let is_known = self.used.iter().any(|used| (used.0, used.1) == (kind, name));
            if !is_known && !name.is_empty() && !name.as_str().contains(UNKNOWN) {
                self.used.push((kind, name, location));
            }
        };
        match (property, value) {
            (Property::FontFamily, Value::Text(family)) => note(Kind::Font, Atom::lowercase(family.name.as_str())),
            (_, Value::Animations(animations)) => {
                let named = animations.iter().filter(|animation| !animation.is_named_like_an_ease());
                named.for_each(|animation| note(Kind::Keyframes, animation.name));
            }
            (Property::Decorator | Property::MaskImage, layers) => {
                layers.decorator_names().for_each(|name| note(Kind::Decorator, name));
            }
            _ => {}
        }
    }

    /// Adds a warning for each name that nothing defines and `ui` has no font of, unless `problems` tell of it already.
    pub fn report(&self, ui: &Runtime, problems: &mut Vec<Diagnostic>) {
        for &(kind, name, location) in &self.used {
            let defined = || self.defined.iter().filter(|(own, _)| *own == kind).map(|(_, name)| name.as_str());
            let is_defined = name.as_str().split(',').any(|name| defined().any(|own| own == name.trim()));
            if is_defined || kind == Kind::Font && ui.has_font_family(name) {
                continue;
            }
            let (code, lack) = match kind {
                Kind::Font => ("missing-font", "no font of the family"),
                Kind::Keyframes => ("missing-keyframes", "no `@keyframes` named"),
                Kind::Decorator => ("missing-decorator", "no `@decorator` named"),
            };
            let quoted = format!("`{name}`");
            if !problems.iter().any(|problem| problem.code == code && problem.message.contains(&quoted)) {
                let hint = did_you_mean(name.as_str(), defined());
                problems.push(Diagnostic::warning(code, location, format!("the project has {lack} {quoted}{hint}")));
            }
        }
    }
}
