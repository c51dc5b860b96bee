//! What form controls show that is not a box: a field's text, selection and caret, and a progress bar's fill image.

use footlight_dom::{Node, NodeId};
use footlight_paint::{Primitive, Rect};
use footlight_style::TextDecoration;
use footlight_widgets::{Mark, progress};

use super::text::Pen;
use super::{Painter, snap, snapped_box};
use crate::scene::Sources;

impl Painter<'_> {
    /// Paints the part that holds the text of `field`: font effects first, then all else.
    pub(super) fn field_text(&mut self, field: NodeId) {
        let Sources { dom, fonts, widgets, .. } = *self.sources;
        let style = &*dom.style(field).text;
        let Some((state, font)) = widgets.controls.field(field).zip(style.font) else { return };
        let pen = Pen::plain(font, style);
        for &effect in style.font_effect.iter() {
            state.marks(dom, fonts, field, &mut |mark| {
                if let Mark::Text { text, rtl, part, baseline, .. } = mark {
                    self.line(&pen.with(effect).for_run(rtl, part), TextDecoration::None, text, baseline, 0.0);
                }
            });
        }
        state.marks(dom, fonts, field, &mut |mark| match mark {
            Mark::Text { text, rtl, part, baseline, color } => {
                let pen = pen.for_run(rtl, part);
                let width = fonts.width(pen.font, text, style.letter_spacing, None);
                self.line(&Pen { color, ..pen }, style.text_decoration, text, baseline, width);
            }
            Mark::Fill(rect, color) if !rect.is_empty() && !color.is_transparent() => {
                self.primitives.push(Primitive::fill(snapped_box(rect, self.fraction), color));
            }
            Mark::Fill(..) => {}
        });
    }

    pub(super) fn fill_image(&mut self, element: &Node) {
        let Sources { dom, layout, widgets, .. } = *self.sources;
        let source = dom.style(self.node).paint.fill_image;
        let Some(cutout) = source.and_then(|source| widgets.cutout(dom, self.node, source)) else { return };
        let Some(fill) = element.parts().first().and_then(|&fill| layout.geometry(fill)) else { return };
        let content = fill.content_box().translate(fill.offset + self.fraction);
        let area = Rect::from_min_size(snap(content.min), snap(content.size()));
        progress::image_pieces(element, area, cutout.rect, &mut |piece, texels| {
            self.stretch(piece, cutout.image, texels, Some(area));
        });
    }
}
