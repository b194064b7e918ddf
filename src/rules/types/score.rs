//! The score of a position, as a search reports it.

/// The deepest ply that a search reaches.
pub const MAX_PLY: usize = 128;

/// What a search thinks of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, in centipawns.
    Centipawns(i32),
    /// A forced win, by any rule, in this many plies.
    WinIn(u32),
    /// A forced loss, by any rule, in this many plies: zero if the game is already lost.
    LossIn(u32),
}
