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
    pub(crate) const PROMOTION: u16 = 1 << 12;
    /// Always set, so that `Option<Move>` fits in 16 bits without a check when a move is made.
    const PRESENT: u16 = 1 << 15;

    /// The move between two squares, which need not be legal anywhere.
    #[inline(always)]
    pub const fn new(from: Square, to: Square, promotion: bool) -> Self {
        let bits = from.index() as u16 | (to.index() as u16) << 6 | (Self::PROMOTION * promotion as u16);
        Self::from_nonzero_bits(bits)
    }

    /// The square that the piece leaves.
    pub const fn from(self) -> Square {
        Square::from_index(self.0.get() as usize & 63)
    }

    /// The square that the piece lands on.
    pub const fn to(self) -> Square {
        Square::from_index(self.0.get() as usize >> 6 & 63)
    }

    /// Whether a pawn becomes a queen.
    pub const fn is_promotion(self) -> bool {
        self.0.get() & Self::PROMOTION != 0
    }

    /// The move in 13 bits, which are not all zero for any move that a piece can make.
    pub(crate) const fn to_bits(self) -> u16 {
        self.0.get() ^ Self::PRESENT
    }

    /// The inverse of [`Move::to_bits`]. Zero is no move.
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        (bits != 0).then_some(Self::from_nonzero_bits(bits))
    }

    #[inline(always)]
    pub(crate) const fn from_nonzero_bits(bits: u16) -> Self {
        Self(NonZeroU16::new(bits | Self::PRESENT).expect("one bit is set"))
    }

    /// Reads coordinates as people write them: `d2d4`, `D2-D4`, `e7e8q`, `e7e8=Q`, `e7e8+`. The move is a promotion
    /// only if the text says so.
    pub fn from_coordinates(text: &str) -> Result<Self, ParseMoveError> {
        fn square(text: &str) -> Result<(Square, &str), ParseMoveError> {
            let (name, rest) = text.split_at_checked(2).ok_or(ParseMoveError::Unreadable)?;
            Ok((name.parse().map_err(|_| ParseMoveError::Unreadable)?, rest))
        }
        let (from, rest) = square(text)?;
        let (to, suffix) = square(rest.strip_prefix(['-', 'x', 'X']).unwrap_or(rest))?;
        match suffix.as_bytes() {
            [] => Ok(Self::new(from, to, false)),
            [b'+' | b'q' | b'Q'] | [b'=', b'q' | b'Q'] => Ok(Self::new(from, to, true)),
            [letter] | [b'=', letter] if letter.is_ascii_alphabetic() => Err(ParseMoveError::Underpromotion),
            _ => Err(ParseMoveError::Unreadable),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from(), self.to(), if self.is_promotion() { "q" } else { "" })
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
