//! Holding a motion file's timelines against the documents that they direct.

use footlight::motion::{Mentions, Motion};
use footlight::project::{Atom, Diagnostics, did_you_mean};
use footlight::{Diagnostic, ProjectPath};
use footlight_dom::{Dom, NodeId};
use footlight_style::Property;
use footlight_text::Fonts;

use crate::survey::Markup;

/// Longer than any transition that ends.
const SETTLING_SECONDS: f64 = 1e4;

/// A motion file, and what its documents have been found to offer.
pub(super) struct Timelines {
    pub path: ProjectPath,
    motion: Motion,
    /// Whether some document is known to be directed by it. If none is, any may be.
    pub is_assigned: bool,
    /// Whether `footlight.json` names the screens, so that no game can be adding others.
    knows_screens: bool,
    ids: Vec<&'static str>,
    problems: Vec<Diagnostic>,
}

impl Timelines {
    pub fn new(path: ProjectPath, motion: Motion, is_assigned: bool) -> Self {
        Self { path, motion, is_assigned, knows_screens: false, ids: Vec::new(), problems: Vec::new() }
    }

    /// Takes in a document that it may direct, with the ids of its `screens` if they are known.
    pub fn meet(&mut self, Markup { dom, root, .. }: &mut Markup, screens: &[&str]) {
        let elements: Vec<_> = [*root].into_iter().chain(dom.descendants(*root)).collect();
        let id_of = |&element: &NodeId| dom.get(element).map(|node| node.id()).filter(|id| !id.is_empty());
        self.ids.extend(elements.iter().filter_map(id_of).map(Atom::as_str));
        self.knows_screens |= !screens.is_empty();
        let screens: Vec<_> = match screens {
            [] => dom.children(*root).iter().copied().filter(|child| id_of(child).is_some()).collect(),
            named => named.iter().filter_map(|id| dom.element_by_id(*root, id)).collect(),
        };
        let mut trial = Trial { dom, root: *root, screens };
        self.motion.mentions().for_each(|timeline| trial.run(&timeline, &mut self.problems));
    }

    /// Its problems, once it has met all of its documents.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        for Mentions { timeline, unlock_marker, markers, edits } in self.motion.mentions() {
            if let Some((name, location)) =
                unlock_marker.filter(|(name, _)| !markers.contains(name) && *name != "complete")
            {
                let hint = or(did_you_mean(name, markers), "; add a `marker` track with that name");
                let message =
                    format!("timeline {timeline:?} has no marker `{name}`, so its lock lasts to the end{hint}");
                self.problems.push(Diagnostic::warning("missing-marker", location, message));
            }
            let is_known = |target: &str| matches!(target, "$source" | "$target") || self.ids.contains(&target);
            for edit in edits.iter().filter(|edit| !is_known(edit.target) && !self.ids.is_empty()) {
                let hint = did_you_mean(edit.target, self.ids.iter().copied().chain(["$source", "$target"]));
                let cause = format!("timeline {timeline:?} targets `{}`, which no element has as its id", edit.target);
                self.problems.push(if self.knows_screens || edit.target.starts_with('$') {
                    Diagnostic::error("missing-target", edit.location, cause + &or(hint, "; give an element that id"))
                } else {
                    let hint = or(hint, "; give an element that id, unless the game registers a screen of that name");
                    Diagnostic::warning("missing-target", edit.location, cause + &hint)
                });
            }
        }
        self.problems
    }
}

fn or(hint: String, otherwise: &str) -> String {
    if hint.is_empty() { otherwise.into() } else { hint }
}

/// Sets a timeline's classes on a document, to see what really starts to move.
struct Trial<'a> {
    dom: &'a mut Dom,
    root: NodeId,
    /// What `$source` and `$target` may be.
    screens: Vec<NodeId>,
}

impl Trial<'_> {
    fn run(&mut self, timeline: &Mentions, problems: &mut Vec<Diagnostic>) {
        let mut steps = Vec::new();
        for (edit, class) in timeline.edits.iter().filter_map(|edit| Some((edit, Atom::new(edit.class?)))) {
            let elements = match edit.target {
                "$source" | "$target" => self.screens.clone(),
                id => self.dom.element_by_id(self.root, id).into_iter().collect(),
            };
            if !steps.iter().any(|(_, own, others)| (*own, others) == (class, &elements)) {
                steps.push((edit.location, class, elements));
            }
        }
        // Each class is turned over and later back, which shows both of its transitions and restores the document.
        for (location, class, elements) in steps.iter().chain(steps.iter().rev()) {
            let Some(property) = self.toggle(*class, elements) else { continue };
            if !problems.iter().any(|known| known.location == *location) {
                let message = format!(
                    "the class `{class}` of timeline {:?} animates `{}`, so every frame is laid out again; \
                     animate `transform`, `opacity` or a colour",
                    timeline.timeline,
                    property.name()
                );
                problems.push(Diagnostic::warning("animates-layout", *location, message));
            }
        }
    }

    /// A property of layout that starts to move when `class` is turned over on `elements`.
    fn toggle(&mut self, class: Atom, elements: &[NodeId]) -> Option<Property> {
        self.restyle();
        // Only the passing of time counts, so every trial can start from zero.
        self.dom.advance_animations(SETTLING_SECONDS);
        self.dom.advance_animations(0.0);
        self.dom.take_animation_events();
        let before = self.restyle();
        for &element in elements {
            let is_set = self.dom.get(element)?.has_class(class);
            self.dom.set_class(element, class, !is_set).ok()?;
        }
        self.restyle().into_iter().find(|moving| !before.contains(moving)).map(|(_, property)| property)
    }

    /// Brings styles up to date, and lists the layout that is moving. `display` only switches.
    fn restyle(&mut self) -> Vec<(NodeId, Property)> {
        self.dom.update_style(&Fonts::default(), &mut Diagnostics::default());
        let moves_layout = |&(_, property): &(_, Property)| property.affects_layout() && property != Property::Display;
        self.dom.animated_properties().filter(moves_layout).collect()
    }
}
