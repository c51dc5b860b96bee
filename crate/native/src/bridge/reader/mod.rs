//! Connects a window to the desktop's screen readers through AccessKit. Until one asks, the runtime describes nothing.

mod mapping;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use accesskit_winit::Adapter;
use footlight::Runtime;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

enum Request {
    Start,
    Act(ActionRequest),
    Stop,
}

/// AccessKit may call from any thread. Asking for a redraw wakes the loop, whatever its type of user event.
#[derive(Clone)]
struct Relay {
    requests: Sender<Request>,
    needs_everything: Arc<AtomicBool>,
    /// Weak, since the adapter's own thread may outlast the window.
    window: Weak<Window>,
}

impl Relay {
    fn send(&self, request: Request) {
        _ = self.requests.send(request);
        self.window.upgrade().inspect(|window| window.request_redraw());
    }
}

impl ActivationHandler for Relay {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.needs_everything.store(true, Ordering::SeqCst);
        self.send(Request::Start);
        None
    }
}

impl ActionHandler for Relay {
    fn do_action(&mut self, request: ActionRequest) {
        self.send(Request::Act(request));
    }
}

impl DeactivationHandler for Relay {
    fn deactivate_accessibility(&mut self) {
        self.send(Request::Stop);
    }
}

pub(super) struct Reader {
    adapter: Adapter,
    requests: Receiver<Request>,
    is_active: bool,
    title: String,
    /// AccessKit has no tree, or has another runtime's.
    needs_everything: Arc<AtomicBool>,
}

impl Reader {
    /// `None` if the window shows already, which is too late for AccessKit.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Option<Self> {
        (window.is_visible() != Some(true)).then(|| {
            let (sender, requests) = channel();
            let needs_everything = Arc::new(AtomicBool::new(true));
            let relay =
                Relay { requests: sender, needs_everything: needs_everything.clone(), window: Arc::downgrade(window) };
            let adapter = Adapter::with_direct_handlers(event_loop, window, relay.clone(), relay.clone(), relay);
            Self { adapter, requests, is_active: false, title: String::new(), needs_everything }
        })
    }

    pub fn start_over(&mut self) {
        self.needs_everything.store(true, Ordering::SeqCst);
    }

    pub fn forward(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Does what readers have asked for, and tells them what has changed.
    pub fn exchange(&mut self, ui: &mut Runtime, window: &Window) {
        for request in self.requests.try_iter() {
            match request {
                Request::Start => self.is_active = true,
                Request::Act(request) => _ = mapping::act(ui, &request),
                Request::Stop => {
                    self.is_active = false;
                    ui.stop_reader();
                }
            }
        }
        if !self.is_active {
            return;
        }
        let changes = ui.reader_update(usize::MAX);
        if changes.is_some() || self.needs_everything.load(Ordering::SeqCst) {
            // A reader may start at any moment, so only in here is it known whether AccessKit has a tree to change.
            self.adapter.update_if_active(|| match changes {
                Some(changes) if !self.needs_everything.load(Ordering::SeqCst) => {
                    mapping::changes(ui, changes, &self.title)
                }
                _ => {
                    self.needs_everything.store(false, Ordering::SeqCst);
                    self.title = window.title();
                    mapping::everything(ui, &self.title)
                }
            });
        }
    }
}
