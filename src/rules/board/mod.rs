//! Positions: where the pieces stand, what they attack, and how a move changes that.

mod attack_map;
mod builder;
mod piece_set;
mod position;
mod position_with_attacks;
mod rules;
pub mod zobrist;

pub use attack_map::AttackMap;
pub use builder::{PositionBuilder, PositionError};
pub use piece_set::PieceSet;
pub use position::Position;
pub use position_with_attacks::PositionWithAttacks;
pub use rules::Rules;
