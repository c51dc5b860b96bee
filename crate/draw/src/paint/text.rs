//! Glyphs, their effects and decoration, and the ellipsis. Pens are on whole pixels, as hinted glyphs need.

use std::ops::Range;

use footlight_dom::NodeId;
use footlight_paint::{Color, Primitive, Rect, Vec2};
use footlight_style::{FontEffect, TextDecoration, TextOverflow, TextStyle};
use footlight_text::{Direction, FontId, FontMetrics, Spread, character_ends, excerpt};

use super::{Painter, snap};
use crate::scene::Sources;

/// One pass over some text: the text itself, or a font effect under it.
pub(super) struct Pen {
    pub font: FontId,
    pub letter_spacing: f32,
    pub color: Color,
    pub spread: Spread,
    pub offset: Vec2,
    /// The first offset in the text whose glyphs are painted, and the first after those.
    pub part: [usize; 2],
}

/// What ends a line that is too long, and the left and right edges that it must end within.
type OverflowMark = (&'static str, [f32; 2]);

impl Pen {
    pub fn plain(font: FontId, style: &TextStyle) -> Self {
        let (letter_spacing, color) = (style.letter_spacing, style.color);
        Self { font, letter_spacing, color, spread: Spread::default(), offset: Vec2::ZERO, part: [0, usize::MAX] }
    }

    /// The same pen for a part of a run that goes one way.
    pub fn for_run(&self, rtl: bool, part: Range<usize>) -> Self {
        Self { font: self.font.right_to_left(rtl), part: [part.start, part.end], ..*self }
    }

    pub fn with(&self, effect: FontEffect) -> Self {
        let (outline, blur, offset, color) = match effect {
            FontEffect::Blur { width, color } => (0.0, width, Vec2::ZERO, color),
            FontEffect::Glow { outline, blur, offset, color } => (outline, blur, offset, color),
            FontEffect::Outline { width, color } => (width, 0.0, Vec2::ZERO, color),
            FontEffect::Shadow { offset, color } => (0.0, 0.0, offset, color),
        };
        Self { color, spread: Spread::new(outline, blur), offset, ..*self }
    }
}

impl Painter<'_> {
    /// RmlUi paints effects in the order given, whatever its manual says, and the text over them all.
    pub(super) fn text(&mut self, parent: Option<NodeId>) {
        let style = &*self.sources.dom.style(self.node).text;
        let Some(pen) = style.font.map(|font| Pen::plain(font, style)) else { return };
        let overflow = parent.and_then(|parent| self.overflow_mark(parent, pen.font));
        for &effect in style.font_effect.iter() {
            self.lines(&pen.with(effect), TextDecoration::None, overflow);
        }
        self.lines(&pen, style.text_decoration, overflow);
    }

    fn lines(&mut self, pen: &Pen, decoration: TextDecoration, overflow: Option<OverflowMark>) {
        let Sources { layout, fonts, .. } = *self.sources;
        if pen.color.is_transparent() {
            return;
        }
        for line in layout.text_lines(self.node) {
            let (pen, x) = (&pen.for_run(line.rtl, 0..usize::MAX), line.baseline.x);
            let measure = |text: &str| fonts.width(pen.font, text, pen.letter_spacing, None);
            // Of a line in several runs, only the one across an edge is shortened.
            let crosses = |edge: f32| x < edge && edge < x + line.width;
            match overflow.filter(|&(_, [left, right])| crosses(left) || crosses(right)) {
                None => self.line(pen, decoration, line.text, line.baseline, line.width),
                Some((mark, [left, right])) => {
                    let room = right.min(x + line.width) - left.max(x);
                    let text = shorten(line.text, mark, fonts.shapes(), |text| measure(text) <= room);
                    let (width, y) = (measure(&text), line.baseline.y);
                    self.line(
                        pen,
                        decoration,
                        &text,
                        Vec2::new(if x < left { left + room - width } else { x }, y),
                        width,
                    );
                }
            }
        }
    }

    /// RmlUi shortens only a box's own text, not that of the inline elements in it, and counts the box's width from where that text starts.
    fn overflow_mark(&self, parent: NodeId, font: FontId) -> Option<OverflowMark> {
        let Sources { dom, layout, fonts, .. } = *self.sources;
        let style = dom.style(parent);
        let mark = match style.layout.text_overflow {
            TextOverflow::Clip => return None,
            TextOverflow::Ellipsis if fonts.metrics(font).has_ellipsis => "…",
            TextOverflow::Ellipsis => "...",
            TextOverflow::String(mark) => mark.as_str(),
        };
        let block = layout
            .geometry(parent)
            .filter(|_| style.layout.hides_overflow() && self.geometry.origin == Some(parent))?;
        let room = block.client_size().x - block.padding.left + dom.get(parent)?.scroll().x;
        let edges = match fonts.shapes() && dom.direction(parent) != Direction::Ltr {
            true => [block.content_box().min.x, block.border.left + block.padding.left + room],
            false => [f32::NEG_INFINITY, layout.text_lines(self.node).next()?.baseline.x + room],
        };
        Some((mark, edges))
    }

    pub(super) fn line(&mut self, pen: &Pen, decoration: TextDecoration, text: &str, baseline: Vec2, width: f32) {
        let Pen { font, letter_spacing, color, spread, offset, part: [first, end] } = *pen;
        let (fonts, start) = (self.sources.fonts, snap(self.fraction + baseline) + offset);
        for glyph in fonts.glyphs(font, text, letter_spacing).filter(|glyph| (first..end).contains(&glyph.cluster)) {
            if let Some(region) = fonts.store(self.atlas, glyph.key, spread) {
                self.primitives.push(Primitive::glyph(start + Vec2::new(glyph.x, glyph.y), &region, color));
            }
        }
        if decoration != TextDecoration::None && width > 0.0 {
            let metrics = fonts.metrics(font);
            let corner = snap(start + Vec2::Y * decoration_offset(decoration, &metrics));
            let size = snap(Vec2::new(width, metrics.underline_thickness));
            self.primitives.push(Primitive::fill(Rect::from_min_size(corner, size), color));
        }
    }
}

pub(super) fn ink(sources: &Sources, node: NodeId) -> Rect {
    let style = &sources.dom.style(node).text;
    let lines = sources.layout.text_lines(node).map(|line| line_ink(style, line.baseline, line.width));
    let plain = lines.fold(Rect::NOTHING, Rect::union);
    let effects = style.font_effect.iter().filter_map(|&effect| Some(Pen::plain(style.font?, style).with(effect)));
    effects.fold(plain, |ink, pen| ink.union(plain.expand(pen.spread.reach().into()).translate(pen.offset)))
}

/// Generous, since a glyph may reach past its advance and its font's ascent and descent.
#[inline]
pub(super) fn line_ink(style: &TextStyle, baseline: Vec2, width: f32) -> Rect {
    let (size, overhang) = (style.font_size, style.font_size + style.letter_spacing.abs());
    Rect::new(Vec2::new(-overhang, -1.75 * size), Vec2::new(width + overhang, size)).translate(baseline)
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
fn shorten(text: &str, mark: &str, shapes: bool, fits: impl Fn(&str) -> bool) -> String {
    let ends: Vec<usize> = character_ends(text).filter(|&end| end < text.len()).collect();
    let with_mark = |end: usize| [&if shapes { excerpt(text, 0..end) } else { text[..end].into() }, mark].concat();
    let longest = ends.partition_point(|&end| fits(&with_mark(end))).saturating_sub(1);
    ends.get(longest).map_or_else(|| text.to_owned(), |&end| with_mark(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_keeps_whole_characters_and_at_least_one() {
        let within = |room| move |text: &str| text.chars().count() <= room;
        assert_eq!(shorten("größer", "…", false, within(4)), "grö…");
        assert_eq!(shorten("größer", "...", false, within(2)), "g...");
        assert_eq!(shorten("g", "...", false, within(0)), "g");
    }
}
