//! Playing a scenario's steps on a runtime of its own.
//!
//! Whatever files a step or a frame asks for are supplied before the next begins, so that the result never depends on
//! how fast they come.

use std::collections::HashMap;
use std::task::Poll;

use footlight::{
    Button, Diagnostic, DocumentId, FileError, FrameTime, Input, Key, Location, Modifiers, ProjectPath, Runtime, Vec2,
};
use serde::Serialize;

use super::format::{Font, Measure, Script, Step, at_step};
use super::{Host, Scenario, ScenarioError};

pub(super) type Result<T> = std::result::Result<T, ScenarioError>;

/// The seconds in a frame.
pub(super) const FRAME: f64 = 1.0 / 60.0;

impl Scenario {
    /// Plays every step and writes the outputs, or stops at the first step that fails.
    pub async fn play(&self, host: &mut impl Host) -> Result<()> {
        let mut player = Player {
            host,
            runtime: Runtime::new(),
            files: HashMap::new(),
            name: &self.name,
            size: self.script.viewport,
            pointer: Vec2::ZERO,
        };
        let result = player.play(&self.script).await;
        player.runtime.take_diagnostics().into_iter().for_each(|diagnostic| player.host.report(diagnostic));
        result
    }
}

pub(super) struct Player<'a, H> {
    pub host: &'a mut H,
    pub runtime: Runtime,
    /// What the host has read, so that a measured reload times parsing and not the network.
    files: HashMap<ProjectPath, std::result::Result<Vec<u8>, String>>,
    name: &'a str,
    pub size: [u32; 2],
    pointer: Vec2,
}

impl<H: Host> Player<'_, H> {
    async fn play(&mut self, script: &Script) -> Result<()> {
        self.runtime.set_target(script.target.unwrap_or(footlight::Target::OF_PROJECTS));
        for (name, data) in &script.models {
            self.runtime.create_model(name, data.clone().into())?;
        }
        self.resize(script.viewport)?;
        self.runtime.set_dp_ratio(script.dp_ratio.unwrap_or(1.0))?;
        // The first frame's delta is always 0, so it must not be one that a step counts on.
        self.frame(0.0).await?;
        self.load_fonts(script.fonts.as_deref()).await?;
        let document = self.runtime.load(&script.document)?;
        self.show_once_loaded(document).await?;
        for (index, step) in script.steps.iter().enumerate() {
            self.update().await?;
            let result = match step {
                Step::Snapshot { name } => self.snapshot(document, name).await,
                Step::Measure(measure) => self.measure(document, measure).await,
                step => self.act(document, step, 0).await,
            };
            result.map_err(|cause| at_step(index, cause))?;
        }
        Ok(())
    }

    async fn load_fonts(&mut self, fonts: Option<&[Font]>) -> Result<()> {
        let Some(fonts) = fonts else {
            let files = self.host.default_fonts().await?;
            return Ok(files.into_iter().try_for_each(|bytes| self.runtime.add_font(bytes, false))?);
        };
        for font in fonts {
            let load = match font {
                Font::Path(path) => self.runtime.load_font(path, false)?,
                Font::Described { path, fallback } => self.runtime.load_font(path, *fallback)?,
            };
            self.wait_for(|runtime| runtime.font_status(load)).await?;
        }
        Ok(())
    }

    async fn show_once_loaded(&mut self, document: DocumentId) -> Result<()> {
        self.wait_for(|runtime| runtime.load_status(document)).await?;
        Ok(self.runtime.show(document)?)
    }

    /// Plays a step that writes nothing. `frame` is what `{frame}` stands for.
    pub async fn act(&mut self, document: DocumentId, step: &Step, frame: u32) -> Result<()> {
        let numbered = |value: &str| value.replace("{frame}", &frame.to_string());
        let runtime = &mut self.runtime;
        match step {
            Step::Wait { frames } => {
                for _ in 0..*frames {
                    self.frame(FRAME).await?;
                }
            }
            Step::Move { x, y } => {
                self.pointer = Vec2::new(*x, *y).trunc();
                self.input(Input::mouse_move(self.pointer));
            }
            Step::Down { button } => self.input(Input::mouse_down(self.pointer, Button::from_index(*button))),
            Step::Up { button } => self.input(Input::mouse_up(self.pointer, Button::from_index(*button))),
            Step::Key { key, shift, ctrl } => self.press(key, *shift, *ctrl),
            Step::Type { value } => self.input(Input::Text(numbered(value))),
            Step::Class { target, name, enabled } => {
                runtime.set_class(runtime.element(document, target)?, name, enabled.unwrap_or(true))?;
            }
            Step::Style { target, name, value } => {
                // As in a style sheet, a bad declaration is reported and ignored.
                if let Err(error) = runtime.set_style(runtime.element(document, target)?, name, &numbered(value)) {
                    self.host.report(Diagnostic::warning("ignored-style", Location::default(), error.to_string()));
                }
            }
            Step::Text { target, value } => runtime.set_text(runtime.element(document, target)?, &numbered(value))?,
            Step::Rml { target, value } => {
                runtime.set_inner_rml(runtime.element(document, target)?, &numbered(value))?;
            }
            Step::Scroll { target, x, y } => runtime.scroll(runtime.element(document, target)?, Vec2::new(*x, *y))?,
            Step::Resize { width, height } => self.resize([*width, *height])?,
            Step::Model { model, pointer, value } => {
                let value = value.as_str().map_or_else(|| value.clone(), |text| numbered(text).into());
                runtime.set_model_value(model, pointer, value)?;
            }
            Step::Reload {} => {
                runtime.reload(document)?;
                self.show_once_loaded(document).await?;
            }
            Step::Snapshot { name } | Step::Measure(Measure { name, .. }) => {
                return Err(format!("{name:?} can't be taken inside a measure").into());
            }
        }
        Ok(())
    }

    fn input(&mut self, input: Input) {
        self.runtime.input(input, self.runtime.presentation_time());
    }

    fn press(&mut self, key: &str, shift: bool, ctrl: bool) {
        let mut modifiers = Modifiers::empty();
        modifiers.set(Modifiers::SHIFT, shift);
        modifiers.set(Modifiers::CONTROL, ctrl);
        self.input(Input::KeyDown { key: Key::from_name(key), modifiers, repeat: false });
        self.input(Input::KeyUp { key: Key::from_name(key), modifiers });
    }

    fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        self.size = size;
        Ok(self.runtime.set_size(Vec2::from(size.map(|side| side as f32)))?)
    }

    async fn snapshot(&mut self, document: DocumentId, name: &str) -> Result<()> {
        // The first frame may move something under the pointer; the second finds it.
        self.frame(0.0).await?;
        self.frame(0.0).await?;
        let boxes = self.runtime.snapshot(document)?;
        let picture = self.host.capture(self.runtime.display_list_mut(), self.size).await?;
        let png = picture.to_png().map_err(|error| error.to_string())?;
        self.host.write(&format!("{}.{name}.png", self.name), png).await?;
        self.write_json(name, &boxes).await
    }

    pub async fn write_json(&mut self, name: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(|error| error.to_string())? + "\n";
        Ok(self.host.write(&format!("{}.{name}.json", self.name), json.into_bytes()).await?)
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
        self.runtime.update();
        while self.supply_files().await? {
            self.runtime.update();
        }
        Ok(())
    }

    async fn wait_for(&mut self, status: impl Fn(&Runtime) -> Poll<footlight::Result<()>>) -> Result<()> {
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
            self.runtime.supply(path.as_str(), content.map_err(FileError::Other))?;
        }
        Ok(!wanted.is_empty())
    }
}
