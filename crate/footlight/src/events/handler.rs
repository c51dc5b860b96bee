//! Handlers, whichever language they are in: a Rust closure, or a number by which a host knows a function of its own.

use std::cell::RefCell;
use std::rc::Rc;

use crate::{Cue, Event, InlineHandler, ModelCall, ModelChange, Result, Runtime, UiEvent, WorldEvent};

/// A function that the host keeps and calls for the runtime: see [`Runtime::next_call`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HostHandler(pub u32);

/// A call that the host is to make.
#[derive(Clone, Debug)]
pub struct HostCall {
    /// Which of its functions.
    pub handler: HostHandler,
    /// What to pass.
    pub argument: Argument,
}

/// What a handler is called with.
#[derive(Clone, Debug)]
pub enum Argument {
    /// For [`Runtime::add_listener`] and [`Runtime::on_ui_event_ex`].
    Event(Event),
    /// For [`Runtime::on_ui_event`].
    UiEvent(UiEvent),
    /// For [`Runtime::on_inline_handler`].
    Inline(InlineHandler),
    /// For a transition's [`Callback`](crate::Callback).
    Cue(Cue),
    /// For [`Runtime::on_model_change`].
    ModelChange(ModelChange),
    /// For [`Runtime::on_model_call`].
    ModelCall(ModelCall),
    /// For [`Runtime::on_world_event`] and [`Runtime::on_fallback_event`].
    World(WorldEvent),
}

/// One of the types that an [`Argument`] may hold.
pub(crate) trait FromArgument {
    fn pick(argument: &Argument) -> Option<&Self>;
}

macro_rules! from_argument {
    ($($variant:ident($kind:ty)),*) => {$(
        impl FromArgument for $kind {
            fn pick(argument: &Argument) -> Option<&Self> {
                if let Argument::$variant(value) = argument { Some(value) } else { None }
            }
        }
    )*};
}

from_argument!(Event(Event), UiEvent(UiEvent), Inline(InlineHandler), Cue(Cue), World(WorldEvent));
from_argument!(ModelChange(ModelChange), ModelCall(ModelCall));

pub(crate) type Closure = RefCell<dyn FnMut(&mut Runtime, &Argument) -> Result<()>>;

#[derive(Clone)]
pub(crate) enum Handler {
    Closure(Rc<Closure>),
    Host(Rc<Lease>),
}

impl Handler {
    pub fn closure<A: FromArgument>(mut call: impl FnMut(&mut Runtime, &A) -> Result<()> + 'static) -> Self {
        Self::Closure(Rc::new(RefCell::new(move |runtime: &mut Runtime, argument: &Argument| {
            A::pick(argument).map_or(Ok(()), |argument| call(runtime, argument))
        })))
    }
}

/// The host's handlers that the runtime has let go of.
#[derive(Clone, Default)]
pub(crate) struct Released(Rc<RefCell<Vec<HostHandler>>>);

impl Released {
    /// A handler that is listed here once its last copy is dropped.
    pub fn lease(&self, handler: HostHandler) -> Handler {
        Handler::Host(Rc::new(Lease { handler, released: self.clone() }))
    }

    pub fn take(&self) -> Vec<HostHandler> {
        self.0.take()
    }
}

pub(crate) struct Lease {
    pub handler: HostHandler,
    released: Released,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.released.0.borrow_mut().push(self.handler);
    }
}
