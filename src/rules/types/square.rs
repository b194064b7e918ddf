//! The squares of the board. A square is stored as its index, `8 * rank + file`, which is its bit in a [`Bitboard`].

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
    /// The number of squares on the board.
    pub(crate) const COUNT: usize = (Self::FILES * Self::RANKS) as usize;
    /// The length of a table indexed by square, which includes the two padding files.
    pub(crate) const SLOTS: usize = 64;
    /// The difference between the indices of a square and the one above it.
    pub(crate) const RANK_STEP: i8 = 8;

    /// The square on this file and rank, both counted from zero, if the board has it.
    ///
    /// ```
    /// # use crossroads::Square;
    /// assert_eq!(Square::new(3, 1), Some("d2".parse()?));
    /// assert_eq!(Square::new(6, 0), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < Self::FILES && rank < Self::RANKS { Some(Self(rank * 8 + file)) } else { None }
    }

    /// Every square, rank by rank from a1.
    ///
    /// ```
    /// # use crossroads::Square;
    /// assert_eq!(Square::all().count(), 48);
    /// assert_eq!(Square::all().nth(6), Some("a2".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        Bitboard::BOARD.into_iter()
    }

    /// The file: 0 for a, to 5 for f.
    ///
    /// ```
    /// # use crossroads::Square;
    /// assert_eq!("f1".parse::<Square>()?.file(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank: 0 for White's first, to 7 for White's goal.
    ///
    /// ```
    /// # use crossroads::Square;
    /// assert_eq!("a8".parse::<Square>()?.rank(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 3 & 7
    }

    /// The square with this index, which may lie in a padding file.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The index, for looking the square up in a table. The remainder changes nothing, but lets the compiler drop the
    /// bounds check, which costs more.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::SLOTS
    }

    /// The set of this square alone.
    #[inline]
    pub(crate) const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square whose index is greater by `step`. The caller must know that it is on the board.
    #[inline]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The square this many files towards f and ranks towards 8, if the board has it.
    ///
    /// ```
    /// # use crossroads::Square;
    /// let e2: Square = "e2".parse()?;
    /// assert_eq!(e2.try_offset(-1, 2), Some("d4".parse()?));
    /// assert_eq!(e2.try_offset(2, 0), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn try_offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// The square on the same rank, with left and right swapped.
    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        Self(self.0 - self.file() + (Self::FILES - 1 - self.file()))
    }

    /// The square as `color` sees it, with its own first rank at the bottom.
    ///
    /// ```
    /// # use crossroads::{Color, Square};
    /// let b7: Square = "b7".parse()?;
    /// assert_eq!(b7.relative_to(Color::White), b7);
    /// assert_eq!(b7.relative_to(Color::Black).to_string(), "b2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn relative_to(self, color: Color) -> Self {
        // Inverting the three bits of the rank turns the board upside down.
        const RANK_BITS: u8 = 0b111_000;
        Self(self.0 ^ (RANK_BITS * color as u8))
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
        let file = file.to_ascii_lowercase().wrapping_sub(b'a');
        let rank = rank.wrapping_sub(b'1');
        Self::new(file, rank).ok_or(ParseSquareError)
    }
}
