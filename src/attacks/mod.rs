//! The squares that each piece attacks, whoever stands on them.

mod leapers;
mod lines;
mod paths;
mod pext;
mod ray;

pub use leapers::{horse, king, knight, knights, pawns, soldiers};
pub use paths::{between, diagonal_lines, straight_lines};
pub use ray::Reach;

use crate::cpu::Cpu;
use crate::types::{Bitboard, Color, Piece, Square};

/// What a chariot (`slides`) and a cannon (`hops`) attack from `square`.
#[inline(always)]
pub fn straight<C: Cpu>(cpu: C, square: Square, occupied: Bitboard) -> Reach {
    if C::FAST_PEXT { pext::straight(cpu, square, occupied) } else { lines::straight(square, occupied) }
}

/// What a bishop attacks from `square`.
#[inline(always)]
pub fn diagonal<C: Cpu>(cpu: C, square: Square, occupied: Bitboard) -> Bitboard {
    if C::FAST_PEXT { pext::diagonal(cpu, square, occupied) } else { lines::diagonal(square, occupied) }
}

/// The squares on which `piece` could capture.
#[inline(always)]
pub fn of<C: Cpu>(cpu: C, color: Color, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece {
        Piece::Pawn => pawns(color, square.bitboard()) & Bitboard::BOARD,
        Piece::Soldier => soldiers(color, square.bitboard()) & Bitboard::BOARD,
        Piece::Horse if C::FAST_PEXT => pext::horse(cpu, square, occupied),
        Piece::Horse => horse(square, occupied),
        Piece::Knight => knight(square),
        Piece::Bishop => diagonal(cpu, square, occupied),
        Piece::Cannon => straight(cpu, square, occupied).hops,
        Piece::Chariot => straight(cpu, square, occupied).slides,
        Piece::Queen => straight(cpu, square, occupied).slides | diagonal(cpu, square, occupied),
        Piece::King => king(square),
    }
}

/// All that a horse, a slider or a cannon on `square` could attack under some occupancy, or a little more.
#[inline(always)]
pub fn range(piece: Piece, square: Square) -> Bitboard {
    match piece {
        Piece::Horse => knight(square),
        Piece::Bishop => diagonal_lines(square),
        Piece::Cannon | Piece::Chariot => straight_lines(square),
        _ => Bitboard::BOARD,
    }
}

/// Builds a table at compile time, with `$fill` in the padding files.
macro_rules! by_square {
    ($fill:expr, |$square:ident| $entry:expr) => {{
        let mut table = [$fill; Square::SLOTS];
        let mut squares = Bitboard::BOARD;
        while !squares.is_empty() {
            let $square = squares.first();
            table[$square.index()] = $entry;
            squares = squares.without_first();
        }
        table
    }};
}
use by_square;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Portable;

    #[test]
    fn both_kinds_of_table_agree_with_walking_the_rays() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let occupied = Bitboard(rng.u64(..) & rng.u64(..)) & Bitboard::BOARD;
            for square in Square::all() {
                let walked = ray::walk(square, &ray::STRAIGHT, occupied);
                assert_eq!(lines::straight(square, occupied), walked);
                assert_eq!(pext::straight(Portable, square, occupied), walked);
                let walked = ray::walk(square, &ray::DIAGONAL, occupied).slides;
                assert_eq!(lines::diagonal(square, occupied), walked);
                assert_eq!(pext::diagonal(Portable, square, occupied), walked);
                assert_eq!(pext::horse(Portable, square, occupied), horse(square, occupied));
            }
        }
    }
}
