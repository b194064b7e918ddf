//! Portable Game Notation. A [`Reader`] streams [`Record`]s, and a record prints as PGN.

mod glyph;
mod lexer;
mod reader;
mod record;
#[cfg(test)]
mod tests;
mod writer;

pub use glyph::Glyph;
pub use lexer::ESCAPES;
pub use reader::{BadGame, Error, Reader};
pub use record::{Ply, Record, Tags, Variation, Verdict};
