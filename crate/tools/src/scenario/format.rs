//! The UiScenario format. Everything that can be checked without playing is checked on reading.

use std::ops::RangeInclusive;

use footlight::project::{Diagnostics, Target, check_content, check_text, decode_text};
use footlight::{Diagnostic, ProjectPath};
use footlight_prototype::Font;
use serde_json::{Map, Value};

use super::ScenarioError;
use super::fields::{Field, Fields, Result, require};
use super::step::{Settle, Shot, Step};

pub(super) const SIDE: RangeInclusive<u32> = 1..=16_384;
/// How long a document that is captured alone may take to come to rest.
const ENTRANCE_FRAMES: u32 = 300;

/// A scenario that has been read and checked.
#[derive(Debug, Default)]
pub struct Scenario {
    pub(super) name: String,
    root: Option<String>,
    pub(super) viewport: [u32; 2],
    pub(super) start: Start,
    pub(super) steps: Vec<Step>,
    /// The action of each step, as written.
    actions: Vec<String>,
}

/// What holds at time 0. In a project, all that is given here is laid over its settings.
#[derive(Clone, Debug, Default)]
pub(super) struct Start {
    pub document: Option<String>,
    pub stands_in: Option<bool>,
    pub target: Option<Target>,
    pub fonts: Option<Vec<Font>>,
    pub dp_ratio: Option<f32>,
    pub language: Option<String>,
    pub set: Option<String>,
    pub themes: Vec<String>,
    pub models: Vec<(String, Map<String, Value>)>,
}

impl Scenario {
    /// Reads the scenario file at `path`, whose file name up to the first dot starts the name of every output.
    pub fn parse(path: &str, bytes: &[u8]) -> std::result::Result<Self, ScenarioError> {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let name = file_name.split('.').next().unwrap_or(file_name);
        require(!name.is_empty(), "the file's name must not start with a dot")?;
        check_content(ProjectPath::NONE, bytes).map_err(|cause| cause.to_string())?;
        check_text(ProjectPath::NONE, bytes, &mut Diagnostics::default()).map_err(|fault| fault.message)?;
        let text = decode_text(bytes);
        let json = text.parse().map_err(|error| {
            let fault = Diagnostic::of_json("", ProjectPath::NONE, &text, &error);
            format!("line {}: {}", fault.location.line, fault.message)
        })?;
        Ok(Self::read(name, &json)?)
    }

    /// One picture, `NAME.png`, of a document as the previewer shows it once it has come to rest.
    pub fn of_document(name: &str, document: &str, viewport: [u32; 2]) -> std::result::Result<Self, ScenarioError> {
        let settle = Settle { frames: ENTRANCE_FRAMES, awaits_delays: false, must_end: false };
        let shot = Shot { name: String::new(), scale: 1.0, picture: true, boxes: false };
        Ok(Self {
            name: name.into(),
            viewport: check_size(viewport)?,
            start: Start { document: Some(document.into()), stands_in: Some(true), ..Start::default() },
            steps: vec![Step::Settle(settle), Step::Snapshot(shot)],
            actions: vec!["settle".into(), "snapshot".into()],
            root: None,
        })
    }

    /// What the names of its outputs start with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The project's root, relative to the folder of the scenario file. With none given it is the nearest folder at or
    /// above that one which has a `footlight.json`, or else that one.
    pub fn root(&self) -> Option<&str> {
        self.root.as_deref()
    }

    /// The names of the files that its snapshots write: those that a test compares with goldens.
    pub fn snapshot_files(&self) -> Vec<String> {
        let mut files = Vec::new();
        for step in &self.steps {
            if let Step::Snapshot(shot) = step {
                files.extend(shot.picture.then(|| self.file_name(&shot.name, "png")));
                files.extend(shot.boxes.then(|| self.file_name(&shot.name, "json")));
            }
        }
        files
    }

    pub(super) fn file_name(&self, output: &str, extension: &str) -> String {
        format!("{}{}{output}.{extension}", self.name, if output.is_empty() { "" } else { "." })
    }

    /// Steps are numbered from 1.
    pub(super) fn at_step(&self, index: usize, cause: &str) -> String {
        let action = self.actions.get(index).filter(|action| !action.is_empty()).map(|action| format!(" ({action})"));
        format!("step {}{}: {cause}", index + 1, action.unwrap_or_default())
    }

    fn read(name: &str, json: &Value) -> Result<Self> {
        let mut fields = Fields::of(json, "a scenario")?;
        require(fields.or("format", Value::Null)? == "UiScenario", r#"`format` must be "UiScenario""#)?;
        require(fields.or("version", Value::Null)?.as_f64() == Some(1.0), "`version` must be 1")?;
        let (root, start) = (fields.optional("root")?, Start::read(&mut fields)?);
        let (viewport, steps) = (fields.required::<Vec<Value>>("viewport"), fields.required::<Vec<Value>>("steps"));
        fields.finish()?;
        let viewport = match &viewport?[..] {
            [width, height] => check_size([width, height].map(|side| u32::from_json(side).unwrap_or_default()))?,
            _ => return Err("`viewport` must be [width, height]".into()),
        };
        let mut scenario = Self { name: name.into(), root, viewport, start, ..Self::default() };
        for (index, json) in steps?.iter().enumerate() {
            scenario.actions.push(json["action"].as_str().unwrap_or_default().into());
            let step = Step::read(json).and_then(|step| scenario.check_output(&step).map(|()| step));
            scenario.steps.push(step.map_err(|cause| scenario.at_step(index, &cause))?);
        }
        Ok(scenario)
    }

    fn check_output(&self, step: &Step) -> Result<()> {
        let Some(name) = step.output() else { return Ok(()) };
        let is_plain = !name.contains(['/', '\\']) && ProjectPath::new(&self.file_name(name, "json")).is_ok();
        require(is_plain && !name.is_empty(), &format!("{name:?} can't be part of a file name"))?;
        let is_taken = self.steps.iter().filter_map(Step::output).any(|old| old.to_lowercase() == name.to_lowercase());
        require(!is_taken, &format!("an earlier step has the name {name:?} too"))
    }
}

impl Start {
    fn read(fields: &mut Fields) -> Result<Self> {
        let dp_ratio = fields.optional::<f32>("dpRatio")?;
        require(dp_ratio.is_none_or(|ratio| ratio > 0.0), "`dpRatio` must be above 0")?;
        let (target, fonts) = (fields.optional::<String>("target")?, fields.optional::<Vec<Value>>("fonts")?);
        let model = |(name, data)| match data {
            Value::Object(variables) => Ok((name, variables)),
            _ => Err(format!("the model `{name}` must be an object")),
        };
        Ok(Self {
            document: fields.optional("document")?,
            stands_in: fields.optional("standIn")?,
            target: target.map(|name| name.parse::<Target>().map_err(|cause| cause.to_string())).transpose()?,
            fonts: fonts.map(|fonts| fonts.iter().map(read_font).collect()).transpose()?,
            dp_ratio,
            language: fields.optional("language")?,
            set: fields.optional("set")?,
            themes: fields.or("themes", Vec::new())?,
            models: fields.or("models", Map::new())?.into_iter().map(model).collect::<Result<_>>()?,
        })
    }
}

fn read_font(json: &Value) -> Result<Font> {
    let described = || {
        let mut fields = Fields::of(json, "it")?;
        let font = (fields.required("path")?, fields.or("fallback", false)?);
        fields.finish().map(|()| font)
    };
    let (path, fallback): (String, bool) = String::from_json(json)
        .map_or_else(described, |path| Ok((path, false)))
        .map_err(|cause| format!(r#"a font is a path, or {{"path": ..., "fallback": true}}: {cause}"#))?;
    Ok(Font { file: ProjectPath::new(&path).map_err(|cause| cause.to_string())?, fallback })
}

fn check_size(size: [u32; 2]) -> Result<[u32; 2]> {
    let fits = size.iter().all(|side| SIDE.contains(side));
    require(fits, &format!("a viewport's sides must be from {} to {}", SIDE.start(), SIDE.end())).map(|()| size)
}
