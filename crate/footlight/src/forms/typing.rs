//! Text entry: the caret of the focused field, and what a host needs for a clipboard and an input method.

use std::ops::Range;

use footlight_dom::NodeId;
use footlight_input::Key;
use footlight_paint::{Rect, Vec2};
use footlight_project::Atom;
use footlight_text::{CARET_BLINK, EditBuffer, Fonts, Step};
use footlight_widgets::Field;

use super::Stopwatch;
use crate::interaction::is_displayed;
use crate::{Details, ElementId, Error, Result, Runtime};

const NOT_A_FIELD: Error = Error::InvalidArgument("the element is not a text field in a document");

/// The field that takes text now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextInput {
    /// The text input, password input or text area; `None` for a field of an immediate-mode window.
    pub element: Option<ElementId>,
    /// Its caret in the viewport, scrolled but not transformed: where an input method's window belongs.
    pub caret: Rect,
    /// Whether it takes line breaks.
    pub multiline: bool,
    /// Whether its text is secret.
    pub password: bool,
}

pub(super) struct Caret {
    field: NodeId,
    /// Since it last moved.
    still: Stopwatch,
}

/// Text entry.
impl Runtime {
    /// The field that takes text, if any: a host then shows its on-screen keyboard and lets an input method compose.
    pub fn text_input(&mut self) -> Option<TextInput> {
        #[cfg(feature = "immediate")]
        if let Some(input) = self.window_text_input() {
            return Some(input);
        }
        let element = self.typing_target()?;
        let (field, geometry) = self.view.widgets.controls.field(element).zip(self.view.layout.geometry(element))?;
        let corner =
            self.view.border_box(element).min + geometry.content_box().min - self.view.dom.get(element)?.scroll();
        let caret = field.caret(&self.view.fonts).translate(corner);
        Some(TextInput {
            element: Some(ElementId(element)),
            caret,
            multiline: field.buffer().multiline,
            password: field.is_masked(),
        })
    }

    /// Shows an input method's provisional text at the caret, in place of the one before; `""` takes it away.
    /// [`Input::Text`](crate::Input::Text) commits. Says whether a field took it.
    pub fn compose(&mut self, text: &str) -> bool {
        self.edit_focused(|buffer| buffer.compose(text)).is_some()
    }

    /// The selected text, for the host's clipboard. A password gives none.
    pub fn copy(&mut self) -> Option<String> {
        #[cfg(feature = "immediate")]
        if let Some(text) = self.window_selection() {
            return (!text.is_empty()).then(|| text.to_owned());
        }
        let element = self.typing_target()?;
        let field = self.view.widgets.controls.field(element).filter(|field| !field.is_masked())?;
        Some(field.buffer().selected_text().to_owned()).filter(|text| !text.is_empty())
    }

    /// As [`copy`](Self::copy), and deletes that text.
    pub fn cut(&mut self) -> Option<String> {
        let text = self.copy()?;
        self.edit_focused(|buffer| buffer.delete(Step::Back)).map(|()| text)
    }

    /// Enters the text of the host's clipboard. Says whether a field took it.
    pub fn paste(&mut self, text: &str) -> bool {
        self.edit_focused(|buffer| buffer.paste(text)).is_some()
    }

    /// What is selected in a text field, in code points; empty at the caret if nothing is.
    pub fn selection(&mut self, element: ElementId) -> Result<Range<usize>> {
        let element = self.node(element)?;
        self.restyle();
        let buffer = self.view.widgets.controls.field(element).ok_or(NOT_A_FIELD)?.buffer();
        let count = |offset| buffer.text()[..offset].chars().count();
        Ok(count(buffer.selection().start)..count(buffer.selection().end))
    }

    /// Selects code points of a text field, and puts the caret after them. An end that is inside a character, or past
    /// the text, moves to the end of that.
    pub fn set_selection(&mut self, element: ElementId, range: Range<usize>) -> Result<()> {
        let element = self.node(element)?;
        let select = |field: &mut Field, _: &Fonts| {
            let text = field.buffer().text();
            let [anchor, caret] =
                [range.start, range.end].map(|count| text.char_indices().nth(count).map_or(text.len(), |(at, _)| at));
            field.change(|buffer| buffer.select(anchor, caret));
        };
        self.edit(element, select).ok_or(NOT_A_FIELD)
    }

    /// Works on a field, and sends `change` if its text changed.
    pub(crate) fn edit<R>(&mut self, element: NodeId, edit: impl FnOnce(&mut Field, &Fonts) -> R) -> Option<R> {
        self.lay_out();
        let view = &mut self.view;
        let (result, changed) = view.widgets.controls.edit(&mut view.dom, element, |field| edit(field, &view.fonts))?;
        let was_worked = view.widgets.controls.field(element)?.was_worked();
        if let Some(caret) = self.forms.caret.as_mut().filter(|caret| was_worked && caret.field == element) {
            caret.still = Stopwatch::default();
            view.widgets.controls.light_caret(&mut view.dom, element, true);
        }
        if changed {
            self.raise_change(element, Details::default());
        }
        Some(result)
    }

    fn edit_focused(&mut self, change: impl Fn(&mut EditBuffer)) -> Option<()> {
        #[cfg(feature = "immediate")]
        if self.edit_in_window(&change) {
            return Some(());
        }
        let element = self.typing_target()?;
        self.edit(element, |field, _| field.change(change))?;
        self.run();
        Some(())
    }

    /// The field with the caret, unless it is hidden.
    fn typing_target(&mut self) -> Option<NodeId> {
        self.lay_out();
        let field = self.forms.caret.as_ref()?.field;
        is_displayed(&self.view.dom, field).then_some(field)
    }

    /// Whether keys that type belong to a field, and so click nothing.
    pub(crate) fn is_typing(&self) -> bool {
        #[cfg(feature = "immediate")]
        if self.window_text_input().is_some() {
            return true;
        }
        self.forms.caret.is_some()
    }

    pub(super) fn type_text(&mut self, target: NodeId, text: &str) -> bool {
        let field = self.control_around(target).map(|(field, _)| field);
        field.and_then(|field| self.edit(field, |field, _| field.change(|buffer| buffer.insert(text)))).is_some()
    }

    /// Enter in a one-line field sends `change` with `linebreak`. In a text area it is the host's, to send as text.
    pub(super) fn press_field(&mut self, element: NodeId, key: Key, details: &Details) -> bool {
        if key == Key::Enter && self.view.widgets.controls.field(element).is_some_and(|field| !field.buffer().multiline)
        {
            self.raise_change(element, Details { linebreak: true, ..Details::default() });
            return true;
        }
        self.edit(element, |field, fonts| field.press(fonts, key, details.modifiers)) == Some(true)
    }

    pub(super) fn point_at_text(&mut self, element: NodeId, position: Vec2, extend: bool) {
        self.refresh();
        let text = self.view.dom.part(element, Atom::FIELDTEXT);
        if let Some(point) = text.and_then(|text| self.view.scene.point_in_box(text, position)) {
            self.edit(element, |field, fonts| field.point_at(fonts, point, extend));
        }
    }

    /// A field that has the caret is `:focus-visible`, however it came by the focus.
    pub(super) fn move_caret_to(&mut self, control: Option<NodeId>) {
        let (controls, dom) = (&mut self.view.widgets.controls, &mut self.view.dom);
        let field = control.filter(|&control| controls.field(control).is_some());
        if self.forms.caret.as_ref().map(|caret| caret.field) != field {
            if let Some(Caret { field: left, .. }) = self.forms.caret.take() {
                controls.edit(dom, left, Field::leave);
                controls.light_caret(dom, left, false);
                _ = dom.set_pseudo_class(left, Atom::FOCUS_VISIBLE, false);
            }
            self.forms.caret = field.map(|field| Caret { field, still: Stopwatch::default() });
            field.inspect(|&field| controls.light_caret(dom, field, true));
        }
        field.map(|field| dom.set_pseudo_class(field, Atom::FOCUS_VISIBLE, true));
    }

    pub(super) fn blink(&mut self) {
        let (now, delta) = (self.presentation_time(), self.presentation_delta());
        if let Some(Caret { field, still }) = &mut self.forms.caret {
            let lit = phase(still.elapsed(now, delta)).is_multiple_of(2);
            self.view.widgets.controls.light_caret(&mut self.view.dom, *field, lit);
        }
    }

    /// A caret that can't be seen wakes nobody.
    pub(super) fn next_blink_time(&self) -> Option<f64> {
        let (Caret { field, still }, now) = (self.forms.caret.as_ref()?, self.presentation_time());
        let (dom, buffer) = (&self.view.dom, self.view.widgets.controls.field(*field)?.buffer());
        let style = &dom.style(*field).text;
        let shows = buffer.selection().is_empty() && !style.caret_color.unwrap_or(style.color).is_transparent();
        let next = still.0.map_or(now, |start| start + f64::from(phase(now - start) + 1) * CARET_BLINK);
        (shows && is_displayed(dom, *field)).then_some(next)
    }
}

/// How many times the caret has changed. A host that wakes a rounding error early has still come to the change.
fn phase(elapsed: f64) -> u32 {
    (elapsed / CARET_BLINK + 1e-6) as u32
}
