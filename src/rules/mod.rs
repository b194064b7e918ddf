//! The game itself: positions, legal moves and endings.
//!
//! A [`Position`] generates and plays moves, and a [`Game`] adds the history that decides repetitions. Besides checkmate
//! and stalemate, a side wins by the *race*: its king reaches the far rank, its *goal*, and is then said to be *home*.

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
