//! Games: a position with its history, and how it ends.

mod history;
mod outcome;
pub mod pgn;
mod san;

pub use history::{FIFTY_MOVES, Game};
pub use outcome::{Ending, Outcome};

/// The game's names in the protocols. The first is the default; the second is the one that the game's site sends.
pub const VARIANTS: [&str; 2] = ["crossroads", "dualchess"];
