//! One frame, as a list of phases, and when the next one is needed.

use footlight_motion::{Clock, FrameTime, RenderTransition};
use footlight_paint::DisplayList;
use serde::Serialize;

use crate::{Details, Effect, Runtime};

/// When a host should run the next frame, unless input or a call comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wake {
    /// As soon as the display allows: something is moving or has changed.
    NextFrame,
    /// This many seconds after the last frame.
    After(f64),
    /// Nothing is due.
    Never,
}

/// The work done for one frame, counted from the end of the frame before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameStats {
    /// Milliseconds spent on data bindings.
    pub binding_ms: f64,
    /// Milliseconds spent advancing RCSS animations and transitions.
    pub animation_ms: f64,
    /// Milliseconds spent on styles.
    pub style_ms: f64,
    /// Milliseconds spent on layout, widget parts included.
    pub layout_ms: f64,
    /// Milliseconds spent on the display list, glyphs included.
    pub paint_ms: f64,
    /// Data views that were evaluated.
    pub views_evaluated: usize,
    /// Elements whose style was computed.
    pub elements_restyled: usize,
    /// Boxes that were laid out.
    pub elements_laid_out: usize,
    /// Elements whose primitives were written.
    pub elements_repainted: usize,
    /// Commands in the display list: for a UI without layers, its draw calls.
    pub draw_calls: usize,
    /// Unknown filters and shaders, and layers too deep, since the runtime was made. Each has a diagnostic.
    pub unsupported_feature_requests: usize,
}

#[derive(Default)]
pub(crate) struct Frames {
    pub clock: Clock,
    /// Set by the host; a running timeline's comes first.
    manual_transition: Option<RenderTransition>,
    /// As of the last frame.
    drawn_transition: Option<RenderTransition>,
    must_redraw: bool,
    stats: FrameStats,
}

impl Frames {
    /// The next frame is to be drawn even if the display list is the same.
    pub fn redraw(&mut self) {
        self.must_redraw = true;
    }
}

/// Frames and time.
impl Runtime {
    /// Starts a frame: moves the clock, and runs what follows from that. Handlers may be called.
    pub fn begin_frame(&mut self, time: FrameTime) {
        if !self.begin_transported_frame(time) {
            self.advance(time);
        }
        self.attend();
        self.update_hover();
        self.run();
    }

    /// Moves all that moves with the clock.
    pub(crate) fn advance(&mut self, time: FrameTime) {
        self.frames.clock.begin_frame(time);
        self.advance_animations();
        self.advance_lotties();
        self.advance_directors();
        self.advance_input();
        self.advance_forms();
        self.run();
    }

    /// Brings the picture up to date with the frame's time.
    pub(crate) fn settle(&mut self) {
        self.restyle();
        self.drop_hidden_focus();
        self.run();
        self.refresh();
        self.review_lotties();
    }

    /// Ends a frame: style, layout, widget parts and paint. Says whether the picture differs from the last frame's.
    pub fn complete_frame(&mut self) -> bool {
        #[cfg(feature = "immediate")]
        self.end_windows();
        self.settle();

        let transition = self.render_transition();
        self.display_list_mut().transition = transition.map(crate::rendering::drawn);
        let sheen_time =
            if self.accessibility().is_calm() { 0.0 } else { self.presentation_time() + self.time_past_frame() };
        let changed = self.view.take_repainted()
            | self.view.scene.move_sheens(sheen_time)
            | std::mem::take(&mut self.frames.must_redraw)
            | (std::mem::replace(&mut self.frames.drawn_transition, transition) != transition);
        self.frames.stats = self.view.take_stats();
        self.view.dom.sweep_names();
        self.fall_asleep();
        changed
    }

    /// Brings styles, boxes and hover up to date with no time passing.
    pub fn update(&mut self) {
        self.update_hover();
        self.restyle();
        self.drop_hidden_focus();
        self.run();
        self.lay_out();
    }

    /// When the next frame is needed. Ask after every frame, and after every other call.
    ///
    /// If the answer after a frame is not [`Wake::NextFrame`], the host is taken to sleep on purpose, and that time
    /// counts in full. What starts meanwhile starts at the next frame's time.
    pub fn next_wake(&self) -> Wake {
        let is_stale =
            self.view.is_stale() || self.frames.must_redraw || self.render_transition() != self.frames.drawn_transition;
        #[cfg(feature = "immediate")]
        let is_stale = is_stale || self.shows_windows();
        if is_stale { Wake::NextFrame } else { self.transported_wake(self.next_movement()) }
    }

    /// When the passing of time will next change anything.
    fn next_movement(&self) -> Wake {
        let is_busy = self.is_input_busy()
            || self.is_directing()
            || self.view.scene.shows_sheen() && !self.accessibility().is_calm();
        let due = self.view.dom.next_animation_time(|root| self.view.shown().contains(&root));
        let due = due.into_iter().chain(self.next_lottie_time()).reduce(f64::min);
        let due = due.into_iter().chain(self.next_form_time()).chain(self.attendance.alarm).reduce(f64::min);
        match due.map(|due| due - self.presentation_time()) {
            _ if is_busy => Wake::NextFrame,
            Some(wait) if wait <= 0.0 => Wake::NextFrame,
            Some(wait) => Wake::After(wait),
            None => Wake::Never,
        }
    }

    /// Says whether the window can be seen. While it can't, no time passes, and none is made up for afterwards.
    pub fn set_window_visible(&mut self, visible: bool) {
        self.frames.clock.set_visible(visible);
    }

    /// The presentation clock, in seconds. It moves only in [`begin_frame`](Self::begin_frame).
    pub fn presentation_time(&self) -> f64 {
        self.frames.clock.time()
    }

    /// The seconds by which the last [`begin_frame`](Self::begin_frame) moved the clock.
    pub fn presentation_delta(&self) -> f64 {
        self.frames.clock.delta()
    }

    /// What to draw, as of the last [`complete_frame`](Self::complete_frame).
    pub fn display_list(&self) -> &DisplayList {
        self.view.scene.display_list()
    }

    /// The display list for a renderer, which marks what it has uploaded.
    pub fn display_list_mut(&mut self) -> &mut DisplayList {
        self.view.scene.display_list_mut()
    }

    /// The work done for the last frame.
    pub fn stats(&self) -> FrameStats {
        self.frames.stats
    }

    /// Sets a full-screen transition of the host's own, from 0 (the UI is hidden) to 1 (it shows).
    pub fn set_render_transition(&mut self, effect: Effect, progress: f32) {
        self.frames.manual_transition = Some(RenderTransition::new(effect, progress));
    }

    /// Ends what [`set_render_transition`](Self::set_render_transition) set.
    pub fn clear_render_transition(&mut self) {
        self.frames.manual_transition = None;
    }

    /// The full-screen transition to draw: a running timeline's, else the host's own.
    pub fn render_transition(&self) -> Option<RenderTransition> {
        let directors = self.documents.iter().filter_map(|each| each.direction.as_ref()).map(|each| &each.director);
        let directed = directors.filter_map(|director| director.render_transition_after(self.time_past_frame()));
        directed.last().or(self.frames.manual_transition.map(|manual| manual.under(self.accessibility())))
    }

    fn advance_animations(&mut self) {
        for ended in self.view.advance_animations(self.presentation_time()) {
            let details = Details {
                property: ended.property.name().into(),
                animation_name: ended.animation.map(|name| name.as_str().into()),
                elapsed_time: Some(ended.elapsed),
                ..Details::default()
            };
            self.raise(ended.node, ended.kind(), details);
        }
    }

    fn fall_asleep(&mut self) {
        match self.next_wake() {
            Wake::NextFrame => return,
            Wake::After(seconds) => self.frames.clock.sleep(seconds),
            Wake::Never => self.frames.clock.sleep(f64::INFINITY),
        }
        self.rest_transport();
        if self.frames.clock.is_asleep() {
            self.view.dom.suspend_animation_clock();
        }
    }
}
