//! Crossroads Chess, a 6×8 game that mixes chess and xiangqi pieces, won by checkmate or by racing the king to the far
//! rank: its rules, its notation and an engine.
//!
//! ```
//! use crossroads::{Game, Limits, Searcher};
//!
//! let mut game = Game::default();
//! game.play(game.position().parse_san("e3")?)?;
//!
//! let report = Searcher::new().search(&game, &Limits::nodes(10_000)).expect("Red has a move");
//! println!("{} scores {:?}", game.position().san(report.best_move())?, report.score());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! | --- | --- |
//! | Legal moves, attacks, FEN and SAN | [`Position`], [`PositionBuilder`], [`Bitboard`] |
//! | Repetition and endings | [`Game`] |
//! | Reading and writing games | [`pgn`] |
//! | Checking a move generator | [`perft()`], [`divide`] |
//! | Scores and chances | [`Network`], [`Score::wdl`] |
//! | Finding moves | [`Searcher`] |
//! | Solved endings, and the best openings | [`Tablebase`], [`OpeningTree`] |
//!
//! The default feature `cli` builds the `crossroads` program. A library needs none of it: with
//! `default-features = false` the crate is small, and builds for `wasm32-unknown-unknown` too.

// The protocols and the review are built either way, but only the application calls them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
// What `internals` opens is no part of the documented interface.
#![cfg_attr(feature = "internals", allow(missing_docs))]

#[cfg(feature = "api")]
mod api;
#[cfg(feature = "cli")]
mod app;
mod eval;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod notation;
mod openings;
mod perft;
mod platform;
mod protocol;
#[cfg(feature = "api")]
mod puzzles;
#[cfg(feature = "api")]
mod results;
mod review;
mod rules;
mod search;
mod tablebase;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::run_command_line;
pub use eval::{Network, NetworkError, Wdl};
pub use notation::{FenError, SanError, pgn};
pub use openings::{OpeningMove, OpeningTree, ParseTreeError};
pub use perft::{Error as PerftError, divide, perft};
pub use rules::{
    Bitboard, Color, Ending, Game, GameResult, IllegalMove, Move, MoveList, Outcome, ParseMoveError, ParseSquareError,
    Piece, Position, PositionBuilder, PositionError, Rules, Score, Square, Squares,
};
pub use search::{AllocationError, Bound, Clock, Limits, Line, Report, Searcher, Signals};
pub use tablebase::{TableValue, Tablebase, TablebaseError};
