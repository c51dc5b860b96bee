//! Who listens, and the API that registers them. Listeners are called in the order in which they were added.

use footlight_dom::{Dom, NodeId};
use footlight_project::Atom;
use rustc_hash::FxHashMap;

use super::handler::Handler;
use crate::{ElementId, Event, HostHandler, InlineHandler, ListenerId, Result, Runtime, UiEvent, WorldEvent};

/// What a listener hears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    UiEvent,
    UiEventEx,
    Inline,
    World,
    Fallback,
    Element(NodeId),
    ModelChange(Atom),
    /// With the names of the model and the callback.
    ModelCall(Atom, Atom),
}

pub(super) struct Listener {
    pub id: ListenerId,
    /// The type of event, for a listener on an element.
    pub kind: Atom,
    pub capture: bool,
}

#[derive(Default)]
pub(crate) struct Listeners {
    last_id: u32,
    by_topic: FxHashMap<Topic, Vec<Listener>>,
    handlers: FxHashMap<ListenerId, (Topic, Handler)>,
}

impl Listeners {
    fn add(&mut self, topic: Topic, kind: Atom, capture: bool, handler: Handler) -> ListenerId {
        self.last_id += 1;
        let id = ListenerId(self.last_id);
        self.by_topic.entry(topic).or_default().push(Listener { id, kind, capture });
        self.handlers.insert(id, (topic, handler));
        id
    }

    pub fn add_global(&mut self, topic: Topic, handler: Handler) -> ListenerId {
        self.add(topic, Atom::EMPTY, false, handler)
    }

    fn remove(&mut self, id: ListenerId) {
        if let Some(listeners) = self.handlers.remove(&id).and_then(|(topic, _)| self.by_topic.get_mut(&topic)) {
            listeners.retain(|listener| listener.id != id);
        }
    }

    /// Drops the listeners of elements that were removed.
    pub fn sweep(&mut self, dom: &Dom) {
        let is_orphan = |topic: &Topic| matches!(*topic, Topic::Element(node) if dom.get(node).is_none());
        for listener in self.by_topic.extract_if(|topic, _| is_orphan(topic)).flat_map(|(_, listeners)| listeners) {
            self.handlers.remove(&listener.id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.handlers.is_empty()
    }

    pub(super) fn of(&self, topic: Topic) -> &[Listener] {
        self.by_topic.get(&topic).map_or(&[], Vec::as_slice)
    }

    /// Whether an element has a listener of its own for this type of event.
    pub fn hears(&self, element: NodeId, kind: Atom) -> bool {
        self.of(Topic::Element(element)).iter().any(|listener| listener.kind == kind)
    }

    /// Those who listen at the world's objects, or else at the fallback.
    pub fn below_documents(&self, at_object: bool) -> Vec<ListenerId> {
        self.of(if at_object { Topic::World } else { Topic::Fallback }).iter().map(|listener| listener.id).collect()
    }

    pub fn handlers_of(&self, topic: Topic) -> impl Iterator<Item = Handler> {
        self.of(topic).iter().filter_map(|listener| self.handler(listener.id))
    }

    /// The listener's handler, unless it has been removed.
    pub fn handler(&self, id: ListenerId) -> Option<Handler> {
        self.handlers.get(&id).map(|(_, handler)| handler.clone())
    }
}

/// Listening for events.
///
/// A handler may call anything. One that returns `Err` is reported as a diagnostic, and the event goes on. A closure
/// that causes an event to which it listens itself hears of it as soon as it returns.
impl Runtime {
    /// Hears every event of every document that no listener stopped, as the control that it happened to.
    pub fn on_ui_event(&mut self, handler: impl FnMut(&mut Self, &UiEvent) -> Result<()> + 'static) -> ListenerId {
        self.listeners.add_global(Topic::UiEvent, Handler::closure(handler))
    }

    /// Hears every event of every document that no listener stopped, with its exact target and its parameters.
    pub fn on_ui_event_ex(&mut self, handler: impl FnMut(&mut Self, &Event) -> Result<()> + 'static) -> ListenerId {
        self.listeners.add_global(Topic::UiEventEx, Handler::closure(handler))
    }

    /// Gets the text of each `on...` or `on...capture` attribute when its event comes.
    pub fn on_inline_handler(
        &mut self,
        handler: impl FnMut(&mut Self, &InlineHandler) -> Result<()> + 'static,
    ) -> ListenerId {
        self.listeners.add_global(Topic::Inline, Handler::closure(handler))
    }

    /// Hears events of one type at `element`: on their way down if `capture` is set, else on their way up.
    pub fn add_listener(
        &mut self,
        element: ElementId,
        kind: &str,
        capture: bool,
        handler: impl FnMut(&mut Self, &Event) -> Result<()> + 'static,
    ) -> Result<ListenerId> {
        self.listen(element, kind, capture, Handler::closure(handler))
    }

    /// Hears input at the [world](Self::set_world)'s objects: at the one that was hit, and then at each parent, until it
    /// is consumed with [`stop_propagation`](Self::stop_propagation).
    pub fn on_world_event(
        &mut self,
        handler: impl FnMut(&mut Self, &WorldEvent) -> Result<()> + 'static,
    ) -> ListenerId {
        self.listeners.add_global(Topic::World, Handler::closure(handler))
    }

    /// Hears what nothing else handled: a pointer that hit no element and that no object consumed, and any key left over.
    pub fn on_fallback_event(
        &mut self,
        handler: impl FnMut(&mut Self, &WorldEvent) -> Result<()> + 'static,
    ) -> ListenerId {
        self.listeners.add_global(Topic::Fallback, Handler::closure(handler))
    }

    /// [`on_world_event`](Self::on_world_event) for a function that the host keeps.
    pub fn on_world_event_host(&mut self, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::World, self.released.lease(handler))
    }

    /// [`on_fallback_event`](Self::on_fallback_event) for a function that the host keeps.
    pub fn on_fallback_event_host(&mut self, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::Fallback, self.released.lease(handler))
    }

    /// [`on_ui_event`](Self::on_ui_event) for a function that the host keeps.
    pub fn on_ui_event_host(&mut self, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::UiEvent, self.released.lease(handler))
    }

    /// [`on_ui_event_ex`](Self::on_ui_event_ex) for a function that the host keeps.
    pub fn on_ui_event_ex_host(&mut self, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::UiEventEx, self.released.lease(handler))
    }

    /// [`on_inline_handler`](Self::on_inline_handler) for a function that the host keeps.
    pub fn on_inline_handler_host(&mut self, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::Inline, self.released.lease(handler))
    }

    /// [`add_listener`](Self::add_listener) for a function that the host keeps.
    pub fn add_listener_host(
        &mut self,
        element: ElementId,
        kind: &str,
        capture: bool,
        handler: HostHandler,
    ) -> Result<ListenerId> {
        self.listen(element, kind, capture, self.released.lease(handler))
    }

    /// Removes a listener of any kind, at once: it misses even the rest of the event under way.
    pub fn remove_listener(&mut self, listener: ListenerId) {
        if let Some(&(Topic::Element(element), _)) = self.listeners.handlers.get(&listener) {
            self.view.dom.note_edit(element);
        }
        self.listeners.remove(listener);
    }

    fn listen(&mut self, element: ElementId, kind: &str, capture: bool, handler: Handler) -> Result<ListenerId> {
        let topic = Topic::Element(self.node(element)?);
        self.view.dom.note_edit(element.0);
        Ok(self.listeners.add(topic, Atom::new(kind), capture, handler))
    }
}
