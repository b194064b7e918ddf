//! Static evaluation: what a position is worth to the side to move, without looking ahead.

pub mod classical;
mod explain;
pub mod nnue;
mod race;
mod wdl;

pub use explain::explain;
pub use nnue::Network;
pub use wdl::wdl;

/// A score in the evaluation's own units, of which a pawn is about a hundred.
pub type Value = i32;

/// No static evaluation goes past this, which keeps it apart from proven results.
pub const MAX_EVAL: Value = 10_000;
