//! What a held pointer does: slides a bar, repeats an arrow, selects text, or drags a handle.

use footlight_dom::{Node, NodeId};
use footlight_input::{Modifiers, PointerKind};
use footlight_paint::Vec2;
use footlight_project::Atom;
use footlight_widgets::{HandleDrag, Slider};

use super::Stopwatch;
use crate::{Details, Runtime};

/// How long an arrow is held before it repeats, and then between repeats, in seconds.
const REPEAT_DELAY: f64 = 0.5;
const REPEAT_PERIOD: f64 = 0.1;
/// How far a scrollbar's arrow scrolls.
const LINE_DP: f32 = 30.0;
/// How much of what shows a scrollbar's track scrolls by.
const PAGE_SHARE: f32 = 0.8;

pub(super) enum Grip {
    /// The bar of a rail, held this far from its start.
    Bar {
        rail: NodeId,
        held_at: f32,
    },
    Arrow {
        rail: NodeId,
        direction: f32,
        held: Stopwatch,
        repeats: u32,
    },
    Selection(NodeId),
    /// A finger scrolls a field where a mouse would select.
    Text {
        field: NodeId,
        start: Vec2,
        scroll: Vec2,
    },
    Handle {
        handle: NodeId,
        start: Vec2,
        drag: Box<HandleDrag>,
    },
}

impl Runtime {
    /// The default action of the left button's `mousedown`.
    pub(super) fn take_hold(&mut self, target: NodeId, details: &Details) -> Option<()> {
        let position = details.position.filter(|_| !self.is_disabled(target))?;
        self.refresh();
        let view = &mut self.view;
        let is_handle = |&each: &NodeId| view.dom.get(each).map(Node::tag) == Some(Atom::HANDLE);
        self.forms.grip = if let Some((slider, part)) = Slider::at(&view.dom, &view.layout, target) {
            self.hold_slider(slider, part, position)
        } else if view.widgets.controls.field(target).is_some() {
            let scroll = view.dom.get(target)?.scroll();
            self.point_at_text(target, position, details.modifiers.contains(Modifiers::SHIFT));
            let is_finger = details.pointer.is_some_and(|pointer| pointer.kind == PointerKind::Touch);
            Some(if is_finger {
                Grip::Text { field: target, start: position, scroll }
            } else {
                Grip::Selection(target)
            })
        } else {
            let handle = view.dom.self_and_ancestors(target).find(is_handle)?;
            let drag = Box::new(HandleDrag::begin(&view.dom, &view.layout, handle, &mut view.diagnostics));
            Some(Grip::Handle { handle, start: position, drag })
        };
        Some(())
    }

    /// A range input's track brings the bar to the pointer; a scrollbar's turns a page.
    fn hold_slider(&mut self, slider: Slider, part: Atom, position: Vec2) -> Option<Grip> {
        let rail = slider.rail;
        let at = self.view.scene.point_in_box(rail, position)?[slider.axis as usize] - slider.bar_start;
        match (part, slider.scrolled) {
            (Atom::SLIDERBAR, _) => Some(Grip::Bar { rail, held_at: at }),
            (Atom::SLIDERTRACK, None) => {
                self.move_bar(rail, slider.bar_length / 2.0, position);
                Some(Grip::Bar { rail, held_at: at + slider.bar_start - self.slider(rail)?.bar_start })
            }
            (Atom::SLIDERTRACK, Some(scrolled)) => {
                let page = self.view.layout.geometry(scrolled)?.client_size() * PAGE_SHARE;
                self.glide_by(scrolled, Vec2::AXES[slider.axis as usize] * page * at.signum());
                None
            }
            _ => {
                let direction = if part == Atom::SLIDERARROWDEC { -1.0 } else { 1.0 };
                self.step_rail(rail, direction);
                Some(Grip::Arrow { rail, direction, held: Stopwatch::default(), repeats: 0 })
            }
        }
    }

    /// The pointer that pressed with its left button has moved, to anywhere.
    pub(crate) fn move_grip(&mut self, position: Vec2) {
        match self.forms.grip {
            Some(Grip::Bar { rail, held_at }) => {
                self.mark_bar(rail, true);
                self.move_bar(rail, held_at, position);
            }
            Some(Grip::Selection(field)) => self.point_at_text(field, position, true),
            Some(Grip::Text { field, start, scroll }) => self.scroll_to(field, scroll + start - position),
            Some(Grip::Handle { handle, start, ref drag }) if !self.is_locked_out(handle, Atom::MOUSEDOWN) => {
                drag.apply(&mut self.view.dom, position - start);
                self.lay_out();
                let handle_position = Some(self.view.border_box(handle).min);
                self.raise(handle, Atom::HANDLEDRAG, Details { handle_position, ..Details::default() });
            }
            _ => {}
        }
    }

    /// That press has ended, however it did.
    pub(crate) fn release_grip(&mut self) {
        if let Some(Grip::Bar { rail, .. }) = self.forms.grip.take() {
            self.mark_bar(rail, false);
        }
    }

    /// A bar that is dragged is `:active`, even if it was its track that was pressed.
    fn mark_bar(&mut self, rail: NodeId, active: bool) {
        self.view.dom.part(rail, Atom::SLIDERBAR).inspect(|&bar| self.view.set_state(bar, Atom::ACTIVE, active));
    }

    pub(super) fn is_grip_repeating(&self) -> bool {
        matches!(self.forms.grip, Some(Grip::Arrow { .. }))
    }

    pub(super) fn repeat_grip(&mut self) {
        let (now, delta) = (self.presentation_time(), self.presentation_delta());
        let Some(Grip::Arrow { rail, direction, ref mut held, ref mut repeats }) = self.forms.grip else { return };
        let due = ((held.elapsed(now, delta) - REPEAT_DELAY) / REPEAT_PERIOD + 1.0) as u32;
        if std::mem::replace(repeats, due) < due {
            self.step_rail(rail, direction);
        }
    }

    /// A rail's slider, while the player may work it.
    fn slider(&mut self, rail: NodeId) -> Option<Slider> {
        self.lay_out();
        let is_usable = !self.is_disabled(rail) && !self.is_locked_out(rail, Atom::MOUSEDOWN);
        Slider::of(&self.view.dom, &self.view.layout, rail).filter(|_| is_usable)
    }

    fn move_bar(&mut self, rail: NodeId, held_at: f32, position: Vec2) -> Option<()> {
        let slider = self.slider(rail)?;
        let along = slider.axis as usize;
        let fraction = slider.fraction(self.view.scene.point_in_box(rail, position)?[along] - held_at);
        match slider.scrolled {
            Some(scrolled) => {
                let mut offset = self.view.dom.get(scrolled)?.scroll();
                offset[along] = fraction * self.view.layout.geometry(scrolled)?.max_scroll()[along];
                self.scroll_to(scrolled, offset);
            }
            None => self.slide(rail, |scale| scale.at(fraction)),
        }
        Some(())
    }

    fn step_rail(&mut self, rail: NodeId, direction: f32) {
        match self.slider(rail) {
            Some(Slider { scrolled: Some(scrolled), axis, .. }) => {
                self.glide_by(scrolled, Vec2::AXES[axis as usize] * direction * LINE_DP * self.dp_ratio());
            }
            Some(_) => self.slide(rail, |scale| scale.stepped(direction)),
            None => {}
        }
    }
}
