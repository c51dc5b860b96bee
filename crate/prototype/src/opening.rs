//! From a path to a picture: find the settings, fetch what they name, show the documents. No step waits.
//!
//! A changed file goes through the same steps, but leaves the documents that show in their places.

use std::rc::Rc;
use std::task::{Poll, ready};

use footlight::project::{Manifest, Roots};
use footlight::{Diagnostic, Dialect, Error, FileError, Location, ProjectPath, Result, Runtime};

use crate::flows::{fill_in_arguments, is_document};
use crate::session::Session;
use crate::stage::Arrival;
use crate::stand_ins::{self, is_asset};
use crate::{Amendment, Settings, fonts};

enum Step {
    Settings,
    /// Data and translations.
    Files,
    /// What the runtime does about changed files.
    Edits,
    /// The file to show, which may need a document made for it.
    Subject,
    Documents,
    Over,
}

pub(crate) struct Opening {
    step: Step,
    /// The path that was opened.
    opened: ProjectPath,
    /// What is yet to be shown: a file, or for `NONE` the entry.
    wanted: Option<ProjectPath>,
    /// What was last asked for.
    subject: ProjectPath,
    /// Sorted by name.
    pub files: Option<Rc<[ProjectPath]>>,
    /// The first thing that went wrong since the last request.
    failure: Option<Error>,
    /// Whether the settings have ever been read without a fault.
    has_settings: bool,
    package_entry: Option<ProjectPath>,
    /// Whether the dp ratio follows the settings' `scale`.
    pub scales: bool,
    pub amendment: Option<Amendment>,
    /// The roots that were found for the documents shown before these.
    earlier_roots: Vec<&'static str>,
}

fn is_settings(path: ProjectPath) -> bool {
    path.file_name() == Settings::FILE_NAME || path.file_name().ends_with(".footlight.json")
}

fn is_file(path: ProjectPath) -> bool {
    is_document(path.as_str()) || is_asset(path)
}

/// A folder as the start of a path.
fn prefix(path: ProjectPath, folder: &str) -> &'static str {
    path.as_str().get(..=folder.len()).filter(|_| !folder.is_empty()).unwrap_or_default()
}

pub(crate) fn unreadable(file: ProjectPath, settings: &Settings, cause: &FileError) -> Diagnostic {
    let named = settings.named_files().into_iter().find(|(other, _)| *other == file);
    let location = named.map_or(Location::of_file(file), |(_, location)| location);
    Diagnostic::error("unreadable-file", location, format!("can't read `{file}`: {cause}"))
}

impl Opening {
    pub fn new(opened: ProjectPath, files: Option<Vec<ProjectPath>>) -> Self {
        let subject = if is_file(opened) && !is_settings(opened) { opened } else { ProjectPath::NONE };
        let (failure, has_settings, package_entry, earlier_roots) = Default::default();
        let (step, wanted, scales) = (Step::Settings, Some(subject), true);
        let mut opening = Self {
            step,
            opened,
            wanted,
            subject,
            files: None,
            failure,
            has_settings,
            package_entry,
            scales,
            amendment: None,
            earlier_roots,
        };
        files.into_iter().for_each(|files| opening.set_files(files));
        opening
    }

    pub fn set_files(&mut self, mut files: Vec<ProjectPath>) {
        files.sort_by_key(|file| file.as_str());
        files.dedup();
        self.files = Some(files.into());
    }

    pub fn status(&self) -> Poll<Result<()>> {
        if matches!(self.step, Step::Over) {
            Poll::Ready(self.failure.clone().map_or(Ok(()), Err))
        } else {
            Poll::Pending
        }
    }

    pub fn show(&mut self, path: ProjectPath) {
        (self.wanted, self.subject) = (Some(path), path);
        if matches!(self.step, Step::Documents | Step::Over) {
            (self.step, self.failure) = (if self.has_settings { Step::Subject } else { Step::Settings }, None);
        }
    }

    /// Reads again all that the runtime does not follow by itself.
    pub fn review(&mut self) {
        if self.failure.take().is_some() && !self.has_settings {
            self.wanted = Some(self.subject);
        }
        self.step = Step::Settings;
    }

    pub fn close(&mut self) {
        (self.step, self.failure) = (Step::Over, Some(Error::InvalidArgument("the prototype has been closed")));
    }

    /// The folder that was opened, as the start of a path.
    fn folder(&self) -> String {
        let folder = if is_file(self.opened) { self.opened.folder() } else { self.opened.as_str() };
        if folder.is_empty() { String::new() } else { format!("{folder}/") }
    }

    /// The settings that were opened, or else those that may lie at or above what was, the nearest first.
    fn settings_paths(&self) -> Vec<ProjectPath> {
        if is_settings(self.opened) {
            return vec![self.opened];
        }
        let folder = self.folder();
        let folders = folder.rmatch_indices('/').map(|(end, _)| &folder[..=end]).chain([""]);
        let paths = folders.filter_map(|folder| ProjectPath::new(&[folder, Settings::FILE_NAME].concat()).ok());
        paths.filter(|path| self.files.as_ref().is_none_or(|files| files.contains(path))).collect()
    }
}

impl Session {
    /// Goes as far as the files that have arrived allow.
    pub(crate) fn advance_opening(&mut self, ui: &mut Runtime) {
        loop {
            let next = match self.opening.step {
                Step::Settings => self.read_settings(ui),
                Step::Files => self.read_files(ui),
                Step::Edits => self.follow_edits(ui),
                Step::Subject => self.show_subject(ui),
                Step::Documents => self.advance_stage(ui).map_ok(|()| Step::Over),
                Step::Over => return drop(self.advance_stage(ui)),
            };
            let Poll::Ready(next) = next else { return };
            self.opening.step = next.unwrap_or_else(|failure| {
                self.opening.failure.get_or_insert(failure);
                Step::Over
            });
            self.revision += 1;
        }
    }

    fn read_settings(&mut self, ui: &mut Runtime) -> Poll<Result<Step>> {
        ui.roots_mut().files.clone_from(&self.opening.files);
        let manifest = ProjectPath::new(Manifest::FILE_NAME).ok().filter(|&path| ui.roots().lists(path));
        // The roots come from these files, and so can't hide them.
        let overlays = std::mem::take(&mut ui.roots_mut().overlays);
        let manifest = manifest.map(|path| ui.read_file(path));
        let contents: Vec<_> =
            self.opening.settings_paths().into_iter().map(|path| (path, ui.read_file(path))).collect();
        ui.roots_mut().overlays = overlays;
        if let Some(manifest) = manifest {
            self.opening.package_entry =
                ready!(manifest).and_then(|bytes| Manifest::parse(&bytes)).unwrap_or_default().entry;
        }
        let mut read = Ok(Settings::default());
        for (path, content) in contents {
            read = match ready!(content) {
                Ok(bytes) => ui.check_text(path, &bytes).and_then(|()| Settings::parse(path, &bytes)),
                // Servers have many ways to say that a file which was merely guessed at is not there.
                Err(_) if self.opening.files.is_none() && path != self.opening.opened => continue,
                Err(cause) => Err(unreadable(path, &self.settings, &cause)),
            };
            break;
        }
        match read.inspect_err(|fault| ui.report(fault.clone())) {
            Ok(settings) => self.adopt(ui, settings),
            // The last good settings go on holding.
            Err(fault) if self.opening.has_settings => self.opening.failure = Some(fault.into()),
            Err(fault) => return Poll::Ready(Err(fault.into())),
        }
        Poll::Ready(Ok(Step::Files))
    }

    /// Tells the runtime what `settings` say, and asks for every file that is known to be needed.
    fn adopt(&mut self, ui: &mut Runtime, mut settings: Settings) {
        self.opening.amendment.iter().for_each(|amend| amend(&mut settings));
        let (old, new) = (std::mem::replace(&mut self.settings, Rc::new(settings)), self.settings.clone());
        self.opening.has_settings = true;
        let Roots { base, overlays, .. } = ui.roots_mut();
        *base = prefix(new.base(), new.base().folder());
        // A root is made a folder by naming a file in it.
        let as_folder =
            |root: &ProjectPath| ProjectPath::new(&format!("{root}/_")).map(|file| prefix(file, root.as_str()));
        *overlays = new.roots.iter().filter_map(|root| as_folder(root).ok()).collect();
        ui.set_dialect(Dialect {
            fractional_alpha: new.fractional_alpha.unwrap_or(Dialect::from(new.target).fractional_alpha),
            properties: new.properties.clone(),
            decorators: new.decorators.clone(),
            transforms: new.transforms.iter().map(|(name, _)| name.clone()).collect(),
            target: new.target,
        });
        self.scale(ui);
        self.fonts =
            new.fonts.clone().unwrap_or_else(|| fonts::find(self.opening.files.as_deref().unwrap_or_default()));
        fonts::load(ui, &self.fonts);
        for (name, text) in new.transforms.iter().filter(|each| !old.transforms.contains(each)).cloned() {
            self.data.inventor.borrow_mut().transforms.retain(|own| own.as_str() != name);
            ui.set_transform(&name, move |arguments| fill_in_arguments(&text, arguments));
        }
        for (language, file) in new.translations.iter().filter(|each| !old.translations.contains(each)) {
            ui.load_translations(language, file.as_str()).ok();
        }
        if let Some(language) = new.language.as_ref().filter(|_| new.language != old.language) {
            ui.set_language(language).ok();
        }
        if new.entry != old.entry && self.opening.subject == ProjectPath::NONE && !self.is_showing(&new.entry) {
            self.opening.wanted = Some(ProjectPath::NONE);
        }
        let first =
            self.opening.wanted.map(|wanted| if wanted == ProjectPath::NONE { self.entry() } else { vec![wanted] });
        first.into_iter().flatten().for_each(|document| drop(ui.read_file(document)));
    }

    fn is_showing(&self, documents: &[ProjectPath]) -> bool {
        documents.iter().all(|&path| self.stage.find(path).is_some())
    }

    pub(crate) fn scale(&self, ui: &mut Runtime) {
        ui.set_design(self.settings.scale.filter(|_| self.opening.scales)).ok();
    }

    fn read_files(&mut self, ui: &mut Runtime) -> Poll<Result<Step>> {
        let is_pending = |(_, file): &(String, ProjectPath)| ui.translations_status(file.as_str()).is_pending();
        let awaits_tables = self.settings.translations.iter().any(is_pending);
        ready!(self.data.read(ui, &self.settings));
        if awaits_tables {
            return Poll::Pending;
        }
        self.want_motions(ui);
        Poll::Ready(Ok(Step::Edits))
    }

    fn follow_edits(&mut self, ui: &mut Runtime) -> Poll<Result<Step>> {
        ready!(ui.edit_outcome());
        ready!(self.restage(ui));
        if self.stage.layers.is_empty() && !self.stage.is_loading() {
            self.opening.wanted = Some(self.opening.subject);
        }
        Poll::Ready(Ok(if self.opening.wanted.is_some() { Step::Subject } else { Step::Documents }))
    }

    /// Starts afresh: what was stood in for other documents may not suit these.
    fn show_subject(&mut self, ui: &mut Runtime) -> Poll<Result<Step>> {
        let documents = match self.opening.subject {
            path if path == ProjectPath::NONE => self.entry(),
            path if is_document(path.as_str()) => vec![path],
            path => {
                let directed =
                    self.documents().into_iter().find(|&document| self.motion_of(ui, document) == Some(path));
                vec![ready!(
                    directed.map_or_else(|| stand_ins::specimen(ui, path), |document| Poll::Ready(Ok(document)))
                )?]
            }
        };
        self.opening.wanted = None;
        let Some(&front) = documents.last() else {
            let message = "no .rml or .hui documents were found; name one, or give footlight.json an \"entry\"";
            return Poll::Ready(Err(Diagnostic::error(
                "unreadable-file",
                Location::of_file(self.opening.opened),
                message,
            )
            .into()));
        };
        self.runs.clear();
        self.stage.stop_loading(ui);
        self.stage.remove(ui, &|_, _| true);
        self.data.inventor.start_afresh(ui);
        self.opening.earlier_roots = self.found_roots(ui);
        ui.roots_mut().near = front;
        ui.roots_mut().found.clear();
        ui.forget_diagnostics();
        ui.forget_substitutions();
        for &path in &documents {
            self.bring(ui, path, if path == front { Arrival::Push } else { Arrival::Beside }, String::new())?;
        }
        Poll::Ready(Ok(Step::Documents))
    }

    /// The roots that were found for any document so far, and that the settings lack.
    pub(crate) fn found_roots(&self, ui: &Runtime) -> Vec<&'static str> {
        let mut roots = Vec::new();
        for root in self.opening.earlier_roots.iter().chain(ui.roots().found.iter().map(|(root, _)| root)) {
            if !roots.contains(root) && !ui.roots().overlays.contains(root) {
                roots.push(*root);
            }
        }
        roots
    }

    /// The documents to start with, from back to front.
    pub(crate) fn entry(&self) -> Vec<ProjectPath> {
        match self.opening.package_entry {
            Some(entry) if self.settings.entry.last() != Some(&entry) => vec![entry],
            _ if self.settings.entry.is_empty() => {
                let (folder, mut documents) = (self.opening.folder(), self.documents());
                documents.retain(|document| document.as_str().starts_with(&folder));
                stand_ins::likely_entry(&documents).into_iter().collect()
            }
            _ => self.settings.entry.clone(),
        }
    }

    /// Every document but those that a `.hui` stands for.
    pub(crate) fn documents(&self) -> Vec<ProjectPath> {
        let named =
            || self.settings.named_files().into_iter().map(|(file, _)| file).chain([self.opening.opened]).collect();
        let mut documents: Vec<_> = self.opening.files.as_deref().map_or_else(named, Vec::from);
        documents.retain(|file| is_document(file.as_str()));
        documents.sort_by_key(|file| file.as_str());
        // A `.hui` sorts before the `.rml` that it generated.
        documents.dedup_by_key(|file| file.as_str().rsplit_once('.').map(|(stem, _)| stem));
        documents
    }
}
