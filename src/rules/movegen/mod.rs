//! Strictly legal move generation, with no make-and-test.

/// A loop over kinds of piece, spelled out so that each turn is compiled for one kind.
macro_rules! for_each_kind {
    ($piece:ident in [$($kind:ident),*] $body:block) => {$({
        let $piece = $crate::rules::types::Piece::$kind;
        $body
    })*};
}

mod constraints;
mod generate;
mod legality;
mod list;
mod packed;
mod replies;
mod staged;

pub use generate::count;
pub use legality::IllegalMove;
pub use list::{MAX_MOVES, MoveList};
pub use packed::PackedMoves;
pub use replies::count_replies;
pub use staged::MoveSets;
