/// The greatest depth accepted. One ply more, and the start position's count would, at its rate of growth, pass 2⁶⁴.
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

pub fn check_depth(depth: u32) -> Result<u32, Error> {
    if depth > MAX_DEPTH { Err(Error::TooDeep(depth)) } else { Ok(depth) }
}

/// The sum of two counts, which never wraps.
pub fn add(a: u64, b: u64) -> Result<u64, Error> {
    a.checked_add(b).ok_or(Error::Overflow)
}
