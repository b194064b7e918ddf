//! Rays walked square by square: the definition from which the tables are built.

use crate::rules::types::{Bitboard, Square};

/// A step in files and ranks.
pub type Direction = (i8, i8);

pub const ALONG_RANK: [Direction; 2] = [(1, 0), (-1, 0)];
pub const ALONG_FILE: [Direction; 2] = [(0, 1), (0, -1)];
pub const STRAIGHT: [Direction; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub const DIAGONAL: [Direction; 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];

/// What can be reached along some rays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// The squares up to and including the first piece.
    pub slides: Bitboard,
    /// The squares past the first piece, up to and including the second.
    pub hops: Bitboard,
}

impl Reach {
    pub(super) const NONE: Self = Self { slides: Bitboard::EMPTY, hops: Bitboard::EMPTY };
}

pub const fn walk(origin: Square, directions: &[Direction], occupied: Bitboard) -> Reach {
    let mut by_pieces_passed = [0; 2];
    let mut index = 0;
    while index < directions.len() {
        let (files, ranks) = directions[index];
        let (mut square, mut passed) = (origin, 0);
        while passed < 2 {
            let Some(next) = square.try_offset(files, ranks) else { break };
            by_pieces_passed[passed] |= next.bitboard().0;
            passed += occupied.contains(next) as usize;
            square = next;
        }
        index += 1;
    }
    Reach { slides: Bitboard(by_pieces_passed[0]), hops: Bitboard(by_pieces_passed[1]) }
}
