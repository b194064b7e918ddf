//! Random keys whose XOR identifies a placement and the side to move.

use crate::rules::types::{Color, Piece, Square};

/// A full set of keys.
pub struct Keys {
    /// With zeros for no piece.
    pieces: [[[u64; Square::SLOTS]; Piece::KINDS]; 2],
    /// Included when Red is to move.
    pub turn: u64,
}

/// The keys of [`Position::key`](super::Position::key).
pub static KEYS: Keys = Keys::new(0);

impl Keys {
    /// Draws the keys from the SplitMix64 sequence that starts at `seed`.
    pub const fn new(mut seed: u64) -> Self {
        const fn next(state: &mut u64) -> u64 {
            *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ mixed >> 31
        }
        let mut pieces = [[[0; Square::SLOTS]; Piece::KINDS]; 2];
        let mut index = 0;
        while index < 2 * Piece::COUNT * Square::SLOTS {
            let (piece, square) = (index / Square::SLOTS, index % Square::SLOTS);
            pieces[piece / Piece::COUNT][piece % Piece::COUNT][square] = next(&mut seed);
            index += 1;
        }
        Self { pieces, turn: next(&mut seed) }
    }

    /// The key of one piece on one square.
    #[inline(always)]
    pub fn piece(&self, color: Color, piece: Piece, square: Square) -> u64 {
        self.kind(color, piece as usize, square)
    }

    /// As [`Keys::piece`], for a [kind](super::Position::kind_on) that may be none.
    #[inline(always)]
    pub fn kind(&self, color: Color, kind: usize, square: Square) -> u64 {
        self.pieces[color as usize][kind][square.index()]
    }
}
