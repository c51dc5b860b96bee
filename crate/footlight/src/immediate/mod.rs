//! Immediate-mode windows as the top layer of the router and the overlay of the display list.
//!
//! Nothing of them exists until the first is asked for, so that a runtime with none only ever finds a `None`.

mod statistics;

pub use footlight_immediate::*;
use footlight_input::{Delivery, Route, Signal};
use footlight_text::EditBuffer;
use statistics::Statistics;

use crate::interaction::{Cause, EventTarget};
use crate::{Key, Location, Runtime, TextInput};

#[derive(Default)]
pub(crate) struct Windows {
    pub context: Option<Box<Context>>,
    /// Who had the focus before a field of a window took it.
    lender: Option<EventTarget>,
    statistics: Option<Box<Statistics>>,
    statistics_key: Option<Key>,
}

/// Immediate mode.
impl Runtime {
    /// The immediate-mode calls of this frame. Make them before [`complete_frame`](Self::complete_frame), in every
    /// frame: a window that is not asked for goes away.
    ///
    /// ```
    /// use footlight::immediate::Window;
    /// use footlight::{FrameTime, Rect, Runtime};
    ///
    /// let (mut runtime, mut volume) = (Runtime::new(), 0.5);
    /// runtime.begin_frame(FrameTime::Fixed(1.0 / 60.0));
    /// runtime.immediate().window(Window::new("Sound", Rect::from_xywh(20.0, 20.0, 240.0, 120.0)), |ui| {
    ///     ui.row_dynamic(24.0, 2);
    ///     ui.slider(&mut volume, 0.0..=1.0, 0.05);
    ///     if ui.button("Mute") {
    ///         volume = 0.0;
    ///     }
    /// })?;
    /// assert!(runtime.complete_frame());
    /// # Ok::<(), footlight::Error>(())
    /// ```
    pub fn immediate(&mut self) -> Immediate<'_> {
        let environment = self.window_environment();
        self.windows.context.get_or_insert_default().frame(&self.view.fonts, environment)
    }

    fn window_environment(&self) -> Environment {
        Environment { viewport: self.size(), dp_ratio: self.dp_ratio(), time: self.presentation_time() }
    }

    /// While a window shows, frames follow one another, since what it shows can change at any time.
    pub(crate) fn shows_windows(&self) -> bool {
        self.windows.statistics.is_some() || self.windows.context.as_deref().is_some_and(Context::is_showing)
    }

    pub(crate) fn end_windows(&mut self) {
        if !self.shows_windows() {
            return;
        }
        self.draw_statistics();
        let environment = self.window_environment();
        self.windows.context.get_or_insert_default().end_frame(&self.view.fonts, environment);
        if self.shows_windows() && self.view.fonts.generation() == 0 {
            let message = "immediate-mode windows show no text until a font is loaded";
            self.view.diagnostics.warning("no-font", Location::default(), message);
        }
        self.lend_focus();
    }

    pub(crate) fn paint_windows(&mut self) {
        let list = self.view.scene.display_list_mut();
        if self.windows.context.as_mut().is_some_and(|context| context.paint(list, &self.view.fonts)) {
            // Only the documents' paint rebuilds the atlas.
            if list.atlas.is_over_budget() {
                self.view.restack();
            }
            self.frames.redraw();
            self.interaction.notice_movement();
        }
    }

    /// A window has the focus only while one of its fields takes text, so using a tool leaves a menu's keys alone.
    fn lend_focus(&mut self) {
        let focused = self.interaction.router.focused();
        let wanted = match self.windows.context.as_deref().and_then(Context::caret) {
            Some((window, _)) => Some(EventTarget::Window(window)),
            None if self.windows.lender.is_some() || focused.and_then(EventTarget::window).is_some() => {
                let is_free = focused.is_none_or(|focused| focused.window().is_some());
                self.windows.lender.take().filter(|_| is_free).or(focused.filter(|_| !is_free))
            }
            None => return,
        };
        if wanted.and_then(EventTarget::window).is_some() && focused.and_then(EventTarget::window).is_none() {
            self.windows.lender = focused;
        }
        if wanted != focused {
            let route = self.route(|router, layers| router.focus(layers, wanted));
            self.deliver(route, Cause::Other);
            self.run();
        }
    }

    /// Says whether the delivery was for a window. Windows also hear of a press elsewhere, which ends what they had open.
    pub(crate) fn deliver_to_windows(
        &mut self,
        delivery: &Delivery<EventTarget>,
        route: &mut Route<EventTarget>,
    ) -> bool {
        let Some(context) = self.windows.context.as_deref_mut() else { return false };
        let window = delivery.current.and_then(EventTarget::window);
        let is_press = matches!(delivery.signal, Signal::Down(_)) && delivery.current == delivery.target;
        if (window.is_some() || is_press && context.is_showing()) && context.receive(window, delivery) {
            route.consume();
        }
        if let (Some(window), true) = (window, is_press) {
            self.interaction.router.capture(delivery.devices.pointer, EventTarget::Window(window));
        }
        window.is_some()
    }

    pub(crate) fn window_text_input(&self) -> Option<TextInput> {
        let (_, caret) = self.windows.context.as_ref()?.caret()?;
        Some(TextInput { element: None, caret, multiline: false, password: false })
    }

    pub(crate) fn window_selection(&self) -> Option<&str> {
        self.windows.context.as_ref()?.buffer().map(EditBuffer::selected_text)
    }

    /// Says whether a field of a window takes text.
    pub(crate) fn edit_in_window(&mut self, change: impl FnOnce(&mut EditBuffer)) -> bool {
        self.windows.context.as_mut().is_some_and(|context| context.edit(change))
    }
}
