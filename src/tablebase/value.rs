use std::cmp::Ordering;
use std::fmt;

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
    pub const UNDECIDED_BYTE: u8 = u8::MAX;

    /// A table's entry is the distance, whose parity tells the winner: the side that moves last.
    #[inline]
    pub fn from_byte(byte: u8) -> Self {
        match byte {
            Self::UNDECIDED_BYTE => Self::Undecided,
            _ if byte % 2 == 1 => Self::Win(byte.into()),
            _ => Self::Loss(byte.into()),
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
    pub fn for_mover(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Undecided => Self::Undecided,
        }
    }
}

impl Ord for TableValue {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let merit = |value: &Self| match *value {
            Self::Win(plies) => i64::MAX - i64::from(plies),
            Self::Loss(plies) => i64::MIN + i64::from(plies),
            Self::Undecided => 0,
        };
        merit(self).cmp(&merit(other))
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
