//! One button from down to up. Every press ends in exactly one `Click`, `DragEnd` or `Cancel`.

use footlight_paint::Vec2;

use crate::scene::{click_target, is_interface, lineage};
use crate::{Button, Devices, DragRule, Route, Scene, Signal};

/// The seconds of a drag's past that its velocity mostly reflects. A pointer that rests twice as long has none.
const VELOCITY_WINDOW: f64 = 0.04;

#[derive(Debug)]
pub(crate) struct Press<T> {
    pub button: Button,
    /// The devices when the button went down.
    pub start: Devices,
    /// What was pressed, and from the start of a drag what is dragged. `None` is the fallback.
    pub target: Option<T>,
    /// A press on the world or the fallback is announced only once it is known to be a click or a drag.
    on_interface: bool,
    dragging: bool,
    /// As of the last move, with the velocity so far.
    latest: Devices,
}

impl<T: Copy + Eq> Press<T> {
    pub fn begin(
        scene: &impl Scene<Target = T>,
        target: Option<T>,
        button: Button,
        start: Devices,
        route: &mut Route<T>,
    ) -> Self {
        let on_interface = is_interface(scene, target);
        if on_interface {
            route.send(Signal::Down(button), start, target);
        }
        Self { button, start, target, on_interface, dragging: false, latest: start }
    }

    /// A release may be the first word of a move.
    pub fn has_not_seen(&self, position: Vec2) -> bool {
        position != self.latest.position
    }

    /// The pointer moved. Beyond `threshold` pixels the press is a drag, if something under it takes drags.
    pub fn travel(&mut self, scene: &impl Scene<Target = T>, now: Devices, threshold: f32, route: &mut Route<T>) {
        let reported = if self.dragging { self.latest.position } else { self.start.position };
        let now = Devices { movement: now.position - reported, velocity: self.velocity_at(now), ..now };
        self.latest = now;
        if !self.dragging
            && now.position.distance(self.start.position) >= threshold
            && let Some(dragged) = self.drag_taker(scene)
        {
            self.announce_late(route);
            self.target = dragged;
            self.dragging = true;
            route.send(Signal::DragStart(self.button), self.start, dragged);
        }
        if self.dragging {
            route.send(Signal::Drag(self.button), now, self.target);
        }
        route.claim_if(self.on_interface);
    }

    /// The button came up over `hit`, while `captor` held the pointer. Gives what was clicked, if this was a click.
    pub fn release(
        self,
        scene: &impl Scene<Target = T>,
        hit: Option<T>,
        captor: Option<T>,
        now: Devices,
        route: &mut Route<T>,
    ) -> Option<Option<T>> {
        let pressed = click_target(scene, self.target);
        let finishes_drag = self.dragging && !self.target.is_some_and(|dragged| scene.is_disabled(dragged));
        // Interface that takes no click must not hand one to the fallback.
        let is_click = !self.dragging
            && pressed == click_target(scene, hit)
            && (pressed.is_some() || !self.on_interface && !is_interface(scene, hit));
        if is_click {
            self.announce_late(route);
        }
        if is_click || self.dragging || self.on_interface || captor.is_some() {
            // As in RmlUi, interface hears of the release where it happens; the world, where the press began.
            let under = hit.filter(|_| self.on_interface && is_interface(scene, hit));
            route.send(Signal::Up(self.button), now, captor.or(under).or(self.target));
        }
        route.claim_if(self.on_interface);
        match (is_click, finishes_drag) {
            (true, _) => route.send(Signal::Click(self.button), now, pressed),
            (_, true) => {
                let rested = now.time - self.latest.time > 2.0 * VELOCITY_WINDOW;
                let velocity = if rested { Vec2::ZERO } else { self.latest.velocity };
                route.send(Signal::DragEnd(self.button), Devices { velocity, ..now }, self.target);
            }
            _ => self.cancel(scene, now, route),
        }
        is_click.then_some(pressed)
    }

    /// Ends the press with no release. If its target is gone, the fallback is told.
    pub fn cancel(&self, scene: &impl Scene<Target = T>, now: Devices, route: &mut Route<T>) {
        let listener =
            lineage(scene, self.target).find(|&each| scene.layer(each).is_some() && !scene.is_disabled(each));
        route.send(Signal::Cancel(self.button), Devices { pointer: self.start.pointer, ..now }, listener);
    }

    fn velocity_at(&self, now: Devices) -> Vec2 {
        let seconds = now.time - self.latest.time;
        if !seconds.is_normal() || seconds < 0.0 {
            return self.latest.velocity;
        }
        let instant = (now.position - self.latest.position) / seconds.max(1e-3) as f32;
        self.latest.velocity.lerp(instant, (seconds / VELOCITY_WINDOW).min(1.0) as f32)
    }

    fn announce_late(&self, route: &mut Route<T>) {
        if !self.on_interface {
            route.send(Signal::Down(self.button), self.start, self.target);
        }
    }

    fn drag_taker(&self, scene: &impl Scene<Target = T>) -> Option<Option<T>> {
        let targets = lineage(scene, self.target).filter(|&each| !scene.is_disabled(each)).map(Some);
        let fallback = (!self.on_interface).then_some(None);
        let mut rules =
            targets.chain(fallback).map(|each| (each, scene.drag_rule(each, self.start.pointer, self.button)));
        let (target, rule) = rules.find(|&(_, rule)| rule != DragRule::Pass)?;
        (rule == DragRule::Take).then_some(target)
    }
}
