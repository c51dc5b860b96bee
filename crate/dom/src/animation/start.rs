//! Starts and stops tracks as an element is restyled.
//!
//! A transition starts only when the rules that match an element change, never for inline or inherited changes.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::Diagnostics;
use footlight_style::{ComputedStyle, Declarations, Property, PropertySet, RuleSet, Timing, Transition, Value};

use super::clock::Clock;
use super::keyframes::{Animated, expanded, variables_read};
use super::track::{Keys, Track};
use super::{Effects, Motion};
use crate::Dom;

/// The tracks that were last started in a pass. A row of like elements takes copies of them, and so shares their keys.
#[derive(Default)]
pub(crate) struct LastStarted {
    /// The style, the parent, and whether the element was new.
    source: Option<(*const ComputedStyle, Option<NodeId>, bool)>,
    /// Held so that no other style can take its address.
    _style: Option<Rc<ComputedStyle>>,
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
            let [from, to] = [from, to].map(|value| value.to_transform(self.units_of(id, property)));
            let from = running.and_then(Track::transform).map_or(from, |(blend, t)| blend.operations(t));
            (from != to).then(|| Keys::of_transforms(times, &[from, to]))??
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
        is_new: bool,
        rules: &RuleSet,
        last: &mut LastStarted,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let Some(node) = self.nodes.get_mut(id) else { return false };
        let stopped = node.restyle.end_tracks(|track| track.animation.is_some());
        let source = (Rc::as_ptr(&node.style), node.parent, is_new);
        let variables = variables_read(&node.style, rules);
        self.damage(id, stopped.damage);
        self.note_reader(id, &variables);

        if last.source != Some(source) || !variables.is_empty() {
            let tracks = Animated { dom: self, id, is_new, rules }.tracks(diagnostics);
            *last = LastStarted { source: Some(source), _style: Some(self.style(id).clone()), tracks };
        }
        last.tracks.iter().fold(stopped.restyle, |restyle, track| self.add_track(id, track.clone()) | restyle)
    }

    /// Gives the running animations the element's present variables, which show from the next frame on.
    pub(crate) fn refresh_keyframes(
        &mut self,
        id: NodeId,
        rules: &RuleSet,
        diagnostics: &mut Diagnostics,
    ) -> Option<()> {
        let node = self.get(id).filter(|node| node.restyle.motion.is_some())?;
        let variables = Some(variables_read(&node.style, rules)).filter(|variables| !variables.is_empty())?;
        self.note_reader(id, &variables);
        // Where a keyframe is missing, the element's own value must stand in and not the animated one.
        let mut motion = self.nodes.get_mut(id)?.restyle.motion.take()?;
        for fresh in (Animated { dom: self, id, is_new: false, rules }).tracks(diagnostics) {
            let is_same = |track: &&mut Track| (track.property, track.animation) == (fresh.property, fresh.animation);
            motion.tracks.iter_mut().filter(is_same).for_each(|track| track.take_keys(&fresh));
        }
        self.nodes.get_mut(id)?.restyle.motion = Some(motion);
        Some(())
    }

    /// Plays `track` in place of any other for its property. Returns whether the style must be computed again.
    fn add_track(&mut self, id: NodeId, mut track: Track) -> bool {
        let units = self.units_of(id, track.property);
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
            effects.show(&track, false, values, &|_| units);
        }
        tracks.push(track);
        self.damage(id, effects.damage);
        effects.restyle
    }
}
