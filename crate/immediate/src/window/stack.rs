//! Every window that has been named, and their order from back to front.

use footlight_paint::{Rect, Vec2};

use super::{Window, WindowFlags, WindowId, WindowState, WindowStatus};
use crate::Misuse;
use crate::drawing::Drawing;

/// The most windows that are remembered. Past it, a new one takes the place of one that does not show.
pub const MAX_WINDOWS: usize = 256;

#[derive(Default)]
pub(crate) struct Stack {
    /// Indexed by id, and never shortened.
    all: Vec<WindowState>,
    order: Vec<WindowId>,
    current: Option<WindowId>,
}

impl Stack {
    pub fn get(&self, id: WindowId) -> &WindowState {
        &self.all[id.0]
    }

    pub fn all_mut(&mut self) -> &mut [WindowState] {
        &mut self.all
    }

    pub fn current(&mut self) -> Option<&mut WindowState> {
        self.all.get_mut(self.current?.0)
    }

    pub fn named(&mut self, name: &str) -> Result<&mut WindowState, Misuse> {
        self.all.iter_mut().find(|window| window.name == name).ok_or(Misuse::NoSuchWindow)
    }

    /// The windows of the last frame, from back to front.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = WindowId> {
        let level = move |is_background| {
            self.order.iter().copied().filter(move |&id| {
                self.get(id).is_shown && self.get(id).flags.contains(WindowFlags::BACKGROUND) == is_background
            })
        };
        level(true).chain(level(false))
    }

    pub fn at(&self, point: Vec2) -> Option<WindowId> {
        self.shown().rfind(|&id| self.get(id).area.contains(point) || self.get(id).popup_area.contains(point))
    }

    pub fn raise(&mut self, id: Option<WindowId>) {
        if let Some(id) = id {
            self.order.retain(|&each| each != id);
            self.order.push(id);
        }
    }

    /// Makes the window the current one, unless it is closed.
    pub fn begin(&mut self, asked: &Window) -> Result<bool, Misuse> {
        if self.current.is_some() {
            return Err(Misuse::NestedWindow);
        }
        if !asked.rect.size().is_finite() {
            return Err(Misuse::InvalidRect);
        }
        let id = self.named(asked.name).map(|window| window.id).or_else(|_| self.add(asked))?;
        let window = &mut self.all[id.0];
        if std::mem::replace(&mut window.is_asked_for, true) {
            return Err(Misuse::RepeatedWindow);
        }
        if window.status == WindowStatus::Closed {
            return Ok(false);
        }
        let [corner, size] = [WindowFlags::MOVABLE, WindowFlags::SCALABLE]
            .map(|freedom| if asked.flags.contains(freedom) { window.rect } else { asked.rect });
        (window.rect, window.flags) = (Rect::from_min_size(corner.min, size.size()), asked.flags);
        window.ids.restart(id);
        self.current = Some(id);
        if !window.is_shown {
            self.raise(Some(id));
        }
        Ok(true)
    }

    pub fn end(&mut self) {
        self.current = None;
    }

    /// What has been recorded becomes what shows.
    pub fn end_frame(&mut self) {
        for window in &mut self.all {
            let [own, popup] = &window.drawings;
            window.is_shown = std::mem::take(&mut window.is_asked_for) && !own.commands.is_empty();
            window.list.take_if(|_| popup.commands.is_empty());
            window.popup_area = window.list.as_ref().map_or(Rect::ZERO, |list| list.area);
            window.picture.is_stale |= window.drawings != window.shown_drawings;
            std::mem::swap(&mut window.drawings, &mut window.shown_drawings);
            window.drawings.iter_mut().for_each(Drawing::clear);
        }
        let front = self.shown().next_back();
        self.all.iter_mut().for_each(|window| window.is_front = Some(window.id) == front);
    }

    fn add(&mut self, asked: &Window) -> Result<WindowId, Misuse> {
        let id = if self.all.len() < MAX_WINDOWS {
            self.all.push(WindowState::default());
            WindowId(self.all.len() - 1)
        } else {
            let is_unused = |id: &&WindowId| !self.get(**id).is_shown && !self.get(**id).is_asked_for;
            *self.order.iter().find(is_unused).ok_or(Misuse::TooManyWindows)?
        };
        let picture = std::mem::take(&mut self.all[id.0].picture);
        self.all[id.0] = WindowState { id, name: asked.name.into(), rect: asked.rect, picture, ..Default::default() };
        Ok(id)
    }
}
