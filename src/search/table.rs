//! The transposition table, shared by all threads without locks.
//!
//! An entry is one atomic word, so it is never torn. Threads may overwrite each other's entries, which loses a little
//! work and nothing else.
//!
//! A short search uses only the start of the table. Spread over more than it can fill, it would gain no entry, and
//! would wait for the system's pages and miss the processor's caches.

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use super::value;
use crate::eval::Value;
use crate::platform::memory::{Buckets, HUGE_PAGE_MIB, prefetch};
use crate::rules::Move;

/// The memory for a table or for more threads could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot allocate {mib} MiB")]
pub struct AllocationError {
    pub(super) mib: usize,
}

bitflags::bitflags! {
    /// How a stored value relates to the true one.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Bounds: u8 {
        const LOWER = 1;
        const UPPER = 2;
        const EXACT = Self::LOWER.bits() | Self::UPPER.bits();
    }
}

/// What an earlier search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Another position may share the key's stored bits, so this must be checked before it is played.
    pub best_move: Option<Move>,
    pub value: Value,
    /// Empty if the value must not be used.
    pub bound: Bounds,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the entry proves on which side of `threshold` the true value lies.
    pub fn cuts_off(&self, threshold: Value) -> bool {
        self.bound.contains(if self.value >= threshold { Bounds::LOWER } else { Bounds::UPPER })
    }

    /// Whether the position is known to be won or lost, which holds at any depth.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        value::is_proven(self.value) && self.cuts_off(value::DRAW)
    }
}

/// A run of bits in a packed entry.
#[derive(Clone, Copy)]
struct Field {
    start: u32,
    width: u32,
}

impl Field {
    const fn then(self, width: u32) -> Self {
        Self { start: self.start + self.width, width }
    }

    const fn max(self) -> u64 {
        (1 << self.width) - 1
    }

    const fn get(self, word: u64) -> u64 {
        word >> self.start & self.max()
    }

    const fn put(self, value: u64) -> u64 {
        (value & self.max()) << self.start
    }
}

/// The low bits of the key; the high ones choose the bucket.
const CHECK: Field = Field { start: 0, width: 21 };
const MOVE: Field = CHECK.then(13);
const BOUND: Field = MOVE.then(2);
const WAS_PV: Field = BOUND.then(1);
const AGE: Field = WAS_PV.then(4);
const DEPTH: Field = AGE.then(7);
const VALUE: Field = DEPTH.then(16);

/// Up to this size, zeroing a table in place is quicker than promoting fresh pages again.
const ZEROED_IN_PLACE_MIB: usize = 64;
/// The searching for which a MiB is set aside: about a fifth of what it takes one thread to fill it.
const TIME_PER_MIB: Duration = Duration::from_millis(32);

const SLOTS: usize = 4;
const BUCKETS_PER_MIB: usize = (1 << 20) / size_of::<[AtomicU64; SLOTS]>();

pub struct Table {
    buckets: Buckets<SLOTS>,
    /// The buckets over which keys are spread.
    in_use: AtomicUsize,
    /// The huge pages that the table has been given so far.
    promoted: AtomicUsize,
    age: AtomicU64,
}

impl Table {
    pub fn new(mib: usize) -> Result<Self, AllocationError> {
        let buckets = Buckets::new(mib).ok_or(AllocationError { mib })?;
        Ok(Self { buckets, in_use: BUCKETS_PER_MIB.into(), promoted: AtomicUsize::new(0), age: AtomicU64::new(0) })
    }

    pub fn clear(table: &mut Arc<Self>) {
        let mib = size_of_val(&*table.buckets) >> 20;
        let keeps_pages = table.promoted.load(Relaxed) > 0 && mib <= ZEROED_IN_PLACE_MIB;
        if !keeps_pages && let Ok(fresh) = Self::new(mib) {
            *table = Arc::new(fresh);
        } else {
            let used = &table.buckets[..table.in_use.swap(BUCKETS_PER_MIB, Relaxed)];
            used.as_flattened().iter().for_each(|slot| slot.store(0, Relaxed));
            table.age.store(0, Relaxed);
        }
    }

    /// Puts one more part of the table on a huge page, which saves a TLB miss on nearly every probe of it. A part can
    /// take milliseconds, so doing them all at once would hold up the first move, or a `stop`.
    pub fn promote_next_page(&self) {
        let page = self.promoted.load(Relaxed);
        if page * HUGE_PAGE_MIB * BUCKETS_PER_MIB < self.in_use() && self.buckets.promote_page(page) {
            self.promoted.fetch_add(1, Relaxed);
        }
    }

    /// Makes the entries so far older, and so the first to be replaced. `time` is what all threads together are expected
    /// to take, if that is known.
    pub fn begin_search(&self, time: Option<Duration>) {
        self.age.store((self.age() + 1) & AGE.max(), Relaxed);
        let mib = time.map_or(usize::MAX, |time| time.div_duration_f32(TIME_PER_MIB).ceil() as usize);
        let wanted = mib.saturating_mul(BUCKETS_PER_MIB);
        // Growing loses the entries, so it takes a search that is much longer than those before.
        if wanted >= 2 * self.in_use() {
            self.in_use.store(wanted.min(self.buckets.len()), Relaxed);
        }
    }

    #[inline(always)]
    fn in_use(&self) -> usize {
        self.in_use.load(Relaxed)
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; SLOTS] {
        self.buckets.of_first(self.in_use(), key)
    }

    #[inline(always)]
    fn age(&self) -> u64 {
        self.age.load(Relaxed)
    }

    /// Starts loading the bucket of `key`, so that the probe does not wait for memory.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // Which slot holds it cannot be predicted, so only whether one does is left to a branch.
        let words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        let word = words.rfold(0, |found, word| select_unpredictable(holds(word, key), word, found));
        (word != 0).then(|| Entry {
            best_move: Move::from_bits(MOVE.get(word) as u16),
            value: value::nearer((VALUE.get(word) as i16).into(), -(ply as i32)),
            bound: Bounds::from_bits_retain(BOUND.get(word) as u8),
            depth: DEPTH.get(word) as i32,
            was_pv: WAS_PV.get(word) != 0,
        })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let staleness = |word| (self.age().wrapping_sub(AGE.get(word)) & AGE.max()) as i32;
        let (bucket, mut least) = (self.bucket(key), (i32::MAX, 0));
        for (index, slot) in bucket.iter().enumerate() {
            let word = slot.load(Relaxed);
            let worth = select_unpredictable(word == 0, i32::MIN + 1, DEPTH.get(word) as i32 - 4 * staleness(word));
            let worth = select_unpredictable(holds(word, key), i32::MIN, worth);
            least = select_unpredictable(worth < least.0, (worth, index), least);
        }
        let slot = &bucket[least.1];
        let old = slot.load(Relaxed);

        let mut best_move = entry.best_move.map_or(0, |mv| mv.to_bits().into());
        if holds(old, key) {
            let much_deeper = DEPTH.get(old) as i32 > entry.depth + 3 + 2 * i32::from(entry.was_pv);
            if much_deeper && entry.bound != Bounds::EXACT && staleness(old) == 0 {
                return;
            }
            if best_move == 0 {
                best_move = MOVE.get(old);
            }
        }
        let word = CHECK.put(key)
            | MOVE.put(best_move)
            | BOUND.put(entry.bound.bits().into())
            | WAS_PV.put(entry.was_pv.into())
            | AGE.put(self.age())
            | DEPTH.put(entry.depth.clamp(0, DEPTH.max() as i32) as u64)
            | VALUE.put(value::nearer(entry.value, ply as i32) as u64);
        slot.store(word, Relaxed);
    }

    /// The share of the whole table that the current search has written, per mille, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = self.buckets.as_flattened().iter().take(1000).map(|slot| slot.load(Relaxed));
        let written = sample.filter(|&word| word != 0 && AGE.get(word) == self.age()).count();
        (written as u64 * self.in_use() as u64 / self.buckets.len() as u64) as u32
    }
}

#[inline(always)]
fn holds(word: u64, key: u64) -> bool {
    (CHECK.get(word ^ key) == 0) & (word != 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn an_entry_comes_back_with_its_result_counted_from_the_new_ply() {
        let mut table = Arc::new(Table::new(1).unwrap());
        table.begin_search(None);
        let best_move = Position::default().parse_move("d2d4").ok();
        for (key, stored, expected) in [(1 << 60 | 1, -345, -345), (2, value::loss_at(9), value::loss_at(7))] {
            let entry = Entry { best_move, value: stored, bound: Bounds::UPPER, depth: 17, was_pv: true };
            table.store(key, 5, entry);
            assert_eq!(table.probe(key, 3), Some(Entry { value: expected, ..entry }));
            assert_eq!(table.probe(key ^ 4, 3), None);
        }
        Table::clear(&mut table);
        assert_eq!(table.probe(2, 0), None);
    }

    const ENTRY: Entry = Entry { best_move: None, value: 1, bound: Bounds::EXACT, depth: 1, was_pv: false };

    #[test]
    fn the_part_in_use_grows_with_a_much_longer_search_and_starts_over_with_a_new_game() {
        let mut table = Arc::new(Table::new(16).unwrap());
        let mib_after = |table: &Table, millis: Option<u64>| {
            table.begin_search(millis.map(Duration::from_millis));
            table.in_use() / BUCKETS_PER_MIB
        };
        let times = [Some(0), Some(60), Some(90), Some(10), Some(150), None, Some(10)];
        assert_eq!(times.map(|millis| mib_after(&table, millis)), [1, 2, 2, 2, 5, 16, 16]);
        table.promote_next_page();
        table.store(u64::MAX, 0, ENTRY);
        Table::clear(&mut table);
        assert_eq!([Some(10), Some(u64::MAX)].map(|millis| mib_after(&table, millis)), [1, 16]);
        assert_eq!(table.probe(u64::MAX, 0), None);
    }

    #[test]
    fn fullness_is_a_share_of_the_whole_table() {
        let (table, mut rng) = (Table::new(4).unwrap(), fastrand::Rng::with_seed(1));
        table.begin_search(Some(Duration::ZERO));
        (0..20 * BUCKETS_PER_MIB).for_each(|_| table.store(rng.u64(..), 0, ENTRY));
        assert_eq!(table.hashfull(), 250);
    }

    #[test]
    fn an_impossible_size_is_refused() {
        assert_eq!(Table::new(usize::MAX).err(), Some(AllocationError { mib: usize::MAX }));
    }
}
