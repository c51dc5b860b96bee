//! Patterns and masks that are measured against the bounds of the shape that uses them.
//!
//! usvg panics if such a region rounds to nothing. So it is told that all are in user space, and they are placed here.

use std::collections::BTreeMap;

use footlight_paint::{Rect, Vec2};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};
use usvg::Transform;
use usvg::roxmltree::{Document, Node};

use super::attribute;
use super::limits::MAX_DEPTH;

/// What usvg is not told of one pattern or mask.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    /// In fractions of the shape's bounds; `None` if it is in user space.
    fractions: Option<Rect>,
    is_content_relative: bool,
    view_box: Option<(ViewBox, AspectRatio)>,
}

/// The regions of a document, by id.
pub(super) type Regions<'a> = BTreeMap<&'a str, Region>;

const HIDDEN: [&str; 5] = ["patternUnits", "patternContentUnits", "maskUnits", "maskContentUnits", "viewBox"];

/// The regions, and the document's text without them, if it has any.
pub(super) fn take<'a>(document: &'a Document) -> (Regions<'a>, Option<String>) {
    let is_region = |node: &Node| matches!(node.tag_name().name(), "pattern" | "mask");
    let nodes = document.descendants().filter(is_region).filter_map(|node| Some((attribute(node, "id")?, node)));
    let by_id = BTreeMap::from_iter(nodes.clone());
    let (source, mut text, mut copied) = (document.input_text(), String::new(), 0);
    for (_, node) in nodes {
        // The units go in front of the first attribute.
        let start = node.attributes().next().map_or(copied, |first| first.range().start);
        text += &source[copied..start];
        text += &format!("{}Units='userSpaceOnUse' ", node.tag_name().name());
        copied = start;
        for hidden in node.attributes().filter(|attribute| HIDDEN.contains(&attribute.name())) {
            text += &source[copied..hidden.range().start];
            copied = hidden.range().end;
        }
    }
    let regions = by_id.iter().map(|(&id, &node)| (id, Region::of(node, &by_id))).collect();
    (regions, (!by_id.is_empty()).then(|| text + &source[copied..]))
}

impl Region {
    fn of(node: Node, by_id: &BTreeMap<&str, Node>) -> Self {
        let is_pattern = |node: &Node| node.tag_name().name() == "pattern";
        // A pattern takes what it lacks from the one that it refers to.
        let template = |node: &Node| by_id.get(attribute(*node, "href")?.strip_prefix('#')?).copied();
        let chain =
            std::iter::successors(Some(node), |node| template(node).filter(|it| is_pattern(node) && is_pattern(it)));
        let values = |name| chain.clone().take(MAX_DEPTH).filter_map(move |node| attribute(node, name));
        let is_relative = |name| {
            values(name)
                .find(|units| matches!(*units, "userSpaceOnUse" | "objectBoundingBox"))
                .map(|it| it != "userSpaceOnUse")
        };
        let fraction = |name, default| {
            let length = values(name).find_map(|value| value.parse::<Length>().ok());
            length.map_or(default, |it| {
                (if it.unit == LengthUnit::Percent { it.number / 100.0 } else { it.number }) as f32
            })
        };
        let (units, content_units, [start, size]) = match is_pattern(&node) {
            true => ("patternUnits", "patternContentUnits", [0.0, 0.0]),
            false => ("maskUnits", "maskContentUnits", [-0.1, 1.2]),
        };
        let (x, y) = (fraction("x", start), fraction("y", start));
        let fractions = Rect::from_xywh(x, y, fraction("width", size), fraction("height", size));
        let view_box = values("viewBox").find_map(|value| value.parse().ok()).filter(|_| is_pattern(&node));
        let aspect = values("preserveAspectRatio").find_map(|value| value.parse().ok()).unwrap_or_default();
        Self {
            fractions: is_relative(units).unwrap_or(true).then_some(fractions),
            is_content_relative: is_relative(content_units).unwrap_or(false),
            view_box: view_box.map(|view_box| (view_box, aspect)),
        }
    }

    /// A mask's rectangle and the transform of its content. `rect` is usvg's. `None` if it needs bounds, and there are none.
    pub fn mask(&self, rect: Rect, bounds: impl Fn() -> Option<Rect>) -> Option<(Rect, Transform)> {
        let bounds = || bounds().filter(|bounds| !bounds.is_empty());
        let rect = match self.fractions {
            Some(Rect { min, max }) => {
                bounds().map(|it| Rect::new(it.min + min * it.size(), it.min + max * it.size()))?
            }
            None => rect,
        };
        let content = match self.is_content_relative {
            true => bounds().map(|bounds| placed(bounds.size(), bounds.min))?,
            false => Transform::identity(),
        };
        (!rect.is_empty() && rect.size().is_finite()).then_some((rect, content))
    }

    /// The same for a pattern's tile, whose content starts at its corner.
    pub fn tile(&self, rect: Rect, bounds: impl Fn() -> Option<Rect>) -> Option<(Rect, Transform)> {
        let (tile, content) = self.mask(rect, bounds)?;
        let fitted = self.view_box.map(|(view_box, aspect)| fit(view_box, aspect, tile.size()));
        Some((tile, fitted.unwrap_or(Transform::from_scale(content.sx, content.sy))))
    }
}

fn placed(scale: Vec2, offset: Vec2) -> Transform {
    Transform::from_row(scale.x, 0.0, 0.0, scale.y, offset.x, offset.y)
}

/// What shows `view` in a box of this size.
fn fit(view: ViewBox, AspectRatio { align, slice, .. }: AspectRatio, size: Vec2) -> Transform {
    let view = Rect::from_xywh(view.x as f32, view.y as f32, view.w as f32, view.h as f32);
    let stretch = size / view.size();
    let even = Vec2::splat(if slice { stretch.max_element() } else { stretch.min_element() });
    let scale = if align == Align::None { stretch } else { even };
    // After `None`, the alignments are listed row by row.
    let index = (align as u8).saturating_sub(1);
    let anchor = Vec2::new(f32::from(index % 3), f32::from(index / 3)) / 2.0;
    placed(scale, (size - view.size() * scale) * anchor - view.min * scale)
}
