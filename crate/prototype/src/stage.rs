//! The documents that a prototype shows: a stack of them, and those beside it.
//!
//! A document changes nothing on the stage until it has loaded, so the old picture stays meanwhile, and after a failure.

use std::task::{Poll, ready};

use footlight::{
    Callback, Diagnostic, DocumentId, ElementId, Error, Interactivity, MotionId, ProjectPath, Result, Runtime,
    ScreenOptions,
};

use crate::flows::{Occasion, switches};
use crate::session::Session;
use crate::{HOST_FOLDER, Screen};

/// The most documents on the stage.
const MAX_DOCUMENTS: usize = 64;
/// For a director that only cuts from screen to screen.
const NO_MOTION: &str = r#"{"format": "UiMotion", "version": 1, "timelines": {"none": {"duration": 0}}}"#;

/// How a document takes its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    Beside,
    Push,
    /// As `Push`, but what is under it still shows.
    Modal,
    Replace,
    /// In place of the whole stack.
    Reset,
}

pub(crate) struct Layer {
    pub path: ProjectPath,
    pub document: DocumentId,
    arrival: Arrival,
    /// What its director has been given.
    direction: Option<(Option<ProjectPath>, Vec<String>)>,
    /// The motion file that is on its way.
    motion: Option<(ProjectPath, Result<MotionId>)>,
    /// The screen that flows were last told of, while they know that the document is on top.
    entered: Option<Option<String>>,
}

#[derive(Default)]
pub(crate) struct Stage {
    /// The last to arrive is last.
    pub layers: Vec<Layer>,
    /// They take their places in order. Each has the timeline that it then plays.
    loading: Vec<(Layer, String)>,
}

impl Stage {
    fn stack(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.arrival != Arrival::Beside)
    }

    pub fn top(&self) -> Option<DocumentId> {
        self.stack().next_back().map(|layer| layer.document)
    }

    pub fn depth(&self) -> usize {
        self.stack().count()
    }

    pub fn is_beside(&self, document: DocumentId) -> bool {
        self.layers.iter().any(|layer| layer.document == document && layer.arrival == Arrival::Beside)
    }

    pub fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    pub fn find(&self, path: ProjectPath) -> Option<DocumentId> {
        self.layers.iter().find(|layer| layer.path == path).map(|layer| layer.document)
    }

    pub fn with_screen(&self, name: &str) -> Option<DocumentId> {
        let has_it =
            |layer: &&Layer| layer.direction.iter().flat_map(|(_, screens)| screens).any(|screen| screen == name);
        self.layers.iter().rfind(has_it).map(|layer| layer.document)
    }

    /// From back to front.
    pub fn shown(&self, ui: &Runtime) -> Vec<(ProjectPath, DocumentId)> {
        let visible = ui.documents().into_iter().filter(|&document| ui.is_visible(document) == Ok(true));
        visible
            .filter_map(|id| self.layers.iter().find(|layer| layer.document == id).map(|layer| (layer.path, id)))
            .collect()
    }

    pub fn close(&mut self, ui: &mut Runtime, document: DocumentId) {
        self.remove(ui, &|_, layer| layer.document == document);
        self.arrange(ui);
    }

    pub fn stop_loading(&mut self, ui: &mut Runtime) {
        self.loading.drain(..).for_each(|(layer, _)| _ = ui.unload(layer.document));
    }

    /// Takes away the layers for which `goes` holds, by their index.
    pub fn remove(&mut self, ui: &mut Runtime, goes: &dyn Fn(usize, &Layer) -> bool) {
        for index in (0..self.layers.len()).rev() {
            if goes(index, &self.layers[index]) {
                let document = self.layers.remove(index).document;
                // An unload waits for the handler that is running.
                ui.hide(document).and_then(|()| ui.unload(document)).ok();
            }
        }
    }

    /// Shows the top of the stack and what its modals cover. Only the top takes input.
    fn arrange(&self, ui: &mut Runtime) {
        let lowest = self.layers.iter().rposition(|layer| !matches!(layer.arrival, Arrival::Beside | Arrival::Modal));
        for (index, &Layer { document, arrival, .. }) in self.layers.iter().enumerate() {
            let is_covered = arrival != Arrival::Beside && Some(document) != self.top();
            let interactivity = if is_covered { Interactivity::InertSubtree } else { Interactivity::Interactive };
            ui.body(document).and_then(|body| ui.set_interactivity(body, interactivity)).ok();
            match (arrival == Arrival::Beside || Some(index) >= lowest, ui.is_visible(document) == Ok(true)) {
                (true, false) => _ = ui.show(document),
                (false, true) => _ = ui.hide(document),
                _ => {}
            }
        }
        // A document that was covered had lost the focus, and keys with it.
        let focused = ui.focused().and_then(|element| ui.document_of(element).ok());
        if let Some(top) = self.top().filter(|&top| focused.is_none_or(|own| own != top && !self.is_beside(own))) {
            ui.show(top).ok();
        }
    }

    /// What has come to the top since this was last asked. Allocates nothing if that is nothing.
    pub fn take_as_entered(&mut self, ui: &Runtime) -> Vec<Occasion> {
        let (top, mut occasions) = (self.top(), Vec::new());
        for layer in self.layers.iter_mut().filter(|_| self.loading.is_empty()) {
            let (document, screen) = (layer.document, ui.top_screen(layer.document));
            if layer.arrival != Arrival::Beside && Some(document) != top {
                layer.entered = None;
            } else if layer.entered.as_ref().map(Option::as_deref) != Some(screen)
                && ui.is_transitioning(document) != Ok(true)
            {
                let was_covered = layer.entered.replace(screen.map(String::from)).is_none();
                occasions.extend(was_covered.then_some(Occasion::Enter(document, None)));
                occasions.extend(screen.map(|screen| Occasion::Enter(document, Some(screen.into()))));
            }
        }
        occasions
    }
}

impl Session {
    /// Starts to load a document, which plays `timeline` once it shows. One that is on the stack is gone back to.
    pub(crate) fn bring(
        &mut self,
        ui: &mut Runtime,
        path: ProjectPath,
        arrival: Arrival,
        timeline: String,
    ) -> Result<()> {
        let present = self.stage.layers.iter().position(|layer| layer.path == path);
        if let Some(present) = present {
            let is_stacked = |layer: &Layer| arrival != Arrival::Beside && layer.arrival != Arrival::Beside;
            let goes = |index, layer: &Layer| {
                is_stacked(layer) && (index > present || index < present && arrival == Arrival::Reset)
            };
            self.stage.remove(ui, &goes);
            self.stage.arrange(ui);
            return Ok(());
        }
        if self.stage.layers.len() + self.stage.loading.len() >= MAX_DOCUMENTS {
            return Err(Error::InvalidArgument("at most 64 documents can be open"));
        }
        let motion = self.motion_of(ui, path).map(|file| (file, ui.load_motion_asset(file.as_str())));
        let document = ui.load(path.as_str())?;
        self.stage.loading.push((Layer { path, document, arrival, direction: None, motion, entered: None }, timeline));
        Ok(())
    }

    pub(crate) fn motion_of(&self, ui: &Runtime, document: ProjectPath) -> Option<ProjectPath> {
        self.settings.motion_of(document, &|file| ui.roots().lists(ui.locate_file(file)))
    }

    /// Puts the documents that have loaded in their places, and gives the first failure.
    pub(crate) fn advance_stage(&mut self, ui: &mut Runtime) -> Poll<Result<()>> {
        let mut outcome = Ok(());
        while let Some((layer, _)) = self.stage.loading.first() {
            ready!(motion_status(ui, layer)).ok();
            let status = ui.load_status(layer.document);
            let (mut layer, timeline) = self.stage.loading.remove(0);
            let Poll::Ready(loaded) = status else {
                // Frames go on while its images arrive, and would lay out every screen that is not hidden by then.
                if layer.direction.is_none() && ui.body(layer.document).is_ok() {
                    self.direct(ui, &mut layer);
                }
                self.stage.loading.insert(0, (layer, timeline));
                return Poll::Pending;
            };
            match loaded {
                Ok(()) => self.place(ui, layer, &timeline),
                Err(_) => _ = ui.unload(layer.document),
            }
            outcome = outcome.and(loaded);
        }
        Poll::Ready(outcome)
    }

    fn place(&mut self, ui: &mut Runtime, mut layer: Layer, timeline: &str) {
        let (document, top) = (layer.document, self.stage.top());
        let arrival = layer.arrival;
        if arrival == Arrival::Replace {
            layer.arrival = self.stage.stack().next_back().map_or(arrival, |old| old.arrival);
        }
        self.stage.remove(ui, &|_, other| match arrival {
            Arrival::Reset => other.arrival != Arrival::Beside,
            Arrival::Replace => Some(other.document) == top,
            _ => false,
        });
        self.direct(ui, &mut layer);
        self.classes.dress(ui, &self.settings, layer.path, document);
        self.stage.layers.push(layer);
        self.stage.arrange(ui);
        if let Some(Err(cause)) = (!timeline.is_empty()).then(|| self.play(ui, document, timeline)) {
            let location = footlight::Location::of_file(self.settings.base());
            ui.report(Diagnostic::warning("flow-failed", location, format!("`{timeline}` can't be played: {cause}")));
        }
        self.revision += 1;
    }

    /// Starts to load each motion file that the documents on the stage should have and lack.
    pub(crate) fn want_motions(&mut self, ui: &mut Runtime) {
        for index in 0..self.stage.layers.len() {
            let wanted = self.motion_of(ui, self.stage.layers[index].path);
            let layer = &mut self.stage.layers[index];
            if layer.motion.as_ref().filter(|_| motion_status(ui, layer) == Poll::Ready(Ok(()))).map(|own| own.0)
                != wanted
            {
                layer.motion = wanted.map(|file| (file, ui.load_motion_asset(file.as_str())));
            }
        }
    }

    /// Brings the documents on the stage in line with changed settings or files.
    pub(crate) fn restage(&mut self, ui: &mut Runtime) -> Poll<()> {
        if self.stage.layers.iter().any(|layer| motion_status(ui, layer).is_pending()) {
            return Poll::Pending;
        }
        let mut layers = std::mem::take(&mut self.stage.layers);
        for layer in &mut layers {
            self.direct(ui, layer);
            self.classes.dress(ui, &self.settings, layer.path, layer.document);
        }
        self.stage.layers = layers;
        self.stage.arrange(ui);
        Poll::Ready(())
    }

    /// Gives a document the director that it should have, unless it has that one. Its stack of screens is kept.
    fn direct(&self, ui: &mut Runtime, layer: &mut Layer) -> Option<()> {
        let screens: Vec<&Screen> = self.settings.screens_of(layer.path).collect();
        let (document, is_sound) = (layer.document, motion_status(ui, layer) == Poll::Ready(Ok(())));
        let motion =
            layer.motion.as_ref().and_then(|(file, id)| Some((*file, *id.as_ref().ok()?))).filter(|_| is_sound);
        let (present, absent): (Vec<_>, Vec<_>) =
            screens.into_iter().partition(|each| ui.element(document, &each.name).is_ok());
        for Screen { name, location, .. } in absent {
            ui.report(Diagnostic::error(
                "invalid-project",
                *location,
                format!("`{}` has no element with the id `{name}`", layer.path),
            ));
        }
        let names = present.iter().map(|screen| screen.name.clone()).collect();
        let direction = Some((motion.map(|(file, _)| file), names)).filter(|_| motion.is_some() || !present.is_empty());
        if direction == layer.direction {
            return None;
        }
        let stack = ui.screen_stack(document).unwrap_or_default();
        ui.shutdown_director(document).ok();
        layer.direction = direction;
        layer.direction.as_ref()?;
        let motion = motion.map(|(_, id)| id).or_else(|| no_motion(ui).ok())?;
        ui.create_director(document, motion).ok()?;
        for &&Screen { ref name, visible, modal, .. } in &present {
            ui.register_screen(document, name, name, ScreenOptions { visible, modal }).ok();
        }
        let mut kept = stack.iter().filter_map(|name| present.iter().find(|screen| screen.name == *name));
        ui.reset_to_screen(document, &kept.next()?.name).ok()?;
        for screen in kept {
            let open = if screen.modal { Runtime::show_modal } else { Runtime::push_screen };
            open(ui, document, &screen.name, "", Callback::NONE).ok();
        }
        None
    }
}

fn motion_status(ui: &Runtime, layer: &Layer) -> Poll<Result<()>> {
    layer.motion.as_ref().map_or(Poll::Ready(Ok(())), |(_, id)| ui.motion_status(id.clone()?))
}

fn no_motion(ui: &mut Runtime) -> Result<MotionId> {
    let path = ProjectPath::new(&format!("{HOST_FOLDER}none.uimotion.json"))?;
    ui.provide_file(path, NO_MOTION.as_bytes());
    ui.load_motion_asset(path.as_str())
}

/// The elements of a document that a selector matches, its body among them.
pub(crate) fn select(ui: &Runtime, document: DocumentId, selector: &str) -> Result<Vec<ElementId>> {
    let body = ui.body(document)?;
    Ok(ui.matches(body, selector)?.then_some(body).into_iter().chain(ui.query_selector_all(body, selector)?).collect())
}

/// Adds, removes and toggles classes as a text such as `open !hidden ~lit` says.
pub(crate) fn switch_classes(ui: &mut Runtime, element: ElementId, text: &str) -> Result<()> {
    switches(text)
        .try_for_each(|(class, on)| ui.set_class(element, class, on.unwrap_or(!ui.has_class(element, class)?)))
}
