//! Form controls in use: what clicks, keys and drags do to them, and the events that follow.
//!
//! All of it is an event's default action, so a listener can prevent it. As on the web, `change` tells of what the
//! player did, never of what the game set.

mod choosing;
mod grip;
mod typing;

use footlight_dom::{Node, NodeId};
use footlight_input::{Button, Key};
use footlight_project::Atom;
use footlight_widgets::{Control, choice, form, tabset};
pub use typing::TextInput;

use self::grip::Grip;
use self::typing::Caret;
use crate::interaction::is_within;
use crate::{Details, ElementId, Error, Result, Runtime};

/// What the player has in hand.
#[derive(Default)]
pub(crate) struct Forms {
    caret: Option<Caret>,
    grip: Option<Grip>,
    /// The target of the label that the pointer is on.
    hovered_by_label: Option<NodeId>,
    /// The target of a label whose click is on its way there, and which must not be passed on again.
    clicked_by_label: Option<NodeId>,
}

/// A delay that starts at an input. The clock stands still between frames, and may have slept, so the delay is counted
/// from just before the next frame.
#[derive(Clone, Copy, Default)]
struct Stopwatch(Option<f64>);

impl Stopwatch {
    fn elapsed(&mut self, now: f64, frame_delta: f64) -> f64 {
        now - *self.0.get_or_insert(now - frame_delta.min(1.0 / 60.0))
    }
}

/// Forms and tabs.
impl Runtime {
    /// Sends `submit` to a form, with the values of its controls.
    pub fn submit(&mut self, form: ElementId) -> Result<()> {
        let form = self.node_of_tag(form, Atom::FORM, "the element is not a form")?;
        self.raise_submit(form, None);
        self.run();
        Ok(())
    }

    /// The index of a tabset's active tab.
    pub fn active_tab(&self, tabset: ElementId) -> Result<usize> {
        Ok(tabset::active(&self.view.dom, self.node_of_tag(tabset, Atom::TABSET, "the element is not a tabset")?))
    }

    /// Shows another of a tabset's panels, and sends `tabchange`.
    pub fn set_active_tab(&mut self, tabset: ElementId, index: usize) -> Result<()> {
        let tabset = self.node_of_tag(tabset, Atom::TABSET, "the element is not a tabset")?;
        self.restyle();
        if index >= tabset::count(&self.view.dom, tabset) {
            return Err(Error::InvalidArgument("the tabset has no tab at that index"));
        }
        self.change_tab(tabset, index);
        self.run();
        Ok(())
    }

    fn node_of_tag(&self, element: ElementId, tag: Atom, refusal: &'static str) -> Result<NodeId> {
        (self.view.dom.node(element.0)?.tag() == tag).then_some(element.0).ok_or(Error::InvalidArgument(refusal))
    }

    /// A control's default action for an event at it or in it. Says whether there was one.
    pub(crate) fn control_action(&mut self, target: NodeId, kind: Atom, details: &Details) -> bool {
        match kind {
            Atom::FOCUS | Atom::BLUR => self.follow_focus(),
            Atom::MOUSEOVER | Atom::MOUSEOUT if self.tag_of(target) == Atom::LABEL => self.hover_through(target, kind),
            Atom::MOUSEOUT if self.forms.hovered_by_label == Some(target) => {
                self.view.set_state(target, Atom::HOVER, true)
            }
            Atom::SCROLL => self.close_select_around(target),
            Atom::MOUSEDOWN if details.button == Some(Button::Left) => _ = self.take_hold(target, details),
            Atom::CLICK => self.click_control(target),
            Atom::DBLCLICK if details.button == Some(Button::Left) => {
                _ = self.edit(target, |field, _| field.select_word())
            }
            Atom::KEYDOWN => return details.key.is_some_and(|key| self.press_control(target, key, details)),
            Atom::TEXTINPUT => return details.text.as_deref().is_some_and(|text| self.type_text(target, text)),
            _ => {}
        }
        false
    }

    /// Blinks the caret, and repeats what a held pointer does.
    pub(crate) fn advance_forms(&mut self) {
        self.blink();
        self.repeat_grip();
    }

    /// When [`advance_forms`](Self::advance_forms) next has something to do.
    pub(crate) fn next_form_time(&self) -> Option<f64> {
        if self.is_grip_repeating() { Some(self.presentation_time()) } else { self.next_blink_time() }
    }

    /// Gives the caret to the field that has the focus, and closes a select that has lost it.
    pub(crate) fn follow_focus(&mut self) {
        let focus = self.focused().map(|focused| focused.0);
        let control = focus.and_then(|focus| self.control_around(focus)).map(|(element, _)| element);
        if self.view.widgets.controls.open_select().is_some_and(|open| Some(open) != control) {
            self.close_select();
        }
        self.move_caret_to(control);
    }

    /// The control that a node is or lies in, unless it is disabled.
    fn control_around(&self, node: NodeId) -> Option<(NodeId, Control)> {
        let dom = &self.view.dom;
        let found = dom.self_and_ancestors(node).find_map(|each| Some((each, Control::of(dom.get(each)?)?)));
        found.filter(|&(element, _)| !self.is_disabled(element))
    }

    fn tag_of(&self, node: NodeId) -> Atom {
        self.view.dom.get(node).map(Node::tag).unwrap_or_default()
    }

    fn press_control(&mut self, target: NodeId, key: Key, details: &Details) -> bool {
        self.lay_out();
        match self.control_around(target) {
            Some((input, Control::Input(Atom::RANGE))) => self.press_range(input, key),
            Some((select, Control::Select)) => self.press_select(select, key, details),
            Some((field, _)) => self.press_field(field, key, details),
            None => false,
        }
    }

    /// A click works the control that it is in, else the label; and in any case the tab.
    fn click_control(&mut self, target: NodeId) {
        self.restyle();
        let was_passed_on = self.forms.clicked_by_label.take() == Some(target);
        let dom = &self.view.dom;
        let tab = dom.self_and_ancestors(target).find_map(|each| tabset::place_of(dom, each));
        let label = dom.self_and_ancestors(target).find(|&each| self.tag_of(each) == Atom::LABEL);
        match self.control_around(target) {
            Some((input, Control::Input(Atom::CHECKBOX | Atom::RADIO))) => {
                if let Some(checked) = choice::activate(&mut self.view.dom, input) {
                    self.raise_change(input, Details { checked: Some(checked), ..Details::default() });
                }
            }
            Some((input, Control::Input(Atom::SUBMIT))) => {
                form::around(dom, input).inspect(|&form| self.raise_submit(form, Some(input)));
            }
            Some((select, Control::Select)) => self.click_select(select, target),
            Some(_) => {}
            None => _ = label.filter(|_| !was_passed_on).and_then(|label| self.click_through(label, target)),
        }
        if let Some((tabset, index)) = tab {
            self.change_tab(tabset, index);
        }
    }

    fn click_through(&mut self, label: NodeId, clicked: NodeId) -> Option<()> {
        let dom = &self.view.dom;
        let target = form::label_target(dom, label).filter(|&target| !is_within(dom, clicked, target))?;
        if self.may_focus(target) {
            self.move_focus(Some(target), false);
        }
        self.forms.clicked_by_label = Some(target);
        self.raise_click(target);
        Some(())
    }

    fn hover_through(&mut self, label: NodeId, kind: Atom) {
        let target = (kind == Atom::MOUSEOVER).then(|| form::label_target(&self.view.dom, label)).flatten();
        let before = std::mem::replace(&mut self.forms.hovered_by_label, target);
        let pointed_at = self.hovered().map(|hovered| hovered.0);
        for element in before.into_iter().chain(target) {
            let is_under_pointer = pointed_at.is_some_and(|at| is_within(&self.view.dom, at, element));
            self.view.set_state(element, Atom::HOVER, is_under_pointer || Some(element) == target);
        }
    }

    fn change_tab(&mut self, tabset: NodeId, index: usize) {
        if tabset::active(&self.view.dom, tabset) != index {
            tabset::activate(&mut self.view.dom, tabset, index);
            self.raise(tabset, Atom::TABCHANGE, Details { tab_index: Some(index), ..Details::default() });
        }
    }

    fn raise_submit(&mut self, form: NodeId, button: Option<NodeId>) {
        self.restyle();
        let values = Some(form::values(&self.view.dom, form, button));
        self.raise(form, Atom::SUBMIT, Details { values, ..Details::default() });
    }

    /// Sends `change` with the control's value. An unchecked checkbox has none.
    fn raise_change(&mut self, control: NodeId, details: Details) {
        let value = footlight_widgets::value(&self.view.dom, control).ok().filter(|_| details.checked != Some(false));
        self.raise(control, Atom::CHANGE, Details { value: Some(value.unwrap_or_default()), ..details });
    }
}
