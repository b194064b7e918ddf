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
//! # Where to start
//!
//! The names that most programs need are exported at the root.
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
//! # Modules
//!
//! The modules hold the rest, which is what the `crossroads` program and the browser page are built from.
//!
//! | Module | Holds | Feature |
//! | --- | --- | --- |
//! | [`rules`] | Positions, legal moves and endings | |
//! | [`notation`] | FEN, SAN, EPD and PGN, and reading text | |
//! | [`mod@perft`] | Counting move sequences, and checking other counts against ours | |
//! | [`eval`] | Static evaluation, by a network or by hand-written terms | |
//! | [`search`] | The parallel alpha-beta search | |
//! | [`tablebase`] | Endgame tables: solving, storing and probing them | |
//! | [`openings`] | The opening tree | |
//! | [`review`] | Finding the mistakes in a game | |
//! | [`protocol`] | The protocols by which a GUI or a match drives an engine | |
//! | [`replies`] | Reading what other engines say | |
//! | [`platform`] | What differs between processors and systems | |
//! | `puzzles` | Finding and proving puzzles | `api` |
//! | `results` | Scores, ratings and statistical tests of matches | `api` |
//! | `api` | The requests that the browser page makes | `api` |
//! | `training` | Self-play, and training an evaluation | `train` |
//!
//! The default feature `cli` builds the `crossroads` program. A library needs none of it: with
//! `default-features = false` the crate is small, and builds for `wasm32-unknown-unknown` too.

#[cfg(feature = "api")]
pub mod api;
pub mod eval;
pub mod notation;
pub mod openings;
pub mod perft;
pub mod platform;
pub mod protocol;
#[cfg(feature = "api")]
pub mod puzzles;
pub mod replies;
#[cfg(feature = "api")]
pub mod results;
pub mod review;
pub mod rules;
pub mod search;
pub mod tablebase;
#[cfg(feature = "train")]
pub mod training;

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
