//! Running a timeline: its tracks, its commit, and the ways it can end.

use std::rc::Rc;

use footlight_project::Diagnostic;

use super::{Cue, Director, Request};
use crate::asset::{Action, Edit, Interrupt, Timeline, Track};
use crate::stack::{Change, Stack};
use crate::{Clock, ElementKey, Stage};

/// Twelve frames of 1/60 s reach a track at 0.2, however their sum was rounded.
const TOLERANCE: f64 = 1e-9;

/// The timeline that is running.
#[derive(Clone)]
pub(super) struct Run {
    pub request: Request,
    pub stack_before: Stack,
    /// In the timeline's own seconds.
    pub elapsed: f64,
    pub committed: bool,
    pub unlocked: bool,
    next_track: usize,
    has_seen_a_frame: bool,
    undo: Vec<(ElementKey, Edit)>,
}

impl Run {
    pub fn has_reached(&self, time: f64) -> bool {
        self.elapsed + TOLERANCE >= time
    }

    fn commit(&mut self, stack: &mut Stack) {
        if !std::mem::replace(&mut self.committed, true) {
            stack.commit(self.request.change);
        }
    }

    fn take_due_track(&mut self) -> Option<usize> {
        let index = self.next_track;
        self.request.timeline.tracks.get(index).filter(|track| self.has_reached(track.at))?;
        self.next_track += 1;
        Some(index)
    }
}

impl Director {
    /// Lets the clock's current frame pass. A timeline started while the host slept starts at this frame's time.
    pub fn advance(&mut self, clock: &Clock) {
        if let Some(run) = &mut self.running
            && (std::mem::replace(&mut run.has_seen_a_frame, true) || !clock.woke())
        {
            run.elapsed += clock.delta() * self.settings.speed();
        }
    }

    /// Makes all the running timeline's remaining tracks due.
    pub fn skip(&mut self) {
        if let Some(run) = &mut self.running {
            run.elapsed = run.request.timeline.duration;
        }
    }

    /// Does all that is due, up to the next callback. Call that, then [`resume`](Self::resume); until then this
    /// returns `None`, so that a timeline requested by the callback starts after the tracks that are due.
    pub fn next_cue(&mut self, stage: &mut dyn Stage) -> Option<Cue> {
        if self.calling.is_some() {
            return None;
        }
        loop {
            if let Some(index) = self.running.as_mut().and_then(Run::take_due_track) {
                if let Some(cue) = self.run_track(stage, index) {
                    return Some(cue);
                }
            } else if self.running.as_ref().is_some_and(|run| run.has_reached(run.request.timeline.duration)) {
                self.finish(stage);
            } else if !self.start_next(stage) {
                self.chain = 0;
                return None;
            }
        }
    }

    /// Takes the result of the callback for the last cue. An error is reported, and cancels.
    pub fn resume(&mut self, stage: &mut dyn Stage, result: Result<(), String>) {
        if let (Some((timeline, index)), Err(error)) = (self.calling.take(), result) {
            stage.report(failure(&timeline, &timeline.tracks[index], &format!("the callback failed: {error}")));
            self.cancel(stage);
        }
    }

    pub(super) fn roll_back(&mut self, stage: &mut dyn Stage) {
        let Some(run) = self.running.take() else { return };
        for (element, edit) in run.undo.iter().rev() {
            apply(stage, *element, edit);
        }
        self.stack = run.stack_before;
    }

    fn finish(&mut self, stage: &mut dyn Stage) {
        if let Some(mut run) = self.running.take() {
            run.commit(&mut self.stack);
            self.display_screens(stage);
        }
    }

    /// Starts the first waiting timeline if it may start now, ending the running one.
    fn start_next(&mut self, stage: &mut dyn Stage) -> bool {
        let may_start = |next: &mut Request| {
            self.chain < Self::MAX_CHAIN
                && (self.running.is_none() || next.timeline.interrupt != Interrupt::SafeComplete)
        };
        let Some(request) = self.waiting.pop_front_if(may_start) else { return false };
        match &self.running {
            Some(run) if run.committed => self.finish_silently(stage, &run.request.timeline.clone(), run.next_track),
            _ => self.roll_back(stage),
        }
        self.chain += 1;
        self.running = Some(Run {
            request,
            stack_before: self.stack.clone(),
            elapsed: 0.0,
            committed: false,
            unlocked: false,
            next_track: 0,
            has_seen_a_frame: false,
            undo: Vec::new(),
        });
        true
    }

    /// Ends a committed timeline early, with its remaining edits and no callbacks. It keeps its stack whatever fails.
    fn finish_silently(&mut self, stage: &mut dyn Stage, timeline: &Timeline, next_track: usize) {
        for track in &timeline.tracks[next_track..] {
            if let Action::Edit { target, edit } = &track.action
                && !track.is_skipped(self.settings)
                && let Err(cause) = self.edit(stage, target, edit)
            {
                stage.report(failure(timeline, track, &cause));
            }
        }
        self.finish(stage);
    }

    fn run_track(&mut self, stage: &mut dyn Stage, index: usize) -> Option<Cue> {
        let run = self.running.as_mut()?;
        let timeline = Rc::clone(&run.request.timeline);
        let track = timeline.tracks.get(index).filter(|track| !track.is_skipped(self.settings))?;
        match &track.action {
            Action::Edit { target, edit } => {
                if let Err(cause) = self.edit(stage, target, edit) {
                    stage.report(failure(&timeline, track, &cause));
                    self.cancel(stage);
                }
                None
            }
            Action::Cue { action, name } => {
                if timeline.commit_marker(self.settings).is_some_and(|(marker, _)| marker <= index) {
                    run.commit(&mut self.stack);
                }
                run.unlocked |= track.is_marker(&timeline.unlock_marker);
                self.calling = Some((Rc::clone(&timeline), index));
                Some(Cue { action, name: name.clone(), ticket: run.request.ticket })
            }
        }
    }

    /// The id of the element that a track's `target` names.
    pub(super) fn element_id<'a>(&'a self, change: Change, target: &'a str) -> Result<&'a str, &'static str> {
        let screen = match target {
            "$source" => Some(change.source.ok_or("the transition has no source")?),
            "$target" => Some(change.target.ok_or("the transition has no target")?),
            name => self.screen(name).ok(),
        };
        Ok(screen.map_or(target, |screen| &self.screens[screen].element_id))
    }

    /// Saves the element's real state, then changes it.
    fn edit(&mut self, stage: &mut dyn Stage, target: &str, edit: &Edit) -> Result<(), String> {
        let Some(run) = &self.running else { return Ok(()) };
        let id = self.element_id(run.request.change, target)?.to_owned();
        let element = stage.find(&id).ok_or_else(|| format!("there is no element with the id {id:?}"))?;
        if matches!(edit, Edit::Display(_)) {
            let screens = self.screens.iter_mut().filter(|screen| screen.element_id == id);
            screens.for_each(|screen| screen.remember_display(stage));
        }
        let undo = edit.undoing(stage, element);
        apply(stage, element, edit);
        if let Some(run) = &mut self.running {
            run.undo.push((element, undo));
        }
        Ok(())
    }
}

pub(super) fn apply(stage: &mut dyn Stage, element: ElementKey, edit: &Edit) {
    match edit {
        Edit::Class { name, enabled } => stage.set_class(element, name, *enabled),
        Edit::Display(display) => stage.set_inline_display(element, display.as_deref()),
    }
}

fn failure(timeline: &Timeline, track: &Track, cause: &str) -> Diagnostic {
    let message = format!("timeline {:?}, track {}: {cause}", timeline.name, track.index);
    Diagnostic::error("timeline-failed", track.location, message)
}
