//! The attacks of the pieces that step or leap.
//!
//! A horse's *leg* is the square next to it that it passes over. A piece there blocks both leaps through that leg.

use super::ray::{self, Direction};
use super::table::by_square;
use crate::rules::types::{Bitboard, Color, Square};

/// A horse's legs, in the order of the bits that [`horse`] gathers.
pub(super) const LEGS: [Direction; 4] = [ray::SOUTH, ray::WEST, ray::NORTH, ray::EAST];

/// The number of ways in which the legs can be blocked.
const LEG_SUBSETS: usize = 1 << LEGS.len();

/// The bit of the square at this offset, or zero if that is off the board.
const fn step(square: Square, files: i8, ranks: i8) -> u64 {
    match square.try_offset(files, ranks) {
        Some(target) => target.bitboard().0,
        None => 0,
    }
}

/// The two squares that a horse reaches through one leg.
pub(super) const fn through_leg(square: Square, leg: Direction) -> Bitboard {
    let Direction { files, ranks } = leg;
    // Each leap is two steps along the leg and one at a right angle to it.
    let one_side = step(square, 2 * files + ranks, 2 * ranks + files);
    let other_side = step(square, 2 * files - ranks, 2 * ranks - files);
    Bitboard(one_side | other_side)
}

static KING: [Bitboard; Square::SLOTS] = by_square!(Bitboard::EMPTY, |square| {
    Bitboard(ray::neighbors(square, &ray::STRAIGHT).0 | ray::neighbors(square, &ray::DIAGONAL).0)
});

/// A knight leaps like a horse with no leg blocked.
static KNIGHT: [Bitboard; Square::SLOTS] = by_square!(Bitboard::EMPTY, |square| horse_leaps(square, 0));

/// Indexed by square and by the set of blocked legs.
static HORSE: [[Bitboard; LEG_SUBSETS]; Square::SLOTS] = by_square!([Bitboard::EMPTY; LEG_SUBSETS], |square| {
    let mut leaps = [Bitboard::EMPTY; LEG_SUBSETS];
    let mut blocked_legs = 0;
    while blocked_legs < LEG_SUBSETS {
        leaps[blocked_legs] = horse_leaps(square, blocked_legs);
        blocked_legs += 1;
    }
    leaps
});

/// Where a horse leaps from `square`. `blocked_legs` has a bit for each of [`LEGS`].
const fn horse_leaps(square: Square, blocked_legs: usize) -> Bitboard {
    let mut leaps = 0;
    let mut leg = 0;
    while leg < LEGS.len() {
        if blocked_legs & (1 << leg) == 0 {
            leaps |= through_leg(square, LEGS[leg]).0;
        }
        leg += 1;
    }
    Bitboard(leaps)
}

/// What a king attacks from `square`.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// What a knight attacks from `square`.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// What a horse attacks from `square`.
#[inline(always)]
pub const fn horse(square: Square, occupied: Bitboard) -> Bitboard {
    // The rotation puts the south, west, north and east legs on bits 0, 7, 16 and 9, and the multiplication gathers
    // them into the top four bits. A leg that wraps round the board leads to no square, so its bit does no harm.
    const LEG_BITS: u32 = 1 | 1 << 7 | 1 << 16 | 1 << 9;
    const TO_TOP: u32 = 1 << 28 | 1 << 22 | 1 << 14;
    let legs = occupied.0.rotate_left(8).rotate_right(square.index() as u32) as u32 & LEG_BITS;
    HORSE[square.index()][(legs.wrapping_mul(TO_TOP) >> 28) as usize]
}

/// The squares from which a horse attacks `target`. Its leg is always diagonally next to the target.
#[inline(always)]
pub fn horse_origins(target: Square, occupied: Bitboard) -> Bitboard {
    let sides = target.bitboard().sideways();
    let free_legs = sides.up_and_down() - occupied;
    knight(target) & (free_legs.sideways() | free_legs.up_and_down())
}

/// What all of `knights` attack.
#[inline(always)]
pub fn knights(knights: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for square in knights {
        attacked |= knight(square);
    }
    attacked
}

/// What all of `pawns` attack. The result may spill into the padding files.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.shift(color.forward()).sideways()
}

/// What all of `soldiers` attack. The result may spill into the padding files.
#[inline(always)]
pub fn soldiers(color: Color, soldiers: Bitboard) -> Bitboard {
    soldiers.shift(color.forward()) | (soldiers & Bitboard::across_river(color)).sideways()
}
