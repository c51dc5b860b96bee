//! Holds the parts, and runs the three stages of a frame over them.

use footlight_input::{Delivery, Signal};
use footlight_paint::{DisplayList, Rect, Vec2};
use footlight_text::{EditBuffer, Fonts};

use crate::painter::Painter;
use crate::pointer::Pointer;
use crate::style::Styles;
use crate::typing::Typing;
use crate::window::Stack;
use crate::{Misuse, Style, StyleChange, Ui, Window, WindowId, WindowStatus};

/// What a frame takes from its host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    /// In layout pixels.
    pub viewport: Vec2,
    /// Layout pixels in a dp.
    pub dp_ratio: f32,
    /// In seconds from any origin.
    pub time: f64,
}

impl Default for Environment {
    fn default() -> Self {
        Self { viewport: Vec2::ZERO, dp_ratio: 1.0, time: 0.0 }
    }
}

impl Environment {
    pub(crate) fn screen(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.viewport / self.dp_ratio)
    }
}

/// All that lasts between frames: input, style, windows and their commands. Its own methods are for a host, and take
/// and give layout pixels.
#[derive(Default)]
pub struct Context {
    environment: Environment,
    is_in_frame: bool,
    pointer: Pointer,
    typing: Typing,
    styles: Styles,
    windows: Stack,
    painter: Painter,
}

impl Context {
    /// The top-most window at `position`, as of the last frame.
    pub fn window_at(&self, position: Vec2) -> Option<WindowId> {
        self.windows.at(position / self.environment.dp_ratio)
    }

    /// Whether the window was in the last frame.
    pub fn shows(&self, window: WindowId) -> bool {
        self.windows.shown().any(|shown| shown == window)
    }

    /// Whether any window was in the last frame, or is in this one so far.
    pub fn is_showing(&self) -> bool {
        self.is_in_frame || self.windows.shown().next().is_some()
    }

    /// Takes a signal that the router sends to `window`, or with `None` to anything else. Says whether it is consumed.
    pub fn receive<T>(&mut self, window: Option<WindowId>, Delivery { signal, devices, .. }: &Delivery<T>) -> bool {
        match signal {
            Signal::KeyDown { key, .. } => window.is_some() && self.typing.press(*key, devices.modifiers),
            Signal::Text(text) => window.is_some() && self.typing.change(|buffer| buffer.insert(text)),
            Signal::KeyUp(_) | Signal::Focus => false,
            Signal::Blur => {
                self.typing.leave_window(window);
                false
            }
            _ => {
                self.pointer.receive(window, signal, devices, self.environment.dp_ratio);
                // The router has claimed the rest already, by what they hit.
                window.is_some() && matches!(signal, Signal::Wheel(_))
            }
        }
    }

    /// The window whose field takes text, and its caret. The host gives that window the router's focus.
    pub fn caret(&self) -> Option<(WindowId, Rect)> {
        let (editor, ratio) = (self.typing.current.as_ref()?, self.environment.dp_ratio);
        Some((editor.window, Rect::new(editor.caret.min * ratio, editor.caret.max * ratio)))
    }

    /// The text of that field, for a clipboard.
    pub fn buffer(&self) -> Option<&EditBuffer> {
        self.typing.current.as_ref().map(|editor| &editor.buffer)
    }

    /// Changes that text, for a clipboard or an input method. Says whether there is such a field.
    pub fn edit(&mut self, change: impl FnOnce(&mut EditBuffer)) -> bool {
        self.typing.change(change)
    }

    /// Gives the calls of this frame. The first use since [`end_frame`](Self::end_frame) takes in the input.
    pub fn frame<'a>(&'a mut self, fonts: &'a Fonts, environment: Environment) -> Immediate<'a> {
        if !std::mem::replace(&mut self.is_in_frame, true) {
            self.environment = environment;
            self.pointer.advance();
            if let Some(press) = self.pointer.new_press() {
                self.typing.leave_unless_at(press.window, press.position);
                self.windows.raise(press.window);
            }
        }
        Immediate { context: self, fonts }
    }

    /// Ends a frame. The windows that were not in it go away.
    pub fn end_frame(&mut self, fonts: &Fonts, environment: Environment) {
        self.frame(fonts, environment).end_window().ok();
        self.styles.unwind(0);
        self.typing.end_frame();
        self.windows.end_frame();
        self.is_in_frame = false;
    }

    /// Makes the last frame the overlay of `list`, which must be the same list each time. Says whether that changed it.
    pub fn paint(&mut self, list: &mut DisplayList, fonts: &Fonts) -> bool {
        self.painter.paint(&mut self.windows, list, fonts, self.environment.dp_ratio)
    }
}

/// The calls of one frame, outside any window.
pub struct Immediate<'a> {
    context: &'a mut Context,
    fonts: &'a Fonts,
}

impl Immediate<'_> {
    /// Shows a window for this frame. `content` runs unless it is minimized or closed.
    pub fn window(&mut self, window: Window, content: impl FnOnce(&mut Ui)) -> Result<WindowStatus, Misuse> {
        let status = self.begin_window(window)?;
        if status == WindowStatus::Open {
            content(&mut self.ui()?);
            self.end_window()?;
        }
        Ok(status)
    }

    /// As [`window`](Self::window), with no closure. If it is open, use [`ui`](Self::ui) and then
    /// [`end_window`](Self::end_window).
    pub fn begin_window(&mut self, window: Window) -> Result<WindowStatus, Misuse> {
        if !self.context.windows.begin(&window)? {
            return Ok(WindowStatus::Closed);
        }
        let status = self.ui()?.begin_chrome(&window);
        if status != WindowStatus::Open {
            self.context.windows.end();
        }
        Ok(status)
    }

    /// The widgets of the window that has been begun.
    pub fn ui(&mut self) -> Result<Ui<'_>, Misuse> {
        let Context { environment, pointer, typing, styles, windows, .. } = &mut *self.context;
        let window = windows.current().ok_or(Misuse::NoWindow)?;
        Ok(Ui { window, pointer, typing, styles, environment, fonts: self.fonts })
    }

    /// Ends the window that has been begun, and with it the trees and styles that were left open inside.
    pub fn end_window(&mut self) -> Result<(), Misuse> {
        self.ui()?.end_content();
        self.context.windows.end();
        Ok(())
    }

    /// Opens, minimizes or closes a window that has been shown before.
    pub fn set_window_status(&mut self, name: &str, status: WindowStatus) -> Result<(), Misuse> {
        self.context.windows.named(name).map(|window| window.status = status)
    }

    /// Where a window is, at its full size.
    pub fn window_rect(&mut self, name: &str) -> Result<Rect, Misuse> {
        self.context.windows.named(name).map(|window| window.rect)
    }

    /// The style. A change to it lasts.
    pub fn style_mut(&mut self) -> &mut Style {
        &mut self.context.styles.current
    }

    /// Changes the style until [`pop_style`](Self::pop_style), or the end of the frame.
    pub fn push_style(&mut self, change: StyleChange) {
        self.context.styles.push(change);
    }

    /// Takes back the last push. Inside a window, only one made there.
    pub fn pop_style(&mut self) -> Result<(), Misuse> {
        let floor = self.context.windows.current().map_or(0, |window| window.style_depth);
        self.context.styles.pop(floor)
    }
}
