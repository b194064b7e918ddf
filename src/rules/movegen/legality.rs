//! Checking a single move that came from elsewhere: a user, another engine or the transposition table.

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
    ///
    /// ```
    /// # use crossroads::{Move, Position};
    /// let position = Position::default();
    /// assert!(position.is_legal(Move::from_coordinates("d2d4")?));
    /// assert!(!position.is_legal(Move::from_coordinates("d2d5")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_legal_on(Portable, mv)
    }

    /// [`Position::is_legal`] with the instructions of `cpu`.
    #[inline(always)]
    pub(crate) fn is_legal_on(&self, cpu: impl Cpu, mv: Move) -> bool {
        let color = self.side_to_move();
        let from = mv.from();
        let to = mv.to();
        let piece = self.mover(mv);
        let is_pseudo_legal = self.us().all().contains(from)
            && (destinations(cpu, color, piece, from, self.occupied()) - self.us().all()).contains(to)
            && mv.is_promotion() == self.promotes(mv);
        if !is_pseudo_legal || self.is_home(!color) {
            return false;
        }

        let king = if piece == Piece::King { to } else { self.king(color) };
        let occupied = (self.occupied() ^ from.bitboard()) | to.bitboard();
        // An enemy piece on the target square is captured, and gives no check.
        let checkers = self.them().attackers(cpu, !color, king, occupied) - to.bitboard();
        checkers.is_empty()
    }

    /// Reads a legal move in coordinates, in any letter case: `d2d4` or `d2-d4`, and a promotion as `e7e8`,
    /// `e7e8q`, `e7e8=Q` or `e7e8+`.
    ///
    /// ```
    /// # use crossroads::{ParseMoveError, Position};
    /// let position = Position::default();
    /// assert_eq!(position.parse_move("D2-D4")?.to_string(), "d2d4");
    /// assert_eq!(position.parse_move("d2d5"), Err(ParseMoveError::Illegal));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseMoveError> {
        let written = Move::from_coordinates(text)?;
        // After anything but a promotion, a plus sign marks a check.
        let promotion = self.promotes(written) || (written.is_promotion() && !text.ends_with('+'));
        let mv = Move::new(written.from(), written.to(), promotion);
        if self.is_legal(mv) { Ok(mv) } else { Err(ParseMoveError::Illegal) }
    }

    /// Plays `mv`, or leaves the position as it is if the move is illegal.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let mut position = Position::default();
    /// let mv = position.parse_move("d2d4")?;
    /// assert!(position.play(mv).is_ok());
    /// assert!(position.play(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_legal(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// [`Position::is_legal`] as a `Result`.
    pub(crate) fn check_legal(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) { Ok(()) } else { Err(IllegalMove(mv)) }
    }

    /// Whether `mv` takes a pawn to its goal rank, whatever its own flag says.
    #[inline(always)]
    fn promotes(&self, mv: Move) -> bool {
        self.us()[Piece::Pawn].contains(mv.from()) && Bitboard::goal(self.side_to_move()).contains(mv.to())
    }
}
