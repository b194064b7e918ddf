//! The lines through each square of an empty board, and the paths between squares.

use super::leapers::{LEGS, through_leg};
use super::lines;
use super::table::by_square;
use crate::rules::types::{Bitboard, Square};

static STRAIGHT: [Bitboard; Square::SLOTS] =
    by_square!(Bitboard::EMPTY, |square| lines::straight(square, Bitboard::EMPTY).slides);

static DIAGONAL: [Bitboard; Square::SLOTS] =
    by_square!(Bitboard::EMPTY, |square| lines::diagonal(square, Bitboard::EMPTY));

/// Indexed by target and then by origin.
static BETWEEN: [[Bitboard; Square::SLOTS]; Square::SLOTS] =
    by_square!([Bitboard::EMPTY; Square::SLOTS], |target| by_square!(Bitboard::EMPTY, |origin| path(origin, target)));

const fn path(origin: Square, target: Square) -> Bitboard {
    // Two sliders on one line that block each other both attack just the squares between them.
    let ends = Bitboard(origin.bitboard().0 | target.bitboard().0);
    if STRAIGHT[origin.index()].contains(target) {
        return Bitboard(lines::straight(origin, ends).slides.0 & lines::straight(target, ends).slides.0);
    }
    if DIAGONAL[origin.index()].contains(target) {
        return Bitboard(lines::diagonal(origin, ends).0 & lines::diagonal(target, ends).0);
    }
    let mut index = 0;
    while index < LEGS.len() {
        let leg = LEGS[index];
        if through_leg(origin, leg).contains(target) {
            return origin.offset(leg.index_step()).bitboard();
        }
        index += 1;
    }
    Bitboard::EMPTY
}

/// The file and the rank through `square`, without it.
#[inline(always)]
pub fn straight_lines(square: Square) -> Bitboard {
    STRAIGHT[square.index()]
}

/// The diagonals through `square`, without it.
#[inline(always)]
pub fn diagonal_lines(square: Square) -> Bitboard {
    DIAGONAL[square.index()]
}

/// The squares that a piece crosses from `origin` to `target`: along a line, or the leg of a horse's leap.
#[inline(always)]
pub fn between(origin: Square, target: Square) -> Bitboard {
    BETWEEN[target.index()][origin.index()]
}
