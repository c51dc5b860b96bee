//! Scrolling that takes time: a wheel's smooth steps, a finger's pan and fling, and the middle button's autoscroll.
//!
//! Offsets are whole pixels, so each of these keeps its own exact position.

use footlight_dom::NodeId;
use footlight_input::{Button, Delivery, Devices, Key, Pointer, Signal};
use footlight_paint::Vec2;
use footlight_style::Drag;

use super::EventTarget;
use crate::Runtime;

/// The seconds in which a glide covers 63% of the way that is left.
const WHEEL_EASE: f32 = 0.05;
const FLING_EASE: f32 = 0.325;
/// In dp a second. A finger that lifts more slowly has put the content where it wants it.
const MIN_FLING_SPEED: f32 = 50.0;
const MAX_FLING_SPEED: f32 = 8000.0;
const AUTOSCROLL_DEAD_ZONE_DP: f32 = 10.0;
/// Pixels a second for each pixel that the pointer is beyond the dead zone.
const AUTOSCROLL_GAIN: f32 = 8.0;

#[derive(Default)]
pub(super) struct Scrolls {
    pub wheel_is_instant: bool,
    /// The latest press stopped a fling or autoscroll, and so does nothing else.
    pub press_is_spent: bool,
    glides: Vec<Glide>,
    pan: Option<Pan>,
    autoscroll: Option<Autoscroll>,
}

/// Slows down towards its target.
struct Glide {
    element: NodeId,
    position: Vec2,
    target: Vec2,
    ease: f32,
}

struct Pan {
    element: NodeId,
    pointer: Pointer,
    /// Unknown until the first move has said which box is meant.
    position: Option<Vec2>,
}

struct Autoscroll {
    element: NodeId,
    anchor: Vec2,
    position: Vec2,
    /// If it has, the button was held for it, and its release ends it.
    has_moved: bool,
}

impl Runtime {
    /// Scrolls by `distance` from where the box is headed, smoothly unless that is turned off.
    pub(crate) fn glide_by(&mut self, element: NodeId, distance: Vec2) {
        let (offset, range) = (self.offset_of(element), self.range_of(element));
        let earlier = self.interaction.scrolls.glides.extract_if(.., |glide| glide.element == element).last();
        let target = (earlier.map_or(offset, |glide| glide.target) + distance).clamp(Vec2::ZERO, range);
        if self.interaction.scrolls.wheel_is_instant || self.accessibility().reduce_motion {
            self.scroll_to(element, target);
        } else {
            self.interaction.scrolls.glides.push(Glide { element, position: offset, target, ease: WHEEL_EASE });
        }
    }

    pub(super) fn stop_gliding(&mut self, element: NodeId) {
        self.interaction.scrolls.glides.retain(|glide| glide.element != element);
    }

    pub(super) fn start_autoscroll(&mut self, from: NodeId, anchor: Vec2) -> bool {
        let element = self.scroller_around(from, Vec2::ONE).filter(|&each| self.range_of(each) != Vec2::ZERO);
        let start = |element| Autoscroll { element, anchor, position: self.offset_of(element), has_moved: false };
        self.interaction.scrolls.autoscroll = element.map(start);
        element.is_some()
    }

    /// Sees every signal, whoever it reaches.
    pub(super) fn steer_scrolling(&mut self, Delivery { signal, devices, current, target }: &Delivery<EventTarget>) {
        let scrolls = &mut self.interaction.scrolls;
        let is_own = |pan: &mut Pan| pan.pointer == devices.pointer;
        match signal {
            Signal::Down(_) => {
                let dom = &self.view.dom;
                let pressed = current.or(*target).and_then(EventTarget::node);
                let is_caught =
                    |glide: &mut Glide| pressed.is_some_and(|node| super::is_within(dom, node, glide.element));
                let flings = scrolls.glides.extract_if(.., is_caught).filter(|glide| glide.ease == FLING_EASE).count();
                scrolls.press_is_spent = scrolls.autoscroll.take().is_some() || flings > 0;
            }
            Signal::Up(Button::Middle) => _ = scrolls.autoscroll.take_if(|autoscroll| autoscroll.has_moved),
            Signal::Wheel(_) | Signal::KeyDown { key: Key::Escape, .. } => scrolls.autoscroll = None,
            Signal::DragStart(_) => {
                let element = current.and_then(EventTarget::node);
                if let Some(element) = element.filter(|&each| self.view.dom.style(each).input.drag == Drag::None) {
                    scrolls.pan = Some(Pan { element, pointer: devices.pointer, position: None });
                    self.release();
                }
            }
            Signal::Drag(Button::Left) => {
                scrolls.pan.take_if(is_own).into_iter().for_each(|pan| self.pan(pan, devices))
            }
            Signal::DragEnd(Button::Left) => {
                scrolls.pan.take_if(is_own).into_iter().for_each(|pan| self.fling(pan, devices))
            }
            Signal::Cancel(Button::Left) => _ = scrolls.pan.take_if(is_own),
            _ => {}
        }
    }

    /// The window has lost the pointer, which could no longer stop an autoscroll.
    pub(super) fn stop_autoscroll(&mut self) {
        self.interaction.scrolls.autoscroll = None;
    }

    pub(super) fn advance_scrolling(&mut self, seconds: f32) {
        if !self.is_scrolling() {
            return;
        }
        self.lay_out();
        let mut glides = std::mem::take(&mut self.interaction.scrolls.glides);
        glides.retain_mut(|glide| self.advance_glide(glide, seconds));
        self.interaction.scrolls.glides = glides;

        let velocity = self.autoscroll_velocity();
        if let Some(mut autoscroll) = self.interaction.scrolls.autoscroll.take()
            && self.layers().shows(autoscroll.element)
        {
            autoscroll.has_moved |= velocity != Vec2::ZERO;
            autoscroll.position = self.scroll_exactly(autoscroll.element, autoscroll.position + velocity * seconds);
            self.interaction.scrolls.autoscroll = Some(autoscroll);
        }
    }

    pub(super) fn is_scrolling(&self) -> bool {
        !self.interaction.scrolls.glides.is_empty() || self.autoscroll_velocity() != Vec2::ZERO
    }

    /// RmlUi's name for the cursor while the middle button scrolls.
    pub(super) fn autoscroll_cursor(&self) -> Option<&'static str> {
        const NAMES: [[&str; 3]; 3] = [
            ["rmlui-scroll-up-left", "rmlui-scroll-up", "rmlui-scroll-up-right"],
            ["rmlui-scroll-left", "rmlui-scroll-idle", "rmlui-scroll-right"],
            ["rmlui-scroll-down-left", "rmlui-scroll-down", "rmlui-scroll-down-right"],
        ];
        self.interaction.scrolls.autoscroll.as_ref()?;
        let [column, row] =
            self.autoscroll_velocity().to_array().map(|speed| usize::from(speed >= 0.0) + usize::from(speed > 0.0));
        Some(NAMES[row][column])
    }

    fn autoscroll_velocity(&self) -> Vec2 {
        let Some(autoscroll) = &self.interaction.scrolls.autoscroll else { return Vec2::ZERO };
        let reach = self.interaction.router.devices().position - autoscroll.anchor;
        let dead_zone = Vec2::splat(AUTOSCROLL_DEAD_ZONE_DP * self.dp_ratio());
        (reach - reach.clamp(-dead_zone, dead_zone)) * AUTOSCROLL_GAIN
    }

    /// Says whether it goes on.
    fn advance_glide(&mut self, glide: &mut Glide, seconds: f32) -> bool {
        let left = (glide.target - glide.position) * (-seconds / glide.ease).exp();
        let wanted = if left.length() < 0.5 { glide.target } else { glide.target - left };
        glide.position = self.scroll_exactly(glide.element, wanted);
        // A fling is aimed past the end of the content, so that it gets there at speed.
        glide.target = Vec2::select(glide.position.cmpeq(wanted), glide.target, glide.position);
        glide.position != glide.target
    }

    /// The first move picks the nearest box that scrolls its way, so a shelf in a list lets the list be panned.
    fn pan(&mut self, mut pan: Pan, Devices { movement, .. }: &Devices) {
        self.lay_out();
        if pan.position.is_none() {
            let axis = if movement.x.abs() > movement.y.abs() { Vec2::X } else { Vec2::Y };
            pan.element = self.scroller_around(pan.element, axis).unwrap_or(pan.element);
        }
        let position = pan.position.unwrap_or_else(|| self.offset_of(pan.element));
        pan.position = Some(self.scroll_exactly(pan.element, position - *movement));
        self.interaction.scrolls.pan = Some(pan);
    }

    fn fling(&mut self, Pan { element, position, .. }: Pan, Devices { velocity, .. }: &Devices) {
        if let Some(position) = position.filter(|_| velocity.length() >= MIN_FLING_SPEED * self.dp_ratio()) {
            let target = position - velocity.clamp_length_max(MAX_FLING_SPEED * self.dp_ratio()) * FLING_EASE;
            self.interaction.scrolls.glides.push(Glide { element, position, target, ease: FLING_EASE });
        }
    }

    /// Gives the position within bounds, unrounded.
    fn scroll_exactly(&mut self, element: NodeId, position: Vec2) -> Vec2 {
        let position = position.clamp(Vec2::ZERO, self.range_of(element));
        self.set_offset(element, position);
        position
    }
}
