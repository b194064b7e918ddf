//! A game against the engine, a line of text at a time.

mod command;
mod drawing;
mod refusal;
mod rules;
mod save;
mod session;

pub use drawing::Look;
pub use save::{SaveFile, Seat};
pub use session::Session;
