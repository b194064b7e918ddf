//! The legal moves as a list, for callers that play them one by one.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::generate::{Sink, count, generate, has_move, promotions};
use crate::platform::cpu::dispatch;
use crate::rules::board::Position;
use crate::rules::types::{Bitboard, Move, Piece, Square};

/// A bound on the legal moves of any valid position: a king's 8, and 21 for each of fifteen queens.
pub const MAX_MOVES: usize = 8 + 15 * 21;

/// The legal moves of a position, in no promised order. It dereferences to a slice.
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

impl Sink for MoveList {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        for to in targets {
            self.0.push(Move::new(from, to, promotions(piece).contains(to)));
        }
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        for to in targets {
            self.0.push(Move::new(to.offset(-step), to, promotions(piece).contains(to)));
        }
    }
}

impl Position {
    /// Every legal move. There are none once the race is won; repetition and the fifty-move count are ignored.
    ///
    /// ```
    /// # use crossroads::{Move, Position};
    /// let position: Position = "k5/6/6/6/6/6/6/K5 w".parse()?;
    /// let mut moves: Vec<String> = position.legal_moves().iter().map(Move::to_string).collect();
    /// moves.sort();
    /// assert_eq!(moves, ["a1a2", "a1b1", "a1b2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        let color = self.side_to_move();
        let mut moves = MoveList(ArrayVec::new());
        if !self.is_home(!color) {
            dispatch!(|cpu| generate(cpu, color, self.us(), self.them(), &mut moves));
        }
        moves
    }

    /// The number of [`legal_moves`](Self::legal_moves), found without listing them.
    pub(crate) fn count_legal_moves(&self) -> u32 {
        let color = self.side_to_move();
        if self.is_home(!color) { 0 } else { dispatch!(|cpu| count(cpu, color, self.us(), self.them())) }
    }

    /// The first of `moves`, which are legal, that wins the race or leaves no reply.
    pub(crate) fn winning_move(&self, moves: &[Move]) -> Option<Move> {
        let color = self.side_to_move();
        dispatch!(|cpu| {
            for &mv in moves {
                let us = self.us().after(color, self.mover(mv), mv.from(), mv.to());
                let them = self.them().without(mv.to().bitboard());
                let wins_race = us[Piece::King].intersects(Bitboard::goal(color));
                if wins_race || !has_move(cpu, !color, &them, &us) {
                    return Some(mv);
                }
            }
            None
        })
    }

    /// Whether the side to move has lost the race or has no move.
    pub(crate) fn is_lost(&self) -> bool {
        let color = self.side_to_move();
        self.is_home(!color) || dispatch!(|cpu| !has_move(cpu, color, self.us(), self.them()))
    }
}
