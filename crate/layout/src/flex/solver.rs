//! Runs Taffy's flex algorithm on one container.
//!
//! Taffy is always shown a forward row of leaves with every length in pixels; the caller turns and mirrors the
//! result. It never recurses and caches nothing: all that it asks is an item's cross size.

use footlight_paint::Vec2;
use footlight_style::{AlignContent, AlignItems};
use taffy::{
    AvailableSpace, CoreStyle, Dimension, FlexboxContainerStyle, FlexboxItemStyle, LayoutFlexboxContainer, LayoutInput,
    LayoutOutput, LayoutPartialTree, LengthPercentage, LengthPercentageAuto, NodeId, Overflow, Point, Position, Rect,
    RequestedAxis, Size,
};

use super::item::Item;
use crate::leaves::{self, items_are_children};

/// A container as (main, cross).
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Row {
    pub justify_content: AlignContent,
    pub align_content: AlignContent,
    /// Whether the style reverses each axis.
    pub reversed: [bool; 2],
    pub wraps: bool,
    pub main_size: f32,
    pub cross_size: Option<f32>,
    pub gap: Vec2,
}

/// Sets each item's `corner` and `size`, and returns the cross size of all the lines. `measure` gives an item's
/// natural cross size for a main size, both of its border box.
pub(super) fn solve(row: &Row, items: &mut [Item], measure: &mut dyn FnMut(&mut Item, f32) -> f32) -> f32 {
    let size = Size { width: Some(row.main_size), height: row.cross_size };
    let input = leaves::input(size, AvailableSpace::MaxContent);
    let container = NodeId::from(items.len());
    items.iter_mut().for_each(|item| item.natural = None);
    taffy::compute_flexbox_layout(&mut View { row, items, measure }, container, input).size.height
}

struct View<'v, 'a> {
    row: &'v Row,
    items: &'v mut [Item<'a>],
    measure: &'v mut dyn FnMut(&mut Item, f32) -> f32,
}

items_are_children!(View<'_, '_>);

impl LayoutPartialTree for View<'_, '_> {
    type CoreContainerStyle<'s>
        = &'s Row
    where
        Self: 's;
    type CustomIdent = String;

    fn get_core_container_style(&self, _: NodeId) -> &Row {
        self.row
    }

    fn set_unrounded_layout(&mut self, node: NodeId, layout: &taffy::Layout) {
        let item = &mut self.items[usize::from(node)];
        item.corner = Vec2::new(layout.location.x, layout.location.y);
        item.size = Vec2::new(layout.size.width, layout.size.height);
    }

    fn compute_child_layout(&mut self, node: NodeId, input: LayoutInput) -> LayoutOutput {
        let item = &mut self.items[usize::from(node)];
        let width = input.known_dimensions.width.unwrap_or(0.0);
        let height = match input.known_dimensions.height {
            None if input.axis != RequestedAxis::Horizontal => {
                let height = (self.measure)(item, width);
                item.natural.insert(Vec2::new(width, height)).y
            }
            known => known.unwrap_or(0.0),
        };
        LayoutOutput::from_outer_size(Size { width, height })
    }
}

impl<'a> LayoutFlexboxContainer for View<'_, 'a> {
    type FlexboxContainerStyle<'s>
        = &'s Row
    where
        Self: 's;
    type FlexboxItemStyle<'s>
        = &'s Item<'a>
    where
        Self: 's;

    fn get_flexbox_container_style(&self, _: NodeId) -> &Row {
        self.row
    }

    fn get_flexbox_child_style(&self, node: NodeId) -> &Item<'a> {
        &self.items[usize::from(node)]
    }
}

/// What neither a row nor an item has. Taffy's own defaults build and drop a whole style, grid tracks and all.
macro_rules! plain_box {
    () => {
        type CustomIdent = String;

        plain_box! {
            overflow: Point<Overflow> = Point { x: Overflow::Visible, y: Overflow::Visible };
            position: Position = Position::Static;
            inset: Rect<LengthPercentageAuto> = Rect::auto();
            size: Size<Dimension> = Size::auto();
            aspect_ratio: Option<f32> = None;
            border: Rect<LengthPercentage> = Rect::zero();
        }
    };
    ($($name:ident: $type:ty = $value:expr;)*) => {$(
        fn $name(&self) -> $type {
            $value
        }
    )*};
}

impl CoreStyle for Row {
    plain_box!();
    plain_box! {
        min_size: Size<LengthPercentageAuto> = Size::auto();
        max_size: Size<LengthPercentageAuto> = Size::auto();
        margin: Rect<LengthPercentageAuto> = Rect::zero();
        padding: Rect<LengthPercentage> = Rect::zero();
    }
}

impl FlexboxContainerStyle for Row {
    plain_box! {
        flex_direction: taffy::FlexDirection = taffy::FlexDirection::Row;
        align_items: taffy::AlignItems = taffy::AlignItems::NORMAL;
    }

    fn flex_wrap(&self) -> taffy::FlexWrap {
        if self.wraps { taffy::FlexWrap::Wrap } else { taffy::FlexWrap::NoWrap }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        Size { width: LengthPercentage::length(self.gap.x), height: LengthPercentage::length(self.gap.y) }
    }

    fn align_content(&self) -> taffy::AlignContent {
        distribution(self.align_content, self.reversed[1])
    }

    fn justify_content(&self) -> taffy::JustifyContent {
        distribution(self.justify_content, self.reversed[0])
    }
}

// Content that overflows starts at the start, whatever its alignment: Taffy's `safe` values.
fn distribution(align: AlignContent, reversed: bool) -> taffy::AlignContent {
    match (align, reversed) {
        (AlignContent::Normal | AlignContent::Stretch, _) => taffy::AlignContent::STRETCH,
        (AlignContent::FlexStart, _) | (AlignContent::Start, false) | (AlignContent::End, true) => {
            taffy::AlignContent::FLEX_START
        }
        (AlignContent::FlexEnd | AlignContent::Start | AlignContent::End, _) => taffy::AlignContent::SAFE_FLEX_END,
        (AlignContent::Center, _) => taffy::AlignContent::SAFE_CENTER,
        (AlignContent::SpaceBetween, _) => taffy::AlignContent::SPACE_BETWEEN,
        (AlignContent::SpaceAround, _) => taffy::AlignContent::SPACE_AROUND,
        (AlignContent::SpaceEvenly, _) => taffy::AlignContent::SPACE_EVENLY,
    }
}

// Limits across the main axis are hidden: they bind only a stretched item, and the caller sees to that.
impl CoreStyle for Item<'_> {
    plain_box!();

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        let width = LengthPercentageAuto::length(self.main.limits.min + self.main.edges);
        Size { width, height: LengthPercentageAuto::length(0.0) }
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        let max = Some(self.main.limits.max + self.main.edges).filter(|max| max.is_finite());
        Size { width: length_or_auto(max), height: LengthPercentageAuto::auto() }
    }

    fn margin(&self) -> Rect<LengthPercentageAuto> {
        let ([left, right], [top, bottom]) =
            (self.main.margin.map(length_or_auto), self.cross.margin.map(length_or_auto));
        Rect { left, right, top, bottom }
    }

    /// Taffy floors a basis at the padding, where RmlUi doesn't, so it is shown no more padding than the basis has.
    fn padding(&self) -> Rect<LengthPercentage> {
        Rect { left: LengthPercentage::length(self.main.edges + self.basis.min(0.0)), ..Rect::zero() }
    }
}

impl FlexboxItemStyle for Item<'_> {
    fn flex_basis(&self) -> Dimension {
        Dimension::length(self.basis + self.main.edges)
    }

    fn flex_grow(&self) -> f32 {
        self.grow
    }

    fn flex_shrink(&self) -> f32 {
        self.shrink
    }

    /// A baseline never enlarges its line, so such an item starts at the top and the caller shifts it.
    fn align_self(&self) -> Option<taffy::AlignSelf> {
        Some(match self.align {
            _ if self.stretches() => taffy::AlignSelf::STRETCH,
            AlignItems::FlexEnd => taffy::AlignSelf::FLEX_END,
            AlignItems::Center => taffy::AlignSelf::CENTER,
            _ => taffy::AlignSelf::FLEX_START,
        })
    }
}

fn length_or_auto(length: Option<f32>) -> LengthPercentageAuto {
    length.map_or(LengthPercentageAuto::auto(), LengthPercentageAuto::length)
}
