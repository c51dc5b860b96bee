//! The messages that one raw event became, handed out one delivery at a time.
//!
//! A route borrows neither the router nor the scene, so between deliveries a handler may change either.

use std::collections::VecDeque;

use footlight_paint::Vec2;

use crate::{Button, Key, Modifiers, Pointer, Scene, WheelDelta};

/// What happened to a target.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// The pointer came over the target or into its subtree.
    Enter,
    /// The pointer is no longer over the target or its subtree.
    Leave,
    /// The focus came to the target or into its subtree.
    Focus,
    /// The focus is no longer on the target or in its subtree.
    Blur,
    Move,
    Down(Button),
    Up(Button),
    /// Ends a press that was released on what it pressed, without becoming a drag.
    Click(Button),
    /// Follows the second of two quick clicks.
    DoubleClick(Button),
    /// The press is a drag. Its position is where the press began.
    DragStart(Button),
    Drag(Button),
    /// Ends a press that became a drag.
    DragEnd(Button),
    /// Ends a press that is neither a click nor a finished drag.
    Cancel(Button),
    Wheel(WheelDelta),
    KeyDown {
        key: Key,
        repeat: bool,
    },
    KeyUp(Key),
    Text(String),
}

impl Signal {
    /// The signals that do not bubble are instead sent to every target that they concern.
    fn bubbles(&self) -> bool {
        !matches!(self, Self::Enter | Self::Leave | Self::Focus | Self::Blur)
    }

    fn is_keyboard(&self) -> bool {
        matches!(self, Self::KeyDown { .. } | Self::KeyUp(_) | Self::Text(_))
    }
}

/// The state of the devices when a signal was raised.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Devices {
    pub pointer: Pointer,
    pub position: Vec2,
    pub modifiers: Modifiers,
    /// Of a move, from the last one; of a drag, from its last signal, so that these add up to the whole way.
    pub movement: Vec2,
    /// Of a drag and its end, in pixels a second.
    pub velocity: Vec2,
    /// Whether a key is really a gamepad's button.
    pub gamepad: bool,
    /// Of the latest raw event, in the host's seconds.
    pub time: f64,
}

/// One signal at one stop on its way up. `None` stands for the global fallback.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery<T> {
    pub signal: Signal,
    pub devices: Devices,
    /// Where the signal started.
    pub target: Option<T>,
    /// Who is asked now.
    pub current: Option<T>,
}

/// Signals on their way. Call [`Route::next`] until it gives `None`, and [`Route::consume`] after each one handled.
#[must_use = "nothing is delivered until the route is walked"]
#[derive(Debug)]
pub struct Route<T> {
    waiting: VecDeque<(Signal, Devices, Option<T>)>,
    travelling: Option<Travel<T>>,
    consumed: bool,
}

/// A signal under way. Its stops are fixed when it sets out, so a handler that removes a target does not cut them off.
#[derive(Debug)]
struct Travel<T> {
    signal: Signal,
    devices: Devices,
    target: Option<T>,
    stops: VecDeque<T>,
    reaches_fallback: bool,
}

impl<T> Default for Route<T> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), travelling: None, consumed: false }
    }
}

impl<T: Copy + Eq> Route<T> {
    pub(crate) fn send(&mut self, signal: Signal, devices: Devices, target: Option<T>) {
        self.waiting.push_back((signal, devices, target));
    }

    /// Counts the raw event as consumed whatever its handlers say.
    pub(crate) fn claim_if(&mut self, claimed: bool) {
        self.consumed |= claimed;
    }

    /// The next delivery: the last signal at its next stop, or else the next signal.
    pub fn next(&mut self, scene: &impl Scene<Target = T>) -> Option<Delivery<T>> {
        loop {
            if let Some(delivery) = self.travelling.as_mut().and_then(|travel| travel.advance(scene)) {
                return Some(delivery);
            }
            self.travelling = None;
            let (signal, devices, target) = self.waiting.pop_front()?;
            self.travelling = Some(Travel::start(scene, signal, devices, target));
        }
    }

    /// The last delivery was handled: its signal goes no further.
    pub fn consume(&mut self) {
        self.travelling = None;
        self.consumed = true;
    }

    /// Neither the last delivery's target nor any ancestor wants its signal. For a layer that bubbles by itself.
    pub fn skip_ancestors(&mut self) {
        if let Some(travel) = &mut self.travelling {
            travel.stops.clear();
        }
    }

    /// Whether the raw event is spoken for, so far: a handler consumed it, or it hit a window or document.
    pub fn is_consumed(&self) -> bool {
        self.consumed
    }

    /// Whether there is nothing to deliver.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.travelling.is_none()
    }
}

impl<T: Copy + Eq> Travel<T> {
    fn start(scene: &impl Scene<Target = T>, signal: Signal, devices: Devices, target: Option<T>) -> Self {
        let layer = target.and_then(|target| scene.layer(target));
        let below_interface = target.is_none() || layer.is_some_and(|layer| !layer.is_interface());
        let reaches_fallback = signal.bubbles() && (below_interface || signal.is_keyboard());
        let stops = if signal.bubbles() {
            crate::scene::lineage(scene, target).filter(|&stop| !scene.is_disabled(stop)).collect()
        } else {
            target.into_iter().collect()
        };
        Self { signal, devices, target, stops, reaches_fallback }
    }

    fn advance(&mut self, scene: &impl Scene<Target = T>) -> Option<Delivery<T>> {
        // One that has left the scene may come back, so it is still told that it lost the pointer or the focus.
        let is_loss = matches!(self.signal, Signal::Leave | Signal::Blur);
        let current =
            std::iter::from_fn(|| self.stops.pop_front()).find(|&stop| is_loss || scene.layer(stop).is_some());
        if current.is_none() && !std::mem::take(&mut self.reaches_fallback) {
            return None;
        }
        Some(Delivery { signal: self.signal.clone(), devices: self.devices, target: self.target, current })
    }
}
