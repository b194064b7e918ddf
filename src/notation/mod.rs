//! Positions, moves and games as text: FEN, EPD, SAN, PGN, USI and opening books. Nothing here opens a file.

pub mod book;
mod diagram;
pub mod epd;
mod fen;
mod illegal;
pub mod pgn;
mod position;
pub mod position_list;
pub mod prose;
mod san;
mod shape;
pub mod text;
pub mod usi;

pub use diagram::diagram;
pub use fen::{FenError, START_FEN};
pub(crate) use illegal::Illegality;
pub use illegal::parse_typed_move;
pub use san::SanError;
