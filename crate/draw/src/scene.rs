//! What is kept from frame to frame, and the order of a frame's work.
//!
//! Every node that bounds have reached has a [`Record`]. Those in view are also [`Shown`], and only they own
//! primitives, so the display list is the size of the picture rather than of the document.

use footlight_dom::{Dom, NodeId};
use footlight_layout::{Change, Layout, Tree};
use footlight_paint::{DisplayList, Placement, Primitive, Rect, Span, Vec2};
use footlight_style::Damage;
use footlight_text::Fonts;
use footlight_widgets::Widgets;
use slotmap::SecondaryMap;

use crate::bounds::Bounds;
use crate::clip::Gates;
use crate::effects::Effects;
use crate::paint::{HostTags, Sheens};
use crate::space::Spaces;
use crate::stacking::PaintOrder;

/// What a scene is made from. Style, layout and widget parts must be up to date.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Sources<'a> {
    pub dom: &'a Dom,
    pub layout: &'a Layout,
    pub fonts: &'a Fonts,
    pub widgets: &'a Widgets,
}

/// The picture of a set of documents.
#[derive(Default)]
pub struct Scene {
    pub(crate) list: DisplayList,
    pub(crate) records: SecondaryMap<NodeId, Record>,
    /// The nodes whose record holds damage or a change.
    pub(crate) damaged: Vec<NodeId>,
    /// The nodes in view, in tree order.
    pub(crate) shown: Vec<Shown>,
    pub(crate) order: PaintOrder,
    pub(crate) spaces: Spaces,
    pub(crate) gates: Gates,
    pub(crate) documents: Vec<NodeId>,
    /// What is shown, or in what order, may have changed.
    pub(crate) needs_walk: bool,
    /// The display list changed in this update.
    pub(crate) changed: bool,
    pub(crate) repainted: usize,
    /// How many subtrees this walk has passed over.
    pub(crate) culled: usize,
    pub(crate) sheens: Sheens,
    pub(crate) host_tags: HostTags,
    /// Whether any shown element has effects. Blank ones are then left out: between layers, each could cost a draw call.
    pub(crate) has_layers: bool,
    pub(crate) refused_layers: Vec<NodeId>,
    font_generation: u32,
    /// Kept for their memory.
    pub(crate) spare_primitives: Vec<Primitive>,
    pub(crate) spare_shown: Vec<Shown>,
}

#[derive(Default)]
pub(crate) struct Record {
    pub bounds: Bounds,
    pub span: Span,
    /// Whether `span` is one empty quad. It holds an element's place in the paint order, so that a background can
    /// come and go without a walk.
    pub is_blank: bool,
    /// Whether it is blank because it is hidden.
    pub is_veiled: bool,
    pub effects: Option<Box<Effects>>,
    /// The fraction of a pixel in the position that `span` was snapped for; `None` if it must be painted.
    pub painted_at: Option<Vec2>,
    /// An index into [`Scene::shown`].
    pub shown: Option<u32>,
    pub damage: Damage,
    pub change: Change,
}

impl Record {
    /// Gives back all that it has stored in the display list.
    pub fn release(&mut self, list: &mut DisplayList) {
        if !self.span.is_empty() {
            list.store(&mut self.span, &[]);
        }
        if let Some(effects) = self.effects.take() {
            effects.release(list);
        }
        self.painted_at = None;
    }
}

/// A node in view.
pub(crate) struct Shown {
    pub node: NodeId,
    /// How many of the nodes in it are shown.
    pub descendants: u32,
    /// Whether all in it is shown, and adds no clip or transform, so that it can be moved without a walk.
    pub is_rigid: bool,
    /// Its origin's index among the shown.
    pub origin: Option<u32>,
    /// Its corner, from the viewport's, before any scrolling or transform.
    pub position: Vec2,
    /// Around all that a pointer can hit of it, in the same coordinates.
    pub hit_area: Rect,
    pub placement: Placement,
    /// The row that holds `placement`, if the node has primitives.
    pub placement_row: Option<u32>,
    /// Whether it was the node that added `placement`'s transform, and its opacity.
    pub owns_transform: bool,
    pub owns_opacity: bool,
    /// The transform row of its scrolled content, and the scroll offset that this was culled for.
    pub scroll: Option<(u32, Vec2)>,
}

impl Scene {
    /// Takes note of damage from the tree. The work waits for [`update`](Self::update).
    pub fn invalidate(&mut self, node: NodeId, damage: Damage) {
        self.note(node, damage, Change::empty());
    }

    /// Takes note of a change that layout reported. The work waits for [`update`](Self::update).
    pub fn invalidate_box(&mut self, node: NodeId, change: Change) {
        self.note(node, Damage::empty(), change);
    }

    /// Forgets a node that left its place. Call it for each node of the subtree.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(mut record) = self.records.remove(node) {
            record.release(&mut self.list);
            self.needs_walk |= record.shown.is_some();
        }
    }

    /// Brings the display list up to date for `documents`, given back to front, and says whether it changed.
    pub fn update(&mut self, sources: &Sources, documents: &[NodeId], viewport: Vec2) -> bool {
        self.repainted = 0;
        if self.documents != documents || self.list.size != viewport {
            documents.clone_into(&mut self.documents);
            self.list.size = viewport;
            self.needs_walk = true;
        }
        if std::mem::replace(&mut self.font_generation, sources.fonts.generation()) != sources.fonts.generation() {
            self.forget_painting();
        }
        self.apply_damage(sources);
        self.walk_if_needed(sources);
        if self.list.atlas.is_over_budget() {
            self.list.atlas.clear();
            self.forget_painting();
            self.walk_if_needed(sources);
            self.list.atlas.fit_budget();
        }
        std::mem::take(&mut self.changed)
    }

    /// The picture as of the last update.
    pub fn display_list(&self) -> &DisplayList {
        &self.list
    }

    /// The same, for a back end to mark as uploaded.
    pub fn display_list_mut(&mut self) -> &mut DisplayList {
        &mut self.list
    }

    /// How many nodes the last update painted.
    pub fn nodes_repainted(&self) -> usize {
        self.repainted
    }

    /// `None` if the node is out of view, or hidden.
    #[inline]
    pub(crate) fn shown(&self, node: NodeId) -> Option<&Shown> {
        self.shown.get(self.records.get(node).filter(|record| !record.is_veiled)?.shown? as usize)
    }

    /// A node without a record is new, and is found through its parent, which is damaged too.
    #[inline]
    pub(crate) fn note(&mut self, node: NodeId, damage: Damage, change: Change) {
        let Some(record) = self.records.get_mut(node) else { return };
        if record.damage.is_empty() && record.change.is_empty() {
            self.damaged.push(node);
        }
        record.damage |= damage;
        record.change |= change;
    }

    fn forget_painting(&mut self) {
        for shown in &self.shown {
            if let Some(record) = self.records.get_mut(shown.node) {
                record.painted_at = None;
            }
        }
        self.needs_walk = true;
    }

    fn walk_if_needed(&mut self, sources: &Sources) {
        if self.needs_walk {
            self.records.set_capacity(sources.dom.capacity());
            self.walk(sources);
            self.free_unused_surfaces(sources);
            (self.needs_walk, self.changed) = (false, true);
        }
    }
}
