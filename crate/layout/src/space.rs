//! What each layout algorithm is given, and what it gives back.

use footlight_paint::Vec2;
use footlight_style::LayoutStyle;

use crate::cache::{Baseline, Query};
use crate::flow::FloatBox;
use crate::model::{Containing, Limits, content_size};
use crate::pass::Mode;
use crate::{Axis, BoxModel, Styled};

/// The space that a container gives its content.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub node: &'a Styled<'a>,
    pub style: &'a LayoutStyle,
    pub query: &'a Query,
    /// [`Mode::Likely`] writes nothing, but the container will be placed next.
    pub mode: Mode,
    /// The content box's corner, from the border box's.
    pub corner: Vec2,
    /// The content box less the scrollbars.
    pub inner: Containing,
    /// The room that the scrollbars take.
    pub scrollbars: Vec2,
    /// The floats from outside that reach into the box.
    pub intruding: &'a [FloatBox],
    /// Content that reaches this far down needs a scrollbar, so the rest of it is not worth measuring.
    pub give_up_below: f32,
}

/// What a container's content came to. Positions are from the corner of its border box.
#[derive(Default)]
pub(crate) struct Filled {
    /// The content height that an auto height stands for.
    pub height: f32,
    /// The content size, where the algorithm overrules the box model.
    pub size: Option<Vec2>,
    pub reach: Vec2,
    pub baseline: Option<Baseline>,
    pub max_content: f32,
    /// Whether any height of the container leaves it as it is.
    pub ignores_height: bool,
    /// Whether an auto height that is fixed at what it came to leaves it as it is, even if another would not.
    pub fits_own_height: bool,
    /// Whether it is only unbroken lines from the left edge, which any width that holds them leaves as they are.
    pub ignores_width: bool,
    pub floats: Vec<FloatBox>,
}

impl Filled {
    pub fn content_size(&self, model: &BoxModel) -> Vec2 {
        self.size.unwrap_or(Vec2::new(model.width, model.used_height(self.height)))
    }
}

impl Space<'_> {
    /// The container's own content width, which is its max-content width too, unless it is auto or a percentage.
    pub fn fixed_width(&self) -> Option<f32> {
        content_size(self.style, self.style.width, None, self.query.model.edges().horizontal())
    }

    /// A container's own width overrules its content's, unless it is a percentage. Percentage limits count as 0.
    pub fn limit_max_content(&self, content: f32) -> f32 {
        let edges = self.query.model.edges().horizontal();
        Limits::of(self.style, Axis::X, Some(0.0), edges).clamp(self.fixed_width().unwrap_or(content))
    }

    /// Whether the container is asked for its min-content width, which only a grid needs.
    pub fn wants_min_content(&self) -> bool {
        self.mode == Mode::Intrinsic && self.query.model.width == 0.0
    }
}
