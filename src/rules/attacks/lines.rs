//! Slider and cannon attacks without PEXT, by kindergarten bitboards.
//!
//! Each rank, file and diagonal is looked up on its own. The index is the occupancy of the line's inner squares: the
//! end squares never matter, since nothing lies behind them. One multiplication gathers the squares of a file or a
//! diagonal into adjacent bits.

use super::ray::{self, Direction, Reach};
use super::table::{by_square, next_subset};
use crate::rules::types::{Bitboard, Square};

const FILE_A: u64 = Bitboard::file(0).0;
/// The squares from a2 to a7.
const INNER_FILE_A: u64 = 0x0001_0101_0101_0100;

/// The ways to occupy files b to e of a rank or a diagonal.
const RANK_OCCUPANCIES: usize = 1 << 4;
/// The ways to occupy ranks 2 to 7 of a file.
const FILE_OCCUPANCIES: usize = 1 << 6;

/// One diagonal through a square.
#[derive(Clone, Copy)]
struct Diagonal {
    /// The other squares of the diagonal.
    mask: u64,
    /// What a bishop attacks along it, by the occupancy of files b to e.
    slides: [Bitboard; RANK_OCCUPANCIES],
}

impl Diagonal {
    const NONE: Self = Self { mask: 0, slides: [Bitboard::EMPTY; RANK_OCCUPANCIES] };

    const fn new(square: Square, directions: &[Direction]) -> Self {
        let mut slides = [Bitboard::EMPTY; RANK_OCCUPANCIES];
        let mut occupancy = 0;
        while occupancy < RANK_OCCUPANCIES {
            slides[occupancy] = ray::walk(square, directions, fill_inner_files(occupancy)).slides;
            occupancy += 1;
        }
        Self { mask: ray::walk(square, directions, Bitboard::EMPTY).slides.0, slides }
    }

    #[inline(always)]
    const fn attacks(&self, occupied: Bitboard) -> u64 {
        // Multiplying by this moves files b to e of every rank to the top four bits.
        const INNER_FILES_TO_TOP: u64 = FILE_A << 3;
        let occupancy = (occupied.0 & self.mask).wrapping_mul(INNER_FILES_TO_TOP) >> 60;
        self.slides[occupancy as usize].0
    }
}

/// The board on which each of files b to e is full or empty, as the four bits of `occupancy` say.
const fn fill_inner_files(occupancy: usize) -> Bitboard {
    Bitboard(((occupancy as u64) << 1) * FILE_A)
}

/// The reach along a rank, by square and by the occupancy of files b to e.
static RANKS: [[Reach; RANK_OCCUPANCIES]; Square::SLOTS] = by_square!([Reach::NONE; RANK_OCCUPANCIES], |square| {
    let mut reach = [Reach::NONE; RANK_OCCUPANCIES];
    let mut occupancy = 0;
    while occupancy < RANK_OCCUPANCIES {
        reach[occupancy] = ray::walk(square, &[ray::EAST, ray::WEST], fill_inner_files(occupancy));
        occupancy += 1;
    }
    reach
});

/// The rising and the falling diagonal through each square.
static DIAGONALS: [[Diagonal; 2]; Square::SLOTS] = by_square!([Diagonal::NONE; 2], |square| {
    let rising = Diagonal::new(square, &[ray::NORTH_EAST, ray::SOUTH_WEST]);
    let falling = Diagonal::new(square, &[ray::SOUTH_EAST, ray::NORTH_WEST]);
    [rising, falling]
});

/// The reach along the a-file, by rank and by the occupancy of ranks 2 to 7. The other files are shifts of it.
static FILES: [[Reach; FILE_OCCUPANCIES]; Square::RANKS as usize] = {
    let mut table = [[Reach::NONE; FILE_OCCUPANCIES]; Square::RANKS as usize];
    let mut occupied = 0;
    loop {
        let mut rank = 0;
        while let Some(square) = Square::new(0, rank) {
            let reach = ray::walk(square, &[ray::NORTH, ray::SOUTH], Bitboard(occupied));
            table[rank as usize][a_file_occupancy(occupied)] = reach;
            rank += 1;
        }
        occupied = next_subset(occupied, INNER_FILE_A);
        if occupied == 0 {
            break table;
        }
    }
};

/// The occupancy of the squares from a2 to a7, as six adjacent bits.
#[inline(always)]
const fn a_file_occupancy(occupied: u64) -> usize {
    // Multiplying by this moves the a-file into the top byte, with a1 on bit 56 and a2 on bit 57.
    const FILE_TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
    ((occupied & FILE_A).wrapping_mul(FILE_TO_TOP_BYTE) >> 57) as usize % FILE_OCCUPANCIES
}

/// What a chariot and a cannon attack from `square`.
#[inline(always)]
pub const fn straight(square: Square, occupied: Bitboard) -> Reach {
    let file = square.file();
    let rank = square.rank();
    let rank_occupancy = (occupied.0 >> (rank * 8 + 1)) as usize % RANK_OCCUPANCIES;
    let along_rank = RANKS[square.index()][rank_occupancy];
    let along_file = FILES[rank as usize][a_file_occupancy(occupied.0 >> file)];
    Reach {
        slides: Bitboard(along_rank.slides.0 | along_file.slides.0 << file),
        hops: Bitboard(along_rank.hops.0 | along_file.hops.0 << file),
    }
}

/// What a bishop attacks from `square`.
#[inline(always)]
pub const fn diagonal(square: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling] = &DIAGONALS[square.index()];
    Bitboard(rising.attacks(occupied) | falling.attacks(occupied))
}
