//! What the cascade gives an element: typed values with every unit resolved to pixels.
//!
//! Fields are named after their properties. A style never changes once built, so like elements share one.

mod effects;
mod formula;
mod grid;
mod keywords;
mod length;

use std::ops::Deref;
use std::rc::Rc;

use footlight_paint::{Color, Corners, Edges, Vec2};
use footlight_project::Atom;
use footlight_text::FontId;

pub use self::effects::*;
pub use self::formula::{Formula, FormulaId};
pub use self::grid::*;
pub use self::keywords::*;
pub use self::length::Length;
use crate::{Animation, ContentPiece, TransformStyle, Transition};

/// Every property of one element. `ComputedStyle::default()` has the initial values; the default of a group alone
/// is only zeros.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ComputedStyle {
    pub layout: LayoutStyle,
    /// The inherited properties: the parent's own `Rc` unless this element changes one.
    pub text: Rc<TextStyle>,
    pub paint: PaintStyle,
    pub transform: TransformStyle,
    pub input: InputStyle,
    pub transition: List<Transition>,
    pub animation: List<Animation>,
    /// Read only for `::before` and `::after`. Empty is `none`.
    pub content: List<ContentPiece>,
    /// What its lengths of the kind [`Length::Formula`] depend on.
    pub formulas: List<Rc<Formula>>,
}

impl ComputedStyle {
    /// Whether this element is the containing block of its absolutely positioned descendants.
    #[inline]
    pub fn contains_absolute(&self) -> bool {
        self.layout.position != Position::Static
            || self.transform.is_transformed()
            || self.transform.perspective.is_some()
            || self.needs_layer()
    }

    /// Whether the element and its descendants are painted as one unit among their siblings. Unlike in CSS, neither
    /// a transform nor opacity makes it so.
    #[inline]
    pub fn is_stacking_context(&self) -> bool {
        self.paint.z_index.is_some() || self.needs_layer()
    }

    fn needs_layer(&self) -> bool {
        let paint = &self.paint;
        !(paint.filter.is_empty() && paint.backdrop_filter.is_empty() && paint.mask_image.is_empty())
    }
}

/// What layout reads, apart from inherited properties.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct LayoutStyle {
    pub display: Display,
    pub position: Position,
    pub float: Float,
    pub clear: Clear,
    pub box_sizing: BoxSizing,
    pub overflow_x: Overflow,
    pub overflow_y: Overflow,
    pub text_overflow: TextOverflow,
    pub inset: Edges<Length>,
    pub margin: Edges<Length>,
    pub padding: Edges<Length>,
    /// Border widths, in whole pixels.
    pub border: Edges<f32>,
    pub width: Length,
    pub height: Length,
    pub min_width: Length,
    pub min_height: Length,
    pub max_width: Length,
    pub max_height: Length,
    pub vertical_align: VerticalAlign,
    pub row_gap: Length,
    pub column_gap: Length,
    pub flex_direction: FlexDirection,
    pub flex_wrap: FlexWrap,
    pub flex_grow: f32,
    pub flex_shrink: f32,
    pub flex_basis: Length,
    pub align_items: AlignItems,
    pub align_self: AlignSelf,
    pub align_content: AlignContent,
    pub justify_content: AlignContent,
    pub grid: Rare<GridStyle>,
    pub aspect_ratio: Option<AspectRatio>,
    pub scrollbar_margin: f32,
}

impl Overflow {
    /// Whether a player can scroll along this axis.
    #[inline]
    pub fn scrolls(self) -> bool {
        matches!(self, Self::Auto | Self::Scroll)
    }
}

impl LayoutStyle {
    /// How far `position: relative` shifts the box, with percentages of `containing`.
    pub fn relative_shift(&self, containing: Vec2) -> Vec2 {
        if self.position != Position::Relative {
            return Vec2::ZERO;
        }
        let along =
            |start: Length, end: Length, base| start.resolve(base).unwrap_or_else(|| -end.resolve_or_zero(base));
        let Edges { top, right, bottom, left } = self.inset;
        Vec2::new(along(left, right, containing.x), along(top, bottom, containing.y))
    }

    /// Whether the box is a scroll container: `overflow` is not `visible` on at least one axis.
    #[inline]
    pub fn hides_overflow(&self) -> bool {
        self.overflow_x != Overflow::Visible || self.overflow_y != Overflow::Visible
    }
}

/// The inherited properties, but for `opacity`: see [`PaintStyle::opacity`].
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct TextStyle {
    /// The face that the font properties select, if its family is loaded.
    pub font: Option<FontId>,
    /// In lower case; empty if never set.
    pub font_family: Atom,
    pub font_size: f32,
    pub font_weight: u16,
    pub font_style: FontStyle,
    pub font_kerning: FontKerning,
    pub line_height: LineHeight,
    pub letter_spacing: f32,
    pub white_space: WhiteSpace,
    pub word_break: WordBreak,
    pub text_align: TextAlign,
    pub text_transform: TextTransform,
    pub text_decoration: TextDecoration,
    pub color: Color,
    pub font_effect: List<FontEffect>,
    /// `None` takes the text's colour.
    pub caret_color: Option<Color>,
    /// A name that the host knows; empty if never set.
    pub cursor: Atom,
    pub focus: Focus,
    pub pointer_events: PointerEvents,
}

/// How a box is painted.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct PaintStyle {
    pub background_color: Color,
    pub border_color: Edges<Color>,
    pub border_radius: Corners<f32>,
    pub image_color: Color,
    /// The element's own opacity, which replaces its parent's; `None` inherits it. Inheritance is left to whoever
    /// paints, so that a fade restyles no descendant.
    pub opacity: Option<f32>,
    pub visibility: Visibility,
    /// `None` is `auto`.
    pub z_index: Option<f32>,
    pub clip: Clip,
    pub decorator: List<Decorator>,
    pub mask_image: List<Decorator>,
    pub filter: List<Filter>,
    pub backdrop_filter: List<Filter>,
    pub box_shadow: List<BoxShadow>,
    pub fill_image: Option<ImageSource>,
}

/// How an element takes input, apart from inherited properties.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct InputStyle {
    pub drag: Drag,
    pub tab_index: TabIndex,
    pub overscroll_behavior: OverscrollBehavior,
    /// `nav-up`, `nav-right`, `nav-down` and `nav-left`.
    pub nav: Edges<Nav>,
}

/// `line-height`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LineHeight {
    /// The height of a line.
    pub px: f32,
    /// The multiple of the font size that descendants inherit, if it was not given as a length.
    pub factor: Option<f32>,
}

/// `vertical-align`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum VerticalAlign {
    #[default]
    Baseline,
    Middle,
    Sub,
    Super,
    TextTop,
    TextBottom,
    Top,
    Center,
    Bottom,
    /// Pixels above the baseline.
    Length(f32),
}

/// `text-overflow`
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum TextOverflow {
    #[default]
    Clip,
    Ellipsis,
    /// Text to show in place of an ellipsis.
    String(Atom),
}

/// `clip`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clip {
    /// Clipped by its ancestors.
    #[default]
    Auto,
    /// Clipped by no ancestor.
    None,
    /// Clips its content, whether or not that overflows.
    Always,
    /// Ignores this many of the nearest clipping ancestors.
    Number(u8),
}

/// Where an arrow key moves the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Nav {
    #[default]
    None,
    Auto,
    /// As `Auto`, for left and right only.
    Horizontal,
    /// As `Auto`, for up and down only.
    Vertical,
    /// To the element with this id.
    Id(Atom),
}

/// A shared slice that costs nothing while it is empty, as most lists in a style are.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(pub(crate) Option<Rc<[T]>>);

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = Vec::from_iter(items);
        Self((!items.is_empty()).then(|| items.into()))
    }
}
