//! What particular tags do: images, form controls, and the scrollbars of any box that overflows.
//!
//! A widget keeps its state in the tree, as attributes and generated parts, and works at three points of a frame:
//! before styling it makes its parts, after styling it gives its own size, and after layout it places its parts.
//! Each point visits only what changed.

mod control;
mod controls;
mod decorations;
mod edits;
pub mod form;
mod handle;
mod images;
mod part;
mod picture;
mod scrollbar;
mod slider;
pub mod tabset;
mod vector;

use footlight_dom::{Changes, Dom, NodeId};
use footlight_layout::{Change, Layout};
use footlight_paint::Image;
use footlight_project::{Atom, Diagnostics, Files, ProjectPath};
use footlight_style::Damage;
use footlight_text::Fonts;

pub use crate::control::{Control, Field, Mark, choice, content_holder, progress, range, select, set_value, value};
pub use crate::controls::Controls;
pub use crate::decorations::Cutout;
use crate::decorations::Decorations;
pub use crate::handle::HandleDrag;
pub use crate::images::Images;
pub use crate::picture::Picture;
use crate::picture::Pictures;
pub use crate::scrollbar::scroll_to;
pub use crate::slider::Slider;
pub use crate::vector::{Artwork, MAX_LOTTIE_SPEED, Playheads, Vectors};

/// The rules that widgets need, which beat those of every style sheet.
pub const BUILTIN_RCSS: &str = include_str!("builtin.rcss");

/// The widgets of every document in one [`Dom`].
pub struct Widgets {
    /// The decoded images, for `<img>` and for decorators.
    pub images: Images,
    /// SVG and Lottie.
    pub vectors: Vectors,
    pictures: Pictures,
    decorations: Decorations,
    /// The form controls.
    pub controls: Controls,
    /// Elements that are new or have new attributes, from `before_style` to `after_layout`.
    touched: Vec<NodeId>,
    /// The work list of the current step, kept for its memory.
    work: Vec<NodeId>,
}

impl Widgets {
    /// Attaches to a tree that has no documents yet.
    pub fn new(dom: &mut Dom) -> Self {
        dom.set_builtin_sheet(BUILTIN_RCSS);
        Controls::WATCHED.into_iter().chain([Atom::IMG]).chain(Vectors::TAGS).for_each(|tag| dom.watch_tag(tag));
        let (images, pictures, controls, touched, work) = Default::default();
        Self {
            images,
            vectors: Vectors::default(),
            decorations: Decorations::default(),
            pictures,
            controls,
            touched,
            work,
        }
    }

    /// Makes `path` name an image of the host's, also for the elements that already use it.
    pub fn set_image(&mut self, dom: &mut Dom, path: ProjectPath, image: Image, diagnostics: &mut Diagnostics) {
        let mut unvisited: Vec<_> = if self.images.set(path, image) { dom.roots().collect() } else { Vec::new() };
        while let Some(id) = unvisited.pop() {
            unvisited.extend(dom.rendered_children(id).iter().chain(dom.parts(id)));
            dom.damage(id, Damage::PAINT);
            self.pictures.refresh(dom, id, &mut self.images, diagnostics);
        }
    }

    /// What an `<img>` shows, once its file has arrived.
    pub fn picture(&self, node: NodeId) -> Option<&Picture> {
        self.pictures.get(node).or_else(|| self.vectors.fallback(node))
    }

    /// Gives new and changed controls the classes and parts that their attributes call for.
    pub fn before_style(&mut self, dom: &mut Dom) {
        // Setting one up may move or change others, which are then set up in their turn.
        while dom.has_watched() {
            for id in dom.take_watched() {
                if dom.get(id).is_some_and(|node| node.is_connected()) {
                    self.controls.set_up(dom, id);
                    self.touched.push(id);
                }
            }
        }
    }

    /// Sizes images and controls, and gives scrollbars to the boxes that may scroll.
    ///
    /// Returns whether there are new parts, which must be styled before layout.
    pub fn after_style(
        &mut self,
        dom: &mut Dom,
        fonts: &Fonts,
        files: &mut Files,
        diagnostics: &mut Diagnostics,
    ) -> bool {
        // Restyling tells of the elements whose fonts, dp ratio or sprites it changed.
        self.touched.extend(dom.take_watched());
        let mut new_parts = self.controls.copy_changed_choices(dom);
        for (id, node, damage) in dom.pending_damage() {
            let Some(style) = node.own_style() else { continue };
            let is_control = Controls::WATCHED.contains(&node.tag());
            if damage.contains(Damage::LAYOUT)
                && (is_control || style.layout.hides_overflow() || !node.parts().is_empty())
            {
                self.work.push(id);
            }
            if damage.contains(Damage::PAINT) && Decorations::may_name_images(&style.paint) {
                self.decorations.request_for(dom, id, &mut self.images, &mut self.vectors, diagnostics);
            }
        }
        for &id in &self.work {
            new_parts |= scrollbar::provide(dom, id);
        }
        for id in self.work.drain(..).chain(self.touched.iter().copied()) {
            self.controls.measure(dom, id, fonts);
        }

        for &id in &self.touched {
            self.pictures.refresh(dom, id, &mut self.images, diagnostics);
        }
        self.vectors.update(dom, &self.touched, &mut self.images, diagnostics);
        self.receive(dom, files, diagnostics);
        new_parts
    }

    /// Takes in the images and graphics that have arrived, and visits only the elements that asked for them.
    pub fn receive(&mut self, dom: &mut Dom, files: &mut Files, diagnostics: &mut Diagnostics) {
        self.vectors.receive(dom, &mut self.images, files, diagnostics);
        for id in self.images.receive(files, diagnostics) {
            dom.damage(id, Damage::PAINT);
            self.pictures.refresh(dom, id, &mut self.images, diagnostics);
            self.vectors.refresh(dom, id, &mut self.images, diagnostics);
        }
    }

    /// Places the parts of each widget whose box, style or state changed, and keeps scroll offsets within bounds.
    ///
    /// `changes` are those that `layout` was just updated with. A corrected offset is new damage in `dom`.
    pub fn after_layout(&mut self, dom: &mut Dom, layout: &mut Layout, fonts: &Fonts, changes: &Changes) {
        self.pictures.forget(dom, &changes.removed);
        self.controls.forget(dom, &changes.removed);
        self.vectors.forget(dom, &changes.removed);

        let reshaped = layout.changes().iter().filter(|(_, change)| *change != Change::MOVED).map(|&(id, _)| id);
        let scrolled_or_restyled = Damage::LAYOUT | Damage::TRANSFORM;
        let damaged = changes.damaged.iter().filter(|(_, damage)| damage.intersects(scrolled_or_restyled));
        let changed = reshaped.chain(damaged.map(|&(id, _)| id)).chain(self.touched.drain(..));
        for owner in changed.filter_map(|id| widget_affected_by(dom, id)) {
            // A widget's parts follow each other.
            if self.work.last() != Some(&owner) {
                self.work.push(owner);
            }
        }
        self.work.sort_unstable();
        self.work.dedup();

        for owner in self.work.drain(..) {
            self.controls.place(dom, layout, fonts, owner);
        }
    }
}

/// The element whose parts or scroll offset a change to this node can put out of date.
#[inline]
fn widget_affected_by(dom: &Dom, mut id: NodeId) -> Option<NodeId> {
    let mut node = dom.get(id)?;
    while node.is_part() {
        id = node.parent()?;
        node = dom.get(id)?;
    }
    (!node.parts().is_empty() || node.scroll().max_element() > 0.0).then_some(id)
}
