//! The UiScenario format. Everything that can be checked without playing is checked on reading.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use footlight::project::decode_text;
use footlight::{Key, ProjectPath};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::ScenarioError;

const SIDE: RangeInclusive<u32> = 1..=16_384;
const MAX_FRAMES: u32 = 1_000_000;

/// A scenario that has been read and checked.
#[derive(Debug)]
pub struct Scenario {
    pub(super) name: String,
    pub(super) script: Script,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Script {
    format: String,
    version: u32,
    root: Option<String>,
    pub document: String,
    pub target: Option<footlight::Target>,
    pub fonts: Option<Vec<Font>>,
    pub viewport: [u32; 2],
    pub dp_ratio: Option<f32>,
    #[serde(default)]
    pub models: BTreeMap<String, Map<String, Value>>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = r#"a font is a path, or {"path": ..., "fallback": true}"#)]
pub(super) enum Font {
    Path(String),
    Described {
        path: String,
        #[serde(default)]
        fallback: bool,
    },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Step {
    Wait {
        frames: u32,
    },
    Move {
        x: f32,
        y: f32,
    },
    Down {
        #[serde(default)]
        button: u8,
    },
    Up {
        #[serde(default)]
        button: u8,
    },
    Key {
        key: String,
        #[serde(default)]
        shift: bool,
        #[serde(default)]
        ctrl: bool,
    },
    Type {
        value: String,
    },
    Class {
        target: String,
        name: String,
        enabled: Option<bool>,
    },
    Style {
        target: String,
        name: String,
        value: String,
    },
    Text {
        target: String,
        value: String,
    },
    Rml {
        target: String,
        value: String,
    },
    Scroll {
        target: String,
        #[serde(default)]
        x: f32,
        #[serde(default)]
        y: f32,
    },
    Resize {
        width: u32,
        height: u32,
    },
    Model {
        model: String,
        pointer: String,
        value: Value,
    },
    Reload {},
    Snapshot {
        name: String,
    },
    Measure(Measure),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Measure {
    pub name: String,
    #[serde(default = "default_warmup")]
    pub warmup: u32,
    pub frames: u32,
    pub cycle: Vec<Vec<Step>>,
}

fn default_warmup() -> u32 {
    5
}

impl Scenario {
    /// Reads the scenario file at `path`, whose file name up to the first dot starts the name of every output.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, ScenarioError> {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let name = file_name.split('.').next().unwrap_or(file_name);
        require(!name.is_empty(), "the file's name must not start with a dot")?;
        let script: Script = serde_json::from_str(&decode_text(bytes)).map_err(|error| error.to_string())?;
        script.check()?;
        Ok(Self { name: name.into(), script })
    }

    /// What the names of its outputs start with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The project's root, relative to the folder of the scenario file.
    pub fn root(&self) -> &str {
        self.script.root.as_deref().unwrap_or(".")
    }
}

impl Script {
    fn check(&self) -> Result<(), String> {
        require(self.format == "UiScenario", r#"`format` must be "UiScenario""#)?;
        require(self.version == 1, "`version` must be 1")?;
        check_size(self.viewport)?;
        require(self.dp_ratio.is_none_or(|ratio| ratio > 0.0 && ratio.is_finite()), "`dpRatio` must be above 0")?;
        let mut outputs = BTreeSet::new();
        for (index, step) in self.steps.iter().enumerate() {
            step.check().map_err(|cause| at_step(index, cause))?;
            if let Some(name) = step.output().filter(|name| !outputs.insert(name.to_lowercase())) {
                return Err(at_step(index, format!("an earlier step has the name {name:?} too")));
            }
        }
        Ok(())
    }
}

impl Step {
    /// The name under which this step writes files.
    fn output(&self) -> Option<&str> {
        match self {
            Self::Snapshot { name } | Self::Measure(Measure { name, .. }) => Some(name),
            _ => None,
        }
    }

    fn check(&self) -> Result<(), String> {
        if let Some(name) = self.output() {
            let plain = !name.contains(['/', '\\']) && ProjectPath::new(&format!("scenario.{name}.json")).is_ok();
            require(plain && !name.is_empty(), &format!("{name:?} can't be part of a file name"))?;
        }
        match self {
            Self::Wait { frames } => check_frames("frames", *frames, 0),
            Self::Down { button } | Self::Up { button } => require(*button <= 2, "`button` must be 0, 1 or 2"),
            Self::Key { key, .. } => require(Key::from_name(key) != Key::Unidentified, &format!("unknown key {key:?}")),
            Self::Resize { width, height } => check_size([*width, *height]),
            Self::Measure(measure) => measure.check(),
            _ => Ok(()),
        }
    }
}

impl Measure {
    fn check(&self) -> Result<(), String> {
        check_frames("warmup", self.warmup, 0)?;
        check_frames("frames", self.frames, 1)?;
        require(!self.cycle.is_empty(), "`cycle` needs at least one list of steps, which may be empty")?;
        self.cycle.iter().flatten().try_for_each(|step| {
            require(step.output().is_none(), "a `cycle` can't hold a snapshot or a measure")?;
            step.check()
        })
    }
}

/// Steps are numbered from 1.
pub(super) fn at_step(index: usize, cause: impl std::fmt::Display) -> String {
    format!("step {}: {cause}", index + 1)
}

fn check_size(size: [u32; 2]) -> Result<(), String> {
    let fits = size.iter().all(|side| SIDE.contains(side));
    require(fits, &format!("a viewport's sides must be from {} to {}", SIDE.start(), SIDE.end()))
}

fn check_frames(field: &str, frames: u32, least: u32) -> Result<(), String> {
    require((least..=MAX_FRAMES).contains(&frames), &format!("`{field}` must be from {least} to {MAX_FRAMES}"))
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}
