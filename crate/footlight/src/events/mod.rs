//! Events, from the listeners that wait for them to the handlers that are called.

mod agenda;
mod dispatch;
mod event;
mod handler;
mod listeners;

pub use agenda::MAX_HANDLER_DEPTH;
pub(crate) use agenda::{Agenda, Task};
pub use event::{Details, Event, InlineHandler, Phase, UiEvent};
pub use handler::{Argument, HostCall, HostHandler};
pub(crate) use handler::{Handler, Released};
pub(crate) use listeners::{Listeners, Topic};
