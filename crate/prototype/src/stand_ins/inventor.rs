//! Makes up the variables and transform functions that markup uses and nobody has given, just before it is bound.
//!
//! A variable that was given is never touched. One that was invented gains what later markup asks of it.

use std::cell::RefCell;
use std::rc::Rc;

use footlight::project::Atom;
use footlight::standing_in::{Models, Role, Survey, Transforms, Way};
use footlight::{Location, ProjectPath, Runtime, Value, json};

use super::values::{self, Pictures, Spot};
use super::{Note, NoteKind};
use crate::settings::Variables;

/// The rows of a list, by how many lists it is inside; one, deeper than these.
const ROWS: [u32; 3] = [5, 3, 2];
/// The most rows that a fixed index can ask for.
const MAX_ROWS: u32 = 64;
/// The longest way to a value that is invented.
const MAX_DEPTH: usize = 32;
/// The most values that are invented for one piece of markup.
const MAX_VALUES: usize = 20_000;

#[derive(Default)]
pub(crate) struct Inventor {
    /// As they were invented, whatever has become of them.
    pub invented: crate::data::Models,
    pub notes: Vec<Note>,
    /// The transform functions that it has made up.
    pub transforms: Vec<Atom>,
    files: Option<Rc<[ProjectPath]>>,
}

/// The runtime calls it in the middle of a session's turn, so it is borrowed apart from the session.
#[derive(Clone, Default)]
pub(crate) struct SharedInventor(Rc<RefCell<Inventor>>);

impl std::ops::Deref for SharedInventor {
    type Target = RefCell<Inventor>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl SharedInventor {
    pub fn attach(&self, ui: &mut Runtime) {
        let inventor = self.clone();
        ui.set_surveyor(Some(Box::new(move |survey, models, transforms| {
            inventor.borrow_mut().hear(survey, models, transforms)
        })));
        values::provide_placeholder(ui);
    }

    /// Takes back the variables that nobody has changed, so that the next document gets those that suit it.
    pub fn start_afresh(&self, ui: &mut Runtime) {
        let inventor = &mut *self.borrow_mut();
        for (model, variables) in &mut inventor.invented {
            variables.retain(|name, value| {
                ui.model_value(model, name) != Ok(value) || ui.remove_model_value(model, name).is_err()
            });
        }
        inventor.invented.retain(|model, _| {
            let is_empty = ui.model_value(model, "").ok().and_then(Value::as_object).is_none_or(Variables::is_empty);
            !is_empty || ui.remove_model_value(model, "").is_err()
        });
        inventor.notes.clear();
        inventor.files.clone_from(&ui.roots().files);
    }
}

/// All that markup does with a value and with what is inside it.
#[derive(Default)]
struct Shape {
    roles: Vec<Role>,
    members: Vec<(Atom, Shape)>,
    item: Option<Box<Shape>>,
    least_rows: u32,
    location: Location,
}

impl Shape {
    fn reach(&mut self, way: Way, location: Location) -> &mut Self {
        match way {
            Way::Item(index) => {
                self.least_rows = self.least_rows.max(index.min(MAX_ROWS - 1) + 1);
                self.item.get_or_insert_default()
            }
            Way::Member(name) => {
                let index = self.members.iter().position(|(own, _)| *own == name).unwrap_or_else(|| {
                    self.members.push((name, Self { location, ..Self::default() }));
                    self.members.len() - 1
                });
                &mut self.members[index].1
            }
        }
    }

    /// Gives `value` what it lacks. `depth` counts the lists around it.
    fn fill(&self, value: &mut Value, spot: Spot, depth: usize, budget: &mut usize) {
        let Some(left) = budget.checked_sub(1) else { return };
        *budget = left;
        if self.item.is_some() || self.roles.contains(&Role::List) && self.members.is_empty() {
            if !value.is_array() {
                *value =
                    vec![Value::Null; ROWS.get(depth).map_or(1, |&rows| rows).max(self.least_rows) as usize].into();
            }
            let plain = Self::default();
            for (row, item) in value.as_array_mut().into_iter().flatten().enumerate() {
                let spot = Spot { row: Some(row + spot.row.unwrap_or(0) * usize::from(depth > 0)), ..spot };
                self.item.as_deref().unwrap_or(&plain).fill(item, spot, depth + 1, budget);
            }
        } else if !self.members.is_empty() {
            if !value.is_object() {
                *value = json!({});
            }
            for (name, member) in &self.members {
                member.fill(
                    &mut value[name.as_str()],
                    Spot { name: name.as_str(), owner: spot.name, ..spot },
                    depth,
                    budget,
                );
            }
        } else if value.is_null() {
            *value = values::choose(&self.roles, spot);
        }
    }
}

impl Inventor {
    /// A variable has been given, and is no longer its own.
    pub fn disown(&mut self, model: &str, variable: &str) {
        self.invented.get_mut(model).map(|variables| variables.remove(variable));
    }

    fn hear(&mut self, survey: &Survey, models: &mut Models, transforms: &mut Transforms) {
        for &(name, location) in &survey.transforms {
            if !transforms.has(name) {
                transforms.insert(name.as_str(), |arguments| Ok(arguments.first().cloned().unwrap_or_default()));
                self.transforms.push(name);
            }
            if self.transforms.contains(&name) {
                let message = format!("the transform `{name}` is the game's own; it gives back its value as it is");
                if !self.notes.iter().any(|note| note.message == message) {
                    self.notes.push(Note { kind: NoteKind::Transform, location, message });
                }
            }
        }
        let mut all = Shape::default();
        for each in survey.uses.iter().filter(|each| each.path.len() <= MAX_DEPTH) {
            each.path
                .iter()
                .fold(&mut all, |shape, &way| shape.reach(way, each.location))
                .roles
                .push(each.role.clone());
        }
        let files = self.files.clone();
        let pictures = Pictures {
            files: files.as_deref().unwrap_or_default(),
            sprites: &survey.sprites,
            document: survey.document,
        };
        let mut budget = MAX_VALUES;
        for (model, shape) in &all.members {
            self.invent(model.as_str(), shape, models, &pictures, &mut budget);
        }
    }

    fn invent(&mut self, model: &str, shape: &Shape, models: &mut Models, pictures: &Pictures, budget: &mut usize) {
        let mut new = Vec::new();
        for (name, variable) in shape.members.iter().map(|(name, variable)| (name.as_str(), variable)) {
            let (live, earlier) =
                (models.get(model, name).ok(), self.invented.get(model).and_then(|own| own.get(name)));
            if live.is_some() && earlier.is_none() {
                continue;
            }
            new.extend(live.is_none().then_some((name, variable.location)));
            let mut values = [live, earlier].map(|value| value.cloned().unwrap_or_default());
            values
                .iter_mut()
                .for_each(|value| variable.fill(value, Spot { name, owner: "", row: None, pictures }, 0, budget));
            let [live, start] = values;
            models.create(model, json!({})).ok();
            if models.set(model, name, live).is_ok() {
                self.invented.entry(model.into()).or_default().insert(name.into(), start);
            }
        }
        if let Some(&(_, location)) = new.first() {
            let names: Vec<_> = new.iter().map(|&(name, _)| name).collect();
            let message = format!("data was invented for the model `{model}`: {}", names.join(", "));
            self.notes.push(Note { kind: NoteKind::Data, location, message });
        }
    }
}
