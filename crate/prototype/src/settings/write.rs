//! Writes what was found and chosen into a project's settings. A field that gains nothing keeps its text and its place.

use footlight::project::strict::Node;
use footlight::{ProjectPath, Value, json};

use super::read::{FORMAT, in_order};
use super::{Font, Settings, Variables};
use crate::data::Models;

/// What a prototype knows that its settings may not say.
pub(crate) struct Findings<'a> {
    pub roots: &'a [&'static str],
    pub entry: Option<ProjectPath>,
    pub fonts: &'a [Font],
    pub models: Models,
    pub sets: &'a [(String, Models)],
    /// A document, a selector, a class and whether it is set.
    pub classes: &'a [(ProjectPath, String, String, bool)],
}

/// The fields of a file in order, each with its value and the text that it had.
struct Fields<'a>(Vec<(String, Value, &'a str)>);

impl<'a> Fields<'a> {
    fn of(file: ProjectPath, text: &'a str) -> Self {
        let written = Node::root(FORMAT, file, text).and_then(|root| in_order(&root)).unwrap_or_default();
        Self(written.into_iter().map(|(name, node)| (name, node.value().unwrap_or_default(), node.text())).collect())
    }

    fn get(&mut self, name: &str) -> &mut Value {
        let index = self.0.iter().position(|(own, ..)| own == name).unwrap_or_else(|| {
            self.0.push((name.into(), Value::Null, ""));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    fn text(&self) -> String {
        let field = |(name, value, written): &(String, Value, &str)| {
            let is_same = written.parse::<Value>().is_ok_and(|old| old == *value);
            format!(
                "  {}: {}",
                json!(name),
                if is_same { (*written).into() } else { format!("{value:#}").replace('\n', "\n  ") }
            )
        };
        let lines: Vec<_> = self.0.iter().map(field).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}

impl Settings {
    pub(crate) fn to_json(&self, found: &Findings) -> String {
        let mut fields = Fields::of(self.base(), &self.text);
        *fields.get("version") = Self::VERSION.into();
        *fields.get("target") = self.target.name().into();
        if !found.roots.is_empty() {
            let given = fields.get("roots").as_array().cloned().unwrap_or_default();
            let found = found.roots.iter().map(|folder| self.relative(folder.trim_end_matches('/')).into());
            *fields.get("roots") = given.into_iter().chain(found).collect();
        }
        if let Some(entry) = found.entry.filter(|_| self.entry.is_empty()) {
            *fields.get("entry") = self.relative(entry.as_str()).into();
        }
        if self.fonts.is_none() && !found.fonts.is_empty() {
            let font = |font: &Font| json!({ "file": self.relative(font.file.as_str()), "fallback": font.fallback });
            *fields.get("fonts") = found.fonts.iter().map(font).collect();
        }
        for (name, variables) in &found.models {
            keep(&mut fields.get("models")[name], variables);
        }
        for (set, models) in found.sets {
            models.iter().for_each(|(name, variables)| fields.get("sets")[set][name] = variables.clone().into());
        }
        for (document, selector, class, enabled) in found.classes {
            let classes = &mut fields.get("documents")[self.relative(document.as_str())]["classes"][selector];
            let others = classes.as_str().unwrap_or_default().split_whitespace();
            let own = format!("{}{class}", if *enabled { "" } else { "!" });
            let all: Vec<_> =
                others.filter(|word| word.trim_start_matches('!') != class).chain([own.as_str()]).collect();
            *classes = all.join(" ").into();
        }
        fields.0.retain(|(_, value, _)| !value.is_null());
        fields.text()
    }

    /// A path from the root, as these settings would write it.
    fn relative(&self, path: &str) -> String {
        let folder: Vec<_> = self.base().folder().split('/').filter(|name| !name.is_empty()).collect();
        let shared = folder.iter().zip(path.split('/')).take_while(|(own, other)| **own == *other).count();
        let steps: Vec<_> =
            std::iter::repeat_n("..", folder.len() - shared).chain(path.split('/').skip(shared)).collect();
        steps.join("/")
    }
}

/// The `text` of a model's data file, with these variables set in it.
pub(crate) fn with_variables(file: ProjectPath, text: &str, variables: &Variables) -> String {
    let mut fields = Fields::of(file, text);
    variables.iter().for_each(|(name, value)| fields.get(name).clone_from(value));
    fields.text()
}

/// A model that has a file of its own goes on naming it.
fn keep(model: &mut Value, variables: &Variables) {
    if !model.is_string() {
        *model = variables.clone().into();
    }
}
