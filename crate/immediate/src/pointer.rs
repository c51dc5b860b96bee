//! The pointer as one frame sees it.
//!
//! Signals wait in a queue, and a frame takes at most one press from it: so two clicks between frames are two clicks.
//! A press belongs to the first widget that senses it, until its release.

use std::collections::VecDeque;

use footlight_input::{Button, Devices, Modifiers, PointerKind, Signal};
use footlight_paint::{Rect, Vec2};

use crate::WindowId;
use crate::id::Id;

/// How far a wheel's notch scrolls.
const NOTCH: f32 = 60.0;
/// While no frames run, older events than these are dropped.
const MAX_WAITING: usize = 256;

/// A point, and the window that is on top there.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spot {
    pub window: Option<WindowId>,
    pub position: Vec2,
}

/// Where a widget can be pointed at.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub window: WindowId,
    pub area: Rect,
    /// What lies over it.
    pub cover: Rect,
}

impl Reach {
    fn has(&self, spot: Spot) -> bool {
        spot.window == Some(self.window) && self.area.contains(spot.position) && !self.cover.contains(spot.position)
    }
}

/// What the pointer does to one widget in this frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sense {
    pub hovered: bool,
    /// The press began in this frame.
    pub pressed: bool,
    /// It has the press, wherever the pointer now is. This includes the frame of the release.
    pub held: bool,
    /// The press was released on it.
    pub clicked: bool,
    pub double_clicked: bool,
    /// The press has travelled far enough to be a drag.
    pub dragged: bool,
    pub with_shift: bool,
    pub position: Vec2,
    /// From where the press began.
    pub travel: Vec2,
}

enum Event {
    Move(Spot),
    Press(Press),
    DragStart,
    Release,
    DoubleClick,
    Cancel,
    Wheel(Vec2),
}

#[derive(Default)]
struct Press {
    start: Spot,
    /// Stops following the pointer at the release.
    latest: Spot,
    is_new: bool,
    is_drag: bool,
    is_released: bool,
    is_double: bool,
    is_touch: bool,
    with_shift: bool,
    owner: Option<Id>,
    anchor: [f64; 2],
}

#[derive(Default)]
pub(crate) struct Pointer {
    waiting: VecDeque<Event>,
    /// As of the last signal: the window under the pointer, and the one pointer that is listened to while it is down.
    entered: Option<WindowId>,
    presser: Option<footlight_input::Pointer>,
    spot: Spot,
    press: Option<Press>,
    wheel: Vec2,
}

impl Pointer {
    pub fn receive(&mut self, window: Option<WindowId>, signal: &Signal, devices: &Devices, dp_ratio: f32) {
        match signal {
            Signal::Enter if window.is_some() => self.entered = window,
            Signal::Leave if window == self.entered => self.entered = None,
            _ => {}
        }
        if self.presser.is_some_and(|presser| presser != devices.pointer) {
            return;
        }
        let spot = Spot { window: self.entered, position: devices.position / dp_ratio };
        self.waiting.pop_back_if(|last| matches!(last, Event::Move(_)));
        self.waiting.push_back(Event::Move(spot));
        let event = match *signal {
            Signal::Down(Button::Left) => {
                self.presser = window.map(|_| devices.pointer);
                let is_touch = devices.pointer.kind != PointerKind::Mouse;
                let with_shift = devices.modifiers.contains(Modifiers::SHIFT);
                let start = Spot { window, ..spot };
                Event::Press(Press { start, latest: start, is_new: true, is_touch, with_shift, ..Press::default() })
            }
            Signal::DragStart(Button::Left) => Event::DragStart,
            Signal::Up(Button::Left) => Event::Release,
            Signal::DoubleClick(Button::Left) => Event::DoubleClick,
            Signal::Cancel(Button::Left) => Event::Cancel,
            Signal::Wheel(delta) if window.is_some() => {
                let distance = delta.pixels(NOTCH * dp_ratio) / dp_ratio;
                let is_sideways = devices.modifiers.contains(Modifiers::SHIFT) && distance.x == 0.0;
                Event::Wheel(if is_sideways { Vec2::new(distance.y, 0.0) } else { distance })
            }
            _ => return,
        };
        if matches!(event, Event::Release | Event::Cancel) {
            self.presser = None;
        }
        self.waiting.push_back(event);
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    /// Starts a frame.
    pub fn advance(&mut self) {
        self.wheel = Vec2::ZERO;
        self.press.take_if(|press| press.is_released);
        if let Some(press) = &mut self.press {
            press.is_new = false;
        }
        loop {
            let is_spent = self.press.as_ref().is_some_and(|press| press.is_new || press.is_released);
            let Some(event) = self.waiting.pop_front_if(|next| !(is_spent && matches!(next, Event::Press(_)))) else {
                return;
            };
            self.apply(event);
        }
    }

    fn apply(&mut self, event: Event) {
        match (event, &mut self.press) {
            (Event::Move(spot), press) => {
                self.spot = spot;
                press.iter_mut().filter(|press| !press.is_released).for_each(|press| press.latest = spot);
            }
            (Event::Press(new), press) => *press = Some(new),
            (Event::DragStart, Some(press)) => press.is_drag = true,
            (Event::Release, Some(press)) => press.is_released = true,
            (Event::DoubleClick, Some(press)) => press.is_double = true,
            (Event::Cancel, press) => _ = press.take_if(|press| !press.is_released),
            (Event::Wheel(distance), _) => self.wheel += distance,
            (_, None) => {}
        }
    }

    /// Where the button went down in this frame, in a window or not.
    pub fn new_press(&self) -> Option<Spot> {
        self.press.as_ref().filter(|press| press.is_new).map(|press| press.start)
    }

    pub fn is_touching(&self) -> bool {
        self.press.as_ref().is_some_and(|press| press.is_touch)
    }

    /// The pointer's position, if it is within `reach`.
    pub fn hover(&self, reach: Reach) -> Option<Vec2> {
        reach.has(self.spot).then_some(self.spot.position)
    }

    /// How far the wheel asks to scroll what is within `reach`.
    pub fn wheel(&self, reach: Reach) -> Vec2 {
        if reach.has(self.spot) { self.wheel } else { Vec2::ZERO }
    }

    #[inline]
    pub fn sense(&mut self, id: Id, reach: Reach) -> Sense {
        let idle = Sense { hovered: reach.has(self.spot), position: self.spot.position, ..Sense::default() };
        let Some(press) = &mut self.press else { return idle };
        if press.is_new && press.owner.is_none() && reach.has(press.start) {
            press.owner = Some(id);
        }
        if press.owner != Some(id) {
            return Sense { hovered: idle.hovered && (press.is_released || press.owner.is_none()), ..idle };
        }
        Sense {
            hovered: reach.has(press.latest),
            pressed: press.is_new,
            held: true,
            clicked: press.is_released && reach.has(press.latest),
            double_clicked: press.is_double,
            dragged: press.is_drag,
            with_shift: press.with_shift,
            position: press.latest.position,
            travel: press.latest.position - press.start.position,
        }
    }

    /// Two numbers that the owner of the press keeps for as long as it lasts, which start as `at_press`.
    pub fn anchor(&mut self, at_press: [f64; 2]) -> Option<&mut [f64; 2]> {
        let press = self.press.as_mut()?;
        if press.is_new {
            press.anchor = at_press;
        }
        Some(&mut press.anchor)
    }

    /// `value` as it was at the press, plus `travel`; or as it is, unless the widget is held.
    pub fn drag(&mut self, sense: Sense, value: Vec2, travel: Vec2) -> Vec2 {
        let anchor = if sense.held { self.anchor(value.to_array().map(f64::from)) } else { None };
        anchor.map_or(value, |&mut [x, y]| Vec2::new(x as f32, y as f32) + travel)
    }
}
