//! The runtime as a game uses it, on documents written here.
#![cfg(test)]

mod accessibility;
mod clock;
mod counting;
mod decorators;
mod directing;
mod documents;
mod dragging;
mod editing;
mod elements;
mod events;
mod files;
mod forms;
mod game;
mod host_calls;
#[cfg(feature = "immediate")]
mod immediate;
mod incremental;
mod inspecting;
mod layout;
mod limits;
mod memory;
mod models;
mod navigation;
mod numbers;
mod ordinary;
mod pointer;
mod random_calls;
mod random_input;
mod reader;
mod rendering;
mod scrolling;
mod styling;
mod text;
mod transport;
mod vectors;
mod world;
