//! Positions: where the pieces stand, what they attack, and how a move changes that.

mod builder;
mod piece_set;
mod position;
mod rules;
mod state;
pub mod zobrist;

pub use builder::{PositionBuilder, PositionError};
pub use piece_set::PieceSet;
pub use position::Position;
pub use rules::Rules;
pub use state::{AttackMap, State};
