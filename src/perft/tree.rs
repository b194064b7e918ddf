//! The top of the tree, where threads share the work and a count can be stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::kernel;
use crate::board::Position;
use crate::types::Move;

/// The greatest depth accepted. One ply more, and the start position's count would outgrow 64 bits.
pub const MAX_DEPTH: u32 = 15;

/// Trees this shallow are not worth offering to another thread.
const SERIAL_DEPTH: u32 = 4;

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

/// The number of legal move sequences of length `depth`, counted on the calling thread.
///
/// A position in which the race is won has no moves. Repetition and the fifty-move count are ignored.
///
/// ```
/// use crossroads::{PerftError, Position, perft};
///
/// assert_eq!(perft(&Position::default(), 4), Ok(27_789));
/// assert_eq!(perft(&Position::default(), 99), Err(PerftError::TooDeep(99)));
/// ```
pub fn perft(position: &Position, depth: u32) -> Result<u64, Error> {
    check_depth(depth)?;
    Walk { parallel: false, stop: &AtomicBool::new(false) }.count(position, depth)
}

/// The count below each legal move. The sum fits in a `u64`. At depth 0 the list is empty, though the count is 1.
pub fn divide(position: &Position, depth: u32, threads: usize, stop: &AtomicBool) -> Result<Vec<(Move, u64)>, Error> {
    check_depth(depth)?;
    let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    let walk = Walk { parallel: threads > 1, stop };
    let line = |&mv: &Move| Ok((mv, walk.count(&after(position, mv), below)?));
    let moves = position.legal_moves();
    let lines: Vec<_> = if walk.parallel {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|_| Error::Threads(threads))?;
        pool.install(|| moves.par_iter().with_max_len(1).map(line).collect::<Result<_, _>>())?
    } else {
        moves.iter().map(line).collect::<Result<_, _>>()?
    };
    lines.iter().try_fold(0, |total, &(_, nodes)| add(total, nodes))?;
    Ok(lines)
}

fn check_depth(depth: u32) -> Result<(), Error> {
    if depth > MAX_DEPTH { Err(Error::TooDeep(depth)) } else { Ok(()) }
}

fn add(a: u64, b: u64) -> Result<u64, Error> {
    a.checked_add(b).ok_or(Error::Overflow)
}

fn after(position: &Position, mv: Move) -> Position {
    let mut child = position.clone();
    child.play_unchecked(mv);
    child
}

struct Walk<'a> {
    parallel: bool,
    stop: &'a AtomicBool,
}

impl Walk<'_> {
    fn count(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Error::Stopped);
        }
        if depth <= kernel::DEPTH {
            return Ok(kernel::count(position, depth));
        }
        let moves = position.legal_moves();
        let below = |&mv: &Move| self.count(&after(position, mv), depth - 1);
        if self.parallel && depth > SERIAL_DEPTH {
            moves.par_iter().with_max_len(1).map(below).try_reduce(|| 0, add)
        } else {
            moves.iter().try_fold(0, |total, mv| add(total, below(mv)?))
        }
    }
}
