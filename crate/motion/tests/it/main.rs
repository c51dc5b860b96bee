//! The crate's behaviour through its public API, on a stand-in document.

#![cfg(test)]

mod accessibility;
mod clock;
mod director;
mod fixture;
mod format;
mod interrupts;
mod random;
mod render_transitions;
mod stack;
