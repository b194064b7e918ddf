//! The ways in which a count can fail, and the checks that keep it from overflowing.

/// The greatest depth accepted. At its rate of growth, the start position's count would pass 2⁶⁴ one ply deeper.
const MAX_DEPTH: u32 = 15;

/// Why a perft gave no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The depth is over 15.
    #[error("depth {0} could overflow a 64-bit count: the limit is {MAX_DEPTH}")]
    TooDeep(u32),
    /// The count does not fit in 64 bits.
    #[error("the count does not fit in 64 bits")]
    Overflow,
    /// The count was told to stop.
    #[error("the count was stopped")]
    Stopped,
    /// The system refused to start this many threads.
    #[error("cannot start {0} threads")]
    Threads(usize),
}

/// Returns `depth` if it is at most 15, and [`Error::TooDeep`] otherwise.
pub fn check_depth(depth: u32) -> Result<u32, Error> {
    if depth > MAX_DEPTH { Err(Error::TooDeep(depth)) } else { Ok(depth) }
}

/// The sum of two counts, or [`Error::Overflow`].
pub fn add(a: u64, b: u64) -> Result<u64, Error> {
    a.checked_add(b).ok_or(Error::Overflow)
}
