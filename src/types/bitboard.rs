use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, Square};

/// A set of squares, one byte a rank.
///
/// The two spare bits of each byte catch whatever a shift pushes off the side, so a single mask with
/// [`Bitboard::BOARD`] stops all wrap-around. Shifts and `!` leave that masking to the caller, who usually
/// intersects with real squares anyway.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const BOARD: Self = Self(0x3f3f_3f3f_3f3f_3f3f);

    /// The squares of a file, counted from zero.
    pub const fn file(file: u8) -> Self {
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
        Self(if step >= 0 { self.0 << step } else { self.0 >> -step })
    }

    /// The squares to the left and right of these.
    #[inline(always)]
    pub const fn sideways(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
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
    pub const fn first(self) -> Square {
        Square::from_index(self.0.trailing_zeros() as usize)
    }

    /// The set less its lowest square.
    #[inline(always)]
    pub const fn without_first(self) -> Self {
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
        Self(!self.0)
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
}
