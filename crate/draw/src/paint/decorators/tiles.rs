//! Frames made of several images: ends and corners keep their size, and what lies between them is stretched.

use footlight_paint::{Edges, Rect};
use footlight_project::Atom;
use footlight_style::{ImageSource, Length, Tile};
use footlight_widgets::Cutout;

use super::image::natural_size;
use super::resolve;
use crate::paint::Painter;

impl<'a> Painter<'a> {
    pub(super) fn tiled_horizontal(&mut self, area: Rect, tiles: [Tile; 3]) -> Option<()> {
        let cutouts = self.cutouts(tiles)?;
        let width =
            |end| Some(natural_size(end)).filter(|size| size.y > 0.0).map(|size| size.x * area.height() / size.y);
        let ends = [&cutouts[0], &cutouts[2]].map(|end| width(end).unwrap_or(0.0).round());
        let columns = cuts(area.min.x, area.max.x, shrunk(area.width(), ends));
        for (cutout, x) in cutouts.into_iter().zip(columns.windows(2)) {
            self.stretch(Rect::from_array([x[0], area.min.y, x[1], area.max.y]), cutout.image, cutout.rect, Some(area));
        }
        Some(())
    }

    pub(super) fn tiled_vertical(&mut self, area: Rect, tiles: [Tile; 3]) -> Option<()> {
        let cutouts = self.cutouts(tiles)?;
        let height =
            |end| Some(natural_size(end)).filter(|size| size.x > 0.0).map(|size| size.y * area.width() / size.x);
        let ends = [&cutouts[0], &cutouts[2]].map(|end| height(end).unwrap_or(0.0).round());
        let rows = cuts(area.min.y, area.max.y, shrunk(area.height(), ends));
        for (cutout, y) in cutouts.into_iter().zip(rows.windows(2)) {
            self.stretch(Rect::from_array([area.min.x, y[0], area.max.x, y[1]]), cutout.image, cutout.rect, Some(area));
        }
        Some(())
    }

    /// Each row is cut by the widths of its own two ends, and each column by the heights of its own.
    pub(super) fn tiled_box(&mut self, area: Rect, tiles: [Tile; 9]) -> Option<()> {
        let cutouts = self.cutouts(tiles)?;
        let size = |row: usize, column: usize| natural_size(&cutouts[3 * row + column]);
        let widths = shrunk_with_corners(area.width(), [0, 1, 2].map(|row| [size(row, 0).x, size(row, 2).x]));
        let heights =
            shrunk_with_corners(area.height(), [0, 1, 2].map(|column| [size(0, column).y, size(2, column).y]));
        // The centre is on top of any edge that reaches under it.
        for (row, column) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2), (1, 1)] {
            let (x, y) = (cuts(area.min.x, area.max.x, widths[row]), cuts(area.min.y, area.max.y, heights[column]));
            let Cutout { image, rect: source, .. } = cutouts[3 * row + column];
            self.stretch(Rect::from_array([x[column], y[row], x[column + 1], y[row + 1]]), image, source, Some(area));
        }
        Some(())
    }

    pub(super) fn ninepatch(
        &mut self,
        area: Rect,
        outer: Atom,
        inner: Atom,
        edges: Option<Edges<Length>>,
    ) -> Option<()> {
        let dom = self.sources.dom;
        let sheet = dom.sprite(self.node, outer)?.image;
        let inner = dom.sprite(self.node, inner).filter(|inner| inner.image == sheet)?.rect;
        let cutout = self.sources.widgets.cutout(dom, self.node, ImageSource { name: outer, ..sheet })?;
        let texels = [cutout.rect.min, inner.min, inner.max, cutout.rect.max];

        let natural = [(texels[1] - texels[0]) * cutout.scale, (texels[3] - texels[2]) * cutout.scale];
        let wanted = edges.map_or(natural, |Edges { top, right, bottom, left }| {
            [resolve([left, top], natural[0]), resolve([right, bottom], natural[1])]
        });
        let [x, y] = [0, 1].map(|axis| {
            let ends = ninepatch_edges(area.size()[axis], wanted.map(|end| end[axis]), natural.map(|end| end[axis]));
            cuts(area.min[axis], area.max[axis], ends)
        });
        for (row, column) in (0..9).map(|patch| (patch / 3, patch % 3)) {
            let rect = Rect::from_array([x[column], y[row], x[column + 1], y[row + 1]]);
            let source = Rect::from_array([texels[column].x, texels[row].y, texels[column + 1].x, texels[row + 1].y]);
            self.stretch(rect, cutout.image, source, Some(area));
        }
        Some(())
    }

    /// All of them or none, so that a frame never shows in part.
    fn cutouts<const N: usize>(&self, tiles: [Tile; N]) -> Option<[Cutout<'a>; N]> {
        let mut cutouts = [self.cutout(tiles[0])?; N];
        for (cutout, tile) in cutouts.iter_mut().zip(tiles).skip(1) {
            *cutout = self.cutout(tile)?;
        }
        Some(cutouts)
    }
}

/// Divides a stretch into two ends and a middle.
fn cuts(from: f32, to: f32, [first, last]: [f32; 2]) -> [f32; 4] {
    [from, from + first, to - last, to]
}

/// Two ends that don't fit in `room` shrink together.
fn shrunk(room: f32, ends: [f32; 2]) -> [f32; 2] {
    let ends = ends.map(|end| end.max(0.0));
    ends.map(|end| end * (room / (ends[0] + ends[1])).min(1.0))
}

/// If the edges that are `wanted` don't fit, RmlUi shares all the room between them as the sprite does.
fn ninepatch_edges(room: f32, wanted: [f32; 2], natural: [f32; 2]) -> [f32; 2] {
    let total = natural[0] + natural[1];
    shrunk(
        room,
        if wanted[0] + wanted[1] > room && total > 0.0 { natural.map(|end| end * room / total) } else { wanted },
    )
}

/// RmlUi shrinks a box's corners to fit, but an edge between them only with a corner that was as thick as it.
fn shrunk_with_corners(room: f32, [before, edges, after]: [[f32; 2]; 3]) -> [[f32; 2]; 3] {
    let edge = |end: usize| {
        let corners = [after, before].into_iter().find(|ends| ends[end] == edges[end] && ends[0] + ends[1] > room);
        corners.map_or(edges[end], |ends| shrunk(room, ends)[end])
    };
    [shrunk(room, before), [edge(0), edge(1)], shrunk(room, after)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_that_do_not_fit_shrink_in_proportion() {
        assert_eq!(shrunk(100.0, [30.0, 10.0]), [30.0, 10.0]);
        assert_eq!(shrunk(20.0, [30.0, 10.0]), [15.0, 5.0]);
        assert_eq!(shrunk(20.0, [0.0, -5.0]), [0.0, 0.0]);
    }

    #[test]
    fn ninepatch_edges_that_do_not_fit_keep_their_natural_proportions() {
        assert_eq!(ninepatch_edges(20.0, [10.0, 10.0], [3.0, 1.0]), [10.0, 10.0]);
        assert_eq!(ninepatch_edges(16.0, [10.0, 10.0], [3.0, 1.0]), [12.0, 4.0]);
    }

    #[test]
    fn an_edge_shrinks_only_with_a_corner_of_its_thickness() {
        let shrunk = shrunk_with_corners(20.0, [[30.0, 10.0], [30.0, 9.0], [4.0, 9.0]]);
        assert_eq!(shrunk, [[15.0, 5.0], [15.0, 9.0], [4.0, 9.0]]);
    }
}
