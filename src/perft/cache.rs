//! A hash table of perft counts, which threads share without locks.
//!
//! Two independent Zobrist hashes stand for a position. One picks the bucket, and all 64 bits of the other must match.
//! So a lookup mistakes one position for another with a chance of four in 2⁶⁴, however full the cache is.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::memory::Buckets;
use crate::rules::zobrist::Keys;
use crate::rules::{Color, Move, Piece, Position, Square};

/// An entry is two words: the check XOR the count, and then the count. This is lockless hashing: if two threads write
/// an entry at once and each leaves one word, the entry matches no check.
type Entry = [AtomicU64; 2];

/// Four entries, which fill a cache line.
const BUCKET_WORDS: usize = 8;

/// The two hashes by which the cache knows a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature {
    /// Picks the bucket.
    index: u64,
    /// Tells the position from the others in its bucket.
    check: u64,
}

/// Remembers the counts of positions, so that a [`Counter`](super::Counter) counts each transposition only once.
pub struct PerftCache {
    buckets: Buckets<BUCKET_WORDS>,
    index_keys: Box<Keys>,
    check_keys: Box<Keys>,
}

impl PerftCache {
    /// A cache of this size, or `None` if the memory cannot be allocated. Its pages cost nothing until they are used.
    ///
    /// The Zobrist keys are drawn from `seed`, so counting again with another seed guards against a collision.
    pub fn new(mebibytes: usize, seed: u64) -> Option<Self> {
        let buckets = Buckets::new(mebibytes)?;
        // With small pages, faults and TLB misses take half the time.
        buckets.prefer_huge_pages();
        let mut seeds = fastrand::Rng::with_seed(seed);
        let index_keys = Box::new(Keys::new(seeds.u64(..)));
        let check_keys = Box::new(Keys::new(seeds.u64(..)));
        Some(Self { buckets, index_keys, check_keys })
    }

    pub(super) fn signature(&self, position: &Position) -> Signature {
        let mut signature = Signature::default();
        for (color, piece, square) in position.iter() {
            self.toggle(&mut signature, color, piece, square);
        }
        if position.side_to_move() == Color::Black { self.toggle_turn(signature) } else { signature }
    }

    /// The signature after `mv`, given the one before.
    pub(super) fn signature_after(&self, mut signature: Signature, position: &Position, mv: Move) -> Signature {
        let color = position.side_to_move();
        let piece = position.mover(mv);
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        self.toggle(&mut signature, color, piece, mv.from());
        self.toggle(&mut signature, color, landed, mv.to());
        if let Some(captured) = position.piece_on(mv.to()) {
            self.toggle(&mut signature, !color, captured, mv.to());
        }
        self.toggle_turn(signature)
    }

    fn toggle(&self, signature: &mut Signature, color: Color, piece: Piece, square: Square) {
        signature.index ^= self.index_keys.piece(color, piece, square);
        signature.check ^= self.check_keys.piece(color, piece, square);
    }

    fn toggle_turn(&self, signature: Signature) -> Signature {
        Signature { index: signature.index ^ self.index_keys.turn, check: signature.check ^ self.check_keys.turn }
    }

    /// Looks a count up. If it is not there, calls `count` and stores the result.
    #[inline]
    pub(super) fn get_or_count<E>(
        &self,
        signature: Signature,
        depth: u32,
        count: impl FnOnce() -> Result<u64, E>,
    ) -> Result<u64, E> {
        let (bucket, check) = self.locate(signature, depth);
        for [check_xor_nodes, nodes] in bucket {
            let nodes = nodes.load(Relaxed);
            if check_xor_nodes.load(Relaxed) ^ nodes == check {
                return Ok(nodes);
            }
        }
        let counted = count()?;
        // The entry with the smallest count is replaced, since that is the cheapest to count again.
        if let Some([check_xor_nodes, nodes]) = bucket.iter().min_by_key(|[_, nodes]| nodes.load(Relaxed)) {
            check_xor_nodes.store(check ^ counted, Relaxed);
            nodes.store(counted, Relaxed);
        }
        Ok(counted)
    }

    /// Reads several buckets in a row, so that their cache misses overlap.
    pub(super) fn prefetch(&self, signatures: impl Iterator<Item = Signature>, depth: u32) {
        let mut loaded = 0;
        for signature in signatures {
            let (bucket, _) = self.locate(signature, depth);
            let [first_word, _] = &bucket[0];
            loaded ^= first_word.load(Relaxed);
        }
        black_box(loaded);
    }

    /// The bucket and the check of a position at one depth.
    fn locate(&self, signature: Signature, depth: u32) -> (&[Entry], u64) {
        // The golden ratio spreads small depths over all 64 bits.
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let depth_key = u64::from(depth + 1).wrapping_mul(GOLDEN_RATIO);
        let (entries, _) = self.buckets.of(signature.index ^ depth_key).as_chunks();
        (entries, signature.check ^ depth_key)
    }
}
