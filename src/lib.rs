//! An engine for Crossroads Chess: a 6×8 game that mixes chess and xiangqi pieces, won by checkmate or by racing the
//! king to the far rank.
//!
//! [`Position`] knows the moves, [`Game`] the endings, [`perft`] counts and [`Searcher`] plays.

mod analysis;
mod arena;
mod attacks;
mod board;
mod buckets;
mod cli;
mod cpu;
mod engine;
mod eval;
mod game;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod movegen;
mod perft;
mod play;
mod protocol;
mod search;
mod shard;
mod text;
#[cfg(feature = "train")]
mod train;
mod types;

pub use board::{FenError, Position, Rules};
#[doc(hidden)]
pub use cli::run_command_line;
pub use game::{Ending, Game, Outcome};
pub use movegen::{IllegalMove, MoveList};
pub use perft::{Error as PerftError, perft};
pub use search::{AllocationError, Clock, Limits, Line, Report, Searcher, Signals};
pub use types::{Color, Move, ParseMoveError, ParseSquareError, Piece, Score, Square};
