//! Zobrist hashing: random keys whose XOR identifies a placement and the side to move.

use crate::rules::types::{Color, Piece, Square};

/// A full set of keys.
pub struct Keys {
    /// Indexed by colour, kind and square. The last kind stands for an empty square, and its keys are zero.
    pieces: [[[u64; Square::SLOTS]; Piece::KINDS]; 2],
    /// The key that is included when Red is to move.
    pub turn: u64,
}

/// The keys of [`Position::key`](super::Position::key).
pub static KEYS: Keys = Keys::new(0);

impl Keys {
    /// Draws the keys from the SplitMix64 sequence that starts at `seed`.
    pub const fn new(mut seed: u64) -> Self {
        let mut pieces = [[[0; Square::SLOTS]; Piece::KINDS]; 2];
        let mut index = 0;
        while index < 2 * Piece::COUNT * Square::SLOTS {
            let square = index % Square::SLOTS;
            let kind = index / Square::SLOTS % Piece::COUNT;
            let color = index / Square::SLOTS / Piece::COUNT;
            pieces[color][kind][square] = split_mix_64(&mut seed);
            index += 1;
        }
        Self { pieces, turn: split_mix_64(&mut seed) }
    }

    /// The key of one piece on one square.
    #[inline(always)]
    pub fn piece(&self, color: Color, piece: Piece, square: Square) -> u64 {
        self.kind(color, piece as usize, square)
    }

    /// Like [`Keys::piece`], for the [kind on a square](super::Position::kind_on), which may be empty.
    #[inline(always)]
    pub fn kind(&self, color: Color, kind: usize, square: Square) -> u64 {
        self.pieces[color as usize][kind][square.index()]
    }
}

/// The next number of the SplitMix64 generator, which is simple enough to run at compile time.
const fn split_mix_64(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
