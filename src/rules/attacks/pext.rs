//! Attacks looked up all at once, indexed by PEXT of the squares that can block them.

use super::ray::{self, Direction, Reach};
use super::table::by_square;
use super::{leapers, lines};
use crate::platform::cpu::Cpu;
use crate::rules::types::{Bitboard, Square};

/// Where one square's entries are: one for each subset of `blockers`, from `start` on.
#[derive(Clone, Copy)]
struct Block {
    blockers: u64,
    start: usize,
}

/// Several sets of entries can share one index.
struct Table<const SETS: usize, const LEN: usize> {
    blocks: [Block; Square::SLOTS],
    sets: [[Bitboard; LEN]; SETS],
}

impl<const SETS: usize, const LEN: usize> Table<SETS, LEN> {
    #[inline(always)]
    fn get(&self, cpu: impl Cpu, set: usize, square: Square, occupied: Bitboard) -> Bitboard {
        let block = self.blocks[square.index()];
        let subset = cpu.pext(occupied.0, block.blockers) as usize;
        // SAFETY: `table!` stored an entry for each subset of the blockers, with bounds checks, and PEXT numbers
        // those subsets from zero. The padding files have no blockers, and read the first entry, which is empty.
        unsafe { *self.sets[set].get_unchecked(block.start..).get_unchecked(subset) }
    }
}

/// The squares of the rays from `square`, less the last of each, which has nothing behind it to block.
const fn inner_rays(square: Square, directions: &[Direction]) -> u64 {
    let mut blockers = 0;
    let mut index = 0;
    while index < directions.len() {
        let (files, ranks) = directions[index];
        let ray = ray::walk(square, &[(files, ranks)], Bitboard::EMPTY).slides;
        blockers |= ray.0 & ray.shift(-(ranks * 8 + files)).0;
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
    ray::walk(square, &ray::STRAIGHT, Bitboard::BOARD).slides.0
}

/// Defines a [`Table`], filled at compile time.
macro_rules! table {
    ($name:ident: $blockers:ident, |$square:ident, $occupied:ident| -> [Bitboard; $sets:literal] $entries:block) => {
static $name: Table<$sets, { table!(@len $blockers) }> = {
    let mut sets = [[Bitboard::EMPTY; table!(@len $blockers)]; $sets];
            let mut filled = 1;
            let blocks = by_square!(Block { blockers: 0, start: 0 }, |$square| {
                let block = Block { blockers: $blockers($square), start: filled };
                let mut $occupied = Bitboard::EMPTY;
                while filled < block.start + (1 << block.blockers.count_ones()) {
                    let (entries, mut set) = ($entries, 0);
                    while set < $sets {
                        sets[set][filled] = entries[set];
                        set += 1;
                    }
                    $occupied.0 = lines::next_subset($occupied.0, block.blockers);
                    filled += 1;
                }
                block
            });
            Table { blocks, sets }
        };
    };
    (@len $blockers:ident) => {{
        let (mut squares, mut len) = (Bitboard::BOARD, 1);
        while !squares.is_empty() {
            len += 1 << $blockers(squares.first()).count_ones();
            squares = squares.without_first();
        }
        len
    }};
}

table!(STRAIGHT: straight_blockers, |square, occupied| -> [Bitboard; 2] {
    let reach = lines::straight(square, occupied);
    [reach.slides, reach.hops]
});
table!(DIAGONAL: diagonal_blockers, |square, occupied| -> [Bitboard; 1] { [lines::diagonal(square, occupied)] });
table!(HORSE: legs, |square, occupied| -> [Bitboard; 1] { [leapers::horse(square, occupied)] });

#[inline(always)]
pub fn straight(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Reach {
    Reach { slides: STRAIGHT.get(cpu, 0, square, occupied), hops: STRAIGHT.get(cpu, 1, square, occupied) }
}

#[inline(always)]
pub fn diagonal(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    DIAGONAL.get(cpu, 0, square, occupied)
}

#[inline(always)]
pub fn horse(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    HORSE.get(cpu, 0, square, occupied)
}
