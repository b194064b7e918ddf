//! The top of the perft tree, where threads share the work, a cache skips transpositions, and a count can be stopped.
//! The last few plies are left to `kernel`.

use std::sync::atomic::{AtomicBool, Ordering};

use arrayvec::ArrayVec;

use super::cache::{PerftCache, Signature};
use super::{Error, add, check_depth, kernel};
use crate::platform::Pool;
use crate::rules::{MAX_MOVES, Move, Position};

/// A tree no deeper than this is counted on one thread, because sharing it would cost more than it saves. Every deeper
/// tree is shared, so that no thread waits for long.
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
pub(crate) fn divide_until(
    position: &Position,
    depth: u32,
    threads: usize,
    stop: &AtomicBool,
) -> Result<Vec<(Move, u64)>, Error> {
    Counter::new(threads, None)?.until(stop).divide(position, depth)
}

/// Counts on a pool of threads, with an optional cache.
///
/// ```
/// use crossroads::Position;
/// use crossroads::perft::{Counter, PerftCache};
///
/// let cache = PerftCache::new(1, 0).expect("a mebibyte is free");
/// let counter = Counter::new(2, Some(&cache))?;
/// assert_eq!(counter.count(&Position::default(), 5)?, 429_798);
/// # Ok::<(), crossroads::PerftError>(())
/// ```
pub struct Counter<'a> {
    pool: Pool,
    cache: Option<&'a PerftCache>,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Counter<'a> {
    /// A counter with this many threads. With one, it counts on the caller's thread.
    pub fn new(threads: usize, cache: Option<&'a PerftCache>) -> Result<Self, Error> {
        let pool = Pool::new(threads).ok_or(Error::Threads(threads))?;
        Ok(Self { pool, cache, stop: None })
    }

    /// The same counter, which gives up with [`Error::Stopped`] once `stop` is set.
    #[must_use]
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The number of legal move sequences of length `depth`, as [`perft`] defines it.
    pub fn count(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        check_depth(depth)?;
        match self.cache {
            Some(cache) if depth >= kernel::DEPTH => {
                let signature = cache.signature(position);
                cache.get_or_count(signature, depth, || self.walk_cached(cache, signature, position, depth))
            }
            _ => self.walk(position, depth),
        }
    }

    /// The count below each legal move. The sum fits in a `u64`. At depth 0 the list is empty, though the count is 1.
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u64)>, Error> {
        let Some(below) = check_depth(depth)?.checked_sub(1) else { return Ok(Vec::new()) };
        let lines = self.map(&position.legal_moves(), |&mv| {
            let nodes = self.count(&position.after(mv), below)?;
            Ok((mv, nodes))
        })?;
        // The total is checked here, so that callers can add the lines up without a check.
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

    /// Counts without a cache.
    fn walk(&self, position: &Position, depth: u32) -> Result<u64, Error> {
        if depth <= kernel::DEPTH {
            return Ok(kernel::count(position, depth));
        }
        self.sum(&position.legal_moves(), depth, |&mv| self.walk(&position.after(mv), depth - 1))
    }

    /// Counts a tree of at least three plies, looking each child up in the cache. The cache holds only trees of two
    /// plies or more, because a single ply is quicker to count than to look up.
    fn walk_cached(
        &self,
        cache: &PerftCache,
        signature: Signature,
        position: &Position,
        depth: u32,
    ) -> Result<u64, Error> {
        let moves = position.legal_moves();
        let below = depth - 1;
        let mut children = ArrayVec::<_, MAX_MOVES>::new();
        children.extend(moves.iter().map(|&mv| (mv, cache.signature_after(signature, position, mv))));
        cache.prefetch(children.iter().map(|&(_, signature)| signature), below);
        self.sum(&children, depth, |&(mv, signature)| {
            cache.get_or_count(signature, below, || match below {
                2 => Ok(kernel::two_plies_after(position, &[mv])),
                _ => self.walk_cached(cache, signature, &position.after(mv), below),
            })
        })
    }

    /// Adds up the counts of the children of a tree of this `depth`, in parallel if the tree is deep enough.
    fn sum<T: Sync>(
        &self,
        children: &[T],
        depth: u32,
        count: impl Fn(&T) -> Result<u64, Error> + Sync,
    ) -> Result<u64, Error> {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Err(Error::Stopped);
        }
        if depth > SERIAL_DEPTH {
            self.map(children, count)?.into_iter().try_fold(0, add)
        } else {
            children.iter().try_fold(0, |total, child| add(total, count(child)?))
        }
    }
}
