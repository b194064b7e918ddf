//! The top of the tree, where threads share the work, a table saves some, and a count can be stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use arrayvec::ArrayVec;

use super::cache::{PerftCache, Signature};
use super::{Error, add, check_depth, kernel};
use crate::platform::Pool;
use crate::rules::{MAX_MOVES, Move, Position};

/// Trees this shallow are not worth offering to another thread. Any deeper one is, so no thread waits for long.
const SERIAL_DEPTH: u32 = 4;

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
    Counter::new(1, None)?.count(position, depth)
}

/// The [`perft`] count below each legal move, in no promised order. At depth 0 the list is empty.
///
/// ```
/// use crossroads::{Position, divide};
///
/// let lines = divide(&Position::default(), 2)?;
/// assert_eq!(lines.iter().map(|(_, nodes)| nodes).sum::<u64>(), 144);
/// # Ok::<(), crossroads::PerftError>(())
/// ```
pub fn divide(position: &Position, depth: u32) -> Result<Vec<(Move, u64)>, Error> {
    Counter::new(1, None)?.divide(position, depth)
}

/// [`divide`] on several threads, until `stop` is set.
pub fn divide_until(
    position: &Position,
    depth: u32,
    threads: usize,
    stop: &AtomicBool,
) -> Result<Vec<(Move, u64)>, Error> {
    Counter { stop: Some(stop), ..Counter::new(threads, None)? }.divide(position, depth)
}

/// The means to count with.
pub struct Counter<'a> {
    pool: Pool,
    table: Option<&'a PerftCache>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Counter<'a> {
    /// With one thread, that thread is the caller's.
    pub fn new(threads: usize, table: Option<&'a PerftCache>) -> Result<Self, Error> {
        Ok(Self { pool: Pool::new(threads).ok_or(Error::Threads(threads))?, table, stop: None })
    }

    pub fn count(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        check_depth(depth)?;
        match self.table {
            Some(table) if depth >= kernel::DEPTH => {
                let signature = table.sign(position);
                table.get_or_count(signature, depth, || self.walk_hashed(table, signature, position, depth))
            }
            _ => self.walk(position, depth),
        }
    }

    /// The count below each legal move. The sum fits in a `u64`. At depth 0 the list is empty, though the count is 1.
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u64)>, Error> {
        let Some(below) = check_depth(depth)?.checked_sub(1) else { return Ok(Vec::new()) };
        let lines = self.map(&position.legal_moves(), |&mv| Ok((mv, self.count(&position.after(mv), below)?)))?;
        lines.iter().try_fold(0, |total, &(_, nodes)| add(total, nodes))?;
        Ok(lines)
    }

    /// Does `work` on each item, on this counter's threads, until one fails.
    pub fn map<T: Sync, R: Send, E: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        self.pool.try_map(items, work)
    }

    fn walk(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        if depth <= kernel::DEPTH {
            return Ok(kernel::count(position, depth));
        }
        self.sum(&position.legal_moves(), depth, |&mv| self.walk(&position.after(mv), depth - 1))
    }

    /// The table holds trees of two plies and more: a single ply is counted sooner than it is looked up.
    fn walk_hashed(
        &self,
        table: &PerftCache,
        signature: Signature,
        position: &Position,
        depth: u32,
    ) -> Result<u64, Error> {
        let (moves, below) = (position.legal_moves(), depth - 1);
        let mut children = ArrayVec::<_, MAX_MOVES>::new();
        children.extend(moves.iter().map(|&mv| (mv, table.sign_after(signature, position, mv))));
        table.warm(children.iter().map(|&(_, signature)| signature), below);
        self.sum(&children, depth, |&(mv, signature)| {
            table.get_or_count(signature, below, || match below {
                2 => Ok(kernel::two_plies_after(position, &[mv])),
                _ => self.walk_hashed(table, signature, &position.after(mv), below),
            })
        })
    }

    /// Adds up the children of a tree of this `depth`.
    fn sum<T: Sync>(
        &self,
        children: &[T],
        depth: u32,
        count: impl Fn(&T) -> Result<u64, Error> + Sync,
    ) -> Result<u64, Error> {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            Err(Error::Stopped)
        } else if depth > SERIAL_DEPTH {
            self.map(children, count)?.into_iter().try_fold(0, add)
        } else {
            children.iter().try_fold(0, |total, child| add(total, count(child)?))
        }
    }
}
