//! What a screen reader can do. Each action takes the way that a player's input would, so the same events follow.

use footlight_dom::NodeId;
use footlight_input::{Button, Key};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_widgets::{Control, select};

use super::{Id, Role};
use crate::interaction::{is_displayed, wheel_range};
use crate::{Details, Runtime};

/// Something that a screen reader asks of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    /// Focuses and clicks it.
    Activate,
    /// Focuses it and scrolls to it.
    Focus,
    /// Replaces a field's text, moves a range input to a number, or chooses the option with this text.
    SetValue(&'a str),
    /// Moves a range input up by a step. A slider of the game's own gets the right arrow key.
    Increment,
    /// The reverse.
    Decrement,
    /// Scrolls the boxes around it until it shows.
    ScrollIntoView,
    /// Scrolls its content to this offset.
    ScrollTo(Vec2),
}

impl Runtime {
    /// Does what a screen reader asks, and runs the handlers. Says `false` if a player could not have done it: the node
    /// is gone, hidden, disabled, under a modal or locked by a transition, or is not of a kind that takes the action.
    pub fn reader_action(&mut self, id: Id, action: Action<'_>) -> bool {
        self.lay_out();
        self.view.stack(&self.documents);
        let is_done = self.act(id, action).is_some();
        self.run();
        is_done
    }

    fn act(&mut self, id: Id, action: Action<'_>) -> Option<()> {
        let told = self.reader_node(id)?;
        let (role, is_disabled) = (told.role, told.is_disabled);
        let node = Some(id.node()).filter(|&node| self.is_within_reach(node) && is_displayed(&self.view.dom, node))?;
        let element = if role == Role::Text { self.view.dom.parent(node)? } else { node };
        match action {
            Action::ScrollIntoView => self.reveal(element),
            Action::ScrollTo(offset) => {
                let can_move = Some(wheel_range(&self.view, node).cmpgt(Vec2::ZERO)).filter(|axes| axes.any())?;
                self.scroll_to(node, Vec2::select(can_move, offset, self.view.dom.get(node)?.scroll()));
            }
            Action::Focus => {
                self.may_focus(element).then(|| self.move_focus(Some(element), true))?;
                self.reveal(element);
            }
            _ if is_disabled || self.is_disabled(element) || self.is_inert(element) => return None,
            _ if self.is_locked_out(element, Atom::CLICK) => return None,
            Action::Activate => self.press_and_click(element)?,
            Action::SetValue(text) => self.enter_value(element, text)?,
            Action::Increment => self.step_value(element, role, 1.0)?,
            Action::Decrement => self.step_value(element, role, -1.0)?,
        }
        Some(())
    }

    /// As under a pointer, an element with `focus: none` hands the click up.
    fn press_and_click(&mut self, element: NodeId) -> Option<()> {
        let target = self.view.dom.self_and_ancestors(element).find(|&each| self.may_focus(each))?;
        self.move_focus(Some(target), true);
        // With no position, a press takes hold of nothing: it moves no slider and no caret.
        let press = Details { button: Some(Button::Left), ..Details::default() };
        self.raise(target, Atom::MOUSEDOWN, press.clone());
        self.raise(target, Atom::MOUSEUP, press);
        self.raise_click(target);
        Some(())
    }

    fn enter_value(&mut self, element: NodeId, text: &str) -> Option<()> {
        let dom = &self.view.dom;
        match Control::of(dom.get(element)?)? {
            Control::Input(Atom::RANGE) => {
                let value = text.trim().parse().ok().filter(|value: &f32| value.is_finite())?;
                self.slide(element, |scale| scale.nearest(value));
            }
            Control::Select => {
                let is_meant = |&option: &NodeId| dom.text(option).split_whitespace().eq(text.split_whitespace());
                let option =
                    select::options(dom, element).filter(|&each| select::is_available(dom, each)).find(is_meant)?;
                self.choose(element, option);
            }
            _ => self.edit(element, |field, _| {
                field.change(|buffer| {
                    buffer.select(0, buffer.text().len());
                    if text.is_empty() { buffer.delete(footlight_text::Step::Back) } else { buffer.paste(text) }
                });
            })?,
        }
        Some(())
    }

    fn step_value(&mut self, element: NodeId, role: Role, sign: f32) -> Option<()> {
        let node = self.view.dom.get(element)?;
        if Control::of(node) == Some(Control::Input(Atom::RANGE)) {
            self.slide(element, |scale| scale.raised(sign));
            return Some(());
        }
        let keys = match role {
            Role::Slider => [Key::ArrowLeft, Key::ArrowRight],
            Role::SpinButton => [Key::ArrowDown, Key::ArrowUp],
            _ => return None,
        };
        for kind in [Atom::KEYDOWN, Atom::KEYUP] {
            self.raise(element, kind, Details { key: Some(keys[usize::from(sign > 0.0)]), ..Details::default() });
        }
        Some(())
    }
}
