//! The game itself: positions, legal moves and endings.
//!
//! A [`Position`] generates and plays moves, and a [`Game`] adds the history that decides repetitions. Besides
//! checkmate and stalemate, a side wins by the *race*: its king reaches the far rank, its *goal*, and is then said to
//! be *home*.

pub(crate) mod attacks;
mod board;
mod game;
pub(crate) mod movegen;
mod types;

pub(crate) use board::{AttackMap, PieceSet, zobrist};
pub use board::{Position, PositionBuilder, PositionError, PositionWithAttacks, Rules};
pub use game::{Ending, FIFTY_MOVES, Game, GameResult, Outcome, VARIANTS};
pub use movegen::{IllegalMove, MAX_MOVES, MoveList};
pub use types::{
    Bitboard, ByColor, Color, MAX_PLY, Move, ParseMoveError, ParseSquareError, Piece, Score, Square, Squares,
};
