//! The small values that everything else is made of: squares, sets of squares, colours, pieces, moves and scores.

mod bitboard;
mod color;
mod moves;
mod piece;
mod score;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use color::{ByColor, Color};
pub use moves::{Move, ParseMoveError};
pub use piece::Piece;
pub use score::{MAX_PLY, Score};
pub use square::{ParseSquareError, Square};
