//! Data models: the host's calls, and the ways in which documents answer.
//!
//! A change only marks views as stale. They are evaluated before the next styling, so a run of changes is seen whole.

mod parameters;

use footlight_bind::Action;
use footlight_project::Atom;

use crate::events::{Handler, Task, Topic};
use crate::{Argument, Event, HostHandler, ListenerId, Result, Runtime, Value};

/// A value that a document has changed in a model, by an assignment or through a control.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelChange {
    /// The model's name.
    pub model: &'static str,
    /// Where in the model, as an address such as `bag[2].name`.
    pub path: String,
    /// The new value.
    pub value: Value,
}

/// A call such as `buy(item.id)` in a `data-event-` attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelCall {
    /// The callback's name.
    pub name: &'static str,
    /// The values of its arguments.
    pub arguments: Vec<Value>,
    /// The event, at the element that has the attribute.
    pub event: Event,
}

/// Data models.
///
/// A path is an address as in markup (`bag[2].name`), a JSON Pointer (`/bag/2/name`), or empty for the whole model.
/// Elements follow a change at the next frame, [`update`](Self::update), or read of a style or box.
impl Runtime {
    /// Adds a model for `data-model="name"`. `data` is an object, whose members are the variables.
    pub fn create_model(&mut self, name: &str, data: Value) -> Result<()> {
        Ok(self.view.bindings.models.create(name, data)?)
    }

    /// The value at a path.
    pub fn model_value(&self, model: &str, path: &str) -> Result<&Value> {
        Ok(self.view.bindings.models.get(model, path)?)
    }

    /// Replaces the value at a path, adds a member to an object, or at the index `-` appends to an array.
    pub fn set_model_value(&mut self, model: &str, path: &str, value: Value) -> Result<()> {
        Ok(self.view.bindings.models.set(model, path, value)?)
    }

    /// Takes out the value at a path. Later items of an array move up; with an empty path the model itself goes.
    pub fn remove_model_value(&mut self, model: &str, path: &str) -> Result<Value> {
        Ok(self.view.bindings.models.remove(model, path)?)
    }

    /// Hears each value that a document changes in a model. The host's own changes are not reported.
    pub fn on_model_change(
        &mut self,
        model: &str,
        handler: impl FnMut(&mut Self, &ModelChange) -> Result<()> + 'static,
    ) -> ListenerId {
        self.listeners.add_global(Topic::ModelChange(Atom::new(model)), Handler::closure(handler))
    }

    /// Gives a model the event callback `name`. Of several with one name, the latest is called.
    pub fn on_model_call(
        &mut self,
        model: &str,
        name: &str,
        handler: impl FnMut(&mut Self, &ModelCall) -> Result<()> + 'static,
    ) -> ListenerId {
        self.listeners.add_global(Topic::ModelCall(Atom::new(model), Atom::new(name)), Handler::closure(handler))
    }

    /// [`on_model_change`](Self::on_model_change) for a function that the host keeps.
    pub fn on_model_change_host(&mut self, model: &str, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::ModelChange(Atom::new(model)), self.released.lease(handler))
    }

    /// [`on_model_call`](Self::on_model_call) for a function that the host keeps.
    pub fn on_model_call_host(&mut self, model: &str, name: &str, handler: HostHandler) -> ListenerId {
        self.listeners.add_global(Topic::ModelCall(Atom::new(model), Atom::new(name)), self.released.lease(handler))
    }

    /// Adds a transform function for every model, or replaces one, and evaluates every view again.
    ///
    /// It is called only when its arguments may have changed, so its result should depend on nothing else.
    pub fn set_transform(&mut self, name: &str, transform: impl Fn(&[Value]) -> Result<Value, String> + 'static) {
        self.view.bindings.transforms_mut().insert(name, transform);
    }

    /// Does what a binding does for an event, lets the host hear of it, and then goes on with `dispatch`.
    pub(crate) fn perform_action(&mut self, action: &Action, event: Event, dispatch: Task) {
        if let Some((handler, call)) = self.run_to_callback(action, event) {
            return self.call(handler, Argument::ModelCall(call), dispatch);
        }
        self.announce_model_changes();
        self.agenda.push(dispatch);
    }

    fn run_to_callback(&mut self, action: &Action, event: Event) -> Option<(Handler, ModelCall)> {
        let view = &mut self.view;
        let parameter = |name: &str| parameters::of_event(&view.dom, &event, name);
        let call = view.bindings.perform(&view.dom, action, &parameter, &mut view.diagnostics)?;
        let latest = |model, name| self.listeners.handlers_of(Topic::ModelCall(model, name)).last();
        let Some(handler) = latest(call.model, call.name).or_else(|| latest(Atom::EMPTY, Atom::EMPTY)) else {
            let message = format!("the model `{}` has no event callback `{}`", call.model, call.name);
            view.diagnostics.warning("missing-callback", call.location, message);
            action.fail();
            return None;
        };
        Some((handler, ModelCall { name: call.name.as_str(), arguments: call.arguments, event }))
    }

    /// Queues the calls that tell the host what documents have changed.
    pub(crate) fn announce_model_changes(&mut self) {
        for footlight_bind::Change { model, path, value } in self.view.bindings.take_changes() {
            let change = ModelChange { model: model.as_str(), path, value };
            for handler in self.listeners.handlers_of(Topic::ModelChange(model)) {
                self.agenda.push_call(handler, Argument::ModelChange(change.clone()));
            }
        }
    }
}

/// The value that a slider or a drop-down has made of the one that it was given.
pub(crate) fn settled_value(dom: &footlight_dom::Dom, id: footlight_dom::NodeId) -> Option<Value> {
    let node = dom.get(id)?;
    let corrects = node.tag() == Atom::SELECT || parameters::is_slider(node);
    footlight_widgets::value(dom, id).ok().filter(|_| corrects).map(|value| parameters::control_value(node, &value))
}
