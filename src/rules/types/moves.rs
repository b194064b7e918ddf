//! Moves, and their spelling in coordinates.
//!
//! A move takes 16 bits: the origin in bits 0 to 5, the target in bits 6 to 11, and the promotion flag in bit 12.

use std::fmt;
use std::num::NonZeroU16;

use super::Square;

/// A move: its origin, its target, and whether it promotes a pawn.
///
/// Moves come from a position, by [`Position::legal_moves`](crate::Position::legal_moves) or
/// [`Position::parse_move`](crate::Position::parse_move), and print as coordinates: `d2d4`, `e7e8q`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    const SQUARE_MASK: usize = 0b11_1111;
    const TARGET_SHIFT: u32 = 6;
    pub(crate) const PROMOTION: u16 = 1 << 12;
    /// This bit is always set, so that `Option<Move>` fits in 16 bits and making a move needs no check for zero.
    const PRESENT: u16 = 1 << 15;

    /// The move between two squares, which need not be legal anywhere.
    ///
    /// ```
    /// # use crossroads::{Move, Position};
    /// let mv = Move::new("d2".parse()?, "d4".parse()?, false);
    /// assert!(Position::default().is_legal(mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub const fn new(from: Square, to: Square, promotion: bool) -> Self {
        let squares = from.index() as u16 | (to.index() as u16) << Self::TARGET_SHIFT;
        Self::from_nonzero_bits(squares | (Self::PROMOTION * promotion as u16))
    }

    /// The square that the piece leaves.
    ///
    /// ```
    /// # use crossroads::Move;
    /// assert_eq!(Move::from_coordinates("d2d4")?.from().to_string(), "d2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_index(self.0.get() as usize & Self::SQUARE_MASK)
    }

    /// The square that the piece lands on.
    ///
    /// ```
    /// # use crossroads::Move;
    /// assert_eq!(Move::from_coordinates("d2d4")?.to().to_string(), "d4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index(self.0.get() as usize >> Self::TARGET_SHIFT & Self::SQUARE_MASK)
    }

    /// Whether a pawn becomes a queen.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let position: Position = "6/4P1/k5/6/6/6/6/K5 w".parse()?;
    /// assert!(position.parse_move("e7e8")?.is_promotion());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn is_promotion(self) -> bool {
        self.0.get() & Self::PROMOTION != 0
    }

    /// The move in 13 bits, which are not all zero for any move that a piece can make.
    #[inline]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0.get() ^ Self::PRESENT
    }

    /// The inverse of [`Move::to_bits`]. Zero stands for no move.
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        (bits != 0).then_some(Self::from_nonzero_bits(bits))
    }

    /// The inverse of [`Move::to_bits`], for bits that are known to hold a move.
    #[inline(always)]
    pub(crate) const fn from_nonzero_bits(bits: u16) -> Self {
        Self(NonZeroU16::new(bits | Self::PRESENT).expect("one bit is set"))
    }

    /// Reads coordinates as people write them: `d2d4`, `D2-D4`, `e7e8q`, `e7e8=Q`, `e7e8+`. The move is a promotion
    /// only if the text says so.
    ///
    /// ```
    /// # use crossroads::{Move, ParseMoveError};
    /// assert_eq!(Move::from_coordinates("E7-E8=Q")?.to_string(), "e7e8q");
    /// assert_eq!(Move::from_coordinates("e7e8n"), Err(ParseMoveError::Underpromotion));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_coordinates(text: &str) -> Result<Self, ParseMoveError> {
        let (from, rest) = split_square(text)?;
        let rest = rest.strip_prefix(['-', 'x', 'X']).unwrap_or(rest);
        let (to, suffix) = split_square(rest)?;
        match suffix.as_bytes() {
            [] => Ok(Self::new(from, to, false)),
            [b'+' | b'q' | b'Q'] | [b'=', b'q' | b'Q'] => Ok(Self::new(from, to, true)),
            [letter] | [b'=', letter] if letter.is_ascii_alphabetic() => Err(ParseMoveError::Underpromotion),
            _ => Err(ParseMoveError::Unreadable),
        }
    }
}

/// Reads the square at the start of `text`, and returns it with the rest of the text.
fn split_square(text: &str) -> Result<(Square, &str), ParseMoveError> {
    let (name, rest) = text.split_at_checked(2).ok_or(ParseMoveError::Unreadable)?;
    let square = name.parse().map_err(|_| ParseMoveError::Unreadable)?;
    Ok((square, rest))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.is_promotion() { "q" } else { "" };
        write!(f, "{}{}{suffix}", self.from(), self.to())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a text is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text is not two squares of this board.
    #[error("not a move such as d2d4 on files a to f")]
    Unreadable,
    /// The text promotes to something other than a queen.
    #[error("a pawn promotes only to a queen")]
    Underpromotion,
    /// The position does not allow the move.
    #[error("illegal in this position")]
    Illegal,
}
