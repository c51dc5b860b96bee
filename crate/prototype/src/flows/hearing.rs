//! Finds the flows that something triggers.

use footlight::{Cue, Diagnostic, DocumentId, ElementId, Event, Key, Runtime};

use super::run::{Context, Run};
use super::text::{evaluate, is_true};
use super::{Flow, Statement, Trigger, is_document};
use crate::session::{Happening, Session};

/// The events that each element gets for itself, so that one from inside it is not its own.
const OWN_EVENTS: [&str; 8] =
    ["focus", "blur", "mouseover", "mouseout", "dragover", "dragout", "animationend", "transitionend"];
/// Where a key belongs to the control.
const TYPING: &str = "textarea, input:not([type]), input[type=text], input[type=password]";
const OPEN_LIST: &str = "select:checked";

/// Something that may trigger flows.
pub(crate) enum Occasion {
    Event(Event),
    Call(Statement, Event),
    Cue(DocumentId, Cue),
    /// A document has come to the top, or else the screen of it with this name.
    Enter(DocumentId, Option<String>),
}

impl Flow {
    /// Whether events of this type could trigger it.
    pub fn hears(&self, kind: &str) -> bool {
        match &self.trigger {
            Trigger::Event(own, _) => own == kind,
            Trigger::Key(_) => kind == "keydown",
            _ => false,
        }
    }
}

impl Session {
    /// Starts a run for each flow that is triggered, and says whether a key was.
    pub(crate) fn hear(&mut self, ui: &mut Runtime, occasion: &Occasion) -> bool {
        let (settings, mut is_taken) = (self.settings.clone(), false);
        for (index, flow) in settings.flows.iter().enumerate() {
            let is_exclusive = matches!(flow.trigger, Trigger::Call(_) | Trigger::Key(_));
            if !(is_exclusive && is_taken)
                && let Some(context) = self.context(ui, &flow.trigger, occasion)
                && self.allows(ui, flow, &context)
            {
                is_taken |= is_exclusive;
                self.runs.push(Run::new(settings.clone(), index, context));
            }
        }
        match occasion {
            Occasion::Call(call, event) => {
                self.log(Happening::Call {
                    text: call.to_string(),
                    location: ui.written_at(event.current),
                    handled: is_taken,
                });
            }
            Occasion::Cue(_, cue) if cue.action == "sound" => self.play_sound(ui, &cue.name),
            _ => {}
        }
        is_taken && matches!(occasion, Occasion::Event(_))
    }

    /// What a flow's actions would act on, if `occasion` is its trigger.
    fn context(&self, ui: &Runtime, trigger: &Trigger, occasion: &Occasion) -> Option<Context> {
        match (trigger, occasion) {
            (Trigger::Event(kind, selector), Occasion::Event(event)) if kind == event.kind => {
                let reach = if OWN_EVENTS.contains(&event.kind) { 1 } else { usize::MAX };
                let fits =
                    |&element: &ElementId| selector.as_ref().is_none_or(|each| ui.matches(element, each) == Ok(true));
                Some(Context::of_event(event, lineage(ui, event.target).take(reach).find(fits)?))
            }
            (Trigger::Key(key), Occasion::Event(event)) if event.kind == "keydown" && !event.repeat => {
                let within =
                    |selector| lineage(ui, event.target).any(|element| ui.matches(element, selector) == Ok(true));
                let is_free =
                    || !within(OPEN_LIST) && (matches!(key, Key::Escape | Key::Function(_)) || !within(TYPING));
                let is_heard =
                    is_same_key(*key, event.key?) && ui.is_input_locked(event.document) != Ok(true) && is_free();
                is_heard.then(|| Context::of_event(event, event.target))
            }
            (Trigger::Call(pattern), Occasion::Call(call, event)) => {
                Some(Context { arguments: pattern.capture(call)?, ..Context::of_event(event, event.current) })
            }
            (Trigger::Cue(name), Occasion::Cue(document, cue)) if cue.action != "sound" && cue.name == *name => {
                Some(Context::of_document(*document))
            }
            (Trigger::Enter(place), Occasion::Enter(document, screen)) => {
                let fits = screen.as_ref().map_or_else(|| self.is_named(*document, place), |screen| screen == place);
                fits.then(|| Context::of_document(*document))
            }
            _ => None,
        }
    }

    fn allows(&self, ui: &mut Runtime, flow: &Flow, context: &Context) -> bool {
        if !flow.within.is_empty() && !flow.within.iter().any(|place| self.is_on_top(ui, place, context.document)) {
            return false;
        }
        let Some(condition) = &flow.condition else { return true };
        let value = evaluate(ui, condition, &|name| context.variable(ui, name));
        let report =
            |cause| ui.report(Diagnostic::warning("flow-failed", flow.location, format!("its \"if\" failed: {cause}")));
        value.map_err(report).is_ok_and(|value| is_true(&value))
    }

    /// Whether a screen or document is the top of the stack, or of `own` where that shows beside the stack.
    pub(super) fn is_on_top(&self, ui: &Runtime, place: &str, own: DocumentId) -> bool {
        let mut tops = self.stage.top().into_iter().chain(Some(own).filter(|&own| self.stage.is_beside(own)));
        tops.any(|top| if is_document(place) { self.is_named(top, place) } else { ui.top_screen(top) == Some(place) })
    }

    fn is_named(&self, document: DocumentId, written: &str) -> bool {
        self.settings.base().resolve(written).is_ok_and(|path| self.stage.find(path) == Some(document))
    }
}

fn lineage(ui: &Runtime, element: ElementId) -> impl Iterator<Item = ElementId> {
    std::iter::successors(Some(element), |&element| ui.parent(element).ok()?)
}

fn is_same_key(one: Key, other: Key) -> bool {
    match (one, other) {
        (Key::Character(one), Key::Character(other)) => one.eq_ignore_ascii_case(&other),
        _ => one == other,
    }
}
