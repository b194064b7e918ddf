//! Rays looked up one line at a time, with no special instruction.
//!
//! A line's inner occupancy indexes its table; the end squares never matter, since nothing lies behind them. One
//! multiplication gathers a file or a diagonal into adjacent bits.

use super::ray::{self, Direction, Reach};
use super::table::by_square;
use crate::rules::types::{Bitboard, Square};

const FILE_A: u64 = Bitboard::file(0).0;
/// Multiplying by this moves rank n of the a-file to bit n of the top byte.
const FILE_TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;

/// A line that crosses each file once, indexed by the occupancy of files b to e.
#[derive(Clone, Copy)]
struct Across<T> {
    mask: u64,
    reach: [T; 16],
}

const fn across(square: Square, directions: &[Direction]) -> Across<Reach> {
    let mut line = Across { mask: ray::walk(square, directions, Bitboard::EMPTY).slides.0, reach: [Reach::NONE; 16] };
    let mut inner = 0;
    while inner < 16 {
        line.reach[inner] = ray::walk(square, directions, Bitboard((inner as u64 * 2) * FILE_A));
        inner += 1;
    }
    line
}

const fn slides_across(square: Square, directions: &[Direction]) -> Across<Bitboard> {
    let line = across(square, directions);
    let mut reach = [Bitboard::EMPTY; 16];
    let mut inner = 0;
    while inner < 16 {
        reach[inner] = line.reach[inner].slides;
        inner += 1;
    }
    Across { mask: line.mask, reach }
}

static RANKS: [[Reach; 16]; Square::SLOTS] =
    by_square!([Reach::NONE; 16], |square| across(square, &ray::ALONG_RANK).reach);

static DIAGONALS: [[Across<Bitboard>; 2]; Square::SLOTS] =
    by_square!([Across { mask: 0, reach: [Bitboard::EMPTY; 16] }; 2], |square| {
        let (rising, falling) = ray::DIAGONAL.split_at(2);
        [slides_across(square, rising), slides_across(square, falling)]
    });

/// The a-file alone, by rank and by the occupancy of ranks 2 to 7; other files are shifts of it.
static FILES: [[Reach; 64]; 8] = {
    let mut table = [[Reach::NONE; 64]; 8];
    let mut occupied = 0;
    loop {
        let mut rank = 0;
        while rank < 8 {
            table[rank][inner_file(occupied)] =
                ray::walk(Square::from_index(rank * 8), &ray::ALONG_FILE, Bitboard(occupied));
            rank += 1;
        }
        occupied = next_subset(occupied, FILE_A << 16 >> 8);
        if occupied == 0 {
            break table;
        }
    }
};

/// Steps through the subsets of `set` in the order of their PEXT indices, and back to zero.
pub const fn next_subset(subset: u64, set: u64) -> u64 {
    subset.wrapping_sub(set) & set
}

#[inline(always)]
const fn inner_file(occupied: u64) -> usize {
    ((occupied & FILE_A).wrapping_mul(FILE_TO_TOP_BYTE) >> 57) as usize & 63
}

#[inline(always)]
pub const fn straight(square: Square, occupied: Bitboard) -> Reach {
    let (file, rank) = (square.file(), square.rank());
    let along_rank = RANKS[square.index()][(occupied.0 >> (rank * 8 + 1)) as usize & 15];
    let along_file = FILES[rank as usize][inner_file(occupied.0 >> file)];
    Reach {
        slides: Bitboard(along_rank.slides.0 | along_file.slides.0 << file),
        hops: Bitboard(along_rank.hops.0 | along_file.hops.0 << file),
    }
}

#[inline(always)]
pub const fn diagonal(square: Square, occupied: Bitboard) -> Bitboard {
    #[inline(always)]
    const fn slides(line: &Across<Bitboard>, occupied: Bitboard) -> u64 {
        line.reach[((occupied.0 & line.mask).wrapping_mul(FILE_A << 3) >> 60) as usize].0
    }
    let [rising, falling] = &DIAGONALS[square.index()];
    Bitboard(slides(rising, occupied) | slides(falling, occupied))
}
