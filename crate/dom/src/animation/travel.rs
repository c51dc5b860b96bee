//! Animations out of their ordinary course: a look between two frames, and a return to an earlier one.

use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_style::{ComputedStyle, Damage, Declarations, Property};
use rustc_hash::FxHashMap;

use super::{Effects, Motion};
use crate::Dom;
use crate::restyle::Stale;

/// Every transition and animation at one frame.
pub struct AnimationState {
    now: f64,
    /// Of the elements that have, or may have, tracks.
    elements: FxHashMap<NodeId, Saved>,
}

struct Saved {
    style: Rc<ComputedStyle>,
    motion: Option<Box<Motion>>,
    /// A track that ends takes the inline value of its property with it.
    inline: Option<Box<Declarations>>,
}

impl AnimationState {
    /// Has the animations that were running start afresh instead, as they must once their keyframes may have changed.
    pub fn forget_running(&mut self) {
        self.elements.retain(|_, saved| saved.motion.is_none());
    }
}

impl Dom {
    /// Shows every track as it will be `seconds` after the last frame. No time passes for it, so nothing ends, and
    /// the next frame is what it would have been.
    pub fn peek_animations(&mut self, seconds: f64) {
        let then = self.restyler.animations.now + seconds;
        for id in self.restyler.animations.running.clone() {
            let Some(mut motion) = self.nodes.get_mut(id).and_then(|node| node.restyle.motion.take()) else { continue };
            let (Motion { tracks, values }, mut effects) = (&mut *motion, Effects::default());
            for track in tracks {
                let was_shown = track.is_shown();
                if track.peek(then) {
                    effects.show(track, was_shown, values, &|property| self.units_of(id, property));
                }
            }
            self.nodes[id].restyle.motion = Some(motion);
            self.damage(id, effects.damage);
            if effects.restyle {
                self.mark_stale(id, Stale::COMPUTE);
            }
        }
    }

    /// Styles must be up to date.
    pub fn animation_state(&self) -> AnimationState {
        let mut elements = FxHashMap::default();
        for (id, node) in &self.nodes {
            let (motion, inline) = (&node.restyle.motion, &node.restyle.inline);
            if motion.is_some() || inline.is_some() || !node.style.animation.is_empty() {
                elements
                    .insert(id, Saved { style: node.style.clone(), motion: motion.clone(), inline: inline.clone() });
            }
        }
        AnimationState { now: self.restyler.animations.now, elements }
    }

    /// Goes back to `state`. Styles must be up to date. An element that has other animations now starts them there.
    pub fn restore_animations(&mut self, state: &AnimationState) {
        let mut changed = Vec::new();
        let animations = &mut self.restyler.animations;
        animations.now = state.now;
        animations.running.clear();
        for (id, node) in &mut self.nodes {
            let saved = state.elements.get(&id).filter(|saved| saved.style.animation == node.style.animation);
            if saved.is_none() && node.restyle.motion.is_none() && node.style.animation.is_empty() {
                continue;
            }
            node.restyle.motion = saved.and_then(|saved| saved.motion.clone());
            animations.running.extend(node.restyle.motion.as_ref().map(|_| id));
            if saved.is_none() && !node.style.animation.is_empty() {
                Rc::make_mut(&mut node.style).animation = Default::default();
            }
            for (property, value) in saved.iter().filter_map(|saved| saved.inline.as_ref()).flat_map(|it| it.iter()) {
                let is_lost = node.restyle.inline.as_ref().is_none_or(|inline| inline.get(property).is_none());
                if is_lost && !matches!(property, Property::Display | Property::Visibility) {
                    node.restyle.inline.get_or_insert_default().set(property, value.clone());
                }
            }
            changed.push(id);
        }
        for id in changed {
            self.damage(id, Damage::OPACITY | Damage::TRANSFORM);
            self.mark_stale(id, Stale::COMPUTE);
        }
    }
}
