//! The game itself: positions, legal moves and endings.

pub mod attacks;
mod board;
mod game;
pub mod movegen;
mod types;

pub use board::{AttackMap, PieceSet, Position, PositionBuilder, PositionError, PositionWithAttacks, Rules, zobrist};
pub use game::{Ending, FIFTY_MOVES, Game, GameResult, Outcome, VARIANTS};
pub use movegen::{IllegalMove, MAX_MOVES, MoveList};
pub use types::{
    Bitboard, Black, ByColor, Color, MAX_PLY, Move, ParseMoveError, ParseSquareError, Piece, Score, Side, Square,
    Squares, White,
};
