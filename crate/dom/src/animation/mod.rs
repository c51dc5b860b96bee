//! Transitions and keyframe animations, on the presentation clock.
//!
//! Each animated property of an element is a [`Track`]. Opacity and transform are read straight from their tracks,
//! so animating them restyles nothing. Other tracks write values that lie over the element's inline style.

mod clock;
mod keyframes;
mod start;
mod track;
mod travel;

use footlight_layout::NodeId;
use footlight_paint::{Mat4, Vec2};
use footlight_project::Atom;
use footlight_style::{Damage, Declarations, Display, Property, TransformBlend, TransformOp, Unit, Units, Value};
use smallvec::SmallVec;

pub(crate) use self::start::LastStarted;
use self::track::Track;
pub use self::travel::AnimationState;
use crate::restyle::{NodeStyle, Stale};
use crate::{Dom, Node};

/// The end of one property's transition or animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnimationEvent {
    /// The element, also if its `::before` or `::after` was animated.
    pub node: NodeId,
    /// The property.
    pub property: Property,
    /// The name of the `@keyframes`; `None` for a transition.
    pub animation: Option<Atom>,
    /// How many seconds it played, without its delay.
    pub elapsed: f32,
}

impl AnimationEvent {
    /// `animationend` or `transitionend`.
    pub fn kind(&self) -> Atom {
        if self.animation.is_some() { Atom::ANIMATIONEND } else { Atom::TRANSITIONEND }
    }
}

/// What animation keeps for the whole tree.
#[derive(Default)]
pub(crate) struct Animations {
    /// Exactly the elements that have a [`Motion`], and some that have been removed.
    running: Vec<NodeId>,
    now: f64,
    /// Whether `now` is out of date, because the host has stopped asking for frames.
    suspended: bool,
    events: Vec<AnimationEvent>,
}

/// One element's tracks, at most one for each property.
#[derive(Clone, Default)]
pub(crate) struct Motion {
    tracks: SmallVec<[Track; 2]>,
    values: Declarations,
}

impl Motion {
    #[inline]
    fn track(&self, property: Property) -> Option<&Track> {
        self.tracks.iter().find(|track| track.property == property)
    }

    /// The animated values of every property but opacity and transform.
    pub fn values(&self) -> &Declarations {
        &self.values
    }

    /// The animated value of any property but transform.
    pub fn value(&self, property: Property) -> Option<Value> {
        match property {
            Property::Opacity => self.opacity().map(|opacity| Value::Number(opacity, Unit::None)),
            _ => self.values.get(property).cloned(),
        }
    }

    #[inline]
    fn opacity(&self) -> Option<f32> {
        self.track(Property::Opacity)?.opacity()
    }

    #[inline]
    pub fn transform(&self) -> Option<(&TransformBlend, f32)> {
        self.track(Property::Transform)?.transform()
    }

    /// Moves each track on to `now`.
    #[inline]
    fn advance(&mut self, now: f64, units: impl Fn(Property) -> Units) -> Effects {
        let mut effects = Effects::default();
        for track in &mut self.tracks {
            let was_shown = track.is_shown();
            if track.advance(now) {
                effects.show(track, was_shown, &mut self.values, &units);
            }
        }
        effects
    }
}

/// What moving some tracks of one element calls for.
#[derive(Clone, Copy, Default)]
struct Effects {
    damage: Damage,
    restyle: bool,
}

impl Effects {
    fn hide(&mut self, track: &Track, values: &mut Declarations) {
        values.remove(track.property);
        self.restyle = true;
        match track.property {
            Property::Opacity => self.damage |= Damage::OPACITY,
            Property::Transform => self.damage |= Damage::TRANSFORM,
            _ => {}
        }
    }

    #[inline]
    fn show(&mut self, track: &Track, was_shown: bool, values: &mut Declarations, units: &dyn Fn(Property) -> Units) {
        match track.property {
            Property::Opacity => self.damage |= Damage::OPACITY,
            Property::Transform => {
                self.damage |= Damage::TRANSFORM;
                // Layout must learn that the element is transformed.
                self.restyle |= !was_shown;
            }
            property => {
                let (Some(value), old) = (track.value(&units(property)), values.get(property).cloned()) else { return };
                self.restyle |= old.as_ref() != Some(&value);
                values.set(property, value);
                old.into_iter().for_each(Value::retire);
            }
        }
    }
}

impl NodeStyle {
    /// Ends the tracks that `ends` picks. As in RmlUi, the inline value of each one's property goes with it.
    fn end_tracks(&mut self, mut ends: impl FnMut(&Track) -> bool) -> Effects {
        let mut effects = Effects::default();
        let Some(Motion { tracks, values }) = self.motion.as_deref_mut() else { return effects };
        tracks.retain(|track| {
            if !ends(track) {
                return true;
            }
            effects.hide(track, values);
            let plain = self.inline.iter_mut().filter(|inline| !inline.waits_for(track.property));
            plain.for_each(|inline| _ = inline.remove(track.property));
            false
        });
        self.inline.take_if(|inline| inline.is_empty());
        effects
    }
}

impl Dom {
    /// Each element and property that has a transition or an animation, running or waiting to.
    pub fn animated_properties(&self) -> impl Iterator<Item = (NodeId, Property)> {
        let motion = |&id: &NodeId| Some((id, self.get(id)?.restyle.motion.as_ref()?));
        let motions = self.restyler.animations.running.iter().filter_map(motion);
        motions.flat_map(|(id, motion)| motion.tracks.iter().map(move |track| (id, track.property)))
    }

    /// An element's own opacity from 0 to 1, which replaces its parent's. `None` inherits.
    #[inline]
    pub fn opacity(&self, id: NodeId) -> Option<f32> {
        let node = self.get(id)?;
        let animated = node.restyle.motion.as_ref().and_then(|motion| motion.opacity());
        animated.or(node.style.paint.opacity).map(|opacity| opacity.clamp(0.0, 1.0))
    }

    /// An element's own transform about its origin, in the coordinates of a border box of `size`.
    #[inline]
    pub fn transform(&self, id: NodeId, size: Vec2) -> Option<Mat4> {
        let node = self.get(id)?;
        let style = &node.style.transform;
        let matrix = match node.restyle.motion.as_ref().and_then(|motion| motion.transform()) {
            Some((blend, t)) => blend.matrix(t, size),
            None if style.operations.is_empty() => return None,
            None => TransformOp::product(&style.operations, size),
        };
        Some(style.about_origin(matrix, size))
    }

    /// Moves every transition and animation on to the presentation time `now`, and queues the events of those that
    /// end. Call it once a frame, before [`update_style`](Self::update_style).
    pub fn advance_animations(&mut self, now: f64) {
        let animations = &mut self.restyler.animations;
        (animations.now, animations.suspended) = (now, false);
        let mut running = std::mem::take(&mut animations.running);
        running.retain(|&id| self.advance_element(id, now).is_some());
        self.restyler.animations.running = running;
    }

    /// `None` once the element has no more tracks.
    #[inline]
    fn advance_element(&mut self, id: NodeId, now: f64) -> Option<()> {
        let mut motion = self.nodes.get_mut(id)?.restyle.motion.take()?;
        let mut effects = motion.advance(now, |property| self.units_of(id, property));
        let state = &mut self.nodes.get_mut(id)?.restyle;
        let has_ended = state.motion.insert(motion).tracks.iter().any(Track::is_finished);
        if has_ended {
            let ended = state.end_tracks(|track| {
                self.restyler.animations.events.extend(track.end_event(id));
                track.is_finished()
            });
            effects = Effects { damage: effects.damage | ended.damage, restyle: true };
        }
        let is_over = state.motion.take_if(|motion| motion.tracks.is_empty()).is_some();
        self.damage(id, effects.damage);
        if effects.restyle {
            self.mark_stale(id, if has_ended { Stale::COMPUTE } else { Stale::STEP });
        }
        (!is_over).then_some(())
    }

    /// Says that the host has stopped asking for frames. Whatever starts before the next frame then starts at that
    /// frame's time, rather than in the past.
    pub fn suspend_animation_clock(&mut self) {
        self.restyler.animations.suspended = true;
    }

    /// The presentation time at which a frame is next needed; no later than the last frame's if something is
    /// moving. What cannot be seen, because it is not displayed or `is_shown` refuses its document's root, needs a
    /// frame only when it ends.
    pub fn next_animation_time(&self, is_shown: impl Fn(NodeId) -> bool) -> Option<f64> {
        let Animations { running, now, .. } = &self.restyler.animations;
        let mut next = None;
        for node in running.iter().filter_map(|&id| self.get(id)) {
            let in_sight = node.connected && is_shown(node.root) && node.parent.is_none_or(|up| self.is_displayed(up));
            for track in node.restyle.motion.iter().flat_map(|motion| &motion.tracks) {
                let is_seen = in_sight && (has_box(node) || track.property == Property::Display);
                next = [next, track.next_time(is_seen, *now)].into_iter().flatten().reduce(f64::min);
            }
            if next.is_some_and(|next| next <= *now) {
                break;
            }
        }
        next
    }

    fn is_displayed(&self, id: NodeId) -> bool {
        self.self_and_ancestors(id).filter_map(|id| self.get(id)).all(has_box)
    }

    /// The transitions and animations that ended since the last call, one for each property.
    pub fn take_animation_events(&mut self) -> Vec<AnimationEvent> {
        let mut events = std::mem::take(&mut self.restyler.animations.events);
        events.iter_mut().for_each(|event| event.node = self.originating_element(event.node));
        events
    }
}

fn has_box(node: &Node) -> bool {
    node.style.layout.display != Display::None
}
