//! Glyphs, their decoration, and the ellipsis. Pens are on whole pixels, as hinted glyphs need.

use footlight_dom::NodeId;
use footlight_paint::{Bitmap, Primitive, Rect, Vec2};
use footlight_style::{TextDecoration, TextOverflow, TextStyle};
use footlight_text::{FontId, FontMetrics, Fonts, GlyphKey, GlyphPixels};

use super::{Painter, snap};
use crate::clip::hides_overflow;
use crate::scene::Sources;

impl Painter<'_> {
    pub(super) fn text(&mut self, parent: Option<NodeId>) {
        let Sources { dom, layout, fonts, .. } = *self.sources;
        let style = &*dom.style(self.node).text;
        let Some(font) = style.font.filter(|_| !style.color.is_transparent()) else { return };
        let overflow = parent.and_then(|parent| self.overflow_mark(parent, font));
        for line in layout.text_lines(self.node) {
            let measure = |text: &str| fonts.width(font, text, style.letter_spacing, None);
            match overflow.filter(|&(_, edge)| line.baseline.x + line.width > edge) {
                None => self.line(style, font, line.text, line.baseline, line.width),
                Some((mark, edge)) => {
                    let text = shorten(line.text, mark, |text| line.baseline.x + measure(text) <= edge);
                    self.line(style, font, &text, line.baseline, measure(&text));
                }
            }
        }
    }

    /// What ends a line that is too long, and where it must end. RmlUi shortens only a box's own text, not that of
    /// the inline elements in it, and counts the box's width from where that text starts.
    fn overflow_mark(&self, parent: NodeId, font: FontId) -> Option<(&'static str, f32)> {
        let Sources { dom, layout, fonts, .. } = *self.sources;
        let style = dom.style(parent);
        let mark = match style.layout.text_overflow {
            TextOverflow::Clip => return None,
            TextOverflow::Ellipsis if fonts.metrics(font).has_ellipsis => "…",
            TextOverflow::Ellipsis => "...",
            TextOverflow::String(mark) => mark.as_str(),
        };
        let block =
            layout.geometry(parent).filter(|_| hides_overflow(style) && self.geometry.origin == Some(parent))?;
        let room = block.client_size().x - block.padding.left + dom.get(parent)?.scroll().x;
        Some((mark, layout.text_lines(self.node).next()?.baseline.x + room))
    }

    fn line(&mut self, style: &TextStyle, font: FontId, text: &str, baseline: Vec2, width: f32) {
        let (fonts, start) = (self.sources.fonts, snap(self.fraction + baseline));
        for glyph in fonts.glyphs(font, text, style.letter_spacing) {
            if let Some(region) = self.atlas.bitmap(glyph.key.to_bits(), || bitmap(fonts, glyph.key)) {
                self.primitives.push(Primitive::glyph(start + Vec2::X * glyph.x, &region, style.color));
            }
        }
        if style.text_decoration != TextDecoration::None && width > 0.0 {
            let metrics = fonts.metrics(font);
            let corner = snap(start + Vec2::Y * decoration_offset(style.text_decoration, &metrics));
            let size = snap(Vec2::new(width, metrics.underline_thickness));
            self.primitives.push(Primitive::fill(Rect::from_min_size(corner, size), style.color));
        }
    }
}

/// Generous, since a glyph may reach past its advance and its font's ascent and descent.
pub(super) fn ink(sources: &Sources, node: NodeId) -> Rect {
    let style = &sources.dom.style(node).text;
    let (size, overhang) = (style.font_size, style.font_size + style.letter_spacing.abs());
    sources.layout.text_lines(node).fold(Rect::NOTHING, |ink, line| {
        ink.union(
            Rect::new(Vec2::new(-overhang, -1.75 * size), Vec2::new(line.width + overhang, size))
                .translate(line.baseline),
        )
    })
}

#[cold]
fn bitmap(fonts: &Fonts, key: GlyphKey) -> Option<Bitmap> {
    let glyph = fonts.rasterize(key)?;
    let (GlyphPixels::Coverage(pixels) | GlyphPixels::Color(pixels)) = glyph.pixels;
    Some(Bitmap {
        width: glyph.width,
        height: glyph.height,
        offset: Vec2::new(glyph.left as f32, -glyph.top as f32),
        pixels,
    })
}

/// From the baseline down to the top of the line, where RmlUi puts it.
fn decoration_offset(decoration: TextDecoration, metrics: &FontMetrics) -> f32 {
    match decoration {
        TextDecoration::Overline => -1.1 * metrics.ascent,
        TextDecoration::LineThrough => -0.65 * metrics.x_height,
        TextDecoration::Underline | TextDecoration::None => metrics.underline_position,
    }
}

/// The longest start of `text` that `fits` with `mark` after it. The first character always stays.
fn shorten(text: &str, mark: &str, fits: impl Fn(&str) -> bool) -> String {
    let ends: Vec<usize> = text.char_indices().skip(1).map(|(end, _)| end).collect();
    let with_mark = |end: usize| [&text[..end], mark].concat();
    let longest = ends.partition_point(|&end| fits(&with_mark(end))).saturating_sub(1);
    ends.get(longest).map_or_else(|| text.to_owned(), |&end| with_mark(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_keeps_whole_characters_and_at_least_one() {
        let within = |room| move |text: &str| text.chars().count() <= room;
        assert_eq!(shorten("größer", "…", within(4)), "grö…");
        assert_eq!(shorten("größer", "...", within(2)), "g...");
        assert_eq!(shorten("g", "...", within(0)), "g");
    }
}
