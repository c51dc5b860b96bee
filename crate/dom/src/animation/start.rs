//! Starts and stops tracks as an element is restyled.
//!
//! A transition starts only when the rules that match an element change, never for inline or inherited changes.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::Diagnostics;
use footlight_style::{
    Animation, ComputedStyle, Declarations, Keyframes, Property, PropertySet, RuleSet, Timing, Transition, Value,
};

use super::clock::Clock;
use super::track::{Keys, Track};
use super::{Effects, Motion};
use crate::Dom;

/// The tracks that were last started in a pass, and for which style under which parent. A row of like elements
/// takes copies of them, and so shares their keys.
#[derive(Default)]
pub(crate) struct LastStarted {
    source: Option<(Rc<ComputedStyle>, Option<NodeId>)>,
    tracks: Vec<Track>,
}

impl Dom {
    /// Starts a transition for each listed property that differs between the `old` rules and the `new`.
    pub(crate) fn start_transitions(&mut self, id: NodeId, old: &Declarations, new: &Declarations, rules: &RuleSet) {
        let inline = self.get(id).and_then(|node| node.restyle.inline.as_ref()?.get(Property::Transition));
        let Some(Value::Transitions(transitions)) = inline.or(new.get(Property::Transition)).cloned() else { return };
        // As in RmlUi, an element that no rule applied to, or that none applies to now, changes at once.
        if old.is_empty() || new.is_empty() {
            return;
        }
        let declared: PropertySet = old.iter().chain(new.iter()).map(|(property, _)| property).collect();
        for property in declared.iter().filter(|&p| p.is_animatable() && old.get(p) != new.get(p)) {
            let listed = transitions.iter().find(|transition| transition.properties.contains(property));
            if let Some(track) = listed.and_then(|listed| self.transition(id, property, listed, [old, new], rules)) {
                self.add_track(id, track);
            }
        }
    }

    /// It goes from the value that is showing, so a reversed transition starts where the other had got to.
    fn transition(
        &self,
        id: NodeId,
        property: Property,
        transition: &Transition,
        declared: [&Declarations; 2],
        rules: &RuleSet,
    ) -> Option<Track> {
        let node = self.get(id)?;
        let running = node.restyle.motion.as_ref().and_then(|motion| motion.track(property));
        if running.is_some_and(|track| track.animation.is_some()) {
            return None;
        }
        let [from, to] =
            declared.map(|rules| rules.get(property).cloned().unwrap_or_else(|| self.undeclared_value(id, property)));
        let from = self.local_value(id, property).unwrap_or(from);

        let times = vec![0.0, 1.0];
        let keys = if property == Property::Transform {
            let [from, to] = [from, to].map(|value| value.to_transform(self.units(node)));
            let from = running.and_then(Track::transform).map_or(from, |(blend, t)| blend.operations(t));
            (from != to).then(|| Keys::of_transforms(times, &[from, to]))?
        } else {
            (from != to).then(|| Keys::of_values(times, [from, to].map(|key| expanded(property, key, rules)).into()))?
        };
        let unplayed = running.map_or(0.0, |track| 1.0 - track.progress());
        let duration = transition.timing.duration * (1.0 - unplayed * transition.reverse_adjustment);
        let clock = Clock::new(Timing { duration: duration.max(f32::EPSILON), ..transition.timing }, Some(1), false);
        Some(Track::new(property, None, keys, transition.timing.tween, clock))
    }

    /// Stops the transitions that the element's style no longer lists. Returns whether it must be computed again.
    pub(crate) fn drop_unlisted_transitions(&mut self, id: NodeId) -> bool {
        let Some(node) = self.nodes.get_mut(id) else { return false };
        let is_listed = |property| node.style.transition.iter().any(|listed| listed.properties.contains(property));
        let effects = node.restyle.end_tracks(|track| track.animation.is_none() && !is_listed(track.property));
        self.damage(id, effects.damage);
        effects.restyle
    }

    /// Stops the element's animations and starts those of its style. Returns whether it must be computed again.
    pub(crate) fn restart_animations(
        &mut self,
        id: NodeId,
        rules: &RuleSet,
        last: &mut LastStarted,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let Some(node) = self.nodes.get_mut(id) else { return false };
        let stopped = node.restyle.end_tracks(|track| track.animation.is_some());
        let (style, parent, location) = (node.style.clone(), node.parent, node.location);
        self.damage(id, stopped.damage);

        let is_like_last = |(other, up): &(_, _)| Rc::ptr_eq(other, &style) && *up == parent;
        if !last.source.as_ref().is_some_and(is_like_last) {
            last.tracks.clear();
            for animation in style.animation.iter().filter(|animation| !animation.paused) {
                match rules.keyframes(animation.name) {
                    Some(keyframes) => {
                        self.keyframe_tracks(id, animation, keyframes, rules, &mut last.tracks, diagnostics)
                    }
                    None => {
                        let message = format!("there is no `@keyframes` named `{}`", animation.name);
                        diagnostics.warning("missing-keyframes", location, message);
                    }
                }
            }
            last.source = Some((style, parent));
        }
        last.tracks.iter().fold(stopped.restyle, |restyle, track| self.add_track(id, track.clone()) | restyle)
    }

    fn keyframe_tracks(
        &self,
        id: NodeId,
        animation: &Animation,
        keyframes: &Keyframes,
        rules: &RuleSet,
        tracks: &mut Vec<Track>,
        diagnostics: &mut Diagnostics,
    ) {
        let declared = keyframes.frames.iter().flat_map(|(_, frame)| frame.iter().map(|(property, _)| property));
        for property in PropertySet::from_iter(declared).iter() {
            let refusal = match tracks.iter().any(|track| track.property == property) {
                true => "is driven by an earlier animation of the same element",
                false if !property.is_animatable() => "cannot be animated",
                false => {
                    let keys = self.keyframe_keys(id, property, keyframes, rules);
                    let clock = Clock::new(animation.timing, animation.iterations, animation.alternate);
                    tracks.push(Track::new(property, Some(animation.name), keys, animation.timing.tween, clock));
                    continue;
                }
            };
            let message = format!("in `@keyframes {}`: `{}` {refusal}", animation.name, property.name());
            diagnostics.warning("not-animated", keyframes.location, message);
        }
    }

    /// Where the first or last keyframe lacks the property, the element's own value stands in.
    fn keyframe_keys(&self, id: NodeId, property: Property, keyframes: &Keyframes, rules: &RuleSet) -> Keys {
        let given = keyframes.frames.iter().filter_map(|(time, frame)| Some((*time, frame.get(property)?.clone())));
        let (mut times, mut values): (Vec<_>, Vec<_>) = given.unzip();
        if times.first() != Some(&0.0) {
            times.insert(0, 0.0);
            values.insert(0, self.value_in_effect(id, property));
        }
        if times.last() != Some(&1.0) {
            times.push(1.0);
            values.push(self.value_in_effect(id, property));
        }
        if property != Property::Transform {
            return Keys::of_values(times, values.into_iter().map(|key| expanded(property, key, rules)).collect());
        }
        let units = self.get(id).map(|node| self.units(node)).unwrap_or_default();
        Keys::of_transforms(times, &Vec::from_iter(values.iter().map(|value| value.to_transform(units))))
    }

    /// Plays `track` in place of any other for its property. Returns whether the style must be computed again.
    fn add_track(&mut self, id: NodeId, mut track: Track) -> bool {
        let Some(units) = self.get(id).map(|node| self.units(node)) else { return false };
        let Some(node) = self.nodes.get_mut(id) else { return false };
        let animations = &mut self.restyler.animations;
        let motion = node.restyle.motion.get_or_insert_with(|| {
            animations.running.push(id);
            Box::default()
        });
        let Motion { tracks, values } = &mut **motion;
        if !animations.suspended {
            track.advance(animations.now);
        }

        let mut effects = Effects::default();
        if let Some(place) = tracks.iter().position(|other| other.property == track.property) {
            effects.hide(&tracks.remove(place), values);
        }
        if track.is_shown() {
            effects.show(&track, false, values, &|| units);
        }
        tracks.push(track);
        self.damage(id, effects.damage);
        effects.restyle
    }
}

/// A decorator can be blended only once its `@decorator` is written out.
fn expanded(property: Property, value: Value, rules: &RuleSet) -> Value {
    match property {
        Property::Decorator | Property::MaskImage => rules.expand_decorators(&value).unwrap_or(value),
        _ => value,
    }
}
