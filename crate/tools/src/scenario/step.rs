//! A scenario's steps, and how each is read.

use footlight::project::did_you_mean;
use footlight::{Button, Key, Modifiers, StackOperation, Vec2};
use serde_json::Value;

use super::expect::Expectation;
use super::fields::{Fields, Result, require};
use super::format::SIDE;

const MAX_FRAMES: u32 = 1_000_000;
/// How long a step waits, unless it says otherwise: ten seconds.
pub(super) const PATIENCE_FRAMES: u32 = 600;
const ACTIONS: &str = "wait settle move down up click hover wheel touch key type class style text rml scroll resize \
    model language accessibility timeline reload expect snapshot measure";

#[derive(Debug)]
pub(super) enum Step {
    Wait {
        frames: u32,
    },
    Settle(Settle),
    Move(Vec2),
    Down(Button),
    Up(Button),
    Point(Option<Place>, Gesture),
    Key(Key, Modifiers),
    Type {
        value: String,
    },
    Class {
        target: String,
        name: String,
        enabled: bool,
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
        offset: Vec2,
    },
    Resize([u32; 2]),
    Model {
        model: String,
        pointer: String,
        value: Value,
    },
    Language {
        name: String,
    },
    Accessibility {
        reduce_motion: Option<bool>,
        reduce_flash: Option<bool>,
    },
    /// With no screen, a push changes no stack.
    Timeline {
        name: String,
        operation: StackOperation,
        screen: String,
    },
    Reload,
    Expect(Vec<Expectation>),
    Snapshot(Shot),
    Measure(Measure),
}

#[derive(Debug)]
pub(super) struct Settle {
    pub frames: u32,
    /// Whether it also waits for the `wait` actions of flows.
    pub awaits_delays: bool,
    /// Whether it fails if `frames` are not enough.
    pub must_end: bool,
}

#[derive(Debug)]
pub(super) enum Place {
    Target(String),
    Point(Vec2),
}

#[derive(Debug)]
pub(super) enum Gesture {
    Hover,
    Click { button: Button, count: u32, modifiers: Modifiers },
    Wheel(Vec2),
    Touch { finger: u32, phase: TouchPhase },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TouchPhase {
    Tap,
    Start,
    Move,
    End,
    Cancel,
}

#[derive(Debug)]
pub(super) struct Shot {
    pub name: String,
    /// The picture's size over the viewport's.
    pub scale: f32,
    pub picture: bool,
    pub boxes: bool,
}

#[derive(Debug)]
pub(super) struct Measure {
    pub name: String,
    pub warmup: u32,
    pub frames: u32,
    pub cycle: Vec<Vec<Step>>,
}

impl Step {
    pub fn read(json: &Value) -> Result<Self> {
        let fields = &mut Fields::of(json, "a step")?;
        let step = match fields.required::<String>("action")?.as_str() {
            "wait" => Self::Wait { frames: fields.within("frames", 0..=MAX_FRAMES, None)? },
            "settle" => Self::Settle(Settle {
                frames: fields.within("frames", 0..=MAX_FRAMES, Some(PATIENCE_FRAMES))?,
                awaits_delays: fields.or("delays", true)?,
                must_end: true,
            }),
            "move" => Self::Move(Vec2::new(fields.required("x")?, fields.required("y")?).trunc()),
            "down" => Self::Down(button(fields)?),
            "up" => Self::Up(button(fields)?),
            "click" => {
                let (button, count) = (button(fields)?, fields.within("count", 1..=3, Some(1))?);
                pointing(Gesture::Click { button, count, modifiers: modifiers(fields)? }, fields)?
            }
            "hover" => pointing(Gesture::Hover, fields)?,
            "wheel" => {
                pointing(Gesture::Wheel(Vec2::new(fields.or("deltaX", 0.0)?, fields.or("deltaY", 0.0)?)), fields)?
            }
            "touch" => {
                pointing(Gesture::Touch { finger: fields.or("finger", 0)?, phase: touch_phase(fields)? }, fields)?
            }
            "key" => Self::Key(key(&fields.required::<String>("key")?)?, modifiers(fields)?),
            "type" => Self::Type { value: fields.required("value")? },
            "class" => Self::Class {
                target: fields.required("target")?,
                name: fields.required("name")?,
                enabled: fields.or("enabled", true)?,
            },
            "style" => Self::Style {
                target: fields.required("target")?,
                name: fields.required("name")?,
                value: fields.required("value")?,
            },
            "text" => Self::Text { target: fields.required("target")?, value: fields.required("value")? },
            "rml" => Self::Rml { target: fields.required("target")?, value: fields.required("value")? },
            "scroll" => Self::Scroll {
                target: fields.required("target")?,
                offset: Vec2::new(fields.or("x", 0.0)?, fields.or("y", 0.0)?),
            },
            "resize" => Self::Resize([fields.within("width", SIDE, None)?, fields.within("height", SIDE, None)?]),
            "model" => Self::Model {
                model: fields.required("model")?,
                pointer: fields.required("pointer")?,
                value: fields.required("value")?,
            },
            "language" => Self::Language { name: fields.required("name")? },
            "accessibility" => Self::Accessibility {
                reduce_motion: fields.optional("reduceMotion")?,
                reduce_flash: fields.optional("reduceFlash")?,
            },
            "timeline" => timeline(fields)?,
            "reload" => Self::Reload,
            "expect" => Self::Expect(Expectation::read_all(fields)?),
            "snapshot" => Self::Snapshot(shot(fields)?),
            "measure" => Self::Measure(measure(fields)?),
            other => return Err(format!("unknown action `{other}`{}", did_you_mean(other, ACTIONS.split(' ')))),
        };
        fields.finish().map(|()| step)
    }

    /// The name under which this step writes files.
    pub fn output(&self) -> Option<&str> {
        match self {
            Self::Snapshot(Shot { name, .. }) | Self::Measure(Measure { name, .. }) => Some(name),
            _ => None,
        }
    }
}

fn button(fields: &mut Fields) -> Result<Button> {
    Ok(Button::from_index(fields.within("button", 0..=2, Some(0))? as u8))
}

fn key(name: &str) -> Result<Key> {
    Some(Key::from_name(name)).filter(|&key| key != Key::Unidentified).ok_or(format!("unknown key {name:?}"))
}

fn modifiers(fields: &mut Fields) -> Result<Modifiers> {
    let mut held = Modifiers::empty();
    held.set(Modifiers::SHIFT, fields.or("shift", false)?);
    held.set(Modifiers::CONTROL, fields.or("ctrl", false)?);
    Ok(held)
}

fn touch_phase(fields: &mut Fields) -> Result<TouchPhase> {
    match fields.optional::<String>("phase")?.as_deref() {
        None | Some("tap") => Ok(TouchPhase::Tap),
        Some("start") => Ok(TouchPhase::Start),
        Some("move") => Ok(TouchPhase::Move),
        Some("end") => Ok(TouchPhase::End),
        Some("cancel") => Ok(TouchPhase::Cancel),
        Some(_) => Err("`phase` must be tap, start, move, end or cancel".into()),
    }
}

fn pointing(gesture: Gesture, fields: &mut Fields) -> Result<Step> {
    let may_stay =
        matches!(gesture, Gesture::Wheel(_) | Gesture::Touch { phase: TouchPhase::End | TouchPhase::Cancel, .. });
    let place = match (fields.optional("target")?, fields.optional("x")?, fields.optional("y")?) {
        (Some(target), None, None) => Some(Place::Target(target)),
        (None, Some(x), Some(y)) => Some(Place::Point(Vec2::new(x, y).trunc())),
        (None, None, None) if may_stay => None,
        _ => return fields.finish().and(Err("give either `target`, or `x` and `y`".into())),
    };
    Ok(Step::Point(place, gesture))
}

fn timeline(fields: &mut Fields) -> Result<Step> {
    let mut changes = Vec::from_iter(fields.or("pop", false)?.then(|| (StackOperation::Pop, String::new())));
    let entries =
        [("push", StackOperation::Push), ("replace", StackOperation::Replace), ("modal", StackOperation::Modal)];
    for (field, operation) in entries {
        changes.extend(fields.optional(field)?.map(|screen| (operation, screen)));
    }
    require(changes.len() <= 1, "give at most one of `push`, `replace`, `modal` and `pop`")?;
    let (operation, screen) = changes.pop().unwrap_or((StackOperation::Push, String::new()));
    Ok(Step::Timeline { name: fields.required("name")?, operation, screen })
}

fn shot(fields: &mut Fields) -> Result<Shot> {
    let (scale, picture, boxes) = (fields.or("scale", 1.0)?, fields.or("picture", true)?, fields.or("boxes", true)?);
    require(scale > 0.0 && scale <= 1.0, "`scale` must be above 0 and at most 1")?;
    require(picture || boxes, "a snapshot needs its `picture` or its `boxes`")?;
    Ok(Shot { name: fields.required("name")?, scale, picture, boxes })
}

fn measure(fields: &mut Fields) -> Result<Measure> {
    let read_step = |json: &Value| {
        let is_allowed = !matches!(json["action"].as_str(), Some("snapshot" | "measure" | "expect"));
        require(is_allowed, "a `cycle` can't hold a snapshot, a measure or an expect").and_then(|()| Step::read(json))
    };
    let read_steps =
        |json: &Value| json.as_array().ok_or("`cycle` must be a list of lists")?.iter().map(read_step).collect();
    let cycle: Vec<_> = fields.required::<Vec<Value>>("cycle")?.iter().map(read_steps).collect::<Result<_>>()?;
    require(!cycle.is_empty(), "`cycle` needs at least one list of steps, which may be empty")?;
    Ok(Measure {
        name: fields.required("name")?,
        warmup: fields.within("warmup", 0..=MAX_FRAMES, Some(5))?,
        frames: fields.within("frames", 1..=MAX_FRAMES, None)?,
        cycle,
    })
}
