//! A scenario's start. In a project a prototype opens it, with the scenario's fields laid over `footlight.json`.
//! Otherwise the document is loaded with just what the scenario gives, as RmlUi's reference pictures were.

use std::rc::Rc;

use footlight::project::{Manifest, did_you_mean};
use footlight::{DocumentId, ProjectPath, Target};
use footlight_prototype::{Data, Font, Prototype, Settings, substitute_files};

use super::Host;
use super::format::Start;
use super::player::{Player, Result};

/// What a scenario plays.
#[derive(Clone, Default)]
pub(super) enum Subject {
    #[default]
    Nothing,
    Document(DocumentId),
    Project(Prototype),
}

impl<H: Host> Player<'_, H> {
    pub async fn open(&mut self) -> Result<()> {
        let (start, files) = (&self.scenario.start, self.host.list());
        self.resize(self.scenario.viewport)?;
        self.runtime.set_dp_ratio(start.dp_ratio.unwrap_or(1.0))?;
        start.themes.iter().for_each(|theme| self.runtime.set_theme(theme, true));
        // The first frame's delta is always 0, so it must not be one that a step counts on.
        self.frame(0.0).await?;
        let stands_in = start.stands_in.unwrap_or_else(|| start.is_in_project(&files));
        self.witness.listen(&mut self.runtime, &self.scenario.steps, !stands_in);
        if stands_in {
            self.open_project(start, files).await?
        } else {
            self.open_document(start).await?
        }
        start.language.as_ref().map_or(Ok(()), |language| self.check_language(language))
    }

    async fn open_project(&mut self, start: &Start, files: Vec<ProjectPath>) -> Result<()> {
        let own = start.clone();
        let amend = Rc::new(move |settings: &mut Settings| own.amend(settings));
        let prototype = Prototype::open_amended(&mut self.runtime, start.document(), Some(files), Some(amend))?;
        self.subject = Subject::Project(prototype.clone());
        self.wait_for(&|_| prototype.status()).await?;
        let sets = prototype.sets();
        match start.set.as_ref().filter(|set| !sets.contains(set)) {
            Some(set) => {
                Err(format!("there is no data set `{set}`{}", did_you_mean(set, sets.iter().map(String::as_str)))
                    .into())
            }
            None => Ok(()),
        }
    }

    async fn open_document(&mut self, start: &Start) -> Result<()> {
        let (Some(path), None) = (&start.document, &start.set) else {
            return Err(String::from("without a footlight.json, a scenario needs a `document` and has no `set`").into());
        };
        self.runtime.set_target(start.target.unwrap_or(Target::OF_PROJECTS));
        for (name, data) in &start.models {
            self.runtime.create_model(name, data.clone().into())?;
        }
        let fonts = match &start.fonts {
            Some(fonts) => Vec::from_iter(fonts.iter().map(|&Font { file, fallback }| (file.to_string(), fallback))),
            None => Vec::from_iter(substitute_files().map(|file| (file, false))),
        };
        for (file, fallback) in fonts {
            let load = self.runtime.load_font(&file, fallback)?;
            self.wait_for(&|runtime| runtime.font_status(load)).await?;
        }
        let document = self.runtime.load(path)?;
        self.subject = Subject::Document(document);
        self.show_once_loaded(document).await
    }

    /// Starts again from the markup. A project keeps its data.
    pub async fn reload(&mut self) -> Result<()> {
        match self.subject.clone() {
            Subject::Nothing => Ok(()),
            Subject::Document(document) => {
                self.runtime.reload(document)?;
                self.show_once_loaded(document).await
            }
            Subject::Project(prototype) => {
                prototype.show(&mut self.runtime, self.scenario.start.document())?;
                self.wait_for(&|_| prototype.status()).await
            }
        }
    }

    async fn show_once_loaded(&mut self, document: DocumentId) -> Result<()> {
        self.wait_for(&|runtime| runtime.load_status(document)).await?;
        Ok(self.runtime.show(document)?)
    }

    pub fn check_language(&self, language: &str) -> Result<()> {
        let known = Vec::from_iter(self.runtime.languages());
        if known.iter().any(|each| each.eq_ignore_ascii_case(language)) {
            return Ok(());
        }
        Err(format!("there are no translations into `{language}`; the project has {known:?}").into())
    }
}

impl Start {
    /// For `""`, a prototype shows its entry.
    fn document(&self) -> &str {
        self.document.as_deref().unwrap_or_default()
    }

    /// Whether the root is a cooked package, or there are settings at or above the document.
    fn is_in_project(&self, files: &[ProjectPath]) -> bool {
        let document = ProjectPath::new(self.document()).map_or("", |path| path.as_str());
        let governs = |file: &str| {
            file.strip_suffix(Settings::FILE_NAME)
                .is_some_and(|folder| folder.is_empty() || folder.ends_with('/') && document.starts_with(folder))
        };
        files.iter().any(|file| file.as_str() == Manifest::FILE_NAME || governs(file.as_str()))
    }

    fn amend(&self, settings: &mut Settings) {
        settings.target = self.target.unwrap_or(settings.target);
        settings.fonts = self.fonts.clone().or(settings.fonts.take());
        settings.language = self.language.clone().or(settings.language.take());
        settings.scale = settings.scale.filter(|_| self.dp_ratio.is_none());
        let set = settings.sets.iter().find(|(name, _)| Some(name) == self.set.as_ref());
        settings.models.extend(set.iter().flat_map(|(_, models)| models.clone()));
        settings.models.extend(self.models.iter().map(|(name, data)| (name.clone(), Data::Inline(data.clone()))));
    }
}
