//! The transposition table (TT), shared by all threads without locks.
//!
//! An entry is one atomic word, so it is never torn. Threads may overwrite each other's entries, which loses a little
//! work and nothing else.
//!
//! A short search uses only the start of the table. Spreading its entries over more than it can fill would gain
//! nothing, and would cost page faults and cache misses.

use std::hint::select_unpredictable;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use super::value;
use crate::eval::Value;
use crate::platform::memory::{Buckets, HUGE_PAGE_MIB, prefetch};
use crate::rules::Move;

/// There is not enough memory for a transposition table of this size, or for this many threads.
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

    /// The stored value if its bound shows it to be a better guess than the static `eval`, and otherwise `eval`.
    #[inline(always)]
    pub fn refine(&self, eval: Value) -> Value {
        if !value::is_proven(self.value) && self.cuts_off(eval) { self.value } else { eval }
    }

    /// Whether the position is known to be won or lost, which holds at any depth.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        value::is_proven(self.value) && self.cuts_off(value::DRAW)
    }

    /// Whether this is a proof that `new` must not replace, which only a shorter proof may do.
    #[inline(always)]
    fn outlasts(&self, new: &Self) -> bool {
        self.is_proof() && !(new.is_proof() && value::distance(new.value) < value::distance(self.value))
    }

    /// The entry without the bound that makes it a proof. Its other bound says that the search found no quicker end.
    pub fn without_proof(mut self) -> Self {
        if self.is_proof() {
            self.bound -= if self.value > value::DRAW { Bounds::LOWER } else { Bounds::UPPER };
        }
        self
    }
}

/// What else the table may hold about a position, each in an entry of its own.
#[derive(Clone, Copy)]
pub enum Topic {
    /// The result of the latest search of a position whose own entry holds a proof.
    BesideProof = 1,
    /// The quickest loss that held only on one path to the position.
    LossOnSomePath = 2,
    /// The position's cost in the proof-number search.
    Cost = 4,
}

impl Topic {
    /// The key of this entry for the position with `key`. It differs in the low bits only, so it has the same bucket.
    pub fn key(self, key: u64) -> u64 {
        key ^ self as u64
    }
}

/// A run of bits in a packed entry.
#[derive(Clone, Copy)]
struct Field {
    start: u32,
    width: u32,
}

impl Field {
    /// The field of `width` bits that follows this one.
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

// The layout of an entry. `CHECK` holds the low bits of the key, whose high bits choose the bucket.
const CHECK: Field = Field { start: 0, width: 21 };
const MOVE: Field = CHECK.then(13);
const BOUND: Field = MOVE.then(2);
const WAS_PV: Field = BOUND.then(1);
const AGE: Field = WAS_PV.then(4);
const DEPTH: Field = AGE.then(7);
const VALUE: Field = DEPTH.then(16);

/// The word of a slot that holds no entry.
const EMPTY: u64 = 0;

/// Up to this size, zeroing a table in place is quicker than moving a fresh one onto huge pages again.
const ZEROED_IN_PLACE_MIB: usize = 64;
/// A timed search uses one MiB of the table for each such span of its time. One thread fills a MiB in about five.
const TIME_PER_MIB: Duration = Duration::from_millis(32);
/// In choosing an entry to replace, each search since it was stored counts as this many plies less depth.
const DEPTH_PER_AGE: i32 = 4;
/// The slots that `hashfull` looks at, which makes its count a share per mille.
const HASHFULL_SAMPLE: usize = 1000;

/// The entries in a bucket.
const SLOTS: usize = 4;
const BUCKETS_PER_MIB: usize = (1 << 20) / size_of::<[AtomicU64; SLOTS]>();

/// The results of earlier searches, by the key of their position.
pub struct TranspositionTable {
    buckets: Buckets<SLOTS>,
    /// The number of buckets over which keys are spread.
    in_use: AtomicUsize,
    /// The number of huge pages that the table has been given so far.
    promoted: AtomicUsize,
    /// The number of the current search, which wraps round. Other engines call it the generation.
    age: AtomicU64,
}

/// A slot that a new entry could take.
#[derive(Clone, Copy)]
struct Victim {
    index: usize,
    /// How much would be lost by overwriting it.
    worth: i32,
}

impl TranspositionTable {
    pub fn new(mib: usize) -> Result<Self, AllocationError> {
        let buckets = Buckets::new(mib).ok_or(AllocationError { mib })?;
        Ok(Self { buckets, in_use: BUCKETS_PER_MIB.into(), promoted: AtomicUsize::new(0), age: AtomicU64::new(0) })
    }

    /// Empties the table. A large one is replaced, because the system hands out zeroed pages only as they are used.
    pub fn clear(table: &mut Arc<Self>) {
        let mib = size_of_val(&*table.buckets) >> 20;
        let keeps_pages = table.promoted.load(Relaxed) > 0 && mib <= ZEROED_IN_PLACE_MIB;
        if !keeps_pages && let Ok(fresh) = Self::new(mib) {
            *table = Arc::new(fresh);
        } else {
            let used = &table.buckets[..table.in_use.swap(BUCKETS_PER_MIB, Relaxed)];
            for slot in used.as_flattened() {
                slot.store(EMPTY, Relaxed);
            }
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

    /// Makes the entries so far older, and so the first to be replaced. `time` is what all threads together are
    /// expected to take, if that is known.
    pub fn begin_search(&self, time: Option<Duration>) {
        self.age.store((self.age() + 1) & AGE.max(), Relaxed);
        let mib = time.map_or(usize::MAX, |time| time.div_duration_f32(TIME_PER_MIB).ceil() as usize);
        let wanted = mib.saturating_mul(BUCKETS_PER_MIB);
        // Growing sends keys to other buckets and so loses the entries. It is done only if twice the room is wanted.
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

    /// The entry for `key`, with a proven value counted from the root of a search that has reached `ply`.
    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // The processor cannot predict which slot holds the key, so the slot is chosen without a branch.
        let mut word = EMPTY;
        for slot in self.bucket(key).iter().rev() {
            let stored = slot.load(Relaxed);
            word = select_unpredictable(holds(stored, key), stored, word);
        }
        (word != EMPTY).then(|| unpack(word, ply))
    }

    /// Stores the result of the node at `ply`. If the position has a proof that is no longer, the result goes beside it.
    #[inline(always)]
    pub fn store(&self, mut key: u64, ply: usize, mut entry: Entry) {
        debug_assert!(entry.value.abs() < value::INFINITY, "{entry:?} has a value out of range");
        debug_assert!(entry.depth >= 0, "{entry:?} has a negative depth");

        let mut slot = self.slot_to_replace(key);
        let mut old = slot.load(Relaxed);
        if holds(old, key) && unpack(old, ply).outlasts(&entry) {
            key = Topic::BesideProof.key(key);
            entry = entry.without_proof();
            slot = self.slot_to_replace(key);
            old = slot.load(Relaxed);
        }
        let mut best_move = entry.best_move.map_or(0, |mv| mv.to_bits().into());
        if holds(old, key) {
            // A much deeper result of the current search is worth more than a new bound, unless that is a proof.
            let much_deeper = DEPTH.get(old) as i32 > entry.depth + 3 + 2 * i32::from(entry.was_pv);
            if much_deeper && entry.bound != Bounds::EXACT && !entry.is_proof() && self.searches_since(old) == 0 {
                return;
            }
            // A node that failed low has no best move, so the old one stays.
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
            | VALUE.put(value::to_tt(entry.value, ply) as u64);
        slot.store(word, Relaxed);
    }

    /// The replacement scheme: the position's own slot, or else an empty one, or else the shallowest and oldest. A
    /// proof counts as deeper by its length, since a long one is hard to find again.
    #[inline(always)]
    fn slot_to_replace(&self, key: u64) -> &AtomicU64 {
        let bucket = self.bucket(key);
        let mut victim = Victim { index: 0, worth: i32::MAX };
        for (index, slot) in bucket.iter().enumerate() {
            let word = slot.load(Relaxed);
            let worth = DEPTH.get(word) as i32 - DEPTH_PER_AGE * self.searches_since(word);
            let worth = worth + plies_of_proof(word);
            let worth = select_unpredictable(word == EMPTY, i32::MIN + 1, worth);
            let worth = select_unpredictable(holds(word, key), i32::MIN, worth);
            victim = select_unpredictable(worth < victim.worth, Victim { index, worth }, victim);
        }
        &bucket[victim.index]
    }

    /// The number of searches that have begun since `word` was stored.
    #[inline(always)]
    fn searches_since(&self, word: u64) -> i32 {
        (self.age().wrapping_sub(AGE.get(word)) & AGE.max()) as i32
    }

    /// The share of the whole table that the current search has written, per mille, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = self.buckets.as_flattened().iter().take(HASHFULL_SAMPLE).map(|slot| slot.load(Relaxed));
        let written = sample.filter(|&word| word != EMPTY && AGE.get(word) == self.age()).count();
        (written as u64 * self.in_use() as u64 / self.buckets.len() as u64) as u32
    }
}

/// The entry in `word`, with a proven value counted from the root of a search that has reached `ply`.
#[inline(always)]
fn unpack(word: u64, ply: usize) -> Entry {
    Entry {
        best_move: Move::from_bits(MOVE.get(word) as u16),
        value: value::from_tt(stored_value(word), ply),
        bound: Bounds::from_bits_retain(BOUND.get(word) as u8),
        depth: DEPTH.get(word) as i32,
        was_pv: WAS_PV.get(word) != 0,
    }
}

#[inline(always)]
fn stored_value(word: u64) -> Value {
    (VALUE.get(word) as i16).into()
}

/// The plies to the end of the game if the value in `word` is a win or a loss, and otherwise zero.
#[inline(always)]
fn plies_of_proof(word: u64) -> i32 {
    let value = stored_value(word);
    select_unpredictable(value::is_proven(value), value::distance(value) as i32, 0)
}

/// Whether `word` is an entry for `key`.
#[inline(always)]
fn holds(word: u64, key: u64) -> bool {
    (CHECK.get(word ^ key) == 0) & (word != EMPTY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn an_entry_comes_back_with_its_result_counted_from_the_new_ply() {
        let mut table = Arc::new(TranspositionTable::new(1).unwrap());
        table.begin_search(None);
        let best_move = Position::default().parse_move("d2d4").ok();
        for (key, stored, expected) in [(1 << 60 | 1, -345, -345), (2, value::loss_at(9), value::loss_at(7))] {
            let entry = Entry { best_move, value: stored, bound: Bounds::UPPER, depth: 17, was_pv: true };
            table.store(key, 5, entry);
            assert_eq!(table.probe(key, 3), Some(Entry { value: expected, ..entry }));
            assert_eq!(table.probe(key ^ 4, 3), None);
        }
        TranspositionTable::clear(&mut table);
        assert_eq!(table.probe(2, 0), None);
    }

    const ENTRY: Entry = Entry { best_move: None, value: 1, bound: Bounds::EXACT, depth: 1, was_pv: false };

    #[test]
    fn a_proof_replaces_a_deeper_guess_and_gives_way_only_to_a_shorter_proof() {
        let table = TranspositionTable::new(1).unwrap();
        let key = 1 << 60;
        let win_in = |plies| Entry { value: value::win_at(plies), bound: Bounds::LOWER, ..ENTRY };
        let guess = Entry { depth: 20, ..ENTRY };
        for entry in [guess, win_in(31), win_in(33), guess] {
            table.store(key, 0, entry);
        }
        assert_eq!(table.probe(key, 0), Some(win_in(31)));
        assert_eq!(table.probe(Topic::BesideProof.key(key), 0), Some(guess));

        // Other positions fill the bucket several times over.
        for other in 1..20 {
            table.store(key + 8 * other, 0, guess);
        }
        assert_eq!(table.probe(key, 0), Some(win_in(31)));
        table.store(key, 0, win_in(29));
        assert_eq!(table.probe(key, 0), Some(win_in(29)));
    }

    #[test]
    fn the_part_in_use_grows_with_a_much_longer_search_and_starts_over_with_a_new_game() {
        let mut table = Arc::new(TranspositionTable::new(16).unwrap());
        let mib_after = |table: &TranspositionTable, millis: Option<u64>| {
            table.begin_search(millis.map(Duration::from_millis));
            table.in_use() / BUCKETS_PER_MIB
        };
        let times = [Some(0), Some(60), Some(90), Some(10), Some(150), None, Some(10)];
        assert_eq!(times.map(|millis| mib_after(&table, millis)), [1, 2, 2, 2, 5, 16, 16]);
        table.promote_next_page();
        table.store(u64::MAX, 0, ENTRY);
        TranspositionTable::clear(&mut table);
        assert_eq!([Some(10), Some(u64::MAX)].map(|millis| mib_after(&table, millis)), [1, 16]);
        assert_eq!(table.probe(u64::MAX, 0), None);
    }

    #[test]
    fn fullness_is_a_share_of_the_whole_table() {
        let table = TranspositionTable::new(4).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        table.begin_search(Some(Duration::ZERO));
        for _ in 0..20 * BUCKETS_PER_MIB {
            table.store(rng.u64(..), 0, ENTRY);
        }
        assert_eq!(table.hashfull(), 250);
    }

    #[test]
    fn an_impossible_size_is_refused() {
        assert_eq!(TranspositionTable::new(usize::MAX).err(), Some(AllocationError { mib: usize::MAX }));
    }
}
