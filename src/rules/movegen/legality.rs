//! Checking a single move that came from elsewhere: a user, another engine or the search's table.

use super::generate::destinations;
use crate::platform::cpu::{Cpu, Portable};
use crate::rules::board::Position;
use crate::rules::types::{Bitboard, Move, ParseMoveError, Piece};

/// The move is not legal in the position on which it was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is illegal in this position")]
pub struct IllegalMove(Move);

impl Position {
    /// Whether `mv` is among the [legal moves](Position::legal_moves).
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_legal_on(Portable, mv)
    }

    #[inline(always)]
    pub(crate) fn is_legal_on(&self, cpu: impl Cpu, mv: Move) -> bool {
        let (color, from, to) = (self.side_to_move(), mv.from(), mv.to());
        let piece = self.mover(mv);
        let possible = self.us().all().contains(from)
            && (destinations(cpu, color, piece, from, self.occupied()) - self.us().all()).contains(to)
            && mv.is_promotion() == self.promotes(mv)
            && !self.is_home(!color);
        possible && {
            let king = if piece == Piece::King { to } else { self.king(color) };
            let occupied = (self.occupied() ^ from.bitboard()) | to.bitboard();
            (self.them().attackers(cpu, !color, king, occupied) - to.bitboard()).is_empty()
        }
    }

    /// Reads a legal move in coordinates, in any letter case: `d2d4` or `d2-d4`, and a promotion as `e7e8`,
    /// `e7e8q`, `e7e8=Q` or `e7e8+`.
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        let written = Move::from_coordinates(text)?;
        // After anything but a promotion, a plus sign marks a check.
        let promotion = self.promotes(written) || (written.is_promotion() && !text.ends_with('+'));
        let mv = Move::new(written.from(), written.to(), promotion);
        if self.is_legal(mv) { Ok(mv) } else { Err(ParseMoveError::Illegal) }
    }

    /// Plays `mv`, or leaves the position as it is if the move is illegal.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_legal(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    pub(crate) fn check_legal(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) { Ok(()) } else { Err(IllegalMove(mv)) }
    }

    #[inline(always)]
    fn promotes(&self, mv: Move) -> bool {
        self.us()[Piece::Pawn].contains(mv.from()) && Bitboard::goal(self.side_to_move()).contains(mv.to())
    }
}
