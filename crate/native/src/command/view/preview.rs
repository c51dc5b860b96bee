//! One document of a folder in a runtime of its own, kept in step with the disk. A reload that fails changes nothing.

use std::path::{Path, PathBuf};

use footlight::{DocumentId, Error, FileError, Key, ProjectPath, Runtime, Source};

use super::project::{FONTS, Project, has_extension};
use super::{Result, screens};
use crate::DEFAULT_FONTS;

pub struct Preview {
    pub ui: Runtime,
    pub project: Project,
    path: String,
    document: DocumentId,
    /// Whether something changed that a runtime reads only once: a font, an image or a timeline.
    needs_new_runtime: bool,
}

impl Preview {
    pub fn open(project: Project, path: String) -> Result<Self> {
        let mut ui = Runtime::new();
        ui.set_source(project.clone());
        ui.set_statistics_key(Some(Key::Function(3)));
        load_fonts(&mut ui, &project)?;
        let document = ui.load(&path)?;
        ui.show(document)?;

        let motion = Path::new(&path).with_extension("uimotion.json").to_string_lossy().into_owned();
        if project.read(ProjectPath::new(&motion)?) != Err(FileError::NotFound) {
            warn(screens::direct(&mut ui, document, &motion));
        }
        Ok(Self { ui, project, path, document, needs_new_runtime: false })
    }

    pub fn title(&self) -> String {
        format!("{} - Footlight", self.path)
    }

    /// Takes note of changed files, and says whether they call for a [`reload`](Self::reload).
    pub fn notice(&mut self, changed: &[PathBuf]) -> bool {
        let wanted: Vec<_> = changed.iter().filter(|path| self.project.depends_on(path)).collect();
        self.needs_new_runtime |= wanted.iter().any(|path| !has_extension(path, &["rml", "rcss"]));
        !wanted.is_empty()
    }

    /// The next [`reload`](Self::reload) keeps nothing.
    pub fn discard(&mut self) {
        self.needs_new_runtime = true;
    }

    pub fn reload(&mut self) {
        match self.try_reload() {
            Ok(()) => eprintln!("reloaded {}", self.path),
            Err(error) => eprintln!("{} was not reloaded: {error}", self.path),
        }
    }

    /// An edit to markup or styles leaves the user on the screen that they were looking at.
    fn try_reload(&mut self) -> Result {
        if !self.needs_new_runtime {
            let before = screens::list(&self.ui, self.document)?;
            self.ui.reload(self.document)?;
            self.needs_new_runtime = screens::list(&self.ui, self.document)? != before;
        }
        if self.needs_new_runtime {
            let mut fresh = Self::open(self.project.clone(), self.path.clone())?;
            fresh.ui.show_statistics(self.ui.shows_statistics());
            *self = fresh;
        }
        Ok(())
    }
}

/// Every font is also a fallback, so that a glyph found in any of them shows.
fn load_fonts(ui: &mut Runtime, project: &Project) -> footlight::Result<()> {
    project.list(FONTS).iter().for_each(|font| warn(ui.load_font(font, true).map(drop)));
    if ui.font_families().any(|family| family.eq_ignore_ascii_case("Open Sans")) {
        return Ok(());
    }
    DEFAULT_FONTS.iter().try_for_each(|font| ui.add_font(font, false))
}

/// For what the document can show without. A file that failed to load is among the diagnostics already.
fn warn(result: footlight::Result<()>) {
    match result {
        Ok(()) | Err(Error::Load(_)) => {}
        Err(error) => eprintln!("warning: {error}"),
    }
}

pub fn print_diagnostics(ui: &mut Runtime) {
    ui.take_diagnostics().iter().for_each(|diagnostic| eprintln!("{diagnostic}"));
}
