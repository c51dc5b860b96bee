//! Turns an element's `animation` into a track for each property that its `@keyframes` rules name.

use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostics};
use footlight_style::{ComputedStyle, Keyframes, List, Property, PropertySet, RuleSet, TransformOp, Value};

use super::clock::Clock;
use super::track::{Keys, Track};
use crate::Dom;

/// An element whose animations are about to start.
pub(super) struct Animated<'a> {
    pub dom: &'a Dom,
    pub id: NodeId,
    /// Whether it has just been styled for the first time.
    pub is_new: bool,
    pub rules: &'a RuleSet,
}

impl Animated<'_> {
    pub fn tracks(&self, diagnostics: &mut Diagnostics) -> Vec<Track> {
        let mut tracks = Vec::<Track>::new();
        let Some(node) = self.dom.get(self.id) else { return tracks };
        for animation in node.style.animation.iter().filter(|animation| !animation.paused) {
            let name = animation.name;
            let Some(keyframes) = self.rules.keyframes(name) else {
                if self.dom.target().has(footlight_project::Feature::Easing) || !animation.is_named_like_an_ease() {
                    let message = format!("there is no `@keyframes` named `{name}`");
                    diagnostics.warning("missing-keyframes", node.location, message);
                }
                continue;
            };
            let filled = self.with_variables(keyframes, diagnostics);
            let keyframes = filled.as_ref().unwrap_or(keyframes);
            let clock = Clock::new(animation.timing, animation.iterations, animation.alternate);
            let declared = keyframes.frames.iter().flat_map(|(_, frame)| frame.iter().map(|(property, _)| property));
            for property in PropertySet::from_iter(declared).iter() {
                let is_taken = tracks.iter().any(|track| track.property == property);
                match if is_taken { Err("is in an earlier animation too") } else { self.keys(property, keyframes) } {
                    Ok(keys) => tracks.push(Track::new(property, Some(name), keys, animation.timing.tween, clock)),
                    Err(cause) => {
                        let message = format!("in `@keyframes {name}`: `{}` {cause}", property.name());
                        diagnostics.warning("not-animated", keyframes.location, message);
                    }
                }
            }
        }
        tracks
    }

    /// The keyframes with the element's variables filled in, if they have any.
    fn with_variables(&self, keyframes: &Keyframes, diagnostics: &mut Diagnostics) -> Option<Keyframes> {
        keyframes.frames.iter().find(|(_, frame)| frame.has_variables())?;
        let mut frames = Vec::new();
        for (time, frame) in &keyframes.frames {
            if let Some((name, _)) = frame.variable_texts().find(|(name, _)| name.as_str().starts_with("--")) {
                let message = format!("`{name}` cannot be animated; animate the properties that read it");
                diagnostics.warning("not-animated", keyframes.location, message);
            }
            frames.push((*time, self.dom.substitute_at(self.id, frame, diagnostics)));
        }
        Some(Keyframes { frames, location: keyframes.location })
    }

    /// Where the first or last keyframe lacks the property, the element's own value stands in.
    fn keys(&self, property: Property, keyframes: &Keyframes) -> Result<Keys, &'static str> {
        if !property.is_animatable() {
            return Err("cannot be animated");
        }
        let given = keyframes.frames.iter().filter_map(|(time, frame)| Some((*time, frame.get(property)?.clone())));
        let (mut times, mut values): (Vec<_>, Vec<_>) = given.unzip();
        if times.first() != Some(&0.0) {
            times.insert(0, 0.0);
            values.insert(0, self.dom.value_in_effect(self.id, property));
        }
        if times.last() != Some(&1.0) {
            times.push(1.0);
            values.push(self.dom.value_in_effect(self.id, property));
        }
        if property == Property::Transform {
            let transforms: Vec<_> = values.iter().map(|value| self.transform_for_present_box(value)).collect();
            return Keys::of_transforms(times, &transforms).ok_or("mixes different functions with a scale of zero");
        }
        Ok(Keys::of_values(times, values.into_iter().map(|key| expanded(property, key, self.rules)).collect()))
    }

    /// RmlUi takes percentages of the box as it is when the animation starts, and a new element has none yet.
    fn transform_for_present_box(&self, value: &Value) -> List<TransformOp> {
        let operations = value.to_transform(self.dom.units_of(self.id, Property::Transform));
        if self.is_new { operations.iter().map(TransformOp::without_percentages).collect() } else { operations }
    }
}

/// The variables that the keyframes of a style's animations read.
pub(super) fn variables_read(style: &ComputedStyle, rules: &RuleSet) -> Vec<Atom> {
    let keyframes = style.animation.iter().filter_map(|animation| rules.keyframes(animation.name));
    keyframes.flat_map(|keyframes| &keyframes.frames).flat_map(|(_, frame)| frame.variables_read()).collect()
}

/// A decorator can be blended only once its `@decorator` is written out.
pub(super) fn expanded(property: Property, value: Value, rules: &RuleSet) -> Value {
    match property {
        Property::Decorator | Property::MaskImage => rules.expand_decorators(&value).unwrap_or(value),
        _ => value,
    }
}
