//! From a style and a containing block to sizes and edges in pixels.

use footlight_paint::{Edges, Vec2};
use footlight_style::{BoxSizing, ComputedStyle, Display, LayoutStyle, Length, Position};

use crate::ratio::overrules;
use crate::{Axis, Intrinsic};

/// RmlUi centres a box with auto margins even in an auto height, which it then takes to be this.
const UNKNOWN_HEIGHT: f32 = -1.0;
/// As large as a length in RCSS can be.
const MAX_REPLACED_SIDE: f32 = 1e9;

/// A box's style, resolved to pixels against its containing block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BoxModel {
    /// The used margins.
    pub margin: Edges<f32>,
    /// The border widths.
    pub border: Edges<f32>,
    /// The used padding.
    pub padding: Edges<f32>,
    /// The content width.
    pub width: f32,
    /// The content height, unless the content decides it.
    pub height: Option<f32>,
    /// The least and greatest content height.
    pub height_limits: Limits,
}

impl BoxModel {
    /// The box as a block in `containing`: an auto width fills it, auto margins centre, limits apply.
    pub fn block(style: &ComputedStyle, containing: Vec2) -> Self {
        Specified::new(&style.layout, Containing::from(containing), None).fill()
    }

    /// The content height, given the height that the content asks for.
    pub(crate) fn used_height(&self, content: f32) -> f32 {
        self.height.unwrap_or_else(|| self.height_limits.clamp(content))
    }

    /// Border plus padding.
    pub(crate) fn edges(&self) -> Edges<f32> {
        self.border + self.padding
    }
}

/// The least and greatest size along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The least size.
    pub min: f32,
    /// The greatest size; infinite if there is none.
    pub max: f32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { min: 0.0, max: f32::INFINITY }
    }
}

impl Limits {
    /// Where the two cross, RmlUi gives the minimum only to a size that is below it.
    pub fn clamp(self, size: f32) -> f32 {
        if size < self.min { self.min } else { size.min(self.max) }
    }

    /// The limits of the content box, given how much of the style's sizes is `edges`.
    #[inline]
    pub(crate) fn of(style: &LayoutStyle, axis: Axis, base: Option<f32>, edges: f32) -> Self {
        let (min, max) = match axis {
            Axis::X => (style.min_width, style.max_width),
            Axis::Y => (style.min_height, style.max_height),
        };
        Self {
            min: content_size(style, min, base, edges).unwrap_or(0.0),
            max: content_size(style, max, base, edges).unwrap_or(f32::INFINITY),
        }
    }
}

/// The content size that `length` asks for. A percentage of no base is `auto`.
#[inline]
pub(crate) fn content_size(style: &LayoutStyle, length: Length, base: Option<f32>, edges: f32) -> Option<f32> {
    let size = match base {
        _ if length.is_auto() => return None,
        None if length.has_percent() => return None,
        _ => length.resolve(base.unwrap_or(0.0))?,
    };
    Some(if style.box_sizing == BoxSizing::BorderBox { size - edges } else { size }.max(0.0))
}

/// The size that percentages are of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Containing {
    pub width: f32,
    /// `None` while the content decides it.
    pub height: Option<f32>,
}

impl From<Vec2> for Containing {
    fn from(size: Vec2) -> Self {
        Self { width: size.x, height: Some(size.y) }
    }
}

impl Containing {
    pub fn along(self, axis: Axis) -> Option<f32> {
        match axis {
            Axis::X => Some(self.width),
            Axis::Y => self.height,
        }
    }
}

/// All that a style says of a box before its width is chosen. Auto margins are still 0.
#[derive(Clone, Copy)]
pub(crate) struct Specified<'a> {
    pub style: &'a LayoutStyle,
    pub containing: Containing,
    /// Whether its insets take room from it. A root's do, whatever its `position`.
    pub absolute: bool,
    pub margin: Edges<f32>,
    pub padding: Edges<f32>,
    /// The content size along each axis, where the style or a replaced element's own size gives it.
    pub size: [Option<f32>; 2],
    pub limits: [Limits; 2],
}

impl<'a> Specified<'a> {
    pub fn new(style: &'a LayoutStyle, containing: Containing, intrinsic: Option<Intrinsic>) -> Self {
        Self::with_base(style, containing, Some(containing.width), intrinsic)
    }

    /// `base` is what the percentages in its width and the limits of that are of.
    pub fn with_base(
        style: &'a LayoutStyle,
        containing: Containing,
        base: Option<f32>,
        intrinsic: Option<Intrinsic>,
    ) -> Self {
        // Unlike padding, and unlike CSS, a vertical margin is a percentage of the height.
        let (width, height) = (containing.width, containing.height.unwrap_or(0.0));
        let margin = resolve_edges(&style.margin, Vec2::new(width, height));
        let padding = resolve_edges(&style.padding, Vec2::splat(width)).map(|side| side.max(0.0));
        let edges = (style.border + padding).size();
        let limits =
            [Limits::of(style, Axis::X, base, edges.x), Limits::of(style, Axis::Y, containing.height, edges.y)];
        let limited =
            |size: [Option<f32>; 2]| [size[0].map(|x| limits[0].clamp(x)), size[1].map(|y| limits[1].clamp(y))];
        let size = limited([
            content_size(style, style.width, base, edges.x),
            content_size(style, style.height, containing.height, edges.y),
        ]);
        let mut specified = Self { style, containing, absolute: is_absolute(style), margin, padding, size, limits };
        match intrinsic {
            Some(intrinsic) if overrules(style, intrinsic) => specified.size_replaced_by_ratio(intrinsic),
            Some(intrinsic) => specified.size = limited(replaced_size(size, limits, intrinsic).to_array().map(Some)),
            None if style.aspect_ratio.is_some() => specified.take_width_from_height(),
            None => {}
        }
        specified
    }

    /// Margin, border and padding together.
    pub fn spacing(&self) -> Vec2 {
        (self.margin + self.style.border + self.padding).size()
    }

    /// The room for the content along `axis`, between the insets of an absolute box.
    fn room(&self, axis: Axis) -> f32 {
        let base = self.containing.along(axis).unwrap_or(UNKNOWN_HEIGHT);
        let insets = if self.absolute { sides(self.style.inset, axis) } else { [Length::Auto; 2] };
        base - self.spacing()[axis as usize] - insets[0].resolve_or_zero(base) - insets[1].resolve_or_zero(base)
    }

    /// Whether an absolute box is held at both ends of `axis`, so that an auto size fills the gap.
    pub fn is_pinned(&self, axis: Axis) -> bool {
        self.absolute && sides(self.style.inset, axis).iter().all(|inset| !inset.is_auto())
    }

    /// The height between an absolute box's insets. A ratio wins over them if the width is set some other way.
    pub fn pinned_height(&self) -> Option<f32> {
        let follows_width =
            || self.style.aspect_ratio.is_some() && (!self.style.width.is_auto() || self.is_pinned(Axis::X));
        (self.is_pinned(Axis::Y) && !follows_width()).then(|| self.room(Axis::Y).max(0.0))
    }

    /// An item's box at the content size that its container chose. If that is the size that it was `measured` at with
    /// an auto height, asking the same again finds the work done already.
    pub fn with_size(&self, size: Vec2, measured: Option<Vec2>) -> BoxModel {
        match measured.filter(|measured| measured.abs_diff_eq(size, 0.001)) {
            Some(measured) => BoxModel { height: None, ..self.with_width(measured.x) },
            None => BoxModel { height: Some(size.y), ..self.with_width(size.x) },
        }
    }

    /// The box at exactly this content width, with nothing done about auto margins.
    pub fn with_width(&self, width: f32) -> BoxModel {
        BoxModel {
            margin: self.margin,
            border: self.style.border,
            padding: self.padding,
            width,
            height: self.size[1].or_else(|| self.pinned_height()).map(|height| self.limits[1].clamp(height)),
            height_limits: self.limits[1],
        }
    }

    /// The box with an auto width that fills the containing block.
    pub fn fill(&self) -> BoxModel {
        self.finish(self.room(Axis::X).max(0.0))
    }

    /// The box with `auto_width` standing for an auto width, within its limits and with its auto margins shared out.
    pub fn finish(&self, auto_width: f32) -> BoxModel {
        let wanted = self.size[0].unwrap_or(auto_width);
        let mut model = self.with_width(self.limits[0].clamp(wanted));
        let Edges { top, right, bottom, left } = &mut model.margin;
        if self.size[0].is_some() || model.width != wanted {
            self.share_auto_margins(Axis::X, model.width, [left, right]);
        }
        let from_ratio = || self.transfer(Axis::X, model.width).filter(|_| self.is_pinned(Axis::Y));
        if let Some(height) = model.height.or_else(|| Some(self.limits[1].clamp(from_ratio()?))) {
            self.share_auto_margins(Axis::Y, height, [top, bottom]);
        }
        model
    }

    fn share_auto_margins(&self, axis: Axis, size: f32, margins: [&mut f32; 2]) {
        let auto = sides(self.style.margin, axis).map(Length::is_auto);
        let count = auto.iter().filter(|&&auto| auto).count();
        if count > 0 {
            let share = (self.room(axis) - size) / count as f32;
            margins.into_iter().zip(auto).filter(|(_, auto)| *auto).for_each(|(margin, _)| *margin = share);
        }
    }
}

/// A replaced element's size. With both sides auto it keeps its ratio as far as the limits allow (CSS 2.1, 10.4).
fn replaced_size(size: [Option<f32>; 2], [x, y]: [Limits; 2], intrinsic: Intrinsic) -> Vec2 {
    // A file or an attribute can give any size and shape. Unlike a vector's `min`, a number's also replaces NaN.
    let finite = |size: Vec2| size.map(|side| side.min(MAX_REPLACED_SIDE));
    let own = finite(intrinsic.size.max(Vec2::ZERO));
    let ratio = intrinsic.ratio.filter(|&ratio| ratio > 0.0 && ratio.is_finite());
    let size = match (size, ratio) {
        ([Some(width), None], Some(ratio)) => Vec2::new(width, width / ratio),
        ([None, Some(height)], Some(ratio)) => Vec2::new(height * ratio, height),
        ([None, None], Some(_)) if own.min_element() > 0.0 => {
            let wanted = Vec2::new(x.clamp(own.x), y.clamp(own.y)) / own;
            let scale = match (wanted.min_element(), wanted.max_element()) {
                (least, greatest) if greatest <= 1.0 => least,
                (least, greatest) if least >= 1.0 => greatest,
                _ => return finite(own * wanted),
            };
            Vec2::new(x.clamp(own.x * scale), y.clamp(own.y * scale))
        }
        ([width, height], _) => Vec2::new(width.unwrap_or(own.x), height.unwrap_or(own.y)),
    };
    finite(size)
}

/// The edges in pixels, with `auto` as 0 and each percentage of `base` along its own axis.
#[inline]
fn resolve_edges(edges: &Edges<Length>, base: Vec2) -> Edges<f32> {
    Edges {
        top: edges.top.resolve_or_zero(base.y),
        right: edges.right.resolve_or_zero(base.x),
        bottom: edges.bottom.resolve_or_zero(base.y),
        left: edges.left.resolve_or_zero(base.x),
    }
}

/// The start and end sides along `axis`.
#[inline]
pub(crate) fn sides<T>(edges: Edges<T>, axis: Axis) -> [T; 2] {
    match axis {
        Axis::X => [edges.left, edges.right],
        Axis::Y => [edges.top, edges.bottom],
    }
}

pub(crate) fn is_absolute(style: &LayoutStyle) -> bool {
    matches!(style.position, Position::Absolute | Position::Fixed)
}

/// Whether a child in flow may come out differently once its container's height is known. So may the items
/// of a child that is a flex container.
pub(crate) fn reads_containing_height(style: &LayoutStyle) -> bool {
    [style.height, style.min_height, style.max_height].into_iter().any(Length::has_percent)
        || sides(style.margin, Axis::Y).iter().any(|margin| !matches!(margin, Length::Px(_)))
        || style.position == Position::Relative && sides(style.inset, Axis::Y).into_iter().any(Length::has_percent)
}

/// Whether the box is a flex container, a grid or a table.
pub(crate) fn arranges_items(style: &LayoutStyle) -> bool {
    use Display::{Flex, Grid, InlineFlex, InlineGrid, InlineTable, Table};
    matches!(style.display, Flex | InlineFlex | Grid | InlineGrid | Table | InlineTable)
}

pub(crate) fn is_flex(style: &LayoutStyle) -> bool {
    matches!(style.display, Display::Flex | Display::InlineFlex)
}

pub(crate) fn may_scroll(style: &LayoutStyle) -> bool {
    style.overflow_x.scrolls() || style.overflow_y.scrolls()
}
