//! The squares that each piece attacks, whoever stands on them.
//!
//! Pieces that can be blocked have two sets of tables: `pext` for processors with a fast PEXT instruction, and `lines`
//! and `leapers` for the rest. A cannon captures by jumping exactly one piece, which is called its *screen*.

mod leapers;
mod lines;
mod paths;
mod pext;
mod ray;
mod table;

pub use leapers::{horse, horse_origins, king, knight, knights, pawns, soldiers};
pub use paths::{between, diagonal_lines, straight_lines};
pub use ray::Reach;

use crate::platform::cpu::{Cpu, Portable};
use crate::rules::types::{Bitboard, Color, Piece, Square};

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

impl Piece {
    /// The squares on which this piece of `color` could capture from `square`, with pieces on `occupied`. For a cannon
    /// those are the squares past its screen, up to and including the next piece.
    ///
    /// ```
    /// use crossroads::{Bitboard, Color, Piece, Square};
    ///
    /// let a1: Square = "a1".parse()?;
    /// let a2: Square = "a2".parse()?;
    /// assert_eq!(Piece::Horse.attacks(Color::White, a1, Bitboard::EMPTY).len(), 2);
    /// assert_eq!(Piece::Horse.attacks(Color::White, a1, a2.into()).len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn attacks(self, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
        of(Portable, color, self, square, occupied)
    }
}

/// A set that holds every square that `piece` could attack from `square`, however the board is filled. It is tight for
/// a horse, a bishop or a chariot, nearly so for a cannon, and the whole board for other pieces.
#[inline(always)]
pub fn range(piece: Piece, square: Square) -> Bitboard {
    match piece {
        Piece::Horse | Piece::Knight => knight(square),
        Piece::Bishop => diagonal_lines(square),
        Piece::Cannon | Piece::Chariot => straight_lines(square),
        _ => Bitboard::BOARD,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
