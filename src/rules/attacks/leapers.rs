//! Pieces that step or leap.

use super::ray::{self, Direction};
use super::table::by_square;
use crate::rules::types::{Bitboard, Color, Square};

/// A horse's legs, in the order of the bits that [`horse`] gathers.
pub(super) const LEGS: [Direction; 4] = [(0, -1), (-1, 0), (0, 1), (1, 0)];

const fn step(square: Square, files: i8, ranks: i8) -> u64 {
    match square.try_offset(files, ranks) {
        Some(target) => target.bitboard().0,
        None => 0,
    }
}

/// The two squares that a horse reaches through one leg.
pub(super) const fn through_leg(square: Square, (files, ranks): Direction) -> Bitboard {
    Bitboard(step(square, 2 * files + ranks, 2 * ranks + files) | step(square, 2 * files - ranks, 2 * ranks - files))
}

static KING: [Bitboard; Square::SLOTS] = by_square!(Bitboard::EMPTY, |square| Bitboard(
    ray::walk(square, &ray::STRAIGHT, Bitboard::BOARD).slides.0
        | ray::walk(square, &ray::DIAGONAL, Bitboard::BOARD).slides.0
));

static KNIGHT: [Bitboard; Square::SLOTS] = by_square!(Bitboard::EMPTY, |square| HORSE[square.index()][0]);

static HORSE: [[Bitboard; 16]; Square::SLOTS] = by_square!([Bitboard::EMPTY; 16], |square| {
    let mut by_blocked_legs = [Bitboard::EMPTY; 16];
    let mut index = 0;
    while index < 16 * LEGS.len() {
        let (blocked, leg) = (index / LEGS.len(), index % LEGS.len());
        if blocked >> leg & 1 == 0 {
            by_blocked_legs[blocked].0 |= through_leg(square, LEGS[leg]).0;
        }
        index += 1;
    }
    by_blocked_legs
});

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
    // The rotation puts the legs on bits 0, 7, 16 and 9, and the product moves them to the top four. A leg that
    // wraps round the board leads nowhere, so its bit is harmless.
    const LEG_BITS: u32 = 1 | 1 << 7 | 1 << 16 | 1 << 9;
    const TO_TOP: u32 = 1 << 28 | 1 << 22 | 1 << 14;
    let legs = occupied.0.rotate_left(8).rotate_right(square.index() as u32) as u32 & LEG_BITS;
    HORSE[square.index()][(legs.wrapping_mul(TO_TOP) >> 28) as usize]
}

/// The squares from which a horse attacks `target`. Its leg is always diagonally next to the target.
#[inline(always)]
pub fn horse_origins(target: Square, occupied: Bitboard) -> Bitboard {
    let sides = target.bitboard().sideways();
    let legs = (sides.shift(8) | sides.shift(-8)) - occupied;
    knight(target) & (legs.sideways() | legs.shift(8) | legs.shift(-8))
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
