//! A registered screen, and making its `display` agree with its state.

use crate::Stage;

/// How a screen starts out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScreenOptions {
    /// It starts on the stack, Active.
    pub visible: bool,
    /// While on top, it keeps the pointer and the focus inside it.
    pub modal: bool,
}

#[derive(Clone)]
pub(crate) struct Screen {
    pub name: String,
    pub element_id: String,
    pub modal: bool,
    /// The inline `display` that it last had while it showed.
    shown_as: Option<String>,
}

impl Screen {
    pub fn new(name: &str, element_id: &str, modal: bool) -> Self {
        Self { name: name.into(), element_id: element_id.into(), modal, shown_as: None }
    }

    /// Notes the present `display`, so that a screen which a track hides can later be shown as it was.
    pub fn remember_display(&mut self, stage: &dyn Stage) {
        if let Some(inline) = stage.find(&self.element_id).map(|element| stage.inline_display(element))
            && inline.as_deref() != Some("none")
        {
            self.shown_as = inline;
        }
    }

    /// Writes only what differs. A screen shows as it last did, else as its style sheet says, else as a block.
    pub fn display(&mut self, stage: &mut dyn Stage, shown: bool) {
        let Some(element) = stage.find(&self.element_id) else { return };
        let hidden_inline = stage.inline_display(element).as_deref() == Some("none");
        if shown {
            if hidden_inline {
                stage.set_inline_display(element, self.shown_as.as_deref());
            }
            if stage.is_display_none(element) {
                stage.set_inline_display(element, Some(self.shown_as.as_deref().unwrap_or("block")));
            }
        }
        self.remember_display(stage);
        if !shown && !hidden_inline {
            stage.set_inline_display(element, Some("none"));
        }
    }
}
