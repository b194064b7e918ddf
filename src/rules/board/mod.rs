//! Positions: where the pieces stand, what they attack, and how a move changes that.

mod builder;
mod piece_set;
mod position;
mod position_with_attacks;
mod rules;
pub mod zobrist;

pub use builder::{PositionBuilder, PositionError};
pub use piece_set::PieceSet;
pub use position::Position;
pub use position_with_attacks::{AttackMap, PositionWithAttacks};
pub use rules::Rules;
