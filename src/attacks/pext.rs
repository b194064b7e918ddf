//! Rays looked up all at once, indexed by PEXT of the squares that can block them.

use super::ray::{self, Direction, Reach};
use super::{by_square, lines};
use crate::cpu::Cpu;
use crate::types::{Bitboard, Square};

/// Where one square's entries are.
#[derive(Clone, Copy)]
struct Block {
    blockers: u64,
    start: usize,
}

struct Table<T, const LEN: usize> {
    blocks: [Block; Square::SLOTS],
    entries: [T; LEN],
}

impl<T: Copy, const LEN: usize> Table<T, LEN> {
    #[inline(always)]
    fn get(&self, cpu: impl Cpu, square: Square, occupied: Bitboard) -> T {
        let block = self.blocks[square.index()];
        self.entries[block.start + cpu.pext(occupied.0, block.blockers) as usize]
    }
}

/// The squares of the rays from `square`, less the last of each, which has nothing behind it to block.
const fn blockers(square: Square, directions: &[Direction]) -> u64 {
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

macro_rules! table {
    ($directions:expr, $fill:expr, $len:expr, $lookup:path) => {{
        let mut entries = [$fill; $len];
        let mut filled = 0;
        let blocks = by_square!(Block { blockers: 0, start: 0 }, |square| {
            let block = Block { blockers: blockers(square, &$directions), start: filled };
            let mut occupied = 0;
            while filled < block.start + (1 << block.blockers.count_ones()) {
                entries[filled] = $lookup(square, Bitboard(occupied));
                occupied = lines::next_subset(occupied, block.blockers);
                filled += 1;
            }
            block
        });
        assert!(filled == $len);
        Table { blocks, entries }
    }};
}

const STRAIGHT_ENTRIES: usize = entries(&ray::STRAIGHT);
const DIAGONAL_ENTRIES: usize = entries(&ray::DIAGONAL);

const fn entries(directions: &[Direction]) -> usize {
    let (mut squares, mut entries) = (Bitboard::BOARD, 0);
    while !squares.is_empty() {
        entries += 1 << blockers(squares.first(), directions).count_ones();
        squares = squares.without_first();
    }
    entries
}

static STRAIGHT: Table<Reach, STRAIGHT_ENTRIES> = table!(ray::STRAIGHT, Reach::NONE, STRAIGHT_ENTRIES, lines::straight);
static DIAGONAL: Table<Bitboard, DIAGONAL_ENTRIES> =
    table!(ray::DIAGONAL, Bitboard::EMPTY, DIAGONAL_ENTRIES, lines::diagonal);

#[inline(always)]
pub fn straight(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Reach {
    STRAIGHT.get(cpu, square, occupied)
}

#[inline(always)]
pub fn diagonal(cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
    DIAGONAL.get(cpu, square, occupied)
}
