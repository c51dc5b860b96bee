//! Playing a scenario's steps on a runtime of its own.
//!
//! Whatever files a step or a frame asks for are supplied before the next begins, so that the result never depends on
//! how fast they come.

use std::task::Poll;

use footlight::{
    Accessibility, Diagnostic, ElementId, FileError, FrameTime, Input, Location, ProjectPath, Runtime, StackOperation,
    Vec2,
};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::opening::Subject;
use super::step::{Settle, Step};
use super::targets::{find, shown, with_screen};
use super::witness::Witness;
use super::{Host, Scenario, ScenarioError};

pub(super) type Result<T> = std::result::Result<T, ScenarioError>;

/// The seconds in a frame.
pub(super) const FRAME: f64 = 1.0 / 60.0;

impl Scenario {
    /// Plays every step and writes the outputs, or stops at the first step that fails.
    pub async fn play(&self, host: &mut impl Host) -> Result<()> {
        let (runtime, size) = (Runtime::new(), self.viewport);
        let (files, subject, witness, pointer, fingers, paused) = Default::default();
        let mut player =
            Player { host, scenario: self, runtime, files, subject, witness, size, pointer, fingers, paused };
        let result = player.play().await;
        player.runtime.take_diagnostics().into_iter().for_each(|diagnostic| player.host.report(diagnostic));
        result
    }
}

pub(super) struct Player<'a, H> {
    pub host: &'a mut H,
    pub scenario: &'a Scenario,
    pub runtime: Runtime,
    /// What the host has read, so that a measured reload times parsing and not the network.
    files: FxHashMap<ProjectPath, std::result::Result<Vec<u8>, FileError>>,
    pub subject: Subject,
    pub witness: Witness,
    pub size: [u32; 2],
    /// Where the mouse is.
    pub pointer: Vec2,
    /// Where each finger is that is down.
    pub fingers: Vec<(u32, Vec2)>,
    /// The seconds by which input's clock is ahead of the frames'.
    pub paused: f64,
}

impl<H: Host> Player<'_, H> {
    async fn play(&mut self) -> Result<()> {
        self.open().await?;
        for (index, step) in self.scenario.steps.iter().enumerate() {
            self.update().await?;
            let result = match step {
                Step::Snapshot(shot) => self.snapshot(shot).await,
                Step::Measure(measure) => self.measure(measure).await,
                step => self.act(step, 0).await,
            };
            result.map_err(|ScenarioError(cause)| self.scenario.at_step(index, &cause))?;
        }
        // What the last step has set off may yet have something to report.
        self.update().await
    }

    /// Plays a step that writes nothing. `frame` is what `{frame}` stands for.
    pub async fn act(&mut self, step: &Step, frame: u32) -> Result<()> {
        match step {
            Step::Wait { frames } => {
                for _ in 0..*frames {
                    self.frame(FRAME).await?;
                }
                Ok(())
            }
            Step::Settle(settle) => self.settle(settle).await,
            Step::Point(place, gesture) => self.point(place.as_ref(), gesture).await,
            Step::Reload => self.reload().await,
            step => self.act_at_once(step, frame),
        }
    }

    fn act_at_once(&mut self, step: &Step, frame: u32) -> Result<()> {
        let numbered = |value: &str| value.replace("{frame}", &frame.to_string());
        match step {
            &Step::Move(position) => self.move_mouse(position),
            &Step::Down(button) => self.input(Input::mouse_down(self.pointer, button)),
            &Step::Up(button) => self.input(Input::mouse_up(self.pointer, button)),
            &Step::Key(key, modifiers) => {
                self.input(Input::KeyDown { key, modifiers, repeat: false });
                self.input(Input::KeyUp { key, modifiers });
            }
            Step::Type { value } => self.input(Input::Text(numbered(value))),
            Step::Class { target, name, enabled } => {
                let element = self.element(target)?;
                self.runtime.set_class(element, name, *enabled)?;
            }
            Step::Style { target, name, value } => {
                let element = self.element(target)?;
                // As in a style sheet, a bad declaration is reported and ignored.
                if let Err(error) = self.runtime.set_style(element, name, &numbered(value)) {
                    self.host.report(Diagnostic::warning("ignored-style", Location::default(), error.to_string()));
                }
            }
            Step::Text { target, value } => {
                let element = self.element(target)?;
                self.runtime.set_text(element, &numbered(value))?;
            }
            Step::Rml { target, value } => {
                let element = self.element(target)?;
                self.runtime.set_inner_rml(element, &numbered(value))?;
            }
            Step::Scroll { target, offset } => {
                let element = self.element(target)?;
                self.runtime.scroll(element, *offset)?;
            }
            &Step::Resize(size) => self.resize(size)?,
            Step::Model { model, pointer, value } => {
                let value = value.as_str().map_or_else(|| value.clone(), |text| numbered(text).into());
                self.runtime.set_model_value(model, pointer, value)?;
            }
            Step::Language { name } => {
                self.check_language(name)?;
                self.runtime.set_language(name)?;
            }
            Step::Accessibility { reduce_motion, reduce_flash } => {
                let now = self.runtime.accessibility();
                self.runtime.set_accessibility(Accessibility {
                    reduce_motion: reduce_motion.unwrap_or(now.reduce_motion),
                    reduce_flash: reduce_flash.unwrap_or(now.reduce_flash),
                });
            }
            Step::Timeline { name, operation, screen } => self.direct(name, *operation, screen)?,
            Step::Expect(all) => all.iter().try_for_each(|each| each.check(&mut self.runtime, &self.witness))?,
            // These are played where time can pass.
            Step::Wait { .. } | Step::Settle(_) | Step::Point(..) | Step::Reload => {}
            Step::Snapshot(_) | Step::Measure(_) => {}
        }
        Ok(())
    }

    /// An id in a lone document, as benchmarks use, is one look-up.
    fn element(&mut self, target: &str) -> Result<ElementId> {
        match self.subject {
            Subject::Document(document) if let Ok(element) = self.runtime.element(document, target) => Ok(element),
            _ => find(&mut self.runtime, target),
        }
    }

    pub fn input(&mut self, input: Input) {
        self.runtime.input(input, self.runtime.presentation_time() + self.paused);
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.size = size;
        Ok(self.runtime.set_size(Vec2::from(size.map(|side| side as f32)))?)
    }

    fn direct(&mut self, timeline: &str, operation: StackOperation, screen: &str) -> Result<()> {
        let (Subject::Project(prototype), ui) = (&self.subject, &mut self.runtime) else {
            return Err(String::from(r#"timelines need a footlight.json, or "standIn": true"#).into());
        };
        let directed = shown(ui).into_iter().find(|&document| ui.screen_stack(document).is_ok());
        let document = match screen {
            "" => directed.ok_or(String::from("no document that shows has a motion file"))?,
            screen => with_screen(ui, screen)?,
        };
        let cues = prototype.cues(document);
        match operation {
            StackOperation::Push if screen.is_empty() => {
                ui.play_transition(document, timeline, "", "", operation, cues)
            }
            StackOperation::Push => ui.push_screen(document, screen, timeline, cues),
            StackOperation::Replace => ui.replace_screen(document, screen, timeline, cues),
            StackOperation::Modal => ui.show_modal(document, screen, timeline, cues),
            StackOperation::Pop if ui.has_modal(document) => ui.close_modal(document, timeline, cues),
            StackOperation::Pop => ui.pop_screen(document, timeline, cues),
        }?;
        Ok(())
    }

    /// What is under way and will end, if anything is.
    pub fn unrest(&self, counts_delays: bool) -> Option<String> {
        let is_delayed =
            counts_delays && matches!(&self.subject, Subject::Project(prototype) if prototype.is_waiting());
        self.runtime.movement().map(|movement| movement.to_string()).or(is_delayed.then(|| "a flow's wait".into()))
    }

    async fn settle(&mut self, &Settle { frames, awaits_delays, must_end }: &Settle) -> Result<()> {
        for frame in 0..=frames {
            self.frame(if frame == 0 { 0.0 } else { FRAME }).await?;
            // What has just ended may have moved something under the pointer, or set off a flow.
            if self.unrest(awaits_delays).is_none() {
                self.frame(0.0).await?;
            }
            if self.unrest(awaits_delays).is_none() {
                break;
            }
        }
        let unrest = self.unrest(awaits_delays).filter(|_| must_end);
        unrest.map_or(Ok(()), |what| Err(format!("{what} still goes on after {frames} frames").into()))
    }

    pub async fn write_json(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(|error| error.to_string())? + "\n";
        Ok(self.host.write(&self.scenario.file_name(name, "json"), json.into_bytes()).await?)
    }

    /// Runs a frame, with every file that it needs. Returns whether the picture changed.
    pub async fn frame(&mut self, delta: f64) -> Result<bool> {
        self.runtime.begin_frame(FrameTime::Fixed(delta));
        let mut changed = self.runtime.complete_frame();
        while self.supply_files().await? {
            self.runtime.begin_frame(FrameTime::Fixed(0.0));
            changed |= self.runtime.complete_frame();
        }
        Ok(changed)
    }

    async fn update(&mut self) -> Result<()> {
        if let Subject::Project(prototype) = self.subject.clone() {
            // A prototype takes its turn as a frame begins.
            self.frame(0.0).await?;
            self.witness.hear(&prototype);
        }
        self.runtime.update();
        while self.supply_files().await? {
            self.runtime.update();
        }
        Ok(())
    }

    pub async fn wait_for(&mut self, status: &dyn Fn(&Runtime) -> Poll<footlight::Result<()>>) -> Result<()> {
        while self.supply_files().await? {}
        match status(&self.runtime) {
            Poll::Ready(result) => Ok(result?),
            Poll::Pending => Err(String::from("a load did not finish, though all its files were supplied").into()),
        }
    }

    /// Returns whether any file was wanted.
    async fn supply_files(&mut self) -> Result<bool> {
        let wanted = self.runtime.take_wanted();
        for &path in &wanted {
            let content = match self.files.get(&path) {
                Some(content) => content.clone(),
                None => {
                    let content = self.host.read(path).await;
                    self.files.insert(path, content.clone());
                    content
                }
            };
            self.runtime.supply(path.as_str(), content)?;
        }
        Ok(!wanted.is_empty())
    }
}
