//! An element's box model, and where that shows.

use footlight_paint::{Edges, Rect};
use serde::Serialize;

use crate::{ElementId, Result, Runtime};

/// An element's box, in layout pixels. Edges go top, right, bottom, left.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BoxModel {
    /// Its margins.
    pub margin: [f32; 4],
    /// Its border's widths.
    pub border: [f32; 4],
    /// Its padding.
    pub padding: [f32; 4],
    /// The width and height of its content box.
    pub content: [f32; 2],
    /// The corners of its margin, border, padding and content boxes in the viewport, scrolled and transformed.
    /// An inline element has them for each of its lines, and one that is out of view has none.
    pub outlines: Vec<[[[f32; 2]; 4]; 4]>,
}

/// Inspection of boxes.
impl Runtime {
    /// An element's box model, if it has a box.
    pub fn box_model(&mut self, element: ElementId) -> Result<Option<BoxModel>> {
        let node = self.node(element)?;
        self.refresh();
        let Some(geometry) = self.view.layout.geometry(node) else { return Ok(None) };
        let outline = |rect: Rect, margin: Edges<f32>, border, padding| {
            let boxes =
                [rect.inset(margin.map(|side| -side)), rect, rect.inset(border), rect.inset(border).inset(padding)];
            let [margin, border, padding, content] =
                boxes.map(|rect| Some(self.view.scene.project(node, rect)?.map(Into::into)));
            Some([margin?, border?, padding?, content?])
        };
        let outlines = match self.view.layout.fragments(node) {
            [] | [_] => {
                Vec::from_iter(outline(geometry.border_box(), geometry.margin, geometry.border, geometry.padding))
            }
            lines => lines
                .iter()
                .filter_map(|line| outline(line.rect, Edges::default(), line.border, line.padding))
                .collect(),
        };
        let sides = |edges: Edges<f32>| [edges.top, edges.right, edges.bottom, edges.left];
        Ok(Some(BoxModel {
            margin: sides(geometry.margin),
            border: sides(geometry.border),
            padding: sides(geometry.padding),
            content: geometry.content_box().size().into(),
            outlines,
        }))
    }
}
