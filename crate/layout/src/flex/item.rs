//! A flex item's sizes along the main and cross axes, as RmlUi finds them before flexing.

use footlight_paint::Vec2;
use footlight_style::{AlignItems, BoxSizing, FlexWrap, LayoutStyle, Length};

use crate::model::{Containing, Limits, Specified, arranges_items, sides};
use crate::pass::{Mode, Pass};
use crate::{Axis, BoxModel, NodeId, Styled};

pub(super) struct Item<'a> {
    /// `None` for bare text, which has no size but still takes a gap.
    pub content: Option<(NodeId, Specified<'a>)>,
    pub main: Measures,
    pub cross: Measures,
    /// The content size that flexing starts from. A border-box basis smaller than the edges makes it negative.
    pub basis: f32,
    pub grow: f32,
    pub shrink: f32,
    pub align: AlignItems,
    /// The content size that it came to with an auto height, if fixing it at that size would change nothing.
    pub measured: Option<Vec2>,
    /// The main size at which Taffy asked for its natural cross size, and that size. Both are of its border box.
    pub natural: Option<Vec2>,
    /// The corner and size of the border box in the container's content box, as (main, cross).
    pub corner: Vec2,
    pub size: Vec2,
}

/// An item along one axis.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Measures {
    /// `None` is auto.
    pub margin: [Option<f32>; 2],
    /// Border plus padding.
    pub edges: f32,
    /// The part of `edges` that lies before the content.
    pub leading: f32,
    pub limits: Limits,
    pub is_auto: bool,
}

impl Measures {
    /// Here a percentage is of the container's size along the same axis, even for padding, and 0 if that is auto.
    fn new(style: &LayoutStyle, axis: Axis, base: f32) -> Self {
        let (margin, padding, border) =
            (sides(style.margin, axis), sides(style.padding, axis), sides(style.border, axis));
        let leading = padding[0].resolve_or_zero(base) + border[0];
        let edges = leading + (padding[1].resolve_or_zero(base) + border[1]);
        Self {
            margin: [margin[0].resolve(base), margin[1].resolve(base)],
            edges,
            leading,
            limits: Limits::of(style, axis, Some(base), edges),
            is_auto: size_along(style, axis).is_auto(),
        }
    }

    /// Margin, border and padding together.
    pub fn spacing(&self) -> f32 {
        self.edges + (self.margin[0].unwrap_or(0.0) + self.margin[1].unwrap_or(0.0))
    }
}

fn size_along(style: &LayoutStyle, axis: Axis) -> Length {
    if axis == Axis::X { style.width } else { style.height }
}

/// What the items of one container share.
#[derive(Clone, Copy)]
pub(super) struct Container<'a> {
    pub style: &'a LayoutStyle,
    pub main: Axis,
    /// The content box less the scrollbars.
    pub inner: Containing,
    /// What the items' own boxes are resolved against.
    pub containing: Containing,
    /// What percentages are of while flexing.
    pub base: Vec2,
    pub mode: Mode,
    pub wants_min_content: bool,
}

impl Item<'_> {
    pub fn bare_text() -> Self {
        let measures = Measures { margin: [Some(0.0); 2], is_auto: true, ..Measures::default() };
        let (corner, size) = (Vec2::ZERO, Vec2::ZERO);
        let align = AlignItems::FlexStart;
        Self {
            content: None,
            main: measures,
            cross: measures,
            basis: 0.0,
            grow: 0.0,
            shrink: 1.0,
            align,
            measured: None,
            natural: None,
            corner,
            size,
        }
    }

    /// The main size of the margin box before flexing.
    pub fn hypothetical(&self) -> f32 {
        self.main.limits.clamp(self.basis) + self.main.spacing()
    }

    /// The width that `aspect-ratio` gives an item which is stretched across a row of a known height.
    fn width_from_stretch(&self, container: &Container) -> Option<f32> {
        let (_, specified) = self.content.as_ref().filter(|(_, specified)| specified.style.aspect_ratio.is_some())?;
        let height =
            container.inner.height.filter(|_| self.stretches() && container.style.flex_wrap == FlexWrap::Nowrap)?;
        specified.transfer(Axis::Y, self.cross.limits.clamp(height - self.cross.spacing()))
    }

    pub fn stretches(&self) -> bool {
        self.align == AlignItems::Stretch && self.cross.is_auto && self.cross.margin.iter().all(Option::is_some)
    }
}

impl<'a> Pass<'a> {
    pub(super) fn flex_item(&mut self, element: &Styled<'a>, container: &Container) -> Item<'a> {
        // Only the item's own height may be a percentage of the container's containing block.
        let mut specified = self.specified(element, container.inner);
        if container.containing != container.inner && specified.style.height.has_percent() {
            specified.size = self.specified(element, container.containing).size;
        }
        let (node, style, axis) = (element.id, specified.style, container.main);
        let base = container.base[axis as usize];
        let reversed = container.style.flex_wrap == FlexWrap::WrapReverse;
        let align = match (style.align_self.or(container.style.align_items), reversed) {
            (AlignItems::Normal, _) => AlignItems::Stretch,
            (AlignItems::Start, false) | (AlignItems::End, true) => AlignItems::FlexStart,
            (AlignItems::Start, true) | (AlignItems::End, false) => AlignItems::FlexEnd,
            (align, _) => align,
        };
        let mut item = Item {
            content: Some((node, specified)),
            main: Measures::new(style, axis, base),
            cross: Measures::new(style, axis.other(), container.base[axis.other() as usize]),
            grow: style.flex_grow.max(0.0),
            shrink: style.flex_shrink.max(0.0),
            align,
            ..Item::bare_text()
        };
        let length = if style.flex_basis.is_auto() { size_along(style, axis) } else { style.flex_basis };
        item.basis = match (length.resolve(base), specified.size[axis as usize]) {
            (Some(size), _) if style.box_sizing == BoxSizing::BorderBox => size - item.main.edges,
            (Some(size), _) | (None, Some(size)) => size.max(0.0),
            (None, None) if axis == Axis::X => {
                item.width_from_stretch(container).unwrap_or_else(|| self.item_width(node, &specified, container))
            }
            (None, None) => {
                let width = specified.size[0].unwrap_or((container.inner.width - item.cross.spacing()).max(0.0));
                let likely_final = item.grow == 0.0 && (item.stretches() || specified.size[0].is_some());
                let height = self.content_height(&mut item, width, container.mode.measuring(likely_final));
                if item.main.limits.min == 0.0 && !style.hides_overflow() {
                    item.main.limits.min = height.min(item.main.limits.max);
                }
                height
            }
        };
        item
    }

    /// The content size across the main axis that an item takes at the given main size of its border box.
    pub(super) fn natural_cross_size(&mut self, item: &mut Item, container: &Container, main_size: f32) -> f32 {
        let Some((node, specified)) = &item.content else { return 0.0 };
        match specified.size[container.main.other() as usize] {
            Some(size) => size,
            None if container.main == Axis::X => {
                // Stretching a block seldom moves what is in it.
                let keeps_content = !item.stretches() || !arranges_items(specified.style);
                let (width, mode) = ((main_size - item.main.edges).max(0.0), container.mode.measuring(keeps_content));
                self.content_height(item, width, mode)
            }
            None => {
                (specified.transfer(Axis::Y, main_size - item.main.edges).filter(|_| container.mode != Mode::Intrinsic))
                    .unwrap_or_else(|| self.item_width(*node, specified, container))
            }
        }
    }

    fn item_width(&mut self, node: NodeId, specified: &Specified, container: &Container) -> f32 {
        if container.wants_min_content {
            self.intrinsic_width(node, specified, 0.0)
        } else {
            self.shrink_to_fit(node, specified)
        }
    }

    fn content_height(&mut self, item: &mut Item, width: f32, mode: Mode) -> f32 {
        let Some((node, specified)) = &item.content else { return 0.0 };
        let model = BoxModel { height: None, ..specified.with_width(width) };
        let answer = self.format_in(*node, &model, specified, mode);
        let height = answer.size.y - model.edges().vertical();
        item.measured = answer.ignores_height.then_some(Vec2::new(width, height));
        height
    }
}
