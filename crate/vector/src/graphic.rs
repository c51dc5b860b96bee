//! A vector file that has been read, whichever its format.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use footlight_paint::{Rect, Redrawn, Vec2};
use footlight_project::ProjectPath;
use footlight_raster::{Canvas, Group, Picture, Raster};

thread_local! {
    /// All graphics are drawn in the same memory, which grows to what the heaviest takes.
    static RASTER: RefCell<Raster> = RefCell::default();
}

/// A kind of vector file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// An SVG document.
    Svg,
    /// Lottie JSON, bare or in a `.lottie` archive.
    Lottie,
}

impl Format {
    /// The format that a file's name promises.
    pub fn of(path: ProjectPath) -> Option<Self> {
        let names = [("svg", Self::Svg), ("json", Self::Lottie), ("lottie", Self::Lottie)];
        names.into_iter().find(|(extension, _)| path.has_extension(extension)).map(|(_, format)| format)
    }
}

/// The frames of an animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// Frames per second; above zero.
    pub rate: f64,
    /// From the first frame to just after the last; never empty.
    pub frames: Range<f64>,
    /// The named stretches, in the file's order.
    pub markers: Vec<Marker>,
}

impl Timeline {
    /// The part of `frames` that the animation has, if any.
    pub fn within(&self, frames: Range<f64>) -> Option<Range<f64>> {
        let common = frames.start.max(self.frames.start)..frames.end.min(self.frames.end);
        (!frames.is_empty() && !common.is_empty()).then_some(common)
    }

    /// The frames of the first marker with this name. One that marks a moment runs to the next marker, or the end.
    pub fn marked(&self, name: &str) -> Option<Range<f64>> {
        let Range { start, end } = self.markers.iter().find(|marker| marker.name == name)?.frames;
        let later = self.markers.iter().map(|marker| marker.frames.start).filter(|&other| other > start);
        self.within(start.round()..if end > start { end } else { later.fold(self.frames.end, f64::min) }.round())
    }
}

/// A named stretch of an animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// What its author called it.
    pub name: String,
    /// Empty if it marks a moment.
    pub frames: Range<f64>,
}

pub(crate) enum Content {
    /// With the exact bounds of its shapes, and of their strokes once it has been cropped.
    Still { picture: Picture, root: Group, shapes: Rect, strokes: OnceCell<Rect> },
    #[cfg(feature = "lottie")]
    Animated(crate::lottie::Animation),
}

/// An SVG or a Lottie, ready to draw at any size.
pub struct Graphic {
    id: u32,
    size: Vec2,
    content: Content,
    pub(crate) is_complete: bool,
}

impl Graphic {
    pub(crate) fn new(size: Vec2, content: Content) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, content, is_complete: true }
    }

    /// Shared by no other graphic.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The size that the file gives itself.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// False if reading it reported an error, so that something is missing from its picture.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// A Lottie's frames.
    pub fn timeline(&self) -> Option<&Timeline> {
        match &self.content {
            Content::Still { .. } => None,
            #[cfg(feature = "lottie")]
            Content::Animated(animation) => Some(&animation.timeline),
        }
    }

    /// The part of it to show: the whole, or just what an SVG paints.
    pub fn view(&self, crop_to_content: bool) -> Rect {
        let painted = match &self.content {
            Content::Still { picture, root, shapes, strokes } if crop_to_content => shapes
                .union(*strokes.get_or_init(|| RASTER.with_borrow_mut(|raster| raster.around_strokes(picture, root)))),
            _ => Rect::NOTHING,
        };
        if painted.is_empty() || !painted.size().is_finite() { Rect::new(Vec2::ZERO, self.size) } else { painted }
    }

    /// Replaces `pixels`, premultiplied RGBA8 of this width and height, with the part `view` of one frame.
    ///
    /// Returns false if it was too much work, and so was left unfinished.
    pub fn draw(&self, frame: f64, view: Rect, size: [u32; 2], pixels: &mut [u8]) -> bool {
        pixels.fill(0);
        self.draw_on(frame, view, Canvas { pixels, size, redrawn: None })
    }

    /// The same, but only where the frame differs from the last that was drawn on `pixels` with this `redrawn`.
    /// Before the first, they are transparent.
    pub fn redraw(&self, frame: f64, view: Rect, size: [u32; 2], pixels: &mut [u8], redrawn: &mut Redrawn) -> bool {
        self.draw_on(frame, view, Canvas { pixels, size, redrawn: Some(redrawn) })
    }

    fn draw_on(&self, frame: f64, view: Rect, canvas: Canvas) -> bool {
        RASTER.with_borrow_mut(|raster| match &self.content {
            Content::Still { picture, root, .. } => raster.draw(picture, root, view, canvas),
            #[cfg(feature = "lottie")]
            Content::Animated(animation) => animation.draw(frame as f32, view, canvas, raster),
        })
    }
}
