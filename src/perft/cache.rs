//! A table of counts that threads share without locks.
//!
//! Two independent Zobrist hashes stand for a position. One picks the bucket, and all 64 bits of the other must
//! match, so a lookup mistakes one position for another with a chance of four in 2⁶⁴, however full the table is.

use std::hint::black_box;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::memory::Buckets;
use crate::rules::zobrist::Keys;
use crate::rules::{Color, Move, Piece, Position, Square};

/// The check XOR the count, then the count: halves of two racing writes then match no check.
type Entry = [AtomicU64; 2];

/// Four entries, which fill a cache line.
const BUCKET_WORDS: usize = 8;

/// What the table knows a position by.
#[derive(Clone, Copy, Default)]
pub struct Signature {
    index: u64,
    check: u64,
}

pub struct PerftCache {
    buckets: Buckets<BUCKET_WORDS>,
    keys: Box<[Keys; 2]>,
}

impl PerftCache {
    /// A table whose keys are drawn from `seed`, or `None` if the memory cannot be had. Pages cost nothing until used.
    pub fn new(mebibytes: usize, seed: u64) -> Option<Self> {
        let buckets = Buckets::new(mebibytes)?;
        // With small pages, faults and TLB misses take half the time.
        buckets.prefer_huge_pages();
        let mut seeds = fastrand::Rng::with_seed(seed);
        Some(Self { buckets, keys: Box::new([(); 2].map(|()| Keys::new(seeds.u64(..)))) })
    }

    pub fn sign(&self, position: &Position) -> Signature {
        let mut signature = Signature::default();
        for (color, piece, square) in position.iter() {
            self.toggle(&mut signature, color, piece, square);
        }
        if position.side_to_move() == Color::Black { self.turned(signature) } else { signature }
    }

    /// The signature after `mv`, given the one before.
    pub fn sign_after(&self, mut signature: Signature, position: &Position, mv: Move) -> Signature {
        let (color, piece) = (position.side_to_move(), position.mover(mv));
        self.toggle(&mut signature, color, piece, mv.from());
        self.toggle(&mut signature, color, if mv.is_promotion() { Piece::Queen } else { piece }, mv.to());
        if let Some(captured) = position.piece_on(mv.to()) {
            self.toggle(&mut signature, !color, captured, mv.to());
        }
        self.turned(signature)
    }

    fn toggle(&self, signature: &mut Signature, color: Color, piece: Piece, square: Square) {
        signature.index ^= self.keys[0].piece(color, piece, square);
        signature.check ^= self.keys[1].piece(color, piece, square);
    }

    fn turned(&self, signature: Signature) -> Signature {
        Signature { index: signature.index ^ self.keys[0].turn, check: signature.check ^ self.keys[1].turn }
    }

    /// Looks a count up, or else makes and stores it.
    #[inline]
    pub fn get_or_count<E>(
        &self,
        signature: Signature,
        depth: u32,
        count: impl FnOnce() -> Result<u64, E>,
    ) -> Result<u64, E> {
        let (bucket, check) = self.locate(signature, depth);
        for [sealed, nodes] in bucket {
            let nodes = nodes.load(Relaxed);
            if sealed.load(Relaxed) ^ nodes == check {
                return Ok(nodes);
            }
        }
        let counted = count()?;
        // The smallest count is the cheapest to make again.
        if let Some([sealed, nodes]) = bucket.iter().min_by_key(|[_, nodes]| nodes.load(Relaxed)) {
            sealed.store(check ^ counted, Relaxed);
            nodes.store(counted, Relaxed);
        }
        Ok(counted)
    }

    /// Reads several buckets in a row, so that their cache misses overlap.
    pub fn warm(&self, signatures: impl Iterator<Item = Signature>, depth: u32) {
        black_box(signatures.fold(0, |sum, signature| sum ^ self.locate(signature, depth).0[0][0].load(Relaxed)));
    }

    /// The bucket and the check of a position at one depth.
    fn locate(&self, signature: Signature, depth: u32) -> (&[Entry], u64) {
        let salt = u64::from(depth + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (self.buckets.of(signature.index ^ salt).as_chunks().0, signature.check ^ salt)
    }
}
