//! Rows. Each widget takes the next cell of the current row, and a full row is followed by another like it.

use footlight_paint::{Rect, Vec2};

use crate::{Spacing, Ui};

/// A row has at most this many columns.
pub const MAX_COLUMNS: usize = 256;

#[derive(Clone, Copy, Default)]
enum Widths {
    #[default]
    Equal,
    Fixed(f32),
    Ratios,
}

#[derive(Default)]
pub(crate) struct Rows {
    /// The first row's corner, after scrolling, and the width that rows share out.
    origin: Vec2,
    width: f32,
    pub indent: f32,
    height: f32,
    widths: Widths,
    ratios: Vec<f32>,
    columns: usize,
    column: usize,
    /// The next cell's corner, and the far corner of all cells so far, both from the origin.
    cursor: Vec2,
    pub extent: Vec2,
}

impl Rows {
    /// Starts with one column.
    pub fn restart(&mut self, origin: Vec2, width: f32) {
        *self = Self { origin, width, columns: 1, ratios: std::mem::take(&mut self.ratios), ..Self::default() };
    }

    fn start(&mut self, height: f32, widths: Widths, columns: usize) {
        self.break_row();
        (self.height, self.widths, self.columns) = (length(height), widths, columns.clamp(1, MAX_COLUMNS));
    }

    pub fn break_row(&mut self) {
        self.column = 0;
    }

    pub fn next_cell(&mut self, spacing: &Spacing) -> Rect {
        let shared = (self.width - self.indent - spacing.gap * (self.columns - 1) as f32).max(0.0);
        let width = match self.widths {
            Widths::Equal => shared / self.columns as f32,
            Widths::Fixed(width) => width,
            Widths::Ratios => shared * self.ratios.get(self.column).unwrap_or(&1.0),
        };
        let cell =
            self.place(Vec2::new(width, if self.height > 0.0 { self.height } else { spacing.row_height }), spacing);
        self.column = if self.column + 1 < self.columns { self.column + 1 } else { 0 };
        cell
    }

    /// A cell across a row of its own. The next row is like the one before.
    pub fn whole_row(&mut self, spacing: &Spacing) -> Rect {
        self.break_row();
        self.place(Vec2::new(self.width - self.indent, spacing.row_height), spacing)
    }

    fn place(&mut self, size: Vec2, spacing: &Spacing) -> Rect {
        if self.column == 0 {
            self.cursor = Vec2::new(self.indent, if self.extent.y > 0.0 { self.extent.y + spacing.gap } else { 0.0 });
        }
        let cell = Rect::from_min_size(self.origin + self.cursor, size);
        self.extent = self.extent.max(self.cursor + size);
        self.cursor.x += size.x + spacing.gap;
        cell
    }
}

/// What is negative or not finite counts as 0.
fn length(value: f32) -> f32 {
    if value.is_finite() { value.max(0.0) } else { 0.0 }
}

/// Layout. A height of 0 is the style's `row_height`.
impl Ui<'_> {
    /// Starts rows whose columns share the window's width equally.
    pub fn row_dynamic(&mut self, height: f32, columns: usize) {
        self.window.rows.start(height, Widths::Equal, columns);
    }

    /// Starts rows whose columns are each `item_width` wide. A window scrolls sideways if they are too wide for it.
    pub fn row_static(&mut self, height: f32, item_width: f32, columns: usize) {
        self.window.rows.start(height, Widths::Fixed(length(item_width)), columns);
    }

    /// Starts rows whose columns take these fractions of the width. Ratios that add up to more than 1 are scaled to fit.
    pub fn row_ratios(&mut self, height: f32, ratios: &[f32]) {
        let (rows, ratios) = (&mut self.window.rows, ratios.iter().take(MAX_COLUMNS).map(|&ratio| length(ratio)));
        rows.start(height, Widths::Ratios, ratios.len());
        let total = ratios.clone().sum::<f32>().max(1.0);
        rows.ratios.clear();
        rows.ratios.extend(ratios.map(|ratio| ratio / total));
    }

    /// Leaves the next cell empty, and gives its rectangle in the viewport.
    pub fn space(&mut self) -> Rect {
        self.cell()
    }
}
