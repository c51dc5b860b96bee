//! The display list: all that a back end needs to draw a frame, kept from one frame to the next.
//!
//! [`Primitive`]s hold only their own shape, and stay where they are stored. The paint order pairs each with a
//! [`Placement`], which names rows of the transform, clip and opacity tables. So a repaint rewrites a few
//! primitives, a scroll or a fade rewrites one row, and a change of order rewrites no primitive.
//!
//! A back end runs the [`commands`](DisplayList::commands) in turn. It blends premultiplied colours with One and
//! OneMinusSrcAlpha, as they are encoded. If it keeps copies of the tables it uploads their pending ranges, and calls
//! [`mark_uploaded`](DisplayList::mark_uploaded) once its frame is submitted.

mod fill;
mod layer;
mod overlay;
mod primitive;
mod resolve;
mod shadow;
mod table;

pub use fill::{Fill, GradientLine, RoundedRect, Shader, Stop};
pub use layer::{Effect, Filtered, Quality, Reveal, Transition};
pub use primitive::{BoxShape, Clip, Placement, Primitive, Quad, Shape};
pub use resolve::ResolvedQuad;
pub use shadow::Shadow;
pub use table::Table;

use crate::{Atlas, Color, Filter};
use glam::{Mat4, Vec2};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// One step of a frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Draws a batch: one draw call.
    Draw {
        /// A range of the [`order`](DisplayList::order).
        quads: Range<u32>,
        /// The one tile of the atlas that they sample, besides its pages.
        tile: Option<u32>,
    },
    /// Draws a filtered copy of what is already in this layer, or outside all layers of the scene and the UI.
    Backdrop(Effect),
    /// Sends what follows to a transparent layer.
    BeginLayer {
        /// What is done with it at its end.
        layer: Effect,
        /// Drawn into it first, from what is outside it.
        backdrop: Option<Effect>,
    },
    /// The batches from here to the layer's end are not shown. Their alpha multiplies the layer, after its filters.
    BeginMask,
    /// Filters the layer, masks it, and draws it.
    EndLayer,
    /// The batches from here on lie over the documents. They are not in the transition or the offscreen copy.
    BeginOverlay,
}

/// The primitives that one owner has stored. The default has none.
#[derive(Debug, Default)]
pub struct Span {
    start: u32,
    len: u32,
    has_tiles: bool,
    is_rich: bool,
}

impl Span {
    /// Whether it has no primitives.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Room comes in powers of two, so that a freed span fits the next of its class and a label can grow in place.
    fn class(len: u32) -> Option<usize> {
        (len > 0).then(|| len.next_power_of_two().trailing_zeros() as usize)
    }
}

/// Names the state of one display list at an upload. A back end that holds another must copy everything, not
/// only what is pending: it is new, or has drawn another list, or another back end has drawn this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Default for Revision {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What to draw, in layout pixels.
pub struct DisplayList {
    /// The size of the viewport, which a back end stretches over its target.
    pub size: Vec2,
    /// The texels of glyphs and images.
    pub atlas: Atlas,
    /// What [`Quad::placement`] indexes.
    pub placements: Table<Placement>,
    /// To the viewport, with perspective. Row 0 is the identity.
    pub transforms: Table<Mat4>,
    /// Row 0 hides nothing.
    pub clips: Table<Clip>,
    /// Each multiplies colour and alpha. Row 0 is 1.
    pub opacities: Table<f32>,
    /// Applies to the documents as a whole.
    pub transition: Option<Transition>,
    /// How much a back end should spend.
    pub quality: Quality,
    primitives: Table<Primitive>,
    /// How many stored spans are not [plain](Self::is_plain).
    rich_spans: usize,
    filters: Vec<Filter>,
    /// What every layer shows through.
    viewport_window: Span,
    /// The starts of freed spans, by class.
    free: [Vec<u32>; 32],
    order: Table<Quad>,
    commands: Vec<Command>,
    overlay: Option<overlay::OverlayStart>,
    revision: Revision,
}

impl Default for DisplayList {
    fn default() -> Self {
        Self::new(Vec2::ONE)
    }
}

impl DisplayList {
    /// An empty list for a viewport of `size`.
    pub fn new(size: Vec2) -> Self {
        let mut list = Self {
            size,
            rich_spans: 0,
            transition: None,
            atlas: Default::default(),
            placements: Default::default(),
            transforms: Default::default(),
            clips: Default::default(),
            opacities: Default::default(),
            quality: Default::default(),
            primitives: Default::default(),
            filters: Default::default(),
            viewport_window: Default::default(),
            free: Default::default(),
            order: Default::default(),
            commands: Default::default(),
            overlay: None,
            revision: Default::default(),
        };
        list.restart();
        list
    }

    /// The steps of the frame.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The quads, back to front.
    pub fn order(&self) -> &Table<Quad> {
        &self.order
    }

    /// What [`Quad::primitive`] indexes. Rows that no quad names mean nothing.
    pub fn primitives(&self) -> &Table<Primitive> {
        &self.primitives
    }

    /// Whether its batches hold only images and boxes that blend no border colours, under only upright square clips.
    /// A back end can then use a smaller shader.
    pub fn is_plain(&self) -> bool {
        let only_moves =
            |transform: &Mat4| Mat4 { w_axis: glam::Vec4::W * transform.w_axis.w, ..*transform } == Mat4::IDENTITY;
        let is_scissor = |clip: &Clip| {
            clip.radii == [Vec2::ZERO; 4]
                && clip.inverse == 0
                && self.transforms.get(clip.transform as usize).is_some_and(only_moves)
        };
        self.rich_spans == 0 && self.clips.iter().all(is_scissor)
    }

    /// The state that pending changes are relative to.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Says that everything pending has reached the back end, in a frame that was submitted.
    pub fn mark_uploaded(&mut self) -> Revision {
        self.atlas.mark_uploaded();
        self.placements.mark_uploaded();
        self.transforms.mark_uploaded();
        self.clips.mark_uploaded();
        self.opacities.mark_uploaded();
        self.primitives.mark_uploaded();
        self.order.mark_uploaded();
        self.revision = Revision::default();
        self.revision
    }

    /// Replaces what `span`, of this list, holds; with nothing, frees it. Returns whether an order that draws the
    /// span still holds.
    pub fn store(&mut self, span: &mut Span, primitives: &[Primitive]) -> bool {
        // A label that gets a little shorter is padded with empty quads, which keeps the order.
        let count = primitives.len() as u32;
        let len =
            if Span::class(count) == Span::class(span.len) && !span.has_tiles { count.max(span.len) } else { count };
        let (mut has_tiles, mut is_rich) = (false, false);
        for primitive in primitives.iter().filter(|primitive| !primitive.is_from_page()) {
            has_tiles |= primitive.tile().is_some();
            is_rich |= primitive.is_rich();
        }
        let has_same_tile = |(row, new): (u32, &Primitive)| self.primitives[row as usize].tile() == new.tile();
        let order_holds =
            len == span.len && (!has_tiles && !span.has_tiles || (span.start..).zip(primitives).all(has_same_tile));
        if Span::class(len) != Span::class(span.len) {
            if let Some(class) = Span::class(span.len) {
                self.free[class].push(span.start);
            }
            span.start = Span::class(len).map_or(0, |class| self.allocate(class));
        }
        self.rich_spans = (self.rich_spans + usize::from(is_rich)).saturating_sub(usize::from(span.is_rich));
        (span.len, span.has_tiles, span.is_rich) = (len, has_tiles, is_rich);
        let end = span.start as usize + primitives.len();
        self.primitives.overwrite(span.start as usize, primitives);
        if len > count {
            self.primitives.write(end, (len - count) as usize, |_| bytemuck::Zeroable::zeroed());
        }
        order_holds
    }

    /// Gives the glyphs and plain rectangles that `span` holds another colour.
    pub fn recolor(&mut self, span: &Span, color: Color) {
        let rows = self.primitives.edit(span.start as usize..(span.start + span.len) as usize);
        rows.iter_mut().for_each(|primitive| primitive.recolor(color));
    }

    /// Empties the order and the tables that it names, for them to be filled again. Stored primitives stay.
    pub fn restart(&mut self) {
        self.overlay = None;
        self.commands.clear();
        self.filters.clear();
        self.order.clear();
        self.placements.clear();
        self.transforms.clear();
        self.clips.clear();
        self.opacities.clear();
        self.transforms.push(Mat4::IDENTITY);
        self.clips.push(Clip::NONE);
        self.opacities.push(1.0);
    }

    /// Draws `span` over all that came before. Returns the row given to `placement`, unless the span is empty.
    #[inline]
    pub fn draw(&mut self, span: &Span, placement: Placement) -> Option<u32> {
        if span.len == 0 {
            return None;
        }
        let (first, placement) = (self.order.len() as u32, self.placements.push(placement));
        let quad = |index| Quad { primitive: span.start + index as u32, placement };
        self.order.write(first as usize, span.len as usize, quad);
        if span.has_tiles {
            for index in 0..span.len {
                self.batch(first + index..first + index + 1, self.primitives[(span.start + index) as usize].tile());
            }
        } else {
            self.batch(first..first + span.len, None);
        }
        Some(placement)
    }

    fn batch(&mut self, more: Range<u32>, needs: Option<u32>) {
        match self.commands.last_mut() {
            Some(Command::Draw { quads, tile }) if needs.is_none() || tile.is_none() || needs == *tile => {
                (quads.end, *tile) = (more.end, tile.or(needs));
            }
            _ => self.commands.push(Command::Draw { quads: more, tile: needs }),
        }
    }

    fn allocate(&mut self, class: usize) -> u32 {
        self.free[class].pop().unwrap_or_else(|| {
            let start = self.primitives.len();
            self.primitives.write(start, 1 << class, |_| bytemuck::Zeroable::zeroed());
            start as u32
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Image, Rect};

    const SQUARE: Rect = Rect::from_xywh(0.0, 0.0, 10.0, 10.0);

    #[test]
    fn a_span_is_rewritten_in_place_and_its_room_is_reused() {
        let mut list = DisplayList::default();
        let (mut first, mut second) = (Span::default(), Span::default());
        let fills = |color, count| vec![Primitive::fill(SQUARE, color); count];
        assert!(!list.store(&mut first, &fills(Color::WHITE, 3)));
        assert!(list.store(&mut first, &fills(Color::BLACK, 3)));
        list.store(&mut first, &fills(Color::BLACK, 4));
        assert!(list.store(&mut first, &fills(Color::BLACK, 3)) && list.primitives()[3].rect().is_empty());
        list.store(&mut first, &[]);
        list.store(&mut second, &fills(Color::WHITE, 4));
        assert_eq!(**list.primitives(), fills(Color::WHITE, 4));
    }

    #[test]
    fn only_a_second_large_image_ends_a_batch() {
        let mut list = DisplayList::default();
        let image = |width: u32| Image::from_premultiplied(width, 1, vec![0; width as usize * 4]).unwrap();
        let (small, large, other) = (image(16), image(1000), image(1000));
        for image in [&small, &large, &small, &large, &other, &small] {
            let source = Rect::new(Vec2::ZERO, image.size());
            let quads: Vec<_> = Primitive::image(SQUARE, list.atlas.image(image), source, Color::WHITE).collect();
            let mut span = Span::default();
            list.store(&mut span, &quads);
            list.draw(&span, Placement::default());
        }
        let expected = [Command::Draw { quads: 0..4, tile: Some(0) }, Command::Draw { quads: 4..6, tile: Some(1) }];
        assert_eq!(list.commands(), expected);
    }
}
