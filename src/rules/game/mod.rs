//! Games: a position with its history, and how it ends.

mod history;
mod outcome;

pub use history::{FIFTY_MOVES, Game};
pub use outcome::{Ending, GameResult, Outcome};

/// The game's names in the protocols. The first is the default; the second is the one that the game's first site sent.
pub const VARIANTS: [&str; 2] = ["crossroads", "dualchess"];
