//! The parts of a runtime. Each module of this crate owns one of them, and adds the methods that concern it.

use footlight_dom::NodeId;
use footlight_project::Diagnostic;

use crate::assets::Assets;
use crate::documents::Documents;
use crate::editing::Edits;
use crate::events::{Agenda, Listeners, Released};
use crate::forms::Forms;
use crate::frame::Frames;
use crate::interaction::Interaction;
use crate::settings::Settings;
use crate::text::Languages;
use crate::view::View;
use crate::{ElementId, Result};

/// A user interface: its documents, their input and their picture.
pub struct Runtime {
    pub(crate) settings: Settings,
    pub(crate) assets: Assets,
    pub(crate) documents: Documents,
    pub(crate) edits: Edits,
    pub(crate) view: View,
    pub(crate) frames: Frames,
    pub(crate) interaction: Interaction,
    pub(crate) forms: Forms,
    pub(crate) languages: Languages,
    #[cfg(feature = "immediate")]
    pub(crate) windows: crate::immediate::Windows,
    #[cfg(feature = "inspect")]
    pub(crate) transport: Option<Box<crate::transport::Transport>>,
    pub(crate) listeners: Listeners,
    pub(crate) agenda: Agenda,
    pub(crate) released: Released,
    pub(crate) attendance: crate::standing_in::Attendance,
}

impl Default for Runtime {
    fn default() -> Self {
        Self::new()
    }
}

impl Runtime {
    /// A runtime of 1280 by 720 pixels at a dp ratio of 1, with no fonts, no theme and no documents.
    pub fn new() -> Self {
        let (settings, assets, documents, frames, interaction, listeners, agenda, released) = Default::default();
        let view = View::new();
        let mut runtime = Self {
            edits: Edits::default(),
            #[cfg(feature = "inspect")]
            transport: None,
            forms: Forms::default(),
            languages: Languages::default(),
            #[cfg(feature = "immediate")]
            windows: Default::default(),
            settings,
            assets,
            documents,
            view,
            frames,
            interaction,
            listeners,
            agenda,
            released,
            attendance: Default::default(),
        };
        runtime.apply_media();
        runtime
    }

    /// The problems found since the last call, oldest first. Each is reported once, and again after a reload.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.view.dom.take_missing_translations().into_iter().for_each(|each| self.view.diagnostics.report(each));
        let mut taken = self.view.diagnostics.take();
        taken.iter_mut().for_each(|diagnostic| diagnostic.location = self.located(diagnostic.location));
        taken
    }

    /// The node of an element that still exists.
    pub(crate) fn node(&self, element: ElementId) -> Result<NodeId> {
        self.view.dom.node(element.0)?;
        Ok(element.0)
    }

    /// Brings styles up to date, and with them the order of documents.
    pub(crate) fn restyle(&mut self) {
        self.view.restyle();
        self.announce_model_changes();
        self.view.stack(&self.documents);
    }

    /// Brings boxes up to date.
    pub(crate) fn lay_out(&mut self) {
        self.view.restyle();
        self.follow_focus();
        self.view.lay_out();
        if self.view.take_removals() {
            self.listeners.sweep(&self.view.dom);
            self.interaction.rules.sweep(&self.view.dom);
        }
    }

    /// Brings the picture up to date, which hit tests use too.
    pub(crate) fn refresh(&mut self) {
        self.lay_out();
        self.view.stack(&self.documents);
        if self.view.paint() {
            self.interaction.notice_movement();
        }
        #[cfg(feature = "immediate")]
        self.paint_windows();
        self.view.notice_shortfalls();
    }
}
