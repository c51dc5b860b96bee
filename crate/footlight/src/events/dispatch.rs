//! One event's way: down from the body to its target, back up, and out to those who listen to everything.
//!
//! The calls are listed when the event sets out, so a handler that changes the tree does not change the way.

use footlight_bind::{Action, Bindings};
use footlight_dom::{Dom, Node, NodeId};
use footlight_project::Atom;

use super::listeners::{Listeners, Topic};
use super::{Argument, Details, Event, InlineHandler, Phase, Task, UiEvent};
use crate::interaction::is_control;
use crate::{ElementId, ListenerId, Runtime};

fn bubbles(kind: Atom) -> bool {
    !matches!(kind, Atom::FOCUS | Atom::BLUR | Atom::LOAD | Atom::UNLOAD | Atom::SHOW | Atom::HIDE | Atom::RESIZE)
}

/// As in RmlUi, news of what has already happened can't be stopped.
fn is_interruptible(kind: Atom) -> bool {
    bubbles(kind)
        && !matches!(
            kind,
            Atom::SCROLL | Atom::CHANGE | Atom::TABCHANGE | Atom::DRAGSTART | Atom::DRAG | Atom::HANDLEDRAG
        )
        && !is_from_animation(kind)
}

fn is_from_animation(kind: Atom) -> bool {
    matches!(kind, Atom::ANIMATIONEND | Atom::TRANSITIONEND)
}

pub(crate) struct Dispatch {
    kind: Atom,
    /// As at its target.
    event: Event,
    calls: std::vec::IntoIter<Call>,
    /// Where the latest call was made.
    place: Option<Place>,
    flow: Flow,
    default_prevented: bool,
    /// Whether it decides if a key or wheel is consumed.
    consumes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    Going,
    /// The rest of this place's listeners are still called.
    Stopping,
    Stopped,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Element(NodeId, Phase),
    /// Past the body.
    Outside(NodeId),
}

struct Call {
    place: Place,
    callee: Callee,
}

enum Callee {
    Listener(ListenerId, Form),
    /// One statement of a data binding.
    Binding(Action),
}

/// Which argument a listener takes.
enum Form {
    Event,
    /// With the id to report.
    UiEvent(Atom),
    /// With the attribute's text.
    Inline(String),
}

impl Dispatch {
    pub fn target(&self) -> NodeId {
        self.event.target.0
    }

    fn stop(&mut self, flow: Flow) {
        if is_interruptible(self.kind) {
            self.flow = self.flow.max(flow);
        }
    }

    fn next_call(&mut self) -> Option<Call> {
        let goes_on =
            |call: &Call| self.flow == Flow::Going || self.flow == Flow::Stopping && self.place == Some(call.place);
        let call = self.calls.next().filter(goes_on)?;
        self.place = Some(call.place);
        Some(call)
    }

    fn event_at(&self, dom: &Dom, place: Place) -> Event {
        let (current, phase) = match place {
            Place::Element(current, phase) => (current, phase),
            Place::Outside(body) => (body, if body == self.target() { Phase::Target } else { Phase::Bubble }),
        };
        Event { current: ElementId(current), current_id: id_of(dom, current), phase, ..self.event.clone() }
    }

    fn argument(&self, dom: &Dom, place: Place, form: Form) -> Argument {
        match form {
            Form::Event => Argument::Event(self.event_at(dom, place)),
            Form::Inline(code) => Argument::Inline(InlineHandler { code, event: self.event_at(dom, place) }),
            Form::UiEvent(id) => Argument::UiEvent(UiEvent {
                document: self.event.document,
                element_id: id.as_str().into(),
                kind: self.event.kind,
            }),
        }
    }
}

fn id_of(dom: &Dom, node: NodeId) -> String {
    dom.get(node).map(|node| node.id()).unwrap_or_default().text().into()
}

/// Every call that an event of this type at `target` is to make, in order.
fn list_calls(dom: &Dom, listeners: &Listeners, bindings: &Bindings, target: NodeId, kind: Atom) -> Vec<Call> {
    let inline = listeners.of(Topic::Inline);
    let attribute = |suffix| (!inline.is_empty()).then(|| Atom::find(&format!("on{kind}{suffix}"))).flatten();
    let attributes = [(true, attribute("capture")), (false, attribute(""))];
    let path: Vec<_> = dom.self_and_ancestors(target).collect();
    let ancestors = || path.iter().skip(1).copied();
    let down = ancestors().rev().map(|node| (node, Phase::Capture));
    let up = ancestors().filter(|_| bubbles(kind)).map(|node| (node, Phase::Bubble));

    let mut calls = Vec::new();
    for (node, phase) in down.chain([(target, Phase::Target)]).chain(up) {
        let place = Place::Element(node, phase);
        let hears = |capture| phase == Phase::Target || capture == (phase == Phase::Capture);
        if hears(false) {
            calls.extend(
                bindings.actions(node, kind).into_iter().map(|action| Call { place, callee: Callee::Binding(action) }),
            );
        }
        let names = attributes.iter().filter(|&&(capture, _)| hears(capture)).filter_map(|&(_, name)| name);
        for code in names.filter_map(|name| dom.get(node)?.attribute(name)) {
            calls.extend(
                inline
                    .iter()
                    .map(|each| Call { place, callee: Callee::Listener(each.id, Form::Inline(code.to_string())) }),
            );
        }
        let own = listeners.of(Topic::Element(node)).iter().filter(|each| each.kind == kind && hears(each.capture));
        calls.extend(own.map(|each| Call { place, callee: Callee::Listener(each.id, Form::Event) }));
    }

    let place = Place::Outside(path.last().copied().unwrap_or(target));
    if let Some(id) = reported_id(dom, target, kind) {
        let simple = listeners.of(Topic::UiEvent).iter();
        calls.extend(simple.map(|each| Call { place, callee: Callee::Listener(each.id, Form::UiEvent(id)) }));
    }
    calls.extend(
        listeners
            .of(Topic::UiEventEx)
            .iter()
            .map(|each| Call { place, callee: Callee::Listener(each.id, Form::Event) }),
    );
    calls
}

/// The nearest control with an id, else the nearest element with one. An animation within a control is not the control's.
fn reported_id(dom: &Dom, target: NodeId, kind: Atom) -> Option<Atom> {
    let named = || {
        let nodes = dom.self_and_ancestors(target).filter_map(|id| Some((id, dom.get(id)?)));
        nodes.filter(|(_, node)| !node.id().is_empty())
    };
    let found = if is_from_animation(kind) {
        named().find(|&(id, node)| id == target || !is_control(node))
    } else {
        named().find(|(_, node)| is_control(node)).or_else(|| named().next())
    };
    found.map(|(_, node)| Node::id(node))
}

/// What a handler can do to the event that it was called for. Elsewhere these do nothing.
impl Runtime {
    /// Keeps the event from other elements or objects and from its default action, and counts its input as consumed.
    pub fn stop_propagation(&mut self) {
        self.intervene(Flow::Stopping, false);
    }

    /// As [`stop_propagation`](Self::stop_propagation), and keeps it from this element's other listeners too.
    pub fn stop_immediate_propagation(&mut self) {
        self.intervene(Flow::Stopped, false);
    }

    /// Lets an element's event go on but keeps it from its default action, and counts its input as consumed.
    pub fn prevent_default(&mut self) {
        self.intervene(Flow::Going, true);
    }

    fn intervene(&mut self, flow: Flow, prevents_default: bool) {
        match self.agenda.caller() {
            Some(Task::Dispatch(dispatch)) => {
                dispatch.stop(flow);
                dispatch.default_prevented |= prevents_default;
            }
            Some(Task::Route(routing)) => routing.route.consume(),
            _ => {}
        }
    }

    /// Queues an event, to be dispatched by the next `run`.
    pub(crate) fn raise(&mut self, target: NodeId, kind: Atom, details: Details) {
        self.queue_event(target, kind, details, false);
    }

    /// Queues an event which, if it is handled, consumes the signal of the route that is queued next.
    pub(crate) fn raise_to_consume(&mut self, target: NodeId, kind: Atom, details: Details) {
        self.queue_event(target, kind, details, true);
    }

    fn queue_event(&mut self, target: NodeId, kind: Atom, details: Details, consumes: bool) {
        let dom = &self.view.dom;
        let Some(document) =
            self.documents.owner(dom, target).filter(|_| !self.is_locked_out(target, kind) && !self.is_scrubbing())
        else {
            return;
        };
        let is_unheard = self.listeners.is_empty() && self.view.bindings.is_empty();
        let calls =
            if is_unheard { Vec::new() } else { list_calls(dom, &self.listeners, &self.view.bindings, target, kind) };
        let event = Event {
            document: document.id,
            kind: kind.as_str(),
            target: ElementId(target),
            current: ElementId(target),
            target_id: if calls.is_empty() { String::new() } else { id_of(dom, target) },
            current_id: String::new(),
            phase: Phase::Target,
            details,
        };
        let (calls, place, flow) = (calls.into_iter(), None, Flow::Going);
        let dispatch = Dispatch { kind, event, calls, place, flow, default_prevented: false, consumes };
        let boxed = match self.agenda.spent.take() {
            Some(mut spent) => {
                *spent = dispatch;
                spent
            }
            None => Box::new(dispatch),
        };
        self.agenda.push(Task::Dispatch(boxed));
    }

    pub(super) fn step_dispatch(&mut self, mut dispatch: Box<Dispatch>) {
        while let Some(Call { place, callee }) = dispatch.next_call() {
            match callee {
                Callee::Listener(listener, form) => {
                    if let Some(handler) = self.listeners.handler(listener) {
                        let argument = dispatch.argument(&self.view.dom, place, form);
                        return self.call(handler, argument, Task::Dispatch(dispatch));
                    }
                }
                Callee::Binding(action) => {
                    let event = dispatch.event_at(&self.view.dom, place);
                    return self.perform_action(&action, event, Task::Dispatch(dispatch));
                }
            }
        }
        // The default action may queue routes of its own, so the one that waits for this event is taken out first.
        let waiting = if dispatch.consumes { self.agenda.take_next_routing() } else { None };
        let handled = dispatch.flow != Flow::Going
            || dispatch.default_prevented
            || self.default_action(dispatch.target(), dispatch.kind, &dispatch.event.details);
        if let Some(mut routing) = waiting {
            if handled {
                routing.route.consume();
            }
            self.agenda.push(Task::Route(routing));
        }
        self.agenda.spent = Some(dispatch);
    }
}
