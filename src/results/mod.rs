//! What games add up to: scores, Elo and sequential tests, the same from a live match as from its PGN files.
//!
//! ```
//! use crossroads::pgn::Reader;
//! use crossroads::results::{Games, Standings};
//!
//! let pgn = "[White \"a\"]\n[Black \"b\"]\n\n1. d4 1-0\n";
//! let mut standings = Standings::default();
//! for entry in Games::from_reader(Reader::new(pgn.as_bytes())) {
//!     standings.add(&entry?);
//! }
//! assert_eq!(standings.players[0].total.points(), 1.0);
//! # Ok::<(), crossroads::results::Unusable>(())
//! ```

mod copies;
mod counts;
mod entry;
mod games;
mod json;
mod likelihood;
mod ranking;
mod report;
mod sample;
mod sprt;
mod standings;
pub mod tag;
mod termination;
mod torn;

pub use counts::ResultCounts;
pub use entry::{Entry, Origin};
pub use games::{Games, Unusable};
pub use ranking::rank;
pub use report::Report;
pub use sample::{Estimate, Sample};
pub use sprt::{ParseSprtError, Sprt};
pub use standings::{Added, GameEnd, Standing, Standings};
pub use termination::Termination;
pub use torn::{Torn, find_torn};
