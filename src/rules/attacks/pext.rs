//! Slider, cannon and horse attacks by PEXT bitboards.
//!
//! The PEXT instruction packs the occupancy of the squares that can block a piece into an index, so one lookup gives
//! all of its attacks.

use super::ray::{self, Direction, Reach};
use super::table::{by_square, next_subset};
use super::{leapers, lines};
use crate::platform::cpu::Cpu;
use crate::rules::types::{Bitboard, Square};

/// Where one square's entries are: one for each subset of `blockers`, from `start` on.
#[derive(Clone, Copy)]
struct Block {
    blockers: u64,
    start: usize,
}

/// A lookup table for one way of moving. It holds `SETS` arrays of attacks that share one index, since a chariot and a
/// cannon are blocked by the same squares.
struct PextTable<const SETS: usize, const LEN: usize> {
    blocks: [Block; Square::SLOTS],
    sets: [[Bitboard; LEN]; SETS],
}

impl<const SETS: usize, const LEN: usize> PextTable<SETS, LEN> {
    #[inline(always)]
    fn get(&self, cpu: impl Cpu, set: usize, square: Square, occupied: Bitboard) -> Bitboard {
        let block = self.blocks[square.index()];
        let subset = cpu.pext(occupied.0, block.blockers) as usize;
        // SAFETY: `table!` stored an entry for each subset of the blockers, with bounds checks, and PEXT numbers
        // those subsets from zero. The padding files have no blockers, and read the first entry, which is empty.
        unsafe { *self.sets[set].get_unchecked(block.start..).get_unchecked(subset) }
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

/// The number of entries that a table needs: the empty first one, and one for each subset of each square's blockers.
macro_rules! table_len {
    ($blockers:ident) => {{
        let mut len = 1;
        let mut squares = Bitboard::BOARD;
        while !squares.is_empty() {
            len += 1 << $blockers(squares.first()).count_ones();
            squares = squares.without_first();
        }
        len
    }};
}

/// Defines a [`PextTable`], filled at compile time. `$blockers` gives the squares that can block a piece, and
/// `$entries` its attacks. This is a macro because a `const fn` cannot call a function that it is passed.
macro_rules! table {
    ($name:ident: $blockers:ident, |$square:ident, $occupied:ident| -> [Bitboard; $sets:literal] $entries:block) => {
        static $name: PextTable<$sets, { table_len!($blockers) }> = {
            let mut sets = [[Bitboard::EMPTY; table_len!($blockers)]; $sets];
            // The first entry stays empty, for the padding files.
            let mut filled = 1;
            let blocks = by_square!(Block { blockers: 0, start: 0 }, |$square| {
                let block = Block { blockers: $blockers($square), start: filled };
                let mut $occupied = Bitboard::EMPTY;
                while filled < block.start + (1 << block.blockers.count_ones()) {
                    let entries = $entries;
                    let mut set = 0;
                    while set < $sets {
                        sets[set][filled] = entries[set];
                        set += 1;
                    }
                    $occupied.0 = next_subset($occupied.0, block.blockers);
                    filled += 1;
                }
                block
            });
            PextTable { blocks, sets }
        };
    };
}

/// The two sets of the table for straight lines.
const SLIDES: usize = 0;
const HOPS: usize = 1;

table!(STRAIGHT: straight_blockers, |square, occupied| -> [Bitboard; 2] {
    let reach = lines::straight(square, occupied);
    [reach.slides, reach.hops]
});
table!(DIAGONAL: diagonal_blockers, |square, occupied| -> [Bitboard; 1] { [lines::diagonal(square, occupied)] });
table!(HORSE: legs, |square, occupied| -> [Bitboard; 1] { [leapers::horse(square, occupied)] });

/// What a chariot and a cannon attack from `square`.
#[inline(always)]
pub fn straight(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Reach {
    Reach { slides: STRAIGHT.get(cpu, SLIDES, square, occupied), hops: STRAIGHT.get(cpu, HOPS, square, occupied) }
}

/// What a bishop attacks from `square`.
#[inline(always)]
pub fn diagonal(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    DIAGONAL.get(cpu, 0, square, occupied)
}

/// What a horse attacks from `square`.
#[inline(always)]
pub fn horse(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    HORSE.get(cpu, 0, square, occupied)
}
