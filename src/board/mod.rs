//! Positions: where the pieces stand, what they attack, and how a move changes that.

mod army;
mod diagram;
mod fen;
mod position;
mod rules;
pub mod zobrist;

pub use army::Army;
pub use diagram::diagram;
pub use fen::{FenError, START_FEN};
pub use position::Position;
pub use rules::Rules;
