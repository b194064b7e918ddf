//! An engine for Crossroads Chess: a 6×8 game that mixes chess and xiangqi pieces, won by checkmate or by racing the
//! king to the far rank.
//!
//! [`Position`] knows the moves, [`Game`] the endings, and [`perft`] counts.

mod attacks;
mod board;
mod cli;
mod cpu;
mod game;
mod movegen;
mod perft;
mod types;

pub use board::{FenError, Position, Rules};
#[doc(hidden)]
pub use cli::run_command_line;
pub use game::{Ending, Game, Outcome};
pub use movegen::{IllegalMove, MoveList};
pub use perft::{Error as PerftError, perft};
pub use types::{Color, Move, ParseMoveError, ParseSquareError, Piece, Score, Square};
