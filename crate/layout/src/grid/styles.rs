//! Our styles, as Taffy's grid algorithm reads them.

use footlight_paint::Edges;
use footlight_style::{
    AlignContent, AlignItems, AlignSelf, BoxSizing, Breadth, GridLine, LayoutStyle, Length, Repetition, Track,
    TrackEntry,
};
use taffy::{
    CalcHandle, GridAutoFlow, GridPlacement, GridTemplateArea, GridTemplateAreas, GridTemplateComponent,
    GridTemplateRepetition, LengthPercentage, LengthPercentageAuto, Line, MaxTrackSizingFunction, Overflow, Point,
    Rect, RepetitionCount, Size, Style, TrackSizingFunction,
};

use crate::model::Limits;
use crate::{Axis, Content};

/// The lengths that are neither pixels nor a percentage. Taffy holds a handle to each, and asks for its value.
#[derive(Default)]
pub(super) struct Formulas(Vec<Length>);

impl Formulas {
    /// Taffy keeps a tag in a handle's low bits, and refuses a handle of 0.
    const STRIDE: u64 = 8;

    pub fn resolve(&self, handle: CalcHandle, base: f32) -> f32 {
        self.0[(handle.to_bits() / Self::STRIDE - 1) as usize].resolve_or_zero(base)
    }

    fn handle(&mut self, length: Length) -> CalcHandle {
        self.0.push(length);
        CalcHandle::from_bits(self.0.len() as u64 * Self::STRIDE)
    }

    fn length(&mut self, length: Length) -> LengthPercentage {
        match length {
            Length::Percent(percent) => LengthPercentage::percent(percent),
            _ if length.has_percent() => LengthPercentage::calc(self.handle(length)),
            _ => LengthPercentage::length(length.resolve_or_zero(0.0)),
        }
    }

    fn length_or_auto(&mut self, length: Length) -> LengthPercentageAuto {
        if length.is_auto() { LengthPercentageAuto::auto() } else { self.length(length).into() }
    }

    fn size(&mut self, width: Length, height: Length) -> Size<LengthPercentageAuto> {
        Size { width: self.length_or_auto(width), height: self.length_or_auto(height) }
    }

    /// The container with no edges of its own: its content box is all that Taffy sees.
    pub fn container(&mut self, style: &LayoutStyle, height: Limits) -> Style {
        let grid = &style.grid;
        let [(grid_template_columns, grid_template_column_names), (grid_template_rows, grid_template_row_names)] =
            [0, 1].map(|axis| self.template(&grid.template[axis]));
        let [grid_auto_columns, grid_auto_rows] =
            [0, 1].map(|axis| grid.auto_tracks[axis].iter().map(|&track| self.track(track)).collect());
        let areas = grid.areas.named.iter().map(|(name, [columns, rows])| GridTemplateArea {
            name: name.as_str().into(),
            column_start: columns.start + 1,
            column_end: columns.end + 1,
            row_start: rows.start + 1,
            row_end: rows.end + 1,
        });
        let [column_count, row_count] = grid.areas.counts;
        let max_height = if height.max.is_finite() { Length::Px(height.max) } else { Length::Auto };
        Style {
            grid_template_columns,
            grid_template_column_names,
            grid_template_rows,
            grid_template_row_names,
            grid_auto_columns,
            grid_auto_rows,
            grid_template_areas: (row_count > 0).then(|| GridTemplateAreas {
                areas: areas.collect(),
                column_count,
                row_count,
            }),
            grid_auto_flow: match (grid.flow.by_column, grid.flow.dense) {
                (false, false) => GridAutoFlow::Row,
                (false, true) => GridAutoFlow::RowDense,
                (true, false) => GridAutoFlow::Column,
                (true, true) => GridAutoFlow::ColumnDense,
            },
            gap: Size { width: self.length(style.column_gap), height: self.length(style.row_gap) },
            min_size: self.size(Length::Auto, if height.min > 0.0 { Length::Px(height.min) } else { Length::Auto }),
            max_size: self.size(Length::Auto, max_height),
            justify_content: distribution(style.justify_content),
            align_content: distribution(style.align_content),
            justify_items: alignment(grid.justify_items),
            align_items: alignment(style.align_items),
            ..Style::DEFAULT
        }
    }

    /// An item's ratio is hidden from Taffy, which would not let its content outgrow it: measuring applies it.
    pub fn item(&mut self, style: &LayoutStyle, content: Content, container: &LayoutStyle) -> Style {
        let grid = &style.grid;
        let is_image = matches!(content, Content::Replaced(intrinsic) if intrinsic.ratio.is_some());
        let aligned = |own: AlignSelf, shared: AlignItems, follows_other_size: bool| match own.or(shared) {
            AlignItems::Normal if follows_other_size => Some(taffy::AlignItems::START),
            given => Some(alignment(given)),
        };
        let has_ratio = style.aspect_ratio.is_some();
        let lines = |axis: Axis| Line { start: grid.start[axis as usize], end: grid.end[axis as usize] }.map(placement);
        let overflow = if style.hides_overflow() { Overflow::Hidden } else { Overflow::Visible };
        Style {
            item_is_replaced: is_image,
            item_is_compressible_replaced: matches!(content, Content::Replaced(_)),
            box_sizing: match style.box_sizing {
                BoxSizing::ContentBox => taffy::BoxSizing::ContentBox,
                BoxSizing::BorderBox => taffy::BoxSizing::BorderBox,
            },
            overflow: Point { x: overflow, y: overflow },
            size: self.size(style.width, style.height).map(Into::into),
            min_size: self.size(style.min_width, style.min_height),
            max_size: self.size(style.max_width, style.max_height),
            margin: rect(style.margin, |side| self.length_or_auto(side)),
            padding: rect(style.padding, |side| self.length(side)),
            border: rect(style.border, LengthPercentage::length),
            justify_self: aligned(
                grid.justify_self,
                container.grid.justify_items,
                has_ratio && !style.height.is_auto(),
            ),
            align_self: aligned(style.align_self, container.align_items, has_ratio),
            grid_column: lines(Axis::X),
            grid_row: lines(Axis::Y),
            ..Style::DEFAULT
        }
    }

    /// The tracks and repetitions of a list, and the names of the lines around and between them.
    fn template(&mut self, entries: &[TrackEntry]) -> (Vec<GridTemplateComponent<String>>, Vec<Vec<String>>) {
        let (mut components, mut names) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                TrackEntry::Name(name) => {
                    names.resize(components.len() + 1, Vec::new());
                    names[components.len()].push(name.as_str().into());
                }
                &TrackEntry::Track(track) => components.push(GridTemplateComponent::Single(self.track(track))),
                TrackEntry::Repeat(count, entries) => {
                    let (repeated, line_names) = self.template(entries);
                    let single = |component| match component {
                        GridTemplateComponent::Single(track) => Some(track),
                        GridTemplateComponent::Repeat(_) => None,
                    };
                    let tracks = repeated.into_iter().filter_map(single).collect();
                    let count = match *count {
                        Repetition::Times(times) => RepetitionCount::Count(times),
                        Repetition::AutoFill => RepetitionCount::AutoFill,
                        Repetition::AutoFit => RepetitionCount::AutoFit,
                    };
                    components.push(GridTemplateComponent::Repeat(GridTemplateRepetition {
                        count,
                        tracks,
                        line_names,
                    }));
                }
            }
        }
        // Taffy wants a set for every line, or none at all.
        if !entries.is_empty() {
            names.resize(components.len() + 1, Vec::new());
        }
        (components, names)
    }

    fn track(&mut self, track: Track) -> TrackSizingFunction {
        TrackSizingFunction { min: self.breadth(track.min).into(), max: self.breadth(track.max) }
    }

    fn breadth(&mut self, breadth: Breadth) -> MaxTrackSizingFunction {
        match breadth {
            Breadth::Length(length) => self.length_or_auto(length).into(),
            // Taffy divides and multiplies by it, which must stay finite.
            Breadth::Fraction(shares) if shares < 1e-6 => MaxTrackSizingFunction::fr(0.0),
            Breadth::Fraction(shares) => MaxTrackSizingFunction::fr(shares.min(1e6)),
            Breadth::MinContent => MaxTrackSizingFunction::min_content(),
            Breadth::MaxContent => MaxTrackSizingFunction::max_content(),
            Breadth::FitContent(Length::Px(px)) => MaxTrackSizingFunction::fit_content_px(px),
            Breadth::FitContent(limit) => MaxTrackSizingFunction::fit_content_calc(self.handle(limit)),
        }
    }
}

fn rect<T, U>(edges: Edges<T>, mut convert: impl FnMut(T) -> U) -> Rect<U> {
    Rect {
        left: convert(edges.left),
        right: convert(edges.right),
        top: convert(edges.top),
        bottom: convert(edges.bottom),
    }
}

fn placement(GridLine { is_span, number, name }: GridLine) -> GridPlacement {
    match (is_span, name.is_empty()) {
        (true, true) => GridPlacement::Span(number.unsigned_abs()),
        (true, false) => GridPlacement::NamedSpan(name.as_str().into(), number.unsigned_abs().max(1)),
        (false, true) if number == 0 => GridPlacement::Auto,
        (false, true) => GridPlacement::Line(number.into()),
        (false, false) => GridPlacement::NamedLine(name.as_str().into(), number),
    }
}

fn alignment(align: AlignItems) -> taffy::AlignItems {
    match align {
        AlignItems::Normal => taffy::AlignItems::NORMAL,
        AlignItems::Stretch => taffy::AlignItems::STRETCH,
        AlignItems::Start | AlignItems::FlexStart => taffy::AlignItems::START,
        AlignItems::End | AlignItems::FlexEnd => taffy::AlignItems::END,
        AlignItems::Center => taffy::AlignItems::CENTER,
        AlignItems::Baseline => taffy::AlignItems::BASELINE,
    }
}

fn distribution(align: AlignContent) -> taffy::AlignContent {
    match align {
        AlignContent::Normal | AlignContent::Stretch => taffy::AlignContent::STRETCH,
        AlignContent::Start | AlignContent::FlexStart => taffy::AlignContent::START,
        AlignContent::End | AlignContent::FlexEnd => taffy::AlignContent::END,
        AlignContent::Center => taffy::AlignContent::CENTER,
        AlignContent::SpaceBetween => taffy::AlignContent::SPACE_BETWEEN,
        AlignContent::SpaceAround => taffy::AlignContent::SPACE_AROUND,
        AlignContent::SpaceEvenly => taffy::AlignContent::SPACE_EVENLY,
    }
}
