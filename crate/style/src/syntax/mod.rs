//! From text to values. A [`Scanner`] cuts a sheet into statements, [`words`] cuts a value into words, and a
//! [`Grammar`] turns words into a [`Value`](crate::Value).

mod calls;
mod color;
pub(crate) mod functions;
mod grammar;
pub(crate) mod grid;
mod refusals;
mod scanner;
mod words;

pub(crate) use self::calls::{calls, find_outermost};
pub use self::functions::Signature;
pub(crate) use self::grammar::{Grammar, Slot, Types, box_sides};
pub(crate) use self::refusals::names_image;
pub(crate) use self::scanner::Scanner;
pub(crate) use self::words::{Word, WordKind, Words, between_commas, words};
