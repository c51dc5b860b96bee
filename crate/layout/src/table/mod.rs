//! Tables: columns are sized from styles alone, then rows from their cells.

mod grid;
mod tracks;

use footlight_paint::Vec2;
use footlight_style::VerticalAlign;

use self::grid::{Band, Cell};
use self::tracks::{Sizing, Tracks};
use crate::model::{Containing, Limits, Specified};
use crate::pass::{Mode, Pass};
use crate::space::{Filled, Space};
use crate::{Axis, BoxModel, Geometry, Pieces};

impl<'a> Pass<'a> {
    pub(crate) fn table(&mut self, space: &Space) -> Filled {
        let (style, model) = (space.style, &space.query.model);
        if space.mode == Mode::Intrinsic {
            // A table has no max-content width but its own.
            let max_content = space.fixed_width().unwrap_or(0.0);
            return Filled { max_content, ..Filled::default() };
        }
        let mut grid = self.table_grid(space);
        let base = Containing { width: model.width, height: model.height };
        let given_height = model.height.unwrap_or(0.0);
        let mut columns = Tracks::new(Axis::X, grid.counts[0], base.width, style.column_gap);
        let mut rows = Tracks::new(Axis::Y, grid.counts[1], given_height, style.row_gap);
        for (tracks, bands) in [&mut columns, &mut rows].into_iter().zip(&grid.bands) {
            bands.iter().for_each(|band| tracks.apply_band(band, &self.tree.style(band.node).layout));
        }

        for cell in grid.cells.iter().take_while(|cell| cell.tracks[1].start == 0) {
            columns.apply_cell(cell.tracks[0].clone(), &self.tree.style(cell.node).layout);
        }
        let columns_width = columns.resolve(base.width);
        let mut limits = Limits::of(style, Axis::X, None, model.edges().horizontal());
        if !style.width.is_auto() {
            limits.min = base.width;
        }
        let width = limits.clamp(columns_width);

        for cell in grid.cells.extract_if(.., |cell| cell.tracks[1].end > grid.counts[1]) {
            self.refuse(space, cell.node, "the cell spans past the last row");
        }
        if let Some(height) = self.size_auto_rows(space, &grid.cells, &columns, &mut rows) {
            return Filled { height, size: Some(Vec2::new(width, height)), ..Filled::default() };
        }
        let mut height = rows.resolve(given_height);
        if height < given_height {
            height = rows.stretch(given_height - height);
        }

        let size = Vec2::new(width, model.height_limits.clamp(height.max(given_height)));
        let mut filled = Filled { height, size: Some(size), ..Filled::default() };
        for (axis, tracks) in [(Axis::X, &columns), (Axis::Y, &rows)] {
            grid.bands[axis as usize].iter().for_each(|band| self.place_band(space, band, axis, tracks, size));
        }
        for cell in &grid.cells {
            self.place_cell(space, cell, base, [&columns, &rows], &mut filled);
        }
        filled
    }

    /// An auto row is as tall as the tallest cell that ends in it needs. If the rows so far are already too tall for
    /// the rest to matter, gives their height.
    fn size_auto_rows(&mut self, space: &Space, cells: &[Cell], columns: &Tracks, rows: &mut Tracks) -> Option<f32> {
        let base = Containing { width: space.query.model.width, height: space.query.model.height };
        let mode = space.mode.measuring(true);
        let mut total = 0.0;
        let mut by_last_row: Vec<_> = cells.iter().collect();
        by_last_row.sort_by_key(|cell| cell.tracks[1].end);
        let mut cells = by_last_row.into_iter().peekable();
        for row in 0..rows.tracks.len() {
            let mut height = 0f32;
            while let Some(cell) = cells.next_if(|cell| cell.tracks[1].end == row + 1) {
                if rows.tracks[row].sizing == Sizing::Auto {
                    let specified = self.specified_cell(cell, base);
                    let needed = self.natural_cell(cell, &specified, columns.cells(&cell.tracks[0]).1, mode).1;
                    height = height.max(needed - rows.before_last(&cell.tracks[1]));
                }
            }
            let track = &mut rows.tracks[row];
            if track.sizing == Sizing::Auto {
                (track.sizing, track.fitted) = (Sizing::Fixed(track.limits.clamp(height)), true);
                total += track.limits.clamp(height);
            }
            if total > space.give_up_below {
                return Some(total);
            }
        }
        None
    }

    /// In an auto-height table a cell's percentage height is 0, though its percentage limits are none.
    fn specified_cell(&mut self, cell: &Cell, base: Containing) -> Specified<'a> {
        let mut specified = self.specified(&self.tree.node(cell.node), base);
        if specified.style.height.has_percent() {
            specified.size[1].get_or_insert(0.0);
        }
        specified
    }

    /// A cell's box for a border-box width, the border-box height that it then needs, and whether fixing an auto
    /// height at that would change nothing.
    fn natural_cell(&mut self, cell: &Cell, specified: &Specified, width: f32, mode: Mode) -> (BoxModel, f32, bool) {
        let mut model = specified.with_width(0.0);
        model.width = (width - model.edges().horizontal()).max(0.0);
        match model.height {
            Some(height) => (model, height + model.edges().vertical(), false),
            None => {
                let answer = self.format_in(cell.node, &model, specified, mode);
                (model, answer.size.y, answer.ignores_height)
            }
        }
    }

    /// A cell is aligned in its rows by padding it.
    fn place_cell(
        &mut self,
        space: &Space,
        cell: &Cell,
        base: Containing,
        [columns, rows]: [&Tracks; 2],
        filled: &mut Filled,
    ) {
        let ((x, width), (y, room)) = (columns.cells(&cell.tracks[0]), rows.cells(&cell.tracks[1]));
        let specified = self.specified_cell(cell, base);
        let share_above = match specified.style.vertical_align {
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
            _ => 0.0,
        };
        let (mut model, mut height, ignores_height) = self.natural_cell(cell, &specified, width, Mode::Measure);
        // If it fills its rows as it is, asking the same again finds the work done already.
        if !(ignores_height && height == room) {
            if model.height.is_none() && share_above == 0.0 && !rows.tracks[cell.tracks[1].end - 1].fitted {
                height = room;
            }
            model.height = Some((height - model.edges().vertical()).max(0.0));
            let spare = (room - height).max(0.0);
            model.padding.top += spare * share_above;
            model.padding.bottom += spare * (1.0 - share_above);
        }
        let answer = self.format_in(cell.node, &model, &specified, space.mode);
        let offset = space.corner + Vec2::new(x, y);
        self.adopt_item(space, cell.node, &answer, offset, model.margin, filled);
    }

    /// A row or column spans the table, less its own margins.
    fn place_band(&mut self, space: &Space, band: &Band, axis: Axis, tracks: &Tracks, table: Vec2) {
        if space.mode != Mode::Place {
            return;
        }
        let specified =
            self.specified(&self.tree.node(band.node), Containing::from(Vec2::splat(space.query.model.width)));
        let (margin, border, padding) = (specified.margin, specified.style.border, specified.padding);
        let (mut corner, mut size) = (margin.top_left(), (table - margin.size()).max(Vec2::ZERO));
        (corner[axis as usize], size[axis as usize]) = tracks.band(band, specified.style);
        size[axis as usize] += (border + padding).size()[axis as usize];
        let scroll_size = size - border.size();
        let state = self.state(band.node);
        let change = state.reshape(&Geometry { size, border, padding, scroll_size, ..Geometry::default() });
        // It may have been a box with answers or fragments of its own.
        state.cache.clear();
        state.pieces = Pieces::None;
        self.report(band.node, change);
        self.position(space, band.node, space.corner + corner, margin);
    }
}
