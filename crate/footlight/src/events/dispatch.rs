//! One event's way: down from the body to its target, back up, and out to those who listen to everything.
//!
//! The calls are listed when the event sets out, so a handler that changes the tree does not change the way.

use footlight_dom::{Dom, Node, NodeId};
use footlight_project::Atom;

use super::listeners::{Listeners, Topic};
use super::{Argument, Details, Event, InlineHandler, Phase, Task, UiEvent};
use crate::interaction::{Routing, is_control};
use crate::{ElementId, ListenerId, Runtime};

fn bubbles(kind: Atom) -> bool {
    !matches!(kind, Atom::FOCUS | Atom::BLUR | Atom::LOAD | Atom::UNLOAD | Atom::SHOW | Atom::HIDE | Atom::RESIZE)
}

/// As in RmlUi, news of what has already happened can't be stopped.
fn is_interruptible(kind: Atom) -> bool {
    bubbles(kind) && !matches!(kind, Atom::SCROLL | Atom::CHANGE | Atom::TABCHANGE) && !is_from_animation(kind)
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
    /// The input that raised the event, which goes on when it is over.
    routing: Option<Routing>,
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
    listener: ListenerId,
    place: Place,
    form: Form,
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

    fn argument(&self, dom: &Dom, call: Call) -> Argument {
        let (current, phase) = match call.place {
            Place::Element(current, phase) => (current, phase),
            Place::Outside(body) => (body, if body == self.target() { Phase::Target } else { Phase::Bubble }),
        };
        let event =
            || Event { current: ElementId(current), current_id: id_of(dom, current), phase, ..self.event.clone() };
        match call.form {
            Form::Event => Argument::Event(event()),
            Form::Inline(code) => Argument::Inline(InlineHandler { code, event: event() }),
            Form::UiEvent(id) => Argument::UiEvent(UiEvent {
                document: self.event.document,
                element_id: id.as_str().into(),
                kind: self.event.kind,
            }),
        }
    }
}

fn id_of(dom: &Dom, node: NodeId) -> String {
    dom.get(node).map_or("", |node| node.id().as_str()).into()
}

/// Every call that an event of this type at `target` is to make, in order.
fn list_calls(dom: &Dom, listeners: &Listeners, target: NodeId, kind: Atom) -> Vec<Call> {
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
        let names = attributes.iter().filter(|&&(capture, _)| hears(capture)).filter_map(|&(_, name)| name);
        for code in names.filter_map(|name| dom.get(node)?.attribute(name)) {
            calls.extend(inline.iter().map(|each| Call {
                listener: each.id,
                place,
                form: Form::Inline(code.to_string()),
            }));
        }
        let own = listeners.of(Topic::Element(node)).iter().filter(|each| each.kind == kind && hears(each.capture));
        calls.extend(own.map(|each| Call { listener: each.id, place, form: Form::Event }));
    }

    let place = Place::Outside(path.last().copied().unwrap_or(target));
    if let Some(id) = reported_id(dom, target, kind) {
        let simple = listeners.of(Topic::UiEvent).iter();
        calls.extend(simple.map(|each| Call { listener: each.id, place, form: Form::UiEvent(id) }));
    }
    calls.extend(listeners.of(Topic::UiEventEx).iter().map(|each| Call {
        listener: each.id,
        place,
        form: Form::Event,
    }));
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
    /// Keeps the event from other elements and from its default action, and counts its input as consumed.
    pub fn stop_propagation(&mut self) {
        if let Some(dispatch) = self.agenda.current_dispatch() {
            dispatch.stop(Flow::Stopping);
        }
    }

    /// As [`stop_propagation`](Self::stop_propagation), and keeps it from this element's other listeners too.
    pub fn stop_immediate_propagation(&mut self) {
        if let Some(dispatch) = self.agenda.current_dispatch() {
            dispatch.stop(Flow::Stopped);
        }
    }

    /// Lets the event go on but keeps it from its default action, and counts its input as consumed.
    pub fn prevent_default(&mut self) {
        if let Some(dispatch) = self.agenda.current_dispatch() {
            dispatch.default_prevented = true;
        }
    }

    /// Queues an event, to be dispatched by the next `run`.
    pub(crate) fn raise(&mut self, target: NodeId, kind: Atom, details: Details) {
        if let Some(dispatch) = self.prepare(target, kind, details) {
            self.agenda.push(Task::Dispatch(dispatch));
        }
    }

    /// Dispatches an event that comes from input, and then lets `routing` go on.
    pub(crate) fn raise_for(&mut self, routing: Routing, target: NodeId, kind: Atom, details: Details) {
        match self.prepare(target, kind, details) {
            Some(mut dispatch) => {
                dispatch.routing = Some(routing);
                self.agenda.push_first(Task::Dispatch(dispatch));
            }
            None => self.finish_delivery(routing, false),
        }
    }

    /// Gives nothing for an event that nobody would hear.
    fn prepare(&self, target: NodeId, kind: Atom, details: Details) -> Option<Box<Dispatch>> {
        if self.listeners.is_empty() || self.is_locked_out(target, kind) {
            return None;
        }
        let dom = &self.view.dom;
        let document = self.documents.owner(dom, target)?.id;
        let calls = Some(list_calls(dom, &self.listeners, target, kind)).filter(|calls| !calls.is_empty())?;
        let event = Event {
            document,
            kind: kind.as_str(),
            target: ElementId(target),
            current: ElementId(target),
            target_id: id_of(dom, target),
            current_id: String::new(),
            phase: Phase::Target,
            details,
        };
        let calls = calls.into_iter();
        Some(Box::new(Dispatch {
            kind,
            event,
            calls,
            place: None,
            flow: Flow::Going,
            default_prevented: false,
            routing: None,
        }))
    }

    pub(super) fn step_dispatch(&mut self, mut dispatch: Box<Dispatch>) {
        while let Some(call) = dispatch.next_call() {
            if let Some(handler) = self.listeners.handler(call.listener) {
                let argument = dispatch.argument(&self.view.dom, call);
                return self.call(handler, argument, Task::Dispatch(dispatch));
            }
        }
        if let Some(routing) = dispatch.routing.take() {
            self.finish_delivery(routing, dispatch.flow != Flow::Going || dispatch.default_prevented);
        }
    }
}
