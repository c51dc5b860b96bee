//! A choice from a list that drops down. The list lies over its window, and may reach beyond it.

use footlight_paint::{Color, Rect, Vec2};

use super::TEXT_MARGIN;
use crate::drawing::{Pen, narrowed, split_right};
use crate::id::Id;
use crate::pointer::{Reach, Sense};
use crate::{Align, Part, Ui};

/// A longer list scrolls.
const MAX_ROWS: usize = 8;
const MARGIN: f32 = 4.0;

/// The list that is open in a window.
#[derive(Clone, Copy)]
pub(crate) struct List {
    owner: Id,
    pub area: Rect,
    scroll: f32,
}

/// Where a list's items are.
struct Items {
    view: Rect,
    height: f32,
    count: usize,
    scroll: f32,
}

impl Items {
    fn at(&self, y: f32) -> usize {
        (((y - self.view.min.y + self.scroll) / self.height) as usize).min(self.count - 1)
    }

    fn rect(&self, index: usize) -> Rect {
        let corner = self.view.min + Vec2::Y * (index as f32 * self.height - self.scroll);
        Rect::from_min_size(corner, self.view.size().with_y(self.height))
    }

    fn overflow(&self) -> f32 {
        self.count as f32 * self.height - self.view.height()
    }
}

impl Ui<'_> {
    /// Shows the `selected` one of `items`, and when pressed lists them all. Says whether another was chosen.
    pub fn combo(&mut self, items: &[impl AsRef<str>], selected: &mut usize) -> bool {
        self.combo_with(items.len(), &|index| items[index].as_ref(), selected)
    }

    fn combo_with<'t>(&mut self, count: usize, item: &dyn Fn(usize) -> &'t str, selected: &mut usize) -> bool {
        let (cell, id, list_id) = (self.cell(), self.id(Part::Combo, ""), self.id(Part::Combo, "list"));
        let (sense, before) = (self.pointer.sense(id, self.reach(cell)), *selected);
        let list = match self.window.list.take_if(|list| list.owner == id) {
            Some(list) => Some(list).filter(|list| !self.is_pressed_outside(list)),
            None if sense.pressed => {
                let scroll = (*selected as f32 - (MAX_ROWS / 2) as f32) * self.style().spacing.row_height;
                Some(List { owner: id, area: Rect::ZERO, scroll })
            }
            None => None,
        };
        let list = list.filter(|_| count > 0 && cell.overlaps(self.window.clip));
        let list = list.and_then(|list| {
            self.list(List { area: self.place_list(cell, count), ..list }, list_id, count, item, selected)
        });
        self.window.list = list.or(self.window.list);
        if let Some(pen) = self.pen(Part::Combo, cell) {
            draw_head(
                pen,
                cell,
                if *selected < count { item(*selected) } else { "" },
                Sense { held: list.is_some(), ..sense },
            );
        }
        *selected != before
    }

    fn is_pressed_outside(&self, list: &List) -> bool {
        self.pointer.new_press().is_some_and(|at| at.window != Some(self.window.id) || !list.area.contains(at.position))
    }

    /// Below the combo, unless only above has room.
    fn place_list(&self, cell: Rect, count: usize) -> Rect {
        let height = count.min(MAX_ROWS) as f32 * self.style().spacing.row_height + 2.0 * MARGIN;
        let (below, above) = (cell.max.y + 2.0, cell.min.y - 2.0 - height);
        let top = if below + height > self.environment.screen().max.y && above >= 0.0 { above } else { below };
        Rect::from_xywh(cell.min.x, top, cell.width(), height)
    }

    /// Works and draws an open list, and gives it back unless an item was chosen.
    fn list<'t>(
        &mut self,
        list: List,
        id: Id,
        count: usize,
        item: &dyn Fn(usize) -> &'t str,
        selected: &mut usize,
    ) -> Option<List> {
        let (view, height) = (list.area.expand(-MARGIN), self.style().spacing.row_height);
        let reach = Reach { window: self.window.id, area: view, cover: Rect::ZERO };
        let sense = self.pointer.sense(id, reach);
        let pans = sense.dragged && self.pointer.is_touching();
        let scroll = Vec2::Y * list.scroll + self.pointer.wheel(reach);
        let scroll = if self.pointer.is_touching() { self.pointer.drag(sense, scroll, -sense.travel) } else { scroll };
        let mut items = Items { view, height, count, scroll: 0.0 };
        items.scroll = scroll.y.min(items.overflow()).max(0.0);
        let pointed = sense.hovered.then(|| items.at(sense.position.y));
        if let Some(chosen) = pointed.filter(|_| sense.clicked && !pans) {
            *selected = chosen;
            return None;
        }
        self.popup_pen(Part::Window, list.area).background(list.area, Sense::default());
        draw_items(self.popup_pen(Part::Combo, view), &items, item, *selected, pointed);
        Some(List { scroll: items.scroll, ..list })
    }
}

fn draw_head(mut pen: Pen, cell: Rect, text: &str, sense: Sense) {
    let (rest, arrow) = split_right(cell, 24.0);
    pen.background(cell, sense);
    pen.text(narrowed(rest, TEXT_MARGIN), Align::Left, text);
    pen.chevron(arrow.center(), if sense.held { Vec2::NEG_Y } else { Vec2::Y });
}

fn draw_items<'t>(
    mut pen: Pen,
    items: &Items,
    item: &dyn Fn(usize) -> &'t str,
    selected: usize,
    pointed: Option<usize>,
) {
    let view = items.view;
    for index in items.at(view.min.y)..=items.at(view.max.y) {
        let sense = Sense { held: index == selected, hovered: Some(index) == pointed, ..Sense::default() };
        pen.accent(items.rect(index), sense);
        pen.text(narrowed(items.rect(index), TEXT_MARGIN - MARGIN), Align::Left, item(index));
    }
    if items.count > MAX_ROWS {
        let length = (view.height() * MAX_ROWS as f32 / items.count as f32).max(12.0);
        let top = view.min.y + (view.height() - length) * items.scroll / items.overflow();
        pen.rect(Rect::from_xywh(view.max.x - 3.0, top, 3.0, length), Color { a: 80, ..pen.look.text }, 1.5);
    }
}
