//! Rays walked square by square. This is the slow definition from which the lookup tables are built.

use crate::rules::types::{Bitboard, Square};

/// One step along a ray.
#[derive(Clone, Copy)]
pub struct Direction {
    /// Towards the f-file, if positive.
    pub files: i8,
    /// Towards rank 8, if positive.
    pub ranks: i8,
}

impl Direction {
    /// What the step adds to a square's index.
    pub const fn index_step(self) -> i8 {
        self.ranks * Square::RANK_STEP + self.files
    }
}

pub const NORTH: Direction = Direction { files: 0, ranks: 1 };
pub const SOUTH: Direction = Direction { files: 0, ranks: -1 };
pub const EAST: Direction = Direction { files: 1, ranks: 0 };
pub const WEST: Direction = Direction { files: -1, ranks: 0 };
pub const NORTH_EAST: Direction = Direction { files: 1, ranks: 1 };
pub const SOUTH_WEST: Direction = Direction { files: -1, ranks: -1 };
pub const SOUTH_EAST: Direction = Direction { files: 1, ranks: -1 };
pub const NORTH_WEST: Direction = Direction { files: -1, ranks: 1 };

pub const STRAIGHT: [Direction; 4] = [EAST, WEST, NORTH, SOUTH];
pub const DIAGONAL: [Direction; 4] = [NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH_WEST];

/// What can be reached along some rays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// The squares up to and including the first piece, which a slider attacks.
    pub slides: Bitboard,
    /// The squares past the first piece, up to and including the second, which a cannon attacks.
    pub hops: Bitboard,
}

impl Reach {
    pub(super) const NONE: Self = Self { slides: Bitboard::EMPTY, hops: Bitboard::EMPTY };
}

/// Walks from `origin` in each of `directions`, as far as the second piece or the edge of the board.
pub const fn walk(origin: Square, directions: &[Direction], occupied: Bitboard) -> Reach {
    let mut slides = 0;
    let mut hops = 0;
    let mut index = 0;
    while index < directions.len() {
        let Direction { files, ranks } = directions[index];
        let mut square = origin;
        let mut pieces_passed = 0;
        while pieces_passed < 2 {
            let Some(next) = square.try_offset(files, ranks) else { break };
            if pieces_passed == 0 {
                slides |= next.bitboard().0;
            } else {
                hops |= next.bitboard().0;
            }
            if occupied.contains(next) {
                pieces_passed += 1;
            }
            square = next;
        }
        index += 1;
    }
    Reach { slides: Bitboard(slides), hops: Bitboard(hops) }
}

/// The squares one step from `origin` in each of `directions`.
pub const fn neighbors(origin: Square, directions: &[Direction]) -> Bitboard {
    // On a full board every slide ends after one step.
    walk(origin, directions, Bitboard::BOARD).slides
}
