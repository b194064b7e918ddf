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
// One byte a rank. The two spare bits of each catch whatever a shift pushes off the side, so a single mask stops all
// wrap-around. Shifts leave that masking to the caller, and so are not public.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub(crate) u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const BOARD: Self = Self(0x3f3f_3f3f_3f3f_3f3f);

    /// The squares of a file, counted from zero.
    pub(crate) const fn file(file: u8) -> Self {
        Self(0x0101_0101_0101_0101 << file)
    }

    /// The squares of a rank, counted from zero on `color`'s side.
    pub const fn rank(color: Color, rank: u8) -> Self {
        Self(0x3f << (rank * 8)).relative_to(color)
    }

    /// The rank on which `color`'s king wins and its pawns promote.
    pub const fn goal(color: Color) -> Self {
        Self::rank(color, 7)
    }

    /// The half of the board that lies across the river for `color`.
    pub const fn across_river(color: Color) -> Self {
        Self(0x3f3f_3f3f << 32).relative_to(color)
    }

    /// The set as `color` sees it, with its own first rank at the bottom.
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => Self(self.0.swap_bytes()),
        }
    }

    /// Moves every square by `step` indices.
    #[inline(always)]
    pub const fn shift(self, step: i8) -> Self {
        // One of the two is zero, which spares a branch where the colour is not a constant.
        let (up, down) = if step >= 0 { (step, 0) } else { (0, -step) };
        Self(self.0 << up >> down)
    }

    /// The squares to the left and right of these.
    #[inline(always)]
    pub const fn sideways(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
    }

    /// The set as a number: bit `8 * rank + file` stands for each square.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Bitboard::bits`]. Bits that stand for no square are dropped.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::BOARD.0)
    }

    /// Whether the set has no square.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has two squares or more.
    pub const fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    /// Whether the sets share a square.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.intersects(square.bitboard())
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest square of a set that is known to have one.
    #[inline(always)]
    pub(crate) const fn first(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The set less its lowest square.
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
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.first();
        self.0 = self.0.without_first();
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() as usize, Some(self.0.len() as usize))
    }
}

impl ExactSizeIterator for Squares {}
