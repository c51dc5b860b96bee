//! The `text` decorator: one line in the element's font, with none of its effects or decoration.

use std::borrow::Cow;

use footlight_dom::{NodeId, decode_entities};
use footlight_layout::Geometry;
use footlight_paint::{Rect, Vec2};
use footlight_style::{Decorator, DecoratorKind, TextDecoration};

use super::{inset_of, main_box, resolve};
use crate::paint::Painter;
use crate::paint::text::{Pen, line_ink};
use crate::scene::Sources;

/// A text decorator, placed in its element.
struct Label<'a> {
    text: Cow<'a, str>,
    pen: Pen,
    baseline: Vec2,
    width: f32,
}

impl<'a> Label<'a> {
    /// `None` for any other decorator.
    fn of(sources: &Sources, node: NodeId, geometry: &Geometry, layer: &'a Decorator) -> Option<Self> {
        let DecoratorKind::Text { ref text, color, align } = layer.kind else { return None };
        let style = &sources.dom.style(node).text;
        let (text, font) = (decode_entities(text), style.font?);
        let (width, metrics) =
            (sources.fonts.width(font, &text, style.letter_spacing, None), sources.fonts.metrics(font));
        let main = main_box(sources, node, geometry);
        let area = main.rect.inset(inset_of(layer.area, &main));
        let corner = area.min + resolve(align, area.size() - Vec2::new(width, metrics.ascent + metrics.descent));
        let pen = Pen { color: color.unwrap_or(style.color), ..Pen::plain(font, style) };
        Some(Self { text, pen, baseline: corner + Vec2::Y * metrics.ascent, width })
    }
}

impl Painter<'_> {
    pub(super) fn label(&mut self, layer: &Decorator) -> Option<()> {
        let Label { text, pen, baseline, width } = Label::of(self.sources, self.node, self.geometry, layer)?;
        self.line(&pen, TextDecoration::None, &text, baseline, width);
        Some(())
    }
}

/// Around what a text decorator paints. `None` for any other.
pub(super) fn ink(sources: &Sources, node: NodeId, geometry: &Geometry, layer: &Decorator) -> Option<Rect> {
    let label = Label::of(sources, node, geometry, layer)?;
    Some(line_ink(&sources.dom.style(node).text, label.baseline, label.width))
}
