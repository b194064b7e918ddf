//! Strictly legal move generation, with no make-and-test.

mod constraints;
mod generate;
mod legality;
mod list;

pub use generate::{Sink, count, generate};
pub use legality::IllegalMove;
pub use list::{MAX_MOVES, MoveList};
