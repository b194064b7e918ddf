use std::fmt;
use std::str::FromStr;

use super::{Bitboard, Color};

/// One of the 48 squares, from a1 to f8.
///
/// ```
/// use crossroads::Square;
///
/// let square: Square = "d2".parse()?;
/// assert_eq!((square.file(), square.rank()), (3, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The board's width.
    pub const FILES: u8 = 6;
    /// The board's height.
    pub const RANKS: u8 = 8;
    /// The length of a table indexed by square, which includes the two padding files.
    pub(crate) const SLOTS: usize = 64;

    /// The square on this file and rank, both counted from zero, if the board has it.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::FILES && rank < Self::RANKS { Some(Self(rank * 8 + file)) } else { None }
    }

    /// Every square, rank by rank from a1.
    pub fn all() -> impl Iterator<Item = Self> {
        Bitboard::BOARD.into_iter()
    }

    /// The file: 0 for a, to 5 for f.
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank: 0 for White's first, to 7 for White's goal.
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The mask costs less than the bounds check that it removes.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square `step` indices on, which the caller knows to be on the board.
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The square this many files towards f and ranks towards 8, if the board has it.
    pub const fn try_offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The square on the same rank, with left and right swapped.
    pub(crate) const fn mirrored(self) -> Self {
        Self(self.0 - self.file() + (Self::FILES - 1 - self.file()))
    }

    /// The square as `color` sees it, with its own first rank at the bottom.
    #[must_use]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", (b'a' + self.file()) as char, self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text does not name a square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a square from a1 to f8")]
#[non_exhaustive]
pub struct ParseSquareError;

impl FromStr for Square {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let &[file, rank] = text.as_bytes() else { return Err(ParseSquareError) };
        Self::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1')).ok_or(ParseSquareError)
    }
}
