//! A field's text as it is shown: broken into lines, aligned, and measured in pixels from the content corner.

use std::ops::Range;
use std::rc::Rc;

use footlight_paint::Vec2;
use footlight_style::{TextAlign, TextStyle};
use footlight_text::{Fonts, character_ends};

/// The shown text, in lines. There is always at least one.
#[derive(Default)]
pub(super) struct Lines {
    pub text: String,
    pub style: Rc<TextStyle>,
    lines: Vec<Line>,
    /// Of the widest line, without the spaces that hang past the edge.
    widest: f32,
}

pub(super) struct Line {
    /// Without its line break.
    pub range: Range<usize>,
    /// Where `text-align` starts it.
    left: f32,
}

impl Lines {
    /// Breaks the text at each line break, and wherever it would pass `wrap_at`; then aligns each line in `room`.
    pub fn arrange(&mut self, fonts: &Fonts, room: f32, wrap_at: f32) {
        self.lines.clear();
        self.widest = 0.0;
        let mut start = 0;
        while start <= self.text.len() {
            let paragraph_end = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
            loop {
                let end = start + self.first_line(fonts, &self.text[start..paragraph_end], wrap_at);
                let (line, wrapped) = (&self.text[start..end], end < paragraph_end);
                let inked = if wrap_at.is_finite() { line.trim_end_matches(' ') } else { line };
                self.widest = self.widest.max(self.width(fonts, inked));
                let left = match self.style.text_align {
                    TextAlign::Left | TextAlign::Justify => 0.0,
                    TextAlign::Center => (room - self.width(fonts, line)) / 2.0,
                    TextAlign::Right => {
                        room - self.width(fonts, line.strip_suffix(' ').filter(|_| wrapped).unwrap_or(line))
                    }
                };
                self.lines.push(Line { range: start..end, left: left.max(0.0) });
                start = end;
                if !wrapped {
                    break;
                }
            }
            start += 1;
        }
    }

    /// How much of `paragraph` goes on one line: whole words and the spaces after them, or else part of one word.
    fn first_line(&self, fonts: &Fonts, paragraph: &str, room: f32) -> usize {
        if room.is_infinite() {
            return paragraph.len();
        }
        let (mut start, mut width, mut word_start) = (0, 0.0, 0);
        for end in character_ends(paragraph) {
            let (character, prior) = (&paragraph[start..end], paragraph[..start].chars().next_back());
            width += self.style.font.map_or(0.0, |font| fonts.width(font, character, self.style.letter_spacing, prior));
            if character == " " {
                word_start = end;
            } else if width > room && start > 0 {
                return if word_start > 0 { word_start } else { start };
            }
            start = end;
        }
        paragraph.len()
    }

    pub fn width(&self, fonts: &Fonts, text: &str) -> f32 {
        self.style.font.map_or(0.0, |font| fonts.width(font, text, self.style.letter_spacing, None))
    }

    /// Unlike other text, a field has lines of whole pixels.
    pub fn line_height(&self) -> f32 {
        self.style.line_height.px.round()
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.widest, self.lines.len() as f32 * self.line_height())
    }

    pub fn all(&self) -> &[Line] {
        &self.lines
    }

    /// The row that an offset is in. Where a line wraps it is in both, and `earlier` chooses.
    pub fn row_of(&self, offset: usize, earlier: bool) -> usize {
        let row = self.lines.partition_point(|line| line.range.start <= offset).saturating_sub(1);
        row - usize::from(earlier && row > 0 && self.lines[row - 1].range.end == offset)
    }

    /// The row at a height, or the nearest.
    pub fn row_at(&self, y: f32) -> usize {
        ((y / self.line_height()) as usize).min(self.lines.len().saturating_sub(1))
    }

    /// How far along its line an offset lies.
    pub fn x_of(&self, fonts: &Fonts, line: &Line, offset: usize) -> f32 {
        line.left + self.width(fonts, self.text.get(line.range.start..offset).unwrap_or_default())
    }

    /// The place between characters in `line` that is nearest to `x`.
    pub fn offset_at(&self, fonts: &Fonts, line: &Line, x: f32) -> usize {
        let ends = character_ends(&self.text[line.range.clone()]).map(|end| line.range.start + end);
        let places: Vec<usize> = std::iter::once(line.range.start).chain(ends).collect();
        let distance = |offset: usize| self.x_of(fonts, line, offset) - x;
        let right = places.partition_point(|&offset| distance(offset) < 0.0).min(places.len() - 1);
        let [left, right] = [places[right.saturating_sub(1)], places[right]];
        if distance(left).abs() < distance(right).abs() { left } else { right }
    }
}
