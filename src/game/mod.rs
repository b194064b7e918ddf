//! Games: a position with its history, and how it ends.

mod history;
mod outcome;
pub mod pgn;
mod san;

pub use history::{FIFTY_MOVES, Game};
pub use outcome::{Ending, Outcome};
