//! Sets of squares as 64-bit words.
//!
//! Each rank takes one byte. The board has only six files, so two bits of each byte are spare: the *padding files*.
//! They catch whatever a shift pushes off the side of the board, and one mask with [`Bitboard::BOARD`] then removes it.
//! The shifts leave that masking to their callers, which is why they are not public.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign};

use super::{Color, Square};

/// A set of squares, with `&`, `|`, `^`, `-` and `!` as the operations on sets.
///
/// ```
/// use crossroads::{Bitboard, Color, Piece, Position};
///
/// let position = Position::default();
/// let soldiers = position.pieces(Color::White, Piece::Soldier);
/// assert_eq!(soldiers.len(), 3);
/// assert!((soldiers & Bitboard::across_river(Color::White)).is_empty());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub(crate) u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const BOARD: Self = Self(0x3f3f_3f3f_3f3f_3f3f);

    /// The squares of a file, counted from zero.
    #[inline]
    pub(crate) const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// The squares of a rank, counted from zero on `color`'s side.
    #[inline]
    pub(crate) const fn rank(color: Color, rank: u8) -> Self {
        Self(0x3f << (rank * Square::RANK_STEP as u8)).relative_to(color)
    }

    /// The rank on which `color`'s king wins and its pawns promote.
    ///
    /// ```
    /// # use crossroads::{Bitboard, Color};
    /// assert!(Bitboard::goal(Color::White).contains("c8".parse()?));
    /// assert!(Bitboard::goal(Color::Black).contains("c1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn goal(color: Color) -> Self {
        Self::rank(color, 7)
    }

    /// The half of the board that lies across the river for `color`.
    ///
    /// ```
    /// # use crossroads::{Bitboard, Color};
    /// let far_half = Bitboard::across_river(Color::White);
    /// assert!(far_half.contains("a5".parse()?));
    /// assert!(!far_half.contains("a4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn across_river(color: Color) -> Self {
        Self(0x3f3f_3f3f << 32).relative_to(color)
    }

    /// The set as `color` sees it, with its own first rank at the bottom.
    ///
    /// ```
    /// # use crossroads::{Bitboard, Color};
    /// let red_goal = Bitboard::goal(Color::Black);
    /// assert_eq!(red_goal.relative_to(Color::Black), Bitboard::goal(Color::White));
    /// ```
    #[inline]
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => Self(self.0.swap_bytes()),
        }
    }

    /// Adds `step` to the index of every square. The result may spill into the padding files.
    #[inline(always)]
    pub(crate) const fn shift(self, step: i8) -> Self {
        // Shifting both ways, one of them by zero, avoids a branch where the colour is not a constant.
        let up = if step >= 0 { step } else { 0 };
        let down = if step >= 0 { 0 } else { -step };
        Self(self.0 << up >> down)
    }

    /// The squares to the left and right of these. The result may spill into the padding files.
    #[inline(always)]
    pub(crate) const fn sideways(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
    }

    /// The squares one rank above and one rank below these.
    #[inline(always)]
    pub(crate) const fn up_and_down(self) -> Self {
        Self(self.shift(Square::RANK_STEP).0 | self.shift(-Square::RANK_STEP).0)
    }

    /// The set as a number: bit `8 * rank + file` stands for each square.
    ///
    /// ```
    /// # use crossroads::{Bitboard, Square};
    /// let b2: Square = "b2".parse()?;
    /// assert_eq!(Bitboard::from(b2).bits(), 1 << 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Bitboard::bits`]. Bits that stand for no square are dropped.
    ///
    /// ```
    /// # use crossroads::Bitboard;
    /// assert_eq!(Bitboard::from_bits(u64::MAX), Bitboard::BOARD);
    /// ```
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::BOARD.0)
    }

    /// Whether the set has no square.
    ///
    /// ```
    /// # use crossroads::Bitboard;
    /// assert!(Bitboard::EMPTY.is_empty());
    /// assert!(!Bitboard::BOARD.is_empty());
    /// ```
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has two squares or more.
    ///
    /// ```
    /// # use crossroads::{Color, Piece, Position};
    /// let position = Position::default();
    /// assert!(position.pieces(Color::White, Piece::Pawn).has_several());
    /// assert!(!position.pieces(Color::White, Piece::King).has_several());
    /// ```
    #[inline]
    pub const fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    /// Whether the sets share a square.
    ///
    /// ```
    /// # use crossroads::{Bitboard, Color};
    /// let far_half = Bitboard::across_river(Color::White);
    /// assert!(far_half.intersects(Bitboard::goal(Color::White)));
    /// assert!(!far_half.intersects(Bitboard::goal(Color::Black)));
    /// ```
    #[inline]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether `square` is in the set.
    ///
    /// ```
    /// # use crossroads::Position;
    /// let occupied = Position::default().occupied();
    /// assert!(occupied.contains("e1".parse()?));
    /// assert!(!occupied.contains("e4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.intersects(square.bitboard())
    }

    /// The number of squares.
    ///
    /// ```
    /// # use crossroads::Bitboard;
    /// assert_eq!(Bitboard::BOARD.len(), 48);
    /// ```
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square of the set, which must not be empty.
    #[inline(always)]
    pub(crate) const fn first(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The set without its lowest square.
    #[inline(always)]
    pub(crate) const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

macro_rules! set_operators {
    ($($trait:ident::$method:ident, $assign_trait:ident::$assign:ident;)*) => {$(
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}

set_operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign;
    BitOr::bitor, BitOrAssign::bitor_assign;
    BitXor::bitxor, BitXorAssign::bitxor_assign;
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::BOARD
    }
}

impl Sub for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Bitboard {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<Square> for Bitboard {
    fn from(square: Square) -> Self {
        square.bitboard()
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares { remaining: self }
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Clone, Debug)]
pub struct Squares {
    remaining: Bitboard,
}

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.remaining.is_empty() {
            return None;
        }
        let square = self.remaining.first();
        self.remaining = self.remaining.without_first();
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.remaining.len() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Squares {}
