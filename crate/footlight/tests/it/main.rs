//! The runtime as a game uses it, on documents written here.
#![cfg(test)]

mod accessibility;
mod clock;
mod directing;
mod documents;
mod elements;
mod events;
mod files;
mod game;
mod host_calls;
mod incremental;
mod memory;
mod pointer;
mod random_calls;
