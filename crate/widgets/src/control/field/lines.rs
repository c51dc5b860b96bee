//! A field's text as it is shown: broken into lines, aligned, and measured in pixels from the content corner.
//!
//! A simple line is measured by the width of its start. One that is shaped or reordered has runs, and is measured by
//! the cells of its characters.

use std::ops::Range;
use std::rc::Rc;

use footlight_paint::Vec2;
use footlight_style::TextStyle;
use footlight_text::{Cell, Direction, Fonts, Levels, Run, character_ends, has_right_to_left, unbreakable_length};
use rustc_hash::FxHashMap;

/// A word is measured whole up to this length. A longer one is split, so that it does not cost its square.
const MAX_WORD_BYTES: usize = 1024;
/// Longer than the words of any language.
const LONG_WORD_BYTES: usize = 128;
/// Where a line ends depends on the next line, and on no more than this many bytes past that.
const REACH_BYTES: usize = MAX_WORD_BYTES + LONG_WORD_BYTES;

/// Farther off than this, two places would seem equally near.
const MAX_X: f32 = 1e7;

/// The lines of each paragraph, by its text, with offsets from its start.
type Paragraphs = FxHashMap<Box<str>, Vec<Line>>;

/// The shown text, in lines. There is always at least one.
#[derive(Default)]
pub(super) struct Lines {
    pub text: String,
    style: Rc<TextStyle>,
    direction: Direction,
    caret_width: f32,
    lines: Vec<Line>,
    /// For the room without a scrollbar and with one, so that an edit breaks only its own paragraph anew.
    known: [(f32, Paragraphs); 2],
}

#[derive(Clone)]
pub(super) struct Line {
    /// Without its line break.
    pub range: Range<usize>,
    /// Where `text-align` starts it.
    left: f32,
    /// Without the spaces that hang past the edge.
    width: f32,
    /// Whether its paragraph runs from right to left.
    pub rtl: bool,
    /// From left to right, with offsets from the start of the line. A simple line has none.
    runs: Option<Rc<[Run]>>,
}

/// A place between characters. Where text changes direction it shows at two spots, and `leads` chooses.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub offset: usize,
    /// Whether it is at the start of the character after, and not at the end of the one before.
    pub leads: bool,
}

impl Place {
    /// The place at the right or left edge of a cell.
    pub fn beside(cell: &Cell, right: bool) -> Self {
        let leads = right == cell.rtl;
        Self { offset: if leads { cell.range.start } else { cell.range.end }, leads }
    }

    /// How many of a line's cells are to its left.
    pub fn among(self, cells: &[Cell]) -> usize {
        let find = |leads: bool| {
            let is_beside = |cell: &Cell| self.offset == if leads { cell.range.start } else { cell.range.end };
            cells.iter().position(is_beside).map(|index| index + usize::from(leads == cells[index].rtl))
        };
        find(self.leads).or_else(|| find(!self.leads)).unwrap_or(0)
    }
}

impl Line {
    pub fn is_simple(&self) -> bool {
        self.runs.is_none()
    }
}

impl Lines {
    /// Forgets all that was measured.
    pub fn restyle(&mut self, style: Rc<TextStyle>, direction: Direction, caret_width: f32) {
        *self = Self { style, direction, caret_width, ..Self::default() };
    }

    /// Breaks the text at each line break and, if it `wraps`, wherever it would pass `room`; then aligns each line.
    pub fn arrange(&mut self, fonts: &Fonts, room: f32, wraps: bool) {
        if self.known[0].0 != room {
            self.known.swap(0, 1);
        }
        let (known_room, mut before) = std::mem::take(&mut self.known[0]);
        if known_room != room {
            before.clear();
        }
        let (mut now, mut start) = (Paragraphs::default(), 0);
        now.reserve(before.len());
        self.lines.clear();
        for paragraph in self.text.split('\n') {
            if !now.contains_key(paragraph) {
                let (text, lines) = before.remove_entry(paragraph).unwrap_or_else(|| {
                    let settled = self.settled_lines(fonts, &before, paragraph);
                    (paragraph.into(), self.break_up(fonts, paragraph, settled, room, wraps))
                });
                now.insert(text, lines);
            }
            let moved = |line: &Line| Line { range: start + line.range.start..start + line.range.end, ..line.clone() };
            self.lines.extend(now.get(paragraph).into_iter().flatten().map(moved));
            start += paragraph.len() + 1;
        }
        self.known[0] = (room, now);
    }

    fn turns(&self, fonts: &Fonts, paragraph: &str) -> bool {
        fonts.shapes() && (self.direction != Direction::Ltr || has_right_to_left(paragraph))
    }

    /// The first lines of a long paragraph as it was before an edit, as far as that edit can't reach back. Where text
    /// is reordered, it reaches everywhere.
    fn settled_lines(&self, fonts: &Fonts, before: &Paragraphs, paragraph: &str) -> Vec<Line> {
        let Some(start) = paragraph.as_bytes().get(..REACH_BYTES) else { return Vec::new() };
        let earlier = before.iter().find(|(text, _)| text.as_bytes().starts_with(start));
        // ASCII has a line breaker of its own.
        let breaks_alike = |text: &str| text.is_ascii() == paragraph.is_ascii() && !self.turns(fonts, text);
        let Some((text, lines)) = earlier.filter(|(text, _)| breaks_alike(text) && !self.turns(fonts, paragraph))
        else {
            return Vec::new();
        };
        let shared = text.bytes().zip(paragraph.bytes()).take_while(|(old, new)| old == new).count();
        let untouched = lines.partition_point(|line| line.range.end + REACH_BYTES <= shared);
        lines[..untouched.saturating_sub(1)].to_vec()
    }

    /// Adds the rest of a paragraph's lines to its first `lines`.
    fn break_up(&self, fonts: &Fonts, paragraph: &str, mut lines: Vec<Line>, room: f32, wraps: bool) -> Vec<Line> {
        let turns = self.turns(fonts, paragraph);
        let levels = if turns { Levels::new(paragraph, self.direction) } else { Levels::default() };
        let rtl = levels.of_paragraph(0) == 1;
        let by_words = fonts.breaks_unspaced_text() && !paragraph.is_ascii();
        let share = self.style.text_align.share(rtl);
        let (mut start, wrap_at) = (lines.last().map_or(0, |line| line.range.end), room - self.caret_width);
        loop {
            let rest = &paragraph[start..];
            let length = match (wraps, by_words) {
                (false, _) => rest.len(),
                (true, true) => self.fit_words(fonts, rest, wrap_at),
                (true, false) => self.fit_characters(fonts, rest, wrap_at),
            };
            let (text, wrapped) = (&rest[..length], length < rest.len());
            let width = self.width(fonts, if wraps { text.trim_end_matches(' ') } else { text });
            let whole = if share == 0.0 && !rtl { width } else { self.width(fonts, text) };
            let left = match text.strip_suffix(' ').filter(|_| wrapped && share == 1.0) {
                // The spaces that end such a line are at its left, and may hang out there.
                _ if rtl => ((wrap_at - whole) * share).max(width - whole),
                Some(inked) => (room - self.width(fonts, inked)).max(0.0),
                None => ((room - whole) * share).max(0.0),
            };
            let is_shaped = turns || self.style.font.is_some_and(|font| fonts.must_shape(font, text));
            let runs = is_shaped.then(|| {
                let runs = levels.runs(paragraph, start..start + length).into_iter();
                runs.map(|Run { range, rtl }| Run { range: range.start - start..range.end - start, rtl }).collect()
            });
            lines.push(Line { range: start..start + length, left, width, rtl, runs });
            start += length;
            if !wrapped {
                return lines;
            }
        }
    }

    /// How much of `paragraph` goes on one line: whole words and the spaces after them, or else part of one word.
    fn fit_characters(&self, fonts: &Fonts, paragraph: &str, room: f32) -> usize {
        let (mut start, mut width, mut word_start) = (0, 0.0, 0);
        for end in character_ends(paragraph) {
            width += self.width_within(fonts, paragraph, start..end);
            if &paragraph[start..end] == " " {
                word_start = end;
            } else if width > room && start > 0 {
                return if word_start > 0 { word_start } else { start };
            }
            start = end;
        }
        paragraph.len()
    }

    /// The same for text whose words must be measured whole, or have no spaces between them.
    fn fit_words(&self, fonts: &Fonts, paragraph: &str, room: f32) -> usize {
        if word_length(paragraph, LONG_WORD_BYTES) >= LONG_WORD_BYTES {
            // Measuring such a word for each line that it fills would cost many times its length.
            let length = self.fit_characters(fonts, paragraph, room);
            if length < LONG_WORD_BYTES || length < word_length(paragraph, length + LONG_WORD_BYTES) {
                return length;
            }
        }
        let (mut start, mut width) = (0, 0.0);
        while start < paragraph.len() {
            let word_end = start + word_length(&paragraph[start..], MAX_WORD_BYTES);
            width += self.width_within(fonts, paragraph, start..word_end);
            if width > room && word_end > start {
                return if start > 0 { start } else { self.fit_characters(fonts, paragraph, room) };
            }
            start = paragraph.len() - paragraph[word_end..].trim_ascii_start().len();
            width += self.width_within(fonts, paragraph, word_end..start);
        }
        paragraph.len()
    }

    fn width_within(&self, fonts: &Fonts, text: &str, part: Range<usize>) -> f32 {
        let prior = text[..part.start].chars().next_back();
        self.style.font.map_or(0.0, |font| fonts.width(font, &text[part], self.style.letter_spacing, prior))
    }

    pub fn width(&self, fonts: &Fonts, text: &str) -> f32 {
        self.width_within(fonts, text, 0..text.len())
    }

    /// Unlike other text, a field has lines of whole pixels.
    pub fn line_height(&self) -> f32 {
        self.style.line_height.px.round()
    }

    pub fn size(&self) -> Vec2 {
        let widest = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        Vec2::new(widest, self.lines.len() as f32 * self.line_height())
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

    /// The runs of a line that is not simple, from left to right, each with its left edge.
    pub fn runs(&self, fonts: &Fonts, line: &Line) -> impl Iterator<Item = (Run, f32)> {
        let (mut x, start) = (line.left, line.range.start);
        line.runs.as_deref().unwrap_or_default().iter().filter_map(move |&Run { ref range, rtl }| {
            let (range, left) = (start + range.start..start + range.end, x);
            let font = self.style.font?.right_to_left(rtl);
            x += fonts.width(font, self.text.get(range.clone())?, self.style.letter_spacing, None);
            Some((Run { range, rtl }, left))
        })
    }

    /// The characters of a line that is not simple, from left to right.
    pub fn cells(&self, fonts: &Fonts, line: &Line) -> Vec<Cell> {
        let Some(font) = self.style.font else { return Vec::new() };
        let cells = self.runs(fonts, line).flat_map(|(Run { range, rtl }, x)| {
            let cells = fonts.cells(font.right_to_left(rtl), &self.text[range.clone()], self.style.letter_spacing);
            cells.into_iter().map(move |cell| Cell {
                range: range.start + cell.range.start..range.start + cell.range.end,
                left: x + cell.left,
                right: x + cell.right,
                rtl,
            })
        });
        cells.collect()
    }

    /// How far along its line a place lies.
    pub fn x_of(&self, fonts: &Fonts, line: &Line, place: Place) -> f32 {
        if line.is_simple() {
            return self.simple_x(fonts, line, place.offset);
        }
        let cells = self.cells(fonts, line);
        cells[..place.among(&cells)].last().map_or(line.left, |cell| cell.right)
    }

    pub fn simple_x(&self, fonts: &Fonts, line: &Line, offset: usize) -> f32 {
        line.left + self.width(fonts, self.text.get(line.range.start..offset).unwrap_or_default())
    }

    /// The stretches of `line` that show a range of the text, from left to right.
    pub fn stretches(&self, fonts: &Fonts, line: &Line, range: &Range<usize>) -> Vec<[f32; 2]> {
        let [start, end] = [range.start, range.end].map(|offset| offset.clamp(line.range.start, line.range.end));
        if start == end {
            return Vec::new();
        } else if line.is_simple() {
            return vec![[start, end].map(|offset| self.simple_x(fonts, line, offset))];
        }
        let cells = self.cells(fonts, line);
        let covered = cells.split(|cell| !range.contains(&cell.range.start));
        covered.filter_map(|cells| Some([cells.first()?.left, cells.last()?.right])).collect()
    }

    /// Where `line` ends in reading order.
    pub fn end_x(&self, fonts: &Fonts, line: &Line) -> f32 {
        if line.rtl { line.left } else { self.simple_x(fonts, line, line.range.end) }
    }

    /// The place between characters in `line` that is nearest to `x`.
    pub fn place_at(&self, fonts: &Fonts, line: &Line, x: f32) -> Place {
        if !line.is_simple() {
            let cells = self.cells(fonts, line);
            let under = cells.iter().find(|cell| x < cell.right).or(cells.last());
            let place = under.map(|cell| Place::beside(cell, x >= (cell.left + cell.right) / 2.0));
            return place.unwrap_or(Place { offset: line.range.start, leads: true });
        }
        let ends = character_ends(&self.text[line.range.clone()]).map(|end| line.range.start + end);
        let places: Vec<usize> = std::iter::once(line.range.start).chain(ends).collect();
        let x = x.clamp(-MAX_X, MAX_X);
        let distance = |offset: usize| self.simple_x(fonts, line, offset) - x;
        let right = places.partition_point(|&offset| distance(offset) < 0.0).min(places.len() - 1);
        let [left, right] = [places[right.saturating_sub(1)], places[right]];
        Place { offset: if distance(left).abs() < distance(right).abs() { left } else { right }, leads: false }
    }
}

/// The length of the first word, as far as the first `bytes` of the text show.
fn word_length(text: &str, bytes: usize) -> usize {
    unbreakable_length(&text[..text.ceil_char_boundary(bytes)])
}
