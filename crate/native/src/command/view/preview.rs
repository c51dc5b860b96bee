//! A project in a runtime of its own, kept in step with the disk. A reload that fails changes nothing.

use std::path::PathBuf;
use std::task::Poll;

use footlight::{Key, ProjectPath, Runtime};
use footlight_prototype::{Happening, Prototype, WithHostFonts};

use super::Result;
use super::project::Project;

pub struct Preview {
    pub ui: Runtime,
    pub project: Project,
    prototype: Prototype,
    /// What was asked to be shown, or nothing for the project's entry.
    path: String,
    /// What the next reload reads again. `None` is everything, in a new runtime.
    changed: Option<Vec<ProjectPath>>,
}

impl Preview {
    pub fn open(project: Project, path: String) -> Result<Self> {
        let mut ui = Runtime::new();
        ui.set_source(WithHostFonts(project.clone()));
        ui.set_statistics_key(Some(Key::Function(3)));
        let prototype = Prototype::open(&mut ui, &path, None)?;
        if let Poll::Ready(Err(failure)) = prototype.status() {
            return Err(failure.into());
        }
        prototype.notes(&mut ui).iter().for_each(|note| eprintln!("note: {}", note.message));
        Ok(Self { ui, project, prototype, path, changed: Some(Vec::new()) })
    }

    pub fn title(&self) -> String {
        let front = self.prototype.shown(&self.ui).pop();
        front.map_or_else(|| "Footlight".into(), |(path, _)| format!("{path} - Footlight"))
    }

    /// Takes note of changed files, and says whether they call for a [`reload`](Self::reload).
    pub fn notice(&mut self, changed: &[PathBuf]) -> bool {
        let wanted: Vec<_> = changed.iter().flat_map(|path| self.project.affected_by(path)).collect();
        self.changed.iter_mut().for_each(|changed| changed.extend(&wanted));
        !wanted.is_empty()
    }

    /// The next [`reload`](Self::reload) keeps nothing.
    pub fn discard(&mut self) {
        self.changed = None;
    }

    pub fn reload(&mut self) {
        match self.try_reload() {
            Ok(()) => eprintln!("reloaded"),
            Err(error) => eprintln!("not reloaded: {error}"),
        }
    }

    fn try_reload(&mut self) -> Result {
        if let Some(changed) = self.changed.replace(Vec::new()) {
            self.prototype.files_changed(&mut self.ui, &changed, None)?;
            return match (self.prototype.status(), self.ui.edit_outcome()) {
                (Poll::Ready(Err(failure)), _) => Err(failure.into()),
                (_, Poll::Ready(outcome)) if let Some(fault) = outcome.refused.first() => Err(fault.clone().into()),
                _ => Ok(()),
            };
        }
        let mut fresh = Self::open(self.project.clone(), self.path.clone())?;
        fresh.ui.show_statistics(self.ui.shows_statistics());
        *self = fresh;
        Ok(())
    }

    /// Prints the diagnostics, and the calls that the game would have answered.
    pub fn print_messages(&mut self) {
        self.ui.take_diagnostics().iter().for_each(|diagnostic| eprintln!("{diagnostic}"));
        for happening in self.prototype.take_happenings() {
            if let Happening::Call { text, location, handled: false } = happening {
                eprintln!("{location}: call: {text}");
            }
        }
    }
}
