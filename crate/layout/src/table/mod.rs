//! Tables: columns are sized from styles alone, then rows from their cells.

mod grid;
mod tracks;

use footlight_paint::Vec2;
use footlight_style::VerticalAlign;

use self::grid::{Band, Cell};
use self::tracks::{Sizing, Tracks};
use crate::model::{Containing, Limits, content_size};
use crate::pass::{Filled, Mode, Pass, Space};
use crate::{Axis, BoxModel, Geometry, Pieces};

impl Pass<'_> {
    pub(crate) fn table(&mut self, space: &Space) -> Filled {
        let (style, model) = (space.style, &space.query.model);
        if space.mode == Mode::Intrinsic {
            // A table has no max-content width but its own.
            let max_content = content_size(style, style.width, None, model.edges().horizontal()).unwrap_or(0.0);
            return Filled { max_content, ..Filled::default() };
        }
        let grid = self.table_grid(space);
        let base = Vec2::new(model.width, model.height.unwrap_or(0.0));
        let mut columns = Tracks::new(Axis::X, grid.counts[0], base.x, style.column_gap);
        let mut rows = Tracks::new(Axis::Y, grid.counts[1], base.y, style.row_gap);
        for (tracks, bands) in [&mut columns, &mut rows].into_iter().zip(&grid.bands) {
            bands.iter().for_each(|band| tracks.apply_band(band, &self.tree.style(band.node).layout));
        }

        for cell in grid.cells.iter().take_while(|cell| cell.tracks[1].start == 0) {
            columns.apply_cell(cell.tracks[0].clone(), &self.tree.style(cell.node).layout);
        }
        let columns_width = columns.resolve(base.x);
        let mut limits = Limits::of(style, Axis::X, None, model.edges().horizontal());
        if !style.width.is_auto() {
            limits.min = base.x;
        }
        let width = limits.clamp(columns_width);

        self.size_auto_rows(&grid.cells, &columns, &mut rows, base);
        let mut height = rows.resolve(base.y);
        if height < base.y {
            height = rows.stretch(base.y);
        }

        let mut filled = Filled { height, width: Some(width), ..Filled::default() };
        let size = Vec2::new(width, model.height.unwrap_or(model.height_limits.clamp(height)));
        for (axis, tracks) in [(Axis::X, &columns), (Axis::Y, &rows)] {
            grid.bands[axis as usize].iter().for_each(|band| self.place_band(space, band, axis, tracks, size));
        }
        for cell in &grid.cells {
            let ((x, width), (y, height)) = (columns.cells(&cell.tracks[0]), rows.cells(&cell.tracks[1]));
            self.place_cell(space, cell, base, Vec2::new(x, y), Vec2::new(width, height), &mut filled);
        }
        filled
    }

    /// An auto row is as tall as the tallest cell that ends in it needs.
    fn size_auto_rows(&mut self, cells: &[Cell], columns: &Tracks, rows: &mut Tracks, base: Vec2) {
        let mut by_last_row: Vec<_> = cells.iter().collect();
        by_last_row.sort_by_key(|cell| cell.tracks[1].end);
        let mut cells = by_last_row.into_iter().peekable();
        for row in 0..rows.tracks.len() {
            let mut height = 0f32;
            while let Some(cell) = cells.next_if(|cell| cell.tracks[1].end == row + 1) {
                if rows.tracks[row].sizing == Sizing::Auto {
                    let needed = self.natural_cell(cell, base, columns.cells(&cell.tracks[0]).1).1;
                    height = height.max(needed - rows.before_last(&cell.tracks[1]));
                }
            }
            let track = &mut rows.tracks[row];
            if track.sizing == Sizing::Auto {
                track.sizing = Sizing::Fixed(track.limits.clamp(height));
            }
        }
    }

    /// A cell's box for a border-box width, and the border-box height that it then needs.
    fn natural_cell(&mut self, cell: &Cell, base: Vec2, width: f32) -> (BoxModel, f32) {
        let specified = self.specified(cell.node, Containing::from(base));
        let mut model = specified.with_width(0.0);
        model.width = (width - model.edges().horizontal()).max(0.0);
        let height = match model.height {
            Some(height) => height + model.edges().vertical(),
            None => self.format_in(cell.node, &model, &specified, Mode::Measure).size.y,
        };
        (model, height)
    }

    /// A cell is aligned in its rows by padding it.
    fn place_cell(&mut self, space: &Space, cell: &Cell, base: Vec2, corner: Vec2, size: Vec2, filled: &mut Filled) {
        let specified = self.specified(cell.node, Containing::from(base));
        let share_above = match specified.style.vertical_align {
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
            _ => 0.0,
        };
        let (mut model, mut height) = self.natural_cell(cell, base, size.x);
        if model.height.is_none() && share_above == 0.0 {
            height = size.y;
        }
        model.height = Some((height - model.edges().vertical()).max(0.0));
        let spare = (size.y - height).max(0.0);
        model.padding.top += spare * share_above;
        model.padding.bottom += spare * (1.0 - share_above);
        let answer = self.format_in(cell.node, &model, &specified, space.mode);
        let offset = space.corner + corner;
        self.adopt(space, cell.node, &answer, offset, model.margin);
        filled.reach = filled.reach.max(offset + answer.reach);
        filled.baseline = filled.baseline.or(answer.baseline.map(|baseline| offset.y + baseline));
    }

    /// A row or column spans the table, less its own margins.
    fn place_band(&mut self, space: &Space, band: &Band, axis: Axis, tracks: &Tracks, table: Vec2) {
        if space.mode != Mode::Place {
            return;
        }
        let specified = self.specified(band.node, Containing::from(table));
        let (margin, border, padding) = (specified.margin, specified.style.border, specified.padding);
        let (mut corner, mut size) = (margin.top_left(), (table - margin.size()).max((border + padding).size()));
        (corner[axis as usize], size[axis as usize]) = tracks.band(band, specified.style);
        let scroll_size = size - border.size();
        self.set_shape(band.node, Geometry { size, border, padding, scroll_size, ..Geometry::default() });
        // It may have been a box with answers or fragments of its own.
        let state = self.state(band.node);
        state.cache.take();
        state.pieces = Pieces::None;
        self.position(space, band.node, space.corner + corner, margin);
    }
}
