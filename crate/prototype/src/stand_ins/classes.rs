//! The classes that sheets test and no markup sets: the game's way of showing a menu, lighting a key or dimming a row.

use std::collections::{HashMap, HashSet};

use footlight::project::Atom;
use footlight::standing_in::{Control, Name, Outline};
use footlight::{DocumentId, ElementId, Location, ProjectPath, Result, Runtime};

use super::{Note, NoteKind};
use crate::Settings;
use crate::flows::switches;
use crate::stage::select;

/// How many elements all the trials for one document may look at.
const MAX_TRIAL_WORK: usize = 500_000;
/// On how many hidden elements a class is tried that any element could bear.
const MAX_HIDERS: usize = 8;

/// A class that the game may set on some elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Toggle {
    /// Their document.
    pub document: DocumentId,
    /// Which elements.
    pub selector: String,
    /// The class.
    pub class: String,
    /// Whether the first of them has it now.
    pub enabled: bool,
}

/// A selector, a class, and whether that is set or removed.
type Switch = (String, String, bool);

/// What is known of a document that is open.
struct Dressed {
    path: ProjectPath,
    document: DocumentId,
    /// Selectors and classes.
    offered: Vec<(String, String)>,
    /// What the settings said when it was last dressed.
    given: Vec<Switch>,
}

#[derive(Default)]
pub(crate) struct Classes {
    /// What the user has chosen or a trial has found, for each document, that the settings do not say.
    pub chosen: Vec<(ProjectPath, String, String, bool)>,
    revealed: Vec<(ProjectPath, Switch)>,
    open: Vec<Dressed>,
}

impl Classes {
    /// Gives a document the classes that were given or chosen, and if it then shows nothing, the one that reveals it.
    pub fn dress(&mut self, ui: &mut Runtime, settings: &Settings, path: ProjectPath, document: DocumentId) {
        let written = settings.of_document(path).flat_map(|each| &each.classes);
        let given = written
            .flat_map(|(at, text)| switches(text).map(|(class, on)| (at.clone(), class.into(), on != Some(false))));
        let given: Vec<Switch> = given.collect();
        self.chosen.retain(|(own, at, class, on)| *own != path || !given.contains(&(at.clone(), class.clone(), *on)));
        self.revealed.retain(|(own, switch)| *own != path || !given.contains(switch));
        self.open.retain(|each| ui.body(each.document).is_ok());
        let before = self.open.iter().position(|each| each.document == document).map(|index| self.open.remove(index));
        let (is_new, (mut offered, was_given)) =
            (before.is_none(), before.map(|each| (each.offered, each.given)).unwrap_or_default());

        let (found, untied) = candidates(ui, document);
        // One that is set by now no longer looks unset.
        offered
            .retain(|(at, class)| has_class(ui, document, at, class) && !found.contains(&(at.clone(), class.clone())));
        offered.splice(..0, found);
        for (at, class, on) in was_given.iter().filter(|switch| !given.contains(switch)) {
            apply(ui, document, at, class, !on).ok();
        }
        let chosen =
            self.chosen.iter().filter(|each| is_new && each.0 == path).map(|(_, at, class, on)| (at, class, on));
        let newly_given =
            given.iter().filter(|switch| !was_given.contains(switch)).map(|(at, class, on)| (at, class, on));
        newly_given.chain(chosen).for_each(|(at, class, on)| drop(apply(ui, document, at, class, *on)));

        // Screens are hidden on purpose, and so is what the user has hidden.
        let is_left_to_game = ui.screen_stack(document).is_err() && !self.chosen.iter().any(|each| each.0 == path);
        if let Some((at, class, on)) = is_left_to_game.then(|| reveal(ui, document, &offered, &untied)).flatten() {
            apply(ui, document, &at, &class, on).ok();
            self.chosen.push((path, at.clone(), class.clone(), on));
            self.revealed.push((path, (at, class, on)));
        }
        for (_, at, class, _) in self.chosen.iter().filter(|each| each.0 == path) {
            if !offered.contains(&(at.clone(), class.clone())) {
                offered.push((at.clone(), class.clone()));
            }
        }
        self.open.push(Dressed { path, document, offered, given });
    }

    pub fn choose(
        &mut self,
        ui: &mut Runtime,
        document: DocumentId,
        selector: &str,
        class: &str,
        on: bool,
    ) -> Result<()> {
        apply(ui, document, selector, class, on)?;
        if let Some(&Dressed { path, .. }) = self.open.iter().find(|each| each.document == document) {
            self.chosen.retain(|each| (each.0, &*each.1, &*each.2) != (path, selector, class));
            self.revealed.retain(|(own, each)| (*own, &*each.0, &*each.1) != (path, selector, class));
            self.chosen.push((path, selector.into(), class.into(), on));
        }
        Ok(())
    }

    pub fn toggles(&self, ui: &Runtime, document: DocumentId) -> Vec<Toggle> {
        let offered = self.open.iter().filter(|each| each.document == document).flat_map(|each| &each.offered);
        let toggle = |(selector, class): (String, String)| Toggle {
            document,
            enabled: has_class(ui, document, &selector, &class),
            selector,
            class,
        };
        offered.cloned().map(toggle).collect()
    }

    pub fn note(&self, path: ProjectPath) -> Option<Note> {
        let (_, (at, class, on)) = self.revealed.iter().find(|(own, _)| *own == path)?;
        let message = format!(
            "nothing would show, so the class `{class}` is {} `{at}`",
            if *on { "set on" } else { "taken off" }
        );
        Some(Note { kind: NoteKind::Class, location: Location::of_file(path), message })
    }
}

fn apply(ui: &mut Runtime, document: DocumentId, selector: &str, class: &str, on: bool) -> Result<()> {
    select(ui, document, selector)?.into_iter().try_for_each(|element| ui.set_class(element, class, on))
}

fn has_class(ui: &Runtime, document: DocumentId, selector: &str, class: &str) -> bool {
    let first = select(ui, document, selector).unwrap_or_default().into_iter().next();
    first.is_some_and(|element| ui.has_class(element, class) == Ok(true))
}

/// The unset classes that would make some rule apply, each with the elements to set it on; and the unset classes that
/// any element could bear.
fn candidates(ui: &Runtime, document: DocumentId) -> (Vec<(String, String)>, Vec<Atom>) {
    let elements = ui.outline(document).unwrap_or_default();
    let mut bearers = HashMap::<Name, Vec<&Outline>>::new();
    for element in &elements {
        let bound = element.bound_classes.iter().copied().map(Name::Class);
        element.names.iter().copied().chain(bound).for_each(|name| bearers.entry(name).or_default().push(element));
    }
    let exists = |names: &[Name]| {
        let has_all = |element: &&Outline| names.iter().all(|name| element.names.contains(name));
        names.first().is_none_or(|first| bearers.get(first).is_some_and(|all| all.iter().any(has_all)))
    };
    let (mut tied, mut untied) = (Vec::new(), Vec::new());
    for test in ui.class_tests(document).unwrap_or_default() {
        if bearers.contains_key(&Name::Class(test.class))
            || !exists(&test.bearer)
            || !test.subject.as_deref().is_none_or(exists)
        {
            continue;
        }
        if test.bearer.contains(&Name::Tag(Atom::INPUT)) && Control::INPUT_TYPES.contains(&test.class) {
            continue;
        }
        if test.bearer.is_empty() && !untied.contains(&test.class) {
            untied.push(test.class);
        }
        let selector = if test.bearer.is_empty() { "body".into() } else { selector_of(&test.bearer) };
        let candidate = (selector, test.class.as_str().to_owned());
        if (!test.bearer.is_empty() || test.subject.is_some()) && !tied.contains(&candidate) {
            tied.push(candidate);
        }
    }
    (tied, untied)
}

fn selector_of(names: &[Name]) -> String {
    let mut selector = String::new();
    for name in names {
        let (sign, atom) = match *name {
            Name::Id(id) => ("#", id),
            Name::Class(class) => (".", class),
            Name::Tag(other) | Name::Attribute(other) | Name::PseudoClass(other) => ("", other),
        };
        selector.push_str(sign);
        for letter in atom.as_str().chars() {
            selector.extend(
                (letter.is_ascii_punctuation() && !"-_".contains(letter)).then_some('\\').into_iter().chain([letter]),
            );
        }
    }
    selector
}

/// If a document shows nothing, the change of one class that shows the most. Setting one goes before removing one.
fn reveal(ui: &mut Runtime, document: DocumentId, offered: &[(String, String)], untied: &[Atom]) -> Option<Switch> {
    let (_, hiders) = ui.sight(document).ok().filter(|(shown, hiders)| *shown == 0 && !hiders.is_empty())?;
    let mut hiders: Vec<_> = hiders.into_iter().filter_map(|element| describe(ui, element)).collect();
    hiders.dedup();
    hiders.truncate(MAX_HIDERS);
    let tests = ui.class_tests(document).ok()?;
    let deciding: HashSet<_> = tests.iter().filter(|test| test.decides_sight).map(|test| test.class.as_str()).collect();
    let mut trials: Vec<Switch> = offered.iter().map(|(at, class)| (at.clone(), class.clone(), true)).collect();
    for (at, _) in &hiders {
        trials.extend(untied.iter().map(|class| (at.clone(), class.as_str().into(), true)));
    }
    trials.retain(|(_, class, _)| deciding.contains(class.as_str()));
    let additions = trials.len();
    for (at, classes) in &hiders {
        trials.extend(classes.split_whitespace().map(|class| (at.clone(), class.into(), false)));
    }
    let affordable = MAX_TRIAL_WORK / ui.outline(document).ok()?.len().max(1);
    let (mut best, mut most) = (None, 0);
    for (index, (at, class, on)) in trials.into_iter().enumerate().take(affordable) {
        if index == additions && best.is_some() {
            break;
        }
        let mut elements = select(ui, document, &at).unwrap_or_default();
        elements.retain(|&element| ui.has_class(element, &class) == Ok(!on));
        let set = |ui: &mut Runtime, on| elements.iter().for_each(|&element| _ = ui.set_class(element, &class, on));
        set(ui, on);
        let shown = ui.sight(document).map_or(0, |(shown, _)| shown);
        set(ui, !on);
        if shown > most {
            (best, most) = (Some((at, class, on)), shown);
        }
    }
    best
}

/// A selector for an element, and its classes.
fn describe(ui: &Runtime, element: ElementId) -> Option<(String, String)> {
    let [id, classes] = ["id", "class"].map(|name| ui.attribute(element, name).ok().flatten().unwrap_or_default());
    let tag = Name::Tag(Atom::new(ui.tag(element).ok()?));
    let first_class = classes.split_whitespace().next().map(|class| Name::Class(Atom::new(class)));
    let names: Vec<_> =
        if id.is_empty() { [tag].into_iter().chain(first_class).collect() } else { vec![Name::Id(Atom::new(&id))] };
    Some((selector_of(&names), classes))
}
