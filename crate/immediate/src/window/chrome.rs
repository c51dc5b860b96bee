//! A window's own parts: its panel, its title bar with two buttons, and the corner that scales it.
//!
//! They sense the pointer before the content does, so that the content is laid out where the window now is. Only a
//! drag from an empty place has to wait for the widgets, and shows a frame later.

use footlight_paint::{Color, Corners, Rect, Vec2};

use super::{Window, WindowFlags, WindowStatus};
use crate::drawing::{Pen, centered, narrowed, split_right};
use crate::pointer::Sense;
use crate::{Align, Font, Part, Ui};

const BAR_HEIGHT: f32 = 30.0;
const BUTTON_WIDTH: f32 = 26.0;
const SCALER: f32 = 14.0;
const MIN_SIZE: Vec2 = Vec2::new(96.0, 64.0);
/// This much of a movable window stays in the viewport.
const HANDHOLD: Vec2 = Vec2::new(2.0 * BUTTON_WIDTH + 32.0, BAR_HEIGHT);

/// Where the parts are. One that the flags leave out is empty.
struct Places {
    bar: Rect,
    title: Rect,
    minimize: Rect,
    close: Rect,
    scaler: Rect,
    body: Rect,
}

impl Places {
    fn of(rect: Rect, flags: WindowFlags, status: WindowStatus) -> Self {
        let given = |flag, length| if flags.intersects(flag) { length } else { 0.0 };
        let bar_height = given(WindowFlags::TITLE | WindowFlags::CLOSABLE | WindowFlags::MINIMIZABLE, BAR_HEIGHT);
        let bar = Rect::from_min_size(rect.min, rect.size().with_y(bar_height));
        let (rest, close) = split_right(narrowed(bar, 4.0), given(WindowFlags::CLOSABLE, BUTTON_WIDTH));
        let (title, minimize) = split_right(rest, given(WindowFlags::MINIMIZABLE, BUTTON_WIDTH));
        let is_open = status == WindowStatus::Open;
        let body = Rect::new(rect.min.with_y(bar.max.y), if is_open { rect.max } else { bar.max });
        let scaler = Rect::new(body.max - given(WindowFlags::SCALABLE, SCALER), body.max).intersect(body);
        Self { bar, title: narrowed(title, 8.0), minimize, close, scaler, body }
    }
}

struct Senses {
    bar: Sense,
    minimize: Sense,
    close: Sense,
    scaler: Sense,
}

impl Ui<'_> {
    pub(crate) fn begin_chrome(&mut self, asked: &Window) -> WindowStatus {
        self.window.style_depth = self.styles.depth();
        self.window.clip = self.environment.screen();
        let senses = self.work_chrome();
        let (flags, status) = (self.window.flags, self.window.status);
        let places = Places::of(self.window.rect, flags, status);
        self.window.area = Rect::new(places.bar.min, places.body.max);
        if status != WindowStatus::Closed {
            self.draw_chrome(asked.title, &places, &senses);
        }
        if status == WindowStatus::Open {
            self.begin_scrolling(places.body, places.scaler.height());
        }
        status
    }

    /// A press that no widget took pans the content under a finger, or moves a window that has no title bar.
    pub(crate) fn end_content(&mut self) {
        let sense = self.sense(Part::Window, self.window.area);
        let has_bar = !Places::of(self.window.rect, self.window.flags, WindowStatus::Open).bar.is_empty();
        if !has_bar && self.window.flags.contains(WindowFlags::MOVABLE) {
            self.move_with(sense);
        } else if self.pointer.is_touching() {
            self.window.scroll = self.pointer.drag(sense, self.window.scroll, -sense.travel);
        }
        self.styles.unwind(self.window.style_depth);
    }

    fn work_chrome(&mut self) -> Senses {
        let places = Places::of(self.window.rect, self.window.flags, self.window.status);
        let [close, minimize, bar, scaler] =
            [places.close, places.minimize, places.bar, places.scaler].map(|area| self.sense(Part::Title, area));
        if self.window.flags.contains(WindowFlags::MOVABLE) {
            self.move_with(bar);
        }
        if scaler.held {
            let size = self.pointer.drag(scaler, self.window.rect.size(), scaler.travel);
            self.window.rect = Rect::from_min_size(self.window.rect.min, size.max(MIN_SIZE));
        }
        self.window.status = match self.window.status {
            _ if close.clicked => WindowStatus::Closed,
            WindowStatus::Open if minimize.clicked => WindowStatus::Minimized,
            WindowStatus::Minimized if minimize.clicked => WindowStatus::Open,
            status => status,
        };
        Senses { bar, minimize, close, scaler }
    }

    fn move_with(&mut self, sense: Sense) {
        let (rect, screen) = (self.window.rect, self.environment.screen());
        let least = Vec2::new((HANDHOLD.x - rect.width()).min(0.0), 0.0);
        let corner = self.pointer.drag(sense, rect.min, sense.travel).min(screen.max - HANDHOLD).max(least);
        self.window.rect = Rect::from_min_size(corner, rect.size());
    }

    fn draw_chrome(&mut self, title: &str, places: &Places, senses: &Senses) {
        let (area, screen, flags) = (self.window.area, self.window.clip, self.window.flags);
        let (is_open, is_front) = (self.window.status == WindowStatus::Open, self.window.is_front);
        let hovered = self.pointer.hover(self.reach(area)).is_some();

        let mut pen = self.pen_within(Part::Window, screen);
        let border = if flags.contains(WindowFlags::BORDER) { pen.look.border } else { Color::TRANSPARENT };
        let panel = pen.look.background.under(Sense { hovered, held: is_front, ..Sense::default() });
        pen.fill(area, panel, border, Corners::all(pen.look.radius));
        if !places.scaler.is_empty() {
            draw_scaler(&mut pen, places.scaler, senses.scaler);
        }
        if places.bar.is_empty() {
            return;
        }

        let mut pen = self.pen_within(Part::Title, screen);
        let inset = if border.is_transparent() { 0.0 } else { 1.0 };
        let (top, bottom) = (pen.look.radius - inset, if is_open { 0.0 } else { pen.look.radius - inset });
        let radii = Corners { top_left: top, top_right: top, bottom_right: bottom, bottom_left: bottom };
        let bar = pen.look.background.under(Sense { held: is_front, ..senses.bar });
        pen.fill(places.bar.expand(-inset), bar, pen.look.border, radii);
        if flags.contains(WindowFlags::TITLE) {
            pen.font = Font { weight: pen.font.weight.max(700), ..pen.font };
            pen.text(places.title, Align::Left, title);
        }
        draw_buttons(&mut pen, places, senses, is_open);
    }
}

fn draw_buttons(pen: &mut Pen, places: &Places, senses: &Senses, is_open: bool) {
    let pad = |place: Rect| centered(place.center(), Vec2::splat(22.0));
    if !places.minimize.is_empty() {
        pen.accent(pad(places.minimize), senses.minimize);
        pen.chevron(places.minimize.center(), if is_open { Vec2::NEG_Y } else { Vec2::Y });
    }
    if !places.close.is_empty() {
        pen.accent(pad(places.close), senses.close);
        for slant in [-3.5, 3.5] {
            pen.stroke(places.close.center(), &[[-3.5, -slant], [3.5, slant]], pen.look.text);
        }
    }
}

fn draw_scaler(pen: &mut Pen, place: Rect, sense: Sense) {
    for length in [3.0, 7.5] {
        pen.stroke(place.max - 4.5, &[[-length, 0.0], [0.0, -length]], pen.accent_color(sense));
    }
}
