//! Moves one by one, for callers that play them.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::{Sink, count, generate};
use crate::platform::cpu::dispatch;
use crate::rules::board::Position;
use crate::rules::types::{Bitboard, Black, Color, Move, Piece, Square, White};

/// A bound on the legal moves of any valid position: a king's 8, and 21 for each of fifteen queens.
pub const MAX_MOVES: usize = 8 + 15 * 21;

/// The legal moves of a position, in no promised order. It derefs to a slice.
#[derive(Clone, Debug)]
pub struct MoveList(ArrayVec<Move, MAX_MOVES>);

impl Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = arrayvec::IntoIter<Move, MAX_MOVES>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Spells out the moves onto `wanted` squares, which differ for pawns so that promotions can go with captures.
struct MoveVisitor<F> {
    wanted: Bitboard,
    wanted_by_pawns: Bitboard,
    visit: F,
}

impl<F: FnMut(Move)> MoveVisitor<F> {
    #[inline(always)]
    fn visit_each(&mut self, piece: Piece, targets: Bitboard, origin: impl Fn(Square) -> Square) {
        let last_ranks = Bitboard::goal(Color::White) | Bitboard::goal(Color::Black);
        let pawn = piece == Piece::Pawn;
        for to in targets & if pawn { self.wanted_by_pawns } else { self.wanted } {
            (self.visit)(Move::new(origin(to), to, pawn && last_ranks.contains(to)));
        }
    }
}

impl<F: FnMut(Move)> Sink for MoveVisitor<F> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        self.visit_each(piece, targets, |_| from);
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        self.visit_each(piece, targets, |to| to.offset(-step));
    }
}

impl Position {
    /// Every legal move. There are none once the race is won; repetition and the fifty-move count are ignored.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = ArrayVec::new();
        if !self.is_home(!self.side_to_move()) {
            self.visit_moves_onto(Bitboard::BOARD, Bitboard::BOARD, |mv| moves.push(mv));
        }
        MoveList(moves)
    }

    /// Whether the side to move has lost the race or has no move. Counting is quicker than listing.
    pub(crate) fn is_lost(&self) -> bool {
        self.is_home(!self.side_to_move())
            || dispatch!(|cpu| match self.side_to_move() {
                Color::White => count::<White>(cpu, self.us(), self.them()) == 0,
                Color::Black => count::<Black>(cpu, self.us(), self.them()) == 0,
            })
    }

    /// Visits the legal captures and promotions if `noisy`, or else the other legal moves. The race must not be over.
    #[inline]
    pub(crate) fn visit_moves(&self, noisy: bool, visit: impl FnMut(Move)) {
        let captures = self.them().all();
        let pawn_gains = captures | Bitboard::goal(self.side_to_move());
        let (wanted, wanted_by_pawns) = if noisy { (captures, pawn_gains) } else { (!captures, !pawn_gains) };
        self.visit_moves_onto(wanted, wanted_by_pawns, visit);
    }

    #[inline]
    fn visit_moves_onto(&self, wanted: Bitboard, wanted_by_pawns: Bitboard, visit: impl FnMut(Move)) {
        let mut visitor = MoveVisitor { wanted, wanted_by_pawns, visit };
        dispatch!(|cpu| match self.side_to_move() {
            Color::White => generate::<White>(cpu, self.us(), self.them(), &mut visitor),
            Color::Black => generate::<Black>(cpu, self.us(), self.them(), &mut visitor),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captures_and_promotions_are_noisy_and_the_rest_quiet() {
        let position: Position = "k2v1n/4P1/6/6/6/6/1p4/N1V2K w".parse().unwrap();
        for position in [position.flipped(), position, Position::default()] {
            for noisy in [true, false] {
                let mut visited = Vec::new();
                position.visit_moves(noisy, |mv| visited.push(mv));
                let is_noisy = |mv: &Move| mv.is_promotion() || position.piece_on(mv.to()).is_some();
                let expected: Vec<_> = position.legal_moves().into_iter().filter(|mv| is_noisy(mv) == noisy).collect();
                assert_eq!(visited, expected, "{position}");
            }
        }
    }
}
