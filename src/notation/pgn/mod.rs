//! Portable Game Notation. A [`Reader`] streams [`Record`]s, and a record prints as PGN. A [`Comment`] gives
//! the meaning of what programs write after a move, such as a score or a clock.
//!
//! ```
//! use crossroads::pgn::Reader;
//!
//! let text = "[White \"Ann\"] 1. e3 {solid} b6 (1... c6) *";
//! for record in Reader::new(text.as_bytes()) {
//!     let mut record = record?;
//!     assert_eq!(record.tags.get("White"), Some("Ann"));
//!     assert_eq!(record.game()?.moves().len(), 2);
//!
//!     record.tags.set("Event", "Club night");
//!     assert!(record.to_string().ends_with("1. e3 {solid} 1... b6 (1... c6) *\n\n"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comment;
mod error;
mod glyph;
mod header;
mod lexer;
pub(crate) mod limits;
mod reader;
mod record;
mod result;
#[cfg(test)]
mod tests;
mod token;
mod writer;

pub use comment::{Comment, CommentPart, Eval, Fault, Mark, ScoreAtDepth};
pub use error::{BadGame, Error};
pub use glyph::Glyph;
pub use reader::Reader;
pub use record::{Ply, Record, Tags, Variation};
pub use writer::Spelling;
