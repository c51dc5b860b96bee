//! From elements to picture: style, then layout, then paint.
//!
//! Each step first brings the one before it up to date, and returns at once if nothing it reads has changed. So any of
//! them may be asked for at any time, and a still frame does nothing.

mod supplies;

use footlight_bind::Bindings;
use footlight_dom::{AnimationEvent, Changes, Dom, Node, NodeId};
use footlight_draw::{Scene, Sources};
use footlight_layout::{Fault, Layout};
use footlight_paint::{DisplayList, Rect, Vec2};
use footlight_project::{Atom, Diagnostic, Diagnostics, Files, Location, Source};
use footlight_style::{Damage, Dialect, Media, Position};
use footlight_text::Fonts;
use footlight_widgets::Widgets;
use web_time::Instant;

use crate::FrameStats;
use crate::documents::Documents;
use crate::models::settled_value;
use crate::text::SpareFonts;

const ESTIMATED: &str = "this element is measured at too many sizes, so the boxes around it may be inexact; \
    give it or one of its ancestors a width in px or dp";

pub(crate) struct View {
    pub files: Files,
    /// Answers for `files` at once, if the host has one.
    pub source: Option<Box<dyn Source>>,
    pub diagnostics: Diagnostics,
    pub fonts: Fonts,
    pub spare_fonts: SpareFonts,
    pub dom: Dom,
    pub bindings: Bindings,
    pub widgets: Widgets,
    pub layout: Layout,
    pub scene: Scene,
    /// What a screen reader has been told, once a host has asked.
    pub reader: Option<Box<crate::reader::Tree>>,
    #[cfg(feature = "inspect")]
    pub forced: crate::inspect::Forced,
    size: Vec2,
    /// The bodies that are painted, back to front.
    shown: Vec<NodeId>,
    /// A body that belongs to no document and is painted over them all: it holds a drag's clone.
    overlay: Option<NodeId>,
    /// The first step that must run for a reason that the tree does not know of.
    stale: Stale,
    removals: bool,
    /// Whether the next paint may put another element under some point.
    moved: bool,
    repainted: bool,
    stats: FrameStats,
    /// Kept for their memory.
    changes: Changes,
    roots: Vec<NodeId>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    #[default]
    Nothing,
    Picture,
    Boxes,
    Styles,
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl View {
    pub fn new() -> Self {
        let mut dom = Dom::default();
        Self {
            widgets: Widgets::new(&mut dom),
            dom,
            bindings: Bindings::default(),
            files: Files::default(),
            source: None,
            diagnostics: Diagnostics::default(),
            fonts: Fonts::default(),
            spare_fonts: SpareFonts::default(),
            layout: Layout::default(),
            scene: Scene::default(),
            reader: None,
            #[cfg(feature = "inspect")]
            forced: Default::default(),
            size: Vec2::ZERO,
            shown: Vec::new(),
            overlay: None,
            stale: Stale::Nothing,
            removals: false,
            moved: false,
            repainted: false,
            stats: FrameStats::default(),
            changes: Changes::default(),
            roots: Vec::new(),
        }
    }

    /// Moves RCSS animations and transitions to `now`, and gives those that ended.
    pub fn advance_animations(&mut self, now: f64) -> Vec<AnimationEvent> {
        let start = Instant::now();
        self.dom.advance_animations(now);
        self.stats.animation_ms += milliseconds_since(start);
        self.dom.take_animation_events()
    }

    /// Brings elements in line with their models, and models in line with the controls that can't show their value.
    pub fn update_bindings(&mut self) {
        if !self.bindings.is_stale() {
            return;
        }
        let start = Instant::now();
        self.stats.views_evaluated += self.bindings.update(&mut self.dom, &mut self.diagnostics);
        self.widgets.before_style(&mut self.dom);
        // Once only: two sliders with different steps would correct one variable for ever.
        self.bindings.accept_corrections(|node| settled_value(&self.dom, node), &mut self.diagnostics);
        self.stats.views_evaluated += self.bindings.update(&mut self.dom, &mut self.diagnostics);
        // What widgets have just taken from the tree is theirs to finish before layout.
        self.mark(Stale::Boxes);
        self.stats.binding_ms += milliseconds_since(start);
    }

    pub fn restyle(&mut self) {
        self.update_bindings();
        if self.stale < Stale::Styles && !self.dom.needs_restyle() && !self.dom.has_watched() {
            return;
        }
        let start = Instant::now();
        self.widgets.before_style(&mut self.dom);
        self.stats.elements_restyled += self.dom.update_style(&self.fonts, &mut self.diagnostics);
        self.stale = Stale::Boxes;
        self.stats.style_ms += milliseconds_since(start);
    }

    /// Lets widgets make their parts and ask for their images, until what a source gives changes nothing more.
    fn prepare_widgets(&mut self) {
        loop {
            self.restyle();
            if self.widgets.images.wants_room() {
                self.free_unused_images();
            }
            let has_new_parts =
                self.widgets.after_style(&mut self.dom, &self.fonts, &mut self.files, &mut self.diagnostics);
            if !self.read_wanted() && !has_new_parts {
                return;
            }
        }
    }

    pub fn lay_out(&mut self) {
        self.notice_shortfalls();
        self.restyle();
        if self.stale < Stale::Boxes && !self.dom.has_changes() {
            return;
        }
        self.prepare_widgets();
        let start = Instant::now();
        self.take_changes();
        self.roots.clear();
        self.roots.extend(self.dom.roots());
        self.layout.update(&self.dom, &self.fonts, &self.roots, self.size);
        self.widgets.after_layout(&mut self.dom, &mut self.layout, &self.fonts, &self.changes);
        // Scroll offsets that no longer fit have been corrected.
        self.take_changes();
        // A widget can move its parts with no damage in the tree.
        self.moved |= !self.layout.changes().is_empty();
        for &(node, change) in self.layout.changes() {
            self.scene.invalidate_box(node, change);
        }
        if let Some(reader) = &mut self.reader {
            reader.notice_boxes(&self.dom, &self.layout);
        }
        for &(node, fault) in self.layout.faults() {
            let at = self.location(node);
            match fault {
                Fault::NoBox(cause) => self.diagnostics.warning("no-box", at, format!("not shown: {cause}")),
                Fault::Estimated => self.diagnostics.warning("estimated-size", at, ESTIMATED),
            }
        }
        self.stats.elements_laid_out += self.layout.boxes_laid_out();
        self.layout.clear_changes();
        self.stale = Stale::Picture;
        self.stats.layout_ms += milliseconds_since(start);
        if self.notice_shortfalls() {
            self.lay_out();
        }
    }

    /// Says whether anything moved, as opposed to changing its looks. Boxes and the order of documents must be up to date.
    pub fn paint(&mut self) -> bool {
        if self.stale == Stale::Nothing {
            return false;
        }
        let start = Instant::now();
        let sources = Sources { dom: &self.dom, layout: &self.layout, fonts: &self.fonts, widgets: &self.widgets };
        self.repainted |= self.scene.update(&sources, &self.shown, self.size);
        for node in self.scene.take_refused_layers() {
            let message = format!(
                "filters and masks nest more than {} deep; this element's are not drawn",
                DisplayList::MAX_LAYER_DEPTH
            );
            self.diagnostics.warning(Diagnostic::UNSUPPORTED, self.location(node), message);
        }
        if self.scene.display_list_mut().atlas.take_refusal() {
            let message = "the pictures and text in view need too much GPU memory; some are not drawn";
            self.diagnostics.error("too-large", Location::default(), message);
        }
        self.stats.elements_repainted += self.scene.nodes_repainted();
        self.stale = Stale::Nothing;
        self.stats.paint_ms += milliseconds_since(start);
        std::mem::take(&mut self.moved)
    }

    fn take_changes(&mut self) {
        self.dom.take_changes(&mut self.changes);
        self.removals |= !self.changes.removed.is_empty();
        self.bindings.forget(&self.dom, &self.changes.removed);
        if let Some(reader) = &mut self.reader {
            reader.notice_damage(&self.dom, &self.layout, &self.changes);
            reader.notice_edits(&mut self.dom, &self.layout);
        }
        for &node in &self.changes.removed {
            self.layout.forget(node);
            self.scene.remove(node);
        }
        for &(node, damage) in &self.changes.damaged {
            if damage.contains(Damage::LAYOUT) {
                self.layout.invalidate(node);
            }
            self.moved |= !(Damage::PAINT | Damage::TEXT | Damage::TEXT_COLOR | Damage::OPACITY).contains(damage);
            self.scene.invalidate(node, damage);
        }
    }

    /// Whether a frame would have work to do.
    pub fn is_stale(&self) -> bool {
        self.stale != Stale::Nothing
            || self.repainted
            || self.bindings.is_stale()
            || self.dom.has_changes()
            || self.dom.needs_restyle()
    }

    fn mark(&mut self, stale: Stale) {
        self.stale = self.stale.max(stale);
    }

    /// Documents have come, gone, or changed their visibility or order.
    pub fn restack(&mut self) {
        self.moved = true;
        self.mark(Stale::Picture);
    }

    pub fn stack(&mut self, documents: &Documents) {
        if self.stale != Stale::Nothing {
            documents.list_shown(&self.dom, &mut self.shown);
            self.shown.extend(self.overlay);
        }
    }

    /// Destroys the overlay that there was.
    pub fn set_overlay(&mut self, overlay: Option<NodeId>) {
        if let Some(old) = std::mem::replace(&mut self.overlay, overlay) {
            self.dom.remove(old).ok();
        }
        self.restack();
    }

    pub fn overlay(&self) -> Option<NodeId> {
        self.overlay
    }

    pub fn shown(&self) -> &[NodeId] {
        &self.shown
    }

    pub fn set_dialect(&mut self, dialect: Dialect) {
        self.diagnostics.forget_taken();
        self.fonts.set_target(dialect.target);
        self.dom.set_dialect(dialect, &mut self.diagnostics);
        self.bindings.repeat_styles();
        self.mark(Stale::Styles);
    }

    pub fn set_media(&mut self, size: Vec2, dp_ratio: f32, themes: &[Atom]) {
        let media = Media { viewport: size, dp_ratio, themes: themes.to_vec() };
        if self.size != size || *self.dom.media() != media {
            self.size = size;
            self.moved = true;
            self.dom.set_media(media);
            self.mark(Stale::Styles);
        }
    }

    pub fn set_pseudo_locale(&mut self, enabled: bool) {
        self.layout.set_lengthens_text(enabled);
        self.mark(Stale::Boxes);
    }

    /// An element has gone that the tree's queue of changes may not list, being detached.
    pub fn notice_removal(&mut self) {
        self.removals = true;
    }

    pub fn take_removals(&mut self) -> bool {
        std::mem::take(&mut self.removals)
    }

    /// Whether the display list has changed since this was last asked.
    pub fn take_repainted(&mut self) -> bool {
        std::mem::take(&mut self.repainted)
    }

    pub fn take_stats(&mut self) -> FrameStats {
        FrameStats {
            draw_calls: self.scene.display_list().commands().len(),
            unsupported_feature_requests: self.diagnostics.unsupported_count(),
            ..std::mem::take(&mut self.stats)
        }
    }

    /// Sets one of the runtime's own pseudo-classes, unless the element is gone.
    pub fn set_state(&mut self, element: NodeId, pseudo_class: Atom, enabled: bool) {
        #[cfg(feature = "inspect")]
        let enabled = self.forced.overrules(element, pseudo_class, enabled) || enabled;
        self.dom.set_pseudo_class(element, pseudo_class, enabled).ok();
    }

    /// Where an element was written.
    pub fn location(&self, element: NodeId) -> Location {
        self.dom.get(element).map(Node::location).unwrap_or_default()
    }

    /// The elements at `point`, top-most first, as of the last paint.
    pub fn hits(&self, point: Vec2) -> impl Iterator<Item = NodeId> {
        self.scene.hits(&self.dom, &self.layout, point)
    }

    /// A border box in the viewport, scrolled but not transformed, as of the last layout.
    pub fn border_box(&self, node: NodeId) -> Rect {
        let Some(geometry) = self.layout.geometry(node) else { return Rect::ZERO };
        let corner = geometry.origin.map_or(Vec2::ZERO, |origin| {
            let scroll = self.dom.get(origin).filter(|_| self.scrolls_with_origin(node)).map(Node::scroll);
            self.border_box(origin).min - scroll.unwrap_or_default()
        });
        Rect::from_min_size(corner + geometry.offset, geometry.size)
    }

    pub fn scrolls_with_origin(&self, node: NodeId) -> bool {
        self.dom.style(node).layout.position != Position::Fixed && !self.dom.get(node).is_some_and(Node::is_part)
    }
}
