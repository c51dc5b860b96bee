//! Translation tables on their way in, the language in use, and the pseudo-locale.

use std::task::Poll;

use footlight_dom::{Table, Translations};
use footlight_project::{Diagnostic, Location, ProjectPath, check_text, decode_text};
use serde_json::Value;

use crate::assets::{conclude, read, unless_failed};
use crate::{Error, Result, Runtime};

const INVALID: &str = "invalid-translations";

#[derive(Default)]
pub(crate) struct Languages {
    files: Vec<TableFile>,
    /// What the tree is given once no file is awaited, so that no key is reported missing too soon.
    next: Option<Translations>,
}

struct TableFile {
    language: String,
    path: ProjectPath,
    status: Poll<Result<()>>,
}

impl Languages {
    /// Reads anew the tables that came from a file.
    pub fn reread(&mut self, path: ProjectPath) {
        self.files.iter_mut().filter(|file| file.path == path).for_each(|file| file.status = Poll::Pending);
    }
}

/// Translations, for the tokens such as `[menu.play]` that markup holds.
impl Runtime {
    /// Starts to load a language's table, or to read it anew. With a source, a failure is returned here.
    ///
    /// The first language that is named is the one in use until another is set, and has what the others lack.
    pub fn load_translations(&mut self, language: &str, path: &str) -> Result<()> {
        let file = TableFile {
            language: check_language(language)?.into(),
            path: ProjectPath::new(path)?,
            status: Poll::Pending,
        };
        let tables = self.next_translations();
        if !tables.languages().any(|known| known.eq_ignore_ascii_case(language)) {
            tables.set_table(language, Table::default());
        }
        self.languages.files.retain(|known| !known.language.eq_ignore_ascii_case(language));
        self.languages.files.push(file);
        self.advance_loads();
        self.run();
        unless_failed(self.translations_status(path), ())
    }

    /// How the latest [`load_translations`](Self::load_translations) of a file stands. It is pending while any is.
    pub fn translations_status(&self, path: &str) -> Poll<Result<()>> {
        let path = ProjectPath::new(path)?;
        let file = self.languages.files.iter().rfind(|file| file.path == path);
        let status = file.map_or(Poll::Ready(Ok(())), |file| file.status.clone());
        if self.languages.next.is_some() { Poll::Pending } else { status }
    }

    /// Adds or replaces a language's table, from JSON that is not in the project.
    pub fn add_translations(&mut self, language: &str, json: &str) -> Result<()> {
        let (language, table) = (check_language(language)?, parse(ProjectPath::NONE, json)?);
        self.next_translations().set_table(language, table);
        self.advance_translations();
        Ok(())
    }

    /// Switches every document to a language, such as `zh-CN`. It or a parent, such as `zh`, must have a table.
    pub fn set_language(&mut self, language: &str) -> Result<()> {
        let is_known = self.next_translations().choose(language);
        self.advance_translations();
        is_known.then_some(()).ok_or(Error::InvalidArgument("no translation table was loaded for that language"))
    }

    /// The language in use; empty with no table.
    pub fn language(&self) -> &str {
        self.latest_translations().language()
    }

    /// The languages that have a table, in the order that they were first named.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.latest_translations().languages()
    }

    /// `text` with its tokens replaced, as in markup.
    pub fn translate(&self, text: &str) -> String {
        self.view.dom.translations().translate(text, &mut |_| {})
    }

    /// Shows every text about 40% longer and in brackets, to reveal where a translation would be clipped. What
    /// [`text`](Self::text) gives stays the same.
    pub fn set_pseudo_locale(&mut self, enabled: bool) {
        self.view.set_pseudo_locale(enabled);
    }

    /// Whether the pseudo-locale is on.
    pub fn pseudo_locale(&self) -> bool {
        self.view.layout.lengthens_text()
    }

    fn latest_translations(&self) -> &Translations {
        self.languages.next.as_ref().unwrap_or(self.view.dom.translations())
    }

    fn next_translations(&mut self) -> &mut Translations {
        self.languages.next.get_or_insert_with(|| self.view.dom.translations().clone())
    }

    /// A table that can't be read leaves the language with the strings that it had.
    pub(crate) fn advance_translations(&mut self) {
        let (view, Languages { files, next }) = (&mut self.view, &mut self.languages);
        // All are read before any is concluded, since two may share a file.
        let pending = files.iter_mut().filter(|file| file.status.is_pending());
        for (content, file) in pending.map(|file| (read(view, file.path), file)).collect::<Vec<_>>() {
            let Poll::Ready(content) = content else { continue };
            let loaded = content.and_then(|bytes| {
                check_text(file.path, &bytes, &mut view.diagnostics)?;
                let table = parse(file.path, &decode_text(&bytes))?;
                next.get_or_insert_with(|| view.dom.translations().clone()).set_table(&file.language, table);
                Ok(())
            });
            file.status = conclude(view, file.path, loaded);
        }
        if let Some(translations) = next.take_if(|_| files.iter().all(|file| file.status.is_ready())) {
            view.dom.set_translations(translations);
        }
    }
}

fn check_language(language: &str) -> Result<&str> {
    let is_tag =
        !language.is_empty() && language.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_tag.then_some(language).ok_or(Error::InvalidArgument("a language is a tag such as `en` or `zh-CN`"))
}

fn parse(path: ProjectPath, json: &str) -> Result<Table, Diagnostic> {
    let value: Value = json.parse().map_err(|error| Diagnostic::of_json(INVALID, path, json, &error))?;
    let mut table = Table::default();
    let flattened = if value.is_object() { flatten(String::new(), value, &mut table) } else { Err(None) };
    flattened.map(|()| table).map_err(|key| {
        let Some(key) = key else {
            return Diagnostic::error(INVALID, Location::new(path, 1, 0), "a table must be an object of strings");
        };
        let written = json.find(&format!("{}\"", key.rsplit('.').next().unwrap_or_default())).unwrap_or(0);
        let message = format!("`{key}` must be a string, or an object of strings");
        Diagnostic::error(INVALID, Location::of_file(path).within(json, written), message)
    })
}

/// Fails with the key of what is neither a string nor an object. serde_json has limited the depth.
fn flatten(key: String, value: Value, table: &mut Table) -> Result<(), Option<String>> {
    match value {
        Value::String(string) => _ = table.insert(key, string),
        Value::Object(members) => {
            for (name, member) in members {
                flatten(if key.is_empty() { name } else { format!("{key}.{name}") }, member, table)?;
            }
        }
        _ => return Err(Some(key)),
    }
    Ok(())
}
