//! Puts the items of a line in visual order where text runs both ways, across inline elements.
//!
//! Lines are filled in reading order. The levels of a container's whole text are found once, when it first shows any
//! sign of running leftwards. Then each finished line is cut into pieces of one level, and those are reordered. An inline
//! element whose pieces come apart gets a fragment for each stretch.

use std::borrow::Cow;
use std::ops::Range;

use footlight_style::{Display, Float, WhiteSpace};
use footlight_text::{Direction, Levels, excerpt, reorder};
use rustc_hash::FxHashMap;

use super::Flow;
use super::line::{Item, Kind};
use crate::model::is_absolute;
use crate::{Content, NodeId, Styled};

/// What stands for an image or an inline block among the text.
const OBJECT: char = '\u{fffc}';

/// The inline content of a container as one text.
#[derive(Default)]
pub(super) struct Paragraphs {
    text: String,
    /// Where each text, atom and span starts in it.
    starts: FxHashMap<NodeId, usize>,
    levels: Levels,
}

/// A part of an item that has one level. Only a text has a range, in the line's text.
type Piece = (u8, (usize, Range<usize>));

impl Paragraphs {
    fn start_of(&self, item: &Item) -> usize {
        let within = if let Kind::Text { source, .. } = item.kind { source } else { 0 };
        self.starts.get(&item.node).map_or(0, |start| start + within)
    }

    /// `shown` is the source from `at` on, less some of its white space.
    fn cut_text(&self, index: usize, mut at: usize, shown: &str, range: &Range<usize>, pieces: &mut Vec<Piece>) {
        let is_space = |at: usize| self.text.as_bytes().get(at).is_some_and(u8::is_ascii_whitespace);
        for (offset, byte) in range.clone().zip(shown[range.clone()].bytes()) {
            while !byte.is_ascii_whitespace() && is_space(at) {
                at += 1;
            }
            let level = self.levels.at(at);
            at += usize::from(is_space(at) == byte.is_ascii_whitespace());
            match pieces.last_mut() {
                Some((own, (item, range))) if *item == index && (*own == level || !shown.is_char_boundary(offset)) => {
                    range.end = offset + 1
                }
                _ => pieces.push((level, (index, offset..offset + 1))),
            }
        }
    }
}

impl Flow<'_, '_> {
    /// From now on, lines are reordered.
    #[cold]
    pub(super) fn find_levels(&mut self) {
        let mut paragraphs = Box::<Paragraphs>::default();
        self.gather(self.children, &mut paragraphs);
        paragraphs.levels = Levels::new(&paragraphs.text, self.pass.tree.direction(self.space.node.id));
        self.paragraphs = Some(paragraphs);
    }

    fn gather(&self, children: &[NodeId], all: &mut Paragraphs) {
        let tree = self.pass.tree;
        for &child in children {
            let Styled { style, content, children, .. } = tree.node(child);
            all.starts.insert(child, all.text.len());
            match (content, style.layout.display) {
                (Content::Text(text), _) => {
                    let collapses = matches!(style.text.white_space, WhiteSpace::Normal | WhiteSpace::Nowrap);
                    let shown =
                        |each| if matches!(each, '\r' | '\t') || (each == '\n' && collapses) { ' ' } else { each };
                    all.text.extend(self.pass.layout.shown_text(text).chars().map(shown));
                }
                (Content::LineBreak, _) => all.text.push('\n'),
                (_, Display::None) => {}
                _ if is_absolute(&style.layout) || style.layout.float != Float::None => {}
                (_, Display::Block | Display::FlowRoot | Display::Flex | Display::Grid | Display::Table) => {
                    all.text.push('\n')
                }
                (Content::Children, Display::Inline) => {
                    let isolates = tree.own_direction(child).map(Direction::isolates);
                    all.text.extend(isolates.map(|[opening, _]| opening));
                    self.gather(children, all);
                    all.text.extend(isolates.map(|[_, closing]| closing));
                }
                _ => all.text.push(OBJECT),
            }
        }
    }

    /// Reorders the finished line, and says whether its paragraph runs from right to left.
    pub(super) fn reorder_line(&mut self) -> bool {
        let Some(paragraphs) = &self.paragraphs else { return false };
        let (items, text) = (&self.line.items, &self.line.text);
        let mut pieces: Vec<Piece> = Vec::new();
        let mut base = None;
        for (index, item) in items.iter().enumerate() {
            let start = paragraphs.start_of(item);
            let holds_items = items.get(index + 1).is_some_and(|next| next.parent == Some(index));
            match &item.kind {
                Kind::Span(span) if holds_items || !span.has_content => continue,
                Kind::Text { range, .. } if !range.is_empty() => {
                    paragraphs.cut_text(index, start, text, range, &mut pieces)
                }
                _ => pieces.push((paragraphs.levels.at(start), (index, 0..0))),
            }
            base.get_or_insert(paragraphs.levels.of_paragraph(start));
        }
        let base = base.unwrap_or(0);
        if pieces.iter().any(|&(level, _)| level > 0) {
            self.send_last_spaces_to_the_end(&mut pieces, base);
            reorder(&mut pieces);
            self.rebuild_line(&pieces, base == 1);
        }
        base == 1
    }

    fn send_last_spaces_to_the_end(&self, pieces: &mut Vec<Piece>, base: u8) {
        let Some((level, (index, range))) = pieces.pop() else { return };
        let inked = range.start + self.line.text[range.clone()].trim_ascii_end().len();
        if level == base || inked == range.end {
            return pieces.push((level, (index, range)));
        }
        pieces.extend((inked > range.start).then_some((level, (index, range.start..inked))));
        pieces.push((base, (index, inked..range.end)));
    }

    /// Replaces the line's items by `pieces` from left to right, each inside fragments of the spans that it is in.
    fn rebuild_line(&mut self, pieces: &[Piece], rtl: bool) {
        let (mut old, length) = (std::mem::take(&mut self.line.items), self.line.text.len());
        old.iter_mut().for_each(|item| self.turn_split_edges(item, rtl));
        // For each span, the first and last piece in it.
        let mut extents = vec![[usize::MAX, 0]; old.len()];
        let spans_around = |index: usize| {
            let innermost = if matches!(old[index].kind, Kind::Span(_)) { Some(index) } else { old[index].parent };
            std::iter::successors(innermost, |&span| old[span].parent)
        };
        for (place, &(_, (index, _))) in pieces.iter().enumerate() {
            spans_around(index).for_each(|span| extents[span] = [extents[span][0].min(place), place]);
        }

        // The open fragments, outermost first, each as the span that it is of and its place among the new items.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let (mut new, mut around, mut x): (Vec<Item>, Vec<usize>, f32) = Default::default();
        for place in 0..=pieces.len() {
            around.clear();
            around.extend(pieces.get(place).into_iter().flat_map(|&(_, (index, _))| spans_around(index)));
            around.reverse();
            let kept = open.iter().zip(&around).take_while(|((own, _), span)| own == *span).count();
            for (index, fragment) in open.drain(kept..).rev() {
                let Item { kind: Kind::Span(span), x: left, width, .. } = &mut new[fragment] else { continue };
                if extents[index][1] >= place {
                    span.edges_mut().into_iter().for_each(|edges| edges.right = 0.0);
                }
                *width = (x - *left - span.spacing().left).max(0.0);
                x += span.spacing().right;
            }
            for &index in &around[kept..] {
                let mut item = Item { x, parent: None, ..old[index].clone() };
                if let Kind::Span(span) = &mut item.kind {
                    if extents[index][0] < place {
                        span.continued = true;
                        span.edges_mut().into_iter().for_each(|edges| edges.left = 0.0);
                    }
                    x += span.spacing().left;
                }
                open.push((index, new.len()));
                new.push(item);
            }
            let Some((level, (index, range))) = pieces.get(place) else { break };
            let mut item = Item { x, parent: None, ..old[*index].clone() };
            match item.kind {
                Kind::Span(_) => continue,
                Kind::Text { source, .. } => {
                    let (style, rtl) = (&self.pass.tree.style(item.node).text, level % 2 == 1);
                    let mut range = range.clone();
                    if let Cow::Owned(joined) = excerpt(&self.line.text[..length], range.clone()) {
                        range = self.line.text.len()..self.line.text.len() + joined.len();
                        self.line.text.push_str(&joined);
                    }
                    let (text, font) = (&self.line.text[range.clone()], style.font.map(|font| font.right_to_left(rtl)));
                    item.width = font.map_or(0.0, |font| self.pass.fonts.width(font, text, style.letter_spacing, None));
                    item.kind = Kind::Text { range, source, rtl };
                }
                Kind::Atom { .. } => {}
            }
            x += item.width;
            new.push(item);
        }
        (self.line.items, self.line.cursor) = (new, x);
    }

    /// A span that runs leftwards over several lines has its right edges on the first, and its left on the last.
    fn turn_split_edges(&mut self, item: &mut Item, paragraph_is_rtl: bool) {
        let Kind::Span(span) = &mut item.kind else { return };
        let direction = self.pass.tree.direction(item.node);
        if direction == Direction::Rtl || (direction == Direction::Auto && paragraph_is_rtl) {
            let specified = self.pass.specified(&self.pass.tree.node(item.node), self.space.inner);
            let whole = [specified.margin, specified.style.border, specified.padding];
            let (starts, ends) = (!span.continued, !span.continues);
            for (edges, whole) in span.edges_mut().into_iter().zip(whole) {
                (edges.left, edges.right) = (whole.left * f32::from(ends), whole.right * f32::from(starts));
            }
        }
    }
}
