//! Slider, cannon and horse attacks by PEXT bitboards.
//!
//! The PEXT instruction packs the occupancy of the squares that can block a piece into an index, so one lookup gives
//! all of its attacks.

use super::ray::{self, Direction, Reach};
use super::table::{by_square, next_subset};
use super::{leapers, lines};
use crate::platform::cpu::Cpu;
use crate::rules::types::{Bitboard, Square};

/// One square's part of a table, which has an entry for each subset of the squares that can block the piece.
#[derive(Clone, Copy)]
struct Block<T: 'static> {
    blockers: u64,
    entries: &'static [T],
}

impl<T: Copy> Block<T> {
    #[inline(always)]
    fn get(&self, cpu: impl Cpu, occupied: Bitboard) -> T {
        let subset = cpu.pext(occupied.0, self.blockers) as usize;
        // SAFETY: `table!` gave the block an entry for each subset of the blockers, and PEXT numbers those subsets from
        // zero.
        unsafe { *self.entries.get_unchecked(subset) }
    }
}

/// The squares of the rays from `square`, without the last of each, which has nothing behind it to block.
const fn inner_rays(square: Square, directions: &[Direction]) -> u64 {
    let mut blockers = 0;
    let mut index = 0;
    while index < directions.len() {
        let direction = directions[index];
        let ray = ray::walk(square, &[direction], Bitboard::EMPTY).slides;
        blockers |= ray.0 & ray.shift(-direction.index_step()).0;
        index += 1;
    }
    blockers
}

const fn straight_blockers(square: Square) -> u64 {
    inner_rays(square, &ray::STRAIGHT)
}

const fn diagonal_blockers(square: Square) -> u64 {
    inner_rays(square, &ray::DIAGONAL)
}

const fn legs(square: Square) -> u64 {
    ray::neighbors(square, &ray::STRAIGHT).0
}

/// Defines an array with a [`Block`] for each square, filled at compile time. `$blockers` gives the squares that can block
/// a piece, and `$entry` its attacks. This is a macro because a `const fn` cannot call a function that it is passed.
macro_rules! table {
    ($name:ident: [$type:ty], $blockers:ident, $entry:path, $empty:expr) => {
        static $name: [Block<$type>; Square::SLOTS] = {
            const LEN: usize = {
                let mut len = 0;
                let mut squares = Bitboard::BOARD;
                while !squares.is_empty() {
                    len += 1 << $blockers(squares.first()).count_ones();
                    squares = squares.without_first();
                }
                len
            };
            static ENTRIES: [$type; LEN] = {
                let mut entries = [$empty; LEN];
                let mut squares = Bitboard::BOARD;
                let mut occupied = 0;
                let mut index = 0;
                let mut blockers = 0;
                while index < LEN {
                    if occupied == 0 {
                        blockers = $blockers(squares.first());
                    }
                    entries[index] = $entry(squares.first(), Bitboard(occupied));
                    index += 1;
                    occupied = next_subset(occupied, blockers);
                    if occupied == 0 {
                        squares = squares.without_first();
                    }
                }
                entries
            };
            let mut rest = ENTRIES.as_slice();
            // The padding files have no blockers, and so only one entry.
            by_square!(Block { blockers: 0, entries: &[$empty] }, |square| {
                let blockers = $blockers(square);
                let (entries, after) = rest.split_at(1 << blockers.count_ones());
                rest = after;
                Block { blockers, entries }
            })
        };
    };
}

table!(STRAIGHT: [Reach], straight_blockers, lines::straight, Reach::NONE);
table!(DIAGONAL: [Bitboard], diagonal_blockers, lines::diagonal, Bitboard::EMPTY);
table!(HORSE: [Bitboard], legs, leapers::horse, Bitboard::EMPTY);

/// What a chariot and a cannon attack from `square`.
#[inline(always)]
pub fn straight(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Reach {
    STRAIGHT[square.index()].get(cpu, occupied)
}

/// What a bishop attacks from `square`.
#[inline(always)]
pub fn diagonal(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    DIAGONAL[square.index()].get(cpu, occupied)
}

/// What a horse attacks from `square`.
#[inline(always)]
pub fn horse(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    HORSE[square.index()].get(cpu, occupied)
}
