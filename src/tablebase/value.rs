//! The value of a position in an endgame table, and its encoding as one byte.

use std::cmp::Ordering;
use std::fmt;

/// The entry of an undecided position.
pub(super) const UNDECIDED_BYTE: u8 = u8::MAX;
/// Every distance in a table is shorter than this. The byte above it is the solver's mark for an invalid placement.
pub(super) const MAX_PLIES: u8 = 253;

/// What an endgame table says of a position, for the side to move. The better value is the greater.
///
/// Distances are in plies to the end of the game by the race, mate or stalemate. They ignore repetition and the
/// fifty-move count, which can spoil a win or shorten it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableValue {
    /// A win in this many plies, against the longest defence.
    Win(u32),
    /// A loss in this many plies: zero if the game is already lost.
    Loss(u32),
    /// Neither side can force such an end. That is not a draw: one of them may yet be forced to repeat.
    Undecided,
}

impl TableValue {
    /// Decodes an entry, which is the distance. The side that moves last wins, so an odd distance is a win.
    #[inline]
    pub(super) fn from_byte(byte: u8) -> Self {
        if byte == UNDECIDED_BYTE {
            Self::Undecided
        } else if byte % 2 == 1 {
            Self::Win(byte.into())
        } else {
            Self::Loss(byte.into())
        }
    }

    /// The distance, if the position is decided.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Undecided => None,
        }
    }

    /// The value of a move that leads to a position of this value, for the side that plays it.
    #[inline]
    pub(crate) fn for_mover(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Undecided => Self::Undecided,
        }
    }

    /// A number that is greater for a better value: a quicker win, or a slower loss.
    #[inline]
    fn sort_key(self) -> i64 {
        match self {
            Self::Win(plies) => i64::MAX - i64::from(plies),
            Self::Loss(plies) => i64::MIN + i64::from(plies),
            Self::Undecided => 0,
        }
    }
}

impl Ord for TableValue {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for TableValue {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `win 23`, `loss 8` or `undecided`.
impl fmt::Display for TableValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(plies) => write!(f, "win {plies}"),
            Self::Loss(plies) => write!(f, "loss {plies}"),
            Self::Undecided => f.write_str("undecided"),
        }
    }
}
