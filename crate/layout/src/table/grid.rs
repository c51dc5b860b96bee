//! Finds a table's rows, columns and cells. Nothing is generated for a table that is malformed: what is out of
//! place has no box.

use std::ops::Range;

use footlight_paint::Vec2;
use footlight_style::Display;

use crate::model::is_absolute;
use crate::pass::Pass;
use crate::space::Space;
use crate::{Axis, NodeId};

/// The most tracks that one cell or column may span, as in HTML.
const MAX_SPAN: usize = 1000;

/// A row, a column or a group of either, and the tracks that it covers.
pub(super) struct Band {
    pub node: NodeId,
    pub tracks: Range<usize>,
    pub is_group: bool,
}

pub(super) struct Cell {
    pub node: NodeId,
    /// The columns and the rows that it covers.
    pub tracks: [Range<usize>; 2],
}

#[derive(Default)]
pub(super) struct Grid {
    /// Column bands and row bands.
    pub bands: [Vec<Band>; 2],
    /// How many columns and rows there are.
    pub counts: [usize; 2],
    pub cells: Vec<Cell>,
    /// For each column, the first row that no cell from above reaches.
    free_from: Vec<usize>,
}

impl Pass<'_> {
    pub(super) fn table_grid(&mut self, space: &Space) -> Grid {
        let mut grid = Grid::default();
        // Cells that stand directly in the table make up a row for as long as they follow each other.
        let mut loose_column = None;
        for &child in space.node.children {
            let Some(display) = self.table_part(space, child) else { continue };
            if display != Display::TableCell {
                loose_column = None;
            }
            match display {
                Display::TableCell => {
                    grid.counts[1] += usize::from(loose_column.is_none());
                    loose_column = Some(self.add_cell(space, &mut grid, child, loose_column.unwrap_or(0)));
                }
                Display::TableRow => self.add_row(space, &mut grid, child),
                Display::TableRowGroup => self.add_group(space, &mut grid, child, Axis::Y),
                Display::TableColumn if grid.counts[1] == 0 => self.add_column(space, &mut grid, child),
                Display::TableColumnGroup if grid.counts[1] == 0 => self.add_group(space, &mut grid, child, Axis::X),
                _ => self.refuse(space, child, "a table holds only columns, then rows, groups of them, or cells"),
            }
        }
        grid
    }

    /// The `display` of a child that may be a part of the table.
    fn table_part(&mut self, space: &Space, child: NodeId) -> Option<Display> {
        let node = self.tree.node(child);
        let style = &node.style.layout;
        if style.display == Display::None || node.is_text() {
            self.omit(space, child);
            None
        } else if is_absolute(style) {
            self.defer_absolute(space, child, Vec2::ZERO);
            None
        } else {
            Some(style.display)
        }
    }

    /// Calls `add` for each child that has the given `display`, and leaves out the others.
    fn each_part(&mut self, space: &Space, parent: NodeId, wanted: Display, mut add: impl FnMut(&mut Self, NodeId)) {
        for &child in self.tree.node(parent).children {
            match self.table_part(space, child) {
                Some(display) if display == wanted => add(self, child),
                Some(_) => self.refuse(space, child, "a row holds only cells, and a group only rows or columns"),
                None => {}
            }
        }
    }

    fn span(&self, node: NodeId, axis: Axis) -> usize {
        self.tree.span(node, axis).unwrap_or(1).clamp(1, MAX_SPAN)
    }

    fn add_group(&mut self, space: &Space, grid: &mut Grid, node: NodeId, axis: Axis) {
        let i = axis as usize;
        let start = grid.counts[i];
        match axis {
            Axis::X => {
                self.each_part(space, node, Display::TableColumn, |pass, column| pass.add_column(space, grid, column))
            }
            Axis::Y => self.each_part(space, node, Display::TableRow, |pass, row| pass.add_row(space, grid, row)),
        }
        if axis == Axis::X && grid.counts[i] == start {
            grid.counts[i] += self.tree.span(node, axis).unwrap_or(0).min(MAX_SPAN);
        }
        if grid.counts[i] == start {
            self.omit(space, node);
        } else {
            grid.bands[i].push(Band { node, tracks: start..grid.counts[i], is_group: true });
        }
    }

    fn add_column(&mut self, space: &Space, grid: &mut Grid, node: NodeId) {
        self.tree.node(node).children.iter().for_each(|&child| self.omit(space, child));
        let tracks = grid.counts[0]..grid.counts[0] + self.span(node, Axis::X);
        grid.counts[0] = tracks.end;
        grid.bands[0].push(Band { node, tracks, is_group: false });
    }

    fn add_row(&mut self, space: &Space, grid: &mut Grid, node: NodeId) {
        grid.bands[1].push(Band { node, tracks: grid.counts[1]..grid.counts[1] + 1, is_group: false });
        grid.counts[1] += 1;
        let mut column = 0;
        self.each_part(space, node, Display::TableCell, |pass, cell| column = pass.add_cell(space, grid, cell, column));
    }

    /// Puts a cell in the last row, from the first free column from `column` on, and returns the column after it.
    /// The columns and the first row decide how many columns there are.
    fn add_cell(&mut self, space: &Space, grid: &mut Grid, node: NodeId, mut column: usize) -> usize {
        let (row, width) = (grid.counts[1] - 1, self.span(node, Axis::X));
        while grid.free_from.get(column).is_some_and(|&free| free > row) {
            column += 1;
        }
        let (columns, rows) = (column..column + width, row..row + self.span(node, Axis::Y));
        if row == 0 {
            grid.counts[0] = grid.counts[0].max(columns.end);
        }
        if columns.end > grid.counts[0] {
            self.refuse(space, node, "the cell lies past the columns that the first row sets");
        } else {
            grid.free_from.resize(grid.counts[0], 0);
            grid.free_from[columns.clone()].iter_mut().for_each(|free| *free = rows.end.max(*free));
            grid.cells.push(Cell { node, tracks: [columns, rows] });
        }
        column + width
    }
}
