//! Where elements are. Reading a box first brings style and layout up to date.

use footlight_dom::NodeId;
use footlight_paint::Rect;
use footlight_project::Atom;
use footlight_style::Display;
use serde::Serialize;

use crate::{DocumentId, ElementId, Result, Runtime};

/// A document's boxes and focus, as a scenario's `snapshot` step writes them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Snapshot {
    /// The id of the focused element, or `""`.
    pub focus: String,
    /// The body and its descendants in document order.
    pub elements: Vec<SnapshotBox>,
}

/// One element of a [`Snapshot`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SnapshotBox {
    /// Its tag.
    pub tag: &'static str,
    /// Its id, or `""`.
    pub id: &'static str,
    /// Its border box as x, y, width and height: scrolled, but not transformed.
    #[serde(rename = "box")]
    pub bounds: [f32; 4],
}

/// Boxes.
impl Runtime {
    /// An element's border box in the viewport: scrolled, but not transformed. One with no box has [`Rect::ZERO`].
    pub fn element_box(&mut self, element: ElementId) -> Result<Rect> {
        let node = self.node(element)?;
        self.lay_out();
        Ok(self.view.border_box(node))
    }

    /// Lists a document's boxes. Left out are text, non-replaced inline elements, boxes with no area, generated parts,
    /// and the content of `select`, `textarea` and `svg`.
    pub fn snapshot(&mut self, document: DocumentId) -> Result<Snapshot> {
        let root = self.documents.root(document)?;
        self.lay_out();
        let mut elements = Vec::new();
        self.list_boxes(root, &mut elements);
        let focus = self.focused().and_then(|focused| self.view.dom.get(focused.0));
        Ok(Snapshot { focus: focus.map_or("", |node| node.id().as_str()).into(), elements })
    }

    fn list_boxes(&self, id: NodeId, boxes: &mut Vec<SnapshotBox>) {
        let display = self.view.dom.style(id).layout.display;
        let Some(node) = self.view.dom.get(id).filter(|node| !node.is_text() && display != Display::None) else {
            return;
        };
        let corner = self.view.border_box(id).min;
        let size = self.view.layout.geometry(id).map(|geometry| geometry.size).unwrap_or_default();
        if (display != Display::Inline || node.intrinsic().is_some()) && size.min_element() > 0.0 {
            let (tag, id) = (node.tag().as_str(), node.id().as_str());
            boxes.push(SnapshotBox { tag, id, bounds: [corner.x, corner.y, size.x, size.y] });
        }
        if !matches!(node.tag(), Atom::SELECT | Atom::TEXTAREA | Atom::SVG) {
            // To RmlUi, a tabset's only children are its tabs and its panels.
            let listed = if node.tag() == Atom::TABSET { 2 } else { usize::MAX };
            node.children().iter().take(listed).for_each(|&child| self.list_boxes(child, boxes));
        }
    }
}
