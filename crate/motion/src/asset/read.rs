//! The rules of the UiMotion format, one function for each kind of object.

use std::collections::BTreeMap;
use std::rc::Rc;

use footlight_project::strict::{Format, Node, Object, Result};
use footlight_project::{Diagnostic, Location, ProjectPath, decode_text};

use super::{Action, Edit, Interrupt, Motion, Timeline, Track};
use crate::render_transition::Segment;
use crate::{Accessibility, Effect};

const FORMAT: Format = Format { code: "invalid-motion", max_depth: Motion::MAX_DEPTH, max_values: Motion::MAX_VALUES };

const INTERRUPTS: [(&str, Interrupt); 4] = [
    ("cancel", Interrupt::Cancel),
    ("replace", Interrupt::Replace),
    ("reverse", Interrupt::Reverse),
    ("safe_complete", Interrupt::SafeComplete),
];

const EFFECTS: [(&str, Effect); 3] = [
    ("diagonal_sticker_wipe", Effect::DiagonalStickerWipe),
    ("star_petal_reveal", Effect::StarPetalReveal),
    ("halftone_dot_reveal", Effect::HalftoneDotReveal),
];

pub(super) fn motion(file: ProjectPath, bytes: &[u8]) -> Result<Motion> {
    if bytes.len() > Motion::MAX_BYTES {
        return Err(Diagnostic::error("invalid-motion", Location::of_file(file), "the file is larger than 1 MiB"));
    }
    let text = decode_text(bytes);
    let root = Node::root(FORMAT, file, &text)?.object()?.only(&["format", "version", "budgets", "timelines"])?;
    root.required("format")?.keyword(&["UiMotion"])?;
    root.required("version")?.number(1.0..=1.0)?;
    let max_tracks = root.get("budgets").map_or(Ok(Motion::MAX_TRACKS), track_budget)?;
    let listed = root.required("timelines")?;
    let mut timelines = BTreeMap::new();
    for (name, node) in listed.object()?.fields {
        let node = node.labelled(format!("timeline {name:?}"));
        if name.is_empty() {
            return Err(node.error("must have a name"));
        }
        timelines.insert(name.clone(), Rc::new(timeline(name, &node, max_tracks)?));
    }
    if timelines.is_empty() { Err(listed.error("must hold at least one timeline")) } else { Ok(Motion { timelines }) }
}

fn track_budget(node: &Node) -> Result<usize> {
    let budgets = node.object()?.only(&["maxActiveTimelines", "maxTracksPerTimeline"])?;
    if let Some(active) = budgets.get("maxActiveTimelines") {
        active.number(1.0..=1.0)?;
    }
    let Some(tracks) = budgets.get("maxTracksPerTimeline") else { return Ok(Motion::MAX_TRACKS) };
    let budget = tracks.number(1.0..=Motion::MAX_TRACKS as f64)?;
    if budget.fract() == 0.0 { Ok(budget as usize) } else { Err(tracks.error("must be a whole number")) }
}

fn timeline(name: String, node: &Node, max_tracks: usize) -> Result<Timeline> {
    let fields = node.object()?.only(&["duration", "interrupt", "unlockMarker", "tracks", "renderTransitions"])?;
    let duration = fields.required("duration")?.number(0.0..=Motion::MAX_DURATION)?;
    let interrupt = fields.get("interrupt").map_or(Ok(Interrupt::Replace), |node| node.one_of(&INTERRUPTS))?;
    let unlock_marker = fields.get("unlockMarker").map_or(Ok("complete".into()), Node::name)?;
    let mut tracks = Vec::new();
    for (index, node) in list(&fields, "tracks", max_tracks)? {
        tracks.push(track(index, &node.labelled(format!("timeline {name:?}, track {index}")), duration)?);
    }
    // Adding 0 turns -0 into 0, which would otherwise sort first.
    tracks.sort_by(|a, b| (a.at + 0.0).total_cmp(&(b.at + 0.0)));
    let mut segments = Vec::new();
    for (index, node) in list(&fields, "renderTransitions", Motion::MAX_RENDER_TRANSITIONS)? {
        let node = node.labelled(format!("timeline {name:?}, render transition {index}"));
        segments.push(segment(&node, segments.last(), duration)?);
    }
    let unlock_location = fields.get("unlockMarker").map(Node::location);
    Ok(Timeline { name, duration, interrupt, unlock_marker, unlock_location, tracks, segments })
}

/// The numbered items of an optional array.
fn list<'a>(fields: &Object<'a>, name: &str, limit: usize) -> Result<Vec<(usize, Node<'a>)>> {
    let Some(node) = fields.get(name) else { return Ok(Vec::new()) };
    match node.items()? {
        items if items.len() > limit => Err(node.error(format_args!("has {}; the limit is {limit}", items.len()))),
        items => Ok(items.into_iter().enumerate().collect()),
    }
}

fn track(index: usize, node: &Node, duration: f64) -> Result<Track> {
    let fields = node.object()?;
    let kind = fields.required("action")?.keyword(&["class", "display", "marker", "sound", "event"])?;
    let own: &[_] = match kind {
        "class" => &["target", "name", "enabled"],
        "display" => &["target", "value"],
        _ => &["name"],
    };
    let fields = fields.only(&[&["at", "action"], own, &["reduceMotion", "reduceFlash"]].concat())?;
    let at = fields.required("at")?.number(0.0..=duration)?;
    let action = match kind {
        "class" => {
            let enabled = fields.get("enabled").map_or(Ok(true), Node::flag)?;
            edit(&fields, Edit::Class { name: class_name(fields.required("name")?)?, enabled })?
        }
        "display" => {
            let value = fields.required("value")?.keyword(&["none", "block", "flex"])?;
            edit(&fields, Edit::Display(Some(value.into())))?
        }
        action => Action::Cue { action, name: fields.required("name")?.name()? },
    };
    let skips = |setting| fields.get(setting).map_or(Ok(false), |node| node.one_of(&[("skip", true)]));
    let skipped_under = Accessibility { reduce_motion: skips("reduceMotion")?, reduce_flash: skips("reduceFlash")? };
    Ok(Track { index, location: node.location(), at, action, skipped_under })
}

fn class_name(node: &Node) -> Result<String> {
    let name = node.name()?;
    if name.contains(char::is_whitespace) { Err(node.error("must be one class, without spaces")) } else { Ok(name) }
}

fn edit(fields: &Object, edit: Edit) -> Result<Action> {
    Ok(Action::Edit { target: fields.required("target")?.name()?, edit })
}

fn segment(node: &Node, previous: Option<&Segment>, duration: f64) -> Result<Segment> {
    let fields = node.object()?.only(&["start", "end", "from", "to", "effect"])?;
    let number = |name, max| fields.required(name)?.number(0.0..=max);
    let (start, end) = (number("start", duration)?, number("end", duration)?);
    if previous.is_some_and(|previous| start < previous.end) {
        return Err(fields.required("start")?.error("must not be before the end of the render transition before it"));
    }
    if end <= start {
        return Err(fields.required("end")?.error("must be after the start"));
    }
    let effect = fields.required("effect")?.one_of(&EFFECTS)?;
    Ok(Segment { start, end, from: number("from", 1.0)?, to: number("to", 1.0)?, effect })
}
