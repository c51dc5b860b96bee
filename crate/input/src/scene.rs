//! What the router asks about the things that take input.

use footlight_paint::Vec2;

use crate::{Button, Pointer};

/// A group of targets. The global fallback lies below them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Immediate-mode windows.
    Windows,
    Documents,
    /// The host's own objects.
    World,
}

impl Layer {
    /// The order in which layers are asked for a hit.
    pub const TOP_DOWN: [Self; 3] = [Self::Windows, Self::Documents, Self::World];

    /// Interface gets a press at once, and hides the pointer from everything below it.
    pub(crate) fn is_interface(self) -> bool {
        self != Self::World
    }
}

/// What a target makes of a press that travels, on it or within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DragRule {
    /// It leaves that to its parent.
    Pass,
    /// It is dragged.
    Take,
    /// Neither it nor anything around it is dragged.
    Block,
}

/// Trees of targets, in layers. The router keeps targets between events, so every method must accept one that is gone.
pub trait Scene {
    type Target: Copy + Eq;

    /// The top-most, deepest interactive target of `layer` at `position`.
    fn hit(&self, layer: Layer, position: Vec2) -> Option<Self::Target>;

    /// The layer that `target` is in, or `None` once it is removed.
    fn layer(&self, target: Self::Target) -> Option<Layer>;

    /// Where what `target` does not consume goes next.
    fn parent(&self, target: Self::Target) -> Option<Self::Target>;

    /// Whether `target` (`None` is the fallback) wants this press to become a drag.
    fn drag_rule(&self, target: Option<Self::Target>, pointer: Pointer, button: Button) -> DragRule;

    /// Whether a press of the left button gives `target` the focus.
    fn takes_focus(&self, target: Self::Target) -> bool;

    /// Whether a press on `target` is its own click, rather than its parent's.
    fn takes_clicks(&self, target: Self::Target) -> bool;

    /// A disabled target is hit and hovered, but bubbling passes it by.
    fn is_disabled(&self, target: Self::Target) -> bool;
}

/// The most ancestors that are followed, so that a scene whose parents form a ring can't hang the router.
const MAX_LINEAGE: usize = 256;

/// `target` and its ancestors, deepest first.
pub(crate) fn lineage<S: Scene>(scene: &S, target: Option<S::Target>) -> impl Iterator<Item = S::Target> {
    std::iter::successors(target, |&child| scene.parent(child)).take(MAX_LINEAGE)
}

/// The target at `position` in the first layer that has one.
pub(crate) fn top_hit<S: Scene>(scene: &S, position: Vec2) -> Option<S::Target> {
    Layer::TOP_DOWN.into_iter().find_map(|layer| scene.hit(layer, position))
}

/// Whose click a press on `target` is.
pub(crate) fn click_target<S: Scene>(scene: &S, target: Option<S::Target>) -> Option<S::Target> {
    lineage(scene, target).find(|&each| scene.takes_clicks(each) && !scene.is_disabled(each))
}

/// Whether `target` is in a window or a document.
pub(crate) fn is_interface<S: Scene>(scene: &S, target: Option<S::Target>) -> bool {
    target.and_then(|target| scene.layer(target)).is_some_and(Layer::is_interface)
}
