//! The limits in `docs/limits.md`: that they are the code's, that what passes one is refused soon, and that what stays
//! below them is affordable.

mod nesting;
mod refusals;
mod table;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::counting::cap_memory;

/// Far above what any case takes on a busy machine, and far below what it would take without its limit.
const MAX_TIME: Duration = Duration::from_secs(120);
const MAX_MEMORY: isize = 512 << 20;

/// Runs a case under the caps on time and memory, with the stack that the wasm has.
pub fn capped<T: Send + 'static>(name: &str, case: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = channel();
    let thread = std::thread::Builder::new().name(name.into()).stack_size(4 << 20);
    let run = move || {
        cap_memory(MAX_MEMORY);
        sender.send(case()).ok();
    };
    thread.spawn(run).unwrap();
    receiver.recv_timeout(MAX_TIME).unwrap_or_else(|fault| match fault {
        RecvTimeoutError::Timeout => panic!("{name} does not end"),
        RecvTimeoutError::Disconnected => panic!("{name} panicked"),
    })
}
