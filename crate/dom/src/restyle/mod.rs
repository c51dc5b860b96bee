//! Keeps computed styles up to date, at a cost that follows the change.
//!
//! The tree calls the `on_` hooks after each change. They only mark the elements that it can affect as stale, and
//! [`Dom::update_style`] restyles those. The result is always what styling the whole tree afresh would give.

mod dialect;
mod explain;
mod invalidate;
mod lineage;
mod matching;
mod missing;
mod parsed;
mod pass;
mod properties;
mod sharing;
mod sight;
mod swap;
mod twin;
mod variables;

use std::cell::Cell;
use std::rc::Rc;

use footlight_layout::NodeId;
use footlight_project::{Atom, Diagnostics, Location};
use footlight_style::{Declarations, Dialect, FontFace, Media, RuleSet, Sprite, StyleSheet};

use self::matching::Structure;
use self::sharing::SharedStyles;
use self::variables::{Names, Substituted};
use crate::animation::{Animations, Motion};
use crate::{Dom, SheetSource};

bitflags::bitflags! {
    /// What must be done again for an element.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Stale: u16 {
        /// Finding the rules that match it.
        const MATCH = 1;
        /// Computing its style from the rules that it has.
        const COMPUTE = 1 << 1;
        /// Laying it out and painting it even if its style is the same, since fonts or sprites changed.
        const REFRESH = 1 << 2;
        /// Matching each of its children.
        const MATCH_CHILDREN = 1 << 3;
        /// Matching all its descendants.
        const MATCH_BELOW = 1 << 4;
        /// Computing all its descendants.
        const COMPUTE_BELOW = 1 << 5;
        /// Filling in `var()` in the rules that it has, and in its inline style.
        const SUBSTITUTE = 1 << 6;
        /// Listing its children between its `::before` and its `::after`.
        const RENDERED_CHILDREN = 1 << 7;
        /// Computing only what follows from its animated values and from what it inherits.
        const STEP = 1 << 8;

        const MATCH_ALL = Self::MATCH.bits() | Self::MATCH_BELOW.bits();
        const COMPUTE_ALL = Self::COMPUTE.bits() | Self::COMPUTE_BELOW.bits();
    }
}

/// What restyling keeps for each node.
#[derive(Default)]
pub(crate) struct NodeStyle {
    /// What its matching rules declare, with `var()` filled in; `None` until it is first styled.
    pub(crate) rules: Option<Rc<Declarations>>,
    pub(crate) inline: Option<Box<Declarations>>,
    pub(crate) motion: Option<Box<Motion>>,
    /// `None` unless its rules or its inline style have variables.
    variables: Option<Rc<Substituted>>,
    /// The variables that it or any descendant has read.
    read_within: Names,
    stale: Stale,
    structure: Cell<Structure>,
}

/// What restyling keeps for each document.
#[derive(Default)]
pub(crate) struct DocumentStyle {
    rules: Rc<RuleSet>,
    sources: Rc<[SheetSource]>,
    shared: SharedStyles,
}

/// What restyling keeps for the whole tree.
#[derive(Default)]
pub(crate) struct Restyler {
    media: Media,
    pub(crate) dialect: Rc<Dialect>,
    builtin_sheet: Option<Rc<StyleSheet>>,
    parsed: parsed::ParsedSheets,
    /// Every stale element, with room for its depth.
    queue: Vec<(usize, NodeId)>,
    /// Empty between restyles, and kept for its memory.
    lineages: lineage::Lineages,
    font_generation: u32,
    /// Whether any inline style or variable has ever given a length in `vw` or `vh`.
    inline_uses_viewport: bool,
    pub(crate) animations: Animations,
}

impl Dom {
    /// Gives every document loaded from now on rules that beat its own, though not inline styles.
    pub fn set_builtin_sheet(&mut self, rcss: &str) {
        let sheet = StyleSheet::parse(rcss, Location::default(), &mut Diagnostics::default());
        self.restyler.builtin_sheet = Some(Rc::new(sheet.overriding()));
    }

    /// The viewport, dp ratio and themes.
    pub fn media(&self) -> &Media {
        &self.restyler.media
    }

    /// Changes the viewport, dp ratio or themes. A document that depends on none of what changed is left alone.
    pub fn set_media(&mut self, media: Media) {
        let old = std::mem::replace(&mut self.restyler.media, media);
        let Restyler { media, inline_uses_viewport, queue, .. } = &mut self.restyler;
        for (&root, document) in &mut self.documents {
            let style = &mut document.style;
            let mut stale = Stale::empty();
            if let Some(rules) = style.rules.for_media(media) {
                style.rules = Rc::new(rules);
                stale |= Stale::MATCH_ALL | Stale::COMPUTE_ALL | Stale::REFRESH;
            }
            if media.dp_ratio != old.dp_ratio {
                stale |= Stale::COMPUTE_ALL | Stale::REFRESH;
            }
            if media.viewport != old.viewport && (*inline_uses_viewport || style.rules.uses_viewport()) {
                stale |= Stale::COMPUTE_ALL;
            }
            if let Some(node) = self.nodes.get_mut(root).filter(|_| !stale.is_empty()) {
                style.shared.clear();
                node.restyle.mark(root, stale, queue);
            }
        }
    }

    /// The sprite of this name in the document that owns `node`.
    pub fn sprite(&self, node: NodeId, name: Atom) -> Option<Sprite> {
        self.document(node)?.style.rules.sprite(name)
    }

    /// The `@font-face` rules of every document.
    pub fn font_faces(&self) -> impl Iterator<Item = &FontFace> {
        self.documents.values().flat_map(|document| document.style.rules.font_faces())
    }

    /// Whether [`update_style`](Self::update_style) may have anything to do, new fonts apart.
    pub fn needs_restyle(&self) -> bool {
        !self.restyler.queue.is_empty()
    }

    /// The root and its `Document` exist; its content is built next, and then `on_inserted(root)` is called.
    pub(crate) fn on_document_created(&mut self, root: NodeId, sheets: &[SheetSource], diagnostics: &mut Diagnostics) {
        let (dialect, sources) = (self.dialect().clone(), sheets.into());
        let parse = |sheet| self.restyler.parsed.get(sheet, &dialect, diagnostics);
        let sheets = sheets.iter().map(parse).chain(self.restyler.builtin_sheet.clone()).collect();
        let rules = Rc::new(RuleSet::new(sheets, &self.restyler.media));
        if let Some(document) = self.document_mut(root) {
            document.style = DocumentStyle { rules, sources, shared: SharedStyles::default() };
        }
    }

    pub(crate) fn mark_stale(&mut self, id: NodeId, stale: Stale) {
        if let Some(node) = self.nodes.get_mut(id).filter(|node| node.connected && !node.is_text()) {
            node.restyle.mark(id, stale, &mut self.restyler.queue);
        }
    }
}

impl NodeStyle {
    fn mark(&mut self, id: NodeId, stale: Stale, queue: &mut Vec<(usize, NodeId)>) {
        if self.stale.is_empty() {
            queue.push((0, id));
        }
        self.stale |= stale;
    }
}
