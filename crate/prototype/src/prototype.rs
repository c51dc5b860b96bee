//! The public face of an open project.

use std::cell::Ref;
use std::rc::Rc;
use std::task::Poll;

use footlight::{Callback, DocumentId, Error, ProjectPath, Result, Runtime};

use crate::opening::Opening;
use crate::session::{Session, Shared};
use crate::settings::Findings;
use crate::{Happening, Note, Settings, Toggle, player, stand_ins};

/// A project that is open in a runtime. Clones are handles to the same one.
///
/// Give each call the runtime that it was opened in. From a Rust handler whose event the prototype itself has caused,
/// calls that change it are refused, and those that read give nothing.
#[derive(Clone)]
pub struct Prototype(Rc<Shared>);

/// Changes settings each time that they have been read. Of two entries for one model, the later is laid over the earlier.
pub type Amendment = Rc<dyn Fn(&mut Settings)>;

fn path_or_root(path: &str) -> Result<ProjectPath> {
    Ok(if matches!(path, "" | "." | "./") { ProjectPath::NONE } else { ProjectPath::new(path)? })
}

impl Prototype {
    /// Starts to open a folder (`""` is the root), a `footlight.json`, a document, or a picture, Lottie, UiMotion or font
    /// file. A runtime holds one prototype at a time: [`close`](Self::close) any other first.
    ///
    /// `files` lists the project; with `None` the runtime's source is asked. Without any list, nothing can be found
    /// that is not named. With a source all is over on return. Either way, [`status`](Self::status) says how it went.
    pub fn open(ui: &mut Runtime, path: &str, files: Option<Vec<ProjectPath>>) -> Result<Self> {
        Self::open_amended(ui, path, files, None)
    }

    /// As [`open`](Self::open), with settings that differ from the project's own.
    pub fn open_amended(
        ui: &mut Runtime,
        path: &str,
        files: Option<Vec<ProjectPath>>,
        amendment: Option<Amendment>,
    ) -> Result<Self> {
        let mut opening = Opening::new(path_or_root(path)?, files.or_else(|| ui.list_files()));
        opening.amendment = amendment;
        let shared = Shared::start(ui, opening);
        shared.take_turn(ui);
        Ok(Self(shared))
    }

    fn session(&self) -> Option<Ref<'_, Session>> {
        self.0.session.try_borrow().ok()
    }

    fn read<T: Default>(&self, look: impl FnOnce(&Session) -> T) -> T {
        self.session().map(|session| look(&session)).unwrap_or_default()
    }

    fn change(&self, ui: &mut Runtime, act: &mut dyn FnMut(&mut Session, &mut Runtime) -> Result<()>) -> Result<()> {
        let busy =
            |_| Error::InvalidArgument("the prototype can't be changed from a handler of an event that it caused");
        let mut session = self.0.session.try_borrow_mut().map_err(busy)?;
        if session.listeners.is_empty() {
            return Err(Error::InvalidArgument("the prototype has been closed"));
        }
        session.revision += 1;
        let result = act(&mut session, ui);
        drop(session);
        self.0.take_turn(ui);
        result
    }

    /// How the latest [`open`](Self::open), [`show`](Self::show) or [`files_changed`](Self::files_changed) stands.
    pub fn status(&self) -> Poll<Result<()>> {
        self.session().map_or(Poll::Pending, |session| session.opening.status())
    }

    /// A number that rises whenever anything that these calls give may have changed, other than the data of models.
    pub fn revision(&self) -> u32 {
        self.read(|session| session.revision)
    }

    /// The last good settings.
    pub fn settings(&self) -> Rc<Settings> {
        self.read(|session| session.settings.clone())
    }

    /// Every document of the project, or without a list those that are named, in alphabetical order.
    pub fn documents(&self) -> Vec<ProjectPath> {
        self.read(Session::documents)
    }

    /// The project's font files that are loaded.
    pub fn fonts(&self) -> Vec<ProjectPath> {
        self.read(|session| session.fonts.iter().map(|font| font.file).collect())
    }

    /// Starts afresh with one document or other file, or for `""` with the entry. Data that was given or edited stays.
    pub fn show(&self, ui: &mut Runtime, path: &str) -> Result<()> {
        self.change(ui, &mut |session, _| path_or_root(path).map(|path| session.opening.show(path)))
    }

    /// The documents that show, from back to front.
    pub fn shown(&self, ui: &Runtime) -> Vec<(ProjectPath, DocumentId)> {
        self.read(|session| session.stage.shown(ui))
    }

    /// What has been stood in for the documents that are open.
    pub fn notes(&self, ui: &mut Runtime) -> Vec<Note> {
        self.read(|session| stand_ins::notes(session, ui))
    }

    /// The classes that the sheets of the documents in sight test, and that their markup leaves to the game.
    pub fn toggles(&self, ui: &Runtime) -> Vec<Toggle> {
        self.read(|session| {
            session.stage.shown(ui).iter().flat_map(|&(_, id)| session.classes.toggles(ui, id)).collect()
        })
    }

    /// Sets or removes a class on all that `selector` matches in a document, also whenever that is shown again.
    pub fn set_class(
        &self,
        ui: &mut Runtime,
        document: DocumentId,
        selector: &str,
        class: &str,
        on: bool,
    ) -> Result<()> {
        self.change(ui, &mut |session, ui| session.classes.choose(ui, document, selector, class, on))
    }

    /// The names of the models that were given or invented. Read and edit them through the runtime.
    pub fn models(&self) -> Vec<String> {
        self.read(|session| session.data.model_names())
    }

    /// The names of the data sets.
    pub fn sets(&self) -> Vec<String> {
        self.read(|session| session.data.set_names())
    }

    /// The data set in use, or `""`.
    pub fn current_set(&self) -> String {
        self.read(|session| session.data.set.clone())
    }

    /// Puts the models back to their start, and lays a data set over them: none, for `""`.
    pub fn use_set(&self, ui: &mut Runtime, name: &str) -> Result<()> {
        self.change(ui, &mut |session, ui| session.data.use_set(ui, name))
    }

    /// Keeps the models as they are now as a data set, which becomes the one in use.
    pub fn keep_set(&self, ui: &mut Runtime, name: &str) -> Result<()> {
        self.change(ui, &mut |session, ui| session.data.keep_set(ui, name))
    }

    /// With `false`, the settings' `scale` is ignored, so that the runtime's own dp ratio holds.
    pub fn set_scaling(&self, ui: &mut Runtime, scales: bool) -> Result<()> {
        self.change(ui, &mut |session, ui| {
            session.opening.scales = scales;
            session.scale(ui);
            Ok(())
        })
    }

    /// Whether sound is muted.
    pub fn is_muted(&self) -> bool {
        self.read(|session| session.player.muted)
    }

    /// Mutes or unmutes sound.
    pub fn set_muted(&self, ui: &mut Runtime, muted: bool) -> Result<()> {
        self.change(ui, &mut |_, ui| ui.set_model_value(player::MODEL, "muted", muted.into()))
    }

    /// Plays a timeline of the top document, with its sounds and the flows that its cues trigger.
    pub fn play(&self, ui: &mut Runtime, timeline: &str) -> Result<()> {
        self.change(ui, &mut |session, ui| {
            session.play(ui, session.stage.top().ok_or(Error::InvalidArgument("no document shows"))?, timeline)
        })
    }

    /// For a timeline of `document` that the host starts: plays its sounds, and the flows that its cues trigger.
    pub fn cues(&self, document: DocumentId) -> Callback {
        self.session().map_or(Callback::NONE, |session| session.cues(document))
    }

    /// Whether a flow is in a `wait`. One that repeats without end doesn't count.
    pub fn is_waiting(&self) -> bool {
        self.read(|session| session.runs.iter().any(|run| run.alarm().is_some() && !run.repeats()))
    }

    /// Follows files of any kind that have changed, come or gone, and keeps the data and the stacks. `files` lists the
    /// project anew, as for [`open`](Self::open). Settings or data that are now faulty leave the last good ones in use.
    pub fn files_changed(
        &self,
        ui: &mut Runtime,
        changed: &[ProjectPath],
        mut files: Option<Vec<ProjectPath>>,
    ) -> Result<()> {
        self.change(ui, &mut |session, ui| {
            let aliases = changed.iter().flat_map(|&file| ui.roots().aliases(file));
            let changed: Vec<_> = aliases.chain(changed.iter().copied()).collect();
            files.take().or_else(|| ui.list_files()).into_iter().for_each(|files| session.opening.set_files(files));
            ui.roots_mut().files.clone_from(&session.opening.files);
            // A rebuilt document rolls its timeline back, which would strand a flow that has asked for a screen.
            if changed.iter().any(|file| file.has_extension("rml") || file.has_extension("hui")) {
                session.stage.shown(ui).into_iter().for_each(|(_, document)| _ = ui.skip_transition(document));
            }
            ui.files_changed(&changed.iter().map(|file| file.as_str()).collect::<Vec<_>>())?;
            let own: Vec<_> = session.settings.data_files().collect();
            let is_own = |file: &&ProjectPath| own.contains(file) || file.file_name().ends_with(Settings::FILE_NAME);
            changed.iter().filter(is_own).for_each(|&file| ui.forget_file(file));
            ui.forget_diagnostics();
            session.opening.review();
            Ok(())
        })
    }

    /// What has happened since the last call, oldest first.
    pub fn take_happenings(&self) -> Vec<Happening> {
        self.0.session.try_borrow_mut().map(|mut session| session.happenings.drain(..).collect()).unwrap_or_default()
    }

    /// The text of a `footlight.json`: the settings as they were written, with what has been found, invented and chosen.
    pub fn to_json(&self, ui: &Runtime) -> String {
        self.read(|session| {
            session.settings.to_json(&Findings {
                roots: &session.found_roots(ui),
                entry: session.entry().last().copied(),
                fonts: &session.fonts,
                models: session.data.to_save(ui),
                sets: &session.data.kept,
                classes: &session.classes.chosen,
            })
        })
    }

    /// The path and new text of each model's own data file that lacks what was invented or edited.
    pub fn data_to_json(&self, ui: &mut Runtime) -> Vec<(ProjectPath, String)> {
        self.read(|session| session.data.files_to_save(ui, &session.settings))
    }

    /// Unloads its documents, removes its models and stops listening. Fonts and translations stay in the runtime.
    pub fn close(&self, ui: &mut Runtime) -> Result<()> {
        self.change(ui, &mut |session, ui| {
            ui.set_attendant(None);
            ui.set_surveyor(None);
            session.listeners.drain(..).for_each(|listener| ui.remove_listener(listener));
            session.runs.clear();
            session.stage.stop_loading(ui);
            session.stage.remove(ui, &|_, _| true);
            for model in session.data.model_names().iter().map(String::as_str).chain([player::MODEL]) {
                ui.remove_model_value(model, "").ok();
            }
            session.settings.data_files().chain(session.settings.path).for_each(|file| ui.forget_file(file));
            session.opening.close();
            *ui.roots_mut() = Default::default();
            ui.set_design(None)
        })
    }
}
