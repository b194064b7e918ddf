//! Correction history: adjusts the static evaluation by how far it has been from the search in similar positions.

use bytemuck::Zeroable;

use super::history::{PieceTo, Stat, mix};
use super::tunables::correction::*;
use crate::eval::Value;
use crate::rules::{Color, Piece, PositionWithAttacks};

/// The bits of hash in a key. One more bit holds the side to move.
const HASH_BITS: u32 = 12;
const SLOTS: usize = 2 << HASH_BITS;
const LIMIT: i32 = 1024;

/// One `T` for each way in which two positions can be similar.
#[derive(Clone, Copy, Default, Zeroable)]
pub struct BySimilarity<T> {
    /// The squares of all pawns and soldiers. This is the pawn correction history of a chess engine.
    infantry: T,
    /// The squares of White's officers and king.
    white_officers: T,
    /// The squares of Red's officers and king.
    black_officers: T,
    /// The number of pieces of each kind.
    material: T,
    /// The squares of the pieces that are under attack.
    threats: T,
    /// The last move, and the move that it answered.
    reply: T,
    /// The last move, and the same side's move before it.
    follow_up: T,
}

/// A position's slot in each table of [`Corrections`].
pub type CorrectionKeys = BySimilarity<u16>;

impl CorrectionKeys {
    /// `last_moves` led to the position, the latest first.
    #[inline(always)]
    pub fn new(position: &PositionWithAttacks, last_moves: [PieceTo; 3]) -> Self {
        let white = position.side(Color::White);
        let black = position.side(Color::Black);
        let white_infantry = white[Piece::Pawn] | white[Piece::Soldier];
        let black_infantry = black[Piece::Pawn] | black[Piece::Soldier];
        let ours_attacked = position.theirs().all & position.us().all();
        let theirs_attacked = position.ours().all & position.them().all();
        let [last, second_last, third_last] = last_moves.map(|mv| mv.index() as u64);

        // Each side's count of each kind takes three bits.
        let mut material = 0;
        for &piece in &Piece::ALL[..Piece::King as usize] {
            material = material << 6 | u64::from(white[piece].len() << 3 | black[piece].len());
        }

        let key = |first: u64, second: u64| {
            let hash = (mix(mix(first) ^ second) >> (u64::BITS - HASH_BITS)) as u16;
            hash | (position.side_to_move() as u16) << HASH_BITS
        };
        Self {
            infantry: key(white_infantry.0, black_infantry.0),
            white_officers: key((white.all() ^ white_infantry).0, white[Piece::King].0),
            black_officers: key((black.all() ^ black_infantry).0, black[Piece::King].0),
            material: key(0, material),
            threats: key(ours_attacked.0, theirs_attacked.0),
            reply: key(0, last << 16 | second_last),
            follow_up: key(0, last << 16 | third_last),
        }
    }
}

/// The running error of the evaluation, by one kind of key.
#[derive(Zeroable)]
pub struct CorrectionTable {
    slots: [Stat<LIMIT>; SLOTS],
}

// A key is always below `SLOTS`. The remainder only saves the bounds check.
impl CorrectionTable {
    #[inline(always)]
    fn get(&self, key: u16) -> i32 {
        self.slots[usize::from(key) % SLOTS].get()
    }

    #[inline(always)]
    fn add(&mut self, key: u16, bonus: i32) {
        self.slots[usize::from(key) % SLOTS].add(bonus);
    }
}

/// One thread's correction history.
pub type Corrections = BySimilarity<CorrectionTable>;

impl Corrections {
    /// What to add to the static evaluation of the position that has these `keys`.
    #[inline(always)]
    pub fn get(&self, keys: CorrectionKeys) -> Value {
        let officers = self.white_officers.get(keys.white_officers) + self.black_officers.get(keys.black_officers);
        let weighted_sum = self.infantry.get(keys.infantry) * correction_infantry()
            + officers * correction_officers()
            + self.material.get(keys.material) * correction_material()
            + self.threats.get(keys.threats) * correction_threats()
            + self.reply.get(keys.reply) * correction_reply()
            + self.follow_up.get(keys.follow_up) * correction_follow_up();
        weighted_sum / 1024
    }

    /// Learns from a search to `depth` whose value was `error` above the corrected evaluation.
    #[inline(always)]
    pub fn update(&mut self, keys: CorrectionKeys, depth: i32, error: Value) {
        let bonus = (error * depth * correction_rate() / 256).clamp(-LIMIT / 4, LIMIT / 4);
        self.infantry.add(keys.infantry, bonus);
        self.white_officers.add(keys.white_officers, bonus);
        self.black_officers.add(keys.black_officers, bonus);
        self.material.add(keys.material, bonus);
        self.threats.add(keys.threats, bonus);
        self.reply.add(keys.reply, bonus);
        self.follow_up.add(keys.follow_up, bonus);
    }
}
