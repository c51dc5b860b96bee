//! Scrolling a window's content, whose size is known only from the frame before.

use footlight_paint::{Rect, Vec2};

use crate::{Part, Ui};

/// A scrollbar lies in the window's padding, so that rows keep their width when one appears.
const THICKNESS: f32 = 11.0;
const MIN_THUMB: f32 = 20.0;
/// Shares of a row can add up to a hair more than its width.
const SLACK: f32 = 0.5;

/// One axis of a scrollbar.
struct Bar {
    axis: usize,
    track: Rect,
    thumb_length: f32,
    /// The furthest that the content scrolls.
    range: f32,
}

impl Bar {
    /// `corner` is left free at the far end.
    fn new(axis: usize, body: Rect, range: f32, corner: f32) -> Self {
        let mut track = body;
        track.min[1 - axis] = body.max[1 - axis] - THICKNESS;
        track.max[axis] -= corner;
        let (length, view) = (track.size()[axis], body.size()[axis]);
        Self { axis, track, range, thumb_length: (length * view / (view + range)).max(MIN_THUMB).min(length) }
    }

    fn scroll_per_dp(&self) -> f32 {
        self.range / (self.track.size()[self.axis] - self.thumb_length).max(1.0)
    }

    fn thumb(&self, scroll: f32) -> Rect {
        let mut thumb = self.track;
        thumb.min[self.axis] += scroll / self.scroll_per_dp();
        thumb.max[self.axis] = thumb.min[self.axis] + self.thumb_length;
        thumb
    }

    /// A press beside the thumb brings its middle to the pointer.
    fn scroll_at_press(&self, scroll: f32, point: Vec2) -> f32 {
        let thumb = self.thumb(scroll);
        if thumb.contains(point) { scroll } else { scroll + (point - thumb.center())[self.axis] * self.scroll_per_dp() }
    }
}

impl Ui<'_> {
    pub(super) fn begin_scrolling(&mut self, body: Rect, corner: f32) {
        let inside = body.expand(-self.style().spacing.padding);
        let overflow = self.window.rows.extent - inside.size();
        let range = overflow.map(|overflow| if overflow > SLACK { overflow } else { 0.0 });
        let wheel = self.pointer.wheel(self.reach(body));
        self.window.scroll = (self.window.scroll + wheel).min(range).max(Vec2::ZERO);

        let mut clip = body.expand(-1.0);
        for axis in [1, 0] {
            let corner = if range[1 - axis] > 0.0 { corner.max(THICKNESS) } else { corner };
            let bar = Bar::new(axis, body, range[axis], corner);
            self.scrollbar(&bar);
            if bar.range > 0.0 {
                clip.max[1 - axis] = bar.track.min[1 - axis];
            }
        }
        self.window.clip = clip.intersect(self.window.clip);
        self.window.rows.restart(inside.min - self.window.scroll.round(), inside.width());
    }

    fn scrollbar(&mut self, bar: &Bar) {
        let sense = self.sense(Part::Scrollbar, if bar.range > 0.0 { bar.track } else { Rect::ZERO });
        if bar.range == 0.0 {
            return;
        }
        let scroll = &mut self.window.scroll[bar.axis];
        if sense.held {
            let start = Vec2::splat(bar.scroll_at_press(*scroll, sense.position - sense.travel));
            *scroll = self.pointer.drag(sense, start, sense.travel * bar.scroll_per_dp())[bar.axis];
            *scroll = scroll.min(bar.range).max(0.0);
        }
        let thumb = bar.thumb(*scroll);
        if let Some(mut pen) = self.pen(Part::Scrollbar, bar.track) {
            pen.background(bar.track, sense);
            pen.accent(thumb.expand(-3.0), sense);
        }
    }
}
