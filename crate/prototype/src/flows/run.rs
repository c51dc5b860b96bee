//! A flow under way, and when its next action is due.

use std::rc::Rc;

use footlight::{Diagnostic, DocumentId, ElementId, Event, Runtime, Value};

use super::text::{argument, fill_in, typed};
use super::{Trigger, Verb};
use crate::Settings;
use crate::session::Session;

/// What triggered a run: the things that its variables and actions refer to.
pub(super) struct Context {
    pub document: DocumentId,
    /// The element that the trigger matched.
    pub element: Option<ElementId>,
    pub dragged: Option<ElementId>,
    pub arguments: Vec<Value>,
    pub value: Option<String>,
    pub checked: Option<bool>,
}

impl Context {
    pub fn of_document(document: DocumentId) -> Self {
        Self { document, element: None, dragged: None, arguments: Vec::new(), value: None, checked: None }
    }

    pub fn of_event(event: &Event, element: ElementId) -> Self {
        let (dragged, value, checked) = (event.drag_element, event.value.clone(), event.checked);
        Self { element: Some(element), dragged, value, checked, ..Self::of_document(event.document) }
    }

    pub fn variable(&self, ui: &Runtime, name: &str) -> Option<Value> {
        let attribute = |element: Option<ElementId>, name| ui.attribute(element?, name).ok()?.map(|text| typed(&text));
        match (name, name.strip_prefix("drag.")) {
            (_, Some(name)) => attribute(self.dragged, name),
            ("value", _) if let Some(value) = &self.value => Some(typed(value)),
            ("checked", _) => Some(self.checked.unwrap_or_else(|| attribute(self.element, name).is_some()).into()),
            _ => argument(&self.arguments, name).or_else(|| attribute(self.element, name)),
        }
    }
}

/// What keeps a run from its next action.
#[derive(Clone, Copy)]
pub(super) enum Hold {
    Nothing,
    /// These seconds, from the first frame after this time: the clock stands still while the host sleeps.
    Seconds(f64, f64),
    Until(f64),
}

pub(crate) struct Run {
    /// Those that it started under, which a change of the file does not disturb.
    settings: Rc<Settings>,
    flow: usize,
    next: usize,
    pub(super) context: Context,
    pub(super) hold: Hold,
    /// The document in which it has started a timeline.
    pub(super) directed: Option<DocumentId>,
}

impl Run {
    pub(super) fn new(settings: Rc<Settings>, flow: usize, context: Context) -> Self {
        Self { settings, flow, next: 0, context, hold: Hold::Nothing, directed: None }
    }

    pub fn repeats(&self) -> bool {
        self.settings.flows[self.flow].actions.iter().any(|action| action.verb == Verb::Repeat)
    }

    /// The presentation time at which it needs a frame.
    pub fn alarm(&self) -> Option<f64> {
        match self.hold {
            Hold::Nothing => None,
            Hold::Seconds(_, time) | Hold::Until(time) => Some(time),
        }
    }
}

/// The verbs that start a timeline, which would interrupt the run's own.
const DIRECTING: [Verb; 5] = [Verb::Push, Verb::Replace, Verb::Modal, Verb::Pop, Verb::Play];

impl Session {
    /// Does the next action of the oldest run that has one due, and says whether there was any.
    pub(crate) fn step_flows(&mut self, ui: &mut Runtime) -> bool {
        // An action may be about what the one before it is still loading.
        if self.stage.is_loading() {
            return false;
        }
        let Some(index) = self.runs.iter_mut().position(|run| is_due(ui, run)) else { return false };
        let mut run = self.runs.remove(index);
        let settings = run.settings.clone();
        let flow = &settings.flows[run.flow];
        let has_waited = matches!(std::mem::replace(&mut run.hold, Hold::Nothing), Hold::Until(_));
        let has_left = |place| has_waited && !self.is_on_top(ui, place, run.context.document);
        let Some(action) = flow.actions.get(run.next) else { return true };
        if matches!(&flow.trigger, Trigger::Enter(place) if has_left(place)) {
            return true;
        }
        run.next = if action.verb == Verb::Repeat { 0 } else { run.next + 1 };
        let values = action.values.iter().map(|value| fill_in(ui, value, &|name| run.context.variable(ui, name)));
        let values = values.collect::<Result<Vec<_>, _>>().map_err(footlight::Error::from);
        match values.and_then(|values| self.act(ui, &mut run, action, &values)) {
            Ok(()) => self.runs.insert(index.min(self.runs.len()), run),
            Err(cause) => {
                ui.report(Diagnostic::warning("flow-failed", action.location, format!("the flow stopped: {cause}")))
            }
        }
        true
    }
}

fn is_due(ui: &Runtime, run: &mut Run) -> bool {
    let now = ui.presentation_time();
    if let Hold::Seconds(seconds, asked) = run.hold
        && now > asked
    {
        run.hold = Hold::Until(now + seconds);
    }
    let next = run.settings.flows[run.flow].actions.get(run.next);
    let would_interrupt = next.is_some_and(|action| DIRECTING.contains(&action.verb))
        && run.directed.is_some_and(|document| ui.is_transitioning(document) == Ok(true));
    !would_interrupt && !matches!(run.hold, Hold::Seconds(..)) && run.alarm().is_none_or(|time| time <= now)
}
