//! Legal move generation.
//!
//! The generator in `generate` yields only legal moves, so none has to be played to see whether it leaves the king in
//! check. It reports them in sets, which `list` turns into a list, `staged` keeps for a search, and perft only counts.

/// An unrolled loop over kinds of piece, so that each copy of the body is compiled with its kind as a constant.
macro_rules! for_each_kind {
    ($piece:ident in [$($kind:ident),*] $body:block) => {$({
        let $piece = $crate::rules::types::Piece::$kind;
        $body
    })*};
}

mod bulk;
mod constraints;
mod generate;
mod legality;
mod list;
mod packed;
mod staged;

pub use bulk::{Scratch, count_replies};
pub use legality::IllegalMove;
pub use list::{MAX_MOVES, MoveList};
pub use packed::PackedMoves;
pub use staged::MoveSets;
