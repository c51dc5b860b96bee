//! The data that a project's settings give its models, and the named sets that are laid over it.

use std::collections::BTreeMap;
use std::task::Poll;

use footlight::project::decode_text;
use footlight::{Diagnostic, Error, Location, ProjectPath, Result, Runtime, Value};

use crate::settings::{Variables, with_variables};
use crate::stand_ins::SharedInventor;
use crate::{Data, Settings};

/// The variables of each model.
pub(crate) type Models = BTreeMap<String, Variables>;

#[derive(Default)]
pub(crate) struct Given {
    base: Models,
    sets: Vec<(String, Models)>,
    /// The sets that were made from live data, and are not yet in the settings. They hide others of their name.
    pub kept: Vec<(String, Models)>,
    /// The set in use, or nothing.
    pub set: String,
    /// The last good content of each data file.
    files: Vec<(ProjectPath, Variables)>,
    pub inventor: SharedInventor,
}

/// A whole number is stored as one, as a host expects of a count.
pub(crate) fn number(value: f64) -> Value {
    if value as i64 as f64 == value { (value as i64).into() } else { value.into() }
}

fn lay_over(under: &mut Models, over: &Models) {
    for (name, variables) in over {
        under.entry(name.clone()).or_default().extend(variables.clone());
    }
}

impl Given {
    /// Reads the data of `settings`. Only the variables that differ from what was given before are set, so what the
    /// player has done to the others stays. A file that can't be read keeps its last good content.
    pub fn read(&mut self, ui: &mut Runtime, settings: &Settings) -> Poll<()> {
        let files: Vec<_> = settings.data_files().map(|file| (file, ui.read_file(file))).collect();
        if files.iter().any(|(_, content)| content.is_pending()) {
            return Poll::Pending;
        }
        for (file, content) in files {
            let read = match content {
                Poll::Ready(Ok(bytes)) => {
                    ui.check_text(file, &bytes).and_then(|()| variables(file, &decode_text(&bytes)))
                }
                Poll::Ready(Err(cause)) => Err(crate::opening::unreadable(file, settings, &cause)),
                Poll::Pending => continue,
            };
            if let Ok(variables) = read.map_err(|fault| ui.report(fault)) {
                self.files.retain(|(other, _)| *other != file);
                self.files.push((file, variables));
            }
        }
        let before = self.in_effect();
        self.base = self.resolve(&settings.models);
        self.sets = settings.sets.iter().map(|(name, models)| (name.clone(), self.resolve(models))).collect();
        self.kept.retain(|kept| !self.sets.contains(kept));
        if self.find(&self.set).is_none() {
            self.set.clear();
        }
        let mut changed = self.in_effect();
        for (name, variables) in &mut changed {
            variables.retain(|variable, value| before.get(name).and_then(|old| old.get(variable)) != Some(value));
            variables.keys().for_each(|variable| self.inventor.borrow_mut().disown(name, variable));
        }
        apply(ui, changed, settings.base());
        Poll::Ready(())
    }

    fn resolve(&self, models: &[(String, Data)]) -> Models {
        let variables = |data: &Data| match data {
            Data::Inline(variables) => variables.clone(),
            Data::File(path) => {
                self.files.iter().find(|(file, _)| file == path).map(|file| file.1.clone()).unwrap_or_default()
            }
        };
        let mut resolved = Models::new();
        models.iter().for_each(|(name, data)| resolved.entry(name.clone()).or_default().extend(variables(data)));
        resolved
    }

    fn find(&self, set: &str) -> Option<&Models> {
        self.kept.iter().chain(&self.sets).find(|(name, _)| name == set).map(|(_, models)| models)
    }

    fn in_effect(&self) -> Models {
        let mut models = self.base.clone();
        self.find(&self.set).into_iter().for_each(|set| lay_over(&mut models, set));
        models
    }

    /// What was invented, under what is given without any set.
    fn at_start(&self) -> Models {
        let mut models = self.inventor.borrow().invented.clone();
        lay_over(&mut models, &self.base);
        models
    }

    /// Puts every variable back to its start, and lays a set over them: none, for the empty name.
    pub fn use_set(&mut self, ui: &mut Runtime, name: &str) -> Result<()> {
        if !name.is_empty() && self.find(name).is_none() {
            return Err(Error::InvalidArgument("there is no data set of that name"));
        }
        self.set = name.into();
        let mut models = self.at_start();
        lay_over(&mut models, &self.in_effect());
        apply(ui, models, ProjectPath::NONE);
        Ok(())
    }

    /// Makes the live variables that differ from their start a set, and the one in use.
    pub fn keep_set(&mut self, ui: &Runtime, name: &str) -> Result<()> {
        if name.is_empty() {
            return Err(Error::InvalidArgument("a data set must have a name"));
        }
        let (start, mut models) = (self.at_start(), self.live(ui));
        for (model, variables) in &mut models {
            variables.retain(|variable, value| start.get(model).and_then(|old| old.get(variable)) != Some(value));
        }
        self.kept.retain(|(other, _)| other != name);
        self.kept.push((name.into(), models));
        self.set = name.into();
        Ok(())
    }

    pub fn set_names(&self) -> Vec<String> {
        let unsaved = self.kept.iter().filter(|(name, _)| !self.sets.iter().any(|(other, _)| other == name));
        self.sets.iter().chain(unsaved).map(|(name, _)| name.clone()).collect()
    }

    /// The names of the models that were given or invented, in alphabetical order.
    pub fn model_names(&self) -> Vec<String> {
        let inventor = self.inventor.borrow();
        let all = inventor
            .invented
            .keys()
            .chain(self.base.keys())
            .chain(self.find(&self.set).into_iter().flat_map(Models::keys));
        let mut names: Vec<_> = all.cloned().collect();
        names.sort();
        names.dedup();
        names
    }

    fn live(&self, ui: &Runtime) -> Models {
        let mut models = Models::new();
        for name in self.model_names() {
            if let Ok(Value::Object(variables)) = ui.model_value(&name, "") {
                models.insert(name, variables.clone());
            }
        }
        models
    }

    /// The models as settings should start them: as they are now, unless that is the doing of a set.
    pub fn to_save(&self, ui: &Runtime) -> Models {
        if self.set.is_empty() { self.live(ui) } else { self.at_start() }
    }

    /// The new text of each data file whose model is [to be saved](Self::to_save) with other values than it gives.
    pub fn files_to_save(&self, ui: &mut Runtime, settings: &Settings) -> Vec<(ProjectPath, String)> {
        let models = self.to_save(ui);
        let changed = |(name, data): &(String, Data)| {
            let &Data::File(file) = data else { return None };
            let variables = models.get(name).filter(|&variables| Some(variables) != self.base.get(name))?;
            let Poll::Ready(Ok(bytes)) = ui.read_file(file) else { return None };
            // A file that is faulty for now holds someone's unfinished work.
            let text = Some(decode_text(&bytes)).filter(|text| self::variables(file, text).is_ok())?;
            Some((ui.locate_file(file), with_variables(file, &text, variables)))
        };
        settings.models.iter().filter_map(changed).collect()
    }
}

fn variables(file: ProjectPath, text: &str) -> Result<Variables, Diagnostic> {
    match text.parse().map_err(|error| Diagnostic::of_json("invalid-project", file, text, &error))? {
        Value::Object(variables) => Ok(variables),
        _ => Err(Diagnostic::error("invalid-project", Location::new(file, 1, 1), "a model's data must be an object")),
    }
}

/// Sets these variables and leaves the others. A refusal is reported as a fault of `file`.
fn apply(ui: &mut Runtime, models: Models, file: ProjectPath) {
    for (name, variables) in models {
        ui.create_model(&name, Variables::new().into()).ok();
        let mut whole = ui.model_value(&name, "").ok().and_then(Value::as_object).cloned().unwrap_or_default();
        whole.extend(variables);
        if let Err(cause) = ui.set_model_value(&name, "", whole.into()) {
            ui.report(Diagnostic::error(
                "invalid-project",
                Location::of_file(file),
                format!("the model `{name}`: {cause}"),
            ));
        }
    }
}
