//! Work that may call handlers, kept as data so that it can stop at each call and go on afterwards.
//!
//! No Rust stack frame holds a borrow while a handler runs, which is why a handler may use the whole API. A call sets
//! the queue aside; whatever the handler asks for fills a fresh one, and is done before the old one is taken up again.

use std::collections::VecDeque;

use footlight_project::Location;

use super::dispatch::Dispatch;
use super::handler::Handler;
use crate::documents::Step;
use crate::interaction::Routing;
use crate::{Argument, DocumentId, Error, HostCall, HostHandler, Result, Runtime};

/// How deep handlers may nest by raising events of their own. A call past it is reported and not made.
pub const MAX_HANDLER_DEPTH: usize = 32;

pub(crate) enum Task {
    /// Delivers what the input router made of an event.
    Route(Box<Routing>),
    /// Carries an event along its path.
    Dispatch(Box<Dispatch>),
    /// Lets a document's director run until its next cue.
    Direct(DocumentId),
    /// A call that had to wait, at the depth where it came up, because its closure was running.
    Call(Handler, Box<Argument>, usize),
    /// A step of a document's life that waits for the events raised before it.
    Lifecycle(Step),
}

/// A handler that has been called and the work that waits for it.
struct Suspension {
    handler: Handler,
    depth: usize,
    /// Who is told how the call went: a task that was stopped for it.
    caller: Option<Task>,
    waiting: VecDeque<Task>,
    outcome: Option<Result<()>>,
}

#[derive(Default)]
pub(crate) struct Agenda {
    queue: VecDeque<Task>,
    /// How many tasks the running one has added.
    added: usize,
    /// Innermost last.
    suspensions: Vec<Suspension>,
    for_host: Option<HostCall>,
    /// Run in order once no handler is running and the queue is empty.
    deferred: VecDeque<Step>,
    /// The last event's memory, for the next. A smooth scroll raises one in every frame.
    pub(crate) spent: Option<Box<Dispatch>>,
}

impl Agenda {
    /// Adds a task. Those that a running task adds come next, in their order, before any that were waiting.
    pub fn push(&mut self, task: Task) {
        self.queue.insert(self.added.min(self.queue.len()), task);
        self.added += 1;
    }

    /// Adds a call that no task waits for.
    pub fn push_call(&mut self, handler: Handler, argument: Argument) {
        self.push(Task::Call(handler, Box::new(argument), self.depth() + 1));
    }

    pub fn defer(&mut self, step: Step) {
        self.deferred.push_back(step);
    }

    /// What called the innermost handler.
    pub fn caller(&mut self) -> Option<&mut Task> {
        self.suspensions.last_mut()?.caller.as_mut()
    }

    /// The route that waits for the event which has just ended.
    pub fn take_next_routing(&mut self) -> Option<Box<Routing>> {
        let task = self.queue.pop_front_if(|task| matches!(task, Task::Route(_)));
        if let Some(Task::Route(routing)) = task { Some(routing) } else { None }
    }

    pub fn is_in_handler(&self) -> bool {
        !self.suspensions.is_empty()
    }

    /// Whether `step` waits for its turn.
    pub fn has_deferred(&self, step: Step) -> bool {
        self.deferred.contains(&step)
    }

    fn depth(&self) -> usize {
        self.suspensions.last().map_or(0, |innermost| innermost.depth)
    }
}

impl Runtime {
    /// The next call that the host must make, and then answer with [`resume`](Self::resume).
    ///
    /// Closures run inside the method that raised their event. A [`HostHandler`] cannot, so the work stops there, and a
    /// host that uses them asks this after every method until it gives `None`. The loop nests: inside a handler it gives
    /// only the calls that the handler itself caused.
    pub fn next_call(&mut self) -> Option<HostCall> {
        self.run();
        self.agenda.for_host.take()
    }

    /// Answers the innermost [`next_call`](Self::next_call). An `Err` holds what the handler threw.
    pub fn resume(&mut self, result: Result<(), String>) {
        let unanswered = |each: &&mut Suspension| each.outcome.is_none() && matches!(each.handler, Handler::Host(_));
        if let Some(suspension) = self.agenda.suspensions.iter_mut().rfind(unanswered) {
            suspension.outcome = Some(result.map_err(Error::Handler));
        }
        self.run();
    }

    /// The host's handlers that will never be called again, so that it can free them.
    pub fn take_released_handlers(&mut self) -> Vec<HostHandler> {
        self.released.take()
    }

    /// Works until there is nothing left for the current handler, or the host has a call to make.
    pub(crate) fn run(&mut self) {
        while self.agenda.for_host.is_none() {
            self.agenda.added = 0;
            if let Some(task) = self.agenda.queue.pop_front() {
                self.step(task);
            } else if let Some(finished) = self.agenda.suspensions.pop_if(|innermost| innermost.outcome.is_some()) {
                self.agenda.queue = finished.waiting;
                self.continue_after(finished.caller, finished.outcome.unwrap_or(Ok(())));
            } else if self.agenda.is_in_handler() {
                return;
            } else if let Some(step) = self.agenda.deferred.pop_front() {
                self.step_lifecycle(step);
            } else {
                return;
            }
        }
    }

    fn step(&mut self, task: Task) {
        match task {
            Task::Route(routing) => self.step_route(routing),
            Task::Dispatch(dispatch) => self.step_dispatch(dispatch),
            Task::Direct(document) => self.step_director(document),
            Task::Call(handler, argument, depth) => self.call_at(depth, handler, *argument, None),
            Task::Lifecycle(step) => self.step_lifecycle(step),
        }
    }

    /// Calls `handler`, and then goes on with `caller`.
    pub(crate) fn call(&mut self, handler: Handler, argument: Argument, caller: Task) {
        self.call_at(self.agenda.depth() + 1, handler, argument, Some(caller));
    }

    fn call_at(&mut self, depth: usize, handler: Handler, argument: Argument, caller: Option<Task>) {
        if depth > MAX_HANDLER_DEPTH {
            return self.continue_after(caller, Err(Error::HandlersTooDeep));
        }
        // A `FnMut` cannot be entered twice, so it hears of what it caused as soon as it returns.
        if let Some(running) = self.agenda.suspensions.iter_mut().find(|each| each.is_running_closure(&handler)) {
            let earlier_calls = running.waiting.iter().take_while(|task| matches!(task, Task::Call(..))).count();
            running.waiting.insert(earlier_calls, Task::Call(handler, Box::new(argument), depth));
            return self.continue_after(caller, Ok(()));
        }
        let waiting = std::mem::take(&mut self.agenda.queue);
        self.agenda.added = 0;
        let index = self.agenda.suspensions.len();
        self.agenda.suspensions.push(Suspension { handler: handler.clone(), depth, caller, waiting, outcome: None });
        match handler {
            Handler::Host(lease) => self.agenda.for_host = Some(HostCall { handler: lease.handler, argument }),
            Handler::Closure(closure) => {
                let outcome = closure.borrow_mut()(self, &argument);
                if let Some(suspension) = self.agenda.suspensions.get_mut(index) {
                    suspension.outcome = Some(outcome);
                }
            }
        }
    }

    fn continue_after(&mut self, caller: Option<Task>, outcome: Result<()>) {
        if let Some(Task::Direct(document)) = caller {
            self.answer_cue(document, outcome);
        } else if let Err(error) = outcome {
            let location = match &caller {
                Some(Task::Dispatch(dispatch)) => self.view.location(dispatch.target()),
                _ => Location::default(),
            };
            self.view.diagnostics.error("handler-failed", location, format!("a handler failed: {error}"));
        }
        if let Some(caller) = caller {
            let postponed = self.agenda.queue.iter().take_while(|task| matches!(task, Task::Call(..))).count();
            self.agenda.queue.insert(postponed, caller);
        }
    }
}

impl Suspension {
    fn is_running_closure(&self, handler: &Handler) -> bool {
        self.outcome.is_none()
            && matches!((&self.handler, handler), (Handler::Closure(own), Handler::Closure(other)) if std::rc::Rc::ptr_eq(own, other))
    }
}
